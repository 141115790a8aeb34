//! Which way to go from any point, for bodies that do not keep to the tiles.

use super::{Moves, Tile, Tilemap, navigator::Navigator};
use crate::Vec2;
use crate::phase::Phase;

/// On open ground a body aims this many tiles ahead, which gives it more than eight directions.
const LOOK_AHEAD: usize = 5;

impl Tilemap {
    /// The unit vector to go along from a point, to reach the goal with the cheapest path. With no
    /// way, it points straight at the nearest goal. It is zero on a goal, and if there are none.
    ///
    /// All calls whose goals are in the same tiles share one search, so a horde costs little more
    /// than one chaser. It steers bodies that are up to a tile wide.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// // a # b
    /// // . . .
    /// let mut map = Tilemap::new(3, 2, 16).with_layer("walls").with_kind(TileKind::new("wall").blocked());
    /// map.set("walls", Tile::new(1, 0), "wall");
    /// assert_eq!(map.flow_toward(vec2(8, 8), &[vec2(40, 8)]), Vec2::DOWN);
    /// ```
    pub fn flow_toward(&self, from: Vec2, goals: &[Vec2]) -> Vec2 {
        let _span = Phase::Paths.begin();
        let remoteness = |goal: &Vec2| (*goal - from).wide_dot(*goal - from);
        let Some(nearest) = goals.iter().copied().min_by_key(remoteness) else { return Vec2::ZERO };
        let goal_tiles = goals.iter().map(|&goal| self.tile_at(goal));
        let aim = self.navigator().aim(self.tile_at(from), goal_tiles, self.tile_at(nearest));
        let target = match aim {
            None => nearest,
            Some(Aim::Through(tile)) => self.center_of(tile),
            Some(Aim::GoalAt(tile)) => {
                let key = |goal: &Vec2| {
                    (tile.steps_to(self.tile_at(*goal), Moves::Four), remoteness(goal))
                };
                goals.iter().copied().min_by_key(key).unwrap_or(nearest)
            }
        };
        (target - from).normalize()
    }
}

enum Aim {
    Through(Tile),
    /// The goal in this tile, or in a blocked one beside it.
    GoalAt(Tile),
}

impl Navigator {
    /// A tile further along a cheapest path, with nothing in between. Each tile on the straight way
    /// there is cheaper to go on from than `start`, so a body never goes round in circles.
    fn aim(
        &mut self,
        start: Tile,
        goals: impl Iterator<Item = Tile>,
        bearing: Tile,
    ) -> Option<Aim> {
        let Self { costs, regions, fields, .. } = self;
        let mut index = costs.index(start)?;
        let ends = goals.filter_map(|goal| costs.index(goal)).flat_map(|goal| {
            let is_open = costs.cells[goal] > 0;
            is_open.then_some(goal).into_iter().chain(costs.exits(goal).filter(move |_| !is_open))
        });
        let field = fields.toward(costs, ends, Moves::Eight);
        let mut left = field.cost_from(costs, regions, index)?;
        if left == 0 {
            return Some(Aim::GoalAt(start));
        }
        let own_cost = costs.cells[index];
        let is_even = |corner: Tile, opposite: Tile| {
            Tile::area(corner, opposite)
                .all(|tile| costs.index(tile).is_some_and(|index| costs.cells[index] == own_cost))
        };
        // By a wall it heads for the middle of the next tile, which takes it clear of the corner.
        let is_in_the_open = is_even(start - Tile::new(1, 1), start + Tile::new(1, 1));
        let (line, mut tile) = (bearing - start, start);
        for step in 0..if is_in_the_open { LOOK_AHEAD } else { 1 } {
            // Of equally cheap steps, the one that keeps nearest to the straight line.
            let next = field.steps(costs, index, left).min_by_key(|(direction, ..)| {
                let Tile { x, y } = tile + direction.offset() - start;
                (i64::from(x) * i64::from(line.y) - i64::from(y) * i64::from(line.x)).abs()
            });
            let Some((direction, next_index, rest)) = next else { break };
            if step > 0 && !is_even(start, tile + direction.offset()) {
                break;
            }
            (tile, index, left) = (tile + direction.offset(), next_index, rest);
        }
        Some(if left == 0 && is_in_the_open { Aim::GoalAt(tile) } else { Aim::Through(tile) })
    }
}
