//! Moving through time: ticks, pauses, steps and seeks.

use super::{Direction, Session};
use crate::player::{
    devices::Key,
    pace::{Pace, Speed},
};
use ratchet_sim::Event;
use std::time::Duration;

/// Stepping stops for a drawn frame after this long, so a game too heavy for its speed runs
/// slower and the window still answers.
pub(super) const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// How long a step key is held before it repeats.
const SCRUB_DELAY: Duration = Duration::from_millis(350);

/// How the run is moving through time.
pub(crate) struct Transport {
    pub(crate) pace: Pace,
    pub(super) paused: bool,
    pub(super) scrub: Option<Scrub>,
    pub(super) steps_left: Option<u32>,
    /// Background work has something new to show.
    pub(super) is_working: bool,
    /// From ticks at the game's own pace only, so a seek is silent.
    pub(super) cues: Vec<Event>,
}

impl Transport {
    pub(super) fn new(tick_rate: u32) -> Self {
        let (pace, cues) = (Pace::new(tick_rate), Vec::new());
        Self { pace, paused: false, scrub: None, steps_left: None, is_working: false, cues }
    }

    pub(super) fn is_moving(&self) -> bool {
        !self.paused || self.scrub.is_some() || self.is_working
    }
}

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
    /// Ends the session once this many frames have been played.
    pub(crate) fn limit_steps(&mut self, steps: u32) {
        self.transport.steps_left = Some(steps);
    }

    pub(crate) fn take_cues(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.transport.cues)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.transport.paused
    }

    pub(crate) fn pause(&mut self) {
        self.transport.paused = self.abilities().pauses;
        self.switches.paused_for_help = false;
    }

    pub(crate) fn pause_at(&mut self, frame: u32) {
        self.pause();
        self.seek(frame);
    }

    pub(super) fn resume(&mut self) {
        if self.run.is_playing() {
            self.switches.help = false;
            self.controls.drop_waiting();
            self.shot.drop_free_camera(self.run.simulation());
        } else if self.run.is_at_end() {
            self.seek(0);
        }
        self.transport.paused = false;
        self.switches.paused_for_help = false;
        self.transport.scrub = None;
        self.transport.pace.resume();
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
        let (first, last) = self.run.frames().into_inner();
        for frame in before.into_iter().chain([frame]) {
            if let Err(error) = self.run.seek(frame.clamp(first, last)) {
                self.pause();
                self.transport.scrub = None;
                return self.warn(&error);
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
        let started = self.stopwatch();
        for _ in 0..frames {
            if !self.tick() || self.is_at_failure() || started.elapsed() > LONGEST_FRAME {
                break;
            }
        }
    }

    pub(super) fn continue_scrub(&mut self, elapsed: Duration) {
        let Some(scrub) = &mut self.transport.scrub else { return };
        // One slow frame must not turn a tap into a hold.
        scrub.held += elapsed.min(LONGEST_FRAME);
        if scrub.held > SCRUB_DELAY {
            let (direction, frames) = (scrub.direction, self.transport.pace.ticks_due(elapsed));
            self.step_by(direction, frames);
            if frames > 0 && self.is_at_failure() {
                self.transport.scrub = None;
            }
        }
    }

    pub(super) fn run_due_ticks(&mut self, elapsed: Duration) {
        // The timeline decides the frame while it is held.
        if self.mouse.is_on_timeline() {
            return;
        }
        let started = self.stopwatch();
        for ticks_after in (0..self.transport.pace.ticks_due(elapsed)).rev() {
            let is_last = ticks_after == 0 || started.elapsed() > LONGEST_FRAME;
            if is_last {
                self.refresh_shot();
            }
            if self.transport.paused || !self.tick() {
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
        let started = self.stopwatch();
        let stepped = self.run.step(&mut self.controls, &mut *self.backing.host);
        self.pass_on_warning();
        match stepped {
            Ok(true) => {}
            Ok(false) => {
                self.transport.scrub = None;
                return false;
            }
            Err(crash) => {
                self.outcome = Some(Err(crash));
                return false;
            }
        }
        self.timings.step.add(started.elapsed());
        if self.run.is_playing() {
            self.heed(None);
            self.transport.steps_left = self.transport.steps_left.map(|steps| steps - 1);
        }
        self.switches.report_dismissed = false;
        self.inspect_again();
        true
    }

    /// Above twice the normal speed, cues would only be noise.
    fn collect_cues(&mut self) {
        if self.transport.pace.speed <= Speed::NORMAL.faster() {
            self.transport.cues.extend_from_slice(self.run.simulation().events());
        }
    }

    fn inspect_again(&mut self) {
        if let Some(inspection) = &mut self.inspection {
            inspection.look_at(self.run.simulation());
        }
    }
}
