//! Comparisons that follow from the layout and from other rules, so that rules narrow each other.

use super::names::Builder;
use super::syntax::Parsed;
use crate::format::expr::{Expr, Op};
use crate::format::model::Relation::{AtMost, Equal, Less, Unequal};
use crate::format::model::{
    Demand, End, Field, Graph, Kind, Node, Order, Origin, ROOT, Relation, ScopeId, Total, VarId,
};
use crate::format::span::Int;
use crate::primes::primes_up_to;

/// Primes are counted only up to here.
const LARGEST_SIEVE: Int = 20_000_000;

impl Builder {
    pub fn imply_all(&mut self, layout: &[Node]) -> Parsed<()> {
        (1..self.model.scopes.len()).try_for_each(|scope| self.of_scope(scope))?;
        (0..self.model.totals.len()).try_for_each(|total| self.of_total(total))?;
        for position in 0..self.model.properties.len() {
            let property = &self.model.properties[position];
            let (vars, scope) = (property.vars.clone(), property.scope);
            let is_on_every_row = self.is_on_every_row(vars[0]);
            self.rule = property.rule;
            match &property.demand {
                Demand::Distinct if is_on_every_row => self.of_distinct(&vars, scope)?,
                Demand::Graph(graph) => self.of_graph(&graph.clone(), &vars, scope)?,
                _ => {}
            }
        }
        self.of_closing_lines(layout)
    }

    pub fn imply(&mut self, left: Expr, relation: Relation, right: Expr) -> Parsed<()> {
        self.compare(left, relation, right, Origin::Implied)
    }

    fn rows(&self, scope: ScopeId) -> Expr {
        Expr::Var(self.model.scopes[scope].rows)
    }

    fn of_scope(&mut self, scope: ScopeId) -> Parsed<()> {
        self.rule = self.model.scopes[scope].rule;
        let (rows, dimensions) = (self.rows(scope), self.model.scopes[scope].dimensions.clone());
        let lengths = dimensions.iter().map(|dimension| dimension.length.clone());
        self.imply(rows, Equal, lengths.clone().fold(1.into(), Expr::times))?;
        if self.rows_guard(scope).is_none() {
            lengths.into_iter().try_for_each(|length| self.imply(0.into(), AtMost, length))?;
        }
        if let Some((index, last)) = self.model.scopes[scope].index.zip(dimensions.last()) {
            self.imply(last.first.clone(), AtMost, Expr::Var(index))?;
            self.imply(Expr::Var(index), Less, last.first.clone().plus(last.length.clone()))?;
        }
        Ok(())
    }

    fn of_total(&mut self, position: usize) -> Parsed<()> {
        let total = &self.model.totals[position];
        let (sum, term, each) = (Expr::Var(total.var), total.term.clone(), total.term_var);
        let (scope, rows) = (total.scope, self.rows(total.scope));
        self.rule = self.model.vars[total.var].rule;
        if term != Expr::Var(each) {
            self.imply(Expr::Var(each), Equal, term.clone())?;
        }
        if self.model.totals[position].op != Op::Add {
            return self.of_fold(position);
        }
        if !self.is_on_every_row(each) {
            let extreme = |op| rows.clone().times(Expr::binary(op, Expr::Within(each), 0.into()));
            let (least, most) = (extreme(Op::Min), extreme(Op::Max));
            self.imply(least, AtMost, sum.clone())?;
            return self.imply(sum, AtMost, most);
        }
        let even = rows.clone().times(Expr::Within(each));
        self.imply(sum.clone(), Equal, even.clone())?;
        let others = rows.clone().minus(1).times(Expr::Within(each));
        self.compare(Expr::Var(each).plus(others), Equal, sum.clone(), Origin::Collective)?;
        if self.model.letters(each).is_none() && self.model.is_distinct(each) {
            let steps = pairs(rows.clone());
            self.imply(even.clone().plus(steps.clone()), AtMost, sum.clone())?;
            self.imply(sum, AtMost, even.minus(steps))?;
        }

        // Counts of different values share the rows between them.
        let Some((counted, _)) = counted_value(&term) else { return Ok(()) };
        let is_alike =
            |other: &&Total| counted_value(&other.term).is_some_and(|it| it.0 == counted);
        let counts = self.model.totals_of(scope).filter(is_alike);
        let counts: Vec<_> = counts.map(|count| Expr::Var(count.var)).collect();
        let is_all = counts.len() as Int == self.model.vars[counted].stated.count();
        let all = counts.into_iter().fold(0.into(), Expr::plus);
        self.imply(all, if is_all { Equal } else { AtMost }, rows)
    }

    fn of_fold(&mut self, position: usize) -> Parsed<()> {
        let Total { op, var, scope, term_var, .. } = self.model.totals[position];
        let (whole, each, within) = (Expr::Var(var), Expr::Var(term_var), Expr::Within(term_var));
        let some = Expr::binary(Op::Min, self.rows(scope), 1.into());
        let size = Expr::Abs(within.clone().into());
        let (least, most) = match op {
            Op::Gcd if self.is_on_every_row(term_var) => {
                (Expr::binary(Op::Min, size.clone(), some), size)
            }
            Op::Gcd => (0.into(), size),
            _ if self.is_on_every_row(term_var) => {
                (within.clone().times(some.clone()), within.times(some))
            }
            _ => [Op::Min, Op::Max].map(|op| Expr::binary(op, within.clone(), 0.into())).into(),
        };
        self.imply(least, AtMost, whole.clone())?;
        self.imply(whole.clone(), AtMost, most)?;
        match op {
            Op::Max => self.compare(each, AtMost, whole, Origin::Collective),
            Op::Min => self.compare(whole, AtMost, each, Origin::Collective),
            _ => Ok(()),
        }
    }

