//! Drafts a format from a problem's samples, and from its statement if there is one.
//!
//! `statement` turns the text into sentences, and those into steps. `search` finds the cheapest
//! reading of the steps that the `samples` follow, which is a `layout`. The statement's constraints
//! then become `rules`. Each must pass the format's own parser and hold in every sample, or its
//! sentence is listed as not read. What is still open is guessed from what was `seen`.

mod guesses;
mod layout;
mod rules;
mod samples;
mod search;
mod seen;
mod statement;

use self::rules::{Draft, NOT_READ};
use self::samples::Samples;
use self::search::Search;
use self::statement::Statement;
use crate::format::Format;

/// So many layouts are tried for one that the parser takes.
const MOST_LAYOUTS: usize = 4;

impl Format {
    /// A format that all of `inputs` follow, apart from their spacing. Each rule is marked as a guess.
    /// `None` if no layout fits them all.
    ///
    /// ```
    /// let format = verdikt_generator::Format::infer(&["3\n4 0 7\n", "2\n5 5\n"]).unwrap();
    /// assert!(format.text().contains("n\na[n]\nwhere\n1 <= n <= 10"));
    /// ```
    pub fn infer(inputs: &[impl AsRef<str>]) -> Option<Self> {
        drafted(None, inputs)
    }

    /// The format that `statement` describes and that all of `samples` follow. The statement is
    /// Markdown with LaTeX between `$`, or text as it was pasted, in English or Korean.
    ///
    /// ```
    /// let statement = "## Input\nThe only line has an integer $n$ ($1 \\le n \\le 50$).\n\
    ///                  It is guaranteed that an answer exists.";
    /// let format = verdikt_generator::Format::draft(statement, &["7\n"]).unwrap();
    /// assert!(format.text().contains("n\nwhere\n1 <= n <= 50\n"));
    /// assert_eq!(format.unread(), ["It is guaranteed that an answer exists."]);
    /// ```
    pub fn draft(statement: &str, samples: &[impl AsRef<str>]) -> Option<Self> {
        drafted(Statement::new(statement).as_ref(), samples)
    }

    /// What a draft says that it has not read. An input that it allows may break these.
    pub fn unread(&self) -> Vec<&str> {
        self.text().lines().filter_map(|line| line.strip_prefix(NOT_READ)).collect()
    }
}

fn drafted(statement: Option<&Statement>, inputs: &[impl AsRef<str>]) -> Option<Format> {
    let mut texts: Vec<_> = inputs.iter().map(|input| tidied(input.as_ref())).collect();
    texts.retain(|text| !text.is_empty());
    texts.sort_by_key(String::len);
    let samples = Samples::new(&texts);
    let steps = statement.map(|it| it.steps(samples.closing())).unwrap_or_default();
    let is_stated =
        |length: &str| steps.iter().any(|step| step.lengths.iter().any(|it| it == length));
    let finish = |layout| {
        let mut draft = Draft::new(&samples, layout)?;
        guesses::name_fields(&mut draft);
        guesses::note_rival_counts(&mut draft, &samples, is_stated);
        match statement {
            Some(statement) => statement.constrain(&mut draft),
            None => guesses::guess_rules(&mut draft, &samples),
        }
        if texts.is_empty() {
            draft.notes.push(format!("{NOT_READ}a sample, so nothing has confirmed the layout"));
        }
        draft.format()
    };
    let search = |steps| Search::new(&samples, steps).take(MOST_LAYOUTS).find_map(finish);
    search(&steps).or_else(|| if steps.is_empty() { None } else { search(&[]) })
}

/// With single spaces, line feeds, and no blank lines at either end.
fn tidied(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len() + 1);
    for line in text.trim_start_matches('\u{FEFF}').trim().lines() {
        for (position, word) in line.split_whitespace().enumerate() {
            tidy.push_str(if position > 0 { " " } else { "" });
            tidy.push_str(word);
        }
        tidy.push('\n');
    }
    tidy
}
