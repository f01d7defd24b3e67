//! Words that no rule ties to another value, made without the solver.
//!
//! A list may hold 200,000 short words, and the general walk takes the solver through several
//! rounds for each one. Where bounds are all there is to meet, the same draws give the same words.

use std::ops::Range;

use super::builder::Builder;
use super::roles::{Role, Roles};
use super::sizes::Extent;
use crate::format::model::{Demand, Model, ScopeId, ScopeKind};
use crate::format::solver::Spans;
use crate::shapes::chosen;

/// Whether the rows of `scope` hold words and no lists, and no rule looks at single letters.
pub(super) fn has_plain_words(model: &Model, scope: ScopeId) -> bool {
    let is_plain = |&child: &ScopeId| {
        let letters = &model.scopes[child];
        let is_of_letters = |var: &usize| model.scope_of(*var) == child;
        letters.kind == ScopeKind::Letters
            && letters.vars.len() == 1
            && model.vars[letters.rows].guard.is_none()
            && !model.written().any(|it| it.vars().iter().any(is_of_letters))
            && !model.written().any(|it| it.items().iter().any(|(var, _)| is_of_letters(var)))
            && (model.properties_of(child))
                .all(|it| matches!(it.demand, Demand::Like(_) | Demand::Wording(_)))
    };
    let children = &model.scopes[scope].children;
    !children.is_empty() && !Roles::is_record(model, scope) && children.iter().all(is_plain)
}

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
    pub fn spell(&mut self, scope: ScopeId, rows: Range<usize>, spans: &Spans) {
        let var = self.model.scopes[scope].vars[0];
        let letters = self.column(var, rows.len(), spans);
        self.input.columns[var].extend(letters.iter().map(|letter| spans[var].clamp(letter)));
        if chosen!(self.family, Sequence).is_some() {
            let proposal = self.proposal(scope, rows.clone());
            self.note_fidelity(proposal, rows.clone(), spans);
        }
        let rows = self.conform_letters(scope, rows);
        self.note_lists(scope, rows);
    }
}
