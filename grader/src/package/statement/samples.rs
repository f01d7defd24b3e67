//! The samples of a statement. Between fences they are exact. In a paste, nothing marks where an
//! output ends and its explanation starts, so the first sentence does.

use super::phrases::{LANGUAGES, says};
use super::sections::{Block, Role, Section};
use crate::package::description::Sample;

#[derive(Default)]
pub struct Samples {
    pub pairs: Vec<Sample>,
    /// Where a sample's end had to be guessed.
    pub guesses: Vec<String>,
    /// Why some sample could not be read.
    pub fault: Option<String>,
}

/// Also puts fences round each sample that had none.
pub fn take(sections: &mut [Section]) -> Samples {
    let described = sections.iter().filter(|it| it.role == Role::Output);
    let description: String = described.map(Section::prose).collect();
    let mut samples = Samples::default();
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for section in sections {
        let first = section.blocks.iter().find(|it| !it.is_blank());
        let has_fence = section.blocks.iter().any(|it| it.fenced().is_some());
        let is_introduced = first.and_then(Block::line).is_some_and(|it| says(it, |it| &it.prose));
        let is_fenced = first.and_then(Block::fenced).is_some() || has_fence && is_introduced;
        if section.is_sample() && !is_fenced {
            samples.fence(section, &description);
        }
        let fences: Vec<_> = section.blocks.iter().filter_map(Block::fenced).collect();
        let part = |text: &str| (section.number, text.to_owned(), section.title.clone());
        match (section.role, &fences[..]) {
            (Role::SampleInput, [text, ..]) => inputs.push(part(text)),
            (Role::SampleOutput, [text, ..]) => answers.push(part(text)),
            (Role::SamplePair, [input, answer, ..]) | (Role::Examples, [input, answer])
                if is_fenced && !is_introduced || section.is_sample() =>
            {
                inputs.push(part(input));
                answers.push(part(answer));
            }
            (Role::SamplePair, _) => {
                samples.fault = Some(format!(
                    "under \"{}\", it is unclear where the input ends; put one empty line before the output, or save the page as HTML",
                    section.title
                ));
            }
            _ => {}
        }
    }
    let has_inputs = !inputs.is_empty();
    let mut numbered = Vec::new();
    for (number, answer, title) in answers {
        let partner =
            inputs.iter().position(|it| it.0 == number || number.is_none() || it.0.is_none());
        // An explanation's blocks may carry the label of the output that they explain.
        if partner.is_none() && number.is_some() && numbered.contains(&number) {
            continue;
        }
        if partner.is_none() && has_inputs {
            samples.fault =
                Some(format!("\"{title}\" has no input before it; add that, or remove it"));
        }
        let sample =
            Sample::new(&partner.map(|at| inputs.remove(at).1).unwrap_or_default(), &answer);
        // A page in two languages has each sample twice.
        if !samples.pairs.contains(&sample) {
            if number == Some(1) && numbered.contains(&Some(2)) {
                samples.fault = Some(format!(
                    "has \"{title}\" twice, with other data; keep one problem in a file"
                ));
            }
            numbered.push(number);
            samples.pairs.push(sample);
        }
    }
    if let Some((_, _, title)) = inputs.first() {
        samples.fault = Some(format!("\"{title}\" has no output after it; add that, or remove it"));
    }
    samples
}

impl Samples {
    fn fence(&mut self, section: &mut Section, description: &str) {
        let skipped = section.blocks.iter().take_while(|it| it.is_blank()).count();
        let mut lines: Vec<_> = section.blocks[skipped..].iter().map_while(Block::line).collect();
        if section.role == Role::SampleOutput {
            let length = answer_length(&lines, description);
            if let Some(next) = lines.get(length).filter(|it| !it.trim().is_empty()) {
                self.guesses.push(format!(
                    "\"{}\" is taken to end before \"{:.30}\"",
                    section.title,
                    next.trim()
                ));
            }
            lines.truncate(length);
        }
        let end = skipped + lines.len();
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        if lines.len() > 2 && lines[lines.len() - 2].is_empty() && is_rule(lines[lines.len() - 1]) {
            lines.truncate(lines.len() - 2);
        }
        let text = unindented(&lines, &section.line, skipped > 0);
        let parts = match section.role {
            Role::SamplePair => {
                self.halves(&text, section, description).map_or(Vec::new(), Vec::from)
            }
            _ => vec![text],
        };
        let fenced = parts.into_iter().map(|text| Block::Fenced { label: String::new(), text });
        section.blocks.splice(..end, fenced);
    }

