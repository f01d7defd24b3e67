//! Which edits fit which nodes. Each kind is a mistake that people make.

use tree_sitter::Node;

use super::edit::{Edit, EditKind};
use super::tree::{Grammar, Syntax, ancestors, children, descendants, parts};

/// A longer file is mostly a library, and would cost more to search than its edits are worth.
const LONGEST_EDITED: usize = 100_000;

const NARROWER: [(&[&str], &str); 4] = [
    (
        &["long long", "long long int", "unsigned long long", "long", "int64_t", "uint64_t", "ll"],
        "int",
    ),
    (&["__int128", "__int128_t"], "long long"),
    (&["double", "long double"], "float"),
    (&["isqrt", "math.isqrt"], "(lambda x: int(x ** 0.5))"),
];

/// Java and Rust do not mix types, so every mention changes at once.
const NARROWER_THROUGHOUT: [(Grammar, &[(&str, &str)]); 5] = [
    (
        Grammar::Java,
        &[
            ("long", "int"),
            ("nextLong", "nextInt"),
            ("Long", "Integer"),
            ("parseLong", "parseInt"),
            ("L", ""),
        ],
    ),
    (Grammar::Rust, &[("i64", "i32"), ("u64", "u32")]),
    (Grammar::Rust, &[("i128", "i64"), ("u128", "u64")]),
    (Grammar::Rust, &[("i32", "i16"), ("u32", "u16")]),
    (Grammar::Rust, &[("f64", "f32")]),
];

/// Without these a program fails at once, so nothing is learnt by dropping them.
const INPUT_AND_OUTPUT: [&str; 16] = [
    "scanf",
    "printf",
    "puts",
    "putchar",
    "cin",
    "cout",
    "print",
    "println",
    "flush",
    "input",
    "sync_with_stdio",
    "read_line",
    "read_to_string",
    "readline",
    "stdin",
    "stdout",
];

impl Syntax {
    /// Each different edit once, in the order of the text.
    pub fn edits(&self) -> Vec<Edit> {
        let mut edits: Vec<Edit> = Vec::new();
        for node in descendants(self.root()).filter(|_| self.source().len() <= LONGEST_EDITED) {
            let mut add = |kind, (old, new): (Node, String)| {
                if self.text(old) != new && !self.text(old).is_empty() {
                    edits.push(Edit { kind, changes: vec![(old.byte_range(), new)] });
                }
            };
            let whole = |new: String| (node, new);
            self.narrower(node)
                .map(whole)
                .into_iter()
                .for_each(|it| add(EditKind::NarrowerType, it));
            self.smaller(node).into_iter().for_each(|new| add(EditKind::SmallerArray, whole(new)));
            self.comparisons(node)
                .iter()
                .for_each(|&new| add(EditKind::Comparison, whole(new.into())));
            self.off_by_one(node).into_iter().for_each(|new| add(EditKind::OffByOne, whole(new)));
            self.dropped(node)
                .map(whole)
                .into_iter()
                .for_each(|it| add(EditKind::DroppedStatement, it));
            if self.is_least_start(node) {
                add(EditKind::StartingValue, whole("0".into()));
            }
        }
        edits.extend(self.narrower_throughout());
        edits.dedup();
        edits
    }

    /// The value of an integer that is written out, whatever its suffix.
    fn integer(&self, node: Node) -> Option<f64> {
        let is_number = node.child_count() == 0
            && ["number", "integer", "float", "preproc_arg"]
                .iter()
                .any(|it| node.kind().contains(it));
        let text = self.text(node).trim().replace(['_', '\''], "");
        let digits = text.split(['l', 'L', 'u', 'U', 'i']).next().filter(|_| is_number)?;
        digits.parse().ok().filter(|value: &f64| value.fract() == 0.0)
    }

    fn is_infinite(&self, node: Node) -> bool {
        let text = self.text(node).replace([' ', '"', '\'', '-'], "").to_lowercase();
        let exponent = text.strip_prefix("10**").and_then(|it| it.parse::<u32>().ok());
        let names =
            ["float(inf)", "math.inf", "sys.maxsize", "llong_max", "long.max_value", "i64::max"];
        names.contains(&text.as_str())
            || exponent.is_some_and(|exponent| exponent >= 10)
            || self.integer(node).is_some_and(|value| value >= 1e12)
    }

