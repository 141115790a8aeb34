//! No bytes can make a snapshot panic, hang or take much memory: not in reading, nor in play.

use crate::memory::peak_bytes;
use crate::reader::{File, TEXT, Tree, reseal};
use crate::zoo::{Zoo, full_zoo, input, linked_zoo};
use ratchet_sim::prelude::*;
use ratchet_sim::{DumpOptions, ErrorKind, SavedState};
use std::panic::{AssertUnwindSafe, catch_unwind};

const MOST_BYTES: isize = 256 << 20;

#[test]
fn a_snapshot_cut_at_any_offset_says_so() {
    let bytes = full_zoo().save().unwrap().to_bytes();
    for length in 1..bytes.len() {
        let error = SavedState::from_bytes(&bytes[..length]).unwrap_err();
        assert!(error.message().contains("cut short"), "{length}: {error}");
    }
}

#[test]
fn a_snapshot_with_any_byte_changed_or_one_added_is_refused() {
    let bytes = full_zoo().save().unwrap().to_bytes();
    for (offset, flip) in (0..bytes.len()).flat_map(|offset| [(offset, 0x01), (offset, 0xff)]) {
        let mut changed = bytes.clone();
        changed[offset] ^= flip;
        assert_eq!(SavedState::from_bytes(&changed).unwrap_err().kind(), ErrorKind::Snapshot);
    }
    let error = SavedState::from_bytes(&[&bytes[..], &[0]].concat()).unwrap_err();
    assert!(error.message().starts_with("the snapshot is damaged"), "{error}");
}

#[test]
fn a_foreign_file_and_a_newer_format_are_told_apart() {
    let message = |bytes: &[u8]| SavedState::from_bytes(bytes).unwrap_err().message().to_owned();
    assert_eq!(message(b""), "this is not a Ratchet snapshot: it is empty");
    assert_eq!(message(b"game shump\n"), "this is not a Ratchet snapshot");
    let mut newer = full_zoo().save().unwrap().to_bytes();
    newer[8] = 2;
    reseal(&mut newer);
    assert_eq!(message(&newer), "the snapshot is in format 2, and this reads 1");
}

/// Puts forged files through all that a user could do with them.
struct Trial {
    zoo: Simulation<Zoo>,
    original: SavedState,
    loaded: usize,
    refused: usize,
}

impl Trial {
    fn new() -> Self {
        Self::of(full_zoo())
    }

    fn of(zoo: Simulation<Zoo>) -> Self {
        Self { original: zoo.save().unwrap(), zoo, loaded: 0, refused: 0 }
    }

    fn run(&mut self, bytes: &[u8], what: impl std::fmt::Debug) {
        let peak = catch_unwind(AssertUnwindSafe(|| peak_bytes(|| self.use_it(bytes))));
        assert!(peak.is_ok_and(|peak| peak < MOST_BYTES), "{what:?}");
    }

    fn use_it(&mut self, bytes: &[u8]) {
        let Ok(saved) = SavedState::from_bytes(bytes) else { return self.refused += 1 };
        // Text is slow to make in a debug build, and the fuzzer makes it for every input.
        if (self.loaded + self.refused).is_multiple_of(8) {
            saved.dump(&DumpOptions::new().tiles(true).particles(true)).unwrap();
            saved.dump(&DumpOptions::new()).unwrap();
            saved.diff(&self.original);
        }
        if self.zoo.load(&saved).is_err() {
            return self.refused += 1;
        }
        self.loaded += 1;
        _ = self.zoo.scene();
        // A step may report a passed limit, such as a collider that is too far out.
        _ = (3..7).try_for_each(|frame| self.zoo.step(&input(frame)));
        self.zoo.hash().unwrap();
    }

    fn assert_both_outcomes(&self) {
        assert!(self.loaded > 0 && self.refused > 0, "{} and {}", self.loaded, self.refused);
    }
}

fn change_each_byte(change: fn(u8) -> u8) {
    let mut trial = Trial::new();
    for offset in 0..trial.original.as_bytes().len() - 8 {
        let mut bytes = trial.original.to_bytes();
        bytes[offset] = change(bytes[offset]);
        reseal(&mut bytes);
        trial.run(&bytes, offset);
    }
    trial.assert_both_outcomes();
}

#[test]
fn any_byte_raised_by_one_behind_a_repaired_checksum_is_harmless() {
    change_each_byte(|byte| byte.wrapping_add(1));
}

#[test]
fn any_byte_inverted_behind_a_repaired_checksum_is_harmless() {
    change_each_byte(|byte| !byte);
}

/// Tries `change` on each value of the tree in turn, where it says that it applies.
fn change_each_value(change: impl Fn(&mut Tree) -> bool) {
    change_values_of(Trial::new(), |_| true, &change);
    let is_link = |name: &str| name.contains('.') || ["overlaps", "hit_stop"].contains(&name);
    change_values_of(Trial::of(linked_zoo()), is_link, &change);
}

fn change_values_of(
    mut trial: Trial,
    is_wanted: fn(&str) -> bool,
    change: impl Fn(&mut Tree) -> bool,
) {
    let mut file = File::read(trial.original.as_bytes());
    for section in 0..file.sections.len() {
        if !is_wanted(&file.sections[section].name) {
            continue;
        }
        for target in 0.. {
            let before = file.sections[section].clone();
            let (mut seen, mut changed) = (0, None);
            for value in &mut file.sections[section].values {
                value.walk(&mut |tree| {
                    if seen == target && change(tree) {
                        changed = Some(tree.clone());
                    }
                    seen += 1;
                });
            }
            if let Some(tree) = changed {
                trial.run(&file.write(), (&before.name, target, tree));
            }
            file.sections[section] = before;
            if target >= seen {
                break;
            }
        }
    }
    trial.assert_both_outcomes();
}

/// Sets each number to these bytes: the lowest, those between, and the highest.
fn set_each_number(lowest: u8, middle: u8, highest: u8) {
    change_each_value(|tree| match tree {
        Tree::Leaf(tag, bytes) if *tag != TEXT && !bytes.is_empty() => {
            bytes.fill(middle);
            bytes[0] = lowest;
            *bytes.last_mut().unwrap() = highest;
            true
        }
        _ => false,
    });
}

#[test]
fn any_number_at_its_greatest_is_harmless() {
    set_each_number(0xff, 0xff, 0x7f);
    set_each_number(0xff, 0xff, 0xff);
}

#[test]
fn any_number_at_its_least_is_harmless() {
    set_each_number(0, 0, 0x80);
    set_each_number(1, 0, 0x80);
}

#[test]
fn any_number_at_or_next_to_zero_is_harmless() {
    set_each_number(0, 0, 0);
    set_each_number(1, 0, 0);
}

#[test]
fn any_container_emptied_or_doubled_is_harmless() {
    for times in [0, 2] {
        change_each_value(|tree| {
            match tree {
                Tree::Items(_, items) => *items = vec![items.clone(); times].concat(),
                Tree::Leaf(TEXT, text) => *text = text.repeat(times),
                _ => return false,
            }
            true
        });
    }
}

#[test]
fn any_section_left_out_is_harmless() {
    let mut trial = Trial::new();
    let file = File::read(trial.original.as_bytes());
    for place in 0..file.sections.len() {
        let mut file = file.clone();
        let section = file.sections.remove(place);
        trial.run(&file.write(), section.name);
    }
    trial.assert_both_outcomes();
}
