//! The values that rules list: those of `is one of`, and those that `or` and `if` single out.

use super::builder::Builder;
use crate::format::column::Column;
use crate::format::expr::{Expr, Op};
use crate::format::model::VarId;
use crate::format::span::{Int, Span};
use crate::shapes::chosen;

/// In a span of so few values, each comes up often by itself.
const FEW: Int = 8;

impl Builder<'_> {
    /// The members of its set that are in `span`, and their positions. Shapes choose positions, so
    /// that each member is as likely as any other.
    pub fn members(&self, var: VarId, span: Span) -> Option<(Vec<Int>, Span)> {
        let mut members = self.model.members(var)?.to_vec();
        members.retain(|&member| span.contains(member));
        let positions = Span::new(0, members.len() as Int - 1);
        (!members.is_empty()).then_some((members, positions))
    }

    /// Plants values such as the -1 of `a = -1 or 1 <= a <= 1e9`, which chance would never find.
    pub fn plant_special(&mut self, var: VarId, values: &mut Column, span: Span) {
        let is_named = chosen!(self.family, Values).is_some()
            || chosen!(self.family, Sequence).is_some()
            || chosen!(self.family, Parameters).is_some();
        if is_named || !self.roles.is_free_number(self.model, var) || span.count() <= FEW {
            return;
        }
        let named = |part: &Expr| match part {
            Expr::Binary(Op::Same, a, b) if a.as_var().or(b.as_var()) == Some(var) => {
                b.as_const().or(a.as_const()).filter(|&value| span.contains(value))
            }
            _ => None,
        };
        let rules = self.model.written().filter(|it| matches!(it.left, Expr::Binary(Op::Or, ..)));
        let special: Vec<_> = rules.flat_map(|rule| rule.left.gather(named)).collect();
        if special.is_empty() {
            return;
        }
        let odds = self.random.pick(&[2, 3, 3, 10]);
        values.update_all(|value| {
            if self.random.one_in(odds) { self.random.pick(&special) } else { value }
        });
    }
}
