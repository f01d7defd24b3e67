//! The memory that all diagnoses together may take, which is half of what the host has free.
//!
//! A run with sanitizers gets several times the problem's limit, and every worker may have one.
//! So each run reserves its bound first, and waits while the others hold too much.

use std::sync::{Condvar, LazyLock, Mutex, PoisonError};

use crate::sandbox::host;
use crate::system::locked;

pub static HOST: LazyLock<MemoryBudget> =
    LazyLock::new(|| MemoryBudget::new(host::available_memory() / 2));

pub struct MemoryBudget {
    total: u64,
    reserved: Mutex<u64>,
    released: Condvar,
}

pub struct Reservation<'a> {
    budget: &'a MemoryBudget,
    pub bytes: u64,
}

impl MemoryBudget {
    fn new(total: u64) -> Self {
        Self { total, reserved: Mutex::new(0), released: Condvar::new() }
    }

    /// Gives less than `wanted` only if the whole budget is less, so that what a run gets does not
    /// depend on its neighbours.
    pub fn reserve(&self, wanted: u64) -> Reservation<'_> {
        let bytes = wanted.min(self.total);
        let reserved = locked(&self.reserved);
        let waited = self.released.wait_while(reserved, |reserved| bytes > self.total - *reserved);
        *waited.unwrap_or_else(PoisonError::into_inner) += bytes;
        Reservation { budget: self, bytes }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        *locked(&self.budget.reserved) -= self.bytes;
        self.budget.released.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::thread;
    use std::time::Duration;

    use super::*;

    #[test]
    fn workers_never_hold_more_than_the_budget_and_each_gets_its_turn() {
        let (budget, held) = (MemoryBudget::new(100), AtomicU64::new(0));
        let work = |wanted| {
            let reservation = budget.reserve(wanted);
            assert!(held.fetch_add(reservation.bytes, SeqCst) + reservation.bytes <= 100);
            thread::sleep(Duration::from_millis(5));
            held.fetch_sub(reservation.bytes, SeqCst);
            reservation.bytes
        };
        let given = thread::scope(|scope| {
            let workers = [60, 60, 500, 30].map(|wanted| scope.spawn(move || work(wanted)));
            workers.map(|worker| worker.join().unwrap())
        });
        assert_eq!(given, [60, 60, 100, 30]);
    }
}
