//! A run that is one machine's part in a match.
//!
//! It keeps its own time, since that has to follow the host's. It cannot pause, seek or save.

use super::{
    Abilities, NamedFrame, Run, Standing,
    live::{Origin, Tape, whole_copy},
};
use crate::player::{controls::Controls, host::Host, smoothing::Smoothing};
use ratchet_replay::{
    __online::{Local, Part, Peer, Plan, Sockets, Status},
    Failure, Recorder, Replayer,
};
use ratchet_sim::{
    Error, ErrorKind, Event, InputFrame, OnlineStage, Player, PlayerInput, Simulation, StateHash,
};
use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    time::Duration,
};

pub(crate) struct Match {
    peer: Box<dyn Peer>,
    is_host: bool,
    path: Option<PathBuf>,
    warning: Option<Error>,
}

/// What a match uses of the session, for one frame.
pub(crate) struct Surroundings<'a> {
    pub(crate) controls: &'a mut Controls,
    pub(crate) host: &'a mut dyn Host,
    pub(crate) smoothing: &'a mut Smoothing,
}

struct Machine<'a, 'b> {
    surroundings: Surroundings<'b>,
    path: &'a mut Option<PathBuf>,
    warning: &'a mut Option<Error>,
    events: Vec<Event>,
}

impl Machine<'_, '_> {
    fn note_all_but_sounds(&mut self, simulation: &Simulation) {
        let events = simulation.events().iter().filter(|event| !matches!(event, Event::Sound(_)));
        self.events.extend(events.cloned());
    }
}

impl Local for Machine<'_, '_> {
    /// Whatever the seat, it is played with the first player's buttons.
    fn input(&mut self, _: &Simulation, _: Player) -> Result<PlayerInput, Failure> {
        Ok(self.surroundings.controls.next_frame()[Player::ONE])
    }

    fn recorder(&mut self, first: &Simulation) -> Result<Option<Recorder>, Error> {
        self.note_all_but_sounds(first);
        let (tape, warning) = Tape::begin(Origin::Setup, first, self.surroundings.host)?;
        (*self.path, *self.warning) = (tape.path, warning);
        Ok(tape.recorder)
    }

    fn confirmed(&mut self, simulation: &Simulation, _: &InputFrame, _: StateHash) {
        self.note_all_but_sounds(simulation);
    }

    fn sound(&mut self, sound: &Event) {
        self.events.push(sound.clone());
    }

    fn correct(&mut self, simulation: &Simulation, is_corrected: bool) {
        self.surroundings.smoothing.note(simulation, is_corrected);
    }
}

impl Match {
    pub(crate) fn begin(
        plan: Plan,
        replayer: &Replayer,
        simulation: Simulation,
        sockets: &mut dyn Sockets,
    ) -> Result<Self, Error> {
        let is_host = plan.part == Part::Host;
        let peer = plan.begin(replayer, simulation, sockets)?;
        Ok(Self { peer, is_host, path: None, warning: None })
    }
}

impl Run for Match {
    /// A guest plays in the host's world, and what that stores must not replace the guest's own.
    fn abilities(&self) -> Abilities {
        Abilities { plays: true, stores: self.is_host, ..Abilities::default() }
    }

    fn standing(&self) -> Standing {
        match self.peer.status() {
            Status { ending: Some(_), .. } => Standing::Ended,
            Status { stage: OnlineStage::Playing, .. } => Standing::Live,
            _ => Standing::Waiting,
        }
    }

    fn simulation(&self) -> &Simulation {
        self.peer.shown()
    }

    fn frames(&self) -> RangeInclusive<u32> {
        self.frame()..=self.frame()
    }

    fn marks(&self) -> &[NamedFrame] {
        &[]
    }

    fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    fn step(&mut self, _: &mut Controls, _: &mut dyn Host) -> Result<bool, Error> {
        Ok(false)
    }

    fn seek(&mut self, _: u32) -> Result<(), Error> {
        Ok(())
    }

    fn take_warning(&mut self) -> Option<Error> {
        self.warning.take().or_else(|| self.peer.ledger().take_warning())
    }

    fn take_edit(&mut self, _: &Replayer, _: &mut dyn Host) -> Result<(), Error> {
        Err(Error::new(ErrorKind::Usage, "assets cannot change in the middle of a match"))
    }

    fn to_bytes(&mut self) -> Result<Vec<u8>, Error> {
        let (ledger, none) =
            (self.peer.ledger(), || Error::new(ErrorKind::Usage, "it is not recording"));
        let recording = ledger.recorder().ok_or_else(none)?.recording()?;
        whole_copy(&recording, ledger.simulation())
    }

    fn local_player(&self, seat: Player) -> Option<Player> {
        (self.peer.status().player == Some(seat)).then_some(Player::ONE)
    }

    fn connection(&self) -> Option<&Status> {
        Some(self.peer.status())
    }

    fn keep_time(&mut self, elapsed: Duration, surroundings: Surroundings) -> Vec<Event> {
        let Self { peer, path, warning, .. } = self;
        let mut machine = Machine { surroundings, path, warning, events: Vec::new() };
        peer.advance(elapsed, &mut machine);
        machine.events
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.peer.leave();
        self.take_warning().map_or(Ok(()), Err)
    }
}
