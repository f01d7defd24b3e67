//! A narrower or a wider type.

use tree_sitter::Node;

use super::editor::Editor;
use crate::syntax::edit::Edit;
use crate::syntax::edit::EditKind::{self, NarrowerType, WiderType};
use crate::syntax::tree::{Grammar, has_role, kind_has, lines};

const OTHERS: [(&[&str], EditKind, &str); 6] = [
    (
        &["long long", "long long int", "unsigned long long", "long", "int64_t", "uint64_t", "ll"],
        NarrowerType,
        "int",
    ),
    (&["__int128", "__int128_t"], NarrowerType, "long long"),
    (&["double", "long double"], NarrowerType, "float"),
    (&["isqrt", "math.isqrt"], NarrowerType, "(lambda x: int(x ** 0.5))"),
    (&["short", "short int", "unsigned", "unsigned int"], WiderType, "long"),
    (&["float"], WiderType, "double"),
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

impl Editor<'_> {
    pub(super) fn type_name(&mut self, node: Node) {
        let (syntax, text) = (self.syntax, self.syntax.text(node).trim());
        let is_type = kind_has(node, &["type", "preproc_arg"])
            && node.kind() != "type_descriptor"
            && !has_role(node, "name");
        let is_called = self.is_python() && has_role(node, "function") && text != "float";
        let other = OTHERS.iter().find(|(own, ..)| own.contains(&text));
        if let Some((_, kind, other)) = other.filter(|_| is_type || is_called) {
            self.add(*kind, if *kind == WiderType { 14 } else { 28 }, node, *other);
        }
        if let Some(bare) =
            syntax.integer(node).and(text.strip_suffix("LL").or(text.strip_suffix('L')))
        {
            self.add(NarrowerType, 28, node, bare);
        }
        let infinities = [
            "float('inf')",
            "float(\"inf\")",
            "math.inf",
            "sys.maxsize",
            "LLONG_MAX",
            "Long.MAX_VALUE",
            "i64::MAX",
        ];
        if infinities.contains(&text) {
            self.add(NarrowerType, 28, node, "1000000000");
        }
        let is_product = syntax.field(node, "operator") == "*" && self.sign_beside(node) != "*";
        if is_product
            && !self.is_python()
            && syntax.grammar != Grammar::Rust
            && syntax.operation(node).is_some()
        {
            self.add(WiderType, 16, node, format!("(long){text}"));
        }
    }

    pub(super) fn types_throughout(&mut self) {
        let syntax = self.syntax;
        for (_, names) in
            NARROWER_THROUGHOUT.iter().filter(|(grammar, _)| *grammar == syntax.grammar)
        {
            let change = |[token]: [Node; 1]| {
                names.iter().find_map(|(wide, narrow)| {
                    let rest = syntax.text(token).strip_suffix(wide)?;
                    let is_whole =
                        rest.is_empty() && wide.len() > 1 || syntax.integer(token).is_some();
                    is_whole.then(|| {
                        (*lines(token).start(), (token.byte_range(), format!("{rest}{narrow}")))
                    })
                })
            };
            let (lines, changes): (Vec<_>, Vec<_>) = syntax.token_runs().filter_map(change).unzip();
            if let Some(&line) = lines.first() {
                let (subject, reach) = (changes[0].0.clone(), 0..syntax.source().len());
                let kind = NarrowerType;
                self.edits.push(Edit { kind, rarity: 28, line, subject, reach, changes });
            }
        }
    }
}
