//! Whether one test of an input spoils the next.

use super::examine::Explained;
use super::replayer::LONGEST_RUN;
use crate::error::Result;
use crate::judge::{Case, Loaded};
use crate::model::{Diagnosis, FaultKind};
use crate::search::{Candidate, Runner};

/// In bytes. Shrinking leaves far less of such a failure.
const LARGEST_SPLIT: usize = 2000;
const ONE_TEST: &str = "1\n";

/// For an input that starts with its number of tests. Only Ctrl-C is an error.
pub fn leftovers(runner: &Runner, input: &Candidate, case: &Case) -> Result<Explained> {
    let remedy = "reset every global, array and counter for each test, and read all of its input";
    let found = Diagnosis { remedy: remedy.into(), ..Diagnosis::of_kind(FaultKind::Leftover) };
    let is_found = passes_each_alone(runner, input, case);
    is_found.map(|it| Explained::of(it.then_some(found))).or_else(Explained::skipped)
}

fn passes_each_alone(runner: &Runner, input: &Candidate, case: &Case) -> Result<bool> {
    let problem = runner.space.problem;
    let format = problem.sources()?.format.as_ref().filter(|_| input.bytes.len() <= LARGEST_SPLIT);
    let Some(format) = format else { return Ok(false) };
    let (mut tests, mut test) = (Vec::new(), Vec::from(ONE_TEST));
    for line in input.bytes.split_inclusive(|&byte| byte == b'\n').skip(1) {
        test.extend(line);
        if format.validate(&test).is_ok() {
            tests.push(std::mem::replace(&mut test, ONE_TEST.into()));
        }
    }
    if tests.len() < 2 || !input.bytes.starts_with(format!("{}\n", tests.len()).as_bytes()) {
        return Ok(false);
    }
    let (like, mut answers) = (runner.space.exemplar(input.like), Vec::new());
    for test in tests {
        let answer = problem.answer_within(&test.clone().into(), like, LONGEST_RUN)?;
        let Some(answer) = answer else { return Ok(false) };
        answers.extend(answer.head(u64::MAX)?);
        let alone = Candidate { bytes: test.into(), ..input.clone() };
        if runner.observe(alone, Some(answer))?.has_failed() {
            return Ok(false);
        }
    }
    // The parts are tests, and not the items of one test, only if their answers make up the whole.
    Ok(answers == Loaded::of(case)?.answer.head(u64::MAX)?)
}
