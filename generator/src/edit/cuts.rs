//! The changes that make an input simpler, the boldest first.
//!
//! Test cases, rows, vertices and queries go first, and then values are lowered. But a failure may
//! need thousands of items, and trying to drop each would take all the time that there is. So a long
//! input gets only its boldest drops before its columns are simplified whole, and the finer drops
//! then take turns with the values.

use std::iter::{once_with, successors};
use std::ops::Range;
use std::sync::Arc;

use super::change::{Change, Original, RowOrder};
use super::deferred::Edit;
use super::pieces::{Sequence, in_turn, pieces};
use super::places::Places;
use crate::Format;
use crate::format::input::Input;
use crate::format::model::{Model, ROOT, VarId};
use crate::format::span::Int;

/// An input with a list of this many rows is long, and so many of its drops are bold.
const LONG: usize = 64;
const BOLD_DROPS: usize = 14;
/// The sizes of later test cases wait until those of so many are done with.
const MOST_IN_TURN: usize = 64;
/// So many of a long list's simplest rows are tried in the place of all the others.
const COPIED_ROWS: usize = 6;

impl Format {
    /// Edits that make `input` simpler, the boldest first; none if `input` is not legal.
    ///
    /// Taking one after another comes to an end. Which are offered may change between releases.
    pub fn cuts(&self, input: &[u8]) -> impl Iterator<Item = Edit> + Send + use<> {
        Original::read(self, input).into_iter().flat_map(|original| {
            changes(&original).map(move |change| original.edit(change, is_simpler))
        })
    }
}

/// A map is simplest when it is empty, and any other value when it is nearest to zero.
fn simplest(model: &Model, var: VarId) -> Int {
    let empty = model.alphabet(var).iter().position(|&letter| letter == '.');
    model.spans[var].clamp(empty.unwrap_or(0) as Int)
}

fn distance(value: Int, simplest: Int) -> u128 {
    value.abs_diff(simplest).saturating_mul(2).saturating_add(u128::from(value < 0))
}

/// Fewer rows come first, then simpler values, and then the same values in an earlier order.
fn is_simpler(Original { format, input: old }: &Original, new: &Input) -> bool {
    let model = format.model();
    let weight = |input: &Input| {
        let rows: usize = (0..model.scopes.len()).map(|scope| input.row_count(scope)).sum();
        let chosen = (0..model.vars.len()).filter(|&var| model.vars[var].kind.is_chosen());
        let distances = chosen.flat_map(|var| {
            let simplest = simplest(model, var);
            input.columns[var].iter().map(move |value| distance(value, simplest))
        });
        (rows, distances.fold(0, u128::saturating_add))
    };
    (weight(new), &new.columns) < (weight(old), &old.columns)
}

fn changes(original: &Arc<Original>) -> Sequence<Change> {
    // Most steps end at an early drop, and so never list the rest.
    let later = |list: fn(&Original) -> Sequence<Change>| {
        let original = original.clone();
        once_with(move || list(&original)).flatten()
    };
    let (plain, summed) = (|| later(|it| drops(it, false)), || later(|it| drops(it, true)));
    let is_long = original.lists().iter().any(|(_, rows)| rows.len() >= LONG);
    let bold = if is_long { BOLD_DROPS } else { usize::MAX };
    let mut fine: Vec<_> =
        original.settable().into_iter().map(|var| lowerings(original, var)).collect();
    if is_long {
        fine.extend([plain(), summed()].map(|drops| Box::new(drops.skip(bold)) as _));
    }
    let first = plain().take(bold).chain(summed().take(bold)).chain(later(whole_lists));
    Box::new(first.chain([Change::Ranks, Change::Halves]).chain(in_turn(fine)))
}

fn drops(Original { format, input }: &Original, keeps_sums: bool) -> Sequence<Change> {
    let sequences = Places::whole_sizes(format, input).into_iter().map(|whole| {
        let corners = whole.corners(format);
        Box::new(pieces(whole.places.len()).flat_map(move |places| {
            let places = Places { places, keeps_sums, ..whole.clone() };
            // A piece at the start of one side of a square may also be at the end of another.
            let corners = if places.places.start == 0 { corners } else { 1 };
            (0..corners).map(move |mirrored| Change::Drop(Places { mirrored, ..places.clone() }))
        })) as _
    });
    let mut first: Vec<Sequence<_>> = sequences.collect();
    let later = first.split_off(first.len().min(MOST_IN_TURN));
    Box::new(in_turn(first).chain(later.into_iter().flatten()))
}

/// Where only some of a long list's rows matter, these bring them together or make every row one.
fn whole_lists(original: &Original) -> Sequence<Change> {
    let (model, columns, mut changes) =
        (original.format.model(), &original.input.columns, Vec::new());
    for (scope, rows) in original.lists().into_iter().filter(|(_, rows)| rows.len() >= LONG) {
        let vars: Vec<_> =
            model.chosen_vars(scope).map(|var| (var, simplest(model, var))).collect();
        for &(var, least) in &vars {
            let values = [least, least + 1, least - 1].into_iter();
            let set = |value| Change::Set { var, rows: 0..columns[var].len(), value };
            changes.extend(values.filter(|&it| model.spans[var].contains(it)).map(set));
        }
        let mut by_weight = Vec::from_iter(rows.clone());
        let distances = |row: usize| {
            vars.iter().map(move |&(var, least)| distance(columns[var].at(row), least))
        };
        by_weight.sort_by_cached_key(|&row| distances(row).fold(0, u128::saturating_add));
        let simple = successors(Some(0), |place| Some(3 * place + 1)).take(COPIED_ROWS);
        let copies =
            simple.filter_map(|place| by_weight.get(place)).map(|&row| RowOrder::CopiesOf(row));
        let orders = copies.chain([RowOrder::Sorted]);
        changes.extend(orders.map(|order| Change::Rows { scope, rows: rows.clone(), order }));
    }
    Box::new(changes.into_iter())
}

/// Runs of a column set to its simplest value, and then each value closer to that by halves.
fn lowerings(original: &Arc<Original>, var: VarId) -> Sequence<Change> {
    let (model, whole, each) = (original.format.model(), original.clone(), original.clone());
    let (simplest, scope) = (simplest(model, var), model.scope_of(var));
    let rows = original.input.row_count(scope);
    let differs = move |rows: &Range<usize>| {
        whole.input.columns[var].range(rows.clone()).any(|it| it != simplest)
    };
    let runs =
        pieces(rows).filter(differs).map(move |rows| Change::Set { var, rows, value: simplest });
    let singles = (0..rows).flat_map(move |row| {
        let value = each.input.columns[var].at(row);
        let steps = successors(Some(value - simplest), |step| Some(step / 2));
        let closer = steps.take_while(|&step| step != 0).map(move |step| value - step);
        let small = [1, 2].map(|step| simplest + step * (value - simplest).signum());
        let is_nearer = move |lower: &Int| lower.abs_diff(simplest) < value.abs_diff(simplest);
        let lower =
            small.into_iter().filter(is_nearer).chain((value < 0).then_some(-value)).chain(closer);
        lower.flat_map(move |with| {
            let everywhere =
                (scope != ROOT || with != simplest).then_some(Change::Replace { value, with });
            [Change::Set { var, rows: row..row + 1, value: with }].into_iter().chain(everywhere)
        })
    });
    Box::new(runs.chain(singles))
}
