use crate::{at, drawn};
use ratchet_sim::{Properties, prelude::*};
use std::collections::BTreeMap;

#[test]
fn negative_positions_round_down_to_their_tile() {
    let map = Tilemap::new(4, 4, 16);
    let columns = [fx!(-17), fx!(-16), fx!(-1), fx!(-0.01), fx!(0), fx!(15.99), fx!(16)];
    assert_eq!(columns.map(|x| map.tile_at(vec2(x, 0)).x), [-2, -1, -1, -1, 0, 0, 1]);
}

#[test]
fn tiles_off_the_map_read_as_empty_and_ignore_writes() {
    let mut map = drawn(&["##", "##"]);
    let before = map.clone();
    for tile in [at(-1, 0), at(2, 0), at(0, 2), at(i32::MIN, i32::MAX)] {
        assert_eq!((map.get("ground", tile), map.move_cost(tile)), (None, None));
        assert!(!map.set("ground", tile, "1") && !map.clear("ground", tile));
    }
    map.fill_area("ground", at(5, 0), at(9, 1), "1");
    assert_eq!(map, before);
}

#[test]
fn a_box_that_only_touches_a_tile_is_not_over_it() {
    let map = Tilemap::new(4, 4, 16).with_tile_size(16, 8);
    assert_eq!(map.tiles_over(Rect::ints(-40, 8, 72, 8)).collect::<Vec<_>>(), [at(0, 1), at(1, 1)]);
    assert_eq!(map.tiles_over(Rect::ints(64, 0, 9, 9)).count(), 0);
    assert_eq!(map.bounds(), Rect::ints(0, 0, 64, 32));
}

#[test]
#[should_panic(expected = "the tilemap has no layer \"grund\"\n  help: its layers are ground")]
fn an_unknown_layer_is_named_with_the_known_ones() {
    drawn(&["."]).get("grund", at(0, 0));
}

#[test]
#[should_panic(expected = "the map is 4097x1 tiles")]
fn a_map_past_the_limit_is_refused() {
    Tilemap::new(4097, 1, 16);
}

#[test]
#[should_panic(expected = "tile kind \"lava\": the game has no sprite \"lava\"")]
fn a_kind_added_in_play_has_its_sprite_checked() {
    let mut world = World::new();
    world.set_tilemap(drawn(&["."]));
    world.update_world();
    world.tilemap_mut().set_kind(TileKind::new("lava").sprite("lava"));
    world.update_world();
}

#[test]
fn a_property_of_another_type_is_never_taken_for_an_absent_one() {
    let properties = Properties::from_iter([("speed", "1,5"), ("hp", " 3 "), ("unset", "")]);
    assert_eq!(
        ["hp", "unset", "absent"].map(|name| properties.integer(name)),
        [Some(3), None, None]
    );
    let readers: [fn(&Properties); 4] = [
        |it| _ = it.integer("speed"),
        |it| _ = it.number("speed"),
        |it| _ = it.color("speed"),
        |it| _ = it.flag("speed"),
    ];
    for read in readers {
        let panic = std::panic::catch_unwind(|| read(&properties)).unwrap_err();
        let message = panic.downcast::<String>().unwrap();
        assert!(message.starts_with("the property \"speed\" is \"1,5\", not "), "{message}");
    }
}

#[test]
fn the_topmost_layer_that_states_a_cost_decides() {
    let mut map = drawn(&["###3"])
        .with_layer("above")
        .with_layer(TileLayer::new("walls").solid(Layers::bit(0)))
        .with_kind(TileKind::new("flower"));
    map.set("above", at(0, 0), "2");
    map.set("above", at(1, 0), "flower");
    assert_eq!(map.move_cost(at(3, 0)), Some(3));
    map.set("walls", at(3, 0), "flower");
    assert_eq!([0, 1, 2, 3].map(|x| map.move_cost(at(x, 0))), [Some(2), None, None, None]);
}

