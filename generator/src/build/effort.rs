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
    pub is_shaped: bool,
}

const fn effort(values: Lean, parameters: Lean, sizes: Lean, is_shaped: bool) -> Effort {
    Effort { values, parameters, sizes, is_shaped }
}

/// From giving up nothing to giving up the most. Stored plans rest on their order.
pub(super) const EFFORTS: [Effort; 11] = {
    use Lean::{Least, Lower, Most, Not};
    [
        effort(Not, Not, Not, true),
        effort(Lower(2), Lower(2), Not, true),
        effort(Lower(16), Lower(1000), Not, true),
        effort(Least, Least, Not, true),
        effort(Most, Most, Not, true),
        effort(Not, Not, Most, true),
        effort(Not, Not, Not, false),
        effort(Not, Lower(2), Lower(2), true),
        effort(Lower(2), Lower(1000), Lower(16), true),
        effort(Least, Least, Least, true),
        effort(Least, Least, Most, false),
    ]
};
