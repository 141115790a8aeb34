//! A vertical shooter for one or two players.

mod aliens;
mod bot;
mod effects;
mod hud;
mod meteors;
mod pickups;
mod projectiles;
mod ship;
#[cfg(test)]
mod tests;
mod waves;

use aliens::Alien;
use meteors::Meteor;
use pickups::Pickup;
use projectiles::Projectile;
use ratchet_sim::prelude::*;
use ship::Ship;

const LEFT: Action = Action::new(0, "left")
    .on(&[Button::Left, Button::A, Button::PadLeft, Button::StickLeft])
    .second_player(&[Button::A]);
const RIGHT: Action = Action::new(1, "right")
    .on(&[Button::Right, Button::D, Button::PadRight, Button::StickRight])
    .second_player(&[Button::D]);
const UP: Action = Action::new(2, "up")
    .on(&[Button::Up, Button::W, Button::PadUp, Button::StickUp])
    .second_player(&[Button::W]);
const DOWN: Action = Action::new(3, "down")
    .on(&[Button::Down, Button::S, Button::PadDown, Button::StickDown])
    .second_player(&[Button::S]);
const FIRE: Action = Action::new(4, "fire")
    .on(&[Button::Space, Button::Z, Button::X, Button::LeftShift, Button::PadSouth])
    .second_player(&[Button::LeftShift]);
const PAUSE: Action = Action::new(5, "pause").on(&[Button::P, Button::Escape, Button::PadStart]);

const SHIP: Layers = Layers::bit(0);
const BULLET: Layers = Layers::bit(1);
const ALIEN: Layers = Layers::bit(2);
const SHOT: Layers = Layers::bit(3);
const METEOR: Layers = Layers::bit(4);
const PICKUP: Layers = Layers::bit(5);

const SCREEN: Rect = Rect::ints(0, 0, 128, 128);
const STARTING_LIVES: i32 = 3;
const MOST_LIVES: i32 = 5;
/// So that a player who is still tapping fire sees the final score.
const RESTART_DELAY_FRAMES: i32 = 60;

/// The state of the game that is not in the World. Two players share the score and the lives.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Shump {
    /// The points of this game.
    pub score: i32,
    /// The best score of the earlier games of this run.
    pub best_score: i32,
    /// The crashes that it takes to end the game. At 0 it is over.
    pub lives: i32,
    /// The wave being fought or announced, from 1.
    pub wave: i32,
    kills: i32,
    phase: Phase,
    phase_frames: i32,
    players: Vec<Player>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    Announcing,
    Fighting,
    Over,
}

impl Game for Shump {
    fn info() -> GameInfo {
        let assets = AssetList::new(ratchet_assets::FILES)
            .sprites("sprites/sprites.json")
            .sound("shoot", "sounds/shoot.wav")
            .sound("hit", "sounds/hit.wav")
            .sound("explode", "sounds/explode.wav")
            .sound("crash", "sounds/crash.wav")
            .sound("zap", "sounds/zap.wav")
            .sound("pickup", "sounds/pickup.wav")
            .sound("wave", "sounds/wave.wav")
            .sound("game_over", "sounds/game_over.wav")
            .music("theme", "sounds/shump_theme.wav");
        GameInfo::new("shump")
            .about("A vertical shooter for one or two players")
            .world_size(128, 128)
            .canvas(128, 128)
            .window(512, 512)
            .background(Color::hex(0x0d0b1a))
            .max_players(2)
            .online_axes(&[])
            .actions(&[LEFT, RIGHT, UP, DOWN, FIRE, PAUSE])
            .assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Ship>("ship");
        rules.component::<Alien>("alien");
        rules.component::<Meteor>("meteor");
        rules.component::<Pickup>("pickup");
        rules.component::<Projectile>("projectile");

        rules.on_collision(BULLET, ALIEN, Self::shoot_alien);
        rules.on_collision(BULLET, METEOR, Self::shoot_meteor);
        rules.on_collision(SHIP, PICKUP, Self::collect);
        rules.on_collision(SHIP, ALIEN, Self::ram_alien);
        rules.on_collision(SHIP, METEOR, Self::run_into);
        rules.on_collision(SHIP, SHOT, Self::run_into);

        rules.on_timer("stop_flash", Self::stop_flash);
        rules.on_timer("attack", Self::attack);
        rules.on_timer("send_wave", Self::send_wave);
        rules.on_timer("drop_meteor", Self::drop_meteor);
    }

    fn start(world: &mut World, setup: &Setup) -> Self {
        Self::new_game(world, setup.each_player().collect(), 0)
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        let pressed = |action| self.players.iter().any(|&p| input.player(p).pressed(action));
        if self.can_restart() && pressed(FIRE) {
            world.clear();
            *self = Self::new_game(world, self.players.clone(), self.best_score.max(self.score));
            return;
        }
        if self.phase != Phase::Over && pressed(PAUSE) {
            world.set_paused(!world.is_paused());
        }
        if world.is_paused() {
            return;
        }

        self.phase_frames = self.phase_frames.saturating_add(1);
        ship::fly(world, input);
        aliens::fly(world, self.wave, self.phase_frames);
        projectiles::fly(world);
        meteors::spin(world);
        effects::add_star(world);
        if self.phase == Phase::Fighting && world.count::<Alien>() == 0 {
            self.announce_wave(world);
        }
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        hud::draw(self, world, draw);
        if self.phase != Phase::Over && !world.is_paused() {
            draw.music("theme");
        }
    }

    fn check(&self, world: &World) -> Result<(), String> {
        if !(0..=MOST_LIVES).contains(&self.lives) || (self.lives == 0) != self.is_over() {
            return Err(format!("{} lives are left, in wave {}", self.lives, self.wave));
        }
        if !self.is_over() && world.count::<Ship>() != self.players.len() {
            return Err(format!("{} ships are flying", world.count::<Ship>()));
        }
        if let Some(id) = world.entities::<Ship>().find(|&id| !SCREEN.contains(world.position(id)))
        {
            return Err(format!("ship {id} is off the screen"));
        }
        if let Some((id, _)) =
            world.all::<Alien>().find(|(id, a)| a.hp <= 0 && !world.is_doomed(*id))
        {
            return Err(format!("alien {id} lives on with no hit points"));
        }
        match world.entity_count() {
            0..500 => Ok(()),
            count => Err(format!("{count} entities have piled up")),
        }
    }

    fn bot(&self, world: &World, player: Player) -> Option<PlayerInput> {
        Some(bot::play(self, world, player))
    }
}

impl Shump {
    fn new_game(world: &mut World, players: Vec<Player>, best_score: i32) -> Self {
        ship::launch(world, &players);
        effects::fill_sky(world);
        let mut game = Self { best_score, lives: STARTING_LIVES, players, ..Self::default() };
        game.announce_wave(world);
        game
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_frames) = (phase, 0);
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn can_restart(&self) -> bool {
        self.is_over() && self.phase_frames >= RESTART_DELAY_FRAMES
    }
}
