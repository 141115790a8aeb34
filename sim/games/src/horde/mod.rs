//! A top-down survivor: keep the lamp lit for ten minutes, alone or with friends.

mod arena;
mod bot;
mod foes;
mod hero;
mod hud;
mod menus;
#[cfg(test)]
mod tests;

use foes::{Foe, Gem};
use hero::{Blow, Hero, Perk, Wisp};
use menus::{Profile, Words};
use ratchet_sim::{Blend, Cue, Ease, Menu, Tween, prelude::*};

const LEFT: Action = Action::new(0, "left")
    .on(&[Button::A, Button::Left, Button::PadLeft, Button::StickLeft])
    .second_player(&[Button::Left]);
const RIGHT: Action = Action::new(1, "right")
    .on(&[Button::D, Button::Right, Button::PadRight, Button::StickRight])
    .second_player(&[Button::Right]);
const UP: Action = Action::new(2, "up")
    .on(&[Button::W, Button::Up, Button::PadUp, Button::StickUp])
    .second_player(&[Button::Up]);
const DOWN: Action = Action::new(3, "down")
    .on(&[Button::S, Button::Down, Button::PadDown, Button::StickDown])
    .second_player(&[Button::Down]);
const DASH: Action = Action::new(4, "dash")
    .on(&[Button::LeftShift, Button::PadWest])
    .second_player(&[Button::RightShift]);
const PAUSE: Action = Action::new(5, "pause").on(&[Button::Escape, Button::P, Button::PadStart]);

const WALL: Layers = Layers::bit(0);
const HERO: Layers = Layers::bit(1);
const FOE: Layers = Layers::bit(2);
const BLADE: Layers = Layers::bit(3);
const CURSE: Layers = Layers::bit(4);

/// What lies in front of the darkness glows.
const GLOWING: i16 = 10;
const MINUTE: i32 = 3600;

/// The state of the game that is not in the World.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Horde {
    /// What the players share.
    pub night: Night,
    screen: Screen,
    /// The World's frame when the screen was opened.
    screen_since: u32,
    /// Who works the menu.
    chooser: Player,
    profile: Profile,
    room_code: String,
    is_online: bool,
    seats: u8,
}

/// One night's progress. It is stored each minute, for Continue.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Night {
    /// How long it has lasted.
    pub frames: i32,
    /// At 0 the night is lost.
    pub health: i32,
    /// Points for foes, and for the dawn.
    pub score: i32,
    embers: i32,
    perks: Vec<Perk>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
enum Screen {
    #[default]
    Title,
    Options,
    Online,
    Scores,
    Talk(u8),
    Playing,
    Paused,
    LevelUp(Vec<Perk>),
    Naming,
}

impl Game for Horde {
    fn info() -> GameInfo {
        let assets = AssetList::new(ratchet_assets::FILES)
            .sprites("horde/sprites.json")
            .bitmap_font("words", "horde/lamp.fnt")
            .fallback_font("horde/misaki_gothic_2nd.ttf")
            .tuning::<Words>("horde/words.toml")
            .shader("pain", "horde/pain.glsl")
            .music("night", "horde/sounds/night.wav")
            .music("boss", "horde/sounds/boss.wav");
        let sounds = ["swing", "hit", "ember", "hurt", "level", "dash", "pulse", "move", "choose"];
        let assets = sounds
            .iter()
            .fold(assets, |list, name| list.sound(name, &format!("horde/sounds/{name}.wav")));
        GameInfo::new("horde")
            .about("A top-down survivor for one to four players")
            .max_players(4)
            .actions(&[LEFT, RIGHT, UP, DOWN, DASH, PAUSE])
            .menus()
            .reads_text()
            .reads_any_button()
            .online_axes(&[])
            .sort_by_y()
            .option(
                GameOption::integer("minute", 0, 0..=10).about("Skips the title, to this minute"),
            )
            .option(GameOption::choice("mode", &["local", "online"]).about("Set by the menu"))
            .assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Hero>("hero").component::<Blow>("blow").component::<Wisp>("wisp");
        rules.component::<Foe>("foe").component::<Gem>("gem");
        rules.on_enter(BLADE, FOE, Self::strike);
        rules.on_collision(HERO, FOE, Self::hurt).on_collision(HERO, CURSE, Self::hurt);
    }

