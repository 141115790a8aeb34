//! What meets the player: menus, typed text, fonts, presence and stored values.

use crate::{Answers, JUMP, Pinned2, SAVE};
use ratchet_sim::{Channel, Menu, PreferenceChange, Volume, prelude::*};
use std::collections::BTreeMap;

const WORDS: &str = "HAVO well-known VOH\u{416}AV 語語語 Zoë\nOOOOOOOOOOOO  \"H\" end";

/// What the players have entered.
#[derive(Clone, Serialize, Deserialize)]
pub struct Desk {
    /// It is stored as `profile`.
    pub profile: Profile,
    /// What the second player has typed.
    pub note: String,
    /// The frame of each join, as true, and of each leave.
    pub comings: Vec<(u32, Player, bool)>,
    is_on_match_page: bool,
}

/// A value with parts of many types.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// From a text field.
    pub name: String,
    /// From a toggle.
    pub is_calm: bool,
    /// From a short slider.
    pub laps: i32,
    /// From a long slider.
    pub stake: i32,
    /// From a choice.
    pub fruit: u8,
    /// It is only kept.
    pub home: Option<(Vec2, Angle, Color)>,
    /// It is only kept.
    pub ranks: BTreeMap<String, Rank>,
}

/// Each form of a variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rank {
    /// With nothing.
    Untried,
    /// With a list.
    Times(Vec<u16>),
    /// With a field.
    Won {
        /// It needs all its bits.
        score: u64,
    },
}

impl Desk {
    pub(crate) fn new(world: &mut World, answers: &mut Answers) -> Self {
        world.stored_values().keys().for_each(|key| answers.text(key));
        let is_misfit =
            world.stored_values().contains("best") && world.stored::<u32>("best").is_none();
        answers.flag("stored_misfit", is_misfit);
        // These lists must never grow.
        Button::ALL.iter().for_each(|button| answers.text(button.name()));
        Channel::ALL.iter().for_each(|channel| answers.number(channel.tag()));
        let profile = world.stored("profile").unwrap_or_default();
        Self { profile, note: String::new(), comings: Vec::new(), is_on_match_page: false }
    }

    pub(crate) fn update(&mut self, world: &mut World, input: &Inputs, answers: &mut Answers) {
        for input in Player::all().take(3).map(|player| input.player(player)) {
            if input.just_joined() || input.just_left() {
                self.comings.push((world.frame(), input.who(), input.is_present()));
            }
            answers.flag("any_pressed", input.any_pressed());
            answers.flag("released", input.released(JUMP));
            answers.number(input.wheel().to_bits());
            input.typed().for_each(|typed| answers.number(u32::from(typed)));
        }
        input.player(Player::TWO).edit_text(&mut self.note, 12);
        if input.pressed(JUMP) {
            world.change_preference(
                input.who(),
                PreferenceChange::SetVolume(Volume::Master, Fx::HALF),
            );
        }

        let (name, width) =
            (world.rng().pick(&["signs", "blocks", "curves"]), world.rng().range(fx!(4)..fx!(120)));
        let (font, text) = (world.font(name), format!("{WORDS} {}", self.note));
        let wrapped = font.wrap(&text, width);
        answers.text(&wrapped);
        answers.vector(font.measure(&wrapped));
        answers.number(font.line_height().to_bits());
        answers.flag("has_letter", font.has('語'));
        let built_in = if world.frame() % 2 == 0 { Font::Normal } else { Font::Small };
        answers.text(&built_in.wrap(&text, width));
    }
}

impl Pinned2 {
    pub(crate) fn menu(&self, world: &World, menu: &mut Menu<Self>) {
        if self.desk.is_on_match_page {
            menu.page("match").heading("MATCH");
            menu.button("Host", |_, world| world.host_match(Setup::new().players(2)));
            menu.button("Join", |_, world| world.join_match("K7M2QX9A"));
            menu.button("Watch", |_, world| world.spectate_match("K7M2QX9A"));
            menu.button("Leave", |_, world| world.leave_match(Player::TWO));
            menu.back("Back", |game, _| game.entered("back").desk.is_on_match_page = false);
            return;
        }
        let profile = &self.desk.profile;
        menu.page("main").at(vec2(100, 90)).width(160).max_height(150).font(world.font("signs"));
        menu.colors(Color::WHITE, Color::YELLOW, Color::BLACK)
            .panel("frame")
            .sounds("tone", "tone");
        menu.heading("HAVO")
            .text("A line that is too long for the page")
            .value("Laps", profile.laps);
        menu.text_field("Name", &profile.name, 8, |game, _, name| {
            game.entered("text_field").desk.profile.name = name;
        });
        menu.toggle("Calm", profile.is_calm, |game, _, is_on| {
            game.entered("toggle").desk.profile.is_calm = is_on;
        });
        menu.slider("Laps", profile.laps, 1..=9, |game, _, laps| {
            game.entered("slider").desk.profile.laps = laps;
        });
        menu.slider("Stake", profile.stake, -500..=500, |game, _, stake| {
            game.entered("long_slider").desk.profile.stake = stake;
        });
        menu.choice("Fruit", profile.fruit.into(), &["fig", "lime", "plum"], |game, _, index| {
            game.entered("choice").desk.profile.fruit = index as u8;
        });
        menu.volume("Music", Volume::Music).fullscreen("Fullscreen");
        menu.binding("Jump", JUMP).reset_bindings("Reset");
        menu.enabled(false).button("Quit", |_, world| world.quit());
        menu.button("Match", |game, _| game.entered("button").desk.is_on_match_page = true);
        menu.shortcut(SAVE).button("Save", |game, world| {
            world.store("profile", &game.entered("shortcut").desk.profile);
            world.store("best", &game.updates);
            world.forget("scrap");
        });
    }

    fn entered(&mut self, entry: &str) -> &mut Self {
        self.answers.flag(entry, true);
        self
    }
}
