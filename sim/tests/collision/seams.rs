//! A solid made of tiles must play as the same solid in one piece.

use crate::support::*;
use ratchet_sim::prelude::*;

/// A convex solid, as tiles of 16 px and as its corners.
struct Solid {
    rows: &'static [&'static str],
    outline: &'static [(i32, i32)],
}

const BLOCK: Solid =
    Solid { rows: &["###", "###"], outline: &[(0, 0), (48, 0), (48, 32), (0, 32)] };

const SLAB: Solid = Solid { rows: &["___", "x#x"], outline: &[(0, 8), (48, 8), (48, 32), (0, 32)] };

const HILL: Solid = Solid {
    rows: &["../#ab.", "./#x##\\", "/######"],
    outline: &[(0, 48), (48, 0), (64, 0), (96, 16), (112, 32), (112, 48)],
};

fn shapes_of(kind: char) -> &'static [&'static [(i32, i32)]] {
    match kind {
        '/' => &[&[(0, 16), (16, 0), (16, 16)]],
        '\\' => &[&[(0, 0), (16, 16), (0, 16)]],
        'a' => &[&[(0, 0), (16, 8), (0, 8)], &[(0, 8), (16, 8), (16, 16), (0, 16)]],
        'b' => &[&[(0, 8), (16, 16), (0, 16)]],
        '_' => &[&[(0, 8), (16, 8), (16, 16), (0, 16)]],
        'x' => &[&[(0, 0), (16, 16), (0, 16)], &[(0, 0), (16, 0), (16, 16)]],
        _ => &[],
    }
}

/// The solid both ways, within a square of 112 px whose flips are the bits of `flips`.
struct Pair {
    tiles: World,
    whole: World,
    outline: Vec<Vec2>,
}

impl Pair {
    fn new(solid: &Solid, flips: u32) -> Self {
        let [transposes, flips_x, flips_y] = [1, 2, 4].map(|bit| flips & bit != 0);
        let place = |x: i32, y: i32, last: i32| {
            let (x, y) = if transposes { (y, x) } else { (x, y) };
            (if flips_x { last - x } else { x }, if flips_y { last - y } else { y })
        };
        let mut map = Tilemap::new(7, 7, 16).with_layer(TileLayer::new("level").solid(A));
        for (y, row) in (0..).zip(solid.rows) {
            for (x, name) in (0..).zip(row.chars()).filter(|&(_, name)| name != '.') {
                let add =
                    |kind: TileKind, shape: &&[_]| kind.shape_polygon(&corners(shape)).unwrap();
                map.set_kind(shapes_of(name).iter().fold(TileKind::new(name), add));
                let (x, y) = place(x, y, 6);
                let tile = Tile::new(x, y);
                map.set("level", tile, &name.to_string());
                _ = transposes && map.transpose("level", tile);
                _ = flips_x && map.flip_x("level", tile);
                _ = flips_y && map.flip_y("level", tile);
            }
        }
        let outline: Vec<_> = solid.outline.iter().map(|&(x, y)| place(x, y, 112)).collect();
        let (mut tiles, mut whole) = (World::new(), World::new());
        tiles.set_tilemap(map);
        put(&mut whole, 0, 0, polygon(&outline).layer(A));
        Self { tiles, whole, outline: corners(&outline) }
    }

    /// Whether a corner of one of the bodies goes exactly on to a corner of the solid, where either
    /// side is a right answer.
    fn meets_a_corner(&self, from: Vec2, motion: Vec2) -> bool {
        let own = corners(&[(4, 4), (4, -4), (0, 4), (2, 0), (2, 4), (4, 2), (4, -2), (2, -4)]);
        own.iter().flat_map(|&own| [from + own, from - own]).any(|own| {
            self.outline.iter().any(|&corner| {
                own.is_within(corner, motion.length())
                    && motion.cross(corner - own).abs() < fx!(0.001)
            })
        })
    }

    /// A point of the outline, often on a seam.
    fn on_outline(&self, rng: &mut Rng) -> Vec2 {
        let side = rng.range(0..self.outline.len() as u32) as usize;
        let (start, end) = (self.outline[side], self.outline[(side + 1) % self.outline.len()]);
        let steps = ((end - start).x.abs().max((end - start).y.abs()) / 8).to_int();
        start + (end - start) / steps * rng.range(0..=steps)
    }
}

fn pairs() -> impl Iterator<Item = Pair> {
    let unshaped = [Pair::new(&BLOCK, 0), Pair::new(&BLOCK, 7)];
    unshaped
        .into_iter()
        .chain((0..8).flat_map(|flips| [&SLAB, &HILL].map(|it| Pair::new(it, flips))))
}

fn on_lattice(rng: &mut Rng, reach: i32, step: i32) -> Vec2 {
    vec2(rng.range(-reach..=reach), rng.range(-reach..=reach)) * step
}

