//! What a package declares of a submission, and whether a result bears that out.

use globset::GlobMatcher;

use super::verdicts::Verdicts;

use crate::compile::Source;
use crate::error::Result;
use crate::judge::score::Scoring;
use crate::model::{CaseResult, SubmissionResult, Verdict};

#[derive(Debug, Clone)]
pub struct Filed {
    /// Such as `wrong_answer/greedy.cpp`.
    pub name: String,
    pub source: Source,
    pub expectation: Expectation,
    /// Marked as the one that makes the answers.
    pub is_model: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Expectation {
    /// The folder or tag, such as `wrong_answer`.
    pub label: String,
    /// Why it may be right on the package's own judge and yet get WA here.
    pub wrong_answer_note: Option<String>,
    /// All must hold.
    pub(super) rules: Vec<Requirement>,
    /// What the overall verdict must be, from `@EXPECTED_RESULTS@`.
    pub(super) overall: Option<Verdicts>,
    /// It must score, but not the best score.
    pub(super) is_partial: bool,
    /// A checker's partial score is as good as a wrong answer.
    pub(super) may_lose_points: bool,
    /// Overall verdicts that pass with a warning when a rule is broken, because the tools that
    /// such packages were checked with look no further.
    pub(super) tolerated: Verdicts,
}

#[derive(Debug, Clone)]
pub(super) struct Requirement {
    /// `None` covers every case.
    pub(super) cases: Option<Pattern>,
    pub(super) permitted: Verdicts,
    pub(super) required: Verdicts,
    pub(super) score: Option<(f64, f64)>,
    pub(super) message: Option<String>,
    /// `None` follows from `permitted`.
    pub(super) time_bound: Option<TimeBound>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TimeBound {
    Neither,
    Lower,
    Upper,
}

/// A glob that also matches whatever lies under a match.
#[derive(Debug, Clone)]
pub(super) struct Pattern(pub GlobMatcher);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Conformity {
    AsFiled,
    /// As filed by its overall verdict, but worth a warning.
    Tolerated(String),
    Mismatch(String),
}

impl Pattern {
    pub(super) fn matches(&self, path: &str) -> bool {
        self.0.is_match(path)
            || path.match_indices('/').any(|(end, _)| self.0.is_match(&path[..end]))
    }
}

impl Expectation {
    pub fn accepted() -> Self {
        Self {
            label: "accepted".into(),
            rules: vec![Requirement::new(Verdicts::AC, Verdicts::ANY)],
            ..Self::default()
        }
    }

    /// Whether anything at all is asked of the submission.
    pub fn is_declared(&self) -> bool {
        !self.rules.is_empty() || self.overall.is_some() || self.is_partial
    }

    /// Whether it must be accepted on every case.
    pub fn is_accepted(&self) -> bool {
        let whole = self.rules.iter().filter(|rule| rule.cases.is_none());
        whole.map(|rule| rule.permitted).chain(self.overall).any(|it| it == Verdicts::AC)
    }

    /// Whether it must exceed the time limit somewhere, and so by the package's margin.
    pub fn must_time_out(&self) -> bool {
        let demands = |rule: &Requirement| match rule.time_bound {
            None => rule.required == Verdicts::TLE,
            bound => bound == Some(TimeBound::Upper),
        };
        let is_excused = |rule: &Requirement| {
            rule.cases.is_none() && rule.time_bound == Some(TimeBound::Neither)
        };
        self.rules.iter().any(demands) && !self.rules.iter().any(is_excused)
    }

    /// Whether one clear time-out in each subtask shows all that is asked of it, its score too.
    pub fn is_proven_by_time_out(&self) -> bool {
        let is_plain = |rule: &Requirement| rule.cases.is_none() && rule.message.is_none();
        self.must_time_out() && self.overall.is_none() && self.rules.iter().all(is_plain)
    }

    /// Whether the time limit must leave room for its run on `case`.
    pub fn must_fit_in_time(&self, case: &str) -> bool {
        let mut rules = self.rules.iter().filter(|rule| rule.covers(case));
        match rules.clone().filter_map(|rule| rule.time_bound).next_back() {
            Some(bound) => bound == TimeBound::Lower,
            None => rules.any(|rule| !rule.permitted.contains(Verdict::TimeLimit)),
        }
    }

    /// The first case with a verdict that the package does not permit there.
    pub fn offending_case<'a>(&self, result: &'a SubmissionResult) -> Option<&'a CaseResult> {
        self.rules.iter().find_map(|rule| rule.offending_case(result))
    }

