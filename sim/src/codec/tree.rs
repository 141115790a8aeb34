//! Walks a named tree in place. Nothing here allocates, whatever the bytes claim.

use super::{Fault, MOST_DEPTH, Names, tag};

/// Bytes that have yet to be read.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<'a>(pub(crate) &'a [u8]);

#[cold]
fn ends_early() -> Fault {
    Fault::new("a value ends early")
}

impl<'a> Bytes<'a> {
    #[inline]
    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..count).ok_or_else(ends_early)
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let (head, rest) = self.0.split_first_chunk().ok_or_else(ends_early)?;
        self.0 = rest;
        Ok(*head)
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(|[byte]| byte)
    }

    /// A 32-bit length and that many bytes.
    pub(crate) fn sized(&mut self) -> Result<&'a [u8], Fault> {
        let length = u32::from_le_bytes(self.array()?);
        self.take(length as usize)
    }

    #[inline]
    pub(super) fn peek(&self) -> Result<u8, Fault> {
        self.0.first().copied().ok_or_else(ends_early)
    }

    /// Takes the next byte if it is `tag`.
    #[inline]
    pub(super) fn take_if(&mut self, tag: u8) -> bool {
        self.0.first() == Some(&tag) && self.0.split_off_first().is_some()
    }

    #[inline]
    pub(super) fn varint(&mut self) -> Result<u32, Fault> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.byte()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Fault::new("a number takes more than 4 bytes"))
    }

    #[inline]
    pub(super) fn bool(&mut self) -> Result<bool, Fault> {
        match self.byte()? {
            byte @ 0..=1 => Ok(byte == 1),
            byte => Err(Fault::new(format!("{byte} is not a bool"))),
        }
    }

    pub(super) fn char(&mut self) -> Result<char, Fault> {
        let bits = u32::from_le_bytes(self.array()?);
        char::from_u32(bits).ok_or_else(|| Fault::new(format!("{bits} is not a char")))
    }

    pub(super) fn text(&mut self) -> Result<&'a str, Fault> {
        str::from_utf8(self.sized()?).map_err(|_| Fault::new("a string is not UTF-8"))
    }

    /// Takes one whole value, and checks that it is well formed.
    pub(crate) fn node(&mut self, names: &'a Names) -> Result<Node<'a>, Fault> {
        let start = self.0;
        self.skip(names, 0)?;
        Ok(Node { bytes: &start[..start.len() - self.0.len()], names })
    }

    #[inline(always)]
    fn skip(&mut self, names: &Names, depth: usize) -> Result<(), Fault> {
        let tag = self.byte()?;
        match tag::width(tag) {
            Some(width) => self.take(width).map(drop),
            None => self.skip_checked(tag, names, depth),
        }
    }

    fn skip_checked(&mut self, tag: u8, names: &Names, depth: usize) -> Result<(), Fault> {
        match tag {
            tag::BOOL => self.bool().map(drop),
            tag::CHAR => self.char().map(drop),
            tag::TEXT => self.text().map(drop),
            tag::BYTES => self.sized().map(drop),
            tag::SOME..=tag::VARIANT if depth == MOST_DEPTH => {
                Err(Fault::new(format!("values are nested more than {MOST_DEPTH} deep")))
            }
            tag::SOME..=tag::VARIANT => self.skip_contents(tag, names, depth + 1),
            _ => Err(Fault::new(format!("no value starts with the tag {tag}"))),
        }
    }

    fn skip_contents(&mut self, container: u8, names: &Names, depth: usize) -> Result<(), Fault> {
        if container == tag::VARIANT {
            names.get(self.varint()?)?;
            self.varint()?;
        }
        if matches!(container, tag::SOME | tag::VARIANT) {
            return self.skip(names, depth);
        }
        while !self.take_if(tag::END) {
            if container == tag::MAP {
                self.skip(names, depth)?;
            } else if container == tag::STRUCT {
                names.get(self.varint()?)?;
                if self.take_if(tag::SKIPPED) {
                    continue;
                }
            }
            self.skip(names, depth)?;
        }
        Ok(())
    }
}

/// One well-formed value.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) names: &'a Names,
}

