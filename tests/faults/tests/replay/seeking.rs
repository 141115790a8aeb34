//! Seeking in a recording, and rewinding or branching one that is being made.

use crate::{
    format::{join, split},
    support::*,
};
use ratchet_faults::gallery::*;
use ratchet_replay::{Ending, Existing, FailureKind, Recorder, Run};
use ratchet_sim::{Action, PlayerInput, Rng, Setup, Simulation, StateHash};

fn start() -> Simulation {
    original().start("gallery", &Setup::new()).unwrap()
}

fn straight_hashes(frames: u32) -> Vec<StateHash> {
    let mut simulation = start();
    let mut hashes = vec![simulation.hash().unwrap()];
    for _ in 0..frames {
        simulation.step(&simulation.bot_input().unwrap()).unwrap();
        hashes.push(simulation.hash().unwrap());
    }
    hashes
}

fn play<G>(recorder: &mut Recorder, simulation: &mut Simulation<G>, frames: u32) {
    for _ in 0..frames {
        let input = simulation.bot_input().unwrap();
        recorder.step(simulation, &input).unwrap();
    }
}

#[test]
fn seeking_either_way_equals_the_straight_run() {
    let folder = Folder::new();
    let (hashes, mut rng) = (straight_hashes(1900), Rng::new(1));
    let mut playback = original().playback(&folder.record_bot("a.rec", 1900)).unwrap();
    let anywhere = (0..30).map(|_| rng.range(0..=1900u32));
    for frame in [500, 130, 1900, 1899, 1200, 1199, 0].into_iter().chain(anywhere) {
        playback.seek(frame).unwrap();
        assert_eq!(playback.simulation().hash().unwrap(), hashes[frame as usize], "{frame}");
        assert_eq!(playback.step().unwrap(), frame < 1900);
    }
    assert!(playback.failure().is_none());
    assert_contains(playback.seek(1901).unwrap_err(), "has no frame 1901");
}

#[test]
fn a_seek_starts_at_a_keyframe() {
    let folder = Folder::new();
    // This edition cannot get past frame 99 by stepping.
    let mut playback = edition::<CRASHING>().playback(&folder.record_bot("a.rec", 1300)).unwrap();
    for frame in [1250, 730] {
        playback.seek(frame).unwrap();
        assert_eq!((playback.frame(), playback.failure().is_none()), (frame, true));
    }
}

#[test]
fn with_too_many_keyframes_to_index_the_last_is_still_found() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 130);
    let mut chunks = split(&folder.read("a.rec"));
    chunks.splice(1..1, vec![chunks[1].clone(); 2500]);
    folder.write("b.rec", join(&chunks));

    let mut playback = edition::<CRASHING>().playback(&folder.open("b.rec")).unwrap();
    for frame in [130, 70] {
        playback.seek(frame).unwrap();
        assert_eq!((playback.frame(), playback.failure().is_none()), (frame, true));
    }
}

#[test]
fn a_keyframe_that_cannot_be_read_or_is_false_is_passed_over() {
    let folder = Folder::new();
    folder.record_bot("a.rec", 700);
    folder.record("other.rec", Run::game("gallery").seed(1).frames(700));
    let chunks = split(&folder.read("a.rec"));
    let index = chunks.iter().position(|it| (it.kind, it.frame) == (b'k', 600)).unwrap();
    let other =
        split(&folder.read("other.rec")).into_iter().find(|it| (it.kind, it.frame) == (b'k', 600));

    let mut flipped = join(&chunks);
    flipped[join(&chunks[..index]).len() + 40] ^= 1;
    let [mut garbled, mut swapped] = [chunks.clone(), chunks];
    garbled[index].payload.truncate(50);
    swapped[index] = other.unwrap();
    for bytes in [flipped, join(&garbled), join(&swapped)] {
        folder.write("b.rec", bytes);
        let recording = folder.open("b.rec");
        assert_eq!(recording.frames(), 700);
        assert_eq!(original().state_at(&recording, 600).unwrap().hash(), straight_hashes(600)[600]);
    }
}

#[test]
fn a_playback_stops_on_the_frame_before_a_panic() {
    let folder = Folder::new();
    let mut playback = edition::<CRASHING>().playback(&folder.record_bot("a.rec", 200)).unwrap();
    playback.seek(150).unwrap();
    assert_eq!(playback.simulation().hash().unwrap(), straight_hashes(99)[99]);
    assert!(!playback.step().unwrap());
    assert_eq!(
        playback.failure().map(|it| (it.kind, it.frame)),
        Some((FailureKind::Panicked, 100))
    );
}

#[test]
fn a_playback_goes_on_through_a_divergence_and_tells_of_it() {
    let folder = Folder::new();
    let mut playback = edition::<FASTER>().playback(&folder.record_bot("a.rec", 50)).unwrap();
    playback.seek(45).unwrap();
    assert_eq!((playback.frame(), playback.failure().unwrap().frame), (45, 11));
}

