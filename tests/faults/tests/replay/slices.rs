//! Verifying a few frames at a time.

use crate::{
    format::{join, split},
    support::*,
};
use ratchet_faults::gallery::*;
use ratchet_replay::{__viewer::Verification, Existing, FailureKind, Recording, Run, Verdict};

/// The verdict, and the frame after each slice before it.
fn in_slices(mut verification: Verification, steps: u32) -> (Verdict, Vec<u32>) {
    let mut frames = Vec::new();
    loop {
        match verification.advance(steps) {
            Some(verdict) => return (verdict, frames),
            None => frames.push(verification.frame()),
        }
    }
}

#[test]
fn no_slice_takes_more_steps_than_asked_even_on_the_way_to_a_keyframe() {
    let folder = Folder::new();
    let recording = folder.record_bot("a.rec", 130);
    let (verdict, frames) = in_slices(original().verification(&recording).unwrap(), 40);
    assert!(verdict.is_ok());
    assert_eq!(frames, [39, 79, 119]);

    let (verdict, frames) = in_slices(edition::<STRONGER>().verification(&recording).unwrap(), 40);
    assert_eq!(frames, [39, 79, 119]);
    let failure = verdict.failure.unwrap();
    assert_eq!(failure.frame, 30);
    assert_contains(failure, "frame 130: entity 1, alien.hp: -5, recorded -1");
}

#[test]
fn a_step_that_the_engine_refuses_is_a_failure_with_its_frame() {
    let folder = Folder::new();
    let run = scripted("game missing-sprite\n12 fire").record(folder.path("a.rec"), Existing::Keep);
    original().run(run).unwrap_err();
    let recording = folder.open("a.rec");
    assert_contains(original().verify(&recording).unwrap_err(), "rocket");

    let failure = in_slices(original().verification(&recording).unwrap(), 5).0.failure.unwrap();
    assert_eq!((failure.kind, failure.frame), (FailureKind::Refused, 13));
    assert_contains(failure, "rocket");
}

#[test]
fn the_unfinished_step_can_be_left_out() {
    let folder = Folder::new();
    let run = Run::game("gallery").record(folder.path("a.rec"), Existing::Keep);
    edition::<CRASHING>().run(run).unwrap();
    let chunks = split(&folder.read("a.rec"));
    let killed = Recording::from_bytes("killed.rec", join(&chunks[..chunks.len() - 1])).unwrap();
    let verification = || edition::<CRASHING>().verification(&killed).unwrap();
    assert_eq!(verification().finish().failure.unwrap().frame, 100);
    let verdict = verification().without_unfinished_step().finish();
    assert!(verdict.failure.is_none() && verdict.damage.is_some());

    // Untried, a recorded panic is not said to be mended, even where it is.
    let untried = original().verification(&folder.open("a.rec")).unwrap().without_unfinished_step();
    let (verdict, _) = in_slices(untried, 50);
    assert_eq!((verdict.failure.unwrap().kind, verdict.notes.len()), (FailureKind::Panicked, 0));
}
