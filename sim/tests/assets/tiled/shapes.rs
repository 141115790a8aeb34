//! Collision shapes from the collision editor.

use super::{
    assert_warns,
    maps::{CSV, layer, list, solid, tmx, with_first_tile},
    warnings,
};
use ratchet_sim::{Assets, Error, Rng, prelude::*};

const RAMP: &str = r#"<object y="16"><polygon points="0,0 16,-16 16,0"/></object>"#;
const PLACE: &str = "art/cave.tsx:6: tile 0 of \"cave\": ";

fn drawn(objects: &str) -> String {
    with_first_tile(&format!("<objectgroup>{objects}</objectgroup>"))
}

fn polygon(points: &str) -> String {
    format!(r#"<object><polygon points="{points}"/></object>"#)
}

/// The first tile of the tileset is at (0, 0), with these flips.
fn map(flips: u32) -> String {
    tmx(&layer("ground", &CSV.replace("\n1,", &format!("{},", 1 | flips << 29))))
}

fn load(map: &str, tileset: &str) -> Result<Assets, Error> {
    list(map, tileset).load(None)
}

fn world(map: &str, tileset: &str) -> World {
    let mut world = World::with_info(&GameInfo::new("test").assets(list(map, tileset))).unwrap();
    world.load_map("cave");
    world
}

fn is_solid_at(world: &World, point: Vec2) -> bool {
    !world.query_point(point, Layers::ALL).is_empty()
}

fn shapes(assets: &Assets) -> String {
    let kind = assets.map("cave").unwrap().tilemap().kind("cave:0");
    assert!(kind.is_solid());
    let corners =
        |shape: &[Vec2]| Vec::from_iter(shape.iter().map(|at| format!("{},{}", at.x, at.y)));
    Vec::from_iter(kind.shapes().map(|shape| corners(shape).join(" "))).join("; ")
}

#[test]
fn boxes_and_polygons_are_the_shapes_of_the_kind() {
    let half = r#"<object y="8" width="16" height="8"/>"#;
    for (objects, expected) in [
        (half, "0,8 16,8 16,16 0,16"),
        (RAMP, "0,16 16,0 16,16"),
        (
            &format!(r#"{half}{RAMP}<object x="3"><point/></object><object/>"#),
            "0,8 16,8 16,16 0,16; 0,16 16,0 16,16",
        ),
        (r#"<object x="16" width="16" height="4" rotation="90"/>"#, "12,0 16,0 16,16 12,16"),
        (r#"<object><polyline points="0,0 0,8 8,0 0,0"/></object>"#, "0,0 8,0 0,8"),
        (r#"<object x="-0.5" y="8" width="17" height="9"/>"#, "0,8 16,8 16,16 0,16"),
        (&polygon("0,0 8,0 16,0 16,16 0,16"), ""),
    ] {
        let assets = load(&map(0), &drawn(objects)).unwrap();
        assert_eq!((shapes(&assets), warnings(&assets)), (expected.to_owned(), vec![]));
    }
}

#[test]
fn round_shapes_are_polygons_that_reach_their_boxes() {
    for (form, corners, is_full) in [("ellipse", 16, false), ("capsule", 18, true)] {
        let round = format!(r#"<object x="1" y="2" width="14" height="4.5"><{form}/></object>"#);
        let world = world(&map(0), &drawn(&round));
        let shapes = Vec::from_iter(world.tilemap().kind("cave:0").shapes());
        assert!(matches!(shapes[..], [only] if only.len() == corners), "{shapes:?}");
        assert!([vec2(1, fx!(4.25)), vec2(15, fx!(4.25))].iter().all(|it| shapes[0].contains(it)));
        assert_eq!(is_solid_at(&world, vec2(3, fx!(2.25))), is_full);
    }
}

#[test]
fn a_slope_flips_with_its_tile() {
    // Tiled's flips, from the highest bit: x, y, and the diagonal, which comes first.
    let wedge = drawn(&polygon("0,0 16,0 0,6"));
    let spots = [(9, 1), (1, 9), (9, 15), (1, 7), (7, 1), (15, 9), (7, 15), (15, 7)];
    for (flips, (x, y)) in (0..).zip(spots) {
        let world = world(&map(flips), &wedge);
        // Two pixels from its long edge, the wedge is solid only near its thick end.
        let (along, inward) = match flips & 1 {
            0 => (vec2(x - 8, 0) * 4, vec2(0, 8 - y).normalize()),
            _ => (vec2(0, y - 8) * 4, vec2(8 - x, 0).normalize()),
        };
        let spot = vec2(x, y) + inward;
        assert!(is_solid_at(&world, spot - along) && !is_solid_at(&world, spot + along), "{flips}");
    }
}

/// By counting the sides that a ray to the right crosses.
fn is_within(corners: &[(i32, i32)], x: f64, y: f64) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed = sides.filter(|&(&(ax, ay), &(bx, by))| {
        let [ax, ay, bx, by] = [ax, ay, bx, by].map(f64::from);
        (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
    });
    crossed.count() % 2 == 1
}

#[test]
fn a_concave_polygon_is_solid_exactly_where_it_is_drawn() {
    let (mut rng, mut concave) = (Rng::new(1), 0);
    for _ in 0..600 {
        // A coarse grid gives many corners that touch, or lie in line.
        let mut coordinate = || rng.range(-1..6) * 4;
        let corners = [(); 6].map(|()| (coordinate(), coordinate()));
        let tileset = drawn(&polygon(&corners.map(|(x, y)| format!("{x},{y}")).join(" ")));
        let Ok(assets) = load(&map(0), &tileset) else { continue };
        concave += i32::from(shapes(&assets).contains(';'));
        let world = world(&map(0), &tileset);
        for Tile { x, y } in Tile::area(Tile::new(0, 0), Tile::new(7, 7)) {
            let point = vec2(x * 2, y * 2) + vec2(fx!(0.371), fx!(0.613));
            let expected = is_within(&corners, f64::from(x * 2) + 0.371, f64::from(y * 2) + 0.613);
            assert_eq!(is_solid_at(&world, point), expected, "{corners:?} at {point}");
        }
    }
    assert!(concave > 30, "{concave}");
}

#[test]
fn shapes_follow_a_picture_that_is_scaled_or_larger_than_its_cell() {
    let low = map(0).replace("tileheight=\"16", "tileheight=\"8");
    let trunk = drawn(r#"<object x="2" y="10" width="4" height="6"/>"#);
    assert_eq!(shapes(&load(&low, &trunk).unwrap()), "2,2 6,2 6,8 2,8");
    let scaled = trunk.replace("<tileset", "<tileset tilerendersize=\"grid\"");
    assert_eq!(shapes(&load(&low, &scaled).unwrap()), "2,5 6,5 6,8 2,8");

    let cut = load(&low, &drawn(RAMP)).unwrap();
    assert_eq!(shapes(&cut), "0,8 8,0 16,0 16,8");
    assert_warns(&cut, &format!("{PLACE}its collision shapes are cut off"));
    let flipped = |flips| load(&map(flips).replace("tileheight=\"16", "tileheight=\"8"), &trunk);
    assert!(flipped(4).is_ok());
    assert!(flipped(2).unwrap_err().message().contains("cannot be flipped this way"));
}

#[test]
fn a_shape_may_be_one_way() {
    let one_way = solid(true).replace("solid", "one_way");
    let assets = load(&map(0), &drawn(&RAMP.replace("<poly", &(one_way + "<poly")))).unwrap();
    assert_eq!(shapes(&assets), "0,16 16,0 16,16");
    assert!(assets.map("cave").unwrap().tilemap().is_walkable(Tile::new(0, 0)));
}

#[test]
fn a_property_of_the_tile_overrules_its_shapes_with_a_warning() {
    for name in ["solid", "one_way"] {
        let property = solid(true).replace("solid", name);
        let tileset = with_first_tile(&format!("{property}<objectgroup>{RAMP}</objectgroup>"));
        let assets = load(&map(0), &tileset).unwrap();
        let plain = load(&map(0), &with_first_tile(&property)).unwrap();
        assert_eq!(assets.fingerprints(), plain.fingerprints());
        assert_warns(&assets, &format!("{PLACE}the whole cell is solid, as {name:?} overrules"));
    }
}

#[test]
fn what_cannot_collide_as_it_is_drawn_is_refused_by_name() {
    let one_way = format!("<object width=\"1\" height=\"1\">{}</object>", solid(true));
    let many = Vec::from_iter((0..70).map(|x| format!("{x},{}", x * x))).join(" ");
    for (objects, cause) in [
        (&*RAMP.replace("polygon", "polyline"), "an open polyline is not supported"),
        (&polygon("0,0 16,16 16,0 0,16"), "crosses or touches itself"),
        (&polygon("0,0 16,0 16,16 8,0 0,16"), "crosses or touches itself"),
        (&polygon("0,0 8,8"), "no area within its cell"),
        (r#"<object x="20" width="8" height="8"/>"#, "no area within its cell"),
        (&polygon(&many), "over 64 corners"),
        (&(one_way.replace("solid", "one_way") + RAMP), "are one-way, and some are not"),
    ] {
        let error = load(&map(0), &drawn(objects)).expect_err(cause);
        assert!(error.message().contains(cause) && error.help().is_some(), "{error}");
        assert_eq!((error.file(), error.line()), (Some("art/cave.tsx"), Some(6)));
    }
    let taken = with_first_tile(&solid(true).replace("solid", "ratchet.shapes"));
    assert!(load(&map(0), &taken).unwrap_err().message().contains("is the engine's own"));
}
