//! A student's code on the class page, with the lines that a diagnosis or a compiler points at.

use std::path::Path;

use maud::{Markup, html};

use crate::model::{Diagnosis, SourceText, SubmissionResult, Verdict};
use crate::report::{source_place, text};

pub fn listing(submission: &SubmissionResult) -> Markup {
    let sources = &submission.sources;
    let own_file = |name: &str| {
        let name = name.trim_start_matches("./");
        sources.iter().position(|source| Path::new(&source.name).ends_with(name))
    };
    let place = |found: &Diagnosis| {
        let only = (sources.len() == 1).then_some(0);
        found.file.as_deref().and_then(|name| own_file(name).or(only)).zip(found.line)
    };
    let marked = match &submission.diagnosis {
        Some(found) => place(found),
        None if submission.verdict == Verdict::CompileError => {
            source_place::complaint(&submission.detail, own_file)
        }
        None => None,
    };
    let others = submission.diagnosis.iter().flat_map(|found| &found.alternatives);
    let others: Vec<_> = others.filter_map(place).collect();
    html! {
        @for (file, SourceText { name, text: code, is_cut }) in sources.iter().enumerate() {
            details .source open[marked.map_or(file == 0, |(marked, _)| marked == file)] {
                summary { (text::name(name)) @if *is_cut { span .faint { " · only its start" } } }
                pre .code { @for (number, line) in (1..).zip(text::visible(code).lines()) {
                    @if marked == Some((file, number)) { mark { (line) "\n" } }
                    @else if others.contains(&(file, number)) { span .other { (line) "\n" } }
                    @else { span { (line) "\n" } }
                } }
            }
        }
    }
}
