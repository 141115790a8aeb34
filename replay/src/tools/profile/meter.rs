//! Charges each moment of a step to the innermost part that is under way.

use ratchet_sim::__profile::{Observer, Phase};
use std::{fmt, mem, time::Duration};

/// Gives the time since any fixed moment.
pub(crate) type Clock = fn() -> Duration;

/// What time is charged to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Phase(Phase),
    Hash,
    /// The rest of a step: destroys, tweens, animation, attachments and the camera.
    Other,
}

impl Part {
    /// Whether it is a call into the engine, which answers for all that it calls in its turn.
    fn is_engine_call(self) -> bool {
        matches!(self, Self::Phase(Phase::Movers | Phase::Queries | Phase::Paths))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phase(phase) => phase.fmt(f),
            Self::Hash => f.write_str("hash"),
            Self::Other => f.write_str("other"),
        }
    }
}

/// What a part took of one step, less the parts inside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub time: Duration,
    pub calls: u32,
    /// Its place among the meter's [`parts`](Meter::parts).
    pub part: u32,
}

pub(super) struct Meter {
    clock: Clock,
    /// What reading the clock takes. A part that is called often would otherwise look slow for it.
    tare: Duration,
    last_reading: Duration,
    parts: Vec<Part>,
    /// One for each of `parts`.
    costs: Vec<Cost>,
    /// The parts under way, from the outermost.
    open: Vec<usize>,
    /// How many phases are under way inside an engine call.
    unmetered: u32,
}

impl Meter {
    /// `parts` are those that an earlier meter has met.
    pub fn new(clock: Clock, parts: &[Part]) -> Self {
        let reading = |_| {
            let first = clock();
            clock().saturating_sub(first)
        };
        let mut meter = Self {
            clock,
            tare: (0..1000).map(reading).min().unwrap_or_default(),
            last_reading: Duration::ZERO,
            parts: Vec::new(),
            costs: Vec::new(),
            open: Vec::new(),
            unmetered: 0,
        };
        parts.iter().for_each(|&part| _ = meter.place_of(part));
        meter
    }

    /// In the order first met.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The costs of the parts that were entered since the last call.
    pub fn take_costs(&mut self) -> Box<[Cost]> {
        let take = |cost: &mut Cost| Cost {
            time: mem::take(&mut cost.time),
            calls: mem::take(&mut cost.calls),
            part: cost.part,
        };
        self.costs.iter_mut().map(take).filter(|cost| cost.calls > 0).collect()
    }

    pub fn enter(&mut self, part: Part) {
        if self.open.last().is_some_and(|&place| self.parts[place].is_engine_call()) {
            self.unmetered += 1;
            return;
        }
        let place = self.place_of(part);
        self.charge();
        self.costs[place].calls = self.costs[place].calls.saturating_add(1);
        self.open.push(place);
    }

    pub fn leave(&mut self) {
        if self.unmetered > 0 {
            self.unmetered -= 1;
            return;
        }
        self.charge();
        self.open.pop();
    }

    fn charge(&mut self) {
        let now = (self.clock)();
        let passed = now.saturating_sub(mem::replace(&mut self.last_reading, now));
        if let Some(&place) = self.open.last() {
            self.costs[place].time += passed.saturating_sub(self.tare);
        }
    }

    fn place_of(&mut self, part: Part) -> usize {
        self.parts.iter().position(|known| *known == part).unwrap_or_else(|| {
            let place = self.parts.len();
            self.parts.push(part);
            self.costs.push(Cost { time: Duration::ZERO, calls: 0, part: place as u32 });
            place
        })
    }
}

impl Observer for Meter {
    fn begin(&mut self, phase: &Phase) {
        self.enter(Part::Phase(*phase));
    }

    fn end(&mut self) {
        self.leave();
    }
}
