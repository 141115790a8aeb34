//! The state as text: dumps, diffs and the inspector.

use crate::reader::{File, Tree};
use crate::zoo::{full_zoo, linked_zoo, zoo_at};
use crate::{start, through_bytes, toy};
use ratchet_sim::prelude::*;
use ratchet_sim::{DumpOptions, ErrorKind, SavedState};
use std::collections::BTreeMap;

fn forged(original: &SavedState, forge: impl FnOnce(&mut File)) -> SavedState {
    let mut file = File::read(original.as_bytes());
    forge(&mut file);
    SavedState::from_bytes(&file.write()).unwrap()
}

fn differences(left: &SavedState, right: &SavedState) -> Vec<String> {
    left.diff(right).iter().map(ToString::to_string).collect()
}

/// It also pins the layout of every built-in section, which is part of the file format.
#[test]
fn a_dump_shows_every_section_by_entity() {
    let everything = DumpOptions::new().particles(true).tiles(true);
    let zoo = full_zoo();
    let (dump, expected) =
        (through_bytes(&zoo).dump(&everything).unwrap(), include_str!("zoo.txt"));
    let first_change = dump.lines().zip(expected.lines()).find(|(now, before)| now != before);
    assert!(dump == expected, "this differs from zoo.txt, at {first_change:?}:\n{dump}=====");
    assert_eq!(zoo.hash().unwrap().to_string(), "3bfccc6f9f0917ae");
}

#[test]
fn a_dump_shows_attachments_tweens_overlaps_and_a_hit_stop() {
    let sections = ["ratchet.attachment", "ratchet.tweens", "overlaps", "hit_stop"];
    let options = sections.into_iter().fold(DumpOptions::new(), DumpOptions::section);
    let zoo = linked_zoo();
    let dump = through_bytes(&zoo).dump(&options).unwrap();
    assert!(dump == include_str!("linked_zoo.txt"), "this differs from its file:\n{dump}=====");
    assert_eq!(zoo.hash().unwrap().to_string(), "38f96f364e5155ac");
}

#[test]
fn each_kind_of_value_reads_plainly() {
    #[derive(Clone, Serialize, Deserialize)]
    enum Job {
        Idle,
        Haul(Tile),
        Build { cost: u8 },
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Kinds {
        name: String,
        turn: (Player, Angle, Layers),
        maybe: [Option<Option<Fx>>; 3],
        jobs: Vec<Job>,
        stock: BTreeMap<Tile, Vec<u8>>,
    }
    toy!(Kinds, |_| Self {
        name: "Zoë \"Z\"\n".into(),
        turn: (Player::TWO, Angle::degrees(fx!(22.5)), Layers::bit(0) | Layers::bit(3)),
        maybe: [None, Some(None), Some(Some(fx!(0.1)))],
        jobs: vec![Job::Idle, Job::Haul(Tile::new(1, -2)), Job::Build { cost: 4 }],
        stock: [(Tile::new(0, 0), vec![]), (Tile::new(0, 1), (0..18).collect())].into(),
    });
    let dump = through_bytes(&start::<Kinds>()).dump(&DumpOptions::new().section("game"));
    let expected = r#"toy, frame 0

game
  name: "Zoë \"Z\"\n"
  turn: (p2, 22.5°, {0, 3})
  maybe: (none, some(none), some(0.1))
  jobs[0]: Idle
  jobs[1]: Haul(1, -2)
  jobs[2]: Build
  jobs[2].cost: 4
  stock[(0, 0)]: []
  stock[(0, 1)][0..16]: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
  stock[(0, 1)][16..18]: [16, 17]
"#;
    assert_eq!(dump.unwrap(), expected);
}

#[test]
fn particles_and_tiles_are_a_count_and_a_digest_unless_asked_for() {
    let dump = zoo_at(1).dump().unwrap();
    assert!(dump.contains("\ntilemap\n  width: 6\n  height: 3\n  count: 12\n  digest: "), "{dump}");
    assert!(dump.contains("\nparticles\n  count: 2\n  digest: "), "{dump}");
    assert!(!dump.contains("rows") && !dump.contains("bursts"), "{dump}");
}

#[test]
fn a_dump_is_filtered_by_section_and_entity() {
    let saved = through_bytes(&zoo_at(5));
    let dump = |options: DumpOptions| saved.dump(&options);
    assert_eq!(
        dump(DumpOptions::new().section("fresh").section("clock").entity(3)).unwrap(),
        "zoo, frame 5\n\nentity 3\n  fresh\n\nclock\n  frame: 5\n  paused: false\n"
    );
    let fox = dump(DumpOptions::new().entity(1)).unwrap();
    let headings: Vec<_> =
        fox.lines().filter(|line| line.starts_with(char::is_alphabetic)).collect();
    assert_eq!(headings, ["zoo, frame 5", "entity 1"]);
    assert!(dump(DumpOptions::new().section("timers")).unwrap().contains("  wilt: #3\n"));

    let error = dump(DumpOptions::new().section("sead")).unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Usage, "zoo has no section \"sead\""));
    assert!(error.to_string().contains("rng, seed, sprite"), "{error}");
    assert_eq!(dump(DumpOptions::new().entity(9)).unwrap_err().message(), "there is no entity 9");
}

