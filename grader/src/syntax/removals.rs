//! A source with one kind of fault taken out, to see whether its output then changes.
//!
//! Every line keeps its number. The result need not compile, and is never shown.

use std::iter::successors;

use tree_sitter::Node;

use super::outline::declared_name;
use super::switches::{Change, after, before, declarators};
use super::tree::{
    COMPARISONS, Grammar, Syntax, ancestors, child, descendants, has_role, lines, parts,
};

const WIDER_IN_RUST: [(&str, &str); 7] = [
    ("i8", "i64"),
    ("i16", "i64"),
    ("u16", "u128"),
    ("i32", "i64"),
    ("u32", "u64"),
    ("i64", "i128"),
    ("u64", "u128"),
];

impl Syntax {
    pub fn names_on(&self, line: u32) -> Vec<&str> {
        let names = self.on_line(line).filter(|it| it.kind().ends_with("identifier"));
        names.map(|it| self.text(it)).collect()
    }

    /// With a wider type for its integers.
    pub fn widened(&self) -> Option<String> {
        let change = |node: Node| match self.grammar {
            Grammar::Rust => self.wider_in_rust(node),
            _ => self.wider_in_c(node),
        };
        let tokens = descendants(self.root()).filter(|it| it.child_count() == 0);
        self.rewritten(tokens.filter_map(|it| Some((it.byte_range(), change(it)?))).collect())
    }

    fn wider_in_rust(&self, token: Node) -> Option<String> {
        let text = self.text(token);
        let wider = WIDER_IN_RUST.iter().find_map(|(narrow, wide)| {
            let rest = text.strip_suffix(narrow)?;
            (rest.is_empty() || token.kind() == "integer_literal").then(|| format!("{rest}{wide}"))
        });
        // A sum whose type is never stated is an i32.
        wider.or_else(|| {
            let binding = token.parent().filter(|it| it.kind() == "let_declaration")?;
            let name = self.field(binding, "pattern");
            let is_sum = self
                .all("compound_assignment_expr")
                .any(|it| self.field(it, "left") == name && self.field(it, "right") != "1");
            let is_typed = self.all("primitive_type").any(|it| self.text(it) == "usize")
                && self.all("index_expression").any(|it| self.names(it).any(|it| it == name));
            let is_bare = text.parse::<u32>().is_ok() && self.field(binding, "type").is_empty();
            (is_bare && is_sum && !is_typed).then(|| format!("{text}i64"))
        })
    }

    fn wider_in_c(&self, token: Node) -> Option<String> {
        let text = self.text(token);
        match token.kind() {
            "primitive_type" if text == "int" => {
                let owner = ancestors(token).find(|it| !it.kind().starts_with("parameter"))?;
                let name = self.text(declared_name(owner));
                let is_fixed = name == "main" || name.starts_with("operator");
                (!is_fixed && owner.kind() != "sized_type_specifier").then(|| "long long".into())
            }
            "short" => Some("long".into()),
            "number_literal" => text.parse::<i64>().ok().map(|_| format!("{text}LL")),
            "string_content" => {
                Some(text.replace("%d", "%lld").replace("%i", "%lld").replace("%h", "%l"))
            }
            _ => None,
        }
    }

    /// With more room in the arrays and vectors that have one of these names. A reference may hide
    /// a vector's name, so `all_vectors` makes each so large that it never moves.
    pub fn enlarged(&self, names: &[&str], all_vectors: bool) -> Option<String> {
        let mut changes = Vec::new();
        for node in descendants(self.root()) {
            if node.kind() == "array_declarator"
                && names.contains(&self.text(declared_name(node)))
                && let Some(size) = node.child_by_field_name("size")
            {
                let neighbours = [node.parent(), node.child(0)];
                let is_table = neighbours.iter().flatten().any(|it| it.kind() == node.kind());
                let more = if is_table { ") * 2 + 16" } else { ") * 4 + 300000" };
                changes.extend([before(size, "("), after(size, more)]);
            }
            if self.calls(node, &["reserve"])
                && self.names(node).take(1).any(|it| names.contains(&it))
            {
                changes.extend(self.callee(node).map(|it| (it.byte_range(), "resize".into())));
            }
            let is_vector =
                self.field(node, "type").trim_start_matches("std::").starts_with("vector");
            let is_statement = node.parent().is_some_and(|it| !it.kind().starts_with("for"));
            if all_vectors && node.kind() == "declaration" && is_vector && is_statement {
                let is_object = |it: &Node| {
                    !self.text(*it).split(['(', '=']).take(1).any(|it| it.contains(['[', '&', '*']))
                };
                for vector in declarators(node).into_iter().filter(is_object) {
                    let (name, at) = (self.text(declared_name(vector)), vector.start_byte());
                    let reserve = format!(" int room_{at} = ({name}.reserve(1 << 20), 0);");
                    changes.push(after(node, reserve));
                }
            }
        }
        self.rewritten(changes)
    }

