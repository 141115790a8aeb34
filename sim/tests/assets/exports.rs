//! Sheets as Aseprite's export options make them, each checked against the file it came from.

use crate::{assert_refused, png};
use ratchet_sim::{AssetFiles, AssetList, Assets, Error, Rect, Sprite, vec2};
use serde_json::{Value, json};

type Tags = &'static [(&'static str, u32, u32)];

const FRAME_COUNT: u32 = 14;
const TAGS: Tags = &[("idle", 0, 1), ("run", 2, 12), ("hit2", 13, 13)];
const NESTED: Tags = &[("run", 1, 11), ("step", 3, 4), ("idle", 12, 12)];
const LAYERS: [&str; 2] = ["Layer 1", "Layer 2"];

/// Frame N lasts 100 + N ms, and its picture is at (8 N, 8 layer).
#[derive(Clone, Copy, Debug)]
struct Export {
    tags: Tags,
    /// Aseprite's default if it is empty.
    format: &'static str,
    ignored: &'static [u32],
    split_layers: bool,
    split_tags: bool,
    only_tag: Option<usize>,
    range: (u32, u32),
    sorted: bool,
    version: &'static str,
}

const PLAIN: Export = Export {
    tags: TAGS,
    format: "",
    ignored: &[],
    split_layers: false,
    split_tags: false,
    only_tag: None,
    range: (0, FRAME_COUNT - 1),
    sorted: false,
    version: "1.3.15-x64",
};

impl Export {
    fn name(&self, layer: &str, tag: Option<usize>, (from, to): (u32, u32), frame: u32) -> String {
        let mut around = self.tags.iter().filter(|tag| (tag.1..=tag.2).contains(&frame));
        let inner = tag.map(|tag| &self.tags[tag]).or(around.next_back());
        let parts = [
            ("hero", true),
            (" ({layer})", self.split_layers),
            (" #{tag}", tag.is_some()),
            (" {frame}", from < to),
            (".aseprite", true),
        ];
        let default: String = parts.iter().filter(|part| part.1).map(|part| part.0).collect();
        (if self.format.is_empty() { &default } else { self.format })
            .replace("{layer}", layer)
            .replace("{tag}", inner.map_or("", |tag| tag.0))
            .replace("{frame}", &(frame - from).to_string())
            .replace("{frame001}", &format!("{:03}", frame - from + 1))
            .replace("{tagframe}", &(frame - inner.map_or(from, |tag| tag.1)).to_string())
    }

    fn sheet(&self) -> Value {
        let tags: Vec<_> = match self.split_tags {
            true => (0..self.tags.len()).map(Some).collect(),
            false => vec![self.only_tag],
        };
        let mut frames = Vec::new();
        for tag in tags {
            let range = tag.map_or(self.range, |tag| (self.tags[tag].1, self.tags[tag].2));
            for (row, layer) in LAYERS.iter().enumerate().take(1 + usize::from(self.split_layers)) {
                for frame in (range.0..=range.1).filter(|frame| !self.ignored.contains(frame)) {
                    frames.push(json!({
                        "filename": self.name(layer, tag, range, frame),
                        "frame": {"x": frame * 8, "y": row * 8, "w": 8, "h": 8},
                        "duration": 100 + frame,
                    }));
                }
            }
        }
        // A hash of `serde_json` has sorted keys.
        let key = |frame: Value| (frame["filename"].as_str().unwrap().to_owned(), frame);
        let frames: Value =
            if self.sorted { frames.into_iter().map(key).collect() } else { frames.into() };
        let tags = self.tags.iter().map(|tag| json!({"name": tag.0, "from": tag.1, "to": tag.2}));
        json!({"frames": frames, "meta": {
            "app": "https://www.aseprite.org/",
            "version": self.version,
            "frameTags": Value::from_iter(tags),
            "layers": LAYERS.map(|name| json!({"name": name})),
        }})
    }

    /// Checks every clip of every layer, and gives the warnings.
    #[track_caller]
    fn check(&self) -> Vec<Error> {
        let assets = load(&self.sheet()).unwrap_or_else(|error| panic!("{self:?}: {error}"));
        let names =
            if self.split_layers { &["hero/Layer 1", "hero/Layer 2"][..] } else { &["hero"] };
        for (row, name) in (0..).zip(names) {
            let id = assets.sprite_id(name).unwrap_or_else(|error| panic!("{self:?}: {error}"));
            let sprite = assets.sprite(id);
            assert!(sprite.frames().iter().all(|frame| frame.y == row * 8), "{self:?}");
            for (index, &(tag, from, to)) in self.tags.iter().enumerate() {
                if self.only_tag.is_none_or(|only| only == index) {
                    let kept = (from..=to).filter(|frame| !self.ignored.contains(frame));
                    assert_eq!(played(sprite, tag), Vec::from_iter(kept), "{tag} of {self:?}");
                }
            }
        }
        assets.warnings().to_vec()
    }
}

