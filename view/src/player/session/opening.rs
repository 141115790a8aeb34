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
}

enum Subject {
    Started(Box<Simulation>),
    Loaded(Box<Simulation>),
    Recorded(Box<Watched>),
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
        Ok(Self { host, replayer, subject: Subject::Started(simulation.into()), warning })
    }

    pub(crate) fn of_save(host: Box<dyn Host>, replayer: Replayer, loaded: Simulation) -> Self {
        Self { host, replayer, subject: Subject::Loaded(loaded.into()), warning: None }
    }

    pub(crate) fn of_recording(
        mut host: Box<dyn Host>,
        replayer: Replayer,
        recording: &Recording,
    ) -> Result<Self, Error> {
        recording.damage().iter().for_each(|damage| host.warn(&damage.to_string()));
        let subject = Subject::Recorded(Watched::open(&replayer, recording, &*host)?.into());
        Ok(Self { host, replayer, subject, warning: None })
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        match &self.subject {
            Subject::Started(simulation) | Subject::Loaded(simulation) => simulation,
            Subject::Recorded(watched) => watched.simulation(),
        }
    }

    pub(crate) fn begin(self, bindings: Bindings, mode: Mode) -> Result<Session, Error> {
        // From here on the assets are never read again, so the atlas always fits them.
        let (game, assets) = (self.simulation().info().name, self.simulation().world().assets());
        let assets = assets.clone();
        let Self { mut host, replayer, subject, warning } = self;
        assets.warnings().iter().for_each(|warning| host.warn(&warning.to_string()));
        let replayer = replayer.with_assets(game, assets);
        let is_started = matches!(subject, Subject::Started(_));
        let run: Box<dyn Run> = match subject {
            Subject::Started(it) => Box::new(Live::start(&replayer, *it, &mut *host)?),
            Subject::Loaded(it) => Box::new(Live::after_load(&replayer, *it, &mut *host)?),
            Subject::Recorded(watched) => watched,
        };
        let simulation = run.simulation();
        let mut session = Session {
            transport: Transport::new(simulation.info().tick_rate),
            controls: Controls::new(bindings, simulation.setup().players),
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
            outcome: None,
        };
        session.recall_settings();
        if session.has_tools() {
            session.notices.show("F1 lists the keys");
        }
        warning.iter().for_each(|warning| session.warn(warning));
        if is_started {
            session.heed_events();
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