/// What a [`Node`] holds.
pub(crate) enum Value<'a> {
    Scalar(Scalar<'a>),
    Some(Node<'a>),
    List(Items<'a>),
    Tuple(Items<'a>),
    /// Keys and values by turns.
    Map(Items<'a>),
    Struct(Fields<'a>),
    Variant {
        name: &'a str,
        value: Node<'a>,
    },
}

/// A value with no parts. The engine's own types are given as their bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scalar<'a> {
    Unit,
    None,
    Bool(bool),
    Unsigned(u128),
    Signed(i128),
    Char(char),
    Text(&'a str),
    Bytes(&'a [u8]),
    Fx(i64),
    Angle(u32),
    Color(u32),
    Layers(u32),
    Id(u64),
    Player(u8),
}

impl<'a> Node<'a> {
    /// The node of bytes that [`Bytes::node`] has passed, or that a `TreeWriter` wrote.
    pub(crate) fn trusted(bytes: &'a [u8], names: &'a Names) -> Self {
        Self { bytes, names }
    }

    pub(crate) fn value(self) -> Value<'a> {
        self.parse().expect("a node is well formed")
    }

    fn parse(self) -> Result<Value<'a>, Fault> {
        let (mut bytes, names) = (Bytes(self.bytes), self.names);
        Ok(match bytes.byte()? {
            tag::SOME => Value::Some(Self { bytes: bytes.0, names }),
            tag::LIST => Value::List(Items { bytes, names }),
            tag::TUPLE => Value::Tuple(Items { bytes, names }),
            tag::MAP => Value::Map(Items { bytes, names }),
            tag::STRUCT => Value::Struct(Fields(Items { bytes, names })),
            tag::VARIANT => {
                let name = names.get(bytes.varint()?)?;
                bytes.varint()?;
                Value::Variant { name, value: Self { bytes: bytes.0, names } }
            }
            tag => Value::Scalar(scalar(tag, bytes)?),
        })
    }
}

fn scalar(tag: u8, mut bytes: Bytes<'_>) -> Result<Scalar<'_>, Fault> {
    Ok(match tag {
        tag::NONE => Scalar::None,
        tag::BOOL => Scalar::Bool(bytes.bool()?),
        tag::U8 => Scalar::Unsigned(bytes.byte()?.into()),
        tag::U16 => Scalar::Unsigned(u16::from_le_bytes(bytes.array()?).into()),
        tag::U32 => Scalar::Unsigned(u32::from_le_bytes(bytes.array()?).into()),
        tag::U64 => Scalar::Unsigned(u64::from_le_bytes(bytes.array()?).into()),
        tag::U128 => Scalar::Unsigned(u128::from_le_bytes(bytes.array()?)),
        tag::I8 => Scalar::Signed(i8::from_le_bytes(bytes.array()?).into()),
        tag::I16 => Scalar::Signed(i16::from_le_bytes(bytes.array()?).into()),
        tag::I32 => Scalar::Signed(i32::from_le_bytes(bytes.array()?).into()),
        tag::I64 => Scalar::Signed(i64::from_le_bytes(bytes.array()?).into()),
        tag::I128 => Scalar::Signed(i128::from_le_bytes(bytes.array()?)),
        tag::CHAR => Scalar::Char(bytes.char()?),
        tag::TEXT => Scalar::Text(bytes.text()?),
        tag::BYTES => Scalar::Bytes(bytes.sized()?),
        tag::FX => Scalar::Fx(i64::from_le_bytes(bytes.array()?)),
        tag::ANGLE => Scalar::Angle(u32::from_le_bytes(bytes.array()?)),
        tag::COLOR => Scalar::Color(u32::from_le_bytes(bytes.array()?)),
        tag::LAYERS => Scalar::Layers(u32::from_le_bytes(bytes.array()?)),
        tag::ID => Scalar::Id(u64::from_le_bytes(bytes.array()?)),
        tag::PLAYER => Scalar::Player(bytes.byte()?),
        _ => Scalar::Unit,
    })
}

/// Well-formed values in a row, up to an end mark or the end of the bytes.
#[derive(Clone)]
pub(crate) struct Items<'a> {
    bytes: Bytes<'a>,
    names: &'a Names,
}

impl<'a> Items<'a> {
    pub(crate) fn trusted(bytes: &'a [u8], names: &'a Names) -> Self {
        Self { bytes: Bytes(bytes), names }
    }

    /// The items two at a time.
    pub(crate) fn pairs(mut self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> + Clone {
        std::iter::from_fn(move || self.next().zip(self.next()))
    }

    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.bytes.0, [] | [tag::END, ..])
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        if self.has_ended() { None } else { self.bytes.node(self.names).ok() }
    }
}

/// The fields of a struct, but for those that were skipped.
#[derive(Clone)]
pub(crate) struct Fields<'a>(Items<'a>);

impl<'a> Iterator for Fields<'a> {
    type Item = (&'a str, Node<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        while !self.0.has_ended() {
            let name = self.0.names.get(self.0.bytes.varint().ok()?).ok()?;
            if !self.0.bytes.take_if(tag::SKIPPED) {
                return Some((name, self.0.next()?));
            }
        }
        None
    }
}
