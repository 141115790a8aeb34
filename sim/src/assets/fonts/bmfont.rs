//! AngelCode's BMFont files: as text, as XML and as bytes.

use crate::Error;
use crate::assets::{asset_error, text};

#[derive(Default)]
pub(super) struct BmFont {
    pub size: i32,
    pub line_height: i32,
    /// From the top of a line down to its baseline.
    pub base: i32,
    /// The number and the file of each image.
    pub pages: Vec<(i32, String)>,
    pub characters: Vec<Character>,
    /// Two characters, and how much further apart they stand.
    pub kernings: Vec<[i32; 3]>,
}

pub(super) struct Character {
    pub id: i32,
    /// x, y, width and height in its page.
    pub region: [i32; 4],
    /// From the pen at the top of the line.
    pub offset: [i32; 2],
    pub advance: i32,
    pub page: i32,
}

/// Far beyond any image, and enough for any character's number.
const MOST: i32 = 1 << 21;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BMF") || {
        let text = decode(bytes);
        let start = text.trim_start();
        start.starts_with("info ")
            || start.starts_with("common ")
            || start.starts_with('<') && text.contains("<font")
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<BmFont, Error> {
    let font = match bytes {
        [b'B', b'M', b'F', 3, blocks @ ..] => read_blocks(blocks)?,
        [b'B', b'M', b'F', ..] => return Err(asset_error("only version 3 of BMFont is supported")),
        _ => read_text(&decode(bytes))?,
    };
    if font.line_height <= 0 {
        return Err(asset_error("it has no \"common\" entry with a \"lineHeight\" above 0"));
    }
    if font.characters.is_empty() {
        return Err(asset_error("it has no characters"));
    }
    Ok(font)
}

/// Some tools write a font's name in the system's code page. Nothing here needs that name.
fn decode(bytes: &[u8]) -> String {
    text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned())
}

fn read_text(text: &str) -> Result<BmFont, Error> {
    let (mut font, mut stated_count) = (BmFont::default(), 0);
    let is_xml = text.trim_start().starts_with('<');
    let starts = text.char_indices().filter_map(|(at, character)| match character {
        '<' if is_xml && !text[at + 1..].starts_with('"') => Some(at + 1),
        '\n' if !is_xml => Some(at + 1),
        _ => None,
    });
    let ends = starts.clone().map(|start| start - 1).chain([text.len()]);
    for (start, end) in [0].into_iter().chain(starts).zip(ends) {
        Entry::new(&text[start..end], is_xml)
            .add_to(&mut font, &mut stated_count)
            .map_err(|error| error.at_line(text::line_at(text.as_bytes(), start)))?;
    }
    // Some tools count one too many, or too few.
    let (count, is_closed) = (font.characters.len() as i32, !is_xml || text.contains("</font"));
    if count + 1 < stated_count || !is_closed {
        let message = format!("the file is cut short, after {count} of {stated_count} characters");
        return Err(asset_error(message));
    }
    Ok(font)
}

/// A line of the text form, or a tag of the XML: a word, and then `key=value` again and again.
struct Entry<'a> {
    word: &'a str,
    values: Vec<(&'a str, &'a str)>,
    is_xml: bool,
}

impl<'a> Entry<'a> {
    fn new(text: &'a str, is_xml: bool) -> Self {
        let ends_value = |it: char| it.is_whitespace() || is_xml && (it == '/' || it == '>');
        let text = text.trim();
        let (word, mut rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let mut values = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let value;
            (value, rest) = match after.chars().next() {
                // A quotation mark is itself written `letter="""`.
                Some(quote @ ('"' | '\'')) => {
                    let mut marks = after[1..].match_indices(quote).map(|(at, _)| at + 1);
                    let end =
                        marks.find(|&at| after[at + 1..].chars().next().is_none_or(ends_value));
                    end.map_or((&after[1..], ""), |end| (&after[1..end], &after[end + 1..]))
                }
                _ => after.split_once(ends_value).unwrap_or((after, "")),
            };
            values.push((key.trim(), value));
        }
        Self { word, values, is_xml }
    }

