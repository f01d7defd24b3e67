//! What each value of a format is for, as far as the rules show it.

use std::collections::HashMap;

use crate::format::expr::{Expr, Op};
use crate::format::linear::Linear;
use crate::format::model::{
    Demand, Kind, Model, Node, Order, ROOT, ScopeId, ScopeKind, Total, VarId,
};
use crate::format::span::Int;
use crate::shapes::table::fits;
use crate::shapes::{Need, Shape, catalogue};

/// The sizes of a format that has nothing to count. They scale its numbers' digits.
const NOMINAL_SIZES: Int = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// A length, a count, or the upper bound of other values.
    Size,
    /// An end of an edge.
    End,
    /// `p` in `1 <= p < i`.
    Parent,
    /// It names a vertex of a tree or graph that is given elsewhere.
    Vertex,
    /// It names a place among the data: its upper bound is a size.
    Position,
}

#[derive(Debug)]
pub(crate) struct Roles {
    pub of: Vec<Role>,
    /// For each scope, the sizes that each of its rows chooses.
    pub sizes: Vec<Vec<VarId>>,
    /// The sizes that only add up to another, as in `a + b = n`, and count nothing themselves.
    pub parts: Vec<VarId>,
    /// For each value, the size that bounds it from above.
    pub anchors: Vec<Option<VarId>>,
    pub orders: Vec<Order>,
    /// For each scope, whether its words can be made without the solver.
    pub has_plain_words: Vec<bool>,
    /// Whether a rule names a single item, as `a[1] = 0` does.
    pub has_item_rules: bool,
    /// The repeat whose rows are whole test cases.
    pub cases: Option<ScopeId>,
    /// The size that `--size` names.
    pub principal: Option<VarId>,
    pub largest: Int,
    needs: Vec<Need>,
    pub fitting: Vec<&'static Shape>,
    /// The shapes that a seed may draw, with their weights and with rivals together.
    pub drawn: Vec<Vec<(&'static Shape, usize)>>,
}

impl Roles {
    pub fn new(model: &Model) -> Self {
        let mut of = vec![Role::Plain; model.vars.len()];
        let mut sizes = vec![Vec::new(); model.scopes.len()];
        let (all_sizes, parts) = size_vars(model);
        for &var in &all_sizes {
            of[var] = Role::Size;
            if !model.spans[var].is_point() && !is_tied(model, var, &all_sizes) {
                sizes[model.scope_of(var)].push(var);
            }
        }
        let anchors: Vec<_> = (0..of.len()).map(|var| anchor(model, &of, var, 0)).collect();
        let cases = test_cases(model, &sizes);
        let own_sizes = sizes.iter().skip(usize::from(cases.is_some())).flatten().copied();
        let greatest =
            own_sizes.clone().map(|var| model.spans[var].hi).filter(|&hi| hi <= 1 << 32).max();
        let principal = own_sizes.clone().find(|&var| {
            greatest.is_some_and(|most| (most / 16..=most).contains(&model.spans[var].hi))
        });
        let largest = principal.map_or(NOMINAL_SIZES, |var| model.spans[var].hi.max(1));
        let mut roles = Self {
            of,
            sizes,
            parts,
            anchors,
            orders: Vec::new(),
            has_plain_words: (0..model.scopes.len()).map(|it| model.has_plain_words(it)).collect(),
            has_item_rules: model.written().any(|it| !it.items().is_empty()),
            cases,
            principal,
            largest,
            needs: vec![Need::Nothing],
            fitting: Vec::new(),
            drawn: Vec::new(),
        };
        roles.find_structures(model);
        roles.find_needs(model);
        let fits = fits().filter(|(_, need, _)| roles.has(*need));
        let weights: HashMap<_, _> = fits.map(|(name, _, weight)| (name, weight)).collect();
        roles.fitting = catalogue().filter(|shape| weights.contains_key(shape.name)).collect();
        for drawn in roles.fitting.iter().map(|&shape| (shape, weights[shape.name])) {
            match roles.drawn.iter_mut().find(|rivals| rivals[0].0.rivals(drawn.0)) {
                _ if drawn.1 == 0 => {}
                Some(rivals) => rivals.push(drawn),
                None => roles.drawn.push(vec![drawn]),
            }
        }
        roles
    }

    pub fn has(&self, need: Need) -> bool {
        self.needs.contains(&need)
    }

