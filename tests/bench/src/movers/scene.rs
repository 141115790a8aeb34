//! The levels and the bodies that both sides are given.

use ratchet_sim::prelude::*;

pub const TILE: i32 = 16;
pub const HALF_SIZE: i32 = 4;
pub const LIFT_SIZE: Vec2 = Vec2::ints(32, 4);
pub const GROUND: Layers = Layers::bit(0);

/// Storeys of this many tiles, with walls all round.
const STOREY: Tile = Tile::new(100, 6);

/// A level of tiles, and boxes that ignore each other.
pub struct Level {
    /// The first and last tile of each solid box.
    pub blocks: Vec<[Tile; 2]>,
    /// The left one of each two ramps that make a hill.
    pub hills: Vec<Tile>,
    pub lifts: Vec<Vec2>,
    /// Where each begins, and how fast it runs.
    pub runners: Vec<(Vec2, Fx)>,
    pub last_tile: Tile,
}

impl Level {
    pub fn new(count: usize) -> Self {
        let (rng, storeys) = (&mut Rng::new(1), count.div_ceil(50) as i32);
        let last_tile = Tile::new(STOREY.x, storeys * STOREY.y);
        let floors = (0..=storeys).map(|storey| storey * STOREY.y);
        let walls = [0, last_tile.x].map(|x| [Tile::new(x, 0), Tile::new(x, last_tile.y)]);
        let slabs = floors.clone().map(|y| [Tile::new(0, y), Tile::new(last_tile.x, y)]);
        let along = |first: i32, every: usize| {
            let row =
                move |y| (first..STOREY.x - 3).step_by(every).map(move |x| Tile::new(x, y - 1));
            floors.clone().skip(1).flat_map(row)
        };
        let runner = |index: i32| {
            let top = (index % storeys * STOREY.y + 2) * TILE;
            let speed = rng.range(fx!(1)..fx!(3)) * rng.pick(&[1, -1]);
            (vec2(rng.range(2 * TILE..(STOREY.x - 1) * TILE), top), speed)
        };
        Self {
            blocks: slabs.chain(walls).collect(),
            hills: along(4, 12).collect(),
            lifts: along(11, 48).map(|tile| vec2(tile.x * TILE, tile.y * TILE)).collect(),
            runners: (0..count as i32).map(runner).collect(),
            last_tile,
        }
    }

    pub fn holds(&self, position: Vec2) -> bool {
        Rect::ints(0, 0, self.last_tile.x * TILE, self.last_tile.y * TILE).contains(position)
    }
}

pub fn lift_motion(frame: u32) -> Vec2 {
    vec2(0, if frame % 120 < 60 { fx!(-0.5) } else { fx!(0.5) })
}

/// A runner turns round every four seconds, and jumps about once a second.
pub fn run_and_jump(frame: u32, index: usize, speed: Fx, fall: Fx, on_floor: bool) -> Vec2 {
    let own_frame = frame + 7 * index as u32;
    let fall = match on_floor {
        true if own_frame.is_multiple_of(60) => fx!(-5),
        true => fx!(0.3),
        false => fall + fx!(0.3),
    };
    vec2(if own_frame % 480 < 240 { speed } else { -speed }, fall)
}

/// Circles that begin apart, about the origin.
pub fn crowd(count: usize) -> Vec<Vec2> {
    let (rng, across) = (&mut Rng::new(1), count.isqrt() as i32 + 1);
    let place = |index: i32| {
        let square = vec2(index % across - across / 2, index / across - across / 2);
        square * 10 + point_within(rng, fx!(0.5))
    };
    (0..count as i32).map(place).collect()
}

/// Circles that begin within 16 px of each other.
pub fn pile(count: usize) -> Vec<Vec2> {
    let rng = &mut Rng::new(1);
    (0..count).map(|_| point_within(rng, fx!(8)).clamp_length(8)).collect()
}

pub fn point_within(rng: &mut Rng, reach: Fx) -> Vec2 {
    vec2(rng.range(-reach..reach), rng.range(-reach..reach))
}

pub fn is_in_the_throng(position: Vec2) -> bool {
    position.is_within(Vec2::ZERO, 400)
}
