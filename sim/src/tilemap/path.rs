//! Finding ways across a map.

use super::{Moves, Tile, Tilemap, navigator::Navigator, search::Goal};
use crate::Fx;
use crate::phase::Phase;
use std::sync::{Arc, MutexGuard, PoisonError};

/// A cheapest way from one tile to another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TilePath {
    tiles: Vec<Tile>,
    cost: Fx,
}

impl TilePath {
    /// The tiles to step on, in order. The start is left out, so it is empty if no step is needed.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The sum of the move costs of those tiles, where a diagonal step counts √2 times.
    pub fn cost(&self) -> Fx {
        self.cost
    }
}

/// # Paths
impl Tilemap {
    /// What a step on to a tile costs, or `None` if it is blocked or off the map.
    ///
    /// The topmost layer that has a cost, or is blocked or solid there, decides. With none it is 1.
    pub fn move_cost(&self, tile: Tile) -> Option<u8> {
        self.grid.locate(tile)?;
        let mut layers = self.legend.layers.iter().enumerate().rev();
        let stated = layers.find_map(|(index, layer)| self.kind_on(index, tile)?.cost_on(layer));
        Some(stated.unwrap_or(1)).filter(|&cost| cost > 0)
    }

    /// Whether a path may step on a tile.
    pub fn is_walkable(&self, tile: Tile) -> bool {
        self.move_cost(tile).is_some()
    }

    /// The cheapest path, or `None` if there is no way. It may start on a blocked tile.
    ///
    /// Of equally cheap paths it is the one whose first differing step comes earlier in the order
    /// right, down, left, up, down-right, down-left, up-left, up-right.
    ///
    /// ```
    /// # use ratchet_sim::{Moves, Tile, TileKind, Tilemap};
    /// // a # b
    /// // . . .
    /// let mut map = Tilemap::new(3, 2, 16).with_layer("walls").with_kind(TileKind::new("wall").blocked());
    /// map.set("walls", Tile::new(1, 0), "wall");
    /// let path = map.find_path(Tile::new(0, 0), Tile::new(2, 0), Moves::Eight).unwrap();
    /// assert_eq!(path.tiles(), [(0, 1), (1, 1), (2, 1), (2, 0)].map(|(x, y)| Tile::new(x, y)));
    /// assert_eq!(path.cost(), 4);
    /// ```
    pub fn find_path(&self, from: Tile, to: Tile, moves: Moves) -> Option<TilePath> {
        let mut path = TilePath::default();
        self.find_path_into(from, to, moves, &mut path).then_some(path)
    }

    /// As [`find_path`](Self::find_path), to any tile one step from `to`, which may be blocked.
    pub fn find_path_beside(&self, from: Tile, to: Tile, moves: Moves) -> Option<TilePath> {
        let mut path = TilePath::default();
        self.search(from, Goal { tile: to, beside: true }, moves, &mut path).then_some(path)
    }

    /// As [`find_path`](Self::find_path), reusing the memory of `path`. With no way, it gives false
    /// and leaves `path` empty.
    pub fn find_path_into(&self, from: Tile, to: Tile, moves: Moves, path: &mut TilePath) -> bool {
        self.search(from, Goal { tile: to, beside: false }, moves, path)
    }

    /// Whether there is any path. After the first call it is a look-up, until a tile opens or closes.
    pub fn is_reachable(&self, from: Tile, to: Tile) -> bool {
        let _span = Phase::Paths.begin();
        self.navigator().is_reachable(from, to)
    }

    fn search(&self, from: Tile, goal: Goal, moves: Moves, path: &mut TilePath) -> bool {
        let _span = Phase::Paths.begin();
        let mut navigator = self.navigator();
        let found = navigator.search(from, goal, moves);
        path.tiles.clear();
        path.cost = found.map_or(Fx::ZERO, |(cost, _)| cost);
        let steps = found.into_iter().flat_map(|(_, directions)| directions);
        path.tiles.extend(steps.scan(from, |tile, direction| {
            *tile = *tile + direction.offset();
            Some(*tile)
        }));
        found.is_some()
    }

    /// The map's cache of costs and regions, brought up to date.
    pub(crate) fn navigator(&self) -> MutexGuard<'_, Navigator> {
        let mut navigator = self.navigator.lock().unwrap_or_else(PoisonError::into_inner);
        navigator.refresh(self);
        navigator
    }

    /// Stops sharing a cache with the map's clones, which other threads may be searching.
    pub(crate) fn detach(&mut self) {
        self.navigator = Arc::default();
    }
}
