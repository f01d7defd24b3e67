//! Moodle's "Feedback comments": a line for each problem. Moodle shows the cell as HTML.

use maud::html;
use regex_lite::Regex;

use super::gradebook::{Column, Gradebook, Mark, Row};
use super::{figures, text};

pub struct Comments<'a> {
    gradebook: &'a Gradebook,
    /// Matches a line that an earlier run wrote, and the break after it.
    earlier: Option<Regex>,
}

impl<'a> Comments<'a> {
    pub fn new(gradebook: &'a Gradebook) -> Self {
        let titles = gradebook.columns.iter().map(|column| regex_lite::escape(&title(column)));
        let titles = titles.collect::<Vec<_>>().join("|");
        let outcome = r"missing|compile error|[a-z -]+?, passed \d+ of \d+ cases?";
        let line = format!(
            r"(?m)(?:^|<br ?/?>|<p>) *(?:{titles}): (?:not graded|-?[\d.]+(?: of [\d.]+)?, (?:{outcome}))(?:</p>)?"
        );
        Self { gradebook, earlier: Regex::new(&line).ok() }
    }

    /// What the teacher has written in the `old` comment stays, and comes first.
    pub fn of(&self, row: &Row, old: &str) -> String {
        let own = self.earlier.as_ref().map_or(old.into(), |lines| lines.replace_all(old, ""));
        let mut own = own.trim();
        while let Some(rest) = ["<br>", "<br />"].iter().find_map(|end| own.strip_suffix(end)) {
            own = rest.trim_end();
        }
        let marks = self.gradebook.columns.iter().zip(&row.marks);
        let lines = marks.map(|(column, mark)| {
            let outcome = mark.as_ref().and_then(|mark| outcome(column, mark));
            format!("{}: {}", title(column), outcome.as_deref().unwrap_or("not graded"))
        });
        let own = Some(own.to_owned()).filter(|own| !own.is_empty());
        own.into_iter().chain(lines).collect::<Vec<_>>().join("<br>\n")
    }
}

fn title(column: &Column) -> String {
    html! { (text::name(&column.title)) }.into_string()
}

fn outcome(column: &Column, mark: &Mark) -> Option<String> {
    let (points, verdict) =
        (figures::points_of(mark.points?, column.points), mark.verdict.meaning());
    Some(match mark.cases {
        _ if mark.is_missing => format!("{points}, missing"),
        (_, 0) => format!("{points}, {verdict}"),
        (passed, all) => {
            format!("{points}, {verdict}, passed {passed} of {}", text::count(all, "case"))
        }
    })
}
