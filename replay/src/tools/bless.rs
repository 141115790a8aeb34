//! Renewing a recording after a change made on purpose.

use super::{
    explore::{Repair, Tape},
    trial::Start,
};
use crate::{
    files::Existing,
    format::Header,
    guard,
    recording::{Cursor, Recording, Writer},
    replayer::{Replayer, refused_options},
};
use ratchet_host::NewFile;
use ratchet_sim::{
    Channel, Error, Event, GameInfo, InputFrame, Player, Setup, Simulation, StateHash,
};
use std::collections::BTreeSet;

/// What [`Replayer::bless`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blessing {
    /// Whether the file was replaced. It is not if something was lost and `force` was false.
    pub written: bool,
    /// How many steps the renewed run has.
    pub frames: u32,
    /// The hash of its last frame.
    pub hash: StateHash,
    /// The first frame whose hash is new, if any is.
    pub first_changed_frame: Option<u32>,
    /// The marks that the old run reached and the new one does not.
    pub lost_marks: Vec<String>,
    /// The actions that the old run pressed and the game no longer has.
    pub lost_actions: Vec<String>,
    /// The options, as `NAME=VALUE`, that the old run set and the game no longer takes.
    pub lost_options: Vec<String>,
    /// The search for other input, if [`Replayer::repair`] made one.
    pub repair: Option<Repair>,
}

/// Which losses do not keep a file from being replaced.
#[derive(Clone, Copy)]
struct Accepted {
    marks: bool,
    /// Of actions, options and damaged frames.
    input: bool,
}

impl Replayer {
    /// Replays a recording's input by today's rules, and replaces the file with the result.
    ///
    /// Actions are followed by name if their numbers have changed. A step that used to crash is
    /// kept as an ordinary one. If the game fails, the file is left as it was. A recording that
    /// is cut short or damaged is an error, unless `force` lets its intact part replace it.
    pub fn bless(&self, recording: &Recording, force: bool) -> Result<Blessing, Error> {
        self.renew(recording, Accepted { marks: force, input: force }, None)
    }

    /// Blesses a recording, and if that would lose a mark, first searches for up to this many
    /// steps for input that makes every mark again, with as few edits as it can find.
    ///
    /// If it finds none, the file is left as it was: `force` accepts every loss but a mark's.
    pub fn repair(
        &self,
        recording: &Recording,
        force: bool,
        steps: u64,
    ) -> Result<Blessing, Error> {
        let accepted = Accepted { marks: false, input: force };
        let plain = self.renew(recording, accepted, None)?;
        let loses_input = !plain.lost_actions.is_empty() || !plain.lost_options.is_empty();
        if plain.lost_marks.is_empty() || loses_input && !force {
            return Ok(plain);
        }
        let (start, inputs) = self.start_and_inputs(recording)?;
        let (tape, repair) = self.mend(recording, &start, &inputs, steps)?;
        let repair = Some(repair);
        let Some(tape) = tape else { return Ok(Blessing { repair, ..plain }) };
        let mended = self.renew(recording, accepted, Some(tape))?;
        Ok(Blessing { repair, lost_actions: plain.lost_actions, ..mended })
    }

    /// Where a recording begins and what it presses, by today's rules.
    fn start_and_inputs(&self, recording: &Recording) -> Result<(Start, Tape), Error> {
        let (shared, (setup, _)) = (recording.clone(), self.setup_today(recording)?);
        let state = self
            .watch(move |replayer| guard::save(&replayer.start_recorded_from(&shared, &setup)?));
        let (state, entry) = (state.flatten()?, self.game_of(recording.game(), recording.path())?);
        let mut buttons = ButtonMap::new(recording.header(), entry.info());
        let mut tape = Tape::new(state.setup().players);
        for input in recording.inputs() {
            tape.push_frame(buttons.translate(input?));
        }
        let start = Start {
            game: self.load_game(entry)?,
            setup: state.setup().clone(),
            state: Some(state),
        };
        Ok((start, tape))
    }

    /// A recording's setup without the options that the game no longer takes, and those.
    fn setup_today(&self, recording: &Recording) -> Result<(Setup, Vec<String>), Error> {
        let header = recording.header();
        let (mut setup, mut lost) = (header.setup.clone(), Vec::new());
        // A snapshot holds all that its options led to.
        if !header.starts_from_snapshot {
            let info = self.game_of(recording.game(), recording.path())?.info();
            for (name, _) in refused_options(&header.setup, info) {
                lost.extend(setup.options.remove(name).map(|value| format!("{name}={value}")));
            }
        }
        Ok((setup, lost))
    }