    /// With strict comparisons in what may order a sort: a lambda, an operator, or one of `names`.
    pub fn made_strict(&self, names: &[&str]) -> Option<String> {
        let orders = |it: Node| {
            let name = self.text(declared_name(it));
            it.kind() == "lambda_expression"
                || it.kind() == "function_definition"
                    && (name.starts_with("operator") || names.contains(&name))
        };
        let change = |token: Node| {
            let strict = match self.text(token) {
                "less_equal" | "greater_equal" => self.text(token).strip_suffix("_equal"),
                "<=" | ">=" if self.is_within(token, "return") && ancestors(token).any(orders) => {
                    self.text(token).strip_suffix('=')
                }
                _ => None,
            };
            Some((token.byte_range(), strict?.to_owned()))
        };
        self.rewritten(self.token_runs().filter_map(|[token]| change(token)).collect())
    }

    /// With a value returned at the end of the function that has this line.
    pub fn with_return(&self, line: u32) -> Option<String> {
        let holds = |it: &Node| {
            ["function_definition", "lambda_expression"].contains(&it.kind())
                && lines(*it).contains(&line)
        };
        let end = descendants(self.root()).filter(holds).last()?.end_byte().checked_sub(1)?;
        self.rewritten(vec![(end..end, "return {}; ".into())])
    }

    /// With what was probably meant on a line of which the compiler warns.
    pub fn as_meant(&self, line: u32) -> Option<String> {
        let braces = || self.on_line(line).find_map(|node| self.with_braces(node));
        self.rewritten(self.on_line(line).find_map(|node| self.meant(node)).or_else(braces)?)
    }

    fn meant(&self, node: Node) -> Option<Vec<Change>> {
        let (parent, sign) = (node.parent()?, node.child_by_field_name("operator"));
        let replaced = |new: &str| Some(vec![(sign?.byte_range(), new.into())]);
        let compares = |it: Node| COMPARISONS.contains(&self.field(it, "operator"));
        let is_condition = has_role(node, "condition") || has_role(parent, "condition");
        match (self.field(node, "operator"), &parts(node)[..]) {
            ("=", _) if is_condition => replaced("=="),
            ("==", _) if parent.kind() == "expression_statement" => replaced("="),
            ("&" | "|" | "^", &[_, right]) if compares(right) => {
                Some(vec![before(node, "("), after(right.child(0)?, ")")])
            }
            (_, &[left, _]) if compares(node) && compares(left) => {
                let middle =
                    left.child_by_field_name("right").filter(|it| self.has_no_effect(*it))?;
                Some(vec![after(left, format!(" && {}", self.text(middle)))])
            }
            _ if self.text(node) == ";"
                && node.is_named()
                && parent.kind() != "compound_statement" =>
            {
                Some(vec![(node.byte_range(), " ".into())])
            }
            _ => None,
        }
    }

    /// Braces around all the statements that are indented under one that has none.
    fn with_braces(&self, node: Node) -> Option<Vec<Change>> {
        let body = child(node, &["consequence", "body"])?;
        let is_under = |it: &Node| it.start_position().column > node.start_position().column;
        let following = successors(node.next_named_sibling(), Node::next_named_sibling);
        let last = following.filter(|it| !it.is_extra()).take_while(is_under).last()?;
        Some(vec![before(body, "{ "), after(last, " }")])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_that_the_compiler_warns_of_is_read_as_it_was_meant() {
        for (written, meant) in [
            ("if (x = 1) g();", "if (x == 1) g();"),
            ("x == 1;", "x = 1;"),
            ("if (x & 1 == 0) g();", "if ((x & 1) == 0) g();"),
            ("if (a < x < b) g();", "if (a < x && x < b) g();"),
            ("if (x); g();", "if (x)  g();"),
            ("if (x) g(); h();", "if (x) { g(); h(); }"),
            ("for (i = 0; i < n; i++) x = 1;", ""),
        ] {
            for grammar in [Grammar::C, Grammar::Cpp] {
                let syntax =
                    Syntax::parse(grammar, &format!("void f() {{\n{written}\n}}")).unwrap();
                assert_eq!(
                    syntax.as_meant(2).unwrap_or_default().lines().nth(1).unwrap_or(""),
                    meant
                );
            }
        }
    }

    #[test]
    fn a_wider_program_keeps_its_main() {
        let source = "int main(int c) { long int a; int b = 1; scanf(\"%d\\n\", &b); }";
        assert_eq!(
            Syntax::parse(Grammar::C, source).unwrap().widened().unwrap(),
            "int main(int c) { long int a; long long b = 1LL; scanf(\"%lld\\n\", &b); }"
        );
    }
}
