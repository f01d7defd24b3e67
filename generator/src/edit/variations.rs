//! Random changes, which keep most of what made an input worth having.

use super::change::{Change, Original, RowOrder, other};
use super::deferred::Edit;
use super::places::Places;
use crate::Format;
use crate::format::input::find_row;
use crate::format::model::{Kind, VarId};
use crate::format::span::Int;
use crate::random::Random;

impl Format {
    /// Endless random edits of `input`, each by one change; none if `input` is not legal.
    pub fn variations(&self, input: &[u8], seed: u64) -> impl Iterator<Item = Edit> + Send + use<> {
        let (original, mut random) = (Original::read(self, input), Random::new(seed, input.len()));
        std::iter::from_fn(move || {
            let original = original.as_ref()?;
            let change = any_change(original, &mut random).unwrap_or(Change::Halves);
            Some(original.edit(change, |old, new| old.input.columns != new.columns))
        })
    }
}

fn any_change(original: &Original, random: &mut Random) -> Option<Change> {
    fn any<T>(mut all: Vec<T>, random: &mut Random) -> Option<T> {
        (!all.is_empty()).then(|| all.swap_remove(random.below(all.len())))
    }
    let Original { format, input } = original;
    if random.one_in(8)
        && let Some(whole) = any(Places::whole_sizes(format, input), random)
    {
        let place = any(whole.places.clone().collect(), random)?;
        return Some(Change::Drop(Places { places: place..place + 1, ..whole }));
    }
    if random.one_in(6)
        && let Some(Places { size, at, places, .. }) =
            any(Places::whole_sizes(format, input), random)
    {
        let row = at[format.model().scope_of(size)];
        return Some(Change::Grow { size, row, place: random.below(places.len()) });
    }
    if random.one_in(4)
        && let Some((scope, all)) = any(original.lists(), random)
    {
        let start = random.within(all.start..=all.end - 2);
        let (rows, copied) =
            (start..random.within(start + 2..=all.end), random.within(all.start..=all.end - 1));
        let order =
            random.pick(&[RowOrder::Sorted, RowOrder::Reversed, RowOrder::CopiesOf(copied)]);
        return Some(Change::Rows { scope, rows, order });
    }
    let mut vars = original.settable();
    vars.retain(|&var| !format.is_size(var) && !input.columns[var].is_empty());
    let var = any(vars, random)?;
    let (column, span) = (&input.columns[var], format.model().spans[var]);
    if column.len() > 1 && format.model().vars[var].kind != Kind::Branch && random.one_in(3) {
        let cells = rearranged(original, var, random).into_iter();
        return Some(Change::Put(cells.map(|(row, value)| (var, row, value)).collect()));
    }
    let (row, other, fresh) =
        (random.below(column.len()), column.at(random.below(column.len())), random.int(span));
    let (value, nearby) = (column.at(row), [column.at(row) - 1, column.at(row) + 1]);
    let with =
        span.clamp(random.pick(&[nearby[0], nearby[1], other, other, fresh, span.lo, span.hi, 0]));
    Some(match random.one_in(4) {
        true => Change::Replace { value, with },
        false => Change::Set { var, rows: row..row + 1, value: with },
    })
}

/// New values for some rows of `var`. They keep its sum, its set of values or its pattern of ties,
/// which is what most promises and most rare answers rest on.
fn rearranged(original: &Original, var: VarId, random: &mut Random) -> Vec<(usize, Int)> {
    let (model, column) = (original.format.model(), &original.input.columns[var]);
    let (scope, [a, b]) = (model.scope_of(var), [(); 2].map(|()| random.below(column.len())));
    // The first line of a table, or the first of several lists.
    let width = find_row(model, &original.input, model.scopes[scope].parent, |cursor| {
        cursor.lengths(scope)?.pop().filter(|width| (1..column.len()).contains(width))
    });
    let moved = |from: &dyn Fn(usize) -> usize| {
        (0..column.len()).filter_map(|row| Some((row, column.get(from(row))?))).collect()
    };
    let values = [column.at(a), column.at(b)];
    match (random.below(5), width) {
        (0, Some(width)) => {
            moved(&|row| other(row / width, [a / width, b / width]) * width + row % width)
        }
        (1, Some(width)) => {
            moved(&|row| row / width * width + other(row % width, [a % width, b % width]))
        }
        (2, _) => (0..).zip(column.iter().map(|it| other(it, values))).collect(),
        (3, _) => {
            let amount = random.magnitude(column.at(a) - model.spans[var].lo).max(1);
            vec![(a, column.at(a) - amount), (b, column.at(b).saturating_add(amount))]
        }
        _ => vec![(a, column.at(b)), (b, column.at(a))],
    }
}
