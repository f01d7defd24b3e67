//! A file's variables, where each can be seen, and which could stand for each other.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::tree::{Grammar, Syntax, ancestors, descendants, has_role, kind_has, lines};

/// The nodes through which a declared name is reached from its declaration.
const WRAPPERS: [&str; 8] = [
    "_declarator",
    "pattern",
    "parameters",
    "default_parameter",
    "typed_parameter",
    "list_splat",
    "tuple",
    "list",
];
const SCOPES: [&str; 8] = [
    "function_",
    "method_",
    "constructor_",
    "lambda",
    "closure",
    "comprehension",
    "generator_expression",
    "class_",
];
/// Python has none of these.
const BLOCK_SCOPES: [&str; 5] = ["block", "compound_", "for_", "if_", "field_declaration_list"];
const NUMBERS: [&str; 9] =
    ["int", "long", "short", "ll", "LL", "double", "float", "size_t", "signed"];

pub struct Variable<'a> {
    pub name: &'a str,
    pub line: u32,
    /// Its type, with all numbers as one, and how many indices it takes.
    pub sort: (&'a str, usize),
    declared_at: usize,
    scope: Range<usize>,
}

impl Variable<'_> {
    pub fn is_scalar(&self) -> bool {
        matches!(self.sort, ("" | "auto" | "char", 0))
    }
}

pub struct Variables<'a>(Vec<Variable<'a>>);

impl<'a> Variables<'a> {
    pub fn of(syntax: &'a Syntax) -> Self {
        let names: Vec<_> =
            descendants(syntax.root()).filter(|it| it.kind() == "identifier").collect();
        let is_holder = |name: Node| {
            name.parent().is_some_and(|user| {
                let is_taken_apart = ["subscript", "attribute", "index_", "field_", "call"]
                    .iter()
                    .any(|it| user.kind().starts_with(it));
                is_taken_apart && user.child(0) == Some(name)
                    || user.kind() == "for_statement" && has_role(name, "right")
                    || user
                        .parent()
                        .is_some_and(|call| syntax.calls(call, &["len", "sum", "sorted"]))
            })
        };
        let holders: HashSet<_> =
            names.iter().filter(|it| is_holder(**it)).map(|it| syntax.text(*it)).collect();
        let mut all: Vec<Variable> = Vec::new();
        for name in names {
            let Some(declaration) = declaration_of(syntax, name) else { continue };
            let is_prototype = declaration.kind() == "parameter_declaration"
                && ancestors(declaration).nth(2).is_some_and(|it| it.kind() == "declaration");
            if is_prototype {
                continue;
            }
            let (text, is_python) = (syntax.text(name), syntax.grammar == Grammar::Python);
            let is_scope = |it: &Node| {
                it.parent().is_none()
                    || !it.kind().ends_with("declarator")
                        && (kind_has(*it, &SCOPES) || !is_python && kind_has(*it, &BLOCK_SCOPES))
            };
            let scope = ancestors(name).find(is_scope).unwrap_or(declaration).byte_range();
            let kind = Some(syntax.field(declaration, "type")).filter(|it| {
                it.contains(['<', '[']) || !NUMBERS.iter().any(|number| it.contains(number))
            });
            let indices = match syntax.grammar.has_preprocessor() {
                true => ancestors(name)
                    .take_while(|it| *it != declaration)
                    .filter(|it| ["array_declarator", "pointer_declarator"].contains(&it.kind()))
                    .count(),
                false => usize::from(holders.contains(text)),
            };
            // In Python only the first assignment declares.
            if !is_python || !all.iter().any(|it| it.name == text && it.scope == scope) {
                let (declared_at, is_let) =
                    (name.start_byte(), declaration.kind() == "let_declaration");
                let start = if is_let { declaration.end_byte() } else { declared_at };
                let scope = if is_python { scope } else { start..scope.end };
                let (line, sort) = (*lines(name).start(), (kind.unwrap_or_default(), indices));
                all.push(Variable { name: text, line, sort, declared_at, scope });
            }
        }
        Self(all)
    }

    /// The one that was declared last comes first.
    pub fn visible_at(&self, node: Node) -> impl Iterator<Item = &Variable<'a>> + use<'_, 'a> {
        let at = node.start_byte();
        let (earlier, later) = self.0.split_at(self.0.partition_point(|it| it.declared_at <= at));
        earlier.iter().rev().chain(later).filter(move |it| it.scope.contains(&at))
    }

    pub fn is_declared_at(&self, name: Node) -> bool {
        name.child_count() == 0
            && self.0.binary_search_by_key(&name.start_byte(), |it| it.declared_at).is_ok()
    }

    /// Whether `node` mentions a variable that ends with `block`.
    pub fn uses_one_of(&self, syntax: &Syntax, node: Node, block: Node) -> bool {
        let mut own = self
            .visible_at(node)
            .filter(|it| it.scope.end <= block.end_byte() && syntax.grammar != Grammar::Python);
        own.any(|it| syntax.names(node).any(|name| name == it.name))
    }
}

/// The declaration, assignment or loop that brings `name` in, if this is where it does.
fn declaration_of<'a>(syntax: &Syntax, name: Node<'a>) -> Option<Node<'a>> {
    let mut inner = name;
    for outer in ancestors(name) {
        let is_in = |role: &str| {
            outer.children_by_field_name(role, &mut outer.walk()).any(|it| it == inner)
        };
        if ["value", "size", "right", "type"].into_iter().any(is_in)
            || outer.kind() == "function_declarator" && !syntax.is_within(outer, "compound_")
        {
            return None;
        } else if kind_has(outer, &WRAPPERS)
            && !kind_has(outer, &["argument", "comprehension"])
            && outer.kind() != "expression_list"
        {
            inner = outer;
        } else if let "comma_expression" | "condition_clause" | "parenthesized_expression" =
            outer.kind()
        {
            // The first argument of a loop's macro is its counter.
            let owner = ancestors(name).find(|it| it.kind().ends_with("statement"))?;
            let is_first =
                descendants(owner).find(|it| it.kind().ends_with("identifier")) == Some(name);
            return Some(owner).filter(|_| syntax.is_loop_macro(owner) && is_first);
        } else {
            let is_named = is_in("name")
                && ["formal_parameter", "enhanced_for_statement", "const_item"]
                    .contains(&outer.kind());
            let is_assigned = syntax.grammar == Grammar::Python
                && is_in("left")
                && (outer.kind() == "assignment" || outer.kind().starts_with("for_"));
            return (is_named
                || is_assigned
                || ["declarator", "pattern", "parameters"].into_iter().any(is_in))
            .then_some(outer);
        }
    }
    None
}
