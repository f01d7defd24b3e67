//! The problem as commands use it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::generator::{Exemplar, Generator};
use super::hints::Hints;
use super::input_sources::InputSources;
use super::test_set::Tests;
use super::toolkit::Toolkit;
use super::variation::variations;
use crate::check::{Checkers, rejection};
use crate::error::Result;
use crate::judge::CaseData;
use crate::model::{Guess, Limits, Report, SCHEMA, Verdict};
use crate::package::Package;
use crate::system::Blob;

pub struct Problem {
    pub toolkit: Arc<Toolkit>,
    pub tests: Tests,
    pub limits: Limits,
    pub hints: Hints,
    /// To be shown once. The guesses are among them.
    pub notes: Vec<String>,
    guesses: Vec<Guess>,
    /// Only a search needs fresh inputs, so their programs are built when first used.
    sources: OnceLock<Result<InputSources>>,
}

impl Problem {
    /// `time_limit` is the guess that settled that limit, if one did.
    pub fn new(
        toolkit: Arc<Toolkit>,
        tests: Tests,
        limits: Limits,
        time_limit: Option<Guess>,
    ) -> Self {
        let hints = Hints::of(&toolkit.context.cache, &toolkit.package);
        let mut guesses = toolkit.helper_guesses();
        guesses.extend(tests.guesses.iter().cloned().chain(time_limit));
        let notes =
            tests.notes.iter().cloned().chain(guesses.iter().map(Guess::to_string)).collect();
        Self { toolkit, tests, limits, hints, notes, guesses, sources: OnceLock::new() }
    }

    pub fn package(&self) -> &Package {
        &self.toolkit.package
    }

    /// A report on this problem that lacks only its submissions.
    pub fn empty_report(&self) -> Report {
        let Tests { cases, scoring, package, .. } = &self.tests;
        let planned = package.cases.iter().filter(|_| package.format.is_icpc());
        let keys = planned.filter_map(|case| Some((case.name.clone(), case.plan_key()?)));
        // The built-in problems have drawings of their own.
        let format = package.builtin().is_none().then(|| self.toolkit.format().ok()?).flatten();
        Report {
            schema: SCHEMA,
            problem: package.name.clone(),
            limits: (&self.limits).into(),
            isolation: self.toolkit.context.sandbox.layers(),
            case_names: cases.iter().map(|case| case.name.clone()).collect(),
            case_keys: keys.collect(),
            max_score: scoring.max_score(),
            lower_is_better: scoring.lower_is_better,
            input_format: format.map(|format| format.text().to_owned()),
            warnings: [&package.warnings[..], &self.tests.warnings].concat(),
            guesses: [package.guesses(), self.guesses.clone()].concat(),
            ..Report::default()
        }
    }

    /// What makes, validates and answers fresh inputs.
    pub fn sources(&self) -> Result<&InputSources> {
        let chosen = self.sources.get_or_init(|| InputSources::choose(&self.toolkit, &self.tests));
        chosen.as_ref().map_err(|error| self.package().localise_error(error.clone()))
    }

    /// Why a fresh input is not legal, if it is not.
    pub fn validation_error(&self, input: &[u8], like: &Exemplar) -> Result<Option<String>> {
        self.sources()?.validators.validation_error(&input.to_vec().into(), &like.planned, None)
    }

    /// The place of a case in whose group `input` is legal, the last group first. Otherwise the
    /// objection of that last group.
    pub fn group_for(&self, input: &[u8]) -> Result<Result<usize, String>> {
        let (mut asked, mut objection) = (Vec::new(), None);
        for case in self.sources()?.exemplars.iter().rev() {
            // Samples often have no rules of their own, and are then no sign that anything goes.
            let is_lax = case.planned.is_sample() && objection.is_some();
            if !is_lax && !asked.contains(&&case.planned.validator_args) {
                asked.push(&case.planned.validator_args);
                let Some(cause) = self.validation_error(input, case)? else {
                    return Ok(Ok(case.place));
                };
                objection.get_or_insert(cause);
            }
        }
        Ok(Err(objection.unwrap_or_default()))
    }

    /// The problem's commands at other sizes. Without a validator, none is known to be legal.
    pub fn variations(&self) -> Result<Vec<Box<dyn Generator>>> {
        let InputSources { generators, validators, .. } = self.sources()?;
        if validators.all.is_empty() || validators.is_incomplete {
            return Ok(Vec::new());
        }
        Ok(variations(generators, &self.toolkit.maker.runner))
    }

    /// The reference's answer to a fresh input. `None` if that takes longer than `time`.
    pub fn answer_within(
        &self,
        input: &Blob,
        like: &Exemplar,
        time: Duration,
    ) -> Result<Option<Blob>> {
        let Some(reference) = &self.sources()?.reference else { return Ok(Some(Blob::default())) };
        self.toolkit.maker.runner.solve_within(reference, input, &like.planned, time)
    }

    /// The same from a warm run, which is far quicker for Python and Java but may only choose among
    /// inputs. `None` for whatever goes wrong or cannot run warm: [`Self::answer_within`] then tells.
    pub fn warm_answer(
        &self,
        input: &Blob,
        like: &Exemplar,
        time: Duration,
    ) -> Result<Option<Blob>> {
        let Some(reference) = &self.sources()?.reference else { return Ok(None) };
        self.toolkit.maker.runner.solve_warm(reference, input, &like.planned, time)
    }

    /// The verdict that `output` would get, were a submission to print it.
    pub fn check(
        &self,
        data: &CaseData,
        output: &Blob,
        checker_args: &[String],
    ) -> Result<Verdict> {
        let protocol = &self.tests.protocol;
        if !protocol.has_programs() {
            let rejected = rejection(checker_args, &data.input, &data.answer, output)?;
            return Ok(if rejected.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted });
        }
        let programs = protocol.checkers.iter().chain(&protocol.interactor);
        let mut checkers = Checkers::new(&self.toolkit.context.sandbox, programs, None)?;
        Ok(checkers.judge([&data.input, &data.answer, output], checker_args)?.verdict)
    }
}
