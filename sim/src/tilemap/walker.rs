//! Something that goes from tile to tile.

use super::{
    Moves, Tile, Tilemap, navigator::Navigator, route::Route, search::Goal, tile::Direction,
};
use crate::phase::Phase;
use crate::{Fx, Vec2};
use serde::{Deserialize, Serialize};

/// A component that walks the World's tilemap: [`World::walk_to`](crate::World::walk_to) sends it.
///
/// Gameplay reads its [`tile`](Self::tile), which changes as each step ends. The engine keeps the
/// entity's position between the centres of tiles. When its way is blocked it finds another, and
/// if there is none it stops and [`is_blocked`](Self::is_blocked). Walkers pass through each other.
///
/// ```
/// # use ratchet_sim::{Tile, Tilemap, Walker, World, vec2};
/// let mut world = World::new();
/// world.set_tilemap(Tilemap::new(8, 8, 16));
/// let ant = world.spawn((Walker::new(Tile::new(0, 0), 4),));
/// assert!(world.walk_to(ant, Tile::new(2, 0)));
/// (0..6).for_each(|_| world.update_world());
/// assert_eq!(world.fetch::<Walker>(ant).tile(), Tile::new(1, 0));
/// assert_eq!(world.position(ant), vec2(32, 8));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Walker(Fields);

/// What is stored and hashed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Walker")]
struct Fields {
    tile: Tile,
    speed: Fx,
    moves: Moves,
    step: Option<Step>,
    /// The steps after `step`.
    route: Route,
    goal: Option<Tile>,
    beside: bool,
    blocked: bool,
}

/// Its measures are pixels times the move cost, so that no speed is ever divided and rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Step {
    direction: Direction,
    done: Fx,
    length: Fx,
    turning_back: bool,
}

impl Walker {
    /// Standing on a tile, with eight moves. `speed` is in pixels a frame where the move cost is 1.
    pub fn new(tile: Tile, speed: impl Into<Fx>) -> Self {
        Self(Fields {
            tile,
            speed: speed.into(),
            moves: Moves::Eight,
            step: None,
            route: Route::default(),
            goal: None,
            beside: false,
            blocked: false,
        })
    }

    /// The moves that its paths may use.
    #[must_use]
    pub fn moves(mut self, moves: Moves) -> Self {
        self.0.moves = moves;
        self
    }

    /// The tile that it stands on, or is leaving.
    pub fn tile(&self) -> Tile {
        self.0.tile
    }

    /// The tile that it is stepping on to. It is [`tile`](Self::tile) between steps.
    pub fn next_tile(&self) -> Tile {
        let step = self.0.step.filter(|step| !step.turning_back);
        step.map_or(self.0.tile, |step| self.0.tile + step.direction.offset())
    }

    /// The tiles that it has yet to reach, in order.
    pub fn route(&self) -> impl Iterator<Item = Tile> {
        let next = self.next_tile();
        let later = self.0.route.steps().scan(next, |tile, direction| {
            *tile = *tile + direction.offset();
            Some(*tile)
        });
        (next != self.0.tile).then_some(next).into_iter().chain(later)
    }

    /// Where it was sent, until it arrives, is stopped or is blocked.
    pub fn goal(&self) -> Option<Tile> {
        self.0.goal
    }

    /// Whether it has a step to finish or to take.
    pub fn is_moving(&self) -> bool {
        self.0.step.is_some() || !self.0.route.is_empty()
    }

    /// Whether it gave up its last goal because the way was closed.
    pub fn is_blocked(&self) -> bool {
        self.0.blocked
    }

    /// Pixels a frame where the move cost is 1.
    pub fn speed(&self) -> Fx {
        self.0.speed
    }

    /// Changes the speed. At 0 or below it waits where it is.
    pub fn set_speed(&mut self, speed: impl Into<Fx>) {
        self.0.speed = speed.into();
    }

    /// Drops its goal. It finishes the step that it is taking.
    pub fn stop(&mut self) {
        self.0.route.set(&[]);
        self.0.goal = None;
    }

    /// False, with nothing changed, if there is no way.
    pub(crate) fn send(&mut self, navigator: &mut Navigator, tile: Tile, beside: bool) -> bool {
        let found = navigator.search(self.next_tile(), Goal { tile, beside }, self.0.moves);
        let Some((_, directions)) = found else { return false };
        self.0.route.set(directions);
        (self.0.goal, self.0.beside) = (self.is_moving().then_some(tile), beside);
        self.0.blocked = false;
        true
    }

    /// Walks for one frame.
    pub(crate) fn advance(&mut self, map: &Tilemap, navigator: &mut Navigator) {
        let mut effort = self.0.speed;
        while effort > 0 {
            let Some(mut step) = self.0.step.or_else(|| self.start_step(map, navigator)) else {
                break;
            };
            if !step.turning_back && navigator.step_cost(self.0.tile, step.direction).is_none() {
                step.turning_back = true;
                self.0.step = Some(step);
                self.find_another_way(navigator);
            }
            let to_go = if step.turning_back { step.done } else { step.length - step.done };
            if effort < to_go {
                step.done += if step.turning_back { -effort } else { effort };
                self.0.step = Some(step);
                return;
            }
            effort -= to_go.max(0);
            if !step.turning_back {
                self.0.tile = self.0.tile + step.direction.offset();
            }
            self.0.step = None;
        }
        if !self.is_moving() {
            self.0.goal = None;
        }
    }

    /// Looks along the whole route first, so that it never walks up to a wall that it could see.
    fn start_step(&mut self, map: &Tilemap, navigator: &mut Navigator) -> Option<Step> {
        if !self.0.route.is_empty() && !navigator.is_open(self.0.tile, self.0.route.steps()) {
            self.find_another_way(navigator);
        }
        let direction = self.0.route.steps().next()?;
        let cost = navigator.step_cost(self.0.tile, direction)?;
        self.0.route.drop_first();
        let Tile { x, y } = direction.offset();
        let length = (map.tile_size() * Vec2::ints(x, y)).length() * i32::from(cost);
        Some(Step { direction, done: Fx::ZERO, length, turning_back: false })
    }

    fn find_another_way(&mut self, navigator: &mut Navigator) {
        let _span = Phase::Paths.begin();
        let goal = self.0.goal;
        self.stop();
        if let Some(goal) = goal {
            self.0.blocked = !self.send(navigator, goal, self.0.beside);
        }
    }

    /// Where it is drawn.
    pub(crate) fn position(&self, map: &Tilemap) -> Vec2 {
        let center = map.center_of(self.0.tile);
        match self.0.step {
            Some(Step { direction, done, length, .. }) if length > 0 => {
                let Tile { x, y } = direction.offset();
                let whole = map.tile_size() * Vec2::ints(x, y);
                // Wide, since a large tile times a dear step is past the range of an `Fx`.
                let part = |whole: Fx| {
                    Fx::from_wide_bits(
                        whole.to_wide_bits() * done.to_wide_bits() / length.to_wide_bits(),
                    )
                };
                center + Vec2::new(part(whole.x), part(whole.y))
            }
            _ => center,
        }
    }
}
