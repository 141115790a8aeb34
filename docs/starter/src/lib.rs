//! A small platformer: run, jump, gather coins and reach the flag.

mod hero;
mod level;
mod menu;

use hero::Hero;
use level::{LEVELS, Lift};
use ratchet_sim::{ExploreHint, Menu, prelude::*};

const LEFT: Action =
    Action::new(0, "left").on(&[Button::Left, Button::A, Button::PadLeft, Button::StickLeft]);
const RIGHT: Action =
    Action::new(1, "right").on(&[Button::Right, Button::D, Button::PadRight, Button::StickRight]);
const DOWN: Action = Action::new(2, "down").on(&[Button::Down, Button::S, Button::PadDown]);
const JUMP: Action =
    Action::new(3, "jump").on(&[Button::Space, Button::Up, Button::W, Button::PadSouth]);
const PAUSE: Action = Action::new(4, "pause").on(&[Button::P, Button::Escape, Button::PadStart]);

/// The solid tiles are on this layer too: see `collision_layer` in `tiles.tsx`.
const GROUND: Layers = Layers::bit(0);
const HERO: Layers = Layers::bit(1);
const COIN: Layers = Layers::bit(2);
const SPIKES: Layers = Layers::bit(3);
const FLAG: Layers = Layers::bit(4);

const INK: Color = Color::hex(0x1f1a33);

/// `assets/tuning.toml`
#[derive(Deserialize)]
struct Tuning {
    run_speed: Fx,
    run_acceleration: Fx,
    jump_speed: Fx,
    gravity: Fx,
    fall_speed: Fx,
    lift_speed: Fx,
    grace_frames: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Title,
    Playing,
    Paused,
    Won,
}

/// It is stored at each flag. With `default`, a player's progress still loads when you add a field.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Platformer {
    pub screen: Screen,
    pub level: u8,
    pub coins: u32,
    pub falls: u32,
    pub frames_played: u32,
    pub shows_options: bool,
}

impl Game for Platformer {
    fn info() -> GameInfo {
        let assets = AssetList::new(embed_assets!("$CARGO_MANIFEST_DIR/assets"))
            .sprite("hero", "hero.json")
            .sprite("coin", "coin.json")
            .sprite("spikes", "spikes.png")
            .sprite("flag", "flag.png")
            .sprite("lift", "lift.png")
            .map("level1", "level1.tmx")
            .map("level2", "level2.tmx")
            .tuning::<Tuning>("tuning.toml")
            .sound("jump", "jump.wav")
            .sound("coin", "coin.wav")
            .sound("hurt", "hurt.wav")
            .sound("flag", "flag.wav");
        GameInfo::new("platformer")
            .canvas(192, 112)
            .background(Color::hex(0x6cb8f0))
            .animate_before_update()
            .actions(&[LEFT, RIGHT, DOWN, JUMP, PAUSE])
            .menus()
            .assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Hero>("hero").component::<Lift>("lift");
        rules.on_collision(HERO, COIN, Self::take_coin);
        rules.on_collision(HERO, SPIKES, |game, world, hero, _| game.respawn(world, hero));
        rules.on_collision(HERO, FLAG, Self::reach_flag);
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        let progress = world.stored::<Self>("progress").filter(|game| game.level <= LEVELS);
        let game = progress.unwrap_or(Self { level: 1, ..Self::default() });
        level::load(world, game.level);
        Self { screen: Screen::Title, ..game }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        let is_in_menu = Menu::update(self, world, input, Self::menu);
        if !is_in_menu && input.pressed(PAUSE) {
            self.screen = Screen::Paused;
        } else if !is_in_menu {
            self.frames_played += 1;
            level::move_lifts(world);
            self.move_hero(world, input);
        }
        world.set_paused(self.screen == Screen::Paused);
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        let Self { level, coins, falls, .. } = self;
        let seconds = |frames: u32| format!("{}.{}", frames / 60, frames % 60 / 6);
        let time = seconds(self.frames_played);
        let pen = draw.canvas();
        let status = format_args!("LEVEL {level}  COINS {coins}  FALLS {falls}  TIME {time}");
        pen.text(status, vec2(3, 3)).small().color(INK);
        if let Ok(Some(best)) = world.stored_values().get("best_frames") {
            pen.text(format_args!("BEST {}", seconds(best)), vec2(3, 10)).small().color(INK);
        }
        Menu::draw(self, world, draw, Self::menu);
    }

    fn check(&self, world: &World) -> Result<(), String> {
        let in_ground = |&hero: &Id| {
            world.tilemap().is("ground", world.tilemap().tile_at(world.position(hero)), "earth")
        };
        match world.entities::<Hero>().find(in_ground) {
            Some(hero) => Err(format!("the hero is in the earth, at {}", world.position(hero))),
            None => Ok(()),
        }
    }

    /// `cargo replay explore` works without this, but takes more steps.
    fn explore_hint(&self, world: &World) -> Option<ExploreHint> {
        Some(ExploreHint::new((self.screen, self.level)).places_of::<Hero>(world))
    }
}

impl Platformer {
    fn take_coin(&mut self, world: &mut World, _: Id, coin: Id) {
        if world.queue_destroy(coin) {
            self.coins += 1;
            let spark = Particle::at(world.position(coin)).rect().life(12);
            world.explode(8, fx!(0.7), spark.palette(&[Color::WHITE, Color::YELLOW]));
            world.play_sound("coin");
        }
    }

    fn reach_flag(&mut self, world: &mut World, hero: Id, _: Id) {
        world.play_sound("flag");
        world.mark(format!("level_{}_done", self.level));
        if self.level < LEVELS {
            self.level += 1;
            level::load(world, self.level);
            world.store("progress", self);
        } else {
            self.screen = Screen::Won;
            let best = world.stored("best_frames").unwrap_or(u32::MAX);
            world.store("best_frames", &best.min(self.frames_played));
            world.forget("progress");
            world.remove::<Collider>(hero);
            world.play_clip(hero, "idle");
        }
    }
}
