//! Overlap, depth and ray distance, against parry2d-f64.

use crate::support::*;
use parry2d_f64::math::{Pose, Vector};
use parry2d_f64::query::{self, Ray};
use parry2d_f64::shape::SharedShape;
use ratchet_sim::prelude::*;
use std::f64::consts::TAU;

const TOUCHING: f64 = 1.0 / 256.0;
const FAR: i32 = (1 << 24) - 200;

fn float(number: Fx) -> f64 {
    number.to_bits() as f64 / 2_f64.powi(32)
}

fn vector(point: Vec2) -> Vector {
    Vector::new(float(point.x), float(point.y))
}

struct Twin {
    pose: Pose,
    shape: SharedShape,
    /// How far our shape may lie inside this one.
    error: f64,
}

/// The sample as the oracle sees it, relative to `origin` and with its own trigonometry.
fn twin(sample: &Sample, origin: Vec2) -> Twin {
    let scale = vector(sample.transform.scale);
    let angle = f64::from(sample.transform.rotation.to_bits()) / 2_f64.powi(32) * TAU;
    let offset = Vector::from_angle(angle).rotate(vector(sample.offset) * scale);
    let pose = Pose::new(vector(sample.transform.position - origin) + offset, angle);
    let half = (vector(sample.size) * scale).abs() / 2.0;
    let hull = |points: Vec<Vector>| SharedShape::convex_hull(&points).unwrap();
    let on_ellipse = |step: i32| Vector::from_angle(f64::from(step) / 96.0 * TAU) * half;
    let shape = match sample.kind {
        Kind::Upright | Kind::Turned => SharedShape::cuboid(half.x, half.y),
        Kind::Circle => SharedShape::ball(half.x),
        Kind::Ellipse => {
            let points = (0..96).map(on_ellipse).collect();
            SharedShape::convex_polyline_unmodified(points).unwrap()
        }
        Kind::Polygon => hull(sample.corners.iter().map(|&point| vector(point) * scale).collect()),
    };
    let error = if sample.kind == Kind::Ellipse { 0.005 * half.max_element() } else { 0.0 };
    Twin { pose, shape, error }
}

/// Positive where they overlap.
fn depth(a: &Twin, b: &Twin) -> f64 {
    let contact = query::contact(&a.pose, &*a.shape, &b.pose, &*b.shape, 1e6).unwrap();
    let support = |twin: &Twin, way: Vector| {
        twin.shape.as_support_map().unwrap().support_point(&twin.pose, way).dot(way)
    };
    let depth_along = |way: Vector| support(a, way) + support(b, -way);
    if let Some(contact) = contact
        && (contact.dist > 0.0 || depth_along(contact.normal1) < TOUCHING / 4.0 - contact.dist)
    {
        return -contact.dist;
    }
    // On a many-sided shape the oracle's search can give up, or stop at a depth that its own normal
    // does not bear out. Then its shapes are measured along each face, and all round.
    let ways = [a, b].into_iter().flat_map(|twin| {
        let faces = twin.shape.as_convex_polygon().map_or(&[][..], |polygon| polygon.normals());
        let all_round = (0..180).map(|degrees| Vector::from_angle(f64::from(degrees).to_radians()));
        faces.iter().copied().chain(all_round).map(|way| twin.pose.rotation * way)
    });
    ways.map(|way| depth_along(way).min(depth_along(-way))).fold(f64::MAX, f64::min)
}

fn origins() -> [Vec2; 2] {
    [Vec2::ZERO, vec2(FAR, -FAR)]
}

/// Compares one pair, and says whether it overlaps.
fn compare(first: &Sample, second: &Sample, origin: Vec2) -> bool {
    let mut world = World::new();
    let (a, b) = (first.spawn(&mut world), second.spawn(&mut world));
    let (twin_a, twin_b) = (twin(first, origin), twin(second, origin));
    let (expected, allowed) = (depth(&twin_a, &twin_b), TOUCHING + twin_a.error + twin_b.error);
    let contact = world.contact(a, b);
    let case = format!("{contact:?} against {expected} for\n{first:?}\n{second:?}");

    assert_eq!(world.place_meeting(a, world.position(a)), contact.is_some(), "{case}");
    assert_eq!(world.place_meeting(b, world.position(b)), contact.is_some(), "{case}");
    let Some(contact) = contact else {
        assert!(expected < allowed, "{case}");
        return false;
    };
    assert!(expected > -TOUCHING && (float(contact.depth) - expected).abs() < allowed, "{case}");
    assert_eq!(world.contact(b, a).unwrap().normal, -contact.normal, "{case}");

    let mut parted = first.clone();
    parted.transform.position += contact.normal * contact.depth;
    assert!(depth(&twin(&parted, origin), &twin_b).abs() < allowed, "not touching: {case}");
    assert!(!world.place_meeting(a, parted.transform.position), "not parted: {case}");
    true
}

