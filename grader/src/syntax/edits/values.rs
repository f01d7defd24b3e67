//! A value that is one more or less, another variable, another function, or a missing call.

use tree_sitter::Node;

use super::editor::Editor;
use crate::syntax::edit::EditKind::{Constant, Function, Logic, OffByOne, Operator, Variable};
use crate::syntax::tree::{COMPARISONS, Grammar, ancestors, has_role, kind_has, parts};

/// Names that are mistaken for each other.
#[rustfmt::skip]
const TWINS: [&str; 27] = [
    "max min", "MAX MIN", "fmax fmin", "chmax chmin", "max_element min_element", "maximum minimum", "argmax argmin",
    "bisect_left bisect_right", "bisect bisect_left", "lower_bound upper_bound", "floor ceil round", "floorKey ceilingKey",
    "lowerKey floorKey", "higherKey ceilingKey", "pop popleft", "append appendleft", "front back", "first second",
    "push_back push_front", "pop_back pop_front", "pollFirst pollLast", "any all", "find rfind", "indexOf lastIndexOf",
    "permutations combinations", "startswith endswith", "nextInt nextLong",
];
/// Only so many variables are tried in the place of each.
const MOST_VARIABLES: usize = 10;

impl Editor<'_> {
    pub(super) fn value(&mut self, node: Node) {
        let (syntax, text, Some(parent)) = (self.syntax, self.syntax.text(node), node.parent())
        else {
            return;
        };
        if node.kind().ends_with("identifier") && !self.variables.is_declared_at(node) {
            self.name(node);
        }
        if let Some(arguments) =
            node.child_by_field_name("arguments").filter(|_| syntax.callee(node).is_some())
        {
            self.call(node, &parts(arguments));
        }
        if self.is_number_place(node, parent) {
            self.number_place(node, parent);
        }
        let is_in_parentheses = parent.named_child_count() == 1 && parent.child_count() == 3;
        let is_tested =
            has_role(node, "condition") || is_in_parentheses && has_role(parent, "condition");
        let wrappers =
            ["parenthesized_expression", "condition_clause", "comma_expression", "let_condition"];
        if !is_tested || !node.is_named() || wrappers.contains(&node.kind()) {
            return;
        }
        if ancestors(node).take(2).any(|it| it.kind().contains("if_")) {
            ["0 == 0", "0 == 1"].into_iter().for_each(|forced| self.add(Logic, 19, node, forced));
        }
        if syntax.operation(node).is_none() {
            self.add(Logic, 17, node, format!("{}{text}", self.spelled("not ", "!")));
        }
    }

    fn name(&mut self, node: Node) {
        let (grammar, source) = (self.syntax.grammar, self.syntax.source());
        let text = self.syntax.text(node);
        for twins in TWINS.iter().filter(|twins| twins.split(' ').any(|it| it == text)) {
            if self.variables.visible_at(node).all(|it| it.name != text) {
                // C calls a function that does not exist without a word, until it is linked.
                let exists =
                    |twin: &&str| grammar != Grammar::C || twin.len() > 3 || source.contains(twin);
                twins.split(' ').filter(exists).for_each(|twin| self.add(Function, 11, node, twin));
            }
        }
        let is_label =
            ["attribute", "field", "name", "function"].iter().any(|it| has_role(node, it));
        let own = self.variables.visible_at(node).find(|it| it.name == text && !is_label);
        let Some(own) = own else { return };
        let statement = ancestors(node).find(|it| it.kind().ends_with("statement"));
        let neighbours: Vec<_> = statement.iter().flat_map(|it| self.syntax.names(*it)).collect();
        let others =
            self.variables.visible_at(node).filter(|it| it.name != text && it.sort == own.sort);
        let mut others: Vec<_> = others
            .map(|it| {
                let is_akin = it.line == own.line
                    || text.len() > 1 && strsim::levenshtein(it.name, text) == 1;
                (21 - 3 * u8::from(is_akin) - 2 * u8::from(neighbours.contains(&it.name)), it.name)
            })
            .collect();
        others.sort_by_key(|(rarity, _)| *rarity);
        for (rarity, other) in others.into_iter().take(MOST_VARIABLES) {
            self.add(Variable, rarity, node, other);
        }
    }

    fn call(&mut self, node: Node, arguments: &[Node]) {
        let syntax = self.syntax;
        let is_filter = syntax.calls(
            node,
            &["abs", "max", "min", "sorted", "set", "reversed", "int", "round", "MAX", "MIN"],
        );
        for &argument in arguments.iter().filter(|_| is_filter) {
            self.add(Function, 19, node, self.operand(argument));
        }
        if let [first, second] = arguments
            && !is_filter
            && !self.prints(node)
            && !syntax.calls(node, &["scanf", "map", "range"])
        {
            let place = first.start_byte()..second.end_byte();
            let swapped = [second, first].map(|it| syntax.text(*it)).join(", ");
            self.add_change(Variable, 18, *first, place.clone(), (place, swapped));
        }
        if let ([only], true) = (arguments, self.is_python()) {
            let text = syntax.text(*only);
            if syntax.calls(node, &["print"]) {
                self.add(Function, 14, *only, format!("*{text}"));
                ["len", "int", "round", "sum"]
                    .iter()
                    .for_each(|it| self.add(Function, 22, *only, format!("{it}({text})")));
            } else if syntax.calls(node, &["range"]) {
                self.add(OffByOne, 14, *only, format!("1, {text}"));
                self.add(OffByOne, 14, *only, format!("1, {text} + 1"));
            } else if syntax.calls(node, &["sorted"]) {
                self.add(Function, 20, *only, format!("{text}, reverse=True"));
            }
        }
    }

    /// Whether `node` may be a whole number that is used for its size.
    fn is_number_place(&self, node: Node, parent: Node) -> bool {
        let syntax = self.syntax;
        let may_be_number = match syntax.operation(node) {
            Some([_, sign, _]) => ["+", "-", "*", "/", "//", "%", "**"].contains(&sign.kind()),
            None if node.kind() == "identifier" => self
                .variables
                .visible_at(node)
                .find(|it| it.name == syntax.text(node))
                .is_none_or(|it| it.is_scalar() && !self.variables.is_declared_at(node)),
            None => {
                let is_element = kind_has(node, &["subscript", "array_access", "index_expression"]);
                let others =
                    ["call", "method_invocation", "field", "attribute", "cast_", "parenthesized"];
                (is_element || kind_has(node, &others))
                    && !node.kind().contains("argument")
                    && node.child_count() > 0
            }
        };
        let is_after_first = parent.child(0) != Some(node);
        let is_used = match parent.kind() {
            "argument_list"
            | "arguments"
            | "subscript_argument_list"
            | "slice"
            | "range_expression"
            | "return_statement"
            | "dimensions_expr"
            | "tuple"
            | "interpolation" => true,
            "subscript"
            | "subscript_expression"
            | "array_access"
            | "index_expression"
            | "array_declarator" => is_after_first,
            kind if kind.contains("assignment") => is_after_first,
            "comma_expression" => ancestors(node).take(5).any(|it| {
                syntax.is_loop_macro(it)
                    && it
                        .child_by_field_name("condition")
                        .is_some_and(|it| it.end_byte() > node.start_byte())
            }),
            _ => {
                let sign = self.sign_beside(node);
                COMPARISONS.contains(&sign)
                    || ["*", "/", "//", "%", "**", "<<"].contains(&sign)
                    || parent.kind() == "comparison_operator"
                    || self.assigned(parent) == Some(node)
            }
        };
        may_be_number
            && is_used
            && syntax.constant(node).is_none()
            && !syntax.names(node).any(|it| ["cout", "map", "split", "list", "parse"].contains(&it))
    }

    fn number_place(&mut self, node: Node, parent: Node) {
        let (syntax, text, operand) = (self.syntax, self.syntax.text(node), self.operand(node));
        let is_factor = ["*", "/", "//", "%", "**"].contains(&self.sign_beside(node));
        let is_bound = ancestors(node).take(2).any(|it| {
            syntax.calls(it, &["range"])
                || it.kind() == "for_statement"
                || it.kind() == "range_expression"
        });
        let rarity = match (is_bound, is_factor) {
            (true, _) => 10,
            (_, true) => 17,
            _ => 13,
        };
        if node.kind() == "identifier" || syntax.operation(node).is_some() {
            ["0", "1"].into_iter().for_each(|number| self.add(Constant, 22, node, number));
        }
        for new in [format!("{text} + 1"), format!("{text} - 1")] {
            self.add(OffByOne, rarity, node, if is_factor { format!("({new})") } else { new });
        }
        let qualified = |name: &str| match syntax.grammar {
            Grammar::Java => format!("Math.{name}"),
            Grammar::Rust => format!("std::cmp::{name}"),
            Grammar::Cpp => format!("std::{name}"),
            Grammar::C if name == "abs" => "__builtin_llabs".into(),
            Grammar::C => format!("__builtin_f{name}l"),
            _ => name.into(),
        };
        let is_stored = parent.kind().contains("assignment") || self.assigned(parent) == Some(node);
        let is_printed = ancestors(node).take(2).any(|it| self.prints(it))
            || parent.kind() == "return_statement";
        if syntax.field(node, "operator") == "-" {
            self.add(Function, 18, node, format!("{}({text})", qualified("abs")));
        }
        if is_stored || is_printed || is_bound {
            ["* 2", self.spelled("// 2", "/ 2")]
                .iter()
                .for_each(|it| self.add(Operator, 24, node, format!("{operand} {it}")));
        }
        if !is_stored && !is_printed {
            return;
        }
        if syntax.grammar != Grammar::C {
            self.add(Function, 22, node, format!("{}({text}, 0)", qualified("max")));
        }
        let is_modulus = |name: &&str| name.eq_ignore_ascii_case("mod");
        let modulus = self.variables.visible_at(node).map(|it| it.name).find(is_modulus);
        if let Some(modulus) = modulus {
            self.add(Operator, 15, node, format!("{operand} % {modulus}"));
            self.add(Operator, 19, node, format!("({text} + {modulus}) % {modulus}"));
        }
        if let Some(target) = parent.child_by_field_name("left").filter(|it| {
            self.assigned(parent).is_some()
                && !self.variables.is_declared_at(*it)
                && syntax.grammar != Grammar::C
        }) {
            for best in ["max", "min"] {
                let new = format!("{}({}, {text})", qualified(best), syntax.text(target));
                self.add(Function, 18, node, new);
            }
        }
    }
}
