//! The cells that a state belongs to.
//!
//! No one summary suits every game: too coarse and the search is blind, too fine and it drowns. So
//! a state is filed in several ways at once, and each way gets a share of the steps. A field that
//! is noise then wastes only its own share.

use super::{field::Role, lens::Lens, spot::Course};
use ratchet_sim::__survey::{Reading, Sort, Survey, mix};

/// A state is taken to be safe if the avatar is not sent back within this long.
pub(super) const SAFE_FRAMES: u32 = 64;

/// A way of filing states. Every shelf is of one chapter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    /// One shelf, with a cell for each place of the avatar. It crosses levels.
    Place,
    /// A shelf for each value of each small field, with coarser places. It takes a key to a door.
    Value,
    /// A shelf for all the small fields together, with a cell for each arrangement of everything
    /// else that is not restless. It solves puzzles.
    Whole,
    /// A shelf of one cell for the highest of each number, and one for the lowest. It wears a boss
    /// down.
    Extreme,
}

impl Class {
    pub const ALL: [Self; 4] = [Self::Place, Self::Value, Self::Whole, Self::Extreme];
}

/// Which of two states in a cell is the better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// The number that an [`Class::Extreme`] cell is for.
    pub extreme: i64,
    /// For how long the avatar then went without being sent back, up to [`SAFE_FRAMES`].
    pub survived_frames: u32,
    pub lens_edition: u32,
    pub reserves: i64,
    /// The fewer edits and then frames, the higher.
    pub thrift: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub class: Class,
    pub shelf: u64,
    /// No cell of another shelf has it.
    pub key: u64,
    /// The key of the field that its shelf is for, if it is for one.
    pub field: u64,
    pub rank: Rank,
    /// Whether a reserve has run out, as when the game is over.
    pub is_spent: bool,
}

/// The cells of one state, and where its avatar is.
#[derive(Default)]
pub(super) struct Filing {
    pub cells: Vec<Cell>,
    pub avatar: Option<[i32; 2]>,
}

impl Filing {
    pub fn file(&mut self, survey: &Survey, lens: &Lens, course: &Course) {
        let readings = &survey.readings[..];
        let avatar = readings.iter().find(|it| Some(it.key) == lens.avatar);
        self.avatar = avatar.map(Reading::place);
        self.cells.clear();
        let (mut reserves, mut is_spent) = (0, false);
        for reading in readings.iter().filter(|it| it.sort == Sort::Number) {
            let role = lens.role(reading.key);
            if matches!(role, Role::Reserve | Role::Hinted) {
                reserves = reading.amount.saturating_add(reserves);
                is_spent |= role == Role::Reserve && reading.amount <= 0;
            }
        }
        let rank = Rank {
            extreme: 0,
            survived_frames: SAFE_FRAMES,
            lens_edition: lens.edition,
            reserves,
            thrift: -(i64::from(course.edits) << 30) - i64::from(course.frames),
        };
        let mut filer =
            Filer { cells: &mut self.cells, lens, chapter: course.chapter(), rank, is_spent };
        // A pause is the same wherever it is made, and so is the end of a game.
        let is_paused = course.is_paused || is_spent;
        let avatar = avatar.filter(|_| !is_paused);
        if survey.is_hint {
            filer.file_hint(readings, is_paused);
        } else {
            filer.file_fields(readings, avatar, is_paused);
        }
    }
}

struct Filer<'a> {
    cells: &'a mut Vec<Cell>,
    lens: &'a Lens,
    chapter: u64,
    rank: Rank,
    is_spent: bool,
}

impl Filer<'_> {
    fn add(&mut self, class: Class, field: u64, shelf: u64, cell: u64) -> &mut Cell {
        let shelf = mix(mix(self.chapter ^ class as u64, field), shelf);
        self.cells.push(Cell {
            class,
            shelf,
            key: mix(shelf, cell),
            field,
            rank: self.rank,
            is_spent: self.is_spent,
        });
        self.cells.last_mut().expect("one was just added")
    }

    fn file_hint(&mut self, readings: &[Reading], is_paused: bool) {
        let [value, places @ .., score] = readings else { return };
        let shift = self.lens.grid_shift();
        let places = places.iter().filter(|_| !is_paused);
        let squares = places.fold(0, |hash, place| mix(hash, square(place, shift)));
        self.add(Class::Place, 0, value.amount.cast_unsigned(), squares);
        if score.amount != 0 {
            self.add(Class::Extreme, score.key, 0, 0).rank.extreme = score.amount;
        }
    }

    fn file_fields(&mut self, readings: &[Reading], avatar: Option<&Reading>, is_paused: bool) {
        let shift = self.lens.grid_shift();
        let [fine, coarse] = [shift, shift + 1].map(|it| avatar.map_or(0, |at| square(at, it)));
        let (mut choices, mut situation, mut arrangement) = (0, u64::from(is_paused), fine);
        for reading in readings.iter().filter(|it| Some(it.key) != self.lens.avatar) {
            let Some(field) = self.lens.field(reading.key) else { continue };
            let (key, amount) = (reading.key, reading.amount.cast_unsigned());
            let is_new = reading.amount != field.first_value();
            if matches!(reading.sort, Sort::Number | Sort::Count)
                && (field.is_restless() || !field.is_small())
                && (reading.is_of_game || !field.is_restless())
                && !is_paused
            {
                self.add(Class::Extreme, key, 0, 0).rank.extreme = reading.amount;
                self.add(Class::Extreme, key, 1, 0).rank.extreme = !reading.amount;
            }
            if reading.sort == Sort::Choice && reading.is_of_game && reading.pattern == 0 {
                choices = mix(choices, amount);
            }
            if field.is_restless() {
                continue;
            }
            if reading.sort == Sort::Place {
                arrangement = mix(arrangement, square(reading, shift));
            } else if reading.pattern != 0 {
                arrangement = mix(arrangement, reading.pattern);
            }
            if reading.sort != Sort::Place && field.is_small() && is_new {
                situation = mix(situation ^ key, amount);
                if !is_paused {
                    self.add(Class::Value, key, amount, coarse);
                }
            }
        }
        if avatar.is_some() {
            self.add(Class::Place, 0, 0, mix(choices, fine));
        }
        self.add(Class::Whole, 0, situation, arrangement);
    }
}

fn square(place: &Reading, grid_shift: u32) -> u64 {
    let [x, y] = place.place().map(|coordinate| (coordinate >> grid_shift).cast_unsigned());
    mix(grid_shift.into(), u64::from(x) << 32 | u64::from(y))
}
