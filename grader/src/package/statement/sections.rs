//! A statement's text, cut at its headings. A paste has lost its markup, so a heading is known by
//! its words.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::html;
use super::phrases::{LANGUAGES, pattern, says};

/// No heading is longer, in bytes.
const LONGEST_HEADING: usize = 90;

static FENCE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\s*)(`{3,}|~{3,})\s*([^`~]*)$"));
static SAMPLE_FENCE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(input|output)(\d+)"));
static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern("&(lt|gt|amp|quot|nbsp);"));
static MARKED_HEADING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^#{1,6} +[^#]*(\w\w|[^ -~])"));
static PAIR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(\S.*?\d|\S+ \S+)[\s|]+(\D+\d*)\s*$"));
/// Codeforces names the streams under the words "input" and "output".
static STREAM: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))\s*$"));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Story,
    Input,
    Output,
    Examples,
    SampleInput,
    SampleOutput,
    /// A table's head that names a sample's input and its output.
    SamplePair,
    Other,
}

pub enum Block {
    Line(String),
    Fenced { label: String, text: String },
}

pub struct Section {
    pub role: Role,
    /// Empty for what precedes the first heading.
    pub title: String,
    /// The heading as it was written.
    pub line: String,
    pub number: Option<u32>,
    /// That of the heading, if its words are known.
    pub language: Option<&'static str>,
    pub blocks: Vec<Block>,
}

impl Block {
    pub fn line(&self) -> Option<&str> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }

    pub fn fenced(&self) -> Option<&str> {
        if let Self::Fenced { text, .. } = self { Some(text) } else { None }
    }

    pub fn is_blank(&self) -> bool {
        self.line().is_some_and(|line| line.trim().is_empty())
    }
}

impl Section {
    fn new(role: Role, title: &str, line: &str) -> Self {
        let (title, line) = (title.to_owned(), line.to_owned());
        Self { role, title, line, number: None, language: None, blocks: Vec::new() }
    }

    pub fn is_sample(&self) -> bool {
        matches!(self.role, Role::SampleInput | Role::SampleOutput | Role::SamplePair)
    }

    pub fn prose(&self) -> String {
        self.blocks.iter().filter_map(Block::line).flat_map(|line| [line, "\n"]).collect()
    }
}

/// A fence that nothing ends is an ordinary line, as `~~~` in a pasted grid is.
pub fn blocks(text: &str) -> Vec<Block> {
    let lines: Vec<_> = text.lines().collect();
    let (mut blocks, mut at, mut unended) = (Vec::new(), 0, 0);
    while let Some(&line) = lines.get(at) {
        at += 1;
        let may_open = unended < 100 && line.trim_start().starts_with(['`', '~']);
        let follows_data = at > 1 && line.starts_with('~') && !lines[at - 2].trim().is_empty();
        if let Some(fence) = (may_open && !follows_data).then(|| FENCE.captures(line)).flatten() {
            let is_end = |line: &&str| {
                line.trim()
                    .strip_prefix(&fence[2])
                    .is_some_and(|rest| rest.chars().all(|c| fence[2].starts_with(c)))
            };
            if let Some(length) = lines[at..].iter().position(is_end) {
                let inner = lines[at..at + length].iter();
                let text = inner.flat_map(|it| [it.strip_prefix(&fence[1]).unwrap_or(it), "\n"]);
                blocks.push(Block::Fenced { label: fence[3].into(), text: text.collect() });
                at += length + 1;
                continue;
            }
            unended += 1;
        }
        blocks.push(Block::Line(line.into()));
    }
    blocks
}

/// Markdown may hold HTML anywhere but between fences.
pub fn markdown_blocks(text: &str) -> Vec<Block> {
    let (mut converted, mut run) = (Vec::new(), String::new());
    for block in blocks(text) {
        match block {
            Block::Line(line) => run.extend([&line, "\n"]),
            Block::Fenced { label, mut text } => {
                // Judges that label their samples so take them from HTML, entities and all.
                if SAMPLE_FENCE.is_match(&label)
                    && !text.contains(['<', '>'])
                    && ENTITY.is_match(&text)
                {
                    text = html::from_markdown(&text);
                }
                converted.extend(blocks(&html::from_markdown(&std::mem::take(&mut run))));
                converted.push(Block::Fenced { label, text });
            }
        }
    }
    converted.extend(blocks(&html::from_markdown(&run)));
    converted
}

pub fn sections(blocks: Vec<Block>) -> Vec<Section> {
    let mut sections = vec![Section::new(Role::Other, "", "")];
    for block in blocks {
        let started = match &block {
            Block::Line(line) if is_button(line, &sections[sections.len() - 1]) => continue,
            Block::Line(line) => heading(line),
            Block::Fenced { label, .. } => labelled(label),
        };
        let is_heading = started.is_some() && block.line().is_some();
        sections.extend(started);
        if let (Some(last), false) = (sections.last_mut(), is_heading) {
            last.blocks.push(block);
        }
    }
    settle_roles(&mut sections);
    sections
}

