//! The cost from every tile to the nearest of some goals, worked out only as far as it is asked for.
//!
//! It is Dijkstra's search, with a bucket for each whole straight step of cost. No step is cheaper
//! than that, so every tile in the lowest bucket has its final cost, and they may come in any order.

use super::{
    Moves,
    navigator::Costs,
    regions::{Regions, TURNS},
    search::{DIAGONAL, STRAIGHT, UNSEEN, length},
    tile::Direction,
};

/// A ring of them spans more than the dearest step, 255 · √2.
const BUCKETS: usize = 512;
const NONE: u32 = u32::MAX;
/// This many fields are always kept.
const LEAST_FIELDS: usize = 8;
/// A game that asks about more sets of goals in turn gets more, up to this many tiles in all, at
/// about 16 bytes each. Past that, they are worked out again.
const MOST_TILES: usize = 1 << 21;
const MOST_FIELDS: usize = 256;

/// The fields that were last asked for, the latest first.
#[derive(Default)]
pub(super) struct Fields {
    /// Boxed, as they change places at nearly every call.
    #[allow(clippy::vec_box)]
    fields: Vec<Box<Field>>,
    wanted: Vec<usize>,
}

impl Fields {
    /// Call it when a cost has changed.
    pub fn forget(&mut self) {
        self.fields.iter_mut().for_each(|field| field.moves = None);
    }

    /// The field toward these walkable tiles.
    pub fn toward(
        &mut self,
        costs: &Costs,
        ends: impl Iterator<Item = usize>,
        moves: Moves,
    ) -> &mut Field {
        self.wanted.clear();
        self.wanted.extend(ends);
        let is_wanted = |field: &Field| field.moves == Some(moves) && field.ends == self.wanted;
        let known = self.fields.iter().position(|it| is_wanted(it));
        let place = known.unwrap_or_else(|| self.place_for_another(costs));
        self.fields[..=place].rotate_right(1);
        let field = &mut self.fields[0];
        field.was_reused = known.is_some();
        if known.is_none() {
            field.restart(&self.wanted, moves);
        }
        field
    }

    fn place_for_another(&mut self, costs: &Costs) -> usize {
        if let Some(unused) = self.fields.iter().position(|field| field.moves.is_none()) {
            return unused;
        }
        // A goal that wanders leaves fields that served many calls, and needs no more of them.
        let is_starved = self.fields.last().is_some_and(|oldest| !oldest.was_reused);
        let most = if is_starved { (MOST_TILES / costs.cells.len()).min(MOST_FIELDS) } else { 0 };
        if self.fields.len() < most.max(LEAST_FIELDS) {
            self.fields.push(Box::new(Field::new(costs)));
        }
        self.fields.len() - 1
    }
}

pub(super) struct Field {
    ends: Vec<usize>,
    /// `None` once the costs have changed.
    moves: Option<Moves>,
    /// Whether a second call has asked for it.
    was_reused: bool,
    /// Each tile's remaining cost with its bits inverted, so that untouched pages mean `UNSEEN`.
    remaining: Vec<u64>,
    /// Every tile that was ever queued, with the place of the next in its bucket.
    queued: Vec<(u32, u32)>,
    newest: Box<[u32; BUCKETS]>,
    /// The next bucket to empty, not wrapped round the ring. Costs up to its end are final.
    bucket: u64,
    /// How many of `queued` have left their buckets.
    taken: usize,
}

impl Field {
    fn new(costs: &Costs) -> Self {
        Self {
            ends: Vec::new(),
            moves: None,
            was_reused: false,
            remaining: vec![!UNSEEN; costs.cells.len()],
            // On a map of up to 256×256, a goal that wanders then allocates nothing.
            queued: Vec::with_capacity(2 * costs.cells.len().min(1 << 17)),
            newest: Box::new([NONE; BUCKETS]),
            bucket: 0,
            taken: 0,
        }
    }

    fn restart(&mut self, ends: &[usize], moves: Moves) {
        self.queued.drain(..).for_each(|(index, _)| self.remaining[index as usize] = !UNSEEN);
        self.newest.fill(NONE);
        (self.moves, self.bucket, self.taken) = (Some(moves), 0, 0);
        ends.clone_into(&mut self.ends);
        ends.iter().for_each(|&end| self.offer(end, 0));
    }

