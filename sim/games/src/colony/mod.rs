//! A colony on a generated map: mark work, and idle colonists do it.

mod bot;
mod colonists;
mod hud;
mod invariants;
mod jobs;
mod orders;
mod overlay;
mod stock;
mod terrain;
#[cfg(test)]
mod tests;
mod tools;

use colonists::{Activity, Colonist};
use jobs::{Job, Structure, Task};
use orders::{Notice, Selected};
use ratchet_sim::prelude::*;
use std::collections::{BTreeMap, VecDeque};
use stock::{Load, Material, Stock};
use tools::Tool;

const USE: Action = Action::new(0, "use").on(&[Button::MouseLeft]);
const ORDER: Action = Action::new(1, "order").on(&[Button::MouseRight]);
const SELECT: Action = Action::new(2, "select").on(&[Button::Digit1, Button::Escape]);
const GATHER: Action = Action::new(3, "gather").on(&[Button::Digit2]);
const WALL: Action = Action::new(4, "wall").on(&[Button::Digit3]);
const ROAD: Action = Action::new(5, "road").on(&[Button::Digit4]);
const REMOVE: Action = Action::new(6, "remove").on(&[Button::Digit5]);

const COLONIST: Layers = Layers::bit(0);

/// The state of the colony that is not in the World.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Colony {
    /// How many jobs have been finished.
    pub jobs_done: u32,
    /// What lies in the stockpile and is promised to no job.
    stock: Stock,
    /// All that was gathered and not yet built with, wherever it is now.
    wealth: Stock,
    jobs: BTreeMap<Tile, Job>,
    /// The sites of the jobs that have no worker, next first.
    queue: VecDeque<Tile>,
    tool: Tool,
    /// Where in the world the drag in progress began.
    drag_start: Option<Vec2>,
    notice: Option<Notice>,
}

impl Game for Colony {
    fn info() -> GameInfo {
        let assets = AssetList::new(ratchet_assets::FILES)
            .sprites("sprites/colony.json")
            .sound("click", "sounds/click.wav")
            .sound("order", "sounds/order.wav")
            .sound("refuse", "sounds/refuse.wav")
            .sound("chop", "sounds/chop.wav")
            .sound("build", "sounds/build.wav")
            .music("theme", "sounds/colony_theme.wav");
        GameInfo::new("colony")
            .about("Colonists gather, haul and build on a generated map")
            .world_size(terrain::WIDTH * terrain::TILE_SIZE, terrain::HEIGHT * terrain::TILE_SIZE)
            .canvas(640, 360)
            .window(1280, 720)
            .background(Color::hex(0x14121f))
            .player_camera()
            .sort_by_y()
            .actions(&[USE, ORDER, SELECT, GATHER, WALL, ROAD, REMOVE])
            .option(GameOption::integer("colonists", 8, 1..=10_000))
            .assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Colonist>("colonist");
        rules.component::<Selected>("selected");
    }

    fn start(world: &mut World, setup: &Setup) -> Self {
        let map = terrain::generate(world.rng());
        world.camera_mut().set_zoom(Fx::HALF).cut_to(map.center_of(terrain::HOME));
        world.set_tilemap(map);
        colonists::settle(world, setup.integer("colonists"));
        Self { stock: Stock::AT_START, wealth: Stock::AT_START, ..Self::default() }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        self.notice.take_if(|notice| notice.has_expired(world));
        self.use_tools(world, input);
        self.give_orders(world, input);
        self.hand_out_jobs(world);
        self.run_colonists(world);
        colonists::animate(world);
    }

    fn draw(&self, world: &World, draw: &mut Draw) {
        overlay::draw(self, world, draw);
        hud::draw(self, world, draw);
        draw.music("theme");
    }

    fn check(&self, world: &World) -> Result<(), String> {
        invariants::check(self, world)
    }

    fn bot(&self, world: &World, _: Player) -> Option<PlayerInput> {
        Some(bot::play(world))
    }
}
