//! The byte that starts each value of the named tree. These numbers are part of the file format.

/// Closes a list, a tuple, a map or a struct.
pub(super) const END: u8 = 0;
pub(super) const UNIT: u8 = 1;
pub(super) const BOOL: u8 = 2;
pub(super) const U8: u8 = 3;
pub(super) const U16: u8 = 4;
pub(super) const U32: u8 = 5;
pub(super) const U64: u8 = 6;
pub(super) const U128: u8 = 7;
pub(super) const I8: u8 = 8;
pub(super) const I16: u8 = 9;
pub(super) const I32: u8 = 10;
pub(super) const I64: u8 = 11;
pub(super) const I128: u8 = 12;
pub(super) const CHAR: u8 = 13;
pub(super) const TEXT: u8 = 14;
pub(super) const BYTES: u8 = 15;
pub(super) const NONE: u8 = 16;
pub(super) const SOME: u8 = 17;
pub(super) const LIST: u8 = 18;
pub(super) const TUPLE: u8 = 19;
pub(super) const MAP: u8 = 20;
pub(super) const STRUCT: u8 = 21;
pub(super) const VARIANT: u8 = 22;
/// Stands for the value of a field that `skip_serializing_if` left out.
pub(super) const SKIPPED: u8 = 23;
pub(super) const FX: u8 = 32;
pub(super) const ANGLE: u8 = 33;
pub(super) const COLOR: u8 = 34;
pub(super) const LAYERS: u8 = 35;
pub(super) const ID: u8 = 36;
pub(super) const PLAYER: u8 = 37;

/// For the newtype of one of the engine's own scalars: its tag, and the tag of its bits.
#[inline]
pub(super) fn of_newtype(name: &str) -> Option<(u8, u8)> {
    match name {
        "ratchet.Fx" => Some((FX, I64)),
        "ratchet.Angle" => Some((ANGLE, U32)),
        "ratchet.Color" => Some((COLOR, U32)),
        "ratchet.Layers" => Some((LAYERS, U32)),
        "ratchet.Id" => Some((ID, U64)),
        "ratchet.Player" => Some((PLAYER, U8)),
        _ => None,
    }
}

/// How many bytes follow the tag, where that is fixed and any bytes will do.
#[inline]
pub(super) fn width(tag: u8) -> Option<usize> {
    match tag {
        UNIT | NONE => Some(0),
        U8 | I8 | PLAYER => Some(1),
        U16 | I16 => Some(2),
        U32 | I32 | ANGLE | COLOR | LAYERS => Some(4),
        U64 | I64 | FX | ID => Some(8),
        U128 | I128 => Some(16),
        _ => None,
    }
}

/// The kind of value, for a message.
pub(super) fn describe(tag: u8) -> &'static str {
    match tag {
        UNIT => "no value",
        BOOL => "a bool",
        U8 => "a u8",
        U16 => "a u16",
        U32 => "a u32",
        U64 => "a u64",
        U128 => "a u128",
        I8 => "an i8",
        I16 => "an i16",
        I32 => "an i32",
        I64 => "an i64",
        I128 => "an i128",
        CHAR => "a char",
        TEXT => "a string",
        BYTES => "bytes",
        NONE | SOME => "an Option",
        LIST => "a list",
        TUPLE => "a tuple or an array",
        MAP => "a map",
        STRUCT => "a struct",
        VARIANT => "an enum",
        FX => "an Fx",
        ANGLE => "an Angle",
        COLOR => "a Color",
        LAYERS => "Layers",
        ID => "an Id",
        PLAYER => "a Player",
        _ => "nothing",
    }
}
