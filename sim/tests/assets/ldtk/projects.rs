use super::{FRONT, GRID, HALL, HOUSE, edited, files, list, load};
use crate::{assert_refused, painted_png, windows_forms};
use ratchet_sim::{AssetList, MapShape, Properties, Rng, prelude::*};
use serde_json::{Value, json};

fn listed(properties: &Properties) -> Vec<String> {
    properties.iter().map(|(name, value)| format!("{name}={value}")).collect()
}

#[test]
fn each_level_is_a_map_that_knows_its_place_and_its_neighbours() {
    let assets = load(HOUSE).unwrap();
    assert_eq!(assets.levels("house"), ["house/Hall", "house/Attic"]);
    let hall = assets.map("house/Hall").unwrap();
    assert_eq!((assets.map("house"), hall.background()), (Ok(hall), Some(Color::hex(0x102030))));
    assert_eq!(
        listed(hall.tilemap().properties()).join(" "),
        "ldtk.depth=0 ldtk.name=Hall ldtk.neighbors.0.map=house/Attic ldtk.neighbors.0.side=n \
         ldtk.x=48 ldtk.y=-16 song=hall.ogg"
    );
    assert_eq!(assets.warnings(), []);
}

#[test]
fn levels_may_be_in_worlds_and_in_files_of_their_own() {
    let levels = &HOUSE.parse::<Value>().unwrap()["levels"];
    let worlds = json!({ "levels": [], "worlds": [{ "identifier": "Day", "levels": levels }] });
    let assets = load(edited(&[("", worlds)])).unwrap();
    assert_eq!(assets.levels("house"), ["house/Day/Hall", "house/Day/Attic"]);

    let heading = json!({ "layerInstances": null, "externalRelPath": "house/Hall.ldtkl" });
    let project = files(edited(&[(HALL, heading)]));
    let with_hall = |text: String| project.clone().file("maps/house/Hall.ldtkl", text);
    let separate = list(with_hall(levels[0].to_string())).load(None).unwrap();
    assert_eq!(separate.fingerprints(), load(HOUSE).unwrap().fingerprints());
    for (files, expected) in [
        (project.clone(), ": a level of maps/house.ldtk: there is no such file"),
        (with_hall("{\n".into()), ":2: the file is cut short"),
        (with_hall(levels[0].to_string().replace(",4]", "]")), ": level \"Hall\": layer"),
    ] {
        assert_refused(list(files).load(None), &format!("maps/house/Hall.ldtkl{expected}"));
    }
    let alone = AssetList::new(with_hall(String::new())).map("hall", "maps/house/Hall.ldtkl");
    assert_refused(alone.load(None), "maps/house/Hall.ldtkl: this is one level");
}

#[test]
fn a_value_is_solid_or_costly_by_its_name_or_that_of_its_group() {
    let mut world = World::with_info(&GameInfo::new("test").assets(list(files(HOUSE)))).unwrap();
    world.load_map("house/Hall");
    let map = world.tilemap();
    let names = map.tiles().map(|tile| map.get("Collisions", tile).map_or("", TileKind::name));
    assert!(names.eq(["", "move_cost_4", "One_way", "walls", "walls", "Collisions:4"]));
    let costs = map.tiles().map(|tile| map.move_cost(tile));
    assert!(costs.eq([Some(1), Some(4), Some(1), None, None, Some(1)]));
    let solid =
        map.tiles().map(|tile| !world.query_point(map.center_of(tile), Layers::ALL).is_empty());
    assert!(solid.eq([false, false, true, true, true, false]));
    assert_eq!(
        listed(map.kind("walls").properties()),
        ["ldtk.group=Solid", "ldtk.value=1", "solid=true"]
    );
}

#[test]
fn a_tile_takes_its_name_and_its_settings_from_its_tags() {
    let assets = load(HOUSE.replace("Glass", "Blocked")).unwrap();
    let map = assets.map("house").unwrap().tilemap();
    assert!(map.is("Front", Tile::new(1, 0), "Blocked") && !map.is_walkable(Tile::new(1, 0)));
    assert_eq!(map.kind("Blocked").properties().text("ldtk.data"), Some("thin"));
}

