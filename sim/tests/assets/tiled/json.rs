//! Tiled's JSON, which must give what the same file gives in XML.

use super::{
    list_of,
    maps::{CSV, OBJECTS, TEMPLATE, TILESET, layer, load, packed, tmx},
};
use crate::{assert_refused, windows_forms};
use ratchet_sim::{AssetFiles, Assets, Error};

const MAP: &str = r##"{ "type": "map", "orientation": "orthogonal", "infinite": false,
 "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16.0,
 "tilesets": [{ "firstgid": 1, "source": "..\/art\/cave.tsj" }],
 "layers": [
  { "type": "tilelayer", "name": "ground", "width": 3, "height": 2, "opacity": 1, "x": 0,
    "visible": true,
    "data": [1, 0, 2,
             3, 2147483652, 0] },
  { "type": "objectgroup", "name": "things", "objects": [
   { "id": 1, "name": "exit", "class": "door", "x": 0.1, "y": 2, "width": 4, "height": 6,
     "properties": [
      { "name": "speed", "type": "float", "value": 1234.56789 },
      { "name": "tint", "type": "color", "value": "#80ff0000" },
      { "name": "unset", "type": "color", "value": "" },
      { "name": "loot", "type": "class", "value": { "gold": 7 } }] },
   { "id": 2, "x": 10, "y": 10, "rotation": 90, "type": "", "ellipse": false,
     "polyline": [{ "x": 0, "y": 0 }, { "x": 5, "y": 0 }, { "x": 5, "y": -2.5 }] },
   { "id": 3, "template": "../art/chest.tj", "type": "", "x": 16, "y": 32 },
   { "id": 4, "x": 1, "y": 1, "width": 9, "height": 9, "text": { "text": "Fish & chips" } }] }]
}"##;
const JSON_TILESET: &str = r#"{ "type": "tileset", "name": "cave", "tilewidth": 16, "tileheight": 16,
 "columns": 2, "image": "cave.png", "imagewidth": 32, "imageheight": 32, "tiles": [
  { "id": 1, "type": "rock", "properties": [{ "name": "solid", "type": "bool", "value": true }] },
  { "id": 2, "type": "mud", "properties": [{ "name": "move_cost", "type": "int", "value": 4 }] },
  { "id": 3, "type": "mud",
    "animation": [{ "tileid": 3, "duration": 100 }, { "tileid": 0, "duration": 50 }] }] }"#;
/// As Tiled saved it before version 1.2.
const OLD_TILESET: &str = r#"{ "name": "cave", "tilewidth": 16, "tileheight": 16, "image": "cave.png",
 "tileproperties": { "1": { "solid": true }, "2": { "move_cost": 4 } },
 "tilepropertytypes": { "1": { "solid": "bool" }, "2": { "move_cost": "int" } },
 "tiles": { "1": { "type": "rock" }, "2": { "type": "mud" }, "3": { "type": "mud",
    "animation": [{ "tileid": 3, "duration": 100 }, { "tileid": 0, "duration": 50 }] } } }"#;
const JSON_TEMPLATE: &str = r#"{ "type": "template", "tileset": { "firstgid": 1, "source": "cave.tsj" },
 "object": { "type": "chest", "gid": 2, "width": 32, "height": 16,
  "properties": [{ "name": "gold", "type": "int", "value": 5 }] } }"#;
const DATA: &str = "\"data\": [1, 0, 2,\n             3, 2147483652, 0]";

fn load_json(map: &str) -> Result<Assets, Error> {
    list_of(&[
        ("maps/1.tmj", map),
        ("art/cave.tsj", JSON_TILESET),
        ("art/old.json", OLD_TILESET),
        ("art/cave.tsx", TILESET),
        ("art/chest.tj", JSON_TEMPLATE),
        ("art/chest.tx", TEMPLATE),
    ])
    .load(None)
}

#[track_caller]
fn assert_same(json: &str, xml: &str) {
    let (found, expected) = (load_json(json).unwrap(), load(xml).unwrap());
    assert_eq!(found.map("cave"), expected.map("cave"));
    assert_eq!(found.fingerprints(), expected.fingerprints());
}

fn whole_xml() -> String {
    tmx(&(layer("ground", CSV) + OBJECTS))
}

#[test]
fn json_gives_the_same_map_as_xml_and_mixes_with_it() {
    let xml = whole_xml();
    for text in [
        MAP.to_owned(),
        MAP.replace("[1, 0, 2,", "[1.0, 0.0, 2.0,"),
        MAP.replace("cave.tsj", "old.json"),
        MAP.replace("cave.tsj", "cave.tsx").replace("chest.tj", "chest.tx"),
        xml.replace("cave.tsx", "cave.tsj").replace("chest.tx", "chest.tj"),
    ] {
        assert_same(&text, &xml);
    }
}

