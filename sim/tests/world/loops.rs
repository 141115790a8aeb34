//! The three ways to loop.

use crate::support::*;
use ratchet_sim::prelude::*;

/// Apples 1, 2 and 3, and berries 30 and 10 on the third and the first.
fn mixed() -> (World, [Id; 3]) {
    let mut world = orchard();
    let ids = [1, 2, 3].map(|number| world.spawn((Apple(number),)));
    world.add(ids[2], Berry(30));
    world.add(ids[0], Berry(10));
    (world, ids)
}

#[test]
fn each_goes_in_the_order_of_its_first_term() {
    let (mut world, _) = mixed();
    let mut seen = Vec::new();
    world.each::<(&Apple, &Berry)>(|_, (apple, berry), _| seen.push((apple.0, berry.0)));
    world.each::<(&Berry, &Apple)>(|_, (berry, apple), _| seen.push((apple.0, berry.0)));
    assert_eq!(seen, [(1, 10), (3, 30), (3, 30), (1, 10)]);
}

#[test]
fn an_optional_term_skips_no_entity() {
    let (mut world, ids) = mixed();
    world.each::<(&mut Apple, Option<&Berry>)>(|_, (apple, berry), _| {
        apple.0 += berry.map_or(100, |berry| berry.0);
    });
    world.each::<&mut Apple>(|_, apple, _| apple.0 *= 2);
    assert_eq!(ids.map(|id| world.fetch::<Apple>(id).0), [22, 204, 66]);
}

#[test]
fn what_each_queues_waits_for_a_flush() {
    let (mut world, [first, second, third]) = mixed();
    world.each::<&Berry>(|id, _, queue| queue.remove::<Berry>(id));
    world.queue_destroy(second);
    assert_eq!(world.count::<Berry>(), 2);
    world.flush_removes();
    assert_eq!((world.count::<Berry>(), world.is_doomed(second)), (0, true));
    world.update_world();
    assert_eq!(world.entities::<Apple>().collect::<Vec<_>>(), [first, third]);
}

#[test]
fn entities_are_those_of_the_call_even_in_nested_loops() {
    let (mut world, ids) = mixed();
    let (mut outer, mut inner_counts) = (Vec::new(), Vec::new());
    for id in world.entities::<Apple>() {
        outer.push(id);
        inner_counts.push(world.entities::<Apple>().count());
        world.remove::<Apple>(id);
        world.spawn((Apple(9),));
        world.spawn((Apple(9),));
    }
    assert_eq!((outer, inner_counts), (ids.to_vec(), vec![3, 4, 5]));
}

#[test]
fn a_query_finds_a_body_that_each_has_just_moved() {
    let mut world = orchard();
    let id = world.spawn((Apple(0), Transform::at(0, 0), Collider::rect(2, 2)));
    assert_eq!(world.query_point(vec2(50, 0), Layers::ALL).entities().next(), None);
    world.each::<(&Apple, Option<&mut Transform>)>(|_, (_, transform), _| {
        transform.unwrap().position.x += 50;
    });
    assert_eq!(world.query_point(vec2(50, 0), Layers::ALL).entities().next(), Some(id));
}
