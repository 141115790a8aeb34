//! A limit on a rate.

use std::time::Duration;

/// Allows so many of something in a period, and as many at once after a rest.
#[derive(Clone, Debug)]
pub struct Budget {
    period: Duration,
    price: Duration,
    saved: Duration,
}

impl Budget {
    /// A full budget.
    pub fn new(count: u32, period: Duration) -> Self {
        Self { period, price: period / count, saved: period }
    }

    /// Lets time pass. True if it is full again.
    pub fn refill(&mut self, elapsed: Duration) -> bool {
        self.saved = self.period.min(self.saved.saturating_add(elapsed));
        self.saved == self.period
    }

    /// Takes one, if there is one.
    pub fn spend(&mut self) -> bool {
        self.saved.checked_sub(self.price).map(|left| self.saved = left).is_some()
    }
}
