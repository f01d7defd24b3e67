//! Holds each row to the rules.

use std::ops::Range;

use super::builder::{Builder, Built, Stuck};
use super::distinct::Seen;
use super::effort::Lean;
use super::roles::{Role, Roles};
use super::sizes::{Extent, Extents};
use crate::format::check::{compare_rows, sum};
use crate::format::input::present_rows;
use crate::format::model::{Comparison, Demand, Kind, Relation, ScopeId, Total, VarId};
use crate::format::solver::{Solver, Spans};
use crate::format::span::{Int, Span, scaled};
use crate::primes::is_prime;

/// How often a row that leads nowhere is drawn afresh.
const MOST_DRAWS: usize = 30;

/// What is left of a total.
struct Budget<'a> {
    total: &'a Total,
    left: Span,
    /// The rows that are still to add to it, the current one included.
    rows: Int,
    each: Span,
    is_of_sizes: bool,
}

impl Budget<'_> {
    /// What the current row may add, so that the later ones can still meet the rule.
    fn allowed(&self) -> Span {
        self.left.minus(self.each.times(Span::point(self.rows - 1)))
    }
}

impl<'a> Builder<'a> {
    pub fn settle_rows(
        &mut self,
        scope: ScopeId,
        rows: Range<usize>,
        spans: &Spans,
        extents: &Extents,
    ) -> Built {
        let model = self.model;
        let open = self.open_comparisons(scope, spans);
        let mut budgets = self.budgets(scope, spans);
        let mut seen = Seen::of(model, scope);
        let primes: Vec<_> =
            model.chosen_vars(scope).filter(|&var| model.vars[var].is_prime).collect();
        let is_proposed = !Roles::is_record(model, scope)
            && model.chosen_vars(scope).all(|var| self.roles.of[var] != Role::Size);
        let is_counted_right = |budget: &Budget| {
            self.counted(budget.total).is_some()
                && budget.left.contains(sum(self.cursor(), budget.total))
        };
        if is_proposed
            && open.is_empty()
            && budgets.iter().all(is_counted_right)
            && primes.is_empty()
            && seen.iter().all(|seen| seen.is_met_already(self.cursor()))
        {
            return Ok(());
        }
        // The solver has nothing to add where each length has only bounds and its own sum to meet.
        let is_own_sum =
            |it: &Budget| it.is_of_sizes && it.total.term.as_var() == Some(it.total.term_var);
        let is_plain = self.roles.has_plain_words[scope]
            && self.effort.is_none()
            && open.is_empty()
            && primes.is_empty()
            && budgets.iter().all(is_own_sum)
            && self.roles.sizes[scope].iter().all(|&var| self.roles.principal != Some(var));
        let all_rules = &model.scopes[scope].comparisons[..];
        let rules = if is_plain { &[] } else { all_rules };
        let size = self.case.size;
        for (position, row) in rows.enumerate() {
            self.rows[scope] = row;
            let cursor = self.cursor();
            let fits = |it: &Budget| {
                let is_allowed = |term| it.allowed().contains(term);
                !cursor.passes(&it.total.guards)
                    || cursor.value(&it.total.term).is_ok_and(is_allowed)
            };
            let is_legal = is_proposed
                && open.iter().all(|comparison| cursor.holds(comparison))
                && budgets.iter().all(fits)
                && primes.iter().all(|&var| !cursor.has(var) || is_prime(cursor.get(var)));
            if !is_legal {
                let extent = extents(position);
                if self.roles.cases == Some(scope) {
                    self.begin_case(extent.size);
                }
                if is_plain && budgets.is_empty() {
                    self.choose_lengths(scope, spans, extent);
                } else {
                    let shared = extent.shares.then_some(extent);
                    let bounded = self.row_spans(scope, rules, spans, &budgets, shared)?;
                    match is_plain {
                        true => self.choose_lengths(scope, &bounded, extent),
                        false => self.solve_row(scope, spans, &bounded, extent)?,
                    }
                }
            }
            for seen in &mut seen {
                if let Some(taken) = seen.insert(self.cursor()) {
                    let bounded = self.row_spans(scope, all_rules, spans, &budgets, None)?;
                    self.move_to_free_row(scope, &bounded, seen, taken)?;
                }
            }
            let cursor = self.cursor();
            for budget in budgets.iter_mut().filter(|budget| cursor.passes(&budget.total.guards)) {
                let term = cursor.value(&budget.total.term).unwrap_or(0);
                (budget.left, budget.rows) =
                    (budget.left.minus(Span::point(term)), budget.rows - 1);
            }
        }
        self.case.size = size;
        Ok(())
    }

