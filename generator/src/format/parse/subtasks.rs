//! The subtasks that follow a format's rules. They are split off before the rest is parsed.

use super::lexer;
use crate::format::error::FormatError;

const EXAMPLE: &str = "`subtask small 20:`, with `n <= 10` indented below it";
const MOST_SUBTASKS: usize = 50;

/// A part of a problem that has its own points, and rules beyond the format's.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Subtask {
    /// English letters, digits, `_` and `-`, so that it can name a folder.
    pub name: String,
    /// Earned by passing every case that meets its rules.
    pub points: f64,
    /// None for a subtask that takes every legal input.
    pub rules: Vec<String>,
    /// The line of each rule in the format's text.
    pub(crate) lines: Vec<usize>,
}

/// The length of the text before the first subtask, and the subtasks.
pub(in crate::format) fn split(text: &str) -> Result<(usize, Vec<Subtask>), FormatError> {
    let (mut start, mut headers, mut is_past_where) = (text.len(), Vec::new(), false);
    // Only the subtasks' rules are kept, each on its own line number.
    let mut rules = String::new();
    for (number, (offset, line)) in (1..).zip(raw_lines(text)) {
        let code = line.split('#').next().unwrap_or_default().trim();
        is_past_where |= code.trim_end_matches(':').trim_end() == "where";
        if is_header(code) && (is_past_where || code.ends_with(':')) {
            if !is_past_where {
                let cause = "subtasks come last, after `where` and the rules of the whole problem";
                return Err(FormatError::new(number, cause));
            }
            start = start.min(offset);
            let heading = code.split(':').next().unwrap_or_default();
            let indent = lexer::line(number, &line[..line.len() - line.trim_start().len()])?.indent;
            headers.push((number, indent, header(number, heading, &headers)?));
            // A rule may follow the colon.
            rules += line.split_once(':').filter(|_| code.contains(':')).map_or("", |it| it.1);
        } else if !headers.is_empty() {
            rules += line;
        }
        rules.push('\n');
    }
    for line in lexer::lines(&rules)? {
        let Some((number, indent, subtask)) = headers.iter_mut().rfind(|it| it.0 <= line.number)
        else {
            continue;
        };
        if line.number > *number && line.indent <= *indent {
            let cause = format_args!(
                "indent this rule if it is of the subtask {}, or else move it above the subtasks",
                subtask.name
            );
            return Err(FormatError::new(line.number, cause).example(EXAMPLE));
        }
        subtask.rules.push(line.text);
        subtask.lines.push(line.number);
    }
    Ok((start, headers.into_iter().map(|(.., subtask)| subtask).collect()))
}

/// Each line with its offset, whichever way the lines end.
fn raw_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split('\n').flat_map(|it| it.strip_suffix('\r').unwrap_or(it).split('\r'));
    lines.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

/// A value may be called `subtask` too, and a rule about it goes on with a sign or with `is`.
fn is_header(code: &str) -> bool {
    let mut words = code.split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("subtask"))
        && words.next().is_some_and(|name| name != "is" && name.starts_with(char::is_alphanumeric))
}

fn header(
    number: usize,
    heading: &str,
    earlier: &[(usize, usize, Subtask)],
) -> Result<Subtask, FormatError> {
    let fault = |cause: &str| FormatError::new(number, cause).example(EXAMPLE);
    let [_, name, points] = heading.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(fault("a subtask has a name of one word, and then its points"));
    };
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    if name.len() > 64 || !name.chars().all(is_allowed) {
        return Err(fault("a subtask's name is up to 64 English letters, digits, `_` and `-`"));
    }
    let points = points.parse().ok().filter(|points| (0.0..=1e9).contains(points));
    let points = points.ok_or_else(|| fault("a subtask's points are a number from 0 to 10^9"))?;
    if let Some((line, ..)) = earlier.iter().find(|it| it.2.name.eq_ignore_ascii_case(name)) {
        let cause = format_args!("line {line} already has a subtask called {name}; rename one");
        return Err(FormatError::new(number, cause));
    }
    if earlier.len() == MOST_SUBTASKS {
        let cause = format_args!("there are over {MOST_SUBTASKS} subtasks");
        return Err(FormatError::new(number, cause));
    }
    Ok(Subtask { name: name.into(), points, rules: Vec::new(), lines: Vec::new() })
}
