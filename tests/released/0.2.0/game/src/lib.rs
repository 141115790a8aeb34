//! A game that uses all that release 0.2.0 added, and keeps a digest of the engine's answers.
//!
//! **Never edit this package's code or assets.** The `pinned2` files beside it were made from it,
//! and show that no later engine and no other processor answers differently.

#![allow(clippy::all, reason = "a new lint must never call for an edit")]

mod answers;
mod bot;
mod cellar;
mod desk;
mod picture;
mod slopes;
mod yard;

pub use desk::{Desk, Profile, Rank};

use answers::Answers;
use ratchet_sim::{Channel, ExploreHint, Menu, prelude::*};
use std::collections::BTreeMap;

const JUMP: Action = Action::new(0, "jump").on(&[Button::Z, Button::PadSouth]);
const SAVE: Action = Action::new(1, "save").on(&[Button::S]).fixed();

const WALL: Layers = Layers::bit(0);
const BODY: Layers = Layers::bit(1);
const CRATE: Layers = Layers::bit(2);
const BLADE: Layers = Layers::bit(3);

/// How many updates each act lasts.
const ACT_LENGTH: u32 = 100;

/// Three acts in turn, behind a menu that is always open.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pinned2 {
    /// What the players have entered.
    pub desk: Desk,
    /// The frames, less those of hit-stops.
    updates: u32,
    act: Act,
    answers: Answers,
}

#[derive(Clone, Serialize, Deserialize)]
enum Act {
    Slopes(slopes::Slopes),
    Cellar(cellar::Cellar),
    Yard(yard::Yard),
}

impl Pinned2 {
    /// How often each thing that the game looks for has come about.
    pub fn counts(&self) -> &BTreeMap<String, u32> {
        &self.answers.counts
    }

    fn age(&self) -> u32 {
        self.updates % ACT_LENGTH
    }

    fn begin_act(&mut self, world: &mut World) {
        let (number, answers) = (self.updates / ACT_LENGTH % 3, &mut self.answers);
        world.clear();
        world.mark(format!("act_{number}"));
        self.act = match number {
            0 => Act::Slopes(slopes::Slopes::new(world, answers)),
            1 => Act::Cellar(cellar::Cellar::new(world, answers)),
            _ => Act::Yard(yard::Yard::new(world)),
        };
    }
}

impl Game for Pinned2 {
    fn info() -> GameInfo {
        let assets = AssetList::new(embed_assets!("$CARGO_MANIFEST_DIR/assets"))
            .sprites("sprites.json")
            .map("slopes", "slopes.tmj")
            .map("cellar", "cellar.ldtk")
            .bitmap_font("signs", "signs.fnt")
            .fallback_font("blocks.ttf")
            .font("blocks", "blocks.ttf", fx!(10.5))
            .font("curves", "blocks.otf", 13)
            .shader("wobble", "wobble.glsl")
            .sound("tone", "tone.wav");
        GameInfo::new("pinned2")
            .max_players(3)
            .actions(&[JUMP, SAVE])
            .menus()
            .reads_text()
            .reads_any_button()
            .animate_before_update()
            .online_axes(&[Channel::Wheel, Channel::ScreenX, Channel::ScreenY])
            .assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<cellar::Rat>("rat").component::<yard::Ball>("ball");
        rules.on_enter(BLADE, BODY, |game, world, blade, body| {
            game.answers.pair("enter", blade, body);
            yard::strike(world, body);
        });
        rules.on_leave(BLADE, BODY, |game, world, blade, body| {
            game.answers.pair("leave", blade, body);
            game.answers.flag("leave_by_destroy", world.is_doomed(blade));
        });
        rules.on_collision(BLADE, BODY, |game, _, blade, body| {
            game.answers.pair("overlap", blade, body);
        });
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        let mut answers = Answers::default();
        let desk = Desk::new(world, &mut answers);
        let act = Act::Slopes(slopes::Slopes::new(world, &mut answers));
        Self { desk, updates: 0, act, answers }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.updates += 1;
        let age = self.age();
        if age == 0 {
            self.begin_act(world);
        }
        let is_open = Menu::update(self, world, input, Self::menu);
        self.answers.flag("menu", is_open);
        self.desk.update(world, input, &mut self.answers);
        match &mut self.act {
            Act::Slopes(act) => act.update(world, input, age, &mut self.answers),
            Act::Cellar(act) => act.update(world, age, &mut self.answers),
            Act::Yard(act) => act.update(world, age, &mut self.answers),
        }
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        picture::draw(world, &self.desk.note, draw);
        Menu::draw(self, world, draw, Self::menu);
    }

    fn camera_for(&self, _: &World, player: Player) -> Option<Vec2> {
        (player == Player::TWO).then(|| vec2(80, 48))
    }

    fn bot(&self, world: &World, player: Player) -> Option<PlayerInput> {
        Some(bot::input(world.frame(), player))
    }

    fn explore_hint(&self, world: &World) -> Option<ExploreHint> {
        let hint = ExploreHint::new(self.updates / ACT_LENGTH).place(world.camera().position());
        Some(hint.places_of::<yard::Ball>(world).score(self.desk.profile.laps))
    }
}

/// A point with every digit random, so that it is never exactly on an edge.
fn point_in(world: &mut World, area: Rect) -> Vec2 {
    let rng = world.rng();
    vec2(rng.range(area.min.x..area.max.x), rng.range(area.min.y..area.max.y))
}
