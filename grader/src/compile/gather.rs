//! Reading a program's files, within bounds and without leaving its folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::binary;
use super::script::Shebang;
use super::source::{BuildResult, Purpose, Source, reject};
use super::text::{self, Conversion};
use crate::error::{During, Error};
use crate::model::{MIB, show_size, with_constants};
use crate::system::Blob;

const MOST_FILES: usize = 10_000;
/// All the text of one program is held in memory, so it may weigh no more than this.
const MOST_TEXT: u64 = 16 * MIB;

/// A program's files, by their paths within it.
pub type Files = BTreeMap<PathBuf, Blob>;

/// The regular files under `folder`, unread. What editors and archivers leave is passed over.
pub fn list(folder: &Path, source: &Source) -> BuildResult<Files> {
    let boundary = match (&source.links_within, source.purpose) {
        (Some(boundary), _) => boundary,
        (None, Purpose::Submission) if folder == source.path => folder,
        (None, _) => Path::new("/"),
    };
    let boundary = boundary.canonicalize().at("read", boundary)?;
    let entries = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let entries = entries.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !["__MACOSX", "__pycache__"].contains(&&*name)
    });
    let mut files = Files::new();
    for (count, entry) in entries.enumerate() {
        let entry = match entry {
            // A link that leads nowhere, or in a circle.
            Err(cause) if cause.path().is_some_and(Path::is_symlink) => continue,
            entry => entry.at("read", folder)?,
        };
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if entry.path_is_symlink()
            && !entry.path().canonicalize().is_ok_and(|to| to.starts_with(&boundary))
        {
            return reject(format_args!(
                "{} is a link that leads outside; put the file itself there",
                name.display()
            ));
        }
        if count == MOST_FILES {
            return reject(format_args!(
                "the folder has over {MOST_FILES} files; keep only the program's"
            ));
        }
        if entry.file_type().is_file() {
            files.insert(name.to_owned(), Blob::File(entry.path().to_owned()));
        }
    }
    Ok(files)
}

pub fn single(path: &Path) -> BuildResult<Files> {
    let cause = "is not a file or a folder; save the program to a file";
    let name = path.file_name().filter(|_| path.is_file()).ok_or(Error::in_file(path, cause))?;
    Ok(Files::from([(name.into(), Blob::File(path.to_owned()))]))
}

/// Loads and cleans the files that `is_code` picks, and fills into each its `constants`.
pub fn load<'a>(
    files: &mut Files,
    constants: impl Fn(&Path) -> &'a [(String, String)],
    conversion: &Conversion,
    is_code: impl Fn(&Path, &[u8]) -> bool,
) -> BuildResult<()> {
    let mut total = 0;
    for (name, blob) in files {
        if is_code(name, &head(blob)?) {
            total += blob.size()?;
            if total > MOST_TEXT {
                return reject(format_args!("the source is larger than {}", show_size(MOST_TEXT)));
            }
            *blob = conversion.apply(blob.head(MOST_TEXT)?, name).into();
        }
        *blob = filled_in(blob.clone(), constants(name))?;
    }
    Ok(())
}

/// With the constants filled in, if it is text that has any.
pub fn filled_in(file: Blob, constants: &[(String, String)]) -> crate::error::Result<Blob> {
    if constants.is_empty() || file.size()? > MOST_TEXT {
        return Ok(file);
    }
    Ok(match String::from_utf8(file.head(MOST_TEXT)?) {
        Ok(text) if text.contains("{{") => with_constants(&text, constants).into_bytes().into(),
        _ => file,
    })
}

/// The start of a file, cleaned if it is text.
pub fn head(blob: &Blob) -> crate::error::Result<Vec<u8>> {
    Ok(text::clean(blob.head(binary::HEAD)?))
}

/// Whether the kernel could start this file, were it marked executable.
pub fn is_program(blob: &Blob) -> bool {
    head(blob).is_ok_and(|head| binary::is_elf(&head) || Shebang::of(&head).is_some())
}

/// The text of a loaded file, and nothing for any other.
pub fn text_of(blob: &Blob) -> std::borrow::Cow<'_, str> {
    match blob {
        Blob::Bytes(bytes) => String::from_utf8_lossy(bytes),
        _ => "".into(),
    }
}
