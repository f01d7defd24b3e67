//! Parsing, and the ways to walk a tree.

use std::iter::successors;
use std::ops::{ControlFlow, Range, RangeInclusive};

use serde::{Deserialize, Serialize};
use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

pub(super) const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// A longer file is mostly data. Its two ends are parsed, where its imports and its `main` are.
const LONGEST_PARSED: usize = 400_000;
/// Recovery from errors can take quadratic time. The parser reports once in a hundred steps.
const MOST_PROGRESS_REPORTS: usize = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grammar {
    #[default]
    None,
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Grammar {
    fn language(self) -> Option<Language> {
        Some(Language::new(match self {
            Self::None => return None,
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
        }))
    }

    pub fn has_preprocessor(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    fn parse(self, text: &[u8]) -> Option<Tree> {
        let (mut parser, mut reports) = (Parser::new(), 0..MOST_PROGRESS_REPORTS);
        parser.set_language(&self.language()?).ok()?;
        let mut goes_on = |_: &ParseState| {
            reports.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        };
        let options = ParseOptions::new().progress_callback(&mut goes_on);
        parser.parse_with_options(&mut |at, _| text.get(at..).unwrap_or(&[]), None, Some(options))
    }
}

pub struct Syntax {
    pub(super) grammar: Grammar,
    source: String,
    tree: Tree,
}

impl Syntax {
    /// `None` for a language with no grammar, and for a text on which the parser gets nowhere.
    pub fn parse(grammar: Grammar, source: &str) -> Option<Self> {
        let mut text = source.as_bytes().to_vec();
        if text.len() > LONGEST_PARSED {
            let middle = LONGEST_PARSED / 2..text.len() - LONGEST_PARSED / 2;
            text[middle].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
        let mut syntax = Self { grammar, source: source.into(), tree: grammar.parse(&text)? };
        let macros = syntax.macro_calls();
        for (place, spelling) in &macros {
            text[place.clone()].copy_from_slice(format!("{spelling:0$}", place.len()).as_bytes());
        }
        if !macros.is_empty() {
            syntax.tree = grammar.parse(&text)?;
        }
        Some(syntax)
    }

    /// The calls of macros that hide code from the parser, each with a spelling of the same length
    /// that shows it. `rep(i, n) body` is read as `if (i, n) body`, `println!(…)` as a call of a
    /// function, and `vec![…]` as an array. Nodes still give their text from the real source.
    fn macro_calls(&self) -> Vec<(Range<usize>, &'static str)> {
        let mut calls = Vec::new();
        if self.grammar == Grammar::Rust {
            for [name, bang] in self.token_runs().filter(|[_, bang]| bang.kind() == "!") {
                match self.text(name) {
                    "vec" => calls.push((name.start_byte()..bang.end_byte(), "")),
                    "print" | "println" | "write" | "writeln" | "format" => {
                        calls.push((bang.byte_range(), ""));
                    }
                    _ => {}
                }
            }
        }
        let mut loops = vec!["for", "while"];
        for definition in self.all("preproc_function_def") {
            let (name, body) = (self.field(definition, "name"), self.field(definition, "value"));
            let body = body.trim_start_matches(['\\', ' ', '\t', '\r', '\n']);
            let mut words = words(body);
            // A macro with a variable number of arguments picks one of several others.
            let is_loop = match body.contains("__VA_ARGS__") {
                true => words.any(|word| loops.contains(&word)),
                false => words.next().is_some_and(|it| body.starts_with(it) && loops.contains(&it)),
            };
            loops.extend((is_loop && !body.trim_end().ends_with([';', '}'])).then_some(name));
        }
        if let [_, _, macros @ ..] = &loops[..]
            && !macros.is_empty()
        {
            let is_call = |[name, open]: &[Node; 2]| {
                macros.contains(&self.text(*name))
                    && name.byte_range().len() >= "if".len()
                    && open.kind() == "("
                    && !self.is_within(*name, "preproc_function_def")
            };
            calls.extend(self.token_runs().filter(is_call).map(|[it, _]| (it.byte_range(), "if")));
        }
        calls
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub(super) fn text(&self, node: Node) -> &str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of the child with this role, which is empty if there is none.
    pub(super) fn field(&self, node: Node, role: &str) -> &str {
        node.child_by_field_name(role).map_or("", |child| self.text(child))
    }

    pub(super) fn all(&self, kind: &'static str) -> impl Iterator<Item = Node<'_>> {
        descendants(self.root()).filter(move |node| node.kind() == kind)
    }

    /// Every run of `N` tokens, with no comments among them.
    pub(super) fn token_runs<const N: usize>(&self) -> impl Iterator<Item = [Node<'_>; N]> {
        let is_token =
            |node: &Node| node.child_count() == 0 && !node.is_extra() && !node.is_missing();
        let tokens: Vec<_> = descendants(self.root()).filter(is_token).collect();
        (N..=tokens.len()).map(move |end| std::array::from_fn(|at| tokens[end - N + at]))
    }

    /// The names that are mentioned in `node`.
    pub(super) fn names<'a>(&'a self, node: Node<'a>) -> impl Iterator<Item = &'a str> {
        descendants(node).filter(|it| it.kind().ends_with("identifier")).map(|it| self.text(it))
    }

    /// Whether the kind of a node that holds `node` starts with `kind`.
    pub(super) fn is_within(&self, node: Node, kind: &str) -> bool {
        ancestors(node).any(|outer| outer.kind().starts_with(kind))
    }

    /// The name of the function or method that `node` calls, without what qualifies it.
    pub(super) fn callee<'a>(&self, node: Node<'a>) -> Option<Node<'a>> {
        let called = match node.kind() {
            "call" | "call_expression" => node.child_by_field_name("function")?,
            "method_invocation" => node,
            _ => return None,
        };
        successors(Some(called), |outer| child(*outer, &["field", "attribute", "name"])).last()
    }

    pub(super) fn calls(&self, node: Node, names: &[&str]) -> bool {
        self.callee(node).is_some_and(|callee| names.contains(&self.text(callee)))
    }

    /// An operator with two operands, as the left one, the sign and the right one.
    pub(super) fn operation<'a>(&self, node: Node<'a>) -> Option<[Node<'a>; 3]> {
        let kinds =
            ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
        kinds.contains(&node.kind()).then(|| children(node).try_into().ok())?
    }
}

/// `node` and all that it holds, in the order of the text.
pub(super) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    successors(Some(node), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    })
}

/// The nodes that hold `node`, the innermost first.
pub(super) fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    successors(node.parent(), Node::parent)
}

/// Without comments.
pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// Without comments and punctuation.
pub(super) fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    children(node).into_iter().filter(Node::is_named).collect()
}

/// Whether its kind contains one of these, which covers the names that the grammars give one thing.
pub(super) fn kind_has(node: Node, parts: &[&str]) -> bool {
    parts.iter().any(|part| node.kind().contains(part))
}

/// The child with the first of these roles that `node` has.
pub(super) fn child<'a>(node: Node<'a>, roles: &[&str]) -> Option<Node<'a>> {
    roles.iter().find_map(|role| node.child_by_field_name(role))
}

/// Whether it has this role in the node that holds it.
pub(super) fn has_role(node: Node, role: &str) -> bool {
    node.parent().and_then(|parent| parent.child_by_field_name(role)) == Some(node)
}

/// Counted from 1.
pub(super) fn lines(node: Node) -> RangeInclusive<u32> {
    node.start_position().row as u32 + 1..=node.end_position().row as u32 + 1
}

/// The names, keywords and numbers in a text, found without a parser.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}
