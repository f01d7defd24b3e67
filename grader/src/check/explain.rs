//! Puts a wrong answer into words.

use std::io::{self, BufReader, Read};

use unicode_normalization::UnicodeNormalization;

use super::compare::Difference;
use super::comparison::number;
use super::pieces::{LONGEST_PIECE, Pieces, is_space};
use super::window::{Window, start_of};
use super::{Comparison, LineRule, PossibleAnswers, invisible};
use crate::error::{During, Result};
use crate::system::Blob;

const LONGEST_QUOTE: usize = 40;

/// Why the built-in comparison with these `flags` rejects the output, if it does.
pub fn rejection(
    flags: &[String],
    input: &Blob,
    answer: &Blob,
    output: &Blob,
) -> Result<Option<(String, [Window; 2])>> {
    let comparison = Comparison::from_flags(flags)?;
    let Some(difference) = comparison.first_difference(answer, output)? else { return Ok(None) };
    match PossibleAnswers::from_flags(flags) {
        Some(possible) if output.size()? > 0 && PossibleAnswers::can_read(answer, output)? => {
            let Some(found) = possible.mismatch(&comparison, [input, answer, output])? else {
                return Ok(None);
            };
            let in_answer = Window::around(answer, found.place.in_answer)?;
            Ok(Some((found.detail, [in_answer, Window::around(output, found.place.in_output)?])))
        }
        _ => describe(&comparison, answer, output, difference).map(Some),
    }
}

/// One line on the first difference, and the windows on the answer and the output around it.
pub(super) fn describe(
    comparison: &Comparison,
    answer: &Blob,
    output: &Blob,
    difference: Difference,
) -> Result<(String, [Window; 2])> {
    let in_answer = Window::around(answer, difference.in_answer)?;
    let in_output = Window::around(output, difference.in_output)?;
    let (expected, actual) = (in_answer.run(), in_output.run());
    let shared = SharedStart::of(comparison, answer, output, difference)?;
    let at_parting = [
        Window::around(answer, difference.in_answer + shared.bytes)?,
        Window::around(output, difference.in_output + shared.bytes)?,
    ];
    // Long tokens can part beyond what a quotation of their starts would show.
    let is_deep = shared.bytes > LONGEST_QUOTE as u64 * 3 / 4;

    let place = match in_output.earlier_tokens {
        0 => format!("line {}", in_output.line),
        earlier => format!("line {}, token {}", in_output.line, earlier + 1),
    };
    let mut detail = match (expected, actual) {
        (_, []) if difference.in_output == 0 => {
            format!("printed nothing; expected {}", quote(expected))
        }
        (_, []) => format!(
            "the output ends early: expected {} on line {}",
            quote(expected),
            in_answer.line
        ),
        ([], _) => format!("{place}: expected the end of the output, got {}", quote(actual)),
        _ if is_deep => {
            let [expected, actual] = at_parting.each_ref().map(|window| {
                let part = [window.lead_in(LONGEST_QUOTE / 2), window.rest_of_token()].concat();
                quote(&["…".as_bytes(), &part].concat())
            });
            let character = shared.characters + 1;
            format!("{place}, character {character}: expected {expected}, got {actual}")
        }
        _ => format!("{place}: expected {}, got {}", quote(expected), quote(actual)),
    };

    let passes = |lenient: Comparison| -> Result<bool> {
        Ok(lenient != *comparison && lenient.first_difference(answer, output)?.is_none())
    };
    let by_value = Comparison { absolute_tolerance: Some(0.0), ..*comparison };
    let remark = if passes(Comparison { is_space_sensitive: false, ..*comparison })? {
        Some("only the spacing differs".into())
    } else if passes(Comparison { line_rule: None, ..*comparison })? {
        let has_same_lines =
            passes(Comparison { line_rule: Some(LineRule::Numbers), ..*comparison })?;
        let what = if has_same_lines { "spacing differs" } else { "line breaks differ" };
        Some(format!("only the {what}"))
    } else if passes(Comparison { is_case_sensitive: false, ..*comparison })? {
        Some("only letter case differs".into())
    } else if significant(expected) == significant(actual) && passes(by_value)? {
        Some("only the number format differs".into())
    } else {
        let [in_answer, in_output] = at_parting.each_ref().map(Window::rest_of_token);
        invisible::remark(in_answer, in_output).or_else(|| remark_on(comparison, expected, actual))
    };
    detail.extend(remark.map(|remark| format!("; {remark}")));
    Ok((detail, if is_deep { at_parting } else { [in_answer, in_output] }))
}

