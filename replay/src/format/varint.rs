//! Unsigned LEB128 numbers of up to 32 bits.

use super::Fault;

pub(crate) fn append_varint(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(crate) fn take_varint(bytes: &mut &[u8]) -> Result<u32, Fault> {
    let mut number = 0u64;
    for shift in [0, 7, 14, 21, 28] {
        let Some(&byte) = bytes.split_off_first() else { break };
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return u32::try_from(number).map_err(|_| Fault::Damaged("a number is too large"));
        }
    }
    Err(Fault::Damaged("a number has no end"))
}
