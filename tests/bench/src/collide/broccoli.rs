//! broccoli, with `i32` keys. Its tree is built anew in each frame, as it is meant to be.

use super::floats::{Bodies, Shape};
use super::scene::Scene;
use broccoli::{Tree, aabb::pin::AabbPin, axgeom::Rect, rect};

type Entry = (Rect<i32>, u32);

#[inline(always)]
fn key(shape: &Shape) -> Rect<i32> {
    let [min, max] = shape.bounds().map(|corner| (corner * 256.0).as_ivec2());
    rect(min.x - 1, max.x + 1, min.y - 1, max.y + 1)
}

pub fn side(scene: &Scene) -> impl FnMut() -> u64 + use<> {
    let mut bodies = Bodies::new(scene);
    let still: Vec<Entry> = bodies.still().map(|(index, shape)| (key(shape), index)).collect();
    let has_still = !still.is_empty();
    // Leaked, so that the tree can borrow it for good and be built only once.
    let mut still_tree = Tree::new(still.leak());
    let mut moving: Vec<Entry> = vec![(rect(0, 0, 0, 0), 0); bodies.drifts.len()];
    move || {
        bodies.advance(|index, shape| moving[index as usize] = (key(shape), index));
        let mut count = 0;
        Tree::new(&mut moving).find_colliding_pairs(|one, other| {
            count += u64::from(bodies.overlap(one.1, other.1));
        });
        if has_still {
            for (rect, index) in &mut moving {
                still_tree.find_all_intersect_rect(AabbPin::new(rect), |_, other| {
                    count += u64::from(bodies.overlap(*index, other.1));
                });
            }
        }
        count
    }
}
