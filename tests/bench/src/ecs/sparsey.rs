use super::{Health, Position, Store, Stunned, Velocity, body};
use ratchet_sim::{Rng, Vec2};
use sparsey::{Entity, World};

pub struct Sparsey {
    world: World,
    ids: Vec<Entity>,
}

impl Store for Sparsey {
    fn new(count: u32, joined: bool) -> Self {
        let mut builder = World::builder();
        builder.register::<Position>().register::<Velocity>();
        builder.register::<Health>().register::<Stunned>();
        // A group speeds up the join and slows all else, so only that case has one.
        if joined {
            builder.add_group::<(Position, Velocity)>();
        }
        let mut world = builder.build();
        Self { ids: world.extend((0..count).map(body)).to_vec(), world }
    }

    fn shuffle(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.ids);
    }

    fn iterate(&mut self) {
        self.world.for_each::<(&mut Position, &Velocity)>(|(position, velocity)| {
            position.0 += velocity.0;
        });
    }

    fn get(&mut self, places: &[u32]) -> u64 {
        let healths = self.world.borrow::<Health>();
        let health = |&place: &u32| healths.get(self.ids[place as usize]).unwrap().0;
        places.iter().map(health).map(u64::from).sum()
    }

    fn churn(&mut self, places: &[u32]) {
        for &place in places {
            self.world.destroy(self.ids[place as usize]);
        }
        let spawned = self.world.extend(places.iter().map(|&place| body(place)));
        for (&id, &place) in spawned.iter().zip(places) {
            self.ids[place as usize] = id;
        }
    }

    fn add_remove(&mut self, places: &[u32]) -> u64 {
        for &place in places {
            self.world.insert(self.ids[place as usize], (Stunned(place),));
        }
        let cure = |&place: &u32| self.world.remove::<(Stunned,)>(self.ids[place as usize]);
        places.iter().map(cure).map(|(stunned,)| u64::from(stunned.unwrap().0)).sum()
    }

    fn halt(&mut self, places: &[u32]) {
        for &place in places {
            self.world.delete::<(Velocity,)>(self.ids[place as usize]);
        }
    }

    fn release(&mut self, places: &[u32]) {
        for &place in places {
            self.world.insert(self.ids[place as usize], (body(place).1,));
        }
    }

    fn position(&mut self, place: u32) -> Vec2 {
        self.world.borrow::<Position>().get(self.ids[place as usize]).unwrap().0
    }
}
