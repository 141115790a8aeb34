//! A state that the search has come to, and the input that leads there.

use super::{hands::Style, tape::Tape};
use ratchet_sim::{__survey::mix, Simulation, Snapshot};
use std::{
    iter,
    ops::Range,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

/// What the search knows of a run that the state itself does not tell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Course {
    /// Steps since the start of the search.
    pub frames: u32,
    /// A hash of the latest mark's name.
    pub mark: u64,
    /// A hash of the level as it was loaded.
    pub level: u64,
    /// If dice made the level, a hash of the situation that it was made for.
    pub deal: Option<u64>,
    /// The chapter before this one.
    pub last_chapter: u64,
    /// Steps since the chapter began, but for those that were paused.
    pub age_frames: u32,
    pub is_paused: bool,
    /// Whether the last step showed that no `Menu` is open.
    pub is_out_of_menus: bool,
    /// Where the avatar was at the last look in this chapter.
    pub avatar: Option<[i32; 2]>,
    /// How many of the guide's marks it has made.
    pub goals: usize,
    /// Where in the guide's input it last left off.
    pub guide_frame: u32,
    /// Steps since then.
    pub unguided_frames: u32,
    /// How far it departs from the guide's input, in frames added and dropped.
    pub edits: u32,
}

impl Course {
    /// Which part of the game it is in. Each chapter is searched as if it were new.
    pub fn chapter(&self) -> u64 {
        mix(mix(self.mark, self.level), self.goals as u64)
    }
}

pub(super) fn mark_hash(name: &str) -> u64 {
    name.bytes().map(u64::from).fold(1, mix)
}

pub(crate) struct Spot {
    pub course: Course,
    /// How it was played to here, which may suit what follows too.
    pub style: Option<Style>,
    /// An earlier spot, and the part of a tape that leads from there. The start has none.
    way: Option<(Arc<Spot>, Arc<Tape>, Range<u32>)>,
    /// It changes only between rounds. Without it, the state is rebuilt from the way.
    snapshot: Mutex<Option<Arc<Snapshot>>>,
    last_used_round: AtomicU64,
}

impl Spot {
    pub fn start(course: Course, snapshot: Snapshot) -> Arc<Self> {
        let (snapshot, last_used_round) = (Mutex::new(Some(Arc::new(snapshot))), 0.into());
        Arc::new(Self { course, style: None, way: None, snapshot, last_used_round })
    }

    /// The spot that follows this one on a tape which began at `tape_start`.
    pub fn next(
        self: &Arc<Self>,
        (tape, tape_start): (&Arc<Tape>, u32),
        course: Course,
        style: Style,
    ) -> Arc<Self> {
        let frames = self.course.frames - tape_start..course.frames - tape_start;
        let way = Some((Arc::clone(self), Arc::clone(tape), frames));
        let (snapshot, last_used_round) = Default::default();
        Arc::new(Self { course, style: Some(style), way, snapshot, last_used_round })
    }

    /// This spot, and then each before it back to the start.
    pub fn lineage(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        iter::successors(Some(self), |spot| spot.way.as_ref().map(|way| &way.0))
    }

    /// All the input from the start.
    pub fn tape(self: &Arc<Self>, players: u8) -> Tape {
        self.tape_after(players, |_| false)
    }

    /// The nearest snapshot at or before this spot, and the input from there.
    pub fn recipe(self: &Arc<Self>, players: u8) -> (Arc<Snapshot>, Tape) {
        let snapshot = self.lineage().find_map(|spot| spot.snapshot().clone());
        let tape = self.tape_after(players, |spot| spot.snapshot().is_some());
        (snapshot.expect("the start keeps its snapshot"), tape)
    }

    fn tape_after(self: &Arc<Self>, players: u8, is_first: impl Fn(&Self) -> bool) -> Tape {
        let spots = self.lineage().take_while(|spot| !is_first(spot));
        let ways = Vec::from_iter(spots.filter_map(|spot| spot.way.as_ref()));
        let mut whole = Tape::new(players);
        for (_, tape, frames) in ways.into_iter().rev() {
            tape.holds(frames.clone()).for_each(|hold| whole.push(&hold));
        }
        whole
    }

    fn snapshot(&self) -> MutexGuard<'_, Option<Arc<Snapshot>>> {
        self.snapshot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// By a loop, since a long lineage would overflow the stack.
impl Drop for Spot {
    fn drop(&mut self) {
        let mut way = self.way.take();
        while let Some(mut earlier) = way.and_then(|way| Arc::into_inner(way.0)) {
            way = earlier.way.take();
        }
    }
}

/// A snapshot, and a guess at its size that is the same on every machine.
pub(super) struct Weighed {
    snapshot: Snapshot,
    bytes: u64,
}

impl Weighed {
    pub fn of(simulation: &Simulation, values_read: u32) -> Self {
        let (entities, particles) =
            (simulation.world().entity_count(), simulation.particle_count());
        let bytes = 6144 + 320 * entities as u64 + 128 * particles as u64;
        Self { snapshot: simulation.snapshot(), bytes: bytes + 8 * u64::from(values_read) }
    }
}

/// Keeps the snapshots within a size, by dropping those that were used longest ago.
pub(super) struct Snapshots {
    pub round: u64,
    most_bytes: u64,
    /// Of all in `held`, some of which may have gone with their spots.
    bytes: u64,
    held: Vec<(Weak<Spot>, u64)>,
}

impl Snapshots {
    pub fn new(most_bytes: u64) -> Self {
        Self { round: 0, most_bytes, bytes: 0, held: Vec::new() }
    }

    pub fn touch(&self, spot: &Spot) {
        spot.last_used_round.store(self.round, Relaxed);
    }

    pub fn give(&mut self, spot: &Arc<Spot>, Weighed { snapshot, bytes }: Weighed) {
        self.touch(spot);
        if spot.snapshot().replace(Arc::new(snapshot)).is_none() {
            self.held.push((Arc::downgrade(spot), bytes));
            self.bytes += bytes;
        }
        if self.bytes > self.most_bytes {
            self.evict();
        }
    }

    fn evict(&mut self) {
        let alive = self.held.drain(..).filter_map(|(spot, bytes)| Some((spot.upgrade()?, bytes)));
        let mut alive = Vec::from_iter(alive);
        alive.sort_by_key(|(spot, _)| std::cmp::Reverse(spot.last_used_round.load(Relaxed)));
        self.bytes = 0;
        for (spot, bytes) in alive {
            // A quarter is left free, so that this is seldom done.
            if self.bytes + bytes <= self.most_bytes / 4 * 3 {
                self.bytes += bytes;
                self.held.push((Arc::downgrade(&spot), bytes));
            } else {
                *spot.snapshot() = None;
            }
        }
    }
}
