//! Canvas's names, `kim_5512_88001_main.c`, which a course's own `cs_101_20231234_kim.c` resembles.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::listing::Entry;
use crate::model::CourseSystem;
use crate::submission::copies::stem;
use crate::system::{Blob, text};

const MOST_BYTES: u64 = 256 << 10;

/// A course puts one name or number before every file, and Canvas each student's.
pub fn is_download(entries: &[Entry]) -> bool {
    let labels = entries.iter().filter_map(Entry::label);
    let (names, ids): (HashSet<_>, HashSet<_>) = labels
        .filter(|label| label.system == CourseSystem::Canvas)
        .map(|label| (label.identity.name.to_lowercase(), label.identity.id))
        .unzip();
    names.len() > 1 && ids.len() > 1
}

/// The files that may be one student's, and what they say of each other.
pub struct Bundle<'a> {
    /// Each one's own name, and the words in its text.
    files: Vec<(&'a str, HashSet<String>)>,
}

impl<'a> Bundle<'a> {
    pub fn read(entries: &'a [Entry]) -> Self {
        let file = |entry: &'a Entry| {
            let is_plain = entry.path.symlink_metadata().is_ok_and(|it| it.is_file());
            let code =
                is_plain.then(|| text::excerpt(&Blob::File(entry.path.clone()), MOST_BYTES).ok());
            let code = code.flatten().unwrap_or_default();
            let words = code.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it));
            let name = entry.label().map_or(&*entry.name, |label| label.file);
            (name, words.map(String::from).collect())
        };
        Self { files: entries.iter().map(file).collect() }
    }

    /// Without the `-1` that Canvas adds to a file that is handed in again, or the UUID that it
    /// adds from the eighth time on.
    pub fn original_name(&self, name: &str) -> String {
        static AGAIN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.\w+)*)$")
                .expect("a fixed pattern")
        });
        let bare = |name| AGAIN.replace(name, "$1");
        let is_shared = self.files.iter().filter(|(it, _)| bare(it) == bare(name)).count() > 1;
        if is_shared || self.is_mentioned(name, name) { name.into() } else { bare(name).into() }
    }

    /// Whether all files but one are named in another.
    pub fn hangs_together(&self) -> bool {
        let is_loose = |(name, _): &&(&str, _)| !self.is_mentioned(name, &self.original_name(name));
        self.files.iter().filter(is_loose).count() <= 1
    }

    fn is_mentioned(&self, file: &str, called: &str) -> bool {
        self.files.iter().any(|(other, words)| *other != file && words.contains(stem(called)))
    }
}
