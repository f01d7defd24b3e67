//! Which file names belong to one problem of an assignment.

use std::ops::Range;

use globset::GlobSet;
use unicode_normalization::UnicodeNormalization;

use super::copies::{copy_of, stem, without_txt};

/// The files that one problem takes.
#[derive(Debug, Clone)]
pub struct Wanted {
    pub title: String,
    /// Its names, in lower case and without spaces or punctuation. With none, it takes every file.
    keys: Vec<String>,
    /// If present, nothing else counts.
    patterns: Option<GlobSet>,
}

/// How surely a name means the problem, the weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// `hw3_maze_final.c`
    AmongOtherWords,
    Pattern,
    /// `Maze.java` or `maze/`
    Name,
}

/// Of two problems' claims on a file, the greater wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    pub fit: Fit,
    /// The place in the path of the part that fits, so that `maze.zip/zorder.c` is for zorder.
    depth: usize,
    /// The length of the name that fits, so that `my_sum2.c` is for sum2 and not for sum.
    length: usize,
}

impl Wanted {
    pub fn new(title: &str, other_names: &[&str], patterns: Option<GlobSet>) -> Self {
        let keys = other_names.iter().chain([&title]).map(|name| key(name)).collect();
        Self { title: title.into(), keys, patterns }
    }

    /// For the only problem that there is.
    pub fn everything(title: &str) -> Self {
        Self { title: title.into(), keys: Vec::new(), patterns: None }
    }

    /// Whether the assignment says which files it takes, so that no other may be guessed.
    pub fn is_stated(&self) -> bool {
        self.patterns.is_some()
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.keys.contains(&key(name))
    }

    /// This problem's claim on the file whose path has these `parts`. Only its exact name counts
    /// in the first `wrappers` of them.
    pub fn claim(&self, parts: &[String], wrappers: usize) -> Option<Claim> {
        if self.keys.is_empty() {
            return Some(Claim { fit: Fit::Name, depth: 0, length: 0 });
        }
        let claim_at = |depth: usize| {
            let part = &parts[depth];
            let (bare, stem) = (without_txt(part), stem(part));
            let original = copy_of(stem).0;
            let is_name = original == stem && (self.is_called(stem) || self.is_called(part));
            let (fit, length) = match &self.patterns {
                Some(patterns) => {
                    let mut paths = (0..=depth).map(|start| parts[start..=depth].join("/"));
                    let first_name = format!("{original}{}", &bare[stem.len()..]);
                    let is_match = |name: &str| patterns.is_match(name);
                    let is_spelled = is_match(stem) || paths.any(|path| is_match(&path));
                    if !is_spelled && !is_match(&first_name) {
                        return None;
                    }
                    (if is_name { Fit::Name } else { Fit::Pattern }, usize::from(is_spelled))
                }
                None if is_name => (Fit::Name, 0),
                // `sum (2).c` is for sum2 only if there is no sum.
                None => match self.place_in(original) {
                    Some(place) => (Fit::AmongOtherWords, place.len()),
                    None => (Fit::AmongOtherWords, self.place_in(stem).map(|_| 0)?),
                },
            };
            (depth >= wrappers || fit == Fit::Name).then_some(Claim { fit, depth, length })
        };
        (0..parts.len()).filter_map(claim_at).max()
    }

    /// Where `name` has this problem's name as whole words.
    pub fn place_in(&self, name: &str) -> Option<Range<usize>> {
        let words = words(name);
        let runs = (0..words.len()).flat_map(|first| {
            let start = words[first].start;
            words[first..].iter().map(move |last| start..last.end)
        });
        runs.filter(|run| self.is_called(&name[run.clone()])).max_by_key(Range::len)
    }
}

fn key(name: &str) -> String {
    name.nfc().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `hw3_MazeSolver` has the words `hw`, `3`, `Maze` and `Solver`.
fn words(name: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, letter) in name.char_indices() {
        let goes_on = previous.is_alphanumeric()
            && previous.is_numeric() == letter.is_numeric()
            && !(previous.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.end = at + letter.len_utf8(),
            _ => words.push(at..at + letter.len_utf8()),
        }
        previous = letter;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_fits_in_any_spelling_but_only_as_whole_words() {
        for (title, path, fit) in [
            ("zorder", "Z_Order.java", Some(Fit::Name)),
            ("maze", "hw/MAZE/src/main.c", Some(Fit::Name)),
            ("maze", "hw3_MazeSolver (1).java", Some(Fit::AmongOtherWords)),
            ("미로", "김철수_미로.py", Some(Fit::AmongOtherWords)),
            ("maze", "maze.c.txt", Some(Fit::Name)),
            ("sum2", "sum (2).c", Some(Fit::AmongOtherWords)),
            ("maze", "amazed.c", None),
            ("p1", "p10.c", None),
            ("c", "main.c", None),
        ] {
            let parts: Vec<_> = path.split('/').map(String::from).collect();
            let claim = Wanted::new(title, &[], None).claim(&parts, 0);
            assert_eq!(claim.map(|claim| claim.fit), fit, "{path}");
        }
    }
}
