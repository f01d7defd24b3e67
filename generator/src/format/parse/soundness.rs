//! Refuses rules that contradict each other, leave a value unbounded, or allow too much.

use std::collections::BTreeSet;

use crate::format::MOST_VALUES;
use crate::format::error::{FormatError, Lack};
use crate::format::expr::{Expr, Op};
use crate::format::linear::{Linear, is_unsolvable};
use crate::format::model::{Comparison, Demand, Kind, Model, ROOT, Relation, RuleId, Var, VarId};
use crate::format::polygon::LARGEST_COORDINATE;
use crate::format::solver::{Search, Solver, Spans};
use crate::format::span::{INFINITY, Int, Span};

/// Each `!=` costs two eliminations, so only the first few are tried.
const MOST_UNEQUAL: usize = 4;
/// A condition on a value with more possibilities than this gives no bounds.
const MOST_CASES: Int = 64;

/// What each value can be.
pub(super) fn spans(model: &Model) -> Result<Spans, FormatError> {
    let all = model.scopes[ROOT].comparisons.clone();
    let Some(spans) = consistent(model, &all) else { return Err(contradiction(model, all)) };
    for (var, span) in spans.iter().enumerate().filter(|(var, _)| model.vars[*var].kind.is_chosen())
    {
        let is_counted = matches!(model.vars[var].kind, Kind::Word(_) | Kind::Count);
        let missing = match (span.lo == -INFINITY, span.hi == INFINITY) {
            (true, true) => "no bounds",
            (true, false) => "no lower bound",
            (false, true) => "no upper bound",
            (false, false) if is_counted && !has_lower_bound(model, var) && span.lo == 0 => {
                "no lower bound"
            }
            (false, false) => continue,
        };
        let (name, line) = (model.label(var), model.rules[model.vars[var].rule].line);
        let lack = if span.hi == INFINITY { Lack::Upper } else { Lack::Lower };
        return Err(FormatError::new(line, format_args!("`{name}` has {missing}"))
            .lacking(lack(model.vars[var].name.clone()))
            .example(format_args!("1 <= {name} <= 1000, on a line below `where`")));
    }
    for (id, scope) in model.scopes.iter().enumerate().skip(1) {
        let solver = Solver::new(model, ROOT);
        let lengths = scope.dimensions.iter().map(|it| solver.span(&spans, &it.length).hi);
        let longest = lengths.max().unwrap_or(0).min(spans[scope.rows].hi);
        let most = longest.max(most_rows(model, &spans, id));
        if most > MOST_VALUES as Int {
            let rule = &model.rules[scope.rule];
            let cause = format_args!(
                "`{}` may hold {most} values, and the limit is {MOST_VALUES}; bound its size",
                rule.text
            );
            return Err(FormatError::new(rule.line, cause)
                .lacking(Lack::Size)
                .example("n * m <= 1e6"));
        }
    }
    for polygon in model.properties.iter().filter(|it| matches!(it.demand, Demand::Convex)) {
        if polygon.vars.iter().any(|&var| spans[var].abs().hi > LARGEST_COORDINATE) {
            let cause = "the coordinates of a convex polygon have at most 18 digits";
            return Err(FormatError::new(model.rules[polygon.rule].line, cause)
                .example("abs(x), abs(y) <= 1e18"));
        }
    }
    Ok(spans)
}

fn has_lower_bound(model: &Model, var: usize) -> bool {
    model.written().any(|it| {
        it.right.vars().contains(&var) || it.relation == Relation::Equal && it.vars().contains(&var)
    })
}

/// The rows of one occurrence when its lengths are as large as they can be, one after the other.
fn most_rows(model: &Model, spans: &Spans, scope: usize) -> Int {
    let (solver, mut spans) = (Solver::new(model, ROOT), spans.clone());
    let scope = &model.scopes[scope];
    for var in scope.dimensions.iter().flat_map(|dimension| dimension.length.vars()) {
        let most = spans[var].hi;
        solver.settle(&mut spans, var, most);
    }
    spans[scope.rows].lo
}

