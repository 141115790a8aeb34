//! The table of the World's state. Hashing, saving, loading, copying and clearing all go by it.
//!
//! A name or a wire struct here is part of the file format. New state is a new row, whose section
//! is left out while it is unused, so that old hashes hold. Its name needs a dot if it is a
//! component or a timer, as no game can have taken such a name.

use super::sets::Sets;
use super::wire::ClockWire;
use super::{World, attachment};
use crate::Error;
use crate::codec::Fault;
use crate::section::{Key, Loader, PARTICLES, Role, SCHEDULE, STORED, TILEMAP, Visit};
use crate::section::{show, show_sets, show_single};
use crate::storage::{Allocator, ById, Order, Single, WithDigest};
use crate::stored::StoredWire;

/// One part of the state, and all that is done with it.
struct Part {
    key: Key<'static>,
    /// Shows its section, to be hashed or saved, unless it is empty.
    show: fn(&World, Key<'static>, &mut Visit) -> Result<(), Error>,
    /// Fills it in a new World, and refuses what no run could have made.
    load: fn(&mut World, Key<'static>, &mut Loader) -> Result<(), Error>,
    /// Whether other parts are checked against it as they load.
    loads_first: bool,
    /// Makes it a copy of the second World's, reusing its buffers.
    copy: fn(&mut World, &World),
    /// What [`World::clear`] does to it.
    clear: fn(&mut World),
}

const KEEP: fn(&mut World) = |_| {};

/// In the order of a file.
static STATE: &[Part] = &[
    // A section for each component. `sets!` lists those that are built in.
    Part {
        key: Key { role: Role::Component, name: "*" },
        show: |world, _, visit| world.sets.show(&world.assets, visit),
        load: |world, _, loader| {
            world.sets.load(&world.queue.ids, &world.assets, loader)?;
            attachment::check(&world.sets.attachments, &world.queue.ids)
        },
        loads_first: false,
        copy: |world, source| world.sets.copy_from(&source.sets),
        clear: |world| world.sets.iter_mut().for_each(|set| set.clear()),
    },
    // A section for each type of payload, and then the schedule.
    Part {
        key: Key { role: Role::Timer, name: SCHEDULE },
        show: |world, key, visit| {
            let timers = &world.queue.timers;
            show_sets(visit, Role::Timer, timers.payloads(), Order::ById)?;
            timers.schedule().map_or(Ok(()), |schedule| show(visit, key, &ById(schedule)))
        },
        load: load_timers,
        loads_first: false,
        copy: |world, source| world.queue.timers.copy_from(&source.queue.timers),
        clear: |world| world.queue.timers.clear(),
    },
    Part {
        key: Key::single(TILEMAP),
        show: |world, key, visit| match &world.tilemap {
            Some(map) => show(visit, key, &WithDigest(Single(map), || Ok(map.digest()))),
            None => Ok(()),
        },
        load: |world, key, loader| {
            world.tilemap = loader.optional(key)?;
            let checked = world.tilemap.iter().try_for_each(|map| map.check_sprites(&world.assets));
            checked.map_err(|error| key.refuse(Fault::new(error.message())))
        },
        loads_first: false,
        copy: |world, source| world.tilemap.clone_from(&source.tilemap),
        clear: |world| world.tilemap = None,
    },
    Part {
        key: Key::single("camera"),
        show: |world, key, visit| show_single(visit, key, Some(&world.camera)),
        load: |world, key, loader| loader.required(key).map(|camera| world.camera = camera),
        loads_first: false,
        copy: |world, source| world.camera.clone_from(&source.camera),
        clear: KEEP,
    },
    Part {
        key: Key::single("clock"),
        show: |&World { frame, paused, .. }, key, visit| {
            show_single(visit, key, Some(ClockWire { frame, paused }))
        },
        load: |world, key, loader| {
            ClockWire { frame: world.frame, paused: world.paused } = loader.required(key)?;
            Ok(())
        },
        loads_first: false,
        copy: |world, source| (world.frame, world.paused) = (source.frame, source.paused),
        clear: KEEP,
    },
    Part {
        key: Key::single("queues"),
        show: |world, key, visit| show_single(visit, key, world.queue.pending.to_wire(&world.sets)),
        load: |World { queue, sets, .. }, key, loader| {
            let wire = loader.optional(key)?.unwrap_or_default();
            queue.pending.load(wire, &mut queue.ids, sets).map_err(|fault| key.refuse(fault))
        },
        loads_first: false,
        copy: |world, source| world.queue.pending.copy_from(&source.queue.pending),
        clear: |world| world.queue.pending.clear(),
    },
    Part {
        key: Key::single("rng"),
        show: |world, key, visit| show_single(visit, key, Some(&world.queue.rng)),
        load: |world, key, loader| loader.required(key).map(|rng| world.queue.rng = rng),
        loads_first: false,
        copy: |world, source| world.queue.rng.clone_from(&source.queue.rng),
        clear: KEEP,
    },
    Part {
        key: Key::single("ids"),
        show: |world, key, visit| show_single(visit, key, world.queue.ids.to_wire()),
        load: |world, key, loader| {
            let ids = Allocator::from_wire(loader.optional(key)?.unwrap_or_default());
            ids.map(|ids| world.queue.ids = ids).map_err(|fault| key.refuse(fault))
        },
        loads_first: true,
        copy: |world, source| world.queue.ids.copy_from(&source.queue.ids),
        clear: |world| world.queue.ids.free_all(),
    },
    // These are copied and cleared with their timers.
    Part {
        key: Key::single("timer_ids"),
        show: |world, key, visit| show_single(visit, key, world.queue.timers.ids_to_wire()),
        load: |world, key, loader| {
            let wire = loader.optional(key)?.unwrap_or_default();
            world.queue.timers.load_ids(wire).map_err(|fault| key.refuse(fault))
        },
        loads_first: true,
        copy: |_, _| {},
        clear: KEEP,
    },
    Part {
        key: Key::single(STORED),
        show: |world, key, visit| show_single(visit, key, world.stored.to_wire()),
        load: |world, key, loader| {
            StoredWire(world.stored) = loader.optional(key)?.unwrap_or_default();
            Ok(())
        },
        loads_first: false,
        copy: |world, source| world.stored.clone_from(&source.stored),
        clear: KEEP,
    },
    Part {
        key: Key::single("overlaps"),
        show: |world, key, visit| {
            show_single(visit, key, Some(&world.overlaps.current).filter(|it| !it.is_empty()))
        },
        load: |world, key, loader| {
            let wire = loader.optional(key)?.unwrap_or_default();
            world.overlaps.load(wire, &world.queue.ids).map_err(|fault| key.refuse(fault))
        },
        loads_first: false,
        copy: |world, source| world.overlaps.current.clone_from(&source.overlaps.current),
        clear: |world| world.overlaps.clear(),
    },
    Part {
        key: Key::single("hit_stop"),
        show: |world, key, visit| {
            show_single(visit, key, Some(&world.hit_stop).filter(|it| it.is_in_use()))
        },
        load: |world, key, loader| {
            loader.optional(key).map(|stop| world.hit_stop = stop.unwrap_or_default())
        },
        loads_first: false,
        copy: |world, source| world.hit_stop.clone_from(&source.hit_stop),
        clear: KEEP,
    },
    Part {
        key: Key::single("menu"),
        show: |World { menu, .. }, key, visit| {
            show_single(visit, key, (!menu.trail.is_empty()).then_some(menu))
        },
        load: |world, key, loader| {
            loader.optional(key).map(|it| world.menu = it.unwrap_or_default())
        },
        loads_first: false,
        copy: |world, source| world.menu.clone_from(&source.menu),
        clear: KEEP,
    },
    Part {
        key: Key { role: Role::Effects, name: PARTICLES },
        show: |world, key, visit| show_single(visit, key, Some(world.queue.particles.to_wire())),
        load: |world, key, loader| {
            world.queue.particles.load(loader.required(key)?).map_err(|fault| key.refuse(fault))
        },
        loads_first: false,
        copy: |world, source| world.queue.particles.copy_from(&source.queue.particles),
        clear: |world| world.queue.particles.clear(),
    },
];

fn load_timers(world: &mut World, key: Key<'static>, loader: &mut Loader) -> Result<(), Error> {
    let timers = &mut world.queue.timers;
    let (timer_ids, payloads) = timers.payloads_to_load();
    loader.named_sets(Role::Timer, payloads, timer_ids)?;
    let mut schedule = Vec::new();
    loader.each(key, |id, reader| reader.read().map(|timer| schedule.push((id, timer))))?;
    // First, or a timer that the game no longer has would be reported as lacking a payload.
    loader.finish_role(Role::Timer)?;
    timers.load_schedule(schedule, &world.queue.ids).map_err(|misfit| key.refuse(misfit))
}

/// The built-in components and the sections of one value, whether or not a state has them.
pub(crate) fn section_names() -> impl Iterator<Item = &'static str> {
    let singles = STATE.iter().filter(|part| !part.key.role.is_by_id()).map(|part| part.key.name);
    singles.chain(Sets::BUILT_IN_NAMES.iter().copied())
}

impl World {
    /// Shows each section that is not empty, and whose role is wanted.
    pub(crate) fn visit_sections(
        &self,
        is_wanted: fn(Role) -> bool,
        visit: &mut Visit,
    ) -> Result<(), Error> {
        let mut parts = STATE.iter().filter(|part| is_wanted(part.key.role));
        parts.try_for_each(|part| (part.show)(self, part.key, visit))
    }

