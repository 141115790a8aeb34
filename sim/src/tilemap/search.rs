//! A*, with a result that does not depend on the order in which it looks at tiles.
//!
//! The search runs from the goal, and leaves each tile's remaining cost. A walk from the start then
//! takes, at each tile, the first direction that is on a cheapest path. So the queue and the
//! estimate can be tuned without ever changing a recording.

use super::{
    Moves, Tile,
    landmarks::Bearings,
    navigator::{Costs, Navigator},
    queue::{Entry, Queue},
    regions::{Regions, TURNS},
    tile::Direction,
};
use crate::Fx;

/// Costs are in 2⁻²⁴ of a straight step, so the dearest path on the largest map fits in 57 bits.
pub(super) const STRAIGHT: u64 = 1 << 24;
pub(super) const DIAGONAL: u64 = 23_726_566;
pub(super) const UNSEEN: u64 = u64::MAX;
/// The walk has been here, and found no way on.
const DEAD_END: u64 = u64::MAX - 1;
const NO_LIMIT: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub tile: Tile,
    /// Any neighbour of the tile will do, and the tile itself will not.
    pub beside: bool,
}

impl Goal {
    fn tiles(self, moves: Moves) -> impl Iterator<Item = Tile> {
        let offsets = if self.beside { moves.steps() } else { &[Tile { x: 0, y: 0 }] };
        offsets.iter().map(move |&offset| self.tile + offset)
    }

    /// How much nearer than its tile a path may end.
    fn slack(self, estimate: Estimate) -> u64 {
        if self.beside { estimate.of(1, 1) } else { 0 }
    }
}

#[derive(Clone, Copy)]
struct Trip {
    from: Tile,
    /// The index of `from`.
    start: usize,
    goal: Goal,
    moves: Moves,
}

#[derive(Clone, Copy)]
enum Outcome {
    Found(u64),
    /// No path costs less than the limit.
    TooDear,
    NoWay,
}

/// Memory that every search reuses.
#[derive(Default)]
pub(super) struct Search {
    /// Each tile's remaining cost with its bits inverted, so that untouched pages mean `UNSEEN`.
    remaining: Vec<u64>,
    seen: Vec<u32>,
    queue: Queue,
    directions: Vec<Direction>,
}

/// The least that a way between two tiles could cost.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    longer: u64,
    shorter: u64,
}

impl Estimate {
    fn new(lowest_cost: u8, moves: Moves) -> Self {
        let shorter = if moves == Moves::Four { STRAIGHT } else { DIAGONAL - STRAIGHT };
        Self {
            longer: STRAIGHT * u64::from(lowest_cost),
            shorter: shorter * u64::from(lowest_cost),
        }
    }

    #[inline]
    pub fn of(self, across: i32, down: i32) -> u64 {
        let (across, down) = (across.unsigned_abs(), down.unsigned_abs());
        self.longer * u64::from(across.max(down)) + self.shorter * u64::from(across.min(down))
    }
}

/// The least that the way from the start to a tile could cost, by all that is known.
#[derive(Clone, Copy)]
struct Guide<'a> {
    estimate: Estimate,
    bearings: Option<Bearings<'a>>,
}

impl Guide<'_> {
    /// `x` and `y` are from the start.
    #[inline(always)]
    fn to(&self, index: usize, x: i32, y: i32) -> u64 {
        let straight = self.estimate.of(x, y);
        self.bearings.map_or(straight, |bearings| bearings.least_cost_to(index).max(straight))
    }
}

#[inline]
pub(super) fn length(direction: Direction) -> u64 {
    if direction.is_diagonal() { DIAGONAL } else { STRAIGHT }
}

impl Navigator {
    /// The cost and the steps of the cheapest path.
    pub(super) fn search(
        &mut self,
        from: Tile,
        goal: Goal,
        moves: Moves,
    ) -> Option<(Fx, &[Direction])> {
        let start = self.costs.index(from)?;
        if goal.tiles(moves).any(|tile| tile == from) {
            return Some((Fx::ZERO, &[]));
        }
        let trip = Trip { from, start, goal, moves };
        if !trip.may_succeed(&self.costs, &self.regions) {
            return None;
        }
        let directions = &mut self.search.directions;
        let total = match self.sharing.path(&self.costs, start, goal, moves, directions) {
            Some(total) => total,
            None => self.search_alone(trip)?,
        };
        Some((Fx::from_wide_bits(i128::from(total) << 8), &self.search.directions))
    }

