//! Changes to several files, which are all taken back unless they are committed.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use super::files::write_atomically;
use crate::error::{During, Result};

/// What was at a path before it was changed.
enum Before {
    Nothing,
    Bytes(Vec<u8>),
    Link(PathBuf),
    MovedTo(PathBuf),
}

#[derive(Default)]
pub struct Transaction {
    done: Vec<(PathBuf, Before)>,
}

impl Transaction {
    /// A link stays a link, and the file that it leads to is written.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let (path, before) = match path.canonicalize() {
            Ok(real) => (real, Before::Bytes(fs::read(path).at("read", path)?)),
            Err(_) => (path.to_owned(), Before::Nothing),
        };
        write_atomically(&path, bytes)?;
        self.done.push((path, before));
        Ok(())
    }

    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        fs::rename(from, to).at("rename", from)?;
        self.done.push((from.to_owned(), Before::MovedTo(to.to_owned())));
        Ok(())
    }

    pub fn relink(&mut self, link: &Path, target: &Path) -> Result<()> {
        self.done.push((link.to_owned(), Before::Link(link.read_link().at("read", link)?)));
        replace_link(link, target)
    }

    pub fn commit(mut self) {
        self.done.clear();
    }
}

fn replace_link(link: &Path, target: &Path) -> Result<()> {
    let draft = link.with_file_name(format!(".verdikt-link-{}", std::process::id()));
    symlink(target, &draft).and_then(|()| fs::rename(&draft, link)).at("write", link)
}

impl Drop for Transaction {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        for (path, before) in self.done.iter().rev() {
            match before {
                Before::Nothing => drop(fs::remove_file(path)),
                Before::Bytes(bytes) => drop(write_atomically(path, bytes)),
                Before::Link(target) => drop(replace_link(path, target)),
                Before::MovedTo(other) => drop(fs::rename(other, path)),
            }
        }
    }
}
