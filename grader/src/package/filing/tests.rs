use std::path::Path;

use super::FilingRules::{Current, Draft, Legacy};
use super::*;
use crate::compile::Source;
use crate::error::Result;
use crate::judge::score::Scoring;
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::mutations::mutations;
use crate::package::Node;

/// `ok`, `warn` or `no`, for verdicts on `sample/1`, `secret/2`, `secret/3` and so on.
fn finding(expectation: &Expectation, verdicts: &str) -> &'static str {
    let case = |(index, code): (usize, &str)| CaseResult {
        name: format!("{}/{}", if index == 0 { "sample" } else { "secret" }, index + 1),
        verdict: serde_json::from_value(code.into()).unwrap(),
        judge_message: format!("said {code}"),
        ..CaseResult::default()
    };
    let mut cases: Vec<_> = verdicts.split(' ').enumerate().map(case).collect();
    let scored = Scoring::default().score(&cases).unwrap();
    cases.retain(|case| case.verdict != Verdict::CompileError);
    let (verdict, score) = (scored.verdict, scored.score);
    let result = SubmissionResult { verdict, score, cases, ..SubmissionResult::default() };
    match expectation.check(&result, &Scoring::default()).unwrap() {
        Conformity::AsFiled => "ok",
        Conformity::Tolerated(_) => "warn",
        Conformity::Mismatch(_) => "no",
    }
}

fn declared(name: &str, yaml: &str) -> Result<Expectation> {
    let expectation = Expectation::of_folder(name.split('/').next().unwrap(), "", Current).unwrap();
    let mut filed =
        Filed { name: name.into(), source: Source::submission(name), expectation, is_model: false };
    Declarations::new(&Node::parse(Path::new("s.yaml"), yaml)?)?.apply(&mut filed)?;
    Ok(filed.expectation)
}

#[test]
fn each_version_judges_a_folder_by_its_own_rules() {
    for (folder, verdicts, expected) in [
        ("accepted", "AC AC", ["ok", "ok", "ok"]),
        ("accepted", "AC WA", ["no", "no", "no"]),
        ("accepted", "CE", ["no", "no", "no"]),
        ("wrong_answer", "AC WA", ["ok", "ok", "ok"]),
        ("wrong_answer", "AC AC", ["no", "no", "no"]),
        ("wrong_answer", "WA TLE", ["warn", "warn", "no"]),
        ("wrong_answer", "TLE WA", ["no", "no", "no"]),
        ("wrong_answer", "WA JE", ["no", "no", "no"]),
        ("time_limit_exceeded", "WA TLE", ["ok", "no", "no"]),
        ("time_limit_exceeded", "TLE WA", ["ok", "warn", "no"]),
        ("time_limit_exceeded", "AC OLE", ["warn", "warn", "warn"]),
        ("time_limit_exceeded", "RE OLE", ["no", "no", "no"]),
        ("wrong_answer", "AC OLE", ["no", "no", "no"]),
        ("run_time_error", "AC MLE", ["ok", "ok", "ok"]),
        ("run_time_error", "WA RE", ["ok", "no", "no"]),
        ("runtime_error", "AC AC", ["no", "no", "no"]),
        ("runtime_error", "WA RE", ["ok", "no", "no"]),
        ("rejected", "AC OLE WA", ["ok", "ok", "ok"]),
        ("brute_force", "WA TLE", ["no", "no", "no"]),
        ("partially_accepted", "AC AC", ["no", "no", "no"]),
        ("sketches", "WA RE", ["ok", "ok", "ok"]),
    ] {
        let found = [Legacy, Draft, Current]
            .map(|book| finding(&Expectation::of_folder(folder, "", book).unwrap(), verdicts));
        assert_eq!(found, expected, "{folder}: {verdicts}");
    }
}

