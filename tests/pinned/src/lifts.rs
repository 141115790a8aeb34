//! Platforms carry, push and crush.

use crate::{answers::Answers, course::Runner, *};

const ROUND_FRAMES: u32 = 120;

#[derive(Clone, Serialize, Deserialize)]
pub struct Lifts {
    /// With the velocity of each in the first half of a round.
    platforms: Vec<(Id, Vec2)>,
    /// With where each begins a round.
    riders: Vec<(Runner, Vec2)>,
    answers: Answers,
}

impl Lifts {
    pub fn new(world: &mut World) -> Self {
        room(world, Rect::ints(4000, -80, 400, 80));
        world.spawn((Transform::at(4260, 0), polygon(&[(0, 0), (60, -21), (60, 0)]).layer(GROUND)));
        let (mut platforms, mut riders) = (Vec::new(), Vec::new());
        let (slab, crate_box) = (Collider::rect(36, 4), Collider::rect(7, 9));
        for (platform, start, velocity, rider, home) in [
            // Carried, carried into the ceiling, and carried by a one-way platform.
            (slab.clone(), (4030, -20), (31, -17), Collider::circle(4), (4031, -30)),
            (slab.clone(), (4100, -30), (0, -73), crate_box.clone(), (4103, -40)),
            (slab.one_way(), (4160, -30), (-9, -71), crate_box.clone(), (4158, -40)),
            // Pushed up a ramp, and pushed into a wall.
            (Collider::rect(6, 60), (4230, -31), (97, 0), Collider::circle(3), (4245, -9)),
            (Collider::rect(6, 30), (4350, -16), (77, 0), crate_box, (4370, -9)),
        ] {
            let position = Transform::at(start.0, start.1);
            let id = world.spawn((position, platform.layer(GROUND)));
            platforms.push((id, vec2(velocity.0, velocity.1) / 100));
            let home = vec2(home.0, home.1);
            riders.push((Runner::new(world, home, rider, fx!(0.11)), home));
        }
        Self { platforms, riders, answers: Answers::default() }
    }

    pub fn update(&mut self, world: &mut World) {
        let time = world.frame() % ROUND_FRAMES;
        for &(id, velocity) in &self.platforms {
            let by = if time < ROUND_FRAMES / 2 { velocity } else { -velocity };
            let crushed: Vec<_> = world.move_and_carry(id, by).entities().collect();
            self.answers.flag("crushed", !crushed.is_empty());
            for id in crushed {
                self.answers.hit(id.into());
                world.teleport(id, vec2(4010, -9));
            }
        }
        for (rider, home) in &mut self.riders {
            let heading = world.rng().range(-1..=1);
            self.answers.slide(rider.run(world, heading, false, false));
            if time == ROUND_FRAMES - 1 {
                world.teleport(rider.id, *home);
            }
        }
    }
}
