//! A submission's diagnosis, on the class page and on the student's own.

use maud::{Markup, html};

use crate::model::SubmissionResult;
use crate::report::diagnosis::{in_one_line, passed_by_luck, place, unrelated};
use crate::report::text;

/// Nothing for a submission that has none.
pub fn panel(submission: &SubmissionResult) -> Markup {
    let Some(diagnosis) = &submission.diagnosis else { return html! {} };
    let heading = passed_by_luck(submission)
        .unwrap_or_else(|| format!("why it failed on {}", text::name(&diagnosis.case)));
    html! {
        div .hint .diagnosis {
            h4 { (heading) }
            @if diagnosis.kind.is_a_cause() { p { b { (text::inline(&diagnosis.cause)) } } }
            @if let Some(place) = place(diagnosis) {
                pre { b { (place) } "   " (text::visible(&diagnosis.code)) }
            }
            @for line in diagnosis.alternatives.iter().filter_map(in_one_line) { p { "Or: " (line) } }
            @for line in unrelated(diagnosis) { p .faint { "Also: " (line) } }
            @if !diagnosis.remedy.is_empty() { p { "Try: " (text::inline(&diagnosis.remedy)) } }
            @if !diagnosis.transcript.is_empty() { pre { (text::visible(&diagnosis.transcript)) } }
            @if !diagnosis.report.is_empty() {
                details {
                    summary .faint { "the tool's whole report" }
                    pre { (text::visible(&diagnosis.report)) }
                }
            }
        }
    }
}
