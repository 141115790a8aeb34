//! Moving through time: ticks, pauses, steps and seeks.

use super::{Direction, Session};
use crate::{devices::Key, pace::Speed, run::Run};
use ratchet_sim::{Error, Event};
use std::time::{Duration, Instant};

/// Stepping stops for a drawn frame after this long, so a game too heavy for its speed runs
/// slower and the window still answers.
pub(super) const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// How long a step key is held before it repeats.
const SCRUB_DELAY: Duration = Duration::from_millis(350);

/// A step key that is being held.
pub(super) struct Scrub {
    pub(super) key: Key,
    direction: Direction,
    held: Duration,
}

impl Scrub {
    pub(super) fn new(key: Key, direction: Direction) -> Self {
        Self { key, direction, held: Duration::ZERO }
    }
}

impl Session {
    pub(crate) fn pause(&mut self) {
        self.paused = true;
        self.switches.paused_for_help = false;
    }

    pub(super) fn resume(&mut self) {
        match &self.run {
            Run::Watching(watched) if watched.is_at_end() => self.seek(0),
            Run::Watching(_) => {}
            Run::Playing(_) => {
                self.switches.help = false;
                self.controls.drop_waiting();
                self.shot.drop_free_camera(self.run.simulation());
            }
        }
        self.paused = false;
        self.switches.paused_for_help = false;
        self.scrub = None;
        self.pace.resume();
    }

    /// Goes to a frame, or as near to it as the run allows.
    pub(crate) fn seek(&mut self, frame: u32) {
        let frame = frame.min(*self.run.frames().end());
        if frame != self.run.frame() {
            self.revisit(frame);
            self.switches.report_dismissed = false;
        }
        if self.is_at_failure() {
            self.pause();
        }
    }

    /// Seeks by way of the frame before, if the inspector needs that to tell what changed.
    pub(super) fn revisit(&mut self, frame: u32) {
        let before = self.inspection.as_ref().and(frame.checked_sub(1));
        for frame in before.into_iter().chain([frame]) {
            if let Err(error) = self.run.seek(frame) {
                self.pause();
                self.scrub = None;
                return self.notices.warn(&error);
            }
            self.inspect_again();
        }
    }

    pub(super) fn frame_after(&self, direction: Direction, frames: u32) -> u32 {
        match direction {
            Direction::Back => self.run.frame().saturating_sub(frames),
            Direction::Forward => self.run.frame().saturating_add(frames),
        }
    }

    /// Steps through what has been played. Past its end, a game steps on what is held now.
    pub(super) fn step_by(&mut self, direction: Direction, frames: u32) {
        let is_rewound = self.run.frame() < *self.run.frames().end();
        if direction == Direction::Back || (self.run.is_playing() && is_rewound) {
            return self.seek(self.frame_after(direction, frames));
        }
        self.controls.drop_waiting();
        let started = Instant::now();
        for _ in 0..frames {
            if !self.tick() || self.is_at_failure() || started.elapsed() > LONGEST_FRAME {
                break;
            }
        }
    }

    pub(super) fn continue_scrub(&mut self, elapsed: Duration) {
        let Some(scrub) = &mut self.scrub else { return };
        // One slow frame must not turn a tap into a hold.
        scrub.held += elapsed.min(LONGEST_FRAME);
        if scrub.held > SCRUB_DELAY {
            let (direction, frames) = (scrub.direction, self.pace.ticks_due(elapsed));
            self.step_by(direction, frames);
            if frames > 0 && self.is_at_failure() {
                self.scrub = None;
            }
        }
    }

    pub(super) fn run_due_ticks(&mut self, elapsed: Duration) {
        // The timeline decides the frame while it is held.
        if self.mouse.is_on_timeline() {
            return;
        }
        let started = Instant::now();
        for ticks_after in (0..self.pace.ticks_due(elapsed)).rev() {
            let is_last = ticks_after == 0 || started.elapsed() > LONGEST_FRAME;
            if is_last {
                self.refresh_shot();
            }
            if self.paused || !self.tick() {
                return self.pause();
            }
            self.collect_cues();
            if self.is_at_failure() {
                return self.pause();
            }
            if is_last {
                break;
            }
        }
    }

    /// Plays or replays one frame. False if there is none to go to.
    fn tick(&mut self) -> bool {
        if self.is_over() {
            return false;
        }
        let started = Instant::now();
        let stepped = match &mut self.run {
            Run::Playing(_) => self.play_one_frame(),
            Run::Watching(watched) => watched.step().unwrap_or_else(|error| {
                self.scrub = None;
                self.notices.warn(&error);
                false
            }),
        };
        if stepped {
            self.timings.step.add(started.elapsed());
            self.switches.report_dismissed = false;
            self.inspect_again();
        }
        stepped
    }

    fn play_one_frame(&mut self) -> bool {
        let Run::Playing(live) = &mut self.run else { return false };
        if let Err(failure) = live.step(&self.controls.next_frame()) {
            let mut error = Error::from(failure);
            if let Some(path) = live.path() {
                let program = ratchet_replay::internal::program_name();
                error =
                    error.with_help(format!("see it again: {program} watch {}", path.display()));
            }
            live.abandon();
            self.outcome = Some(Err(error));
            return false;
        }
        if let Some(warning) = live.take_warning() {
            self.notices.warn(&warning);
        }
        if live.simulation().events().iter().any(|event| matches!(event, Event::Quit)) {
            self.outcome = Some(Ok(()));
        }
        self.steps_left = self.steps_left.map(|steps| steps - 1);
        true
    }

    /// Above twice the normal speed, cues would only be noise.
    fn collect_cues(&mut self) {
        if self.pace.speed <= Speed::NORMAL.faster() {
            self.cues.extend_from_slice(self.run.simulation().events());
        }
    }

    fn inspect_again(&mut self) {
        if let Some(inspection) = &mut self.inspection {
            inspection.look_at(self.run.simulation());
        }
    }
}
