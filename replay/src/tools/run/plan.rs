//! Settling what a run is from its flags, its script and its snapshot, before any file is touched.

use super::{DEFAULT_FRAMES, Feed, Run, Source};
use crate::{
    failure::Failure,
    files::Existing,
    input::{random::RandomInput, script::Script, spans::SpanPlayer},
    replayer::{LoadedGame, Replayer},
    tools::overrides::Overrides,
};
use ratchet_host::read_snapshot;
use ratchet_sim::{
    Error, ErrorKind, GameEntry, GameInfo, SavedState, Setup, Simulation, StoredValues,
};
use std::path::PathBuf;

pub(in crate::tools) struct Plan {
    pub game: LoadedGame,
    setup: Setup,
    stored: StoredValues,
    pub state: Option<SavedState>,
    /// The file that `state` came from, unless that is a script.
    state_file: Option<PathBuf>,
    pub feed: Feed,
    pub frames: u32,
    pub recording: Option<(PathBuf, Existing)>,
    pub notes: Vec<String>,
}

impl Plan {
    pub fn new(replayer: &Replayer, run: Run) -> Result<Self, Error> {
        let no_script = Script::default();
        let script = if let Source::Script(script) = &run.source { script } else { &no_script };
        let loaded = run.snapshot.as_ref().map(read_snapshot).transpose()?;
        let state = loaded.or_else(|| script.state().cloned());
        let entry = choose_game(replayer, &run, script, state.as_ref())?;
        let info = entry.info();
        let setup = choose_setup(&run, script, info, state.as_ref())?;
        if run.stored.is_some() && state.is_some() {
            let message = "a run from a snapshot cannot be given stored values";
            return Err(
                Error::new(ErrorKind::Usage, message).with_help("the snapshot holds its own")
            );
        }
        let stored = run.stored.unwrap_or_else(|| script.stored().clone());

        let first_frame = state.as_ref().map_or(0, SavedState::frame);
        let frames = run.frames.unwrap_or(match run.source {
            Source::Script(_) => script.frames_from(first_frame),
            _ => DEFAULT_FRAMES,
        });
        let end = first_frame.checked_add(frames).ok_or_else(|| {
            Error::new(ErrorKind::Limit, format!("a run cannot go past frame {}", u32::MAX))
        })?;
        let feed = match run.source {
            Source::Bot => Feed::Bot,
            Source::Random => Feed::Random(RandomInput::new(
                info,
                run.overrides.seed.unwrap_or(setup.seed),
                setup.players,
            )),
            _ => Feed::Spans(Box::new(SpanPlayer::new(script.spans(info, setup.players)?))),
        };
        let old_rules =
            state.iter().map(SavedState::rules_version).find(|&it| it != info.rules_version);
        let old_rules = old_rules.map(|saved| {
            format!("the snapshot is of rules version {saved}, and this is {}", info.rules_version)
        });
        let notes = script.unused_lines(first_frame, end).into_iter().chain(old_rules).collect();
        let (game, state_file) = (replayer.load_game(entry)?, run.snapshot);
        Ok(Self {
            game,
            setup,
            stored,
            state,
            state_file,
            feed,
            frames,
            recording: run.recording,
            notes,
        })
    }

    pub fn start(&self) -> Result<Simulation, Failure> {
        let Some(state) = &self.state else {
            return self.game.start_with_stored(&self.setup, &self.stored);
        };
        let in_file =
            |failure| self.state_file.iter().fold(failure, |it: Failure, path| it.in_file(path));
        self.game.start_from(state).map_err(in_file)
    }
}

fn choose_game<'a>(
    replayer: &'a Replayer,
    run: &Run,
    script: &Script,
    state: Option<&SavedState>,
) -> Result<&'a GameEntry, Error> {
    let games = replayer.games();
    let named = match &run.game {
        Some(name) => Some(games.get(name)?),
        None => script.find_game(games)?,
    };
    let in_snapshot =
        |error| run.snapshot.iter().map(|path| path.display()).fold(error, Error::in_file);
    match (named, state) {
        (Some(entry), Some(state)) if entry.info().name != state.game() => {
            let message =
                format!("is a snapshot of {}, not of {}", state.game(), entry.info().name);
            Err(in_snapshot(Error::new(ErrorKind::Snapshot, message)))
        }
        (Some(entry), _) => Ok(entry),
        (None, Some(state)) => games.get(state.game()).map_err(in_snapshot),
        (None, None) => games
            .iter()
            .next()
            .ok_or_else(|| Error::new(ErrorKind::Usage, "there is no game to run")),
    }
}

fn choose_setup(
    run: &Run,
    script: &Script,
    info: &GameInfo,
    state: Option<&SavedState>,
) -> Result<Setup, Error> {
    let base = state.map_or_else(Setup::new, |state| state.setup().clone());
    let overrides = &run.overrides;
    let mut setup = script.apply_head(info, base, |name| overrides.options.contains_key(name))?;
    if overrides.players.is_none() {
        let players =
            if state.is_some() { script.stated_players() } else { script.players(info)? };
        setup.players = players.unwrap_or(setup.players);
    }
    // With a snapshot, a seed can still choose the random input.
    let is_for_input = state.is_some() && matches!(run.source, Source::Random);
    let seed = overrides.seed.filter(|_| !is_for_input);
    let setup = Overrides { seed, ..overrides.clone() }.apply_to(setup);

    match state.map(SavedState::setup) {
        Some(saved) if *saved != setup => {
            let message = "a run from a snapshot cannot change the seed, players or options";
            Err(Error::new(ErrorKind::Usage, message)
                .with_help(format!("the snapshot has {}", crate::text::describe_setup(saved))))
        }
        Some(_) => Ok(setup),
        None => info.check_setup(&setup).map(|()| setup),
    }
}