    /// Fills a World that is new, but for its registrations. It is of no use after an error.
    pub(crate) fn load_sections(&mut self, loader: &mut Loader) -> Result<(), Error> {
        let parts = |first| STATE.iter().filter(move |part| part.loads_first == first);
        parts(true).chain(parts(false)).try_for_each(|part| (part.load)(self, part.key, loader))
    }

    /// Becomes a copy of `source`, reusing these buffers. Caches and events are not copied.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        if self.failure.is_some() || self.is_mid_step {
            self.space.touched_all();
        }
        self.space.before_copy(&self.sets, &source.sets);
        STATE.iter().for_each(|part| (part.copy)(self, source));
        self.assets.clone_from(&source.assets);
        self.settings = source.settings;
        self.failure.clone_from(&source.failure);
        (self.is_mid_step, self.is_standalone) = (source.is_mid_step, source.is_standalone);
        self.forget_output();
        self.space.after_copy(&self.sets);
    }

    /// Destroys every entity, timer and particle at once, and drops the tilemap, for the next
    /// level. Old ids stay dead. The frame, the generator, the camera, the pause and what is
    /// [stored](Self::store) go on.
    pub fn clear(&mut self) {
        STATE.iter().for_each(|part| (part.clear)(self));
        self.clears += 1;
        self.space.touched_all();
    }
}
