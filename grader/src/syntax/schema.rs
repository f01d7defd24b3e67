//! One source that holds many edits, of which a run chooses one.
//!
//! Building a program takes a thousand times as long as a small run, so its edits share a build.
//! Each edit belongs to a *site*: the smallest statement, condition or starting value around it. A
//! site becomes a choice between its own code and an edited copy for each of its edits, by a number
//! in the environment. Each copy starts on a line of its own, so a compiler's errors tell which
//! edits do not compile. Python needs no build, and so is edited and compiled as it starts.

use std::collections::BTreeMap;

use std::ops::Range;

use tree_sitter::Node;

use super::edit::Edit;
use super::tree::{Grammar, Syntax, ancestors, descendants, has_role, kind_has, lines};

/// Holds an edit's number, from 1. With 0 nothing is edited.
pub const CHOICE: &str = "VERDIKT_EDIT";
/// With this choice, each line that runs is printed once, after the mark.
pub const TRACE: &str = "-1";
pub const TRACE_MARK: &str = "@verdikt ";

/// A longer statement is not copied.
const LONGEST_COPY: usize = 800;

/// The code that an edit is chosen at.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Site {
    /// The edit changes nothing unless this line runs.
    pub line: u32,
    pub form: Form,
    bytes: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Statement,
    Condition,
    Value,
}

impl Site {
    /// The same for the edits of one site.
    pub fn key(&self) -> (usize, usize) {
        (self.bytes.start, usize::MAX - self.bytes.end)
    }

    pub fn length(&self) -> usize {
        self.bytes.len()
    }
}

pub struct Schema {
    pub text: String,
    /// For each line, the numbers of the edits that it was written for.
    owners: Vec<Vec<usize>>,
}

impl Schema {
    /// The edits that may be to blame for an error on this line, from 1.
    pub fn edits_on(&self, line: u32) -> &[usize] {
        (line as usize).checked_sub(1).and_then(|at| self.owners.get(at)).map_or(&[], Vec::as_slice)
    }

    fn write(&mut self, text: &str, owners: &[usize]) {
        self.text += text;
        self.owners.extend(text.matches('\n').map(|_| owners.to_vec()));
    }
}

impl Syntax {
    /// `None` for an edit that needs a build of its own, such as one of a type or a macro.
    pub fn site(&self, edit: &Edit) -> Option<Site> {
        let inner = self.root().descendant_for_byte_range(edit.reach.start, edit.reach.end)?;
        let mut around = [inner].into_iter().chain(ancestors(inner));
        let (node, form) = around.find_map(|it| Some((it, self.form(it)?)))?;
        let bytes = if self.grammar == Grammar::Python { 0..0 } else { node.byte_range() };
        (bytes.len() <= LONGEST_COPY).then(|| Site { line: *lines(node).start(), form, bytes })
    }

    fn form(&self, node: Node) -> Option<Form> {
        let Some(parent) = node.parent() else {
            return (self.grammar == Grammar::Python).then_some(Form::Statement);
        };
        let kind = node.kind();
        let is_statement =
            kind.ends_with("statement") && !["case_statement", "labeled_statement"].contains(&kind);
        if self.grammar == Grammar::Python {
            return is_statement.then_some(Form::Statement);
        }
        let is_body = kind_has(parent, &["function", "method", "lambda"])
            || parent.kind().starts_with("switch")
            || parent.kind().starts_with("try");
        if is_statement && !(kind == "compound_statement" && is_body)
            || kind == "block" && self.grammar == Grammar::Java && !is_body
        {
            let block = if self.grammar.has_preprocessor() { "compound_" } else { "block" };
            return self.is_within(node, block).then_some(Form::Statement);
        }
        let is_wrapped = ["parenthesized_expression", "condition_clause"].contains(&parent.kind());
        let (owner, tested) = if is_wrapped { (parent.parent()?, parent) } else { (parent, node) };
        let is_expression = node.is_named()
            && !["parenthesized_expression", "condition_clause", "let_condition", "declaration"]
                .contains(&kind);
        if is_expression
            && has_role(tested, "condition")
            && !self.is_loop_macro(owner)
            && !owner.kind().starts_with("switch")
            && !owner.kind().starts_with("preproc")
        {
            return Some(Form::Condition);
        }
        // A declaration cannot be copied, since its name must outlast the choice.
        let value = if parent.kind() == "argument_list" { parent } else { node };
        let declarator = value.parent()?;
        let is_start = ["init_declarator", "variable_declarator", "let_declaration"]
            .contains(&declarator.kind())
            && has_role(value, "value");
        let is_plain = node.is_named()
            && !kind_has(node, &["lambda", "closure", "initializer", "argument_list", "string"]);
        let is_fixed = self.grammar.has_preprocessor()
            && declarator.parent().is_some_and(|it| {
                ["const", "static"].iter().any(|word| self.text(it).starts_with(word))
                    || self.grammar == Grammar::C && !self.is_within(it, "compound_")
            });
        let is_result = self.grammar == Grammar::Rust
            && parent.kind() == "block"
            && node.is_named()
            && node.next_named_sibling().is_none()
            && !kind.ends_with("declaration")
            && !node.is_extra();
        (is_start && is_plain && !is_fixed || is_result).then_some(Form::Value)
    }

