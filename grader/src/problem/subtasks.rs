//! Which of a format's subtasks each case serves, and a problem narrowed to one of them.

use std::collections::HashSet;
use std::sync::Arc;

use verdikt_generator::{Format, Subtask};

use super::described::identity;
use super::ready::Problem;
use super::test_set::Tests;
use super::toolkit::Toolkit;
use crate::error::{Error, Result};
use crate::judge::Case;
use crate::judge::score::{Group, Scoring};
use crate::model::some_of;
use crate::model::stored_key::KeyText;
use crate::package::TestCase;
use crate::system::{Blob, parallel};

impl Toolkit {
    /// The same package, whose fresh inputs keep to the rules of `subtask`.
    pub fn within(&self, subtask: &Subtask) -> Arc<Self> {
        let mut overrides = self.overrides.clone();
        overrides.rules.extend(subtask.rules.iter().cloned());
        overrides.subtask = Some(subtask.clone());
        Self::new(&self.context, self.package.clone(), overrides)
    }

    /// The one that `--subtask` names.
    pub fn subtask_named(&self, name: &str) -> Result<Subtask> {
        let format = self.required_format()?;
        let found = format.subtask_named(name).cloned();
        found.map_err(|cause| Error::new(format_args!("--subtask: {cause}")))
    }

    /// Whether `input` meets the rules of each subtask. `None` if the format cannot read it.
    pub fn subtasks_met(&self, format: &Format, input: &Blob) -> Result<Option<Vec<bool>>> {
        self.remembered(("subtasks", identity(format), input.digest()?).key_digest(), || {
            let mut bytes = input.head(u64::MAX)?;
            // Stray spaces and line ends are for `verify` to refuse, and must not move points.
            let is_legal = format.validate(&bytes).is_ok() || {
                bytes = without_stray_spaces(&bytes);
                format.validate(&bytes).is_ok()
            };
            let meets = |subtask: &Subtask| {
                subtask.rules.is_empty()
                    || format.within(subtask).is_ok_and(|within| within.validate(&bytes).is_ok())
            };
            Ok(is_legal.then(|| format.subtasks().iter().map(meets).collect()))
        })
    }

    /// The package's scoring, with each case in every subtask that it serves. `judged` are the
    /// cases that are ready, and of the others only the inputs are made.
    pub(super) fn scoring(&self, judged: &[Case], warnings: &mut Vec<String>) -> Result<Scoring> {
        let package = &*self.package;
        let Some(format) = &package.subtask_format else { return Ok(package.scoring.clone()) };
        let is_made = judged.len() == package.cases.len() && !self.overrides.defers_cases;
        let examine = |&(place, case): &(usize, &TestCase)| {
            let by_input = || {
                let input = match is_made {
                    true => judged[place].source.load()?.input,
                    false => self.maker.input(case)?.blob,
                };
                Ok((self.subtasks_met(format, &input)?, input.size()? == 0))
            };
            // A built-in generator's line always gives the same bytes, so it need not run again.
            match case
                .input
                .invocation()
                .filter(|it| it.source().is_none() && case.input.file.is_none())
            {
                Some(line) => self
                    .remembered(("line", identity(format), line.key("")?).key_digest(), by_input),
                None => by_input(),
            }
        };
        let cases: Vec<_> = package.cases.iter().enumerate().collect();
        let examined = parallel::map(self.context.jobs, &cases, examine, || Ok(()))?;
        let serves = |case: usize, place: usize| {
            let subtask = &format.subtasks()[place];
            let is_filed = || subtask.rules.is_empty() || package.cases[case].is_under(subtask);
            examined[case].0.as_ref().map_or_else(is_filed, |met| met[place])
        };

        let unread = package.cases.iter().zip(&examined).filter(|(_, it)| it.0.is_none() && !it.1);
        let unread: Vec<_> = unread.map(|(case, _)| &case.name).collect();
        // `verify` has its own findings for both, and a search makes its own inputs.
        if !self.overrides.judges_filed && !self.overrides.defers_cases {
            let is_empty = |&place: &usize| !(0..cases.len()).any(|case| serves(case, place));
            if let Some(place) = (0..format.subtasks().len()).find(is_empty) {
                // Whoever has only a statement's samples wants to know whether they pass.
                if package.cases.iter().all(TestCase::is_sample) {
                    return Ok(Scoring::default());
                }
                return Err(Error::in_file(&package.root, no_case(&format.subtasks()[place])));
            }
            warnings.extend((!unread.is_empty()).then(|| {
                format!(
                    "input.format rejects {}; such a case counts only for its own folder's subtask \
                     and for those with no rules",
                    some_of(&unread)
                )
            }));
        }
        Ok(package.scoring_by_subtask(serves))
    }
}

pub fn no_case(subtask: &Subtask) -> String {
    format!(
        "no case meets the rules of the subtask {}, so nobody can earn its points; \
         `verdikt generate --add-subtasks` plans some",
        subtask.name
    )
}

/// With single spaces within each line, none at its ends, and one line feed after the last.
fn without_stray_spaces(input: &[u8]) -> Vec<u8> {
    let tidy = |line: &[u8]| {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(&b' ').into_iter().chain([b'\n'])
    };
    input.trim_ascii_end().split(|&byte| byte == b'\n').flat_map(tidy).collect()
}

impl Tests {
    /// Whether each of these cases serves `subtask`.
    pub fn serving(&self, subtask: &Subtask) -> Vec<bool> {
        let name = self.package.group_name(subtask);
        let groups = self.scoring.root.iter().flat_map(Group::subtasks);
        let names: HashSet<_> =
            groups.filter(|it| it.name == name).flat_map(Group::case_names).collect();
        self.cases.iter().map(|case| names.contains(&*case.name)).collect()
    }
}

impl Problem {
    /// The problem of earning one subtask's points: its cases, and fresh inputs by its rules.
    pub fn within(&self, subtask: &Subtask) -> Self {
        let mut chosen = self.tests.serving(subtask);
        // A search takes the checker's arguments from a case, even from one that it will not run.
        if let (false, Some(last)) = (chosen.contains(&true), chosen.last_mut()) {
            *last = true;
        }
        let tests = self.tests.clone().narrowed(&chosen);
        Self::new(self.toolkit.within(subtask), tests, self.limits, None)
    }

    /// The one that it is [narrowed to](Self::within).
    pub fn subtask(&self) -> Option<&Subtask> {
        self.toolkit.overrides.subtask.as_ref()
    }

    /// Whether an input that is legal in the whole problem also meets the added rules of this one.
    pub fn admits(&self, input: &[u8]) -> Result<bool> {
        Ok(self.sources()?.format.as_ref().is_none_or(|format| format.validate(input).is_ok()))
    }
}
