//! The time and the memory that one input may take. They refuse an input, and never change it.

use std::time::Duration;

use crate::format::model::{Model, ScopeId};

/// For all the attempts at one input.
pub(super) const MOST_TIME: Duration = Duration::from_secs(60);
pub(super) const MOST_MEMORY: usize = 2 << 30;

/// A value and its text.
const BYTES_PER_VALUE: usize = 24;

/// The working copies of one column.
pub(super) const BYTES_PER_ROW: usize = 24;
/// An entry in a table of the rows that are taken.
pub(super) const BYTES_PER_DISTINCT_ROW: usize = 160;

/// Less than this is not worth asking the system about.
const SMALL_MEMORY: usize = 32 << 20;

/// What each row of `scope` holds, if it has nothing but letters: a letter's place in its column
/// and its text, and as much again for the working copies.
pub(super) fn letter_bytes(model: &Model, scope: ScopeId) -> Option<usize> {
    let bytes = |var| {
        let alphabet = model.alphabet(var);
        let in_column = if alphabet.len() <= 128 { 1 } else { 4 };
        Some(2 * (in_column + alphabet.last()?.len_utf8()))
    };
    let all = model.chosen_vars(scope).map(bytes).sum::<Option<usize>>();
    all.filter(|&all| all > 0 && model.scopes[scope].index.is_none())
}

/// What each row of `scope` holds, without the scopes within it.
pub(super) fn row_bytes(model: &Model, scope: ScopeId) -> usize {
    letter_bytes(model, scope)
        .unwrap_or_else(|| model.chosen_vars(scope).count().max(1) * BYTES_PER_VALUE)
}

/// An estimate of what an input under construction needs.
#[derive(Default)]
pub(super) struct Memory {
    held: usize,
    /// The system has been seen to grant this much.
    granted: usize,
}

impl Memory {
    /// Returns whether there is room for `held` more bytes, and for `passing` ones for a while.
    pub fn take(&mut self, held: usize, passing: usize) -> bool {
        self.held = self.held.saturating_add(held);
        let needed = self.held.saturating_add(passing);
        if needed > MOST_MEMORY {
            return false;
        }
        if needed <= self.granted.max(SMALL_MEMORY) {
            return true;
        }
        // A failed allocation would end the process, so a lower limit of the host's is found first.
        self.granted = needed + needed / 2;
        let mut trial = Vec::<u8>::new();
        let is_granted = trial.try_reserve_exact(self.granted).is_ok();
        std::hint::black_box(trial);
        is_granted
    }
}