    /// First as if no tile were a [bargain](super::bargains), and then, if one may matter, in full.
    fn search_alone(&mut self, trip: Trip) -> Option<u64> {
        let Trip { from, start, goal, moves } = trip;
        let [usual, lowest] =
            [self.bargains.usual, self.bargains.lowest].map(|cost| Estimate::new(cost, moves));
        let limit = self.bargains.least_total(from, goal.tile, usual);
        let limit = limit.map_or(NO_LIMIT, |limit| limit.saturating_sub(goal.slack(usual)));
        let total = match self.search_below(trip, usual, limit) {
            Outcome::TooDear => self.search_below(trip, lowest, NO_LIMIT),
            outcome => outcome,
        };
        let Outcome::Found(total) = total else { return None };
        let tiles = self.search.seen.len();
        // Nothing would beat a search that went nearly straight there.
        if tiles >= 256 + 8 * self.search.directions.len() {
            self.sharing.note(goal, moves, tiles);
            self.landmarks.note(&self.costs, start, moves, tiles);
        }
        Some(total)
    }

    /// `estimate` need hold only for paths that cost less than `limit`.
    fn search_below(&mut self, trip: Trip, estimate: Estimate, limit: u64) -> Outcome {
        let Trip { from, start, goal, moves } = trip;
        let (to_goal, slack) = (goal.tile - from, goal.slack(estimate));
        let least_total = estimate.of(to_goal.x, to_goal.y).saturating_sub(slack);
        if least_total >= limit {
            return Outcome::TooDear;
        }
        let Self { costs, regions, search, landmarks, .. } = self;
        let mut guide = Guide { estimate, bearings: landmarks.from(costs, start, moves) };
        let totals = |guide: Guide| {
            let total = |(tile, end): (Tile, _)| guide.to(end, tile.x - from.x, tile.y - from.y);
            let totals = ends(costs, goal, moves).map(total);
            totals.fold((u64::MAX, 0), |(least, most), it| (it.min(least), it.max(most)))
        };
        // The two sides of a wall may be further apart than the queue spans.
        if totals(guide).1.saturating_sub(totals(guide).0) > 255 * STRAIGHT {
            guide.bearings = None;
        }
        search.reset(costs.cells.len(), totals(guide).0);
        for (tile, end) in ends(costs, goal, moves) {
            let offset = tile - from;
            search.reach(end, offset, 0, guide.to(end, offset.x, offset.y));
        }
        let outcome = search.total_cost(costs, regions, trip, &guide, limit);
        if let Outcome::Found(total) = outcome {
            search.walk(&Walk { costs, moves, guide, total, goal: to_goal, slack }, start);
        }
        outcome
    }
}

impl Trip {
    fn may_succeed(self, costs: &Costs, regions: &Regions) -> bool {
        ends(costs, self.goal, self.moves).any(|(_, end)| regions.may_join(costs, self.start, end))
    }
}

/// The goal's walkable tiles, with their indices.
pub(super) fn ends(costs: &Costs, goal: Goal, moves: Moves) -> impl Iterator<Item = (Tile, usize)> {
    let indexed = goal.tiles(moves).filter_map(|tile| Some((tile, costs.index(tile)?)));
    indexed.filter(|&(_, index)| costs.cells[index] > 0)
}

/// The tile that the search is spreading from.
#[derive(Clone, Copy)]
struct Place<'a> {
    costs: &'a Costs,
    guide: &'a Guide<'a>,
    index: usize,
    /// From the start.
    x: i32,
    y: i32,
}

struct Walk<'a> {
    costs: &'a Costs,
    moves: Moves,
    guide: Guide<'a>,
    total: u64,
    /// From the start.
    goal: Tile,
    /// How much nearer than `goal` the path may end.
    slack: u64,
}

impl Search {
    fn reset(&mut self, tile_count: usize, least_total: u64) {
        if self.remaining.len() != tile_count {
            self.remaining = vec![!UNSEEN; tile_count];
        }
        self.seen.drain(..).for_each(|index| self.remaining[index as usize] = !UNSEEN);
        self.queue.reset(least_total);
        self.directions.clear();
    }

    #[inline]
    fn remaining(&self, index: usize) -> u64 {
        !self.remaining[index]
    }

    #[inline]
    fn set_remaining(&mut self, index: usize, cost: u64) {
        if self.remaining(index) == UNSEEN {
            self.seen.push(index as u32);
        }
        self.remaining[index] = !cost;
    }

    /// `offset` is from the start.
    #[inline(always)]
    fn reach(&mut self, index: usize, offset: Tile, remaining: u64, estimate: u64) {
        self.set_remaining(index, remaining);
        let (index, x, y) = (index as u32, offset.x as i16, offset.y as i16);
        self.queue.push(Entry { total: remaining + estimate, index, x, y });
    }

