//! Points, boxes, circles and rays.

use crate::support::*;
use ratchet_sim::prelude::*;

fn ids(hits: ratchet_sim::Hits) -> Vec<Id> {
    hits.entities().collect()
}

#[test]
fn tied_hits_have_one_order_at_every_cell_size() {
    for cell_size in [8, 32, 64] {
        let mut world = world_with_cells(cell_size);
        let tied =
            [(40, 0), (-40, 0), (0, 40)].map(|(x, y)| put(&mut world, x, y, Collider::circle(3)));
        let near = put(&mut world, 0, -9, Collider::circle(3));
        for x in 0..40 {
            put(&mut world, x * 10, 100, Collider::circle(3));
        }
        assert_eq!(ids(world.query_circle(Vec2::ZERO, 50, A)), [near, tied[0], tied[1], tied[2]]);

        let walls = [-1, 1, 0].map(|y| put(&mut world, 20, y - 30, Collider::rect(2, 8)));
        assert_eq!(world.raycast(vec2(0, -30), vec2(90, -30), A).unwrap().hit, walls[0].into());
    }
}

#[test]
fn a_query_sees_what_the_line_before_it_did() {
    let mut world = World::new();
    let at = |world: &World, x| ids(world.query_point(vec2(x, 0), Layers::ALL));
    assert_eq!(at(&world, 0), []);
    let id = put(&mut world, 0, 0, Collider::rect(4, 4));
    assert_eq!(at(&world, 0), [id]);
    world.fetch_mut::<Transform>(id).position.x = fx!(500);
    assert_eq!((at(&world, 0), at(&world, 500)), (vec![], vec![id]));
    world.each::<&mut Transform>(|_, transform, _| transform.position.x = fx!(-70));
    assert_eq!(at(&world, -70), [id]);
    world.queue_destroy(id);
    assert_eq!(at(&world, -70), [id]);
    world.update_world();
    assert_eq!(at(&world, -70), []);
}

#[test]
fn a_stale_id_does_not_hide_the_entity_that_took_its_place() {
    let mut world = World::new();
    let old = put(&mut world, 0, 0, Collider::rect(4, 4));
    world.queue_destroy(old);
    world.update_world();
    let new = put(&mut world, 0, 0, Collider::rect(4, 4));
    assert_eq!(ids(world.query_point(Vec2::ZERO, A)), [new]);
    assert!(world.try_fetch_mut::<Transform>(old).is_none());
    put(&mut world, 50, 0, Collider::rect(4, 4));
    assert_eq!(ids(world.query_point(Vec2::ZERO, Filter::new(A).except(old))), [new]);
}

#[test]
fn a_restore_takes_the_grid_back_too() {
    let (mut simulation, id) = logged(|world| put(world, 0, 0, Collider::rect(4, 4)));
    let snapshot = simulation.snapshot();
    simulation.edit(|_, world| world.translate(id, vec2(100, 0)));
    step(&mut simulation);
    simulation.restore(&snapshot).unwrap();
    assert_eq!(ids(simulation.world().query_point(Vec2::ZERO, A)), [id]);
}

#[test]
fn masks_filter_and_can_be_overridden() {
    let mut world = World::new();
    let hero = put(&mut world, 0, 0, Collider::rect(4, 4).mask(A));
    let [on_a, on_b] =
        [A, B].map(|layer| put(&mut world, 20, 0, Collider::rect(4, 4).layer(layer)));
    let on_none = put(&mut world, 40, 0, Collider::rect(4, 4));
    assert_eq!(ids(world.query_place(hero, vec2(20, 0))), [on_a]);
    assert_eq!(ids(world.query_place_with(hero, vec2(20, 0), B)), [on_b]);
    assert_eq!(ids(world.query_place_with(hero, vec2(20, 0), Layers::NONE)), [on_a, on_b]);
    assert_eq!(ids(world.query_place(hero, vec2(40, 0))), [on_none]);
    assert!(!world.place_meeting_with(hero, vec2(20, 0), C));
    let neither = Filter::new(A | B).except(on_a).except(on_b);
    assert!(!world.place_meeting_with(hero, vec2(20, 0), neither));
}

#[test]
fn sensors_are_reported_and_disabled_colliders_are_not() {
    let mut world = World::new();
    let sensor = put(&mut world, 0, 0, Collider::rect(4, 4).sensor());
    let off = put(&mut world, 0, 0, Collider::rect(4, 4).disabled());
    assert_eq!(ids(world.query_point(Vec2::ZERO, A)), [sensor]);
    assert!(world.query_point(Vec2::ZERO, Filter::new(A).without_sensors()).is_empty());
    assert!(!world.place_meeting(off, Vec2::ZERO) && world.contact(sensor, off).is_none());
    world.fetch_mut::<Collider>(off).set_disabled(false);
    assert!(world.place_meeting(sensor, Vec2::ZERO));
}

