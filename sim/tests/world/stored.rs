//! What a game keeps between runs.

use crate::support::{Puppet, act, idle, plan, puppet, reloaded, restored};
use ratchet_sim::{DumpOptions, ErrorKind, Event, StoredValues, prelude::*};
use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Score {
    name: String,
    points: u32,
}

fn ann(points: u32) -> Score {
    Score { name: "Ann".into(), points }
}

fn started_with(stored: &StoredValues) -> Simulation<Puppet> {
    Simulation::with_stored(&Setup::new(), stored).unwrap()
}

fn warnings(simulation: &Simulation<Puppet>) -> Vec<String> {
    let warning = |event: &Event| match event {
        Event::Warning(error) => Some(error.to_string()),
        _ => None,
    };
    simulation.events().iter().filter_map(warning).collect()
}

#[test]
fn what_one_run_stores_the_next_one_reads() {
    let (mut first, mut disk) = (puppet(), StoredValues::new());
    act(&mut first, |world| {
        world.store("best", &ann(5));
        world.store("level", &2);
        world.store("best", &ann(7));
        world.forget("level");
        world.forget("never_stored");
    });
    assert_eq!(disk.apply(first.events()), Ok(true));
    assert_eq!(&disk, first.world().stored_values());
    act(&mut first, |world| world.store("best", &ann(7)));
    assert_eq!(disk.apply(first.events()), Ok(false));

    let mut second = started_with(&StoredValues::from_bytes(&disk.to_bytes()).unwrap());
    let read = act(&mut second, |world| (world.stored("best"), world.stored::<i32>("level")));
    assert_eq!(read, (Some(ann(7)), None));
    assert_eq!(second.events(), []);
}

#[test]
fn stored_values_are_state_and_outlast_a_clear() {
    let at_start = StoredValues::new().with("level", &1);
    let mut simulation = started_with(&at_start);
    let before = simulation.snapshot();
    let read_back = act(&mut simulation, |world| {
        world.store("level", &2);
        world.clear();
        world.stored("level")
    });
    assert_eq!(read_back, Some(2));
    for copy in [reloaded(&simulation), restored(&simulation)] {
        assert_eq!(copy.world().stored_values().get("level"), Ok(Some(2)));
        assert_eq!(copy.hash(), simulation.hash());
    }
    assert_eq!(restored(&simulation).stored_at_start(), &at_start);
    simulation.restore(&before).unwrap();
    assert_eq!(simulation.world().stored_values(), &at_start);
}

#[test]
fn the_hash_sees_stored_values_and_not_that_there_were_some() {
    let (mut plain, mut storing) = (puppet(), started_with(&StoredValues::new().with("a", &1)));
    assert_ne!(plain.hash(), storing.hash());
    idle(&mut plain, 1);
    act(&mut storing, |world| world.forget("a"));
    assert_eq!(plain.save().unwrap().as_bytes(), storing.save().unwrap().as_bytes());
}

#[test]
fn a_value_outlasts_new_dropped_and_reordered_fields() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Later {
        #[serde(default)]
        stars: u8,
        points: u32,
    }
    let stored = StoredValues::new().with("best", &ann(7));
    assert_eq!(stored.get("best"), Ok(Some(Later { stars: 0, points: 7 })));
}

#[test]
fn a_value_that_no_longer_fits_is_reported_and_never_overwritten() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Later {
        points: u64,
    }
    let mut disk = StoredValues::new().with("best", &ann(7)).with("best.old1", &());
    let mut simulation = started_with(&disk);
    let misfit = "stored.best.points: the stored value has a u32, but the game has a u64";
    assert!(act(&mut simulation, |world| world.stored::<Later>("best")).is_none());
    assert_eq!(warnings(&simulation), [misfit]);
    assert_eq!(simulation.world().stored_values(), &disk);

    act(&mut simulation, |world| (1..3).for_each(|points| world.store("best", &Later { points })));
    let kept = format!("{misfit}\n  help: the old value is kept as \"best.old2\"");
    assert_eq!(warnings(&simulation), [kept]);
    disk.apply(simulation.events()).unwrap();
    assert_eq!(disk.get("best.old2"), Ok(Some(ann(7))));
    assert_eq!(Vec::from_iter(disk.keys()), ["best", "best.old1", "best.old2"]);
}