    /// Whether the values of `scope` are chosen one by one, and not as columns.
    pub fn is_record(model: &Model, scope: ScopeId) -> bool {
        let holds_a_list = |&child: &ScopeId| model.scopes[child].kind != ScopeKind::Letters;
        scope == ROOT || model.scopes[scope].children.iter().any(holds_a_list)
    }

    pub fn is_grid(&self, model: &Model, scope: ScopeId) -> bool {
        model.scopes[scope].dimensions.len() > 1 || scope != ROOT && self.is_grid_line(model, scope)
    }

    /// Whether it is a number that counts and names nothing.
    pub fn is_free_number(&self, model: &Model, var: VarId) -> bool {
        self.of[var] == Role::Plain && model.is_number(var)
    }

    /// Whether `scope` is one line of a map that is written as a `repeat`.
    pub fn is_grid_line(&self, model: &Model, scope: ScopeId) -> bool {
        let (own, parent) = (&model.scopes[scope], model.scopes[scope].parent);
        let varies = |var: &VarId| model.vars[*var].kind == Kind::Index;
        own.kind != ScopeKind::Repeat
            && model.scopes[parent].kind == ScopeKind::Repeat
            && model.scopes[parent].children.len() == 1
            && model.chosen_vars(parent).all(|var| model.letters(var).is_some())
            && self.sizes[parent].is_empty()
            && matches!(&own.dimensions[..], [only] if !only.length.vars().iter().any(varies))
    }

    fn find_structures(&mut self, model: &Model) {
        // Each is the size that counts a structure's vertices, and the scope that gives its edges.
        let mut structures = Vec::new();
        for (edges, graph) in model.graphs() {
            edges.vars.iter().for_each(|&end| self.of[end] = Role::End);
            let size = graph.last.vars().first().copied();
            structures.extend(size.map(|size| (size, edges.scope, edges.guards.is_empty())));
        }
        for comparison in model.written().filter(|it| it.relation.is_order()) {
            let scope = &model.scopes[comparison.scope];
            let Some(var) = comparison.left.as_var().filter(|&var| self.of[var] == Role::Plain)
            else {
                continue;
            };
            let is_index = |expr: &Expr| scope.index.is_some_and(|index| *expr == Expr::Var(index));
            let is_by_index = match &comparison.right {
                Expr::Binary(Op::Add | Op::Sub, index, by) => {
                    is_index(index) && by.as_const().is_some()
                }
                bound => is_index(bound),
            };
            if is_by_index
                && scope.dimensions.len() == 1
                && model.vars[var].kind == Kind::Integer
                && model.scope_of(var) == comparison.scope
            {
                self.of[var] = Role::Parent;
                let size = scope.dimensions[0].length.vars().first().copied();
                structures.extend(size.map(|size| (size, comparison.scope, true)));
            }
        }
        for var in (0..self.of.len()).filter(|&var| model.vars[var].kind == Kind::Integer) {
            let (Role::Plain, Some(anchor)) = (self.of[var], self.anchors[var]) else { continue };
            let scope = model.scope_of(var);
            let is_list = |scope: ScopeId| model.scopes[scope].kind == ScopeKind::Array;
            let names_a_vertex = |&(size, edges, fills_it): &(VarId, ScopeId, bool)| {
                size == anchor && (edges != scope || !fills_it)
            };
            if is_list(scope) {
                continue;
            } else if structures.iter().any(names_a_vertex) {
                self.of[var] = Role::Vertex;
            } else if !Self::is_record(model, scope) && !structures.iter().any(|it| it.1 == scope) {
                self.of[var] = Role::Position;
            }
        }
        for comparison in model.written() {
            if let Some((a, b)) = comparison.left.as_var().zip(comparison.right.as_var())
                && model.scope_of(a) == model.scope_of(b)
                && [a, b].iter().all(|&var| {
                    matches!(self.of[var], Role::Plain | Role::Position) && model.is_number(var)
                })
            {
                self.orders.extend(model.order(a, b));
            }
        }
    }

    /// The first two of `vars` that may be the ends of edges, though no rule says so.
    pub fn links(&self, vars: &[VarId]) -> Option<[VarId; 2]> {
        let is_free = |&var: &VarId| self.of[var] == Role::Position && !self.is_ordered(var);
        let mut pairs = vars.windows(2).map(|pair| [pair[0], pair[1]]);
        pairs.find(|[a, b]| is_free(a) && is_free(b) && self.anchors[*a] == self.anchors[*b])
    }

