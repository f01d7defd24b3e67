//! Local arrays that seem to be read before they are given values.

use tree_sitter::Node;

use super::outline::declared_name;
use super::tree::{Syntax, ancestors, descendants, lines};

impl Syntax {
    /// The line and the name of each array with no starting values whose first use reads it.
    pub fn unset_arrays(&self) -> impl Iterator<Item = (u32, &str)> {
        descendants(self.root()).filter_map(|node| {
            let (name, function) = (
                self.unset_array(node)?,
                ancestors(node).find(|it| it.kind() == "function_definition")?,
            );
            let is_later_use = |it: &Node| {
                it.start_byte() > node.end_byte()
                    && it.kind() == "identifier"
                    && self.text(*it) == name
            };
            let is_read =
                descendants(function).filter(is_later_use).find_map(|it| self.is_read(it))?;
            is_read.then(|| (*lines(node).start(), name))
        })
    }

    fn unset_array(&self, node: Node) -> Option<&str> {
        let parent = node.parent().filter(|it| !self.text(*it).starts_with("static"))?;
        let allocates = |it: Node| {
            self.calls(it, &["malloc"])
                || it.kind() == "new_expression" && self.text(it).ends_with(']')
        };
        match node.kind() {
            "array_declarator" if parent.kind() == "declaration" => {
                Some(self.text(declared_name(node)))
            }
            "init_declarator" if descendants(node).any(allocates) => {
                Some(self.text(declared_name(node)))
            }
            "assignment_expression" if descendants(node).any(allocates) => {
                Some(self.field(node, "left"))
            }
            _ => None,
        }
    }

    /// Whether a mention of an array needs its old value. `None` for one like `dp[0] = 1`.
    fn is_read(&self, name: Node) -> Option<bool> {
        let items = ancestors(name).take_while(|it| it.kind() == "subscript_expression");
        let Some(item) = items.last() else { return Some(false) };
        let user = item.parent()?;
        match self.field(user, "operator") {
            "=" if user.child(0) == Some(item) => {
                let is_fixed_item = self.names(item).count() == 1;
                (!is_fixed_item).then(|| self.field(user, "right").contains(self.text(item)))
            }
            ">>" => Some(user.child(0) == Some(item)),
            _ => Some(user.kind() != "pointer_expression"),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::{Grammar, Syntax};

    #[test]
    fn only_a_use_that_needs_the_old_value_reads_an_array() {
        for (code, is_read) in [
            ("count[s[i] - 'a']++;", true),
            ("count[0] = 1; if (!count[x]) fresh++;", true),
            ("count[i] = max(count[i], count[j] + 1);", true),
            ("count[i] = count[i - 1] + 1;", false),
            ("cin >> count[i];", false),
            ("memset(count, 0, sizeof count);", false),
            ("discount[i]++;", false),
        ] {
            let syntax =
                Syntax::parse(Grammar::Cpp, &format!("void f() {{ int count[9]; {code} }}"));
            assert_eq!(syntax.unwrap().unset_arrays().count(), usize::from(is_read), "{code}");
        }
    }
}
