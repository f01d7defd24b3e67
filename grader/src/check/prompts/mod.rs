//! `ignore_prompts`: reads the result out of an output that talks to a person.
//!
//! Looking for the answer in the output would find it in `not leap`, in a menu, and in a repeated
//! input. So the output is read first, and compared afterwards. Its values are its numbers and
//! the phrases of all the problem's answers (`values`). Those in prompts, labels and titles are
//! passed over (`clauses`), and then those that repeat the input (`echo`). What is left must be
//! the answer, with nothing over and nothing negated. An output that is unclear is rejected.

mod atoms;
mod clauses;
mod echo;
#[cfg(test)]
mod tests;
mod values;
mod words;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::atoms::{Atom, Kind, atoms};
use self::clauses::Candidate;
use self::values::{Finder, Input, items};
use super::Comparison;
use super::compare::Difference;
use super::explain::quote;
use crate::error::Result;
use crate::model::{MIB, some_of};
use crate::system::Blob;

const FLAG: &str = "ignore_prompts=";
/// A longer output is compared as it stands, since reading one takes all of it in memory.
const LONGEST_OUTPUT: u64 = 2 * MIB;
/// A problem with more has free text for its answers, and no list of choices.
const MOST_PHRASES: usize = 100;

/// What a problem's answers are made of.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct PossibleAnswers {
    phrases: BTreeSet<String>,
    has_numbers: bool,
    has_several_values: bool,
}

/// Why an output does not give the answer, and where.
pub(super) struct Mismatch {
    pub detail: String,
    pub place: Difference,
}

impl PossibleAnswers {
    pub fn learn(&mut self, answer: &str) {
        let atoms = atoms(answer, &[]);
        self.has_several_values |= items(&atoms).count() > 1;
        for item in items(&atoms) {
            match item {
                [only] if only.kind == Kind::Number => self.has_numbers = true,
                _ if self.phrases.len() < MOST_PHRASES => drop(self.phrases.insert(spelled(item))),
                _ => {}
            }
        }
    }

    /// Among a case's comparison flags, where it is part of all that names a result.
    pub fn flag(&self) -> String {
        format!("{FLAG}{}", serde_json::json!(self))
    }

    pub fn is_flag(flag: &str) -> bool {
        flag.starts_with(FLAG)
    }

    pub(super) fn from_flags(flags: &[String]) -> Option<Self> {
        flags.iter().find_map(|flag| serde_json::from_str(flag.strip_prefix(FLAG)?).ok())
    }

    pub(super) fn can_read(answer: &Blob, output: &Blob) -> Result<bool> {
        Ok(answer.size()?.max(output.size()?) <= LONGEST_OUTPUT)
    }

    pub(super) fn mismatch(
        &self,
        comparison: &Comparison,
        texts: [&Blob; 3],
    ) -> Result<Option<Mismatch>> {
        let read = |blob: &Blob| -> Result<String> {
            Ok(String::from_utf8_lossy(&blob.head(LONGEST_OUTPUT)?).into_owned())
        };
        let [input, answer, output] = texts.map(read);
        Ok(self.compare(comparison, &input?, &answer?, &output?))
    }

    fn compare(
        &self,
        comparison: &Comparison,
        input: &str,
        answer: &str,
        output: &str,
    ) -> Option<Mismatch> {
        let others: Vec<_> = self.phrases.iter().map(|phrase| atoms(phrase, &[])).collect();
        let (given, expected) = (atoms(input, &[]), atoms(answer, &[]));
        let first_words = others.iter().filter_map(|phrase| phrase.first()).chain(expected.first());
        let first_words = first_words.filter(|atom| atom.kind == Kind::Word).map(|atom| atom.text);
        let printed = atoms(output, &Vec::from_iter(first_words));
        let input = Input::new(&given);
        let finder = Finder::new(&expected, &others, self.has_numbers, &input);
        let parts = finder.parts(&printed, &input);
        let setting = echo::Setting {
            parts: &parts,
            input: &input,
            wanted: expected.len(),
            is_single: !self.has_several_values,
            has_words: finder.repeats_input,
        };
        let results = echo::results(clauses::candidates(&parts, &input), &setting);
        first_mismatch(comparison, (answer, &expected), (output, &results))
    }
}

