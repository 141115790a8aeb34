//! Games that save and load well, and go wrong only after a snapshot is restored.

use crate::planted::{FIRE, Fault};
use ratchet_sim::prelude::*;
use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

/// Has a `Clone` that forgets its shots.
#[derive(Default, Serialize, Deserialize)]
pub struct PartialClone {
    shots: u32,
}

impl Clone for PartialClone {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Fault for PartialClone {
    const NAME: &str = "partial-clone";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        self.shots += u32::from(input.pressed(FIRE));
    }
}

/// Has a `clone_from` that only ever adds, which shows when it goes back in time.
#[derive(Default, Serialize, Deserialize)]
pub struct StaleRestore {
    shots: u32,
}

impl Clone for StaleRestore {
    fn clone(&self) -> Self {
        Self { shots: self.shots }
    }

    fn clone_from(&mut self, source: &Self) {
        self.shots = self.shots.max(source.shots);
    }
}

impl Fault for StaleRestore {
    const NAME: &str = "stale-restore";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        self.shots += u32::from(input.pressed(FIRE));
    }
}

/// Shares its count of shots with its snapshots.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Shots", into = "Shots")]
pub struct SharedState(Arc<AtomicU32>);

#[derive(Serialize, Deserialize)]
struct Shots {
    shots: u32,
}

impl From<Shots> for SharedState {
    fn from(Shots { shots }: Shots) -> Self {
        Self(Arc::new(shots.into()))
    }
}

impl From<SharedState> for Shots {
    fn from(state: SharedState) -> Self {
        Self { shots: state.0.load(Relaxed) }
    }
}

impl Fault for SharedState {
    const NAME: &str = "shared-state";

    fn update(&mut self, _: &mut World, input: &Inputs) {
        self.0.fetch_add(input.pressed(FIRE).into(), Relaxed);
    }
}
