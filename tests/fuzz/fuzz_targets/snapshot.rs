//! Reads a snapshot with its checksum repaired, then dumps, loads, draws, steps and saves it.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use ratchet_fuzz::reader::{File, TEXT, Tree, reseal};
use ratchet_fuzz::zoo::{Zoo, full_zoo, input};
use ratchet_fuzz::{deliver, index_below, mutate};
use ratchet_sim::{DumpOptions, Rng, SavedState, Simulation};
use std::cell::RefCell;

thread_local! {
    static ZOO: RefCell<Simulation<Zoo>> = RefCell::new(full_zoo());
    static ORIGINAL: SavedState = full_zoo().save().unwrap();
}

fn read(data: &[u8]) -> Option<SavedState> {
    let mut bytes = data.to_vec();
    if bytes.len() >= 24 {
        reseal(&mut bytes);
    }
    SavedState::from_bytes(&bytes).ok()
}

fuzz_target!(init: ratchet_fuzz::seeds::write().unwrap(), |data: &[u8]| {
    let Some(saved) = read(data) else { return };
    saved.dump(&DumpOptions::new()).unwrap();
    _ = saved.dump(&DumpOptions::new().section("particles").particles(true));
    _ = saved.dump(&DumpOptions::new().section("tilemap").tiles(true));
    ORIGINAL.with(|original| original.diff(&saved));
    ZOO.with_borrow_mut(|zoo| {
        if zoo.load(&saved).is_err() {
            return;
        }
        _ = zoo.scene();
        if (3..15).try_for_each(|frame| zoo.step(&input(frame))).is_ok() {
            _ = zoo.scene();
            // Whatever the engine can come to hold, it must be able to load again.
            let again = zoo.save().unwrap();
            zoo.load(&again).unwrap();
            assert_eq!(zoo.hash(), Ok(again.hash()));
        }
    });
});

// Changing bytes seldom leaves the lengths right, so most changes are made to the tree.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut rng = Rng::new(seed.into());
    let saved = match read(&data[..size]) {
        _ if rng.range(0..4) == 0 => return libfuzzer_sys::fuzzer_mutate(data, size, most),
        Some(saved) => saved,
        None => ORIGINAL.with(SavedState::clone),
    };
    let mut file = File::read(saved.as_bytes());
    let mut trees = Vec::new();
    walk(&mut file, &mut |tree| trees.push(tree.clone()));
    let (target, mut seen) = (index_below(&mut rng, trees.len()), 0);
    walk(&mut file, &mut |tree| {
        if seen == target {
            change(tree, &trees, &mut rng);
        }
        seen += 1;
    });
    deliver(&file.write(), data, size, most)
});

fn walk(file: &mut File, visit: &mut dyn FnMut(&mut Tree)) {
    let values = file.sections.iter_mut().flat_map(|section| &mut section.values);
    values.chain([&mut file.header]).for_each(|value| value.walk(visit));
}

fn change(tree: &mut Tree, others: &[Tree], rng: &mut Rng) {
    match tree {
        _ if rng.range(0..6) == 0 => *tree = rng.pick(others),
        Tree::Leaf(TEXT, text) => mutate(text, text.len() + 16),
        Tree::Leaf(_, bytes) if !bytes.is_empty() && rng.range(0..3) == 0 => {
            bytes.fill(rng.pick(&[0, 0xff]));
            *bytes.last_mut().unwrap() = rng.pick(&[0, 0x7f, 0x80, 0xff]);
            bytes[0] ^= rng.range(0..3) as u8;
        }
        Tree::Leaf(_, bytes) => {
            let width = bytes.len();
            mutate(bytes, width);
            bytes.resize(width, 0);
        }
        Tree::Items(_, items) if !items.is_empty() => {
            let place = index_below(rng, items.len());
            match rng.range(0..2) {
                0 => drop(items.remove(place)),
                _ => items.push(items[place].clone()),
            }
        }
        Tree::Items(_, items) => items.push(rng.pick(others)),
        Tree::Struct(fields) => fields.truncate(index_below(rng, fields.len() + 1)),
        Tree::Variant(_, index, _) => *index = rng.range(0..4) as u32,
    }
}
