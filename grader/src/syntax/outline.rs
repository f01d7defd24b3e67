//! What a file imports and defines, and whether a program can start at it.

use std::collections::HashSet;
use std::iter::successors;
use std::ops::Range;

use tree_sitter::Node;

use super::tree::{Grammar, Syntax, ancestors, child, descendants, lines, parts, words};

const FUNCTIONS: [&str; 3] = ["function_definition", "function_item", "method_declaration"];
const TYPES: [&str; 9] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "class_definition",
    "class_specifier",
    "enum_specifier",
    "enum_item",
    "struct_item",
];

pub enum Import {
    Path(String),
    /// A module's name with dots in it.
    Dotted(String),
}

impl Import {
    pub fn all_in(grammar: Grammar, source: &str) -> Vec<Self> {
        // A header may have thousands of lines, and a directive needs no other line to be understood.
        let is_needed = |line: &&str| {
            !grammar.has_preprocessor()
                || line.trim_start().starts_with('#') && line.contains("include")
        };
        let needed: String = source.split_inclusive('\n').filter(is_needed).collect();
        Syntax::parse(grammar, &(needed + "\n")).map_or(Vec::new(), |syntax| syntax.imports())
    }
}

impl Syntax {
    fn imports(&self) -> Vec<Import> {
        let mut imports = Vec::new();
        for node in descendants(self.root()) {
            let field = |role| self.field(node, role);
            match node.kind() {
                "preproc_include" => {
                    imports.push(Import::Path(field("path").trim_matches(['"', '<', '>']).into()));
                }
                "mod_item" if field("body").is_empty() => {
                    imports.push(Import::Path(field("name").into()));
                }
                "import_statement" | "import_from_statement" => {
                    let package = field("module_name");
                    imports.push(Import::Dotted(package.into()));
                    for name in node.children_by_field_name("name", &mut node.walk()) {
                        let name = self.text(name.child_by_field_name("name").unwrap_or(name));
                        imports.push(Import::Dotted(format!("{package}.{name}")));
                    }
                }
                _ => {}
            }
        }
        imports
    }

    /// A compiled program has a `main`. A script has the usual guard, or a statement at its top
    /// level that reads, prints or calls the solution.
    pub fn can_start(&self) -> bool {
        if self.grammar != Grammar::Python {
            return self.mains().next().is_some();
        }
        parts(self.root()).into_iter().any(|statement| match statement.kind() {
            "if_statement" => self.field(statement, "condition").contains("__name__"),
            "expression_statement" => descendants(statement).any(|node| {
                self.calls(node, &["input", "print", "main", "solve"])
                    && !self.is_within(node, "lambda")
            }),
            _ => false,
        })
    }

    /// Outside any `#if`, where a library may keep its self-test.
    pub fn defines_main(&self) -> bool {
        let is_prototype =
            |main: Node| ancestors(main).nth(1).is_some_and(|outer| outer.kind() == "declaration");
        self.grammar != Grammar::Python
            && self.mains().any(|main| !self.is_within(main, "preproc_if") && !is_prototype(main))
    }

