//! Rules between the rows of a list, met by construction.
//!
//! One sweep down the rows and one back up narrow each value to what leaves room for all the other
//! rows. The values are then chosen from the top, each as near to its target as that allows.

mod links;
mod targets;

use std::collections::HashSet;
use std::ops::Range;

use self::links::{Links, Ranges};
use self::targets::Target;
use super::builder::{Builder, Built, Stuck};
use super::roles::{Role, Roles};
use crate::format::input::Cursor;
use crate::format::model::{ScopeId, VarId};
use crate::format::solver::{Solver, Spans};
use crate::format::span::{Int, Span};

/// How often rows are drawn again without getting any further than before.
const MOST_RETREATS: usize = 24;
/// How many values are tried for one that must differ from all before it.
const MOST_NEIGHBOURS: Int = 64;

impl Builder<'_> {
    /// Returns the values that it has fixed.
    pub fn chain(
        &mut self,
        scope: ScopeId,
        rows: Range<usize>,
        spans: &Spans,
    ) -> Built<Vec<VarId>> {
        let Some(links) = Links::of(self, scope, rows.clone(), spans) else {
            return Ok(Vec::new());
        };
        self.reserve(0, links.bytes().saturating_mul(4))?;
        for &var in &links.chosen {
            if Roles::is_record(self.model, scope) || self.roles.of[var] == Role::Size {
                let values = self.pool(var, rows.len(), spans[var]);
                self.input.columns[var].write(rows.start, values.iter());
            }
        }
        let mut ranges = links.ranges(rows.len());
        self.sweep(&links, &mut ranges, 0..rows.len())?;
        self.sweep(&links, &mut ranges, (0..rows.len()).rev())?;
        // What rises or falls is placed first, so that a width cannot take the room of later rows.
        let (mut first, mut second): (Vec<_>, Vec<_>) =
            self.targets(&links, &ranges).into_iter().partition(|target| target.way != 0);
        if first.is_empty() || links.looks_far {
            first.append(&mut second);
        }
        self.choose(&links, &mut ranges, &first)?;
        if !second.is_empty() {
            self.sweep(&links, &mut ranges, (0..rows.len()).rev())?;
            self.choose(&links, &mut ranges, &second)?;
        }
        Ok(links.chosen)
    }

    fn sweep(
        &mut self,
        links: &Links,
        ranges: &mut Ranges,
        positions: impl Iterator<Item = usize>,
    ) -> Built {
        let (mut spans, mut rules) = (Vec::new(), Vec::new());
        for position in positions {
            self.check_time()?;
            self.rows[links.scope] = links.rows.start + position;
            links.rules_at(self.cursor(), position, false, &mut rules);
            if !links.narrow(ranges, position, &rules, &mut spans) {
                return Err(Stuck::In(links.scope));
            }
        }
        Ok(())
    }

    fn choose(&mut self, links: &Links, ranges: &mut Ranges, targets: &[Target]) -> Built {
        let (open, mut taken) = (ranges.clone(), HashSet::new());
        let (mut spans, mut rules) = (Vec::new(), Vec::new());
        let (mut position, mut furthest, mut retreats) = (0, 0, 0);
        while position < links.rows.len() {
            self.check_time()?;
            let row = links.rows.start + position;
            self.rows[links.scope] = row;
            links.rules_at(self.cursor(), position, true, &mut rules);
            ranges.row_mut(position).copy_from_slice(open.row(position));
            links.load(ranges, position, &mut spans);
            let cursor = Cursor { model: self.model, input: &self.input, rows: &self.rows };
            let solver = Solver { model: &links.model, comparisons: &rules, cursor: Some(&cursor) };
            let present = || targets.iter().filter(|target| cursor.has(target.var));
            let is_placed = solver.propagate(&mut spans)
                && present().all(|target| {
                    let (var, allowed) = (target.var, spans[target.var]);
                    let wanted = match retreats {
                        0 => target.within(position, allowed, open.row(position)[target.column]),
                        _ => self.random.int(allowed),
                    };
                    let mut near = (0..MOST_NEIGHBOURS).flat_map(|step| {
                        [wanted.saturating_add(step), wanted.saturating_sub(step)]
                    });
                    let is_free = |value| !target.is_distinct || !taken.contains(&(var, value));
                    let wanted = near.find(|&value| allowed.contains(value) && is_free(value));
                    wanted.and_then(|it| solver.settle(&mut spans, var, it)).is_some_and(is_free)
                });
            if is_placed {
                let values: Vec<_> = present().map(|it| (it, spans[it.var].lo)).collect();
                for (target, value) in values {
                    self.input.columns[target.var].set(row, value);
                    spans[target.var] = Span::point(value);
                    taken.extend(target.is_distinct.then_some((target.var, value)));
                }
                links.store(ranges, position, &spans);
                position += 1;
                if position > furthest {
                    (furthest, retreats) = (position, 0);
                }
                continue;
            }
            retreats += 1;
            if retreats > MOST_RETREATS {
                return Err(Stuck::In(links.scope));
            }
            position = position.saturating_sub(retreats / 4 + 1);
            for target in targets {
                for value in self.input.columns[target.var].range(links.rows.start + position..row)
                {
                    taken.remove(&(target.var, value));
                }
            }
        }
        Ok(())
    }
}
