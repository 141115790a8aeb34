//! The `assets` command.

#![cfg(feature = "games")]

#[allow(dead_code, reason = "only its one sample is needed here")]
#[path = "../../sim/tests/assets/aseprite/writer.rs"]
mod writer;

use serde_json::{Value, json};
use std::{fs, process::Command, process::Output};

/// One white pixel.
const PNG: &[u8] = b"\x89PNG\x0d\x0a\x1a\x0a\
    \0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9bU\
    \0\0\0\x0aIDAT\x78\x9c\x63\xf8\x0f\0\x01\x01\x01\0\xb1\x38\xf6\x14\
    \0\0\0\0IEND\xaeB\x60\x82";

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" name="dots" tilewidth="1" tileheight="1"><image source="../sprites/dot.png"/></tileset>
 <layer name="ground" width="2" height="1"><data encoding="csv">0,1</data></layer>
 <objectgroup><object id="7" type="exit" x="1.5" y="2"><point/></object></objectgroup>
</map>"#;

/// Writes a file into a folder of assets that has `sprites/dot.png`, and reports on it.
fn report(path: &str, text: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    ["maps", "sprites"].iter().for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
    fs::write(folder.path().join("sprites/dot.png"), PNG).unwrap();
    fs::write(folder.path().join(path), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ratchet-replay"));
    command.arg("assets").arg(folder.path().join(path)).args(flags).output().unwrap()
}

fn json_report(path: &str, text: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(&report(path, text, &["--json"]).stdout).unwrap()
}

#[test]
fn the_paths_of_a_manifest_are_from_its_own_folder_or_one_above() {
    for path in ["dot", "sprites/dot"] {
        let manifest = json!([{ "name": "dot", "path": path }]).to_string();
        let output = report("sprites/sprites.json", &manifest, &[]);
        assert_eq!(
            str::from_utf8(&output.stdout),
            Ok("1 sprite\nsprite \"dot\": 1 frame of 1x1, 0 clips\n")
        );
    }
}

#[test]
fn a_sheet_is_reported_with_its_clips() {
    let frame = json!({ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 }, "duration": 40 });
    let tag = json!({ "name": "blink", "from": 0, "to": 1, "direction": "reverse" });
    let sheet = json!({ "frames": [frame, frame], "meta": { "frameTags": [tag] } });
    let sprite = &json_report("sprites/dot.json", sheet.to_string())["sprites"][0];
    let keys = ["name", "frames", "width", "height"].map(|key| &sprite[key]);
    assert_eq!(json!(keys), json!(["dot", 2, 1, 1]));
    let clip =
        json!({ "name": "blink", "frames": [1, 0], "durations_ms": [40, 40], "repeat": null });
    assert_eq!(sprite["clips"], json!([clip]));
}

#[test]
fn an_aseprite_file_is_reported_with_its_slices() {
    let file = writer::knight(writer::RED);
    let text = String::from_utf8(report("sprites/knight.ase", &file, &[]).stdout).unwrap();
    assert!(
        text.ends_with("  slice \"blade\": 3x1 at (1, 0), pivot (3, 1) in frame 1\n"),
        "{text}"
    );
    let blade = json!({ "x": 1, "y": 0, "width": 3, "height": 1, "pivot": [3, 1] });
    assert_eq!(
        json_report("sprites/knight.aseprite", file)["sprites"][0]["slices"],
        json!([{ "name": "blade", "frames": [null, blade, null] }])
    );
}

