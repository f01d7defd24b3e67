//! Expressions over an input's values.

use super::span::{INFINITY, Int, floor_div, saturating_power};

pub(crate) type VarId = usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Expr {
    Const(Int),
    Var(VarId),
    /// One item of an array, with an index for each dimension.
    Item(VarId, Vec<Expr>),
    /// 1 if this word has exactly these letters, and otherwise 0.
    Spells(VarId, Vec<Int>),
    Binary(Op, Box<Expr>, Box<Expr>),
    Abs(Box<Expr>),
    /// 1 if it is one of these numbers, which are sorted, and otherwise 0.
    Among(Box<Expr>, Vec<Int>),
    /// -1, 0 or 1 as the first word comes before the second in a dictionary, equals it or follows it.
    Words(Box<[Expr; 2]>),
    /// Only `Words` has it, in the place of a word.
    Text(String),
    /// Some number between the least and the most that a value takes in all of its rows. Only
    /// implied comparisons have it.
    Within(VarId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    /// 1 if the two are equal, and otherwise 0.
    Same,
    /// 1 if the first is the lesser, and otherwise 0.
    Less,
    /// These two are of 0 and 1. The second is not computed if the first decides.
    Or,
    And,
    Gcd,
}

impl Op {
    /// `None` on overflow, division by zero or a negative exponent.
    pub fn apply(self, a: Int, b: Int) -> Option<Int> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div => floor_div(a, b),
            Self::Rem => a.checked_rem_euclid(b),
            Self::Pow => Some(saturating_power(a, b)).filter(|it| b >= 0 && it.abs() < INFINITY),
            Self::Min | Self::And => Some(a.min(b)),
            Self::Max | Self::Or => Some(a.max(b)),
            Self::Same => Some(Int::from(a == b)),
            Self::Less => Some(Int::from(a < b)),
            Self::Gcd => Some(gcd(a, b)),
        }
    }

    /// The value of one operand that makes the other of no account.
    pub fn deciding(self) -> Option<Int> {
        matches!(self, Self::Or | Self::And).then_some((self == Self::Or).into())
    }
}

pub(crate) fn gcd(a: Int, b: Int) -> Int {
    if b == 0 { a.saturating_abs() } else { gcd(b, a.wrapping_rem(b)) }
}

impl Expr {
    /// Folds what is constant.
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        if let (Self::Const(a), Self::Const(b)) = (&left, &right)
            && let Some(value) = op.apply(*a, *b)
        {
            return Self::Const(value);
        }
        match (op, &left, &right) {
            (Op::Add | Op::Sub, _, Self::Const(0)) | (Op::Mul, _, Self::Const(1)) => left,
            (Op::Add, Self::Const(0), _) | (Op::Mul, Self::Const(1), _) => right,
            // As a square, it is known not to be negative.
            (Op::Mul, ..) if left == right => Self::binary(Op::Pow, left, Self::Const(2)),
            _ => Self::Binary(op, Box::new(left), Box::new(right)),
        }
    }

    pub fn plus(self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Add, self, other.into())
    }

    pub fn minus(self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Sub, self, other.into())
    }

    pub fn times(self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Mul, self, other.into())
    }

    pub fn over(self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Div, self, other.into())
    }

    pub fn as_var(&self) -> Option<VarId> {
        if let Self::Var(var) = self { Some(*var) } else { None }
    }

    pub fn as_const(&self) -> Option<Int> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }

    /// Visits this expression and every one within it.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Item(_, indices) => indices.iter().for_each(|index| index.walk(visit)),
            Self::Binary(_, left, right) => [left, right].iter().for_each(|side| side.walk(visit)),
            Self::Abs(inner) | Self::Among(inner, _) => inner.walk(visit),
            Self::Words(pair) => pair.iter().for_each(|side| side.walk(visit)),
            Self::Const(_) | Self::Var(_) | Self::Spells(..) | Self::Within(_) | Self::Text(_) => {}
        }
    }

    /// What `pick` gives for this expression and for every one within it.
    pub fn gather<'a, T>(&'a self, pick: impl Fn(&'a Self) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        self.walk(&mut |part| found.extend(pick(part)));
        found
    }

    /// With each item for which `replace` gives something replaced by that.
    pub fn replaced(&self, replace: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        self.rewritten(&mut |part| {
            matches!(part, Self::Item(..)).then(|| replace(part).unwrap_or_else(|| part.clone()))
        })
    }

    /// With each outermost part for which `replace` gives something replaced by that.
    pub fn rewritten(&self, replace: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| match self {
            Self::Item(array, indices) => {
                Self::Item(*array, indices.iter().map(|it| it.rewritten(replace)).collect())
            }
            Self::Binary(op, left, right) => {
                Self::Binary(*op, left.rewritten(replace).into(), right.rewritten(replace).into())
            }
            Self::Abs(inner) => Self::Abs(inner.rewritten(replace).into()),
            Self::Among(inner, all) => Self::Among(inner.rewritten(replace).into(), all.clone()),
            Self::Words(pair) => {
                Self::Words(pair.each_ref().map(|it| it.rewritten(replace)).into())
            }
            _ => self.clone(),
        })
    }

    /// The values of the current rows that it reads.
    pub fn vars(&self) -> Vec<VarId> {
        self.gather(|part| match part {
            Self::Var(var) | Self::Spells(var, _) => Some(*var),
            _ => None,
        })
    }

    /// Each array that it takes one item of, with the indices.
    pub fn items(&self) -> Vec<(VarId, &[Self])> {
        self.gather(|part| match part {
            Self::Item(array, indices) => Some((*array, &indices[..])),
            _ => None,
        })
    }
}

impl From<Int> for Expr {
    fn from(value: Int) -> Self {
        Self::Const(value)
    }
}
