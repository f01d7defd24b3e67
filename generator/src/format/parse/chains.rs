//! Chains of comparisons, such as `1 <= l <= r <= n` and `1 <= A_1 < A_2 < ... < A_N <= 10^9`.

use super::fractions::{cleared, has_fraction};
use super::logic::truth;
use super::names::{Builder, Sides};
use super::subscripts::split;
use super::syntax::{Parsed, Quality};
use super::terms::Term;
use crate::format::expr::Expr;
use crate::format::model::{Kind, Origin, ROOT, Relation};
use crate::format::span::Int;

const MOST_COMPARISONS: usize = 1000;
pub(super) const DOTS: &str = "1 <= A_1 < A_2 < ... < A_N <= 10^9";

impl Builder {
    pub fn chain(&mut self, lists: &[Vec<Term>], signs: &[&str]) -> Parsed<()> {
        let is_number = |term: &Term| match term {
            Term::Binary(_, left, right) => {
                [left, right].iter().all(|it| matches!(***it, Term::Number(..)))
            }
            _ => matches!(term, Term::Number(..)),
        };
        if lists[1..lists.len() - 1].iter().any(|list| list.len() > 1 && list.iter().any(is_number))
        {
            let cause = "this looks like two rules; give each a line of its own";
            return Err(self.error(cause, "1 <= n, m <= 100, for names that share their bounds"));
        }
        let lists = lists.iter().map(|it| self.without_dots(it)).collect::<Parsed<Vec<_>>>()?;
        if self.is_about_any_two(&lists, signs)? {
            return Ok(());
        }
        let context = self.context.clone();
        let all: Vec<_> = lists.iter().flatten().chain(&context).collect();
        let dotted = self.runs(&lists, signs)?;
        for from in (0..signs.len()).filter(|it| !dotted.contains(it)) {
            let mut sign = signs[from];
            for to in from + 1..lists.len() {
                for left in &lists[from] {
                    for right in &lists[to] {
                        self.relate(left, sign, right, &all)?;
                    }
                }
                // In `1 <= l <= r <= n`, l is at most n also where there is no r.
                match signs.get(to).and_then(|next| joined(sign, next)) {
                    Some(next) if self.has_guard(&lists[to]) => sign = next,
                    _ => break,
                }
            }
        }
        Ok(())
    }

    /// `A_1, A_2, ..., A_N` is every item.
    pub fn without_dots(&mut self, list: &[Term]) -> Parsed<Vec<Term>> {
        let Some(at) = list.iter().position(|it| *it == Term::Dots).filter(|_| list.len() > 1)
        else {
            return Ok(list.to_vec());
        };
        let name = |term| split(term).map(|it| it.0);
        let last = list.get(at + 1..).unwrap_or_default();
        let wanted = last.first().and_then(name);
        let from = at - list[..at].iter().rev().take_while(|it| name(it) == wanted).count();
        let to = at + last.iter().take_while(|it| name(it) == wanted).count();
        let every = self.every_item(&list[from], &list[to])?.ok_or_else(|| self.stray_dots())?;
        Ok([&list[..from], &[every], &self.without_dots(&list[to + 1..])?].concat())
    }

    pub fn stray_dots(&self) -> crate::FormatError {
        self.error("dots stand between the first and the last item of one list", DOTS)
    }

    /// Reads `A_i != A_j`, `(x_i, y_i) != (x_j, y_j)` and `A_{i,j} = A_{j,i}`.
    pub fn is_about_any_two(&mut self, lists: &[Vec<Term>], signs: &[&str]) -> Parsed<bool> {
        let ([left, right], [sign @ ("!=" | "=")]) = (lists, signs) else { return Ok(false) };
        let members = |list: &[Term]| match list {
            [Term::Tuple(members)] => members.clone(),
            _ => list[..usize::from(list.len() == 1)].to_vec(),
        };
        let (left, right) = (members(left), members(right));
        let mut vars = Vec::new();
        for pair in left.iter().zip(&right) {
            let (Term::Subscript(name, a), Term::Subscript(other, b)) = pair else { break };
            let (var, axes) = self.axes(name, a.len())?;
            let outer = axes.iter().filter(|it| it.0 != self.model.scope_of(var)).count();
            let fits = match *sign {
                "=" => a.len() == 2 && a.iter().eq(b.iter().rev()),
                _ => a.len() == b.len() && (outer..a.len()).all(|at| a[at] != b[at]),
            };
            let is_free = a.iter().chain(b).all(|it| self.letter(it).is_some());
            if name == other && a != b && is_free && fits && a[..outer] == b[..outer] {
                vars.push(var);
            }
        }
        if vars.is_empty() || vars.len() != left.len().max(right.len()) {
            return Ok(false);
        }
        let quality = if *sign == "=" { Quality::Symmetric } else { Quality::Distinct };
        self.quality(&vars, &quality).map(|()| true)
    }