#[test]
fn a_section_that_is_only_empty_shows_nothing() {
    let options = DumpOptions::new().section("seed").section("primitive").section("queues");
    assert_eq!(through_bytes(&zoo_at(0)).dump(&options).unwrap(), "zoo, frame 0\n");
}

#[test]
fn one_changed_field_is_one_changed_line_and_one_difference() {
    let left = through_bytes(&zoo_at(5));
    let right = forged(&left, |file| *file.at("sprite/1/image") = Tree::u32(2));
    let [before, after] = [&left, &right].map(|saved| saved.dump(&DumpOptions::new()).unwrap());
    let changed: Vec<_> = before.lines().zip(after.lines()).filter(|(a, b)| a != b).collect();
    assert_eq!(changed, [("  sprite.image: 1", "  sprite.image: 2")]);

    let [difference] = &left.diff(&right)[..] else { panic!("{:?}", left.diff(&right)) };
    assert_eq!((&*difference.section, &*difference.field), ("sprite", "image"));
    assert_eq!(difference.entity.map(Id::index), Some(1));
    assert_eq!(difference.to_string(), "entity 1, sprite.image: 1 against 2");
    assert_eq!(left.diff(&left), []);
}

#[test]
fn a_diff_puts_the_game_first_and_says_what_one_side_lacks() {
    let left = through_bytes(&zoo_at(5));
    let right = forged(&left, |file| {
        *file.at("ratchet.schedule/1/period_frames") = Tree::u32(9);
        *file.at("tilemap/0/layers/0/rows/2") = Tree::text("1 5*0");
        file.at("ids/0/free").items().push(Tree::u32(2));
        file.section("fresh").values.truncate(2);
        file.at("game/0/rung").items().clear();
    });
    let expected = [
        "game.rung.bell: 1 against absent",
        "entity 3, fresh: () against absent",
        "ids.free[0]: absent against 2",
        "tilemap.layers[0].rows[2]: \"6*0\" against \"1 5*0\"",
        "timers[1].period_frames: 4 against 9",
    ];
    assert_eq!(differences(&left, &right), expected);
}

#[test]
fn loop_order_shows_in_the_dump_and_the_diff() {
    let left = through_bytes(&zoo_at(5));
    let right = forged(&left, |file| file.section("seed").values.rotate_left(2));
    assert_eq!(differences(&left, &right), ["seed (place 0 in loop order): #2 against #3"]);
    assert!(right.dump(&DumpOptions::new()).unwrap().ends_with("not by id\n  seed: [3, 2]\n"));
}

#[test]
fn states_with_different_hashes_never_have_an_empty_diff() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Narrow(u8);
    #[derive(Clone, Serialize, Deserialize)]
    struct Wide(u16);
    toy!(Narrow, |_| Self(1));
    toy!(Wide, |_| Self(1));
    let found = through_bytes(&start::<Narrow>()).diff(&through_bytes(&start::<Wide>()));
    assert_eq!(
        found[0].place(),
        "game (equal values, in fields or variants of another order or type)"
    );
}

#[test]
fn the_inspector_gives_the_lines_of_an_entitys_dump() {
    let mut zoo = zoo_at(1);
    let seed = zoo.world().entities::<crate::zoo::Seed>().next().unwrap();
    let dump = through_bytes(&zoo).dump(&DumpOptions::new().entity(seed.index())).unwrap();
    let line = |field: &ratchet_sim::Field| match &*field.path {
        "" => format!("  {}", field.section),
        path => format!("  {}.{path}: {}", field.section, field.value),
    };
    let lines: Vec<String> = zoo.inspect(seed).iter().map(line).collect();
    assert_eq!(lines, dump.lines().skip(3).collect::<Vec<_>>());
    crate::zoo::run_to(&mut zoo, 30);
    assert_eq!(zoo.inspect(seed), []);
}
