//! rapier2d's `CollisionPipeline`, with sensors that have no rigid body, which is its least work.

use super::floats::{Bodies, Shape};
use super::scene::Scene;
use rapier2d::prelude::*;

fn pose(shape: &Shape) -> Pose {
    Pose::from_parts(shape.center, Rotation::from_cos_sin_unchecked(shape.axis.x, shape.axis.y))
}

pub fn side(scene: &Scene) -> impl FnMut() -> u64 + use<> {
    let mut bodies = Bodies::new(scene);
    let mut colliders = ColliderSet::new();
    let mut insert = |shape: &Shape| {
        let builder = match shape.is_circle {
            true => ColliderBuilder::ball(shape.half_size.x),
            false => ColliderBuilder::cuboid(shape.half_size.x, shape.half_size.y),
        };
        let sensor = builder.sensor(true).active_collision_types(ActiveCollisionTypes::all());
        colliders.insert(sensor.position(pose(shape)))
    };
    let handles: Vec<_> = bodies.shapes.iter().map(&mut insert).collect();
    let (mut pipeline, mut islands) = (CollisionPipeline::new(), IslandManager::new());
    let (mut broad, mut narrow) = (BroadPhaseBvh::new(), NarrowPhase::new());
    let mut no_bodies = RigidBodySet::new();
    move || {
        bodies.advance(|index, shape| colliders[handles[index as usize]].set_position(pose(shape)));
        let (islands, bodies) = (&mut islands, &mut no_bodies);
        pipeline.step(0.0, islands, &mut broad, &mut narrow, bodies, &mut colliders, &(), &());
        narrow.intersection_pairs().filter(|&(.., overlaps)| overlaps).count() as u64
    }
}
