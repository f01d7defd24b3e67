//! What a package says of its cases, for the reports that students read.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::test_set::Tests;
use crate::model::CaseNote;

/// Only for the cases of which there is something to say.
pub fn case_notes(tests: &Tests) -> BTreeMap<String, CaseNote> {
    let mut subtasks = HashMap::new();
    let root = tests.scoring.root.iter().filter(|_| tests.scoring.is_scored);
    for group in root.flat_map(|root| root.subtasks()) {
        subtasks.extend(group.case_names().map(|case| (case, &group.name)));
    }
    let chosen: HashSet<_> = tests.cases.iter().map(|case| &case.name).collect();
    let cases = tests.package.cases.iter().filter(|case| chosen.contains(&case.name));
    let notes = cases.map(|case| {
        let subtask = subtasks.get(&*case.name).map(|&name| name.clone());
        let hint = case.hint.clone().filter(|hint| !hint.is_empty());
        (case.name.clone(), CaseNote { subtask, hint, full_feedback: case.full_feedback })
    });
    notes.filter(|(_, note)| *note != CaseNote::default()).collect()
}
