//! Whether a program's warm runs may stand in for its ordinary ones.
//!
//! A warm run gets a small part of the limits, and counts only if it ends well within them. Anything
//! else is left to an ordinary run, so a warm run can hide no TLE or MLE. Now and then an input is
//! run in both ways, and one difference ends the warm runs for good.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// A warm run gets this part of the time.
pub const TIME_DIVISOR: u32 = 8;
/// On a longer input, the start of a runtime is no longer most of the work.
const LONGEST_INPUT: usize = 16 << 10;
/// Many searches end on their first inputs, before a server would have paid for its start.
const ORDINARY_TURNS: usize = 2;
/// Checks are at the powers of 4, and then this far apart.
const LONGEST_UNCHECKED: usize = 1024;
/// Warm runs end when this many have been of no use, and more than have been of use.
const MOST_WASTED: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Ordinary,
    Warm,
    Both,
}

#[derive(Default)]
pub struct Trust {
    turns: AtomicUsize,
    wasted: AtomicUsize,
    is_lost: AtomicBool,
}

impl Trust {
    pub fn holds(&self) -> bool {
        !self.is_lost.load(Relaxed)
    }

    /// How to run this input.
    pub fn turn(&self, input: &[u8]) -> Turn {
        if !self.holds() || input.len() > LONGEST_INPUT {
            return Turn::Ordinary;
        }
        match self.turns.fetch_add(1, Relaxed) {
            ..ORDINARY_TURNS => Turn::Ordinary,
            turn if turn.is_multiple_of(LONGEST_UNCHECKED) => Turn::Both,
            turn if turn == 4usize.pow(turn.ilog(4)) => Turn::Both,
            _ => Turn::Warm,
        }
    }

    /// A warm run did not end within its part of the limits.
    pub fn waste(&self) {
        let wasted = self.wasted.fetch_add(1, Relaxed) + 1;
        if wasted >= MOST_WASTED && 2 * wasted > self.turns.load(Relaxed) {
            self.lose();
        }
    }

    pub fn lose(&self) {
        self.is_lost.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checks_thin_out_but_never_stop_and_a_long_input_is_never_warm() {
        let trust = Trust::default();
        let checked: Vec<_> = (0..3500).filter(|_| trust.turn(b"1") != Turn::Warm).collect();
        assert_eq!(checked, [0, 1, 4, 16, 64, 256, 1024, 2048, 3072]);
        assert_eq!(trust.turn(&[b'1'; LONGEST_INPUT + 1]), Turn::Ordinary);
    }

    #[test]
    fn slow_runs_end_the_warm_ones_only_when_they_are_the_most() {
        for (quick, holds) in [(0, false), (20, true)] {
            let trust = Trust::default();
            for turn in 0..quick + 10 {
                if trust.turn(b"1") != Turn::Ordinary && turn >= quick {
                    trust.waste();
                }
            }
            assert_eq!(trust.holds(), holds);
        }
    }
}
