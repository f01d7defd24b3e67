//! A statement that is dropped, moved, or followed by a way out.

use tree_sitter::Node;

use super::editor::Editor;
use crate::syntax::edit::EditKind::{
    DroppedOutput, DroppedStatement, Jump, Logic, MovedIn, MovedOut, Swapped,
};
use crate::syntax::tree::{Grammar, ancestors, descendants, kind_has, lines, parts};

/// A program that does not read fails at once, so nothing is learnt by dropping these.
const READERS: [&str; 8] = [
    "scanf",
    "cin",
    "input",
    "stdin",
    "sync_with_stdio",
    "read_line",
    "read_to_string",
    "readline",
];

fn is_block(node: Node) -> bool {
    ["block", "compound_statement", "module"].contains(&node.kind())
}

fn is_jump(node: Node) -> bool {
    let inner =
        node.named_child(0).filter(|_| node.kind() == "expression_statement").unwrap_or(node);
    ["break_", "continue_", "return_"].iter().any(|it| inner.kind().starts_with(it))
}

fn next_statement(node: Node) -> Option<Node> {
    std::iter::successors(node.next_named_sibling(), Node::next_named_sibling)
        .find(|it| !it.is_extra())
}

impl Editor<'_> {
    pub(super) fn statement(&mut self, node: Node) {
        let is_simple = node.kind() == "expression_statement"
            && node
                .named_child(0)
                .is_some_and(|it| it.kind() != "string" && !it.kind().starts_with("match"))
            && !descendants(node).any(is_block);
        if node.kind() == "if_statement" && !self.syntax.is_loop_macro(node) {
            self.branch(node);
        }
        if is_jump(node) && node.kind().ends_with("statement") {
            self.jump(node);
        } else if is_simple && !self.syntax.names(node).any(|name| READERS.contains(&name)) {
            self.simple(node);
        } else {
            return;
        }
        self.moves(node);
    }

    fn is_in_loop(&self, node: Node) -> bool {
        let mut within = ancestors(node).take_while(|it| !kind_has(*it, &["function", "lambda"]));
        within.any(|it| self.syntax.as_loop(it).is_some())
    }

    /// The statements that could leave the code around `node`.
    fn ways_out(&self, node: Node) -> Vec<&'static str> {
        let function = ancestors(node).find(|it| {
            ["function_definition", "method_declaration", "function_item"].contains(&it.kind())
        });
        let returns = function.map(|it| self.syntax.field(it, "type"));
        let mut ways = match (self.syntax.grammar, returns) {
            (Grammar::Python, None) => vec!["exit()"],
            (Grammar::Python, _) => vec!["return", "exit()"],
            (Grammar::Rust, _) | (_, Some("void")) => vec!["return;"],
            (Grammar::Java, _) => vec![],
            _ => vec!["return 0;"],
        };
        if self.is_in_loop(node) {
            ways.splice(..0, self.spelled(["break", "continue"], ["break;", "continue;"]));
        }
        ways
    }

    fn jump(&mut self, node: Node) {
        let has_value = self.syntax.text(node).starts_with("return")
            && !["return", "return;", "return 0;"].contains(&self.syntax.text(node));
        if !has_value {
            self.add(DroppedStatement, 15, node, self.spelled("pass", "{}"));
            self.ways_out(node).into_iter().for_each(|way| self.add(Jump, 13, node, way));
        }
    }

    fn simple(&mut self, node: Node) {
        let (text, prints) = (self.syntax.text(node), self.prints(node));
        let target = node.named_child(0).and_then(|it| it.child(0));
        if !target.is_some_and(|it| self.variables.is_declared_at(it)) {
            let (kind, rarity) = if prints { (DroppedOutput, 7) } else { (DroppedStatement, 15) };
            self.add(kind, rarity, node, self.spelled("pass", "{}"));
        }
        let branch = ancestors(node).find(|it| !is_block(*it));
        let ends_a_branch =
            branch.is_some_and(|it| {
                ["if_", "else_", "elif_"].iter().any(|kind| it.kind().starts_with(kind))
            }) && node.parent().is_some_and(|it| !is_block(it) || next_statement(node).is_none());
        for way in self.ways_out(node).into_iter().filter(|_| ends_a_branch) {
            let both = self.spelled(format!("{text}; {way}"), format!("{{ {text} {way} }}"));
            self.add(Jump, if prints { 16 } else { 20 }, node, both);
        }
    }

    fn branch(&mut self, node: Node) {
        let (syntax, Some(word)) = (self.syntax, node.child(0)) else { return };
        let alternative = node.child_by_field_name("alternative");
        if alternative.is_none() && !syntax.text(node).contains("__name__") {
            self.add(DroppedStatement, 19, node, self.spelled("pass", "{}"));
            self.add_change(
                Logic,
                23,
                word,
                node.byte_range(),
                (word.byte_range(), "while".into()),
            );
        }
        let next = next_statement(node)
            .filter(|it| it.kind() == "if_statement" && !syntax.is_loop_macro(*it));
        let ends_open = descendants(node)
            .filter(|it| it.end_byte() == node.end_byte())
            .all(|it| it.kind() != "else_clause" || syntax.text(it).contains("if"));
        if let Some(word) = next.and_then(|it| it.child(0)).filter(|_| ends_open) {
            let reach = node.start_byte()..next.unwrap_or(node).end_byte();
            let change = (word.byte_range(), self.spelled("elif", "else if").into());
            self.add_change(Logic, 16, word, reach, change);
        }
        for word in descendants(node)
            .filter(|it| it.kind() == "elif" && ancestors(*it).nth(1) == Some(node))
        {
            self.add(Logic, 17, word, "if");
        }
        let inner = alternative
            .and_then(|it| descendants(it).take(3).find(|it| it.kind() == "if_statement"));
        let before = node.child_by_field_name("consequence").and_then(|it| it.next_sibling());
        if let Some((before, word)) =
            before.zip(inner.and_then(|it| it.child(0))).filter(|_| !self.is_python())
        {
            let change = (before.start_byte()..word.end_byte(), "if".into());
            self.add_change(Logic, 17, word, node.byte_range(), change);
        }
    }

    fn moves(&mut self, node: Node) {
        let Some(block) = node.parent().filter(|it| is_block(*it)) else { return };
        let (syntax, source, text) = (self.syntax, self.syntax.source(), self.syntax.text(node));
        let indentation =
            |node: Node| node.start_byte() - node.start_position().column..node.start_byte();
        let is_movable = !self.is_python()
            || source[indentation(node)].trim().is_empty() && lines(node).count() == 1;
        if !is_movable {
            return;
        }
        let is_statement = |it: &Node| it.kind().ends_with("statement");
        if let Some(next) = next_statement(node).filter(|it| is_statement(it) && !is_jump(node)) {
            let both = node.start_byte()..next.end_byte();
            let between = &source[node.end_byte()..next.start_byte()];
            let swapped = format!("{}{between}{text}", syntax.text(next));
            self.add_change(Swapped, 22, node, both.clone(), (both, swapped));
        }
        let mut owners = ancestors(block).take_while(|it| it.end_byte() <= block.end_byte());
        if let Some(owner) = owners.find(is_statement)
            && next_statement(node).is_none()
            && parts(block).len() > 1
            && !self.variables.uses_one_of(syntax, node, block)
        {
            let change = match self.is_python() {
                true => (indentation(node), source[indentation(owner)].into()),
                false => (node.start_byte()..block.end_byte(), format!("}} {text}")),
            };
            self.add_change(MovedOut, 18, node, owner.byte_range(), change);
        }
        let Some(above) = node.prev_named_sibling().filter(is_statement) else { return };
        let is_body = |it: &Node| {
            is_block(*it) && it.end_byte() == above.end_byte() && ancestors(*it).nth(1).is_some()
        };
        if let Some(last) = descendants(above).find(is_body).and_then(|it| parts(it).pop()) {
            let change = match self.is_python() {
                true if !source[indentation(last)].trim().is_empty() => return,
                true => (indentation(node), source[indentation(last)].into()),
                false => (above.end_byte() - 1..node.end_byte(), format!("{text} }}")),
            };
            self.add_change(MovedIn, 19, node, above.start_byte()..node.end_byte(), change);
        }
    }
}
