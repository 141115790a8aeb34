//! What happens in one seeded match: each machine's line and clock, and its mishaps.

use crate::online::Part;
use ratchet_net::Impairment;
use ratchet_sim::Rng;
use std::{ops::Range, time::Duration};

/// Keeps this stream apart from the game's own, which has the same seed.
const SEED_SALT: u64 = 0x6f6e_6c69_6e65_2121;
const MOST_LAG_MS: u32 = 300;
const MOST_JITTER_MS: u32 = 40;
const MOST_LOSS_PERCENT: u32 = 20;
const MOST_DUPLICATE_PERCENT: u32 = 10;
/// Long enough to be dropped, and short enough to come back.
const LONGEST_MISHAP_MS: u32 = 4500;

/// One run of a program. All times are in ticks since the host began.
pub(super) struct Stay {
    pub part: Part,
    pub seed: u64,
    pub impairment: Impairment,
    /// How fast its clock runs.
    pub speed: f64,
    pub arrives: u32,
    /// Its program stands still.
    pub stall: Range<u32>,
    /// Its line is dead.
    pub outage: Range<u32>,
    pub departure: Option<(u32, Departure)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Departure {
    Leaves,
    IsKilled,
}

impl Stay {
    /// When its last mishap is over.
    pub fn calm_from(&self) -> u32 {
        let departs = self.departure.map_or(0, |(tick, _)| tick);
        self.arrives.max(self.stall.end).max(self.outage.end).max(departs)
    }
}

/// The host's stay and then the others', and how many players the host waits for.
pub(super) fn plan(seed: u64, players: u8, ticks: u32, tick_rate: u32) -> (Vec<Stay>, u8) {
    let mut dice = Dice { rng: Rng::new(seed ^ SEED_SALT), ticks: ticks.max(1), tick_rate };
    let stall = dice.mishap(10);
    let mut stays = vec![Stay { stall, outage: 0..0, departure: None, ..dice.stay(Part::Host, 0) }];
    let mut start_with = 1;
    for _ in 1..players {
        let arrives = if dice.happens(30) { dice.moment() } else { 0 };
        let first = dice.stay(Part::Guest, arrives);
        // The host waits only for those who will stay.
        start_with += u8::from(arrives == 0 && first.departure.is_none());
        let again = first.departure.filter(|_| dice.happens(60));
        stays.push(first);
        stays.extend(again.map(|(tick, _)| Stay {
            stall: 0..0,
            outage: 0..0,
            departure: None,
            ..dice.stay(Part::Guest, tick + tick_rate)
        }));
    }
    for _ in 0..dice.rng.range(u32::from(players == 1)..=2) {
        let arrives = if dice.happens(50) { dice.moment() } else { 0 };
        stays.push(dice.stay(Part::Spectator, arrives));
    }
    (stays, start_with)
}

struct Dice {
    rng: Rng,
    ticks: u32,
    tick_rate: u32,
}

impl Dice {
    fn happens(&mut self, percent: u32) -> bool {
        self.rng.range(0..100_u32) < percent
    }

    fn moment(&mut self) -> u32 {
        self.rng.range(0..self.ticks)
    }

    /// Often the most, since faults hide at the edges.
    fn up_to(&mut self, most: u32) -> u32 {
        if self.happens(25) { most } else { self.rng.range(0..=most) }
    }

    fn mishap(&mut self, percent: u32) -> Range<u32> {
        let longest_ms = self.rng.pick(&[200, 1000, LONGEST_MISHAP_MS]);
        let (start, ticks) = (self.moment(), self.up_to(longest_ms) * self.tick_rate / 1000);
        if self.happens(percent) { start..start.saturating_add(ticks) } else { 0..0 }
    }

    fn stay(&mut self, part: Part, arrives: u32) -> Stay {
        let impairment = Impairment {
            lag: Duration::from_millis(self.up_to(MOST_LAG_MS).into()),
            jitter: Duration::from_millis(self.up_to(MOST_JITTER_MS).into()),
            loss: f64::from(self.up_to(MOST_LOSS_PERCENT)) / 100.0,
            duplicates: f64::from(self.up_to(MOST_DUPLICATE_PERCENT)) / 100.0,
        };
        let (mishap, is_stall) = (self.mishap(50), self.happens(50));
        let (stall, outage) = if is_stall { (mishap, 0..0) } else { (0..0, mishap) };
        let departure =
            (self.moment().max(arrives), self.rng.pick(&[Departure::Leaves, Departure::IsKilled]));
        Stay {
            part,
            seed: self.rng.range(0..u32::MAX).into(),
            impairment: if part == Part::Host { Impairment::default() } else { impairment },
            speed: 1.0 + f64::from(self.rng.range(-5..=5)) / 1000.0,
            arrives,
            stall,
            outage,
            departure: self.happens(25).then_some(departure),
        }
    }
}
