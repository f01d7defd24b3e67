//! What the rules share: the edits so far, and a few questions about a node.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use crate::syntax::edit::{Edit, EditKind};
use crate::syntax::tree::{Grammar, Syntax, child, children, descendants, kind_has, lines};
use crate::syntax::variables::Variables;

pub const CONNECTIVES: [&str; 4] = ["&&", "||", "and", "or"];
const PRINTERS: [&str; 9] =
    ["printf", "puts", "putchar", "cout", "print", "println", "write", "writeln", "pprint"];

pub struct Editor<'a> {
    pub syntax: &'a Syntax,
    pub variables: Variables<'a>,
    pub misprints: &'a [(String, String)],
    /// The different numbers, and the different texts, that the source spells out.
    pub numbers: Vec<&'a str>,
    pub texts: Vec<&'a str>,
    pub edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    pub fn new(syntax: &'a Syntax, misprints: &'a [(String, String)]) -> Self {
        let spelled = |is_one: &dyn Fn(Node) -> bool| {
            let all = descendants(syntax.root()).filter(|it| is_one(*it)).map(|it| syntax.text(it));
            Vec::from_iter(BTreeSet::from_iter(all))
        };
        let (numbers, texts) = (spelled(&|it| syntax.integer(it).is_some()), spelled(&is_text));
        let variables = Variables::of(syntax);
        Self { syntax, variables, misprints, numbers, texts, edits: Vec::new() }
    }

    pub fn is_python(&self) -> bool {
        self.syntax.grammar == Grammar::Python
    }

    pub fn add(&mut self, kind: EditKind, rarity: u8, node: Node, new: impl Into<String>) {
        let new = new.into();
        let is_signed_operand = node.is_named()
            && new.starts_with('-')
            && ["-", "+", "**"].contains(&self.sign_beside(node));
        let new = if is_signed_operand { format!("({new})") } else { new };
        self.add_change(kind, rarity, node, node.byte_range(), (node.byte_range(), new));
    }

    pub fn add_change(
        &mut self,
        kind: EditKind,
        rarity: u8,
        subject: Node,
        reach: Range<usize>,
        change: (Range<usize>, String),
    ) {
        if self.syntax.source().get(change.0.clone()).is_some_and(|old| *old != change.1)
            && !subject.byte_range().is_empty()
        {
            let (line, subject) = (*lines(subject).start(), subject.byte_range());
            self.edits.push(Edit { kind, rarity, line, subject, reach, changes: vec![change] });
        }
    }

    /// The first text for Python, and the second for the languages with braces.
    pub fn spelled<T>(&self, python: T, other: T) -> T {
        if self.is_python() { python } else { other }
    }

    /// The sign of the operation of which `node` is an operand.
    pub fn sign_beside(&self, node: Node) -> &'a str {
        let operation = node.parent().and_then(|it| self.syntax.operation(it));
        operation.map_or("", |[_, sign, _]| self.syntax.text(sign))
    }

    /// The value that `node` gives to a name, if it is a plain assignment or a definition.
    pub fn assigned<'n>(&self, node: Node<'n>) -> Option<Node<'n>> {
        let is_one =
            node.kind() == "preproc_def" || children(node).iter().any(|it| it.kind() == "=");
        child(node, &["value", "right"]).filter(|_| is_one)
    }

    pub fn prints(&self, node: Node) -> bool {
        self.syntax.names(node).any(|name| PRINTERS.contains(&name))
    }

    /// `text` as one operand, whatever stands around it.
    pub fn operand(&self, node: Node) -> String {
        let text = self.syntax.text(node);
        let is_loose =
            self.syntax.operation(node).is_some() || kind_has(node, &["conditional", "ternary"]);
        if is_loose { format!("({text})") } else { text.into() }
    }
}

pub fn is_text(node: Node) -> bool {
    ["string", "string_literal", "char_literal", "character_literal"].contains(&node.kind())
        && node
            .parent()
            .is_some_and(|it| !["preproc_include", "expression_statement"].contains(&it.kind()))
}
