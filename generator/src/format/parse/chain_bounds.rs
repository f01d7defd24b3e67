//! What rules between neighbouring rows say of a whole list: n disjoint intervals need room for n.

use crate::format::expr::{Expr, Op};
use crate::format::linear::Linear;
use crate::format::model::{Demand, Model, Relation, RuleId, ScopeId, VarId};
use crate::format::span::Int;

const MOST_STEPS: usize = 24;
const MOST_BOUNDS: usize = 16;
/// How many steps within a row a chain may take, as from `l` to `r`.
const LONGEST_PATH: usize = 3;

/// `from + gap <= to`, where each end is a value and the number of rows that it looks back.
struct Step {
    from: (VarId, usize),
    to: (VarId, usize),
    gap: Expr,
    rule: RuleId,
}

/// Expressions that are at most zero in every input, each with the rule that it comes from.
pub(super) fn chain_bounds(model: &Model) -> Vec<(RuleId, Expr)> {
    let mut bounds = Vec::new();
    for scope in (1..model.scopes.len()).filter(|&it| model.scopes[it].dimensions.len() == 1) {
        let (steps, rows) = (steps(model, scope), Expr::Var(model.scopes[scope].rows));
        for link in steps.iter().filter(|step| step.from.1 + step.to.1 == 1) {
            let is_rising = link.from.1 == 1;
            let least = end(model, link.to.0, is_rising);
            let most = end(model, link.from.0, !is_rising);
            for width in paths(&steps, link.to.0, link.from.0, LONGEST_PATH) {
                let between = rows.clone().minus(1).times(link.gap.clone().plus(width.clone()));
                let excess = least.clone().plus(width).plus(between).minus(most.clone());
                bounds
                    .push((link.rule, Expr::binary(Op::Min, rows.clone(), 1.into()).times(excess)));
            }
        }
    }
    bounds.truncate(MOST_BOUNDS);
    bounds
}

fn steps(model: &Model, scope: ScopeId) -> Vec<Step> {
    let is_own = |var: VarId| model.scope_of(var) == scope;
    if !model.written().any(|it| it.items().iter().any(|&(array, _)| is_own(array))) {
        return Vec::new();
    }
    let mut steps = Vec::new();
    for property in model.properties_of(scope).filter(|it| it.guards.is_empty()) {
        let var = property.vars[0];
        if matches!(property.demand, Demand::Sorted) && model.letters(var).is_none() {
            let gap = Int::from(model.is_distinct(var)).into();
            steps.push(Step { from: (var, 1), to: (var, 0), gap, rule: property.rule });
        }
    }
    let place = |term: &Expr| match term {
        Expr::Var(var) => is_own(*var).then_some((*var, 0)),
        _ => model.neighbour(scope, term).filter(|&(_, back)| back == 1),
    };
    // Any other value of a row adds no less than it does at its own extreme.
    let bounded = |term: &Expr| match place(term) {
        Some((var, _)) => Some(Expr::Within(var)),
        None => {
            (term.items().is_empty() && !term.vars().into_iter().any(is_own)).then(|| term.clone())
        }
    };
    for comparison in model.written().filter(|it| it.scope == scope && it.guards.is_empty()) {
        // A rule lapses in each row in which one of its items does not exist.
        let mut lapses = false;
        for side in [&comparison.left, &comparison.right] {
            side.walk(&mut |it| lapses |= matches!(it, Expr::Item(..)) && place(it).is_none());
        }
        for sum in Linear::inequalities(comparison).iter().filter(|_| !lapses) {
            let with =
                |wanted: Int| sum.terms.iter().filter(move |it| it.1 == wanted).map(|it| &it.0);
            for (from, to) in with(1).flat_map(|from| with(-1).map(move |to| (from, to))) {
                let mut others = sum.terms.iter().filter(|(term, _)| term != from && term != to);
                let gap = others.try_fold(Expr::Const(sum.constant), |gap, (term, factor)| {
                    Some(gap.plus(bounded(term)?.times(*factor)))
                });
                if let (Some(from), Some(to), Some(gap)) = (place(from), place(to), gap)
                    && comparison.items().is_empty() == (from.1 + to.1 == 0)
                {
                    steps.push(Step { from, to, gap, rule: comparison.rule });
                }
            }
        }
    }
    steps.truncate(MOST_STEPS);
    steps
}

/// The least that `to` exceeds `from` by within one row, along each way between them.
fn paths(steps: &[Step], from: VarId, to: VarId, longest: usize) -> Vec<Expr> {
    if from == to {
        return vec![0.into()];
    }
    let onward = steps.iter().filter(|it| longest > 0 && it.from == (from, 0) && it.to.1 == 0);
    let through = |step: &Step| {
        let (rest, gap) = (paths(steps, step.to.0, to, longest - 1), step.gap.clone());
        rest.into_iter().map(move |rest| rest.plus(gap.clone()))
    };
    onward.flat_map(through).collect()
}

/// The first or the last item, as a rule such as `x[1] = 0` gives it.
fn end(model: &Model, var: VarId, is_first: bool) -> Expr {
    let dimension = &model.scopes[model.scope_of(var)].dimensions[0];
    let offset = if is_first { 0.into() } else { dimension.length.clone().minus(1) };
    let wanted = dimension.first.clone().plus(offset);
    let parent = model.scopes[model.scope_of(var)].parent;
    let equalities = model
        .written()
        .filter(|it| it.relation == Relation::Equal && it.scope == parent && it.items().len() == 1);
    let mut sides = equalities.flat_map(|it| [(&it.left, &it.right), (&it.right, &it.left)]);
    let stated = sides.find(|(item, value)| {
        let is_unguarded = |var: &VarId| model.vars[*var].guard.is_none();
        matches!(item, Expr::Item(array, index) if *array == var
            && Linear::difference(&index[0], &wanted) == Some(Linear::default()))
            && value.vars().iter().all(is_unguarded)
    });
    stated.map_or(Expr::Within(var), |(_, value)| value.clone())
}
