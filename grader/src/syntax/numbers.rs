//! The numbers that a program's text fixes, at which its behaviour may change.

use std::collections::HashMap;

use tree_sitter::Node;

use super::constants::{apply, literal};
use super::tree::{COMPARISONS, Syntax, child, children, descendants, parts};

/// An expression that is nested deeper is not worked out, which bounds the recursion.
const DEEPEST: usize = 32;
/// The limits of integer types, by the ends of their usual names.
const LIMITS: [(&str, i128); 8] = [
    ("UINT_MAX", u32::MAX as i128),
    ("INT_MAX", i32::MAX as i128),
    ("INT32_MAX", i32::MAX as i128),
    ("INT_MIN", i32::MIN as i128),
    ("Integer.MAX_VALUE", i32::MAX as i128),
    ("Integer.MIN_VALUE", i32::MIN as i128),
    ("i32::MAX", i32::MAX as i128),
    ("u32::MAX", u32::MAX as i128),
];

impl Syntax {
    /// The value of each whole constant expression, such as `2**31` or `N + 5`. Those that
    /// something is compared with come first. For `3 * x + 1 == 100` that includes 33.
    pub fn numbers(&self) -> Vec<i128> {
        let mut evaluator = Evaluator { syntax: self, named: HashMap::new() };
        let (mut compared, mut others, mut done) = (Vec::new(), Vec::new(), 0);
        for node in descendants(self.root()) {
            if let Some((name, value)) = evaluator.definition(node) {
                others.push(value);
                evaluator.named.entry(name).or_insert(value);
            }
            let sides = parts(node);
            if children(node).iter().any(|it| COMPARISONS.contains(&it.kind()))
                && !node.kind().contains("template")
            {
                for pair in sides.windows(2).flat_map(|it| [[it[0], it[1]], [it[1], it[0]]]) {
                    let value = evaluator.value(pair[1], 0);
                    compared
                        .extend(value.map_or(Vec::new(), |it| evaluator.solutions(pair[0], it)));
                }
            }
            if let Some(value) =
                (node.start_byte() >= done).then(|| evaluator.value(node, 0)).flatten()
            {
                done = node.end_byte();
                others.push(value);
            }
        }
        [compared, others].concat()
    }
}

struct Evaluator<'a> {
    syntax: &'a Syntax,
    /// The first constant that each name is given. A variable that changes later only adds a number
    /// that is of no use.
    named: HashMap<&'a str, i128>,
}

impl<'a> Evaluator<'a> {
    fn definition(&self, node: Node<'a>) -> Option<(&'a str, i128)> {
        let kinds =
            ["preproc_def", "init_declarator", "variable_declarator", "assignment", "const_item"];
        kinds.contains(&node.kind()).then_some(())?;
        let (name, value) =
            (child(node, &["name", "declarator", "left"])?, child(node, &["value", "right"])?);
        let value = if node.kind() == "preproc_def" {
            // The grammar leaves a macro's body as text.
            let body = format!("int _ = {}\n;", self.syntax.text(value));
            let body = Syntax::parse(self.syntax.grammar, &body)?;
            let value = body.all("init_declarator").next()?.child_by_field_name("value")?;
            Evaluator { syntax: &body, named: self.named.clone() }.value(value, 0)?
        } else {
            self.value(value, 0)?
        };
        // A counter that starts at 0 or 1 is no constant.
        (value.unsigned_abs() > 1).then(|| (self.syntax.text(name), value))
    }

    fn value(&self, node: Node, depth: usize) -> Option<i128> {
        let (syntax, text) = (self.syntax, self.syntax.text(node));
        let of = |part: &Node| (depth < DEEPEST).then(|| self.value(*part, depth + 1))?;
        if let Some([left, sign, right]) = syntax.operation(node) {
            return apply(sign.kind(), of(&left)?, of(&right)?);
        }
        match node.kind() {
            "integer" | "float" => literal(text),
            kind if kind.ends_with("_literal") => literal(text),
            "parenthesized_expression" | "cast_expression" => of(parts(node).last()?),
            "type_cast_expression" => of(parts(node).first()?),
            "unary_expression" | "unary_operator" if text.starts_with('-') => {
                of(parts(node).last()?)?.checked_neg()
            }
            "call" | "call_expression" | "method_invocation" => {
                let arguments = parts(node.child_by_field_name("arguments")?);
                match (syntax.text(syntax.callee(node)?), &arguments[..]) {
                    ("pow", [base, exponent]) => apply("**", of(base)?, of(exponent)?),
                    ("int", [inner]) => of(inner),
                    _ => None,
                }
            }
            "identifier" | "field_access" | "scoped_identifier" => {
                let limit = LIMITS.iter().find(|(name, _)| text.ends_with(name));
                self.named.get(text).or(limit.map(|(_, value)| value)).copied()
            }
            _ => None,
        }
    }

    /// `wanted`, and what each inner part of `node` must be for it to have that value.
    fn solutions(&self, mut node: Node, mut wanted: i128) -> Vec<i128> {
        let mut found = vec![wanted];
        while found.len() < DEEPEST {
            while let ("parenthesized_expression", [inner]) = (node.kind(), &parts(node)[..]) {
                node = *inner;
            }
            let Some([left, sign, right]) = self.syntax.operation(node) else { break };
            let undone = match (sign.kind(), self.value(left, 0), self.value(right, 0)) {
                ("-", Some(known), None) => known.checked_sub(wanted).zip(Some(right)),
                ("-", None, Some(known)) => wanted.checked_add(known).zip(Some(left)),
                ("/" | "//", None, Some(known)) => wanted.checked_mul(known).zip(Some(left)),
                (sign, Some(known), None) => undo(sign, wanted, known).zip(Some(right)),
                (sign, None, Some(known)) => undo(sign, wanted, known).zip(Some(left)),
                ("*", None, None) if wanted > 0 => Some((wanted.isqrt(), left)),
                _ => None,
            };
            let Some(inner) = undone else { break };
            (wanted, node) = inner;
            found.insert(0, wanted);
        }
        found
    }
}

/// For an operator whose operands may change places.
fn undo(sign: &str, result: i128, operand: i128) -> Option<i128> {
    match sign {
        "+" => result.checked_sub(operand),
        "*" => result.checked_div(operand),
        "^" => Some(result ^ operand),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::Grammar;

    #[test]
    fn constants_are_worked_out_and_those_of_comparisons_come_first() {
        let c = "#define N (100 * 1000) // items\nint a[N + 5]; const long M = 1e9 + 7;\n\
                 int f(int x) { return (3 * x + 1 == 1'000LL) + (x > INT_MAX); }";
        let java =
            "class A { long m = (long) 1e9 + 7; boolean f(long x) { return x < 1L << 31; } }";
        for (grammar, source, first, others) in [
            (Grammar::Cpp, c, 333, &[1000, 2_147_483_647, 100_005, 1_000_000_007][..]),
            (
                Grammar::Python,
                "M = 10**9 + 7\nif -2**31 <= n < 77: f(0x10)",
                -(1 << 31),
                &[77, 16, 1_000_000_007],
            ),
            (Grammar::Java, java, 1 << 31, &[1_000_000_007]),
            (Grammar::Rust, "fn f(x: u64) -> bool { x - 5 == 1_000u64 }", 1005, &[1000]),
        ] {
            let numbers = Syntax::parse(grammar, source).unwrap().numbers();
            assert!(
                numbers[0] == first && others.iter().all(|it| numbers.contains(it)),
                "{numbers:?}"
            );
        }
    }
}