    /// Each edit comes with the number that chooses it, and those of one site have neighbouring
    /// numbers in rising order. `is_quick_to_build` gives up fast code.
    pub fn schema(&self, edits: &[(usize, &Edit, &Site)], is_quick_to_build: bool) -> Schema {
        let mut schema = Schema { text: String::new(), owners: vec![Vec::new()] };
        if self.grammar == Grammar::Python {
            schema.text = self.python_schema(edits);
            return schema;
        }
        let mut sites: BTreeMap<_, (&Site, Vec<_>)> = BTreeMap::new();
        for &(number, edit, site) in edits {
            sites.entry(site.key()).or_insert((site, Vec::new())).1.push((number, edit));
        }
        let source = self.source();
        // A precompiled header is used only if nothing comes before it.
        let header =
            self.all("preproc_include").next().filter(|it| self.text(*it).contains("stdc++"));
        let start = header.map_or(0, |it| it.end_byte());
        schema.write(&source[..start], &[]);
        if self.grammar.has_preprocessor() {
            schema.write(include_str!("schemata/choice.h"), &[]);
            schema
                .write(if is_quick_to_build { "#pragma GCC optimize(\"O0\")\n" } else { "" }, &[]);
        }
        let mut sites = sites.into_values().peekable();
        self.write_sites(&mut schema, start..source.len(), &mut sites, &[]);
        schema.text += match self.grammar {
            Grammar::Java => include_str!("schemata/Choice.java"),
            Grammar::Rust => include_str!("schemata/choice.rs.txt"),
            _ => "",
        };
        schema
    }

    /// Writes `part` of the source, with each site in it as a choice. `owners` are those of the site around it.
    fn write_sites<'a>(
        &self,
        schema: &mut Schema,
        mut part: Range<usize>,
        sites: &mut std::iter::Peekable<impl Iterator<Item = (&'a Site, Vec<(usize, &'a Edit)>)>>,
        owners: &[usize],
    ) {
        let source = self.source();
        let (choice, seen) = match self.grammar {
            Grammar::Java => ("Verdikt.edit", "Verdikt.seen"),
            Grammar::Rust => ("verdikt_edit()", "verdikt_seen"),
            _ => ("verdikt_edit", "verdikt_seen"),
        };
        let path = if self.grammar == Grammar::Rust { "crate::" } else { "" };
        let (choice, seen) = (format!("{path}{choice}"), format!("{path}{seen}"));
        while let Some((site, edits)) = sites.next_if(|(site, _)| site.bytes.end <= part.end) {
            let Some(before) = source.get(part.start..site.bytes.start) else { continue };
            let is_braced = site.form == Form::Statement || self.grammar == Grammar::Rust;
            // C++ takes anything as a condition, but only things of one type as the arms of a choice.
            let is_converted = site.form == Form::Condition && self.grammar.has_preprocessor();
            let open = if is_converted { "!!(" } else { "(" };
            let arm = |test: String| {
                if is_braced { format!("if ({test}) {{ ") } else { format!("{test} ? {open}") }
            };
            let end_of_arm = if is_braced { "\n} else " } else { "\n) : " };
            let numbers: Vec<_> = edits.iter().map(|(number, _)| *number).collect();
            let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
            schema.write(before, owners);
            schema.write(if site.form == Form::Statement { "\n{ " } else { "\n(" }, &numbers);
            let is_before =
                format!("{choice} < {first} && ({choice} >= 0 || {seen}({}))", site.line);
            schema.write(&arm(format!("{is_before} || {choice} > {last}")), &numbers);
            self.write_sites(schema, site.bytes.clone(), sites, &numbers);
            for (number, edit) in edits {
                let copy = edit.apply_within(source, site.bytes.clone());
                let arm = arm(format!("{choice} == {number}"));
                schema.write(&format!("{end_of_arm}{arm}{copy}"), &[number]);
            }
            let last = match (site.form, is_braced) {
                (Form::Statement, _) => format!("{{ {} \n}} }}", &source[site.bytes.clone()]),
                (_, true) => format!("{{ {} }})", &source[site.bytes.clone()]),
                _ => format!("{open}{}))", &source[site.bytes.clone()]),
            };
            schema.write(&format!("{end_of_arm}{last}"), &numbers);
            schema.write("\n", owners);
            part.start = site.bytes.end;
        }
        schema.write(&source[part], owners);
    }

    fn python_schema(&self, edits: &[(usize, &Edit, &Site)]) -> String {
        let mut table = String::new();
        for (number, edit, _) in edits {
            let (place, new) = &edit.changes[0];
            table += &format!("\u{1}{number} {} {} {new}", place.start, place.end);
        }
        // A JSON string is a Python one too.
        let [source, table] = [self.source(), &table].map(serde_json::Value::from);
        // A warm run loads beforehand whatever its program may import.
        let imports = descendants(self.root())
            .filter(|it| ["import_statement", "import_from_statement"].contains(&it.kind()));
        let imports: String = imports.map(|it| format!("if 0: {}\n", self.text(it))).collect();
        format!(
            "{imports}{}\nexec(verdikt_edited({source}, {table}))\n",
            include_str!("schemata/choice.py")
        )
    }
}
