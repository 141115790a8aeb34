//! Tiles with shapes of their own: flips, parts, one-way, paths and state.

use crate::{counting::ALLOCATIONS, support::*};
use ratchet_sim::{DumpOptions, SavedState, prelude::*};

const HERE: Tile = Tile::new(1, 1);

fn kind(shapes: &[&[(i32, i32)]]) -> TileKind {
    let add = |kind: TileKind, shape: &&[_]| kind.shape_polygon(&corners(shape)).unwrap();
    shapes.iter().fold(TileKind::new("it"), add)
}

fn ramp() -> TileKind {
    kind(&[&[(0, 16), (16, 0), (16, 16)]])
}

/// ```text
/// #.
/// ##
/// ```
fn step_kind() -> TileKind {
    kind(&[]).shape_rect(Rect::ints(0, 0, 8, 8)).shape_rect(Rect::ints(0, 8, 16, 8))
}

/// One tile of a kind, from (16, 16) to (32, 32).
fn map_of(kind: TileKind) -> Tilemap {
    let mut map = Tilemap::new(3, 3, 16).with_layer("level").with_kind(kind);
    map.set("level", HERE, "it");
    map
}

fn world_of(map: Tilemap) -> World {
    let mut world = World::new();
    world.set_tilemap(map);
    world
}

#[test]
fn any_run_of_flips_moves_a_shape_as_it_moves_its_corners() {
    let (rng, mut hits) = (&mut Rng::new(31), 0);
    for case in 0..80 {
        let (width, height) = [(16, 16), (24, 14)][case % 2];
        let shapes = [&[(1, 2), (9, 1), (5, 13)][..], &[(10, 0), (16, 0), (16, 5), (10, 5)]];
        let mut map = map_of(kind(&shapes).solid(A)).with_tile_size(width, height);
        let (size, mut shapes) = (map.tile_size(), shapes.map(corners));
        for _ in 0..rng.range(0..5) {
            let flip = rng.range(0..3);
            let flips = [Tilemap::flip_x, Tilemap::flip_y, Tilemap::transpose];
            assert!(flips[flip as usize](&mut map, "level", HERE));
            for at in shapes.iter_mut().flatten() {
                let transposed = vec2(at.y * width / height, at.x * height / width);
                *at = [vec2(size.x - at.x, at.y), vec2(at.x, size.y - at.y), transposed]
                    [flip as usize];
            }
        }
        let mut entities = World::new();
        for shape in shapes {
            put(&mut entities, width, height, Collider::polygon(&shape).unwrap());
        }
        let tiles = world_of(map);
        for _ in 0..25 {
            let [from, to] = [(); 2].map(|()| size * fx!(1.5) + point_within(rng, 14));
            let answers = |world: &World| {
                let rect = world.query_rect(Rect::around(from, vec2(3, 2)), A);
                [world.query_point(from, A), world.query_circle(from, 2, A), rect]
                    .map(|hits| !hits.is_empty())
            };
            assert_eq!(answers(&tiles), answers(&entities), "case {case} at {from}");
            hits += u32::from(answers(&tiles)[0]);
            let end = |world: &World| world.raycast(from, to, A).map_or(to, |ray| ray.point);
            assert_near(end(&tiles), end(&entities));
        }
    }
    assert!(hits > 100, "too few hits to mean much: {hits}");
}

#[test]
fn an_empty_tile_is_not_flipped() {
    let mut map = map_of(ramp());
    assert!(!map.flip_x("level", Tile::new(0, 0)) && !map.transpose("level", Tile::new(-1, 9)));
    assert_eq!(map, map_of(ramp()));
}

#[test]
fn a_tile_of_several_shapes_is_one_hit_and_holds_its_own_seams() {
    let halves = kind(&[&[(0, 16), (16, 0), (16, 16)], &[(0, 16), (16, 0), (0, 0)]]);
    let world = world_of(map_of(halves.solid(A)));
    assert!(world.query_circle(vec2(20, 20), 30, A).tiles().eq([HERE]));
    for (x, y, is_in) in [(24, 24, true), (16, 16, true), (16, 31, true), (32, 20, false)] {
        assert_eq!(world.query_point(vec2(x, y), A).len(), usize::from(is_in), "{x}, {y}");
    }
}

#[test]
fn a_contact_or_a_move_takes_a_body_out_of_every_part() {
    let mut world = world_of(map_of(step_kind().solid(A)));
    let id = put(&mut world, 28, 20, Collider::rect(4, 4));
    assert_eq!(world.contact(id, HERE), None);
    // Up is the shortest way out of the lower part, and leads into the upper.
    world.set_position(id, vec2(20, 26));
    let contact = world.contact(id, HERE).unwrap();
    assert_eq!(contact.normal * contact.depth, vec2(-6, 0));

    world.set_position(id, vec2(25, 23));
    assert!(!world.move_and_slide(id, Vec2::ZERO).stuck);
    assert_near(world.position(id), vec2(26, 22));
}