#[test]
fn a_query_may_be_of_any_size() {
    let mut world = World::new();
    let corners = [1, -1].map(|sign| put(&mut world, sign << 24, 0, Collider::circle(1)));
    let (least, most) = (vec2(Fx::MIN, Fx::MIN), vec2(Fx::MAX, Fx::MAX));
    assert_eq!(ids(world.query_circle(Vec2::ZERO, Fx::MAX, A)), corners);
    assert_eq!(ids(world.query_rect(Rect::new(most, least), A)), corners);
    assert_eq!(world.raycast(Vec2::ZERO, vec2(Fx::MAX, 0), A).unwrap().hit, corners[0].into());
    assert!(world.query_circle(vec2(1 << 24, 0), -1, A).is_empty());
    assert!(world.query_point(most, A).is_empty() && world.query_circle(least, 9, A).is_empty());
    assert_eq!(world.query_circle(vec2(Fx::MAX, 0), Fx::MAX, A).len(), 1);
    assert!(world.raycast(least, vec2(Fx::MAX, Fx::MIN), A).is_none());
    assert!(!world.place_meeting(corners[0], most));
}

#[test]
fn solid_tiles_are_found_by_their_layer() {
    let mut world = tiled(16, &["#~.", "##."]);
    let tiles = |hits: ratchet_sim::Hits| hits.tiles().map(|t| (t.x, t.y)).collect::<Vec<_>>();
    assert_eq!(tiles(world.query_point(vec2(16, 16), Layers::ALL)), [(1, 1)]);
    assert_eq!(tiles(world.query_point(vec2(-1, 0), Layers::ALL)), []);
    assert_eq!(tiles(world.query_circle(vec2(17, 15), 4, B)), [(1, 0)]);
    assert_eq!(tiles(world.query_rect(Rect::ints(10, 16, 90, 4), A)), [(1, 1), (0, 1)]);

    let hero = put(&mut world, 35, 24, Collider::rect(8, 8));
    assert!(world.place_meeting(hero, vec2(35, 24)) && !world.place_meeting(hero, vec2(36, 24)));
    assert_eq!(world.contact(hero, Tile::new(1, 1)).unwrap().depth, 1);
}

#[test]
fn no_ray_slips_between_tiles() {
    let world = tiled(16, &["..#.", "..#.", ".#..", "...."]);
    let along_seam = world.raycast(vec2(0, 16), vec2(64, 16), A).unwrap();
    assert_eq!((along_seam.point, along_seam.normal), (vec2(32, 16), Vec2::LEFT));
    for from in [vec2(22, 6), vec2(22, 26)] {
        let onto_seam = world.raycast(from, vec2(32, 16) * 2 - from, A).unwrap();
        assert_eq!((onto_seam.point, onto_seam.normal), (vec2(32, 16), Vec2::LEFT));
    }
    assert_eq!(world.raycast(vec2(20, 20), vec2(60, 60), A).unwrap().point, vec2(32, 32));
}

#[test]
fn rays_over_tiles_equal_rays_over_the_same_boxes() {
    let rng = &mut Rng::new(5);
    let mut row = || (0..30).map(|_| if rng.chance(fx!(0.04)) { '#' } else { '.' }).collect();
    let rows: Vec<String> = (0..30).map(|_| row()).collect();
    let tiles = tiled(8, &rows.iter().map(String::as_str).collect::<Vec<_>>());
    let mut boxes = World::new();
    for tile in tiles.query_rect(Rect::ints(0, 0, 240, 240), A).tiles() {
        block(&mut boxes, tile.x * 8, tile.y * 8, 8, 8);
    }
    for _ in 0..500 {
        let [from, to] = [(); 2].map(|()| (vec2(15, 15) + point_within(rng, 25)).round() * 8);
        let end = |world: &World| world.raycast(from, to, A).map(|ray| ray.point);
        assert_eq!(end(&tiles), end(&boxes), "from {from} to {to}");
    }
}

#[test]
fn a_ray_can_bounce_from_where_it_hit() {
    let rng = &mut Rng::new(6);
    for _ in 0..300 {
        let mut world = World::new();
        Sample::any(rng, Vec2::ZERO, 40).spawn(&mut world);
        let from = Vec2::from_angle(rng.angle()) * 90;
        let Some(ray) = world.raycast(from, Vec2::ZERO, A) else { continue };
        assert_eq!(world.raycast(ray.point, ray.point + ray.normal * 9, A), None);
        let deeper = world.raycast(ray.point, ray.point - ray.normal * 9, A).unwrap();
        assert!(deeper.distance < fx!(0.0001));
    }
}

#[test]
fn a_ray_from_inside_hits_at_once() {
    let mut world = World::new();
    put(&mut world, 0, 0, Collider::circle(5));
    let ray = world.raycast(vec2(1, 0), vec2(9, 0), A).unwrap();
    assert_eq!((ray.point, ray.normal, ray.distance), (vec2(1, 0), Vec2::LEFT, Fx::ZERO));
    assert!(world.raycast(vec2(1, 0), vec2(1, 0), A).is_some());
    assert!(world.raycast(vec2(6, 0), vec2(6, 0), A).is_none());
}

#[test]
fn threads_may_query_one_world_together() {
    let mut world = World::new();
    let all: Vec<_> = (0..200).map(|x| put(&mut world, x * 10, 0, Collider::circle(3))).collect();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(ids(world.query_circle(Vec2::ZERO, 9000, A)), all));
        }
    });
}
