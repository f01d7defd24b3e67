//! Remedies that are added to the detail of a failing case.

use crate::compile::Program;
use crate::model::{Allowance, CaseResult, Limits, Verdict, show_duration};

pub fn allowance_on_offer(program: &Program, limits: &Limits) -> Option<String> {
    let time = program.limits_under(Allowance::Boj, limits).time;
    (time > limits.time).then(|| {
        format!("--allowance boj gives this language {}, as Baekjoon does", show_duration(time))
    })
}

pub fn add_advice(
    case: &mut CaseResult,
    about_source: Option<&str>,
    about_limit: Option<&str>,
    setter_hint: Option<&str>,
) {
    if matches!(case.verdict, Verdict::Accepted | Verdict::JudgeError) {
        return;
    }

    let is_said = |advice: &str| advice.split("; ").all(|part| case.detail.contains(part));
    // A mistake in the source is the cause, so it leads, unless the runtime has named it already.
    if let Some(advice) = about_source.filter(|advice| !is_said(advice)) {
        case.detail = match advice.rsplit_once("; ") {
            Some((cause, remedy)) if case.detail.contains(cause) => {
                format!("{}; {remedy}", case.detail)
            }
            _ => format!("{advice}; {}", case.detail),
        };
    }
    let setter_hint = setter_hint.map(|hint| format!("hint: {}", hint.trim()));
    for advice in [about_limit, setter_hint.as_deref()].into_iter().flatten() {
        if !case.detail.contains(advice) {
            case.detail += &format!("; {advice}");
        }
    }
}