    /// Plays `mended` input, or else the recording's own.
    fn renew(
        &self,
        recording: &Recording,
        accepted: Accepted,
        mended: Option<Tape>,
    ) -> Result<Blessing, Error> {
        if let Some(damage) = recording.damage().filter(|_| !accepted.input) {
            let trim = self.trim_help(recording);
            let help = format!("{trim}; `bless --force` keeps only them, in place of this file");
            return Err(damage.within("not blessed").with_help(help));
        }
        let (shared, path) = (recording.clone(), recording.path().display());
        // Outside the watched thread, so that a hang leaves no temporary file behind.
        let file = NewFile::create(recording.path(), Existing::Replace)?;
        let _litter = file.remover();
        let renewed =
            self.watch(move |replayer| rewrite(replayer, &shared, file, accepted, mended));
        renewed.map_err(Error::from).flatten().map_err(|error| error.in_file(path))
    }
}

fn rewrite(
    replayer: &Replayer,
    recording: &Recording,
    file: NewFile,
    accepted: Accepted,
    mended: Option<Tape>,
) -> Result<Blessing, Error> {
    let (header, (setup, lost_options)) = (recording.header(), replayer.setup_today(recording)?);
    let mut simulation = replayer.start_recorded_from(recording, &setup)?;
    let mut hash = guard::hash(&simulation)?;
    guard::check(&simulation)?;
    let mut writer = Writer::start(Box::new(file), &simulation, hash, header.starts_from_snapshot)?;
    let mut buttons = ButtonMap::new(header, simulation.info());
    let mut first_changed_frame = (hash != header.first_hash).then(|| simulation.frame());
    let mut lost_marks: BTreeSet<String> =
        recording.marks()?.into_iter().map(|it| it.name).collect();
    strike_reached(&simulation, &mut lost_marks);

    let steps = Cursor::at(recording, simulation.frame());
    let failed_step = recording.pending_input().filter(|_| recording.failure().is_some());
    let steps = steps.map(|step| step.map(|step| (step.input, Some(step.hash))));
    let mut steps = steps.chain(failed_step.map(|&input| Ok((input, None))));
    let mut mended = mended.as_ref().map(Tape::inputs);
    loop {
        replayer.report_frames(simulation.frame() - header.first_frame, recording.frames());
        let old = steps.next().transpose()?;
        let own = || old.map(|(input, _)| buttons.translate(input));
        let Some(input) = mended.as_mut().map_or_else(own, Iterator::next) else { break };
        guard::step(&mut simulation, &input)?;
        hash = guard::hash(&simulation)?;
        guard::check(&simulation)?;
        writer.push(&simulation, &input, hash)?;
        if old.and_then(|(_, hash)| hash) != Some(hash) {
            first_changed_frame.get_or_insert(simulation.frame());
        }
        strike_reached(&simulation, &mut lost_marks);
    }

    let lost_actions = buttons.lost_actions(header);
    let written = (accepted.marks || lost_marks.is_empty())
        && (accepted.input || lost_actions.is_empty() && lost_options.is_empty());
    if written {
        writer.finish(&simulation)?;
    }
    let (frames, lost_marks) =
        (simulation.frame() - header.first_frame, Vec::from_iter(lost_marks));
    Ok(Blessing {
        written,
        frames,
        hash,
        first_changed_frame,
        lost_marks,
        lost_actions,
        lost_options,
        repair: None,
    })
}

fn strike_reached(simulation: &Simulation, marks: &mut BTreeSet<String>) {
    for event in simulation.events() {
        if let Event::Mark(name) = event {
            marks.remove::<str>(name);
        }
    }
}

/// Takes recorded buttons to the numbers that their actions have now.
struct ButtonMap {
    /// For each recorded number, its number now, or `None` if its action is gone.
    numbers: [Option<u8>; 32],
    /// One bit for each button that has been pressed and dropped.
    dropped: u32,
}

impl ButtonMap {
    fn new(header: &Header, info: &GameInfo) -> Self {
        let was_recorded = |name: &str| header.actions.iter().any(|action| action.1 == name);
        let mut numbers = std::array::from_fn(|number| Some(number as u8));
        for (number, name) in &header.actions {
            let same_name = info.actions.iter().find(|action| action.name() == name);
            let renamed = || {
                info.actions.iter().find(|it| it.number() == *number && !was_recorded(it.name()))
            };
            numbers[usize::from(*number)] = same_name.or_else(renamed).map(|it| it.number());
        }
        Self { numbers, dropped: 0 }
    }

    fn translate(&mut self, mut input: InputFrame) -> InputFrame {
        for player in Player::all() {
            let (old, mut new) = (input[player].channel(Channel::Buttons), 0);
            for number in (0..32).filter(|number| old >> number & 1 == 1) {
                match self.numbers[number] {
                    Some(number) => new |= 1 << number,
                    None => self.dropped |= 1 << number,
                }
            }
            input[player].set_channel(Channel::Buttons, new);
        }
        input
    }

    fn lost_actions(&self, header: &Header) -> Vec<String> {
        let lost = header.actions.iter().filter(|action| self.dropped >> action.0 & 1 == 1);
        lost.map(|(_, name)| name.clone()).collect()
    }
}
