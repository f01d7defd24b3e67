//! A statement's sections, sentences and pictures of the input.

use super::marks::{marked, plain_math, spaced};
use super::pasted::{has_dollars, restored};
use super::phrases::{has, matches, regex};

/// More than this is no statement, and is not read.
const LONGEST_STATEMENT: usize = 100_000;
const LONGEST_SENTENCE: usize = 1500;
const LONGEST_HEADING: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    /// The task and its output.
    Story,
    Input,
    Constraints,
    /// Samples and notes.
    Other,
}

#[derive(Debug)]
pub(super) struct Sentence {
    pub section: Section,
    pub shown: String,
    pub marked: String,
}

#[derive(Debug, Default)]
pub(super) struct Text {
    pub sentences: Vec<Sentence>,
    /// Blocks of lines that show the input's layout in symbols.
    pub pictures: Vec<Vec<String>>,
    pub has_guessed_powers: bool,
}

impl Text {
    /// `None` if no section is about the input.
    pub fn new(statement: &str) -> Option<Self> {
        let end =
            statement.char_indices().nth(LONGEST_STATEMENT).map_or(statement.len(), |it| it.0);
        let (statement, has_guessed_powers) = restored(&statement[..end]);
        let has_dollars = has_dollars(&statement);
        let mut text = Self { has_guessed_powers, ..Self::default() };
        let sections = sections(&statement);
        sections.iter().find(|(section, _)| *section == Section::Input)?;
        for (section, lines) in sections {
            for paragraph in text.paragraphs(section, &lines) {
                let is_telling =
                    |it: &String| section != Section::Story || has("telling", &it.to_lowercase());
                for shown in sentences(&paragraph).into_iter().filter(is_telling) {
                    let start: String = shown.chars().take(LONGEST_SENTENCE).collect();
                    let marked = marked(&start, has_dollars);
                    text.sentences.push(Sentence { section, marked, shown });
                }
            }
        }
        Some(text)
    }

    /// Joins wrapped lines, and sets the pictures aside.
    fn paragraphs(&mut self, section: Section, lines: &[&str]) -> Vec<String> {
        let (mut paragraphs, mut is_open) = (Vec::<String>::new(), false);
        let (mut is_fenced, mut is_in_picture, mut expects_picture) = (false, false, false);
        for line in lines {
            let content = line.trim().trim_start_matches('>').trim();
            if content.starts_with("```") {
                is_fenced = !is_fenced;
            } else if content.is_empty() {
                is_open = false;
            } else if section == Section::Input
                && (is_fenced || line.starts_with('>') || expects_picture && is_symbolic(content))
            {
                if !std::mem::replace(&mut is_in_picture, true) {
                    self.pictures.push(Vec::new());
                }
                let line = plain_math(&content.replace(['$', '`'], " "));
                self.pictures.last_mut().into_iter().for_each(|it| it.push(line.clone()));
            } else if !is_fenced {
                let item = regex!(r"^(?:[-*•]|\d+\.) +").replace(content, "");
                let goes_on = regex!(r"^(?:[a-z]{2}|[),.—])").is_match(content)
                    || section != Section::Constraints;
                match paragraphs.last_mut().filter(|_| is_open && goes_on && item == content) {
                    Some(last) => *last = format!("{last} {item}"),
                    None => paragraphs.push(item.into_owned()),
                }
                (is_open, is_in_picture) = (true, false);
                expects_picture = has("picture", &content.to_lowercase());
            }
        }
        paragraphs
    }
}

fn is_symbolic(line: &str) -> bool {
    !regex!(r"(?:^| )[A-Za-z]{2,} [a-z]{2,}|[가-힣≤<]").is_match(line)
}

/// A heading that comes again belongs to the samples, or to a second language.
fn sections(statement: &str) -> Vec<(Section, Vec<&str>)> {
    let mut sections = vec![(Section::Story, Vec::new())];
    let lines: Vec<_> = statement.lines().collect();
    let mut is_fenced = false;
    for (at, &line) in lines.iter().enumerate() {
        is_fenced ^= line.trim_start().starts_with("```");
        let title = line.trim_matches(['#', ' ', ':']).to_lowercase();
        let is_short = !is_fenced && !title.is_empty() && title.chars().count() < LONGEST_HEADING;
        let named =
            if is_short { matches("heading", &title).next().map(|it| it.0.meaning) } else { None };
        // A pasted page names its streams above the story.
        let is_label = lines.get(at + 1).is_some_and(|next| has("stream", next));
        let has_had = |wanted| sections.iter().any(|(section, _)| *section == wanted);
        let section = match named.filter(|_| !is_label) {
            Some("input") if !has_had(Section::Input) => Section::Input,
            Some("constraints") if !has_had(Section::Constraints) => Section::Constraints,
            Some("story") if !has_had(Section::Other) || !has_had(Section::Input) => Section::Story,
            Some(_) => Section::Other,
            None if line.starts_with('#') && line.contains("# ") && !is_fenced => continue,
            None => {
                sections.last_mut().into_iter().for_each(|(_, own)| own.push(line));
                continue;
            }
        };
        sections.push((section, Vec::new()));
    }
    sections.retain(|(section, _)| *section != Section::Other);
    sections
}

/// A full stop within mathematics, quotes or brackets ends nothing. A bracket that follows one
/// belongs to the sentence before it.
fn sentences(paragraph: &str) -> Vec<String> {
    let (mut found, mut from, mut depth) = (Vec::new(), 0, 0);
    let (mut is_math, mut is_code) = (false, false);
    for (at, letter) in paragraph.char_indices() {
        match letter {
            '`' => is_code = !is_code,
            _ if is_code => {}
            '$' => is_math = !is_math,
            _ if is_math => {}
            '(' => depth += 1,
            ')' => depth = 0.max(depth - 1),
            _ => {}
        }
        let (own, rest) = (&paragraph[from..at], &paragraph[at..]);
        if letter == ' '
            && !is_math
            && !is_code
            && depth == 0
            && (own.ends_with('.') && !rest.starts_with(" (")
                || own.ends_with(')') && own.contains(". ("))
            && !["i.e.", "e.g.", "i. e.", " i.", " ..", "..."].iter().any(|it| own.ends_with(it))
        {
            found.push(own);
            from = at;
        }
    }
    found.push(&paragraph[from..]);
    found.iter().map(|it| spaced(it)).filter(|it| !it.is_empty()).collect()
}
