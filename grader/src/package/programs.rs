//! Finding a package's programs, and the files that belong to each.

use std::path::{Path, PathBuf};

use super::model::{Format, Package};
use super::root::Root;
use crate::compile::{Source, companions};
use crate::error::Result;

/// Those of files that lie among programs without being one.
const OTHER_EXTENSIONS: &str =
    "h hh hpp hxx inc md txt yaml yml json pdf png class pyc o exe orig bak disabled";

/// The programs in the folder at `relative`. One that cannot be used is an `Err` in the list.
pub fn list(root: &Root, relative: &str) -> Result<Vec<(String, Result<PathBuf>)>> {
    let is_program = |name: &str| {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        !(extension.is_some_and(|it| OTHER_EXTENSIONS.split(' ').any(|other| other == it))
            || name.ends_with('~')
            || name.starts_with(['#', '-'])
            || ["README", "LICENSE", "Makefile", "__pycache__"].contains(&name))
    };
    let entries = root.list(relative)?.into_iter().filter(|entry| is_program(&entry.name));
    let checked = entries.map(|entry| {
        let path = entry.path().and_then(|path| root.check_whole(path).map(|()| path.to_owned()));
        (entry.name, path)
    });
    Ok(checked.collect())
}

/// A validator, generator or grader, under the package's constants.
pub fn helper(root: &Root, package: &Package, path: &Path) -> Result<Source> {
    root.check_whole(path)?;
    let extra_files = companions(path);
    extra_files.iter().try_for_each(|file| root.check_whole(file))?;
    let constants = package.template.constants.clone();
    let links_within = Some(root.boundary());
    // In this version `.py` means Python 3.
    let guess_dialect = package.format != Format::Icpc2025;
    Ok(Source { extra_files, constants, links_within, guess_dialect, ..Source::helper(path) })
}

/// A checker, validator or generator that the command line names.
pub fn given_helper(path: &Path) -> Source {
    Source { extra_files: companions(path), ..Source::helper(path) }
}
