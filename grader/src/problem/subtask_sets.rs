//! A default set for each of a format's subtasks, at that subtask's own bounds.

use std::collections::HashSet;

use verdikt_generator::{Format, PlannedCase, Subtask};

use super::default_set::DefaultSet;
use super::toolkit::Toolkit;
use crate::error::{Error, Result};
use crate::package::{Invocation, PlannedSet};
use crate::system::parallel;

/// No two of the cases have the same input.
pub struct SubtaskSets {
    /// With the rules of `--where`, and none of a subtask's.
    pub format: Format,
    /// A format without subtasks has one set, for the whole problem.
    pub sets: Vec<PlannedSet>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

impl From<DefaultSet> for SubtaskSets {
    fn from(DefaultSet { format, cases, warnings, notes }: DefaultSet) -> Self {
        Self { format, sets: vec![PlannedSet { subtask: None, cases }], warnings, notes }
    }
}

impl SubtaskSets {
    pub fn choose(toolkit: &Toolkit, reference: &Invocation) -> Result<Self> {
        let format = toolkit.required_format()?;
        match format.subtasks() {
            [] => DefaultSet::choose(toolkit, format.clone(), reference).map(Self::from),
            subtasks => Self::choose_for(toolkit, Some(reference), subtasks, Vec::new()),
        }
    }

    /// An input that is `known`, or in an earlier set, already serves every subtask that it can.
    /// An interactive problem has no `reference` that could answer an input.
    pub fn choose_for(
        toolkit: &Toolkit,
        reference: Option<&Invocation>,
        subtasks: &[Subtask],
        known: Vec<blake3::Hash>,
    ) -> Result<Self> {
        let (format, mut known) = (toolkit.required_format()?, HashSet::<_>::from_iter(known));
        let (mut sets, mut warnings, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for subtask in subtasks {
            let named = |text: &str| format!("in the subtask {}: {text}", subtask.name);
            let set =
                format.within(subtask).map_err(Error::new).and_then(|within| match reference {
                    Some(reference) => DefaultSet::choose(toolkit, within, reference),
                    None => DefaultSet::unfiltered(within),
                });
            let set = set.map_err(|error| error.reworded(named))?;
            let digest = |case: &PlannedCase| {
                let input = set.format.faithful_input(case).map_err(Error::new)?;
                Ok(blake3::hash(&input.unwrap_or_default()))
            };
            let digests = parallel::map(toolkit.context.jobs, &set.cases, digest, || Ok(()))?;
            let new =
                set.cases.into_iter().zip(digests).filter(|(_, digest)| known.insert(*digest));
            let cases = new.map(|(case, _)| case).collect();
            sets.push(PlannedSet { subtask: Some(subtask.clone()), cases });
            warnings.extend(set.warnings.iter().map(|warning| named(warning)));
            notes.extend(set.notes.iter().map(|note| named(note)));
        }
        Ok(Self { format, sets, warnings, notes })
    }
}
