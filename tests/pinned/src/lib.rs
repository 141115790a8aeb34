//! A game that asks the engine every kind of question, and keeps a digest of the answers.
//!
//! **Never edit this package's code or assets.** `tests/released/0.1.0/pinned.rec` was recorded
//! from it with the first release, and shows that no later engine and no other processor answers
//! differently. To pin something new, write another game.

#![allow(clippy::all, reason = "a new lint must never call for an edit")]

mod answers;
mod arena;
mod clocks;
mod course;
mod lifts;
mod tiles;

use ratchet_sim::prelude::*;

const LEFT: Action = Action::new(0, "left");
const RIGHT: Action = Action::new(1, "right");
const JUMP: Action = Action::new(2, "jump");
const DROP: Action = Action::new(3, "drop");

const GROUND: Layers = Layers::bit(0);
const BODY: Layers = Layers::bit(1);
const ZONE: Layers = Layers::bit(2);

/// Five scenes, too far apart to meet.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pinned {
    arena: arena::Arena,
    course: course::Course,
    lifts: lifts::Lifts,
    tiles: tiles::Tiles,
    clocks: clocks::Clocks,
}

impl Game for Pinned {
    fn info() -> GameInfo {
        let assets = AssetList::new(embed_assets!("$CARGO_MANIFEST_DIR/assets"))
            .sprite("strip", "strip.json")
            .sprite("still", "strip.png");
        GameInfo::new("pinned").actions(&[LEFT, RIGHT, JUMP, DROP]).assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.on_collision(BODY, ZONE, |game, world, body, zone| {
            game.arena.meet(world, body, zone);
        });
        rules.on_collision(BODY, BODY, |game, world, one, other| {
            game.arena.meet(world, one, other);
        });
        rules.on_timer("ring", |game, world, ring| game.clocks.ring(world, ring));
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        Self {
            arena: arena::Arena::new(world),
            course: course::Course::new(world),
            lifts: lifts::Lifts::new(world),
            tiles: tiles::Tiles::new(world),
            clocks: clocks::Clocks::new(world),
        }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.arena.update(world);
        self.course.update(world, input);
        self.lifts.update(world);
        self.tiles.update(world, input);
        self.clocks.update(world);
    }

    fn bot(&self, world: &World, _: Player) -> Option<PlayerInput> {
        let frame = world.frame();
        let input = PlayerInput::new()
            .hold_if(RIGHT, frame % 400 < 190)
            .hold_if(LEFT, frame % 400 >= 210)
            .hold_if(JUMP, frame % 67 == 40)
            .hold_if(DROP, frame % 90 > 80);
        Some(input)
    }
}

/// A point with every digit random, so that it is never exactly on an edge.
fn point_in(world: &mut World, area: Rect) -> Vec2 {
    let rng = world.rng();
    vec2(rng.range(area.min.x..area.max.x), rng.range(area.min.y..area.max.y))
}

fn polygon(corners: &[(i32, i32)]) -> Collider {
    let corners: Vec<_> = corners.iter().map(|&(x, y)| vec2(x, y)).collect();
    Collider::polygon(&corners).expect("it is convex")
}

fn block(world: &mut World, rect: Rect) -> Id {
    let collider = Collider::rect(rect.size().x, rect.size().y).layer(GROUND);
    world.spawn((Transform::from(rect.center()), collider))
}

/// Four walls round `inside`.
fn room(world: &mut World, inside: Rect) {
    let Rect { min, max } = inside.grow(40);
    block(world, Rect::new(min, vec2(max.x, inside.min.y)));
    block(world, Rect::new(vec2(min.x, inside.max.y), max));
    block(world, Rect::new(min, vec2(inside.min.x, max.y)));
    block(world, Rect::new(vec2(inside.max.x, min.y), max));
}