fn load(sheet: &Value) -> Result<Assets, Error> {
    let files =
        AssetFiles::new().file("hero.json", sheet.to_string()).file("hero.png", png(160, 16));
    AssetList::new(files).sprites("hero.json").load(None)
}

/// The frames of the source that a clip shows.
fn played(sprite: &Sprite, clip: &str) -> Vec<u32> {
    let steps = sprite.clip(clip).map_or(&[][..], |clip| clip.steps()).iter();
    let numbers = steps.map(|step| (sprite.frames()[step.frame as usize].x / 8, step.duration_ms));
    numbers.inspect(|(number, ms)| assert_eq!(100 + number, *ms)).map(|it| it.0).collect()
}

#[track_caller]
fn assert_warns(warnings: &[Error], expected: &str) {
    assert!(matches!(warnings, [only] if only.to_string().starts_with(expected)), "{warnings:?}");
}

#[test]
fn every_mix_of_options_plays_the_tags_of_the_source() {
    for tags in [TAGS, NESTED] {
        for ignored in [&[][..], &[4], &[2, 3, 9]] {
            for options in 0..16 {
                let [split_layers, split_tags, one_tag, sorted] =
                    [1, 2, 4, 8].map(|bit| options & bit != 0);
                let only_tag = (one_tag && !split_tags).then_some(1);
                let export =
                    Export { tags, ignored, split_layers, split_tags, only_tag, sorted, ..PLAIN };
                let mut formats = vec!["", "{layer}/{tag}_{tagframe}", "{tag}:{frame} {layer}.png"];
                if !split_tags && !one_tag {
                    formats.extend(["{layer}-{frame}", "{frame001} ({layer})"]);
                }
                for format in formats {
                    // With one layer, Aseprite leaves its name empty.
                    let alone = format.replace("{layer}", "").leak();
                    let format = if split_layers { format } else { alone };
                    let warnings = Export { format, ..export }.check();
                    let is_unsure = format.contains("001") && tags == NESTED;
                    assert!(
                        !ignored.is_empty() || is_unsure || warnings.is_empty(),
                        "{warnings:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn sorting_the_keys_keeps_the_fingerprint() {
    for split_tags in [false, true] {
        let export = Export { tags: NESTED, split_tags, ..PLAIN };
        let fingerprints =
            |sorted| load(&Export { sorted, ..export }.sheet()).unwrap().fingerprints();
        assert_eq!(fingerprints(true), fingerprints(false));
    }
}

#[test]
fn a_frame_that_ignore_empty_took_from_a_tag_is_reported() {
    let without = |ignored| Export { ignored, ..PLAIN }.check();
    assert_warns(&without(&[0]), "hero.json: tag \"idle\": the sheet has 1 of its 2 frames");
    assert_warns(&without(&[0, 1]), "hero.json: tag \"idle\": the sheet has 0 of its 2 frames");
    assert!(without(&[5])[0].help().unwrap().contains("Ignore Empty"));
    assert_eq!(Export { tags: &[("run", 2, 5)], ignored: &[1], ..PLAIN }.check(), []);
}

#[test]
fn one_tag_has_only_its_own_clips() {
    let assets = load(&Export { only_tag: Some(1), ..PLAIN }.sheet()).unwrap();
    assert!(assets.sprites()[0].clips().iter().map(|clip| clip.name()).eq(["run"]));
    assert_eq!(Export { only_tag: Some(2), ..PLAIN }.check(), []);
}

#[test]
fn two_split_tags_of_one_name_keep_their_own_frames() {
    let tags = &[("fall", 1, 2), ("fall", 5, 7)];
    let assets = load(&Export { tags, split_tags: true, ..PLAIN }.sheet()).unwrap();
    assert_eq!(played(&assets.sprites()[0], "fall#2"), [5, 6, 7]);
}

#[test]
fn what_is_ambiguous_is_refused_with_the_option_to_change() {
    for (export, option) in [
        (Export { range: (2, 12), ..PLAIN }, "export all frames"),
        (Export { ignored: &[13], ..PLAIN }, "Ignore Empty"),
        (Export { only_tag: Some(1), format: "{frame}", ..PLAIN }, "{tag}"),
        (Export { split_layers: true, format: "{layer}", ..PLAIN }, "Split Layers"),
    ] {
        let error = load(&export.sheet()).unwrap_err();
        assert!(error.help().unwrap().contains(option), "{error}");
    }
}

#[test]
fn what_may_be_misread_warns() {
    let warnings = |export: Export| load(&export.sheet()).unwrap().warnings().to_vec();
    let unnamed = Export { split_layers: true, format: "{frame}", ..PLAIN };
    assert_warns(&warnings(unnamed), "hero.json: the frames' numbers start again");
    let first_empty = Export { tags: &[("run", 2, 5)], ignored: &[0], ..PLAIN };
    assert_warns(&warnings(first_empty), "hero.json: the frames' names start at 1");

    let mut shuffled = Export { split_tags: true, ..PLAIN }.sheet();
    shuffled["frames"].as_array_mut().unwrap().reverse();
    assert_warns(load(&shuffled).unwrap().warnings(), "hero.json: the frames' numbers start again");

    let mut swapped = PLAIN.sheet();
    swapped["frames"].as_array_mut().unwrap().swap(0, 1);
    let assets = load(&swapped).unwrap();
    assert_eq!(played(&assets.sprites()[0], "idle"), [1, 0]);
    assert_warns(assets.warnings(), "hero.json: \"hero 1.aseprite\" stands before \"hero 0.");
}

#[test]
fn tags_that_were_fitted_to_the_sheet_count_its_frames() {
    let fitted = Export { tags: &[("run", 1, 4)], ignored: &[1], ..PLAIN };
    for (version, frames) in [
        ("1.2.34.1-x64", &[2, 3, 4, 5][..]),
        ("1.3-beta14", &[2, 3, 4, 5]),
        ("1.2.35", &[2, 3, 4]),
        ("1.3-beta15-x64", &[2, 3, 4]),
        ("1.3-rc4", &[2, 3, 4]),
    ] {
        let assets = load(&Export { version, ..fitted }.sheet()).unwrap();
        assert_eq!(played(&assets.sprites()[0], "run"), frames, "{version}");
    }
    let unknown = load(&Export { tags: &[("run", 1, 12)], version: "1.x-dev", ..fitted }.sheet());
    assert_eq!(played(&unknown.as_ref().unwrap().sprites()[0], "run"), Vec::from_iter(2..=13));
    assert_warns(unknown.unwrap().warnings(), "hero.json: the frames' names skip numbers");
}

#[test]
fn names_that_only_look_odd_change_nothing() {
    let plain = load(&PLAIN.sheet()).unwrap().fingerprints();
    for format in
        ["player2{frame}", "run {frame}.ase", "{tag}{tagframe}", "{tag}", "a", "{frame001}"]
    {
        let assets = load(&Export { format, ..PLAIN }.sheet()).unwrap();
        assert_eq!(
            (assets.fingerprints(), assets.warnings()),
            (plain.clone(), &[][..]),
            "{format}"
        );
    }
    // A layer for each animation, exported with Split Layers and Ignore Empty.
    let mut sheet = Export { split_layers: true, ..PLAIN }.sheet();
    sheet["frames"].as_array_mut().unwrap().drain(2..16);
    assert_eq!(load(&sheet).unwrap().fingerprints(), plain);
}

#[test]
fn layers_of_one_frame_are_also_one_sprite() {
    let export = Export { tags: &[], range: (0, 0), split_layers: true, ..PLAIN };
    let assets = load(&export.sheet()).unwrap();
    let read = assets.sprites().iter().map(|sprite| (sprite.name(), sprite.frames().len()));
    assert!(read.eq([("hero/Layer 1", 1), ("hero/Layer 2", 1), ("hero", 2)]));
}

#[test]
fn several_files_in_a_sheet_are_refused_if_their_tags_clash() {
    let with_tags = |tags| {
        let mut sheet = Export { tags, split_layers: true, ..PLAIN }.sheet();
        for (place, frame) in sheet["frames"].as_array_mut().unwrap().iter_mut().enumerate() {
            frame["filename"] = format!("{} {}.ase", ["cat", "dog"][place / 14], place % 14).into();
        }
        load(&sheet)
    };
    assert_eq!(with_tags(&[]).unwrap().sprites()[0].frames().len(), 28);
    assert_refused(with_tags(&[("purr", 0, 3), ("bark", 0, 5)]), "hero.json: the frames' numbers");
}

#[test]
fn tags_of_several_files_find_their_frames_by_name() {
    let tags = &[("purr", 0, 3), ("bark", 4, 6)];
    for format in ["{tag}:{tagframe}", "{tag}s #{tag} {frame}.ase"] {
        let mut sheet = Export { tags, format, split_tags: true, ..PLAIN }.sheet();
        sheet["meta"]["frameTags"][1] = json!({"name": "bark", "from": 0, "to": 2});
        assert_eq!(played(&load(&sheet).unwrap().sprites()[0], "bark"), [4, 5, 6]);
        let key = json!({"frame": 1, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}});
        sheet["meta"]["slices"] = json!([{"name": "jaw", "keys": [key]}]);
        assert_warns(load(&sheet).unwrap().warnings(), "hero.json: a slice moves");
    }
}

fn one_frame(name: &str, [x, y, w, h]: [u32; 4], kept: [u32; 4]) -> Value {
    json!({
        "filename": name,
        "frame": {"x": x, "y": y, "w": w, "h": h},
        "spriteSourceSize": {"x": kept[0], "y": kept[1], "w": kept[2], "h": kept[3]},
        "sourceSize": {"w": 8, "h": 8},
        "duration": 100,
    })
}

#[test]
fn padding_and_trimming_leave_a_picture_in_its_place() {
    for (region, kept, expected) in [
        ([0, 0, 12, 12], [0, 0, 8, 8], [2, 2, 8, 8, 0, 0]),
        ([21, 1, 5, 7], [4, 1, 3, 5], [22, 2, 3, 5, 4, 1]),
        ([21, 1, 3, 5], [4, 1, 3, 5], [21, 1, 3, 5, 4, 1]),
    ] {
        let assets = load(&json!({"frames": [one_frame("hero.ase", region, kept)]})).unwrap();
        let (sprite, it) = (&assets.sprites()[0], assets.sprites()[0].frames()[0]);
        assert_eq!([it.x, it.y, it.width, it.height, it.offset_x, it.offset_y], expected);
        assert_eq!(sprite.size(), vec2(8, 8));
    }
}

#[test]
fn each_cell_of_a_grid_is_a_frame() {
    let cells = [0, 8, 16].map(|x| one_frame("hero.ase", [x, 0, 8, 8], [x, 0, 8, 8]));
    let assets = load(&json!({"frames": cells})).unwrap();
    let read = assets.sprites()[0].frames().iter().map(|frame| (frame.x, frame.offset_x));
    assert!(read.eq([(0, 0), (8, 0), (16, 0)]));
    let tagged =
        json!({"frames": cells, "meta": {"frameTags": [{"name": "a", "from": 0, "to": 0}]}});
    assert_refused(load(&tagged), "hero.json: the frames are the cells of a grid");
}

#[test]
fn slices_follow_the_frames_that_were_exported() {
    let key = |frame, x, w| json!({"frame": frame, "bounds": {"x": x, "y": 1, "w": w, "h": 4}});
    let mut sheet = Export { only_tag: Some(1), ..PLAIN }.sheet();
    let before = load(&sheet).unwrap().fingerprints();
    sheet["meta"]["slices"] = json!([{"name": "hit", "keys": [key(3, -2, 3), key(5, 0, 0)]}]);
    let assets = load(&sheet).unwrap();
    let boxes = [0, 1, 2, 3].map(|frame| assets.sprites()[0].slice("hit").unwrap().bounds(frame));
    assert_eq!(boxes, [None, Some(Rect::ints(-2, 1, 3, 4)), Some(Rect::ints(-2, 1, 3, 4)), None]);
    let after = assets.fingerprints();
    assert_eq!((after[0].0.as_str(), &after[1..]), ("slices hero", &before[..]));

    for (x, is_same) in [(json!(-2.0), true), (json!("-2"), true), (json!(7), false)] {
        sheet["meta"]["slices"][0]["keys"][0]["bounds"]["x"] = x;
        assert_eq!(load(&sheet).unwrap().fingerprints() == after, is_same);
    }
    for odd in [json!("x"), json!(2_000_000_000)] {
        sheet["meta"]["slices"][0]["keys"][0]["bounds"]["x"] = odd;
        assert_warns(load(&sheet).unwrap().warnings(), "hero.json: the slices are left out: ");
    }
}
