//! A second reader and writer of the file, made from `docs/snapshot-format.md` alone.

use twox_hash::XxHash3_64;

pub fn xxh3(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes)
}

pub const U32: u8 = 5;
pub const TEXT: u8 = 14;
const BYTES: u8 = 15;
pub const NONE: u8 = 16;
const SOME: u8 = 17;
const LIST: u8 = 18;
const TUPLE: u8 = 19;
const MAP: u8 = 20;
const STRUCT: u8 = 21;
const VARIANT: u8 = 22;
const SKIPPED: u8 = 23;
pub const ID: u8 = 36;

#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    /// A tag and the bytes after it, less any length.
    Leaf(u8, Vec<u8>),
    /// Some, a list, a tuple, or a map's keys and values by turns.
    Items(u8, Vec<Tree>),
    Struct(Vec<(String, Tree)>),
    Variant(String, u32, Box<Tree>),
}

#[derive(Clone, Debug)]
pub struct Section {
    pub role: u8,
    pub name: String,
    pub digest: u64,
    /// One value, or ids and values by turns.
    pub values: Vec<Tree>,
}

#[derive(Clone, Debug)]
pub struct File {
    pub header: Tree,
    pub sections: Vec<Section>,
}

struct Reader<'a> {
    bytes: &'a [u8],
    names: Vec<String>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        self.bytes.split_off(..count).unwrap()
    }

    fn number(&mut self, width: usize) -> u64 {
        self.take(width).iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    fn sized(&mut self, width: usize) -> &'a [u8] {
        let length = self.number(width);
        self.take(length as usize)
    }

    fn name(&mut self) -> String {
        String::from_utf8(self.sized(1).to_vec()).unwrap()
    }

    fn varint(&mut self) -> u32 {
        let byte = self.number(1) as u32;
        if byte < 128 { byte } else { (byte - 128) + 128 * self.varint() }
    }

    fn numbered_name(&mut self) -> String {
        let number = self.varint();
        self.names[number as usize - 1].clone()
    }

    fn until_end<T>(&mut self, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        let items = std::iter::from_fn(|| (self.bytes[0] != 0).then(|| read(self))).collect();
        self.take(1);
        items
    }

    fn tree(&mut self) -> Tree {
        let tag = self.number(1) as u8;
        let width = match tag {
            1 | NONE | SKIPPED => 0,
            2 | 3 | 8 | 37 => 1,
            4 | 9 => 2,
            U32 | 10 | 13 | 33..=35 => 4,
            6 | 11 | 32 | ID => 8,
            7 | 12 => 16,
            TEXT | BYTES => self.number(4) as usize,
            SOME => return Tree::Items(tag, vec![self.tree()]),
            LIST | TUPLE | MAP => return Tree::Items(tag, self.until_end(Self::tree)),
            STRUCT => return Tree::Struct(self.until_end(|it| (it.numbered_name(), it.tree()))),
            VARIANT => {
                return Tree::Variant(self.numbered_name(), self.varint(), self.tree().into());
            }
            _ => panic!("tag {tag}"),
        };
        Tree::Leaf(tag, self.take(width).to_vec())
    }
}

impl File {
    pub fn read(bytes: &[u8]) -> Self {
        let (body, checksum) = bytes.split_last_chunk().unwrap();
        assert_eq!(xxh3(body), u64::from_le_bytes(*checksum));
        let mut reader = Reader { bytes: body, names: Vec::new() };
        assert_eq!(reader.take(8), b"RTCHSNAP");
        assert_eq!([reader.number(4), reader.number(4)], [1, bytes.len() as u64]);
        let names_start = reader.number(4) as usize;
        reader.bytes = &body[names_start..];
        reader.names = (0..reader.number(2)).map(|_| reader.name()).collect();

        reader.bytes = &body[20..names_start];
        let mut file = Self { header: reader.tree(), sections: Vec::new() };
        while !reader.bytes.is_empty() {
            let (role, name, digest) = (reader.number(1) as u8, reader.name(), reader.number(8));
            let mut contents = Reader { bytes: reader.sized(4), names: reader.names.clone() };
            let values =
                std::iter::from_fn(|| (!contents.bytes.is_empty()).then(|| contents.tree()));
            file.sections.push(Section { role, name, digest, values: values.collect() });
        }
        file
    }

    pub fn write(&self) -> Vec<u8> {
        let mut names = Vec::new();
        let mut bytes = [&b"RTCHSNAP"[..], &[1, 0, 0, 0], &[0; 8]].concat();
        self.header.write(&mut names, &mut bytes);
        for section in &self.sections {
            let mut contents = Vec::new();
            section.values.iter().for_each(|value| value.write(&mut names, &mut contents));
            bytes.extend([section.role, section.name.len() as u8]);
            bytes.extend(section.name.bytes().chain(section.digest.to_le_bytes()));
            bytes.extend(with_length(&contents));
        }
        let names_start = bytes.len() as u32;
        bytes[16..20].copy_from_slice(&names_start.to_le_bytes());
        bytes.extend((names.len() as u16).to_le_bytes());
        names
            .iter()
            .for_each(|name| bytes.extend([name.len() as u8].into_iter().chain(name.bytes())));
        bytes.extend([0; 8]);
        reseal(&mut bytes);
        bytes
    }

