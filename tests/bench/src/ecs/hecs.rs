use super::{Health, Position, Store, Stunned, Velocity, body};
use hecs::{Entity, World};
use ratchet_sim::{Rng, Vec2};

pub struct Hecs {
    world: World,
    ids: Vec<Entity>,
}

impl Store for Hecs {
    fn new(count: u32, _: bool) -> Self {
        let mut world = World::new();
        Self { ids: world.spawn_batch((0..count).map(body)).collect(), world }
    }

    fn shuffle(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.ids);
    }

    fn iterate(&mut self) {
        for (position, velocity) in self.world.query_mut::<(&mut Position, &Velocity)>() {
            position.0 += velocity.0;
        }
    }

    fn get(&mut self, places: &[u32]) -> u64 {
        let healths = self.world.view_mut::<&Health>();
        let health = |&place: &u32| healths.get(self.ids[place as usize]).unwrap().0;
        places.iter().map(health).map(u64::from).sum()
    }

    fn churn(&mut self, places: &[u32]) {
        for &place in places {
            self.world.despawn(self.ids[place as usize]).unwrap();
        }
        let spawned = self.world.spawn_batch(places.iter().map(|&place| body(place)));
        for (id, &place) in spawned.zip(places) {
            self.ids[place as usize] = id;
        }
    }

    fn add_remove(&mut self, places: &[u32]) -> u64 {
        for &place in places {
            self.world.insert_one(self.ids[place as usize], Stunned(place)).unwrap();
        }
        let cure = |&place: &u32| self.world.remove_one(self.ids[place as usize]).unwrap();
        places.iter().map(cure).map(|Stunned(frames)| u64::from(frames)).sum()
    }

    fn halt(&mut self, places: &[u32]) {
        for &place in places {
            self.world.remove_one::<Velocity>(self.ids[place as usize]).unwrap();
        }
    }

    fn release(&mut self, places: &[u32]) {
        for &place in places {
            self.world.insert_one(self.ids[place as usize], body(place).1).unwrap();
        }
    }

    fn position(&mut self, place: u32) -> Vec2 {
        self.world.get::<&Position>(self.ids[place as usize]).unwrap().0
    }
}
