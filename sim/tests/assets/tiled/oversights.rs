//! What an author may get wrong, or a reader overlook, without either noticing.

use super::{
    assert_warns, list_of,
    maps::{CSV, OBJECTS, TILESET, layer, list, load, solid, tmx, with_first_tile},
    warnings,
};
use crate::assert_refused;
use ratchet_sim::{MapObject, prelude::*};

fn property(name: &str) -> String {
    solid(true).replace("solid", name)
}

#[test]
fn a_map_has_the_fingerprints_that_the_first_release_gave_it() {
    let far = layer("far", &(solid(false) + CSV)).replace("<layer", "<layer parallaxx=\"0.3\"");
    let animated = r#"<objectgroup><object gid="4" x="3.14159265" y="16"/></objectgroup>"#;
    let assets = load(tmx(&(far + &layer("ground", CSV) + OBJECTS + animated))).unwrap();
    for (name, released) in
        [("map cave", 0x8162_144c_1cf6_85c5), ("sprite art/cave.png#16x16", 0x7e5e_7ca6_464a_2f11)]
    {
        assert!(assets.fingerprints().contains(&(name.to_owned(), released)), "{name}");
    }
    assert_eq!(warnings(&assets), [""; 0]);
}

#[test]
fn a_property_that_is_nearly_a_setting_gets_a_warning() {
    let ground = tmx(&layer("ground", CSV));
    for (written, meant) in [
        ("Solid", "solid"),
        ("solid ", "solid"),
        ("soild", "solid"),
        ("isSolid", "solid"),
        ("oneWay", "one_way"),
        ("Collision Layer", "collision_layer"),
        ("move-cost", "move_cost"),
        ("BLOCKED", "blocked"),
    ] {
        let assets = list(&*ground, with_first_tile(&property(written))).load(None).unwrap();
        let cause = format!("the engine does not read the property {written:?}, only {meant:?}");
        assert_warns(&assets, &format!("art/cave.tsx:6: tile 0 of \"cave\": {cause}"));
        assert!(assets.map("cave").unwrap().tilemap().is_walkable(Tile::new(0, 0)));
    }
    let grouped = format!("<group>{}{}</group>", property("Depth"), layer("top", CSV));
    let assets = load(tmx(&grouped)).unwrap();
    assert_warns(&assets, "maps/1.tmx:4: layer \"top\": the engine does not read the property");
    for word in ["locked", "cost", "Depth"] {
        let assets = list(&*ground, with_first_tile(&property(word))).load(None).unwrap();
        assert_eq!(warnings(&assets), [""; 0]);
    }
}

#[test]
fn an_image_of_another_size_than_stated_is_named_with_both() {
    let map = tmx(&layer("ground", CSV));
    let grown = list(&*map, TILESET.replace("height=\"32", "height=\"16")).load(None).unwrap();
    let sizes = "art/cave.png is 32x32, and the tileset was saved for";
    assert_warns(&grown, &format!("art/cave.tsx:2: {sizes} 32x16"));
    assert_eq!(grown.fingerprints(), load(&*map).unwrap().fingerprints());

    let wide = TILESET.replace("width=\"32", "width=\"48").replace("columns=\"2", "columns=\"3");
    let tall = TILESET.replace("height=\"32", "height=\"48");
    for (tileset, stated) in [(wide, "48x32"), (tall, "32x48")] {
        let error = list(map.replace("1,0,2", "1,6,2"), tileset).load(None).unwrap_err();
        assert!(error.message().ends_with(&format!("{sizes} {stated}")), "{error}");
    }
}

