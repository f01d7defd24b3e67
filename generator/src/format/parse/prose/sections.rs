//! The Input section, the constraints and the table of subtasks.

use super::values::Values;
use super::{layout, rules};
use crate::format::parse::spelling;
use crate::format::parse::subtasks::Subtask;
use crate::format::parse::tokens::Line;

/// Each subtask comes with its rules. Returns the Input section, and those that follow the Output
/// section.
pub(in crate::format::parse) fn sections(
    layout: &[Line],
    rules: &[Line],
    subtasks: &[(&Subtask, Vec<Line>)],
) -> [String; 2] {
    let mut values = Values::new(&spelling::declared(layout), rules);
    let input = format!("## Input\n\n{}", layout::describe(layout, &mut values));
    let sentences = |lines: &[Line]| -> Vec<String> {
        lines.iter().flat_map(|rule| rules::describe(rule, &values)).collect()
    };
    let items: String = sentences(rules).iter().map(|rule| format!("- {rule}\n")).collect();
    // Plain bars read better, but in a table they would end the cell.
    let items = items.replace("\\lvert ", "|").replace(" \\rvert", "|");
    let mut rest = if items.is_empty() { items } else { format!("## Constraints\n\n{items}") };
    if !subtasks.is_empty() {
        rest += "\n## Subtasks\n\nA subtask's points are earned by passing every test that meets its constraints.\n\n\
                 | Subtask | Points | Further constraints |\n|---|--:|---|\n";
    }
    for (subtask, rules) in subtasks {
        let own = sentences(rules).join("; ").replace('|', "\\|");
        let (name, own) =
            (subtask.name.replace('_', "\\_"), if own.is_empty() { "None" } else { &own });
        rest += &format!("| {name} | {} | {own} |\n", subtask.points);
    }
    [input, rest]
}
