//! Many that go to one goal, beside one search of the whole map.
//!
//! ```text
//!   . . . . . .    the far gap
//!   w . w # . .
//!   . w . . . g    the near gap, which closes
//!   w . w # . .
//! ```

use super::peer::{PeerGrid, step_length};
use super::{open_ground, side};
use crate::Bench;
use crate::race::{Race, Worst};
use ratchet_sim::prelude::*;

/// More than a map keeps the fields of.
const GOALS: i32 = 12;

fn walled(side: i32) -> Tilemap {
    let mut map = open_ground(side);
    map.fill_area("ground", Tile::new(side / 2, 1), Tile::new(side / 2, side - 1), "wall");
    map
}

pub fn gate(bench: &mut Bench) {
    let (side, rng) = (side(bench), &mut Rng::new(1));
    let (closed, mut open) = (walled(side), walled(side));
    let (gap, goal) = (Tile::new(side / 2, side / 2), Tile::new(side - 1, side / 2));
    open.clear("ground", gap);
    let mut start = |_| Tile::new(rng.range(0..side / 2), rng.range(0..side));
    let starts = Vec::from_iter((0..bench.size(1000)).map(&mut start));
    let (grid, worst) = (PeerGrid::new(&closed), Worst::default());
    let mut world = World::new();
    world.set_tilemap(open);
    let walkers = Vec::from_iter(starts.iter().map(|&tile| (world.spawn(()), tile)));
    let ours = || {
        world.tilemap_mut().clear("ground", gap);
        for &(id, tile) in &walkers {
            world.add(id, Walker::new(tile, 1));
            assert!(world.walk_to(id, goal));
        }
        world.tilemap_mut().set("ground", gap, "wall");
        (0..4).for_each(|_| worst.step(|| world.update_world()));
        let cost = |(_, walker): (Id, &Walker)| {
            let step = |(cost, last), tile| (cost + step_length(tile - last), tile);
            walker.route().fold((0, walker.tile()), step).0
        };
        world.all::<Walker>().map(cost).sum()
    };
    let theirs = || {
        let field = worst.step(|| grid.field(goal));
        starts.iter().map(|&tile| field(tile).1).sum()
    };
    let race = Race::ours(ours).peer("pathfinding", theirs).warm_up_frames(1);
    bench.race("path/gate", 1.0, race.by_worst_step(&worst));
}

/// Each side spreads over the whole map. Its answer is how many of some tiles, the farthest among
/// them, it leads to a cheaper one.
pub fn field(bench: &mut Bench) {
    let side = side(bench);
    let (map, goal) = (&walled(side), |turn: i32| Tile::new(side - 1, side / 2 + turn % GOALS));
    let grid = PeerGrid::new(map);
    let truths = Vec::from_iter((0..GOALS).map(|turn| grid.field(goal(turn))));
    let right_steps = |turn: i32, next: &dyn Fn(Tile) -> Tile| {
        let cost = |tile| truths[(turn % GOALS) as usize](tile).1;
        let asked = (0..side).step_by(15).chain([side - 1]).map(|y| Tile::new(0, y));
        asked.filter(|&tile| cost(next(tile)) < cost(tile)).count() as u64
    };
    let (mut our_turn, mut their_turn) = (0, 0);
    let ours = || {
        our_turn += 1;
        right_steps(our_turn, &|tile| {
            let way = map.flow_toward(map.center_of(tile), &[map.center_of(goal(our_turn))]);
            tile + Tile::new(way.x.round().to_int(), way.y.round().to_int())
        })
    };
    let theirs = || {
        their_turn += 1;
        let field = grid.field(goal(their_turn));
        right_steps(their_turn, &|tile| field(tile).0)
    };
    let race = Race::ours(ours).peer("pathfinding", theirs).warm_up_frames(GOALS as usize);
    bench.race("path/field", 5.0, race.frames_a_round(1));
}
