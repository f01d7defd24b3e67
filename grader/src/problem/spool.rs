//! Temporary files for data that must not stay in memory: cleaned copies and large generated inputs.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tempfile::NamedTempFile;

use crate::error::{During, Result};
use crate::package::saved::{self, Ends};
use crate::sandbox::Sandbox;
use crate::system::{Blob, file_facts};

/// Small enough to hold for each of tens of thousands of cases.
const LARGEST_HELD: u64 = 512;

pub struct Spool {
    sandbox: Sandbox,
    /// It goes when the sandbox does.
    folder: OnceLock<Result<PathBuf>>,
}

impl Spool {
    pub fn new(sandbox: &Sandbox) -> Self {
        Self { sandbox: sandbox.clone(), folder: OnceLock::new() }
    }

    /// `blob` without CRLF, a BOM or UTF-16. Unless `is_thorough`, a file with clean ends is not
    /// read through, which spares an answer a second pass.
    pub fn cleaned(&self, blob: &Blob, is_thorough: bool) -> Result<Blob> {
        let Blob::File(path) = blob else { return Ok(blob.clone()) };
        let needs_cleaning = match saved::examine_ends(path).at("read", path)? {
            Ends::Inconclusive if is_thorough => {
                let file = File::open(path).at("read", path)?;
                file_facts::has_return(&file, || saved::has_return(&file)).at("read", path)?
            }
            ends => matches!(ends, Ends::Show(_)),
        };
        if !needs_cleaning {
            Ok(blob.clone())
        } else if blob.size()? <= LARGEST_HELD {
            let mut bytes = Vec::new();
            saved::clean(blob.reader()?, &mut bytes).at("read", path).map(|()| bytes.into())
        } else {
            self.file(|mut sink, _| {
                saved::clean(blob.reader()?, &mut sink).at("make a clean copy of", path)
            })
        }
    }

    pub fn out_of_memory(&self, blob: Blob) -> Result<Blob> {
        match &blob {
            Blob::Bytes(bytes) if bytes.len() as u64 > LARGEST_HELD => {
                self.file(|mut sink, folder| blob.copy_to(&mut sink, folder))
            }
            _ => Ok(blob),
        }
    }

    fn file(&self, fill: impl FnOnce(&mut dyn Write, &Path) -> Result<()>) -> Result<Blob> {
        let folder = self.folder.get_or_init(|| Ok(self.sandbox.temp_dir()?.keep())).clone()?;
        let mut file = BufWriter::new(NamedTempFile::new_in(&folder).at("write in", &folder)?);
        fill(&mut file, &folder)?;
        let file = file.into_inner().map_err(|cause| cause.into_error()).at("write in", &folder)?;
        Ok(Blob::Temporary(Arc::new(file.into_temp_path())))
    }
}
