//! When a guest steps, and which frame its presses are for.
//!
//! A press must reach the host before its frame does, so it is made for a frame a whole round trip
//! ahead of the last one heard of. Prediction covers as much of that as the window allows, and the
//! delay covers the rest:
//!
//! ```text
//!  heard of            shown            reach
//!     ●┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄○┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄|┄◆
//!     ├───── depth ─────┼────── delay ──────┤
//!     ├──────────── round trip ───────────┤
//! ```
//!
//! All is in frames. The *reach* is where the host will be when a packet that is sent now arrives.

use crate::online::Terms;
use std::{collections::VecDeque, time::Duration};

const SAMPLES: usize = 16;
/// The part of the window that is kept free for packets that are lost in a row.
const SPARE_FRAMES: f64 = 4.0;
/// A spectator has no input to hurry, so it stays this far behind, and seldom predicts.
const SPECTATOR_BUFFER_FRAMES: f64 = 2.0;
const MOST_SPEED_CHANGE: f64 = 0.02;
const SPEED_CHANGE_A_FRAME_OF_ERROR: f64 = 0.05;
/// An error of more than this is jumped over, or waited out.
const MOST_ERROR_FRAMES: f64 = 4.0;
/// A sample that is this far from the others means that the host has stood still.
const BREAK_FRAMES: f64 = 10.0;
const LONGEST_ROUND_TRIP_SECONDS: f64 = 2.0;

pub(super) struct Clock {
    tick_rate: f64,
    least_delay: u32,
    window: f64,
    is_seated: bool,
    now_seconds: f64,
    round_trips: Samples,
    /// The reach, less this machine's own time.
    offsets: Samples,
    /// The frame shown, and how far it is to the next.
    pub position: f64,
    pub delay_frames: u32,
    pub stalled_frames: f64,
    /// It counts once the picture moves again, since a host that has ended the match is no stall.
    present_stall: f64,
    /// Catching up on entry is no stall.
    has_caught_up: bool,
}

/// The latest few, and one of them by rank.
#[derive(Default)]
struct Samples {
    latest: VecDeque<f64>,
    chosen: Option<f64>,
}

impl Samples {
    fn add(&mut self, sample: f64, quarters: usize) {
        self.latest.truncate(SAMPLES - 1);
        self.latest.push_front(sample);
        let mut ranked = [0.0; SAMPLES];
        let ranked = &mut ranked[..self.latest.len()];
        ranked.iter_mut().zip(&self.latest).for_each(|(place, sample)| *place = *sample);
        let rank = (ranked.len() - 1) * quarters / 4;
        self.chosen = Some(*ranked.select_nth_unstable_by(rank, f64::total_cmp).1);
    }
}

impl Clock {
    pub fn new(tick_rate: u32, terms: &Terms, is_seated: bool) -> Self {
        Self {
            tick_rate: tick_rate.into(),
            least_delay: terms.delay_frames,
            window: terms.window_frames.into(),
            is_seated,
            now_seconds: 0.0,
            round_trips: Samples::default(),
            offsets: Samples::default(),
            position: 0.0,
            delay_frames: terms.delay_frames,
            stalled_frames: 0.0,
            present_stall: 0.0,
            has_caught_up: false,
        }
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.now_seconds += elapsed.as_secs_f64();
    }

    pub fn time_ms(&self) -> u32 {
        (self.now_seconds * 1000.0).round() as u32
    }

    pub fn ping_ms(&self) -> u16 {
        (self.round_trips.chosen.unwrap_or(0.0) / self.tick_rate * 1000.0).round() as u16
    }

    /// Takes the host's answer to a report.
    pub fn sample(&mut self, (sent_ms, held_ms): (u32, u32), host: Option<(u32, u8)>) {
        let answered = (f64::from(sent_ms) + f64::from(held_ms)) / 1000.0;
        let round_trip = (self.now_seconds - answered).clamp(0.0, LONGEST_ROUND_TRIP_SECONDS);
        self.round_trips.add(round_trip * self.tick_rate, 2);
        let Some((frame, part)) = host else { return };
        let offset = f64::from(frame) + f64::from(part) / 256.0 - answered * self.tick_rate;
        if self.offsets.chosen.is_some_and(|chosen| (offset - chosen).abs() > BREAK_FRAMES) {
            self.offsets.latest.clear();
        }
        // A high one, so that a press is in time even in a slow packet.
        self.offsets.add(offset, 3);
    }

    /// Moves on by `elapsed`, but never past the window after `heard_frame`.
    pub fn run(&mut self, elapsed: Duration, heard_frame: u32) {
        let (Some(offset), Some(round_trip)) = (self.offsets.chosen, self.round_trips.chosen)
        else {
            return;
        };
        let depth = self.window - SPARE_FRAMES.min(self.window / 2.0);
        let lead = match self.is_seated {
            true => (1.0 - f64::from(self.least_delay)).min(depth - round_trip),
            false => -round_trip - SPECTATOR_BUFFER_FRAMES,
        };
        let (target, passed) = (
            offset + self.now_seconds * self.tick_rate + lead,
            elapsed.as_secs_f64() * self.tick_rate,
        );
        let error = target - (self.position + passed);
        let change =
            (error * SPEED_CHANGE_A_FRAME_OF_ERROR).clamp(-MOST_SPEED_CHANGE, MOST_SPEED_CHANGE);
        let wanted = match error.abs() > MOST_ERROR_FRAMES || !self.has_caught_up {
            true => target.max(self.position),
            false => self.position + passed * (1.0 + change),
        };
        let limit = f64::from(heard_frame) + self.window + 0.999;
        if wanted <= limit {
            self.stalled_frames += std::mem::take(&mut self.present_stall);
        } else if self.has_caught_up {
            self.present_stall += (wanted - limit).min(passed);
        }
        self.has_caught_up |= (self.position..=limit).contains(&target);
        self.position = wanted.min(limit).max(self.position);

        // A step is taken up to a frame after it is due. The slack keeps the delay from wavering.
        let needed = 1.0 - lead + error.clamp(0.0, MOST_ERROR_FRAMES);
        let delay = f64::from(self.delay_frames);
        if needed > delay + 0.5 || needed < delay - 0.9 {
            self.delay_frames = ((needed - 0.25).ceil() as u32).max(self.least_delay);
        }
    }
}
