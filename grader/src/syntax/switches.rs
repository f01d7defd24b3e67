//! A source with calls of a probe put in, so that a run can report on a place or change it.
//!
//! Every line keeps its number. `compile/probes` defines what is called.

use std::ops::Range;

use tree_sitter::Node;

use super::outline::declared_name;
use super::tree::{Syntax, ancestors, descendants, has_role, lines, parts};

/// Bytes of a source, and what takes their place.
pub(super) type Change = (Range<usize>, String);

pub(super) fn before(node: Node, text: impl Into<String>) -> Change {
    (node.start_byte()..node.start_byte(), text.into())
}

pub(super) fn after(node: Node, text: impl Into<String>) -> Change {
    (node.end_byte()..node.end_byte(), text.into())
}

pub(super) fn declarators(declaration: Node<'_>) -> Vec<Node<'_>> {
    declaration.children_by_field_name("declarator", &mut declaration.walk()).collect()
}

impl Syntax {
    /// `None` if nothing changes. Changes at one place keep their order.
    pub(super) fn rewritten(&self, mut changes: Vec<Change>) -> Option<String> {
        changes.sort_by_key(|(place, _)| (place.start, place.end));
        let (mut text, mut done) = (String::new(), 0);
        for (place, new) in &changes {
            text.extend([self.source().get(done..place.start)?, new]);
            done = place.end;
        }
        (!changes.is_empty()).then_some(text + self.source().get(done..)?)
    }

    pub(super) fn on_line(&self, line: u32) -> impl Iterator<Item = Node<'_>> {
        descendants(self.root()).filter(move |node| *lines(*node).start() == line)
    }

    /// Whether it cannot be built in libstdc++'s debug mode, or would take far too long there.
    pub fn resists_debug_mode(&self) -> bool {
        self.all("preproc_include").any(|it| self.field(it, "path").contains("pb_ds"))
            || self.all("preproc_call").any(|it| {
                self.field(it, "directive").ends_with("undef")
                    && self.field(it, "argument").starts_with("_GLIBCXX_DEBUG")
            })
    }

    /// Lets a run choose what each variable and allocation with no starting value holds.
    /// `number` is given the line and the name of each, and gives its switch.
    pub fn with_fills(&self, mut number: impl FnMut(u32, &str) -> usize) -> Option<String> {
        let mut changes = Vec::new();
        for node in descendants(self.root()) {
            let (line, kind) = (*lines(node).start(), node.child_by_field_name("type"));
            let is_number = kind
                .is_some_and(|it| ["primitive_type", "sized_type_specifier"].contains(&it.kind()));
            let is_new_array = node.kind() == "new_expression" && self.text(node).ends_with(']');
            if self.calls(node, &["malloc"]) || is_new_array && is_number {
                let switch = number(line, self.text(node));
                changes
                    .extend([before(node, format!("verdikt_fresh({switch}, ")), after(node, ")")]);
            }
            for variable in self.unset_variables(node) {
                let name = self.text(declared_name(variable));
                let switch = number(*lines(variable).start(), name);
                // A number whose address is taken would leave its register, and slow the run.
                let how = if is_number && variable.kind() == "identifier" { "set" } else { "fill" };
                changes.push(after(node, format!(" verdikt_{how}({switch}, {name});")));
            }
        }
        self.rewritten(changes)
    }

    fn unset_variables<'a>(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let is_kept = |it: &Node| ["static", "extern", "thread_local"].contains(&self.text(*it));
        let is_local = node.kind() == "declaration"
            && !node.has_error()
            && node.parent().is_some_and(|it| it.kind() == "compound_statement")
            && !parts(node).iter().any(is_kept)
            && !self.field(node, "type").contains('<');
        let is_plain = |it: &Node| {
            ["identifier", "array_declarator", "pointer_declarator"].contains(&it.kind())
                && descendants(*it).all(|inner| inner.kind() != "function_declarator")
        };
        if is_local { declarators(node).into_iter().filter(is_plain).collect() } else { Vec::new() }
    }

    /// Reports when one of `marked` runs, and when one of `cut` does not fit an `int`. Each of
    /// those is a line with the text of an expression on it.
    pub fn with_reports(
        &self,
        file: &str,
        marked: &[u32],
        cut: &[(u32, String)],
    ) -> Option<String> {
        let mut changes = Vec::new();
        for &line in marked {
            let Some(statement) = self.statement_at(line) else { continue };
            let mark = format!("verdikt_ran(\"{file}:{line}\"); ");
            if statement.kind() == "declaration" {
                changes.push(before(statement, mark));
            } else {
                changes.extend([before(statement, format!("{{ {mark}")), after(statement, " }")]);
            }
        }
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        for (line, text) in cut {
            let is_value = |it: &Node| {
                !has_role(*it, "declarator")
                    && (it.kind().ends_with("_expression") || it.kind() == "identifier")
                    && squeezed(self.text(*it)) == squeezed(text)
            };
            let Some(value) = self.on_line(*line).find(is_value) else { continue };
            // Of a starting value in C, only the first token is underlined.
            let is_given = |it: &Node| it.parent().is_some_and(|it| it.kind() == "init_declarator");
            let whole = ancestors(value).take_while(|it| it.start_byte() == value.start_byte());
            let value = whole.filter(is_given).last().unwrap_or(value);
            let call = format!("verdikt_cut(\"{file}:{line}\", ");
            changes.extend(self.sum_start(value).map(|start| after(start, "LL")));
            match parts(value)[..] {
                [left, right] if value.kind() == "assignment_expression" => {
                    let sign = self.field(value, "operator").trim_end_matches('=');
                    let old = if sign.is_empty() { "" } else { self.text(left) };
                    if self.has_no_effect(left) {
                        let between = left.end_byte()..right.start_byte();
                        let assignment = format!(" = {call}{old} {sign} (");
                        changes.extend([(between, assignment), after(right, "))")]);
                    }
                }
                _ => changes.extend([before(value, call), after(value, ")")]),
            }
        }
        self.rewritten(changes)
    }

    /// The values that may be cut to an `int` with no warning, for [`Self::with_reports`].
    pub fn silent_cuts(&self) -> impl Iterator<Item = (u32, String)> {
        let value = |node| match (self.field(node, "type"), self.sum_start(node)) {
            ("int", _) if Node::kind(&node) == "cast_expression" => {
                node.child_by_field_name("value")
            }
            (_, start) => start.and(Some(node)),
        };
        descendants(self.root())
            .filter_map(value)
            .map(|it| (*lines(it).start(), self.text(it).into()))
    }

    /// The 0 that makes a library's sum an `int`.
    fn sum_start<'a>(&self, call: Node<'a>) -> Option<Node<'a>> {
        let start = *parts(call.child_by_field_name("arguments")?).get(2)?;
        (self.calls(call, &["accumulate", "reduce"]) && self.text(start) == "0").then_some(start)
    }

    /// The first statement that starts on a line, or else the innermost that holds it.
    fn statement_at(&self, line: u32) -> Option<Node<'_>> {
        let is_statement = |it: &Node| match it.kind() {
            "declaration" => it.parent().is_some_and(|it| it.kind() == "compound_statement"),
            "compound_statement" | "case_statement" | "labeled_statement" => false,
            kind => kind.ends_with("_statement"),
        };
        let holders = || ancestors(self.on_line(line).next()?).find(is_statement);
        self.on_line(line).find(is_statement).or_else(holders)
    }

    /// Whether it may be written a second time, on one line.
    pub(super) fn has_no_effect(&self, node: Node) -> bool {
        !self.text(node).contains('\n')
            && descendants(node).all(|it| {
                !["update_expression", "assignment_expression"].contains(&it.kind())
                    && (self.callee(it).is_none() || self.calls(it, &["charAt", "get", "size"]))
            })
    }

    /// Java's sums, products, shifts and casts, done by a class that notices an overflow.
    pub fn with_checked_arithmetic(&self, file: &str) -> Option<String> {
        let mut changes = Vec::new();
        for node in descendants(self.root()) {
            let call = |method: &str| {
                format!(" VerdiktArithmetic.{method}(\"{file}:{}\", ", lines(node).start())
            };
            let [left, right] = parts(node)[..] else { continue };
            let sign = node.child_by_field_name("operator");
            let method = match (node.kind(), self.field(node, "operator")) {
                ("cast_expression", _) if self.text(left) == "int" => "cut",
                (_, "+") => "add",
                (_, "-") => "subtract",
                (_, "*") => "multiply",
                (_, "<<") => "shift",
                (_, "+=" | "-=" | "*=") if self.has_no_effect(left) => "",
                _ => continue,
            };
            // A constant may go where a call may not, as in `char c = 'a' + 1` or after `case`.
            let is_constant = self.names(node).next().is_none() && method != "multiply";
            if is_constant || self.is_within(node, "switch_label") {
                continue;
            }
            let target = self.text(left);
            changes.extend(match sign.map(|sign| (sign.byte_range(), sign.kind())) {
                None => vec![before(right, call(method))],
                Some((sign, "+=")) => vec![(sign, format!("+={}1, {target},", call("step")))],
                Some((sign, "-=")) => vec![(sign, format!("-={}-1, {target},", call("step")))],
                Some((sign, "*=")) => vec![(sign, format!("={}{target},", call("multiply")))],
                Some((sign, _)) => vec![before(node, call(method)), (sign, ",".into())],
            });
            changes.push(after(node, ")"));
        }
        self.rewritten(changes)
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::{Grammar, Syntax};

    #[test]
    fn only_memory_with_no_starting_value_gets_a_switch() {
        let source = "int g; void f() { int a, b = 1, c[9], h(); static int s; vector<int> v;\n\
                      T *p = (T *)malloc(8), *q; new int[n]; new int[n](); new T[n]; }";
        let mut found = Vec::new();
        Syntax::parse(Grammar::Cpp, source).unwrap().with_fills(|line, name| {
            found.push(format!("{line} {name}"));
            0
        });
        assert_eq!(found, ["1 a", "1 c", "2 q", "2 malloc(8)", "2 new int[n]"]);
    }

    #[test]
    fn javas_arithmetic_is_called_in_its_own_order_and_constants_stay() {
        let source = "class A { void f() { s+=a*b-(int)c; t[i++]+=1; char z='a'+1; } }";
        let text = Syntax::parse(Grammar::Java, source).unwrap().with_checked_arithmetic("A");
        assert_eq!(
            text.unwrap().replace(" VerdiktArithmetic.", "").replace("\"A:1\", ", ""),
            "class A { void f() { s+=step(1, s,subtract(multiply(a,b),(int)cut(c))); t[i++]+=1; char z='a'+1; } }"
        );
    }
}
