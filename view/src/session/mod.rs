//! Everything that the viewer does between reading the devices and drawing. It needs no window.

mod commands;
mod inspection;
mod keymap;
mod layout;
mod mouse;
mod notices;
mod saves;
mod shot;
#[cfg(test)]
mod tests;
mod time;
mod timings;

pub(crate) use inspection::{Change, Inspection};
pub(crate) use keymap::{ALWAYS, Command, Direction, Shortcut, WATCHING};
pub(crate) use layout::{Layout, TimelineLayout};
pub(crate) use notices::{Notices, Tone};
pub(crate) use shot::Shot;
pub(crate) use timings::Timings;

use crate::{
    controls::{Bindings, Controls},
    devices::{DeviceEvent, Key},
    pace::Pace,
    run::{Run, UserFiles},
};
use mouse::Mouse;
use ratchet_replay::Replayer;
use ratchet_sim::{Button, Device, Error, Event, GameInfo};
use std::{path::PathBuf, time::Duration};
use time::Scrub;

/// What the viewer shows beside the game, and how.
#[derive(Default)]
pub(crate) struct Switches {
    pub(crate) help: bool,
    /// In lines.
    pub(crate) help_scroll: f32,
    pub(crate) colliders: bool,
    pub(crate) timings: bool,
    pub(crate) muted: bool,
    pub(crate) fullscreen: bool,
    /// The report was closed, to see the frame behind it.
    report_dismissed: bool,
    /// The pause is only for the list of keys, and ends with it.
    paused_for_help: bool,
}

/// One sitting, at one game or one recording.
pub(crate) struct Session {
    pub(crate) run: Run,
    pub(crate) pace: Pace,
    pub(crate) controls: Controls,
    pub(crate) shot: Shot,
    pub(crate) inspection: Option<Inspection>,
    pub(crate) switches: Switches,
    pub(crate) notices: Notices,
    pub(crate) timings: Timings,
    pub(crate) mouse: Mouse,
    replayer: Replayer,
    files: UserFiles,
    paused: bool,
    scrub: Option<Scrub>,
    /// The keys that are panning the camera.
    pan_keys: Vec<Button>,
    /// From ticks at the game's own pace only, so a seek is silent.
    cues: Vec<Event>,
    /// Recordings and saves that the user has not been told of.
    new_files: Vec<PathBuf>,
    steps_left: Option<u32>,
    /// How the session ended, once it has.
    outcome: Option<Result<(), Error>>,
}

impl Session {
    pub(crate) fn new(replayer: Replayer, run: Run, bindings: Bindings, files: UserFiles) -> Self {
        let simulation = run.simulation();
        let mut session = Self {
            pace: Pace::new(simulation.info().tick_rate),
            controls: Controls::new(bindings, simulation.setup().players),
            shot: Shot::new(simulation),
            run,
            inspection: None,
            switches: Switches::default(),
            notices: Notices::default(),
            timings: Timings::default(),
            mouse: Mouse::default(),
            replayer,
            files,
            paused: false,
            scrub: None,
            pan_keys: Vec::new(),
            cues: Vec::new(),
            new_files: Vec::new(),
            steps_left: None,
            outcome: None,
        };
        session.notices.show("F1 lists the keys");
        session.announce_recording();
        session.paused = session.is_at_failure();
        session
    }

    /// Ends the session once this many frames have been played.
    pub(crate) fn limit_steps(&mut self, steps: u32) {
        self.steps_left = Some(steps);
    }

    pub(crate) fn info(&self) -> &GameInfo {
        self.run.simulation().info()
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether a game is running on the players' input, so that the mouse is the game's.
    pub(crate) fn is_live(&self) -> bool {
        self.run.is_playing() && !self.paused
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome.is_some() || self.steps_left == Some(0)
    }

    /// Whether the picture changes by itself, with no event.
    pub(crate) fn is_moving(&self) -> bool {
        !self.paused || self.scrub.is_some() || !self.pan_keys.is_empty()
    }

    pub(crate) fn take_cues(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.cues)
    }