fn for_each_pair_of_kinds(seed: u64, cases: u32, mut check: impl FnMut(Sample, Sample, Vec2)) {
    let rng = &mut Rng::new(seed);
    for origin in origins() {
        for (first, second) in KINDS.iter().flat_map(|&first| KINDS.map(|second| (first, second))) {
            for _ in 0..cases {
                let (here, there) = (origin + point_within(rng, 2), origin + point_within(rng, 20));
                check(
                    Sample::new(rng, first, here, 40),
                    Sample::new(rng, second, there, 40),
                    origin,
                );
            }
        }
    }
}

#[test]
fn overlap_and_depth_agree_for_every_pair_of_kinds() {
    let mut counts = [0; 2];
    for_each_pair_of_kinds(1, 40, |first, second, origin| {
        counts[usize::from(compare(&first, &second, origin))] += 1;
    });
    assert!(counts.iter().all(|&count| count > 400), "too one-sided to mean much: {counts:?}");
}

#[test]
fn shapes_a_hundredth_of_a_pixel_from_touching_are_told_apart() {
    for_each_pair_of_kinds(2, 12, |first, second, origin| {
        let mut world = World::new();
        let (a, b) = (first.spawn(&mut world), second.spawn(&mut world));
        let Some(contact) = world.contact(a, b).filter(|found| found.depth > 1) else { return };
        for (nudge, overlaps) in [(fx!(-0.01), true), (fx!(0.01), false)] {
            let mut moved = first.clone();
            moved.transform.position += contact.normal * (contact.depth + nudge);
            assert_eq!(compare(&moved, &second, origin), overlaps);
        }
    });
}

#[test]
fn ray_distances_and_normals_agree_for_every_kind() {
    let rng = &mut Rng::new(3);
    let mut hits = 0;
    for (origin, kind) in origins().into_iter().flat_map(|origin| KINDS.map(|kind| (origin, kind)))
    {
        for _ in 0..200 {
            let sample = Sample::new(rng, kind, origin, 40);
            let (from, to) = (point_within(rng, 60), point_within(rng, 20));
            let mut world = World::new();
            sample.spawn(&mut world);
            let found = world.raycast(origin + from, origin + to, Layers::ALL);
            hits += u32::from(found.is_some());
            compare_ray(&twin(&sample, origin), vector(from), vector(to), found);
        }
    }
    assert!((500..1500).contains(&hits), "too one-sided to mean much: {hits}");
}

fn compare_ray(twin: &Twin, from: Vector, to: Vector, found: Option<ratchet_sim::RayHit>) {
    let ray = Ray::new(from, (to - from).normalize());
    let expected = twin.shape.cast_ray_and_get_normal(&twin.pose, &ray, from.distance(to), true);
    let case = format!("{found:?} against {expected:?}, from {from} to {to}");
    if let (Some(found), Some(expected), 0.0) = (found, expected, twin.error) {
        assert!((float(found.distance) - expected.time_of_impact).abs() < TOUCHING, "{case}");
        let is_inside = expected.time_of_impact == 0.0;
        assert!(is_inside || vector(found.normal).distance(expected.normal) < 0.001, "{case}");
        return;
    }
    // They differ, so the way that ours found free must barely enter the true shape, if at all.
    let end = found.map_or(to, |found| ray.point_at(float(found.distance)));
    let allowed = TOUCHING + twin.error;
    let way = Twin { pose: Pose::IDENTITY, shape: SharedShape::segment(from, end), error: 0.0 };
    assert!(from == end || depth(&way, twin) < allowed, "{case}");
    assert!(
        found.is_none() || twin.shape.distance_to_point(&twin.pose, end, true) < TOUCHING,
        "{case}"
    );
}

#[test]
fn the_largest_circles_and_the_longest_rays_keep_their_precision() {
    let mut world = World::new();
    let center = vec2(FAR, FAR);
    let planet = put(&mut world, center.x, center.y, Collider::circle(1 << 19));
    let from = vec2(-FAR, -FAR + 300_000);
    let ray = Ray::new(vector(from - center), vector(vec2(2 * FAR, 2 * FAR)).normalize());
    let expected = SharedShape::ball(524_288.0).cast_ray(&Pose::IDENTITY, &ray, 1e9, true).unwrap();
    let found = world.raycast(from, from + vec2(2 * FAR, 2 * FAR), Layers::ALL).unwrap();
    assert!((float(found.distance) - expected).abs() < TOUCHING, "{found:?} {expected}");

    let pebble = put(&mut world, found.point.x, found.point.y, Collider::circle(3));
    assert!((world.contact(pebble, planet).unwrap().depth - 3).abs() < fx!(0.0001));
}
