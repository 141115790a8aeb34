//! Once warm, nothing in collision allocates.

use crate::{counting::ALLOCATIONS, support::*};
use ratchet_sim::prelude::*;

#[test]
fn warm_queries_moves_and_handlers_allocate_nothing() {
    let rng = &mut Rng::new(7);
    let (mut simulation, ids) = logged(|world| {
        let mut spawn = |_| {
            let sample = Sample::any(rng, Vec2::ZERO, 12);
            world.spawn((sample.transform, sample.collider().layer(A).mask(A)))
        };
        (0..120).map(&mut spawn).collect::<Vec<_>>()
    });
    let mut frame = |reach: i32, changes: usize| {
        simulation.edit(|_, world| {
            for &id in &ids[..changes] {
                world.set_position(id, point_within(rng, reach));
            }
            for hit in world.query_circle(Vec2::ZERO, 300, A).entities().take(3) {
                world.raycast(vec2(-200, 3), world.position(hit), A);
                world.move_and_slide(hit, Motion::walk(vec2(9, 9)));
                world.move_and_carry(hit, vec2(1, -1));
            }
        });
        simulation.step(&InputFrame::default()).unwrap();
        simulation.game().calls.len()
    };
    // The first frames are the most crowded.
    for _ in 0..4 {
        frame(30, 120);
    }
    let before = ALLOCATIONS.get();
    assert!(before > 0, "the counter works");
    let calls: usize =
        [120, 3, 25, 0, 60, 9].into_iter().cycle().take(24).map(|n| frame(80, n)).sum();
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(calls > 0);
}
