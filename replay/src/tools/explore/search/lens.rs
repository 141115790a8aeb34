//! What the search learns of a game's fields as it plays.
//!
//! | A field that | is | and |
//! |---|---|---|
//! | changes often with nothing pressed | restless | is in no cell |
//! | has had many values | wide | only its highest and lowest are sought |
//! | only falls, now and then, with nothing pressed | a reserve, such as lives | more is better |
//! | only rises, now and then, with nothing pressed | wealth, such as gold | is not to be wasted |
//! | counts entities that come with nothing pressed | of enemies | fewer is better |
//! | is of an enemy, and only falls | its health | less is better |
//! | counts entities that only input makes | of works, such as towers | none should be undone |
//! | is the place that input moves most | the avatar's | is rounded to a grid |

use super::key_map::KeyMap;
use ratchet_sim::__survey::{Reading, Sort};

/// A field that has had more values than this is wide.
const MOST_VALUES: usize = 24;
/// A game with more fields than this has the rest left out.
const MOST_FIELDS: usize = 4096;
/// For this long after the last press, what happens may still be the player's doing.
const AFTERMATH_FRAMES: u32 = 32;
/// A point of health counts as this many enemies, since bullets come and go in that count too.
const HEALTH_WEIGHT: i64 = 16;
/// The grid is about this many squares across all the places that the avatar has been.
const GRID_SQUARES: i64 = 24;

#[derive(Clone, Copy, Default)]
struct Trend {
    rises: u64,
    falls: u64,
    /// Changes of exactly one a frame.
    ticks: u64,
}

impl Trend {
    fn note(&mut self, old: &Reading, new: &Reading, frames: u32) {
        let fall = old.amount.saturating_sub(new.amount);
        self.rises += u64::from(fall < 0);
        self.falls += u64::from(fall > 0);
        self.ticks += u64::from(fall.unsigned_abs() == u64::from(frames));
    }

    fn only_falls(self) -> bool {
        self.falls >= 2 && self.rises <= self.falls / 8 && self.ticks <= self.falls / 4
    }

    fn only_rises(self) -> bool {
        Self { rises: self.falls, falls: self.rises, ..self }.only_falls()
    }
}

#[derive(Clone, Default)]
pub(super) struct Field {
    /// The first that was seen comes first.
    values: Vec<i64>,
    /// Whether it has been the sum of several entities or items.
    is_sum: bool,
    idle_looks: u32,
    idle_changes: u32,
    /// How it has moved with nothing pressed.
    idle: Trend,
    /// How it has moved while no entity with its component came or went.
    in_place: Trend,
    /// How far input has moved it in all, if it is a place.
    moved: u64,
    /// How many probes it was in, and how many of them moved it.
    probes: u64,
    moves: u64,
}

impl Field {
    pub fn is_restless(&self) -> bool {
        self.idle_changes >= 4 && self.idle_changes > self.idle_looks / 12
    }

    pub fn is_small(&self) -> bool {
        self.values.len() <= MOST_VALUES && !self.is_restless()
    }

    /// How far input moves it in a probe, when it does.
    fn stride(&self) -> u32 {
        self.moved.checked_div(self.moves).unwrap_or(0) as u32
    }

    pub fn first_value(&self) -> i64 {
        self.values[0]
    }

    fn is_reserve(&self) -> bool {
        !self.is_sum && self.idle.only_falls()
    }
}

/// The readings at one frame of a rollout.
pub(super) struct Look {
    pub frames: u32,
    pub readings: Vec<Reading>,
}

#[derive(Clone)]
pub(super) struct Lens {
    fields: KeyMap<Field>,
    pub avatar: Option<u64>,
    has_places: bool,
    /// The least and the greatest coordinates that the avatar has had.
    range: Option<([i32; 2], [i32; 2])>,
    coarsest_grid_shift: u32,
    /// The keys of the reserves, in the order that they were noticed.
    reserves: Vec<u64>,
    /// Rises when the reserves change, since ranks from before then mean something else.
    pub edition: u32,
    /// For each button, how often a press left the World running, and how often it paused it.
    presses: [[u32; 2]; 32],
}

