//! The model while it is built: its names, and terms turned into expressions.

use std::collections::HashMap;

use super::fractions::{has_fraction, rounded};
use super::syntax::{Parsed, Type};
use super::terms::Term;
use super::tokens::Line;
use crate::format::error::FormatError;
use crate::format::expr::{Expr, Op};
use crate::format::long::Long;
use crate::format::model::{
    Comparison, Dimension, Guard, Kind, Model, Origin, ROOT, Relation, Rule, RuleId, Scope,
    ScopeId, ScopeKind, Var, VarId,
};
use crate::format::span::{Int, Span};

const TOO_LARGE: &str = "needs over 128 bits, which only a plain bound on an integer may";

#[derive(Default)]
pub(super) struct Builder {
    pub model: Model,
    pub names: HashMap<String, VarId>,
    /// What the rules say of the names that are not integers.
    pub types: HashMap<String, Type>,
    /// The line that is being read.
    pub rule: RuleId,
    /// The scope whose index `i` is.
    pub index_scope: ScopeId,
    /// The letters in the subscripts of the rule that is being read.
    pub letters: Vec<(String, Axis)>,
    /// The terms of that rule, which give `i` its meaning in a condition.
    pub context: Vec<Term>,
    /// Whether an `is` in that rule is only a part of it.
    pub is_nested: bool,
    /// While a condition or an alternative is read, comparisons go here and not into the model.
    pub captured: Option<Vec<Sides>>,
    pub end_bounds: Vec<EndBound>,
    pub longs: Vec<LongBounds>,
    /// Each word whose pattern has matches of any length, the rule, and a length to stop at.
    pub endless: Vec<(VarId, RuleId, Int)>,
}

/// An expression, and how many of its digits are decimals.
pub(super) type Scaled = (Expr, u32);

/// The two sides of a comparison, and the relation between them.
pub(super) type Sides = (Expr, Relation, Expr);

/// A scope, and the position of one of its dimensions.
pub(super) type Axis = (ScopeId, usize);

/// A name, and its least and greatest value with the rules that give them.
pub(super) type LongBounds = (String, [(Long, RuleId); 2]);

/// What the end of a chain says of every item of a list.
pub(super) struct EndBound {
    pub rule: RuleId,
    pub sides: Sides,
    pub var: VarId,
}

impl Builder {
    pub fn begin(&mut self, line: &Line) {
        self.rule = self.model.rules.len();
        self.model.rules.push(Rule { line: line.number, text: line.text.clone() });
    }

    pub fn error(&self, cause: impl std::fmt::Display, example: &str) -> FormatError {
        match &self.model.rules[self.rule] {
            Rule { line: 0, text } => FormatError::new(0, format_args!("`{text}`: {cause}")),
            Rule { line, .. } => FormatError::new(*line, cause),
        }
        .example(example)
    }

    pub fn add_var(
        &mut self,
        name: &str,
        scope: ScopeId,
        kind: Kind,
        guard: Option<Guard>,
    ) -> VarId {
        let stated = match &kind {
            Kind::Char(alphabet) => Span::new(0, alphabet.len() as Int - 1),
            Kind::Choice(words) => Span::new(0, words.len() as Int - 1),
            Kind::Word(_) | Kind::Count => Span::at_least(0),
            _ => Span::ALL,
        };
        let (name, rule, var) = (name.to_owned(), self.rule, self.model.vars.len());
        self.model.vars.push(Var { name, scope, kind, rule, guard, stated, is_prime: false });
        self.model.scopes[scope].vars.push(var);
        var
    }

    /// The first scope is the root, and is its own parent.
    pub fn add_scope(
        &mut self,
        kind: ScopeKind,
        parent: ScopeId,
        dimensions: Vec<Dimension>,
        guard: Option<Guard>,
    ) -> ScopeId {
        let scope = self.model.scopes.len();
        self.model.scopes.push(Scope {
            kind,
            parent,
            depth: self.model.scopes.get(parent).map_or(0, |parent| parent.depth + 1),
            rule: self.rule,
            dimensions,
            rows: self.model.vars.len(),
            index: None,
            vars: Vec::new(),
            children: Vec::new(),
            comparisons: Vec::new(),
        });
        let rows = self.add_var("", parent, Kind::Auxiliary, guard);
        self.model.vars[rows].stated = Span::at_least(Int::from(scope == ROOT));
        if scope != ROOT {
            self.model.scopes[parent].children.push(scope);
        }
        scope
    }

