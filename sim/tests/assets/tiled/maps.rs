use crate::{png, windows_forms};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read};
use ratchet_sim::{AssetFiles, Assets, Error, MapFile, MapShape, prelude::*};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::io::Read;

pub const TILESET: &str = r#"<tileset name="cave" tilewidth="16" tileheight="16" tilecount="4" columns="2">
 <image source="cave.png" width="32" height="32"/>
 <tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2" type="mud"><properties><property name="move_cost" type="int" value="4"/></properties></tile>
 <tile id="3" type="mud"><animation><frame tileid="3" duration="100"/><frame tileid="0" duration="50"/></animation></tile>
</tileset>"#;
pub const TEMPLATE: &str = r#"<template><tileset firstgid="1" source="cave.tsx"/>
 <object type="chest" gid="2" width="32" height="16"><properties><property name="gold" type="int" value="5"/></properties></object>
</template>"#;
pub const CSV: &str = "<data encoding=\"csv\">\n1,0,2,\n3,2147483652,0\n</data>";

/// The body starts on line 4.
pub fn tmx(body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" infinite="0">
<tileset firstgid="1" source="../art/cave.tsx"/>
{body}
</map>"#
    )
}

pub fn layer(name: &str, inside: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2">{inside}</layer>"#)
}

pub fn list(map: impl Into<Vec<u8>>, tileset: impl Into<Vec<u8>>) -> AssetList {
    let files = AssetFiles::new()
        .file("maps/1.tmx", map)
        .file("art/cave.tsx", tileset)
        .file("art/chest.tx", TEMPLATE)
        .file("art/cave.png", png(32, 32));
    AssetList::new(files).map("cave", "maps/1.tmx")
}

pub fn load(map: impl Into<Vec<u8>>) -> Result<Assets, Error> {
    list(map, TILESET).load(None)
}

fn map_of(text: impl Into<Vec<u8>>) -> MapFile {
    load(text).unwrap().map("cave").unwrap().clone()
}

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut output = Vec::new();
    match compression {
        "zlib" => _ = read::ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut output),
        "gzip" => _ = read::GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut output),
        "zstd" => output = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => output = bytes.to_vec(),
    }
    let digits = STANDARD.encode(output);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n {digits}\n</data>")
}

#[test]
fn tiles_take_their_class_and_their_properties() {
    let file = map_of(tmx(&layer("ground", CSV)));
    let map = file.tilemap();
    let names = map.tiles().map(|tile| map.get("ground", tile).map_or("", TileKind::name));
    assert!(names.eq(["cave:0", "", "rock", "mud", "mud", ""]));
    let costs = map.tiles().map(|tile| map.move_cost(tile));
    assert!(costs.eq([Some(1), Some(1), None, Some(4), Some(1), Some(1)]));
    assert_eq!(map.tiles_of("ground", "mud").count(), 2);
}

#[test]
fn every_encoding_gives_the_same_map() {
    let gids = [1u32, 0, 2, 3, 0x8000_0004, 0];
    let elements: String = gids.iter().map(|gid| format!("<tile gid=\"{gid}\"/>\n")).collect();
    let mut forms = vec![format!("<data>{}</data>", elements.replace(" gid=\"0\"", ""))];
    forms.extend(
        ["", "zlib", "gzip", "zstd"]
            .map(|form| packed(form, gids.map(u32::to_le_bytes).as_flattened())),
    );
    let expected = map_of(tmx(&layer("ground", CSV)));
    for data in forms {
        assert_eq!(map_of(tmx(&layer("ground", &data))), expected, "{data}");
    }
    assert_ne!(map_of(tmx(&layer("ground", &CSV.replace("2147483652", "4")))), expected);
}

