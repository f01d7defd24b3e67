//! What an attempt by construction gives up so that tight rules can be met.

use crate::format::span::{Int, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lean {
    Not,
    /// This many times nearer to the least value.
    Lower(Int),
    Least,
    Most,
}

impl Lean {
    pub fn applied(self, value: Int, span: Span) -> Int {
        match self {
            Self::Not => value,
            Self::Lower(times) => span.lo + span.clamp(value).saturating_sub(span.lo) / times,
            Self::Least => span.lo,
            Self::Most => span.hi,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Effort {
    /// Those of a chain.
    pub values: Lean,
    pub parameters: Lean,
    /// All but the principal one.
    pub sizes: Lean,
    /// The shapes that replace the family's own, if there are any.
    pub stand_in: &'static [&'static str],
}

const fn effort(
    values: Lean,
    parameters: Lean,
    sizes: Lean,
    stand_in: &'static [&'static str],
) -> Effort {
    Effort { values, parameters, sizes, stand_in }
}

/// From giving up nothing to giving up the most. Stored plans rest on their order.
pub(super) const EFFORTS: [Effort; 12] = {
    use Lean::{Least, Lower, Most, Not};
    [
        effort(Not, Not, Not, &[]),
        effort(Lower(2), Lower(2), Not, &[]),
        effort(Lower(16), Lower(1000), Not, &[]),
        effort(Least, Least, Not, &[]),
        effort(Most, Most, Not, &[]),
        effort(Not, Not, Most, &[]),
        effort(Not, Not, Not, &["random"]),
        effort(Not, Not, Not, &["random", "path", "in-order"]),
        effort(Not, Lower(2), Lower(2), &[]),
        effort(Lower(2), Lower(1000), Lower(16), &[]),
        effort(Least, Least, Least, &[]),
        effort(Least, Least, Most, &["random"]),
    ]
};
