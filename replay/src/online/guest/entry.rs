//! Entering a match with what the host has sent, which is trusted no more than a file.

use crate::{
    format::Header,
    guard::{self, guard},
    online::{
        Ledger, Terms,
        wire::{Entry, short_hash, take_state, take_step},
    },
    replayer::Replayer,
};
use ratchet_sim::{Error, ErrorKind, InputFrame, StoredValues};

const FIELDS_SHOWN: usize = 10;

fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Snapshot, message)
}

/// Starts the game as the host did, and goes to the host's frame.
pub(super) fn enter(
    entry: &Entry,
    game: &str,
    replayer: &Replayer,
    terms: &Terms,
) -> Result<Ledger, Error> {
    let unreadable = || refusal("the host's welcome cannot be read");
    let header = Header::decode(0, entry.header).map_err(|_| unreadable())?;
    let (stored, state) = (StoredValues::from_bytes(entry.stored)?, take_state(entry.state)?);
    let mut input = InputFrame::default();
    let hash = take_step(&mut { entry.last_step }, &mut input).ok_or_else(unreadable)?;
    if *state.setup() != header.setup || state.frame() > u32::MAX / 2 {
        return Err(unreadable());
    }

    let mut simulation = replayer.start_with_stored(game, &header.setup, &stored)?;
    if guard::hash(&simulation)? != header.first_hash {
        let ours = guard::save(&simulation)?;
        let fields = if state.frame() == 0 { ours.diff(&state) } else { Vec::new() };
        let fields = fields.iter().take(FIELDS_SHOWN).map(|field| format!("\n  {field}"));
        let message = "this program's game starts in another state than the host's";
        return Err(refusal(message.to_owned() + &String::from_iter(fields)));
    }
    if state.frame() > 0 {
        guard(state.frame(), || simulation.load(&state))?;
    }
    let mut ledger = Ledger::new(simulation, terms)?;
    if short_hash(ledger.hash) != hash {
        return Err(refusal("the host's state does not load as it was saved"));
    }
    ledger.input = input;
    Ok(ledger)
}
