//! `max`, `min` and `gcd` of a whole column.

use std::ops::Range;

use super::builder::Builder;
use super::roles::Role;
use crate::format::check::sum;
use crate::format::column::Column;
use crate::format::expr::{Op, gcd};
use crate::format::input::present_rows;
use crate::format::model::{ScopeId, VarId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span};

impl Builder<'_> {
    /// Settles each as near to what was proposed as the rules allow, and then makes the column have it.
    pub fn fit_folds(&mut self, scope: ScopeId, all: Range<usize>, spans: &Spans) {
        let model = self.model;
        let is_plain =
            |&var: &VarId| model.scope_of(var) == scope && self.roles.of[var] != Role::Size;
        let folds =
            model.folds_of(scope).filter_map(|it| Some((it, it.term.as_var().filter(is_plain)?)));
        let folds: Vec<_> = folds.collect();
        if folds.is_empty() {
            return;
        }
        let (solver, mut narrow) = (self.solver(model.scopes[scope].parent), spans.clone());
        for (fold, _) in &folds {
            let (found, allowed) = (sum(self.cursor(), fold), narrow[fold.var]);
            let is_drawn = fold.op == Op::Gcd && !allowed.contains(found);
            let room = (allowed.count() - 1) / all.len() as Int;
            let wish = if is_drawn { allowed.lo + self.random.magnitude(room) } else { found };
            solver.settle(&mut narrow, fold.var, wish);
        }
        for (fold, var) in folds.into_iter().filter(|it| narrow[it.0.var].is_point()) {
            let (rows, span) = (present_rows(self.cursor(), scope, &fold.guards), narrow[var]);
            let mut values = self.input.columns[var].picked(rows.iter());
            let Some(found) = values.iter().map(Span::point).reduce(Span::hull) else { continue };
            if span.hull(found) != span {
                values.update_all(|value| span.place_like(value, found));
                self.fit_column(var, &mut values, span);
            }
            let wanted = narrow[fold.var].lo;
            let extreme = match fold.op {
                Op::Max => (0..values.len()).max_by_key(|&at| values.at(at)),
                Op::Min => (0..values.len()).min_by_key(|&at| values.at(at)),
                _ => None,
            };
            match extreme {
                Some(extreme) => values.set(extreme, wanted),
                None => self.fit_divisor(var, &mut values, span, wanted),
            }
            self.input.columns[var].place(rows.iter(), &values);
        }
    }

    fn fit_divisor(&mut self, var: VarId, values: &mut Column, span: Span, wanted: Int) {
        let common = |values: &Column| values.iter().fold(0, gcd);
        if wanted == 0 {
            return values.update_all(|_| 0);
        }
        let factors = span.cofactors(Span::point(wanted));
        if common(values) == wanted || factors.is_empty() {
            return;
        }
        values.update_all(|value| value / wanted);
        self.fit_column(var, values, factors);
        // Neighbouring numbers have no common divisor.
        if common(values) != 1 {
            let next = values.get(1).map_or(1, |it| if it < factors.hi { it + 1 } else { it - 1 });
            values.set(0, factors.clamp(next));
        }
        values.update_all(|value| value * wanted);
    }
}
