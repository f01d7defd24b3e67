//! The changes that can be made to an input's values.

use std::ops::Range;
use std::sync::Arc;

use super::deferred::{Edit, Edited};
use super::places::{Places, free_numbers};
use crate::Format;
use crate::format::input::Input;
use crate::format::model::{Kind, ScopeId, VarId};
use crate::format::read::read;
use crate::format::span::Int;
use crate::format::write::write;

pub(super) enum Change {
    Drop(Places),
    Set {
        var: VarId,
        rows: Range<usize>,
        value: Int,
    },
    /// Each is a value, a row and what it becomes.
    Put(Vec<(VarId, usize, Int)>),
    /// A size in this row of its scope grows by one, and each list that it counts repeats an item.
    Grow {
        size: VarId,
        row: usize,
        place: usize,
    },
    /// Every number with this value, so that ties stay.
    Replace {
        value: Int,
        with: Int,
    },
    /// Every number becomes the smallest that keeps its sign and its order among the others.
    Ranks,
    Halves,
    /// Whole rows of a scope that holds no other.
    Rows {
        scope: ScopeId,
        rows: Range<usize>,
        order: RowOrder,
    },
}

#[derive(Clone, Copy)]
pub(super) enum RowOrder {
    Sorted,
    Reversed,
    CopiesOf(usize),
}

/// A legal input, which edits share.
pub(super) struct Original {
    pub format: Format,
    pub input: Input,
}

impl Original {
    pub fn read(format: &Format, input: &[u8]) -> Option<Arc<Self>> {
        Some(Arc::new(Self { format: format.clone(), input: read(format.model(), input).ok()? }))
    }

    /// `is_wanted` has the last word on a legal result.
    pub fn edit(self: &Arc<Self>, change: Change, is_wanted: fn(&Self, &Input) -> bool) -> Edit {
        let original = self.clone();
        Edit(Box::new(move || {
            let model = original.format.model();
            let input = write(model, &original.changed(&change)?);
            let values = read(model, &input).ok().filter(|values| is_wanted(&original, values))?;
            Some(Edited { input, size: original.format.size_in(&values) })
        }))
    }

    fn changed(&self, change: &Change) -> Option<Input> {
        let (model, old) = (self.format.model(), &self.input);
        match *change {
            Change::Drop(ref places) => places.taken_from(&self.format, old),
            // The values of another line would be missing.
            Change::Set { var, ref rows, .. }
                if model.vars[var].kind == Kind::Branch && rows.len() > 1 =>
            {
                None
            }
            Change::Set { var, ref rows, value } => {
                let mut new = old.clone();
                new.columns[var].update(rows.clone(), |_| value);
                // A value that only the new choice has is 0 so far, which may be out of its bounds.
                let is_of_choice = |&it: &VarId| {
                    model.vars[it].guard.is_some_and(|it| it.branch == var && it.admits(value))
                };
                for own in model.chosen_vars(model.scope_of(var)).filter(is_of_choice) {
                    new.columns[own]
                        .update(rows.start..rows.start + 1, |it| model.spans[own].clamp(it));
                }
                Some(new)
            }
            Change::Put(ref cells) => {
                let mut new = old.clone();
                cells.iter().for_each(|&(var, row, value)| new.columns[var].set(row, value));
                Some(new)
            }
            Change::Grow { size, row, place } => self.grown(size, row, place),
            Change::Replace { value, with } => {
                self.mapped(|old| if old == value { with } else { old })
            }
            Change::Halves => self.mapped(|old| old / 2 + old % 2),
            Change::Ranks => {
                let numbers = free_numbers(&self.format).flat_map(|var| old.columns[var].iter());
                let mut all: Vec<_> = numbers.chain([0]).collect();
                all.sort_unstable();
                all.dedup();
                let rank = |value: Int| all.partition_point(|&other| other < value) as Int;
                self.mapped(|old| rank(old) - rank(0))
            }
            Change::Rows { scope, ref rows, order } => {
                let (vars, mut from) =
                    (Vec::from_iter(model.chosen_vars(scope)), Vec::from_iter(rows.clone()));
                let values = |row: usize| vars.iter().map(move |&var| old.columns[var].at(row));
                match order {
                    RowOrder::Sorted => from.sort_by(|&a, &b| values(a).cmp(values(b))),
                    RowOrder::Reversed => from.reverse(),
                    RowOrder::CopiesOf(row) => from.fill(row),
                }
                let mut new = old.clone();
                for &var in &vars {
                    new.columns[var]
                        .write(rows.start, from.iter().map(|&row| old.columns[var].at(row)));
                }
                Some(new)
            }
        }
    }

    fn grown(&self, size: VarId, row: usize, place: usize) -> Option<Input> {
        let (model, mut new) = (self.format.model(), self.input.clone());
        new.columns[size].update(row..row + 1, |size| size + 1);
        for &id in &model.scopes[model.scope_of(size)].children {
            let (scope, rows) = (&model.scopes[id], self.input.rows(id, row));
            if scope.sides_of(&[size]) == 0 {
                continue;
            }
            let is_plain = scope.children.is_empty() && scope.dimensions.len() == 1;
            let copied = rows.start + place.checked_rem(rows.len()).filter(|_| is_plain)?;
            for var in model.chosen_vars(id) {
                let old = Some(&self.input.columns[var]).filter(|old| copied < old.len())?;
                new.columns[var] =
                    old.range(0..copied + 1).chain(old.range(copied..old.len())).collect();
            }
            new.starts[id][row + 1..].iter_mut().for_each(|start| *start += 1);
        }
        Some(new)
    }

    fn mapped(&self, change: impl Fn(Int) -> Int) -> Option<Input> {
        let mut new = self.input.clone();
        for var in free_numbers(&self.format) {
            let span = self.format.model().spans[var];
            new.columns[var].update_all(|value| span.clamp(change(value)));
        }
        Some(new)
    }

    /// The values that a change may set. A word's length and a count follow from other values.
    pub fn settable(&self) -> Vec<VarId> {
        let vars = self.format.model().vars.iter().enumerate();
        let is_settable =
            |kind: &Kind| kind.is_chosen() && !matches!(kind, Kind::Word(_) | Kind::Count);
        let mut vars: Vec<_> = vars.filter(|(_, var)| is_settable(&var.kind)).collect();
        vars.sort_by_key(|(_, var)| var.scope);
        vars.into_iter().map(|(id, _)| id).collect()
    }

    /// The longest occurrence of each scope that holds no other.
    pub fn lists(&self) -> Vec<(ScopeId, Range<usize>)> {
        let scopes = &self.format.model().scopes;
        let longest = |id: ScopeId| {
            let all = self.input.starts[id].windows(2).map(|it| it[0]..it[1]);
            Some((id, all.max_by_key(Range::len).filter(|rows| rows.len() > 1)?))
        };
        (1..scopes.len()).filter(|&id| scopes[id].children.is_empty()).filter_map(longest).collect()
    }
}

/// The other one of `pair`, if `value` is one of them.
pub(super) fn other<T: Copy + PartialEq>(value: T, pair: [T; 2]) -> T {
    pair.iter().position(|&it| it == value).map_or(value, |at| pair[1 - at])
}
