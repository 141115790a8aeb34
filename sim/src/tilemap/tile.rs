//! A place on a grid, and the moves between places.

use serde::{Deserialize, Serialize};
use std::{
    fmt,
    ops::{Add, Sub},
};

/// A column and a row. It need not be on the map.
///
/// ```
/// # use ratchet_sim::{Moves, Tile};
/// let tile = Tile::new(2, 3) + Tile::new(1, 0);
/// assert_eq!(tile.steps_to(Tile::new(0, 0), Moves::Four), 6);
/// assert_eq!(tile.neighbors(Moves::Eight).count(), 8);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tile {
    /// The column, growing to the right.
    pub x: i32,
    /// The row, growing downward.
    pub y: i32,
}

/// The ways in which one may step from a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Moves {
    /// Right, down, left and up.
    Four,
    /// The diagonals too. A diagonal step needs both tiles beside it to be walkable.
    Eight,
}

/// Straight before diagonal, each clockwise. Paths break ties in this order.
const STEPS: [Tile; 8] = [
    Tile::new(1, 0),
    Tile::new(0, 1),
    Tile::new(-1, 0),
    Tile::new(0, -1),
    Tile::new(1, 1),
    Tile::new(-1, 1),
    Tile::new(-1, -1),
    Tile::new(1, -1),
];

/// One step, in the order of [`STEPS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Direction {
    Right,
    Down,
    Left,
    Up,
    DownRight,
    DownLeft,
    UpLeft,
    UpRight,
}

impl Direction {
    const ALL: [Self; 8] = [
        Self::Right,
        Self::Down,
        Self::Left,
        Self::Up,
        Self::DownRight,
        Self::DownLeft,
        Self::UpLeft,
        Self::UpRight,
    ];
    /// As on a numeric keypad.
    const DIGITS: &[u8; 8] = b"62483179";

    /// The directions that `moves` allows, from the one that follows `after`.
    pub fn all(moves: Moves, after: Option<Self>) -> impl Iterator<Item = Self> {
        let first = after.map_or(0, |direction| direction as usize + 1);
        Self::ALL[first..moves.steps().len()].iter().copied()
    }

    #[inline]
    pub fn offset(self) -> Tile {
        STEPS[self as usize]
    }

    #[inline]
    pub fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    pub fn digit(self) -> u8 {
        Self::DIGITS[self as usize]
    }

    #[inline]
    pub fn from_digit(digit: u8) -> Option<Self> {
        const BY_DIGIT: [Option<Direction>; 256] = {
            let (mut table, mut index) = ([None; 256], 0);
            while index < Direction::ALL.len() {
                table[Direction::DIGITS[index] as usize] = Some(Direction::ALL[index]);
                index += 1;
            }
            table
        };
        BY_DIGIT[usize::from(digit)]
    }
}

impl Moves {
    pub(super) fn steps(self) -> &'static [Tile] {
        match self {
            Self::Four => &STEPS[..4],
            Self::Eight => &STEPS,
        }
    }
}

impl Tile {
    /// The tile in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The tiles one step away: right, down, left, up, then the diagonals clockwise from down-right.
    pub fn neighbors(self, moves: Moves) -> impl Iterator<Item = Tile> {
        moves.steps().iter().map(move |&step| self + step)
    }

    /// How many steps away `other` is, with nothing in the way.
    pub fn steps_to(self, other: Tile, moves: Moves) -> u32 {
        let (across, down) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        match moves {
            Moves::Four => across.saturating_add(down),
            Moves::Eight => across.max(down),
        }
    }

    /// The tiles of the box with these opposite corners, both included, row by row.
    pub fn area(corner: Tile, opposite: Tile) -> impl Iterator<Item = Tile> {
        Self::rows(corner.least(opposite), corner.greatest(opposite))
    }

    /// As `area`, but empty if `last` is left of or above `first`.
    pub(super) fn rows(first: Tile, last: Tile) -> impl Iterator<Item = Tile> {
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)))
    }

    pub(crate) fn least(self, other: Tile) -> Tile {
        Tile::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub(crate) fn greatest(self, other: Tile) -> Tile {
        Tile::new(self.x.max(other.x), self.y.max(other.y))
    }
}

/// Saturates, like `Fx`.
impl Add for Tile {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

/// Saturates, like `Fx`.
impl Sub for Tile {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
