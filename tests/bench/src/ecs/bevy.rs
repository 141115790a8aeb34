use super::{Health, Position, Store, Stunned, Velocity, body};
use bevy_ecs::prelude::{DetectChangesMut, Entity, QueryState, World};
use ratchet_sim::{Rng, Vec2};

pub struct Bevy {
    world: World,
    ids: Vec<Entity>,
    movers: QueryState<(&'static mut Position, &'static Velocity)>,
    healths: QueryState<&'static Health>,
}

impl Store for Bevy {
    fn new(count: u32, _: bool) -> Self {
        let mut world = World::new();
        let ids = world.spawn_batch((0..count).map(body)).collect();
        Self { ids, movers: world.query(), healths: world.query(), world }
    }

    fn shuffle(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.ids);
    }

    fn iterate(&mut self) {
        self.movers.iter_mut(&mut self.world).for_each(|(mut position, velocity)| {
            // No other side records what changed, so this one is spared it.
            position.bypass_change_detection().0 += velocity.0;
        });
    }

    fn get(&mut self, places: &[u32]) -> u64 {
        let healths = self.healths.query(&self.world);
        let health = |&place: &u32| healths.get(self.ids[place as usize]).unwrap().0;
        places.iter().map(health).map(u64::from).sum()
    }

    fn churn(&mut self, places: &[u32]) {
        for &place in places {
            self.world.despawn(self.ids[place as usize]);
        }
        let spawned = self.world.spawn_batch(places.iter().map(|&place| body(place)));
        for (id, &place) in spawned.zip(places) {
            self.ids[place as usize] = id;
        }
        self.world.clear_trackers();
    }

    fn add_remove(&mut self, places: &[u32]) -> u64 {
        let stunned = places.iter().map(|&place| (self.ids[place as usize], Stunned(place)));
        self.world.insert_batch(stunned);
        let cure = |&place: &u32| self.world.entity_mut(self.ids[place as usize]).take().unwrap();
        let sum = places.iter().map(cure).map(|Stunned(frames)| u64::from(frames)).sum();
        self.world.clear_trackers();
        sum
    }

    fn halt(&mut self, places: &[u32]) {
        for &place in places {
            self.world.entity_mut(self.ids[place as usize]).remove::<Velocity>();
        }
    }

    fn release(&mut self, places: &[u32]) {
        for &place in places {
            self.world.entity_mut(self.ids[place as usize]).insert(body(place).1);
        }
    }

    fn position(&mut self, place: u32) -> Vec2 {
        self.world.get::<Position>(self.ids[place as usize]).unwrap().0
    }
}
