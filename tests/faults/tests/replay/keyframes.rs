//! How often keyframes are written, for states of several sizes.

use crate::format::split;
use ratchet_replay::{Destination, MemoryFile, Recorder};
use ratchet_sim::{Rng, StateHash, prelude::*};

#[derive(Clone, Serialize, Deserialize)]
struct Ballast(String);

impl Game for Ballast {
    fn info() -> GameInfo {
        let size = |name| GameOption::integer(name, 0, 0..=10_000_000);
        GameInfo::new("ballast").option(size("noise")).option(size("blank"))
    }

    fn start(_: &mut World, setup: &Setup) -> Self {
        let mut rng = Rng::new(1);
        let noise = (0..setup.integer("noise")).map(|_| char::from(rng.range(48..112u32) as u8));
        Self(String::from_iter(noise) + &" ".repeat(setup.integer("blank") as usize))
    }

    fn update(&mut self, _: &mut World, _: &Inputs) {}
}

/// Noise deflates to three quarters of its size, and blanks to almost nothing.
fn keyframes(option: &str, bytes: u32, frames: u32) -> Vec<u32> {
    let mut simulation = Simulation::<Ballast>::new(&Setup::new().set(option, bytes)).unwrap();
    let (memory, input) = (MemoryFile::new("a.rec"), InputFrame::default());
    let mut recorder =
        Recorder::create_in(&Destination::Memory(memory.clone()), &simulation).unwrap();
    for _ in 0..frames {
        simulation.step(&input).unwrap();
        // Hashing so much on every frame would be slow, and the spacing does not depend on it.
        recorder.append(&input, StateHash::from_bits(0), &[]);
        recorder.offer_keyframe(&simulation);
    }
    recorder.finish(&simulation).unwrap();
    split(&memory.bytes()).iter().filter(|it| it.kind == b'k').map(|it| it.frame).collect()
}

#[test]
fn a_small_state_is_stored_every_600_frames_and_at_the_end() {
    assert_eq!(keyframes("noise", 100, 1900), [0, 600, 1200, 1800, 1900]);
}

#[test]
fn a_state_that_takes_100_kb_is_stored_half_as_often() {
    assert_eq!(keyframes("noise", 133_000, 1900), [0, 1200, 1900]);
}

#[test]
fn a_state_of_over_2_mb_is_stored_a_third_as_often_however_well_it_deflates() {
    assert_eq!(keyframes("blank", 2_200_000, 1900), [0, 1800, 1900]);
}

#[test]
fn keyframes_of_55_kb_thin_out_with_the_fifth_which_takes_the_file_past_256_kb() {
    assert_eq!(keyframes("noise", 73_000, 3700), [0, 600, 1200, 1800, 2400, 3600, 3700]);
}
