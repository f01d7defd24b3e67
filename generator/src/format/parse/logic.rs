//! `if`, `or`, tuples and whole words. Each becomes an expression that is 1 where it holds and 0
//! where it does not, so that the model needs nothing but comparisons.

use super::names::{Builder, Sides};
use super::syntax::{Parsed, Statement};
use super::terms::Term;
use crate::format::expr::{Expr, Op};
use crate::format::linear::Linear;
use crate::format::model::{Dimension, Origin, Relation};
use crate::format::span::Int;

impl Builder {
    pub fn either(&mut self, alternatives: &[Statement]) -> Parsed<()> {
        // `x_i != x_j or y_i != y_j` says that the pairs are distinct.
        let differences = alternatives.iter().map(|alternative| match alternative {
            Statement::Chain(lists, signs) if *signs == ["!="] => Some(lists.concat()),
            _ => None,
        });
        if let Some(pairs) = differences.collect::<Option<Vec<_>>>()
            && pairs.iter().all(|pair| pair.len() == 2)
        {
            let tuple =
                |side: usize| Term::Tuple(pairs.iter().map(|it| it[side].clone()).collect());
            if self.is_about_any_two(&[vec![tuple(0)], vec![tuple(1)]], &["!="])? {
                return Ok(());
            }
        }
        let mut any = Vec::new();
        for alternative in alternatives {
            any.push(joined(Op::And, self.truths(alternative)?));
        }
        self.require(joined(Op::Or, any))
    }

    pub fn conditional(&mut self, condition: &Statement, rule: &Statement) -> Parsed<()> {
        let (mut needed, terms) = (Vec::new(), rule.terms());
        for part in condition.conjuncts() {
            if !self.is_implicit(&part, &terms)? {
                needed.extend(self.truths(&part)?);
            }
        }
        if needed.is_empty() {
            return self.statement(rule);
        }
        let is_exempt = Expr::Const(1).minus(joined(Op::And, needed));
        let mut truths = self.truths(rule)?.into_iter();
        truths.try_for_each(|truth| self.require(Expr::binary(Op::Or, is_exempt.clone(), truth)))
    }

    /// Whether a condition such as `i != j` or `i <= N` holds wherever the items of `terms` exist.
    fn is_implicit(&mut self, condition: &Statement, terms: &[Term]) -> Parsed<bool> {
        let Statement::Chain(lists, signs) = condition else { return Ok(false) };
        let ([left, right], &[sign]) = (&lists.concat()[..], &signs[..]) else {
            return Ok(false);
        };
        let (low, high) = if sign.starts_with('>') { (right, left) } else { (left, right) };
        let letters = self.letters_of(&Vec::from_iter(terms))?;
        let axis = |term: &Term| {
            letters.iter().find(|it| Some(&*it.0) == self.letter(term)).map(|it| it.1)
        };
        let (is_upper, (scope, position)) = match (axis(low), axis(high)) {
            (Some(a), Some(b)) => {
                return Ok(a == b && low != high && !sign.ends_with('=') || a == b && sign == "!=");
            }
            _ if sign == "=" || sign == "!=" => return Ok(false),
            (Some(axis), None) => (true, axis),
            (None, Some(axis)) => (false, axis),
            (None, None) => return Ok(false),
        };
        let (letter, limit) = if is_upper { (low, high) } else { (high, low) };
        let (way, mut reach) = (if is_upper { 1 } else { -1 }, 0);
        let mut pending = Vec::from_iter(terms);
        while let Some(term) = pending.pop() {
            pending.extend(term.parts());
            let Term::Subscript(_, indices) = term else { continue };
            let offsets = indices.iter().filter_map(|it| offset(it)).filter(|it| it.0 == letter);
            reach = offsets.fold(reach, |reach: Int, it| reach.max(way * it.1));
        }
        self.bind_letters(&[], &Vec::from_iter(terms))?;
        let Dimension { first, length } = self.model.scopes[scope].dimensions[position].clone();
        let end = if is_upper { first.plus(length).minus(1) } else { first };
        let spare = distance(&self.integer(limit)?, &end);
        let gap = Int::from(!sign.ends_with('='));
        Ok(spare.is_some_and(|spare| (way * spare).saturating_add(reach) >= gap))
    }

