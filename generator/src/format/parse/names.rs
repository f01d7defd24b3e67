//! The model while it is built: its names, and terms turned into expressions.

use std::collections::HashMap;

use super::syntax::{Parsed, Term, Type};
use super::tokens::Line;
use crate::format::error::FormatError;
use crate::format::expr::{Expr, Op};
use crate::format::model::{
    Comparison, Dimension, Guard, Kind, Model, Origin, ROOT, Relation, Rule, RuleId, Scope,
    ScopeId, ScopeKind, Total, Var, VarId,
};
use crate::format::span::{Int, Span};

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
}

/// An expression, and how many of its digits are decimals.
pub(super) type Scaled = (Expr, u32);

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
        match self.resolve(term)? {
            (expr, 0) => Ok(expr),
            _ => Err(self.error("a whole number is needed here", "a[2 * n]")),
        }
    }

    pub fn resolve(&mut self, term: &Term) -> Parsed<Scaled> {
        match term {
            Term::Number(digits, decimals) => Ok((Expr::Const(*digits), *decimals)),
            Term::Name(name) if name == "i" => Ok((Expr::Var(self.index()?), 0)),
            Term::Name(name) => {
                let var = self.lookup(name)?;
                Ok((Expr::Var(var), self.decimals(var)?))
            }
            Term::Text(text) => Err(self.error(
                format_args!("\"{text}\" is not a number"),
                "count(g, \"S\") = 1, or g[1][1] = \".\"",
            )),
            Term::Item(name, indices) => {
                let item = self.item(name, indices)?;
                Ok((item, self.decimals(self.lookup(name)?)?))
            }
            Term::Call(name, arguments) => self.call(name, arguments),
            Term::Binary(op, left, right) => {
                let (left, right) = (self.resolve(left)?, self.resolve(right)?);
                self.operate(*op, left, right)
            }
        }
    }

    /// A name or an item of any type, with the value that it reads.
    pub fn reference(&mut self, term: &Term) -> Parsed<Option<(Expr, VarId)>> {
        Ok(match term {
            Term::Name(name) if name != "i" => {
                Some(self.lookup(name)?).map(|it| (Expr::Var(it), it))
            }
            Term::Item(name, indices) => Some((self.item(name, indices)?, self.lookup(name)?)),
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

    fn decimals(&self, var: VarId) -> Parsed<u32> {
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

    fn index(&mut self) -> Parsed<VarId> {
        let scope = self.index_scope;
        if scope == ROOT {
            let cause = "`i` is the index of an array or a repeat, and there is none here";
            return Err(self.error(cause, "1 <= p < i"));
        }
        if let Some(index) = self.model.scopes[scope].index {
            return Ok(index);
        }
        let guard = self.model.vars[self.model.scopes[scope].rows].guard;
        let index = self.add_var("i", scope, Kind::Index, guard);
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

    fn item_of(&mut self, array: VarId, indices: &[Term]) -> Parsed<Expr> {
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
        if let [Expr::Binary(Op::Add, index, _)] = &indices[..]
            && index.as_var().is_some_and(|var| Some(var) == self.model.scopes[scope].index)
        {
            return Err(self.error("an item may only look back", "a[i - 1] <= a[i]"));
        }
        Ok(Expr::Item(array, indices))
    }

    fn operate(&self, op: Op, left: Scaled, right: Scaled) -> Parsed<Scaled> {
        match (op, &left, &right) {
            (Op::Pow, (Expr::Const(10), 0), (Expr::Const(exponent @ -18..0), 0)) => {
                Ok((Expr::Const(1), -*exponent as u32))
            }
            (Op::Mul, ..) => Ok((self.folded(op, left.0, right.0)?, left.1 + right.1)),
            (Op::Pow, (_, 1..), (Expr::Const(exponent @ 1..=4), 0)) if left.1 <= 18 => {
                let decimals = left.1 * *exponent as u32;
                Ok((self.folded(op, left.0, right.0)?, decimals))
            }
            (Op::Div | Op::Rem | Op::Pow, ..) if left.1 + right.1 > 0 => {
                Err(self.error("`/`, `%` and `^` take whole numbers", "0.001 <= x <= 1e6"))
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
            let cause = "this needs over 128 bits, divides by zero or has a negative exponent";
            return Err(self.error(cause, "0 <= x < 2^64"));
        }
        Ok(Expr::binary(op, left, right))
    }

    fn call(&mut self, name: &str, arguments: &[Term]) -> Parsed<Scaled> {
        match (name, arguments) {
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let op = if name == "min" { Op::Min } else { Op::Max };
                rest.iter().try_fold(self.resolve(first)?, |left, term| {
                    let right = self.resolve(term)?;
                    self.operate(op, left, right)
                })
            }
            ("abs", [inner]) => Ok(match self.resolve(inner)? {
                (Expr::Const(value), decimals) => (Expr::Const(value.abs()), decimals),
                (inner, decimals) => (Expr::Abs(inner.into()), decimals),
            }),
            // A letter has no length, so here an item is a whole word.
            ("len", [Term::Item(name, indices)]) => match self.lookup(name)? {
                word if self.model.letters(word).is_some() && self.model.scope_of(word) != ROOT => {
                    Ok((self.item_of(word, indices)?, 0))
                }
                _ => {
                    Err(self
                        .error("`len` takes a word", "`repeat 2: s` with len(s[1]) = len(s[2])"))
                }
            },
            ("len", [word]) => match self.reference(word)? {
                Some((length, var)) if self.model.letters(var).is_some() => Ok((length, 0)),
                _ => Err(self.error("`len` takes a word", "s is word \"a-z\" with len(s) <= 9")),
            },
            ("sum", [term]) => {
                let outer = self.index_scope;
                self.index_scope = self.scope_for_index(&[term]);
                let resolved = self.resolve(term);
                self.index_scope = outer;
                let (expr, decimals) = resolved?;
                Ok((self.total("sum", expr)?, decimals))
            }
            ("count", [Term::Name(name), wanted]) => {
                let term = self.is_counted(self.lookup(name)?, wanted)?;
                Ok((self.total("count", term)?, 0))
            }
            _ => Err(self.error(
                format_args!("there is no `{name}` that takes this"),
                "min(n, m), max(n, m), abs(x), len(s), sum(n) or count(g, \"S\")",
            )),
        }
    }

    fn is_counted(&mut self, var: VarId, wanted: &Term) -> Parsed<Expr> {
        let (left, right) = match (wanted, self.model.letters(var)) {
            (Term::Text(text), Some(letters)) if text.chars().count() != 1 => {
                return self.spells(var, letters, text);
            }
            (Term::Text(text), letters) => {
                let var = letters.unwrap_or(var);
                (Expr::Var(var), Expr::Const(self.text_value(var, text)?))
            }
            _ => {
                let wanted = self.resolve(wanted)?;
                let (left, right, _) =
                    self.aligned((Expr::Var(var), self.decimals(var)?), wanted)?;
                (left, right)
            }
        };
        Ok(Expr::binary(Op::Same, left, right))
    }

    fn total(&mut self, function: &str, term: Expr) -> Parsed<Expr> {
        if let Some(known) = self.model.totals.iter().find(|total| total.term == term) {
            return Ok(Expr::Var(known.var));
        }
        let (scope, guards) = self.home(&[&term])?;
        if scope == ROOT {
            return Ok(term);
        }
        let name = match term.as_var() {
            Some(var) => format!("sum({})", self.model.label(var)),
            None if self.model.scopes[scope].kind == ScopeKind::Letters => {
                format!("the {function} within this word")
            }
            None => format!("the {function}"),
        };
        let Scope { parent, rows, .. } = self.model.scopes[scope];
        let var = self.add_var(&name, parent, Kind::Total, self.model.vars[rows].guard);
        let term_var = term
            .as_var()
            .unwrap_or_else(|| self.add_var("", scope, Kind::Auxiliary, guards.first().copied()));
        self.model.totals.push(Total { var, scope, term, term_var, guards });
        Ok(Expr::Var(var))
    }

    /// The innermost array or repeat that the terms name. `a[i]` counts only if nothing else does.
    pub fn scope_for_index(&self, terms: &[&Term]) -> ScopeId {
        let (mut pending, mut found) = (terms.to_vec(), Vec::new());
        while let Some(term) = pending.pop() {
            let (name, is_whole) = match term {
                Term::Name(name) => (name, true),
                Term::Item(name, indices) => {
                    pending.extend(indices);
                    (name, false)
                }
                Term::Call(name, arguments) if name != "sum" && name != "count" => {
                    pending.extend(arguments);
                    continue;
                }
                Term::Binary(_, left, right) => {
                    pending.extend([&**left, &**right]);
                    continue;
                }
                _ => continue,
            };
            let scope = self.names.get(name).map(|&var| self.model.scope_of(var));
            found.extend(scope.map(|scope| (self.model.scopes[scope].depth, is_whole, scope)));
        }
        found.into_iter().max().map_or(ROOT, |(.., scope)| scope)
    }
}
