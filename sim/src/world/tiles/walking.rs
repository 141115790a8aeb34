//! Sending walkers, and moving them in each step.

use super::map::no_tilemap;
use crate::phase::Phase;
use crate::{Id, Tile, Transform, Vec2, Walker, World};

impl World {
    /// Sends a [`Walker`] along the cheapest path to a tile, once it has ended the step that it is
    /// taking. If there is no way, this is false and the walker goes on as before.
    ///
    /// # Panics
    /// If the entity has no walker, or the World has no tilemap.
    #[track_caller]
    pub fn walk_to(&mut self, id: Id, goal: Tile) -> bool {
        self.send_walker(id, goal, false)
    }

    /// As [`walk_to`](Self::walk_to), to the nearest tile next to `goal`, which may be blocked.
    #[track_caller]
    pub fn walk_beside(&mut self, id: Id, goal: Tile) -> bool {
        self.send_walker(id, goal, true)
    }

    #[track_caller]
    fn send_walker(&mut self, id: Id, goal: Tile, beside: bool) -> bool {
        let _span = Phase::Paths.begin();
        self.fetch::<Walker>(id);
        let Some(map) = &self.tilemap else { no_tilemap(self.frame, self.failure.as_ref()) };
        let walker = self.sets.walkers.get_mut(id);
        walker.is_some_and(|walker| walker.send(&mut map.navigator(), goal, beside))
    }

    pub(in crate::world) fn advance_walkers(&mut self) {
        let Some(map) = &self.tilemap else { return };
        let mut navigator = None;
        for walker in self.sets.walkers.values_mut() {
            if walker.is_moving() {
                walker.advance(map, navigator.get_or_insert_with(|| map.navigator()));
            }
        }
        drop(navigator);
        self.place_walkers();
    }

    pub(super) fn place_walkers(&mut self) {
        let Some(map) = self.tilemap.take() else { return };
        for place in 0..self.sets.walkers.len() {
            let walkers = &self.sets.walkers;
            self.place_walker(walkers.ids()[place], walkers.values()[place].position(&map));
        }
        self.tilemap = Some(map);
    }

    /// Gives a new walker its position at once, so that the next line may read it.
    pub(in crate::world) fn add_walker(&mut self, id: Id, walker: &Walker) {
        if let Some(map) = &self.tilemap {
            self.place_walker(id, walker.position(map));
        }
    }

    #[inline]
    fn place_walker(&mut self, id: Id, position: Vec2) {
        match self.try_fetch::<Transform>(id) {
            Some(transform) if transform.position == position => {}
            Some(_) => self.set_position(id, position),
            None => self.add_to_living(id, Transform::from(position)),
        }
    }
}
