//! Integers with a bound of over 128 bits. They are words of digits, so only plain bounds apply.

use super::names::Builder;
use super::statements::links;
use super::syntax::{Parsed, Statement, Type};
use super::terms::Term;
use crate::format::expr::{Expr, Op};
use crate::format::long::Long;
use crate::format::model::{Demand, Relation, RuleId, VarId};
use crate::format::span::{INFINITY, Int};
use crate::format::wording::Wording;

const EXAMPLE: &str = "1 <= a < 10^1000";

struct Bound<'a> {
    name: &'a str,
    is_upper: bool,
    value: Long,
    rule: RuleId,
}

impl Builder {
    /// Must come before the layout, which needs each name's type.
    pub fn note_long(&mut self, statements: &[(RuleId, Statement)]) -> Parsed<()> {
        let mut all = Vec::new();
        for (rule, statement) in statements {
            let Statement::Chain(lists, signs) = statement else { continue };
            all.extend(links(lists, signs).flat_map(|(a, sign, b)| bounds(a, sign, b, *rule)));
        }
        let is_long = |it: &&Bound| it.value.to_int().is_none_or(|it| it.abs() == INFINITY);
        for &Bound { name, rule, .. } in all.iter().filter(is_long) {
            if self.longs.iter().any(|known| known.0 == name) {
                continue;
            }
            self.rule = rule;
            let side =
                |is_upper| all.iter().filter(move |it| (it.name, it.is_upper) == (name, is_upper));
            let least = side(false).max_by_key(|it| &it.value);
            let Some((least, most)) = least.zip(side(true).min_by_key(|it| &it.value)) else {
                let cause = format_args!(
                    "`{name}` may be over 128 bits, so both its bounds are plain numbers"
                );
                return Err(self.error(cause, EXAMPLE));
            };
            if least.value > most.value {
                let [a, b] = [least, most].map(|it| self.model.cite(it.rule));
                let both = if a == b { a } else { format!("{a} and {b} at once") };
                return Err(self.error(format_args!("no input can meet {both}"), EXAMPLE));
            }
            let minus = least.value.is_negative.then_some('-');
            let digits = Type::Word(minus.into_iter().chain('0'..='9').collect());
            if self.types.insert(name.into(), digits).is_some() {
                return Err(
                    self.error("only an integer may have a bound of over 128 bits", EXAMPLE)
                );
            }
            self.longs.push((name.into(), [least, most].map(|it| (it.value.clone(), it.rule))));
        }
        Ok(())
    }

    pub fn add_long_bounds(&mut self) -> Parsed<()> {
        for (name, [(least, first_rule), (most, last_rule)]) in self.longs.clone() {
            self.rule = first_rule;
            let word = self.lookup(&name)?;
            let letters = [self.model.letters(word).unwrap_or(word)];
            let mut lengths = [&least, &most].map(|bound| bound.length() as Int);
            lengths.sort_unstable();
            let shortest = if least.is_negative == most.is_negative { lengths[0] } else { 1 };
            self.imply(shortest.into(), Relation::AtMost, Expr::Var(word))?;
            self.demand(&letters, Demand::Wording(Wording::AtLeast(least)))?;
            self.rule = last_rule;
            self.imply(Expr::Var(word), Relation::AtMost, lengths[1].into())?;
            self.demand(&letters, Demand::Wording(Wording::AtMost(most)))?;
        }
        Ok(())
    }

    /// Whether `note_long` has dealt with this comparison.
    pub fn is_long_bound(&self, left: &Term, sign: &str, right: &Term) -> bool {
        let is_long = |bound: &Bound| self.longs.iter().any(|known| known.0 == bound.name);
        !self.longs.is_empty()
            && self.captured.is_none()
            && bounds(left, sign, right, self.rule).iter().any(is_long)
    }

    pub fn refuse_long(&self, var: VarId) -> Parsed<()> {
        let name = &self.model.vars[var].name;
        if self.longs.iter().all(|known| known.0 != *name) {
            return Ok(());
        }
        let cause = format_args!("`{name}` may be over 128 bits, so only plain bounds apply to it");
        Err(self.error(cause, EXAMPLE))
    }
}

/// What a comparison says, if it is between a name or its absolute value and a number.
fn bounds<'a>(left: &'a Term, sign: &str, right: &'a Term, rule: RuleId) -> Vec<Bound<'a>> {
    let mut found = Vec::new();
    for (subject, other, upward) in [(left, right, '<'), (right, left, '>')] {
        let (is_upper, is_absolute) = (sign.starts_with(upward), matches!(subject, Term::Call(..)));
        let name = name(subject).filter(|_| sign != "!=" && (is_upper || !is_absolute));
        let Some((name, mut value)) = name.and_then(|name| Some((name, constant(other)?))) else {
            continue;
        };
        if !sign.ends_with('=') {
            value = value.plus(&if is_upper { -1 } else { 1 }.into());
        }
        if sign == "=" || is_absolute {
            let value = if is_absolute { value.clone().negated() } else { value.clone() };
            found.push(Bound { name, is_upper: !is_upper, value, rule });
        }
        found.push(Bound { name, is_upper, value, rule });
    }
    found
}

fn name(term: &Term) -> Option<&str> {
    let is_letter = |index: &Term| matches!(index, Term::Name(it) if "ijk".contains(it.as_str()));
    match term {
        Term::Name(name) => Some(name),
        Term::Subscript(name, indices) if indices.iter().all(is_letter) => Some(name),
        Term::Call(function, inner) if function == "abs" || function == "|" => name(&inner[0]),
        _ => None,
    }
}

fn constant(term: &Term) -> Option<Long> {
    let (op, left, right) = match term {
        Term::Number(value, 0) => return Some((*value).into()),
        Term::Long(digits) => return Long::parse(digits),
        Term::Binary(op, left, right) => (op, constant(left)?, constant(right)?),
        _ => return None,
    };
    match op {
        Op::Add => Some(left.plus(&right)),
        Op::Sub => Some(left.plus(&right.negated())),
        Op::Mul => left.times(&right),
        Op::Pow => left.power(right.to_int()?.try_into().ok()?),
        _ => None,
    }
}
