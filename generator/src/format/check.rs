//! The rules that relate an input's values to each other.

use std::cmp::Ordering;

use super::column::{Column, hash};
use super::expr::{Expr, Op};
use super::graph::broken_graph;
use super::input::{Cursor, Input, Rows, each_row, find_row, present_rows};
use super::model::{Comparison, Demand, Kind, Model, Property, ScopeId, Total, VarId};
use super::polygon::wrong_corner;
use super::span::Int;
use super::write::show;
use crate::primes::is_prime;

pub(super) struct Fault {
    pub place: FaultSite,
    pub cause: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FaultSite {
    /// A value, in a row of its scope.
    Value(VarId, usize),
    /// Where a scope begins, in a row of its parent.
    Start(ScopeId, usize),
}

pub(super) fn is_checked_while_read(model: &Model, comparison: &Comparison) -> bool {
    comparison.constant_bound().is_some_and(|(var, bound)| {
        let var = &model.vars[var];
        var.kind.is_chosen() && var.stated.meet(bound) == var.stated
    })
}

/// The first fault against each rule. Also fills in the totals.
pub(super) fn faults(model: &Model, input: &mut Input) -> Vec<Fault> {
    for total in &model.totals {
        let mut sums = Column::default();
        each_row(model, input, model.scope_of(total.var), |cursor| sums.push(sum(cursor, total)));
        input.columns[total.var] = sums;
    }
    let mut faults = Vec::new();
    for comparison in model.written().filter(|it| !is_checked_while_read(model, it)) {
        faults.extend(find_row(model, input, comparison.scope, |cursor| {
            (!cursor.holds(comparison)).then(|| broken_comparison(cursor, comparison))
        }));
    }
    for property in &model.properties {
        let fault = broken_property(model, input, property);
        faults.extend(fault.map(|(place, what)| Fault {
            place,
            cause: format!("{what}, which breaks {}", model.cite(property.rule)),
        }));
    }
    faults
}

/// Over the occurrence in the cursor's row of the parent.
pub(crate) fn sum(cursor: Cursor, total: &Total) -> Int {
    let all = cursor.input.rows(total.scope, cursor.rows[cursor.model.scope_of(total.var)]);
    // A map's marks are counted in a million cells, several times for each input.
    if let (Expr::Binary(Op::Same, var, counted), []) = (&total.term, &total.guards[..])
        && let Some((var, counted)) = var.as_var().zip(counted.as_const())
        && all.end <= cursor.input.columns[var].len()
    {
        return cursor.input.columns[var].range(all).filter(|&item| item == counted).count() as Int;
    }
    let mut rows = cursor.rows.to_vec();
    let mut sum: Option<Int> = None;
    for row in all {
        rows[total.scope] = row;
        let cursor = Cursor { rows: &rows, ..cursor };
        if cursor.passes(&total.guards) {
            let Ok(term) = cursor.value(&total.term) else { continue };
            // Starting a fold from its first term makes a lone divisor positive.
            let known = sum.unwrap_or(if total.op == Op::Add { 0 } else { term });
            sum = Some(total.op.apply(known, term).unwrap_or(known.saturating_add(term)));
        }
    }
    sum.unwrap_or(0)
}

fn broken_comparison(cursor: Cursor, comparison: &Comparison) -> Fault {
    let model = cursor.model;
    let mut vars = comparison.vars();
    vars.sort_unstable();
    vars.dedup();
    let (mut facts, mut places) = (Vec::new(), Vec::new());
    let words = comparison.words().into_iter().flatten();
    let word = |wanted: Expr| {
        let text = cursor.text(words.clone().find(|word| **word == wanted)?).ok()?;
        Some(format!("{:?}", abridged(text)))
    };
    for var in vars {
        let (row, total) =
            (cursor.rows[model.scope_of(var)], model.totals.iter().find(|it| it.var == var));
        let kind = &model.vars[total.map_or(var, |total| total.term_var)].kind;
        facts.push(match word(Expr::Var(var)) {
            Some(word) => format!("{} is {word}", model.vars[var].name),
            None => format!("{} is {}", model.label(var), show(kind, cursor.get(var))),
        });
        let depth = model.scopes[model.scope_of(var)].depth;
        match total {
            Some(total) => places.push((depth, 0, FaultSite::Start(total.scope, row))),
            None if model.vars[var].kind == Kind::Index => {}
            None => places.push((depth, var, FaultSite::Value(var, row))),
        }
    }
    for (array, indices) in comparison.items() {
        let Ok(row) = cursor.item_row(array, indices) else { continue };
        let word = word(Expr::Item(array, indices.to_vec()));
        let index = |index: &Expr| format!("[{}]", cursor.value(index).unwrap_or(0));
        let (var, indices) = (&model.vars[array], indices.iter().map(index).collect::<String>());
        let value = word.unwrap_or_else(|| show(&var.kind, cursor.input.columns[array].at(row)));
        facts.push(format!("{}{indices} is {value}", var.name));
        places.push((0, array, FaultSite::Value(array, row)));
    }
    let last = places.into_iter().max_by_key(|&(depth, var, _)| (depth, var));
    Fault {
        place: last.map_or(FaultSite::Start(comparison.scope, 0), |(.., place)| place),
        cause: format!("{}, which breaks {}", facts.join(" and "), model.cite(comparison.rule)),
    }
}

fn abridged(mut text: impl Iterator<Item = char>) -> String {
    let mut start: String = text.by_ref().take(40).collect();
    start.extend(text.next().map(|_| '…'));
    start
}

fn broken_property(
    model: &Model,
    input: &Input,
    property: &Property,
) -> Option<(FaultSite, String)> {
    let Property { vars, scope, guards, demand, .. } = property;
    let at = |row: usize, what: &str| {
        let spelled = |&var: &VarId| {
            let kind = &model.vars[model.letters(var).unwrap_or(var)].kind;
            let letters = input.spelling(model, var, row).take(40);
            letters.map(|value| show(kind, value)).collect::<String>()
        };
        let values: Vec<_> = vars.iter().map(spelled).collect();
        let first = vars.iter().copied().min().unwrap_or_default();
        (FaultSite::Value(first, row), format!("{} {what}", values.join(" ")))
    };
    match demand {
        Demand::Point | Demand::Like(_) => return None,
        Demand::Prime => {
            return find_row(model, input, *scope, |cursor| {
                let is_fine = !cursor.passes(guards) || is_prime(cursor.get(vars[0]));
                (!is_fine).then(|| at(cursor.rows[*scope], "is not prime"))
            });
        }
        _ => {}
    }
    let parent = model.scopes[*scope].parent;
    find_row(model, input, parent, |cursor| {
        let start = FaultSite::Start(*scope, cursor.rows[parent]);
        if let Demand::Wording(wording) = demand {
            let (alphabet, word) =
                (model.alphabet(vars[0]), input.columns[vars[0]].range(cursor.occurrence(*scope)));
            let what = wording.fault(alphabet, word.clone()).filter(|_| cursor.passes(guards))?;
            return Some((
                start,
                format!("{:?} {what}", abridged(word.map(|it| alphabet[it as usize]))),
            ));
        }
        let rows = present_rows(cursor, *scope, guards);
        let pairs = || Vec::from_iter(rows.iter().map(|row| input.pair(property.pair(), row)));
        Some(match demand {
            Demand::Symmetric => {
                let value = |cell: usize| input.columns[vars[0]].at(rows.at(cell));
                let (lower, _) = mirrored_cells(rows.len()).find(|&(a, b)| value(a) != value(b))?;
                at(rows.at(lower), "differs from its mirror image")
            }
            Demand::Convex => {
                let wrong = wrong_corner(&pairs())?;
                at(rows.at(wrong), "is flat, bends the wrong way or starts a second round")
            }
            Demand::Sorted => {
                let is_falling = |&(a, b): &_| compare_rows(model, input, vars, a, b).is_gt();
                let (_, later) = rows.iter().zip(rows.iter().skip(1)).find(is_falling)?;
                at(later, "is less than the one before")
            }
            Demand::Distinct => at(repeated_row(model, input, vars, &rows)?, "appears again"),
            Demand::Graph(graph) if cursor.has(graph.vertices) => {
                let (first, last) =
                    (cursor.value(&graph.first).ok()?, cursor.value(&graph.last).ok()?);
                match broken_graph(&pairs(), first, last, graph.class)? {
                    (Some(edge), what) => at(rows.at(edge), &what),
                    (None, what) => (start, what),
                }
            }
            _ => return None,
        })
    })
}

/// Each place below the diagonal of a square of `count` cells, with its image above.
pub(crate) fn mirrored_cells(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let side = count.isqrt();
    (0..side).flat_map(move |y| (0..y).map(move |x| (y * side + x, x * side + y)))
}

pub(crate) fn compare_rows(
    model: &Model,
    input: &Input,
    vars: &[VarId],
    a: usize,
    b: usize,
) -> Ordering {
    let order = |&var: &VarId| input.spelling(model, var, a).cmp(input.spelling(model, var, b));
    vars.iter().map(order).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

/// The first of `rows` whose values an earlier one has too.
pub(crate) fn repeated_row(
    model: &Model,
    input: &Input,
    vars: &[VarId],
    rows: &Rows,
) -> Option<usize> {
    // Sorting by a hash reads the columns once and in order. Only rows that share one are compared.
    let hash = |row| hash(vars.iter().flat_map(|&var| input.spelling(model, var, row)));
    let mut keyed: Vec<_> = rows.iter().map(|row| (hash(row), row)).collect();
    keyed.sort_unstable_by_key(|it| it.0);
    let order = |a: usize, b: usize| compare_rows(model, input, vars, a, b);
    let repeats = keyed.chunk_by_mut(|a, b| a.0 == b.0).filter_map(|alike| {
        alike.sort_unstable_by(|a, b| order(a.1, b.1).then(a.cmp(b)));
        alike.windows(2).filter(|it| order(it[0].1, it[1].1).is_eq()).map(|it| it[1].1).min()
    });
    repeats.min()
}
