//! Answers in brief, to tell which are common and which are rare.

use std::collections::HashMap;
use std::hash::Hash;

use crate::error::Result;
use crate::model::KIB;
use crate::system::Blob;

/// Answers are told apart by so many bytes, and by their lengths.
const COMPARED: u64 = 256 * KIB;
const SHOWN_CHARACTERS: usize = 32;
/// Fewer cases say nothing about a set's balance.
const FEWEST_JUDGED: usize = 10;
/// A case is large if the largest has at most this many times its bytes.
const LARGE_WITHIN: u64 = 4;

#[derive(Debug, Clone)]
pub struct Answer {
    /// Equal for answers that say the same. Many test cases in one file, of which nearly all have
    /// one answer, say no more than one of them does.
    pub key: blake3::Hash,
    /// The start of what it says, on one line.
    pub gist: String,
    /// The start of its text, on one line.
    pub start: String,
}

impl Answer {
    pub fn of(answer: &Blob) -> Result<Self> {
        let head = answer.head(COMPARED)?;
        let lines = head.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let usual = most_common(lines.clone()).filter(|(_, count)| count * 10 >= lines.count() * 9);
        let (said, length) = match usual {
            Some((line, _)) => {
                (line, if line.len() < head.len() / 2 { 0 } else { answer.size()? / COMPARED })
            }
            None => (&head[..], answer.size()?),
        };
        let key = blake3::Hasher::new().update(said).update(&length.to_le_bytes()).finalize();
        Ok(Self { key, gist: one_line(said), start: one_line(&head) })
    }

    /// Its first word, where all ordinary numbers count as one word. A problem's special outcomes
    /// are mostly words, 0 or -1.
    pub fn kind(&self) -> &str {
        let word = self.gist.split(' ').next().unwrap_or_default();
        match word.trim_end_matches('…').parse::<f64>() {
            Ok(number) if number != 0.0 && number != -1.0 && word.contains(char::is_numeric) => "1",
            _ => word,
        }
    }
}

fn one_line(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(&text[..text.len().min(8 * SHOWN_CHARACTERS)]);
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

pub fn tally<T: Eq + Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn most_common<T: Eq + Hash>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    tally(items).into_iter().max_by_key(|(_, count)| *count)
}

/// Says so if one answer fills most of a set, or most of its large cases. Each case is the length
/// of its input, and its answer.
pub fn imbalance(cases: &[(u64, &Answer)]) -> Option<String> {
    let largest = cases.iter().map(|(bytes, _)| *bytes).max()?;
    let scopes = [(0, "cases"), (largest / LARGE_WITHIN, "largest cases")];
    scopes.into_iter().find_map(|(least, name)| {
        let answers = cases.iter().filter(|(bytes, _)| *bytes >= least).map(|(_, answer)| answer);
        let (counts, all) = (tally(answers.clone().map(|it| it.key)), answers.clone().count());
        let usual = answers.max_by_key(|answer| counts[&answer.key])?;
        let count = counts[&usual.key];
        // A fair share is a half of two answers and a third of more, and a little over is no fault.
        let is_crowded = if counts.len() > 2 { count * 2 > all } else { count * 3 > all * 2 };
        (all >= FEWEST_JUDGED && is_crowded && !usual.gist.is_empty())
            .then(|| format!("{count} of the {all} {name} have the answer `{}`", usual.gist))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(text: &str) -> Answer {
        Answer::of(&text.as_bytes().to_vec().into()).unwrap()
    }

    #[test]
    fn a_file_whose_test_cases_nearly_all_agree_counts_as_that_one_answer() {
        assert_eq!(answer(&("NO\n".repeat(20) + "YES\n")).key, answer("NO").key);
        assert_ne!(answer("NO\nYES\n").key, answer("NO\n").key);
        let kinds = ["17\n", "2.5 8", "-1\n", "YES\n1 2\n", "inf"].map(answer);
        assert_eq!(kinds.each_ref().map(Answer::kind), ["1", "1", "-1", "YES", "inf"]);
    }

    #[test]
    fn small_cases_do_not_make_up_for_large_ones_that_all_agree() {
        let (yes, no) = (answer("YES"), answer("NO"));
        let found = imbalance(&[[(5, &yes); 10], [(900, &no); 10]].concat());
        assert_eq!(found.unwrap(), "10 of the 10 largest cases have the answer `NO`");
        assert_eq!(imbalance(&[(900, &yes), (900, &no)].repeat(10)), None);
    }
}