    fn of_distinct(&mut self, vars: &[VarId], scope: ScopeId) -> Parsed<()> {
        let mut room = vars.iter().map(|&var| self.choices(var)).fold(1.into(), Expr::times);
        if let [a, b] = *vars
            && let Some(Order { low, high, gap }) = self.model.order(a, b)
        {
            let width = Expr::Within(high).minus(Expr::Within(low)).plus(2 - gap);
            room = Expr::binary(Op::Min, room, pairs(Expr::binary(Op::Max, width, 0.into())));
        }
        self.imply(self.rows(scope), AtMost, room)
    }

    /// No less than the number of values that `var` can take.
    fn choices(&self, var: VarId) -> Expr {
        let (within, stated) = (Expr::Within(var), self.model.vars[var].stated);
        let letters = self.model.letters(var).map_or(1, |it| self.model.alphabet(it).len() as Int);
        let pattern = self.model.letters(var).and_then(|letters| self.model.pattern(letters));
        if let Some(count) = pattern.and_then(|pattern| pattern.count(stated)) {
            return count.into();
        }
        if letters > 1 {
            let words = |length| Expr::binary(Op::Pow, letters.into(), length);
            return words(within.clone().plus(1)).minus(words(within)).over(letters - 1);
        }
        if self.model.vars[var].is_prime && (0..=LARGEST_SIEVE).contains(&stated.hi) {
            let primes = primes_up_to(stated.hi as usize);
            return (primes.into_iter().filter(|&it| it >= stated.lo).count() as Int).into();
        }
        if let Some(members) = self.model.members(var) {
            return (members.len() as Int).into();
        }
        within.clone().minus(within).plus(1)
    }

    fn of_graph(&mut self, graph: &Graph, ends: &[VarId], scope: ScopeId) -> Parsed<()> {
        let (n, m, class) = (Expr::Var(graph.vertices), self.rows(scope), graph.class);
        self.imply(n.clone(), Equal, graph.last.clone().minus(graph.first.clone().minus(1)))?;
        self.imply(0.into(), AtMost, n.clone())?;
        if class.connected {
            self.imply(n.clone().minus(1), AtMost, m.clone())?;
        }
        if class.simple || class.acyclic {
            self.imply(Expr::Var(ends[0]), Unequal, Expr::Var(ends[1]))?;
        }
        if !self.is_on_every_row(ends[0]) {
            return Ok(());
        }
        let is_one_way = class.acyclic || self.model.order(ends[0], ends[1]).is_some();
        if class.is_tree() {
            self.imply(m, Equal, n.minus(1))
        } else if class.is_forest() {
            self.imply(m, AtMost, Expr::binary(Op::Max, n.minus(1), 0.into()))
        } else if class.simple {
            self.imply(m, AtMost, pairs(n).times(if class.directed && !is_one_way { 2 } else { 1 }))
        } else {
            Ok(())
        }
    }

    /// No row may begin with the line that closes its repeat.
    fn of_closing_lines(&mut self, nodes: &[Node]) -> Parsed<()> {
        for node in nodes {
            if let Node::OneOf { blocks, .. } = node {
                blocks.iter().try_for_each(|block| self.of_closing_lines(block))?;
            }
            let Node::Repeat { scope, end, body } = node else { continue };
            self.of_closing_lines(body)?;
            let (End::Line(_, closing), Some(Node::Line(fields))) = (end, body.first()) else {
                continue;
            };
            let words: Vec<_> = closing.split(' ').collect();
            let matches = fields.iter().zip(&words).map(|(field, word)| self.matches(field, word));
            if let Some(matches) = matches.collect::<Option<Vec<_>>>()
                && words.len() == fields.len()
            {
                self.rule = self.model.scopes[*scope].rule;
                let matching = matches.into_iter().fold(0.into(), Expr::plus);
                if self.home(&[&matching])?.0 != ROOT {
                    self.imply(matching, Less, (words.len() as Int).into())?;
                }
            }
        }
        Ok(())
    }

    /// 1 when `field` is written as `word`.
    fn matches(&self, field: &Field, word: &str) -> Option<Expr> {
        let var = match field {
            Field::Literal(text) => return Some(Int::from(text == word).into()),
            Field::Value(var) => *var,
            Field::Array(_) => return None,
        };
        let value = match self.model.vars[var].kind {
            Kind::Integer | Kind::Real(0) => word.parse().ok()?,
            Kind::Word(letters) => return self.spells(var, letters, word).ok(),
            _ => self.text_value(var, word).ok()?,
        };
        Some(Expr::binary(Op::Same, Expr::Var(var), Expr::Const(value)))
    }
}

fn pairs(count: Expr) -> Expr {
    count.clone().times(Expr::binary(Op::Max, count.minus(1), 0.into())).over(2)
}

fn counted_value(term: &Expr) -> Option<(VarId, Int)> {
    let Expr::Binary(Op::Same, var, value) = term else { return None };
    var.as_var().zip(value.as_const())
}
