//! Marks: the named moments of a run.

use super::{
    Fault,
    varint::{append_varint, take_varint},
};
use ratchet_sim::{Event, Simulation};

/// A moment that the game named with `World::mark`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The frame that the marking step led to.
    pub frame: u32,
    /// The name, such as `boss_dead`.
    pub name: String,
}

impl Mark {
    /// The marks of the simulation's last step, or of its start.
    pub(crate) fn made_by(simulation: &Simulation) -> impl Iterator<Item = Self> {
        simulation.events().iter().filter_map(|event| match event {
            Event::Mark(name) => Some(Self { frame: simulation.frame(), name: name.to_string() }),
            _ => None,
        })
    }
}

pub(crate) fn append_mark(payload: &mut Vec<u8>, frame: u32, name: &str) {
    append_varint(payload, frame);
    append_varint(payload, name.len() as u32);
    payload.extend(name.as_bytes());
}

pub(crate) fn decode_marks(
    mut payload: &[u8],
    mut visit: impl FnMut(u32, &str),
) -> Result<(), Fault> {
    while !payload.is_empty() {
        let frame = take_varint(&mut payload)?;
        let length = take_varint(&mut payload)? as usize;
        let name = payload.split_off(..length).and_then(|name| str::from_utf8(name).ok());
        visit(frame, name.ok_or(Fault::Damaged("a mark's name cannot be read"))?);
    }
    Ok(())
}
