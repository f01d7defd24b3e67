//! A package's folder, from which no path may lead, and no link unless the user allows it.

use std::cell::Cell;
use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Component, Path, PathBuf};

use super::yaml::Node;
use crate::error::{During, Error, Result};
use crate::system::archive::{Capacity, is_junk};
use crate::system::{Decoder, interrupt};

const DEEPEST: usize = 32;
const OUTSIDE: &str = "leads outside the package; put a copy in its place";
const LINK_OUTSIDE: &str =
    "leads outside the package; put a copy in its place, or allow its folder with --links-within";
const SPECIAL: &str = "is neither a file nor a folder; remove it";

#[derive(Clone)]
pub struct Root {
    /// Free of links.
    pub path: PathBuf,
    pub decoder: Decoder,
    /// Another folder that links may lead into, such as the contest's. Free of links.
    pub links_within: Option<PathBuf>,
    /// Otherwise a folder of inputs alone has cases.
    pub needs_answers: bool,
    /// Links to folders can multiply a small tree, so entries are counted as they are met.
    listed: Cell<usize>,
}

#[derive(Debug)]
pub struct Entry {
    /// From the folder that was listed or walked, with `/`.
    pub name: String,
    pub is_folder: bool,
    path: PathBuf,
    fault: Option<&'static str>,
}

impl Entry {
    /// The way to the entry, if it is safe to follow.
    pub fn path(&self) -> Result<&Path> {
        self.fault.map_or(Ok(&self.path), |fault| Err(Error::in_file(&self.path, fault)))
    }
}

impl Root {
    pub fn new(path: &Path, decoder: &Decoder) -> Result<Self> {
        Ok(Self {
            path: path.canonicalize().at("read", path)?,
            decoder: decoder.clone(),
            links_within: None,
            needs_answers: true,
            listed: Cell::new(0),
        })
    }

    /// The innermost folder that holds all that a link may lead to.
    pub fn boundary(&self) -> PathBuf {
        let other = self.links_within.as_ref().unwrap_or(&self.path);
        self.path.ancestors().find(|folder| other.starts_with(folder)).unwrap_or(&self.path).into()
    }

    /// The file or folder at `relative`, if there is one.
    pub fn find(&self, relative: impl AsRef<Path>) -> Result<Option<PathBuf>> {
        let (path, mut depth) = (self.path.join(&relative), 0);
        for part in relative.as_ref().components() {
            depth += match part {
                Component::Normal(_) => 1,
                Component::CurDir => 0,
                Component::ParentDir if depth > 0 => -1,
                _ => return Err(Error::in_file(&path, OUTSIDE)),
            };
        }
        match path.symlink_metadata() {
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => Ok(None),
            Err(cause) => Err(cause).at("read", &path),
            Ok(_) => match self.follow(&path) {
                Ok(_) => Ok(Some(path)),
                Err(fault) => Err(Error::in_file(&path, fault)),
            },
        }
    }

    pub fn file(&self, relative: impl AsRef<Path>) -> Result<Option<PathBuf>> {
        Ok(self.find(relative)?.filter(|path| path.is_file()))
    }

    pub fn folder(&self, relative: impl AsRef<Path>) -> Result<Option<PathBuf>> {
        Ok(self.find(relative)?.filter(|path| path.is_dir()))
    }

    pub fn text(&self, relative: &str) -> Result<Option<(PathBuf, String)>> {
        self.file(relative)?
            .map(|path| self.decoder.read(&path).map(|text| (path, text)))
            .transpose()
    }

    /// An absent file says nothing.
    pub fn yaml(&self, relative: &str) -> Result<Node> {
        let absent = || Ok(Node::nothing(&self.path.join(relative)));
        self.file(relative)?.map_or_else(absent, |path| Node::read(&path, &self.decoder))
    }

    /// What the folder at `relative` holds, by name, without junk and hidden files.
    pub fn list(&self, relative: impl AsRef<Path>) -> Result<Vec<Entry>> {
        self.folder(relative)?.map_or(Ok(Vec::new()), |folder| self.entries(&folder, ""))
    }

    /// Every file under the folder at `relative`.
    pub fn walk(&self, relative: impl AsRef<Path>) -> Result<Vec<Entry>> {
        let mut files = Vec::new();
        let start = self.folder(relative)?.map(|folder| (folder, String::new(), 0));
        let mut pending = Vec::from_iter(start);
        while let Some((folder, prefix, depth)) = pending.pop() {
            if depth > DEEPEST {
                let cause = format_args!("is more than {DEEPEST} folders deep; flatten it");
                return Err(Error::in_file(&folder, cause));
            }
            for entry in self.entries(&folder, &prefix)? {
                if entry.is_folder && entry.fault.is_none() {
                    pending.push((entry.path, entry.name + "/", depth + 1));
                } else {
                    files.push(entry);
                }
            }
        }
        Ok(files)
    }

    /// Checks all that a compiler would copy from `path`, hidden files too.
    pub fn check_whole(&self, path: &Path) -> Result<()> {
        for entry in walkdir::WalkDir::new(path).follow_links(true) {
            let entry = entry.at("read", path)?;
            self.count(path)?;
            if entry.path_is_symlink() || !entry.file_type().is_file() {
                self.follow(entry.path()).map_err(|fault| Error::in_file(entry.path(), fault))?;
            }
        }
        Ok(())
    }

    fn entries(&self, folder: &Path, prefix: &str) -> Result<Vec<Entry>> {
        interrupt::check()?;
        let mut listed = Vec::new();
        for entry in fs::read_dir(folder).at("read", folder)? {
            self.count(folder)?;
            listed.push(entry.at("read", folder)?);
        }
        let names: Vec<_> = listed.iter().map(fs::DirEntry::file_name).collect();
        let mut entries = Vec::new();
        for (entry, name) in listed.iter().zip(self.decoder.file_names(&names, folder)) {
            if name.starts_with('.') || is_junk(&name) {
                continue;
            }
            let (path, kind) = (entry.path(), entry.file_type().at("read", folder)?);
            let followed = if kind.is_file() || kind.is_dir() {
                Ok(kind.is_dir())
            } else {
                self.follow(&path)
            };
            let (is_folder, fault) = (followed.unwrap_or_else(|_| path.is_dir()), followed.err());
            entries.push(Entry { name: [prefix, &name].concat(), is_folder, path, fault });
        }
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    /// Whether `path` ends at a folder, or why it must not be followed.
    fn follow(&self, path: &Path) -> Result<bool, &'static str> {
        let real = path.canonicalize().map_err(|_| "is a link to nothing; mend or remove it")?;
        let parent = path.parent().and_then(|parent| parent.canonicalize().ok());
        let mut allowed = self.links_within.iter().chain([&self.path]);
        if !allowed.any(|folder| real.starts_with(folder)) {
            Err(LINK_OUTSIDE)
        } else if real.is_file() {
            Ok(false)
        } else if !real.is_dir() {
            Err(SPECIAL)
        } else if path.is_symlink() && parent.is_some_and(|parent| parent.starts_with(&real)) {
            Err("is a link to a folder that holds it; remove it")
        } else {
            Ok(true)
        }
    }

    fn count(&self, folder: &Path) -> Result<()> {
        self.listed.set(self.listed.get() + 1);
        let most = Capacity::PACKAGE.entries;
        if self.listed.get() <= most {
            return Ok(());
        }
        let cause = format_args!("brings the package over {most} files; give one problem's folder");
        Err(Error::in_file(folder, cause))
    }
}
