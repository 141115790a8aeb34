//! Going into an online match, and coming out of it.

use super::{Session, opening};
use crate::player::{
    devices::Key,
    host::Mode,
    run::{Live, Match, Run, Surroundings},
};
use ratchet_replay::__online::{
    Ending, Part, Plan, Route, Sockets, Status, Terms,
    net::{Impairment, relay::room_code},
};
use ratchet_sim::{Button, Error, ErrorKind, Event, MatchRequest, Online, OnlineStage, Setup};
use std::time::Duration;

/// What a game's menu needs to begin a match.
pub(crate) struct Reach {
    pub(crate) sockets: Box<dyn Sockets>,
    pub(crate) relay: Option<String>,
    pub(crate) terms: Terms,
    pub(crate) impairment: Impairment,
}

/// What a session knows of online play, besides its run.
#[derive(Default)]
pub(crate) struct Lobby {
    reach: Option<Reach>,
    /// A match that the game has asked for. The run in play goes on until this is entered.
    coming: Option<Box<dyn Run>>,
    /// One that is over, and is still saying goodbye.
    going: Option<Box<dyn Run>>,
    /// What the game starts with after a match that it asked for.
    home: Option<Setup>,
    error: String,
    /// The last ending that the user was told of.
    told: Option<String>,
}

impl Lobby {
    pub(super) fn new(reach: Option<Reach>) -> Self {
        Self { reach, ..Self::default() }
    }
}

impl Session {
    /// What the game's `draw` is told.
    pub(crate) fn online(&self) -> Online {
        let (lobby, mut online) = (&self.lobby, Online::default());
        online.error.clone_from(&lobby.error);
        let has_relay = lobby.reach.as_ref().is_some_and(|reach| reach.relay.is_some());
        match self.run.connection() {
            Some(status) => {
                (online.stage, online.player) = (status.stage, status.player);
                (online.room, online.ping_ms) = (status.room.clone(), status.ping_ms.into());
            }
            None if lobby.coming.is_some() => online.stage = OnlineStage::Connecting,
            None if has_relay => online.stage = OnlineStage::Offline,
            None => {}
        }
        online
    }

    /// The connection to show over the game. A player sees it only where the game cannot tell.
    pub(crate) fn shown_connection(&self) -> Option<&Status> {
        let status = self.run.connection().filter(|status| status.ending.is_none())?;
        let is_games_own = self.lobby.home.is_some() && status.stage != OnlineStage::Reconnecting;
        let is_quiet = status.stage == OnlineStage::Playing || is_games_own;
        (self.backing.mode == Mode::Author || !is_quiet).then_some(status)
    }

    /// Lets time pass for every match. True if the run in play is one, and so keeps its own time.
    pub(crate) fn keep_up(&mut self, elapsed: Duration) -> bool {
        let before = self.run.connection().cloned();
        let Self { run, lobby, controls, backing, shot, .. } = self;
        let mut keep_time = |run: &mut Box<dyn Run>| {
            let (host, smoothing) = (&mut *backing.host, &mut shot.smoothing);
            run.keep_time(elapsed, Surroundings { controls, host, smoothing })
        };
        lobby.going.iter_mut().for_each(|going| _ = keep_time(going));
        let first_events = lobby.coming.as_mut().map(&mut keep_time).unwrap_or_default();
        let events = keep_time(run);
        lobby.going.take_if(|going| going.connection().is_none_or(|status| status.is_done));
        if let Some(before) = &before {
            self.heed_confirmed(events);
            self.follow_match(before);
        }
        self.enter_if_ready(first_events);
        self.pass_on_warning();
        before.is_some() || self.run.connection().is_some()
    }

    /// Leaves any match. False while the others have yet to hear so, and this is to be called again.
    pub(crate) fn has_parted(&mut self, elapsed: Duration) -> bool {
        self.cancel_match();
        if self.run.connection().is_some() {
            self.finish_recording();
            self.lobby.home = None;
            self.outcome.get_or_insert(Ok(()));
        }
        self.keep_up(elapsed);
        self.lobby.going.is_none() && self.run.connection().is_none_or(|status| status.is_done)
    }

    /// Gives up connecting.
    pub(super) fn cancel_match(&mut self) {
        if let Some(mut coming) = self.lobby.coming.take() {
            let _ = coming.finish();
            self.lobby.going = Some(coming);
        }
    }

    /// A spectator has no input to ask the game with, so Escape leaves.
    pub(super) fn leave_on(&mut self, key: Key) {
        let is_spectator = self.run.connection().is_some_and(|status| status.player.is_none());
        if is_spectator && self.lobby.home.is_some() && key == Key::Button(Button::Escape) {
            self.finish_recording();
        }
    }

    pub(super) fn heed_match_request(&mut self, request: MatchRequest) {
        let is_in_match = self.run.connection().is_some();
        let (part, setup, code) = match request {
            MatchRequest::Leave(seat) if is_in_match && self.run.local_player(seat).is_some() => {
                self.lobby.home.get_or_insert_default();
                return self.finish_recording();
            }
            _ if is_in_match => return,
            MatchRequest::Host(setup) => (Part::Host, setup, None),
            MatchRequest::Join(code) => (Part::Guest, Setup::new(), Some(code)),
            MatchRequest::Spectate(code) => (Part::Spectator, Setup::new(), Some(code)),
            _ => return self.cancel_match(),
        };
        self.cancel_match();
        self.lobby.error.clear();
        match self.connect(part, &setup, code) {
            Ok(coming) => self.lobby.coming = Some(Box::new(coming)),
            Err(error) => self.fail(&error),
        }
    }

