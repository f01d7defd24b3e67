//! The walk over a format's scopes.

use std::ops::Range;

use super::builder::{Builder, Built, CaseState, Stuck, TINY_SIZE};
use super::distinct::Seen;
use super::limits::{BYTES_PER_DISTINCT_ROW, BYTES_PER_ROW, letter_bytes, row_bytes};
use super::roles::Roles;
use super::sizes::Extents;
use crate::format::check::sum;
use crate::format::model::{Kind, ROOT, ScopeId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span};
use crate::shapes::choices::Split;
use crate::shapes::table::is_drawn;
use crate::shapes::{chosen, has};

impl Builder<'_> {
    /// Makes an input that is still to be validated.
    pub fn build(&mut self) -> Built {
        self.begin_case(self.size);
        self.split = match chosen!(self.family, Split) {
            Some(split) => split,
            None if self.roles.cases.is_some() => Split::Largest,
            None if has!(self.family, Random) => Split::Uneven,
            None => chosen!(self.case.style, Split).unwrap_or(Split::Uneven),
        };
        self.fill_rows(ROOT, 0..1, &self.model.spans)
    }

    /// Lets the seed decide what the family leaves open.
    pub fn begin_case(&mut self, size: Int) {
        let (mut style, random) = (self.family.clone(), &mut *self.random);
        let (is_tiny, has_values) = (size <= TINY_SIZE, chosen!(style, Values).is_some());
        for rivals in &self.roles.drawn {
            if is_drawn(rivals[0].0.effect, self.family, |it| self.roles.has(it), is_tiny, random) {
                style.draw(rivals, random);
            }
        }
        let is_small =
            self.roles.principal.is_some() && is_tiny && !has_values && !random.one_in(8);
        let reach =
            is_small.then(|| random.pick(&[1, 2, 3, 3, size, size + 2, 9, 9, 2 * size + 10, 100]));
        self.case = CaseState { style, size, reach, ..CaseState::default() };
    }

    /// Adds the rows of `scope` for the current row of its parent, with no values yet.
    fn add_rows(&mut self, scope: ScopeId, count: usize) -> Built<Range<usize>> {
        let (model, start) = (self.model, self.input.row_count(scope));
        let is_tabled = || Seen::of(model, scope).iter().any(|it| !it.is_met_by_columns());
        let (held, passing) = match letter_bytes(model, scope) {
            Some(bytes) => (bytes, bytes),
            None if count > 1 && is_tabled() => (row_bytes(model, scope), BYTES_PER_DISTINCT_ROW),
            None => (row_bytes(model, scope), BYTES_PER_ROW),
        };
        self.reserve(count.saturating_mul(held), count.saturating_mul(passing))?;
        self.input.starts[scope].push(start + count);
        Ok(start..start + count)
    }

    /// Refuses rows that would hold too much, before any time goes into filling them.
    fn check_room_within(&mut self, scope: ScopeId, rows: Range<usize>) -> Built {
        let mut bytes: usize = 0;
        for &child in &self.model.scopes[scope].children {
            let each = row_bytes(self.model, child);
            for row in rows.clone() {
                self.rows[scope] = row;
                let count = self.cursor().row_count(child).unwrap_or(0);
                bytes = bytes.saturating_add(count.saturating_mul(each));
            }
        }
        self.reserve(0, bytes)
    }

    /// Adds the occurrence of `scope` for the current row of its parent.
    fn fill(&mut self, scope: ScopeId, spans: &Spans) -> Built {
        let (rows, count) = (self.model.scopes[scope].rows, self.cursor().row_count(scope));
        let count = count.ok_or(Stuck::In(scope))?;
        let added = self.add_rows(scope, count)?;
        if added.is_empty() {
            return Ok(());
        }
        let (mut spans, parent) = (spans.clone(), self.model.scopes[scope].parent);
        if !self.solver(parent).restrict(&mut spans, rows, Span::point(count as Int)) {
            return Err(Stuck::In(scope));
        }
        self.fill_rows(scope, added, &spans)
    }

    fn fill_rows(&mut self, scope: ScopeId, rows: Range<usize>, spans: &Spans) -> Built {
        let model = self.model;
        for var in model.chosen_vars(scope) {
            self.input.columns[var].resize(rows.end);
        }
        if let Some(index) = model.scopes[scope].index {
            let indices = self.cursor().indices(scope).take(rows.len());
            self.input.columns[index].extend(indices);
        }
        let extents = self.extents(scope, rows.len(), spans);
        self.check_time()?;
        (self.fidelity.moved_edges, self.fidelity.paired) = (0, Vec::new());
        self.propose(scope, rows.clone(), spans)?;
        let proposal = self.proposal(scope, rows.clone());
        self.make_convex(scope, rows.clone(), spans)?;
        if self.effort.is_some() {
            self.chained = self.chain(scope, rows.clone(), spans)?;
        }
        self.settle_rows(scope, rows.clone(), spans, &extents)?;
        self.sort_rows(scope);
        self.pin_items(scope, rows.clone(), spans)?;
        self.note_fidelity(proposal, rows.clone(), spans);
        self.mirror(scope, rows.clone());
        let rows = self.conform_letters(scope, rows);
        if !model.scopes[scope].children.is_empty() {
            self.fill_children(scope, rows.clone(), spans, &extents)?;
            self.arrange_words(scope, rows.clone(), spans);
            self.compare_words(scope, rows.clone());
        }
        self.note_lists(scope, rows);
        Ok(())
    }

    fn fill_children(
        &mut self,
        scope: ScopeId,
        rows: Range<usize>,
        spans: &Spans,
        extents: &Extents,
    ) -> Built {
        let (model, solver) = (self.model, self.solver(scope));
        self.check_room_within(scope, rows.clone())?;
        self.begin_sheet(scope, rows.len(), spans);
        for (position, row) in rows.enumerate() {
            self.rows[scope] = row;
            if self.roles.cases == Some(scope) {
                self.begin_case(self.size_of_case(scope, extents(position)));
            }
            if self.roles.has_plain_words[scope] {
                for &child in &model.scopes[scope].children {
                    let letters =
                        self.add_rows(child, self.cursor().row_count(child).unwrap_or(0))?;
                    if !letters.is_empty() {
                        self.spell(child, letters, spans)?;
                    }
                }
                continue;
            }
            let mut spans = spans.clone();
            for &var in &model.scopes[scope].vars {
                let is_known =
                    model.vars[var].kind.is_chosen() || model.vars[var].kind == Kind::Index;
                if is_known && self.cursor().has(var) {
                    spans[var] = Span::point(self.cursor().get(var));
                }
            }
            if !solver.propagate(&mut spans) {
                return Err(Stuck::In(scope));
            }
            for &child in &model.scopes[scope].children {
                self.fill(child, &spans)?;
                for total in model.totals_of(child).chain(model.folds_of(child)) {
                    let sum = sum(self.cursor(), total);
                    self.input.columns[total.var].push(sum);
                    if self.cursor().has(total.var)
                        && !solver.restrict(&mut spans, total.var, Span::point(sum))
                    {
                        return Err(Stuck::In(child));
                    }
                }
            }
            if Roles::is_record(model, scope) {
                self.fit_parameters(scope);
            }
        }
        Ok(())
    }
}
