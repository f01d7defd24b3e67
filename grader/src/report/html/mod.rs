//! Pages that stand alone: styles, script and pictures are inside, and nothing is fetched.

mod code;
mod diagnosis;
mod drawings;
pub mod feedback;
mod matrix;
mod picture;
pub mod statement;
mod student;
mod submission;
mod tex;
mod totals;
mod verification;

use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::submission::Gallery;
use super::gradebook::{Gradebook, is_assignment};
use super::standings::Standings;
use super::{Results, WRITING, figures, labels, text};
use crate::error::{During, Result};
use crate::model::{Report, row_names};

const MOST_FAILED_SHOWN: usize = 8;
const WIDEST_CASE_NAME: usize = 36;
/// Above this many rows, those out of view are not drawn, not even in a screenshot of the page.
const LARGE_CLASS: usize = 150;

/// Written a row at a time, so the elements around the rows are opened and closed by hand.
pub fn write(reports: &[Results], out: &mut dyn Write) -> Result<()> {
    let mut put = |markup: Markup| out.write_all(markup.0.as_bytes()).during(WRITING);
    let raw = |markup: &str| PreEscaped(markup.to_owned());
    let problems: Vec<_> = reports.iter().map(|report| report.heading.problem.as_str()).collect();
    let mut gallery = Gallery::default();
    if is_assignment(reports) {
        let gradebook = Gradebook::of(reports)?;
        put(head(&gradebook.name))?;
        put(
            html! { section .assignment { (totals::introduction(&gradebook)) (totals::table(&gradebook)) } },
        )?;
    } else {
        put(head(&problems.join(", ")))?;
        put(verification::total(reports)?)?;
    }
    for (place, report) in reports.iter().enumerate() {
        let gradebook = Gradebook::of(std::slice::from_ref(report))?;
        let labels = row_labels(&gradebook);
        let standings = Standings::of(report)?;
        let cases = &standings.case_names;
        put(raw(&format!("<section class=\"report\" id=\"problem-{place}\">")))?;
        put(match verification::is_of_package(report, &standings) {
            true => verification::introduction(report, &standings)?,
            false => introduction(report, &standings, &gradebook),
        })?;
        let size = if report.len() > LARGE_CLASS { " large" } else { "" };
        put(raw(&format!("<div class=\"scroller\"><table class=\"matrix{size}\">")))?;
        put(html! { (matrix::titles(cases)) (raw("<tbody>\n")) })?;
        for standing in &standings.rows {
            let submission = report.get(standing.index)?;
            let label = &labels[standing.index];
            put(matrix::row(standing, label, &submission, &report.heading, cases, &mut gallery))?;
        }
        put(raw("</tbody></table></div><article class=\"chosen\"></article>"))?;
        if report.len() == 1 {
            let only = report.get(0)?;
            put(submission::case_table(&only.cases, only.limits.unwrap_or(report.heading.limits)))?;
        }
        put(raw("</section>\n"))?;
    }
    put(html! { (gallery.definitions()) script { (raw(include_str!("page.js"))) } (raw("\n")) })
}

/// A course system's name for an upload is mostly numbers, so the student's own stands in for it.
fn row_labels(gradebook: &Gradebook) -> Vec<String> {
    let names = row_names(&Vec::from_iter(gradebook.rows.iter().map(|row| &row.student)));
    let names: Vec<_> = names.iter().map(|name| text::name(name).into_owned()).collect();
    labels::shortened(&names, matrix::WIDEST_NAME)
}

/// HTML lets the `html` and `body` elements go unclosed.
fn head(title: &str) -> Markup {
    html! { (DOCTYPE) (PreEscaped("<html lang=\"en\">")) (document_head(title, "script-src 'unsafe-inline'")) }
}

/// `allowed` is what the page may hold besides its styles.
fn document_head(title: &str, allowed: &str) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy"
                content={ "default-src 'none'; style-src 'unsafe-inline'; " (allowed) };
            title { (text::name(title)) " · verdikt" }
            style { (PreEscaped(include_str!("page.css"))) }
        }
    }
}

fn isolation(heading: &Report) -> Markup {
    html! {
        span .faint {
            " · isolation: "
            @if heading.isolation.is_empty() { "none" }
            @else { (text::inline(&heading.isolation.join(", "))) }
        }
    }
}

fn introduction(report: &Results, standings: &Standings, gradebook: &Gradebook) -> Markup {
    let heading = &report.heading;
    let is_class = report.len() > 1;
    let (names, counts): (Vec<_>, Vec<_>) =
        standings.most_failed.iter().take(MOST_FAILED_SHOWN).cloned().unzip();
    let most_failed =
        labels::shortened(&names, WIDEST_CASE_NAME).into_iter().zip(&names).zip(counts);
    html! {
        h1 { (figures::heading(heading.title(), standings.case_names.len(), heading.limits)) }
        p {
            b { (standings.summary()) }
            @if let Some(part) = &heading.shard { " · shard " (part.shard.to_string()) }
            (isolation(heading))
        }
        @for warning in &heading.warnings { p .hint { (text::visible(warning)) } }
        @if is_class {
            div .overview {
                (totals::histogram(gradebook, "score"))
                @if standings.rows.iter().any(|row| row.slowest_ms.is_some()) { figure .scatter {} }
                @if !standings.most_failed.is_empty() {
                    table .cases {
                        thead { tr { th { "cases most often failed" } th { "failed by" } } }
                        tbody { @for ((label, name), count) in most_failed { tr {
                            td title=(name) { (label) }
                            td { progress value=(count) max=(report.len()) {} " " (count) }
                        } } }
                    }
                }
            }
            p {
                input type="search" placeholder="Filter by name or verdict"
                    aria-label="Filter by name or verdict";
                span .faint { " Choose a title to sort, a row or a cell for its details, and a verdict for its first failure." }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples::{hostile_submission, written, wrong_submission};

    #[test]
    fn no_name_or_output_becomes_markup() {
        let page = written(write, vec![hostile_submission(), wrong_submission()]);
        assert!(page.contains("&lt;img src=x&gt;&quot;"));
        assert!(!page.contains("<img") && !page.contains('\x1b'));
    }

    #[test]
    fn a_picture_is_drawn_once_however_many_fail_on_it() {
        let page = written(write, vec![wrong_submission(); 3]);
        assert_eq!(page.matches("href=\"#picture-0\"").count(), 3);
        assert_eq!(page.matches("id=\"picture-").count(), 1);
    }
}