/// `None` only if it is proven that no input meets these comparisons.
fn consistent(model: &Model, comparisons: &[usize]) -> Option<Spans> {
    // Bounds from plain numbers come from the comparisons, so that a contradiction can name them.
    let widest = |var: &Var| match var.kind {
        Kind::Integer | Kind::Real(_) => Span::ALL,
        Kind::Word(_) | Kind::Count => Span::at_least(var.stated.lo.min(1)),
        _ => var.stated,
    };
    let mut spans: Spans = model.vars.iter().map(widest).collect();
    let solver = Solver { comparisons, ..Solver::new(model, ROOT) };
    if !solver.propagate(&mut spans) || is_refuted(model, comparisons, &spans) {
        return None;
    }
    // Fixing a value of one row says nothing of the other rows, which these comparisons speak of.
    let of_one_row =
        comparisons.iter().copied().filter(|&it| is_of_one_row(&model.comparisons[it]));
    let of_one_row: Vec<_> = of_one_row.collect();
    let of_one_row = Solver { comparisons: &of_one_row, ..solver };
    split_cases(of_one_row, &mut spans);
    for var in 0..spans.len() {
        let solver = if model.scope_of(var) == ROOT { solver } else { of_one_row };
        let is_sure =
            model.vars[var].guard.is_none() && solver.has_rows(&spans, model.scope_of(var));
        let Span { lo, hi } = spans[var];
        if !is_sure || !model.vars[var].kind.is_chosen() || lo == -INFINITY || hi == INFINITY {
            continue;
        }
        for is_upward in [true, false] {
            let span = spans[var];
            match solver.search(&spans, var, span, is_upward) {
                Search::Found(found) if is_upward => spans[var].lo = found[var].lo,
                Search::Found(found) => spans[var].hi = found[var].hi,
                Search::Impossible => return None,
                Search::GaveUp => {}
            }
        }
    }
    solver.propagate(&mut spans).then_some(spans)
}

/// Under `if t = 1: x <= 5` and `if t = 2: x <= 9`, only trying each `t` shows that `x` is bounded.
fn split_cases(solver: Solver, spans: &mut Spans) {
    let model = solver.model;
    let rules = solver.comparisons.iter().map(|&it| &model.comparisons[it]);
    let conditional = rules.filter(|it| matches!(it.left, Expr::Binary(Op::Or, ..)));
    let named = BTreeSet::from_iter(conditional.flat_map(Comparison::vars));
    for &var in &named {
        let (Var { scope, guard, .. }, span) = (&model.vars[var], spans[var]);
        let case = |value: Int| {
            let mut case = spans.clone();
            let is_possible = solver.restrict(&mut case, var, Span::point(value));
            (is_possible && case[model.scopes[*scope].rows].hi > 0).then_some(case)
        };
        let values = (span.lo..=span.hi).take_while(|_| span.count() <= MOST_CASES);
        let cases: Vec<_> = values.filter_map(case).collect();
        // Only a value that never exists without this one is narrowed.
        let follows = |other: &&VarId| {
            model.encloses(*scope, model.scope_of(**other))
                && (guard.is_none() || *guard == model.vars[**other].guard)
        };
        for &other in named.iter().filter(follows) {
            spans[other] =
                cases.iter().map(|it| it[other]).reduce(Span::hull).unwrap_or(spans[other]);
        }
    }
}

fn is_of_one_row(comparison: &Comparison) -> bool {
    let mut is_of_all = false;
    for side in [&comparison.left, &comparison.right] {
        side.walk(&mut |part| is_of_all |= matches!(part, Expr::Within(_) | Expr::Item(..)));
    }
    !is_of_all
}

