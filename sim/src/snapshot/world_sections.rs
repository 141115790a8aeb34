//! The list of a World's sections: once to hash or save them, and once to load them.
//!
//! A name or a wire struct here is part of the file format. New state goes in a new section, which
//! is left out while it is unused, so that old hashes hold. Its name needs a dot if it is a
//! component or a timer, as no game can have taken such a name.

use super::loader::Loader;
use super::section::{Key, PARTICLES, Role, SCHEDULE, Section, TILEMAP};
use crate::codec::Fault;
use crate::storage::{Allocator, ById, Contents, NamedSets, Order, Single, SparseSet, WithDigest};
use crate::world::{AppearanceWire, ClockWire, PrimitiveWire, Sets, SpriteWire, TransformWire};
use crate::{Error, Id, World};
use serde::Serialize;

pub(crate) const LAST_INPUT: Key = Key::single("last_input");
const CLOCK: Key = Key::single("clock");
const CAMERA: Key = Key::single("camera");
const RNG: Key = Key::single("rng");
const IDS: Key = Key::single("ids");
const QUEUES: Key = Key::single("queues");
const TIMER_IDS: Key = Key::single("timer_ids");
const TILES: Key = Key::single(TILEMAP);
const EFFECTS: Key = Key { role: Role::Effects, name: PARTICLES };
const TIMERS: Key = Key { role: Role::Timer, name: SCHEDULE };

/// The engine's own sections that a state leaves out when they are empty.
pub(super) fn optional_names() -> impl Iterator<Item = &'static str> {
    let singles = [LAST_INPUT, IDS, QUEUES, TIMER_IDS, TILES].map(|key| key.name);
    singles.into_iter().chain(Sets::BUILT_IN_NAMES.iter().copied())
}

/// Is shown each section that is not empty.
pub(crate) type Visit<'a> = dyn FnMut(Section<'_>) -> Result<(), Error> + 'a;

fn show(visit: &mut Visit, key: Key<'static>, contents: &dyn Contents) -> Result<(), Error> {
    visit(Section { key, contents })
}

pub(crate) fn show_single(
    visit: &mut Visit,
    key: Key<'static>,
    value: Option<impl Serialize>,
) -> Result<(), Error> {
    value.map_or(Ok(()), |value| show(visit, key, &Single(value)))
}

fn wired<'a, T, Wire>(
    set: &'a SparseSet<T>,
    to_wire: impl Fn(&'a T) -> Wire + Clone,
) -> ById<impl Iterator<Item = (Id, Wire)> + Clone> {
    ById(set.ids().iter().zip(set.values()).map(move |(&id, value)| (id, to_wire(value))))
}

fn show_sets(visit: &mut Visit, role: Role, sets: &NamedSets, order: Order) -> Result<(), Error> {
    sets.sets().iter().filter(|named| !named.set.ids().is_empty()).try_for_each(|named| {
        let key = Key { role, name: named.name };
        named.set.lend(order, &mut |contents| show(visit, key, contents))
    })
}

impl World {
    pub(crate) fn visit_components(&self, visit: &mut Visit) -> Result<(), Error> {
        let (sets, assets) = (&self.sets, &self.assets);
        let by_name = wired(&sets.sprites, |data| SpriteWire::new(data, assets, |name, _| name));
        let by_hash = wired(&sets.sprites, |data| SpriteWire::new(data, assets, |_, hash| hash));
        let built_in: [(_, _, &dyn Contents); _] = [
            ("transform", sets.transforms.len(), &wired(&sets.transforms, TransformWire::new)),
            ("appearance", sets.appearances.len(), &wired(&sets.appearances, AppearanceWire::new)),
            ("sprite", sets.sprites.len(), &WithDigest(by_name, || by_hash.digest())),
            ("primitive", sets.primitives.len(), &wired(&sets.primitives, PrimitiveWire::new)),
            ("collider", sets.colliders.len(), &wired(&sets.colliders, |collider| collider)),
            ("walker", sets.walkers.len(), &wired(&sets.walkers, |walker| walker)),
        ];
        for (name, _, contents) in built_in.into_iter().filter(|&(_, count, _)| count > 0) {
            show(visit, Key { role: Role::Component, name }, contents)?;
        }
        show_sets(visit, Role::Component, &sets.registered, Order::Loop)
    }