#[test]
fn a_line_in_the_source_decides_outside_the_classic_folders() {
    for (folder, line, verdicts, expected) in [
        ("other", "/* @expected_results@: CORRECT, TIMELIMIT */", "AC TLE WA", "ok"),
        ("other", "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT", "WA TLE", "no"),
        ("other", "// @EXPECTED_RESULTS@: COMPILER-ERROR", "CE", "ok"),
        ("accepted", "// @EXPECTED_RESULTS@: WRONG_ANSWER", "WA", "no"),
        ("accepted", "// @EXPECTED_RESULTS@: ACCEPTED, TIMELIMIT", "TLE", "warn"),
    ] {
        let expectation = Expectation::of_folder(folder, line, Legacy).unwrap();
        assert_eq!(finding(&expectation, verdicts), expected, "{folder}: {line}");
    }
    let error = Expectation::of_folder("other", "@EXPECTED_RESULTS@: FINE", Legacy).unwrap_err();
    assert!(error.contains("`FINE`"));
}

#[test]
fn polygon_tags_tell_memory_from_crashes() {
    for (tag, verdicts, expected) in [
        ("main", "AC TLE", "no"),
        ("memory-limit-exceeded", "AC MLE", "ok"),
        ("memory-limit-exceeded", "AC RE", "no"),
        ("time-limit-exceeded-or-accepted", "AC AC", "ok"),
        ("time-limit-exceeded-or-accepted", "AC WA", "no"),
        ("rejected", "RE WA", "ok"),
        ("failed", "AC JE", "ok"),
    ] {
        let expectation = Expectation::of_polygon_tag(tag).unwrap();
        assert_eq!(finding(&expectation, verdicts), expected, "{tag}: {verdicts}");
    }
}

const RULES: &str = "\
time_limit_exceeded: {permitted: [AC, WA, TLE]}
'*/{a, b}{,2}.py':
  sample: {permitted: [AC]}
  secret/3: {message: said WA}
accepted/slow*: {use_for_time_limit: false}
mixed: {required: [RTE], score: [0, 10]}
";

#[test]
fn every_matching_declaration_applies_and_a_bare_folder_replaces_its_defaults() {
    for (name, verdicts, expected) in [
        ("time_limit_exceeded/c.py", "WA TLE", "ok"),
        ("time_limit_exceeded/c.py", "WA AC", "no"),
        ("time_limit_exceeded/a.py", "WA TLE WA", "no"),
        ("wrong_answer/b.py", "AC AC WA", "ok"),
        ("wrong_answer/b.py", "AC WA AC", "no"),
        ("mixed/x.c", "WA MLE", "ok"),
        ("mixed/x.c", "WA", "no"),
    ] {
        assert_eq!(
            finding(&declared(name, RULES).unwrap(), verdicts),
            expected,
            "{name}: {verdicts}"
        );
    }
    let alias = declared("runtime_error/a.c", "runtime_error: {permitted: [WA, RTE]}").unwrap();
    assert_eq!(finding(&alias, "WA RE"), "ok");
    assert_eq!(finding(&declared("x/y", "x: {score: 100}").unwrap(), "WA"), "no");
}

#[test]
fn only_runs_that_may_not_time_out_bound_the_time_limit() {
    let fits = |name, case| declared(name, RULES).unwrap().must_fit_in_time(case);
    assert!(fits("accepted/x.c", "secret/1") && fits("wrong_answer/x.c", "secret/1"));
    assert!(!fits("accepted/slow.py", "secret/1"));
    assert!(
        fits("time_limit_exceeded/a.py", "sample/1")
            && !fits("time_limit_exceeded/a.py", "secret/1")
    );
    assert!(
        !Expectation::of_folder("wrong_answer", "", Legacy).unwrap().must_fit_in_time("secret/1")
    );
}

#[test]
fn damaged_declarations_are_read_or_refused_with_a_line() {
    for error in mutations(RULES, 300).filter_map(|text| declared("mixed/a.py", &text).err()) {
        assert!(error.to_string().starts_with("s.yaml:"), "{error}");
    }
}
