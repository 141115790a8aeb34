//! An hour of `shump`: its size on disk, the time to verify it and to seek in it, and the memory
//! that those take beside a tenth of an hour.

use crate::{Bench, bench::Goal, memory};
use ratchet_replay::{Existing, Recording, Replayer, Run};
use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

const HOUR_FRAMES: usize = 60 * 60 * 60;
const ROUNDS: usize = 3;
const SEEKS: u32 = 12;
/// The longest way from one of this game's keyframes to the next.
const KEYFRAME_INTERVAL_FRAMES: u32 = 1200;
const CASES: [&str; 5] = [
    "recording/size",
    "recording/verify",
    "recording/seek/time",
    "recording/seek/share",
    "recording/memory",
];

pub fn run(bench: &mut Bench) {
    if !CASES.iter().any(|case| bench.wants(case)) {
        return;
    }
    // With no timeout the work stays on this thread, which is the one whose memory is counted.
    let replayer = Replayer::new(ratchet_games::all()).timeout(None);
    let folder = tempfile::tempdir().expect("a folder to record in");
    let frames = bench.size(HOUR_FRAMES) as u32;
    let hour = record(&replayer, folder.path().join("hour.rec"), frames);
    let tenth = record(&replayer, folder.path().join("tenth.rec"), frames / 10);

    let mut rounds: Vec<_> = (0..if bench.tiny { 1 } else { ROUNDS })
        .map(|_| (seconds(|| verify(&replayer, &hour)), slowest_seek(&replayer, &hour, frames)))
        .collect();
    let verify_seconds = median(&mut rounds, |round| round.0);
    let seek_seconds = median(&mut rounds, |round| round.1);
    let peak_bytes = |path| {
        let work = || (verify(&replayer, path), seek(&replayer, path, frames / 10 - 1));
        memory::measure(work).1.peak as f64
    };

    let size_bytes = fs::metadata(&hour).expect("the recording's size").len() as f64;
    let figures = [
        (size_bytes / 1e6, "MB an hour", Goal::AtMost(3.0)),
        (f64::from(frames) / 60.0 / verify_seconds, "x real time", Goal::AtLeast(2000.0)),
        (seek_seconds * 1e3, "ms, with opening the file", Goal::None),
        (seek_seconds / verify_seconds * 100.0, "% of a full replay", Goal::AtMost(1.0)),
        (peak_bytes(&hour) / peak_bytes(&tenth), "x for 10x the length", Goal::AtMost(1.1)),
    ];
    for (case, (value, unit, goal)) in CASES.into_iter().zip(figures) {
        if bench.wants(case) {
            bench.report(case, value, unit, goal);
        }
    }
}

fn record(replayer: &Replayer, path: PathBuf, frames: u32) -> PathBuf {
    let run = Run::game("shump").bot().frames(frames).record(&path, Existing::Keep);
    assert_eq!(replayer.run(run).expect("a recording").frames, frames);
    path
}

fn verify(replayer: &Replayer, path: &Path) {
    let verdict = Recording::open(path).and_then(|recording| replayer.verify(&recording));
    assert!(verdict.expect("a verdict").is_ok());
}

/// From a closed file, as `dump --frame` does it. The playback compares the last hash.
fn seek(replayer: &Replayer, path: &Path, frame: u32) {
    let playback = Recording::open(path).and_then(|recording| replayer.playback(&recording));
    let mut playback = playback.expect("a playback");
    playback.seek(frame).expect("a seek");
    assert!(playback.frame() == frame && playback.failure().is_none());
}

/// Keyframes lie on multiples of 600, so one of each two targets is as far from one as can be.
fn slowest_seek(replayer: &Replayer, path: &Path, frames: u32) -> f64 {
    let intervals = frames / KEYFRAME_INTERVAL_FRAMES;
    let seeks = SEEKS.min(intervals);
    let targets =
        (1..=seeks).map(|number| intervals * number / seeks * KEYFRAME_INTERVAL_FRAMES - 1);
    let time = |frame| {
        // One pause of the machine would otherwise pass for the slowest seek.
        median(&mut [(); ROUNDS].map(|()| seconds(|| seek(replayer, path, frame))), |&time| time)
    };
    let pairs = targets.flat_map(|frame| [frame - KEYFRAME_INTERVAL_FRAMES / 2, frame]);
    pairs.map(time).fold(0.0, f64::max)
}

fn seconds(work: impl FnOnce()) -> f64 {
    let begun = Instant::now();
    work();
    begun.elapsed().as_secs_f64()
}

fn median<T>(samples: &mut [T], value: impl Fn(&T) -> f64) -> f64 {
    samples.sort_by(|left, right| value(left).total_cmp(&value(right)));
    value(&samples[samples.len() / 2])
}
