//! The cache's place, and writes that are whole or absent.

use std::fs::{self, Permissions};
use std::io::{self, BufWriter, IntoInnerError, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use crate::error::{During, Error, Result};

/// In any letter case.
pub fn has_extension<'a>(file: &Path, extensions: impl IntoIterator<Item = &'a str>) -> bool {
    file.extension()
        .is_some_and(|own| extensions.into_iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// `$XDG_CACHE_HOME/verdikt`, created if need be, as a path without links.
pub fn cache_dir() -> Result<PathBuf> {
    let dir = etcetera::choose_base_strategy()
        .map_err(|_| Error::new("there is no home folder for the cache; set XDG_CACHE_HOME"))?
        .cache_dir()
        .join("verdikt");
    fs::create_dir_all(&dir).and_then(|()| dir.canonicalize()).map_err(|cause| {
        let remedy = "set XDG_CACHE_HOME to a folder that you can write to";
        Error::new(format_args!("cannot create the cache {}: {cause}; {remedy}", dir.display()))
    })
}

/// A file that replaces its target in one step, and leaves no trace if it is dropped first.
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    target: PathBuf,
}

impl AtomicFile {
    /// Fails now, rather than at the end, when the target cannot be written.
    pub fn create(target: &Path) -> Result<Self> {
        if target.is_dir() {
            return Err(Error::in_file(target, "is a folder; give the name of a file"));
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let draft = tempfile::Builder::new()
            .prefix(".verdikt-")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder.unwrap_or(Path::new(".")))
            .map_err(|cause| io::Error::from(cause.kind()))
            .at("write", target)?;
        if let Ok(old) = target.metadata() {
            // A private file stays private. Some file systems have no modes to keep.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(Self { draft: BufWriter::new(draft), target: target.to_owned() })
    }

    pub fn commit(self) -> Result<()> {
        let draft = self.draft.into_inner().map_err(IntoInnerError::into_error);
        let draft = draft.at("write", &self.target)?;
        draft.persist(&self.target).map(drop).at("write", &self.target)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl io::Seek for AtomicFile {
    fn seek(&mut self, position: io::SeekFrom) -> io::Result<u64> {
        self.draft.seek(position)
    }
}

pub fn create_parent(file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).at("create", folder)
}

/// Also creates the folders on the way.
pub fn write_atomically(target: &Path, bytes: &[u8]) -> Result<()> {
    create_parent(target)?;
    let mut file = AtomicFile::create(target)?;
    file.write_all(bytes).at("write", target)?;
    file.commit()
}

/// Fails if the disk or the user's quota has no room for `bytes` more in `folder`.
pub fn check_room(folder: &Path, bytes: u64) -> io::Result<()> {
    use rustix::fs::{FallocateFlags, fallocate};
    use rustix::io::Errno;
    match fallocate(tempfile::tempfile_in(folder)?, FallocateFlags::empty(), 0, bytes) {
        Err(cause @ (Errno::NOSPC | Errno::DQUOT | Errno::IO)) => Err(cause.into()),
        // Some file systems cannot reserve room at all.
        _ => Ok(()),
    }
}
