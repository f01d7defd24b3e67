//! One submission against its earlier self.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Changes, some_cases};
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::report::{figures, text};

/// Use has grown when it is above the old use times a factor, and above the old use plus a margin.
/// The factor covers a busy or slower machine, and the margin a runtime's start-up.
struct Threshold {
    factor: f64,
    margin: f64,
}

const TIME_MS: Threshold = Threshold { factor: 2.0, margin: 100.0 };
const MEMORY_KIB: Threshold = Threshold { factor: 1.5, margin: 8192.0 };
const SCORE_NOISE: f64 = 1e-6;

impl Threshold {
    /// `Less` is worse, here and below.
    fn judge(&self, old: f64, new: f64) -> Ordering {
        let grew = |from: f64, to: f64| to > from * self.factor && to > from + self.margin;
        grew(new, old).cmp(&grew(old, new))
    }
}

pub fn compare(
    changes: &mut Changes,
    subject: &str,
    old: &SubmissionResult,
    new: &SubmissionResult,
    planned: &[String],
    lower_is_better: bool,
) {
    let mut found = Vec::new();
    if standing(old) != standing(new) {
        found.push((verdict_order(old, new), format!("{} → {}", standing(old), standing(new))));
    }
    // Which cases a wrong solution fails is its package's business, and noisy when it is slow.
    if new.as_filed.is_none() || new.verdict.is_accepted() {
        let gain = if lower_is_better { old.score - new.score } else { new.score - old.score };
        let is_comparable =
            !lower_is_better || (old.verdict.is_accepted() && new.verdict.is_accepted());
        if gain.abs() > SCORE_NOISE && is_comparable {
            let [old, new] = [old.score, new.score].map(figures::score);
            found.push((gain.total_cmp(&0.0), format!("score {old} → {new}")));
        }
        found.extend(case_changes(old, new));
        found.extend(skipped_cases(old, new, planned));
    }
    for (order, list) in [
        (Ordering::Less, &mut changes.worse),
        (Ordering::Greater, &mut changes.better),
        (Ordering::Equal, &mut changes.different),
    ] {
        let parts: Vec<_> =
            found.iter().filter(|part| part.0 == order).map(|part| &*part.1).collect();
        if !parts.is_empty() {
            list.push(format!("{subject}: {}", parts.join("; ")));
        }
    }
}

pub fn standing(submission: &SubmissionResult) -> String {
    let remark = if submission.as_filed == Some(false) { " (not as filed)" } else { "" };
    format!("{}{remark}", submission.status().unwrap_or(submission.verdict.code()))
}

fn verdict_order(old: &SubmissionResult, new: &SubmissionResult) -> Ordering {
    let merit = |submission: &SubmissionResult| {
        let ran = !matches!(submission.verdict, Verdict::CompileError | Verdict::JudgeError);
        (submission.is_as_wanted(), ran)
    };
    merit(new).cmp(&merit(old))
}

fn case_changes(old: &SubmissionResult, new: &SubmissionResult) -> Vec<(Ordering, String)> {
    let before: HashMap<_, _> = old.cases.iter().map(|case| (&case.name, case)).collect();
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    for case in &new.cases {
        if let Some((order, what)) = before.get(&case.name).and_then(|old| case_change(old, case)) {
            lists.entry(order).or_default().push(format!("{} ({what})", text::name(&case.name)));
        }
    }
    lists.into_iter().map(|(order, list)| (order, some_cases(&list))).collect()
}

/// Cases that the problem still has, and that this submission neither ran nor stopped short of.
fn skipped_cases(
    old: &SubmissionResult,
    new: &SubmissionResult,
    planned: &[String],
) -> Option<(Ordering, String)> {
    new.cases.last().filter(|last| last.verdict.is_accepted())?;
    let [ran_before, ran] =
        [old, new].map(|run| run.cases.iter().map(|case| &case.name).collect::<HashSet<_>>());
    let skipped = planned.iter().filter(|name| ran_before.contains(name) && !ran.contains(name));
    let skipped: Vec<_> = skipped.map(|name| text::name(name).into_owned()).collect();
    (!skipped.is_empty()).then(|| (Ordering::Less, format!("vanished: {}", some_cases(&skipped))))
}

/// The worst of what changed on one case, if anything did.
fn case_change(old: &CaseResult, new: &CaseResult) -> Option<(Ordering, String)> {
    let order = new.verdict.is_accepted().cmp(&old.verdict.is_accepted());
    if order.is_ne() {
        return Some((order, format!("{} → {}", old.verdict, new.verdict)));
    }
    // What a failing run uses says only when it was stopped.
    if !new.verdict.is_accepted() {
        return None;
    }
    let time = TIME_MS.judge(old.cpu_ms, new.cpu_ms);
    let memory = MEMORY_KIB.judge(old.memory_kib as f64, new.memory_kib as f64);
    let order = [time, memory].into_iter().filter(|order| order.is_ne()).min()?;
    let [old, new] = [old, new].map(|case| match order == time {
        true => figures::time(case.cpu_ms),
        false => figures::memory(case.memory_kib),
    });
    Some((order, format!("{old} → {new}")))
}
