//! The defaults of the classes in a project.

use super::{
    assert_warns, list_of,
    maps::{CSV, TILESET, layer, solid, tmx, with_first_tile},
    warnings,
};
use ratchet_sim::{AssetSource, Assets, Properties, embed_assets, prelude::*};
use serde_json::{Value, json};

fn class(name: &str, uses: &[&str], members: Value) -> Value {
    json!({ "type": "class", "name": name, "useAs": uses, "members": members })
}

fn member(name: &str, kind: &str, value: impl Into<Value>) -> Value {
    json!({ "name": name, "type": kind, "value": value.into() })
}

fn member_of(name: &str, class: &str, value: Value) -> Value {
    json!({ "name": name, "type": "class", "propertyType": class, "value": value })
}

fn load(map: &str, tileset: &str, classes: &[Value]) -> Assets {
    let project = json!({ "propertyTypes": classes }).to_string();
    let files = [("maps/1.tmx", map), ("art/cave.tsx", tileset), ("my.tiled-project", &project)];
    list_of(&files).load(None).unwrap()
}

fn listed(properties: &Properties) -> String {
    Vec::from_iter(properties.iter().map(|(name, value)| format!("{name}={value}"))).join(" ")
}

#[test]
fn a_tile_is_solid_by_its_class_unless_it_says_otherwise() {
    let is_solid = |inside: &str, uses: &[&str]| {
        let tileset = with_first_tile(inside).replace("id=\"0\">", "id=\"0\" class=\"wall\">");
        let wall = class("wall", uses, json!([member("solid", "bool", true)]));
        let assets = load(&tmx(&layer("ground", CSV)), &tileset, &[wall]);
        !assets.map("cave").unwrap().tilemap().is_walkable(Tile::new(0, 0))
    };
    assert!(is_solid("", &["object", "tile"]));
    assert!(!is_solid(&solid(false), &["tile"]));
    assert!(!is_solid("", &["object"]));
}

#[test]
fn maps_layers_and_objects_take_the_defaults_that_nothing_else_sets() {
    let members = json!([member("solid", "bool", false), member("song", "file", "art/a.ogg")]);
    let classes =
        ["rock", "mud"].map(|name| class(name, &["map", "layer", "object"], members.clone()));
    let body = layer("far", CSV).replace("<layer", "<layer class=\"mud\"")
        + r#"<objectgroup><object gid="2"/><object type="mud"/><object type="bat"/></objectgroup>"#;
    let assets = load(&tmx(&body).replace("<map", "<map class=\"mud\""), TILESET, &classes);
    let (file, defaults) = (assets.map("cave").unwrap(), "solid=false song=../art/a.ogg");
    assert_eq!(listed(file.tilemap().properties()), defaults);
    assert!(file.tilemap().is_walkable(Tile::new(2, 0)));
    let objects = Vec::from_iter(file.objects().iter().map(|object| listed(object.properties())));
    assert_eq!(objects, ["solid=true song=../art/a.ogg", defaults, ""]);
}

const CHEST: &str = r#"<objectgroup><object><properties>
 <property name="chest" type="class" propertytype="Chest"><properties>
  <property name="loot" type="class" propertytype="Loot"><properties>
   <property name="gems" type="int" value="9"/>
  </properties></property>
 </properties></property>
</properties></object></objectgroup>"#;

#[test]
fn a_value_of_a_class_has_the_defaults_of_the_classes_within_it() {
    let loot = json!([
        member("gems", "int", 1),
        member("gold", "int", 2),
        member("tint", "color", "#80ff0000"),
    ]);
    let chest = json!([member_of("loot", "Loot", json!({ "gold": 50 }))]);
    let classes = [class("Chest", &["property"], chest), class("Loot", &["property"], loot)];
    let assets = load(&tmx(CHEST), TILESET, &classes);
    assert_eq!(
        listed(assets.map("cave").unwrap().objects()[0].properties()),
        "chest.loot.gems=9 chest.loot.gold=50 chest.loot.tint=#ff000080"
    );
    assert_eq!(warnings(&assets), [""; 0]);
    let unknown = "maps/1.tmx:5: the defaults of the class \"Chest\" are not known";
    assert_warns(&load(&tmx(CHEST), TILESET, &[]), unknown);
}

#[test]
fn a_fault_of_the_project_is_a_warning_and_the_map_loads_as_without_it() {
    let map = tmx(&layer("ground", CSV));
    let plain = load(&map, TILESET, &[]).fingerprints();
    let doubling = (0..12).map(|level| {
        let inner = |name| member_of(name, &format!("c{}", level + 1), json!({}));
        class(&format!("c{level}"), &["property"], json!([inner("a"), inner("b")]))
    });
    let circle = class("Box", &["property"], json!([member_of("lid", "Box", json!({}))]));
    let rock = |member| vec![class("rock", &["tile"], json!([member]))];
    let none = "my.tiled-project:1: no class has its defaults";
    for (classes, expected) in [
        (vec![circle], format!("{none}: the class \"Box\" holds itself")),
        (doubling.collect(), format!("{none}: class \"c2\": it has more than 1024 values")),
        (rock(member("age", "int", "old")), format!("{none}: class \"rock\": the property has")),
        (
            rock(member("move_cost", "int", 0)),
            "my.tiled-project:1: a default of the class \"rock\" is left out".into(),
        ),
    ] {
        let assets = load(&map, TILESET, &classes);
        assert_warns(&assets, &expected);
        assert_eq!(assets.fingerprints(), plain);
    }
}

#[test]
fn the_nearest_project_is_used() {
    let project = |age: i32| {
        let members = json!([member("age", "int", age)]);
        json!({ "propertyTypes": [class("rock", &["tile"], members)] }).to_string()
    };
    let assets = list_of(&[
        ("maps/1.tmx", &tmx("")),
        ("art/cave.tsx", TILESET),
        ("a.tiled-project", &project(1)),
        ("maps/b.tiled-project", &project(2)),
        ("maps/c.tiled-project", &project(3)),
    ]);
    let assets = assets.load(None).unwrap();
    let rock = assets.map("cave").unwrap().tilemap().kind("rock");
    assert_eq!(rock.properties().integer("age"), Some(2));
    assert_warns(&assets, "maps/b.tiled-project: its classes are used, and those of maps/c.");
}

#[test]
fn embedded_folders_list_their_files() {
    let whole = embed_assets!("$CARGO_MANIFEST_DIR/tests/assets");
    assert!(
        whole.list("").contains(&"tiled/".into()) && whole.list("").contains(&"main.rs".into())
    );
    assert!(whole.list("tiled").contains(&"tiled/classes.rs".into()));
    let named = embed_assets! { "a/b" => "$CARGO_MANIFEST_DIR/tests/assets/tiled" };
    assert_eq!([named.list(""), named.list("a")], [["a/"], ["a/b/"]]);
    assert!(named.list("a/b").contains(&"a/b/classes.rs".into()));
}
