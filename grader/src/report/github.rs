//! GitHub Actions: annotations in the log, and a summary in Markdown.

use std::fmt::Write as _;
use std::path::Path;

use super::baseline::Changes;
use super::standings::{Standing, Standings};
use super::{Results, explanation, figures, source_place, text};
use crate::error::Result;
use crate::model::{SubmissionResult, Verdict};

/// GitHub shows no more than this of each level in a step.
const MOST_ANNOTATIONS: usize = 10;
/// A step's summary may take 1 MiB, and several runs may share it.
const MOST_SUMMARY_ROWS: usize = 100;

/// Workflow commands. A submission's failure is an error only if it is what fails the run.
pub fn annotations(
    reports: &[Results],
    changes: Option<&Changes>,
    run_failed: bool,
    workspace: Option<&Path>,
) -> Result<Vec<String>> {
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    let worse = changes.iter().flat_map(|changes| &changes.worse);
    errors.extend(worse.map(|change| command("error", "", "worse than the baseline", change)));
    for report in reports {
        let heading = &report.heading;
        let about = |level, message: &String| command(level, "", &heading.problem, message);
        errors.extend(heading.errors.iter().map(|message| about("error", message)));
        warnings.extend(heading.warnings.iter().map(|message| about("warning", message)));
        for submission in report.iter() {
            let submission = submission?;
            let is_wanted = submission.is_as_wanted();
            let is_error = submission.verdict == Verdict::JudgeError
                || (run_failed && changes.is_none() && !is_wanted);
            let (level, list) =
                if is_error { ("error", &mut errors) } else { ("warning", &mut warnings) };
            if (!is_wanted || submission.diagnosis.is_some()) && list.len() < MOST_ANNOTATIONS {
                let title = format!("{}: {}", submission.name, submission.verdict.meaning());
                let place = place(&submission, workspace).unwrap_or_default();
                list.push(command(level, &place, &title, &explanation::whole(&submission)));
            }
        }
    }
    errors.truncate(MOST_ANNOTATIONS);
    warnings.truncate(MOST_ANNOTATIONS);
    Ok([errors, warnings].concat())
}

/// `file=a.c,line=3,`, with a path from the root of the repository.
fn place(submission: &SubmissionResult, workspace: Option<&Path>) -> Option<String> {
    let (file, line) = source_place::of(submission)?;
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let real_file = real(&file);
    let within = workspace.and_then(|root| real_file.strip_prefix(real(root)).ok());
    let line = line.map(|line| format!("line={line},")).unwrap_or_default();
    Some(format!("file={},{line}", property(within.unwrap_or(&file).to_str()?)))
}

fn command(level: &str, place: &str, title: &str, message: &str) -> String {
    let message = text::block(message).replace('%', "%25").replace('\n', "%0A");
    format!("::{level} {place}title={}::{message}", property(title))
}

fn property(value: &str) -> String {
    text::inline(value).replace('%', "%25").replace(':', "%3A").replace(',', "%2C")
}

pub fn summary(reports: &[Results], changes: Option<&Changes>) -> Result<String> {
    let mut page = String::new();
    for report in reports {
        let standings = Standings::of(report)?;
        let cases = standings.case_names.len();
        let heading =
            markdown(&figures::heading(&report.heading.problem, cases, report.heading.limits));
        let _ = writeln!(page, "\n### {heading}\n\n{}\n", standings.summary());
        let _ = writeln!(page, "| {} |\n|-:|-|-|-:|-:|-:|-:|-|", Standing::TITLES.join(" | "));
        for row in standings.rows.iter().take(MOST_SUMMARY_ROWS) {
            let _ =
                writeln!(page, "| {} |", row.cells(cases).map(|cell| markdown(&cell)).join(" | "));
        }
        page += &left_out(standings.rows.len());
        page += &list("Errors", &report.heading.errors);
        page += &list("Warnings", &report.heading.warnings);
    }
    if let Some(changes) = changes {
        let _ = writeln!(page, "\n### Against the baseline: {}", changes.summary());
        page.extend(changes.sections().map(|(title, changes)| list(title, changes)));
    }
    Ok(page)
}

fn list(title: &str, items: &[String]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let shown = items.iter().take(MOST_SUMMARY_ROWS).map(|item| format!("- {}\n", markdown(item)));
    format!("\n**{title}**\n\n{}{}", shown.collect::<String>(), left_out(items.len()))
}

fn left_out(rows: usize) -> String {
    match rows.saturating_sub(MOST_SUMMARY_ROWS) {
        0 => String::new(),
        more => format!("\n… and {more} more\n"),
    }
}

/// A character reference is never markup, in Markdown or in the HTML that it may hold.
fn markdown(untrusted: &str) -> String {
    let line =
        text::inline(untrusted).replace("://", ":\u{2060}//").replace("www.", "www\u{2060}.");
    let line = text::clip(&line, 300);
    let escape = |(at, character): (usize, char)| {
        let is_in_a_word = || {
            line[..at].ends_with(char::is_alphanumeric)
                && line[at + 1..].starts_with(char::is_alphanumeric)
        };
        let is_markup =
            r"&<>[]*`|\~$#@".contains(character) || (character == '_' && !is_in_a_word());
        if is_markup { format!("&#{};", u32::from(character)) } else { character.into() }
    };
    line.char_indices().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples::results;

    fn hostile() -> [Results; 1] {
        [results(vec![SubmissionResult {
            name: "a,b|<img>[x](y).c".into(),
            path: Some("/repo/src/a.c".into()),
            verdict: Verdict::CompileError,
            detail: "a.c: In main:\na.c:3:9: error: 100%\r\n::add-mask::x".into(),
            ..Default::default()
        }])]
    }

    #[test]
    fn an_annotation_is_one_command_at_the_line_of_the_error() {
        let command = "::error file=src/a.c,line=3,title=a%2Cb|<img>[x](y).c%3A compile error::\
                       a.c: In main:%0Aa.c:3:9: error: 100%25%0A\\x3a:add-mask::x";
        let workspace = Some(Path::new("/repo"));
        assert_eq!(annotations(&hostile(), None, true, workspace).unwrap(), [command]);
    }

    #[test]
    fn a_name_stays_text_in_the_summary() {
        assert_eq!(markdown("_a_b_ @c"), "&#95;a_b&#95; &#64;c");
        let row = "| 1 | a,b&#124;&#60;img&#62;&#91;x&#93;(y).c | CE | 0 | 0 (0%) | - | - | \
                   a.c:3:9: error: 100% |";
        assert_eq!(summary(&hostile(), None).unwrap().lines().last(), Some(row));
    }
}