    /// By the tokens, since old C leaves out the type that would make it a definition.
    fn mains(&self) -> impl Iterator<Item = Node<'_>> {
        let runs = self.token_runs().filter(|[_, open]| open.kind() == "(");
        runs.map(|[name, _]| name).filter(|name| {
            self.text(*name) == "main" && name.prev_sibling().is_none_or(|it| it.kind() != ".")
        })
    }

    /// Its types, and the functions and variables at its top level that other files can use.
    pub fn definitions(&self) -> impl Iterator<Item = &str> {
        descendants(self.root()).filter_map(|node| {
            let is_at_top = || !ancestors(node).any(|outer| self.is_scope(outer));
            match node.kind() {
                kind if TYPES.contains(&kind) => node.child_by_field_name("name"),
                kind if FUNCTIONS.contains(&kind) && is_at_top() => {
                    (!self.text(node).starts_with("static")).then(|| declared_name(node))
                }
                "assignment" if is_at_top() => node.child_by_field_name("left"),
                _ => None,
            }
            .map(|name| self.text(name))
        })
    }

    fn is_scope(&self, node: Node) -> bool {
        FUNCTIONS.contains(&node.kind()) || TYPES.contains(&node.kind())
    }

    /// The public top-level type of a Java file, after which `javac` wants the file named. It is
    /// found by the tokens, so that a file with a syntax error gets that error and no other.
    pub fn public_type(&self) -> Option<&str> {
        let is_nested = |node: Node| ancestors(node).any(|outer| outer.kind().ends_with("_body"));
        let mut is_public = false;
        self.token_runs().find_map(|[token, next]| {
            match self.text(token) {
                "public" => is_public = !is_nested(token),
                "class" | "interface" | "enum" | "record" if is_public => {
                    return Some(self.text(next));
                }
                "{" | ";" => is_public = false,
                _ => {}
            }
            None
        })
    }

    /// The type and the name of each function at the top level that has no way out but its end.
    pub fn functions_without_return(&self) -> impl Iterator<Item = (&str, &str)> {
        const WAYS_OUT: [&str; 3] = ["return", "exit", "throw"];
        let leaves = |node: Node| {
            descendants(node).any(|it| {
                it.child_count() == 0 && WAYS_OUT.iter().any(|way| self.text(it).contains(way))
            })
        };
        let macros_leave = self.all("preproc_arg").any(leaves);
        let functions = parts(self.root()).into_iter().filter(move |node| {
            node.kind() == "function_definition" && !macros_leave && !leaves(*node)
        });
        functions.map(|node| (self.field(node, "type"), self.text(declared_name(node))))
    }

    /// The functions and types that no code which may run mentions, as in an unused library.
    pub(super) fn unused_code(&self) -> Vec<Range<usize>> {
        let is_called_unseen = |name: &str| {
            ["main", "run", "compare", "compareTo"].contains(&name)
                || name.starts_with("__")
                || name.starts_with("operator")
        };
        let functions = descendants(self.root())
            .filter(|it| FUNCTIONS.contains(&it.kind()) || it.kind() == "class_definition");
        let mut unused: Vec<_> = functions
            .map(|it| (self.text(declared_name(it)), it.byte_range()))
            .filter(|(name, _)| !is_called_unseen(name))
            .collect();
        let mentions: Vec<_> = descendants(self.root())
            .filter(|it| it.kind().ends_with("identifier") || it.kind() == "preproc_arg")
            .collect();
        loop {
            let live = mentions
                .iter()
                .filter(|it| !unused.iter().any(|(_, code)| code.contains(&it.start_byte())));
            let live: HashSet<_> = live.flat_map(|it| words(self.text(*it))).collect();
            if unused.extract_if(.., |(name, _)| live.contains(name)).count() == 0 {
                return unused.into_iter().map(|(_, code)| code).collect();
            }
        }
    }

    pub fn is_in_function(&self, line: u32) -> bool {
        descendants(self.root())
            .any(|node| FUNCTIONS.contains(&node.kind()) && lines(node).contains(&line))
    }

    /// For each line that holds only a closing brace, the first line of what that brace ends.
    pub fn closing_lines(&self) -> impl Iterator<Item = (u32, u32)> {
        self.all("}").filter_map(|brace| {
            let before = &self.source()[..brace.start_byte()];
            let is_first = before.rsplit('\n').next()?.trim().is_empty();
            let owner = ancestors(brace).nth(1).filter(|_| is_first)?;
            Some((*lines(brace).start(), *lines(owner).start()))
        })
    }
}

/// The name within a declaration or a declarator, past any pointer, array or parameters.
pub(super) fn declared_name<'a>(node: Node<'a>) -> Node<'a> {
    let inner = |outer: &Node<'a>| {
        let named = child(*outer, &["declarator", "name"]);
        named.or_else(|| parts(*outer).pop().filter(|_| outer.kind() == "reference_declarator"))
    };
    successors(Some(node), inner).last().unwrap_or(node)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    fn parsed(grammar: Grammar, source: &str) -> Syntax {
        Syntax::parse(grammar, source).unwrap()
    }

    #[test]
    fn only_a_top_level_public_type_names_a_java_file() {
        let decoys =
            "// public class A\nclass B { char c = '}'; String s = \"}\"; public class C {} }";
        assert_eq!(parsed(Grammar::Java, decoys).public_type(), None);
        let named = format!("{decoys}\npublic final class 풀이<T>{{}}");
        assert_eq!(parsed(Grammar::Java, &named).public_type(), Some("풀이"));
        let broken = "import java.util.*\npublic class Main { void f() { int x = ; }";
        assert_eq!(parsed(Grammar::Java, broken).public_type(), Some("Main"));
    }

    #[test]
    fn damaged_code_keeps_its_public_type_behind_any_comment() {
        let comment = "public class Decoy { char c = '}'; String s = \"/*\"; }";
        for comment in mutations(comment, 500).filter(|it| !it.contains("*/") && !it.contains('\0'))
        {
            let code = format!("/* {comment} */ public class Real {{}}");
            assert_eq!(parsed(Grammar::Java, &code).public_type(), Some("Real"), "{code}");
        }
    }

    #[test]
    fn a_main_counts_unless_it_is_a_prototype_or_a_self_test() {
        for (source, expected) in [
            ("n; main() {}", true),
            ("signed main(void) { return 0; }", true),
            ("int main(void);", false),
            ("#ifdef TEST\nint main() {}\n#endif\n", false),
            ("/* int main() {} */ char *s = \"main() {\";", false),
        ] {
            assert_eq!(parsed(Grammar::C, source).defines_main(), expected, "{source}");
        }
    }

    #[test]
    fn the_ends_of_a_huge_file_are_read() {
        let source = format!("int table[] = {{{}}};\nint main() {{}}", "12345,".repeat(200_000));
        assert!(parsed(Grammar::C, &source).defines_main());
    }
}
