//! A wasm's code with each kind of operand in a stream of its own, where like follows like.
//!
//! Only the common instructions are known. The operands of another are taken for instructions,
//! which costs a little size and nothing else, as `shell.js` takes them the same way.

use Stream::*;

/// In the order of `shell.js`.
#[derive(Clone, Copy)]
enum Stream {
    /// All that is not in a function.
    Rest,
    Opcodes,
    Declarations,
    /// Not a local's number, but how many others have been used since it was.
    Locals,
    Branches,
    Calls,
    Offsets,
    Constants,
    /// Constants of four bytes or more.
    Addresses,
    Wide,
}

const STREAM_COUNT: usize = Wide as usize + 1;
const CODE_SECTION: u8 = 10;
const END: u8 = 0x0b;
const I32_CONST: u8 = 0x41;
// In place of two opcodes that Rust does not emit.
const ADDRESS_CONST: u8 = 0xfe;
const FUNCTION_END: u8 = 0xff;

#[derive(Default)]
pub(super) struct Split {
    pub(super) streams: [Vec<u8>; STREAM_COUNT],
    pub(super) function_count: usize,
    /// Where in the wasm the first function is.
    pub(super) start: usize,
}

/// A wasm that could not be put together again is left whole, in the first stream.
pub(super) fn split(wasm: &[u8]) -> Split {
    try_split(wasm).unwrap_or_else(|| {
        let mut whole = Split::default();
        whole.streams[Rest as usize] = wasm.to_vec();
        whole
    })
}

fn try_split(wasm: &[u8]) -> Option<Split> {
    let mut rest = wasm.get(8..)?;
    loop {
        let (section, length) = (*rest.split_off_first()?, value_of(take_number(&mut rest)?)?);
        if section == CODE_SECTION {
            break;
        }
        rest.split_off(..length)?;
    }
    let function_count = value_of(take_number(&mut rest)?)?;
    let mut split = Split { function_count, start: wasm.len() - rest.len(), ..Split::default() };
    for _ in 0..function_count {
        // The page works the length out again, and writes it with no padding.
        let length = take_number(&mut rest).filter(|number| number.last() != Some(&0))?;
        split.add_function(rest.split_off(..value_of(length)?)?)?;
    }
    split.streams[Rest as usize] = [&wasm[..split.start], rest].concat();
    Some(split)
}

impl Split {
    fn add_function(&mut self, body: &[u8]) -> Option<()> {
        let code = &mut body.strip_suffix(&[END])?;
        for _ in 0..2 * value_of(self.copy(code, Declarations)?)? {
            self.copy(code, Declarations)?;
        }
        let mut recent_locals: [u8; 128] = std::array::from_fn(|local| local as u8);
        while let Some(&opcode) = code.split_off_first() {
            let is_address = opcode == I32_CONST && take_number(&mut &**code)?.len() >= 4;
            self.put(Opcodes, &[if is_address { ADDRESS_CONST } else { opcode }]);
            let operands: &[Stream] = match opcode {
                // Blocks, indirect calls, globals, and the prefix of rarer instructions.
                0x02..=0x04 | 0x11 | 0x23 | 0x24 | 0xfc => &[Opcodes],
                0x0c | 0x0d => &[Branches],
                0x0e => {
                    for _ in 0..value_of(self.copy(code, Branches)?)? {
                        self.copy(code, Branches)?;
                    }
                    &[Branches]
                }
                0x10 => &[Calls],
                0x20..=0x22 if *code.first()? < 128 => {
                    let local = code.split_off_first()?;
                    let age = recent_locals.iter().position(|other| other == local)?;
                    recent_locals[..=age].rotate_right(1);
                    self.put(Locals, &[age as u8]);
                    &[]
                }
                0x20..=0x22 => &[Locals],
                // Loads and stores, with their alignment.
                0x28..=0x3e => &[Opcodes, Offsets],
                I32_CONST if is_address => &[Addresses],
                I32_CONST => &[Constants],
                0x42 => &[Wide],
                0x43 | 0x44 => {
                    self.put(Wide, code.split_off(..if opcode == 0x43 { 4 } else { 8 })?);
                    &[]
                }
                ADDRESS_CONST | FUNCTION_END => return None,
                _ => &[],
            };
            for &stream in operands {
                self.copy(code, stream)?;
            }
        }
        self.put(Opcodes, &[FUNCTION_END]);
        Some(())
    }

    /// Moves one number, and gives it.
    fn copy<'a>(&mut self, code: &mut &'a [u8], stream: Stream) -> Option<&'a [u8]> {
        take_number(code).inspect(|number| self.put(stream, number))
    }

    fn put(&mut self, stream: Stream, bytes: &[u8]) {
        self.streams[stream as usize].extend_from_slice(bytes);
    }
}

/// LEB128: seven bits a byte, from the lowest, with the eighth set in all but the last.
fn take_number<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let last = bytes.iter().position(|&byte| byte < 128)?;
    bytes.split_off(..=last)
}

fn value_of(number: &[u8]) -> Option<usize> {
    let value = || number.iter().rfold(0, |value, &byte| value << 7 | usize::from(byte & 127));
    (number.len() <= 4).then(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: &[u8] = b"\0asm\x01\0\0\0\x01\x01\0\x0a\x20\x01";

    fn module(length: &[u8], body: &[u8]) -> Vec<u8> {
        [HEAD, length, body, b"data"].concat()
    }

    #[test]
    fn each_operand_goes_to_its_stream() {
        #[rustfmt::skip]
        let body = [
            1, 6, 0x7f,          // six locals
            0x20, 5, 0x20, 5,    // local.get 5, twice
            0x21, 0,             // local.set 0
            0x28, 2, 0x80, 1,    // i32.load from 128 further
            0x41, 0x80, 0x80, 0x80, 4, 0x41, 9,
            0x10, 3, END,        // call 3
        ];
        let split = split(&module(&[body.len() as u8], &body));
        assert_eq!((split.function_count, split.start), (1, HEAD.len()));
        let opcodes = [0x20, 0x20, 0x21, 0x28, 2, ADDRESS_CONST, I32_CONST, 0x10, FUNCTION_END];
        let rest = [HEAD, b"data"].concat();
        let (locals, address) = ([5, 0, 1], [0x80, 0x80, 0x80, 4]);
        let expected: [&[u8]; STREAM_COUNT] =
            [&rest, &opcodes, &[1, 6, 0x7f], &locals, &[], &[3], &[0x80, 1], &[9], &address, &[]];
        assert_eq!(split.streams, expected);
    }

    #[test]
    fn what_could_not_be_put_together_again_is_left_whole() {
        let padded_length = module(&[0x82, 0], &[0, END]);
        let atomic = module(&[3], &[0, 0xfe, END]);
        let cut_operand = module(&[4], &[0, 0x10, 0x80, END]);
        for wasm in [padded_length, atomic, cut_operand, module(&[99], &[]), b"no wasm".to_vec()] {
            let split = split(&wasm);
            assert_eq!((split.function_count, split.streams.concat()), (0, wasm));
        }
    }
}
