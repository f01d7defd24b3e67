//! Links from a working folder to a built program, which cost less than a copy for every run.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::{During, Result};
use crate::sandbox::{Command, Jail};
use crate::system::files;

/// For a jail that nothing has run in since it was cleared. A file that is there already stays.
pub fn to_files(folder: &Path, renamed: &BTreeMap<PathBuf, PathBuf>, jail: &Jail) -> Result<()> {
    let is_hidden = |name: &Path| name.as_os_str().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| !is_hidden(entry.file_name().as_ref())) {
        let entry = entry.at("read", folder)?;
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let name = renamed.get(name).map_or(name, PathBuf::as_path);
        let link = jail.scratch().join(name);
        if entry.file_type().is_file() && !is_hidden(name) && link.symlink_metadata().is_err() {
            files::create_parent(&link)?;
            symlink(entry.path(), &link).at("create", &link)?;
        }
    }
    Ok(())
}

/// Makes `command` reach the files of `folder` through a link called `name`, and returns that.
pub fn run_through(
    name: &str,
    folder: &Path,
    jail: &Jail,
    command: &mut Command,
) -> Result<PathBuf> {
    let link = jail.scratch().join(".judge").join(name);
    files::create_parent(&link)?;
    symlink(folder, &link).at("create", &link)?;
    for word in &mut command.argv {
        if let Ok(rest) = Path::new(word).strip_prefix(folder) {
            *word = link.join(rest).into();
        }
    }
    Ok(link)
}
