//! Bytes that may be too many to hold in memory.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_facts;
use super::files::{AtomicFile, create_parent};
use super::respacing::Replay;
use crate::error::{During, Result};

/// An input, an answer or an output. Cloning is cheap.
#[derive(Debug, Clone)]
pub enum Blob {
    Bytes(Arc<Vec<u8>>),
    File(PathBuf),
    /// A file that is removed with the last clone.
    Temporary(Arc<tempfile::TempPath>),
    /// So many bytes from the start of one blob, and then all of another.
    Joined(Arc<(Blob, u64, Blob)>),
    Respaced(Arc<Respaced>),
}

/// The first tokens of `original`, spaced as a [script](super::respacing) says.
#[derive(Debug)]
pub struct Respaced {
    pub original: Blob,
    pub script: Blob,
    pub size: u64,
    pub has_every_token: bool,
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(Arc::new(bytes))
    }
}

impl Default for Blob {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl Blob {
    /// Where the bytes are, or a description of them for messages.
    fn place(&self) -> &Path {
        match self {
            Self::Bytes(_) => Path::new("data in memory"),
            Self::File(path) => path,
            Self::Temporary(path) => path,
            Self::Joined(parts) => parts.0.place(),
            Self::Respaced(text) => text.original.place(),
        }
    }

    pub fn size(&self) -> Result<u64> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
            Self::Joined(parts) => Ok(parts.1 + parts.2.size()?),
            Self::Respaced(text) => Ok(text.size),
            _ => Ok(self.place().metadata().at("read", self.place())?.len()),
        }
    }

    /// An unbuffered reader from the start.
    pub fn reader(&self) -> Result<Box<dyn Read + '_>> {
        match self {
            Self::Bytes(bytes) => Ok(Box::new(Cursor::new(bytes.as_slice()))),
            Self::Joined(parts) => {
                Ok(Box::new(parts.0.reader()?.take(parts.1).chain(parts.2.reader()?)))
            }
            Self::Respaced(text) => {
                Ok(Box::new(Replay::new(text.original.reader()?, text.script.reader()?)))
            }
            _ => Ok(Box::new(self.open()?)),
        }
    }

    /// The first `most` bytes.
    pub fn head(&self, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader()?.take(most).read_to_end(&mut bytes).at("read", self.place())?;
        Ok(bytes)
    }

    /// `target` names the sink in an error, since that is the side that a full disk stops.
    pub fn copy_to(&self, sink: &mut impl Write, target: &Path) -> Result<()> {
        let copied = match self {
            Self::Bytes(bytes) => return sink.write_all(bytes).at("write", target),
            Self::Joined(_) | Self::Respaced(_) => io::copy(&mut self.reader()?, sink),
            _ => io::copy(&mut self.open()?, sink),
        };
        copied
            .map(drop)
            .or_else(|cause| Err(cause).at(&format!("copy {} to", self.place().display()), target))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        self.copy_to(&mut File::create(path).at("write", path)?, path)
    }

    pub fn save_atomically(&self, path: &Path) -> Result<()> {
        create_parent(path)?;
        let mut file = AtomicFile::create(path)?;
        self.copy_to(&mut file, path)?;
        file.commit()
    }

    pub fn digest(&self) -> Result<blake3::Hash> {
        match self {
            Self::Bytes(bytes) => Ok(blake3::hash(bytes)),
            Self::File(path) => file_facts::digest(&self.open()?).at("read", path),
            _ => file_facts::hash(self.reader()?).at("read", self.place()),
        }
    }

    /// Whether both are known, without reading, to be the same bytes.
    pub fn is_known_to_equal(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bytes(ours), Self::Bytes(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::File(_) | Self::Temporary(_), Self::File(_) | Self::Temporary(_)) => {
                self.place() == other.place()
            }
            _ => false,
        }
    }

    /// Whether this is known, without reading, to differ from `other` in its spacing alone.
    pub fn is_respacing_of(&self, other: &Self) -> bool {
        let Self::Respaced(text) = self else { return false };
        text.has_every_token && text.original.is_known_to_equal(other)
    }

    fn open(&self) -> Result<File> {
        File::open(self.place()).at("read", self.place())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_finds_no_room_names_where_it_was_going() {
        for blob in [Blob::from(vec![0; 8]), Blob::File(std::env::current_exe().unwrap())] {
            let error = blob.copy_to(&mut &mut [0; 4][..], "data/1.in".as_ref()).unwrap_err();
            assert!(error.to_string().contains(" data/1.in: "), "{error}");
        }
    }
}