    /// The value that a name or an item reads, if the layout has it.
    pub fn var_of(&self, term: &Term) -> Option<&Var> {
        self.names.get(term.name()?).map(|&var| &self.model.vars[var])
    }

    /// The guard under which a scope has any rows.
    pub fn rows_guard(&self, scope: ScopeId) -> Option<Guard> {
        self.model.vars[self.model.scopes[scope].rows].guard
    }

    pub fn is_on_every_row(&self, var: VarId) -> bool {
        self.model.vars[var].guard == self.rows_guard(self.model.scope_of(var))
    }

    pub fn lookup(&self, name: &str) -> Parsed<VarId> {
        self.names.get(name).copied().ok_or_else(|| {
            let mut known: Vec<_> = self.names.keys().map(String::as_str).collect();
            known.sort_unstable();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            let cause = format!("the layout has no `{name}` up to here (its names: {known})");
            self.error(cause, "`n` on one line, `a[n]` on the next, and the rule `1 <= n, a <= 9`")
        })
    }

    /// The innermost scope that the expressions read, and the guards on what they read.
    pub fn home(&self, exprs: &[&Expr]) -> Parsed<(ScopeId, Vec<Guard>)> {
        let model = &self.model;
        let mut places = Vec::new();
        for expr in exprs {
            places.extend(expr.vars().into_iter().map(|var| (var, model.scope_of(var))));
            let holder = |array: VarId| model.scopes[model.scope_of(array)].parent;
            places.extend(expr.items().into_iter().map(|(array, _)| (array, holder(array))));
        }
        let deepest = places.iter().max_by_key(|(_, scope)| model.scopes[*scope].depth);
        let Some(&(inner, home)) = deepest else { return Ok((ROOT, Vec::new())) };
        let mut guards: Vec<Guard> = Vec::new();
        for (var, scope) in places {
            if !model.encloses(scope, home) {
                let [a, b] = [var, inner].map(|var| &model.vars[var].name);
                let cause = format!("`{a}` and `{b}` are in different arrays or repeats");
                return Err(self.error(cause, "1 <= a <= n, or one item: x <= a[1]"));
            }
            let Some(guard) = model.vars[var].guard else { continue };
            match guards.iter_mut().find(|known| known.branch == guard.branch) {
                Some(known) => known.lines &= guard.lines,
                None => guards.push(guard),
            }
        }
        Ok((home, guards))
    }

    pub fn compare(
        &mut self,
        left: Expr,
        relation: Relation,
        right: Expr,
        origin: Origin,
    ) -> Parsed<()> {
        if let Some(captured) = &mut self.captured {
            captured.push((left, relation, right));
            return Ok(());
        }
        let sides = [left, right];
        let [left, right] =
            if origin == Origin::Written { self.looking_back(sides)? } else { sides };
        let (scope, guards) = self.home(&[&left, &right])?;
        let comparison =
            Comparison { left, relation, right, rule: self.rule, scope, guards, origin };
        // Names that share no line of a `one of` never meet.
        if comparison.guards.iter().all(|guard| guard.lines != 0) {
            self.model.comparisons.push(comparison);
        }
        Ok(())
    }

    pub fn integer(&mut self, term: &Term) -> Parsed<Expr> {
        let whole = has_fraction(term).then(|| rounded(term, false, false));
        match self.resolve(whole.as_ref().unwrap_or(term))? {
            (expr, 0) => Ok(expr),
            _ => Err(self.error("a whole number is needed here", "a[2 * n]")),
        }
    }