    pub fn section(&mut self, name: &str) -> &mut Section {
        self.sections.iter_mut().find(|section| section.name == name).expect(name)
    }

    /// The value at a path such as `ids/0/free`: a section, a place in it, then fields and places.
    pub fn at(&mut self, path: &str) -> &mut Tree {
        let mut steps = path.split('/');
        let section = self.section(steps.next().unwrap());
        let first = &mut section.values[steps.next().unwrap().parse::<usize>().unwrap()];
        steps.fold(first, Tree::child)
    }
}

/// Repairs the length and the checksum.
pub fn reseal(bytes: &mut [u8]) {
    let length = bytes.len() as u32;
    bytes[12..16].copy_from_slice(&length.to_le_bytes());
    let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = xxh3(body).to_le_bytes();
}

pub fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn write_varint(number: usize, out: &mut Vec<u8>) {
    out.push((number % 128) as u8 + if number < 128 { 0 } else { 128 });
    if number >= 128 {
        write_varint(number / 128, out);
    }
}

fn write_name(name: &str, names: &mut Vec<String>, out: &mut Vec<u8>) {
    let place = names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.into());
        names.len() - 1
    });
    write_varint(place + 1, out);
}

impl Tree {
    pub fn u32(number: u32) -> Self {
        Self::Leaf(U32, number.to_le_bytes().into())
    }

    pub fn id(index: u32, generation: u32) -> Self {
        Self::Leaf(ID, [generation.to_le_bytes(), index.to_le_bytes()].concat())
    }

    pub fn text(text: &str) -> Self {
        Self::Leaf(TEXT, text.into())
    }

    pub fn child(&mut self, step: &str) -> &mut Self {
        match self {
            Self::Items(_, items) => &mut items[step.parse::<usize>().unwrap()],
            Self::Struct(fields) => &mut fields.iter_mut().find(|it| it.0 == step).expect(step).1,
            _ => panic!("{self:?} has no {step}"),
        }
    }

    pub fn items(&mut self) -> &mut Vec<Self> {
        let Self::Items(_, items) = self else { panic!("{self:?} has no items") };
        items
    }

    /// Calls `visit` with this value, and then with each within it.
    pub fn walk(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::Leaf(..) => {}
            Self::Items(_, items) => items.iter_mut().for_each(|item| item.walk(visit)),
            Self::Struct(fields) => fields.iter_mut().for_each(|field| field.1.walk(visit)),
            Self::Variant(_, _, value) => value.walk(visit),
        }
    }

    fn write(&self, names: &mut Vec<String>, out: &mut Vec<u8>) {
        match self {
            Self::Leaf(tag @ (TEXT | BYTES), bytes) => {
                out.extend([vec![*tag], with_length(bytes)].concat())
            }
            Self::Leaf(tag, bytes) => out.extend([tag].into_iter().chain(bytes)),
            Self::Items(tag, items) => {
                out.push(*tag);
                items.iter().for_each(|item| item.write(names, out));
                out.extend((*tag != SOME).then_some(0));
            }
            Self::Struct(fields) => {
                out.push(STRUCT);
                for (name, value) in fields {
                    write_name(name, names, out);
                    value.write(names, out);
                }
                out.push(0);
            }
            Self::Variant(name, index, value) => {
                out.push(VARIANT);
                write_name(name, names, out);
                write_varint(*index as usize, out);
                value.write(names, out);
            }
        }
    }

    pub fn canonical(&self) -> Vec<u8> {
        match self {
            Self::Leaf(NONE, _) => vec![0],
            Self::Leaf(SKIPPED, _) => b"\xffskipped".to_vec(),
            Self::Leaf(TEXT | BYTES, bytes) => with_length(bytes),
            Self::Leaf(_, bytes) => bytes.clone(),
            Self::Items(tag, items) => {
                let head = match *tag {
                    SOME => vec![1],
                    LIST => (items.len() as u32).to_le_bytes().into(),
                    MAP => (items.len() as u32 / 2).to_le_bytes().into(),
                    _ => vec![],
                };
                head.into_iter().chain(items.iter().flat_map(Self::canonical)).collect()
            }
            Self::Struct(fields) => fields.iter().flat_map(|field| field.1.canonical()).collect(),
            Self::Variant(_, index, value) => {
                [index.to_le_bytes().into(), value.canonical()].concat()
            }
        }
    }
}
