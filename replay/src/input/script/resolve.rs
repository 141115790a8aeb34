//! Fitting a script to a game: its name, its options and its actions.

use super::{
    ANY_BUTTON, Entry, OptionLine, Script,
    axes::Axes,
    mistake,
    typing::{self, TYPE, is_typed},
};
use crate::{
    input::spans::{Control, Span},
    text::{count, quoted},
};
use ratchet_sim::{Channel, Error, GameEntry, GameInfo, Games, SavedState, Setup, StoredValues};
use std::collections::BTreeMap;

impl Script {
    pub(crate) fn state(&self) -> Option<&SavedState> {
        self.state.as_ref()
    }

    pub(crate) fn stored(&self) -> &StoredValues {
        &self.stored
    }

    /// The game of the `game` line, in any letter case.
    pub(crate) fn find_game<'a>(&self, games: &'a Games) -> Result<Option<&'a GameEntry>, Error> {
        let Some(game) = &self.game else { return Ok(None) };
        let alike =
            || games.iter().find(|entry| entry.info().name.eq_ignore_ascii_case(&game.value));
        let entry = games.get(&game.value).or_else(|error| alike().ok_or(error));
        entry.map(Some).map_err(|error| self.locate(game.line, error))
    }

    /// The head lines laid over `setup`. Options for which `overridden` is true are passed over.
    pub(crate) fn apply_head(
        &self,
        info: &GameInfo,
        mut setup: Setup,
        overridden: impl Fn(&str) -> bool,
    ) -> Result<Setup, Error> {
        setup.seed = self.seed.as_ref().map_or(setup.seed, |seed| seed.value);
        let mut lines = BTreeMap::new();
        for option in &self.options {
            let (name, value) = spell_as_game_does(info, option);
            if overridden(&name) {
                continue;
            }
            let at_line = |error| self.locate(option.line, error);
            info.check_setup(&Setup::new().set(&name, &value)).map_err(at_line)?;
            if option.touches_comment && is_free_text(info, &name) {
                return Err(at_line(
                    mistake(format!("is the # after {} a comment?", quoted(&value))).with_help(
                        "if so put a space before it, and if not put the value in quotes",
                    ),
                ));
            }
            let (earlier_value, line) =
                lines.entry(name.clone()).or_insert((value.clone(), option.line));
            if *earlier_value != value {
                return Err(at_line(mistake(format!("`{name}` has another value on line {line}"))));
            }
            setup = setup.set(name, value);
        }
        Ok(setup)
    }

    /// The number of the `players` line, or else as many as the lines name.
    pub(crate) fn players(&self, info: &GameInfo) -> Result<Option<u8>, Error> {
        let named = self.entries.iter().rev().max_by_key(|entry| entry.span.player);
        let named = named.map(|entry| (entry.span.player.index() as u8 + 1, entry.line));
        let stated = self.players.as_ref().map(|players| (players.value, players.line));
        let Some((players, line)) = stated.or(named) else { return Ok(None) };
        info.check_setup(&Setup::new().players(players))
            .map_err(|error| self.locate(line, error))?;
        Ok(Some(players))
    }

    pub(crate) fn stated_players(&self) -> Option<u8> {
        self.players.as_ref().map(|players| players.value)
    }

    /// How many steps it runs from `first_frame`: those of `frames`, or else to its last input.
    pub(crate) fn frames_from(&self, first_frame: u32) -> u32 {
        self.frames.as_ref().map_or(self.end.saturating_sub(first_frame), |frames| frames.value)
    }

    /// What a user should know about lines that a run of these frames never reads, or about a file
    /// that has none, as a failed redirection leaves.
    pub(crate) fn unused_lines(&self, first_frame: u32, end: u32) -> Option<String> {
        if let Some(file) = self.file.as_ref().filter(|_| self.end == 0 && self.frames.is_none()) {
            return Some(format!("{file}: has no input lines"));
        }
        let unused = |entry: &&Entry| {
            entry.span.first >= end || !stays(entry) && entry.span.end <= first_frame
        };
        let line = self.entries.iter().find(unused)?.line;
        let message =
            format!("this input is not used, as the run is from frame {first_frame} to {end}");
        Some(self.locate(line, mistake(message)).to_string())
    }

    pub(crate) fn spans(&self, info: &GameInfo, players: u8) -> Result<Vec<Span>, Error> {
        let mut entries = self.entries.clone();
        for entry in &mut entries {
            if entry.span.player.index() >= usize::from(players) {
                let (player, players) = (entry.span.player, count(players, "player"));
                let error = mistake(format!("there is no {player} in a run of {players}"));
                return Err(self.locate(entry.line, error));
            }
            if is_typed(entry.span.control) && !info.reads_text {
                let error = mistake(format!("{} does not read typed text", info.name))
                    .with_help("a game asks for it with `GameInfo::reads_text`");
                return Err(self.locate(entry.line, error));
            }
            if let Some(name) = entry.name {
                let control = control_named(info, &self.names[name as usize]);
                entry.span.control = control.map_err(|it| self.locate(entry.line, it))?;
            }
        }
        entries
            .sort_by_key(|Entry { span, line, .. }| (span.player, span.control, span.first, *line));
        let same_control = |left: &Entry, right: &Entry| {
            (left.span.player, left.span.control) == (right.span.player, right.span.control)
        };
        for group in entries.chunk_by_mut(same_control) {
            self.require_agreement(group)?;
            if stays(&group[0]) {
                let mut next_move = u32::MAX;
                for entry in group.iter_mut().rev() {
                    entry.span.end = std::mem::replace(&mut next_move, entry.span.first);
                }
            }
        }
        Ok(entries.into_iter().map(|entry| entry.span).collect())
    }

    /// Buttons combine, but a stick cannot lean two ways at once.
    fn require_agreement(&self, group: &[Entry]) -> Result<(), Error> {
        let name = match axes_of(&group[0]) {
            Some(axes) => axes.name,
            None if is_typed(group[0].span.control) => TYPE,
            None => return Ok(()),
        };
        let mut longest = &group[0];
        for entry in &group[1..] {
            if entry.span.first < longest.span.end && entry.span.value != longest.span.value {
                let (earlier, later) = (entry.line.min(longest.line), entry.line.max(longest.line));
                let frame = entry.span.first;
                let message = format!("line {earlier} gives {name} another value in frame {frame}");
                return Err(self.locate(later, mistake(message)));
            }
            if entry.span.end > longest.span.end {
                longest = entry;
            }
        }
        Ok(())
    }
}

