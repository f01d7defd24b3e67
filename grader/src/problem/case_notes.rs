//! What a package says of its cases, for the reports that students read.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::test_set::Tests;
use crate::model::CaseNote;

/// Only for the cases of which there is something to say.
pub fn case_notes(tests: &Tests) -> BTreeMap<String, CaseNote> {
    let mut subtasks = HashMap::<_, Vec<_>>::new();
    let root = tests.scoring.root.iter().filter(|_| tests.scoring.is_scored);
    for group in root.flat_map(|root| root.subtasks()) {
        for case in group.case_names() {
            subtasks.entry(case).or_default().push(&group.name);
        }
    }
    let chosen: HashSet<_> = tests.cases.iter().map(|case| &case.name).collect();
    let cases = tests.package.cases.iter().filter(|case| chosen.contains(&case.name));
    let notes = cases.map(|case| {
        let mut names = subtasks.get(&*case.name).into_iter().flatten().map(|&name| name.clone());
        let (subtask, also_in) = (names.next(), names.collect());
        let hint = case.hint.clone().filter(|hint| !hint.is_empty());
        (case.name.clone(), CaseNote { subtask, also_in, hint, full_feedback: case.full_feedback })
    });
    notes.filter(|(_, note)| *note != CaseNote::default()).collect()
}
