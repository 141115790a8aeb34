//! Keyframes of a large state, which a live recording encodes on another thread.

use crate::{format::split, support::*};
use ratchet_faults::quarry::{Quarry, hold_keyframes};
use ratchet_replay::{Ending, Existing, Recorder, Recording, Replayer};
use ratchet_sim::prelude::*;
use std::{thread, time::Duration};

fn replayer() -> Replayer {
    Replayer::new(Games::new().with::<Quarry>())
}

fn keyframes(bytes: &[u8]) -> Vec<u32> {
    split(bytes).iter().filter(|it| it.kind == b'k').map(|it| it.frame).collect()
}

struct Play {
    folder: Folder,
    simulation: Simulation,
    recorder: Recorder,
}

impl Play {
    fn from_frame(frame: u32) -> Self {
        let (folder, mut simulation) =
            (Folder::new(), replayer().start("quarry", &Setup::new()).unwrap());
        (0..frame).for_each(|_| simulation.step(&InputFrame::default()).unwrap());
        let recorder = Recorder::create(folder.path("a.rec"), &simulation, Existing::Keep).unwrap();
        Self { folder, simulation, recorder }
    }

    fn play_to(&mut self, frame: u32) {
        while self.simulation.frame() < frame {
            self.recorder.step(&mut self.simulation, &InputFrame::default()).unwrap();
        }
    }

    fn finish(self) -> Vec<u8> {
        self.recorder.finish(&self.simulation).unwrap();
        self.folder.read("a.rec")
    }
}

#[test]
fn the_file_is_the_same_however_late_its_keyframes_come() {
    for first_frame in [0, 7] {
        let mut slow = Play::from_frame(first_frame);
        let held = hold_keyframes();
        slow.play_to(2500);
        // It is what a kill would leave now.
        let killed = Recording::from_bytes("killed.rec", slow.folder.read("a.rec")).unwrap();
        assert!(matches!(killed.ending(), Ending::CutShort) && killed.last_frame() == 2499);
        assert!(!keyframes(&slow.folder.read("a.rec")).contains(&600));
        drop(held);
        slow.play_to(3100);
        let slow = slow.finish();
        assert!(keyframes(&slow).ends_with(&[600, 1800, 3000, 3100]), "{:?}", keyframes(&slow));

        // `bless` waits for each keyframe, at its frame.
        let folder = Folder::new();
        folder.write("a.rec", &slow);
        assert!(replayer().bless(&folder.open("a.rec"), false).unwrap().written);
        assert!(folder.read("a.rec") == slow);
    }
}

#[test]
fn a_keyframe_reaches_the_file_while_play_goes_on() {
    let mut play = Play::from_frame(0);
    play.play_to(600);
    while keyframes(&play.folder.read("a.rec")) == [0] {
        assert!(play.simulation.frame() < 1199, "it has not come in a minute");
        thread::sleep(Duration::from_millis(100));
        play.play_to(play.simulation.frame() + 1);
    }
    let killed = Recording::from_bytes("killed.rec", play.folder.read("a.rec")).unwrap();
    assert!(matches!(killed.ending(), Ending::CutShort));
    assert_eq!(killed.last_frame(), play.simulation.frame() - 1);
}

#[test]
fn a_rewind_to_either_side_of_a_late_keyframe_leaves_a_file_that_has_it_once() {
    for frame in [590, 610] {
        let mut play = Play::from_frame(0);
        play.play_to(frame);
        let (snapshot, held) = (play.simulation.snapshot(), hold_keyframes());
        play.play_to(620);
        drop(held);
        play.simulation.restore(&snapshot).unwrap();
        play.recorder.rewind(frame).unwrap();
        play.play_to(630);
        let bytes = play.finish();
        assert_eq!(keyframes(&bytes), [0, 600, 630]);
        assert!(replayer().verify(&Recording::from_bytes("a", bytes).unwrap()).unwrap().is_ok());
    }
}

#[test]
#[cfg(unix)]
fn a_disk_with_no_room_for_a_late_keyframe_keeps_the_steps_that_were_played_meanwhile() {
    let folder = Folder::new();
    let run = "PLAY_QUARRY_INTO=a.rec exec \"$FAULTS\"";
    folder.shell(&format!("trap '' XFSZ; ulimit -f 64; {run}")).exits(1).complains("cannot write");
    let recording = folder.open("a.rec");
    assert!(matches!(recording.ending(), Ending::CutShort));
    assert_eq!(recording.frames(), 1000);
}
