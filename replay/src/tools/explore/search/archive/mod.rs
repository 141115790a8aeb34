//! The states that the search keeps, a few for each cell.

mod choice;

use super::{
    cells::{Cell, Class, Rank},
    key_map::KeyMap,
    spot::{Course, Spot},
};
use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

/// A spare may have come this much later than its cell's best. It is enough to wait for a lift,
/// and keeps runs from wandering for ever.
const SPARE_DELAY_FRAMES: u32 = 512;
/// A cell of a place has one spare for each stretch of time that is this long.
const PHASE_FRAMES: u32 = 64;
/// A new extreme earns its shelf this many picks, so many times.
const CLIMB_PICKS: u32 = 4;
const MOST_CLIMBS: u32 = 100;

#[derive(Clone)]
pub(super) struct Entry {
    rank: Rank,
    best: Arc<Spot>,
    /// Later arrivals, since the best may be doomed, or out of step with what moves.
    spares: Vec<Arc<Spot>>,
    shelf: usize,
    /// How often it was chosen since it was last bettered.
    tries: u32,
    /// How many rollouts have passed through it.
    visits: u32,
    /// The latest frame of the guide that was played in it.
    guide_frame: u32,
}

impl Entry {
    pub fn is_bettered_by(&self, cell: &Cell) -> bool {
        cell.rank > self.rank
    }

    pub fn takes_as_spare(&self, cell: &Cell, frames: u32) -> bool {
        cell.rank.extreme == self.rank.extreme
            && frames <= self.best.course.frames.saturating_add(SPARE_DELAY_FRAMES)
    }
}

#[derive(Clone)]
struct Shelf {
    class: Class,
    field: u64,
    entries: Vec<usize>,
    /// How often it was chosen, less what it has earned back.
    picks: u32,
    /// How far into the game its chapter is.
    depth: u32,
    /// How often it has earned picks back by a new extreme.
    climbs: u32,
}

/// The shelves of one class that are still of use.
#[derive(Clone, Default)]
struct Rack {
    shelves: Vec<usize>,
    /// The least picked first, and of those the newest.
    queue: BTreeSet<(u32, Reverse<usize>)>,
    cells: u64,
    /// How often it was chosen since it last had a new cell or a new extreme.
    fruitless_picks: u64,
}

/// What filing a state in a cell came to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Filed {
    No,
    Kept,
    OnNewShelf,
}

#[derive(Clone, Default)]
pub(super) struct Archive {
    entries: Vec<Entry>,
    entry_by_key: KeyMap<usize>,
    shelves: Vec<Shelf>,
    shelf_by_key: KeyMap<usize>,
    racks: [Rack; Class::ALL.len()],
    /// For each chapter, how many came before it on the way by which it was found.
    depths: KeyMap<u32>,
    deepest: u32,
    /// The levels that were made with dice, by their [`Course::deal`].
    deals: KeyMap<Vec<u64>>,
    /// How many of one deal may be searched, besides the first.
    pub redeals: usize,
    most_cells: usize,
}

impl Archive {
    pub fn new(most_cells: usize) -> Self {
        Self { most_cells, ..Self::default() }
    }

    pub fn find(&self, cell: &Cell) -> Option<(usize, &Entry)> {
        self.entry_by_key.get(&cell.key).map(|&index| (index, &self.entries[index]))
    }

    /// The class that can grow without end leaves room for the others.
    pub fn has_room_for(&self, cell: &Cell) -> bool {
        self.entries.len() < self.most_cells / if cell.class == Class::Whole { 2 } else { 1 }
    }

    /// Each restart of a game with random levels is all new, and would drown the rest.
    pub fn admits(&self, course: &Course) -> bool {
        let levels = course.deal.and_then(|deal| self.deals.get(&deal));
        levels.is_none_or(|levels| levels.len() <= self.redeals || levels.contains(&course.level))
    }

    /// Makes no more cells.
    pub fn close(&mut self) {
        self.most_cells = 0;
    }

    pub fn visit(&mut self, index: usize) {
        self.entries[index].visits = self.entries[index].visits.saturating_add(1);
    }

    /// Notes that the guide's own run is in this cell at this frame.
    pub fn pass(&mut self, cell: &Cell, guide_frame: u32) {
        if let Some(&index) = self.entry_by_key.get(&cell.key) {
            self.entries[index].guide_frame = guide_frame;
        }
    }

