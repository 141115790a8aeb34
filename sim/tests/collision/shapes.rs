//! Shapes, in numbers that can be checked by eye.

use crate::support::*;
use ratchet_sim::{ErrorKind, prelude::*};

fn meet(first: Collider, transform: Transform, second: Collider) -> bool {
    let mut world = World::new();
    let (a, b) = (put(&mut world, 0, 0, first), world.spawn((transform, second)));
    let meets = world.place_meeting(a, Vec2::ZERO);
    assert_eq!(world.place_meeting(b, transform.position), meets, "overlap is symmetric");
    meets
}

fn refusal(points: &[(i32, i32)]) -> String {
    let points: Vec<_> = points.iter().map(|&(x, y)| vec2(x, y)).collect();
    Collider::polygon(&points).unwrap_err().message().to_owned()
}

#[test]
fn neighbours_touch_and_do_not_overlap() {
    let square = || polygon(&[(-4, -4), (4, -4), (4, 4), (-4, 4)]);
    let shapes = [Collider::rect(8, 8), Collider::circle(4), Collider::ellipse(8, 20), square()];
    for (first, second) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        assert!(!meet(first.clone(), Transform::at(8, 0), second.clone()));
        assert!(meet(first.clone(), Transform::at(fx!(7.99), 0), second.clone()));
    }
    let a_hair_in = Transform::at(8 - Fx::EPSILON, 0);
    assert!(meet(Collider::rect(8, 8), a_hair_in, Collider::rect(8, 8)));
}

#[test]
fn circles_are_round_and_not_polygons() {
    assert!(!meet(Collider::circle(600), Transform::at(600, 800), Collider::circle(400)));
    assert!(meet(Collider::circle(600), Transform::at(600, fx!(799.99)), Collider::circle(400)));
    // The box's corner is at (300, 400).
    assert!(!meet(Collider::circle(500), Transform::at(301, 401), Collider::rect(2, 2)));
    assert!(meet(Collider::circle(fx!(500.01)), Transform::at(301, 401), Collider::rect(2, 2)));
}

#[test]
fn a_collider_follows_rotation_scale_and_offset() {
    let dot = || Collider::rect(1, 1);
    let diamond = |x| Transform::at(x, 0).rotated(Angle::degrees(45));
    assert!(meet(dot(), diamond(7), Collider::rect(10, 10)));
    assert!(!meet(dot(), diamond(8), Collider::rect(10, 10)));

    let sword = || Collider::rect(4, 2).offset(vec2(10, 0));
    assert!(meet(dot(), Transform::at(0, -10).rotated(Angle::degrees(90)), sword()));
    let mut mirrored = Transform::at(20, 0);
    mirrored.scale = vec2(-2, 1);
    assert!(meet(dot(), mirrored, sword()));
    assert!(!meet(dot(), Transform::at(20, 0), sword()));
}

#[test]
fn a_shape_scaled_to_nothing_is_a_point() {
    for collider in
        [Collider::rect(4, 4), Collider::ellipse(2, 9), polygon(&[(0, 0), (9, 0), (0, 9)])]
    {
        let shrunk = |x| {
            let mut transform = Transform::at(x, 0).rotated(Angle::degrees(30));
            transform.scale = Vec2::ZERO;
            transform
        };
        assert!(meet(Collider::rect(8, 8), shrunk(3), collider.clone()));
        assert!(!meet(Collider::rect(8, 8), shrunk(4), collider));
    }
}

#[test]
fn bad_polygons_are_refused() {
    let l_shape = [(0, 0), (4, 0), (4, 4), (8, 4), (8, 8), (0, 8)];
    assert_eq!(refusal(&l_shape), "a polygon is concave at (4, 4)");
    assert_eq!(refusal(&[(0, -9), (6, 8), (-9, -3), (9, -3), (-6, 8)]), "a polygon crosses itself");
    assert!(refusal(&[(0, 0), (4, 4), (4, 0), (0, 4)]).contains("concave"));
    assert!(refusal(&[(0, 0), (4, 0), (8, 0), (4, 0), (0, 4)]).contains("concave"));
    for flat in [&[][..], &[(1, 1)], &[(0, 0), (4, 4)], &[(0, 0), (2, 2), (4, 4)], &[(1, 1); 5]] {
        assert_eq!(refusal(flat), "a polygon has no area");
    }
    assert!(refusal(&[(0, 0), (i32::MAX, 0), (0, 4)]).contains("more than 1048576 px"));
}

#[test]
fn a_polygon_may_have_32_corners() {
    let ring = |count| {
        let corner = |index| Vec2::from_angle(Angle::turns(index, count)) * 50;
        Collider::polygon(&(0..count).map(corner).collect::<Vec<_>>())
    };
    assert!(ring(32).is_ok());
    assert_eq!(ring(33).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn every_way_to_list_a_square_is_the_same_collider() {
    let square = polygon(&[(0, 0), (4, 0), (4, 4), (0, 4)]);
    assert_eq!(polygon(&[(4, 4), (4, 0), (0, 0), (0, 4)]), square);
    assert_eq!(polygon(&[(2, 0), (4, 0), (4, 4), (4, 4), (0, 4), (0, 0), (2, 0)]), square);
}

#[test]
fn colliders_survive_a_save() {
    let colliders = [
        Collider::rect(fx!(0.1), 2).offset(vec2(1, -1)).sensor(),
        Collider::circle(3).layer(A).mask(B | C).one_way(),
        polygon(&[(0, 0), (4, 0), (0, 4)]).disabled(),
    ];
    let (saved, ids) = logged(|world| colliders.clone().map(|collider| put(world, 0, 0, collider)));
    let (mut loaded, ()) = logged(|_| ());
    loaded.load(&saved.save().unwrap()).unwrap();
    assert_eq!(ids.map(|id| loaded.world().fetch::<Collider>(id).clone()), colliders);
}

#[test]
fn a_contact_is_the_shortest_way_out() {
    let mut world = World::new();
    let wall = block(&mut world, 0, 0, 10, 100);
    let crate_ = put(&mut world, 12, 50, Collider::rect(8, 8));
    let ball = put(&mut world, -3, -4, Collider::circle(6));
    let way_out = |a, b: Id| world.contact(a, b).map(|found| (found.normal, found.depth));
    assert_eq!(way_out(crate_, wall), Some((Vec2::RIGHT, fx!(2))));
    assert_eq!(way_out(wall, crate_), Some((Vec2::LEFT, fx!(2))));
    assert_eq!(way_out(ball, wall), Some((vec2(fx!(-0.6), fx!(-0.8)), fx!(1))));
    assert_eq!(way_out(ball, crate_), None);
    assert_eq!(way_out(ball, ball), None);
}

#[test]
fn two_that_coincide_are_sent_opposite_ways() {
    for collider in [Collider::circle(4), Collider::rect(8, 8)] {
        let mut world = World::new();
        let [a, b] = [(); 2].map(|()| put(&mut world, 5, 5, collider.clone()));
        assert_eq!(world.contact(a, b).unwrap().normal, Vec2::UP);
        assert_eq!(world.contact(b, a).unwrap().normal, Vec2::DOWN);
    }
}
