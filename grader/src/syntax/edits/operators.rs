//! Another operator, a dropped operand, and operands in the other order.

use tree_sitter::Node;

use super::editor::{CONNECTIVES, Editor};
use crate::syntax::edit::EditKind::{self, Comparison, DroppedOperand, Logic, OffByOne, Operator};
use crate::syntax::tree::{COMPARISONS, ancestors, kind_has, parts};

/// Each operator with those that may have been meant, the likeliest first.
#[rustfmt::skip]
const OTHERS: &[(&str, EditKind, &str)] = &[
    ("<", Comparison, "<= > != >= =="), ("<=", Comparison, "< >= == > !="), (">", Comparison, ">= < != <= =="),
    (">=", Comparison, "> <= == < !="), ("==", Comparison, "!= >= <= > <"), ("!=", Comparison, "== < > <= >="),
    ("&&", Logic, "||"), ("||", Logic, "&&"), ("and", Logic, "or"), ("or", Logic, "and"),
    ("+", Operator, "- *"), ("-", Operator, "+"), ("*", Operator, "+ / **"), ("/", Operator, "// % *"),
    ("//", Operator, "/ % *"), ("%", Operator, "// /"), ("**", Operator, "*"), ("^", Operator, "** | &"),
    ("&", Operator, "| ^"), ("|", Operator, "& ^"), ("<<", Operator, ">>"), (">>", Operator, "<<"),
    ("=", Operator, "+= -= *="), ("+=", Operator, "= -= *="), ("-=", Operator, "+= ="), ("*=", Operator, "+= ="),
    ("/=", Operator, "//= %= *="), ("//=", Operator, "%= /="), ("%=", Operator, "//= /="), ("|=", Operator, "&= ^= ="),
    ("&=", Operator, "|= ="), ("^=", Operator, "|= ="), ("++", Operator, "--"), ("--", Operator, "++"),
    ("..", OffByOne, "..="), ("..=", OffByOne, ".."),
];
const PYTHON_ONLY: [&str; 3] = ["**", "//", "//="];

impl Editor<'_> {
    pub(super) fn operator(&mut self, node: Node) {
        let (syntax, Some(parent)) = (self.syntax, node.parent()) else { return };
        let operations = ["binary", "boolean", "comparison", "assignment", "update", "range_"];
        if kind_has(parent, &operations) && !node.is_named() && !self.is_stream(parent) {
            self.sign(node, parent);
        }
        if ["unary_expression", "unary_operator", "not_operator"].contains(&node.kind())
            && let (Some(sign), [operand]) = (node.child(0), &parts(node)[..])
            && ["!", "not", "-"].contains(&sign.kind())
        {
            let kind = if sign.kind() == "-" { DroppedOperand } else { Logic };
            self.add(kind, 16, node, syntax.text(*operand));
        }
        if let Some(operation) = syntax.operation(node).filter(|_| !self.is_stream(node)) {
            self.operands(node, operation);
        }
    }

    fn is_stream(&self, node: Node) -> bool {
        ["<<", ">>"].contains(&self.syntax.field(node, "operator"))
            && self.syntax.names(node).take(2).any(|name| ["cin", "cout", "cerr"].contains(&name))
            || self.syntax.text(node).starts_with("__name__")
    }

    fn sign(&mut self, sign: Node, operation: Node) {
        let owner = ancestors(operation).find(|it| !it.kind().contains("parenthesized"));
        let is_statement = owner.is_some_and(|it| it.kind() == "expression_statement");
        let is_tested = owner.is_some_and(|it| {
            ["if_statement", "while_statement", "condition_clause"].contains(&it.kind())
                || self
                    .syntax
                    .operation(it)
                    .is_some_and(|[_, sign, _]| CONNECTIVES.contains(&sign.kind()))
        });
        match sign.kind() {
            "=" if is_tested => return self.add(Comparison, 6, sign, "=="),
            "==" if is_statement => return self.add(Operator, 6, sign, "="),
            // A name's first value has nothing to add to.
            "=" if operation.child(0).is_some_and(|name| self.variables.is_declared_at(name)) => {
                return;
            }
            "in" => self.add(Logic, 16, sign, "not in"),
            "not in" => self.add(Logic, 16, sign, "in"),
            _ => {}
        }
        let Some(&(_, kind, others)) = OTHERS.iter().find(|(own, ..)| *own == sign.kind()) else {
            return;
        };
        let is_python = self.is_python();
        let others = others.split(' ').filter(|it| is_python || !PYTHON_ONLY.contains(it));
        let first = if kind == Operator { 15 } else { 8 };
        for (rank, other) in (0..).zip(others) {
            self.add(kind, first + if rank == 0 { 0 } else { 5 + rank }, sign, other);
        }
    }

    fn operands(&mut self, node: Node, [left, sign, right]: [Node; 3]) {
        let [left_text, sign_text, right_text] = [left, sign, right].map(|it| self.syntax.text(it));
        if COMPARISONS.contains(&sign_text) || sign_text.contains("in") {
            return;
        }
        let (kind, rarity) = match sign_text {
            "+" | "-" if right_text == "1" => (OffByOne, 9),
            _ if CONNECTIVES.contains(&sign_text) => (Logic, 14),
            _ => (DroppedOperand, 17),
        };
        self.add(kind, rarity, node, left_text);
        if self.syntax.integer(right).is_none() {
            self.add(kind, rarity + 1, node, right_text);
        }
        let (first, second) = (self.operand(left), self.operand(right));
        if ["-", "/", "//", "%", "**", "<<"].contains(&sign_text) {
            self.add(Operator, 18, node, format!("{second} {sign_text} {first}"));
        }
        if ["/", "//"].contains(&sign_text) {
            let rounded_up = format!("({left_text} + {second} - 1) {sign_text} {second}");
            self.add(OffByOne, 19, node, rounded_up);
        }
        // Parentheses that were forgotten.
        let [after, before] = [left, right].map(|inner| {
            let parts = self.syntax.operation(inner).filter(|[_, it, _]| it.kind() != sign.kind());
            parts.map(|parts| parts.map(|it| self.syntax.text(it)))
        });
        if let Some([a, inner, b]) = before {
            self.add(Operator, 20, node, format!("({left_text} {sign_text} {a}) {inner} {b}"));
        }
        if let Some([a, inner, b]) = after {
            self.add(Operator, 20, node, format!("{a} {inner} ({b} {sign_text} {right_text})"));
        }
    }
}
