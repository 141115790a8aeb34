//! Lets many searches for one goal share a field, as when a gate closes in front of a crowd.
//!
//! A field gives the same path as a search does: at each tile, the first direction that is on a
//! cheapest way. It may cost far more than one search, so it spreads over only as many tiles as
//! searches for its goal have already looked at. At worst that doubles the work.

use super::{
    Moves,
    field::Fields,
    navigator::Costs,
    search::{Goal, ends},
    tile::Direction,
};

const MOST_GOALS: usize = 64;

#[derive(Default)]
pub(super) struct Sharing {
    /// The goals of the latest hard searches, each with how many more tiles its field may spread over.
    credits: Vec<((Goal, Moves), usize)>,
    fields: Fields,
}

impl Sharing {
    /// Call it when a cost has changed.
    pub fn forget(&mut self) {
        self.credits.clear();
        self.fields.forget();
    }

    /// Takes note of a hard search, which looked at `tiles`.
    pub fn note(&mut self, goal: Goal, moves: Moves, tiles: usize) {
        match self.credits.iter_mut().find(|credit| credit.0 == (goal, moves)) {
            Some((_, credit)) => *credit = credit.saturating_add(tiles),
            None => {
                self.credits.drain(..self.credits.len().saturating_sub(MOST_GOALS - 1));
                self.credits.push(((goal, moves), tiles));
            }
        }
    }

    /// The cost of the cheapest path, whose steps go in `directions`. `None` if it takes a search.
    pub fn path(
        &mut self,
        costs: &Costs,
        start: usize,
        goal: Goal,
        moves: Moves,
        directions: &mut Vec<Direction>,
    ) -> Option<u64> {
        let (_, credit) = self.credits.iter_mut().find(|credit| credit.0 == (goal, moves))?;
        let field = self.fields.toward(costs, ends(costs, goal, moves).map(|end| end.1), moves);
        let total = field.cost_within(costs, start, credit)?;
        let (mut index, mut left) = (start, total);
        directions.clear();
        while left > 0 {
            let step = field.steps(costs, index, left).next()?;
            directions.push(step.0);
            (_, index, left) = step;
        }
        Some(total)
    }
}
