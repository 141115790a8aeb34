//! parry2d's `Bvh`.
//!
//! Its tree is refitted in each frame and rebuilt now and then. That is over twice as fast here as
//! `optimize_incremental`, and faster than fattened leaves.

use super::floats::{Bodies, Shape};
use super::scene::{Family, Scene};
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

/// The fastest period for this scene. Half or twice as long is a few percent slower, or more.
pub fn frames_a_rebuild(scene: &Scene) -> usize {
    if scene.family == Family::Static { 16 } else { 12 }
}

struct Tree {
    bvh: Bvh,
    workspace: BvhWorkspace,
    frames_a_rebuild: usize,
    frame: usize,
}

impl Tree {
    fn new(scene: &Scene, shapes: &[Shape]) -> Self {
        let leaves: Vec<_> = shapes.iter().map(aabb).collect();
        let bvh = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
        let frames_a_rebuild = frames_a_rebuild(scene);
        Self { bvh, workspace: BvhWorkspace::default(), frames_a_rebuild, frame: 0 }
    }

    fn tighten(&mut self) {
        self.frame += 1;
        if self.frame.is_multiple_of(self.frames_a_rebuild) {
            self.bvh.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
            self.bvh.refit(&mut self.workspace);
        } else {
            self.bvh.refit_without_opt();
        }
    }
}

#[inline(always)]
fn aabb(shape: &Shape) -> Aabb {
    let [min, max] = shape.bounds();
    Aabb::new(min, max)
}

pub fn pairs(scene: &Scene) -> impl FnMut() -> u64 + use<> {
    let mut bodies = Bodies::new(scene);
    let first_still = bodies.drifts.len();
    let mut moving = Tree::new(scene, &bodies.shapes[..first_still]);
    let still = Tree::new(scene, &bodies.shapes[first_still..]).bvh;
    move || {
        bodies.advance(|index, shape| {
            moving.bvh.insert_or_update_partially(aabb(shape), index, 0.0);
        });
        moving.tighten();
        let mut count = 0;
        moving.bvh.traverse_bvtt_single_tree::<false>(&mut moving.workspace, &mut |one, other| {
            count += u64::from(bodies.overlap(one, other));
        });
        for (one, other) in moving.bvh.leaf_pairs(&still, |one, other| one.intersects(other)) {
            count += u64::from(bodies.overlap(one, other + first_still as u32));
        }
        count
    }
}

pub fn movers(scene: &Scene) -> impl FnMut() -> u64 + use<> {
    let Bodies { mut shapes, mut drifts, arenas, .. } = Bodies::new(scene);
    let mut tree = Tree::new(scene, &shapes);
    move || {
        let mut count = 0;
        for (index, drift) in drifts.iter_mut().enumerate() {
            let mut shape = shapes[index];
            for axis in [Vector::X, Vector::Y] {
                let tried = Shape { center: shape.center + drift.velocity * axis, ..shape };
                let meets = |other: u32| {
                    let other_shape = &shapes[other as usize];
                    let gap = (other_shape.center - tried.center).abs();
                    other as usize != index
                        && gap.cmplt(other_shape.half_size + tried.half_size).all()
                };
                let [min, max] = arenas[0];
                let is_inside = (tried.center.cmpge(min) & tried.center.cmplt(max)).all();
                if tree.bvh.intersect_aabb(&aabb(&tried)).any(meets) || !is_inside {
                    drift.velocity *= Vector::ONE - 2.0 * axis;
                    count += 1;
                } else {
                    shape = tried;
                }
            }
            shapes[index] = shape;
            tree.bvh.insert(aabb(&shape), index as u32);
        }
        tree.tighten();
        count
    }
}
