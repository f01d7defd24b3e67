//! Waiting for a save. It polls, which also works on network and Windows drives.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

use super::interrupt;
use crate::error::Result;
use crate::system::locked;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// Bounds the cost of each look at a folder that holds more than a program.
const MOST_FILES: usize = 50_000;
/// What is printed may be piped into a watched folder, and must not start another round.
const LOG_EXTENSIONS: [&str; 2] = ["log", "txt"];

/// The sizes and times of some files at one moment.
type Snapshot = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// The files and folders that a round has read, each as it was just before that.
pub struct Watchlist {
    /// What verdikt itself writes to.
    ignored: Vec<PathBuf>,
    /// By the path, and the depth to which it is followed.
    followed: Mutex<BTreeMap<(PathBuf, usize), Snapshot>>,
    /// When `has_changed` last looked, and what it saw.
    last_look: Mutex<(Instant, bool)>,
}

impl Watchlist {
    /// Nothing within `ignored` is followed.
    pub fn new(mut ignored: Vec<PathBuf>) -> Self {
        let streams = ["/proc/self/fd/1", "/proc/self/fd/2"].map(std::fs::read_link);
        ignored.extend(streams.into_iter().flatten());
        Self { ignored, followed: Mutex::default(), last_look: (Instant::now(), false).into() }
    }

    pub fn follow(&self, path: &Path, depth: usize) {
        let mut followed = locked(&self.followed);
        followed.entry((path.to_owned(), depth)).or_insert_with(|| self.snapshot(path, depth));
    }

    /// Looks only now and then, since it is asked between runs of a millisecond.
    pub fn has_changed(&self) -> bool {
        let mut last_look = locked(&self.last_look);
        if last_look.0.elapsed() >= BETWEEN_LOOKS * 2 {
            let followed = locked(&self.followed);
            let has_changed =
                followed.iter().any(|((path, depth), old)| self.snapshot(path, *depth) != *old);
            *last_look = (Instant::now(), has_changed);
        }
        last_look.1
    }

    /// Returns once something has changed and has stopped changing, since an editor may save in
    /// several steps. `needed` must be there, which it may not be between those steps.
    /// The list is then empty.
    pub fn wait_for_change(&self, needed: &Path) -> Result<()> {
        let followed = std::mem::take(&mut *locked(&self.followed));
        let (mut last, mut next_look) = (Vec::new(), Instant::now());
        loop {
            std::thread::sleep(BETWEEN_LOOKS);
            interrupt::check()?;
            let start = Instant::now();
            if start < next_look {
                continue;
            }
            let now: Vec<_> =
                followed.keys().map(|(path, depth)| self.snapshot(path, *depth)).collect();
            let is_back = || !self.snapshot(needed, usize::MAX).is_empty();
            if !now.iter().eq(followed.values()) && now == last && is_back() {
                locked(&self.last_look).1 = false;
                return Ok(());
            }
            // Large libraries are looked at less often, so that waiting takes a tenth of a core at most.
            (last, next_look) = (now, start + start.elapsed() * 10);
        }
    }

    fn snapshot(&self, path: &Path, depth: usize) -> Snapshot {
        let Ok(path) = path.canonicalize() else { return Vec::new() };
        let is_followed = |entry: &DirEntry| {
            !self.ignored.iter().any(|ignored| entry.path().starts_with(ignored))
                && (entry.depth() == 0 || !is_by_product(entry.path()))
        };
        let entries = WalkDir::new(path).max_depth(depth).follow_links(true).sort_by_file_name();
        let entries = entries.into_iter().filter_entry(is_followed).flatten().take(MOST_FILES);
        let files = entries.filter_map(|entry| {
            let file =
                entry.path().metadata().ok().filter(|it| it.is_file() || entry.depth() == depth)?;
            Some((entry.into_path(), file.len(), file.modified().ok()))
        });
        files.collect()
    }
}

/// Editors keep hidden files beside the one that is open, and write them as one types.
fn is_by_product(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || ["target", "__pycache__"].contains(&&*name)
        || LOG_EXTENSIONS.iter().any(|log| path.extension() == Some(log.as_ref()))
}
