//! Groups that are worth points: ICPC 2025-09, Polygon, DMOJ, Hydro and CMS.

use super::{Group, Member, Scorer, Tally, rounded};
use crate::error::Result;
use crate::model::{CaseResult, Verdict};

#[derive(Debug, Clone)]
pub struct Points {
    /// `None` is unbounded.
    pub max_score: Option<f64>,
    pub aggregation: Aggregation,
    pub checker_scores: CheckerScores,
    /// Earlier groups that must be passed whole for this one to score.
    pub requires: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aggregation {
    /// The maximum or nothing.
    PassFail,
    Sum,
    Min,
    Max,
    /// The maximum, times the share of it that each member earns.
    Product,
    /// The sum if every case is accepted, or else nothing.
    Complete,
}

/// What a checker's score for a case means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CheckerScores {
    /// Points, under the rules of ICPC 2025-09.
    Bounded,
    /// Points, whatever the case is worth.
    Free,
    /// Points, up to what the case is worth.
    Capped,
    /// A share, from 0 to 1, of what the case is worth.
    Share,
    /// A percentage of what the case is worth.
    Percent,
    /// A share of what the case is worth, in whole points, which a rejected output may earn too.
    RoundedDown,
    Ignored,
}

impl Points {
    pub fn new(max_score: f64, aggregation: Aggregation, checker_scores: CheckerScores) -> Self {
        Self { max_score: Some(max_score), aggregation, checker_scores, requires: Vec::new() }
    }

    pub(super) fn tally<'a>(&self, group: &'a Group, scorer: &mut Scorer<'a>) -> Result<Tally> {
        let mut members = Vec::new();
        for member in &group.members {
            members.push(match member {
                Member::Group(group) => scorer.group(group)?,
                Member::Case { name, worth } => match (scorer.result_of)(name) {
                    None => Tally::NOT_RUN,
                    Some(result) => match self.case(result, *worth) {
                        Ok(score) => Tally::of_case(result, score),
                        Err(fault) => {
                            scorer.blame_package(format!("on {name} the checker {fault}"))
                        }
                    },
                },
            });
        }
        let passed = members.iter().all(|member| member.passed);
        let ran = members.iter().find_map(|member| member.verdict);
        let verdict = members.iter().find_map(Tally::failure).or(ran);
        let required = self.requires.iter().filter_map(|name| scorer.tallies.get(name.as_str()));
        if let Some(unmet) = required.copied().find(|tally| !tally.passed) {
            let verdict = verdict.and(unmet.failure().or(verdict));
            return Ok(Tally { verdict, ..Tally::NOT_RUN });
        }
        let scores = members.iter().map(|member| member.score);
        let score = match self.aggregation {
            Aggregation::PassFail | Aggregation::Complete if !passed => 0.0,
            Aggregation::PassFail => self.max_score.unwrap_or(0.0),
            Aggregation::Sum | Aggregation::Complete => scores.sum(),
            Aggregation::Min => scores.reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => scores.fold(0.0, f64::max),
            Aggregation::Product => {
                let most = self.max_score.filter(|&most| most > 0.0);
                most.map_or(0.0, |most| scores.fold(most, |sum, score| sum * score / most))
            }
        };
        if let (Some(most), CheckerScores::Bounded) = (self.max_score, self.checker_scores)
            && rounded(score) > rounded(most)
        {
            let (name, remedy) = (&group.name, "mend max_score in its test_group.yaml");
            return Ok(scorer.blame_package(format!("{name} scored {score} of {most}; {remedy}")));
        }
        Ok(Tally { verdict, score, passed })
    }

    fn case(&self, result: &CaseResult, worth: Option<f64>) -> Result<f64, String> {
        let given = (result.score, result.score_multiplier);
        if self.checker_scores == CheckerScores::Bounded && result.verdict != Verdict::JudgeError {
            self.check_bounds(result, worth)?;
        }
        let worth = worth.unwrap_or(0.0);
        let most = if self.checker_scores == CheckerScores::Share { 1.0 } else { worth };
        if let (CheckerScores::Capped | CheckerScores::Share, Some(score)) =
            (self.checker_scores, result.score)
            && rounded(score) > rounded(most)
        {
            return Err(format!("gave {score} points where the most is {most}"));
        }
        Ok(match (self.checker_scores, given) {
            (CheckerScores::RoundedDown, (_, Some(share))) => rounded(worth * share).floor(),
            _ if !result.verdict.is_accepted() => 0.0,
            (CheckerScores::Ignored, _) | (_, (None, None)) => worth,
            (CheckerScores::Percent, (Some(percent), _)) => worth * percent / 100.0,
            (CheckerScores::Share, (Some(share), _)) | (_, (None, Some(share))) => worth * share,
            (_, (Some(score), _)) => score,
        })
    }

    fn check_bounds(&self, result: &CaseResult, worth: Option<f64>) -> Result<(), String> {
        let is_pass_fail = self.aggregation == Aggregation::PassFail;
        let is_accepted = result.verdict.is_accepted();
        Err(match (result.score, result.score_multiplier, worth) {
            (None, _, None) if is_accepted && !is_pass_fail => {
                "wrote no score.txt, which a group with an unbounded score needs".into()
            }
            (None, None, _) => return Ok(()),
            (Some(_), Some(_), _) => "wrote both score.txt and score_multiplier.txt".into(),
            _ if !is_accepted => "gave a score to an output that it rejected".into(),
            _ if is_pass_fail => "gave a score in a pass-fail group; set score_aggregation".into(),
            (_, Some(share), _) if !(0.0..=1.0).contains(&share) => {
                format!("gave a multiplier of {share}, outside 0 to 1")
            }
            (Some(score), _, _) if score < 0.0 => format!("gave a negative score, {score}"),
            (Some(score), _, Some(most)) if rounded(score) > rounded(most) => {
                format!("gave {score} points where the most is {most}")
            }
            _ => return Ok(()),
        })
    }
}
