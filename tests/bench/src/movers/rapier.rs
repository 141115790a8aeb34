//! rapier2d's `KinematicCharacterController`, with no pipeline stepped: only a tree to query.
//!
//! It is spared what it can be: a row of tiles is one box, and its lifts carry nothing.

use super::scene::*;
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use rapier2d::parry::query::DefaultQueryDispatcher;
use rapier2d::prelude::{
    Ball, ColliderBuilder, ColliderHandle, ColliderSet, Cuboid, Pose, QueryFilter, QueryPipeline,
    RigidBodySet, Vector,
};
use ratchet_sim::{Fx, Tile, Vec2, fx, vec2};

const FRAME_SECONDS: f32 = 1.0 / 60.0;
const UNIT: f32 = (1_u64 << Fx::FRACTION_BITS) as f32;

fn float(vector: Vec2) -> Vector {
    Vector::new(vector.x.to_bits() as f32, vector.y.to_bits() as f32) / UNIT
}

fn fixed(vector: Vector) -> Vec2 {
    vec2(Fx::from_bits((vector.x * UNIT) as i64), Fx::from_bits((vector.y * UNIT) as i64))
}

#[derive(Default)]
struct Solids {
    colliders: ColliderSet,
    no_bodies: RigidBodySet,
    tree: Bvh,
    workspace: BvhWorkspace,
}

impl Solids {
    fn add(&mut self, collider: ColliderBuilder, position: Vec2) -> ColliderHandle {
        let handle = self.colliders.insert(collider.translation(float(position)));
        self.shift(handle, Vector::ZERO);
        handle
    }

    fn shift(&mut self, handle: ColliderHandle, by: Vector) {
        let collider = &mut self.colliders[handle];
        collider.set_translation(collider.translation() + by);
        self.tree.insert(collider.compute_aabb(), handle.into_raw_parts().0);
    }

    fn rebuild(&mut self) {
        self.tree.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        self.tree.refit(&mut self.workspace);
    }

    fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        let Self { colliders, no_bodies: bodies, tree: bvh, .. } = self;
        QueryPipeline { dispatcher: &DefaultQueryDispatcher, bvh, bodies, colliders, filter }
    }
}

fn cuboid(size: Vec2) -> ColliderBuilder {
    ColliderBuilder::cuboid(float(size).x / 2.0, float(size).y / 2.0)
}

pub fn level(level: &Level) -> impl FnMut() -> u64 {
    let (mut solids, corner) = (Solids::default(), |tile: Tile| vec2(tile.x, tile.y) * TILE);
    for &[first, last] in &level.blocks {
        let size = corner(last - first + Tile::new(1, 1));
        solids.add(cuboid(size), corner(first) + size / 2);
    }
    for &left in &level.hills {
        let [a, b, c] = [vec2(0, TILE), vec2(TILE, 0), vec2(2 * TILE, TILE)].map(float);
        solids.add(ColliderBuilder::triangle(a, b, c), corner(left));
    }
    let lifts = Vec::from_iter(level.lifts.iter().map(|&at| solids.add(cuboid(LIFT_SIZE), at)));
    solids.rebuild();
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        max_slope_climb_angle: 50_f32.to_radians(),
        min_slope_slide_angle: 50_f32.to_radians(),
        snap_to_ground: Some(CharacterLength::Absolute(3.0)),
        ..Default::default()
    };
    let shape = Cuboid::new(Vector::splat(HALF_SIZE as f32));
    let runners = level.runners.iter().map(|&(at, speed)| (float(at), speed, fx!(0), false));
    let (mut runners, mut frame) = (Vec::from_iter(runners), 0);
    move || {
        lifts.iter().for_each(|&lift| solids.shift(lift, float(lift_motion(frame))));
        let queries = solids.queries(QueryFilter::default());
        for (index, (at, speed, fall, on_floor)) in runners.iter_mut().enumerate() {
            let (velocity, pose) =
                (run_and_jump(frame, index, *speed, *fall, *on_floor), Pose::from_translation(*at));
            let moved = controller.move_shape(
                FRAME_SECONDS,
                &queries,
                &shape,
                &pose,
                float(velocity),
                drop,
            );
            (*at, *fall, *on_floor) = (*at + moved.translation, velocity.y, moved.grounded);
        }
        frame += 1;
        runners.iter().filter(|runner| level.holds(fixed(runner.0))).count() as u64
    }
}

pub fn throng(places: &[Vec2]) -> impl FnMut() -> u64 + use<> {
    let (mut solids, shape) = (Solids::default(), Ball::new(HALF_SIZE as f32));
    let add = |&at: &Vec2| solids.add(ColliderBuilder::ball(shape.radius), at);
    let handles = Vec::from_iter(places.iter().map(add));
    // Seen from above, every surface is slid along, and there is no ground to keep to.
    let controller = KinematicCharacterController {
        max_slope_climb_angle: std::f32::consts::PI,
        min_slope_slide_angle: 0.0,
        snap_to_ground: None,
        ..Default::default()
    };
    move || {
        solids.rebuild();
        for &handle in &handles {
            let pose = *solids.colliders[handle].position();
            let queries = solids.queries(QueryFilter::default().exclude_collider(handle));
            let wish = (-pose.translation).clamp_length_max(1.0);
            let moved = controller.move_shape(FRAME_SECONDS, &queries, &shape, &pose, wish, drop);
            solids.shift(handle, moved.translation);
        }
        let places = solids.colliders.iter().map(|(_, collider)| fixed(collider.translation()));
        places.filter(|&place| is_in_the_throng(place)).count() as u64
    }
}
