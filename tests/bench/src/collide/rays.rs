//! Rays among upright boxes, beside parry2d's `Bvh`. The answer is the sum of their lengths.

use super::floats::Bodies;
use super::scene::{STEPS_A_PIXEL, Scene};
use crate::race::Race;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy};
use parry2d::query::{Ray, RayCast};
use ratchet_sim::prelude::*;

const LENGTH: i32 = 200;

pub fn race(scene: &Scene, count: usize) -> Race<'static> {
    let (rng, pixels) = (&mut Rng::new(2), |[x, y]: [i32; 2]| vec2(x, y) / STEPS_A_PIXEL);
    let ray = |_| {
        let from = pixels([(); 2].map(|()| rng.range(-scene.reach..scene.reach)));
        // Off the sixteenths, so that none starts on a surface.
        (from + Vec2::ONE / 64, Vec2::from_angle(rng.angle()))
    };
    let rays = Vec::from_iter((0..count).map(ray));

    let float =
        |it: Vec2| Vector::new(it.x.to_bits() as f32, it.y.to_bits() as f32) / 2_f32.powi(32);
    let peer_rays = Vec::from_iter(rays.iter().map(|ray| Ray::new(float(ray.0), float(ray.1))));
    let shapes = Bodies::new(scene).shapes;
    let boxes = Vec::from_iter(shapes.iter().map(|it| Aabb::new(it.bounds()[0], it.bounds()[1])));
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
    let theirs = move || {
        let length = |ray: &Ray| {
            let cast = |leaf: u32, most| boxes[leaf as usize].cast_local_ray(ray, most, true);
            tree.cast_ray(ray, LENGTH as f32, cast).map_or(LENGTH as f32, |hit| hit.1)
        };
        peer_rays.iter().map(length).sum::<f32>() as u64
    };

    let mut world = World::new();
    for body in &scene.bodies {
        let size = pixels(body.half_size) * 2;
        world.spawn((Transform::from(pixels(body.position)), Collider::rect(size.x, size.y)));
    }
    let ours = move || {
        let length = |&(from, way): &(Vec2, Vec2)| {
            let hit = world.raycast(from, from + way * LENGTH, Layers::ALL);
            hit.map_or(Fx::from(LENGTH), |hit| hit.distance)
        };
        rays.iter().map(length).sum::<Fx>().to_int() as u64
    };
    Race::ours(ours).peer("parry2d", theirs)
}
