//! The parts of a setup that a user has chosen.

use ratchet_sim::Setup;
use std::collections::BTreeMap;

/// What is left unset comes from a script or a file, or else is the default.
#[derive(Clone, Debug, Default)]
pub(super) struct Overrides {
    pub seed: Option<u64>,
    pub players: Option<u8>,
    pub options: BTreeMap<String, String>,
}

impl Overrides {
    pub fn apply_to(&self, mut setup: Setup) -> Setup {
        setup.seed = self.seed.unwrap_or(setup.seed);
        setup.players = self.players.unwrap_or(setup.players);
        setup.options.extend(self.options.clone());
        setup
    }
}

impl From<&Setup> for Overrides {
    fn from(setup: &Setup) -> Self {
        let Setup { seed, players, options, .. } = setup.clone();
        Self { seed: Some(seed), players: Some(players), options }
    }
}
