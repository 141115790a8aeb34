//! What a game states about itself.

use super::GameOption;
use crate::world::Settings;
use crate::{
    Action, AssetList, Channel, Color, Error, ErrorKind, Fx, InputFrame, Menu, Player, Vec2, vec2,
};
use std::{fmt::Display, ops::RangeInclusive};

/// A game's name, sizes, actions, options and assets. Each field has a builder of the same name.
///
/// ```
/// # use ratchet_sim::prelude::*;
/// const FIRE: Action = Action::new(0, "fire").on(&[Button::Space]);
/// let info = GameInfo::new("shooter").canvas(128, 128).window(512, 512).actions(&[FIRE]);
/// assert_eq!(info.tick_rate, 60);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameInfo {
    /// What commands and recordings call the game: lower-case letters, digits, `_` and `-`.
    pub name: &'static str,
    /// One line, for the list of games.
    pub about: &'static str,
    /// Raise it when a change of the rules is meant to void old recordings. It is 1 at first.
    pub rules_version: u32,
    /// The size of the picture, in the game's pixels. It is 320×180 at first.
    pub canvas: Vec2,
    /// The size of the world, if it is not that of the canvas.
    pub world_size: Option<Vec2>,
    /// The size that the window opens at, if the viewer is not to choose.
    pub window: Option<Vec2>,
    /// Steps a second, from 1 to 1,000. It is 60 at first.
    pub tick_rate: u32,
    /// How many can play, from 1 to 8. It is 1 at first.
    pub max_players: u8,
    /// The sticks, triggers, wheel and pointer that are sent in an online match, where the others
    /// read as zero. At first they all are, so a mouse that merely moves causes rollbacks.
    pub online_axes: &'static [crate::Channel],
    /// What shows where nothing is drawn. It is black at first.
    pub background: Color,
    /// Whether the player pans and zooms the view, and not the game.
    pub player_camera: bool,
    /// Whether things at equal depth are drawn from the top down, and not by id.
    pub sort_by_y: bool,
    /// Whether animations move on at the start of a step, and not at its end. One that `update` or
    /// a handler starts then shows its first image for its full time, and not a frame less. Turn
    /// it on in a new game. In an old one, it changes the hashes.
    pub animate_before_update: bool,
    /// Whether the game is given [typed text](crate::PlayerInput::typed). If not, typing changes
    /// neither its state nor its recordings.
    pub reads_text: bool,
    /// Whether a button with no action counts for [`any_pressed`](crate::Inputs::any_pressed). If
    /// not, such a button changes neither the game's state nor its recordings.
    pub reads_any_button: bool,
    /// How many particles can live at once, up to 4,194,304. It is 65,536 at first.
    pub particle_limit: u32,
    /// The least size of a cell of the collision grid. It changes speed, and never a result.
    pub cell_size: Option<Fx>,
    /// What a player can do with buttons.
    pub actions: Vec<Action>,
    /// What `--set` can set.
    pub options: Vec<GameOption>,
    /// Sprites, maps, sounds and tuning files.
    pub assets: AssetList,
}

impl GameInfo {
    /// A game with this name, and the first value of everything else.
    pub fn new(name: &'static str) -> Self {
        let Settings { canvas, tick_rate, particle_limit, cell_size, .. } = Settings::default();
        Self {
            name,
            about: "",
            rules_version: 1,
            canvas,
            world_size: None,
            window: None,
            tick_rate,
            max_players: 1,
            online_axes: crate::Channel::KNOWN,
            background: Color::BLACK,
            player_camera: false,
            sort_by_y: false,
            animate_before_update: false,
            reads_text: false,
            reads_any_button: false,
            particle_limit,
            cell_size,
            actions: Vec::new(),
            options: Vec::new(),
            assets: AssetList::default(),
        }
    }

