//! `run --host` and `run --join`: one peer, in real time.

use crate::{
    failure::Failure,
    files::Existing,
    format::Mark,
    online::{Ending, Local, Part, Plan, Status, Udp},
    recording::Recorder,
    replayer::Replayer,
    tools::run::{self, Feed, Outcome, Run},
};
use ratchet_host::NewFile;
use ratchet_sim::{
    Error, ErrorKind, InputFrame, OnlineStage, Player, PlayerInput, Simulation, StateHash,
};
use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Is told the port and the code that others need, and who comes and goes.
pub(crate) type Teller = Box<dyn Fn(String) + Send>;

struct Headless {
    feed: Feed,
    recording: Option<(PathBuf, Existing)>,
    frames: u32,
    marks: Vec<Mark>,
}

impl Local for Headless {
    fn input(&mut self, shown: &Simulation, player: Player) -> Result<PlayerInput, Failure> {
        Ok(self.feed.next(shown)?[player])
    }

    fn recorder(&mut self, first: &Simulation) -> Result<Option<Recorder>, Error> {
        self.marks.extend(Mark::made_by(first));
        let create = |(path, existing): &(PathBuf, _)| Recorder::create(path, first, *existing);
        self.recording.as_ref().map(create).transpose()
    }

    fn confirmed(&mut self, simulation: &Simulation, _: &InputFrame, _: StateHash) {
        self.frames += 1;
        self.marks.extend(Mark::made_by(simulation));
    }
}

impl Replayer {
    /// Plays one seat of a match until it ends, or until `is_stopped` is set.
    pub(crate) fn run_online(
        &self,
        run: Run,
        plan: Plan,
        is_stopped: &'static AtomicBool,
        tell: Teller,
    ) -> Result<(Outcome, Status), Error> {
        let local = run::Plan::new(self, run)?;
        if local.state.is_some() {
            return Err(Error::new(ErrorKind::Usage, "a match cannot start from a snapshot"));
        }
        // A file that is dropped unwritten tells now, before others wait, whether it can be made.
        local.recording.iter().try_for_each(|(path, it)| NewFile::create(path, *it).map(drop))?;
        self.watch(move |replayer| play(replayer, local, plan, is_stopped, &tell))?
    }
}

fn play(
    replayer: &Replayer,
    local: run::Plan,
    mut plan: Plan,
    is_stopped: &AtomicBool,
    tell: &Teller,
) -> Result<(Outcome, Status), Error> {
    let simulation = local.start()?;
    let run::Plan { feed, frames, recording, mut notes, .. } = local;
    let feed = feed.for_any_seat(&simulation)?;
    (plan.terms.frames, plan.terms.checks) = (Some(frames), true);
    let (game, is_host) = (simulation.info().name.to_owned(), plan.part == Part::Host);
    let mut sockets = Udp::default();
    let mut peer = plan.begin(replayer, simulation, &mut sockets)?;
    sockets.listening.iter().for_each(|address| tell(format!("hosting at {address}")));

    let mut local = Headless { feed, recording, frames: 0, marks: Vec::new() };
    let mut polled = Instant::now();
    while !peer.status().is_done {
        thread::sleep(POLL_INTERVAL);
        let (before, elapsed) = (peer.status().clone(), polled.elapsed());
        polled += elapsed;
        if is_stopped.load(Relaxed) {
            peer.leave();
        }
        peer.advance(elapsed, &mut local);
        if is_host
            && !before.has_entered
            && peer.status().has_entered
            && !peer.status().room.is_empty()
        {
            tell(format!("the room's code is {}", peer.status().room));
        }
        if before.stage != OnlineStage::Reconnecting
            && peer.status().stage == OnlineStage::Reconnecting
        {
            tell("the host is silent: calling again".to_owned());
        }
        peer.status().comings_since(&before).for_each(tell);
    }

    let (status, ledger) = (peer.status().clone(), peer.ledger());
    ledger.take_warning().map_or(Ok(()), Err)?;
    let frame = ledger.simulation().frame();
    let failure = match status.ending.clone() {
        Some(Ending::Failed(failure)) => Some(failure),
        Some(Ending::Broken(error)) if !status.has_entered => return Err(error),
        Some(Ending::HostLeft) => {
            notes.push(format!("the host left at frame {frame}"));
            None
        }
        _ => None,
    };
    let is_whole = failure.is_none() && status.has_entered;
    let outcome = Outcome {
        game,
        frames: local.frames,
        hash: is_whole.then(|| ledger.hash()),
        simulation: is_whole.then(|| replayer.duplicate(ledger.simulation())).transpose()?,
        marks: local.marks,
        failure,
        notes,
        is_recorded: status.has_entered,
    };
    Ok((outcome, status))
}