#[test]
fn what_cannot_be_stored_fails_the_step_and_changes_nothing() {
    type Mistake = fn(&mut World);
    let mistakes: [(Mistake, &str); 5] = [
        (|world| world.store("high score", &1), "stored: \"high score\" is not a good key"),
        (|world| world.store("", &1), "stored: \"\" is not a good key"),
        (|world| world.store("time", &(1, 0.5)), "stored.time[1]: a float may not be"),
        (|world| world.store("map", &HashMap::from([(1, 2)])), "stored.map: a HashMap"),
        (|world| world.store("b", &"b".repeat(600_000)), "stored.b: the game would store more"),
    ];
    let stored = StoredValues::new().with("a", &"a".repeat(600_000));
    for (mistake, expected) in mistakes {
        let mut simulation = started_with(&stored);
        plan(move |_, world, _| mistake(world));
        let error = simulation.step(&InputFrame::default()).unwrap_err();
        assert!(error.message().starts_with(&format!("frame 0: {expected}")), "{error}");
        assert_eq!((simulation.world().stored_values(), simulation.events()), (&stored, &[][..]));
    }
}

#[test]
fn the_most_that_can_be_stored_can_be_read() {
    let of_length = |length| StoredValues::new().with("a", &"a".repeat(length));
    let mut full = of_length(StoredValues::MAX_BYTES - of_length(0).to_bytes().len());
    assert_eq!(full.to_bytes().len(), StoredValues::MAX_BYTES);
    assert_eq!(StoredValues::from_bytes(&full.to_bytes()).as_ref(), Ok(&full));
    let more = [Event::Store(StoredValues::new().with("b", &()))];
    assert_eq!(full.apply(&more).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Vec::from_iter(full.keys()), ["a"]);
}

#[test]
fn dumps_and_diffs_show_the_fields() {
    let left = StoredValues::new().with("best", &ann(7)).with("level", &2);
    assert_eq!(left.to_string(), "best.name: \"Ann\"\nbest.points: 7\nlevel: 2\n");
    let right = StoredValues::new().with("best", &ann(8));
    let [left, right, none] =
        [left, right, StoredValues::new()].map(|stored| started_with(&stored).save().unwrap());
    assert_eq!(
        right.dump(&DumpOptions::new().section("stored")).unwrap(),
        "puppet, frame 0\n\nstored\n  best.name: \"Ann\"\n  best.points: 8\n"
    );
    assert_eq!(
        Vec::from_iter(left.diff(&right).iter().map(ToString::to_string)),
        ["stored.best.points: 7 against 8", "stored.level: 2 against absent"]
    );
    assert_eq!(none.diff(&right)[0].place(), "stored.best");
}

/// A file round these entries, made as `docs/snapshot-format.md` says.
fn file_of(version: u32, entries: &[u8]) -> Vec<u8> {
    let length = entries.len() as u32 + 24;
    let body = [b"RTCHSTOR", &version.to_le_bytes()[..], &length.to_le_bytes(), entries].concat();
    [&body[..], &twox_hash::XxHash3_64::oneshot(&body).to_le_bytes()].concat()
}

/// The key `a`, and 9 bytes: the one name `x`, and a struct whose field 1 is the `u8` 7.
const ENTRY: &[u8] = b"\x01a\x09\0\0\0\x01\0\x01x\x15\x01\x03\x07\0";

#[test]
fn the_file_is_as_the_manual_says() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Point {
        x: u8,
    }
    assert_eq!(StoredValues::new().with("a", &Point { x: 7 }).to_bytes(), file_of(1, ENTRY));
    assert_eq!(StoredValues::from_bytes(&file_of(1, b"")), Ok(StoredValues::new()));
}

#[test]
fn a_cut_damaged_or_forged_file_is_refused() {
    let file = file_of(1, ENTRY);
    for place in 0..file.len() {
        let mut damaged = file.clone();
        damaged[place] ^= 0x10;
        assert!(StoredValues::from_bytes(&damaged).is_err(), "byte {place}");
        assert!(StoredValues::from_bytes(&file[..place]).is_err(), "{place} bytes");
    }
    let forgeries = [
        (file_of(2, ENTRY), "is in format 2, and this reads 1"),
        (file_of(1, &ENTRY.repeat(2)), "\"a\" is out of order, or there twice"),
        (file_of(1, &ENTRY[..9]), "a value ends early"),
        (file_of(1, b"\x01 \x03\0\0\0\0\0\x01"), "\" \" is not a good key"),
        (file_of(1, b"\x01a\x04\0\0\0\0\0\x01\x01"), "a: bytes follow the value"),
        (file_of(1, b"\x01a\x06\0\0\0\0\0\x15\x01\x01\0"), "a: there is no name 1"),
        (file_of(1, &vec![0; 1 << 20]), "is over the limit of 1 MB"),
        (puppet().save().unwrap().to_bytes(), "this is not a Ratchet file of stored values"),
    ];
    for (file, expected) in forgeries {
        let error = StoredValues::from_bytes(&file).unwrap_err();
        assert!(error.message().ends_with(expected), "{error}");
    }
}