    /// Every section that the hash covers.
    pub(crate) fn visit_sections(&self, visit: &mut Visit) -> Result<(), Error> {
        let queue = &self.queue;
        self.visit_components(visit)?;
        show_sets(visit, Role::Timer, queue.timers.payloads(), Order::ById)?;
        if let Some(schedule) = queue.timers.schedule() {
            show(visit, TIMERS, &ById(schedule))?;
        }
        if let Some(map) = &self.tilemap {
            show(visit, TILES, &WithDigest(Single(map), || Ok(map.digest())))?;
        }
        show_single(visit, CAMERA, Some(&self.camera))?;
        show_single(visit, CLOCK, Some(ClockWire { frame: self.frame, paused: self.paused }))?;
        show_single(visit, QUEUES, self.queues_to_wire())?;
        show_single(visit, RNG, Some(&queue.rng))?;
        show_single(visit, IDS, queue.ids.to_wire())?;
        show_single(visit, TIMER_IDS, queue.timers.ids_to_wire())
    }

    /// The sections that the hash leaves out.
    pub(crate) fn visit_effects(&self, visit: &mut Visit) -> Result<(), Error> {
        show_single(visit, EFFECTS, Some(self.queue.particles.to_wire()))
    }

    /// Fills a World that is new, but for its registrations. It is of no use after an error.
    pub(crate) fn load_sections(&mut self, loader: &mut Loader) -> Result<(), Error> {
        let ids = Allocator::from_wire(loader.optional(IDS)?.unwrap_or_default());
        self.queue.ids = ids.map_err(|fault| IDS.refuse(fault))?;
        self.load_components(loader)?;
        self.load_timers(loader)?;
        self.tilemap = loader.optional(TILES)?;
        if let Some(Err(error)) = self.tilemap.as_ref().map(|map| map.check_sprites(&self.assets)) {
            return Err(TILES.refuse(Fault::new(error.message())));
        }
        self.camera = loader.required(CAMERA)?;
        ClockWire { frame: self.frame, paused: self.paused } = loader.required(CLOCK)?;
        let queues = loader.optional(QUEUES)?.unwrap_or_default();
        self.load_queues(queues).map_err(|fault| QUEUES.refuse(fault))?;
        self.queue.rng = loader.required(RNG)?;
        self.queue.particles.load(loader.required(EFFECTS)?).map_err(|fault| EFFECTS.refuse(fault))
    }

    fn load_components(&mut self, loader: &mut Loader) -> Result<(), Error> {
        let (sets, ids, assets) = (&mut self.sets, &self.queue.ids, &self.assets);
        loader.built_in("transform", &mut sets.transforms, ids, TransformWire::load)?;
        loader.built_in("appearance", &mut sets.appearances, ids, AppearanceWire::load)?;
        loader.built_in("sprite", &mut sets.sprites, ids, |wire| SpriteWire::load(wire, assets))?;
        loader.built_in("primitive", &mut sets.primitives, ids, PrimitiveWire::load)?;
        loader.built_in("collider", &mut sets.colliders, ids, Ok)?;
        loader.built_in("walker", &mut sets.walkers, ids, Ok)?;
        loader.named_sets(Role::Component, &mut sets.registered, ids)
    }

    fn load_timers(&mut self, loader: &mut Loader) -> Result<(), Error> {
        let timers = &mut self.queue.timers;
        let loaded = timers.load_ids(loader.optional(TIMER_IDS)?.unwrap_or_default());
        let (timer_ids, payloads) = loaded.map_err(|fault| TIMER_IDS.refuse(fault))?;
        loader.named_sets(Role::Timer, payloads, timer_ids)?;
        let mut schedule = Vec::new();
        loader.each(TIMERS, |id, reader| reader.read().map(|timer| schedule.push((id, timer))))?;
        // First, or a timer that the game no longer has would be reported as lacking a payload.
        loader.finish_role(Role::Timer)?;
        timers.load_schedule(schedule, &self.queue.ids).map_err(|misfit| TIMERS.refuse(misfit))
    }
}
