//! The files of an export, and the zip that holds them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::{During, Result};
use crate::system::files::AtomicFile;
use crate::system::{Blob, interrupt};

#[derive(Default)]
pub struct Bundle {
    /// Empty, or ends with a slash.
    pub(super) folder: String,
    files: BTreeMap<String, Blob>,
    /// What the other judge will lack.
    pub warnings: Vec<String>,
    /// What was changed without changing its meaning, or left out because no judge reads it.
    pub notes: Vec<String>,
    /// Folders that get an entry of their own. Each ends with a slash.
    pub(super) listed_folders: BTreeSet<String>,
}

impl Bundle {
    pub(super) fn add(&mut self, name: impl Into<String>, content: Blob) {
        self.files.insert(name.into(), content);
    }

    pub(super) fn add_text(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.add(name, text.into().into_bytes().into());
    }

    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Removes the files under `folder`, which ends with a slash, and names them from there.
    pub(super) fn take_folder(&mut self, folder: &str) -> BTreeMap<String, Blob> {
        let files = std::mem::take(&mut self.files).into_iter();
        let taken: BTreeMap<_, _>;
        (taken, self.files) = files.partition(|(name, _)| name.starts_with(folder));
        taken.into_iter().map(|(name, content)| (name[folder.len()..].into(), content)).collect()
    }

    pub(super) fn names_in(&self, folder: &str) -> Vec<&str> {
        self.files.keys().filter_map(|name| name.strip_prefix(folder)).collect()
    }

    /// Entries carry no date, so the same package gives the same bytes.
    pub fn write(&self, mut file: AtomicFile, path: &Path) -> Result<()> {
        let mut zip = ZipWriter::new(&mut file);
        for folder in &self.listed_folders {
            zip.add_directory(format!("{}{folder}", self.folder), SimpleFileOptions::default())
                .at("write", path)?;
        }
        for (name, content) in &self.files {
            interrupt::check()?;
            let is_script =
                name.ends_with("/build") || name.ends_with("/run") || content.head(2)? == b"#!";
            let options = SimpleFileOptions::default()
                .unix_permissions(if is_script { 0o755 } else { 0o644 })
                .large_file(content.size()? >= u32::MAX.into());
            zip.start_file(format!("{}{name}", self.folder), options).at("write", path)?;
            content.copy_to(&mut zip, path)?;
        }
        zip.finish().at("write", path)?;
        file.commit()
    }
}
