//! Legacy ICPC groups: a grader turns the members' verdicts and scores into the group's.

use super::{Group, Member, Scorer, Tally, rounded};
use crate::error::Result;
use crate::model::Verdict;

/// The words that the default grader knows.
pub const GRADER_FLAGS: &str = "worst_error no_errors first_error always_accept sum avg min max \
    accept_if_any_accepted ignore_sample";

/// In the order of `worst_error`, with the names that graders use.
const WORST_FIRST: [(Verdict, &str); 7] = [
    (Verdict::JudgeError, "JE"),
    (Verdict::RunTimeError, "RTE"),
    (Verdict::MemoryLimit, "MLE"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::OutputLimit, "OLE"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::Accepted, "AC"),
];

#[derive(Debug, Clone)]
pub struct Graded {
    pub stops_on_reject: bool,
    pub accept_score: f64,
    pub reject_score: f64,
    pub range: (f64, f64),
    /// Whether the package's own grader replaces the default one.
    pub is_custom: bool,
    pub flags: Vec<String>,
}

impl Default for Graded {
    fn default() -> Self {
        Self {
            stops_on_reject: true,
            accept_score: 1.0,
            reject_score: 0.0,
            range: (f64::NEG_INFINITY, f64::INFINITY),
            is_custom: false,
            flags: Vec::new(),
        }
    }
}

impl Graded {
    pub(super) fn tally<'a>(&self, group: &'a Group, scorer: &mut Scorer<'a>) -> Result<Tally> {
        let ignores_sample = group.name.is_empty() && !self.is_custom && self.has("ignore_sample");
        let mut members = Vec::new();
        for member in &group.members {
            let tally = match member {
                Member::Case { name, .. } => self.case(name, scorer),
                Member::Group(group) => scorer.group(group)?,
            };
            if ignores_sample && matches!(member, Member::Group(it) if it.name == "sample") {
                continue;
            }
            members.push(tally);
            if self.stops_on_reject && tally.failure().is_some() {
                break;
            }
        }
        if members.is_empty() {
            return Ok(Tally { verdict: Some(Verdict::Accepted), score: 0.0, passed: true });
        } else if members.iter().all(|member| member.verdict.is_none()) {
            return Ok(Tally::NOT_RUN);
        } else if let Some(&fault) =
            members.iter().find(|it| it.verdict == Some(Verdict::JudgeError))
        {
            return Ok(fault);
        }
        let graded = if self.is_custom {
            self.by_own_grader(&members, scorer)?
        } else {
            Ok(self.by_flags(&members))
        };
        let (passed, (low, high)) = (members.iter().all(|member| member.passed), self.range);
        // Fixed scores that miss the range are the package's slip, not a program's failure.
        let is_programs_score =
            scorer.scoring.is_scored && (scorer.scoring.is_open_ended || self.is_custom);
        let place = format!("data/{}", group.name);
        Ok(match graded {
            Err(cause) => scorer.blame_package(format!("the grader of {place} {cause}")),
            Ok((_, score))
                if is_programs_score && passed && !(low..=high).contains(&rounded(score)) =>
            {
                let fault = format!("{place} scored {score}, outside its range of {low} to {high}");
                Tally { score, ..scorer.blame_package(fault + "; mend its testdata.yaml") }
            }
            Ok((verdict, score)) => Tally { verdict: Some(verdict), score, passed },
        })
    }

    fn case(&self, name: &str, scorer: &Scorer) -> Tally {
        let Some(result) = (scorer.result_of)(name) else { return Tally::NOT_RUN };
        let usual = match result.verdict {
            Verdict::Accepted => self.accept_score * result.score_multiplier.unwrap_or(1.0),
            _ => self.reject_score,
        };
        Tally::of_case(result, result.score.unwrap_or(usual))
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|word| word == flag)
    }

    fn last_of(&self, rivals: &[&str]) -> Option<&str> {
        self.flags.iter().map(String::as_str).rfind(|word| rivals.contains(word))
    }

    fn by_flags(&self, members: &[Tally]) -> (Verdict, f64) {
        let occurs = |verdict: &Verdict| members.iter().any(|it| it.verdict == Some(*verdict));
        let failure = match self.last_of(&["worst_error", "first_error", "always_accept"]) {
            _ if self.has("accept_if_any_accepted") && occurs(&Verdict::Accepted) => None,
            Some("always_accept") => None,
            Some("first_error") => members.iter().find_map(Tally::failure),
            _ => WORST_FIRST.into_iter().map(|(verdict, _)| verdict).find(occurs),
        };
        let scores = members.iter().map(|member| member.score);
        let score = match self.last_of(&["sum", "avg", "min", "max"]) {
            Some("avg") => scores.sum::<f64>() / members.len() as f64,
            Some("min") => scores.fold(f64::INFINITY, f64::min),
            Some("max") => scores.fold(f64::NEG_INFINITY, f64::max),
            _ => scores.sum(),
        };
        (failure.unwrap_or(Verdict::Accepted), score)
    }

    fn by_own_grader(
        &self,
        members: &[Tally],
        scorer: &Scorer,
    ) -> Result<Result<(Verdict, f64), String>> {
        let Some(grader) = &scorer.scoring.grader else { return Ok(Err("is missing".into())) };
        // Graders are written for a judge that knows only AC, WA, TLE and RTE.
        let line = |member: &Tally| {
            let word = match member.verdict {
                Some(Verdict::Accepted) => "AC",
                Some(Verdict::WrongAnswer) | None => "WA",
                Some(Verdict::TimeLimit) => "TLE",
                Some(_) => "RTE",
            };
            format!("{word} {}\n", member.score)
        };
        let output = grader.0(&self.flags, members.iter().map(line).collect())?;
        Ok(output.and_then(|output| {
            read_grade(&output)
                .ok_or_else(|| format!("printed {output:.60?} instead of a verdict and a score"))
        }))
    }
}

fn read_grade(output: &str) -> Option<(Verdict, f64)> {
    let [word, score] = output.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let (verdict, _) = WORST_FIRST.into_iter().find(|&(_, name)| name == word)?;
    Some((verdict, score.parse().ok().filter(|score: &f64| score.is_finite())?))
}
