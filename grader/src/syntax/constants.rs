//! The values of numbers that a source spells out.

use tree_sitter::Node;

use super::tree::{Syntax, parts};

impl Syntax {
    /// The value of one literal, if that is a whole number, whatever its suffix.
    pub(super) fn integer(&self, node: Node) -> Option<i128> {
        let kinds = ["number", "integer", "float", "preproc_arg"];
        let is_number = node.child_count() == 0 && kinds.iter().any(|it| node.kind().contains(it));
        let text = is_number.then(|| self.text(node).trim().replace(['_', '\''], ""))?;
        let digits = text.split(['l', 'L', 'u', 'U', 'i']).next()?;
        let is_whole = |value: &f64| value.fract() == 0.0 && value.abs() < 1e30;
        digits.parse().ok().or_else(|| digits.parse().ok().filter(is_whole).map(|it| it as i128))
    }

    /// The value of an expression of literals, such as `10**9 + 7`.
    pub(super) fn constant(&self, node: Node) -> Option<i128> {
        // A longer one is no constant that a person wrote, and the bound keeps the recursion shallow.
        if node.byte_range().len() > 40 {
            return None;
        }
        if let Some([left, sign, right]) = self.operation(node) {
            let (left, right) = (self.constant(left)?, self.constant(right)?);
            return match sign.kind() {
                "+" => left.checked_add(right),
                "-" => left.checked_sub(right),
                "*" => left.checked_mul(right),
                "**" => left.checked_pow(right.try_into().ok()?),
                "<<" => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
            .filter(|value| value.abs() < 1 << 100);
        }
        match (node.child(0).map(|first| first.kind()), &parts(node)[..]) {
            (Some("-"), [inner]) => self.constant(*inner).map(|value| -value),
            _ => self.integer(node),
        }
    }
}
