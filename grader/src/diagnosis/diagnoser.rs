//! The way in: chooses the case, and remembers what was found.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use super::code::Code;
use super::examine::{Explained, examine};
use super::replayer::{CHECKED, Replayer, Subject};
use crate::compile::{Build, Program, Source};
use crate::error::Result;
use crate::judge::{Case, Loaded};
use crate::model::stored_key::KeyText;
use crate::model::{Diagnosis, SubmissionResult, Verdict};
use crate::problem::Tests;
use crate::run::{Scheduler, conditions};
use crate::system::{Shelf, interrupt, parallel};

/// After this long, no further case of an accepted program is begun.
const LONGEST_SURVEY: Duration = Duration::from_secs(8);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Failures,
    /// Accepted programs too.
    All,
}

#[derive(Clone, Copy)]
pub struct Diagnoser<'a> {
    pub scheduler: Scheduler<'a>,
    pub source: &'a Source,
    /// How many cases of an accepted program are checked at once.
    pub jobs: usize,
}

impl Diagnoser<'_> {
    /// Diagnoses the case that decided `result`. Only Ctrl-C is an error.
    pub fn submission(&self, result: &SubmissionResult, scope: Scope) -> Result<Explained> {
        let find = |name: &str| self.scheduler.tests.cases.iter().find(|case| case.name == name);
        let passed = result.cases.iter().filter(|case| case.verdict.is_accepted());
        let mut passed = passed.filter_map(|case| find(&case.name));
        match result.deciding_failure() {
            Some(failed) => find(&failed.name).map_or(Ok(Explained::default()), |case| {
                let wrong = result.cases.iter().filter(|it| it.verdict == Verdict::WrongAnswer);
                let others = wrong.filter(|it| it.name != failed.name);
                let others: Vec<_> = others.filter_map(|it| find(&it.name)).collect();
                let (verdict, control) = (failed.verdict, passed.next());
                let subject = Subject { case, verdict, control, also_wrong: &others };
                self.with_program(|program| self.one_case(program, subject))
            }),
            None if scope == Scope::All && result.verdict.is_accepted() => {
                self.undefined_behaviour(passed.collect())
            }
            None => Ok(Explained::default()),
        }
    }

    /// `control` is a case that the program may pass. What happens there too is less suspect.
    pub fn failure(
        &self,
        case: &Case,
        verdict: Verdict,
        control: Option<&Case>,
    ) -> Result<Explained> {
        let subject = Subject { control, ..Subject::new(case, verdict) };
        self.with_program(|program| self.one_case(program, subject))
    }

    /// Looks for it on cases on which the program has not failed.
    pub fn undefined_behaviour(&self, cases: Vec<&Case>) -> Result<Explained> {
        self.with_program(|program| self.survey(program, cases))
    }

    /// Whether the program has a build in which undefined behaviour shows.
    pub fn has_checks(&self) -> Result<bool> {
        let program = self.scheduler.build(self.source)?.program();
        Ok(program.is_some_and(|program| program.row().variants.contains_key(CHECKED)))
    }

    /// Only Ctrl-C is an error.
    pub(super) fn with_program(
        &self,
        work: impl FnOnce(&Program) -> Result<Explained>,
    ) -> Result<Explained> {
        let work = |build: Build| build.program().map_or(Ok(Explained::default()), |it| work(&it));
        self.scheduler.build(self.source).and_then(work).or_else(Explained::skipped)
    }

    fn survey(&self, program: &Program, cases: Vec<&Case>) -> Result<Explained> {
        if !program.row().variants.contains_key(CHECKED) {
            return Ok(Explained::default());
        }
        let (start, mut found) = (Instant::now(), Explained::default());
        let check = |at: usize| self.one_case(program, Subject::new(cases[at], Verdict::Accepted));
        let consume = |at: usize, explained| {
            found = explained;
            let (done, all) = (at + 1, cases.len());
            if found.diagnosis.is_none() && done < all && start.elapsed() > LONGEST_SURVEY {
                found.note = Some(format!(
                    "{done} of {all} cases were checked for undefined behaviour; \
                     the same command goes on from there"
                ));
            }
            let is_over = found.diagnosis.is_some() || found.note.is_some();
            Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        parallel::in_order(self.jobs, cases.len(), || check, consume)?;
        Ok(found)
    }

    fn one_case(&self, program: &Program, subject: Subject) -> Result<Explained> {
        let (cache, key) = (&self.scheduler.context.cache, self.key(program, subject)?);
        let mut explained = Explained::default();
        if let Some(diagnosis) = cache.get(Shelf::Diagnoses, key) {
            explained.diagnosis = diagnosis;
        } else {
            let Self { scheduler, source, .. } = *self;
            let (code, data) = (&Code::of(program), Loaded::of(subject.case)?);
            explained = examine(&Replayer { scheduler, source, program, code, data, subject })?;
            // The signal that stops us may also have hit the program.
            interrupt::check()?;
            if explained.note.is_none() {
                // A full disk costs only the time to find it again.
                cache.put(Shelf::Diagnoses, key, &explained.diagnosis).ok();
            }
        }
        if let Some(diagnosis) = &mut explained.diagnosis {
            diagnosis.case = subject.case.name.clone();
            name_as_the_author_does(diagnosis, program);
        }
        Ok(explained)
    }

    /// The program's digest covers its row of the table, with the variants.
    fn key(&self, program: &Program, subject: Subject) -> Result<blake3::Hash> {
        let Subject { case, verdict, control, also_wrong } = subject;
        let wrong = [case].into_iter().chain(also_wrong.iter().copied()).map(Tests::digest_of);
        let cases =
            (wrong.collect::<Result<Vec<_>>>()?, control.map(Tests::digest_of).transpose()?);
        let Scheduler { context, tests, .. } = self.scheduler;
        let judging = (conditions(context, tests), &case.checker_args);
        let limits = self.scheduler.limits_of(program);
        Ok((judging, program.digest(), cases, (limits, verdict.code())).key_digest())
    }
}

fn name_as_the_author_does(diagnosis: &mut Diagnosis, program: &Program) {
    let file = diagnosis.file.as_deref().map(Path::new);
    if let Some((_, own)) = program.own_files().iter().find(|(built, _)| file == Some(built)) {
        diagnosis.file = Some(own.to_string_lossy().into());
    }
    for inner in diagnosis.also.iter_mut().chain(&mut diagnosis.alternatives) {
        name_as_the_author_does(inner, program);
    }
    diagnosis.report = program.with_own_names(&diagnosis.report);
}