    /// One expression for each comparison that `statement` makes.
    fn truths(&mut self, statement: &Statement) -> Parsed<Vec<Expr>> {
        let (outer, properties) = (self.captured.replace(Vec::new()), self.model.properties.len());
        self.statement(statement)?;
        let found = std::mem::replace(&mut self.captured, outer).unwrap_or_default();
        if self.model.properties.len() > properties {
            return Err(self.not_conditional());
        }
        Ok(found.into_iter().map(truth).collect())
    }

    pub fn not_conditional(&self) -> crate::FormatError {
        let cause =
            "`if` and `or` take comparisons, `even`, `odd` and `one of`, and no other property";
        self.error(cause, "if t = 1: 1 <= x <= n")
    }

    pub fn require(&mut self, truth: Expr) -> Parsed<()> {
        self.compare(truth, Relation::Unequal, 0.into(), Origin::Written)
    }

    /// Tuples are ordered as words are in a dictionary.
    pub fn tuples(
        &mut self,
        left: &[Term],
        sign: &str,
        right: &[Term],
        all: &[&Term],
    ) -> Parsed<()> {
        if left.len() != right.len() {
            return Err(self.error("these tuples differ in length", "(a, b) != (c, d)"));
        }
        let mut pairs = left.iter().zip(right);
        if sign == "=" {
            return pairs.try_for_each(|(left, right)| self.relate(left, sign, right, all));
        }
        let mut whole = Expr::Const((sign == "<=" || sign == ">=").into());
        for (left, right) in pairs.rev() {
            let mut holds = |sign| self.link(left, sign, right, all).map(truth);
            whole = match sign {
                "!=" => joined(Op::Or, vec![holds(sign)?, whole]),
                _ => {
                    let tie = Expr::binary(Op::And, holds("=")?, whole);
                    Expr::binary(Op::Or, holds(&sign[..1])?, tie)
                }
            };
        }
        self.require(whole)
    }

    /// The two sides, if one is a whole word and the other is too, or is in quotes.
    pub fn words(&mut self, left: &Term, right: &Term) -> Parsed<Option<[Expr; 2]>> {
        let mut sides = Vec::new();
        for term in [left, right] {
            sides.extend(match (term, self.reference(term)?) {
                (Term::Text(text), _) => Some(Expr::Text(text.clone())),
                (_, Some((word @ (Expr::Var(var) | Expr::Item(var, _)), _))) => {
                    self.refuse_long(var)?;
                    self.model.letters(var).map(|_| word)
                }
                _ => None,
            });
        }
        let has_word = sides.iter().any(|side| !matches!(side, Expr::Text(_)));
        Ok(sides.try_into().ok().filter(|_| has_word))
    }
}

/// `left - right`, if that is the same in every input.
pub(super) fn distance(left: &Expr, right: &Expr) -> Option<Int> {
    Linear::difference(left, right).filter(|it| it.terms.is_empty()).map(|it| it.constant)
}

/// An index such as `i + 1`, as its letter and what is added to that.
pub(super) fn offset(index: &Term) -> Option<(&Term, Int)> {
    match index {
        Term::Name(_) => Some((index, 0)),
        Term::Binary(op @ (Op::Add | Op::Sub), letter, by) => match **by {
            Term::Number(by, 0) => Some((letter, op.apply(0, by)?)),
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn truth((left, relation, right): Sides) -> Expr {
    let not = |truth| Expr::Const(1).minus(truth);
    let is_truth = matches!(left, Expr::Binary(Op::Or | Op::And, ..) | Expr::Among(..));
    match relation {
        Relation::Unequal if is_truth => left,
        Relation::Less => Expr::binary(Op::Less, left, right),
        Relation::AtMost => not(Expr::binary(Op::Less, right, left)),
        Relation::Equal => Expr::binary(Op::Same, left, right),
        Relation::Unequal => not(Expr::binary(Op::Same, left, right)),
    }
}

/// `op` is `And` or `Or`. The tree is balanced, so that a long rule is not a deep one.
fn joined(op: Op, mut truths: Vec<Expr>) -> Expr {
    let neutral = Expr::Const((op == Op::And).into());
    truths.retain(|truth| *truth != neutral);
    if truths.len() < 2 {
        return truths.pop().unwrap_or(neutral);
    }
    let second = truths.split_off(truths.len() / 2);
    Expr::binary(op, joined(op, truths), joined(op, second))
}