#[test]
fn a_coarse_int_grid_fills_the_tiles_of_a_finer_one() {
    let coarse = json!({
        "__type": "IntGrid", "layerDefUid": 3, "__tilesetDefUid": null, "gridTiles": [],
        "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 1],
    });
    let assets = load(edited(&[(FRONT, coarse)])).unwrap();
    let map = assets.map("house").unwrap().tilemap();
    assert_eq!(map.tile_size(), vec2(8, 8));
    assert!(map.tiles_of("Front", "walls").eq([Tile::new(2, 0), Tile::new(2, 1)]));
}

#[test]
fn entities_are_objects_and_their_fields_are_properties() {
    let assets = load(HOUSE).unwrap();
    let [bat, door] = assets.map("house").unwrap().objects() else { panic!() };
    assert_eq!((bat.id(), bat.class(), bat.layer()), (1, "Bat", "Things"));
    assert_eq!((bat.shape(), bat.rect()), (MapShape::Rect, Rect::ints(102, 3, 4, 4)));
    assert_eq!(
        listed(bat.properties()).join(" "),
        "awake=true guards=2 guards.map=house/Hall icon=art/bricks.png#1,1,17x8 ldtk.iid=bat \
         ldtk.tags.foe=true life=3 loot.0=Key loot.1= route.0.x=106 route.0.y=10 says=a\nb \
         skin=#ff0000 speed=0.1"
    );
    assert!(assets.sprite_id(bat.properties().text("icon").unwrap()).is_ok());
    // Its picture fits inside, and stands on its pivot.
    assert_eq!((door.id(), door.rect()), (2, Rect::ints(100, 0, 16, 32)));
    assert_eq!((door.transform().position, door.transform().scale), (vec2(108, 24), vec2(2, 2)));
    assert!(door.look().is_some());
    let before_1_0 =
        HOUSE.replace(r#""x": 1, "y": 10, "w": 8, "h": 8"#, r#""srcRect": [1, 10, 8, 8]"#);
    assert!(before_1_0 != HOUSE && load(before_1_0).unwrap().map("house") == assets.map("house"));
}

#[test]
fn a_fingerprint_ignores_paint_and_spelling_and_is_of_one_level() {
    let expected = load(HOUSE).unwrap().fingerprints();
    let repainted = files(edited(&[])).file("art/bricks.png", painted_png(24, 19, 7));
    assert_eq!(list(repainted).load(None).unwrap().fingerprints(), expected);
    for text in windows_forms(HOUSE) {
        assert_eq!(load(text).unwrap().fingerprints(), expected);
    }
    let changed = load(HOUSE.replace("1, 1, 4]", "1, 0, 4]")).unwrap().fingerprints();
    let names = changed.iter().filter(|it| !expected.contains(it)).map(|(name, _)| name);
    assert!(names.eq(["map house", "map house/Hall"]));
}

#[test]
fn what_may_not_be_as_meant_gets_a_warning() {
    let background = |path: &str, scale: i32| {
        let placing = json!({ "topLeftPx": [0, 0], "scale": [scale, 1], "cropRect": [0, 0, 8, 8] });
        edited(&[(HALL, json!({ "bgRelPath": path, "__bgPos": placing }))])
    };
    let scaled = json!({ "parallaxFactorX": 0.5, "parallaxScaling": true });
    let plain = HOUSE.replace("Solid", "Rock").replace("One_way", "a").replace("move_cost_4", "b");
    for (project, expected) in [
        (HOUSE.replace("One_way", "OneWay"), "does not read the name \"OneWay\", only \"one_way\""),
        (plain, "no value of the layer \"Collisions\" is solid"),
        (
            HOUSE.replace("\"pxHei\": 19", "\"pxHei\": 9"),
            "is 24x19, and the tileset was saved for 24x9",
        ),
        (HOUSE.replace("\"w\": 17", "\"w\": 99"), "a picture is left out"),
        (HOUSE.replace("Iid\": \"door", "Iid\": \"gate"), "the entity gate, which is gone"),
        (edited(&[(FRONT, json!({ "__tilesetDefUid": 10 }))]), "has tiles but no image file"),
        (edited(&[("/defs/layers/0", scaled)]), "\"Front\" is not scaled with its parallax"),
        (background("../art/bricks.png", 2), "the background is left out: a scaled image"),
        (background("sky.png", 1), "the background is left out: an image of maps/house.ldtk"),
    ] {
        let assets = load(project).unwrap();
        let warnings = assets.warnings();
        assert!(matches!(warnings, [only] if only.message().contains(expected)), "{warnings:?}");
    }
}

#[test]
fn mistakes_name_the_place_and_the_cause() {
    let grid = ": level \"Hall\": layer \"Collisions\": ";
    let front = ": level \"Hall\": layer \"Front\": ";
    let bat = ": level \"Hall\": Bat at (2, 3): the field ";
    let solid_glass = HOUSE.replace("Glass", "Solid");
    for (project, place, cause) in [
        (HOUSE.replace("\"Tiles\"", "\"Stamps\""), ":29: ", "unknown variant `Stamps`"),
        (HOUSE.replace("\"__gridSize\": 4", "\"__gridSize\": 0"), ":35: ", "invalid value"),
        (HOUSE.replace("#FF0000\", \"g", "red\", \"g"), ":11: ", "\"red\" is not a colour"),
        (HOUSE.replace("\"intGridCsv\": [0", "\"intGrid\": [0"), ":61: ", "missing field"),
        (HOUSE.replace("1, 1, 4]", "1, 1]"), grid, "it has 5 values, and 3x2 needs 6"),
        (HOUSE.replace("1, 1, 4]", "1, 1, 7]"), grid, "at (2, 1): the layer defines no value 7"),
        (HOUSE.replace("cost_4", "cost_0"), grid, "\"move_cost_0\": the property \"move_cost\" is"),
        (
            edited(&[(GRID, json!({ "__pxTotalOffsetX": 3 }))]),
            grid,
            "at (2, 0): solid tiles are not",
        ),
        (edited(&[(GRID, json!({ "layerDefUid": 8 }))]), grid, "the project defines no layer 8"),
        (edited(&[(FRONT, json!({ "__tilesetDefUid": 8 }))]), front, "there is no tileset 8"),
        (
            HOUSE.replace("[10, 1]", "[28, 1]"),
            front,
            "at (8, 0): art/bricks.png (24x19) has no tile",
        ),
        (
            solid_glass.replace("[8, 0]", "[9, 0]"),
            front,
            "at (9, 0): a solid tile must fill one cell",
        ),
        (HOUSE.replace("\"__value\": 3", "\"__value\": 3.5"), bat, "\"life\": 3.5 is not a whole"),
        (HOUSE.replace("0.1", "1e99"), bat, "\"speed\": 1e99 is not a number in range"),
        (edited(&[(HALL, json!({ "pxWid": 99999 }))]), ": level \"Hall\": ", "the map is 12500x2"),
        (HOUSE.replace("\"Attic\"", "\"Hall\""), ": ", "two maps are named \"house/Hall\""),
        (edited(&[("", json!({ "levels": [] }))]), ": ", "the project has no levels"),
    ] {
        assert_refused(load(project), &format!("maps/house.ldtk{place}{cause}"));
    }
}

#[test]
fn random_numbers_never_panic() {
    let numbers = ["0", "-1", "1", "0.5", "255", "65535", "2147483647", "-2147483648", "null"];
    let (mut rng, mut loaded) = (Rng::new(1), 0);
    for _ in 0..600 {
        let mut text = HOUSE.to_owned();
        for _ in 0..rng.range(1..3) {
            let from = rng.range(0..text.len() as u32) as usize;
            let Some(start) = text[from..].find(char::is_numeric).map(|at| from + at) else {
                break;
            };
            let length = text[start..].find(|letter: char| !letter.is_numeric()).unwrap();
            text.replace_range(start..start + length, rng.pick(&numbers));
        }
        match load(text) {
            Ok(_) => loaded += 1,
            Err(error) => assert!(error.file().is_some(), "{error}"),
        }
    }
    assert!((60..540).contains(&loaded), "{loaded} loaded");
}
