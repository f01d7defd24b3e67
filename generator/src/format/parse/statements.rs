//! The grammar of a whole rule: conditions, alternatives and chains.

use super::expressions::RELATIONS;
use super::syntax::{Parsed, Parser, Statement};
use super::terms::Term;
use super::tokens::Token;

const IF: &str = "if t = 1: 1 <= x <= n";

impl Statement {
    /// Its subjects, and the terms of its chains.
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Chain(lists, _) | Self::Is(lists, _) => lists.concat(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::terms).collect(),
            Self::If(condition, rule) => [condition.terms(), rule.terms()].concat(),
        }
    }

    /// Statements that all hold just when it does. Each chain among them has one sign and two terms.
    pub fn conjuncts(&self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            Self::Chain(lists, signs) if !lists.concat().contains(&Term::Dots) => {
                let link = |(left, sign, right): (&Term, _, &Term)| {
                    Self::Chain(vec![vec![left.clone()], vec![right.clone()]], vec![sign])
                };
                links(lists, signs).map(link).collect()
            }
            _ => vec![self.clone()],
        }
    }
}

/// Each term of a chain with each in the next list, and the sign between them.
pub(super) fn links<'a>(
    lists: &'a [Vec<Term>],
    signs: &[&'static str],
) -> impl Iterator<Item = (&'a Term, &'static str, &'a Term)> {
    lists.windows(2).zip(signs).flat_map(|(pair, &sign)| {
        pair[0].iter().flat_map(move |left| pair[1].iter().map(move |right| (left, sign, right)))
    })
}

impl Parser<'_> {
    /// The rules of one line.
    pub fn statements(&mut self) -> Parsed<Vec<Statement>> {
        let statement = self.conditional()?;
        if !self.rest.is_empty() {
            return Err(self.expected("the end of the rule", "1 <= n, m <= 200_000"));
        }
        Ok(if let Statement::All(parts) = statement { parts } else { vec![statement] })
    }

    /// A condition may stand before its rule or after it, as in `A_i < A_{i+1} (2 <= i < N)`.
    fn conditional(&mut self) -> Parsed<Statement> {
        // `if` may also be a name.
        let is_name = matches!(self.rest.get(1), Some(Token::Sign(sign)) if !"(|-".contains(sign));
        let has_if = !is_name && !self.is_at(1, "is") && self.take("if");
        let mut rule = self.alternatives(false)?;
        if has_if && (self.take(":") || self.take("then")) || self.take("⇒") {
            return Ok(Statement::If(rule.into(), self.conditional()?.into()));
        } else if has_if {
            return Err(self.expected("`:` after the condition", IF));
        }
        while self.take("if") || self.take("for") || self.is_at_remark() {
            rule = Statement::If(self.alternatives(true)?.into(), rule.into());
        }
        Ok(rule)
    }

    /// In a remark, such as `(1 <= i <= N, 1 <= j <= M)`, a comma may also stand for `and`.
    fn alternatives(&mut self, is_remark: bool) -> Parsed<Statement> {
        let whole = |mut parts: Vec<_>, join: fn(_) -> _| {
            if parts.len() == 1 { parts.remove(0) } else { join(parts) }
        };
        let mut any = Vec::new();
        while any.is_empty() || self.take("or") {
            let mut all = vec![self.simple(is_remark)?];
            while self.take("and") || self.take("with") || is_remark && self.take(",") {
                all.push(self.simple(is_remark)?);
            }
            any.push(whole(all, Statement::All));
        }
        Ok(whole(any, Statement::Any))
    }

    fn simple(&mut self, is_remark: bool) -> Parsed<Statement> {
        if self.is_at_remark() {
            self.next();
            let inner = self.alternatives(is_remark)?;
            return self.expect(")", "(a = 0 and b = 0) or c > 0").map(|()| inner);
        }
        let is_verb = |it: &&Token| ["is", "∈"].iter().chain(&RELATIONS).any(|verb| it.is(verb));
        if !self.rest.iter().skip(1).find(is_verb).is_some_and(|it| it.is("is") || it.is("∈")) {
            return self.chain(is_remark);
        }
        let subjects = self.separated(Self::subject)?;
        if self.take("∈") {
            let example = "a \\in \\{0, 1\\}";
            let members = if self.is_at(0, "{") { self.bracketed()? } else { None };
            let members = members.ok_or_else(|| self.expected("a set in braces", example))?;
            return Ok(Statement::Is(subjects, vec![self.set(members)?]));
        }
        self.expect("is", "a is distinct")?;
        Ok(Statement::Is(subjects, self.separated(Self::quality)?))
    }

    fn chain(&mut self, is_remark: bool) -> Parsed<Statement> {
        let (mut lists, mut signs) = (vec![self.list()?], Vec::new());
        while let Some(sign) = RELATIONS.iter().find(|it| self.take(it)) {
            signs.push(*sign);
            let mut list = vec![self.term()?];
            while let [Token::Sign(","), next, ..] = self.rest {
                let is_word = matches!(next.as_name(), Some("if" | "then" | "for"));
                let starts_rule =
                    signs.len() > 1 || !sign.starts_with('<') || matches!(next, Token::Number(..));
                if is_remark && starts_rule {
                    break;
                }
                self.next();
                if is_word
                    && !matches!(self.rest.get(1), None | Some(Token::Sign("," | "<" | "<=")))
                {
                    break;
                }
                list.push(self.term()?);
            }
            lists.push(list);
        }
        if signs.is_empty() {
            return Err(self.expected("a comparison or `is`", "1 <= n <= 2e5"));
        }
        Ok(Statement::Chain(lists, signs))
    }
}