    /// Sets [`about`](#structfield.about).
    #[must_use]
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Sets [`rules_version`](#structfield.rules_version).
    #[must_use]
    pub fn rules_version(self, rules_version: u32) -> Self {
        Self { rules_version, ..self }
    }

    /// Sets [`canvas`](#structfield.canvas).
    #[must_use]
    pub fn canvas(self, width: i32, height: i32) -> Self {
        Self { canvas: vec2(width, height), ..self }
    }

    /// Sets [`world_size`](#structfield.world_size).
    #[must_use]
    pub fn world_size(self, width: impl Into<Fx>, height: impl Into<Fx>) -> Self {
        Self { world_size: Some(vec2(width, height)), ..self }
    }

    /// Sets [`window`](#structfield.window).
    #[must_use]
    pub fn window(self, width: i32, height: i32) -> Self {
        Self { window: Some(vec2(width, height)), ..self }
    }

    /// Sets [`tick_rate`](#structfield.tick_rate).
    #[must_use]
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// Sets [`max_players`](#structfield.max_players).
    #[must_use]
    pub fn max_players(self, max_players: u8) -> Self {
        Self { max_players, ..self }
    }

    /// Sets [`online_axes`](#structfield.online_axes).
    #[must_use]
    pub fn online_axes(self, online_axes: &'static [crate::Channel]) -> Self {
        Self { online_axes, ..self }
    }

    /// Sets [`background`](#structfield.background).
    #[must_use]
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Turns on [`player_camera`](#structfield.player_camera).
    #[must_use]
    pub fn player_camera(self) -> Self {
        Self { player_camera: true, ..self }
    }

    /// Turns on [`sort_by_y`](#structfield.sort_by_y).
    #[must_use]
    pub fn sort_by_y(self) -> Self {
        Self { sort_by_y: true, ..self }
    }

    /// Turns on [`animate_before_update`](#structfield.animate_before_update).
    #[must_use]
    pub fn animate_before_update(self) -> Self {
        Self { animate_before_update: true, ..self }
    }

    /// Turns on [`reads_text`](#structfield.reads_text).
    #[must_use]
    pub fn reads_text(self) -> Self {
        Self { reads_text: true, ..self }
    }

    /// Adds the actions that work a [`Menu`], which have the numbers from 25 to 31.
    #[must_use]
    pub fn menus(self) -> Self {
        self.actions(&Menu::ACTIONS)
    }

    /// Turns on [`reads_any_button`](#structfield.reads_any_button).
    #[must_use]
    pub fn reads_any_button(self) -> Self {
        Self { reads_any_button: true, ..self }
    }

    /// Sets [`particle_limit`](#structfield.particle_limit).
    #[must_use]
    pub fn particle_limit(self, particle_limit: u32) -> Self {
        Self { particle_limit, ..self }
    }

    /// Sets [`cell_size`](#structfield.cell_size).
    #[must_use]
    pub fn cell_size(self, pixels: impl Into<Fx>) -> Self {
        Self { cell_size: Some(pixels.into()), ..self }
    }

    /// Adds to [`actions`](#structfield.actions).
    #[must_use]
    pub fn actions(mut self, actions: &[Action]) -> Self {
        self.actions.extend(actions);
        self
    }

    /// Adds to [`options`](#structfield.options).
    #[must_use]
    pub fn option(mut self, option: GameOption) -> Self {
        self.options.push(option);
        self
    }

    /// Sets [`assets`](#structfield.assets).
    #[must_use]
    pub fn assets(self, assets: AssetList) -> Self {
        Self { assets, ..self }
    }

    /// An input without what this game does not read, which is how a step takes it.
    pub fn filter_input(&self, input: &InputFrame) -> InputFrame {
        let mut input = *input;
        if !self.reads_text {
            Player::all().for_each(|player| input[player].clear_typed());
        }
        if !self.reads_any_button {
            Player::all().for_each(|player| input[player].set_channel(Channel::AnyButton, 0));
        }
        input
    }

    pub(super) fn settings(&self) -> Settings {
        let Self { canvas, tick_rate, particle_limit, cell_size, animate_before_update, .. } =
            *self;
        let size = self.world_size.unwrap_or(canvas);
        let has_menus = self.actions.contains(&Menu::OK);
        Settings {
            size,
            canvas,
            tick_rate,
            particle_limit,
            cell_size,
            animate_before_update,
            has_menus,
        }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        check_name("game", self.name)?;
        let checked = self.check_numbers().and_then(|()| self.check_actions());
        checked
            .and_then(|()| self.check_options())
            .map_err(|error| error.within(format_args!("the info of {}", self.name)))
    }

    fn check_numbers(&self) -> Result<(), Error> {
        let sizes = [
            ("canvas", Some(self.canvas), 8192),
            ("window", self.window, 16_384),
            ("world_size", self.world_size, 1 << 25),
            ("cell_size", self.cell_size.map(|side| Vec2::new(side, side)), 1 << 20),
        ];
        for (what, size, most) in sizes {
            for side in size.iter().flat_map(|size| [size.x, size.y]) {
                check_range(what, side, Fx::ONE..=Fx::from_int(most))?;
            }
        }
        check_range("tick_rate", self.tick_rate, 1..=1000)?;
        check_range("max_players", usize::from(self.max_players), 1..=Player::MOST)?;
        check_range("particle_limit", self.particle_limit, 0..=1 << 22)
    }

    fn check_actions(&self) -> Result<(), Error> {
        for (place, action) in self.actions.iter().enumerate() {
            let (name, number) = (action.name(), action.number());
            check_name("action", name)?;
            if Player::all().any(|player| player.to_string() == name) {
                return refuse(format!("an action cannot be named {name:?}, as a player is"));
            }
            if self.reads_any_button && name == "any_button" {
                return refuse(format!("an action cannot be named {name:?} if the game reads any"));
            }
            for earlier in &self.actions[..place] {
                if earlier.name() == name {
                    return refuse(format!("two actions are named {name:?}"));
                }
                if earlier.number() == number {
                    return refuse(format!(
                        "{} and {name} are both action {number}",
                        earlier.name()
                    ));
                }
            }
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), Error> {
        for (place, option) in self.options.iter().enumerate() {
            check_name("option", option.name())?;
            option.check(option.default_value())?;
            if self.options[..place].iter().any(|earlier| earlier.name() == option.name()) {
                return refuse(format!("two options are named {:?}", option.name()));
            }
        }
        Ok(())
    }
}

fn refuse(why: String) -> Result<(), Error> {
    Err(Error::new(ErrorKind::Usage, why))
}

fn check_range<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    refuse(format!("{what} is from {} to {}, not {value}", range.start(), range.end()))
}

/// Names stand in scripts, dumps and file names, where anything else could be misread.
pub(super) fn check_name(kind: &str, name: &str) -> Result<(), Error> {
    let allowed = |letter: u8| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
    let starts_well = name.starts_with(|first: char| first.is_ascii_lowercase());
    if starts_well && name.len() <= 64 && name.bytes().all(allowed) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Usage, format!("{name:?} is not a good {kind} name"))
        .with_help("use up to 64 lower-case letters, digits, `_` and `-`, and begin with a letter"))
}
