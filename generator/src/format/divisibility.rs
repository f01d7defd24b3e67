//! A quick test for `a % b = 0`, where narrowing can rule out only one `b` at a time.

use super::expr::{Expr, Op};
use super::model::{Comparison, Relation, ScopeId, VarId};
use super::span::{Int, Span};

/// The numbers of which a value must divide one.
#[derive(Clone, Copy)]
pub(super) struct Multiples {
    least: u64,
    most: u64,
    /// The multiple must be greater than the value.
    is_proper: bool,
}

impl Multiples {
    /// `Some` only if all other rules about the two are plain bounds. Narrowing then learns nothing
    /// from a span of several divisors, so a search that skips it takes the very same steps.
    pub fn of<'a>(
        rules: impl Iterator<Item = &'a Comparison> + Clone,
        has_rows: impl Fn(ScopeId) -> bool,
        spans: &[Span],
        var: VarId,
    ) -> Option<Self> {
        let (rule, whole) =
            rules.clone().find_map(|rule| match (&rule.left, rule.relation, &rule.right) {
                (Expr::Binary(Op::Rem, whole, by), Relation::Equal, Expr::Const(0)) => {
                    whole.as_var().filter(|_| by.as_var() == Some(var)).map(|whole| (rule, whole))
                }
                _ => None,
            })?;
        let is_plain = |side: &Expr| matches!(side, Expr::Var(_) | Expr::Const(_));
        let is_harmless = |other: &Comparison| {
            std::ptr::eq(other, rule)
                || other.relation.is_order() && is_plain(&other.left) && is_plain(&other.right)
                || !other
                    .vars()
                    .iter()
                    .any(|it| *it == var || *it == whole && !spans[whole].is_point())
        };
        let is_sure = rule.guards.is_empty() && has_rows(rule.scope);
        if !is_sure || spans[var].lo < 1 || !rules.clone().all(is_harmless) {
            return None;
        }
        let is_proper = rules.clone().any(|it| {
            (it.left.as_var(), it.relation, it.right.as_var())
                == (Some(var), Relation::Less, Some(whole))
        });
        let [least, most] = [spans[whole].lo, spans[whole].hi].map(u64::try_from);
        Some(Self { least: least.ok()?, most: most.ok()?, is_proper })
    }

    pub fn has_one_of(self, divisor: Int) -> bool {
        let Ok(divisor) = u64::try_from(divisor) else { return self.least == 0 };
        let greatest = self.most - self.most % divisor;
        greatest >= self.least && (!self.is_proper || greatest > divisor)
    }
}
