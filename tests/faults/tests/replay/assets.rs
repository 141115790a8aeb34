//! Which changes to assets void a recording, and which do not.

use crate::support::*;
use ratchet_replay::{AssetFolder, Existing, FailureKind, Replayer, Run, Verdict};
use ratchet_sim::{AssetFiles, prelude::*};

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <image source="hero.png" width="8" height="8"/>
 </tileset>
 <layer id="1" name="floor" width="2" height="1"><data encoding="csv">
1,0
</data></layer>
</map>
"#;

/// Never loads its map, so that only the fingerprint can tell of a change.
#[derive(Clone, Serialize, Deserialize)]
struct Quest<const HAS_EXTRA: bool = false>;

impl<const HAS_EXTRA: bool> Game for Quest<HAS_EXTRA> {
    fn info() -> GameInfo {
        let assets =
            AssetList::new(AssetFiles::new()).sprite("hero", "hero.png").map("cave", "cave.tmx");
        GameInfo::new("quest").assets(if HAS_EXTRA {
            assets.sprite("extra", "hero.png")
        } else {
            assets
        })
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        world.spawn((Transform::at(0, 0), Look::sprite("hero")));
        Self
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

fn gray_png(side: u32, shade: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
    writer.write_image_data(&vec![shade; (side * side) as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

fn replayer<const HAS_EXTRA: bool>(folder: &Folder) -> Replayer {
    let assets = AssetFolder::open(folder.path(".")).unwrap();
    Replayer::new(Games::new().with::<Quest<HAS_EXTRA>>()).assets(assets)
}

fn recorded<const HAS_EXTRA: bool>() -> Folder {
    let folder = Folder::new();
    folder.write("hero.png", gray_png(8, 10));
    folder.write("cave.tmx", MAP);
    let run = Run::new().frames(5).record(folder.path("a.rec"), Existing::Keep);
    replayer::<HAS_EXTRA>(&folder).run(run).unwrap();
    folder
}

fn verify<const HAS_EXTRA: bool>(folder: &Folder) -> Verdict {
    replayer::<HAS_EXTRA>(folder).verify(&folder.open("a.rec")).unwrap()
}

#[test]
fn a_changed_map_is_named_before_frame_0() {
    let folder = recorded::<false>();
    folder.write("cave.tmx", MAP.replace("1,0", "1,1"));
    let failure = verify::<false>(&folder).failure.unwrap();
    assert_eq!(failure.kind, FailureKind::AssetChanged);
    assert_contains(&failure, "before frame 0: the assets are not the recorded ones: ");
    assert_contains(&failure, "cave");

    assert!(replayer::<false>(&folder).bless(&folder.open("a.rec"), false).unwrap().written);
    assert!(verify::<false>(&folder).is_ok());
}

#[test]
fn repainting_new_line_ends_and_a_new_asset_change_nothing() {
    let folder = recorded::<false>();
    folder.write("hero.png", gray_png(8, 200));
    folder.write("cave.tmx", MAP.replace('\n', "\r\n"));
    assert!(verify::<true>(&folder).is_ok());
}

#[test]
fn assets_that_were_given_are_never_read_again() {
    let folder = recorded::<false>();
    let plain = replayer::<false>(&folder);
    let session = plain.clone().with_assets("quest", plain.read_assets("quest").unwrap());
    let (recording, simulation) = (folder.open("a.rec"), plain.start("quest", &Setup::new()));
    folder.write("hero.png", gray_png(9, 10));
    assert!(!plain.verify(&recording).unwrap().is_ok());
    let reloaded = session.clone().with_assets("quest", session.read_assets("quest").unwrap());
    assert!(!reloaded.verify(&recording).unwrap().is_ok());

    std::fs::remove_file(folder.path("hero.png")).unwrap();
    assert!(session.verify_sync(&recording).unwrap().is_ok());
    assert!(session.playback(&recording).unwrap().failure().is_none());
    let simulation = simulation.unwrap();
    let loaded = session.start_from(&simulation.save().unwrap()).unwrap();
    assert_eq!(loaded.hash(), simulation.hash());
    assert_eq!(plain.duplicate(&simulation).unwrap().hash(), simulation.hash());
}

#[test]
fn a_resized_or_removed_sprite_is_named() {
    let folder = recorded::<true>();
    assert_contains(verify::<false>(&folder).failure.unwrap(), "extra");
    folder.write("hero.png", gray_png(9, 10));
    assert_contains(verify::<true>(&folder).failure.unwrap(), "hero");
}

#[test]
fn a_missing_asset_or_folder_is_named() {
    let folder = recorded::<false>();
    std::fs::remove_file(folder.path("cave.tmx")).unwrap();
    assert_contains(
        replayer::<false>(&folder).verify(&folder.open("a.rec")).unwrap_err(),
        "cave.tmx",
    );
    folder.run("games --assets nowhere").exits(2).complains("nowhere: cannot read it");
}

#[test]
fn a_binary_file_is_not_taken_for_text_in_another_encoding() {
    let folder = recorded::<false>();
    folder.record_bot("b.rec", 5);
    folder.run("save b.rec --out b.save").exits(0);
    folder.write("b.wav", b"RIFF\xa4\0\0\0WAVEfmt \x10\0\0\0");
    for name in ["b.rec", "b.save", "b.wav"] {
        let ran = folder.run(&format!("assets {name}")).exits(2);
        assert_eq!(ran.err, format!("error: {name}: is not a manifest, a sheet or a map\n"));
    }
    folder.run("assets hero.png").exits(0).prints("1 sprite");
    folder.write("wide.tmx", Vec::from_iter(MAP.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.run("assets wide.tmx").exits(0).prints("2x1 tiles");
    folder.write("latin.tmx", b"<map class=\"caf\xe9\"/>");
    folder.run("assets latin.tmx").exits(2).complains("save the file as UTF-8");

    folder.write("cave.tmx", folder.read("b.save"));
    let error = replayer::<false>(&folder).start("quest", &Setup::new()).err().unwrap();
    assert_contains(&error, "this is not a text file");
    assert_eq!(error.help(), None);
}

#[test]
fn errors_in_reading_and_in_parsing_both_name_the_folder() {
    let folder = recorded::<false>();
    let path = folder.path(".").join("cave.tmx").display().to_string();
    let error = || replayer::<false>(&folder).start("quest", &Setup::new()).err().unwrap();
    folder.write("cave.tmx", b"<map>\n\xe9</map>");
    assert_eq!((error().file(), error().line()), (Some(&*path), Some(2)));
    assert_eq!(error().help(), Some("save the file as UTF-8"));
    std::fs::remove_file(&path).unwrap();
    assert_eq!(error().file(), Some(&*path));
}