    fn start(world: &mut World, setup: &Setup) -> Self {
        let (profile, is_online) = (world.stored("profile"), setup.text("mode") == "online");
        let mut game = Self {
            profile: profile.unwrap_or_default(),
            is_online,
            seats: setup.players,
            ..Self::default()
        };
        match setup.integer("minute") {
            0 => arena::build(world),
            minute => game.begin(world, Night::from_minute(minute - 1)),
        }
        game
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        if !input.player(self.chooser).is_present() {
            self.chooser = Player::ONE;
        }
        Menu::update(self, world, &input.player(self.chooser), Self::menu);
        match self.screen {
            Screen::Talk(page) if input.any_pressed() && world.frame() > self.screen_since + 30 => {
                let next = [Screen::Talk(1), Screen::Playing, Screen::Playing, Screen::Playing];
                self.show(world, next.get(usize::from(page)).cloned().unwrap_or(Screen::Naming));
            }
            // The press that closed a menu is not for the game.
            Screen::Playing if world.frame() > self.screen_since => self.play(world, input),
            _ => {}
        }
        world.set_paused(self.screen != Screen::Playing);
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        self.draw_night(world, draw);
        self.draw_words(world, draw);
        Menu::draw(self, world, draw, Self::menu);
    }

    fn camera_for(&self, world: &World, player: Player) -> Option<Vec2> {
        hero::of(world, player).map(|hero| world.position(hero))
    }

    fn check(&self, world: &World) -> Result<(), String> {
        let mut bodies = world.entities::<Foe>().chain(world.entities::<Hero>());
        match bodies.find(|&id| !arena::is_open(world, world.position(id))) {
            Some(id) => Err(format!("entity {id} is in a wall, at {}", world.position(id))),
            None if world.count::<Foe>() > foes::MOST + 1 => Err("there are too many foes".into()),
            None if self.night.health > self.night.most_health() => Err("health overflows".into()),
            None => Ok(()),
        }
    }

    fn bot(&self, world: &World, player: Player) -> Option<PlayerInput> {
        Some(self.play_as(world, player))
    }
}

impl Horde {
    fn show(&mut self, world: &World, screen: Screen) {
        (self.screen, self.screen_since) = (screen, world.frame());
    }

    fn begin(&mut self, world: &mut World, night: Night) {
        arena::build(world);
        self.show(world, if night.frames == 0 { Screen::Talk(0) } else { Screen::Playing });
        self.night = night;
    }

    fn play(&mut self, world: &mut World, input: &Inputs) {
        for player in Player::all().take(self.seats.into()) {
            self.move_hero(world, &input.player(player));
            if input.player(player).pressed(PAUSE) {
                self.chooser = player;
                self.show(world, Screen::Paused);
            }
        }
        let heroes: Vec<_> = world.entities::<Hero>().map(|id| world.position(id)).collect();
        let middle = heroes.iter().fold(Vec2::ZERO, |sum, &at| sum + at / heroes.len() as i32);
        world.camera_mut().move_to(middle);
        self.move_weapons(world);
        self.move_foes(world, &heroes);
        self.gather_gems(world);

        if self.night.frames % MINUTE == 0 && self.night.frames <= 9 * MINUTE {
            self.keep_night(world, Some(self.night.clone()));
            world.mark(format!("minute_{}", self.night.frames / MINUTE + 1));
        }
        self.night.frames += 1;
    }

    /// For Continue. A match leaves the host's own night alone.
    fn keep_night(&self, world: &mut World, night: Option<Night>) {
        match night {
            _ if self.is_online => {}
            Some(night) => world.store("night", &night),
            None => world.forget("night"),
        }
    }

    fn end(&mut self, world: &mut World, is_won: bool) {
        world.mark(if is_won { "dawn" } else { "game_over" });
        self.keep_night(world, None);
        self.chooser = Player::ONE;
        self.show(world, Screen::Talk(if is_won { 4 } else { 5 }));
    }
}