    /// Spreads from the goal, and now and then looks whether the start is shut in.
    fn total_cost(
        &mut self,
        costs: &mut Costs,
        regions: &mut Regions,
        trip: Trip,
        guide: &Guide,
        limit: u64,
    ) -> Outcome {
        let Trip { start, goal, moves, .. } = trip;
        for most_tiles in TURNS {
            // A path may leave a blocked tile. Its own cost is never paid, so any will do.
            let start_cost = std::mem::replace(&mut costs.cells[start], 1);
            let spread = match moves {
                Moves::Four => Self::spread::<false>,
                Moves::Eight => Self::spread::<true>,
            };
            let is_done = spread(self, costs, start, guide, limit, most_tiles);
            costs.cells[start] = start_cost;
            if is_done {
                break;
            }
            regions.label_around(costs, start, most_tiles / 8);
            if !trip.may_succeed(costs, regions) {
                return Outcome::NoWay;
            }
        }
        match self.remaining(start) {
            total if total < limit => Outcome::Found(total),
            _ if limit != NO_LIMIT => Outcome::TooDear,
            _ => {
                for (_, end) in ends(costs, goal, moves) {
                    regions.label(costs, end, usize::MAX);
                }
                Outcome::NoWay
            }
        }
    }

    /// True once the start has its remaining cost, if that is below `limit`, and so has every tile
    /// whose cost plus estimate is less. False if `most_tiles` were not enough; it can then go on.
    fn spread<const DIAGONALS: bool>(
        &mut self,
        costs: &Costs,
        start: usize,
        guide: &Guide,
        limit: u64,
        most_tiles: usize,
    ) -> bool {
        for _ in 0..most_tiles {
            let best = self.remaining(start).min(limit);
            let Some(entry) = self.queue.pop(best) else { return true };
            let (index, x, y) = (entry.index as usize, i32::from(entry.x), i32::from(entry.y));
            let remaining = self.remaining(index);
            if entry.total >= best || remaining + guide.to(index, x, y) != entry.total {
                continue;
            }
            let cost = u64::from(costs.cells[index]);
            let here = Place { costs, guide, index, x, y };
            let straight = remaining + cost * STRAIGHT;
            let (right, down) =
                (self.relax(here, 1, 0, straight), self.relax(here, 0, 1, straight));
            let (left, up) = (self.relax(here, -1, 0, straight), self.relax(here, 0, -1, straight));
            if DIAGONALS {
                let diagonal = remaining + cost * DIAGONAL;
                _ = right && down && self.relax(here, 1, 1, diagonal);
                _ = left && down && self.relax(here, -1, 1, diagonal);
                _ = left && up && self.relax(here, -1, -1, diagonal);
                _ = right && up && self.relax(here, 1, -1, diagonal);
            }
        }
        false
    }

    /// Offers a neighbour a way by `here`. False if it is blocked.
    #[inline(always)]
    fn relax(&mut self, here: Place<'_>, across: i32, down: i32, remaining: u64) -> bool {
        let index = here.costs.beside(here.index, Tile::new(across, down));
        let is_open = here.costs.cells[index] > 0;
        if is_open && remaining < self.remaining(index) {
            let (x, y) = (here.x + across, here.y + down);
            self.reach(index, Tile::new(x, y), remaining, here.guide.to(index, x, y));
        }
        is_open
    }

    /// Fills `directions` with the first cheapest path, in the order of the directions.
    ///
    /// The search stopped before it had seen every tile whose cost plus estimate equals the total.
    /// Such a tile can be on a cheapest path only if the walk has cost no more than the estimate so
    /// far. There the walk tries it, and backs out of a dead end.
    fn walk(&mut self, walk: &Walk<'_>, start: usize) {
        let (mut index, mut offset, mut left) = (start, Tile::default(), walk.total);
        let mut untried = Direction::all(walk.moves, None);
        while left > 0 {
            let next = untried.find_map(|direction| {
                let cost = u64::from(walk.costs.step_cost(index, direction)?) * length(direction);
                let (left, offset) = (left.checked_sub(cost)?, offset + direction.offset());
                let index = walk.costs.beside(index, direction.offset());
                let to_goal = walk.goal - offset;
                let is_worth_trying = || {
                    left > 0
                        && self.remaining(index) != DEAD_END
                        && left + walk.guide.to(index, offset.x, offset.y) == walk.total
                        && left + walk.slack >= walk.guide.estimate.of(to_goal.x, to_goal.y)
                };
                (self.remaining(index) == left || is_worth_trying())
                    .then_some((direction, index, offset, left))
            });
            if let Some(step) = next {
                self.directions.push(step.0);
                (_, index, offset, left) = step;
                untried = Direction::all(walk.moves, None);
            } else {
                let direction =
                    self.directions.pop().expect("the search found a path from the start");
                self.set_remaining(index, DEAD_END);
                left += u64::from(walk.costs.cells[index]) * length(direction);
                let back = Tile::default() - direction.offset();
                (index, offset) = (walk.costs.beside(index, back), offset + back);
                untried = Direction::all(walk.moves, Some(direction));
            }
        }
    }
}
