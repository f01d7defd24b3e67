//! An interactive sample as people may see it. Its input is for the interactor alone.

use std::sync::Arc;
use std::time::Duration;

use super::checkers::build_checker;
use super::toolkit::Toolkit;
use crate::error::{Error, Result};
use crate::judge::{Aids, Judge, Loaded, Protocol, Settings};
use crate::model::Limits;
use crate::package::{Invocation, TestCase};
use crate::sandbox::{Party, Said, Transcript, Utterance};
use crate::system::Blob;

/// Copying slows a conversation, and the problem's limit may not be known yet.
const PATIENCE: Duration = Duration::from_secs(10);

impl Toolkit {
    /// What the interactor and an accepted solution say on `case`, as an `.interaction` file has it.
    pub fn transcript(&self, case: &TestCase) -> Result<Blob> {
        let Self { context, package, maker, .. } = self;
        let lacking = |cause: &str| {
            let remedy =
                package.format.is_icpc().then(|| format!("; add data/{}.interaction", case.name));
            let (name, remedy) = (&case.name, remedy.unwrap_or_default());
            Error::new(format_args!("{name} has no transcript, since {cause}{remedy}"))
        };
        let solution = package.solution.clone().or_else(|| package.model_solution());
        let source = solution.as_ref().and_then(Invocation::source);
        let Some((source, interactor)) = source.zip(package.checking.interactor.as_ref()) else {
            return Err(lacking("there is no accepted solution to talk with the interactor"));
        };
        let protocol = Protocol {
            interactor: Some(build_checker(context, package, interactor)?),
            passes: package.checking.passes,
            ..Protocol::default()
        };
        let judged = case.judged(Arc::new(maker.case(case)?));
        let limits = Limits { time: PATIENCE, ..package.limits };
        let settings = Settings { limits, overrun: 1.0, explain: false, idle: Some(PATIENCE) };
        let (solver, transcript) = (maker.runner.helper(source)?, Transcript::default());
        let aids = Aids { transcript: Some(transcript.clone()), ..Aids::default() };
        let judge = Judge::new(&context.sandbox, &protocol, &solver.program, settings);
        let verdict = judge.replay(&judged, &Loaded::of(&judged)?, aids)?.verdict;
        if !verdict.is_accepted() {
            return Err(lacking(&format!("the solution gets {verdict} on it")));
        }
        let Said { first, left_out, last } = transcript.said();
        let lines: Vec<_> = first.iter().chain(&last).collect();
        if left_out > 0 || lines.iter().any(|line| line.may_be_cut()) {
            return Err(lacking("the conversation is too long to show"));
        }
        let marked = |Utterance { party, text, .. }: &Utterance| {
            [if *party == Party::Host { b"<" } else { b">" }, &text[..], b"\n"].concat()
        };
        Ok(lines.into_iter().flat_map(marked).collect::<Vec<_>>().into())
    }
}
