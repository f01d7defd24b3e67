//! A file's loops, and what their headers say of how they end.

use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::tree::{Grammar, Syntax, descendants, lines};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loop {
    pub lines: RangeInclusive<u32>,
    /// It steps towards its end, or reads on.
    pub is_counted: bool,
    /// It keeps its position in a variable. A loop over a collection keeps it out of sight.
    pub shows_position: bool,
    /// It goes through all subsets or orders, which takes long on a tiny input and yet ends.
    pub enumerates: bool,
}

impl Syntax {
    /// In the order of the text, so an outer loop comes before those in it.
    pub fn loops(&self) -> Vec<Loop> {
        descendants(self.root()).filter_map(|node| self.as_loop(node)).collect()
    }

    pub(super) fn as_loop(&self, node: Node) -> Option<Loop> {
        let part = |role| node.child_by_field_name(role).into_iter().flat_map(descendants);
        let (is_counted, shows_position) = match node.kind() {
            "for_statement" if self.grammar != Grammar::Python => {
                let tested: Vec<_> = part("condition").map(|it| self.text(it)).collect();
                let updates = node.children_by_field_name("update", &mut node.walk()).collect();
                let mut steps = Vec::into_iter(updates).flat_map(descendants);
                (steps.any(|it| self.stepped(it).is_some_and(|name| tested.contains(&name))), true)
            }
            "while_statement" | "while_expression" => {
                let moves_on = |it: Node| it.kind() == "--" || self.text(it) == "cin";
                (part("condition").any(moves_on), true)
            }
            "do_statement" | "loop_expression" => (false, true),
            "for_statement"
            | "for_range_loop"
            | "enhanced_for_statement"
            | "for_expression"
            | "for_in_clause" => (true, false),
            _ if self.is_loop_macro(node) => (true, false),
            _ => return None,
        };
        let mut header = ["condition", "right", "value"].into_iter().flat_map(part);
        let enumerates = header.any(|it| self.counts_choices(it));
        Some(Loop { lines: lines(node), is_counted, shows_position, enumerates })
    }

    /// Whether `node` is a loop that the parser was shown as an `if`.
    pub(super) fn is_loop_macro(&self, node: Node) -> bool {
        node.kind() == "if_statement" && node.child(0).is_some_and(|word| self.text(word) != "if")
    }

    /// The variable that `node` moves by a fixed amount.
    fn stepped(&self, node: Node) -> Option<&str> {
        let is_step = node.kind() == "update_expression"
            || ["+=", "-="].contains(&self.field(node, "operator"))
                && self.field(node, "right").parse::<u64>().is_ok();
        node.named_child(0).filter(|_| is_step).map(|name| self.text(name))
    }

    fn counts_choices(&self, node: Node) -> bool {
        let is_power_of_two = self.operation(node).is_some_and(|[left, sign, right]| {
            let base = self.text(left).trim_end_matches(char::is_alphabetic);
            matches!((base, sign.kind()), ("1", "<<") | ("2", "**"))
                && self.names(right).next().is_some()
        });
        is_power_of_two
            || self.calls(node, &["next_permutation", "permutations", "combinations", "product"])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn only_loop(grammar: Grammar, code: &str) -> Loop {
        let source = match grammar {
            Grammar::Cpp => {
                format!("#define rep(i, n) for (int i = 0; i < n; i++)\nvoid f() {{ {code} g(); }}")
            }
            _ => format!("{code} g()"),
        };
        let [only] = Syntax::parse(grammar, &source).unwrap().loops().try_into().unwrap();
        only
    }

    #[test]
    fn a_loop_that_counts_is_told_from_one_that_may_not_end() {
        for (grammar, header, is_counted) in [
            (Grammar::Cpp, "for (int i = 0; i < n; i++)", true),
            (Grammar::Cpp, "rep(i, n)", true),
            (Grammar::Cpp, "while (t--)", true),
            (Grammar::Python, "for x in k:", true),
            (Grammar::Python, "while lo < hi:", false),
            (Grammar::Cpp, "for (j = 0; j < n; i++)", false),
            (Grammar::Cpp, "for (; i <= n; i += i & -i)", false),
        ] {
            assert_eq!(only_loop(grammar, header).is_counted, is_counted, "{header}");
        }
    }

    #[test]
    fn a_loop_over_all_subsets_is_known() {
        assert!(only_loop(Grammar::Cpp, "rep(mask, 1LL << n)").enumerates);
        assert!(only_loop(Grammar::Python, "for p in itertools.permutations(a):").enumerates);
        assert!(!only_loop(Grammar::Cpp, "rep(i, 1 << 20)").enumerates);
    }
}
