//! `distinct`, `prime`, `sum` and `count` for a whole column, with as little change as will do.

use std::ops::Range;

use super::builder::Builder;
use super::distinct::{ranking, spread};
use super::roles::Role;
use crate::format::column::Column;
use crate::format::expr::{Expr, Op};
use crate::format::input::present_rows;
use crate::format::model::{ScopeId, Total, VarId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span, scaled};
use crate::primes::{is_prime, primes_up_to};

/// Distinct primes up to here come from a sieve, if there are many of them.
const LARGEST_SIEVE: Int = 50_000_000;

impl Builder<'_> {
    /// Keeps the order of the values.
    pub fn fit_column(&mut self, var: VarId, values: &mut Column, span: Span) {
        let (is_distinct, wants_primes) =
            (self.model.is_distinct(var), self.model.vars[var].is_prime);
        values.update_all(|value| span.clamp(value));
        if !is_distinct && !wants_primes {
            return;
        }
        let order = ranking(values, self.random);
        let mut sorted: Vec<_> = order.iter().map(|&position| values.at(position)).collect();
        if !wants_primes {
            spread(&mut sorted, span);
        } else if span.hi <= LARGEST_SIEVE.min(1000 * values.len() as Int) {
            let mut primes = primes_up_to(span.hi as usize);
            primes.retain(|&prime| prime >= span.lo);
            let places = Span::new(0, primes.len() as Int - 1);
            let place = |value: Int| primes.partition_point(|&prime| prime < value) as Int;
            sorted.iter_mut().for_each(|it| *it = places.clamp(place(*it)));
            if is_distinct {
                spread(&mut sorted, places);
            }
            let prime = |place: Int| primes.get(place as usize).copied().unwrap_or(span.lo);
            sorted.iter_mut().for_each(|it| *it = prime(*it));
        } else {
            let mut above = span.hi.saturating_add(1);
            for value in sorted.iter_mut().rev() {
                let start = (*value).min(above - Int::from(is_distinct)).min(span.hi);
                above = (span.lo..=start).rev().find(|&it| is_prime(it)).unwrap_or(span.lo);
                *value = above;
            }
        }
        order.into_iter().zip(sorted).for_each(|(position, value)| values.set(position, value));
    }

    /// The value and what is counted of it, if `total` is a `count`.
    pub fn counted(&self, total: &Total) -> Option<(VarId, Int)> {
        let Expr::Binary(Op::Same, var, value) = &total.term else { return None };
        var.as_var().zip(self.cursor().value(value).ok())
    }

    pub fn fit_totals(&mut self, scope: ScopeId, all: Range<usize>, spans: &Spans) {
        let (model, mut settled) = (self.model, Vec::new());
        let mut totals = model.totals_of(scope).peekable();
        let Some(mut spans) = totals.peek().map(|_| spans.clone()) else { return };
        let solver = self.solver(model.scopes[scope].parent);
        let mut places = None;
        for total in totals {
            let rows = present_rows(self.cursor(), scope, &total.guards);
            if let Some((var, counted)) = self.counted(total) {
                let column = &self.input.columns[var];
                let found = rows.iter().filter(|&row| column.at(row) == counted).count() as Int;
                let wish = if found == 0 && self.is_mark(total, &spans) {
                    self.random.int(spans[total.var])
                } else {
                    found
                };
                let Some(wanted) = solver.settle(&mut spans, total.var, wish) else { continue };
                settled.push((var, counted));
                if wanted == found {
                    continue;
                }
                // A map's few marks nearly always find their places, so its cells are not listed.
                let mut random = self.random.defer_shuffle(rows.len());
                let others = std::iter::once_with(|| {
                    let mut others: Vec<_> = rows.iter().map(|row| row as u32).collect();
                    random.shuffle(&mut others);
                    others.into_iter().map(|row| row as usize)
                });
                let find = || self.places_for_marks(var, all.clone(), &spans);
                let first =
                    if wanted > found { places.get_or_insert_with(find).clone() } else { vec![] };
                let rows = first.into_iter().chain(others.flatten());
                self.recount(var, rows, wanted - found, &settled, spans[var]);
            } else if let Some(var) =
                total.term.as_var().filter(|&var| self.roles.of[var] != Role::Size)
            {
                let mut values = self.input.columns[var].picked(rows.iter());
                let found = values.iter().fold(0, Int::saturating_add);
                let Some(wanted) = solver.settle(&mut spans, total.var, found) else { continue };
                if wanted != found {
                    self.fit_sum(var, &mut values, spans[var], wanted < found, wanted);
                    self.input.columns[var].place(rows.iter(), &values);
                }
            }
        }
    }

    /// Whether so few items may have this value that shapes should leave it out.
    pub fn is_mark(&self, total: &Total, spans: &Spans) -> bool {
        let (most, rows) =
            (spans[total.var].hi, self.model.spans[self.model.scopes[total.scope].rows].hi);
        self.model.spans[total.var].hi <= rows / 8 || most <= 1 && rows > 1
    }

    /// Changes the first of `rows` that can be changed. The last of `settled` is what is counted.
    fn recount(
        &mut self,
        var: VarId,
        mut rows: impl Iterator<Item = usize>,
        mut more: Int,
        settled: &[(VarId, Int)],
        span: Span,
    ) {
        let counted = settled[settled.len() - 1].1;
        let is_free = |value: &Int| !settled.contains(&(var, *value));
        let near = (1..=settled.len() as Int).flat_map(|step| [counted + step, counted - step]);
        let spare: Vec<_> = near.filter(|value| span.contains(*value) && is_free(value)).collect();
        while more != 0
            && let Some(row) = rows.next()
        {
            let column = &mut self.input.columns[var];
            if more > 0 && is_free(&column.at(row)) {
                column.set(row, counted);
                more -= 1;
            } else if more < 0 && column.at(row) == counted && !spare.is_empty() {
                column.set(row, self.random.pick(&spare));
                more += 1;
            }
        }
    }

    /// Scales the values towards one end of their span until they add up to `wanted`.
    fn fit_sum(
        &mut self,
        var: VarId,
        values: &mut Column,
        span: Span,
        is_lowered: bool,
        wanted: Int,
    ) {
        let (sign, span) = if is_lowered { (1, span) } else { (-1, span.negated()) };
        values.update_all(|value| span.clamp(value * sign));
        let order = ranking(values, self.random);
        let step = Int::from(self.model.is_distinct(var));
        let floor = |rank: usize| span.lo + step * rank as Int;
        let over = |(rank, &at)| values.at(at).saturating_sub(floor(rank)).max(0);
        let excess: Vec<_> = order.iter().enumerate().map(over).collect();
        let found = excess.iter().fold(0, |sum: Int, excess| sum.saturating_add(*excess));
        let allowed = (0..order.len()).map(floor).fold(wanted * sign, Int::saturating_sub).max(0);
        let mut kept: Vec<_> =
            excess.iter().map(|&excess| scaled(excess, allowed, found)).collect();
        let mut left = kept.iter().fold(allowed, |left, kept| left.saturating_sub(*kept));
        // Rounding down has lost less than one for each. The largest get theirs back, which keeps the order.
        for most in [1, Int::MAX] {
            for (kept, excess) in kept.iter_mut().zip(&excess).rev() {
                let back = (excess - *kept).min(most).min(left).max(0);
                (*kept, left) = (*kept + back, left - back);
            }
        }
        for (rank, position) in order.into_iter().enumerate() {
            values.set(position, (floor(rank) + kept[rank]) * sign);
        }
    }
}
