//! Recordings that never touch a file. Files are the oracle: the bytes must be the same.

use crate::support::*;
use ratchet_faults::gallery::CRASHING;
use ratchet_replay::{Destination, Ending, Existing, MemoryFile, Recorder, Recording};
use ratchet_sim::{Setup, Simulation};

fn gallery() -> Simulation {
    original().start("gallery", &Setup::new()).unwrap()
}

fn play(recorder: &mut Recorder, simulation: &mut Simulation, frames: u32) {
    for _ in 0..frames {
        let input = simulation.bot_input().unwrap();
        recorder.step(simulation, &input).unwrap();
    }
}

/// Records in a file and in memory, and gives the recording that both agree on.
fn in_both(record: impl Fn(&Destination)) -> Recording {
    let (folder, memory) = (Folder::new(), MemoryFile::new("a.rec"));
    record(&Destination::File(folder.path("a.rec"), Existing::Keep));
    record(&Destination::Memory(memory.clone()));
    assert!(memory.bytes() == folder.read("a.rec"));
    assert!(folder.open("a.rec").to_bytes().unwrap() == memory.bytes());
    let recording = Recording::from_bytes("a.rec", memory.bytes()).unwrap();
    assert!(original().verify(&recording).unwrap().is_ok());
    recording
}

#[test]
fn a_run_with_a_rewind_a_branch_and_a_load_are_the_same_as_in_a_file() {
    let rewound = in_both(|destination| {
        let mut simulation = gallery();
        let mut recorder = Recorder::create_in(destination, &simulation).unwrap();
        play(&mut recorder, &mut simulation, 700);
        let mut playback = original().playback(&recorder.recording().unwrap()).unwrap();
        playback.seek(95).unwrap();
        recorder.rewind(95).unwrap();
        let mut simulation = playback.into_simulation();
        play(&mut recorder, &mut simulation, 30);
        recorder.finish(&simulation).unwrap();
    });
    assert_eq!((rewound.frames(), rewound.find_frame("alien_dead")), (125, Ok(90)));

    let state = original().state_at(&rewound, 100).unwrap();
    for (is_branch, first_frame) in [(true, 0), (false, 100)] {
        let recording = in_both(|destination| {
            let mut simulation = original().start_from(&state).unwrap();
            let mut recorder = match is_branch {
                true => Recorder::branch_in(destination, &rewound, &simulation).unwrap(),
                false => Recorder::create_after_load_in(destination, &simulation).unwrap(),
            };
            play(&mut recorder, &mut simulation, 10);
            recorder.finish(&simulation).unwrap();
        });
        assert_eq!((recording.first_frame(), recording.last_frame()), (first_frame, 110));
    }
}

#[test]
fn confirmed_steps_give_the_recording_that_stepping_gives() {
    let appended = in_both(|destination| {
        let (mut simulation, behind) = (gallery(), gallery());
        let mut recorder = Recorder::create_in(destination, &simulation).unwrap();
        for _ in 0..700 {
            let input = simulation.bot_input().unwrap();
            simulation.step(&input).unwrap();
            recorder.append(&input, simulation.hash().unwrap(), simulation.events());
            recorder.offer_keyframe(&behind);
            recorder.offer_keyframe(&simulation);
        }
        recorder.finish(&simulation).unwrap();
    });
    let folder = Folder::new();
    assert!(appended.to_bytes() == folder.record_bot("a.rec", 700).to_bytes());
}

#[test]
fn a_recording_that_is_open_stays_as_it_was_while_the_run_goes_on() {
    let (mut simulation, destination) = (gallery(), Destination::Memory(MemoryFile::new("a.rec")));
    let mut recorder = Recorder::create_in(&destination, &simulation).unwrap();
    play(&mut recorder, &mut simulation, 100);
    let earlier = recorder.recording().unwrap();
    play(&mut recorder, &mut simulation, 5);
    let verdict = original().verify(&earlier).unwrap();
    assert!(verdict.frames == 100 && verdict.failure.is_none());
    assert_contains(
        Recorder::create_in(&destination, &simulation).unwrap_err(),
        "a.rec: already holds",
    );
}

#[test]
fn bytes_that_are_no_recording_are_refused_by_their_name() {
    assert_contains(Recording::from_bytes("drop.rec", []).unwrap_err(), "drop.rec: is empty");
    let folder = Folder::new();
    let whole = folder.record_bot("a.rec", 100).to_bytes().unwrap();
    let cut = Recording::from_bytes("cut.rec", &whole[..whole.len() - 1]).unwrap();
    assert_contains(cut.damage().unwrap(), "cut.rec: is cut short; 100 frames intact");
}

fn crash(game: &str) -> Folder {
    let folder = Folder::new();
    Ran::from(folder.command(BINARY).env("PLAY_IN_MEMORY", game).output().unwrap()).exits(3);
    folder
}

#[test]
fn a_panic_hook_gets_bytes_that_repeat_the_panic() {
    let folder = crash("gallery");
    let [raw, ended] = ["raw.rec", "ended.rec"].map(|name| folder.open(name));
    assert!(matches!(raw.ending(), Ending::CutShort));
    let Ending::Failed(recorded) = ended.ending() else { panic!("{:?}", ended.ending()) };
    assert_contains(recorded, "frame 100: the game panicked at tests/faults/src/gallery.rs:");
    for recording in [&raw, &ended] {
        let failure = edition::<CRASHING>().verify(recording).unwrap().failure.unwrap();
        assert_eq!(failure.to_string(), recorded.to_string());
    }
}

#[test]
fn a_panic_between_steps_is_not_blamed_on_one() {
    let recording = crash("bad-bot").open("ended.rec");
    assert!(matches!(recording.ending(), Ending::Finished) && recording.frames() == 30);
}