impl Lens {
    pub fn new(canvas_height: i32) -> Self {
        let coarsest_grid_shift = (canvas_height / 20).max(8).ilog2();
        let (fields, avatar, has_places, range, reserves, edition, presses) = Default::default();
        Self { fields, avatar, has_places, range, coarsest_grid_shift, reserves, edition, presses }
    }

    pub fn field(&self, key: u64) -> Option<&Field> {
        self.fields.get(&key)
    }

    /// Whether some place may yet turn out to be the avatar's.
    pub fn lacks_avatar(&self) -> bool {
        self.has_places && self.avatar.is_none()
    }

    pub fn has_reserves(&self) -> bool {
        !self.reserves.is_empty()
    }

    pub fn is_reserve(&self, key: u64) -> bool {
        self.reserves.contains(&key)
    }

    /// The grid's squares are 2 to this power wide.
    pub fn grid_shift(&self) -> u32 {
        let (least, most) = self.range.unwrap_or_default();
        let extent = |axis: usize| i64::from(most[axis]) - i64::from(least[axis]);
        (extent(0).max(extent(1)) / GRID_SQUARES).max(1).ilog2().min(self.coarsest_grid_shift)
    }

    /// An avatar that goes this far between two looks was put there.
    pub fn jump_distance(&self) -> u32 {
        let stride = self.avatar.and_then(|key| self.field(key)).map_or(0, Field::stride);
        (4 * stride).max(6 << self.grid_shift())
    }

    /// One bit for each button that mostly pauses the World.
    pub fn pausing_buttons(&self) -> u32 {
        let pausing = (0..32).zip(self.presses).filter(|(_, [ran, paused])| paused > ran);
        pausing.fold(0, |buttons, (number, _)| buttons | 1 << number)
    }

    pub fn note_presses(&mut self, buttons: u32, has_paused: bool) {
        for number in (0..32).filter(|number| buttons >> number & 1 == 1) {
            let count = &mut self.presses[number][usize::from(has_paused)];
            *count = count.saturating_add(1);
        }
    }

    pub fn note_values(&mut self, readings: &[Reading], is_hint: bool) {
        if is_hint {
            self.avatar =
                readings.iter().find(|it| it.sort == Sort::Place).map(|it| it.key).or(self.avatar);
        }
        for reading in readings {
            if self.fields.len() >= MOST_FIELDS && !self.fields.contains_key(&reading.key) {
                continue;
            }
            let field = self.fields.entry(reading.key).or_default();
            self.has_places |= reading.sort == Sort::Place;
            field.is_sum |= reading.pattern != 0;
            if field.values.len() <= MOST_VALUES && !field.values.contains(&reading.amount) {
                field.values.push(reading.amount);
            }
            if self.avatar == Some(reading.key) {
                let [x, y] = reading.place();
                let (least, most) = self.range.unwrap_or(([x, y], [x, y]));
                self.range =
                    Some(([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]));
            }
        }
    }

    /// Learns from the looks of a rollout in which nothing was pressed.
    pub fn note_idling(&mut self, looks: &[Look]) {
        for (before, after) in looks.iter().zip(looks.iter().skip(1)) {
            for (old, new) in pairs(&before.readings, &after.readings) {
                let Some(field) = self.fields.get_mut(&new.key) else { continue };
                let Some(looks) = field.idle_looks.checked_add(1) else { continue };
                field.idle_looks = looks;
                field.idle_changes += u32::from(old != new);
                if matches!(new.sort, Sort::Number | Sort::Count)
                    && before.frames >= AFTERMATH_FRAMES
                {
                    field.idle.note(old, new, after.frames - before.frames);
                }
                if new.sort == Sort::Number
                    && field.is_reserve() != self.reserves.contains(&new.key)
                {
                    self.reserves.retain(|&key| key != new.key);
                    self.reserves.extend(field.is_reserve().then_some(new.key));
                    self.edition += 1;
                }
            }
        }
    }

