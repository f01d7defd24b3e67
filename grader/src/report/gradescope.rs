//! Gradescope's `results.json`. Students read it, so it holds only their public view.

use std::io::Write;

use serde_json::{Value, json};

use super::gradebook::is_assignment;
use super::{Results, WRITING, explanation, figures, json, public, text};
use crate::error::{During, Error, Result};
use crate::model::{SubmissionResult, some_of};

pub fn check_count(submissions: usize) -> Result<()> {
    if submissions == 1 {
        return Ok(());
    }
    Err(Error::new(format_args!(
        "Gradescope's results are for one submission, and this run has {submissions}; \
         use --csv for a class"
    )))
}

/// One of the problems, with the student's view of their result on it.
type Part<'a> = (&'a Results, SubmissionResult);

pub fn write(reports: &[Results], out: &mut dyn Write) -> Result<()> {
    let counts = reports.iter().map(Results::len);
    check_count(if is_assignment(reports) { counts.max().unwrap_or(0) } else { counts.sum() })?;
    let mut parts: Vec<Part> = Vec::new();
    for report in reports.iter().filter(|report| report.len() == 1) {
        parts.push((report, public::view(&report.heading, &*report.get(0)?)));
    }
    let mut results = json!({
        "execution_time": 0,
        "output": public::JUDGES_FAULT,
        "output_format": "text",
        // The terminal output quotes secret cases.
        "stdout_visibility": "hidden",
    });
    if !parts.iter().any(|(_, result)| result.has_judge_error()) {
        results["output"] = output(&parts).into();
    }
    // While any work is not graded, a score would be taken for a grade. Without one, Gradescope
    // reports a failed run.
    if let Some(score) = parts.iter().map(|(_, result)| result.earned()).sum::<Option<f64>>() {
        let cases = parts.iter().flat_map(|(_, result)| &result.cases);
        results["score"] = ((score * 1e6).round() / 1e6).into();
        results["execution_time"] = (cases.map(|case| case.wall_ms).sum::<f64>() / 1e3).into();
        results["tests"] = parts.iter().flat_map(tests).collect();
    }
    json::write_value(&results, out)?;
    writeln!(out).during(WRITING)
}

fn output(parts: &[Part]) -> String {
    let line = |part: &Part| match &part.0.heading.assignment {
        Some(assigned) if !part.1.has_grade() => {
            format!("{}: {}", text::name(&assigned.column), explained(part))
        }
        Some(assigned) => {
            let points = figures::points_of(part.1.points.unwrap_or(0.0), Some(assigned.points));
            format!("{}: {points}, {}", text::name(&assigned.column), verdict(part))
        }
        None => explained(part),
    };
    let mut lines: Vec<_> = parts.iter().map(line).collect();
    let student = parts.iter().find_map(|(_, result)| result.student.as_ref());
    if let Some(files @ [_, ..]) = student.map(|student| &student.unmatched_files[..]) {
        lines.push(format!("no problem takes {}", text::name(&some_of(files))));
    }
    lines.join("\n")
}

fn verdict((report, result): &Part) -> String {
    if result.missing {
        return "missing".into();
    }
    let outcome = result.status().unwrap_or(result.verdict.meaning());
    format!("{outcome}: passed {} of {}", result.cases_passed(), report.case_names().len())
}

fn explained(part: &Part) -> String {
    format!("{}\n{}", verdict(part), explanation::whole(&part.1)).trim_end().into()
}

/// In an assignment only the problems have scores, since Gradescope adds up those of all tests.
fn tests(part: &Part) -> Vec<Value> {
    let (report, result) = part;
    let is_assigned = report.heading.assignment.is_some();
    let (title, points) = (report.heading.title(), report.heading.points());
    let test = |name: &str, has_passed: bool, output: Option<String>| {
        let mut test = json!({
            "name": text::name(name),
            "status": if has_passed { "passed" } else { "failed" },
        });
        if let Some(output) = output {
            (test["output"], test["output_format"]) = (output.into(), "text".into());
        }
        test
    };
    let scored = |mut test: Value, score: f64, most: Option<f64>| {
        test["score"] = score.into();
        if let Some(most) = most {
            test["max_score"] = most.into();
        }
        test
    };
    let within = |name: &str| if is_assigned { format!("{title}: {name}") } else { name.into() };
    let mut tests = Vec::new();
    if is_assigned {
        let whole = test(title, result.verdict.is_accepted(), Some(explained(part)));
        tests.push(scored(whole, result.points.unwrap_or(0.0), points));
    }
    for group in &result.groups {
        let (name, has_passed) = (within(&group.name), group.verdict.is_accepted());
        tests.push(if is_assigned {
            test(&name, has_passed, Some(figures::score_of(group.score, group.max_score)))
        } else {
            scored(test(&name, has_passed, None), group.score, group.max_score)
        });
    }
    for case in &result.cases {
        let mut lines = vec![explanation::plain(case)];
        lines.extend(text::lines(&case.team_message));
        lines.push(format!("{}, {}", figures::time(case.cpu_ms), figures::memory(case.memory_kib)));
        tests.push(test(&within(&case.name), case.verdict.is_accepted(), Some(lines.join("\n"))));
    }
    tests
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples::{class, results, written, wrong_submission};

    #[test]
    fn a_student_gets_a_score_and_verdicts_but_no_secret() {
        let text = written(write, vec![wrong_submission()]);
        let results: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!(results["score"], 0);
        let secret = json!({
            "name": "case 2 (secret)",
            "status": "failed",
            "output": "wrong answer\n0.9 ms, 1.4 MiB",
            "output_format": "text",
        });
        assert_eq!(results["tests"][1], secret);
        assert!(!text.contains("expected") && !text.contains("*."), "{text}");
    }

    #[test]
    fn a_judge_error_on_any_case_gives_no_score() {
        let mut submission = wrong_submission();
        submission.cases[0].verdict = crate::model::Verdict::JudgeError;
        let text = written(write, vec![submission]);
        assert!(text.contains("not your fault") && !text.contains("score"), "{text}");
    }

    #[test]
    fn a_class_is_refused() {
        assert!(write(&[results(class())], &mut Vec::new()).is_err());
    }
}
