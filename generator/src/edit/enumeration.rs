//! Every legal input, smallest first.
//!
//! The inputs come in levels. In a level each value is one of its first few, counted from zero or
//! from the bound nearest to zero, and each level allows more than the one before. A level is
//! walked like an odometer: an input is filled from a list of choices, and the last choice that can
//! go up does. A level in which no value lacked any of its choices holds every input.

use super::deferred::Edited;
use crate::Format;
use crate::format::input::{Cursor, Input};
use crate::format::model::{Demand, Kind, Model, ROOT, ScopeId, VarId};
use crate::format::read::read;
use crate::format::span::{Int, Span};
use crate::format::write::write;

/// A longer input is not small.
const MOST_ROWS: usize = 300;
/// So many values may be chosen for each input that is asked for, since most may be illegal.
const STEPS_PER_INPUT: usize = 200;

/// The smallest inputs of a format.
pub struct Enumeration {
    /// No two are the same.
    pub inputs: Vec<Edited>,
    /// The format allows no other input.
    pub is_complete: bool,
}

impl Format {
    /// At most `most` inputs, smallest first. Asking for more only adds to the end of the list.
    pub fn smallest_inputs(&self, most: usize) -> Enumeration {
        let (model, mut inputs) = (self.model(), Vec::new());
        let (mut steps, mut done, mut breadth) = (most.saturating_mul(STEPS_PER_INPUT), 0, 1);
        // A real number has several spellings, of which only one is written.
        let has_reals = model.vars.iter().any(|var| matches!(var.kind, Kind::Real(_)));
        loop {
            let (mut level, mut choices, mut is_cut) = (Vec::new(), Vec::new(), false);
            loop {
                let (input, rows) = (Input::new(model), vec![0; model.scopes.len()]);
                let mut walk = Walk { model, input, rows, choices, used: 0, breadth, is_cut };
                let is_filled = walk.fill(ROOT, 0..1).is_some();
                (choices, is_cut) = (walk.choices, walk.is_cut);
                if is_filled && (done == 0 || choices.iter().any(|choice| choice.rank >= done)) {
                    let input = write(model, &walk.input);
                    let size = read(model, &input).map(|values| self.size_in(&values));
                    level.extend(size.ok().map(|size| Edited { input, size }));
                }
                steps = steps.saturating_sub(walk.used + 1);
                if steps == 0 || inputs.len() + level.len() > most {
                    return Enumeration { inputs, is_complete: false };
                }
                while choices.pop_if(|last| last.rank + 1 >= last.count).is_some() {}
                match choices.last_mut() {
                    Some(last) => last.rank += 1,
                    None => break,
                }
            }
            level.sort_by_key(|it| (it.size, it.input.len()));
            inputs.extend(level);
            if !is_cut {
                return Enumeration { inputs, is_complete: !has_reals };
            }
            (done, breadth) = (breadth, breadth.saturating_add((breadth / 2).max(1)));
            if breadth == Int::MAX {
                return Enumeration { inputs, is_complete: false };
            }
        }
    }
}

struct Choice {
    rank: Int,
    count: Int,
}

/// The filling of one input. It stops at the first value that breaks a rule.
struct Walk<'a> {
    model: &'a Model,
    input: Input,
    rows: Vec<usize>,
    choices: Vec<Choice>,
    used: usize,
    breadth: Int,
    /// Some input has been left out of this level.
    is_cut: bool,
}

impl Walk<'_> {
    fn cursor(&self) -> Cursor<'_> {
        Cursor { model: self.model, input: &self.input, rows: &self.rows }
    }

    fn fill(&mut self, id: ScopeId, rows: std::ops::Range<usize>) -> Option<()> {
        let (model, scope) = (self.model, &self.model.scopes[id]);
        for (row, index) in rows.clone().zip(self.cursor().indices(id)) {
            self.rows[id] = row;
            scope.index.inspect(|&var| self.input.columns[var].push(index));
            for var in model.chosen_vars(id) {
                let is_present = self.cursor().has(var);
                let value = if is_present { self.choose(model.spans[var]) } else { 0 };
                self.input.columns[var].push(value);
                (!is_present || self.may_be_legal(var, rows.start)).then_some(())?;
            }
            for &child in &scope.children {
                // A length that cannot be told yet may still belong to a legal input.
                let (start, count) = (self.input.row_count(child), self.cursor().row_count(child));
                let Some(count) = count.filter(|&it| start.saturating_add(it) <= MOST_ROWS) else {
                    self.is_cut = true;
                    return None;
                };
                self.input.starts[child].push(start + count);
                self.fill(child, start..start + count)?;
            }
        }
        Some(())
    }

    /// The values go 0, 1, -1, 2, -2 and so on, as far as the span has them.
    fn choose(&mut self, span: Span) -> Int {
        if self.used == self.choices.len() {
            self.is_cut |= span.count() > self.breadth;
            self.choices.push(Choice { rank: 0, count: span.count().min(self.breadth) });
        }
        let (rank, origin) = (self.choices[self.used].rank, span.clamp(0));
        self.used += 1;
        let both_ways = (span.hi - origin).min(origin - span.lo);
        match rank.saturating_sub(both_ways) {
            far if far > both_ways && span.hi - origin > both_ways => origin + far,
            far if far > both_ways => origin - far,
            _ if rank % 2 == 1 => origin + rank / 2 + 1,
            _ => origin - rank / 2,
        }
    }

    /// Checks what can be checked already, which only saves work.
    fn may_be_legal(&self, var: VarId, first_row: usize) -> bool {
        let (model, cursor, scope) = (self.model, self.cursor(), self.model.scope_of(var));
        let is_known =
            |&var: &VarId| self.input.columns[var].len() > self.rows[model.scope_of(var)];
        let is_broken = model.written().any(|rule| {
            rule.scope == scope
                && !cursor.holds(rule)
                && rule.vars().iter().chain(rule.guards.iter().map(|it| &it.branch)).all(is_known)
        });
        let column = &self.input.columns[var];
        let mut earlier = column.range(first_row..column.len());
        let Some(value) = earlier.next_back() else { return true };
        let is_plain = model.letters(var).is_none() && model.vars[var].guard.is_none();
        let mut own = model.properties.iter().filter(|it| it.vars == [var] && it.guards.is_empty());
        let breaks_a_property = own.any(|it| match it.demand {
            Demand::Distinct => earlier.clone().any(|it| it == value),
            Demand::Sorted => earlier.clone().next_back() > Some(value),
            _ => false,
        });
        !(is_broken || is_plain && breaks_a_property)
    }
}
