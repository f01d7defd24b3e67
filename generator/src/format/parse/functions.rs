//! The functions that a rule may call.

use super::fractions::rounded;
use super::names::{Builder, Scaled};
use super::subscripts::is_every;
use super::syntax::Parsed;
use super::terms::Term;
use crate::format::expr::{Expr, Op};
use crate::format::model::{Kind, ROOT, Scope, ScopeKind, Total, VarId};

impl Builder {
    pub fn call(&mut self, name: &str, arguments: &[Term]) -> Parsed<Scaled> {
        match (name, arguments) {
            ("min", _) => self.fold(Op::Min, arguments),
            ("max", _) => self.fold(Op::Max, arguments),
            ("gcd", _) => self.fold(Op::Gcd, arguments),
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
            ("|", [inner]) => self.bars(inner),
            ("⌊" | "⌈", [inner]) => self.resolve(&rounded(inner, name == "⌈", true)),
            ("sum", [term]) => self.sum(Op::Add, term, &[]),
            ("count", [Term::Name(name), wanted]) => {
                let term = self.is_counted(self.lookup(name)?, wanted)?;
                Ok((self.total("count", Op::Add, term)?, 0))
            }
            _ => Err(self.error(
                format_args!("there is no `{name}` that takes this"),
                "min(n, m), max(a), gcd(a, b), abs(x), len(s), sum(n) or count(g, \"S\")",
            )),
        }
    }

    /// Of several values, or of all the items of one.
    fn fold(&mut self, op: Op, arguments: &[Term]) -> Parsed<Scaled> {
        match &self.without_dots(arguments)?[..] {
            [only] => self.sum(op, only, &[]),
            all if all.iter().any(is_every) => Err(self.stray_dots()),
            all => all[1..].iter().try_fold(self.resolve(&all[0])?, |left, term| {
                let right = self.resolve(term)?;
                self.operate(op, left, right)
            }),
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

    fn total(&mut self, function: &str, op: Op, term: Expr) -> Parsed<Expr> {
        if let Some(known) =
            self.model.totals.iter().find(|total| total.term == term && total.op == op)
        {
            return Ok(Expr::Var(known.var));
        }
        let (scope, guards) = self.home(&[&term])?;
        if scope == ROOT {
            return Ok(term);
        }
        let name = match term.as_var() {
            Some(var) if op == Op::Add => format!("sum({})", self.model.label(var)),
            Some(var) => format!("{function}({})", self.model.label(var)),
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
        self.model.totals.push(Total { op, var, scope, term, term_var, guards });
        Ok(Expr::Var(var))
    }

    /// The total of `term`. `limits` are a `∑`'s first and last index, if it has them.
    pub fn sum(&mut self, op: Op, term: &Term, limits: &[Term]) -> Parsed<Scaled> {
        let outer = (self.index_scope, self.letters.clone());
        self.index_scope = self.scope_for_index(&[term]);
        self.bind_letters(&[term], &[])?;
        let (mut expr, decimals) = self.resolve(term)?;
        let scope = self.home(&[&expr])?.0;
        let is_of_table = self.model.scopes[scope].dimensions.len() > 1;
        if let [first, last] = limits
            && !matches!(term, Term::Sum(..))
            && (is_of_table || !self.are_ends(scope, first, last)?)
        {
            let cause = "a sum runs over all the items of one array or repeat";
            return Err(self.error(cause, "\\sum_{i=1}^{N} A_i, or sum(A)"));
        }
        let function = if op == Op::Add { "sum".into() } else { format!("{op:?}").to_lowercase() };
        if op != Op::Add && scope == ROOT {
            let cause =
                format_args!("`{function}` takes an array, a repeated value, or several values");
            return Err(self.error(cause, "max(a) <= 9, or max(n, m) <= 9"));
        }
        expr = self.total(&function, op, expr)?;
        (self.index_scope, self.letters) = outer;
        Ok((expr, decimals))
    }

    /// `A_1 + A_2 + ... + A_N`, with whatever is added to it.
    pub fn dotted_sum(&mut self, mut sum: &Term) -> Parsed<Scaled> {
        let mut terms = Vec::new();
        while let Term::Binary(Op::Add, left, right) = sum {
            terms.insert(0, (**right).clone());
            sum = left;
        }
        terms.insert(0, sum.clone());
        let items = self.without_dots(&terms)?.into_iter().map(|term| {
            if terms.contains(&term) { term } else { Term::Sum(term.into(), Vec::new()) }
        });
        self.resolve(&items.fold(Term::number(0), |sum, term| sum.with(Op::Add, term)))
    }

    /// The length of a word or of a line of characters, or else the absolute value.
    fn bars(&mut self, inner: &Term) -> Parsed<Scaled> {
        let named = inner.name().and_then(|name| self.names.get(name));
        named.into_iter().try_for_each(|&var| self.refuse_long(var))?;
        match self.var_of(inner).map(|var| (&var.kind, &self.model.scopes[var.scope])) {
            Some((Kind::Char(_), Scope { kind: ScopeKind::Array, dimensions, .. })) => {
                Ok((dimensions[dimensions.len() - 1].length.clone(), 0))
            }
            Some((Kind::Word(_), _)) => self.call("len", std::slice::from_ref(inner)),
            _ => self.call("abs", std::slice::from_ref(inner)),
        }
    }
}