    fn narrower(&self, node: Node) -> Option<String> {
        let (text, parent) = (self.text(node).trim(), node.parent()?);
        if self.is_infinite(node) && !text.contains('-') {
            return Some("1000000000".into());
        }
        let is_type = ["type", "preproc_arg"].iter().any(|it| node.kind().contains(it))
            && !["type_descriptor", "alias_declaration"].contains(&node.kind())
            && parent.child_by_field_name("name").is_none_or(|name| name != node);
        let is_called = parent.child_by_field_name("function") == Some(node);
        let narrower = NARROWER.iter().find(|(wide, _)| wide.contains(&text));
        if let Some((_, narrow)) = narrower.filter(|_| is_type || is_called) {
            return Some(narrow.to_string());
        }
        self.integer(node).and(text.strip_suffix("LL").or(text.strip_suffix('L'))).map(String::from)
    }

    fn narrower_throughout(&self) -> impl Iterator<Item = Edit> {
        let tables = NARROWER_THROUGHOUT.iter().filter(|(grammar, _)| *grammar == self.grammar);
        tables.filter_map(|(_, names)| {
            let change = |[token]: [Node; 1]| {
                let text = self.text(token);
                names.iter().find_map(|(wide, narrow)| {
                    let rest = text.strip_suffix(wide)?;
                    let is_whole =
                        rest.is_empty() && wide.len() > 1 || self.integer(token).is_some();
                    is_whole.then(|| (token.byte_range(), format!("{rest}{narrow}")))
                })
            };
            let changes: Vec<_> = self.token_runs().filter_map(change).collect();
            (!changes.is_empty()).then_some(Edit { kind: EditKind::NarrowerType, changes })
        })
    }

    /// For a number in an array's length, or in a constant that may be one.
    fn smaller(&self, node: Node) -> Vec<String> {
        let Some(length) = self.integer(node).filter(|it| (2.0..1e8).contains(it)) else {
            return Vec::new();
        };
        let holder = ancestors(node).find(|it| self.operation(*it).is_none());
        let is_length = holder.is_some_and(|holder| match holder.kind() {
            "array_declarator" | "new_declarator" | "dimensions_expr" | "array_expression" => true,
            "argument_list" => holder.parent().is_some_and(|it| it.kind() == "init_declarator"),
            _ => {
                let name = self.names(holder).next().unwrap_or_default();
                let is_constant = name == name.to_uppercase() || name.starts_with("max");
                self.assigned(holder).is_some()
                    && (is_constant && !name.contains("MOD") || self.text(holder).contains("] *"))
            }
        });
        let (length, is_factor) = (length as u64, self.sign_beside(node) == "*");
        let round = length - length % 10_u64.pow(length.ilog10());
        let lengths = match length {
            _ if !is_length => vec![],
            ..10 if is_factor => vec![length / 2],
            ..10 => vec![],
            _ => vec![round, length - 1, length / 2],
        };
        lengths.iter().map(u64::to_string).collect()
    }

    fn sign_beside(&self, node: Node) -> &str {
        node.parent().and_then(|it| self.operation(it)).map_or("", |[_, sign, _]| self.text(sign))
    }

