//! From a problem's own score to what it counts for in a course.

use crate::error::{Error, Result};
use crate::model::{Assigned, Credit, Report, SubmissionResult, Verdict, is_sample};
use crate::problem::{Problem, case_notes};

/// What passing every case scores, where the problem knows no greatest score.
const FULL_MARKS: f64 = 100.0;

/// A problem, and how it counts.
pub struct Weighted {
    pub problem: Problem,
    credit: Credit,
    assigned: Option<Assigned>,
}

impl Weighted {
    /// Refuses a problem whose score is no share of anything.
    pub fn new(problem: Problem, credit: Credit, assigned: Option<Assigned>) -> Result<Self> {
        let has_greatest = problem.tests.scoring.max_score().is_some_and(|greatest| greatest > 0.0);
        match &assigned {
            Some(Assigned { column, .. }) if credit == Credit::Score && !has_greatest => {
                Err(Error::new(format_args!(
                    "{column} has no greatest score, so its points cannot be shared out; state the \
                     range of its scores in the package, or give it `credit: cases`"
                )))
            }
            _ => Ok(Self { problem, credit, assigned }),
        }
    }

    /// Whether a submission that has failed a case can still earn more.
    pub fn gives_partial_credit(&self) -> bool {
        self.credit == Credit::Cases || self.problem.tests.scoring.is_scored
    }

    /// A report on this problem that lacks only its submissions.
    pub fn empty_report(&self) -> Report {
        let report = self.problem.empty_report();
        let mut report = Report {
            assignment: self.assigned.clone(),
            credit: self.credit,
            case_notes: case_notes(&self.problem.tests),
            ..report
        };
        if self.credit == Credit::Cases {
            report.max_score = report.max_score.filter(|&most| most > 0.0).or(Some(FULL_MARKS));
            report.lower_is_better = false;
        }
        report
    }
}

/// Gives `result` the score and the points that `report` calls for.
pub fn award(report: &Report, result: &mut SubmissionResult) {
    let greatest = report.max_score.unwrap_or(FULL_MARKS);
    if report.credit == Credit::Cases {
        // Samples are public, so they count only where there is nothing else.
        let has_secrets = report.case_names.iter().any(|name| !is_sample(name));
        let counts = |name: &str| !has_secrets || !is_sample(name);
        let planned = report.case_names.iter().filter(|name| counts(name)).count();
        let passed =
            result.cases.iter().filter(|case| case.verdict.is_accepted() && counts(&case.name));
        result.score = rounded(greatest * passed.count() as f64 / planned.max(1) as f64);
        result.groups.clear();
        result.unscored = false;
        if result.has_judge_error() {
            result.verdict = Verdict::JudgeError;
        }
    }
    let assigned = report.assignment.as_ref().filter(|_| result.has_grade());
    let share = (result.score / greatest).clamp(0.0, 1.0);
    result.points = assigned.map(|assigned| rounded(assigned.points * share));
}

/// To six decimals, as every score is.
fn rounded(score: f64) -> f64 {
    (score * 1e6).round() / 1e6
}