    fn has_guard(&self, list: &[Term]) -> bool {
        let named = list.iter().filter(|term| !matches!(term, Term::Item(..)));
        named.filter_map(|term| self.var_of(term)).any(|var| var.guard.is_some())
    }

    /// Adds what `left sign right` says, in the rule whose terms are `all`.
    pub fn relate(&mut self, left: &Term, sign: &str, right: &Term, all: &[&Term]) -> Parsed<()> {
        if let (Term::Tuple(left), Term::Tuple(right)) = (left, right) {
            return self.tuples(left, sign, right, all);
        } else if self.is_long_bound(left, sign, right) {
            return Ok(());
        }
        let (a, relation, b) = self.link(left, sign, right, all)?;
        self.compare(a, relation, b, Origin::Written)?;
        let Some(words) = self.words(left, right)?.filter(|_| sign == "=") else { return Ok(()) };
        // Lengths are chosen before letters are.
        let [a, b] = words.map(|word| match word {
            Expr::Text(text) => (text.chars().count() as Int).into(),
            length => length,
        });
        self.compare(a, Relation::Equal, b, Origin::Written)
    }

    /// One comparison of the rule whose terms are `all`.
    pub fn link(&mut self, left: &Term, sign: &str, right: &Term, all: &[&Term]) -> Parsed<Sides> {
        if self.model.comparisons.len() > MOST_COMPARISONS {
            let cause = format_args!("the rules make over {MOST_COMPARISONS} comparisons");
            return Err(self.error(cause, "a is distinct, for an array of many values"));
        }
        self.index_scope = match self.scope_for_index(&[left, right]) {
            ROOT => self.scope_for_index(all),
            scope => scope,
        };
        // In `s[i] != s[i + 1]` for a lone word, `i` numbers its letters.
        let letters = |item| self.model.letters(*self.names.get(split(item)?.0)?);
        if let (ROOT, Some(letters)) = (self.index_scope, letters(left).or(letters(right))) {
            self.index_scope = self.model.scope_of(letters);
        }
        self.bind_letters(&[left, right], all)?;
        if let Some(words) = self.words(left, right)? {
            let holds = truth(related(Expr::Words(words.into()), sign, 0.into()));
            return Ok((holds, Relation::Unequal, 0.into()));
        }
        let (left, right) = match self.texts(left, right)? {
            Some(sides) => sides,
            None if has_fraction(left) || has_fraction(right) => {
                let is_real = |term: &Term| {
                    self.var_of(term).is_some_and(|it| matches!(it.kind, Kind::Real(_)))
                };
                let (left, right) =
                    cleared(left, sign, right, left.has(&is_real) || right.has(&is_real));
                self.numbers(&left, &right)?
            }
            None => self.numbers(left, right)?,
        };
        Ok(related(left, sign, right))
    }

    fn numbers(&mut self, left: &Term, right: &Term) -> Parsed<(Expr, Expr)> {
        let (left, right) = (self.resolve(left)?, self.resolve(right)?);
        let has_real = |expr: &Expr| {
            let arrays = expr.items().into_iter().map(|(array, _)| array);
            let mut vars = expr.vars().into_iter().chain(arrays);
            vars.any(|var| matches!(self.model.vars[var].kind, Kind::Real(_) | Kind::Total))
        };
        if left.1 + right.1 > 0 && !has_real(&left.0) && !has_real(&right.0) {
            // `2.5 * 10^5` is whole.
            let whole = |(expr, decimals): &(Expr, u32)| match Int::checked_pow(10, *decimals)? {
                1 => Some(expr.clone()),
                scale => expr.as_const().filter(|it| it % scale == 0).map(|it| (it / scale).into()),
            };
            return (whole(&left).zip(whole(&right))).ok_or_else(|| {
                self.error("only a real has decimals in its bounds", "x is real 3")
            });
        }
        self.aligned(left, right).map(|(left, right, _)| (left, right))
    }
}

/// What `a first b` and `b second c` say of a and c.
pub(super) fn joined<'a>(first: &'a str, second: &'a str) -> Option<&'a str> {
    match (first, second) {
        ("!=", _) | (_, "!=") => None,
        ("=", other) | (other, "=") => Some(other),
        _ if first[..1] != second[..1] => None,
        _ => Some(if first.len() == 1 { first } else { second }),
    }
}

fn related(left: Expr, sign: &str, right: Expr) -> Sides {
    match sign {
        "<" => (left, Relation::Less, right),
        "<=" => (left, Relation::AtMost, right),
        ">" => (right, Relation::Less, left),
        ">=" => (right, Relation::AtMost, left),
        "=" => (left, Relation::Equal, right),
        _ => (left, Relation::Unequal, right),
    }
}
