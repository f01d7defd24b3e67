//! Python's operations that go through a whole list. They have no frame that a sampler could see.

use tree_sitter::Node;

use super::tree::{Grammar, Syntax, children, parts};

impl Syntax {
    /// Such an operation on a line, in the words that a frame for it would have.
    pub fn list_scan(&self, line: u32) -> Option<&'static str> {
        self.on_line(line).filter(|_| self.grammar == Grammar::Python).find_map(|node| {
            if let [_, sign, list] = children(node)[..]
                && node.kind() == "comparison_operator"
            {
                return (sign.kind().ends_with("in") && self.is_list(list))
                    .then_some("in list.__contains__");
            }
            let first = *parts(node.child_by_field_name("arguments")?).first()?;
            (self.calls(node, &["pop", "insert"]) && self.text(first) == "0")
                .then_some("in list.shift")
        })
    }

    /// A name counts if the last value that it is given is a list.
    fn is_list(&self, node: Node) -> bool {
        let given = self.all("assignment").filter(|it| self.field(*it, "left") == self.text(node));
        let value = given.last().and_then(|it| it.child_by_field_name("right")).unwrap_or(node);
        let value = self.operation(value).map_or(value, |[left, ..]| left);
        ["list", "list_comprehension"].contains(&value.kind())
            || value.kind() == "subscript" && parts(value).iter().any(|it| it.kind() == "slice")
            || self.calls(value, &["list", "sorted", "split", "splitlines", "readlines"])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_of_a_list_is_told_from_one_of_a_set() {
        for (code, is_scan) in [
            ("x not in a", true),
            ("a.pop(0)", true),
            ("x in s", false),
            ("a.pop()", false),
            ("for x in a: pass", false),
        ] {
            let syntax =
                Syntax::parse(Grammar::Python, &format!("a = [0] * n; s = set(a)\n{code}"));
            assert_eq!(syntax.unwrap().list_scan(2).is_some(), is_scan, "{code}");
        }
    }
}
