//! What a wrong output shows by itself, in any language.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::iter::repeat;

use super::replayer::Replayer;
use crate::check::PossibleAnswers;
use crate::error::Result;
use crate::model::{Diagnosis, FaultKind, MIB, Verdict};
use crate::system::Blob;

const LARGEST_COMPARED: u64 = 16 * MIB;
const LONGEST_QUOTE: usize = 40;

/// What `find` sees in `output`, if it sees the same in the program's every other wrong output.
pub fn agreed(
    replayer: &Replayer,
    output: &Blob,
    find: impl Fn(&Texts) -> Option<Diagnosis>,
) -> Result<Option<Diagnosis>> {
    let found = Texts::read(&replayer.data.answer, output)?.as_ref().and_then(&find);
    let allows_text =
        replayer.subject.case.checker_args.iter().any(|it| PossibleAnswers::is_flag(it));
    let Some(found) = found.filter(|it| !(allows_text && it.kind == FaultKind::ExtraText)) else {
        return Ok(None);
    };
    let is_same = |own: Diagnosis| {
        own.kind == found.kind && (own.kind != FaultKind::OffByOne || own.cause == found.cause)
    };
    for case in replayer.subject.also_wrong {
        let other = replayer.on(case, Verdict::WrongAnswer)?;
        let run = other.as_judged()?.execution;
        let texts = Texts::read(&other.data.answer, &run.stdout)?;
        if texts.is_some_and(|texts| !find(&texts).is_some_and(is_same)) {
            return Ok(None);
        }
    }
    Ok(Some(found))
}

/// A pattern that says how the values are wrong, but not why.
pub fn pattern(replayer: &Replayer, output: &Blob) -> Result<Option<Diagnosis>> {
    let is_order_fixed = replayer.scheduler.tests.protocol.checkers.is_empty();
    agreed(replayer, output, |texts| {
        // One small number is often next to the right one by chance.
        let is_alone = replayer.subject.also_wrong.is_empty() && texts.wrong_tokens().count() == 1;
        texts.pattern(is_order_fixed).filter(|found| !is_alone || found.kind != FaultKind::OffByOne)
    })
}

pub struct Texts {
    answer: String,
    output: String,
    /// The length of the whole lines with which both begin. Most patterns need not look at those.
    shared: usize,
}

impl Texts {
    pub fn read(answer: &Blob, output: &Blob) -> Result<Option<Self>> {
        if answer.size()?.max(output.size()?) > LARGEST_COMPARED {
            return Ok(None);
        }
        let text = |blob: &Blob| -> Result<String> {
            Ok(String::from_utf8_lossy(&blob.head(LARGEST_COMPARED)?).into_owned())
        };
        Ok(Some(Self::new(text(answer)?, text(output)?)))
    }

    fn new(answer: String, output: String) -> Self {
        let pairs = answer.split_inclusive('\n').zip(output.split_inclusive('\n'));
        let equal = pairs.take_while(|(due, said)| due == said && due.ends_with('\n'));
        Self { shared: equal.map(|(line, _)| line.len()).sum(), answer, output }
    }

    /// The answer and the output, from the first line in which they differ.
    fn rest(&self) -> [&str; 2] {
        [&self.answer, &self.output].map(|text| &text[self.shared..])
    }

    /// The positions at which the output lacks the answer's token.
    pub fn wrong_tokens(&self) -> impl Iterator<Item = usize> {
        let answer = self.answer.split_whitespace().map(Some).chain(repeat(None));
        let output = self.output.split_whitespace().map(Some).chain(repeat(None));
        let pairs = answer.zip(output).take_while(|pair| *pair != (None, None));
        pairs.enumerate().filter_map(|(at, (due, said))| (due != said).then_some(at))
    }

    /// The values are right, and are printed wrongly.
    pub fn layout(&self) -> Option<Diagnosis> {
        self.extra_text().or_else(|| self.missing_spaces()).or_else(|| self.floats())
    }

    fn missing_spaces(&self) -> Option<Diagnosis> {
        let [answer, output] = self.rest().map(str::split_whitespace);
        let is_joined = output.clone().flat_map(str::chars).eq(answer.clone().flat_map(str::chars))
            && output.count() < answer.count();
        let remedy = "print a space or a newline after each value".into();
        is_joined.then(|| Diagnosis { remedy, ..Diagnosis::of_kind(FaultKind::MissingSpaces) })
    }