    /// The comparisons within a row that the spans alone do not guarantee.
    fn open_comparisons(&self, scope: ScopeId, spans: &Spans) -> Vec<&'a Comparison> {
        let (model, solver) = (self.model, self.solver(scope));
        let is_open = |comparison: &&Comparison| {
            let [left, right] =
                [&comparison.left, &comparison.right].map(|it| solver.span(spans, it));
            let is_certain = match comparison.relation {
                Relation::Unequal => left.meet(right).is_empty(),
                Relation::Equal => left.is_point() && left == right,
                order => order.holds(left.hi, right.lo),
            };
            let is_hidden = |var: &VarId| model.vars[*var].kind == Kind::Auxiliary;
            !is_certain && !comparison.vars().iter().any(is_hidden)
        };
        let all = solver.comparisons.iter().map(|&position| &model.comparisons[position]);
        all.filter(|it| it.scope == scope).filter(is_open).collect()
    }

    fn budgets(&self, scope: ScopeId, spans: &Spans) -> Vec<Budget<'a>> {
        let budget = |total: &'a Total| Budget {
            total,
            left: spans[total.var],
            rows: present_rows(self.cursor(), scope, &total.guards).len() as Int,
            each: spans[total.term_var],
            is_of_sizes: self.size_totals(scope).any(|it| it.var == total.var),
        };
        self.model.totals_of(scope).map(budget).collect()
    }

    /// The spans for the current row, given its index, its line and what is left of each total.
    /// With an `extent`, its sizes take no more of a total than their share.
    fn row_spans(
        &self,
        scope: ScopeId,
        comparisons: &[usize],
        spans: &Spans,
        budgets: &[Budget],
        extent: Option<Extent>,
    ) -> Built<Spans> {
        let (model, cursor) = (self.model, self.cursor());
        let solver = Solver { model, comparisons, cursor: Some(&cursor) };
        let mut spans = spans.clone();
        for &var in &model.scopes[scope].vars {
            if matches!(model.vars[var].kind, Kind::Index | Kind::Branch)
                || self.chained.contains(&var) && cursor.has(var)
            {
                spans[var] = Span::point(cursor.get(var));
            }
        }
        let budgets = budgets.iter().filter(|budget| cursor.passes(&budget.total.guards));
        for budget in budgets.clone() {
            let term = &mut spans[budget.total.term_var];
            *term = term.meet(budget.allowed());
            if term.is_empty() {
                return Err(Stuck::In(scope));
            }
        }
        if !solver.propagate(&mut spans) {
            return Err(Stuck::In(scope));
        }
        let Some(extent) = extent else { return Ok(spans) };
        for budget in budgets.filter(|budget| budget.is_of_sizes) {
            let share =
                (budget.left.hi / budget.rows).saturating_mul(if extent.is_random { 2 } else { 1 });
            let most = spans[budget.total.term_var].clamp(share);
            solver.restrict(&mut spans, budget.total.term_var, Span::at_most(most));
        }
        Ok(spans)
    }

    /// `wide` are the spans in which the row's values were proposed.
    fn solve_row(
        &mut self,
        scope: ScopeId,
        wide: &Spans,
        bounded: &Spans,
        extent: Extent,
    ) -> Built {
        let (model, is_record) = (self.model, Roles::is_record(self.model, scope));
        let mut vars: Vec<_> =
            model.chosen_vars(scope).filter(|&var| self.cursor().has(var)).collect();
        let divisions = self.effort.map(|_| self.divisions(scope)).unwrap_or_default();
        let whole_of = |var: VarId| divisions.iter().find(|it| it.0 == var).map(|it| &it.1);
        vars.sort_by_key(|&var| whole_of(var).is_none());
        'draws: for draw in 0..MOST_DRAWS {
            self.check_time()?;
            let mut spans = bounded.clone();
            if !self.roles.sizes[scope].is_empty() {
                let is_lowered = draw > 2 && !extent.is_random;
                self.is_short |= is_lowered && extent.size >= self.size;
                let extent = match self.effort {
                    _ if !is_lowered => extent,
                    // The next size down often has the divisor that this one lacks.
                    Some(_) if draw < MOST_DRAWS / 2 => {
                        Extent { size: (extent.size - draw as Int / 3).max(1), ..extent }
                    }
                    _ => Extent { is_random: true, ..extent },
                };
                if self.settle_sizes(scope, &mut spans, extent).is_err() {
                    continue;
                }
            }
            for &var in &vars {
                let (proposed, span) = (self.cursor().get(var), spans[var]);
                let wanted = match (draw, whole_of(var)) {
                    _ if span.is_point() => span.lo,
                    (_, Some(whole)) => self.divisor(var, whole, &spans),
                    (0, _) if is_record => {
                        let lean = self.effort.map_or(Lean::Not, |effort| effort.parameters);
                        lean.applied(self.parameter(var, span), span)
                    }
                    (0, _) if span.contains(proposed) => proposed,
                    // It keeps its relative place, so that extremes stay extreme and the rest spread.
                    (0, _) => {
                        let offset = wide[var].clamp(proposed).saturating_sub(wide[var].lo);
                        span.lo + scaled(span.count() - 1, offset, (wide[var].count() - 1).max(1))
                    }
                    _ if draw % 2 == 1 => self.random.int(span),
                    _ => span.lo + self.random.magnitude(span.count() - 1),
                };
                let cursor = self.cursor();
                let solver = Solver { cursor: Some(&cursor), ..self.solver(scope) };
                if solver.settle(&mut spans, var, wanted).is_none() {
                    continue 'draws;
                }
            }
            for &var in &vars {
                self.input.columns[var].set(self.rows[scope], spans[var].lo);
            }
            return Ok(());
        }
        Err(Stuck::In(scope))
    }

    /// The first `sorted` moves whole rows. Another sorts only its own values.
    pub fn sort_rows(&mut self, scope: ScopeId) {
        let model = self.model;
        let sorted = model.properties_of(scope).filter(|property| {
            matches!(property.demand, Demand::Sorted)
                && property.vars.iter().all(|&it| model.letters(it).is_none())
        });
        for (position, property) in sorted.enumerate() {
            let places = present_rows(self.cursor(), scope, &property.guards);
            let mut order: Vec<_> = places.iter().collect();
            order.sort_by(|&a, &b| compare_rows(model, &self.input, &property.vars, a, b));
            let is_moved = |var: &VarId| {
                property.vars.contains(var) || position == 0 && model.scopes[scope].index.is_none()
            };
            for var in model.chosen_vars(scope).filter(is_moved) {
                let column = &mut self.input.columns[var];
                column.place(places.iter(), &column.picked(order.iter().copied()));
            }
        }
    }
}