#[test]
fn random_edits_match_a_plain_model_and_leave_clones_alone() {
    let blank = drawn(&[".".repeat(70).as_str(); 67]);
    let (mut rng, mut map, mut model) = (Rng::new(3), blank.clone(), BTreeMap::new());
    let mut history = Vec::new();
    for _ in 0..40 {
        let [a, b] = [(); 2].map(|()| at(rng.range(-9..80), rng.range(-9..80)));
        let kind = rng.pick(&["#", "1", "7"]);
        if rng.chance(Fx::HALF) {
            map.fill_area("ground", a, b, kind);
            model.extend(
                Tile::area(a, b).filter(|&tile| map.contains(tile)).map(|tile| (tile, kind)),
            );
        } else if map.clear("ground", a) {
            model.remove(&a);
        }
        history.push((map.clone(), model.clone()));
    }
    for (map, model) in history {
        let mut rebuilt = blank.clone();
        for (&tile, kind) in &model {
            assert!(map.is("ground", tile, kind));
            rebuilt.set("ground", tile, kind);
        }
        assert_eq!(map.count("ground") as usize, model.len());
        assert_eq!(map, rebuilt, "the digest is of the tiles, not of how they came to be");
        let stored = serde_json::to_string(&map).unwrap();
        assert_eq!(serde_json::from_str::<Tilemap>(&stored).unwrap(), map);
    }
}

#[test]
fn one_tile_of_the_largest_map_changes_its_digest_and_changes_it_back() {
    let mut map = Tilemap::new(4096, 4096, 8).with_layer("ground");
    ["grass", "sand"].into_iter().for_each(|name| map.set_kind(TileKind::new(name)));
    map.fill("ground", "grass");
    let before = map.clone();
    map.set("ground", at(4095, 4095), "sand");
    assert_ne!(map, before);
    map.set("ground", at(4095, 4095), "grass");
    assert_eq!((map.count("ground"), map), (4096 * 4096, before));
}

#[test]
fn a_stored_map_with_bad_rows_is_refused() {
    let stored = serde_json::to_string(&drawn(&["##."])).unwrap();
    assert!(stored.contains("[\"2*1 0\"]"), "{stored}");
    for row in ["2*1", "4*1", "3*13", "0*1 3*1", "3*0h", "", "4294967295*1", "3*1\",\"3*1"] {
        let error = serde_json::from_str::<Tilemap>(&stored.replace("2*1 0", row)).unwrap_err();
        assert!(error.to_string().starts_with("layer \"ground\""), "{row}: {error}");
    }
}

#[test]
fn the_digest_is_as_the_manual_defines_it() {
    let hash = twox_hash::XxHash3_64::oneshot;
    let numbers =
        |numbers: &[i64]| numbers.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<u8>>();
    let mix = |a: u64, b: u64| hash(&numbers(&[a.cast_signed(), b.cast_signed()]));
    let mut map = Tilemap::new(33, 2, 16).with_layer("g").with_kind(TileKind::new("k").cost(3));
    map.set("g", at(32, 1), "k");

    let kind = numbers(&[-1, 0, 0, 0, 0, 0, 0, -1, 0, 3, 0]);
    let layer = numbers(&[0, 1, 0xffff_ffff, 0, 0, 1 << 32, 1 << 32, -1, 0, 0, 0, 0, 0]);
    let one_named = |name: &[u8]| [&numbers(&[1, 1]), name].concat();
    let legend = hash(&[one_named(b"k"), kind, one_named(b"g"), layer, numbers(&[0])].concat());
    let mut second_chunk = [0; 4096];
    second_chunk[32 * 4] = 1;
    let tiles = mix(0, hash(&[0; 4096])).wrapping_add(mix(1, hash(&second_chunk)));
    let digest = [0, 0, 33, 2, 16, 16, tiles].into_iter().fold(legend, mix);
    assert_eq!(format!("{map:?}"), format!("Tilemap(33x2, 1 tiles set, digest {digest:016x})"));
}
