//! The values of numbers that a source spells out.

use tree_sitter::Node;

use super::tree::{Syntax, kind_has, parts};

impl Syntax {
    /// The value of one literal, if that is a whole number, whatever its suffix.
    pub(super) fn integer(&self, node: Node) -> Option<i128> {
        let kinds = ["number", "integer", "float", "preproc_arg"];
        let is_number = node.child_count() == 0 && kind_has(node, &kinds);
        is_number.then(|| literal(self.text(node).trim()))?.filter(has_room)
    }

    /// The value of an expression of literals, such as `10**9 + 7`.
    pub(super) fn constant(&self, node: Node) -> Option<i128> {
        // A longer one is no constant that a person wrote, and the bound keeps the recursion shallow.
        if node.byte_range().len() > 40 {
            return None;
        }
        if let Some([left, sign, right]) = self.operation(node) {
            let (left, right) = (self.constant(left)?, self.constant(right)?);
            // What a quotient is depends on the language and on the types.
            return apply(sign.kind(), left, right)
                .filter(|it| !sign.kind().contains('/') && has_room(it));
        }
        match (node.child(0).map(|first| first.kind()), &parts(node)[..]) {
            (Some("-"), [inner]) => self.constant(*inner).map(|value| -value),
            _ => self.integer(node),
        }
    }
}

/// Edits multiply a number, and must not overflow.
fn has_room(value: &i128) -> bool {
    value.unsigned_abs() < 1 << 100
}

pub(super) fn apply(sign: &str, a: i128, b: i128) -> Option<i128> {
    match sign {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" | "//" => a.checked_div(b),
        "**" => a.checked_pow(b.try_into().ok()?),
        "<<" => a.checked_mul(apply("**", 2, b)?),
        _ => None,
    }
}

/// A whole number, however its language spells it.
pub(super) fn literal(text: &str) -> Option<i128> {
    let text = text.replace(['_', '\''], "").to_ascii_lowercase();
    let digits = text.split(['u', 'l', 'i']).next()?;
    match digits.split_at_checked(2) {
        Some(("0x", digits)) => i128::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => i128::from_str_radix(digits, 2).ok(),
        _ => digits.parse().ok().or_else(|| {
            let real = digits.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < 1e30);
            real.map(|real| real as i128)
        }),
    }
}
