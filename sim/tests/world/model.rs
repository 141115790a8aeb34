//! Random operations on a World and on a plain model of it, with saves and restores among them.

use crate::support::*;
use ratchet_sim::{Snapshot, prelude::*};

#[derive(Clone)]
struct ModelTimer {
    id: TimerId,
    frames_left: u32,
    period: Option<u32>,
    owner: Option<Id>,
    number: i32,
}

/// Lists that are searched from end to end, and nothing else.
#[derive(Clone, Default)]
struct Model {
    /// Every id and timer that there has been, so that stale ones get used too.
    ids_ever: Vec<Id>,
    timers_ever: Vec<TimerId>,
    alive: Vec<Id>,
    free_indexes: Vec<u32>,
    indexes_used: u32,
    /// The apples, and the berries.
    sets: [Vec<(Id, i32)>; 2],
    destroys: Vec<Id>,
    removes: Vec<(usize, Id)>,
    timers: Vec<ModelTimer>,
    paused: bool,
}

impl Model {
    fn remove(&mut self, set: usize, id: Id) -> Option<i32> {
        let place = self.sets[set].iter().position(|(held, _)| *held == id)?;
        Some(self.sets[set].swap_remove(place).1)
    }

    fn flush_removes(&mut self) {
        for (set, id) in std::mem::take(&mut self.removes) {
            self.remove(set, id);
        }
    }

    /// Returns the numbers of the timers that fire.
    fn end_step(&mut self) -> Vec<i32> {
        for id in std::mem::take(&mut self.destroys) {
            self.remove(0, id);
            self.remove(1, id);
            self.alive.retain(|other| *other != id);
            self.timers.retain(|timer| timer.owner != Some(id));
            self.free_indexes.push(id.index());
        }
        self.flush_removes();
        let mut fired = Vec::new();
        if !self.paused {
            self.timers.retain_mut(|timer| {
                timer.frames_left -= 1;
                if timer.frames_left == 0 {
                    fired.push(timer.number);
                    timer.frames_left = timer.period.unwrap_or(0);
                }
                timer.frames_left > 0
            });
        }
        fired
    }

    fn spawn(&mut self, world: &mut World) {
        let id = world.spawn(());
        self.indexes_used += u32::from(self.free_indexes.is_empty());
        assert_eq!(id.index(), self.free_indexes.pop().unwrap_or(self.indexes_used));
        assert!(!self.ids_ever.contains(&id), "{id} was handed out twice");
        self.ids_ever.push(id);
        self.alive.push(id);
    }

    fn clear(&mut self, world: &mut World) {
        world.clear();
        self.alive.sort();
        self.free_indexes.extend(self.alive.drain(..).rev().map(Id::index));
        (self.sets, self.destroys, self.removes, self.timers) = Default::default();
    }

    fn add_timer(&mut self, world: &mut World, rng: &mut Rng, id: Id) {
        let (frames, number) = (rng.range(0..12u32), rng.range(0..1000));
        let period = rng.chance(fx!(0.3)).then_some(frames.max(1));
        let owner = rng.chance(fx!(0.7)).then_some(id);
        let make = if period.is_some() { Timer::every } else { Timer::after };
        let timer = make(frames, Ring(number));
        let id = world.add_timer(if let Some(id) = owner { timer.owned_by(id) } else { timer });
        self.timers_ever.push(id);
        if owner.is_none_or(|owner| self.alive.contains(&owner)) {
            self.timers.push(ModelTimer { id, frames_left: frames.max(1), period, owner, number });
        }
    }

