//! A statement's fractions are exact, and a format computes with whole numbers.

use super::terms::Term;
use crate::format::expr::Op;

pub(super) fn has_fraction(term: &Term) -> bool {
    match term {
        Term::Fraction(..) => true,
        Term::Call(name, _) if name == "⌊" || name == "⌈" => false,
        Term::Item(..) | Term::Subscript(..) | Term::Sum(..) => false,
        _ => term.parts().into_iter().any(has_fraction),
    }
}

/// The numerator and the denominator. `exact` is whether `/` also makes a fraction.
fn quotient(term: &Term, exact: bool) -> (Term, Term) {
    let times = |a: &Term, b: &Term| a.clone().with(Op::Mul, b.clone());
    let (op, left, right) = match term {
        Term::Fraction(left, right) => (Op::Div, left, right),
        Term::Binary(Op::Div, left, right) if exact => (Op::Div, left, right),
        Term::Binary(op @ (Op::Add | Op::Sub | Op::Mul), left, right) => (*op, left, right),
        _ => return (term.clone(), Term::number(1)),
    };
    let ((a, b), (c, d)) = (quotient(left, exact), quotient(right, exact));
    match op {
        Op::Div => (times(&a, &d), times(&b, &c)),
        Op::Mul => (times(&a, &c), times(&b, &d)),
        _ => (times(&a, &d).with(op, times(&c, &b)), times(&b, &d)),
    }
}

/// The nearest whole number above or below. `exact` is whether `/` also makes a fraction.
pub(super) fn rounded(term: &Term, is_up: bool, exact: bool) -> Term {
    if let Term::Call(name, all) = term
        && (name == "min" || name == "max")
        && all.len() > 1
    {
        return Term::Call(name.clone(), all.iter().map(|it| rounded(it, is_up, exact)).collect());
    }
    let (above, below) = quotient(term, exact);
    let negated = |term| Term::number(0).with(Op::Sub, term);
    if is_up { negated(negated(above).with(Op::Div, below)) } else { above.with(Op::Div, below) }
}

/// Two sides without fractions between which `sign` holds just when it does between these.
pub(super) fn cleared(left: &Term, sign: &str, right: &Term, has_reals: bool) -> (Term, Term) {
    let rounds_right_up = matches!(sign, "<" | ">=");
    if has_reals || matches!(sign, "=" | "!=") {
        let ((a, b), (c, d)) = (quotient(left, false), quotient(right, false));
        // The square keeps the order, whatever the signs of the denominators.
        let both = if has_reals { b.clone().with(Op::Mul, d.clone()) } else { Term::number(1) };
        let side = |above: Term, other| above.with(Op::Mul, other).with(Op::Mul, both.clone());
        (side(a, d), side(c, b))
    } else if !has_fraction(left) {
        (left.clone(), rounded(right, rounds_right_up, false))
    } else if !has_fraction(right) {
        (rounded(left, !rounds_right_up, false), right.clone())
    } else {
        let difference = right.clone().with(Op::Sub, left.clone());
        (Term::number(0), rounded(&difference, rounds_right_up, false))
    }
}