    /// The cost of the cheapest way from a tile, which may be blocked. The steps of that way are
    /// then known too.
    pub fn cost_from(&mut self, costs: &Costs, regions: &mut Regions, index: usize) -> Option<u64> {
        if costs.cells[index] > 0 {
            return self.cost_from_walkable(costs, regions, index);
        }
        let directions = Direction::all(self.moves?, None);
        let ways = directions.filter_map(|direction| {
            let step = u64::from(costs.step_cost(index, direction)?) * length(direction);
            let next = costs.beside(index, direction.offset());
            Some(step + self.cost_from_walkable(costs, regions, next)?)
        });
        ways.min()
    }

    /// One that is shut in would have the field spread over the whole map, so now and then this looks
    /// whether it is.
    fn cost_from_walkable(
        &mut self,
        costs: &Costs,
        regions: &mut Regions,
        index: usize,
    ) -> Option<u64> {
        let mut turns = TURNS.into_iter();
        let mut credit = 0;
        loop {
            let cost = self.cost_within(costs, index, &mut credit);
            if cost.is_some() || self.taken == self.queued.len() {
                return cost;
            }
            credit = turns.next()?;
            if credit > TURNS[0] {
                regions.label(costs, index, credit / 64);
            }
            if self.ends.iter().all(|&end| regions.known(end) != regions.known(index)) {
                return None;
            }
        }
    }

    /// The steps that begin a cheapest way from a tile whose cost is `left`, in the order of the
    /// directions. Each comes with the tile that it leads to, and the cost from there.
    #[inline]
    pub fn steps(
        &self,
        costs: &Costs,
        index: usize,
        left: u64,
    ) -> impl Iterator<Item = (Direction, usize, u64)> {
        Direction::all(self.moves.unwrap_or(Moves::Four), None).filter_map(move |direction| {
            let next = costs.beside(index, direction.offset());
            let rest = left.checked_sub(u64::from(costs.cells[next]) * length(direction))?;
            (!self.remaining[next] == rest && costs.step_cost(index, direction).is_some())
                .then_some((direction, next, rest))
        })
    }

    /// The cost from a walkable tile, unless there is no way or `credit` runs out first. Each tile
    /// that the field spreads over takes one of that.
    pub fn cost_within(&mut self, costs: &Costs, index: usize, credit: &mut usize) -> Option<u64> {
        while !self.remaining[index] / STRAIGHT > self.bucket {
            let taken = self.taken;
            if taken == self.queued.len() || *credit == 0 {
                return None;
            }
            self.empty_bucket(costs);
            *credit = credit.saturating_sub(self.taken - taken);
        }
        Some(!self.remaining[index])
    }

    fn empty_bucket(&mut self, costs: &Costs) {
        let has_diagonals = self.moves == Some(Moves::Eight);
        let mut place = std::mem::replace(&mut self.newest[self.bucket as usize % BUCKETS], NONE);
        while let Some(&(index, next)) = self.queued.get(place as usize) {
            (place, self.taken) = (next, self.taken + 1);
            let (index, remaining) = (index as usize, !self.remaining[index as usize]);
            // Otherwise it has since been queued in a lower bucket.
            if remaining / STRAIGHT != self.bucket {
                continue;
            }
            let cost = u64::from(costs.cells[index]);
            let mut relax = |index: usize, length: u64| {
                let is_open = costs.cells[index] > 0;
                if is_open {
                    self.offer(index, remaining + cost * length);
                }
                is_open
            };
            let (left, right) = (relax(index - 1, STRAIGHT), relax(index + 1, STRAIGHT));
            for row in [index - costs.stride, index + costs.stride] {
                if relax(row, STRAIGHT) && has_diagonals {
                    _ = left && relax(row - 1, DIAGONAL);
                    _ = right && relax(row + 1, DIAGONAL);
                }
            }
        }
        self.bucket += 1;
    }

    #[inline(always)]
    fn offer(&mut self, index: usize, cost: u64) {
        let known = !self.remaining[index];
        if cost >= known {
            return;
        }
        self.remaining[index] = !cost;
        if cost / STRAIGHT != known / STRAIGHT {
            let newest = &mut self.newest[(cost / STRAIGHT) as usize % BUCKETS];
            let next = std::mem::replace(newest, self.queued.len() as u32);
            self.queued.push((index as u32, next));
        }
    }
}
