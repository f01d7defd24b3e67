//! What browsers and editors do to a file's name: `leap (1).py` and `leap.py.txt`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::candidates::Item;
use crate::compile::Table;
use crate::model::{Guess, some_of};

/// A browser saves a second `maze.c` as `maze (1).c`. Gives the first's stem, and the number.
pub fn copy_of(stem: &str) -> (&str, u8) {
    let parts = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let copy =
        parts.and_then(|(original, number)| Some((original.trim_end(), number.parse().ok()?)));
    copy.unwrap_or((stem, 0))
}

/// The path without copy numbers, and those numbers. The later of two copies has the greater.
pub fn original(name: &Path) -> (PathBuf, Vec<u8>) {
    let parts = name.iter().map(|part| {
        let part = part.to_string_lossy();
        let (stem, extension) = part.split_at(part.rfind('.').unwrap_or(part.len()));
        let (stem, number) = copy_of(stem);
        (format!("{stem}{extension}"), number)
    });
    parts.unzip()
}

/// Notepad adds `.txt` to a source file's name, and Windows hides it.
pub fn without_txt(name: &str) -> &str {
    let is_source =
        |bare: &str| Table::get().is_ok_and(|it| it.by_extension(bare.as_ref()).is_some());
    match name.rsplit_once('.') {
        Some((bare, last)) if last.eq_ignore_ascii_case("txt") && is_source(bare) => bare,
        _ => name,
    }
}

pub fn stem(name: &str) -> &str {
    let name = without_txt(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Keeps one of each file's copies, under the first's name: the last, unless one `is_stated`.
/// `are_one_work` tells copies from files that only look like them, by their places in `files`.
/// Returns the guess about each file that stands for others.
pub fn keep_latest(
    files: &mut Vec<Item>,
    is_stated: impl Fn(&Item) -> bool,
    are_one_work: impl Fn(&[usize]) -> bool,
) -> Vec<(PathBuf, Guess)> {
    let mut namesakes = BTreeMap::<_, Vec<_>>::new();
    for (place, file) in files.iter().enumerate() {
        namesakes.entry(original(&file.name).0).or_default().push(place);
    }
    let (mut guesses, mut is_kept) = (Vec::new(), vec![true; files.len()]);
    for (name, mut places) in namesakes {
        let is_numbered = |&place: &usize| files[place].name != name;
        if places.len() < 2 || !places.iter().any(is_numbered) || !are_one_work(&places) {
            continue;
        }
        places.sort_by_key(|&place| (is_stated(&files[place]), original(&files[place].name).1));
        let Some(latest) = places.pop() else { continue };
        places.iter().for_each(|&place| is_kept[place] = false);
        if !is_stated(&files[latest]) {
            let shown = |&place: &usize| files[place].shown();
            let (value, earlier) = (shown(&latest), Vec::from_iter(places.iter().map(shown)));
            let detail = format!("{value} is judged, as a later copy of {}", some_of(&earlier));
            guesses
                .push((files[latest].path.clone(), Guess::new("copy", value, detail, "--entry")));
            files[latest].name = name;
        }
    }
    let mut is_kept = is_kept.into_iter();
    files.retain(|_| is_kept.next().unwrap_or(true));
    guesses
}
