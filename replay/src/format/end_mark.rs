//! The end mark, which says that the file is whole, and whether the run ended in a failure.

use super::{BINCODE, Fault};
use crate::failure::{Failure, FailureKind};

/// The failure's kind, frame and message.
type Wire<'a> = Option<(&'a str, u32, &'a str)>;

const MESSAGE_LIMIT_BYTES: usize = 64 << 10;

pub(crate) fn encode_end_mark(failure: Option<&Failure>) -> Vec<u8> {
    let wire: Wire = failure.map(|Failure { kind, frame, message, .. }| {
        (kind.name(), *frame, &message[..message.floor_char_boundary(MESSAGE_LIMIT_BYTES)])
    });
    bincode::serde::encode_to_vec(wire, BINCODE).expect("text and integers always encode")
}

pub(crate) fn decode_end_mark(payload: &[u8]) -> Result<Option<Failure>, Fault> {
    let (wire, _): (Wire, _) = bincode::serde::borrow_decode_from_slice(payload, BINCODE)
        .map_err(|_| Fault::Damaged("the end mark cannot be read"))?;
    Ok(wire.map(|(kind, frame, message)| Failure::new(FailureKind::named(kind), frame, message)))
}
