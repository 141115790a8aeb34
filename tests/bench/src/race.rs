//! Times Ratchet and its peers in turn, doing the same work.

use std::cell::Cell;
use std::hint::black_box;
use std::time::{Duration, Instant};

const TIME_FOR_ROUNDS: Duration = Duration::from_secs(3);
const LEAST_ROUNDS: usize = 9;
const MOST_ROUNDS: usize = 301;

struct Side<'a> {
    name: &'static str,
    frame: Box<dyn FnMut() -> u64 + 'a>,
    answers: Vec<u64>,
    round_times: Vec<Duration>,
}

/// The longest of the steps that a side has just timed.
#[derive(Default)]
pub struct Worst(Cell<Duration>);

impl Worst {
    pub fn step<T>(&self, step: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let answer = step();
        self.0.set(self.0.get().max(started.elapsed()));
        answer
    }
}

/// Each side is a closure that does one frame's work and returns its answer, such as the number
/// of pairs found. The answers must agree on every frame.
pub struct Race<'a> {
    sides: Vec<Side<'a>>,
    warm_up_frames: usize,
    frames_a_round: usize,
    tolerance: f64,
    frames_a_call: usize,
    worst: Option<&'a Worst>,
}

impl<'a> Race<'a> {
    pub fn ours(frame: impl FnMut() -> u64 + 'a) -> Self {
        let race = Self {
            sides: Vec::new(),
            warm_up_frames: 120,
            frames_a_round: 4,
            tolerance: 0.0,
            frames_a_call: 1,
            worst: None,
        };
        race.peer("ours", frame)
    }

    pub fn peer(mut self, name: &'static str, frame: impl FnMut() -> u64 + 'a) -> Self {
        let (answers, round_times) = Default::default();
        self.sides.push(Side { name, frame: Box::new(frame), answers, round_times });
        self
    }

    /// For work that is not a frame of a game, and too long to do 120 times.
    #[allow(dead_code)]
    pub fn warm_up_frames(self, warm_up_frames: usize) -> Self {
        Self { warm_up_frames, ..self }
    }

    /// How many frames one side does before the next has its turn. Make it long enough to
    /// include any work that a side does only now and then.
    pub fn frames_a_round(self, frames_a_round: usize) -> Self {
        Self { frames_a_round, ..self }
    }

    /// For sides that each do this many frames in one call.
    #[allow(dead_code)]
    pub fn each_worth(self, frames_a_call: usize) -> Self {
        Self { frames_a_call, ..self }
    }

    /// Lets answers differ by this share of ours, rounded up, for a peer that rounds as floats do.
    #[allow(dead_code)]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// For sides whose frame is a whole run. Only its worst step counts.
    pub fn by_worst_step(self, worst: &'a Worst) -> Self {
        Self { worst: Some(worst), frames_a_round: 1, ..self }
    }

    /// Each side's name and median time for one frame in nanoseconds, ours first.
    pub fn run(mut self, case: &str, tiny: bool) -> Vec<(&'static str, f64)> {
        self.round(case, if tiny { 2 } else { self.warm_up_frames });
        self.sides.iter_mut().for_each(|side| side.round_times.clear());
        let started = Instant::now();
        for round in 1..=MOST_ROUNDS {
            self.round(case, self.frames_a_round);
            if tiny || round >= LEAST_ROUNDS && started.elapsed() > TIME_FOR_ROUNDS {
                break;
            }
        }
        let frames = (self.frames_a_round * self.frames_a_call) as f64;
        let median = |side: &mut Side| {
            side.round_times.sort();
            (side.name, side.round_times[side.round_times.len() / 2].as_nanos() as f64 / frames)
        };
        self.sides.iter_mut().map(median).collect()
    }

    fn round(&mut self, case: &str, frames: usize) {
        for side in &mut self.sides {
            side.answers.clear();
            side.answers.reserve(frames);
            let started = Instant::now();
            for _ in 0..frames {
                side.answers.push(black_box((side.frame)()));
            }
            side.round_times.push(self.worst.map_or(started.elapsed(), |worst| worst.0.take()));
        }
        for peer in &self.sides[1..] {
            for (&ours, &theirs) in self.sides[0].answers.iter().zip(&peer.answers) {
                let allowed = (ours as f64 * self.tolerance).ceil() as u64;
                assert!(
                    ours.abs_diff(theirs) <= allowed,
                    "{case}: our answer is {ours}, and that of {} is {theirs}",
                    peer.name
                );
            }
        }
    }
}
