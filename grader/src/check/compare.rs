//! Finds the first difference between an answer and an output, streaming.

use std::io;

use memchr::memchr_iter;

use super::pieces::{LONGEST_PIECE, Pieces, is_space};
use super::{Comparison, LineRule};
use crate::error::{During, Result};
use crate::system::Blob;

/// Where the two part, as byte offsets: at two tokens, two runs of spaces, or an end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Difference {
    pub in_answer: u64,
    pub in_output: u64,
}

impl Comparison {
    pub fn first_difference(&self, answer: &Blob, output: &Blob) -> Result<Option<Difference>> {
        let minds_spacing = self.is_space_sensitive || self.line_rule.is_some();
        if output.is_known_to_equal(answer) || (!minds_spacing && output.is_respacing_of(answer)) {
            return Ok(None);
        }
        self.walk(&mut Pieces::new(answer)?, &mut Pieces::new(output)?).during("compare the output")
    }

    fn walk(&self, answer: &mut Pieces, output: &mut Pieces) -> io::Result<Option<Difference>> {
        let here = |answer: &Pieces, output: &Pieces| Difference {
            in_answer: answer.offset(),
            in_output: output.offset(),
        };
        loop {
            skip_identical_tokens(answer, output, self.line_rule.is_some());

            match self.line_rule {
                _ if self.is_space_sensitive => {}
                None => skip_respaced_tokens(answer, output),
                Some(LineRule::Whole) => {}
                Some(_) => skip_lines_equal_when_trimmed(answer, output),
            }

            let spaces = here(answer, output);
            let mut is_misplaced = false;
            if let Some(rule) = self.line_rule.filter(|_| !self.is_space_sensitive) {
                is_misplaced = rule.skip_gap(answer)? != rule.skip_gap(output)?;
            } else if !self.is_space_sensitive {
                answer.skip_spaces()?;
                output.skip_spaces()?;
            } else if !rest_matches(answer, output, true, <[u8]>::eq)? {
                return Ok(Some(spaces));
            }

            let tokens = here(answer, output);
            let (expected, actual) = (answer.take(false)?, output.take(false)?);
            let is_same = match expected.len().max(actual.len()) {
                0 => return Ok(is_misplaced.then_some(spaces)),
                LONGEST_PIECE => {
                    self.same_text(expected, actual)
                        && rest_matches(answer, output, false, |a, b| self.same_text(a, b))?
                }
                _ => self.same_token(expected, actual),
            };
            if !is_same {
                return Ok(Some(tokens));
            } else if is_misplaced {
                return Ok(Some(spaces));
            }
        }
    }
}

/// Right outputs are mostly the answer byte for byte, which is checked at the speed of `memcmp`.
fn skip_identical_tokens(answer: &mut Pieces, output: &mut Pieces, minds_lines: bool) {
    const BLOCK: usize = 256;
    let (expected, actual) = (answer.buffered(), output.buffered());
    let blocks = expected.chunks_exact(BLOCK).zip(actual.chunks_exact(BLOCK));
    let in_blocks = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    let rest = expected[in_blocks..].iter().zip(&actual[in_blocks..]);
    let identical = in_blocks + rest.take_while(|(a, b)| a == b).count();
    // The last token may go on differently.
    if let Some(last_space) = expected[..identical].iter().rposition(|&byte| is_space(byte)) {
        // Whether a run of spaces breaks the line can only be told from all of it.
        let end = if minds_lines {
            expected[..last_space].iter().rposition(|&byte| !is_space(byte)).map_or(0, |at| at + 1)
        } else {
            last_space + 1
        };
        answer.advance(end);
        output.advance(end);
    }
}

/// The next most common right output has a space at the end of each line, or CRLF. This passes over
/// such differences eight bytes at a time. Both streams must stand between two tokens, and do after.
fn skip_respaced_tokens(answer: &mut Pieces, output: &mut Pieces) {
    let (expected, actual) = (answer.buffered(), output.buffered());
    let word = |bytes: &[u8], at: usize| Some(u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let (mut in_answer, mut in_output, mut settled) = (0, 0, (0, 0));
    while let (Some(left), Some(right)) = (word(expected, in_answer), word(actual, in_output)) {
        let same = (left ^ right).trailing_zeros() as usize / 8;
        (in_answer, in_output) = (in_answer + same, in_output + same);
        if left == right {
            continue;
        }
        let is_between_tokens = in_answer == settled.0 || is_space(expected[in_answer - 1]);
        match (is_space(expected[in_answer]), is_space(actual[in_output])) {
            (true, true) => {}
            (true, false) | (false, true) if is_between_tokens => {}
            _ => break,
        }
        while expected.get(in_answer).is_some_and(|&byte| is_space(byte)) {
            in_answer += 1;
        }
        while actual.get(in_output).is_some_and(|&byte| is_space(byte)) {
            in_output += 1;
        }
        settled = (in_answer, in_output);
    }
    answer.advance(settled.0);
    output.advance(settled.1);
}

/// The same for the rules that mind lines. Both streams must stand at the end of a token, and do after.
fn skip_lines_equal_when_trimmed(answer: &mut Pieces, output: &mut Pieces) {
    /// Each whole line without its last spaces, and where that ends.
    fn lines(bytes: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
        memchr_iter(b'\n', bytes).scan(0, |next, feed| {
            let start = std::mem::replace(next, feed + 1);
            let last = bytes[start..feed].iter().rposition(|&byte| !is_space(byte));
            let end = start + last.map_or(0, |at| at + 1);
            Some((&bytes[start..end], end))
        })
    }
    let (expected, actual) = (answer.buffered(), output.buffered());
    // From within a line, each of its tokens would search for its end again.
    let ends_line =
        |bytes: &[u8]| bytes.iter().take_while(|&&it| is_space(it)).any(|&it| it == b'\n');
    if ends_line(expected) && ends_line(actual) {
        let equal = lines(expected).zip(lines(actual)).take_while(|(a, b)| a.0 == b.0);
        let last = equal.filter(|(line, _)| !line.0.is_empty()).last();
        let (in_answer, in_output) = last.map_or((0, 0), |(a, b)| (a.1, b.1));
        answer.advance(in_answer);
        output.advance(in_output);
    }
}

/// Compares the runs at hand piece by piece, to their ends.
fn rest_matches(
    answer: &mut Pieces,
    output: &mut Pieces,
    of_spaces: bool,
    is_same: impl Fn(&[u8], &[u8]) -> bool,
) -> io::Result<bool> {
    loop {
        let (expected, actual) = (answer.take(of_spaces)?, output.take(of_spaces)?);
        if !is_same(expected, actual) {
            return Ok(false);
        }
        if expected.len() < LONGEST_PIECE {
            return Ok(true);
        }
    }
}