fn first_mismatch(
    comparison: &Comparison,
    (answer, expected): (&str, &[Atom]),
    (output, results): (&str, &[Candidate]),
) -> Option<Mismatch> {
    let actual: Vec<_> = results.iter().flat_map(|result| result.atoms).collect();
    let is_same = |at: usize| {
        let (Some(due), Some(got)) = (expected.get(at), actual.get(at)) else { return false };
        let previous_end =
            at.checked_sub(1).map_or(0, |at| actual[at].offset + actual[at].text.len());
        let between = &output[previous_end..got.offset];
        // Bytes that are not UTF-8 have all become this one letter.
        !due.text.contains(char::REPLACEMENT_CHARACTER)
            && comparison.same_token(due.text.as_bytes(), got.text.as_bytes())
            && is_spaced_alike(comparison, due, got, between)
    };
    let differing = (0..expected.len().max(actual.len())).find(|&at| !is_same(at));
    let denied = results.iter().find(|result| result.is_denied).map(|result| &result.atoms[0]);
    let (due, got) = match differing {
        Some(at) => (expected.get(at), actual.get(at).copied()),
        None => (expected.first(), Some(denied?)),
    };
    let quoted = |text: &str| quote(text.trim().as_bytes());
    let wanted = quoted(&answer.replace(['\r', '\n'], " "));
    let read: Vec<_> = results.iter().map(|result| quoted(&spelled(result.atoms))).collect();
    let detail = match (differing, due, got) {
        (None, ..) => format!("the output has {wanted}, but does not give it as the result"),
        _ if results.is_empty() => format!("expected {wanted}, and found no result in the output"),
        _ if items(expected).count() == 1 && results.len() > 1 => {
            format!("expected {wanted}, and found several possible results: {}", some_of(&read))
        }
        (_, Some(due), Some(got)) if due.text == got.text => "the spacing differs".into(),
        (_, Some(due), Some(got)) if due.text.eq_ignore_ascii_case(got.text) => {
            format!("expected {}, got {}; letter case differs", quoted(due.text), quoted(got.text))
        }
        _ => format!("expected {wanted}; without prompts and labels, got {}", some_of(&read)),
    };
    let place = Difference {
        in_answer: due.map_or(answer.len(), |atom| atom.offset) as u64,
        in_output: got.map_or(output.trim_end().len(), |atom| atom.offset) as u64,
    };
    Some(Mismatch { detail, place })
}

/// `between` is all that was printed since the last result. Where layout counts, a label may still
/// stand before the indentation.
fn is_spaced_alike(comparison: &Comparison, due: &Atom, got: &Atom, between: &str) -> bool {
    if comparison.line_rule.is_none() && !comparison.is_space_sensitive {
        return due.offset == due.gap.len() || due.gap.is_empty() == between.is_empty();
    }
    let indent = |gap: &'_ str| gap.rsplit('\n').next().unwrap_or_default().to_owned();
    let breaks = |text: &str| text.matches('\n').count();
    let has_same_breaks = match between == got.gap {
        true => breaks(due.gap) == breaks(between),
        false => due.offset == due.gap.len() || (breaks(due.gap) > 0) == (breaks(between) > 0),
    };
    has_same_breaks
        && match between == got.gap || got.starts_line() {
            true => indent(due.gap) == indent(got.gap),
            false => !due.starts_line() || got.gap.ends_with(&indent(due.gap)),
        }
}

fn spelled(atoms: &[Atom]) -> String {
    let pieces = atoms.iter().flat_map(|atom| [atom.gap, atom.text]);
    pieces.skip(1).collect()
}
