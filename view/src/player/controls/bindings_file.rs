//! The bindings file, which is TOML.

use super::bindings::{Bindings, Choice, each_player};
use crate::player::devices::DeadZone;
use ratchet_sim::{Button, Error, ErrorKind, GameInfo, Player};
use std::fmt::Write;
use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

const EXAMPLE: &str = "under [player1], write lines such as: fire = [\"space\", \"pad_south\"]";

impl Bindings {
    pub(crate) fn parse(text: &str, info: &GameInfo) -> Result<Self, Error> {
        // Text copied from a web page has no-break spaces, which TOML refuses and nobody can see.
        let text = &text.replace('\u{a0}', " ");
        let mut reader = Reader { text, info, bindings: Self::defaults(info) };
        let table = DeTable::parse(text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            reader.mistake(start, error.message().trim_end()).with_help(EXAMPLE)
        })?;
        for (key, value) in table.get_ref() {
            reader.entry(key, value)?;
        }
        Ok(reader.bindings)
    }

    /// A file that states every binding.
    pub(crate) fn to_text(&self, players: u8) -> String {
        let bindings = self.for_players(players);
        let mut text = format!("dead_zone = {}\n", self.dead_zone.fraction());
        for player in each_player(players) {
            let _ = writeln!(text, "\n[player{}]", player.number());
            for action in &self.actions {
                let own = bindings.iter().filter(|b| b.player == player && b.action == *action);
                let names: Vec<&str> = own.map(|binding| binding.button.name()).collect();
                let _ = writeln!(text, "{} = {names:?}", action.name());
            }
        }
        text
    }
}

struct Reader<'a> {
    text: &'a str,
    info: &'a GameInfo,
    bindings: Bindings,
}

impl Reader<'_> {
    fn entry(&mut self, key: &Spanned<DeString>, value: &Spanned<DeValue>) -> Result<(), Error> {
        let name = key.get_ref().to_lowercase();
        if name == "dead_zone" {
            return self.dead_zone(value);
        }
        let is_named = |player: &Player| name == format!("player{}", player.number());
        match (each_player(self.info.max_players).find(is_named), value.get_ref().as_table()) {
            (Some(player), Some(actions)) => {
                actions.iter().try_for_each(|(action, value)| self.action(player, action, value))
            }
            (_, None) => {
                let message = format!("{:?} is not under a player's heading", key.get_ref());
                Err(self.mistake(key.span().start, message).with_help(EXAMPLE))
            }
            (None, Some(_)) => {
                let headings = each_player(self.info.max_players);
                let headings: Vec<_> =
                    headings.map(|p| format!("[player{}]", p.number())).collect();
                let message = format!("{} has no [{}]", self.info.name, key.get_ref());
                let help = format!("its headings are {}", headings.join(", "));
                Err(self.mistake(key.span().start, message).with_help(help))
            }
        }
    }

    fn dead_zone(&mut self, value: &Spanned<DeValue>) -> Result<(), Error> {
        let written = self.written(value);
        self.bindings.dead_zone =
            written.parse().ok().and_then(DeadZone::new).ok_or_else(|| {
                let largest = DeadZone::LARGEST;
                let message = format!("dead_zone is {written:?}, not a number from 0 to {largest}");
                self.mistake(value.span().start, message)
            })?;
        Ok(())
    }

    fn action(
        &mut self,
        player: Player,
        key: &Spanned<DeString>,
        value: &Spanned<DeValue>,
    ) -> Result<(), Error> {
        let (name, start) = (key.get_ref(), key.span().start);
        let actions = &self.info.actions;
        let Some(&action) = actions.iter().find(|action| action.name().eq_ignore_ascii_case(name))
        else {
            let names: Vec<&str> = actions.iter().map(|action| action.name()).collect();
            let help = match name.eq_ignore_ascii_case("dead_zone") {
                true => "dead_zone goes above the first heading".to_owned(),
                false => format!("its actions are {}", names.join(", ")),
            };
            let message = format!("{} has no action {name:?}", self.info.name);
            return Err(self.mistake(start, message).with_help(help));
        };
        if self.bindings.choice(player, action).is_some() {
            let message = format!("player {} has {:?} twice", player.number(), action.name());
            return Err(self.mistake(start, message).with_help("put all its buttons in one list"));
        }
        let buttons = match value.get_ref().as_array() {
            Some(list) => list.iter().map(|item| self.button(item)).collect::<Result<_, _>>()?,
            None => vec![self.button(value)?],
        };
        self.bindings.choices.push(Choice { player, action, buttons });
        Ok(())
    }

    fn button(&self, value: &Spanned<DeValue>) -> Result<Button, Error> {
        self.written(value)
            .parse()
            .map_err(|error: Error| error.at_line(self.line_of(value.span().start)))
    }

    /// A value with or without its quotes: `1` is a key, and `"0.2"` is a number.
    fn written<'a>(&'a self, value: &'a Spanned<DeValue>) -> &'a str {
        value.get_ref().as_str().unwrap_or(&self.text[value.span()]).trim()
    }

    fn mistake(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Usage, message).at_line(self.line_of(offset))
    }

    fn line_of(&self, offset: usize) -> u32 {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
    }
}