    /// Learns from two looks in a row of any rollout.
    pub fn note_change(&mut self, before: &Look, after: &Look) {
        let mut is_same_crowd = false;
        for (old, new) in pairs(&before.readings, &after.readings) {
            match (new.sort, self.fields.get_mut(&new.key)) {
                (Sort::Count, _) => is_same_crowd = old == new,
                (Sort::Number, Some(field)) if is_same_crowd => {
                    field.in_place.note(old, new, after.frames - before.frames)
                }
                _ => {}
            }
        }
    }

    /// How many entities there are that only the player makes and takes away.
    pub fn works(&self, readings: &[Reading]) -> i64 {
        let is_work = |field: &Field| {
            field.idle_changes == 0 && field.values.iter().any(|&it| it > field.first_value())
        };
        let counts = readings.iter().filter(|it| it.sort == Sort::Count);
        counts.filter(|it| self.field(it.key).is_some_and(is_work)).map(|it| it.amount).sum()
    }

    /// The sum of the game's numbers that are earned, such as gold and the score.
    pub fn wealth(&self, readings: &[Reading]) -> i64 {
        let numbers = readings.iter().filter(|it| it.is_of_game && it.sort == Sort::Number);
        let earned = numbers.filter(|it| self.field(it.key).is_some_and(|it| it.idle.only_rises()));
        earned.fold(0, |sum, reading| reading.amount.saturating_add(sum))
    }

    /// How many enemies there are, and their health.
    pub fn menace(&self, readings: &[Reading]) -> i64 {
        let mut is_enemy = false;
        // A component's fields follow its count.
        let menaces =
            readings.iter().filter(|reading| match (reading.sort, self.field(reading.key)) {
                (Sort::Count, field) => {
                    is_enemy = field.is_some_and(|it| it.idle.rises >= 2);
                    is_enemy
                }
                (Sort::Number, Some(field)) => is_enemy && field.in_place.only_falls(),
                _ => false,
            });
        let weight = |it: &Reading| if it.sort == Sort::Count { 1 } else { HEALTH_WEIGHT };
        menaces.fold(0, |sum, it| it.amount.max(0).saturating_mul(weight(it)).saturating_add(sum))
    }

    /// Learns from the ends of two rollouts from one state, of which only one pressed anything.
    pub fn note_probe(&mut self, idle: &[Reading], active: &[Reading]) {
        for (idle, active) in pairs(idle, active).filter(|pair| pair.0.sort == Sort::Place) {
            let best = self.avatar.and_then(|key| self.field(key)).map_or(0, |it| it.moved);
            let Some(field) = self.fields.get_mut(&idle.key) else { continue };
            let ([x, y], [other_x, other_y]) = (idle.place(), active.place());
            // Capped, so that one respawn does not outweigh steady movement.
            field.moved += u64::from(x.abs_diff(other_x).max(y.abs_diff(other_y)).min(32));
            field.moves += u64::from(idle != active);
            field.probes += 1;
            let is_steered = field.moves >= 2 && field.moves >= field.probes / 8;
            if self.avatar == Some(idle.key) {
                self.avatar = self.avatar.filter(|_| is_steered);
            // By a margin, so that two fields for the same place do not take turns.
            } else if is_steered && field.moved > best + best / 4 {
                (self.avatar, self.range) = (Some(idle.key), None);
            }
        }
    }
}

/// The readings that both have.
fn pairs<'a>(
    left: &'a [Reading],
    right: &'a [Reading],
) -> impl Iterator<Item = (&'a Reading, &'a Reading)> {
    left.iter().enumerate().filter_map(|(index, reading)| {
        let is_same = |other: &&Reading| other.key == reading.key;
        Some((reading, right.get(index).filter(is_same).or_else(|| right.iter().find(is_same))?))
    })
}
