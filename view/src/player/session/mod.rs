//! One sitting at a game or a recording: what each event does, and what time does.

mod commands;
mod graph;
mod inspection;
mod keymap;
mod layout;
#[cfg(feature = "online")]
mod matches;
mod mouse;
mod notices;
mod opening;
mod preferences;
mod shot;
mod switching;
#[cfg(test)]
mod tests;
mod time;
mod timings;

pub(crate) use inspection::{Change, Inspection};
pub(crate) use keymap::{ALWAYS, Command, Direction, Shortcut, WATCHING};
pub(crate) use layout::{Layout, TimelineLayout};
#[cfg(feature = "online")]
pub(crate) use matches::Reach;
pub(crate) use notices::{Notices, Tone};
pub(crate) use opening::Opening;
pub(crate) use shot::Shot;
pub(crate) use timings::Timings;

use crate::player::{
    clock::{Slice, Stopwatch},
    controls::Controls,
    devices::{DeviceEvent, Key},
    host::{Host, Mode},
    keeping::Keeper,
    run::{Abilities, Run, Standing, Work},
};
use mouse::Mouse;
use preferences::Choices;
use ratchet_replay::{FailureKind, Replayer};
use ratchet_sim::{Device, Error, Event, GameInfo};
use std::time::Duration;
use time::Transport;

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

/// What lasts from one run of a session to the next.
struct Backing {
    host: Box<dyn Host>,
    replayer: Replayer,
    mode: Mode,
    keeper: Keeper,
    settings: Keeper,
    /// A recording that was left for play. Its check goes on, and its failure is still reported.
    left: Option<Box<dyn Run>>,
}

pub(crate) struct Session {
    pub(crate) run: Box<dyn Run>,
    pub(crate) transport: Transport,
    pub(crate) controls: Controls,
    pub(crate) mouse: Mouse,
    pub(crate) shot: Shot,
    pub(crate) inspection: Option<Inspection>,
    pub(crate) switches: Switches,
    pub(crate) preferences: Choices,
    pub(crate) notices: Notices,
    pub(crate) timings: Timings,
    backing: Backing,
    #[cfg(feature = "online")]
    lobby: matches::Lobby,
    /// How the session ended, once it has.
    outcome: Option<Result<(), Error>>,
}

impl Session {
    pub(crate) fn info(&self) -> &GameInfo {
        self.run.simulation().info()
    }

    /// What the run can do, less what a player may not.
    pub(crate) fn abilities(&self) -> Abilities {
        let all = self.run.abilities();
        match self.backing.mode {
            Mode::Author => all,
            Mode::Player if all.plays => {
                Abilities { plays: true, stores: all.stores, ..Abilities::default() }
            }
            Mode::Player => Abilities { is_taken_over: false, saves: false, ..all },
        }
    }

    /// Whether there are overlays and hints.
    fn has_tools(&self) -> bool {
        self.backing.mode == Mode::Author || !self.run.is_playing()
    }

    /// Whether a game is running on the players' input, so that the mouse is the game's.
    pub(crate) fn is_live(&self) -> bool {
        self.run.is_playing() && !self.is_paused()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome.is_some() || self.transport.steps_left == Some(0)
    }

    /// Whether the picture changes by itself, with no event.
    pub(crate) fn is_moving(&self) -> bool {
        self.transport.is_moving() || !self.shot.pan_keys.is_empty()
    }

