//! Meets the rules about single items, once a whole array is there.

use std::collections::HashSet;
use std::ops::Range;

use super::builder::{Builder, Built};
use crate::format::check::mirrored_cells;
use crate::format::model::{Comparison, Demand, Property, ScopeId, VarId};
use crate::format::solver::Spans;
use crate::format::span::{Int, Span};

impl Builder<'_> {
    /// For rules such as `a[1] = 0` and `d[i][i] = 0`.
    pub fn pin_items(&mut self, scope: ScopeId, rows: Range<usize>, spans: &Spans) -> Built {
        let model = self.model;
        let mut pinned = HashSet::new();
        for comparison in model.written().filter(|_| self.roles.has_item_rules) {
            // The first line of a table has every value of `i`.
            let places = match comparison.scope {
                own if own == scope && model.picks_cells(comparison) => {
                    self.cursor().lengths(scope).and_then(|mut lengths| lengths.pop()).unwrap_or(0)
                }
                own => usize::from(own == model.scopes[scope].parent),
            };
            let items = comparison.items().into_iter().filter(|it| model.scope_of(it.0) == scope);
            for (array, indices) in items {
                for place in 0..places {
                    self.rows[scope] = rows.start + place;
                    let Ok(row) = self.cursor().item_row(array, indices) else { continue };
                    if !self.cursor().holds(comparison) {
                        self.check_time()?;
                        let others = rows.clone().filter(|it| !pinned.contains(&(array, *it)));
                        self.pin(comparison, array, row, others, spans[array]);
                    }
                    pinned.insert((array, row));
                }
            }
        }
        Ok(())
    }

    pub fn mirror(&mut self, scope: ScopeId, rows: Range<usize>) {
        let properties = self.model.properties_of(scope);
        for property in properties.filter(|it| matches!(it.demand, Demand::Symmetric)) {
            let cells = &mut self.input.columns[property.vars[0]];
            for (lower, upper) in mirrored_cells(rows.len()) {
                cells.set(rows.start + lower, cells.at(rows.start + upper));
            }
        }
    }

    /// An exchange with another row keeps what the whole column must satisfy, unless it is sorted.
    fn pin(
        &mut self,
        comparison: &Comparison,
        array: VarId,
        row: usize,
        others: impl Iterator<Item = usize>,
        span: Span,
    ) {
        let model = self.model;
        let scope = model.scope_of(array);
        let sorts = |it: &Property| matches!(it.demand, Demand::Sorted) && it.vars.contains(&array);
        let is_sorted = model.properties_of(scope).any(sorts);
        let is_collective =
            model.properties_of(scope).any(|it| !matches!(it.demand, Demand::Symmetric))
                || model.totals_of(scope).next().is_some();
        for other in others.take_while(|_| is_collective && !is_sorted) {
            self.input.columns[array].swap(row, other);
            if self.cursor().holds(comparison) {
                return;
            }
            self.input.columns[array].swap(row, other);
        }
        let cursor = self.cursor();
        let sides = [&comparison.left, &comparison.right].map(|it| cursor.value(it).unwrap_or(0));
        let old = cursor.input.columns[array].at(row);
        let gap = sides[0].saturating_sub(sides[1]);
        let near = [old.saturating_sub(gap), old.saturating_add(gap), old].into_iter();
        let near = near.flat_map(|value| [value, value.saturating_add(1), value.saturating_sub(1)]);
        for value in near.chain([span.lo, span.hi]).filter(|&value| span.contains(value)) {
            self.input.columns[array].set(row, value);
            if self.cursor().holds(comparison) {
                if is_sorted {
                    self.keep_sorted_around(array, row);
                }
                return;
            }
        }
        self.input.columns[array].set(row, old);
    }

    /// Pushes the neighbours of a pinned item out of its way.
    fn keep_sorted_around(&mut self, array: VarId, row: usize) {
        let rows = self.cursor().occurrence(self.model.scope_of(array));
        let (column, gap) =
            (&mut self.input.columns[array], Int::from(self.model.is_distinct(array)));
        for later in row + 1..rows.end {
            column.set(later, column.at(later).max(column.at(later - 1).saturating_add(gap)));
        }
        for earlier in (rows.start..row).rev() {
            column.set(earlier, column.at(earlier).min(column.at(earlier + 1).saturating_sub(gap)));
        }
    }
}
