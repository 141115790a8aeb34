//! What is known of one field of a game's state.

use ratchet_sim::__survey::{Reading, Sort};

/// A field that has had more values than this is wide.
const MOST_VALUES: usize = 24;
/// A field's usual change is the mean of its first so many, so that it soon stops drifting.
const SIZED_CHANGES: u64 = 16;

/// What a number means to a player.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    None,
    /// It falls with nothing pressed, and nothing is won or lost once it is 0: lives.
    Reserve,
    /// It is small, and only input makes it fall: lives, or the coins that are left.
    Doubtful,
    /// It only falls, and is wide or is of a crowd: the enemies' health, or the count of bricks.
    Quarry,
    /// It only rises.
    Score,
    /// It counts entities that only input makes: towers.
    Works,
    /// The score of the game's hint.
    Hinted,
}

#[derive(Clone, Copy, Default)]
struct Moves {
    count: u64,
    /// Those that went back to the first value, as at a restart.
    resets: u64,
}

impl Moves {
    fn net(self) -> u64 {
        self.count - self.resets
    }
}

#[derive(Clone, Copy, Default)]
struct Trend {
    rises: Moves,
    falls: Moves,
    /// Changes by the same whole number a frame as the last, as of a clock or the sum of several.
    ticks: u64,
    last_rate: i64,
    /// How often it stayed at some value but the first, as a short timer never does.
    holds: u64,
}

impl Trend {
    fn note(&mut self, change: i64, is_at_first: bool, frames: u32) {
        let rate = if change % i64::from(frames) == 0 { change / i64::from(frames) } else { 0 };
        self.ticks += u64::from(rate != 0 && rate == self.last_rate);
        self.last_rate = rate;
        if change == 0 {
            self.holds += u64::from(!is_at_first);
            return;
        }
        let moves = if change > 0 { &mut self.rises } else { &mut self.falls };
        moves.count += 1;
        moves.resets += u64::from(is_at_first);
    }

    fn changes(self) -> u64 {
        self.rises.count + self.falls.count
    }

    /// A rare move the other way may be a pickup.
    fn only(self, this_way: Moves, other_way: Moves) -> bool {
        let count = this_way.net();
        (count >= 2 && other_way.net() <= count / 8)
            && (self.ticks <= count / 2 && self.holds >= other_way.resets)
    }

    fn only_falls(self) -> bool {
        self.only(self.falls, self.rises)
    }

    fn only_rises(self) -> bool {
        self.only(self.rises, self.falls)
    }
}

/// What lay between two readings of a field.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    pub frames: u32,
    /// Whether nothing was pressed in it.
    pub is_idle: bool,
    /// Whether nothing was pressed for a while before it either.
    pub is_settled: bool,
    /// Whether anything was won or lost in it.
    pub has_event: bool,
}

#[derive(Clone, Default)]
pub(super) struct Field {
    pub role: Role,
    /// The first that was seen comes first.
    values: Vec<i64>,
    /// Whether it has been the sum of more entities or items than there are players.
    pub is_of_crowd: bool,
    idle_looks: u64,
    idle_changes: u64,
    /// How it has moved with nothing pressed, and how at all.
    idle: Trend,
    all: Trend,
    /// With nothing pressed, and with it above 0 and at 0: the intervals, and those that had events.
    intervals: [u64; 2],
    events: [u64; 2],
    /// The sum of its first changes.
    sizes: u64,
    /// How far input has moved it in all, if it is a place.
    pub moved: u64,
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

    pub fn is_steered(&self) -> bool {
        self.moves >= 2 && self.moves >= self.probes / 8
    }

    pub fn is_clock(&self) -> bool {
        self.all.ticks > self.all.changes() / 2
    }

    pub fn first_value(&self) -> i64 {
        self.values[0]
    }

    /// How far input moves it in a probe, when it does.
    pub fn stride(&self) -> u32 {
        self.moved.checked_div(self.moves).unwrap_or(0) as u32
    }

    /// By how much it changes, when it does.
    pub fn usual_change(&self) -> i64 {
        let changes = self.all.changes().clamp(1, SIZED_CHANGES);
        (self.sizes / changes).max(1).cast_signed()
    }

    pub fn note_value(&mut self, amount: i64) {
        if self.values.len() <= MOST_VALUES && !self.values.contains(&amount) {
            self.values.push(amount);
        }
    }

    /// Learns from where a place came to with nothing pressed, and with something.
    pub fn note_probe(&mut self, [x, y]: [i32; 2], [other_x, other_y]: [i32; 2]) {
        // Capped, so that one respawn does not outweigh steady movement.
        let distance = x.abs_diff(other_x).max(y.abs_diff(other_y)).min(32);
        self.moved += u64::from(distance);
        self.moves += u64::from(distance > 0);
        self.probes += 1;
    }

    pub fn note_idling(&mut self, has_changed: bool) {
        self.idle_looks += 1;
        self.idle_changes += u64::from(has_changed);
    }

    /// Learns from two readings in a row of a number or a count.
    pub fn note_change(&mut self, old: &Reading, new: &Reading, interval: Interval) {
        let change = new.amount.saturating_sub(old.amount);
        if self.all.changes() < SIZED_CHANGES {
            self.sizes = self.sizes.saturating_add(change.unsigned_abs().min(u32::MAX.into()));
        }
        let is_at_first = new.amount == self.first_value();
        self.all.note(change, is_at_first, interval.frames);
        if interval.is_settled {
            self.idle.note(change, is_at_first, interval.frames);
            let is_out = usize::from(old.amount <= 0);
            self.intervals[is_out] += 1;
            self.events[is_out] += u64::from(interval.has_event);
        }
        self.role = self.guess_role(new.sort == Sort::Count);
    }

    /// Whether the game goes on with it at 0, as it does with a count of the enemies to come.
    fn is_outlived(&self) -> bool {
        let rate = |index: usize| (self.events[index] << 16) / self.intervals[index].max(1);
        self.events[1] >= 4 && rate(1) > rate(0) / 3
    }

    fn guess_role(&self, is_count: bool) -> Role {
        let Self { idle, all, .. } = *self;
        let is_lone = !is_count && !self.is_of_crowd;
        if is_lone && idle.only_falls() && all.only_falls() {
            if self.is_outlived() { Role::None } else { Role::Reserve }
        } else if all.only_falls() && (is_lone || self.is_of_crowd) {
            if is_lone && self.is_small() { Role::Doubtful } else { Role::Quarry }
        } else if is_lone && all.only_rises() {
            Role::Score
        } else if is_count && self.is_of_crowd && self.idle_changes == 0 && all.rises.count >= 2 {
            Role::Works
        } else {
            Role::None
        }
    }
}
