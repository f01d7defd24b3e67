//! Moves what belongs to a plan's cases when a new case changes their numbers.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::model::Package;
use super::plan;
use crate::error::{During, Error, Result};
use crate::system::transaction::Transaction;

/// The files that may hold the name of a case.
const NAMING_FILES: [&str; 5] = [
    plan::PATH,
    "data/.verdikt-generated.json",
    "generators/checksums.json",
    "submissions/fingerprints.json",
    "submissions/submissions.yaml",
];

/// The paths of the plan's cases within `data/`, in the plan's order, as it is on disk now.
pub fn planned_names(package: &Package) -> Result<Vec<String>> {
    Ok(plan::read(&package.folder()?, package)?.cases)
}

/// From each old path within `data/` to the new one.
pub struct Renumbering<'a>(HashMap<&'a str, &'a str>);

impl<'a> Renumbering<'a> {
    pub fn new(old: &'a [String], new: impl Iterator<Item = &'a String>) -> Self {
        let pairs = old.iter().zip(new).filter(|(old, new)| old != new);
        Self(pairs.map(|(old, new)| (old.as_str(), new.as_str())).collect())
    }

    pub fn apply(&self, root: &Path, changes: &mut Transaction) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        for file in NAMING_FILES.iter().filter_map(|name| root.join(name).canonicalize().ok()) {
            let old = fs::read(&file).at("read", &file)?;
            let new = self.respelled(&old);
            if new != old {
                changes.write(&file, &new)?;
            }
        }
        let moves = self.moves(&root.join("data"));
        let entries = WalkDir::new(root).into_iter().filter_entry(|it| it.file_name() != ".git");
        let links: Vec<_> = entries.flatten().filter(|entry| entry.path_is_symlink()).collect();
        // A link may lead through another, so all are read before any is changed.
        let targets: Vec<_> = links.iter().map(|link| new_target(link.path(), &moves)).collect();
        for (link, target) in links.iter().zip(targets) {
            target.map_or(Ok(()), |target| changes.relink(link.path(), &target))?;
        }
        // Numbers only grow, so the highest makes room for the next.
        let mut moves: Vec<_> = moves.iter().collect();
        moves.sort_by(|a, b| natord::compare(&b.0.to_string_lossy(), &a.0.to_string_lossy()));
        for (from, to) in moves {
            if to.symlink_metadata().is_ok() {
                let cause = "has the name that another case's file is about to get; move it away";
                return Err(Error::in_file(to, cause));
            }
            changes.rename(from, to)?;
        }
        Ok(())
    }

    /// `path` is a case's, with any extensions or none.
    fn renamed(&self, path: &str) -> Option<String> {
        let mut ends = path.match_indices('.').map(|(at, _)| at).chain([path.len()]);
        ends.find_map(|end| Some(format!("{}{}", self.0.get(&path[..end])?, &path[end..])))
    }

    /// The files and `.files` folders to rename, in folders without links.
    fn moves(&self, data: &Path) -> HashMap<PathBuf, PathBuf> {
        let moved = |path: &Path| {
            let renamed = self.renamed(path.strip_prefix(data).ok()?.to_str()?)?;
            let (folder, name) = (path.parent()?.canonicalize().ok()?, path.file_name()?);
            let is_own = self.renamed(path.parent()?.strip_prefix(data).ok()?.to_str()?).is_none();
            is_own.then_some((folder.join(name), folder.join(Path::new(&renamed).file_name()?)))
        };
        WalkDir::new(data).into_iter().flatten().filter_map(|it| moved(it.path())).collect()
    }

    fn respelled(&self, text: &[u8]) -> Vec<u8> {
        let is_of_path = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-./".contains(byte);
        let respell = |word: &[u8]| {
            let word = str::from_utf8(word).ok()?;
            let mut starts = ["", "/data/", "../data/"].into_iter();
            starts.find_map(|start| {
                Some(start.to_owned() + &self.renamed(word.strip_prefix(start)?)?)
            })
        };
        let words = text.chunk_by(|a, b| is_of_path(a) == is_of_path(b));
        words.flat_map(|word| respell(word).map_or_else(|| word.to_vec(), Vec::from)).collect()
    }
}

/// `None` if no step of the link's target moves.
fn new_target(link: &Path, moves: &HashMap<PathBuf, PathBuf>) -> Option<PathBuf> {
    let (old, mut new) = (link.read_link().ok()?, PathBuf::new());
    let mut walked = link.parent()?.to_owned();
    for step in &old {
        let moved = walked.canonicalize().ok().and_then(|folder| moves.get(&folder.join(step)));
        new.push(moved.and_then(|to| to.file_name()).unwrap_or(step));
        walked.push(step);
    }
    (new != old).then_some(new)
}