/// Narrowing would take a step for each value to refute `a < b` with `b <= a`, or `2 * a = 2 * b + 1`.
fn is_refuted(model: &Model, comparisons: &[usize], spans: &Spans) -> bool {
    let solver = Solver::new(model, ROOT);
    let sure = comparisons.iter().map(|&position| &model.comparisons[position]).filter(|it| {
        it.guards.is_empty()
            && it.constant_bound().is_none()
            && is_of_one_row(it)
            && solver.has_rows(spans, it.scope)
    });
    let mut known: Vec<_> = sure.clone().flat_map(Linear::inequalities).collect();
    let has_rows =
        |var: VarId| model.vars[var].guard.is_none() && solver.has_rows(spans, model.scope_of(var));
    let rows_of = |var: VarId| Expr::Var(model.scopes[model.scope_of(var)].rows);
    let sums = model.totals.iter().filter(|it| it.op == Op::Add && it.guards.is_empty());
    for total in sums.filter(|it| has_rows(it.term_var)) {
        let (sum, Span { lo, hi }) = (Expr::Var(total.var), spans[total.term_var]);
        let [least, most] = [lo, hi].map(|each| rows_of(total.term_var).times(each));
        known.extend(Linear::difference(&least, &sum).filter(|_| lo > -INFINITY));
        known.extend(Linear::difference(&sum, &most).filter(|_| hi < INFINITY));
    }
    // The rules hold in every row, and so in the one with the greatest of some distinct values.
    let greatest = model.properties.iter().filter_map(|property| {
        let (&[var], Demand::Distinct) = (&property.vars[..], &property.demand) else {
            return None;
        };
        let is_stated = comparisons.iter().any(|&it| model.comparisons[it].rule == property.rule);
        let least = rows_of(var).minus(1).plus(spans[var].lo);
        Linear::difference(&least, &Expr::Var(var)).filter(|_| {
            is_stated && has_rows(var) && model.letters(var).is_none() && spans[var].lo > -INFINITY
        })
    });
    let greatest: Vec<_> = greatest.collect();
    let unequal = sure.filter(|it| it.relation == Relation::Unequal).take(MOST_UNEQUAL);
    let unequal: Vec<_> = unequal
        .filter_map(|it| {
            let less = |a: &Expr, b: &Expr| Linear::difference(&a.clone().plus(1), b);
            Some([less(&it.left, &it.right)?, less(&it.right, &it.left)?])
        })
        .collect();
    let mut terms: Vec<Expr> = Vec::new();
    for (term, _) in
        known.iter().chain(unequal.as_flattened()).chain(&greatest).flat_map(|it| &it.terms)
    {
        if !terms.contains(term) {
            terms.push(term.clone());
        }
    }
    for term in &terms {
        let mut bound = |term: &Expr, Span { lo, hi }: Span| {
            known.extend(Linear::difference(&lo.into(), term).filter(|_| lo > -INFINITY));
            known.extend(Linear::difference(term, &hi.into()).filter(|_| hi < INFINITY));
        };
        bound(term, solver.span(spans, term));
        if let Expr::Binary(Op::Div, whole, by) = term
            && let Some(divisor @ 1..) = by.as_const()
        {
            bound(&Expr::Binary(Op::Rem, whole.clone(), by.clone()), Span::new(0, divisor - 1));
        }
    }
    let rules_out =
        |side: &Linear| is_unsolvable([&known[..], std::slice::from_ref(side)].concat());
    unequal.iter().any(|sides| sides.iter().all(rules_out))
        || greatest.iter().any(rules_out)
        || is_unsolvable(known.clone())
}

/// Names rules that contradict each other, and none that could be left out.
fn contradiction(model: &Model, mut comparisons: Vec<usize>) -> FormatError {
    let rule_of = |position: &usize| model.comparisons[*position].rule;
    for rule in 0..model.rules.len() {
        let others: Vec<_> = comparisons.iter().copied().filter(|it| rule_of(it) != rule).collect();
        if others.len() < comparisons.len() && consistent(model, &others).is_none() {
            comparisons = others;
        }
    }
    let mut rules: Vec<RuleId> = comparisons.iter().map(rule_of).collect();
    // Being prime is no comparison, but it narrows the search for a value all the same.
    let vars: Vec<_> =
        comparisons.iter().flat_map(|&position| model.comparisons[position].vars()).collect();
    let primes = model.properties.iter().filter(|it| matches!(it.demand, Demand::Prime));
    rules.extend(primes.filter(|it| vars.contains(&it.vars[0])).map(|it| it.rule));
    rules.sort_by_key(|&rule| (model.rules[rule].line.wrapping_sub(1), rule));
    rules.dedup();
    let cited: Vec<_> = rules.iter().map(|&rule| model.cite(rule)).collect();
    let line = rules.last().map_or(0, |&rule| model.rules[rule].line);
    let together = if cited.len() > 1 { " at once" } else { "" };
    FormatError::new(line, format_args!("no input can meet {}{together}", cited.join(" and ")))
}