#[test]
fn a_panic_that_follows_a_divergence_is_not_forgotten() {
    let folder = Folder::new();
    let recording = folder.record_bot("a.rec", 200);
    let mut playback = edition::<FASTER_AND_CRASHING>().playback(&recording).unwrap();
    for frame in [20, 150, 0, 20] {
        playback.seek(frame).unwrap();
    }
    assert_eq!(playback.failure().unwrap().kind, FailureKind::Panicked);
}

#[test]
fn after_a_rewind_to_any_frame_the_recording_verifies() {
    for frame in [0, 1, 60, 89, 90, 600, 601, 649, 650] {
        let (folder, mut simulation) = (Folder::new(), start());
        let mut recorder =
            Recorder::create(folder.path("a.rec"), &simulation, Existing::Keep).unwrap();
        play(&mut recorder, &mut simulation, 650);

        let mut playback = original().playback(&recorder.recording().unwrap()).unwrap();
        playback.seek(frame).unwrap();
        let mut simulation = playback.into_simulation();
        recorder.rewind(frame).unwrap();
        for _ in 0..5 {
            recorder.step(&mut simulation, &Default::default()).unwrap();
        }
        recorder.finish(&simulation).unwrap();

        let recording = folder.open("a.rec");
        assert!(original().verify(&recording).unwrap().is_ok(), "{frame}");
        assert_eq!(recording.frames(), frame + 5);
        assert_eq!(recording.marks().unwrap().len(), usize::from(frame + 5 >= 90), "{frame}");
    }
}

#[test]
fn a_restore_without_a_rewind_stops_the_recording_and_does_not_spoil_it() {
    let (folder, mut simulation) = (Folder::new(), start());
    let snapshot = simulation.snapshot();
    let mut recorder = Recorder::create(folder.path("a.rec"), &simulation, Existing::Keep).unwrap();
    play(&mut recorder, &mut simulation, 70);
    simulation.restore(&snapshot).unwrap();
    play(&mut recorder, &mut simulation, 5);

    assert_contains(recorder.take_error().unwrap(), "call `Recorder::rewind`");
    assert!(original().verify(&folder.open("a.rec")).unwrap().failure.is_none());
}

#[test]
fn a_recorder_that_is_dropped_leaves_every_frame() {
    let (folder, mut simulation) =
        (Folder::new(), Simulation::<Gallery>::new(&Setup::new()).unwrap());
    let mut recorder = Recorder::create(folder.path("a.rec"), &simulation, Existing::Keep).unwrap();
    play(&mut recorder, &mut simulation, 70);
    drop(recorder);
    let recording = folder.open("a.rec");
    assert!(matches!(recording.ending(), Ending::CutShort) && recording.frames() == 70);
}

#[test]
fn a_branch_verifies_whether_or_not_the_original_does() {
    let folder = Folder::new();
    let recording = folder.record_bot("a.rec", 200);
    let before = folder.read("a.rec");
    for (replayer, first_frame) in [(original(), 0), (edition::<FASTER>(), 105)] {
        let mut playback = replayer.playback(&recording).unwrap();
        playback.seek(105).unwrap();
        let mut simulation = playback.into_simulation();
        let branch =
            Recorder::branch(folder.path("b.rec"), &recording, &simulation, Existing::Replace);
        let mut recorder = branch.unwrap();
        play(&mut recorder, &mut simulation, 20);
        recorder.finish(&simulation).unwrap();

        let branch = folder.open("b.rec");
        assert_eq!((branch.first_frame(), branch.last_frame()), (first_frame, 125));
        assert!(replayer.verify(&branch).unwrap().is_ok());
    }
    assert_eq!(folder.read("a.rec"), before);
}

#[test]
fn a_branch_has_the_actions_and_the_rules_version_of_the_game_that_plays_on() {
    for (replayer, action, first_frame) in [
        (edition::<REWORKED>(), Action::new(3, "bomb"), 0),
        (edition::<RENUMBERED>(), Action::new(0, "fire"), 10),
        (edition::<STRONGER>(), Action::new(2, "fire"), 10),
    ] {
        let folder = Folder::new();
        let recording = folder.record("a.rec", scripted("frames 20"));
        let mut playback = replayer.playback(&recording).unwrap();
        playback.seek(10).unwrap();
        let mut simulation = playback.into_simulation();
        let mut recorder =
            Recorder::branch(folder.path("b.rec"), &recording, &simulation, Existing::Keep)
                .unwrap();
        recorder.step(&mut simulation, &PlayerInput::new().hold(action).into()).unwrap();
        recorder.finish(&simulation).unwrap();

        folder.run("script b.rec").prints(&format!("10          {}", action.name()));
        let verdict = replayer.verify(&folder.open("b.rec")).unwrap();
        assert!(verdict.is_ok() && verdict.notes.is_empty(), "{verdict:?}");
        assert_eq!(folder.open("b.rec").first_frame(), first_frame);
    }
}