    /// The value that `node` gives to a name, if it is an assignment or a definition.
    fn assigned<'a>(&self, node: Node<'a>) -> Option<Node<'a>> {
        let is_one =
            node.kind() == "preproc_def" || children(node).iter().any(|it| it.kind() == "=");
        ["value", "right"].iter().find_map(|role| node.child_by_field_name(role)).filter(|_| is_one)
    }

    fn comparisons(&self, sign: Node) -> &'static [&'static str] {
        let is_operator = sign.parent().is_some_and(|it| {
            ["binary_expression", "comparison_operator"].contains(&it.kind())
                && !self.text(it).contains("__name__")
        });
        match sign.kind() {
            _ if !is_operator => &[],
            "<" => &["<="],
            "<=" => &["<"],
            ">" => &[">="],
            ">=" => &[">"],
            "==" => &["<=", ">="],
            "!=" => &[">", "<"],
            _ => &[],
        }
    }

    fn off_by_one(&self, node: Node) -> Vec<String> {
        let (text, Some(parent)) = (self.text(node), node.parent()) else { return Vec::new() };
        if let Some([left, sign, right]) = self.operation(node)
            && ["+", "-"].contains(&sign.kind())
            && self.text(right) == "1"
        {
            return vec![self.text(left).into()];
        }
        let is_in_header = |role: &str| {
            let header = ancestors(node).take(3).find_map(|it| it.child_by_field_name(role));
            header.is_some_and(|header| header.byte_range().contains(&node.start_byte()))
                && ancestors(node).take(3).any(|it| it.kind() == "for_statement")
        };
        let is_in_range = parent.kind() == "range_expression"
            || parent.parent().is_some_and(|call| self.calls(call, &["range"]));
        let bounds = if is_in_range { parts(parent) } else { Vec::new() };
        match bounds[..] {
            _ if node.kind() == "..=" => vec!["..".into()],
            [end] if end == node => vec![format!("{text} - 1"), format!("1, {text}")],
            [_, end] if end == node => vec![format!("{text} - 1")],
            [start, _] if start == node && self.integer(node).is_some() => {
                vec![format!("{text} + 1")]
            }
            _ if ["0", "1"].contains(&text)
                && (is_in_header("initializer") || is_in_header("init")) =>
            {
                vec![format!("{text} + 1")]
            }
            _ if is_in_header("condition")
                && self
                    .operation(parent)
                    .is_some_and(|[_, sign, end]| sign.kind() == "<" && end == node) =>
            {
                vec![format!("{text} - 1")]
            }
            _ => Vec::new(),
        }
    }

    /// What is left of a statement, of a special case or of a remainder when it is dropped.
    fn dropped(&self, node: Node) -> Option<String> {
        let is_python = self.grammar == Grammar::Python;
        let is_jump = ["break_statement", "continue_statement"].contains(&node.kind());
        let inner = node.named_child(0).filter(|_| node.kind() == "expression_statement");
        let has_effect = inner.is_some_and(|inner| {
            let is_definition =
                is_python && node.parent() == Some(self.root()) && self.assigned(inner).is_some();
            !(is_definition
                || ["string", "macro_invocation", "match_expression"].contains(&inner.kind())
                || descendants(node).any(|it| it.kind() == "block")
                || self.names(node).any(|name| INPUT_AND_OUTPUT.contains(&name)))
        });
        if is_jump || has_effect {
            return Some(if is_python { "pass" } else { "{}" }.into());
        }
        let [left, sign, right] = self.operation(node)?;
        let owner = ancestors(node)
            .find(|it| !it.kind().contains("parenthesized") && it.kind() != "condition_clause")?;
        let is_special_case = owner.kind().starts_with("if_")
            && self.integer(right).is_some()
            && ["==", "<", "<="].contains(&sign.kind());
        let is_modulus = self.text(right).to_lowercase().starts_with("mod")
            || self.integer(right).is_some_and(|it| it > 1e6);
        match sign.kind() {
            "%" if is_modulus => Some(self.text(left).into()),
            _ => is_special_case.then(|| "0 == 1".into()),
        }
    }

    /// Whether `node` is a very low value at which a variable starts.
    fn is_least_start(&self, node: Node) -> bool {
        let text = self.text(node).to_lowercase();
        let is_low = text.contains('-')
            && (text.contains("inf")
                || descendants(node).any(|it| {
                    self.is_infinite(it) || self.integer(it).is_some_and(|value| value.abs() >= 1e3)
                }))
            && (text.starts_with('-') || self.is_infinite(node));
        let is_named = ["_min", ".min_value", "::min"].iter().any(|end| text.ends_with(end));
        (is_low || is_named) && node.parent().and_then(|it| self.assigned(it)) == Some(node)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    fn mutants(grammar: Grammar, text: &str) -> Vec<String> {
        Syntax::parse(grammar, text).unwrap().edits().iter().map(|edit| edit.apply(text)).collect()
    }

    /// Each pair is a piece of `text`, and what some mutant has in its place.
    fn check(grammar: Grammar, text: &str, changes: &[(&str, &str)]) {
        let all = mutants(grammar, text);
        for (old, new) in changes {
            assert!(text.contains(old) && all.contains(&text.replace(old, new)), "{old}: {all:#?}");
        }
    }

    #[test]
    fn each_language_gets_each_kind_of_slip() {
        let c =
            "int a[100005];\nint main(){long long s=-1e18;for(int i=0;i<n;i++){s+=a[i+1];t[i]=0;}}";
        for grammar in [Grammar::C, Grammar::Cpp] {
            let changes =
                [("i<n", "i<=n"), ("i+1", "i"), ("long long", "int"), ("100005", "100000")];
            check(grammar, c, &changes);
            check(grammar, c, &[("t[i]=0;", "{}"), ("-1e18", "0"), ("i<n", "i<n - 1")]);
        }
        check(
            Grammar::Java,
            "class A { void f() { long s = in.nextLong(); int[] a = new int[500]; if (s >= n - 1) q.add(s); g(); } }",
            &[
                ("long s = in.nextLong", "int s = in.nextInt"),
                ("500", "499"),
                (">=", ">"),
                (" - 1", ""),
                ("g(); } }", "{} } }"),
            ],
        );
        check(
            Grammar::Rust,
            "fn main() { let mut s: i64 = 0i64; let a = vec![0; 1000]; for i in 0..=n { if a[i] < s { s += 2; } } }",
            &[("64", "32"), ("1000", "500"), ("..=", ".."), ("] < s", "] <= s"), ("s += 2;", "{}")],
        );
        check(
            Grammar::Python,
            "best = float('inf')\nc = [0] * 1001\nfor i in range(n):\n    if c[i] > best:\n        c[i] = 0  # reset\n",
            &[
                ("float('inf')", "1000000000"),
                ("1001", "1000"),
                ("range(n)", "range(1, n)"),
                (">", ">="),
                ("c[i] = 0", "pass"),
            ],
        );
    }

    #[test]
    fn comments_literals_templates_streams_and_arrows_are_left_alone() {
        let cpp = "#include <map>\n// a < b + 1\nTable<int, vector<pair<int, int>>> m; /* é <= */\n\
            void f() { cin >> p->x; cout << \"a < b + 1\" << '<'; }";
        let rust = "fn f<T>(a: &Vec<T>) -> Option<T> { match a { _ => g::<T>() } }";
        let python = "'''a < b'''\n# é + 1\nif __name__ == '__main__':\n    print('<')\n";
        for (grammar, text) in
            [(Grammar::Cpp, cpp), (Grammar::Rust, rust), (Grammar::Python, python)]
        {
            assert_eq!(mutants(grammar, text), [""; 0]);
        }
    }

    #[test]
    fn a_change_is_described_with_its_line() {
        let text = "x = 1\nif a <= b:\n    print(a)\n";
        let edit = &Syntax::parse(Grammar::Python, text).unwrap().edits()[0];
        assert_eq!(edit.line(text), 2);
        assert_eq!(edit.describe(text), "`if a <= b:` becomes `if a < b:`");
    }

    #[test]
    fn damaged_code_gives_only_mutants_that_differ_from_it() {
        let text = "int é[20]; /* ü */ for(i=0;i<=n;i++){s+=\"é\"[i+1];}\n  x = 1 # é";
        for text in mutations(text, 150) {
            for grammar in [Grammar::C, Grammar::Cpp, Grammar::Java, Grammar::Python, Grammar::Rust]
            {
                for edit in Syntax::parse(grammar, &text).unwrap().edits() {
                    assert!(edit.apply(&text) != text && !edit.describe(&text).is_empty());
                }
            }
        }
    }
}
