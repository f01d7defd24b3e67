//! Everything that is remembered between runs. Deleting any of it loses only time.
//!
//! An entry appears in one rename, so it is whole or absent. It carries a hash of its contents,
//! so one that was damaged later counts as absent too.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, SystemTime};

use blake3::Hash;
use serde::Serialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use super::{Blob, files, interrupt, locked};
use crate::error::{During, Error, Result};

const DAY: Duration = Duration::from_secs(24 * 3600);

/// A kind of entry.
#[derive(Debug, Clone, Copy)]
pub enum Shelf {
    Programs,
    Toolchains,
    Headers,
    Cases,
    Validations,
    Times,
    Fingerprints,
    Results,
    Diagnoses,
    Runs,
    /// Plain files, which `replay` lines name.
    Failures,
}

impl Shelf {
    /// These are small, or took a whole class's time, so they outlast a term.
    const LONG_KEPT: [Self; 3] = [Self::Times, Self::Fingerprints, Self::Results];

    /// The number changes with the format of the entries.
    fn folder(self) -> &'static str {
        match self {
            Self::Programs => "programs-2",
            Self::Toolchains => "toolchains-3",
            Self::Headers => "headers-2",
            Self::Cases => "cases-3",
            Self::Validations => "validations-2",
            Self::Times => "times-2",
            Self::Fingerprints => "fingerprints-2",
            Self::Diagnoses => "diagnoses-2",
            Self::Results => "results-2",
            Self::Failures => "failures",
            Self::Runs => "runs-1",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Cache {
    root: PathBuf,
    /// When earlier runs are to be forgotten, the entries that this one has made.
    own_entries: Option<Arc<Mutex<HashSet<PathBuf>>>>,
}

impl Cache {
    pub fn open() -> Result<Self> {
        files::cache_dir().map(Self::at)
    }

    pub fn at(root: PathBuf) -> Self {
        let cache = Self { root, own_entries: None };
        cache.sweep();
        cache
    }

    /// The same cache, which trusts no entry from before but programs and toolchains.
    pub fn forgetting(self) -> Self {
        Self { own_entries: Some(Arc::default()), ..self }
    }

    pub fn get<T: DeserializeOwned>(&self, shelf: Shelf, key: Hash) -> Option<T> {
        let entry = self.trusted_entry(shelf, key)?;
        read_checked(&entry).inspect(|_| mark_used(&entry))
    }

    pub fn put(&self, shelf: Shelf, key: Hash, value: &impl Serialize) -> Result<()> {
        write_checked(&self.entry(shelf, key), value).inspect(|()| self.trust(shelf, key))
    }

    pub fn remove(&self, shelf: Shelf, key: Hash) -> Result<()> {
        remove(&self.entry(shelf, key))
    }

    pub fn clear(&self, shelf: Shelf) -> Result<()> {
        remove(&self.shelf(shelf))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.root.join(shelf.folder())
    }

    /// Bounds a shelf whose entries are large. Those that are being made are left alone.
    pub fn keep_newest(&self, shelf: Shelf, count: usize) {
        let entries = fs::read_dir(self.shelf(shelf)).into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries.map(|entry| entry.path()).collect();
        entries.retain(|entry| entry.extension().is_none());
        entries.sort_by_cached_key(|entry| modified(entry));
        for entry in entries.iter().rev().skip(count) {
            remove(entry).ok();
        }
    }

    /// Where [`Self::get_or_make`] keeps an entry's files.
    pub fn files(&self, shelf: Shelf, key: Hash) -> PathBuf {
        self.entry(shelf, key).join("files")
    }

    /// An entry of files, and a value that describes them. `make` fills the folder that it is
    /// given. Of several threads or processes, one makes the entry and the others wait.
    /// A failure is not kept, since its cause may be gone the next time.
    pub fn get_or_make<T: Serialize + DeserializeOwned, E: From<Error>>(
        &self,
        shelf: Shelf,
        key: Hash,
        make: impl FnOnce(&Path) -> Result<T, E>,
    ) -> Result<T, E> {
        let entry = self.entry(shelf, key);
        let read = || read_folder(&self.trusted_entry(shelf, key)?);
        if let Some(value) = read() {
            return Ok(value);
        }
        let (draft, lock_file) = (entry.with_extension("part"), entry.with_extension("lock"));
        let _lock = lock(&lock_file)?;
        if let Some(value) = read() {
            return Ok(value);
        }
        remove(&draft)?;
        remove(&entry)?;
        let files = draft.join("files");
        fs::create_dir_all(&files).at("create", &files)?;
        let made = make(&files).and_then(|value| {
            write_checked(&draft.join("manifest"), &(folder_digest(&files)?, &value))?;
            fs::rename(&draft, &entry).at("write", &entry)?;
            self.trust(shelf, key);
            Ok(value)
        });
        // After a success, whoever waits on the lock finds the entry, so the lock's file can go.
        remove(if made.is_ok() { &lock_file } else { &draft }).ok();
        made
    }

    fn entry(&self, shelf: Shelf, key: Hash) -> PathBuf {
        self.shelf(shelf).join(&key.to_hex()[..32])
    }

    fn trusted_entry(&self, shelf: Shelf, key: Hash) -> Option<PathBuf> {
        let entry = self.entry(shelf, key);
        let is_trusted = match (&self.own_entries, shelf) {
            (None, _) | (_, Shelf::Programs | Shelf::Toolchains | Shelf::Headers) => true,
            (Some(own), _) => locked(own).contains(&entry),
        };
        is_trusted.then_some(entry)
    }

    fn trust(&self, shelf: Shelf, key: Hash) {
        if let Some(own) = &self.own_entries {
            locked(own).insert(self.entry(shelf, key));
        }
    }

    /// Once a day, removes what has long been unused, in earlier releases' folders too.
    /// Whatever cannot be removed is tried again tomorrow.
    fn sweep(&self) {
        let marker = self.root.join("swept");
        if marker.exists() && !is_older(&marker, DAY) || fs::write(&marker, "\n").is_err() {
            return;
        }
        for entry in WalkDir::new(&self.root).min_depth(2).max_depth(2).into_iter().flatten() {
            let is_on = |shelf: &Shelf| entry.path().starts_with(self.shelf(*shelf));
            let days = if Shelf::LONG_KEPT.iter().any(is_on) { 180 } else { 30 };
            if is_older(entry.path(), days * DAY) {
                remove(entry.path()).ok();
            }
        }
    }
}

fn write_checked(file: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_vec(value).at("write", file)?;
    files::write_atomically(file, &[blake3::hash(&json).to_hex().as_bytes(), &json].concat())
}

fn read_checked<T: DeserializeOwned>(file: &Path) -> Option<T> {
    let bytes = fs::read(file).ok()?;
    let (digest, json) = bytes.split_at_checked(2 * blake3::OUT_LEN)?;
    if digest != blake3::hash(json).to_hex().as_bytes() {
        return None;
    }
    serde_json::from_slice(json).ok()
}

fn read_folder<T: DeserializeOwned>(entry: &Path) -> Option<T> {
    let (digest, value): (String, T) = read_checked(&entry.join("manifest"))?;
    mark_used(entry);
    (folder_digest(&entry.join("files")).ok()? == digest).then_some(value)
}

fn folder_digest(folder: &Path) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.at("read", folder)?;
        if !entry.file_type().is_dir() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            let mode = entry.path().metadata().at("read", entry.path())?.permissions().mode();
            hasher.update(name.as_os_str().as_encoded_bytes());
            hasher.update(&[0, u8::from(mode & 0o100 != 0)]);
            hasher.update(Blob::File(entry.into_path()).digest()?.as_bytes());
        }
    }
    Ok(hasher.finalize().to_string())
}

