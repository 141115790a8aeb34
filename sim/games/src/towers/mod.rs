//! A tower defence on a map from Tiled, with its numbers in a tuning file.

mod bot;
mod building;
mod enemies;
mod hud;
mod invariants;
mod overlay;
mod shots;
#[cfg(test)]
mod tests;
mod tuning;
mod turrets;
mod waves;

use enemies::Enemy;
use hud::Control;
use ratchet_sim::prelude::*;
use shots::Shot;
use tuning::{EnemyKind, TowerKind, Tuning};
use turrets::Tower;

const USE: Action = Action::new(0, "use").on(&[Button::MouseLeft]);
const SELL: Action = Action::new(1, "sell").on(&[Button::MouseRight]);
const ARCHER: Action = Action::new(2, "archer").on(&[Button::Digit1]);
const CANNON: Action = Action::new(3, "cannon").on(&[Button::Digit2]);
const FROST: Action = Action::new(4, "frost").on(&[Button::Digit3]);
const NEXT: Action = Action::new(5, "next").on(&[Button::Space]);
const PAUSE: Action = Action::new(6, "pause").on(&[Button::P, Button::Escape]);

const ENEMY: Layers = Layers::bit(0);

/// The state of the game that is not in the World.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Towers {
    /// What the player has to spend.
    pub gold: i32,
    /// The game is lost at 0.
    pub lives: i32,
    /// How many waves have begun.
    pub wave: u32,
    phase: Phase,
    /// What a click on free grass builds.
    chosen: TowerKind,
    /// The corners of the enemies' way to the keep.
    route: Vec<Vec2>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    Resting {
        frames_left: u32,
    },
    Fighting {
        still_to_come: u32,
    },
    Won,
    #[default]
    Lost,
}

impl Game for Towers {
    fn info() -> GameInfo {
        let assets = AssetList::new(ratchet_assets::FILES)
            .sprites("towers/sprites.json")
            .map("meadow", "towers/meadow.tmx")
            .tuning::<Tuning>("towers/tuning.toml")
            .sound("archer", "towers/sounds/archer.wav")
            .sound("cannon", "towers/sounds/cannon.wav")
            .sound("frost", "towers/sounds/frost.wav")
            .sound("coin", "towers/sounds/coin.wav")
            .sound("place", "towers/sounds/place.wav")
            .sound("deny", "towers/sounds/deny.wav")
            .sound("breach", "towers/sounds/breach.wav")
            .sound("horn", "towers/sounds/horn.wav")
            .sound("won", "towers/sounds/won.wav")
            .sound("lost", "towers/sounds/lost.wav");
        GameInfo::new("towers")
            .about("Build towers along the road, and hold the keep")
            .world_size(416, 240)
            .canvas(416, 234)
            .window(1248, 702)
            .background(hud::INK)
            .player_camera()
            .sort_by_y()
            .actions(&[USE, SELL, ARCHER, CANNON, FROST, NEXT, PAUSE])
            .assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Tower>("tower");
        rules.component::<Enemy>("enemy");
        rules.component::<Shot>("shot");
        rules.on_timer("arrive", Self::arrive);
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        Self::new_game(world)
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        for control in hud::used_controls(input) {
            match control {
                Control::Choose(kind) => self.chosen = kind,
                Control::Next if self.is_over() => *self = Self::new_game(world),
                Control::Next => self.call_wave_early(world),
                Control::Pause => world.set_paused(!world.is_paused() && !self.is_over()),
            }
        }
        if !self.is_over() && !hud::covers(input.screen()) {
            self.click_on_map(world, input);
        }
        if world.is_paused() || self.is_over() {
            return;
        }

        turrets::shoot(world);
        self.fly_shots(world);
        self.march(world);
        self.run_waves(world);
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        overlay::draw(self, world, draw);
        hud::draw(self, world, draw);
    }

    fn check(&self, world: &World) -> Result<(), String> {
        invariants::check(self, world)
    }

    fn bot(&self, world: &World, _: Player) -> Option<PlayerInput> {
        Some(bot::play(self, world))
    }
}

impl Towers {
    fn new_game(world: &mut World) -> Self {
        let tuning = world.tuning::<Tuning>();
        let phase = Phase::Resting { frames_left: tuning.first_rest_frames };
        let mut game = Self { gold: tuning.gold, lives: tuning.lives, phase, ..Self::default() };
        world.clear();
        world.set_paused(false);
        for object in world.load_map("meadow") {
            if object.class() == "route" {
                game.route = object.points().to_vec();
            } else if let Some(look) = object.look() {
                world.spawn((object.transform(), look));
            }
        }
        game
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }
}