#[test]
fn a_warning_goes_to_standard_error_and_into_the_json() {
    let output =
        report("all.json", r#"[{"name": "a", "path": "sprites/dot", "frame": 2}]"#, &["--json"]);
    let warning = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["warnings"][0];
    assert_eq!([&warning["file"], &warning["help"]], ["all.json", "did you mean \"frames\"?"]);
    assert!(
        output.status.success() && output.stderr.starts_with(b"warning: all.json: sprite \"a\"")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_in_another_letter_case_is_pointed_out() {
    let output = report("sprites/all.json", r#"[{"name": "a", "path": "Dot"}]"#, &[]);
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains("\"dot.png\" differs only in letter case"), "{error}");
}

#[test]
fn a_map_is_reported_with_its_layers_and_objects() {
    let map = &json_report("maps/1.tmx", MAP)["map"];
    assert_eq!(json!([map["width"], map["height"]]), json!([2, 1]));
    assert_eq!(map["layers"], json!([{ "name": "ground", "tiles": 1, "properties": {} }]));
    let keys = ["id", "class", "shape", "x"].map(|key| &map["objects"][0][key]);
    assert_eq!(json!(keys), json!([7, "exit", "point", 1.5]));
}

#[test]
fn a_map_shows_what_is_solid_and_warns_of_a_misspelt_property() {
    let with = |name: &str| {
        let property = format!(r#"<property name="{name}" type="bool" value="true"/>"#);
        let tile =
            format!(r#"<tile id="0" type="wall"><properties>{property}</properties></tile>"#);
        MAP.replace("</tileset>", &(tile + "</tileset>"))
    };
    let solid = json!({ "kinds": ["wall"], "layers": [{ "name": "ground", "tiles": 1 }] });
    assert_eq!(json_report("maps/1.tmx", with("solid"))["map"]["solid"], solid);
    let output = report("maps/1.tmx", with("Solid"), &[]);
    let [text, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(text.contains("1 tile set, 0 solid\nkinds: wall\nsolid kinds: none\n"), "{text}");
    assert!(errors.contains("the property \"Solid\", only \"solid\""), "{errors}");
}

#[test]
fn a_json_map_is_told_from_a_sheet_and_finds_its_project_above() {
    let folder = tempfile::tempdir().unwrap();
    let members = json!([{ "name": "song", "type": "file", "value": "cave.ogg" }]);
    let class = json!({ "name": "cave", "type": "class", "useAs": ["map"], "members": members });
    let map = json!({
        "orientation": "orthogonal", "class": "cave",
        "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1,
    });
    fs::create_dir(folder.path().join("maps")).unwrap();
    let project = json!({ "propertyTypes": [class] });
    fs::write(folder.path().join("game.tiled-project"), project.to_string()).unwrap();
    fs::write(folder.path().join("maps/1.json"), map.to_string()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ratchet-replay"));
    let output = command.arg("assets").arg(folder.path().join("maps/1.json")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("song = \"../cave.ogg\""), "{text}");
}

#[test]
fn an_ldtk_project_is_reported_level_by_level() {
    let levels = ["Hall", "Attic"].map(|name| {
        json!({
            "identifier": name, "pxWid": 32, "pxHei": 16, "worldX": 0, "worldY": 0,
            "__bgColor": "#000000", "layerInstances": [],
        })
    });
    let defs = json!({ "layers": [], "tilesets": [], "entities": [] });
    let project = json!({ "jsonVersion": "1.5.3", "defs": defs, "levels": levels }).to_string();
    let level = &json_report("maps/house.json", &project)["levels"][1];
    assert_eq!(json!([level["name"], level["map"]["width"]]), json!(["Attic", 2]));
    let text = String::from_utf8(report("maps/house.ldtk", &project, &[]).stdout).unwrap();
    assert!(text.contains("\nlevel \"Attic\": 2x1 tiles of 16x16"), "{text}");
}

#[test]
fn a_bad_file_exits_with_2_and_names_the_cause() {
    let lacking =
        r#"[{"name": "dot", "path": "sprites/dot"}, {"name": "dash", "path": "sprites/dash"}]"#;
    for (path, text, cause) in [
        ("maps/1.tmx", &*MAP.replace("orthogonal", "isometric"), "1.tmx:1: isometric maps"),
        ("sprites/sprites.json", lacking, "dash.png: sprite \"dash\": cannot read it"),
    ] {
        let output = report(path, text, &[]);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains(cause), "{error}");
    }
}
