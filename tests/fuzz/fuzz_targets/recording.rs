//! Opens a recording, then reads, verifies, seeks in and trims it.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use ratchet_fuzz::{chunks, deliver, index_below, mutate, replayer, scratch_path};
use ratchet_replay::{Existing, Recording};
use ratchet_sim::Rng;
use std::fs;

fuzz_target!(init: ratchet_fuzz::seeds::write().unwrap(), |data: &[u8]| {
    let path = scratch_path("input.rec");
    fs::write(&path, data).unwrap();
    let Ok(recording) = Recording::open(&path) else { return };
    _ = (recording.marks(), recording.damage());
    let inputs: Vec<_> = recording.inputs().collect::<Result<_, _>>().unwrap();
    assert_eq!(inputs.len(), recording.frames() as usize);

    let replayer = replayer();
    _ = replayer.verify(&recording);
    if let Ok(mut playback) = replayer.playback(&recording) {
        _ = playback.seek(recording.last_frame());
        _ = playback.seek(recording.first_frame().midpoint(recording.last_frame()));
    }
    if let Ok(trimmed) = replayer.trim(&recording, None, scratch_path("out.rec"), Existing::Replace)
    {
        assert_eq!((trimmed.damage(), trimmed.frames()), (None, recording.frames()));
    }
});

// Most changes are made within a chunk, and its checksums are then repaired.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut rng = Rng::new(seed.into());
    let mut all = chunks::split(&data[..size]);
    if all.is_empty() || rng.range(0..10) == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    }
    let (place, other) = (index_below(&mut rng, all.len()), index_below(&mut rng, all.len()));
    let chunk = &mut all[place];
    match rng.range(0..16) {
        0 => chunk.kind = rng.pick(b"HSFPEmkzZ"),
        1 => chunk.frame = chunk.frame.wrapping_add_signed(rng.range(-3..=3)),
        2 => chunk.frame = rng.pick(&[0, u32::MAX - 1, u32::MAX]),
        3 => drop(all.remove(place)),
        4 => all.insert(other, all[place].clone()),
        5 => all.swap(place, other),
        6 => {
            let shift = rng.pick(&[1, u32::MAX - 40]).wrapping_sub(all[0].frame);
            all.iter_mut().for_each(|chunk| chunk.frame = chunk.frame.wrapping_add(shift));
        }
        _ => {
            let most = chunk.payload.len() + 32;
            mutate(&mut chunk.payload, most);
        }
    }
    deliver(&chunks::join(&all), data, size, most)
});