    fn connect(&mut self, part: Part, setup: &Setup, code: Option<String>) -> Result<Match, Error> {
        let mistake = |message: String| Error::new(ErrorKind::Usage, message);
        let no_relay = || {
            mistake("no relay is named".to_owned()).with_help(
                "name one with `App::relay`, with --relay, or with ?relay= in a page's URL",
            )
        };
        self.keep_now();
        let (game, replayer) = (self.run.simulation().info().name, &self.backing.replayer);
        let reach = self.lobby.reach.as_mut().ok_or_else(no_relay)?;
        let route =
            Route::Relay(reach.relay.as_ref().ok_or_else(no_relay)?.parse().map_err(mistake)?);
        let room = code.as_deref().map(room_code).transpose().map_err(mistake)?;
        let terms = Terms { room, start_with: Some(1), ..reach.terms.clone() };
        let (simulation, _) = opening::start(&mut *self.backing.host, replayer, game, setup)?;
        let plan = Plan { part, route, terms, impairment: reach.impairment };
        Match::begin(plan, replayer, simulation, &mut *reach.sockets)
    }

    fn enter_if_ready(&mut self, first_events: Vec<Event>) {
        let Some(status) = self.lobby.coming.as_ref().and_then(|it| it.connection()) else {
            return;
        };
        if let Some(error) = status.ending.as_ref().and_then(Ending::error) {
            self.cancel_match();
            self.fail(&error);
        } else if status.has_entered
            && let Some(entered) = self.lobby.coming.take()
        {
            self.lobby.home = Some(self.run.simulation().setup().clone());
            self.change_run(entered);
            self.heed_confirmed(first_events);
            self.tell_room();
        }
    }

    fn change_run(&mut self, run: Box<dyn Run>) -> Box<dyn Run> {
        let left = self.replace_run(run);
        (self.inspection, self.lobby.told) = (None, None);
        self.shot.reset_camera(self.run.simulation());
        self.shot.smoothing = Default::default();
        left
    }

    /// The host says when the match has ended, so a `quit` counts only once it has.
    fn heed_confirmed(&mut self, mut events: Vec<Event>) {
        events.retain(|event| *event != Event::Quit);
        self.heed(Some(&events));
        self.transport.cues.append(&mut events);
    }

    fn follow_match(&mut self, before: &Status) {
        let Some(status) = self.run.connection().cloned() else { return };
        // Presses would otherwise wait, and all play out later.
        if status.stage != OnlineStage::Playing
            || status.player.is_none()
            || status.ending.is_some()
        {
            self.controls.drop_waiting();
        }
        if status.has_entered && !before.has_entered {
            self.shot.reset_camera(self.run.simulation());
            self.shot.forget_scenes();
            self.tell_room();
        }
        if self.has_tools() || self.lobby.home.is_none() {
            status.comings_since(before).for_each(|news| self.notices.show(news));
        }
        status.ending.iter().for_each(|ending| self.heed_ending(ending));
    }

    fn tell_room(&mut self) {
        let is_hosts = |status: &&Status| status.player == Some(Default::default());
        if let Some(status) =
            self.run.connection().filter(is_hosts).filter(|it| !it.room.is_empty())
        {
            self.backing.host.tell(&format!("the room's code is {}", status.room));
        }
    }

    fn heed_ending(&mut self, ending: &Ending) {
        let error = match ending {
            Ending::HostLeft => Some(Error::new(ErrorKind::Io, "the host has left")),
            _ => ending.error(),
        };
        if matches!(ending, Ending::Finished) {
            self.outcome.get_or_insert(Ok(()));
        } else if let Some(home) = self.lobby.home.take() {
            error.iter().for_each(|error| self.fail(error));
            self.go_home(&home).unwrap_or_else(|error| self.outcome = Some(Err(error)));
        } else if let Some(text) = error.map(|error| error.to_string())
            && self.lobby.told.as_ref() != Some(&text)
        {
            // A program that plays so many frames has nobody to read this.
            if self.transport.steps_left.is_some() {
                self.outcome.get_or_insert(Ok(()));
            }
            // The desktop says it again when the window is closed.
            self.backing.host.tell(&format!("the match is over: {text}"));
            self.notices.clear();
            self.notices.stand(format!("The match is over: {text}"));
            self.lobby.told = Some(text);
        }
    }

    /// What a match that the game did not ask for has to say of how the session went.
    pub(super) fn match_outcome(&self) -> Result<(), Error> {
        let ending = self.run.connection().and_then(|status| status.ending.as_ref());
        ending.and_then(Ending::error).map_or(Ok(()), Err)
    }

    fn go_home(&mut self, setup: &Setup) -> Result<(), Error> {
        self.keep_now();
        let (game, replayer) = (self.run.simulation().info().name, &self.backing.replayer);
        let (simulation, _) = opening::start(&mut *self.backing.host, replayer, game, setup)?;
        let live = Live::start(replayer, simulation, &mut *self.backing.host)?;
        self.lobby.going = Some(self.change_run(Box::new(live)));
        self.heed(None);
        Ok(())
    }

    /// A player is told by the game, in its own style.
    fn fail(&mut self, error: &Error) {
        self.lobby.error = error.message().to_owned();
        if self.has_tools() { self.warn(error) } else { self.backing.host.warn(&error.to_string()) }
    }
}
