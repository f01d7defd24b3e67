//! From the cases' results to a submission's verdict and score.

mod graded;
mod points;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

pub use graded::{GRADER_FLAGS, Graded};
pub use points::{Aggregation, CheckerScores, Points};

use crate::error::Result;
use crate::model::{CaseResult, GroupResult, Verdict};

/// What an accepted submission scores on a pass-fail problem.
const PASS_MARK: f64 = 100.0;

/// The default is a pass-fail problem.
#[derive(Debug, Clone, Default)]
pub struct Scoring {
    /// Holds every case.
    pub root: Option<Group>,
    /// Without this, groups decide only [`Scored::graded`].
    pub is_scored: bool,
    pub lower_is_better: bool,
    /// The checker scores each case, so only a stated range tells the best score.
    pub is_open_ended: bool,
    pub grader: Option<Grader>,
    /// A failing submission that reaches this score has its true one from rules that are not read.
    pub unknown_from: Option<f64>,
}

#[derive(Debug, Clone)]
pub struct Group {
    pub name: String,
    pub rule: ScoreRule,
    pub members: Vec<Member>,
}

#[derive(Debug, Clone)]
pub enum Member {
    /// `worth` is the most that the case can score under [`ScoreRule::Points`].
    Case {
        name: String,
        worth: Option<f64>,
    },
    Group(Group),
}

#[derive(Debug, Clone)]
pub enum ScoreRule {
    Graded(Graded),
    Points(Points),
}

/// Runs a package's own grader on arguments and input, giving its output or why it failed.
#[derive(Clone)]
pub struct Grader(pub Arc<RunGrader>);
type RunGrader = dyn Fn(&[String], String) -> Result<Result<String, String>> + Send + Sync;

impl fmt::Debug for Grader {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Grader")
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scored {
    /// That of the first failing case, unless the package's rules still give full marks.
    pub verdict: Verdict,
    /// What the package's own rules say, which may be AC for a partial score.
    pub graded: Verdict,
    pub score: f64,
    pub groups: Vec<GroupResult>,
    /// Why the scoring itself ended in JE.
    pub detail: String,
}

/// The result of a case or group.
#[derive(Debug, Clone, Copy)]
struct Tally {
    /// `None` when nothing in it ran.
    verdict: Option<Verdict>,
    score: f64,
    /// Every case ran and was accepted.
    passed: bool,
}

impl Tally {
    const NOT_RUN: Self = Self { verdict: None, score: 0.0, passed: false };

    fn of_case(result: &CaseResult, score: f64) -> Self {
        Self { verdict: Some(result.verdict), score, passed: result.verdict.is_accepted() }
    }

    fn failure(&self) -> Option<Verdict> {
        self.verdict.filter(|verdict| !verdict.is_accepted())
    }
}

/// One pass over the groups.
struct Scorer<'a> {
    scoring: &'a Scoring,
    result_of: &'a dyn Fn(&str) -> Option<&'a CaseResult>,
    tallies: HashMap<&'a str, Tally>,
    fault: Option<String>,
}

impl<'a> Scorer<'a> {
    fn new(scoring: &'a Scoring, result_of: &'a dyn Fn(&str) -> Option<&'a CaseResult>) -> Self {
        Self { scoring, result_of, tallies: HashMap::new(), fault: None }
    }

    fn group(&mut self, group: &'a Group) -> Result<Tally> {
        let tally = match &group.rule {
            ScoreRule::Graded(rule) => rule.tally(group, self)?,
            ScoreRule::Points(rule) => rule.tally(group, self)?,
        };
        self.tallies.insert(&group.name, tally);
        Ok(tally)
    }

    fn blame_package(&mut self, cause: String) -> Tally {
        self.fault.get_or_insert(cause);
        Tally { verdict: Some(Verdict::JudgeError), ..Tally::NOT_RUN }
    }
}

impl Member {
    pub fn case(name: impl Into<String>, worth: f64) -> Self {
        Self::Case { name: name.into(), worth: Some(worth) }
    }
}

impl Group {
    pub fn of_points(name: impl Into<String>, rule: Points, members: Vec<Member>) -> Self {
        Self { name: name.into(), rule: ScoreRule::Points(rule), members }
    }

    pub fn points(&self) -> Option<&Points> {
        if let ScoreRule::Points(rule) = &self.rule { Some(rule) } else { None }
    }

    pub fn subgroups(&self) -> impl Iterator<Item = &Group> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(group),
            Member::Case { .. } => None,
        })
    }

    /// The groups below this one, each before its own subgroups.
    pub fn descendants(&self) -> Vec<&Group> {
        self.subgroups().flat_map(|it| std::iter::once(it).chain(it.descendants())).collect()
    }

    /// The groups in `secret`, or else the innermost ones.
    pub fn subtasks(&self) -> impl Iterator<Item = &Group> {
        let is_subtask = |group: &&Group| match group.name.strip_prefix("secret/") {
            Some(rest) => !rest.contains('/'),
            None => group.subgroups().count() < group.members.len(),
        };
        self.descendants().into_iter().filter(is_subtask)
    }

    /// Its own cases, and those of its subgroups.
    pub fn case_names(&self) -> Vec<&str> {
        let names = self.members.iter().flat_map(|member| match member {
            Member::Case { name, .. } => vec![name.as_str()],
            Member::Group(group) => group.case_names(),
        });
        names.collect()
    }

    /// `groups`, each after those that it requires. `None` if they require each other in a circle.
    pub fn in_required_order(mut groups: Vec<Self>) -> Option<Vec<Member>> {
        let mut ordered = Vec::new();
        while !groups.is_empty() {
            let is_waiting = |name: &String| groups.iter().any(|group| group.name == *name);
            let is_ready = |rule: &Points| !rule.requires.iter().any(is_waiting);
            let ready = groups.iter().position(|group| group.points().is_none_or(is_ready))?;
            ordered.push(Member::Group(groups.remove(ready)));
        }
        Some(ordered)
    }

    pub fn has_own_grader(&self) -> bool {
        matches!(&self.rule, ScoreRule::Graded(rule) if rule.is_custom)
            || self.subgroups().any(Self::has_own_grader)
    }
}

