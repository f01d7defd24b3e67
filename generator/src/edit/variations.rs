//! Random changes, which keep most of what made an input worth having.

use super::change::{Change, Original, RowOrder};
use super::deferred::Edit;
use super::places::Places;
use crate::Format;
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
    let (row, other, fresh) = (random.below(column.len()), random.pick(column), random.int(span));
    let (value, nearby) = (column[row], [column[row] - 1, column[row] + 1]);
    let with =
        span.clamp(random.pick(&[nearby[0], nearby[1], other, other, fresh, span.lo, span.hi, 0]));
    Some(match random.one_in(4) {
        true => Change::Replace { value, with },
        false => Change::Set { var, rows: row..row + 1, value: with },
    })
}
