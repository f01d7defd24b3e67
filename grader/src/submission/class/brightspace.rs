//! Brightspace dates each upload, and a program's files may come one at a time.

use super::listing::Entry;
use crate::submission::copies::{copy_of, stem};

/// One student's entries as attempts, the earliest first. A file that is handed in again begins an
/// attempt, which keeps the other files of the one before.
pub fn attempts(mut entries: Vec<Entry>) -> Vec<Vec<Entry>> {
    let time = |entry: &Entry| {
        entry.label().map(|label| (label.identity.handed_in, label.owner.to_owned()))
    };
    let file = |entry: &Entry| entry.label().map(|label| label.file.to_owned());
    entries.sort_by_cached_key(time);
    let mut attempts: Vec<Vec<Entry>> = Vec::new();
    for upload in entries.chunk_by(|a, b| time(a) == time(b)) {
        let mut earlier = attempts.last().cloned().unwrap_or_default();
        let (mut attempt, count) = (Vec::new(), earlier.len());
        for entry in upload {
            let original = as_original(entry);
            let is_a_copy = earlier.iter().any(|old| file(old) == file(&original))
                && upload.iter().all(|other| other.name != original.name);
            attempt.push(if is_a_copy { original } else { entry.clone() });
        }
        earlier.retain(|old| attempt.iter().all(|new| file(new) != file(old)));
        if earlier.len() == count {
            attempts.pop();
        }
        attempt.extend(earlier);
        attempts.push(attempt);
    }
    attempts
}

fn as_original(entry: &Entry) -> Entry {
    let (mut original, stem) = (entry.clone(), stem(&entry.name));
    original.name = [copy_of(stem).0, &entry.name[stem.len()..]].concat();
    original
}