    pub(crate) fn take_new_files(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.new_files)
    }

    /// The report to show over the game, if this is the frame for one.
    pub(crate) fn report(&self) -> Option<String> {
        let recorded = self.run.failure().filter(|_| self.is_at_failure());
        let failure = self.shot.failure().or(recorded.map(|(_, failure)| failure))?;
        (self.paused && !self.switches.report_dismissed).then(|| failure.to_string())
    }

    /// The window's title. It holds still while frames run, as task bars flicker otherwise.
    pub(crate) fn title(&self) -> String {
        let mut title = self.info().name.to_owned();
        if let Run::Watching(watched) = &self.run {
            let name = watched.recording().path().file_name().unwrap_or_default();
            title = format!("{} - {title}", name.display());
        }
        if self.paused {
            title += &format!(" - frame {} of {}", self.run.frame(), self.run.frames().end());
        } else if !self.run.is_playing() {
            title += &format!(" - {}", self.pace.speed);
        }
        if let Some(inspection) = &self.inspection {
            title += &format!(" - entity {}", inspection.id);
        }
        title
    }

    pub(crate) fn handle(&mut self, event: DeviceEvent, layout: &Layout) {
        if self.is_over() {
            return;
        }
        if !matches!(event, DeviceEvent::Moved(_)) {
            self.follow_timeline_drag();
        }
        match event {
            DeviceEvent::Moved(point) => self.mouse_moved(point, layout),
            DeviceEvent::Wheel(notches) => self.wheel_turned(notches, layout),
            DeviceEvent::Pad(player, pad) => self.controls.set_pad(player, &pad),
            DeviceEvent::Down(Key::Button(button)) if button.device() == Device::Mouse => {
                self.mouse_down(button, layout);
            }
            DeviceEvent::Up(Key::Button(button)) if button.device() == Device::Mouse => {
                self.mouse_up(button, layout);
            }
            DeviceEvent::Down(key) => self.key_down(key),
            DeviceEvent::Up(key) => self.key_up(key),
        }
    }

    /// Lets `elapsed` pass, and leaves [`Self::shot`] ready to draw.
    pub(crate) fn advance(&mut self, elapsed: Duration, layout: &Layout) {
        if let Run::Watching(watched) = &mut self.run
            && let Err(error) = watched.collect_check()
        {
            self.notices.warn(&error.within("not verified"));
        }
        self.notices.advance(elapsed);
        self.timings.count_frame(elapsed);
        self.follow_timeline_drag();
        self.pan_by_keys(elapsed);
        // The world moves under a still mouse when the camera does.
        self.controls.point_at(self.pointer(layout));
        if self.paused {
            self.continue_scrub(elapsed);
            self.controls.drop_waiting();
        } else {
            self.run_due_ticks(elapsed);
        }
        self.refresh_shot();
    }

    /// Ends the recording, and says how the session went.
    pub(crate) fn finish(mut self) -> Result<(), Error> {
        self.finish_recording();
        self.outcome.unwrap_or(Ok(()))?;
        let failure = self.run.failure().map(|(_, failure)| failure).or(self.shot.failure());
        failure.map_or(Ok(()), |failure| Err(failure.clone().into()))
    }

    fn is_at_failure(&self) -> bool {
        self.run.failure().is_some_and(|(frame, _)| frame == self.run.frame())
    }

    fn refresh_shot(&mut self) {
        // After a failed step the world may be half changed.
        if self.outcome.is_some() {
            return;
        }
        let was_failing = self.shot.failure().map(|failure| failure.frame);
        self.shot.refresh(self.run.simulation(), self.switches.colliders);
        // Each failing frame stops the run once, so that it can be run past.
        match self.shot.failure().filter(|failure| Some(failure.frame) != was_failing) {
            Some(failure) if self.is_live() => self.outcome = Some(Err(failure.clone().into())),
            Some(_) => self.paused = true,
            None => {}
        }
    }
}