    /// How far the picture is from the frame before to the current one, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        #[cfg(feature = "online")]
        if let Some(status) = self.run.connection() {
            return if status.ending.is_some() { 1.0 } else { status.blend };
        }
        if self.is_paused() { 1.0 } else { self.transport.pace.blend() }
    }

    /// The report to show over the game, if this is the frame for one.
    pub(crate) fn report(&self) -> Option<String> {
        let recorded = self.run.failure().filter(|_| self.is_at_failure());
        let failure = self.shot.failure().or(recorded.map(|(_, failure)| failure))?;
        (self.is_paused() && !self.switches.report_dismissed).then(|| failure.to_string())
    }

    /// A word or two on how the run stands.
    pub(crate) fn status(&self) -> &'static str {
        match (self.run.failure(), self.run.standing()) {
            (Some((_, failure)), _) => name_of(failure.kind),
            (_, Standing::Live) if self.is_paused() => "F6 plays on",
            (_, Standing::Live) => "playing",
            (_, Standing::Incomplete) => "incomplete",
            (_, Standing::Verifying) => "verifying",
            (_, Standing::Verified) => "verified",
            (_, Standing::Retaking) => "playing it again",
            (_, Standing::Retaken) => "as edited",
            #[cfg(feature = "online")]
            (_, Standing::Waiting) => "waiting",
            #[cfg(feature = "online")]
            (_, Standing::Ended) => "ended",
        }
    }

    /// The window's title. It holds still while frames run, as task bars flicker otherwise.
    pub(crate) fn title(&self, name: Option<&str>) -> String {
        let mut title = name.unwrap_or(self.info().name).to_owned();
        if let Some(path) = self.run.path().filter(|_| !self.run.is_playing()) {
            title = format!("{} - {title}", path.file_name().unwrap_or_default().display());
        }
        if self.is_paused() {
            title += &format!(" - frame {} of {}", self.run.frame(), self.run.frames().end());
        } else if !self.run.is_playing() {
            title += &format!(" - {}", self.transport.pace.speed);
        }
        #[cfg(feature = "online")]
        if let Some(player) = self.run.connection().and_then(|status| status.player) {
            title += &format!(" - {player}");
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
            DeviceEvent::Moved(point) => {
                self.mouse_moved(point, layout);
                self.controls.point_at(self.pointer(layout));
            }
            DeviceEvent::Wheel(notches) => self.wheel_turned(notches, layout),
            DeviceEvent::Pad(player, pad) => self.controls.set_pad(player, &pad),
            DeviceEvent::Typed(character) => self.controls.type_character(character),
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
        self.work_in_the_background(elapsed);
        self.notices.advance(elapsed);
        self.timings.count_frame(elapsed);
        self.controls.wait(elapsed);
        self.preferences.age(elapsed);
        self.follow_timeline_drag();
        self.pan_by_keys(elapsed);
        // The world moves under a still mouse when the camera does.
        self.controls.point_at(self.pointer(layout));
        #[cfg(feature = "online")]
        let keeps_own_time = self.keep_up(elapsed);
        #[cfg(not(feature = "online"))]
        let keeps_own_time = false;
        if self.is_paused() {
            self.continue_scrub(elapsed);
            self.controls.drop_waiting();
        } else if !keeps_own_time {
            self.run_due_ticks(elapsed);
        }
        self.keep(&|keeper, host| keeper.advance(elapsed, host));
        self.refresh_shot();
    }

    /// Writes the stored values and the settings that are still waiting.
    pub(crate) fn keep_now(&mut self) {
        self.keep(&Keeper::write);
    }

    fn keep(&mut self, write: &dyn Fn(&mut Keeper, &mut dyn Host) -> Option<Error>) {
        self.note_rebindings();
        let Backing { keeper, settings, host, .. } = &mut self.backing;
        let warnings = [keeper, settings].map(|keeper| write(keeper, &mut **host));
        warnings.iter().flatten().for_each(|warning| self.warn(warning));
    }

    /// Ends the recording, and says how the session went.
    pub(crate) fn finish(mut self) -> Result<(), Error> {
        self.keep_now();
        self.finish_recording();
        #[cfg(feature = "online")]
        self.match_outcome()?;
        self.outcome.unwrap_or(Ok(()))?;
        let runs = self.backing.left.iter().chain([&self.run]);
        let recorded = runs.filter_map(|run| run.failure()).map(|(_, failure)| failure);
        recorded.chain(self.shot.failure()).next().map_or(Ok(()), |it| Err(it.clone().into()))
    }

    pub(crate) fn time_drawing(&mut self, draw: impl FnOnce(&mut Self)) {
        let stopwatch = self.stopwatch();
        draw(self);
        self.timings.drawing += stopwatch.elapsed();
    }

    /// Shows it for a while, and says it where it stays.
    pub(crate) fn warn(&mut self, error: &Error) {
        self.backing.host.warn(&error.to_string());
        self.notices.warn(error.to_string());
    }

    fn pass_on_warning(&mut self) {
        self.run.take_warning().iter().for_each(|warning| self.warn(warning));
    }

    /// Does what these events ask for, or else those of the live step, besides their sounds.
    fn heed(&mut self, events: Option<&[Event]>) {
        let events = events.unwrap_or(self.run.simulation().events());
        if self.run.abilities().stores {
            self.backing.keeper.note(events);
        }
        let mut requests = Vec::new();
        #[cfg(feature = "online")]
        let mut match_requests = Vec::new();
        for event in events {
            match event {
                Event::Preference(seat, request) => requests.push((*seat, *request)),
                #[cfg(feature = "online")]
                Event::Match(request) => match_requests.push(request.clone()),
                Event::Quit => self.outcome = Some(Ok(())),
                Event::Warning(warning) if self.notices.is_new(warning) => {
                    self.backing.host.warn(&warning.to_string());
                }
                _ => {}
            }
        }
        requests.into_iter().for_each(|(seat, request)| self.heed_request(seat, request));
        #[cfg(feature = "online")]
        match_requests.into_iter().for_each(|request| self.heed_match_request(request));
    }

    fn work_in_the_background(&mut self, last_frame: Duration) {
        let slice = Slice::begin(self.backing.host.clock(), last_frame);
        if let Some(left) = &mut self.backing.left {
            left.work(slice, None);
        }
        let work = self.run.work(slice, self.inspection.as_ref().map(|it| it.id));
        self.transport.is_working = work != Work::None;
        if self.backing.mode == Mode::Author {
            self.run.confirm_step_times(&*self.backing.host);
        }
        if work == Work::Replaced {
            self.look_afresh();
        }
        self.pass_on_warning();
    }

    /// For when the same frame number no longer means the same state.
    fn look_afresh(&mut self) {
        self.shot.forget_scenes();
        if let Some(inspection) = &mut self.inspection {
            inspection.look_afresh(self.run.simulation());
        }
    }

    fn stopwatch(&self) -> Stopwatch {
        self.backing.host.clock().start()
    }

    fn is_at_failure(&self) -> bool {
        self.run.failure().is_some_and(|(frame, _)| frame == self.run.frame())
    }

    fn refresh_shot(&mut self) {
        self.refresh_preferences();
        // After a failed step the world may be half changed.
        if self.outcome.is_some() {
            return;
        }
        #[cfg(feature = "online")]
        {
            self.shot.online = (self.online(), self.run.connection().map_or(0, |it| it.rollbacks));
        }
        let was_failing = self.shot.failure().map(|failure| failure.frame);
        self.time_drawing(|it| {
            it.shot.refresh(it.run.simulation(), it.switches.colliders, &it.preferences.shown)
        });
        // Each failing frame stops the run once, so that it can be run past.
        match self.shot.failure().filter(|failure| Some(failure.frame) != was_failing) {
            Some(failure) if self.is_live() => {
                let advice = self.run.path().and_then(|_| self.backing.host.crash_advice());
                let error = advice.into_iter().fold(failure.clone().into(), Error::with_help);
                self.outcome = Some(Err(error));
            }
            Some(_) => self.transport.paused = true,
            None => {}
        }
    }
}

pub(crate) fn name_of(kind: FailureKind) -> &'static str {
    match kind {
        FailureKind::Diverged => "diverges",
        FailureKind::Panicked => "panics",
        FailureKind::Hung => "hangs",
        FailureKind::AssetChanged => "asset changed",
        _ => "fails",
    }
}