#[test]
fn windows_text_and_paths_change_nothing() {
    let note = "<properties><property name=\"note\">one\ntwo</property></properties>";
    let text = tmx(&(note.to_owned() + &layer("ground", CSV)));
    let expected = load(&*text).unwrap().fingerprints();
    for (map, tileset) in
        windows_forms(&text.replace("../art/", "..\\art\\")).into_iter().zip(windows_forms(TILESET))
    {
        assert_eq!(list(map, tileset).load(None).unwrap().fingerprints(), expected);
    }
}

#[test]
fn a_tileset_inside_the_map_equals_one_outside() {
    let text = tmx(&layer("ground", CSV));
    let inside = TILESET
        .replace("<tileset", "<tileset firstgid=\"1\"")
        .replace("cave.png", "../art/cave.png");
    let embedded = text.replace(r#"<tileset firstgid="1" source="../art/cave.tsx"/>"#, &inside);
    assert_eq!(map_of(embedded), map_of(text));
}

#[test]
fn groups_pass_their_settings_down() {
    let solid = solid(true);
    let objects = r#"<objectgroup offsetx="1"><object id="1" x="100" y="0"/></objectgroup>"#;
    let walls = layer("walls", CSV);
    let file = map_of(tmx(&format!(
        r#"{walls}<group visible="0">{solid}<group>{walls}</group><group offsetx="10">{objects}</group></group>"#
    )));
    assert!(file.tilemap().layers().map(TileLayer::name).eq(["walls", "walls#2"]));
    assert!(!file.tilemap().is_walkable(Tile::new(0, 0)));
    assert_eq!(
        (file.objects()[0].position(), file.objects()[0].is_visible()),
        (vec2(111, 0), false)
    );
}

#[test]
fn an_infinite_map_is_as_large_as_its_tiles() {
    let chunks = r#"<data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,0,0,2</chunk>
        <chunk x="40" y="6" width="2" height="1">3,0</chunk></data>"#;
    let file = map_of(tmx(&layer("ground", chunks)).replace("infinite=\"0\"", "infinite=\"1\""));
    let map = file.tilemap();
    assert_eq!((map.first_tile(), map.last_tile()), (Tile::new(-3, -1), Tile::new(40, 6)));
    assert!(map.is("ground", map.tile_at(vec2(-33, -1)), "rock") && map.count("ground") == 2);
    assert_eq!(map.find_path(Tile::new(-2, 0), Tile::new(0, 0), Moves::Four).unwrap().cost(), 2);
}

pub const OBJECTS: &str = r##"<objectgroup name="things">
 <object id="1" name="exit" class="door" x="0.1" y="2" width="4" height="6"><properties>
  <property name="speed" type="float" value="1234.56789"/>
  <property name="tint" type="color" value="#80ff0000"/>
  <property name="unset" type="color" value=""/>
  <property name="loot" type="class"><properties><property name="gold" type="int" value="7"/></properties></property>
 </properties></object>
 <object id="2" x="10" y="10" rotation="90"><polyline points="0,0 5,0 5,-2.5"/></object>
 <object id="3" template="../art/chest.tx" x="16" y="32"/>
 <object id="4" x="1" y="1" width="9" height="9"><text>Fish &amp; chips</text></object>
</objectgroup>"##;

#[test]
fn objects_keep_their_class_their_shape_and_exact_properties() {
    let file = map_of(tmx(OBJECTS));
    let [door, line, chest, sign] = file.objects() else { panic!("{file:?}") };
    assert_eq!((door.name(), door.class(), door.layer()), ("exit", "door", "things"));
    assert_eq!(door.center(), vec2(fx!(2.1), 5));
    let properties = door.properties();
    assert_eq!(properties.number("speed"), Some(fx!(1234.56789)));
    assert_eq!(
        (properties.color("tint"), properties.color("unset")),
        (Some(Color::RED.with_alpha(128)), None)
    );
    assert_eq!(properties.integer("loot.gold"), Some(7));
    assert_eq!(line.points(), [vec2(10, 10), vec2(10, 15), vec2(fx!(12.5), 15)]);
    assert_eq!(
        (chest.shape(), chest.class(), chest.rect()),
        (MapShape::Tile, "chest", Rect::ints(16, 16, 32, 16))
    );
    assert!(chest.properties().flag("solid") && chest.properties().integer("gold") == Some(5));
    assert_eq!((chest.transform().scale, sign.text()), (vec2(2, 1), "Fish & chips"));
}

pub fn solid(value: bool) -> String {
    format!(r#"<properties><property name="solid" type="bool" value="{value}"/></properties>"#)
}

/// The tileset, with this inside its first tile.
pub fn with_first_tile(inside: &str) -> String {
    TILESET.replace("</tileset>", &format!(r#"<tile id="0">{inside}</tile></tileset>"#))
}

const WHOLE_BOX: &str = r#"<objectgroup><object width="16" height="16"/></objectgroup>"#;

#[test]
fn a_tile_is_solid_by_its_property_or_else_by_a_box_over_all_of_it() {
    let half_box = WHOLE_BOX.replace("height=\"16", "height=\"8");
    for (inside, is_solid) in [
        (WHOLE_BOX.to_owned(), true),
        (solid(false) + WHOLE_BOX, false),
        (solid(true) + &half_box, true),
        (solid(false) + &half_box, false),
    ] {
        let assets = list(tmx(&layer("ground", CSV)), with_first_tile(&inside)).load(None).unwrap();
        let map = assets.map("cave").unwrap().tilemap();
        assert_eq!(map.kind("cave:0").is_solid(), is_solid, "{inside}");
    }
}

#[test]
fn a_layer_that_is_not_solid_is_scenery_whatever_its_tiles() {
    let far = layer("far", &(solid(false) + CSV)).replace("<layer", "<layer parallaxx=\"0.5\"");
    let mut world =
        World::with_info(&GameInfo::new("test").assets(list(tmx(&far), TILESET))).unwrap();
    world.load_map("cave");
    let rock = Tile::new(2, 0);
    assert!(world.tilemap().is("far", rock, "rock") && world.tilemap().is_walkable(rock));
    assert!(world.query_point(vec2(40, 8), Layers::ALL).is_empty());
    assert!(world.tilemap().kind("rock").is_solid());
}

#[test]
fn the_render_order_does_not_matter_while_no_tiles_overlap() {
    let text = tmx(&layer("ground", CSV));
    assert_eq!(map_of(text.replace("<map", "<map renderorder=\"left-up\"")), map_of(text));
}

#[test]
fn an_object_has_its_own_settings_over_those_of_its_template_and_its_layer() {
    let file = map_of(tmx(r#"<objectgroup><properties>
      <property name="team" value="red"/><property name="gold" value="1"/>
      <property name="keys" type="list"><item value="a"/><item value="b"/></property>
     </properties>
     <object id="1" class="mimic" template="../art/chest.tx" x="-2.84217e-14" y="1.04858e+06">
      <properties><property name="keys" type="list"><item value="c"/></property></properties>
     </object></objectgroup>"#));
    let mimic = &file.objects()[0];
    assert_eq!((mimic.class(), mimic.position()), ("mimic", vec2(0, 1_048_580 - 16)));
    assert_eq!(
        Vec::from_iter(mimic.properties().iter()),
        [("gold", "5"), ("keys.0", "c"), ("solid", "true"), ("team", "red")]
    );
}

#[test]
fn loading_a_map_again_undoes_the_changes_made_in_play() {
    let info = GameInfo::new("test").assets(list(tmx(&(layer("ground", CSV) + OBJECTS)), TILESET));
    let mut world = World::with_info(&info).unwrap();
    let chest = world.load_map("cave").swap_remove(2);
    let id = world.spawn((chest.transform(), chest.look().unwrap()));
    assert_eq!(world.fetch::<SpriteData>(id).image_index(), 1);
    world.tilemap_mut().fill("ground", "rock");
    world.clear();
    assert_eq!((world.load_map("cave").len(), world.tilemap().count("ground")), (4, 4));
}