    /// Such as `5.0` for 5, or `1.23457e+08` for 123456789.
    fn floats(&self) -> Option<Diagnosis> {
        let [answer, output] = self.rest().map(str::split_whitespace);
        let is_float_of = |(due, said): (&str, &str)| {
            let (due, value) = (due.parse::<i128>().ok()? as f64, said.parse::<f64>().ok()?);
            let precision = if said.contains(['e', 'E']) { 1e-5 } else { 1e-15 };
            Some(said.contains(['.', 'e', 'E']) && (value - due).abs() <= due.abs() * precision)
        };
        let mut wrong = answer.clone().zip(output.clone()).filter(|(due, said)| due != said);
        let (due, said) = wrong.clone().next()?;
        let fits =
            wrong.all(|it| is_float_of(it) == Some(true)) && answer.count() == output.count();
        let kind = FaultKind::FloatForInteger;
        let cause = format!("{}: {said:.LONGEST_QUOTE$} for {due}", kind.meaning());
        let remedy =
            "compute in integers: pow, sqrt and Python's / give floats, and // does not".into();
        fits.then(|| Diagnosis { remedy, ..Diagnosis::new(kind, cause) })
    }

    /// Such as `1234.57` for 1234.5678.
    fn few_digits(&self) -> Option<Diagnosis> {
        let number = |word: &str| word.parse::<f64>().ok();
        let [answer, output] =
            self.rest().map(|it| it.split_whitespace().map(number).collect::<Option<Vec<_>>>());
        let (answer, output) = (answer?, output?);
        let rounded = answer.iter().filter_map(|due| number(&format!("{due:.5e}")));
        let fits = self.answer.contains('.') && answer != output && rounded.eq(output);
        let remedy = "print more digits; in C++, cout << fixed << setprecision(10)".into();
        fits.then(|| Diagnosis { remedy, ..Diagnosis::of_kind(FaultKind::FewDigits) })
    }

    /// Every line of the answer is there, in order, and all else has words that the answer lacks.
    fn extra_text(&self) -> Option<Diagnosis> {
        let has_letter = |word: &&str| word.contains(char::is_alphabetic);
        let known = LazyCell::new(|| {
            words(&self.answer).filter(has_letter).map(str::to_lowercase).collect::<HashSet<_>>()
        });
        let is_foreign = |word: &str| {
            has_letter(&word)
                && word.parse::<f64>().is_err()
                && !known.contains(&word.to_lowercase())
        };
        let [answer, output] = self.rest();
        // A line of debugging may end just as the next line of the answer does.
        let first_extra = |allows_prefix: bool| {
            let (mut due, mut first) = (lines(answer).peekable(), None);
            for line in lines(output) {
                if due
                    .next_if(|&expected| line == expected || words(line).eq(words(expected)))
                    .is_some()
                {
                    continue;
                }
                let said: Vec<_> = words(line).collect();
                said.iter().find(|word| is_foreign(word))?;
                due.next_if(|expected| {
                    allows_prefix && said.ends_with(&Vec::from_iter(words(expected)))
                });
                first = first.or(Some(line));
            }
            first.filter(|_| due.next().is_none() && lines(&self.answer).next().is_some())
        };
        let extra = first_extra(false).or_else(|| first_extra(true))?;
        Some(Self::with_extra("with a prompt or debugging text", extra))
    }

    /// A problem with a checker of its own may take any order.
    fn pattern(&self, is_order_fixed: bool) -> Option<Diagnosis> {
        self.numbers()
            .or_else(|| self.few_digits())
            .or_else(|| self.order().filter(|_| is_order_fixed))
            .or_else(|| self.preamble())
    }

    /// Debugging may print bare numbers, which only their place tells from the answer.
    fn preamble(&self) -> Option<Diagnosis> {
        let mut extra = lines(&self.output);
        let is_suffix = lines(&self.answer).rev().all(|line| extra.next_back() == Some(line));
        let known = HashSet::<_>::from_iter(lines(&self.answer).take_while(|_| is_suffix));
        let first = extra.take_while(|_| !known.is_empty()).find(|line| !known.contains(line))?;
        Some(Self::with_extra("after other lines", first))
    }

    fn with_extra(where_it_is: &str, extra: &str) -> Diagnosis {
        let quote: String = extra.chars().take(LONGEST_QUOTE).collect();
        let cause = format!("the answer is there, but {where_it_is}: \"{quote}\"");
        let remedy = "print nothing but the answer; debugging can go to standard error".into();
        Diagnosis { remedy, ..Diagnosis::new(FaultKind::ExtraText, cause) }
    }

