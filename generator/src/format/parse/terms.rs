//! An expression as it is written, before any name is looked up.

use crate::format::expr::Op;
use crate::format::span::Int;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Term {
    Number(Int, u32),
    Long(String),
    Name(String),
    Text(String),
    Item(String, Vec<Term>),
    /// `A_{i,j}`. Unlike an item's, its indices may also number the repeats around the name.
    Subscript(String, Vec<Term>),
    Call(String, Vec<Term>),
    Binary(Op, Box<Term>, Box<Term>),
    /// Exact, whereas `/` rounds down.
    Fraction(Box<Term>, Box<Term>),
    /// `∑`, with its first and last index if they are written.
    Sum(Box<Term>, Vec<Term>),
    Tuple(Vec<Term>),
    Dots,
}

impl Term {
    pub fn number(value: Int) -> Self {
        Self::Number(value, 0)
    }

    pub fn with(self, op: Op, other: Self) -> Self {
        Self::Binary(op, self.into(), other.into())
    }

    /// The name that it reads, if it is a name or an item.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) | Self::Item(name, _) | Self::Subscript(name, _) => Some(name),
            _ => None,
        }
    }

    /// The terms directly within this one.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Item(_, all)
            | Self::Subscript(_, all)
            | Self::Call(_, all)
            | Self::Tuple(all) => all.iter().collect(),
            Self::Binary(_, left, right) | Self::Fraction(left, right) => vec![left, right],
            Self::Sum(each, _) => vec![each],
            Self::Number(..) | Self::Long(_) | Self::Name(_) | Self::Text(_) | Self::Dots => {
                Vec::new()
            }
        }
    }

    /// Whether `test` holds of this term or of any within it.
    pub fn has(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.has(test))
    }
}
