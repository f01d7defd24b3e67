//! What the other parts ask of a model.

use super::expr::{Expr, Op};
use super::model::{
    Comparison, Demand, Graph, Kind, Model, Order, Origin, Property, ROOT, Relation, Rule, RuleId,
};
use super::model::{ScopeId, Total, VarId};
use super::span::Int;

impl Model {
    /// How a rule orders the two values, if one does.
    pub fn order(&self, a: VarId, b: VarId) -> Option<Order> {
        let orders = self.written().filter(|it| it.relation.is_order()).filter_map(|comparison| {
            let (low, high) = comparison.left.as_var().zip(comparison.right.as_var())?;
            let gap = Int::from(comparison.relation == Relation::Less);
            [(a, b), (b, a)].contains(&(low, high)).then_some(Order { low, high, gap })
        });
        orders.max_by_key(|order| order.gap)
    }

    /// The value and how many rows it looks back, if `item` is one such as `a[i - 1]` of `scope`.
    pub fn neighbour(&self, scope: ScopeId, item: &Expr) -> Option<(VarId, usize)> {
        let Expr::Item(array, indices) = item else { return None };
        let [Expr::Binary(Op::Sub, index, back)] = &indices[..] else { return None };
        let back = usize::try_from(back.as_const()?).ok().filter(|&back| back > 0)?;
        (self.scope_of(*array) == scope && index.as_var()? == self.scopes[scope].index?)
            .then_some((*array, back))
    }

    pub fn is_distinct(&self, var: VarId) -> bool {
        self.properties.iter().any(|it| matches!(it.demand, Demand::Distinct) && it.vars == [var])
    }

    pub fn is_number(&self, var: VarId) -> bool {
        matches!(self.vars[var].kind, Kind::Integer | Kind::Real(_))
    }

    pub fn graphs(&self) -> impl Iterator<Item = (&Property, &Graph)> {
        self.properties.iter().filter_map(|property| match &property.demand {
            Demand::Graph(graph) => Some((property, graph)),
            _ => None,
        })
    }

    pub fn scope_of(&self, var: VarId) -> ScopeId {
        self.vars[var].scope
    }

    /// `scope`, its parent, and so on up to the root.
    pub fn ancestry(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + '_ {
        std::iter::successors(Some(scope), |&scope| {
            (scope != ROOT).then(|| self.scopes[scope].parent)
        })
    }

    pub fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        self.ancestry(inner).any(|scope| scope == outer)
    }

    /// The values of `scope` that an input states.
    pub fn chosen_vars(&self, scope: ScopeId) -> impl Iterator<Item = VarId> + '_ {
        self.scopes[scope].vars.iter().copied().filter(|&var| self.vars[var].kind.is_chosen())
    }

    pub fn properties_of(&self, scope: ScopeId) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(move |property| property.scope == scope)
    }

    /// Its sums and counts.
    pub fn totals_of(&self, scope: ScopeId) -> impl Iterator<Item = &Total> {
        self.totals.iter().filter(move |total| total.scope == scope && total.op == Op::Add)
    }

    pub fn folds_of(&self, scope: ScopeId) -> impl Iterator<Item = &Total> {
        self.totals.iter().filter(move |total| total.scope == scope && total.op != Op::Add)
    }

    /// The numbers that `is one of` lists for it.
    pub fn members(&self, var: VarId) -> Option<&[Int]> {
        self.written().find_map(|comparison| match &comparison.left {
            Expr::Among(inner, members) if inner.as_var() == Some(var) => Some(&members[..]),
            _ => None,
        })
    }

    pub fn written(&self) -> impl Iterator<Item = &Comparison> {
        self.comparisons.iter().filter(|comparison| comparison.origin == Origin::Written)
    }

    /// Whether it is about a few items of a table, as `d[i][i] = 0` is, and not about each one.
    pub fn picks_cells(&self, comparison: &Comparison) -> bool {
        let scope = &self.scopes[comparison.scope];
        let is_of_item =
            |var: &VarId| self.scope_of(*var) == comparison.scope && Some(*var) != scope.index;
        scope.dimensions.len() > 1
            && !comparison.vars().iter().any(is_of_item)
            && comparison.items().iter().any(|(array, _)| self.scope_of(*array) == comparison.scope)
    }

    /// Those that tie values to each other, and not to an array's item.
    pub fn equalities(&self) -> impl Iterator<Item = &Comparison> {
        self.written().filter(|it| it.relation == Relation::Equal && it.items().is_empty())
    }

    /// Empty unless `var` is a character.
    pub fn alphabet(&self, var: VarId) -> &[char] {
        if let Kind::Char(alphabet) = &self.vars[var].kind { alphabet } else { &[] }
    }

    /// The value that holds the letters, if `var` is a word.
    pub fn letters(&self, var: VarId) -> Option<VarId> {
        if let Kind::Word(letters) = self.vars[var].kind { Some(letters) } else { None }
    }

    /// The name as a rule about its number would spell it.
    pub fn label(&self, var: VarId) -> String {
        let name = &self.vars[var].name;
        if self.letters(var).is_some() { format!("len({name})") } else { name.clone() }
    }

    pub fn cite(&self, rule: RuleId) -> String {
        match &self.rules[rule] {
            Rule { line: 0, text } => format!("`{text}`"),
            Rule { line, text } => format!("`{text}` (line {line} of the format)"),
        }
    }
}