#[test]
fn the_kind_or_the_layer_says_whether_shapes_are_solid() {
    let lands_at = |map: Tilemap, from_y: i32, speed: i32| {
        let mut world = world_of(map);
        let id = put(&mut world, 24, from_y, Collider::rect(4, 4).mask(A));
        world.move_and_slide(id, Motion::walk(vec2(0, speed)));
        world.position(id).y.round().to_int()
    };
    let ends = |map: Tilemap| (lands_at(map.clone(), 0, 50), lands_at(map, 50, -50));
    let level = || TileLayer::new("level").solid(A);
    assert_eq!(ends(map_of(ramp())), (50, 0));
    assert_eq!(ends(map_of(ramp().solid(B))), (50, 0));
    assert_eq!(ends(map_of(ramp().solid(A))), (20, 34));
    assert_eq!(ends(map_of(ramp().solid(A).one_way())), (20, 0));
    assert_eq!(ends(map_of(ramp()).with_layer(level())), (20, 34));
    assert_eq!(ends(map_of(ramp()).with_layer(level().one_way())), (20, 0));

    for (whole, expected) in [
        (TileKind::new("whole").solid(A), (14, 34)),
        (TileKind::new("whole").solid(A).one_way(), (14, 34)),
        (TileKind::new("whole").solid(B), (20, 34)),
    ] {
        let mut map = map_of(ramp().solid(A)).with_layer("over").with_kind(whole);
        map.set("over", HERE, "whole");
        assert_eq!(ends(map), expected);
    }
}

#[test]
fn a_shaped_tile_blocks_paths_unless_it_has_a_cost() {
    assert!(!map_of(ramp().solid(A)).is_walkable(HERE));
    assert_eq!(map_of(ramp().solid(A).cost(3)).move_cost(HERE), Some(3));
    assert!(map_of(ramp().one_way()).is_walkable(HERE));
}

#[test]
fn a_changed_kind_or_tile_size_shows_at_once() {
    let mut world = world_of(map_of(ramp().solid(A)));
    world.tilemap_mut().flip_y("level", HERE);
    let is_solid = |world: &World, x, y| !world.query_point(vec2(x, y), A).is_empty();
    assert!(!is_solid(&world, 17, 30));
    world.tilemap_mut().set_kind(step_kind().solid(A));
    assert!(is_solid(&world, 17, 30));
    let taller = world_of(world.tilemap().clone().with_tile_size(16, 32));
    assert!(is_solid(&taller, 17, 62) && !is_solid(&taller, 17, 40));
}

#[test]
fn shapes_are_hashed_saved_and_dumped() {
    let thirds = Rect::at(0, Fx::ratio(1, 3), 4, 2);
    let kinds = [kind(&[]), ramp(), step_kind(), ramp().shape_rect(thirds)];
    let simulations = kinds.map(|kind| logged(|world| world.set_tilemap(map_of(kind.solid(A)))).0);
    for (index, simulation) in simulations.iter().enumerate() {
        let hash = simulation.hash().unwrap();
        assert!(simulations[..index].iter().all(|other| other.hash().unwrap() != hash));
        let (mut loaded, ()) = logged(|_| ());
        let saved = SavedState::from_bytes(simulation.save().unwrap().as_bytes()).unwrap();
        loaded.load(&saved).unwrap();
        assert_eq!(loaded.hash().unwrap(), hash);
        assert_eq!(loaded.world().tilemap().kind("it"), simulation.world().tilemap().kind("it"));
    }
    let dump = simulations[1].save().unwrap().dump(&DumpOptions::new().tiles(true)).unwrap();
    assert!(dump.contains("0,16 16,0 16,16"), "{dump}");
}

#[test]
fn bad_shapes_are_refused_by_name() {
    let concave = corners(&[(0, 0), (8, 4), (16, 0), (8, 16)]);
    let error = kind(&[]).shape_polygon(&concave).unwrap_err().to_string();
    assert!(error.contains(r#"tile kind "it": a polygon is concave at (8, 4)"#), "{error}");
    let full = (0..64).fold(kind(&[]), |kind, _| kind.shape_rect(Rect::ints(0, 0, 1, 1)));
    assert!(full.shape_polygon(&concave).unwrap_err().to_string().contains("no more than 64"));

    let stored = serde_json::to_string(&map_of(ramp())).unwrap();
    for (corner, cause) in [("17,0", "outside the 16x16"), ("x", "not a list"), ("8,16", "area")] {
        let forged = serde_json::from_str::<Tilemap>(&stored.replace("16,0", corner));
        let error = forged.unwrap_err().to_string();
        assert!(error.contains(r#"tile kind "it""#) && error.contains(cause), "{error}");
    }
}

#[test]
#[should_panic(expected = "the corner (17, 0) of a collision shape is outside the 16x16 tile")]
fn a_shape_must_lie_within_its_tile() {
    map_of(kind(&[]).shape_rect(Rect::ints(0, 0, 17, 4)));
}

#[test]
#[should_panic(expected = "outside the 16x8 tile")]
fn a_tile_cannot_shrink_past_its_shapes() {
    _ = map_of(ramp()).with_tile_size(16, 8);
}

#[test]
fn warm_moves_and_queries_among_shapes_allocate_nothing() {
    let mut world = world_of(map_of(ramp().shape_rect(Rect::ints(0, 8, 8, 8)).solid(A)));
    let id = put(&mut world, 0, 0, Collider::circle(3));
    let mut allocations = || {
        let before = ALLOCATIONS.get();
        world.set_position(id, vec2(23, 23));
        assert!(
            world.contact(id, HERE).is_some() && !world.query_point(vec2(30, 30), A).is_empty()
        );
        assert!(world.move_and_slide(id, Motion::walk(vec2(2, 1))).on_floor);
        assert!(world.raycast(vec2(24, 0), vec2(24, 40), A).is_some());
        ALLOCATIONS.get() - before
    };
    assert!(allocations() > 0, "the counter works");
    allocations();
    assert_eq!(allocations(), 0);
}
