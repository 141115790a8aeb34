//! The table of field and variant names, which trees refer to by number.

use super::{Bytes, Fault};
use std::collections::BTreeMap;

const MOST_NAMES: usize = 65_535;
const MOST_NAME_BYTES: usize = 255;
const RECENT_SLOTS: usize = 256;

/// Names by number. They count from 1, as 0 ends a struct.
#[derive(Clone, Default)]
pub(crate) struct Names(Vec<Box<str>>);

impl Names {
    /// Reads a count and that many names.
    pub(crate) fn read(bytes: &mut Bytes) -> Result<Self, Fault> {
        let count = u16::from_le_bytes(bytes.array()?);
        (0..count).map(|_| Self::read_one(bytes).map(Box::from)).collect::<Result<_, _>>().map(Self)
    }

    /// Reads a length byte and that much text.
    pub(crate) fn read_one<'a>(bytes: &mut Bytes<'a>) -> Result<&'a str, Fault> {
        let length = bytes.byte()?;
        check(str::from_utf8(bytes.take(length.into())?).map_err(|_| Fault::new("not UTF-8"))?)
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) -> Result<(), Fault> {
        out.extend((self.0.len() as u16).to_le_bytes());
        self.0.iter().try_for_each(|name| Self::write_one(name, out))
    }

    pub(crate) fn write_one(name: &str, out: &mut Vec<u8>) -> Result<(), Fault> {
        out.push(check(name)?.len() as u8);
        out.extend(name.as_bytes());
        Ok(())
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> Result<&str, Fault> {
        let name = self.0.get((number as usize).wrapping_sub(1));
        name.map(|name| &**name).ok_or_else(|| Fault::new(format!("there is no name {number}")))
    }
}

/// A control character could forge a line of a dump, or drive a terminal.
fn check(name: &str) -> Result<&str, Fault> {
    if name.len() > MOST_NAME_BYTES || name.contains(char::is_control) {
        let limit = format!("a name has at most {MOST_NAME_BYTES} bytes and no control characters");
        return Err(Fault::new(format!("{name:?}: {limit}")));
    }
    Ok(name)
}

/// Numbers names in the order in which it first meets them.
pub(super) struct Numbering {
    pub(super) names: Names,
    numbers: BTreeMap<&'static str, u32>,
    /// Found by address, which spares nearly every field the search by text.
    recent: [Option<(&'static str, u32)>; RECENT_SLOTS],
}

impl Numbering {
    pub(super) fn new() -> Self {
        Self { names: Names::default(), numbers: BTreeMap::new(), recent: [None; RECENT_SLOTS] }
    }

    #[inline]
    pub(super) fn number(&mut self, name: &'static str) -> Result<u32, Fault> {
        let scattered = (name.as_ptr().addr() as u32).wrapping_mul(0x9e37_79b1);
        let slot = (scattered >> 24) as usize % RECENT_SLOTS;
        match self.recent[slot] {
            Some((recent, number)) if std::ptr::eq(recent, name) => Ok(number),
            _ => self.search(name, slot),
        }
    }

    fn search(&mut self, name: &'static str, slot: usize) -> Result<u32, Fault> {
        let number = match self.numbers.get(name) {
            Some(&number) => number,
            None if self.names.0.len() == MOST_NAMES => {
                return Err(Fault::new(format!("state has over {MOST_NAMES} field names")));
            }
            None => {
                self.names.0.push(check(name)?.into());
                self.numbers.insert(name, self.names.0.len() as u32);
                self.names.0.len() as u32
            }
        };
        self.recent[slot] = Some((name, number));
        Ok(number)
    }
}