    /// Does one random thing to the World, and the same to itself.
    fn operate(&mut self, world: &mut World, rng: &mut Rng) {
        let pool = if rng.chance(fx!(0.85)) { &self.alive } else { &self.ids_ever };
        let Some(id) = rng.try_pick(pool) else { return self.spawn(world) };
        let (alive, set, value) = (self.alive.contains(&id), rng.pick(&[0, 1]), rng.range(0..100));
        match rng.range(0..100) {
            0..15 => self.spawn(world),
            15..40 if alive => {
                if set == 0 {
                    world.add(id, Apple(value))
                } else {
                    world.add(id, Berry(value))
                }
                match self.sets[set].iter_mut().find(|(held, _)| *held == id) {
                    Some(entry) => entry.1 = value,
                    None => self.sets[set].push((id, value)),
                }
            }
            40..44 => assert_eq!(world.remove(id), self.remove(0, id).map(Apple)),
            44..48 => assert_eq!(world.remove(id), self.remove(1, id).map(Berry)),
            48..60 => {
                let first_time = alive && !self.destroys.contains(&id);
                assert_eq!(world.queue_destroy(id), first_time);
                self.destroys.extend(first_time.then_some(id));
            }
            60..66 => {
                [World::queue_remove::<Apple>, World::queue_remove::<Berry>][set](world, id);
                self.removes.push((set, id));
            }
            66..68 => {
                world.flush_removes();
                self.flush_removes();
            }
            68..74 => {
                world.each::<(&mut Apple, &Berry)>(|_, (apple, berry), _| apple.0 ^= berry.0);
                let [apples, berries] = &mut self.sets;
                for (id, apple) in apples {
                    *apple ^= berries.iter().find(|berry| berry.0 == *id).map_or(0, |it| it.1);
                }
            }
            74..91 => self.add_timer(world, rng, id),
            91..97 => {
                let recent = &self.timers_ever[self.timers_ever.len().saturating_sub(20)..];
                let Some(timer) = rng.try_pick(recent) else { return };
                assert_eq!(world.cancel_timer(timer), self.timers.iter().any(|it| it.id == timer));
                self.timers.retain(|other| other.id != timer);
            }
            97..99 => {
                self.paused = rng.chance(fx!(0.2));
                world.set_paused(self.paused);
            }
            99 if rng.chance(fx!(0.2)) => self.clear(world),
            _ => {}
        }
    }

    fn assert_matches(&self, world: &World) {
        let apples: Vec<_> = world.all::<Apple>().map(|(id, apple)| (id, apple.0)).collect();
        let berries: Vec<_> = world.all::<Berry>().map(|(id, berry)| (id, berry.0)).collect();
        assert_eq!([apples, berries], self.sets);
        assert_eq!(world.entity_count(), self.alive.len());
        for &id in &self.ids_ever {
            assert_eq!(world.is_alive(id), self.alive.contains(&id));
            assert_eq!(world.is_doomed(id), self.destroys.contains(&id));
            let apple = self.sets[0].iter().find(|(held, _)| *held == id);
            assert_eq!(world.all::<Apple>().get(id), world.try_fetch(id));
            assert_eq!(world.try_fetch::<Apple>(id).map(|it| it.0), apple.map(|it| it.1));
        }
        for &id in &self.timers_ever {
            let timer = self.timers.iter().find(|timer| timer.id == id);
            assert_eq!(world.timer_frames_left(id), timer.map(|timer| timer.frames_left));
        }
    }
}

#[test]
fn random_operations_match_a_plain_model() {
    let mut timers_fired = 0;
    for seed in 0..30 {
        println!("seed {seed}");
        let (mut rng, mut simulation, mut model) = (Rng::new(seed), puppet(), Model::default());
        let mut saved: (Snapshot, Model) = (simulation.snapshot(), model.clone());
        for _ in 0..150 {
            let mut step_rng = Rng::new(rng.next_u64());
            model = act(&mut simulation, move |world| {
                (0..step_rng.range(0..12)).for_each(|_| model.operate(world, &mut step_rng));
                model.assert_matches(world);
                model
            });
            assert_eq!(simulation.game().log, model.end_step());
            timers_fired += simulation.game().log.len();
            match rng.range(0..20) {
                0..2 => {
                    simulation.snapshot_into(&mut saved.0);
                    saved.1 = model.clone();
                }
                2 => {
                    simulation.restore(&saved.0).unwrap();
                    model = saved.1.clone();
                }
                3..5 => {
                    let loaded = reloaded(&simulation);
                    assert_eq!(loaded.hash(), simulation.hash());
                    simulation = loaded;
                }
                _ => {}
            }
            model.assert_matches(simulation.world());
        }
    }
    assert!(timers_fired > 1000, "only {timers_fired} timers fired");
}
