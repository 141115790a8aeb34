//! The values in the files of release 0.2.0, and what its game covers.

use ratchet_pinned2::{Pinned2, Profile, Rank};
use ratchet_replay::{AssetFolder, Recording, testing::run_script_with_stored};
use ratchet_sim::{DumpOptions, Event, Figure, SavedState, StoredValues, prelude::*};
use std::{collections::BTreeSet, fs};

fn path(name: &str) -> String {
    format!("released/0.2.0/{name}")
}

fn open(name: &str) -> Recording {
    Recording::open(path(name)).unwrap()
}

fn load(name: &str) -> Simulation<Pinned2> {
    super::replayer().load(path(name)).unwrap().downcast().unwrap()
}

#[test]
fn stored_values_have_every_part_that_they_were_given() {
    let bytes = fs::read(path("values.stored")).unwrap();
    let values = StoredValues::from_bytes(&bytes).unwrap();
    assert_eq!(Vec::from_iter(values.keys()), ["best", "best.old1", "profile"]);
    assert_eq!((values.get("best"), values.get("best.old1")), (Ok(Some(292_u32)), Ok(Some(-5))));

    let ranks = [
        ("cave".to_owned(), Rank::Times(vec![61, 65_535])),
        ("moon".to_owned(), Rank::Won { score: u64::MAX }),
        ("sea".to_owned(), Rank::Untried),
    ];
    let profile = Profile {
        name: "Zë語".into(),
        is_calm: false,
        laps: 8,
        stake: -170,
        fruit: 1,
        home: Some((vec2(fx!(-1.5), 40), Angle::degrees(90), Color::hex(0x4db2f5))),
        ranks: ranks.into(),
    };
    assert_eq!(run_script_with_stored::<Pinned2>("frames 1", &values).game().desk.profile, profile);
    assert_eq!(load("pinned2.save").world().stored_values(), &values);
    assert_eq!(open("pinned2_host.rec").stored_at_start(), &values);
}

#[test]
fn a_match_has_its_joins_and_leaves() {
    let (second, third) = (Player::TWO, Player::all().nth(2).unwrap());
    let comings = [(0, second, false), (0, third, false), (43, second, true), (130, second, false)];
    assert_eq!(load("pinned2_host.save").game().desk.comings, comings);

    let (host, guest) = (open("pinned2_host.rec"), open("pinned2_guest.rec"));
    assert_eq!((guest.first_frame(), guest.last_frame()), (42, 129));
    let inputs = |recording: &Recording| Vec::from_iter(recording.inputs().map(Result::unwrap));
    assert_eq!(inputs(&guest), inputs(&host)[42..129]);
}

#[test]
fn a_recording_has_its_text_its_presses_and_its_empty_seat() {
    let inputs = open("pinned2.rec").inputs().map(|input| input.unwrap()[Player::TWO]);
    let inputs = Vec::from_iter(inputs);
    assert_eq!(inputs[2], PlayerInput::new().with_typed("Añ\u{8}\u{1f600}\" #\t"));
    assert_eq!(inputs[3], PlayerInput::new().with_any_button().with_typed("\u{8}"));
    assert_eq!(inputs[40], PlayerInput::absent());
}

#[test]
fn the_manifest_and_the_editors_files_are_read_with_no_warning() {
    let folder = AssetFolder::open(path("game/assets")).unwrap();
    let assets = Pinned2::info().assets.load(Some(&folder)).unwrap();
    assert_eq!(assets.warnings(), []);
    assert_eq!(assets.levels("cellar"), ["cellar/Stairs", "cellar/Vault"]);
    let [knight, hat] =
        ["knight", "hat"].map(|name| assets.sprite(assets.sprite_id(name).unwrap()));
    assert_eq!((hat.size(), hat.frames().len()), (vec2(12, 8), 3));
    assert_ne!(hat.frames(), knight.frames());
    assert_eq!(knight.slice("blade").unwrap().bounds(2), Some(Rect::ints(5, 4, 7, 3)));
}

#[test]
fn the_snapshot_has_every_new_section() {
    let state = SavedState::from_bytes(&fs::read(path("pinned2.save")).unwrap()).unwrap();
    let dump = state.dump(&DumpOptions::new()).unwrap();
    let singles = ["\nstored\n", "\noverlaps\n", "\nhit_stop\n", "\nmenu\n"];
    for section in singles.iter().chain(&["ratchet.attachment", "ratchet.tweens", "ratchet.finish"])
    {
        assert!(dump.contains(section), "{section}");
    }
}

#[test]
fn the_run_meets_every_case_and_draws_every_new_figure() {
    let mut playback = super::replayer().playback(&open("pinned2.rec")).unwrap();
    let mut seen = BTreeSet::new();
    while playback.step().unwrap() {
        for event in playback.simulation().events() {
            seen.insert(match event {
                Event::Preference(_, change) => name_of(change),
                Event::Match(request) => name_of(request),
                event => name_of(event),
            });
        }
    }
    let scene = playback.simulation().scene().unwrap();
    seen.extend(scene.items.iter().map(|item| name_of::<Figure>(&item.figure)));
    let expected = "Sound Store Forget Warning Host Join Spectate Leave SetVolume NudgeVolume \
                    ToggleFullscreen Rebind ResetBindings Darkness Light Shader Panel Text";
    for name in expected.split(' ') {
        assert!(seen.contains(name), "{name} is not among {seen:?}");
    }

    let ended = load("pinned2.save");
    let counts = ended.game().counts();
    assert!(counts.len() == 37 && counts.values().all(|&count| count > 0), "{counts:?}");
}

fn name_of<T: std::fmt::Debug>(variant: &T) -> String {
    format!("{variant:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}
