//! Words that no rule ties to another value, made without the solver.
//!
//! A list may hold 200,000 short words, and the general walk takes the solver through several
//! rounds for each one. Where bounds are all there is to meet, the same draws give the same words.

use std::ops::Range;

use super::builder::{Builder, Built};
use super::roles::Role;
use super::sizes::Extent;
use crate::format::model::ScopeId;
use crate::format::solver::Spans;
use crate::shapes::chosen;

/// Reading the clock costs as much as a short word does.
const LETTERS_BETWEEN_CLOCK_READS: usize = 1 << 16;

impl Builder<'_> {
    /// Gives the words of the current row their lengths, each within its own span.
    pub fn choose_lengths(&mut self, scope: ScopeId, spans: &Spans, extent: Extent) {
        let row = self.rows[scope];
        for var in self.model.chosen_vars(scope).filter(|&var| self.roles.of[var] == Role::Size) {
            self.input.columns[var].set(row, spans[var].lo);
        }
        for (var, target) in self.size_targets(scope, spans, extent) {
            self.input.columns[var].set(row, spans[var].clamp(target));
        }
    }

    /// Fills the `rows` of `scope`, which are the letters of one word.
    pub fn spell(&mut self, scope: ScopeId, rows: Range<usize>, spans: &Spans) -> Built {
        if rows.start / LETTERS_BETWEEN_CLOCK_READS < rows.end / LETTERS_BETWEEN_CLOCK_READS {
            self.check_time()?;
        }
        let var = self.model.scopes[scope].vars[0];
        let letters = self.column(var, rows.len(), spans);
        self.input.columns[var].extend(letters.iter().map(|letter| spans[var].clamp(letter)));
        if chosen!(self.family, Sequence).is_some() {
            let proposal = self.proposal(scope, rows.clone());
            self.note_fidelity(proposal, rows.clone(), spans);
        }
        let rows = self.conform_letters(scope, rows);
        self.note_lists(scope, rows);
        Ok(())
    }
}
