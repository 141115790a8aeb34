//! Bodies on tiles with shapes, from Tiled's JSON and a project's classes.

use crate::{Answers, BODY, JUMP, WALL};
use ratchet_sim::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct Slopes {
    runners: Vec<Runner>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Runner {
    id: Id,
    speed: Fx,
    last: Slide,
}

impl Slopes {
    pub fn new(world: &mut World, answers: &mut Answers) -> Self {
        let objects = Vec::from_iter(world.load_map("slopes"));
        answers.objects(&objects);
        let map = world.tilemap();
        answers.flag("solid_layer", map.layer("roof").is_solid() && !map.layer("level").is_solid());
        for tile in map.tiles() {
            let corners = map.get("level", tile).into_iter().flat_map(TileKind::shapes).flatten();
            corners.for_each(|&corner| answers.point("tile_shape", Some(corner)));
        }
        let runner = |object: &MapObject| {
            let properties = object.properties();
            let shape =
                if properties.flag("round") { Collider::circle(3) } else { Collider::rect(5, 6) };
            let id = world.spawn((Transform::from(object.center()), shape.layer(BODY).mask(WALL)));
            let speed = properties.number("speed").expect("its class has a default");
            Runner { id, speed, last: Slide::default() }
        };
        Self { runners: objects.iter().map(runner).collect() }
    }

    pub fn update(&mut self, world: &mut World, input: &Inputs, age: u32, answers: &mut Answers) {
        let (map, tile) = (world.tilemap_mut(), Tile::new(age as i32 / 4 % 20, 3));
        let is_on_map = match age % 4 {
            0 => map.flip_x("level", tile),
            1 => map.transpose("level", tile),
            2 => map.flip_y("level", tile),
            _ => map.flip_x("level", Tile::new(-1, 0)),
        };
        answers.flag("flip", is_on_map);
        for Runner { id, speed, last } in &mut self.runners {
            let jumps = last.on_floor && input.player(Player::TWO).pressed(JUMP);
            let fall = if jumps { fx!(-4) } else { last.velocity.y + fx!(0.35) };
            let walk = Motion::walk(vec2(*speed, fall)).step_height(4).drop_through(age == 80);
            *last = world.move_and_slide(*id, walk);
            if last.on_wall {
                *speed = -*speed;
            }
            answers.slide("walk", *last);
            answers.flag("slope", last.floor.is_some_and(|floor| floor.normal.x != 0));
            answers.flag("jump", jumps);
        }
        answers.survey(world);
    }
}
