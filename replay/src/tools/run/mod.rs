//! Running a game with no window.

mod plan;

use crate::{
    failure::Failure,
    files::Existing,
    format::Mark,
    guard,
    input::{random::RandomInput, script::Script, spans::SpanPlayer},
    recording::Recorder,
    replayer::Replayer,
    tools::overrides::Overrides,
};
pub(super) use plan::Plan;
use ratchet_sim::{
    Error, ErrorKind, Event, InputFrame, Setup, Simulation, StateHash, StoredValues,
};
use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// The length of a run that has no script and is told no length.
pub(crate) const DEFAULT_FRAMES: u32 = 600;

/// A game may put out a warning in every frame, so only the first few that differ are kept.
const MOST_NOTES: usize = 20;

/// What [`Replayer::run`] is to do. What is set here overrides a script's head lines.
///
/// ```
/// # use ratchet_replay::{Replayer, Run};
/// let run = Run::game("shump").seed(7).script("0-59 right fire".parse()?);
/// let outcome = Replayer::new(ratchet_games::all()).run(run)?;
/// assert_eq!(outcome.frames, 60);
/// # Ok::<(), ratchet_sim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Run {
    game: Option<String>,
    overrides: Overrides,
    stored: Option<StoredValues>,
    snapshot: Option<PathBuf>,
    frames: Option<u32>,
    source: Source,
    recording: Option<(PathBuf, Existing)>,
}

#[derive(Clone, Debug, Default)]
enum Source {
    #[default]
    Nothing,
    Script(Box<Script>),
    Bot,
    Random,
}

impl Run {
    /// A run of the game that its script or snapshot names, or else of the first game.
    pub fn new() -> Self {
        Self::default()
    }

    /// A run of this game.
    pub fn game(name: impl Into<String>) -> Self {
        Self { game: Some(name.into()), ..Self::default() }
    }

    /// Sets the seed, which is otherwise 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.overrides.seed = Some(seed);
        self
    }

    /// Sets the number of players.
    pub fn players(mut self, players: u8) -> Self {
        self.overrides.players = Some(players);
        self
    }

    /// Sets one of the game's options.
    pub fn set(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.overrides.options.insert(name.into(), value.to_string());
        self
    }

    pub(crate) fn setup(self, setup: &Setup) -> Self {
        Self { overrides: setup.into(), ..self }
    }

    /// Starts with these values, as if earlier runs had stored them. No run writes any back:
    /// [`Outcome::simulation`] has what this one stored.
    pub fn stored(self, stored: StoredValues) -> Self {
        Self { stored: Some(stored), ..self }
    }

    /// Starts from a snapshot file.
    pub fn load(self, snapshot: impl Into<PathBuf>) -> Self {
        Self { snapshot: Some(snapshot.into()), ..self }
    }

    /// Sets how many steps to take: otherwise those of the script, or 600.
    pub fn frames(self, frames: u32) -> Self {
        Self { frames: Some(frames), ..self }
    }

    /// Takes the input from a script.
    pub fn script(self, script: Script) -> Self {
        Self { source: Source::Script(Box::new(script)), ..self }
    }

    /// Takes the input from the game's bot.
    pub fn bot(self) -> Self {
        Self { source: Source::Bot, ..self }
    }

    /// Takes the random input that a soak gives this seed.
    pub fn random(self) -> Self {
        Self { source: Source::Random, ..self }
    }

    /// Records the run, as a [`Recorder`] does.
    pub fn record(self, path: impl Into<PathBuf>, existing: Existing) -> Self {
        Self { recording: Some((path.into(), existing)), ..self }
    }
}

/// What came of a [`Run`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The name of the game.
    pub game: String,
    /// How many steps were completed. It is fewer than asked if the game quit or failed.
    pub frames: u32,
    /// The hash of the last frame, unless the run failed.
    pub hash: Option<StateHash>,
    /// The game at the last frame, unless the run failed.
    pub simulation: Option<Simulation>,
    /// The marks that the game made, in order.
    pub marks: Vec<Mark>,
    /// The panic, hang or broken invariant that ended the run.
    pub failure: Option<Failure>,
    /// Things worth telling the user, such as script lines that were never reached.
    pub notes: Vec<String>,
    pub(crate) is_recorded: bool,
}

/// What must outlive a game that hangs. It is never locked during a step.
#[derive(Default)]
struct Log {
    recorder: Option<Recorder>,
    frames: u32,
    marks: Vec<Mark>,
    notes: Vec<String>,
}

fn lock(log: &Mutex<Log>) -> MutexGuard<'_, Log> {
    log.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where the next input comes from.
pub(super) enum Feed {
    Spans(Box<SpanPlayer>),
    Bot,
    Random(RandomInput),
}