    /// `result` must hold every case. The finding's text follows the submission's name.
    pub fn check(&self, result: &SubmissionResult, scoring: &Scoring) -> Result<Conformity> {
        let finding = self.check_strictly(result, scoring)?;
        let flood = result.cases.iter().find(|case| case.verdict == Verdict::OutputLimit);
        let (Conformity::Mismatch(_), Some(flood)) = (&finding, flood) else { return Ok(finding) };
        // A judge that lets an endless printer run on sees it time out.
        let mut timed_out = result.clone();
        let verdicts = timed_out.cases.iter_mut().map(|case| &mut case.verdict);
        for verdict in verdicts.chain([&mut timed_out.verdict]) {
            if *verdict == Verdict::OutputLimit {
                *verdict = Verdict::TimeLimit;
            }
        }
        Ok(match self.check_strictly(&timed_out, scoring)? {
            Conformity::Mismatch(_) => finding,
            _ => Conformity::Tolerated(format!(
                "is filed as {}, and passes only because its OLE on {} is taken for TLE",
                self.label, flood.name
            )),
        })
    }

    fn check_strictly(&self, result: &SubmissionResult, scoring: &Scoring) -> Result<Conformity> {
        let filed = format!("is filed as {}", self.label);
        let has_run = !result.cases.is_empty();
        let verdict = if has_run { scoring.score(&result.cases)?.graded } else { result.verdict };
        let foresees_fault = self.rules.iter().any(|it| it.required.contains(Verdict::JudgeError));
        let mut verdicts = result.cases.iter().map(|case| case.verdict).chain([result.verdict]);
        if !foresees_fault && verdicts.any(|verdict| verdict == Verdict::JudgeError) {
            return Ok(Conformity::Mismatch(format!("{filed}, but could not be judged")));
        }
        let is_best = scoring.is_best(result.score);
        let breach = match self.overall {
            Some(allowed) if !allowed.contains(verdict) => {
                Some(format!("got {verdict} where it declares {allowed}"))
            }
            Some(_) if !has_run => None,
            _ if !has_run => self.is_declared().then(|| format!("got {verdict}")),
            _ if self.is_partial && is_best => {
                Some(format!("got the best score, {}", result.score))
            }
            _ if self.is_partial && !verdict.is_accepted() && result.score <= 0.0 => {
                Some(format!("got {verdict} and no score"))
            }
            _ if self.may_lose_points && verdict.is_accepted() && !is_best => None,
            _ => self.rules.iter().find_map(|rule| rule.breach(result)),
        };
        let Some(breach) = breach else { return Ok(Conformity::AsFiled) };
        Ok(if self.tolerated.contains(verdict) || self.tolerated.contains(result.verdict) {
            let why = format!("{filed}, and passes only by its overall verdict: it {breach}");
            Conformity::Tolerated(why)
        } else {
            Conformity::Mismatch(format!("{filed}, but {breach}"))
        })
    }
}

impl Requirement {
    pub(super) fn new(permitted: Verdicts, required: Verdicts) -> Self {
        Self { cases: None, permitted, required, score: None, message: None, time_bound: None }
    }

    pub(super) fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|pattern| pattern.matches(case))
    }

    fn offending_case<'a>(&self, result: &'a SubmissionResult) -> Option<&'a CaseResult> {
        let mut covered = result.cases.iter().filter(|case| self.covers(&case.name));
        covered.find(|case| !self.permitted.contains(case.verdict))
    }

    fn breach(&self, result: &SubmissionResult) -> Option<String> {
        let cases: Vec<&CaseResult> =
            result.cases.iter().filter(|it| self.covers(&it.name)).collect();
        let scope = self.cases.as_ref().map_or("any case".into(), |it| it.0.glob().to_string());
        if let Some(case) = self.offending_case(result) {
            return Some(format!("got {} on {}", case.verdict, case.name));
        } else if cases.is_empty() {
            return None;
        } else if !cases.iter().any(|case| self.required.contains(case.verdict)) {
            return Some(format!("did not get {} on {scope}", self.required));
        }
        let says = |message: &String| cases.iter().any(|case| case.judge_message.contains(message));
        if let Some(message) = self.message.as_ref().filter(|message| !says(message)) {
            return Some(format!("the checker did not say {message:?} on {scope}"));
        }
        let (low, high) = self.score?;
        let score =
            self.scores(result).into_iter().find(|&it| it < low - 1e-6 || it > high + 1e-6)?;
        let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
        Some(format!("scored {score} instead of {wanted}"))
    }

    /// Of each group that the pattern names, or of the whole.
    fn scores(&self, result: &SubmissionResult) -> Vec<f64> {
        match self.cases.as_ref().filter(|pattern| !pattern.0.is_match("secret")) {
            None => vec![result.score],
            Some(pattern) => {
                let named = result.groups.iter().filter(|group| pattern.0.is_match(&group.name));
                named.map(|group| group.score).collect()
            }
        }
    }
}
