use super::{Health, Position, Store, Stunned, Velocity, body};
use ratchet_sim::{Id, Rng, Vec2, World};

pub struct Ours {
    world: World,
    ids: Vec<Id>,
}

impl Store for Ours {
    fn new(count: u32, _: bool) -> Self {
        let mut world = World::new();
        world.register::<Position>("position");
        world.register::<Velocity>("velocity");
        world.register::<Health>("health");
        world.register::<Stunned>("stunned");
        Self { ids: (0..count).map(|number| world.spawn(body(number))).collect(), world }
    }

    fn shuffle(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.ids);
    }

    fn iterate(&mut self) {
        self.world.each::<(&Velocity, &mut Position)>(|_, (velocity, position), _| {
            position.0 += velocity.0;
        });
    }

    fn get(&mut self, places: &[u32]) -> u64 {
        let healths = self.world.all::<Health>();
        let health = |&place: &u32| healths.get(self.ids[place as usize]).unwrap().0;
        places.iter().map(health).map(u64::from).sum()
    }

    fn churn(&mut self, places: &[u32]) {
        for &place in places {
            self.world.queue_destroy(self.ids[place as usize]);
        }
        self.world.update_world();
        for &place in places {
            self.ids[place as usize] = self.world.spawn(body(place));
        }
    }

    fn add_remove(&mut self, places: &[u32]) -> u64 {
        for &place in places {
            self.world.add(self.ids[place as usize], Stunned(place));
        }
        let cure = |&place: &u32| self.world.remove::<Stunned>(self.ids[place as usize]).unwrap().0;
        places.iter().map(cure).map(u64::from).sum()
    }

    fn halt(&mut self, places: &[u32]) {
        for &place in places {
            self.world.remove::<Velocity>(self.ids[place as usize]);
        }
    }

    fn release(&mut self, places: &[u32]) {
        for &place in places {
            self.world.add(self.ids[place as usize], body(place).1);
        }
    }

    fn position(&mut self, place: u32) -> Vec2 {
        self.world.fetch::<Position>(self.ids[place as usize]).0
    }
}
