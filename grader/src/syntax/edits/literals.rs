//! Another number, and another text.

use tree_sitter::Node;

use super::editor::{Editor, is_text};
use crate::syntax::edit::EditKind::{
    self, Constant, LargerArray, OffByOne, SmallerArray, StartingValue, Text, Variable,
};
use crate::syntax::tree::{Grammar, ancestors};

const MODULI: [i128; 2] = [998_244_353, 1_000_000_007];
const OPPOSITES: [[&str; 2]; 2] = [["true", "false"], ["True", "False"]];
/// Only so many of a program's other literals are tried in the place of each.
const MOST_OTHERS: usize = 8;
/// What a `printf` may have been meant to say.
#[rustfmt::skip]
const CONVERSIONS: [(&str, &str); 12] = [
    ("%d", "%lld"), ("%ld", "%lld"), ("%I64d", "%lld"), ("%lld", "%d"), ("%d", "%02d"), ("%d", "%c"), ("%c", "%d"),
    ("%c", " %c"), ("%f", "%lf"), ("%f", "%.10f"), ("%lf", "%.10lf"), ("%f", "%.0f"),
];

impl Editor<'_> {
    pub(super) fn number(&mut self, node: Node) {
        let (syntax, text) = (self.syntax, self.syntax.text(node));
        if let Some(pair) =
            OPPOSITES.iter().find(|pair| node.child_count() == 0 && pair.contains(&text))
        {
            self.add(Constant, 14, node, pair[usize::from(pair[0] == text)]);
        }
        let is_whole = || node.parent().and_then(|it| syntax.constant(it)).is_none();
        let Some(value) = syntax.constant(node).filter(|_| is_whole()) else {
            return self.part_of_a_constant(node);
        };
        if self.is_length(node, value) {
            return self.length(node, value);
        }
        let is_start = node.parent().is_some_and(|it| self.assigned(it) == Some(node));
        let (kind, sign) = (if is_start { StartingValue } else { Constant }, value.signum());
        let mut others = vec![(OffByOne, 11, value + 1), (OffByOne, 11, value - 1)];
        others.extend([0, 1, -1, -value].map(|other| (kind, 18, other)));
        others.extend([value * 2, value * 10].map(|other| (kind, 19, other)));
        others.extend([value / 2, value / 10, value + 2, value - 2].map(|other| (kind, 21, other)));
        if (900_000_000..1_100_000_000).contains(&value)
            || self.sign_beside(node) == "%" && value > 1000
        {
            others.extend(MODULI.map(|modulus| (Constant, 10, modulus)));
        }
        if is_start || value.abs() >= 100 {
            let signs = [1, -1].into_iter().filter(|&it| it == sign || value.abs() <= 1);
            others.extend(
                signs.flat_map(|sign| [9, 18].map(|digits| (kind, 16, sign * 10_i128.pow(digits)))),
            );
        }
        for (kind, rarity, other) in others {
            self.add_number(kind, rarity, node, other);
        }
        let names = self.variables.visible_at(node).filter(|it| it.is_scalar()).map(|it| it.name);
        for name in Vec::from_iter(names.take(MOST_OTHERS)) {
            self.add(Variable, 24, node, name);
        }
        for other in self.numbers.clone().into_iter().take(MOST_OTHERS) {
            self.add(kind, 23, node, other);
        }
        self.misprinted(node);
    }

    /// `10**9 + 7` is edited whole, and also in its exponent.
    fn part_of_a_constant(&mut self, node: Node) {
        if let (Some(value), "**" | "<<") = (self.syntax.integer(node), self.sign_beside(node))
            && node.next_sibling().is_none()
        {
            self.add(Constant, 16, node, (value + 1).to_string());
            self.add(Constant, 16, node, (value - 1).to_string());
        }
    }

    fn add_number(&mut self, kind: EditKind, rarity: u8, node: Node, value: i128) {
        let is_long = self.syntax.grammar == Grammar::Java
            && (i32::try_from(value).is_err() || self.syntax.text(node).ends_with('L'));
        let text = format!("{value}{}", if is_long { "L" } else { "" });
        if self.syntax.constant(node) != Some(value)
            && (self.is_python() || i64::try_from(value).is_ok())
        {
            self.add(kind, rarity, node, text);
        }
    }

    /// Whether it is an array's length, or a constant that may be one.
    fn is_length(&self, node: Node, value: i128) -> bool {
        let holder = ancestors(node).find(|it| {
            self.syntax.operation(*it).is_none() && !it.kind().contains("parenthesized")
        });
        let is_length = holder.is_some_and(|holder| match holder.kind() {
            "array_declarator" | "new_declarator" | "dimensions_expr" => true,
            "array_expression" => holder
                .child_by_field_name("length")
                .is_some_and(|it| it.start_byte() <= node.start_byte()),
            "preproc_def" => !self.syntax.field(holder, "name").to_lowercase().contains("mod"),
            _ => {
                self.sign_beside(node) == "*"
                    && node.prev_named_sibling().is_some_and(|it| it.kind() == "list")
            }
        });
        is_length && (2..100_000_000).contains(&value)
    }

    fn length(&mut self, node: Node, length: i128) {
        for larger in [length + 1, length * 2, length * 10] {
            self.add_number(LargerArray, 14, node, larger);
        }
        let round = length - length % 10_i128.pow(length.ilog10());
        for smaller in [round, length - 1, length / 2] {
            self.add_number(SmallerArray, 22, node, smaller);
        }
    }

    pub(super) fn text(&mut self, node: Node) {
        let text = self.syntax.text(node);
        let quote = text.chars().last().filter(|it| text.starts_with(*it) && is_text(node));
        let Some(quote) = quote else { return };
        let inner = text.trim_matches(quote);
        let mut add =
            |rarity, new: String| self.add(Text, rarity, node, format!("{quote}{new}{quote}"));
        if quote == '"' || node.kind() == "string" {
            let longer = [format!("{inner} "), format!("{inner}\\n"), format!(" {inner}")];
            let shorter = [inner.trim().into(), inner.replace("\\n", "")];
            longer.into_iter().chain(shorter).for_each(|new| add(20, new));
            for (old, new) in CONVERSIONS {
                add(15, inner.replace(old, new));
            }
        }
        if !inner.contains(['%', '\\']) {
            [inner.to_lowercase(), inner.to_uppercase()].into_iter().for_each(|new| add(19, new));
        }
        // Texts that are as long tend to stand for one another, as two letters or two answers do.
        let mut others = self.texts.clone();
        others
            .retain(|other| other.starts_with(quote) && other.contains('%') == text.contains('%'));
        others.sort_by_key(|other| other.len().abs_diff(text.len()));
        others.into_iter().take(MOST_OTHERS).for_each(|other| self.add(Text, 17, node, other));
        self.misprinted(node);
    }

    /// A literal that holds what was printed gets what was expected.
    fn misprinted(&mut self, node: Node) {
        let text = self.syntax.text(node);
        for (printed, expected) in
            self.misprints.iter().filter(|(_, it)| !it.contains(['"', '\'', '\\']))
        {
            let common = printed.bytes().zip(expected.bytes()).take_while(|(a, b)| a == b).count();
            let ends = printed.get(common..).zip(expected.get(common..)).filter(|_| is_text(node));
            for (old, new) in [(&printed[..], &expected[..])].into_iter().chain(ends) {
                let is_whole = is_text(node) || text == old && new.parse::<i64>().is_ok();
                if is_whole
                    && !old.is_empty()
                    && let Some(at) = text.rfind(old)
                {
                    let (before, after) = (&text[..at], &text[at + old.len()..]);
                    self.add(Text, 7, node, format!("{before}{new}{after}"));
                }
            }
        }
    }
}
