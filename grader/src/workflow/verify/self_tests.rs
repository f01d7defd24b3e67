//! Tests of a package's validators and its checker.

use super::findings::Findings;
use crate::check::{Checkers, Convention, malformed_outputs};
use crate::error::Result;
use crate::judge::CaseData;
use crate::model::{MIB, Verdict};
use crate::package::{CaseFile, SelfTest, TestCase};
use crate::problem::{Problem, Toolkit};

pub fn run(problem: &Problem, found: &mut Findings) -> Result<()> {
    let tests = &problem.package().self_tests;
    let mut failures = Vec::new();
    for SelfTest { case, output, expected } in tests {
        failures.extend(match output {
            Some(output) => checker_failure(problem, case, output, *expected)?,
            None => validator_failure(&problem.toolkit, case, expected.is_accepted())?,
        });
    }
    if !tests.is_empty() {
        let (passed, all) = (tests.len() - failures.len(), tests.len());
        let line = format!("{passed} of {all} tests of the validators and the checker pass");
        found.summary.push(line);
    }
    found.errors.extend(failures);
    found.warnings.extend(checker_crash(problem)?);
    Ok(())
}

/// Says so if a checker fails on a malformed output, which it should reject.
fn checker_crash(problem: &Problem) -> Result<Option<String>> {
    let (protocol, cases) = (&problem.tests.protocol, &problem.tests.cases);
    if protocol.checkers.is_empty() || problem.package().checking.is_dialogue() {
        return Ok(None);
    }
    let mut checkers = Checkers::new(&problem.toolkit.context.sandbox, &protocol.checkers, None)?;
    // A checker may never parse an output where the answer is "no", so several cases are tried.
    for case in cases.iter().take(3).chain(cases.iter().skip(3).last()) {
        let CaseData { input, answer } = case.source.load()?;
        for (kind, output) in malformed_outputs(&answer.head(MIB)?) {
            let ruling = checkers.judge([&input, &answer, &output.into()], &case.checker_args)?;
            if ruling.verdict == Verdict::JudgeError && !ruling.is_in_doubt {
                let (name, cause) = (&case.name, ruling.detail);
                return Ok(Some(format!("on {name}, {kind} gets JE in place of WA: {cause}")));
            }
        }
    }
    Ok(None)
}

fn validator_failure(toolkit: &Toolkit, case: &TestCase, is_valid: bool) -> Result<Option<String>> {
    let (validators, name) = (toolkit.validators()?, &case.name);
    let error = validators.validation_error(&toolkit.maker.input(case)?.blob, case, None)?;
    Ok(match error {
        Some(error) if is_valid => Some(format!("{name} is meant to be valid, but {error}")),
        // A validator that could not be run might be the one to reject it.
        None if !is_valid && !validators.is_incomplete => {
            let cause = if validators.all.is_empty() {
                "there is no input validator to reject it"
            } else {
                "every input validator accepts it"
            };
            Some(format!("{name} is meant to be invalid, but {cause}"))
        }
        _ => None,
    })
}

fn checker_failure(
    problem: &Problem,
    case: &TestCase,
    output: &CaseFile,
    expected: Verdict,
) -> Result<Option<String>> {
    let Toolkit { context, maker, package, .. } = &*problem.toolkit;
    let (data, output) = (maker.case(case)?, maker.plain(output)?.blob);
    let verdict = match &problem.tests.protocol.checkers[..] {
        // A testlib checker is tested without the interactor that comes before it.
        [checker] if checker.convention == Convention::Testlib => {
            let mut checker = Checkers::new(&context.sandbox, [checker], None)?;
            checker.judge([&data.input, &data.answer, &output], &case.checker_args)?.verdict
        }
        _ => problem.check(&data, &output, &case.checker_args)?,
    };
    let (name, ending) = (&case.name, if package.format.is_icpc() { ".out" } else { "" });
    Ok((verdict != expected)
        .then(|| format!("{name}{ending} is meant to get {expected}, but gets {verdict}")))
}
