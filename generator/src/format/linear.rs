//! Sums of multiples, and the proof that some inequalities between them cannot all hold.

use super::expr::{Expr, Op, gcd};
use super::model::{Comparison, Relation};
use super::span::Int;

/// Elimination can square the number of inequalities, so past this it proves nothing.
const MOST_INEQUALITIES: usize = 400;

/// Whatever is no sum or multiple counts as one term. As an inequality, it is at most zero.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Linear {
    pub terms: Vec<(Expr, Int)>,
    pub constant: Int,
}

impl Linear {
    /// `left - right`. Here and below, `None` stands for an overflow.
    pub fn difference(left: &Expr, right: &Expr) -> Option<Self> {
        let mut sum = Self::default();
        sum.add(left, 1)?;
        sum.add(right, -1)?;
        Some(sum)
    }

    /// Inequalities that follow from `comparison`.
    pub fn inequalities(comparison: &Comparison) -> Vec<Self> {
        let Comparison { left, relation, right, .. } = comparison;
        let right = &right.clone().minus(Int::from(*relation == Relation::Less));
        let mut found = match left {
            _ if *relation == Relation::Unequal => return Vec::new(),
            Expr::Abs(inner) => [(**inner).clone(), Expr::Const(0).minus((**inner).clone())]
                .map(|signed| Self::difference(&signed, right))
                .to_vec(),
            _ => Vec::new(),
        };
        found.push(Self::difference(left, right));
        if *relation == Relation::Equal {
            found.push(Self::difference(right, left));
        }
        found.into_iter().flatten().collect()
    }

    fn add(&mut self, expr: &Expr, factor: Int) -> Option<()> {
        let Expr::Binary(op, left, right) = expr else { return self.add_term(expr, factor) };
        match (op, left.as_const(), right.as_const()) {
            (Op::Add, ..) => self.add(left, factor).and(self.add(right, factor)),
            (Op::Sub, ..) => self.add(left, factor).and(self.add(right, factor.checked_neg()?)),
            (Op::Mul, Some(by), _) => self.add(right, factor.checked_mul(by)?),
            (Op::Mul, _, Some(by)) => self.add(left, factor.checked_mul(by)?),
            (Op::Rem, _, Some(by @ 1..)) => {
                let quotient = Expr::Binary(Op::Div, left.clone(), right.clone());
                self.add(left, factor).and(self.add_term(&quotient, factor.checked_mul(-by)?))
            }
            _ => self.add_term(expr, factor),
        }
    }

    fn add_term(&mut self, term: &Expr, factor: Int) -> Option<()> {
        if let Expr::Const(value) = term {
            self.constant = self.constant.checked_add(value.checked_mul(factor)?)?;
            return Some(());
        }
        match self.terms.iter_mut().find(|(known, _)| known == term) {
            Some((_, known)) => *known = known.checked_add(factor)?,
            None => self.terms.push((term.clone(), factor)),
        }
        self.terms.retain(|&(_, factor)| factor != 0);
        Some(())
    }

    pub fn factor(&self, term: &Expr) -> Int {
        self.terms.iter().find(|(known, _)| known == term).map_or(0, |&(_, factor)| factor)
    }

    /// The sum of multiples of the two in which `term` cancels.
    fn without(&self, other: &Self, term: &Expr) -> Option<Self> {
        let mut sum = Self::default();
        for (own, by) in [(self, other.factor(term)), (other, self.factor(term))] {
            let by = by.checked_abs()?;
            sum.add_term(&own.constant.into(), by)?;
            own.terms
                .iter()
                .try_for_each(|(it, factor)| sum.add_term(it, factor.checked_mul(by)?))?;
        }
        Some(sum)
    }

    /// Divides by the common factor. Terms are whole, so the constant is rounded up.
    fn tightened(mut self) -> Self {
        let divisor = self.terms.iter().fold(0, |known, it| gcd(known, it.1));
        if divisor > 1 {
            self.terms.iter_mut().for_each(|(_, factor)| *factor /= divisor);
            self.constant =
                self.constant.div_euclid(divisor) + Int::from(self.constant % divisor != 0);
        }
        self
    }

    fn is_parallel(&self, other: &Self) -> bool {
        self.terms.len() == other.terms.len()
            && self.terms.iter().all(|(term, factor)| other.factor(term) == *factor)
    }
}

/// True only if no integers meet all of the inequalities. It eliminates one term after another.
pub(crate) fn is_unsolvable(mut pending: Vec<Linear>) -> bool {
    loop {
        let mut known: Vec<Linear> = Vec::new();
        for new in pending.into_iter().map(Linear::tightened) {
            if new.terms.is_empty() && new.constant > 0 {
                return true;
            }
            let has_room = known.len() < MOST_INEQUALITIES;
            match known.iter_mut().find(|known| known.is_parallel(&new)) {
                Some(known) => known.constant = known.constant.max(new.constant),
                None if has_room && !new.terms.is_empty() => known.push(new),
                None => {}
            }
        }
        let mut terms: Vec<(&Expr, [usize; 2], bool)> = Vec::new();
        for (term, factor) in known.iter().flat_map(|it| &it.terms) {
            let place = terms.iter().position(|it| it.0 == term).unwrap_or_else(|| {
                terms.push((term, [0; 2], false));
                terms.len() - 1
            });
            terms[place].1[usize::from(*factor > 0)] += 1;
            terms[place].2 |= factor.unsigned_abs() > 1;
        }
        // A term without a factor goes first, since that forgets nothing about remainders.
        let cheapest = terms.into_iter().min_by_key(|&(_, [a, b], has_factor)| (has_factor, a * b));
        let Some((term, ..)) = cheapest else { return false };
        let with_sign = |sign: Int| known.iter().filter(move |it| it.factor(term).signum() == sign);
        let sums = with_sign(1).flat_map(|a| with_sign(-1).filter_map(|b| a.without(b, term)));
        pending = with_sign(0).cloned().chain(sums.take(MOST_INEQUALITIES)).collect();
    }
}