#[test]
fn a_file_property_is_a_path_from_the_map_wherever_it_is_written() {
    let file = |name: &str, path: &str| {
        format!(r#"<properties><property name="{name}" type="file" value="{path}"/></properties>"#)
    };
    let template = format!("<template><object>{}</object></template>", file("next", "2.tmx"));
    let objects = format!(
        r#"<objectgroup><object gid="1">{}</object><object template="bits/door.tx"/></objectgroup>"#,
        file("own", "./2.tmx")
    );
    for (written, expected) in [
        ("coin.wav", "../art/coin.wav"),
        ("..\\maps\\coin.wav", "coin.wav"),
        ("../../coin.wav", "../../coin.wav"),
        ("C:/coin.wav", "C:/coin.wav"),
        ("", ""),
    ] {
        let (map, tileset) = (tmx(&objects), with_first_tile(&file("sound", written)));
        let files =
            [("maps/1.tmx", &*map), ("art/cave.tsx", &tileset), ("maps/bits/door.tx", &template)];
        let assets = list_of(&files).load(None).unwrap();
        let [coin, door] = assets.map("cave").unwrap().objects() else { panic!() };
        assert!(coin.properties().iter().eq([("own", "./2.tmx"), ("sound", expected)]));
        assert_eq!(door.properties().text("next"), Some("bits/2.tmx"));
    }
}

fn spawned(object: &str, tileset: &str) -> (World, Id, MapObject) {
    let map = tmx(&format!("<objectgroup>{object}</objectgroup>"));
    let mut world = World::with_info(&GameInfo::new("test").assets(list(map, tileset))).unwrap();
    let object = world.load_map("cave").remove(0);
    let id = world.spawn((object.transform(), object.look().unwrap()));
    (world, id, object)
}

#[test]
fn an_animated_tile_plays_as_an_object_too() {
    let images = |tileset: &str| {
        let (mut world, id, _) = spawned(r#"<object gid="4"/>"#, tileset);
        let images = (0..11).map(|_| {
            let image = world.fetch::<SpriteData>(id).image_index();
            world.update_world();
            image
        });
        let images = Vec::from_iter(images);
        let corners = world.assets().sprites().last().unwrap().frames().iter();
        assert!(corners.map(|frame| (frame.x, frame.y)).eq([(16, 16), (0, 0)]));
        images
    };
    assert_eq!(images(TILESET), [0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0]);
    assert_eq!(images(&TILESET.replace("\"50\"", "\"0\"")), [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1]);

    let fingerprints =
        |tileset: &str| spawned(r#"<object gid="4"/>"#, tileset).0.assets().fingerprints();
    let collection = r#"<tileset><tile id="3"><image source="cave.png"/>
        <animation><frame tileid="3" duration="9"/><frame tileid="7" duration="9"/></animation>
        </tile></tileset>"#;
    assert_ne!(fingerprints(TILESET)[0], fingerprints(&TILESET.replace("\"50\"", "\"60\""))[0]);
    let (world, ..) = spawned(r#"<object gid="4"/>"#, collection);
    assert_warns(world.assets(), "art/cave.tsx:1: the animation of tile 3 is left out");
}

#[test]
fn an_object_that_keeps_its_proportions_is_centred_in_its_box() {
    let object = r#"<object gid="1" x="100" y="32" width="64" height="32"/>"#;
    let fitted = TILESET.replace("<tileset", "<tileset fillmode=\"preserve-aspect-fit\"");
    let moved = fitted.replace("<image", "<tileoffset x=\"1\" y=\"3\"/><image");
    for (tileset, position, scale) in [
        (TILESET, vec2(132, 16), vec2(4, 2)),
        (&fitted, vec2(132, 16), vec2(2, 2)),
        (&moved, vec2(134, 22), vec2(2, 2)),
    ] {
        let (_, _, object) = spawned(object, tileset);
        assert_eq!((object.transform().position, object.transform().scale), (position, scale));
        assert_eq!(object.size(), vec2(64, 32));
    }
}

#[test]
fn a_tile_that_no_layer_holds_cannot_keep_its_map_from_loading() {
    let line = r#"<objectgroup><object x="4"><polyline points="0,0 8,8"/></object></objectgroup>"#;
    let tileset = with_first_tile(line).replace("id=\"0\">", "id=\"0\" type=\"coin\">");
    let coin = r#"<objectgroup><object gid="1"/></objectgroup>"#;
    let assets = list(tmx(coin), &*tileset).load(None).unwrap();
    assert_eq!(assets.map("cave").unwrap().objects()[0].class(), "coin");

    let scenery = list(tmx(&layer("far", &(solid(false) + CSV))), &*tileset).load(None).unwrap();
    assert!(!scenery.map("cave").unwrap().tilemap().kind("coin").is_solid());
    assert_refused(
        list(tmx(&layer("ground", CSV)), tileset).load(None),
        "art/cave.tsx:6: layer \"ground\": at (0, 0): tile 0 of \"cave\": ",
    );
}
