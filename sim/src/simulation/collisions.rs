//! A game's collision handlers, and how they are called.

use crate::world::{Overlap, Overlaps, Pairs};
use crate::{Id, Layers, World, phase::Phase};
use std::panic::Location;

type Key = (Layers, Layers);

pub(super) struct Handler<G> {
    function: fn(&mut G, &mut World, Id, Id),
    phase: Phase,
}

impl<G> Handler<G> {
    /// `method` is the one of `Rules` that the game called.
    #[track_caller]
    pub(super) fn new(
        method: &'static str,
        key: Key,
        function: fn(&mut G, &mut World, Id, Id),
    ) -> Self {
        Self { function, phase: Phase::OnPair(method, key, Location::caller()) }
    }

    #[inline]
    fn call(&self, game: &mut G, world: &mut World, first: Id, second: Id) {
        self.phase.during(|| (self.function)(game, world, first, second));
    }
}

pub(super) struct Collisions<G> {
    /// What pairs are found for: one for each of `on_collision`, and then, in order and once each,
    /// those of `on_enter` and `on_leave`.
    pub(super) keys: Vec<Key>,
    on_collision: Vec<Handler<G>>,
    on_enter: Vec<(Key, Handler<G>)>,
    on_leave: Vec<(Key, Handler<G>)>,
}

impl<G> Collisions<G> {
    pub(super) fn new() -> Self {
        let (keys, on_collision, on_enter, on_leave) = Default::default();
        Self { keys, on_collision, on_enter, on_leave }
    }

    pub(super) fn add_on_collision(&mut self, key: Key, handler: Handler<G>) {
        self.keys.insert(self.on_collision.len(), key);
        self.on_collision.push(handler);
    }

    pub(super) fn add_on_enter(&mut self, key: Key, handler: Handler<G>) {
        self.watch(key);
        self.on_enter.push((key, handler));
    }

    pub(super) fn add_on_leave(&mut self, key: Key, handler: Handler<G>) {
        self.watch(key);
        self.on_leave.push((key, handler));
    }

    fn watch(&mut self, key: Key) {
        let (first, rank) = (self.on_collision.len(), |key: &Key| (key.0.0, key.1.0));
        if let Err(place) = self.keys[first..].binary_search_by_key(&rank(&key), rank) {
            self.keys.insert(first + place, key);
        }
    }

    /// Finds this step's pairs, and calls the handlers.
    pub(super) fn handle(&self, game: &mut G, world: &mut World, pairs: &mut Pairs) {
        if self.keys.is_empty() {
            return;
        }
        let finding = Phase::Pairs.begin();
        world.find_pairs(&self.keys, pairs);
        let clears = world.clears;
        let has_watched_keys = self.keys.len() > self.on_collision.len();
        if has_watched_keys {
            let watched = pairs.iter().skip_while(|&(key, _)| key < self.on_collision.len());
            world.overlaps.replace(watched.map(|(key, indexes)| Overlap {
                layers: self.keys[key],
                entities: indexes.map(|index| world.queue.ids.latest_at(index)).into(),
            }));
        }
        drop(finding);
        if has_watched_keys {
            call(&self.on_leave, |overlaps| &overlaps.left, game, world);
            call(&self.on_enter, |overlaps| &overlaps.entered, game, world);
        }
        for (key, indexes) in pairs.iter() {
            // If a handler began the next level, the entities of every other pair are gone.
            let Some(handler) = self.on_collision.get(key).filter(|_| world.clears == clears)
            else {
                break;
            };
            let [first, second] = indexes.map(|index| world.queue.ids.latest_at(index));
            handler.call(game, world, first, second);
        }
    }

    /// Ends the contacts of entities that are about to be destroyed. False if they have none.
    pub(super) fn handle_partings(&self, game: &mut G, world: &mut World) -> bool {
        let has_any = world.overlaps.end_doomed(&world.queue.ids);
        call(&self.on_leave, |overlaps| &overlaps.left, game, world);
        has_any
    }
}

/// The list is read anew for each call, since a handler that clears the World empties it.
fn call<G>(
    handlers: &[(Key, Handler<G>)],
    list: fn(&Overlaps) -> &[Overlap],
    game: &mut G,
    world: &mut World,
) {
    for (key, handler) in handlers {
        for place in 0.. {
            let Some(&Overlap { layers, entities }) = list(&world.overlaps).get(place) else {
                break;
            };
            if layers == *key {
                handler.call(game, world, entities.0, entities.1);
            }
        }
    }
}