fn remove(path: &Path) -> Result<()> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    match removed {
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(()),
        removed => removed.at("remove", path),
    }
}

fn mark_used(entry: &Path) {
    if is_older(entry, DAY) {
        File::open(entry).and_then(|entry| entry.set_modified(SystemTime::now())).ok();
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn is_older(path: &Path, age: Duration) -> bool {
    modified(path).is_some_and(|time| time.elapsed().is_ok_and(|elapsed| elapsed > age))
}

/// Polls, so that Ctrl-C ends the wait. The kernel frees the lock of a process that is killed.
fn lock(path: &Path) -> Result<File> {
    files::create_parent(path)?;
    let file = File::create(path).at("write", path)?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(cause).at("lock", path),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
        }
        interrupt::check()?;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    const KEY: Hash = Hash::from_bytes([0; 32]);

    fn make(cache: &Cache, count: &AtomicUsize) {
        let write = |folder: &Path| {
            count.fetch_add(1, Relaxed);
            fs::write(folder.join("a.out"), "whole").during("write")
        };
        cache.get_or_make(Shelf::Programs, KEY, write).unwrap();
    }

    #[test]
    fn of_many_threads_one_makes_an_entry() {
        let (root, count) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
        let (cache, start) = (Cache::at(root.path().into()), std::sync::Barrier::new(8));
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    start.wait();
                    make(&cache, &count);
                });
            }
        });
        assert_eq!(count.into_inner(), 1);
    }

    #[test]
    fn failed_half_made_and_damaged_entries_are_made_again() {
        let (root, count) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0));
        let cache = Cache::at(root.path().into());
        let (entry, files) = (cache.entry(Shelf::Programs, KEY), cache.files(Shelf::Programs, KEY));
        assert!(cache.get_or_make::<(), _>(Shelf::Programs, KEY, |_| Err(Error::new(""))).is_err());
        fs::create_dir_all(entry.with_extension("part").join("files/left")).unwrap();
        make(&cache, &count);
        make(&cache, &count);
        assert!(!files.join("left").exists());
        fs::write(files.join("a.out"), "wrong").unwrap();
        make(&cache, &count);
        assert_eq!(count.into_inner(), 2);
    }

    #[test]
    fn a_value_with_one_changed_digit_is_absent() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache::at(root.path().into());
        cache.put(Shelf::Times, KEY, &"took 100").unwrap();
        assert_eq!(cache.get(Shelf::Times, KEY), Some("took 100".to_owned()));
        let file = cache.entry(Shelf::Times, KEY);
        fs::write(&file, fs::read_to_string(&file).unwrap().replace("took 1", "took 9")).unwrap();
        assert_eq!(cache.get::<String>(Shelf::Times, KEY), None);
    }

    #[test]
    fn a_bounded_shelf_keeps_its_newest_entries() {
        let root = tempfile::tempdir().unwrap();
        let (cache, keys) =
            (Cache::at(root.path().into()), [1, 2, 3].map(|days| (days, blake3::hash(&[days]))));
        for (days, key) in keys {
            cache.put(Shelf::Headers, key, &()).unwrap();
            File::open(cache.entry(Shelf::Headers, key))
                .unwrap()
                .set_modified(SystemTime::now() - u32::from(days) * DAY)
                .unwrap();
        }
        cache.keep_newest(Shelf::Headers, 2);
        assert_eq!(
            keys.map(|(_, key)| cache.entry(Shelf::Headers, key).exists()),
            [true, true, false]
        );
    }

    #[test]
    fn every_shelf_loses_only_what_has_long_been_unused() {
        let root = tempfile::tempdir().unwrap();
        let entries = [
            ("cases-2/a", 31, false),
            ("cases-2/b", 29, true),
            ("results-2/c", 181, false),
            ("results-2/d", 179, true),
            ("valid-v1/e", 31, false),
        ];
        for (name, days, _) in entries {
            files::write_atomically(&root.path().join(name), b"").unwrap();
            File::open(root.path().join(name))
                .unwrap()
                .set_modified(SystemTime::now() - days * DAY)
                .unwrap();
        }
        Cache::at(root.path().into());
        for (name, _, is_kept) in entries {
            assert_eq!(root.path().join(name).exists(), is_kept, "{name}");
        }
    }
}