impl Scoring {
    /// For a problem whose score is the sum of its members'.
    pub fn sum(total: f64, checker_scores: CheckerScores, members: Vec<Member>) -> Self {
        let rule = Points::new(total, Aggregation::Sum, checker_scores);
        let root = Some(Group::of_points("", rule, members));
        Self { root, is_scored: total > 0.0, ..Self::default() }
    }

    /// A case that is missing from `results` earns nothing and fails nothing.
    pub fn score(&self, results: &[CaseResult]) -> Result<Scored> {
        let first_failure = results.iter().map(|case| case.verdict).find(|it| !it.is_accepted());
        let verdict = first_failure.unwrap_or(Verdict::Accepted);
        let mut scored = Scored { verdict, graded: verdict, ..Scored::default() };
        if let Some(root) = &self.root {
            let by_name: HashMap<_, _> = results.iter().map(|case| (&*case.name, case)).collect();
            let result_of = |name: &str| by_name.get(name).copied();
            let mut scorer = Scorer::new(self, &result_of);
            let tally = scorer.group(root)?;
            (scored.graded, scored.score) = (tally.verdict.unwrap_or(verdict), tally.score);
            scored.groups = if self.is_scored { self.report(root, &scorer) } else { Vec::new() };
            // Where the lowest score wins, a failed case that adds nothing looks like the best.
            let is_earned = tally.passed || !self.lower_is_better;
            let is_full = !self.is_scored || self.is_best(tally.score) && is_earned;
            // A package's own grader takes a case that was left out for a failure.
            let is_whole = verdict.is_accepted() && tally.passed;
            if let Some(fault) = scorer.fault {
                (scored.verdict, scored.detail) = (Verdict::JudgeError, fault);
            } else if is_whole || scored.graded.is_accepted() && is_full {
                scored.verdict = scored.graded;
            }
        }
        // A score is not to be trusted when any case could not be judged.
        let is_unjudged = results.iter().any(|case| case.verdict == Verdict::JudgeError);
        if is_unjudged && (self.is_scored || scored.verdict.is_accepted()) {
            scored.verdict = Verdict::JudgeError;
        }
        if !self.is_scored {
            scored.score = if scored.verdict.is_accepted() { PASS_MARK } else { 0.0 };
        }
        scored.score = rounded(scored.score);
        Ok(scored)
    }

    /// `None` when scores have no known bound, or lower ones are better.
    pub fn max_score(&self) -> Option<f64> {
        match &self.root {
            Some(root) if self.is_scored => self.best(root).filter(|_| !self.lower_is_better),
            _ => Some(PASS_MARK),
        }
    }

    /// Whether no score can be better.
    pub fn is_best(&self, score: f64) -> bool {
        let root = self.root.as_ref().filter(|_| self.is_scored);
        match root.map_or(Some(PASS_MARK), |it| self.best(it)) {
            Some(best) if self.lower_is_better => rounded(score) <= best,
            Some(best) => rounded(score) >= best,
            None => false,
        }
    }

    /// The groups whose fixed scores add up to something outside their stated range.
    pub fn misfits<'a>(&'a self) -> Vec<(&'a str, f64)> {
        let root = self.root.iter().filter(|_| self.is_scored);
        let groups = root.flat_map(|root| root.descendants().into_iter().chain([root]));
        let misfit = |group: &'a Group| {
            let ScoreRule::Graded(rule) = &group.rule else { return None };
            let best = self.best(group).filter(|it| !(rule.range.0..=rule.range.1).contains(it))?;
            Some((group.name.as_str(), best))
        };
        groups.filter_map(misfit).collect()
    }

    fn best(&self, group: &Group) -> Option<f64> {
        let best = match &group.rule {
            ScoreRule::Points(rule) => rule.max_score?,
            ScoreRule::Graded(rule) if self.is_open_ended || group.has_own_grader() => {
                if self.lower_is_better { rule.range.0 } else { rule.range.1 }
            }
            ScoreRule::Graded(_) => {
                let accepted = CaseResult { verdict: Verdict::Accepted, ..CaseResult::default() };
                Scorer::new(self, &|_| Some(&accepted)).group(group).ok()?.score
            }
        };
        best.is_finite().then(|| rounded(best))
    }

    fn report(&self, root: &Group, scorer: &Scorer) -> Vec<GroupResult> {
        let result = |group: &Group| {
            let tally = scorer.tallies.get(&*group.name)?;
            let (name, score) = (group.name.clone(), rounded(tally.score));
            let max_score = self.best(group).filter(|_| !self.lower_is_better);
            Some(GroupResult { name, verdict: tally.verdict?, score, max_score })
        };
        root.subtasks().filter_map(result).collect()
    }
}

/// To six decimals, so that three thirds of 100 make 100.
fn rounded(score: f64) -> f64 {
    if score.abs() < 1e9 { (score * 1e6).round() / 1e6 + 0.0 } else { score }
}