#[test]
fn json_may_be_packed_or_in_chunks() {
    let gids = [1u32, 0, 2, 3, 0x8000_0004, 0].map(u32::to_le_bytes);
    for form in ["", "zlib", "gzip", "zstd"] {
        let digits = packed(form, gids.as_flattened()).lines().nth(1).unwrap().replace('/', "\\/");
        let data = format!(r#""encoding": "base64", "compression": "{form}", "data": "{digits}""#);
        assert_same(&MAP.replace(DATA, &data), &whole_xml());
    }
    let chunks = format!(r#""chunks": [{{ "x": 0, "y": 0, "width": 3, "height": 2, {DATA} }}]"#);
    assert_same(&MAP.replace(DATA, &chunks).replace("ite\": false", "ite\": true"), &whole_xml());
}

#[test]
fn groups_images_and_lists_are_as_in_xml() {
    let json = r##"{ "type": "group", "offsetx": 3, "opacity": 0.490000009536743, "tintcolor": "#80ff0000",
      "properties": [{ "name": "keys", "type": "list", "value": [
        { "type": "string", "value": "a\nb" }, { "type": "class", "value": { "tint": "#ff00ff00" } }] }],
      "layers": [{ "type": "imagelayer", "image": "" },
        { "type": "imagelayer", "image": "../art/cave.png", "transparentcolor": "#ff00ff",
          "repeatx": true, "visible": false, "parallaxy": 0.5 }] },"##;
    let xml = r##"<group offsetx="3" opacity="0.49" tintcolor="#80ff0000"><properties>
      <property name="keys" type="list"><item>a&#10;b</item><item type="class"><properties>
       <property name="tint" type="color" value="#ff00ff00"/></properties></item></property></properties>
      <imagelayer repeatx="1" visible="0" parallaxy="0.5"><image source="../art/cave.png" trans="ff00ff"/></imagelayer>
     </group><layer"##;
    let json = MAP.replace("\"layers\": [", &format!("\"layers\": [{json}"));
    assert_same(&json, &whole_xml().replace("<layer", xml));
}

#[test]
fn a_fraction_is_rounded_as_tiled_rounds_it_in_xml() {
    for (long, short) in [
        ("123.456789012345", "123.457"),
        ("-1234.125", "-1234.13"),
        ("99.9999999", "100"),
        ("2.8421709430404e-14", "2.84217e-14"),
        ("1234567", "1234567"),
    ] {
        assert_same(&MAP.replace("0.1", long), &whole_xml().replace("0.1", short));
    }
}

#[test]
fn json_may_be_saved_as_windows_programs_save_it() {
    let map = r#"{ "orientation": "orthogonal",
        "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8 }"#;
    for bytes in windows_forms(map) {
        let assets =
            list_of(&[("1.json", "")]).load(Some(&AssetFiles::new().file("1.json", bytes)));
        assert_eq!(assets.unwrap().map("cave").unwrap().tilemap().width(), 3);
    }
}

#[test]
fn mistakes_in_json_name_the_line_and_the_cause() {
    let groups = r#"{ "type": "group", "layers": ["#.repeat(70) + &"] }".repeat(70);
    for (from, to, expected) in [
        ("\"map\"", "\"tileset\"", "1: this is not a Tiled map: it is a tileset"),
        (MAP, "// A cave.", "1: expected value"),
        ("orthogonal", "isometric", "1: isometric maps are not supported"),
        ("\"tilewidth\": 16,", "", "1: the map has no tilewidth"),
        ("16.0", "16.5", "2: the map has tileheight=\"16.5\", which is not a whole number"),
        (
            "\"visible\": true",
            "\"visible\": \"no\"",
            "6: layer \"ground\": the layer has visible=\"no\"",
        ),
        ("\"tilelayer\"", "\"tiles\"", "5: a layer has the type \"tiles\", which is not known"),
        ("[1, 0, 2,", "[1, 0,", "7: layer \"ground\": it has 5 tiles, and 3x2 needs 6"),
        ("[1, 0, 2,", "[1, -1, 2,", "7: layer \"ground\": \"-1\" is not a tile"),
        ("[1, 0, 2,", "[1, 0 2,", "7: expected `,` or `]`, at column 19"),
        ("1234.56789", "\"fast\"", "12: object 1: the property has value=\"fast\""),
        ("{ \"x\": 5, \"y\": 0 }", "[5, 0]", "17: an object should be here, and `[5, 0]` is"),
        ("\"layers\": [", &format!("\"layers\": [{groups},"), "4: it is nested more than 64 deep"),
        ("\n}", "", "19: the file is cut short"),
    ] {
        assert_refused(load_json(&MAP.replace(from, to)), &format!("maps/1.tmj:{expected}"));
    }
}