    pub fn file(&mut self, cell: &Cell, spot: &Arc<Spot>, is_spare: bool) -> Filed {
        let Some(&index) = self.entry_by_key.get(&cell.key) else {
            let is_wanted = self.has_room_for(cell) && self.admits(&spot.course);
            return if is_wanted { self.add(cell, spot) } else { Filed::No };
        };
        let entry = &mut self.entries[index];
        if entry.is_bettered_by(cell) {
            if (cell.rank.extreme, cell.rank.reserves) != (entry.rank.extreme, entry.rank.reserves)
            {
                entry.spares.clear();
            }
            let latest = spot.course.frames.saturating_add(SPARE_DELAY_FRAMES);
            entry
                .spares
                .retain(|spare| (spot.course.frames..=latest).contains(&spare.course.frames));
            let has_climbed = cell.rank.extreme > entry.rank.extreme;
            (entry.rank, entry.best, entry.tries) = (cell.rank, Arc::clone(spot), 0);
            let index = entry.shelf;
            let shelf = &mut self.shelves[index];
            // Its chapter may have been found before the lives were known for what they are.
            if cell.is_spent && spot.course.age_frames == 0 {
                shelf.depth = 0;
            }
            // A number that is on its way up keeps its turn, but one that never stops does not.
            if has_climbed && shelf.climbs < MOST_CLIMBS {
                shelf.climbs += 1;
                self.racks[cell.class as usize].fruitless_picks = 0;
                self.change_picks(index, |picks| picks.saturating_sub(CLIMB_PICKS));
            }
        } else if is_spare && entry.takes_as_spare(cell, spot.course.frames) {
            let is_by_place = matches!(cell.class, Class::Place | Class::Value);
            let phase = |spot: &Spot| spot.course.frames / PHASE_FRAMES;
            entry.spares.retain(|other| is_by_place && phase(other) != phase(spot));
            entry.spares.push(Arc::clone(spot));
        } else {
            return Filed::No;
        }
        Filed::Kept
    }

    fn add(&mut self, cell: &Cell, spot: &Arc<Spot>) -> Filed {
        let Cell { class, field, rank, .. } = *cell;
        let shelf = *self.shelf_by_key.entry(cell.shelf).or_insert(self.shelves.len());
        let is_new = shelf == self.shelves.len();
        if is_new {
            let last = self.depths.get(&spot.course.last_chapter).filter(|_| !cell.is_spent);
            let next = last.map_or(0, |depth| depth + 1);
            let depth = *self.depths.entry(spot.course.chapter()).or_insert(next);
            self.deepest = self.deepest.max(depth);
            let levels = spot.course.deal.map(|deal| self.deals.entry(deal).or_default());
            if let Some(levels) = levels.filter(|it| !it.contains(&spot.course.level)) {
                levels.push(spot.course.level);
            }
            self.shelves.push(Shelf {
                class,
                field,
                entries: Vec::new(),
                picks: 0,
                depth,
                climbs: 0,
            });
            self.racks[class as usize].shelves.push(shelf);
            self.racks[class as usize].queue.insert((0, Reverse(shelf)));
        }
        let rack = &mut self.racks[class as usize];
        (rack.cells, rack.fruitless_picks) = (rack.cells + 1, 0);
        self.shelves[shelf].entries.push(self.entries.len());
        self.entry_by_key.insert(cell.key, self.entries.len());
        let best = Arc::clone(spot);
        self.entries.push(Entry {
            rank,
            best,
            spares: Vec::new(),
            shelf,
            tries: 0,
            visits: 0,
            guide_frame: 0,
        });
        // A level that is still opening up keeps its turn.
        if class == Class::Place {
            self.change_picks(shelf, |picks| picks.saturating_sub(1));
        }
        if is_new { Filed::OnNewShelf } else { Filed::Kept }
    }

    fn change_picks(&mut self, index: usize, change: impl FnOnce(u32) -> u32) {
        let shelf = &mut self.shelves[index];
        let queue = &mut self.racks[shelf.class as usize].queue;
        if queue.remove(&(shelf.picks, Reverse(index))) {
            shelf.picks = change(shelf.picks);
            queue.insert((shelf.picks, Reverse(index)));
        }
    }
}
