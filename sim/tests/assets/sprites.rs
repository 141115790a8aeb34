use crate::{assert_refused, painted_png, png, windows_forms};
use ratchet_sim::{AssetFiles, AssetList, Assets, Error, Sprite, vec2};

const MANIFEST: &str = r#"[
  {"name": "", "path": "sprites/missing", "frames": 1},
  {"name": "ship", "path": "sprites/ship", "frames": 1},
  {"name": "bullet", "path": "sprites\\bullet", "frames": 2}
]"#;

fn load(text: impl Into<Vec<u8>>) -> Result<Assets, Error> {
    load_over(AssetFiles::new().file("sprites/ship.png", png(8, 6)), text)
}

fn load_over(files: AssetFiles, text: impl Into<Vec<u8>>) -> Result<Assets, Error> {
    let files = files
        .file("sprites/bullet_0.png", png(2, 4))
        .file("sprites/bullet_1.png", png(2, 4))
        .file("sprites/hero.png", png(96, 8))
        .file("sprites/hero.json", text);
    AssetList::new(files).sprites("sprites/hero.json").load(None)
}

fn sprite<'a>(assets: &'a Assets, name: &str) -> &'a Sprite {
    assets.sprite(assets.sprite_id(name).unwrap())
}

/// Twelve frames in hash form, whose keys sort as 0, 1, 10, 11, 2.
fn aseprite(meta: &str) -> String {
    let frames = (0..12).map(|n| {
        let (x, duration) = (n * 8, 10 + n);
        format!(r#""hero {n}.ase": {{"frame": {{"x": {x}, "y": 0, "w": 8, "h": 8}}, "duration": {duration}}}"#)
    });
    format!("{{\"frames\": {{{}}},\n\"meta\": {{{meta}}}}}", frames.collect::<Vec<_>>().join(",\n"))
}

fn tagged(tag: &str) -> Result<Assets, Error> {
    load(aseprite(&format!(r#""frameTags": [{{"name": "run", {tag}}}]"#)))
}

const PACKED: &str = r#"{
  "frames": [
    {"filename": "gem1.png", "frame": {"x": 76, "y": 0, "w": 6, "h": 20}, "rotated": true,
     "spriteSourceSize": {"x": 3, "y": 1, "w": 6, "h": 20}, "sourceSize": {"w": 12, "h": 22}},
    {"filename": "gem2.png", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}}
  ],
  "animations": {"gem": ["gem2.png", "gem1.png"]},
  "meta": {"version": "1.0", "version": "1.0", "image": "hero.png"}
}"#;

#[test]
fn a_manifest_loads_past_its_placeholder() {
    let assets = load(MANIFEST).unwrap();
    let read =
        assets.sprites().iter().map(|sprite| (sprite.name(), sprite.frames().len(), sprite.size()));
    assert_eq!(read.collect::<Vec<_>>(), [("ship", 1, vec2(8, 6)), ("bullet", 2, vec2(2, 4))]);
}

#[test]
fn an_unknown_key_in_a_manifest_warns_with_the_nearest_known_one() {
    assert_eq!(load(MANIFEST).unwrap().warnings(), []);
    for (key, help) in [
        ("frame", "did you mean \"frames\"?"),
        ("Frames ", "did you mean \"frames\"?"),
        ("farmes", "did you mean \"frames\"?"),
        ("speed", "its keys are name, path, frames"),
    ] {
        let assets = load(format!(r#"[{{"name": "a", "path": "sprites/ship", "{key}": 2}}]"#));
        let [warning] = assets.unwrap().warnings().to_vec().try_into().unwrap();
        let expected = format!("sprites/hero.json: sprite \"a\": the key {key:?} is not known");
        assert!(warning.to_string().starts_with(&expected), "{warning}");
        assert!(warning.help().unwrap().starts_with(help), "{warning}");
    }
}

#[test]
fn windows_text_changes_nothing() {
    for text in [MANIFEST, PACKED, &aseprite("")] {
        for form in windows_forms(text) {
            assert_eq!(load(form).unwrap().sprites(), load(text).unwrap().sprites());
        }
    }
}

#[test]
fn a_whole_number_may_have_a_point_or_quotes() {
    for form in ["76.0", "\"76\""] {
        assert_eq!(
            load(PACKED.replace("76", form)).unwrap().sprites(),
            load(PACKED).unwrap().sprites()
        );
    }
    assert_refused(
        load(PACKED.replace("76", "7.5")),
        "sprites/hero.json:3: invalid value: floating",
    );
}

#[test]
fn repainting_keeps_a_fingerprint_and_resizing_changes_it() {
    let with_ship = |png| {
        load_over(AssetFiles::new().file("sprites/ship.png", png), MANIFEST).unwrap().fingerprints()
    };
    let (before, resized) = (with_ship(png(8, 6)), with_ship(png(8, 7)));
    assert_eq!(with_ship(painted_png(8, 6, 99)), before);
    assert_eq!(before[0], resized[0]);
    assert!(before[1] != resized[1] && resized[1].0 == "sprite ship");
}

#[test]
fn frames_of_a_hash_keep_the_order_of_the_file() {
    let assets = load(aseprite("")).unwrap();
    let frames = sprite(&assets, "hero").frames().iter().map(|frame| (frame.x, frame.duration_ms));
    assert!(frames.eq((0..12).map(|n| (n * 8, 10 + n))));
}

#[test]
fn tags_are_written_out_in_their_direction() {
    for (direction, repeat, frames, cycles) in [
        ("forward", "\"2\"", &[2, 3, 4][..], Some(2)),
        ("reverse", "0", &[4, 3, 2], None),
        ("pingpong", "null", &[2, 3, 4, 3], None),
        ("pingpong_reverse", "null", &[4, 3, 2, 3], None),
        ("pingpong", "\"1\"", &[2, 3, 4], Some(1)),
        ("pingpong", "3", &[2, 3, 4, 3, 2, 3, 4], Some(1)),
    ] {
        let tag = format!(r#""from": 2, "to": 4, "direction": "{direction}", "repeat": {repeat}"#);
        let assets = tagged(&tag).unwrap();
        let clip = sprite(&assets, "hero").clip("run").unwrap();
        let steps = clip.steps().iter().map(|step| (step.frame, step.duration_ms));
        assert!(steps.eq(frames.iter().map(|&frame| (frame, 10 + frame))), "{tag}: {clip:?}");
        assert_eq!(clip.repeat(), cycles, "{tag}");
    }
}

#[test]
fn two_tags_of_one_name_can_both_be_played() {
    let assets = tagged(r#""from": 0, "to": 0}, {"name": "run", "from": 5, "to": 5"#).unwrap();
    let first_frame = |name| sprite(&assets, "hero").clip(name).unwrap().steps()[0].frame;
    assert_eq!([first_frame("run"), first_frame("run#2")], [0, 5]);
}

#[test]
fn a_sheet_finds_its_image_wherever_it_was_exported() {
    let files = AssetFiles::new().file("sprites/art.png", png(96, 8));
    for (written, found) in [
        ("C:\\\\game\\\\art.png", "art"),
        ("/home/art.png", "art"),
        ("out/art.png", "art"),
        ("gone.png", "hero"),
    ] {
        let assets =
            load_over(files.clone(), aseprite(&format!(r#""image": "{written}""#))).unwrap();
        assert_eq!(assets.images()[0].path(), format!("sprites/{found}.png"));
    }
}

#[test]
fn each_packed_frame_is_a_sprite_with_its_trim_and_rotation() {
    let assets = load(PACKED).unwrap();
    let (gem, frame) = (sprite(&assets, "gem1"), sprite(&assets, "gem1").frames()[0]);
    assert_eq!((assets.sprites().len(), gem.size()), (2, vec2(12, 22)));
    assert_eq!(
        (frame.width, frame.height, frame.offset_x, frame.offset_y, frame.rotated),
        (6, 20, 3, 1, true)
    );
}

#[test]
fn an_atlas_for_phaser_3_may_have_several_textures() {
    let texture = |image: &str, frame: &str| {
        let region = r#""frame": {"x": 1, "y": 0, "w": 2, "h": 4}"#;
        format!(r#"{{"image": "{image}", "frames": [{{"filename": "{frame}", {region}}}]}}"#)
    };
    let atlas = |textures: &[String]| load(format!(r#"{{"textures": [{}]}}"#, textures.join(",")));
    let assets = atlas(&[texture("hero.png", "a.png"), texture("ship.png", "b/c")]).unwrap();
    let image_of = |name| assets.images()[sprite(&assets, name).frames()[0].image].path();
    assert_eq!([image_of("a"), image_of("b/c")], ["sprites/hero.png", "sprites/ship.png"]);
    assert!(atlas(&[texture("gone.png", "a")]).is_ok());
    assert_refused(
        atlas(&[texture("ship.png", "a"), texture("gone.png", "b")]),
        "sprites/gone.png",
    );
    assert_refused(atlas(&[]), "sprites/hero.json: it has no frames");
}

#[test]
fn a_manifest_may_name_sheets_and_their_animations() {
    let files = AssetFiles::new()
        .file("sprites/a.json", aseprite("\"image\": \"hero.png\""))
        .file("sprites/b.json", PACKED);
    let manifest = r#"[{"name": "knight", "sheet": "sprites/a.json"}, {"sheet": "sprites/b.json"},
        {"name": "gem", "path": "sprites/b.json"}]"#;
    let assets = load_over(files, manifest).unwrap();
    assert!(assets.sprites().iter().map(Sprite::name).eq(["knight", "gem1", "gem2", "gem"]));
    assert!(sprite(&assets, "gem").frames().iter().map(|frame| frame.x).eq([0, 76]));
}

#[test]
fn mistakes_name_the_file_and_the_cause() {
    for (result, expected) in [
        (load(""), "sprites/hero.json: the file is empty"),
        (load(&MANIFEST[..70]), "sprites/hero.json:3: the file is cut short"),
        (
            load(MANIFEST.replace(": 2", ": 3")),
            "sprites/bullet_2.png: sprite \"bullet\": there is no",
        ),
        (
            load(MANIFEST.replace(": 2", ": 0")),
            "sprites/hero.json: sprite \"bullet\": it has no frames",
        ),
        (
            load(MANIFEST.replace(": 2", ": 4000000000")),
            "sprites/hero.json: sprite \"bullet\": it has 4000000000",
        ),
        (
            load(MANIFEST.replace("\"bullet\"", "\"ship\"")),
            "sprites/hero.json: sprite \"ship\": two sprites",
        ),
        (
            load(PACKED.replace("76", "77")),
            "sprites/hero.json: frame 0 of \"gem1\", 20x6 at (77, 0), is not",
        ),
        (
            load(PACKED.replace("76", "-1")),
            "sprites/hero.json:3: invalid type: integer `-1`, expected a whole",
        ),
        (
            load(aseprite(r#""size": {"w": 9, "h": 9}"#)),
            "sprites/hero.json: the sheet is for an image of 9x9",
        ),
        (
            tagged(r#""from": 0, "to": 12"#),
            "sprites/hero.json: tag \"run\": it runs from frame 0 to 12",
        ),
        (
            tagged(r#""from": 0, "to": 1, "repeat": "x""#),
            "sprites/hero.json:13: invalid value: string \"x\"",
        ),
    ] {
        assert_refused(result, expected);
    }
}

#[test]
fn a_png_that_is_cut_changed_or_huge_is_refused() {
    let with_ship = |png| load_over(AssetFiles::new().file("sprites/ship.png", png), MANIFEST);
    let whole = png(8, 6);
    for offset in 0..whole.len() {
        let mut changed = whole.clone();
        changed[offset] ^= 0x40;
        assert_refused(with_ship(changed), "sprites/ship.png: ");
        assert_refused(with_ship(whole[..offset].to_vec()), "sprites/ship.png: ");
    }
    assert_refused(
        with_ship(png(20_000, 1)),
        "sprites/ship.png: sprite \"ship\": the image is 20000x1",
    );
}
