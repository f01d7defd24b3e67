//! Rules such as `a % b = 0` and `p * q = n`, met by construction.

use super::builder::{Builder, Divisors};
use crate::format::expr::{Expr, Op};
use crate::format::model::{Relation, ScopeId, VarId};
use crate::format::solver::Spans;
use crate::format::span::Int;

/// Trial division goes up to here, which finds every divisor of a number up to its square.
const LARGEST_TRIAL: u64 = 1_000_000;

impl Builder<'_> {
    /// Each value that must divide something, with that.
    pub fn divisions(&self, scope: ScopeId) -> Vec<(VarId, Expr)> {
        let rules =
            self.model.written().filter(|it| it.scope == scope && it.relation == Relation::Equal);
        let mut found = Vec::new();
        for (side, other) in rules.flat_map(|it| [(&it.left, &it.right), (&it.right, &it.left)]) {
            match side {
                Expr::Binary(Op::Rem, whole, by) => {
                    let multiple = (**whole).clone().minus(other.clone());
                    found.extend(by.as_var().map(|by| (by, multiple)));
                }
                Expr::Binary(Op::Mul, a, b) => {
                    found
                        .extend([a, b].iter().filter_map(|it| Some((it.as_var()?, other.clone()))));
                }
                _ => {}
            }
        }
        found
    }

    /// A divisor of `whole` if that is fixed. Otherwise a number of any magnitude, of which `whole`
    /// can then be a multiple.
    pub fn divisor(&mut self, var: VarId, whole: &Expr, spans: &Spans) -> Int {
        let (span, whole) = (spans[var], self.solver(self.model.scope_of(var)).span(spans, whole));
        if let Ok(number @ 1..) = u64::try_from(whole.lo.unsigned_abs())
            && whole.is_point()
        {
            if self.divisors.0 != number {
                let small =
                    (1..=number.isqrt().min(LARGEST_TRIAL)).filter(|&it| number.is_multiple_of(it));
                let mut all: Vec<_> =
                    small.flat_map(|it| [it, number / it].map(Int::from)).collect();
                all.sort_unstable();
                self.divisors = Divisors(number, all);
            }
            let fitting = span.part_of(&self.divisors.1);
            if !fitting.is_empty() {
                return self.random.pick(fitting);
            }
        }
        span.lo + self.random.magnitude(span.count() - 1)
    }
}