    fn add_to(&self, font: &mut BmFont, stated_count: &mut i32) -> Result<(), Error> {
        match self.word {
            "info" => font.size = self.number_or("size", 0)?.abs(),
            "common" if self.number_or("packed", 0)? != 0 => return Err(packed()),
            "common" => [font.line_height, font.base] = self.numbers(["lineHeight", "base"])?,
            "page" => {
                let file = self.text("file")?;
                let file = if self.is_xml { file.replace("&amp;", "&") } else { file.to_owned() };
                font.pages.push((self.number("id")?, file));
            }
            "chars" => *stated_count = self.number_or("count", 0)?,
            "char" => font.characters.push(Character {
                id: self.number("id")?,
                region: self.numbers(["x", "y", "width", "height"])?,
                offset: self.numbers(["xoffset", "yoffset"])?,
                advance: self.number("xadvance")?,
                page: self.number_or("page", 0)?,
            }),
            "kerning" => font.kernings.push(self.numbers(["first", "second", "amount"])?),
            "distanceField" => {
                return Err(asset_error("a font of distance fields is not supported").with_help(
                    "declare its .ttf with `AssetList::font`: that is sharp at any size",
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn text(&self, key: &str) -> Result<&'a str, Error> {
        let found = self.values.iter().find(|(known, _)| *known == key).map(|(_, value)| *value);
        found.ok_or_else(|| asset_error(format!("{:?} has no {key:?}", self.word)))
    }

    fn number(&self, key: &str) -> Result<i32, Error> {
        let text = self.text(key)?;
        text.parse().ok().filter(|number| (-MOST..=MOST).contains(number)).ok_or_else(|| {
            asset_error(format!("{key:?} is {text:?}, not a whole number within ±{MOST}"))
        })
    }

    fn number_or(&self, key: &str, absent: i32) -> Result<i32, Error> {
        self.text(key).map_or(Ok(absent), |_| self.number(key))
    }

    fn numbers<const N: usize>(&self, keys: [&str; N]) -> Result<[i32; N], Error> {
        let mut numbers = [0; N];
        for (number, key) in numbers.iter_mut().zip(keys) {
            *number = self.number(key)?;
        }
        Ok(numbers)
    }
}

/// Each block is its kind, its length and its bytes. Numbers are little-endian.
fn read_blocks(mut rest: &[u8]) -> Result<BmFont, Error> {
    let short = |bytes: &[u8], at: usize| i32::from(i16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let long = |bytes: &[u8], at: usize| short(bytes, at) & 0xffff | short(bytes, at + 2) << 16;
    let mut font = BmFont::default();
    while let Some(&kind) = rest.first() {
        let length = rest.get(1..5).map(|length| long(length, 0) as u32 as usize);
        let split = length.and_then(|length| rest[5..].split_at_checked(length));
        let block;
        (block, rest) = split.ok_or_else(|| asset_error(format!("block {kind} is cut short")))?;
        match (kind, block.len()) {
            (1, 14..) => font.size = short(block, 0).abs(),
            // The tool numbers bits from the top, and some others from the bottom.
            (2, 15..) if block[10] & 0x81 != 0 => return Err(packed()),
            (2, 15..) => (font.line_height, font.base) = (short(block, 0), short(block, 2)),
            (3, _) => {
                let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                font.pages.extend((0..).zip(names.map(|it| String::from_utf8_lossy(it).into())));
            }
            (4, length) if length % 20 == 0 => {
                font.characters.extend(block.chunks(20).map(|bytes| Character {
                    id: long(bytes, 0),
                    region: [4, 6, 8, 10].map(|at| short(bytes, at)),
                    offset: [12, 14].map(|at| short(bytes, at)),
                    advance: short(bytes, 16),
                    page: bytes[18].into(),
                }));
            }
            (5, length) if length % 10 == 0 => {
                let pairs = block.chunks(10).map(|it| [long(it, 0), long(it, 4), short(it, 8)]);
                font.kernings.extend(pairs);
            }
            (_, length) => {
                return Err(asset_error(format!("block {kind}, of {length} bytes, is damaged")));
            }
        }
    }
    Ok(font)
}

fn packed() -> Error {
    asset_error("characters that are packed into colour channels are not supported")
        .with_help("export it with \"Pack chars in multiple channels\" off")
}