    /// The coordinates among `vars`: those that a rule calls points, or else the first two numbers.
    pub fn point(&self, model: &Model, vars: &[VarId]) -> Option<[VarId; 2]> {
        let mut stated = model.properties.iter().filter(|it| matches!(it.demand, Demand::Point));
        if let Some(point) = stated.find(|point| point.vars.iter().all(|var| vars.contains(var))) {
            return Some(point.pair());
        }
        let is_free = |&var: &VarId| {
            matches!(self.of[var], Role::Plain | Role::Position)
                && model.is_number(var)
                && !self.is_ordered(var)
                && model.members(var).is_none()
        };
        let mut free = vars.iter().copied().filter(is_free);
        let pair = [free.next()?, free.next()?];
        let is_alike = self.of[pair[0]] == self.of[pair[1]] && self.links(&pair).is_none();
        (is_alike && model.scopes[model.scope_of(pair[0])].dimensions.len() == 1).then_some(pair)
    }

    fn is_ordered(&self, var: VarId) -> bool {
        self.orders.iter().any(|order| order.low == var || order.high == var)
    }

    fn find_needs(&mut self, model: &Model) {
        let mut needs = Vec::new();
        let mut note = |need: Need, holds: bool| needs.extend(holds.then_some(need));
        let mut lists = Vec::new();
        for (id, scope) in model.scopes.iter().enumerate() {
            let vars: Vec<_> = model.chosen_vars(id).collect();
            let is_record = Self::is_record(model, id);
            let is_list = !is_record && model.spans[scope.rows].hi > 1;
            let (is_grid, has_links) =
                (self.is_grid(model, id), is_list && self.links(&vars).is_some());
            let has_guards = vars.iter().any(|&var| model.vars[var].guard.is_some());
            note(Need::SizedRows, id != ROOT && !self.sizes[id].is_empty());
            note(Need::SeveralSizes, self.sizes[id].len() > 1);
            note(Need::Grid, is_grid);
            note(Need::Letters, is_grid);
            note(Need::Pairs, is_list && self.point(model, &vars).is_some());
            note(Need::Edges, has_links);
            note(Need::Graph, has_links);
            note(Need::Vertices, has_links && has_guards);
            for &var in &vars {
                let (role, span, alphabet) = (self.of[var], model.spans[var], model.alphabet(var));
                let (is_free, anchor) = (self.is_free_number(model, var), self.anchors[var]);
                let is_wide = is_free && span.abs().hi > 10_000;
                let is_column =
                    is_list && role == Role::Plain && model.vars[var].kind != Kind::Branch;
                let is_text = is_column && alphabet.len() > 1;
                let is_bits = is_column && is_free && !is_grid && span.count() == 2;
                let is_long = is_list && model.spans[scope.rows].hi >= 1000;
                let is_length = |size| scope.dimensions[0].length.vars() == [size];
                let counts =
                    |total: &Total| total.term.vars().contains(&var) && total.term_var != var;
                note(Need::Numbers, is_free);
                note(Need::Negatives, is_free && span.lo < 0);
                note(Need::WideNumbers, is_wide && (anchor.is_none() || span.hi > 1 << 24));
                note(Need::Keys, is_wide && is_long && span.count() >= 100_000);
                note(Need::List, is_column && !self.is_ordered(var));
                note(Need::NumberList, is_column && is_free && !self.is_ordered(var));
                note(Need::NumberGrid, is_grid && is_free && span.count() > 2);
                note(Need::Function, is_column && !is_grid && anchor.is_some_and(is_length));
                note(Need::Text, is_text && scope.dimensions.len() == 1 || is_bits);
                note(Need::Letters, is_text);
                note(Need::Brackets, is_text && ['(', '[', '{', '<'].contains(&alphabet[0]));
                note(Need::Marks, is_grid && model.totals_of(id).any(counts));
                note(Need::Edges, role == Role::Parent);
                note(Need::Vertices, role == Role::Vertex);
                note(Need::Ranges, is_list && (role == Role::Position || self.is_ordered(var)));
                note(Need::Branches, model.vars[var].kind == Kind::Branch);
                note(Need::Parameters, is_record && role != Role::Size && model.is_number(var));
                if is_column && !is_grid {
                    let is_in_list =
                        id != ROOT && scope.parent != ROOT && self.cases != Some(scope.parent);
                    let has_twin = lists.iter().any(|&other| are_alike(model, var, other));
                    note(Need::Relatives, is_in_list || has_twin);
                    lists.push(var);
                }
            }
        }
        for property in &model.properties {
            note(Need::Points, matches!(property.demand, Demand::Point));
            note(Need::Keyword, matches!(property.demand, Demand::Like(_)));
            let Demand::Graph(graph) = &property.demand else { continue };
            let has_weights =
                model.chosen_vars(property.scope).any(|var| self.is_free_number(model, var));
            note(Need::Edges, true);
            note(Need::Graph, !graph.class.is_tree());
            note(Need::WeightedGraph, has_weights && !graph.class.is_forest());
        }
        note(Need::Cases, self.cases.is_some());
        self.needs.extend(needs);
    }
}

/// Whether a value of one could stand in the other.
pub(super) fn are_alike(model: &Model, a: VarId, b: VarId) -> bool {
    let (own, other) = (model.spans[a], model.spans[b]);
    model.vars[a].kind == model.vars[b].kind
        && own.meet(other).count() >= own.hull(other).count() / 4
}

/// All sizes, and those among them that are parts of a sum.
fn size_vars(model: &Model) -> (Vec<VarId>, Vec<VarId>) {
    let dimensions = model.scopes.iter().flat_map(|scope| &scope.dimensions);
    let mut sizes: Vec<_> = dimensions.flat_map(|dimension| dimension.length.vars()).collect();
    let depth = |var: VarId| model.scopes[model.scope_of(var)].depth;
    for comparison in model.written().filter(|it| it.relation.is_order()) {
        // A bound of 2^n scales with n. In `a <= b`, neither is a size.
        let is_plain = comparison.right.as_var().is_some();
        let bounds = |&size: &VarId| {
            comparison.left.vars().iter().any(|&var| {
                model.vars[var].kind.is_chosen()
                    && (depth(var) > depth(size) || !is_plain && var > size && depth(size) == 0)
            })
        };
        sizes.extend(comparison.right.vars().into_iter().filter(bounds));
    }
    let (counting, mut parts) = (sizes.clone(), Vec::new());
    for comparison in model.equalities() {
        if comparison.vars().iter().any(|var| sizes.contains(var)) {
            let terms =
                Linear::difference(&comparison.left, &comparison.right).unwrap_or_default().terms;
            let is_part =
                |var: &VarId| !counting.contains(var) && model.vars[*var].kind == Kind::Integer;
            let own: Vec<_> = terms.iter().filter_map(|it| it.0.as_var()).filter(is_part).collect();
            if own.len() > 1 {
                parts.extend(own);
            }
            sizes.extend(comparison.vars());
        }
    }
    sizes.retain(|&var| {
        matches!(model.vars[var].kind, Kind::Integer | Kind::Word(_) | Kind::Count)
            && model.spans[var].hi > 0
    });
    sizes.sort_unstable();
    sizes.dedup();
    (sizes, parts)
}

/// Whether earlier sizes leave it no choice, as in `len(s) = n`.
fn is_tied(model: &Model, var: VarId, sizes: &[VarId]) -> bool {
    model.equalities().any(|comparison| {
        let vars = comparison.vars();
        vars.iter().max() == Some(&var)
            && vars.iter().min() != Some(&var)
            && vars.iter().all(|var| sizes.contains(var))
    })
}

fn anchor(model: &Model, roles: &[Role], var: VarId, depth: usize) -> Option<VarId> {
    let bounds = model.written().filter(|it| it.relation.is_order() && it.left == Expr::Var(var));
    bounds.flat_map(|comparison| comparison.right.vars()).find_map(|bound| match roles[bound] {
        Role::Size => Some(bound),
        _ if depth < 3 => anchor(model, roles, bound, depth + 1),
        _ => None,
    })
}

fn test_cases(model: &Model, sizes: &[Vec<VarId>]) -> Option<ScopeId> {
    let Some(Node::Repeat { scope, body, .. }) = model.layout.last() else { return None };
    let is_whole = model.chosen_vars(ROOT).count() <= 1 && model.scopes[ROOT].children.len() == 1;
    (is_whole && body.len() > 1 && !sizes[*scope].is_empty()).then_some(*scope)
}
