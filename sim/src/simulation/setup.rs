//! Whether a setup fits a game.

use super::{GameInfo, GameOption};
use crate::{Error, ErrorKind, Setup};

impl GameInfo {
    /// Checks a setup's players and options, without starting the game.
    pub fn check_setup(&self, setup: &Setup) -> Result<(), Error> {
        setup.completed_for(self).map(drop)
    }
}

impl Setup {
    /// Checks this setup against a game, and adds the defaults of its options.
    pub(crate) fn completed_for(&self, info: &GameInfo) -> Result<Self, Error> {
        let game = info.name;
        if !(1..=info.max_players).contains(&self.players) {
            let allowed = match info.max_players {
                1 => "1 player".to_owned(),
                most => format!("1 to {most} players"),
            };
            let message = format!("{game} is for {allowed}, not {}", self.players);
            return Err(Error::new(ErrorKind::Usage, message));
        }
        for (name, value) in &self.options {
            let declared = info.options.iter().find(|option| option.name() == name);
            let unknown = || {
                Error::new(ErrorKind::Usage, format!("{game} has no option {name:?}"))
                    .with_choices("options", info.options.iter().map(GameOption::name))
            };
            declared.ok_or_else(unknown)?.check(value)?;
        }
        let mut complete = self.clone();
        for option in &info.options {
            let value = complete.options.entry(option.name().to_owned());
            value.or_insert_with(|| option.default_value().to_owned());
        }
        Ok(complete)
    }
}
