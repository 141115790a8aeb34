//! A crowd on a flow field, in a level from LDtk.

use crate::{Answers, BODY, WALL, point_in};
use ratchet_sim::prelude::*;

const GATE: Tile = Tile::new(9, 3);

#[derive(Clone, Serialize, Deserialize)]
pub struct Rat {
    speed: Fx,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Cellar {
    goals: [Vec2; 2],
}

impl Cellar {
    pub fn new(world: &mut World, answers: &mut Answers) -> Self {
        world.assets().levels("cellar").iter().for_each(|level| answers.text(level));
        let nests = Vec::from_iter(world.load_map("cellar/Vault"));
        answers.objects(&nests);
        for (nest, is_pile) in nests.iter().zip([true, false]) {
            for number in 0..nest.properties().integer("rats").expect("each nest has rats") {
                let shape = match number % 3 {
                    0 => Collider::rect(4, 5),
                    size => Collider::circle(size + 1),
                };
                let at = if is_pile { nest.center() } else { point_in(world, nest.rect()) };
                let rat = Rat { speed: world.rng().range(fx!(0.8)..fx!(2.2)) };
                world.spawn((Transform::from(at), shape.layer(BODY).mask(WALL), rat));
            }
        }
        Self { goals: [vec2(140, 20), vec2(132, 84)] }
    }

    pub fn update(&mut self, world: &mut World, age: u32, answers: &mut Answers) {
        self.goals[0] += vec2(fx!(-0.3), fx!(0.2));
        if age == 12 {
            world.tilemap_mut().set("Ground", GATE, "stone");
        } else if age == 60 {
            world.tilemap_mut().clear("Ground", GATE);
        }
        let goals = &self.goals[..if age < 75 { 2 } else { 1 }];
        world.move_crowd::<Rat>(|world, id, rat| {
            world.tilemap().flow_toward(world.position(id), goals) * rat.speed
        });
        let past_the_wall = world.entities::<Rat>().any(|id| world.position(id).x > 84);
        answers.flag("crowd", past_the_wall);

        // Also from inside walls, from the closed room, and from off the map.
        let area = world.tilemap().bounds().grow(12);
        let goal = point_in(world, area);
        for _ in 0..4 {
            let from = point_in(world, area);
            answers.vector(world.tilemap().flow_toward(from, goals));
            answers.vector(world.tilemap().flow_toward(from, &[goal]));
        }
        answers.survey(world);
    }
}
