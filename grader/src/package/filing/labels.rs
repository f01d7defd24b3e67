//! What a folder's name, a Polygon tag or an `@EXPECTED_RESULTS@` line asks of a submission.

use super::expectation::{Expectation, Requirement, TimeBound};
use super::verdicts::Verdicts as V;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FilingRules {
    Legacy,
    /// The drafts of 2025-09, and hybrids: the new rules, over packages checked by the old tools.
    Draft,
    Current,
}

pub const VERDICT_FOLDERS: [&str; 4] =
    ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];
const TAG: &str = "@EXPECTED_RESULTS@:";

impl Expectation {
    /// For a submission in `folder`, whose sources are `text`.
    pub fn of_folder(folder: &str, text: &str, filing_rules: FilingRules) -> Result<Self, String> {
        let folder = &folder.replace("runtime_error", "run_time_error");
        let name = folder.to_lowercase().replace('-', "_");
        let is_legacy = filing_rules == FilingRules::Legacy;
        let permitted_and_required = match name.as_str() {
            "accepted" => Some((V::AC, V::ANY)),
            "wrong_answer" => Some((V::AC | V::WA, V::WA)),
            "time_limit_exceeded" if is_legacy => Some((V::AC | V::WA | V::TLE, V::TLE)),
            "time_limit_exceeded" => Some((V::AC | V::TLE, V::TLE)),
            "run_time_error" if !is_legacy => Some((V::AC | V::RTE, V::RTE)),
            "run_time_error" | "memory_limit_exceeded" | "output_limit_exceeded" => {
                Some((V::ANY, V::RTE))
            }
            "rejected" => Some((V::ANY, V::REJECTED)),
            "brute_force" => Some((V::AC | V::TLE | V::RTE, V::TLE | V::RTE)),
            _ => None,
        };
        let mut expectation = Self::labelled(folder, permitted_and_required);
        expectation.is_partial = name == "partially_accepted";
        if filing_rules == FilingRules::Current {
            expectation.tolerated = V::default();
        }
        if let Some(rule) =
            expectation.rules.first_mut().filter(|_| is_legacy && name == "wrong_answer")
        {
            rule.time_bound = Some(TimeBound::Neither);
        }
        let is_classic = VERDICT_FOLDERS.contains(&name.as_str());
        match expected_results(text) {
            // In a classic folder the line can only widen what the folder says.
            Ok(Some(tagged)) if is_classic && tagged.overlaps(expectation.main_verdicts()) => {
                expectation.tolerated = expectation.tolerated | tagged;
            }
            _ if is_classic => {}
            Ok(None) => {}
            tagged => expectation = Self { overall: tagged?, ..Self::labelled(folder, None) },
        }
        Ok(expectation)
    }

    /// `None` for a tag that Polygon does not have.
    pub fn of_polygon_tag(tag: &str) -> Option<Self> {
        let required = match tag {
            "main" | "accepted" => V::AC,
            "wrong-answer" | "presentation-error" => V::WA,
            "time-limit-exceeded" => V::TLE,
            "memory-limit-exceeded" => V::MLE,
            "time-limit-exceeded-or-accepted" => V::TLE | V::AC,
            "time-limit-exceeded-or-memory-limit-exceeded" => V::TLE | V::MLE,
            "rejected" => V::REJECTED,
            "failed" => return Some(Self::labelled(tag, Some((V::ANY | V::JE, V::JE | V::RTE)))),
            _ => return None,
        };
        let expectation = Self::labelled(tag, Some((V::AC | required, required)));
        let may_lose_points = required.overlaps(V::WA);
        Some(Self { may_lose_points, ..expectation })
    }

    fn labelled(label: &str, permitted_and_required: Option<(V, V)>) -> Self {
        let rules =
            Vec::from_iter(permitted_and_required.map(|(may, must)| Requirement::new(may, must)));
        let mut expectation = Self { label: label.to_owned(), rules, ..Self::default() };
        expectation.tolerated = expectation.main_verdicts();
        expectation
    }

    /// The overall verdicts that the label stands for.
    fn main_verdicts(&self) -> V {
        let of = |rule: &Requirement| if rule.permitted == V::AC { V::AC } else { rule.required };
        self.rules.first().map(of).unwrap_or_default()
    }
}

fn expected_results(text: &str) -> Result<Option<V>, String> {
    let text = text.to_ascii_uppercase();
    let Some((_, rest)) = text.split_once(TAG) else { return Ok(None) };
    let mut verdicts = V::default();
    for word in rest.lines().next().unwrap_or_default().split(',') {
        let word = word.trim_matches(|c: char| !c.is_ascii_alphabetic()).replace('_', "-");
        let named = match word.as_str() {
            "CORRECT" | "ACCEPTED" => V::AC,
            "WRONG-ANSWER" | "NO-OUTPUT" => V::WA,
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => V::TLE,
            "RUN-ERROR" | "RUN-TIME-ERROR" => V::RTE,
            "OUTPUT-LIMIT" => V::OLE,
            "COMPILER-ERROR" => V::CE,
            "CHECK-MANUALLY" => V::ANY | V::CE,
            _ => {
                let known = "CORRECT, WRONG-ANSWER, TIMELIMIT or RUN-ERROR";
                return Err(format!("{TAG} has the unknown verdict `{word:.40}`; write {known}"));
            }
        };
        verdicts = verdicts | named;
    }
    Ok(Some(verdicts))
}
