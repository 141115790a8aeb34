//! What the search learns of a game's fields as it plays.
//!
//! | A field that | is | and |
//! |---|---|---|
//! | changes often with nothing pressed | restless | is in no cell |
//! | has had many values | wide | only its highest and lowest are sought |
//! | moves only one way | given a [`Role`] | steers the beam |
//! | is the place that input moves most | the avatar's | is rounded to a grid |

use super::{
    field::{Field, Interval, Role},
    key_map::KeyMap,
};
use ratchet_sim::__survey::{Reading, Sort, mix};

/// A game with more fields than this has the rest left out.
const MOST_FIELDS: usize = 4096;
/// For this long after the last press, what happens may still be the player's doing.
const AFTERMATH_FRAMES: u32 = 24;
/// The grid is about this many squares across all the places that the avatar has been.
const GRID_SQUARES: i64 = 24;

/// The readings at one frame of a rollout.
pub(super) struct Look {
    /// Steps since the rollout began, but for those that were paused.
    pub frames: u32,
    /// It differs between two looks if the World was cleared.
    pub clears: u64,
    pub readings: Vec<Reading>,
}

impl Look {
    /// Each field that a later look has too, as it is in this one and in that.
    pub fn pairs<'a>(
        &'a self,
        later: &'a Self,
    ) -> impl Iterator<Item = (&'a Reading, &'a Reading)> + Clone {
        pairs(&self.readings, &later.readings)
    }
}

#[derive(Clone, Default)]
pub(super) struct Lens {
    fields: KeyMap<Field>,
    players: i64,
    pub avatar: Option<u64>,
    has_places: bool,
    /// The least and the greatest coordinates that the avatar has had.
    range: Option<([i32; 2], [i32; 2])>,
    coarsest_grid_shift: u32,
    /// Rises when the reserves change, since ranks from before then mean something else.
    pub edition: u32,
    /// For each button, how often a press left the World running, and how often it paused it.
    presses: [[u32; 2]; 32],
}

impl Lens {
    pub fn new(canvas_height: i32, players: u8) -> Self {
        let coarsest_grid_shift = (canvas_height / 20).max(8).ilog2();
        Self { players: players.into(), coarsest_grid_shift, ..Self::default() }
    }

    pub fn field(&self, key: u64) -> Option<&Field> {
        self.fields.get(&key)
    }

    pub fn role(&self, key: u64) -> Role {
        self.field(key).map_or(Role::None, |field| field.role)
    }

    pub fn has(&self, roles: &[Role]) -> bool {
        self.fields.values().any(|field| roles.contains(&field.role))
    }

    /// Whether anything but a clock changes by itself.
    pub fn is_real_time(&self) -> bool {
        self.fields.values().any(|field| field.is_restless() && !field.is_clock())
    }

    /// A hash of the small fields of the game's struct.
    pub fn situation(&self, readings: &[Reading]) -> u64 {
        let is_small =
            |it: &&Reading| it.is_of_game && self.field(it.key).is_some_and(Field::is_small);
        readings.iter().filter(is_small).fold(0, |hash, it| mix(hash, it.amount.cast_unsigned()))
    }

    /// Whether some place may yet turn out to be the avatar's.
    pub fn lacks_avatar(&self) -> bool {
        self.has_places && self.avatar.is_none()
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
        let mut crowd = 0;
        for reading in readings {
            crowd = if is_head(reading) { reading.amount } else { crowd };
            if self.fields.len() >= MOST_FIELDS && !self.fields.contains_key(&reading.key) {
                continue;
            }
            let field = self.fields.entry(reading.key).or_default();
            self.has_places |= reading.sort == Sort::Place;
            field.is_of_crowd |=
                (reading.pattern != 0 || reading.sort == Sort::Count) && crowd > self.players;
            field.note_value(reading.amount);
            if is_hint && reading.sort == Sort::Number && reading.amount != 0 {
                field.role = Role::Hinted;
            }
            if self.avatar == Some(reading.key) {
                let [x, y] = reading.place();
                let (least, most) = self.range.unwrap_or(([x, y], [x, y]));
                self.range =
                    Some(([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]));
            }
        }
    }

    /// Learns from the looks of one rollout.
    pub fn note_looks(&mut self, looks: &[Look], is_idle: bool) {
        for (before, after) in looks.iter().zip(looks.iter().skip(1)) {
            // A pause shows nothing of how a field moves, and nor does a new level.
            if before.frames == after.frames || before.clears != after.clears {
                continue;
            }
            let is_settled = is_idle && before.frames >= AFTERMATH_FRAMES;
            let is_event = |(old, new): (&Reading, &Reading)| {
                old != new && new.sort == Sort::Number && self.role(new.key) != Role::None
            };
            let has_event = is_settled && before.pairs(after).any(is_event);
            let frames = after.frames - before.frames;
            self.note_interval(before, after, Interval { frames, is_idle, is_settled, has_event });
        }
    }

    fn note_interval(&mut self, before: &Look, after: &Look, interval: Interval) {
        let mut is_same_crowd = true;
        for (old, new) in before.pairs(after) {
            let is_head = is_head(old) && is_head(new);
            is_same_crowd = if is_head { old == new } else { is_same_crowd };
            let Some(field) = self.fields.get_mut(&new.key) else { continue };
            if interval.is_idle {
                field.note_idling(old != new);
            }
            // A sum jumps as its items come and go.
            if is_head || new.sort == Sort::Number && is_same_crowd {
                let was_reserve = field.role == Role::Reserve;
                field.note_change(old, new, interval);
                self.edition += u32::from(was_reserve != (field.role == Role::Reserve));
            }
        }
    }

    /// Learns from the ends of two rollouts from one state, of which only one pressed anything.
    pub fn note_probe(&mut self, idle: &[Reading], active: &[Reading]) {
        for (idle, active) in pairs(idle, active).filter(|pair| pair.0.sort == Sort::Place) {
            let best = self.avatar.and_then(|key| self.field(key)).map_or(0, |it| it.moved);
            let Some(field) = self.fields.get_mut(&idle.key) else { continue };
            field.note_probe(idle.place(), active.place());
            if self.avatar == Some(idle.key) {
                self.avatar = self.avatar.filter(|_| field.is_steered());
            // By a margin, so that two fields for the same place do not take turns.
            } else if field.is_steered() && field.moved > best + best / 4 {
                (self.avatar, self.range) = (Some(idle.key), None);
            }
        }
    }
}

/// Whether it is a lone number. If sums follow it, it tells of how many items they are.
fn is_head(reading: &Reading) -> bool {
    reading.pattern == 0 && matches!(reading.sort, Sort::Number | Sort::Count)
}

/// The readings that both have. Fields come and go, but keep their order.
fn pairs<'a>(
    left: &'a [Reading],
    mut right: &'a [Reading],
) -> impl Iterator<Item = (&'a Reading, &'a Reading)> + Clone {
    left.iter().filter_map(move |reading| {
        let index = right.iter().position(|it| it.key == reading.key && it.sort == reading.sort)?;
        let other = &right[index];
        right = &right[index + 1..];
        Some((reading, other))
    })
}
