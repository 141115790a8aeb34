//! A small game that fills every section. It never panics, whatever state it is given.

use ratchet_sim::prelude::*;
use ratchet_sim::{AssetFiles, Ease, Tween};
use std::collections::BTreeMap;

pub const FIRE: Action = Action::new(2, "fire");

/// Eight white pixels in a row.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x08\0\0\0\x01\x01\0\0\0\0\xcb{\xd2\xee\
    \0\0\0\nIDATx\x9cc\xf8\x0f\0\x01\x01\x01\0\xb18\xf6\x14\0\0\0\0IEND\xaeB`\x82";

const SHEET: &str = r#"{
    "frames": [
        {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "duration": 50},
        {"frame": {"x": 2, "y": 0, "w": 2, "h": 1}, "duration": 70},
        {"frame": {"x": 4, "y": 0, "w": 2, "h": 1}, "duration": 20}
    ],
    "meta": {"image": "strip.png", "frameTags": [
        {"name": "run", "from": 0, "to": 2, "direction": "forward", "repeat": "3"}
    ]}
}"#;

pub fn files() -> AssetFiles {
    AssetFiles::new().file("strip.png", PNG).file("fox.json", SHEET)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Zoo {
    fox: Id,
    bell: TimerId,
    rung: BTreeMap<String, u8>,
    mood: Mood,
}

#[derive(Clone, Serialize, Deserialize)]
enum Mood {
    Calm,
    Chasing { prey: Id, since: (u32, char) },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seed {
    velocity: Vec2,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Fresh;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bell;

#[derive(Clone, Serialize, Deserialize)]
pub struct Wilt(Id);

const FOX: Layers = Layers::bit(0);
const SEED: Layers = Layers::bit(1);
const TAIL: Layers = Layers::bit(3);

impl Game for Zoo {
    fn info() -> GameInfo {
        let assets = AssetList::new(files()).sprite("grass", "strip.png").sprite("fox", "fox.json");
        let level = GameOption::integer("level", 1, 1..=9);
        GameInfo::new("zoo")
            .canvas(64, 48)
            .max_players(2)
            .actions(&[FIRE])
            .option(level)
            .assets(assets)
    }

    fn rules(rules: &mut Rules<Self>) {
        rules.component::<Seed>("seed").component::<Fresh>("fresh");
        rules.on_timer("bell", |zoo, _, Bell| {
            let count = zoo.rung.entry("bell".into()).or_default();
            *count = count.wrapping_add(1);
        });
        // What a handler queues is still waiting when the step ends.
        rules.on_timer("wilt", |_, world, Wilt(seed)| {
            world.queue_remove::<Fresh>(seed);
            world.queue_destroy(seed);
        });
        rules.on_enter(FOX, TAIL, |_, world, _, _| world.hit_stop(3));
        rules.on_collision(FOX, SEED, |zoo, world, _, prey| {
            zoo.mood = Mood::Chasing { prey, since: (world.frame(), '!') };
        });
    }

    fn start(world: &mut World, _: &Setup) -> Self {
        let mut map = Tilemap::new(6, 3, 8)
            .with_kind(TileKind::new("grass").sprite("grass").cost(2))
            .with_kind(TileKind::new("wall").color(Color::GRAY).solid(Layers::bit(2)))
            .with_layer("ground");
        map.fill_area("ground", Tile::new(0, 0), Tile::new(5, 1), "grass");
        map.set("ground", Tile::new(2, 1), "wall");
        world.set_tilemap(map);

        let shape = Collider::polygon(&[vec2(-9, -9), vec2(9, 0), vec2(0, 9)]).unwrap();
        let look = Look::sprite("fox").clip("run").centered();
        let fox = world.spawn((Walker::new(Tile::new(0, 1), 1), look, shape.layer(FOX)));
        world.walk_to(fox, Tile::new(5, 1));
        world.camera_mut().follow(fox).bounds(Rect::at(0, 0, 99, 99)).shake(2, 30);
        let bell = world.add_timer(Timer::every(4, Bell));
        Self { fox, bell, rung: BTreeMap::new(), mood: Mood::Calm }
    }

    fn update(&mut self, world: &mut World, input: &Inputs) {
        world.each::<(&Seed, &mut Transform)>(|_, (seed, transform), _| {
            transform.position += seed.velocity;
        });
        if input.pressed(FIRE) {
            let velocity = vec2(world.rng().range(-2..=2), fx!(0.25));
            let seed =
                world.create_object(vec2(10, 8), Look::circle(2), Collider::circle(2).layer(SEED));
            world.add(seed, Seed { velocity });
            world.add(seed, Fresh);
            let frames = world.rng().range(5..9);
            world.add_timer(Timer::after(frames, Wilt(seed)).owned_by(seed));
            let spark = Particle::at(vec2(10, 8)).life(4).vary_life(1);
            world.explode(2, 1, spark.palette(&[Color::RED, Color::BLUE]));
        }
        world.set_paused(world.frame() % 20 == 19);
        world.timer_frames_left(self.bell);
    }
}

/// The input that turns this frame into the next.
pub fn input(frame: u32) -> InputFrame {
    let mut input = InputFrame::from(PlayerInput::new().hold_if(FIRE, frame % 4 < 2));
    input[Player::TWO] = PlayerInput::new().with_stick(vec2(fx!(-0.5), 0));
    input
}

pub fn run_to<G>(simulation: &mut Simulation<G>, frame: u32) {
    while simulation.frame() < frame {
        simulation.step(&input(simulation.frame())).unwrap();
    }
}

pub fn zoo_at(frame: u32) -> Simulation<Zoo> {
    let mut zoo = Simulation::new(&Setup::new().seed(7).players(2).set("level", 3)).unwrap();
    run_to(&mut zoo, frame);
    zoo
}

/// A frame at which no section is empty, and a slot is free.
pub fn full_zoo() -> Simulation<Zoo> {
    let mut zoo = zoo_at(0);
    loop {
        let next = zoo.frame() + 1;
        assert!(next < 200, "no frame fills every section");
        run_to(&mut zoo, next);
        let dump = zoo.dump().unwrap();
        if ["\nqueues", "wilt", "buttons"].iter().all(|part| dump.contains(part))
            && !dump.contains("  free: []")
            && !dump.contains("count: 0")
        {
            return zoo;
        }
    }
}

/// The zoo in a hit-stop, with an attachment, a tween and an overlap.
pub fn linked_zoo() -> Simulation<Zoo> {
    let mut zoo = zoo_at(2);
    zoo.edit(|zoo, world| {
        let tail = world.spawn((Collider::circle(1).layer(TAIL),));
        world.attach(tail, zoo.fox, vec2(1, 0));
        world.tween(tail, Tween::turn(90, 30).ease(Ease::BackOut));
    });
    run_to(&mut zoo, 5);
    zoo
}