#[test]
fn a_ray_cannot_tell_joined_tiles_from_one_piece() {
    let (rng, mut hits, mut rays, mut unlike) = (&mut Rng::new(41), 0, 0, Vec::new());
    for (case, pair) in pairs().enumerate() {
        for _ in 0..300 {
            let step = rng.pick(&[1, 24]);
            let (on, motion) = (pair.on_outline(rng), on_lattice(rng, 2, step));
            let from = match rng.range(0..5) {
                0 => on,
                1 => on - motion / 2,
                2 => on + on_lattice(rng, 2, 8),
                // Where another ray has hit, rounding leaves it a hair in or out.
                3 if !pair.outline.contains(&on) => on + on_lattice(rng, 1, 1) * Fx::from_bits(64),
                _ => on + point_within(rng, 20),
            };
            let [found, expected] =
                [&pair.tiles, &pair.whole].map(|world| world.raycast(from, from + motion, A));
            let is_alike = found.zip(expected).map_or(found == expected, |(found, expected)| {
                found.point.is_within(expected.point, fx!(0.001))
                    && found.normal.is_within(expected.normal, fx!(0.001))
            });
            if !is_alike {
                unlike
                    .push(format!("case {case}, {from} by {motion}: {found:?}, not {expected:?}"));
            }
            hits += u32::from(found.is_some());
            rays += 1;
        }
    }
    assert!(unlike.is_empty(), "{}", unlike.join("\n"));
    assert!((rays / 4..rays * 3 / 4).contains(&hits), "too one-sided to mean much: {hits}");
}

#[test]
fn a_ray_on_a_seam_names_the_tile_that_it_heads_into_or_else_is_in() {
    let world = tiled(16, &["##", "##"]);
    let hit = |x, y| world.raycast(vec2(16, 8), vec2(x, y), A).unwrap().hit;
    assert_eq!([hit(0, 8), hit(32, 8), hit(16, 8)], [0, 1, 1].map(|x| Tile::new(x, 0).into()));
}

#[test]
fn a_mover_cannot_tell_joined_tiles_from_one_piece() {
    let (rng, mut touches, mut unlike) = (&mut Rng::new(42), 0, Vec::new());
    for (case, mut pair) in pairs().enumerate() {
        for (index, body) in bodies().into_iter().enumerate() {
            let id = put(&mut pair.tiles, 0, 0, body.clone().layer(B).mask(A));
            let twin = put(&mut pair.whole, 0, 0, body.clone().layer(B).mask(A));
            for run in 0..30 {
                // Exactly at a seam, or a few whole steps before it.
                let mut velocity = on_lattice(rng, 2, 2);
                let start = pair.on_outline(rng) + on_lattice(rng, 1, 4) - velocity * (run % 3);
                if pair.whole.place_meeting(twin, start) {
                    continue;
                }
                if run >= 24 {
                    velocity += point_within(rng, 2);
                }
                pair.tiles.set_position(id, start);
                for _ in 0..6 {
                    let from = pair.tiles.position(id);
                    pair.whole.set_position(twin, from);
                    let motion = [Motion::slide, Motion::walk][run as usize % 2](velocity);
                    let found = pair.tiles.move_and_slide(id, motion.clone());
                    let expected = pair.whole.move_and_slide(twin, motion);
                    let (end, twins_end) = (pair.tiles.position(id), pair.whole.position(twin));
                    // Only between two upright boxes is a move that ends just on a floor a landing.
                    let is_stopped_walk = run % 2 == 1 && end != from + velocity;
                    let is_alike = end.is_within(twins_end, fx!(0.01))
                        && (!is_stopped_walk || found.on_floor == expected.on_floor);
                    if !is_alike && !pair.meets_a_corner(from, velocity) {
                        unlike.push(format!(
                            "case {case}, run {run}, body {index} from {from} by {velocity}: \
                             {end} {found:?}, not {twins_end} {expected:?}"
                        ));
                    }
                    touches += u32::from(end != from + velocity);
                }
            }
        }
    }
    assert!(unlike.is_empty(), "{}", unlike.join("\n"));
    assert!(touches > 300, "too few touches to mean much: {touches}");
}

#[test]
fn any_body_runs_over_a_hill_of_tiles_at_full_speed() {
    for (flips, body) in [0, 2].into_iter().flat_map(|flips| bodies().map(|body| (flips, body))) {
        let Pair { tiles: mut world, .. } = Pair::new(&HILL, flips);
        let id = put(&mut world, 0, 0, body.clone());
        for speed in [fx!(1), fx!(2.3), fx!(4), fx!(16)] {
            world.set_position(id, vec2(8, -20));
            world.move_and_slide(id, Motion::walk(vec2(0, 99)));
            for speed in [speed, -speed] {
                for _ in 0..(96 / speed.abs()).to_int() {
                    let from = world.position(id);
                    let slide = world.move_and_slide(id, Motion::walk(vec2(speed, fx!(0.3))));
                    assert!(slide.on_floor && !slide.on_wall, "{body:?} from {from}: {slide:?}");
                    assert_eq!(world.position(id).x, from.x + speed);
                }
            }
        }
    }
}
