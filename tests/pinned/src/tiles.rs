//! Movers, queries, paths and walkers on a tilemap.

use crate::{answers::Answers, course::Runner, *};
use ratchet_sim::TilePath;

const PLAN: [&str; 10] = [
    "####################",
    "#..................#",
    "#..~~....###...xx..#",
    "#..~~..........x...#",
    "#....---....~~.....#",
    "#..........---.....#",
    "#..---..##.......--#",
    "#......####...#....#",
    "####################",
    "####################",
];
const DOOR: Tile = Tile::new(12, 1);

#[derive(Clone, Serialize, Deserialize)]
pub struct Tiles {
    runners: Vec<Runner>,
    sliders: Vec<Id>,
    walkers: Vec<Id>,
    answers: Answers,
}

impl Tiles {
    pub fn new(world: &mut World) -> Self {
        let mut map = Tilemap::new(20, 10, 16)
            .with_tile_size(16, 14)
            .with_layer("ground")
            .with_layer(TileLayer::new("doors").solid(GROUND))
            .with_kind(TileKind::new("#").solid(GROUND))
            .with_kind(TileKind::new("-").solid(GROUND).one_way())
            .with_kind(TileKind::new("~").cost(4))
            .with_kind(TileKind::new("x").blocked())
            .with_kind(TileKind::new("."));
        for (y, row) in (0..).zip(PLAN) {
            for (x, kind) in (0..).zip(row.chars()) {
                map.set("ground", Tile::new(x, y), &kind.to_string());
            }
        }
        world.set_tilemap(map);
        let runners = [fx!(1.31), fx!(3.07)]
            .map(|speed| Runner::new(world, vec2(40, 40), Collider::rect(7, 9), speed));
        let sliders =
            [Collider::rect(5, 6), Collider::circle(3), polygon(&[(-3, 2), (0, -4), (4, 3)])].map(
                |collider| world.spawn((Transform::at(90, 30), collider.layer(ZONE).mask(GROUND))),
            );
        let walkers = [(Moves::Four, fx!(2)), (Moves::Eight, fx!(1.7)), (Moves::Eight, fx!(23))]
            .map(|(moves, speed)| world.spawn((Walker::new(Tile::new(1, 1), speed).moves(moves),)));
        let (runners, sliders, walkers) = (runners.into(), sliders.into(), walkers.into());
        Self { runners, sliders, walkers, answers: Answers::default() }
    }

    pub fn update(&mut self, world: &mut World, input: &Inputs) {
        let (frame, area) = (world.frame(), world.tilemap().bounds());
        match frame % 70 {
            20 => _ = world.tilemap_mut().set("doors", DOOR, "."),
            55 => _ = world.tilemap_mut().clear("doors", DOOR),
            _ => {}
        }
        for runner in &mut self.runners {
            self.answers.slide(runner.obey(world, input));
        }
        for &id in &self.sliders {
            if frame % 17 == 0 {
                let position = point_in(world, area.grow(-12));
                world.teleport(id, position);
            }
            let velocity = point_in(world, Rect::ints(-14, -14, 28, 28));
            self.answers.slide(world.move_and_slide(id, velocity));
        }
        let asker = world.rng().pick(&self.sliders);
        self.answers.survey(world, area.grow(10), asker, &Filter::new(GROUND));
        self.find_paths(world);
        self.send_walkers(world);
    }

    fn find_paths(&mut self, world: &mut World) {
        let (from, to) = (any_tile(world), any_tile(world));
        let (moves, map) = (world.rng().pick(&[Moves::Four, Moves::Eight]), world.tilemap());
        let mut kept = TilePath::default();
        let kept = map.find_path_into(to, from, moves, &mut kept).then_some(kept);
        for path in [map.find_path(from, to, moves), map.find_path_beside(from, to, moves), kept] {
            self.answers.flag("path", path.is_some());
            let path = path.unwrap_or_default();
            self.answers.number(path.cost().to_bits());
            path.tiles().iter().for_each(|&tile| self.answers.tile(tile));
        }
        self.answers.flag("reachable", map.is_reachable(from, to));
        self.answers.flag("walkable", map.is_walkable(to));
        self.answers.number(map.move_cost(to).unwrap_or(0));
    }

    fn send_walkers(&mut self, world: &mut World) {
        for &id in &self.walkers {
            let goal = any_tile(world);
            match world.rng().range(0..150) {
                0..3 => self.answers.flag("sent", world.walk_to(id, goal)),
                3..5 => self.answers.flag("sent", world.walk_beside(id, goal)),
                5..7 => self.answers.flag("sent", world.walk_to(id, DOOR)),
                7 => world.fetch_mut::<Walker>(id).stop(),
                8 => world.fetch_mut::<Walker>(id).set_speed(fx!(0.9) + goal.y),
                _ => {}
            }
            let walker = world.fetch::<Walker>(id);
            self.answers.flag("moving", walker.is_moving());
            self.answers.flag("blocked", walker.is_blocked());
            self.answers.number(walker.speed().to_bits());
            let places = [walker.tile(), walker.next_tile()].into_iter().chain(walker.goal());
            places.chain(walker.route()).for_each(|tile| self.answers.tile(tile));
        }
    }
}

fn any_tile(world: &mut World) -> Tile {
    Tile::new(world.rng().range(0..20), world.rng().range(0..9))
}
