//! The files that make up a program, and their hashes.

use std::path::{Path, PathBuf};

use crate::compile::{Source, companions};
use crate::error::{During, Result};
use crate::model::stored_key::KeyText;
use crate::system::Blob;

/// The file at `path` under its own name, or the files of the folder there by their paths in it.
pub fn files_of(path: &Path) -> Result<Vec<(String, PathBuf)>> {
    let base = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let is_kept = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__pycache__")
    };
    let mut files = Vec::new();
    let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_kept) {
        let file = entry.at("read", path)?.into_path();
        if file.is_file() {
            files.push((file.strip_prefix(base).unwrap_or(&file).display().to_string(), file));
        }
    }
    Ok(files)
}

/// Like [`files_of`], with the headers and modules that a single file takes from beside it.
pub fn files_with_companions(path: &Path) -> Result<Vec<(String, PathBuf)>> {
    let folder = path.parent().unwrap_or(path);
    let name = |file: &Path| file.strip_prefix(folder).unwrap_or(file).display().to_string();
    let companions = companions(path).into_iter().map(|file| (name(&file), file));
    Ok(files_of(path)?.into_iter().chain(companions).collect())
}

/// Like [`files_of`], with the hash of each file in place of its path.
pub fn file_digests(path: &Path) -> Result<Vec<(String, blake3::Hash)>> {
    files_of(path)?.into_iter().map(|(name, file)| Ok((name, Blob::File(file).digest()?))).collect()
}

/// The same on every host. It is part of stored keys.
pub fn source_digest(source: &Source) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    hasher.update((&source.language, &source.entry_point, &source.constants).key_text().as_bytes());
    let others = source.extra_files.iter().chain(&source.neighbours).chain(&source.include);
    for path in [&source.path].into_iter().chain(others) {
        for (name, digest) in file_digests(path)? {
            hasher.update(format!("{}{digest}", name.key_text()).as_bytes());
        }
    }
    Ok(hasher.finalize())
}
