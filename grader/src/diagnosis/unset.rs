//! Which variable was never set, once it is known that one was not.

use std::collections::BTreeMap;

use super::code::SourceLine;
use super::findings::Finding;
use super::replayer::Replayer;
use crate::compile::Program;
use crate::model::{Diagnosis, FaultKind};

pub fn is_suspected(replayer: &Replayer, checked: &Program) -> bool {
    !candidates(replayer, checked).is_empty()
}

/// Blames the fault that the value led to, or else the declaration, if there is only one candidate.
pub fn diagnose(
    replayer: &Replayer,
    checked: &Program,
    consequence: Option<&Finding>,
) -> Diagnosis {
    let candidates = candidates(replayer, checked);
    let names = candidates.values().flatten().cloned().collect::<Vec<_>>().join(" or ");
    let subject = if names.is_empty() { "something" } else { &names };
    let cause = format!(
        "uninitialised variable: {subject} is read before it is given a value, \
         and the result changes with how memory is filled"
    );
    let declared = candidates.keys().next().filter(|_| candidates.len() == 1);
    let place = consequence.and_then(|finding| finding.place).or(declared.copied());
    let diagnosis = Diagnosis::new(FaultKind::Uninitialised, cause);
    replayer.code.locate(Diagnosis { report: checked.compiler_messages(), ..diagnosis }, place)
}

/// The names that each line declares.
fn candidates(replayer: &Replayer, checked: &Program) -> BTreeMap<SourceLine, Vec<String>> {
    let (clues, messages) = (&replayer.program.row().clues, checked.compiler_messages());
    let mut found = Vec::new();
    for warning in clues.unset_warning.iter().flat_map(|pattern| pattern.captures(&messages)) {
        if let (Some(name), Some(place)) = (warning.name("name"), warning.name("place")) {
            let place = replayer.code.places(place.as_str()).first().copied();
            found.extend(place.map(|place| (place, name.as_str().to_owned())));
        }
    }
    // Compilers seldom warn of arrays.
    for (file, syntax) in replayer.code.parsed() {
        found.extend(
            syntax.unset_arrays().map(|(line, name)| (SourceLine { file, line }, name.into())),
        );
    }
    found.sort();
    found.dedup();
    let mut by_line: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (place, name) in found {
        by_line.entry(place).or_default().push(name);
    }
    by_line
}
