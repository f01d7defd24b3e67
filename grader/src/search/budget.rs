//! The time that a piece of a search may take.

use std::time::{Duration, Instant};

/// A moment on a clock. The parts of a budget share its clock, so a test can bring its own.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    clock: fn() -> Instant,
    start: Instant,
    end: Instant,
}

impl Budget {
    pub fn of(time: Duration) -> Self {
        Self::on(Instant::now, time)
    }

    pub fn on(clock: fn() -> Instant, time: Duration) -> Self {
        // No search lasts a year, and a longer time may not fit an `Instant`.
        let (start, time) = (clock(), time.min(Duration::from_secs(365 * 24 * 3600)));
        Self { clock, start, end: start + time }
    }

    pub fn endless() -> Self {
        Self::of(Duration::MAX)
    }

    pub fn spent(self) -> Duration {
        (self.clock)().saturating_duration_since(self.start)
    }

    pub fn left(self) -> Duration {
        self.end.saturating_duration_since((self.clock)())
    }

    pub fn is_spent(self) -> bool {
        self.left().is_zero()
    }

    /// This part of what is left, from now.
    pub fn share(self, share: f64) -> Self {
        Self::on(self.clock, self.left().mul_f64(share))
    }

    pub fn at_most(self, time: Duration) -> Self {
        Self::on(self.clock, self.left().min(time))
    }

    pub fn at_least(self, time: Duration) -> Self {
        Self::on(self.clock, self.left().max(time))
    }
}