    pub fn resolve(&mut self, term: &Term) -> Parsed<Scaled> {
        match term {
            Term::Number(digits, decimals) => Ok((Expr::Const(*digits), *decimals)),
            Term::Name(name) if self.is_index(name) => {
                let scope = self.scope_of_letter(name)?.unwrap_or(self.index_scope);
                Ok((Expr::Var(self.index(scope)?), 0))
            }
            Term::Name(name) => {
                self.lookup(name).and_then(|var| Ok((Expr::Var(var), self.decimals(var)?)))
            }
            Term::Text(text) => Err(self.error(
                format_args!("\"{text}\" is not a number"),
                "count(g, \"S\") = 1, or g[1][1] = \".\"",
            )),
            Term::Item(name, indices) => {
                Ok((self.item(name, indices)?, self.decimals(self.lookup(name)?)?))
            }
            Term::Subscript(name, indices) => {
                let (item, var) = self.subscript(name, indices)?;
                Ok((item, self.decimals(var)?))
            }
            Term::Call(name, arguments) => self.call(name, arguments),
            Term::Sum(term, limits) => self.sum(Op::Add, term, limits),
            Term::Binary(Op::Add, left, _) if has_dots(left) => self.dotted_sum(term),
            Term::Long(_) => Err(self.error(format_args!("this {TOO_LARGE}"), "1 <= a < 10^1000")),
            Term::Dots => Err(self.stray_dots()),
            Term::Tuple(_) => Err(self.error("a tuple is not a number", "(a, b) != (c, d)")),
            Term::Fraction(..) => Err(self.error(
                "a fraction may not be whole, so it must be rounded here",
                "\\lfloor \\frac{n}{2} \\rfloor, or n / 2",
            )),
            Term::Binary(op, left, right) => {
                let (left, right) = (self.resolve(left)?, self.resolve(right)?);
                self.operate(*op, left, right)
            }
        }
    }

    /// A name or an item of any type, with the value that it reads.
    pub fn reference(&mut self, term: &Term) -> Parsed<Option<(Expr, VarId)>> {
        Ok(match term {
            Term::Name(name) if !self.is_index(name) => {
                Some(self.lookup(name)?).map(|it| (Expr::Var(it), it))
            }
            Term::Item(name, indices) => Some((self.item(name, indices)?, self.lookup(name)?)),
            Term::Subscript(name, indices) => Some(self.subscript(name, indices)?),
            _ => None,
        })
    }

    /// The number that stands for `text` as a value of `var`.
    pub fn text_value(&self, var: VarId, text: &str) -> Parsed<Int> {
        let position = match &self.model.vars[var].kind {
            Kind::Char(alphabet) => alphabet.iter().position(|c| c.to_string() == text),
            Kind::Choice(words) => words.iter().position(|word| word == text),
            _ => None,
        };
        let cause = format!("`{}` is never \"{text}\"", self.model.vars[var].name);
        let example = "g is char \".#S\" with count(g, \"S\") = 1";
        position.map(|at| at as Int).ok_or_else(|| self.error(cause, example))
    }

    pub fn spells(&self, word: VarId, letters: VarId, text: &str) -> Parsed<Expr> {
        let spelling = text.chars().map(|c| self.text_value(letters, &c.to_string()));
        Ok(Expr::Spells(word, spelling.collect::<Parsed<_>>()?))
    }

    /// Both with the same number of decimals.
    pub fn aligned(&self, left: Scaled, right: Scaled) -> Parsed<(Expr, Expr, u32)> {
        let decimals = left.1.max(right.1);
        let widened = |(expr, own): Scaled| {
            let scale = self.folded(Op::Pow, 10.into(), Int::from(decimals - own).into())?;
            self.folded(Op::Mul, expr, scale)
        };
        Ok((widened(left)?, widened(right)?, decimals))
    }

    pub fn decimals(&self, var: VarId) -> Parsed<u32> {
        self.refuse_long(var)?;
        let Var { name, kind, .. } = &self.model.vars[var];
        match kind {
            Kind::Real(decimals) => Ok(*decimals),
            Kind::Word(_) => Err(self.error(
                format_args!("`{name}` is a word, not a number"),
                &format!("1 <= len({name}) <= 100"),
            )),
            Kind::Char(_) | Kind::Choice(_) => Err(self.error(
                format_args!("`{name}` is text, not a number"),
                &format!("count({name}, \"a\") >= 1"),
            )),
            _ => Ok(0),
        }
    }

    fn is_index(&self, name: &str) -> bool {
        name == "i" || self.letters.iter().any(|(letter, _)| letter == name)
    }