impl Feed {
    /// A guest learns its seat only from the host.
    #[cfg(feature = "online")]
    pub(super) fn for_any_seat(self, simulation: &Simulation) -> Result<Self, Failure> {
        let (info, seed) = (simulation.info(), simulation.setup().seed);
        Ok(match self {
            Self::Random(_) => Self::Random(RandomInput::new(info, seed, info.max_players)),
            Self::Bot => guard::guard(0, || require_bot(simulation)).map(|()| self)?,
            Self::Spans(_) => self,
        })
    }

    pub(super) fn next(&mut self, simulation: &Simulation) -> Result<InputFrame, Failure> {
        match self {
            Self::Spans(spans) => Ok(spans.input_at(simulation.frame())),
            Self::Random(random) => Ok(random.next_input()),
            Self::Bot => guard::bot_input(simulation),
        }
    }
}

impl Replayer {
    /// Runs a game, checking its invariants on every frame. It stops early if the game quits.
    ///
    /// A game that panics, hangs or breaks an invariant gives an [`Outcome::failure`], and a
    /// recording that reproduces it.
    pub fn run(&self, run: Run) -> Result<Outcome, Error> {
        let plan = Plan::new(self, run)?;
        let game = plan.game.entry.info().name.to_owned();
        let log = Arc::new(Mutex::new(Log { notes: plan.notes.clone(), ..Log::default() }));
        let shared = Arc::clone(&log);
        let played = self.watch(move |replayer| play(replayer, plan, &shared)).flatten();

        // A game that hung in its own `Serialize` code holds the lock, and keeps its recorder.
        let log = log.try_lock().map(|mut log| std::mem::take(&mut *log)).unwrap_or_default();
        let Log { recorder, frames, marks, notes } = log;
        let is_recorded = recorder.is_some();
        let mut outcome = Outcome {
            game,
            frames,
            hash: None,
            simulation: None,
            marks,
            failure: None,
            notes,
            is_recorded,
        };
        match played {
            Ok((simulation, hash)) => {
                recorder.map(|recorder| recorder.finish(&simulation)).transpose()?;
                (outcome.simulation, outcome.hash) = (Some(simulation), Some(hash));
            }
            Err(failure) => {
                if let Some(mut recorder) = recorder {
                    recorder.fail(&failure);
                    outcome.notes.extend(recorder.take_error().map(|error| error.to_string()));
                }
                outcome.failure = Some(failure.unless_refused()?);
            }
        }
        Ok(outcome)
    }
}

fn play(
    replayer: &Replayer,
    plan: Plan,
    log: &Mutex<Log>,
) -> Result<(Simulation, StateHash), Failure> {
    let mut simulation = plan.start()?;
    let Plan { mut feed, frames, recording, state, .. } = plan;
    let first_frame = simulation.frame();
    let refused = |error| Failure::refused(first_frame, error);
    guard::hash(&simulation)?;
    if matches!(feed, Feed::Bot) {
        guard::guard(first_frame, || require_bot(&simulation))?;
    }
    let is_recorded = recording.is_some();
    if let Some((path, existing)) = recording {
        let recorder = match state {
            Some(_) => Recorder::create_after_load(path, &simulation, existing),
            None => Recorder::create(path, &simulation, existing),
        };
        lock(log).recorder = Some(recorder.map_err(refused)?);
    }
    if state.is_none() {
        note_events(&simulation, &mut lock(log));
    }
    guard::check(&simulation)?;

    for done in 0..frames {
        replayer.report_frames(done, frames);
        let input = feed.next(&simulation)?;
        if let Some(recorder) = &mut lock(log).recorder {
            recorder.before_step(&simulation, &input);
            recorder.take_error().map_or(Ok(()), |error| Err(refused(error)))?;
        }
        guard::step(&mut simulation, &input)?;
        let hash = is_recorded.then(|| guard::hash(&simulation)).transpose()?;
        let has_quit = {
            let log = &mut *lock(log);
            if let (Some(recorder), Some(hash)) = (&mut log.recorder, hash) {
                recorder.after_step(&simulation, hash);
            }
            log.frames += 1;
            note_events(&simulation, log)
        };
        guard::check(&simulation)?;
        if has_quit {
            lock(log).notes.push(format!("the game quit at frame {}", simulation.frame()));
            break;
        }
    }
    let hash = guard::hash(&simulation)?;
    Ok((simulation, hash))
}

fn require_bot(simulation: &Simulation) -> Result<(), Error> {
    simulation.bot_input().map(drop).ok_or_else(|| {
        Error::new(ErrorKind::Usage, format!("{} has no bot", simulation.info().name))
            .with_help(
            "use a script or random input, or give it a `Game::bot` that is `Some` in the first frame",
        )
    })
}

/// Keeps the marks and the warnings, and says whether the game asked to quit.
fn note_events(simulation: &Simulation, log: &mut Log) -> bool {
    log.marks.extend(Mark::made_by(simulation));
    for event in simulation.events() {
        if let Event::Warning(warning) = event
            && log.notes.len() < MOST_NOTES
            && !log.notes.contains(&warning.to_string())
        {
            log.notes.push(warning.to_string());
        }
    }
    simulation.events().iter().any(|event| matches!(event, Event::Quit))
}