    /// The two cells of a pasted table.
    fn halves(&mut self, text: &str, section: &Section, description: &str) -> Option<[String; 2]> {
        // Two columns side by side cannot be told from an input of one line and a long output.
        let first = text.lines().next().unwrap_or_default().trim();
        if let Some((input, answer)) = first.split_once('\t').or(first.split_once("   ")) {
            return (first == text.trim()).then(|| [input, answer].map(|it| it.trim().to_owned()));
        }
        let mut cells = text.split('\t').filter(|it| !it.trim().is_empty());
        if let (Some(input), Some(answer), None) = (cells.next(), cells.next(), cells.next()) {
            return Some([input, answer].map(|it| it.trim_matches('\n').to_owned()));
        }
        let mut paragraphs = text.split("\n\n").filter(|it| !it.trim().is_empty());
        if let (Some(input), Some(answer)) = (paragraphs.next(), paragraphs.next()) {
            let is_rest_prose = paragraphs.all(|it| says(it, |it| &it.prose));
            return is_rest_prose
                .then(|| [input, answer].map(|it| it.trim_matches('\n').to_owned()));
        }
        let lines: Vec<_> = text.lines().collect();
        let count = if lines.len() == 2 { 1 } else { described_lines(description, first)? };
        let (input, answer) =
            lines.split_at(lines.len().checked_sub(count).filter(|&it| it >= count)?);
        if lines.len() > 2 {
            let title = &section.title;
            self.guesses.push(format!(
                "under \"{title}\", the output is taken to start at line {}",
                input.len() + 1
            ));
        }
        Some([input, answer].map(|it| it.join("\n")))
    }
}

/// How many lines an output has by its description: one, or one for each of the input's cases.
fn described_lines(description: &str, first_line: &str) -> Option<usize> {
    let rest = LANGUAGES
        .iter()
        .fold(description.to_owned(), |text, it| it.each_case.replace_all(&text, "").into());
    if !says(&rest, |it| &it.one_line_of_output) || says(&rest, |it| &it.more_output) {
        return None;
    }
    if rest != description { first_line.parse().ok().filter(|&cases| cases > 0) } else { Some(1) }
}

fn is_rule(line: &str) -> bool {
    ["---", "* * *"].contains(&line.trim())
}

/// How many of `lines` are the output. A line with words is still output if the description of the
/// output quotes it, or if it starts as an earlier line does.
fn answer_length(lines: &[&str], description: &str) -> usize {
    let first_word = |at: usize| {
        lines[at].split_once(' ').map(|it| it.0).filter(|it| it.contains(char::is_alphabetic))
    };
    let is_explanation = |&at: &usize| {
        let line = lines[at];
        let is_quoted =
            || line.trim().contains(' ') && !line.ends_with(' ') && description.contains(line);
        let is_like_earlier = || {
            first_word(at).is_some()
                && (at.saturating_sub(20)..at).any(|it| first_word(it) == first_word(at))
        };
        line.starts_with("![") || says(line, |it| &it.prose) && !is_quoted() && !is_like_earlier()
    };
    let Some(first) = (1..lines.len()).find(is_explanation) else { return lines.len() };
    lines[..first].iter().rposition(|line| line.trim().is_empty()).unwrap_or(first)
}

/// A list indents a sample as far as its heading, though a paste does so only to its first line.
/// Markdown indents one by four spaces, after an empty line.
fn unindented(lines: &[&str], heading: &str, follows_empty_line: bool) -> String {
    let all_have = |indent: &str| lines.iter().all(|it| it.is_empty() || it.starts_with(indent));
    let own = &heading[..heading.len() - heading.trim_start().len()];
    let indent =
        if own.is_empty() && follows_empty_line && all_have("    ") { "    " } else { own };
    let indented = if all_have(indent) { lines.len() } else { 1 };
    let stripped = lines
        .iter()
        .enumerate()
        .map(|(at, line)| line.strip_prefix(indent).filter(|_| at < indented).unwrap_or(line));
    stripped.flat_map(|line| [line, "\n"]).collect()
}
