//! Text files as editors save them.

use super::asset_error;
use crate::Error;

/// UTF-8 or UTF-16, with or without a byte order mark, as a string with `\n` line ends.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Error> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..=0x7f, 0, 1..=0x7f, 0, ..] => {
            utf16(rest, u16::from_le_bytes)?
        }
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..=0x7f, 0, 1..=0x7f, ..] => {
            utf16(rest, u16::from_be_bytes)?
        }
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            // Saving a binary file as UTF-8 would ruin it, so it gets no such advice.
            Err(_) if rest.contains(&0) => return Err(asset_error("this is not a text file")),
            Err(error) => {
                return Err(asset_error("this is not UTF-8 text")
                    .at_line(line_at(rest, error.valid_up_to()))
                    .with_help("save the file as UTF-8"));
            }
        },
    };
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(|| asset_error("the UTF-16 text is damaged"))
}

/// The number of the line that holds a byte, from 1.
pub(super) fn line_at(text: &[u8], offset: usize) -> u32 {
    text.iter().take(offset).filter(|&&byte| byte == b'\n').count() as u32 + 1
}
