//! Snapshots in memory, which make a step back instant.

use ratchet_sim::{Simulation, Snapshot};

const SPACING_FRAMES: u32 = 15;
const MOST_KEPT: usize = 32;

/// A bounded set of snapshots of one run: close together near the present, sparse far from it.
#[derive(Default)]
pub(crate) struct Checkpoints {
    /// In order of frame.
    kept: Vec<(u32, Snapshot)>,
}

impl Checkpoints {
    /// Takes a snapshot if this frame is worth one. The earliest frame offered is never dropped.
    pub fn offer(&mut self, simulation: &Simulation) {
        let frame = simulation.frame();
        let is_due = self.kept.is_empty() || frame.is_multiple_of(SPACING_FRAMES);
        if !is_due || self.has(frame) {
            return;
        }
        let snapshot = match self.evict(frame) {
            Some(mut buffer) => {
                simulation.snapshot_into(&mut buffer);
                buffer
            }
            None => simulation.snapshot(),
        };
        self.kept.insert(self.count_up_to(frame), (frame, snapshot));
    }

    /// The latest snapshot at or before `frame`, with its frame.
    pub fn nearest(&self, frame: u32) -> Option<&(u32, Snapshot)> {
        self.kept[..self.count_up_to(frame)].last()
    }

    fn has(&self, frame: u32) -> bool {
        self.nearest(frame).is_some_and(|&(kept, _)| kept == frame)
    }

    fn count_up_to(&self, frame: u32) -> usize {
        self.kept.partition_point(|&(kept, _)| kept <= frame)
    }

    /// When full, gives up the snapshot that leaves the smallest gap for its distance.
    fn evict(&mut self, present: u32) -> Option<Snapshot> {
        if self.kept.len() < MOST_KEPT {
            return None;
        }
        let index = (1..self.kept.len() - 1).min_by_key(|&index| {
            let gap = self.kept[index + 1].0 - self.kept[index - 1].0;
            (u64::from(gap) << 16) / (u64::from(self.kept[index].0.abs_diff(present)) + 1)
        })?;
        Some(self.kept.remove(index).1)
    }
}
