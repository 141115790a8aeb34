//! The start of a session: first all that can be refused, and only then a recording.

use super::{Backing, Choices, Mouse, Notices, Session, Shot, Switches, Timings, time::Transport};
use crate::player::{
    controls::{Bindings, Controls},
    host::{Host, Kept, Mode},
    keeping::{Keeper, recall},
    run::{Live, Run, Watched},
};
use ratchet_replay::{Recording, Replayer};
use ratchet_sim::{Error, Setup, Simulation};

/// A session that has yet to begin.
pub(crate) struct Opening {
    host: Box<dyn Host>,
    replayer: Replayer,
    subject: Subject,
    warning: Option<Error>,
    #[cfg(feature = "online")]
    reach: Option<super::Reach>,
}

enum Subject {
    Started(Box<Simulation>),
    Loaded(Box<Simulation>),
    Ready(Box<dyn Run>),
}

impl Opening {
    /// A new run, which can read what the game has stored.
    pub(crate) fn of_game(
        mut host: Box<dyn Host>,
        replayer: Replayer,
        game: &str,
        setup: &Setup,
    ) -> Result<Self, Error> {
        let (simulation, warning) = start(&mut *host, &replayer, game, setup)?;
        Ok(Self { warning, ..Self::new(host, replayer, Subject::Started(simulation.into())) })
    }

    pub(crate) fn of_save(host: Box<dyn Host>, replayer: Replayer, loaded: Simulation) -> Self {
        Self::new(host, replayer, Subject::Loaded(loaded.into()))
    }

    pub(crate) fn of_recording(
        mut host: Box<dyn Host>,
        replayer: Replayer,
        recording: &Recording,
    ) -> Result<Self, Error> {
        recording.damage().iter().for_each(|damage| host.warn(&damage.to_string()));
        let subject = Subject::Ready(Box::new(Watched::open(&replayer, recording, &*host)?));
        Ok(Self::new(host, replayer, subject))
    }

    fn new(host: Box<dyn Host>, replayer: Replayer, subject: Subject) -> Self {
        Self {
            host,
            replayer,
            subject,
            warning: None,
            #[cfg(feature = "online")]
            reach: None,
        }
    }

    /// Lets the game's menu begin matches.
    #[cfg(feature = "online")]
    pub(crate) fn reaching(self, reach: super::Reach) -> Self {
        Self { reach: Some(reach), ..self }
    }

    /// Makes a new run this machine's part in a match, and begins to connect.
    #[cfg(feature = "online")]
    pub(crate) fn into_match(
        self,
        plan: ratchet_replay::__online::Plan,
        sockets: &mut dyn ratchet_replay::__online::Sockets,
    ) -> Result<Self, Error> {
        let Subject::Started(simulation) = self.subject else {
            let message = "a match cannot start from a snapshot";
            return Err(Error::new(ratchet_sim::ErrorKind::Usage, message));
        };
        let run = crate::player::run::Match::begin(plan, &self.replayer, *simulation, sockets)?;
        Ok(Self { subject: Subject::Ready(Box::new(run)), ..self })
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        match &self.subject {
            Subject::Started(simulation) | Subject::Loaded(simulation) => simulation,
            Subject::Ready(run) => run.simulation(),
        }
    }

    pub(crate) fn begin(self, bindings: Bindings, mode: Mode) -> Result<Session, Error> {
        // From here on the assets are never read again, so the atlas always fits them.
        let (game, assets) = (self.simulation().info().name, self.simulation().world().assets());
        let assets = assets.clone();
        let Self { mut host, replayer, subject, warning, .. } = self;
        assets.warnings().iter().for_each(|warning| host.warn(&warning.to_string()));
        let replayer = replayer.with_assets(game, assets);
        let is_started = matches!(subject, Subject::Started(_));
        let run: Box<dyn Run> = match subject {
            Subject::Started(it) => Box::new(Live::start(&replayer, *it, &mut *host)?),
            Subject::Loaded(it) => Box::new(Live::after_load(&replayer, *it, &mut *host)?),
            Subject::Ready(run) => run,
        };
        let simulation = run.simulation();
        let mut session = Session {
            transport: Transport::new(simulation.info().tick_rate),
            controls: Controls::new(bindings, run.local_players()),
            shot: Shot::new(simulation),
            run,
            inspection: None,
            switches: Switches::default(),
            preferences: Choices::default(),
            notices: Notices::default(),
            timings: Timings::default(),
            mouse: Mouse::default(),
            backing: Backing {
                host,
                replayer,
                mode,
                keeper: Keeper::of(Kept::Values),
                settings: Keeper::of(Kept::Settings),
                left: None,
            },
            #[cfg(feature = "online")]
            lobby: super::matches::Lobby::new(self.reach),
            outcome: None,
        };
        session.recall_settings();
        if session.has_tools() {
            session.notices.show("F1 lists the keys");
        }
        warning.iter().for_each(|warning| session.warn(warning));
        if is_started {
            session.heed(None);
        }
        session.pass_on_warning();
        session.transport.paused = session.is_at_failure();
        Ok(session)
    }
}

/// A game at frame 0, with what it has stored, and a warning if that could not be had.
pub(super) fn start(
    host: &mut dyn Host,
    replayer: &Replayer,
    game: &str,
    setup: &Setup,
) -> Result<(Simulation, Option<Error>), Error> {
    let (stored, warning) = recall(host, Kept::Values).unwrap_or_else(|error| {
        (Default::default(), Some(error.within("the game starts with nothing stored")))
    });
    Ok((replayer.start_with_stored(game, setup, &stored)?, warning))
}