    fn index(&mut self, scope: ScopeId) -> Parsed<VarId> {
        if scope == ROOT {
            let cause = "`i` is the index of an array or a repeat, and there is none here";
            return Err(self.error(cause, "1 <= p < i"));
        }
        if let Some(index) = self.model.scopes[scope].index {
            return Ok(index);
        }
        let index = self.add_var("i", scope, Kind::Index, self.rows_guard(scope));
        self.model.scopes[scope].index = Some(index);
        Ok(index)
    }

    fn item(&mut self, name: &str, indices: &[Term]) -> Parsed<Expr> {
        let mut array = self.lookup(name)?;
        if self.model.scopes[self.model.scope_of(array)].kind != ScopeKind::Array {
            array = self.model.letters(array).unwrap_or(array);
        }
        self.item_of(array, indices)
    }

    pub fn item_of(&mut self, array: VarId, indices: &[Term]) -> Parsed<Expr> {
        let name = self.model.vars[array].name.clone();
        let scope = self.model.scope_of(array);
        let dimensions = self.model.scopes[scope].dimensions.len();
        if dimensions != indices.len() {
            let cause = format!("`{name}` has {dimensions} dimensions, not {}", indices.len());
            return Err(self.error(cause, &format!("1 <= {name} <= 9, which holds for each item")));
        }
        if scope == self.index_scope && indices == [Term::Name("i".into())] {
            return Ok(Expr::Var(array));
        }
        let indices =
            indices.iter().map(|index| self.integer(index)).collect::<Parsed<Vec<_>>>()?;
        Ok(Expr::Item(array, indices))
    }

    pub fn operate(&self, op: Op, left: Scaled, right: Scaled) -> Parsed<Scaled> {
        match (op, &left, &right) {
            (Op::Pow, (Expr::Const(10), 0), (Expr::Const(exponent @ -18..0), 0)) => {
                Ok((Expr::Const(1), -*exponent as u32))
            }
            (Op::Mul, ..) => Ok((self.folded(op, left.0, right.0)?, left.1 + right.1)),
            (Op::Pow, (_, 1..), (Expr::Const(exponent @ 1..=4), 0)) if left.1 <= 18 => {
                let decimals = left.1 * *exponent as u32;
                Ok((self.folded(op, left.0, right.0)?, decimals))
            }
            (Op::Div | Op::Rem | Op::Pow | Op::Gcd, ..) if left.1 + right.1 > 0 => {
                Err(self.error("`/`, `%`, `^` and `gcd` take whole numbers", "0.001 <= x <= 1e6"))
            }
            _ => {
                let (left, right, decimals) = self.aligned(left, right)?;
                Ok((self.folded(op, left, right)?, decimals))
            }
        }
    }

    fn folded(&self, op: Op, left: Expr, right: Expr) -> Parsed<Expr> {
        let has_no_value = match (left.as_const(), right.as_const()) {
            (Some(a), Some(b)) => op.apply(a, b).is_none_or(|value| value == Int::MIN),
            (None, Some(b)) => op.apply(1, b).is_none() && op != Op::Add,
            _ => false,
        };
        if has_no_value {
            let cause =
                format_args!("this divides by zero, has a negative exponent or {TOO_LARGE}");
            return Err(self.error(cause, "0 <= x < 2^64"));
        }
        Ok(Expr::binary(op, left, right))
    }

    /// The innermost array or repeat that the terms name. `a[i]` counts only if nothing else does.
    pub fn scope_for_index(&self, terms: &[&Term]) -> ScopeId {
        let (mut pending, mut found) = (terms.to_vec(), Vec::new());
        while let Some(term) = pending.pop() {
            match term {
                Term::Call(name, arguments) if is_total(name, arguments) => {}
                Term::Sum(..) => {}
                _ => pending.extend(term.parts()),
            }
            let is_whole = matches!(term, Term::Name(_));
            let scope = self.var_of(term).map(|var| var.scope);
            found.extend(scope.map(|scope| (self.model.scopes[scope].depth, is_whole, scope)));
        }
        found.into_iter().max().map_or(ROOT, |(.., scope)| scope)
    }
}

fn has_dots(sum: &Term) -> bool {
    matches!(sum, Term::Binary(Op::Add, left, right) if **right == Term::Dots || has_dots(left))
}

fn is_total(function: &str, arguments: &[Term]) -> bool {
    matches!((function, arguments), ("sum" | "count", _) | ("min" | "max" | "gcd", [_]))
}
