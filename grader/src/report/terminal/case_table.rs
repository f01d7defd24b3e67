//! A package's cases as a table: size, answer, and what each catches.

use super::table;
use crate::model::show_size;
use crate::report::text;

const WIDEST: [usize; 4] = [48, 12, 20, 56];

pub struct CaseRow<'a> {
    pub name: &'a str,
    pub bytes: u64,
    pub answer: &'a str,
    /// The submissions that fail on it.
    pub caught: Vec<&'a str>,
    /// What its shape is made to catch.
    pub purpose: Option<String>,
}

/// `is_cut_short` says that some submission was not run on every case.
pub fn case_table(rows: &[CaseRow], is_cut_short: bool) -> Vec<String> {
    let cells = rows.iter().map(|row| {
        let names = row.caught.iter().map(|name| name.rsplit('/').next().unwrap_or(name));
        let catches = match (names.collect::<Vec<_>>(), &row.purpose) {
            (names, Some(purpose)) if names.is_empty() => format!("(meant for {purpose})"),
            (names, _) if names.len() > 2 => format!("{}: {}", names.len(), names.join(", ")),
            (names, _) => names.join(", "),
        };
        [row.name.to_owned(), show_size(row.bytes), row.answer.to_owned(), catches]
    });
    let heading = ["case", "size", "answer", "catches"].map(String::from);
    let clipped = |(cell, widest): (String, _)| text::clip(&text::name(&cell), widest).into();
    let all = std::iter::once(heading).chain(cells);
    let all: Vec<_> = all.map(|row| row.into_iter().zip(WIDEST).map(clipped).collect()).collect();
    let lines = table::lines(&all, usize::MAX, |place| place == 1).into_iter();
    let note = "a slow solution stops at its first clear time-out; --matrix runs it on every case";
    lines.chain(is_cut_short.then(|| note.into())).collect()
}
