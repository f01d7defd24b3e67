//! A test file as DMOJ hands it on: text always ends with a line feed.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use crate::error::{During, Result};
use crate::package::case::CaseFile;
use crate::package::saved::{self, Ends};
use crate::package::unpack::Scratch;
use crate::system::Blob;

pub struct Files<'a> {
    scratch: Scratch<'a>,
    /// Holds the copies that got their last line feed.
    pub copies: Option<TempDir>,
    count: usize,
}

impl<'a> Files<'a> {
    pub fn new(scratch: Scratch<'a>) -> Self {
        Self { scratch, copies: None, count: 0 }
    }

    pub fn text(&mut self, path: PathBuf) -> Result<CaseFile> {
        if ends_its_line(&path)? {
            return Ok(CaseFile::on_disk(path));
        }
        let folder = self.copies.take().map_or_else(self.scratch, Ok)?;
        self.count += 1;
        let copy = self.copies.insert(folder).path().join(self.count.to_string());
        let mut sink = BufWriter::new(File::create(&copy).at("write", &copy)?);
        let original = Blob::File(path.clone());
        // A line feed must not be added in the middle of UTF-16, or after a return that is one.
        if matches!(saved::examine_ends(&path).at("read", &path)?, Ends::Show(_)) {
            saved::clean(original.reader()?, &mut sink).at("make a clean copy of", &path)?;
        } else {
            original.copy_to(&mut sink, &copy)?;
        }
        sink.flush().at("write", &copy)?;
        if !ends_its_line(&copy)? {
            sink.write_all(b"\n").and_then(|()| sink.flush()).at("write", &copy)?;
        }
        Ok(CaseFile::on_disk(copy))
    }
}

/// For `binary_data`. Only a plain file is ever cleaned, so this is a view of all of one.
pub fn binary(path: PathBuf) -> Result<CaseFile> {
    let file = Blob::File(path);
    let size = file.size()?;
    Ok(CaseFile::given(Blob::Joined(Arc::new((file, size, Blob::default())))))
}

/// An empty file has no line to end.
fn ends_its_line(path: &Path) -> Result<bool> {
    let file = File::open(path).at("read", path)?;
    let mut last = *b"\n";
    let size = file.metadata().at("read", path)?.len();
    file.read_at(&mut last, size.saturating_sub(1)).at("read", path)?;
    Ok(last == *b"\n")
}