    pub fn numbers(&self) -> Option<Diagnosis> {
        let [mut answer, mut output] = self.rest().map(words);
        let earlier = words(&self.answer[..self.shared]).filter(|it| it.parse::<i128>().is_ok());
        let (mut differences, mut right) = (BTreeSet::new(), earlier.take(2).count());
        let (mut wrong, mut is_past_int) = (0, true);
        for expected in answer.by_ref() {
            let (actual, number) = (output.next()?, expected.parse::<i128>());
            if expected == actual {
                right += usize::from(number.is_ok());
                continue;
            }
            let (expected, actual) = (number.ok()?, actual.parse::<i128>().ok()?);
            is_past_int &= i32::try_from(expected).is_err();
            let is_telling = |by: &i128| by % (1 << 32) == 0 || [1, -1].contains(by);
            differences.insert(actual.checked_sub(expected).filter(is_telling)?);
            wrong += 1;
        }
        if output.next().is_some() || differences.is_empty() || differences.contains(&0) {
            return None;
        }
        if differences.iter().all(|difference| difference % (1 << 32) == 0) {
            let remedy = if is_past_int { "the answer needs a 64-bit type" } else { "" }.into();
            return Some(Diagnosis { remedy, ..Diagnosis::of_kind(FaultKind::WrappedOutput) });
        }
        // One right number may be a count that comes before a list of positions.
        let way = match Vec::from_iter(differences)[..] {
            _ if right > 1 || right == 1 && wrong < 2 => return None,
            [1] => "more",
            [-1] => "less",
            _ => return None,
        };
        let cause = format!("off by one: each wrong number is 1 {way} than the answer's");
        Some(Diagnosis::new(FaultKind::OffByOne, cause))
    }

    fn order(&self) -> Option<Diagnosis> {
        fn sorted<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
            let mut parts: Vec<_> = parts.collect();
            parts.sort_unstable();
            parts
        }
        let [answer, output] = self.rest();
        // Sorting a million lines is slow, and a sum tells most texts apart.
        let sum = |text| words(text).flat_map(str::bytes).map(u64::from).sum::<u64>();
        if sum(answer) != sum(output) || words(answer).eq(words(output)) {
            return None;
        }
        let is_shuffled = |(expected, actual)| sorted(words(expected)) == sorted(words(actual));
        let part = if sorted(lines(answer)) == sorted(lines(output)) {
            "lines"
        } else if lines(answer).count() == lines(output).count()
            && lines(answer).zip(lines(output)).all(is_shuffled)
        {
            "values"
        } else {
            return None;
        };
        Some(Diagnosis::new(FaultKind::WrongOrder, format!("the right {part} in another order")))
    }
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// A prompt may run into the answer, as in `Enter n:5`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces =
        text.split_whitespace().flat_map(|word| word.split_inclusive([':', '=', '>', '?']));
    pieces.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use FaultKind::*;

    #[test]
    fn each_pattern_is_named_and_a_mere_difference_is_not() {
        for (answer, output, expected) in [
            ("249871106733\n7\n", "763003565\n7\n", Some(WrappedOutput)),
            ("3000000000", "-1294967296", Some(WrappedOutput)),
            ("4 9\n2\n", "5 10\n3\n", Some(OffByOne)),
            ("2\n4 9\n", "2\n3 8\n", Some(OffByOne)),
            ("4 9 2", "5 9 2", None),
            ("4 9", "5 8", None),
            ("a 1\nb 2\n", "b 2\na 1\n", Some(WrongOrder)),
            ("1 2 3", "3 2 1", Some(WrongOrder)),
            ("1 2\n3\n", "1\n2 3\n", None),
            ("5\n", "Enter n:5\n", Some(ExtraText)),
            ("5\n", "수를 입력하세요\nsum = 5\n", Some(ExtraText)),
            ("5\n6\n", "debug 5\n5\ndebug 6\n6\n", Some(ExtraText)),
            ("9\n", "1 2\n3 5\n9\n", Some(ExtraText)),
            ("7\n", "sum 7\n9\n", None),
            ("YES\nNO\n", "YES\nYES\nNO\n", None),
            ("YES\n", "NO\n", None),
            ("1 2\n3\n", "12\n3\n", Some(MissingSpaces)),
            ("5 123456789", "5.0 1.23457e+08", Some(FloatForInteger)),
            ("5", "5.5", None),
            ("0.5 1234.5678", "0.5 1234.57", Some(FewDigits)),
            ("1234.5678", "1234.56", None),
            ("a\nb\n1\n2\n", "a\nb\n2\n1\n", Some(WrongOrder)),
            ("sum\n5\n", "sum\nsum\n5\n", None),
            ("5\n", "5\ndone\n", Some(ExtraText)),
            ("1\n2\n3\n4\n", "1\n2\n4\n5\n", None),
            ("7\n", "", None),
            ("", "done\n", None),
        ] {
            let texts = Texts::new(answer.into(), output.into());
            let found = texts.layout().or_else(|| texts.pattern(true));
            assert_eq!(found.map(|found| found.kind), expected, "{answer:?} {output:?}");
        }
    }
}