/// The whole characters that two differing tokens start with alike.
#[derive(Default)]
struct SharedStart {
    bytes: u64,
    characters: u64,
}

impl SharedStart {
    fn of(comparison: &Comparison, answer: &Blob, output: &Blob, at: Difference) -> Result<Self> {
        let (answer, output) = (answer.reader()?, output.reader()?);
        Self::read(comparison, answer, output, at).during("read the output again")
    }

    fn read(
        comparison: &Comparison,
        mut answer: impl Read,
        mut output: impl Read,
        at: Difference,
    ) -> io::Result<Self> {
        io::copy(&mut answer.by_ref().take(at.in_answer), &mut io::sink())?;
        io::copy(&mut output.by_ref().take(at.in_output), &mut io::sink())?;
        let mut actual = BufReader::new(output).bytes();
        let (mut shared, mut starts) = (Self::default(), 0);
        // The space stands for the end, which also completes the last character.
        for (offset, expected) in (0..).zip(BufReader::new(answer).bytes().chain([Ok(b' ')])) {
            let expected = expected?;
            if expected & 0xc0 != 0x80 {
                shared = Self { bytes: offset, characters: starts };
                starts += 1;
            }
            let actual = actual.next().transpose()?.unwrap_or(b' ');
            if is_space(expected) || !comparison.same_text(&[expected], &[actual]) {
                break;
            }
        }
        Ok(shared)
    }
}

fn remark_on(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Option<String> {
    if let (Ok(expected), Ok(actual)) = (str::from_utf8(expected), str::from_utf8(actual))
        && expected != actual
        && expected.nfc().eq(actual.nfc())
    {
        return Some("the letters are the same, but Unicode composes them differently".into());
    }
    if expected == actual {
        // Only the starts of very long tokens are at hand.
        return None;
    }
    let (wanted, got) = (number(expected)?, number(actual)?);
    let error = (got - wanted).abs();
    let has = |token: &[u8], marks: &[u8]| token.iter().any(|byte| marks.contains(byte));
    if comparison.has_tolerance() {
        Some(format!("off by {error:.1e}, which is beyond the tolerance"))
    } else if error > 1e-5 * wanted.abs() {
        None
    } else if has(actual, b"eE") && !has(expected, b".eE") {
        Some("the number format differs: a rounded floating-point number, not an integer".into())
    } else {
        has(expected, b".").then(|| "close, but numbers must match exactly here".into())
    }
}

/// Tells apart numbers that differ only beyond a double's precision.
fn significant(token: &[u8]) -> String {
    let mantissa = token.iter().take_while(|byte| !b"eE".contains(byte));
    let digits: String = mantissa.filter(|b| b.is_ascii_digit()).map(|&b| char::from(b)).collect();
    digits.trim_matches('0').into()
}

pub(super) fn quote(run: &[u8]) -> String {
    let text = start_of(run, LONGEST_QUOTE);
    if run.first().is_some_and(|&byte| is_space(byte)) {
        format!("{text:?}")
    } else {
        format!("\"{}\"", invisible::spelled_out(&text))
    }
}

/// The same for outputs that differ only in spacing.
pub fn token_digest(output: &Blob) -> Result<u64> {
    let (mut pieces, mut hasher) = (Pieces::new(output)?, blake3::Hasher::new());
    loop {
        let piece = pieces.skip_spaces().and_then(|()| pieces.take(false));
        let piece = piece.during("read the output again")?;
        if piece.is_empty() {
            let mut digest = [0; 8];
            hasher.finalize_xof().fill(&mut digest);
            return Ok(u64::from_le_bytes(digest));
        }
        hasher.update(piece).update(if piece.len() < LONGEST_PIECE { b" " } else { b"" });
    }
}