fn axes_of(entry: &Entry) -> Option<&'static Axes> {
    match entry.span.control {
        Control::Axis(channel) => Axes::of(channel),
        Control::Button(_) => None,
    }
}

fn stays(entry: &Entry) -> bool {
    axes_of(entry).is_some_and(|axes| axes.stays)
}

/// `any_button`, an action, or button N for `@N`, which is how a button with no action is written.
fn control_named(info: &GameInfo, name: &str) -> Result<Control, Error> {
    let is_any_button = name.eq_ignore_ascii_case(ANY_BUTTON);
    if is_any_button && info.reads_any_button {
        return Ok(Control::Axis(Channel::AnyButton));
    }
    let action = info.actions.iter().find(|action| action.name().eq_ignore_ascii_case(name));
    let numbered = || name.strip_prefix('@')?.parse().ok().filter(|&it| u32::from(it) < u32::BITS);
    let number = action.map(|action| action.number()).or_else(numbered);
    number.map(Control::Button).ok_or_else(|| match Axes::named(name) {
        Some(axes) => mistake(format!("{} needs a value", axes.name)).with_help(axes.usage()),
        None if info.reads_text && name.eq_ignore_ascii_case(TYPE) => {
            mistake("type needs a value").with_help(typing::USAGE)
        }
        None if is_any_button => mistake(format!("{} does not read {ANY_BUTTON}", info.name))
            .with_help("a game asks for it with `GameInfo::reads_any_button`"),
        None => mistake(format!("{} has no action {}", info.name, quoted(name)))
            .with_choices("actions", info.actions.iter().map(|action| action.name())),
    })
}

/// The option's name, and its value if that is a choice, in the game's own letter case.
fn spell_as_game_does(info: &GameInfo, line: &OptionLine) -> (String, String) {
    let names = info.options.iter().map(|option| option.name());
    let name = respell(&line.name, names);
    let option = info.options.iter().find(|option| option.name() == name);
    let choices = option.into_iter().flat_map(|option| option.choices().iter().copied());
    (name.to_owned(), respell(&line.value, choices).to_owned())
}

fn respell<'a>(word: &'a str, mut known: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let exact = known.clone().find(|&known| known == word);
    exact.or_else(|| known.find(|known| known.eq_ignore_ascii_case(word))).unwrap_or(word)
}

fn is_free_text(info: &GameInfo, name: &str) -> bool {
    info.check_setup(&Setup::new().set(name, "#")).is_ok()
}
