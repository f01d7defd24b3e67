//! The files that a build or a run can read besides the program and its toolchain: headers on the
//! include path, installed modules, and the scripts that stand in for a tool. The sandbox shows a
//! program little else, so a key that covers these covers what it read.

use std::collections::{BTreeSet, HashMap};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;

use super::gather::text_of;
use super::imports::imported_files;
use super::installation::home_of;
use super::language::Language;
use super::table::Table;
use super::toolchain::Toolchain;
use super::unit::Unit;
use crate::model::stored_key::KeyText;
use crate::sandbox::is_system_path;
use crate::system::Blob;
use crate::system::locked;

const LONGEST_SCRIPT: u64 = 64 << 10;
/// Where a script in the sandbox finds a command, besides the folder of its own tool.
const COMMAND_FOLDERS: [&str; 2] = ["/usr/local/bin", "/usr/bin"];

/// A file, or a folder down to some depth.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Library {
    pub path: PathBuf,
    pub depth: usize,
    /// The time of the last change shows an edit that keeps a file's size and date. But it differs
    /// between copies of one system image, so it does not count for what is installed.
    minds_change_time: bool,
}

impl Library {
    fn own(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), depth: usize::MAX, minds_change_time: true }
    }

    fn installed(path: impl Into<PathBuf>, depth: usize) -> Self {
        Self { path: path.into(), depth, minds_change_time: false }
    }
}

pub struct Libraries {
    pub all: BTreeSet<Library>,
    /// The program names a file that lies in a `searched` folder or among the installed modules.
    pub is_any_imported: bool,
}

impl Libraries {
    /// `searched` are the folders that `--compile-flags` names.
    pub fn of(
        unit: &Unit,
        language: &Language,
        toolchains: &[(String, Toolchain)],
        searched: &[PathBuf],
    ) -> Self {
        let imports = std::cell::LazyCell::new(|| -> BTreeSet<_> {
            unit.files.values().flat_map(|file| imported_files(&text_of(file), language)).collect()
        });
        let is_imported_from = |folder: &PathBuf| {
            let mut outside = imports.iter().filter(|name| !unit.files.contains_key(*name));
            outside.any(|name| folder.join(name).is_file())
        };
        let mut is_any_imported = searched.iter().any(is_imported_from);
        let mut all: BTreeSet<_> = searched.iter().map(Library::own).collect();
        for (name, toolchain) in toolchains {
            for folder in &toolchain.module_folders {
                // They may hold a hundred thousand files, which most programs have no use for.
                all.insert(Library::installed(folder, 1));
                if is_imported_from(folder) {
                    is_any_imported = true;
                    all.insert(Library::installed(folder, usize::MAX));
                }
            }
            add_script(&toolchain.program, &mut all);
            let Some(tool) = Table::get().ok().and_then(|table| table.tools.get(name)) else {
                continue;
            };
            all.extend(tool.readable.iter().map(Library::own));
            all.extend(tool.watched.iter().map(|folder| {
                let depth = if folder.ends_with("/*") { 1 } else { usize::MAX };
                let folder = home_of(&toolchain.program).join(folder.trim_end_matches('*'));
                Library::installed(folder, depth)
            }));
        }
        if language.glue {
            all.extend(COMMAND_FOLDERS.map(|folder| Library::installed(folder, 1)));
        }
        if language.name == super::EXECUTABLE {
            all.insert(Library::installed("/etc/ld.so.cache", 0));
        }
        let words = language.compile.iter().chain(&language.run);
        let words = words.chain(language.compile_env.values()).chain(language.env.values());
        for path in words.flat_map(|word| absolute_paths(word)) {
            // A command in the table may name a folder that the sandbox hides, such as `/tmp`.
            let mut readable = toolchains.iter().flat_map(|(_, toolchain)| &toolchain.readable);
            if is_system_path(path) || readable.any(|folder| path.starts_with(folder)) {
                all.insert(Library::installed(path, usize::MAX));
                add_script(path, &mut all);
            }
        }
        Self { all, is_any_imported }
    }
}

/// If `file` is a script, adds it with the commands, files and `-I` folders that it names.
fn add_script(file: &Path, all: &mut BTreeSet<Library>) {
    let start = |bytes| Blob::File(file.to_owned()).head(bytes).unwrap_or_default();
    if !file.is_file() || start(2) != b"#!" || !all.insert(Library::own(file)) {
        return;
    }
    let text = String::from_utf8_lossy(&start(LONGEST_SCRIPT)).into_owned();
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let words: BTreeSet<_> = lines.filter_map(shlex::split).flatten().collect();
    let folders: Vec<_> = file.parent().into_iter().chain(COMMAND_FOLDERS.map(Path::new)).collect();
    for word in &words {
        // A path such as `$(dirname "$0")/real-gcc` is known by its last part.
        let name = word.rsplit('/').next().unwrap_or(word);
        let commands = folders.iter().map(|folder| folder.join(name));
        for path in absolute_paths(word).map(Path::to_owned).chain(commands) {
            if path.is_file() || word.starts_with('-') && is_system_path(&path) && path.is_dir() {
                add_script(&path, all);
                all.insert(Library::installed(path, usize::MAX));
            }
        }
    }
}

/// As in `-I/opt/acl`, `--sysroot=/opt/x` and `/opt/a.jar:/opt/b.jar`. A separator may also be a
/// part of the name, so the word is read both ways.
fn absolute_paths(word: &str) -> impl Iterator<Item = &Path> {
    word.split([':', '=', ',']).chain([word]).filter_map(|part| {
        let (option, path) = part.split_at(part.find('/')?);
        let is_whole = option.is_empty() || option.starts_with('-') && !option.contains(['.', '{']);
        (is_whole && path.len() > 1).then_some(Path::new(path))
    })
}

/// The state of each library, which one command looks at only once.
pub struct Stamps {
    /// It changes with every build, and may lie within a library's folder.
    cache: PathBuf,
    known: Mutex<HashMap<Library, blake3::Hash>>,
}

impl Stamps {
    pub fn new(cache: PathBuf) -> Self {
        Self { cache, known: Mutex::default() }
    }

    pub fn forget(&self) {
        locked(&self.known).clear();
    }

    /// Changes with any file of `libraries`.
    pub fn of(&self, libraries: &Libraries) -> blake3::Hash {
        let mut known = locked(&self.known);
        let stamp = |library: &Library| {
            *known.entry(library.clone()).or_insert_with(|| self.look_at(library))
        };
        libraries.all.iter().map(stamp).collect::<Vec<_>>().key_digest()
    }

    fn look_at(&self, library: &Library) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        let entries = WalkDir::new(&library.path).max_depth(library.depth).follow_links(true);
        let entries = entries.sort_by_file_name().into_iter();
        let is_source = |path: &Path| path != self.cache && !path.ends_with("__pycache__");
        for entry in entries.filter_entry(|entry| is_source(entry.path())).flatten() {
            hasher.update(entry.path().as_os_str().as_encoded_bytes());
            // A folder's own time matters only where its entries are not looked at.
            let is_last =
                |file: &std::fs::Metadata| !file.is_dir() || entry.depth() == library.depth;
            let Some(file) = entry.path().metadata().ok().filter(is_last) else { continue };
            let changed =
                if library.minds_change_time { [file.ctime(), file.ctime_nsec()] } else { [0; 2] };
            for number in
                [file.size() as i64, file.mtime(), file.mtime_nsec()].iter().chain(&changed)
            {
                hasher.update(&number.to_le_bytes());
            }
        }
        hasher.finalize()
    }
}
