//! Adds a case to a test plan as a person would, leaving every other byte and comment alone.

use crate::package::unnumbered;

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// The offset just past it.
    end: usize,
    indent: usize,
    is_item: bool,
    /// What follows the indentation and any dash.
    content: &'a str,
}

impl Line<'_> {
    /// Whether this is `key:` with its value on the lines below.
    fn opens(&self, key: &str) -> bool {
        let code = self.content.split(" #").next().unwrap_or_default().trim_end();
        code.strip_suffix(':').is_some_and(|name| name.trim_matches(['"', '\'']) == key)
    }
}

/// `plan` with `name: value` last in the group of the case `like`, or else in the last secret group.
/// `None` if it has no block of secret cases.
pub fn with_case(plan: &str, like: &str, name: &str, value: &str) -> Option<String> {
    let lines = meaningful_lines(plan);
    let mut cases = &secret_cases(&lines)?[1..];
    // A case goes beside groups only if `like` is there, and the last group is usually the one with
    // no constraints.
    let mut folders = like.split('/').skip(1).peekable();
    loop {
        let folder = folders.next().unwrap_or_default();
        let is_case = |child: &[Line]| under(&child[1..], "data").is_none();
        if !folder.is_empty() && folders.peek().is_none() && children(cases).any(is_case) {
            break;
        }
        let own = children(cases).find(|it| it[0].opens(folder) || it[0].opens(unnumbered(folder)));
        let group = own.or(children(cases).last());
        let Some(inner) = group.and_then(|group| under(&group[1..], "data")) else { break };
        cases = inner;
    }
    appended(plan, cases, &[format!("- {name}: {value}")])
}

/// `plan` with the list items in `added` last among its secret cases and groups.
pub fn with_secret_items(plan: &str, added: &[String]) -> Option<String> {
    match secret_cases(&meaningful_lines(plan))? {
        [key] => appended(plan, &[Line { indent: key.indent + 2, is_item: true, ..*key }], added),
        block => appended(plan, &block[1..], added),
    }
}

/// They follow the line of their key.
fn secret_cases<'a, 'b>(lines: &'a [Line<'b>]) -> Option<&'a [Line<'b>]> {
    children(under(under(lines, "data")?, "secret")?).find(|child| child[0].opens("data"))
}

/// In a `block` that is a map, the items lose their dashes.
fn appended(plan: &str, block: &[Line], added: &[String]) -> Option<String> {
    let (first, last) = (block.first()?, block.last()?);
    let (before, after) = plan.split_at(last.end);
    let newline = if plan.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = if before.ends_with('\n') { "" } else { newline };
    let (indent, dash) = (" ".repeat(first.indent), if first.is_item { 0 } else { "- ".len() });
    let added: String =
        added.iter().map(|line| format!("{indent}{}{newline}", &line[dash..])).collect();
    Some(format!("{before}{gap}{added}{after}"))
}

fn meaningful_lines(plan: &str) -> Vec<Line<'_>> {
    let mut end = 0;
    let mut lines = Vec::new();
    // A `#` starts a row of a maze, not a comment, under a key that ends in `|`.
    let mut literal_under = None;
    for text in plan.split_inclusive('\n') {
        end += text.len();
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let code = text.trim_start();
        let indent = text.len() - code.len();
        let is_literal = literal_under.is_some_and(|key_indent| indent > key_indent);
        if code.is_empty() || code == "---" && !is_literal || code.starts_with('#') && !is_literal {
            continue;
        }
        if !is_literal {
            let marker = code.rsplit(' ').next().unwrap_or_default();
            literal_under = marker.starts_with(['|', '>']).then_some(indent);
        }
        let item =
            code.strip_prefix("- ").or(code.strip_prefix('-').filter(|rest| rest.is_empty()));
        lines.push(Line { end, indent, is_item: item.is_some(), content: item.unwrap_or(code) });
    }
    lines
}

/// Each entry of a block, with all of its lines. A list may be indented no further than its key.
fn children<'a, 'b>(block: &'a [Line<'b>]) -> impl Iterator<Item = &'a [Line<'b>]> {
    let first = block.first().map(|first| (first.indent, first.is_item));
    block.chunk_by(move |_, next| Some((next.indent, next.is_item)) != first)
}

fn under<'a, 'b>(block: &'a [Line<'b>], key: &str) -> Option<&'a [Line<'b>]> {
    children(block).find(|child| child[0].opens(key)).map(|child| &child[1..])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    /// `+` marks the line that is to be added.
    fn check(expected: &str) {
        let plan: String =
            expected.split_inclusive('\n').filter(|line| !line.starts_with('+')).collect();
        assert_eq!(
            with_case(&plan, "secret/2-own/07-a", "new", "x").as_deref(),
            Some(&*expected.replace('+', ""))
        );
    }

    #[test]
    fn the_case_goes_last_among_the_secret_ones_in_their_style() {
        check(
            "data:\n  secret:\n    data:\n      - a: g\n+      - new: x\n\n  # Shown.\n  sample:\n    data:\n      - b: g\n",
        );
        check(
            "\u{feff}data:\r\n  secret: # hidden\r\n    data:\r\n      a: g\r\n+      new: x\r\nsolution: /s.c\r\n",
        );
        check(
            "data:\n  secret:\n    data:\n    - a:\n        in: |\n          #.\n          ##\n+    - new: x\n    solution: /s.c\n",
        );
    }

    #[test]
    fn among_groups_it_joins_its_own_or_else_the_last() {
        check(
            "data:\n secret:\n  data:\n   - own:\n      data:\n       - a: g\n+       - new: x\n   - hard:\n      data:\n       - b: g\n",
        );
        check(
            "data:\n secret:\n  data:\n   - easy:\n      data:\n       - a: g\n   - hard:\n      data:\n       - b: g\n+       - new: x\n",
        );
    }

    #[test]
    fn a_plan_whose_secret_cases_were_deleted_takes_new_ones() {
        let plan = "data:\n secret:\n  data:\n";
        let edited = with_secret_items(plan, &["- a: g".into()]);
        assert_eq!(edited, Some(format!("{plan}    - a: g\n")));
    }

    #[test]
    fn a_missing_last_newline_is_supplied() {
        let plan = "data:\n secret:\n  data:\n   a: g";
        assert_eq!(with_case(plan, "", "new", "x"), Some(format!("{plan}\n   new: x\n")));
    }

    #[test]
    fn a_plan_with_no_block_of_secret_cases_is_left_alone() {
        for plan in
            ["", "data:\n  sample:\n    data:\n      a: g\n", "data: {secret: {data: {a: g}}}"]
        {
            assert_eq!(with_case(plan, "", "new", "x"), None);
        }
    }

    #[test]
    fn a_damaged_plan_gains_one_line_and_loses_no_byte() {
        let plan = "data:\n secret:\n  data:\n  - own:\n     data:\n      a:\n       in: |\n        #.\n  - b: g\n";
        for plan in mutations(plan, 3000) {
            let Some(edited) = with_case(&plan, "secret/1-own/a", "new", "x") else { continue };
            let kept = edited.lines().filter(|line| !line.ends_with("new: x"));
            assert!(kept.eq(plan.lines()), "{plan}");
            assert_eq!(edited.lines().count(), plan.lines().count() + 1, "{plan}");
        }
    }
}