fn is_button(line: &str, section: &Section) -> bool {
    let is_whole = |button: &Regex| button.find(line).is_some_and(|it| it.start() == 0);
    line.len() < LONGEST_HEADING
        && line.chars().next().is_some_and(|first| !first.is_ascii_lowercase())
        && section.blocks.iter().take(9).all(Block::is_blank)
        && LANGUAGES.iter().any(|phrases| is_whole(&phrases.button))
}

/// Hydro and others write a sample as a fence that is labelled `input1`.
fn labelled(label: &str) -> Option<Section> {
    let found = SAMPLE_FENCE.captures(label)?;
    let (role, word) = match found[1].eq_ignore_ascii_case("input") {
        true => (Role::SampleInput, "Input"),
        false => (Role::SampleOutput, "Output"),
    };
    let title = format!("Sample {word} {}", &found[2]);
    Some(Section { number: found[2].parse().ok(), ..Section::new(role, &title, "") })
}

fn heading(line: &str) -> Option<Section> {
    if line.len() > LONGEST_HEADING || !line.contains(char::is_alphabetic) {
        return None;
    }
    let is_pair =
        |found: regex_lite::Captures| {
            let (input, output) = (known_heading(&found[1])?, known_heading(&found[2])?);
            let title = format!("{} {}", input.title, output.title);
            ((input.role, output.role) == (Role::SampleInput, Role::SampleOutput))
                .then(|| Section { role: Role::SamplePair, title, line: line.into(), ..input })
        };
    known_heading(line).or_else(|| PAIR.captures(line).and_then(is_pair)).or_else(|| {
        let title = line.trim_start_matches('#').trim();
        MARKED_HEADING.is_match(line).then(|| Section::new(Role::Other, title, line))
    })
}

fn known_heading(line: &str) -> Option<Section> {
    let is_mark = |c: char| c.is_whitespace() || "#*_:：|[]【】-".contains(c);
    let mut title = line.trim_matches(is_mark);
    for phrases in &*LANGUAGES {
        title = phrases.button.find(title).map_or(title, |it| &title[..it.start()]);
    }
    // A list may number its headings: `1. Example 1`.
    let listed = title.split_once(". ").filter(|(number, _)| number.parse::<u32>().is_ok());
    let title = listed.map_or(title, |(_, rest)| rest).trim_matches(is_mark);
    let words = title.trim_end_matches(|c: char| c.is_numeric());
    let number = title[words.len()..].parse().ok();
    let words = words.trim_matches(is_mark).split_whitespace().collect::<Vec<_>>().join(" ");
    LANGUAGES.iter().find_map(|phrases| {
        let roles = [
            (&phrases.input, Role::Input),
            (&phrases.output, Role::Output),
            (&phrases.sample_input, Role::SampleInput),
            (&phrases.sample_output, Role::SampleOutput),
            (&phrases.examples, Role::Examples),
            (&phrases.story, Role::Story),
            (&phrases.other_heading, Role::Other),
        ];
        let (_, role) = roles.into_iter().find(|(heading, _)| heading.is_match(&words))?;
        // A sample may hold a line such as `note` or `Task 2`.
        let is_plain = line.starts_with(|c: char| c.is_ascii_lowercase())
            || number.is_some()
                && line.starts_with(|c: char| c.is_ascii_alphabetic())
                && !words.to_lowercase().contains("explanation");
        (!(is_plain && matches!(role, Role::Story | Role::Other))).then(|| Section {
            number,
            language: Some(phrases.language),
            ..Section::new(role, title, line)
        })
    })
}

/// "Input" heads the input's description at first, and a sample's input later.
fn settle_roles(sections: &mut [Section]) {
    let (mut described, mut has_examples) = (Vec::new(), false);
    for section in sections {
        let first = section.blocks.iter().find(|it| !it.is_blank()).and_then(Block::line);
        let is_prose = first.is_some_and(|line| says(line, |it| &it.prose));
        let was_described = |role| described.contains(&(role, section.language));
        match section.role {
            Role::Story => has_examples = false,
            Role::Examples => has_examples = true,
            // On a line of its own, the label would be a heading again to whatever reads the text.
            Role::Input | Role::Output
                if !has_examples && first.is_some_and(|it| STREAM.is_match(it)) =>
            {
                if let Some(Block::Line(name)) = section.blocks.iter_mut().find(|it| !it.is_blank())
                {
                    *name = format!("{}: {}", std::mem::take(&mut section.title), name.trim());
                }
                (section.role, section.language) = (Role::Other, None);
            }
            role @ (Role::Input | Role::Output) => {
                let is_repeated = was_described(role)
                    && (has_examples || was_described(Role::Output) && !is_prose);
                if section.number.is_some() || is_repeated || has_examples && !is_prose {
                    section.role =
                        if role == Role::Input { Role::SampleInput } else { Role::SampleOutput };
                } else {
                    has_examples = false;
                    if !was_described(role) {
                        described.push((role, section.language));
                    }
                }
            }
            _ => {}
        }
    }
}
