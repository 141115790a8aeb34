//! The header: what is needed to start the same run again.

use super::{BINCODE, Fault};
use crate::failure::{Failure, FailureKind};
use ratchet_sim::{ENGINE_RULES_VERSION, Player, Setup, Simulation, StateHash, StoredValues};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub engine_rules_version: u32,
    pub game: String,
    pub rules_version: u32,
    pub tick_rate: u32,
    pub setup: Setup,
    /// Each action's button number and name.
    pub actions: Vec<(u8, String)>,
    pub fingerprints: Vec<(String, u64)>,
    pub first_frame: u32,
    pub first_hash: StateHash,
    pub starts_from_snapshot: bool,
    /// These have a chunk of their own. A run from a snapshot has none, as that holds them.
    pub stored: StoredValues,
}

/// The frozen layout. Its text is borrowed, so that a false length allocates nothing.
#[derive(Serialize, Deserialize)]
struct Wire<'a> {
    engine_rules_version: u32,
    game: &'a str,
    rules_version: u32,
    tick_rate: u32,
    seed: u64,
    players: u8,
    options: Vec<(&'a str, &'a str)>,
    actions: Vec<(u8, &'a str)>,
    fingerprints: Vec<(&'a str, u64)>,
    first_hash: u64,
    starts_from_snapshot: bool,
}

impl Header {
    /// The header of a recording that begins at the simulation's present frame.
    pub fn of<G>(
        simulation: &Simulation<G>,
        first_hash: StateHash,
        starts_from_snapshot: bool,
    ) -> Self {
        let info = simulation.info();
        let actions = info.actions.iter().map(|action| (action.number(), action.name().to_owned()));
        Self {
            engine_rules_version: ENGINE_RULES_VERSION,
            game: info.name.to_owned(),
            rules_version: info.rules_version,
            tick_rate: info.tick_rate,
            setup: simulation.setup().clone(),
            actions: actions.collect(),
            fingerprints: simulation.world().assets().fingerprints(),
            first_frame: simulation.frame(),
            first_hash,
            starts_from_snapshot,
            stored: match starts_from_snapshot {
                true => StoredValues::new(),
                false => simulation.stored_at_start().clone(),
            },
        }
    }

    /// Names the recorded assets that the simulation no longer has as they were. New ones are fine.
    pub fn changed_asset<G>(&self, simulation: &Simulation<G>) -> Option<Failure> {
        // Not `collect`, which would add a sort to every page.
        let mut present = BTreeMap::new();
        present.extend(simulation.world().assets().fingerprints());
        let changes = self.fingerprints.iter().filter_map(|(name, bits)| match present.get(name) {
            Some(present) if present == bits => None,
            Some(_) => Some(format!("{name} has changed")),
            None => Some(format!("{name} is gone")),
        });
        let changes = changes.collect::<Vec<_>>().join(", ");
        let message = format!("the assets are not the recorded ones: {changes}");
        (!changes.is_empty())
            .then(|| Failure::new(FailureKind::AssetChanged, self.first_frame, message))
    }

    /// The header for this run played on by the simulation, if one is true of both parts: the
    /// game may have gained actions and assets, and nothing else may have changed.
    pub fn continued_by<G>(&self, simulation: &Simulation<G>) -> Option<Self> {
        let present = Self::of(simulation, self.first_hash, self.starts_from_snapshot);
        let versions = |header: &Self| (header.engine_rules_version, header.rules_version);
        let fits = versions(self) == versions(&present)
            && self.actions.iter().all(|action| present.actions.contains(action))
            && self.changed_asset(simulation).is_none();
        let Self { actions, fingerprints, .. } = present;
        fits.then(|| Self { actions, fingerprints, ..self.clone() })
    }

    pub fn encode(&self) -> Vec<u8> {
        let wire = Wire {
            engine_rules_version: self.engine_rules_version,
            game: &self.game,
            rules_version: self.rules_version,
            tick_rate: self.tick_rate,
            seed: self.setup.seed,
            players: self.setup.players,
            options: self.setup.options.iter().map(|(key, value)| (&**key, &**value)).collect(),
            actions: self.actions.iter().map(|(number, name)| (*number, &**name)).collect(),
            fingerprints: self.fingerprints.iter().map(|(name, bits)| (&**name, *bits)).collect(),
            first_hash: self.first_hash.to_bits(),
            starts_from_snapshot: self.starts_from_snapshot,
        };
        bincode::serde::encode_to_vec(wire, BINCODE).expect("text and integers always encode")
    }

    /// Bytes after the known fields belong to a later version, and are ignored.
    pub fn decode(first_frame: u32, payload: &[u8]) -> Result<Self, Fault> {
        let (wire, _): (Wire, _) = bincode::serde::borrow_decode_from_slice(payload, BINCODE)
            .map_err(|_| Fault::Damaged("its fields cannot be read"))?;
        let last_player = usize::from(wire.players).checked_sub(1).and_then(Player::from_index);
        if last_player.is_none()
            || wire.tick_rate == 0
            || wire.actions.iter().any(|&(number, _)| u32::from(number) >= u32::BITS)
            || (first_frame != 0 && !wire.starts_from_snapshot)
        {
            return Err(Fault::Damaged("a field is out of range"));
        }
        let setup = Setup::new().seed(wire.seed).players(wire.players);
        Ok(Self {
            engine_rules_version: wire.engine_rules_version,
            game: wire.game.to_owned(),
            rules_version: wire.rules_version,
            tick_rate: wire.tick_rate,
            setup: wire
                .options
                .into_iter()
                .fold(setup, |setup, (key, value)| setup.set(key, value)),
            actions: wire.actions.iter().map(|&(number, name)| (number, name.into())).collect(),
            fingerprints: wire
                .fingerprints
                .iter()
                .map(|&(name, bits)| (name.into(), bits))
                .collect(),
            first_frame,
            first_hash: StateHash::from_bits(wire.first_hash),
            starts_from_snapshot: wire.starts_from_snapshot,
            stored: StoredValues::new(),
        })
    }
}
