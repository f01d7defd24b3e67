//! The grammar of expressions, before any name is looked up.

use super::syntax::{Parsed, Parser};
use super::terms::Term;
use super::tokens::Token;
use crate::format::expr::Op;

const FUNCTIONS: [&str; 7] = ["min", "max", "abs", "len", "sum", "count", "gcd"];
/// After a term these words go on with the rule, and are no factor.
const CONNECTIVES: [&str; 7] = ["with", "is", "or", "and", "if", "for", "then"];
pub(super) const RELATIONS: [&str; 6] = ["<", "<=", "=", "!=", ">=", ">"];

impl Parser<'_> {
    pub fn term(&mut self) -> Parsed<Term> {
        self.operations(&[("+", Op::Add), ("-", Op::Sub)], Self::product)
    }

    fn product(&mut self) -> Parsed<Term> {
        self.operations(&[("*", Op::Mul), ("/", Op::Div), ("%", Op::Rem)], Self::factors)
    }

    fn operations(
        &mut self,
        signs: &[(&str, Op)],
        operand: fn(&mut Self) -> Parsed<Term>,
    ) -> Parsed<Term> {
        let mut left = operand(self)?;
        while let Some(&(_, op)) = signs.iter().find(|(sign, _)| self.take(sign)) {
            left = left.with(op, operand(self)?);
        }
        Ok(left)
    }

    /// Factors that stand side by side, as in `2N(N - 1)`.
    fn factors(&mut self) -> Parsed<Term> {
        let mut product = self.signed()?;
        loop {
            let is_factor = match self.rest.first() {
                Some(Token::Name(name)) => !CONNECTIVES.contains(&name.as_str()),
                Some(Token::Sign("(")) => !self.is_at_remark(),
                Some(Token::Sign("|")) => !self.is_in_bars,
                Some(Token::Sign(sign)) => ["\\frac", "⌊", "⌈", "∑"].contains(sign),
                _ => false,
            };
            if !is_factor {
                return Ok(product);
            }
            product = product.with(Op::Mul, self.signed()?);
        }
    }

    /// Whether brackets with a comparison in them come next, as in `A_i < 9 (1 <= i <= N)`.
    pub fn is_at_remark(&self) -> bool {
        let mut depth = 0;
        let mut inside = self.rest.iter().take_while(|token| {
            depth += token.nesting(&["("]);
            depth > 0
        });
        inside.any(|token| matches!(token, Token::Sign(sign) if RELATIONS.contains(sign)))
    }

    pub fn signed(&mut self) -> Parsed<Term> {
        if self.take("-") {
            return Ok(Term::number(0).with(Op::Sub, self.signed()?));
        }
        let base = self.atom()?;
        Ok(if self.take("^") { base.with(Op::Pow, self.signed()?) } else { base })
    }

    /// The list up to the bracket that closes the next one, if that is a round one or a brace.
    pub fn bracketed(&mut self) -> Parsed<Option<Vec<Term>>> {
        let pair = [("(", ")"), ("{", "}")].into_iter().find(|pair| self.take(pair.0));
        pair.map(|(_, closing)| self.list_until(closing)).transpose()
    }

    fn list_until(&mut self, closing: &str) -> Parsed<Vec<Term>> {
        let outer = std::mem::replace(&mut self.is_in_bars, closing == "|");
        let list = self.list()?;
        self.is_in_bars = outer;
        self.expect(closing, "m <= n * (n - 1) / 2").map(|()| list)
    }

    fn atom(&mut self) -> Parsed<Term> {
        if let Some(mut list) = self.bracketed()? {
            return Ok(if list.len() == 1 { list.remove(0) } else { Term::Tuple(list) });
        }
        if let Some(pair) = [("|", "|"), ("⌊", "⌋"), ("⌈", "⌉")].iter().find(|it| self.take(it.0))
        {
            return Ok(Term::Call(pair.0.into(), self.list_until(pair.1)?));
        }
        if self.take("\\frac") {
            return Ok(Term::Fraction(self.atom()?.into(), self.atom()?.into()));
        }
        if self.take("∑") {
            return self.sum();
        }
        let atom = self.plain()?;
        let Term::Name(name) = &atom else { return Ok(atom) };
        if FUNCTIONS.contains(&name.as_str())
            && let Some(arguments) = self.bracketed()?
        {
            return Ok(Term::Call(name.clone(), arguments));
        }
        if let Some(indices) = self.subscript()? {
            return Ok(Term::Subscript(name.clone(), indices));
        }
        let mut indices = Vec::new();
        while self.take("[") {
            indices.push(self.term()?);
            self.expect("]", "a[1] = 0")?;
        }
        Ok(if indices.is_empty() { atom } else { Term::Item(name.clone(), indices) })
    }

    fn plain(&mut self) -> Parsed<Term> {
        let plain = match self.rest.first() {
            Some(Token::Number(digits, decimals)) => Term::Number(*digits, *decimals),
            Some(Token::Long(digits)) => Term::Long(digits.clone()),
            Some(Token::Text(text)) => Term::Text(text.clone()),
            Some(Token::Name(name)) => Term::Name(name.clone()),
            Some(Token::Sign("...")) => Term::Dots,
            _ => return Err(self.expected("a name or a number", "1 <= n <= 2e5")),
        };
        self.next();
        Ok(plain)
    }

    pub fn subscript(&mut self) -> Parsed<Option<Vec<Term>>> {
        if !self.take("_") {
            return Ok(None);
        }
        let indices = match self.bracketed()? {
            Some(indices) => indices,
            None => vec![self.plain()?],
        };
        Ok(Some(match &indices[..] {
            [Term::Name(letters)] if letters.chars().all(|it| "ijk".contains(it)) => {
                letters.chars().map(|it| Term::Name(it.into())).collect()
            }
            _ => indices,
        }))
    }

    /// What follows `∑`: `_{i=1}^N`, `_{1 <= i <= N}`, `_i` or no limits, and then the term.
    fn sum(&mut self) -> Parsed<Term> {
        let example = "\\sum_{i=1}^{N} A_i <= 10^9";
        let mut limits = Vec::new();
        if self.take("_") {
            let is_braced = self.take("{");
            let first = self.plain()?;
            if is_braced && self.take("=") {
                limits.push(self.term()?);
            } else if is_braced && self.take("<=") {
                self.plain()?;
                self.expect("<=", example)?;
                limits = vec![first, self.term()?];
            }
            if is_braced {
                self.expect("}", example)?;
            }
        }
        if limits.len() == 1 {
            self.expect("^", example)?;
            limits.push(self.atom()?);
        }
        Ok(Term::Sum(self.product()?.into(), limits))
    }

    pub fn list(&mut self) -> Parsed<Vec<Term>> {
        self.separated(Self::term)
    }
}
