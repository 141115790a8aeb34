//! How well a stretch of play went, by the numbers that move only one way.

use super::{
    field::Role,
    lens::{Lens, Look},
};
use ratchet_sim::__survey::{Reading, mix};

/// What a field's usual change is worth.
const POINTS: i64 = 64;
/// To undo a work is as bad as to lose this many lives, or all would be sold to put a loss off.
const WORK_LIVES: i64 = 8;
/// A game in which nothing moves by itself for this long has stopped.
const STILL_FRAMES: u32 = 12;

/// One reading of the fields' roles. They are guesses, so each gauge but the first doubts some.
#[derive(Clone, Copy)]
pub(super) struct Gauge {
    pub doubts: Option<u64>,
    pub is_real_time: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub loss: i64,
    pub gain: i64,
    pub has_restarted: bool,
    /// Whether it ended with a reserve at 0, so that the game is probably over.
    pub is_spent: bool,
    /// Whether anything changed but a clock that counts up.
    pub has_changed: bool,
    /// Whether the game was going on at the end, and not paused or over.
    pub is_lively: bool,
    /// A hash of the state that it ended in.
    pub digest: u64,
}

impl Gauge {
    pub fn tally(self, looks: &[Look], lens: &Lens) -> Tally {
        let (mut tally, end) = (Tally::default(), looks.last().map_or(0, |look| look.frames));
        for (before, after) in looks.iter().zip(looks.iter().skip(1)) {
            self.add(&mut tally, [before, after], after.frames + STILL_FRAMES > end, lens);
        }
        let readings = looks.last().into_iter().flat_map(|look| &look.readings);
        let is_reserve = |it: &Reading| self.role(lens.role(it.key), it.key) == Role::Reserve;
        tally.is_spent = readings.clone().any(|it| it.amount <= 0 && is_reserve(it));
        tally.digest = readings.fold(0, |hash, it| mix(hash ^ it.pattern, it.amount as u64));
        tally
    }

    fn add(self, tally: &mut Tally, [before, after]: [&Look; 2], is_late: bool, lens: &Lens) {
        let (mut scores, mut lost_scores, mut is_refilled, mut has_scored) = (0, 0, false, false);
        let (mut losses, mut gains) = (0i64, 0i64);
        // What goes with a cleared World was neither won nor lost.
        let is_kept = |it: &Reading| it.is_of_game || before.clears == after.clears;
        for (old, new) in before.pairs(after) {
            let Some(field) = lens.field(new.key) else { continue };
            let rise = new.amount.saturating_sub(old.amount);
            let (role, fall) = (self.role(field.role, new.key), rise.saturating_neg().max(0));
            let points = |change: i64| change.saturating_mul(POINTS) / field.usual_change();
            if old != new && !(rise > 0 && field.is_clock()) {
                tally.has_changed = true;
                tally.is_lively |= !self.is_real_time || is_late && field.is_restless();
            }
            let (loss, gain) = match role {
                Role::Reserve if is_kept(new) => (points(fall), 0),
                Role::Works if is_kept(new) => (points(fall).saturating_mul(WORK_LIVES), 0),
                Role::Quarry if is_kept(new) => (0, points(fall)),
                Role::Score => (0, points(rise.max(0))),
                Role::Hinted => (0, rise),
                _ => (0, 0),
            };
            (losses, gains) = (losses.saturating_add(loss), gains.saturating_add(gain));
            is_refilled |= role == Role::Reserve
                && rise > 0
                && new.amount == field.first_value()
                && (old.amount <= 0 || before.clears != after.clears);
            has_scored |= role == Role::Score && rise > 0;
            if role == Role::Score && old.amount > field.first_value() {
                scores += 1;
                lost_scores += u32::from(new.amount <= field.first_value());
            }
        }
        tally.loss = tally.loss.saturating_add(losses);
        // An enemy that vanishes as it does its harm was not beaten.
        tally.gain = tally.gain.saturating_add(if losses == 0 { gains } else { 0 });
        // A best score outlives a restart, and most scores outlive a new level.
        tally.has_restarted |=
            lost_scores > 0 && 2 * lost_scores >= scores || is_refilled && !has_scored;
    }

    fn role(self, role: Role, key: u64) -> Role {
        match (role, self.doubts.map_or(0, |doubts| mix(doubts, key) >> 61)) {
            (Role::Doubtful, 2..5) => Role::Reserve,
            (Role::Doubtful, 5..) | (Role::Reserve, 6..) => Role::Quarry,
            (Role::Score | Role::Quarry, 6..) => Role::None,
            _ => role,
        }
    }
}
