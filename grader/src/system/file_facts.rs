//! Reads a large file once for each question about it, unless the file changes in between.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::sync::Mutex;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Cache, Shelf, locked};
use crate::error::Result;

/// Smaller files are quick to read again, and too many to keep.
const SMALLEST_KEPT: u64 = 64 << 10;
/// Changes that are further apart than this get different times from the kernel.
const TICK: Duration = Duration::from_millis(20);

/// The device, the inode, the size, the date, and the time of the last change, which no program sets.
type Stamp = (u64, u64, u64, (i64, i64), Duration);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Facts {
    digest: Option<[u8; 32]>,
    has_return: Option<bool>,
    /// Only what this run has asked about is kept for the next.
    #[serde(skip)]
    is_used: bool,
}

static KNOWN: Mutex<BTreeMap<Stamp, Facts>> = Mutex::new(BTreeMap::new());

pub fn digest(file: &File) -> io::Result<blake3::Hash> {
    fact(file, |facts| &mut facts.digest, || hash(file).map(Into::into)).map(Into::into)
}

pub fn hash(reader: impl Read) -> io::Result<blake3::Hash> {
    Ok(blake3::Hasher::new().update_reader(reader)?.finalize())
}

/// `search` tells whether the file has a carriage return.
pub fn has_return(file: &File, search: impl FnOnce() -> io::Result<bool>) -> io::Result<bool> {
    fact(file, |facts| &mut facts.has_return, search)
}

/// Takes up what an earlier run has [kept](keep).
pub fn recall(cache: &Cache, key: blake3::Hash) {
    let kept: Option<Vec<(Stamp, Facts)>> = cache.get(Shelf::Validations, key);
    locked(&KNOWN).extend(kept.into_iter().flatten());
}

pub fn keep(cache: &Cache, key: blake3::Hash) -> Result<()> {
    let used: Vec<_> = locked(&KNOWN).clone().into_iter().filter(|it| it.1.is_used).collect();
    cache.put(Shelf::Validations, key, &used)
}

fn fact<T: Copy>(
    file: &File,
    field: fn(&mut Facts) -> &mut Option<T>,
    find: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    let Some(stamp) = stamp(&file.metadata()?) else { return find() };
    let known = locked(&KNOWN).get_mut(&stamp).and_then(|facts| *field(facts));
    let value = known.map_or_else(find, Ok)?;
    let mut all = locked(&KNOWN);
    let facts = all.entry(stamp).or_default();
    (*field(facts), facts.is_used) = (Some(value), true);
    Ok(value)
}

/// `None` where a second change might get the same time: just after the first, and on a file
/// system that counts whole seconds.
fn stamp(about: &Metadata) -> Option<Stamp> {
    let changed = Duration::new(about.ctime().try_into().ok()?, about.ctime_nsec() as u32);
    let is_settled = UNIX_EPOCH.elapsed().ok()?.saturating_sub(changed) > TICK;
    let is_large = about.is_file() && about.len() >= SMALLEST_KEPT;
    let date = (about.mtime(), about.mtime_nsec());
    let stamp = (about.dev(), about.ino(), about.len(), date, changed);
    (is_large && is_settled && changed.subsec_nanos() != 0).then_some(stamp)
}

#[cfg(test)]
mod tests {
    use std::io::Seek;
    use std::os::unix::fs::FileExt;

    use super::*;

    #[test]
    fn a_file_is_read_once_until_it_changes_even_with_its_size_and_date_kept() {
        let mut file = tempfile::tempfile().unwrap();
        for byte in [1, 2] {
            let bytes = [byte; SMALLEST_KEPT as usize];
            file.write_all_at(&bytes, 0).unwrap();
            file.set_modified(UNIX_EPOCH).unwrap();
            let has_stamp = |_| {
                std::thread::sleep(Duration::from_millis(25));
                stamp(&file.metadata().unwrap()).is_some()
            };
            assert!((0..200).any(has_stamp));
            for bytes_read in [SMALLEST_KEPT, 0] {
                file.rewind().unwrap();
                assert_eq!(digest(&file).unwrap(), blake3::hash(&bytes));
                assert_eq!(file.stream_position().unwrap(), bytes_read);
            }
        }
    }
}
