//! A program's code, as a report holds it.

use super::upload::Submission;
use crate::model::{KIB, SourceText};
use crate::package::files_of;
use crate::system::{Blob, Decoder};

/// A report holds so many bytes of a program's code.
const MOST_SHOWN: u64 = 64 * KIB;

impl Submission {
    /// Its source files, for people to read. A file that cannot be read is left out.
    pub fn texts(&self, decoder: &Decoder) -> Vec<SourceText> {
        let (mut texts, mut room) = (Vec::new(), MOST_SHOWN);
        for (name, file) in files_of(&self.path).unwrap_or_default() {
            let Ok(mut bytes) = Blob::File(file).head(room + 1) else { continue };
            let is_cut = bytes.len() as u64 > room;
            if is_cut {
                bytes.truncate(memchr::memrchr(b'\n', &bytes[..room as usize]).unwrap_or(0));
            }
            let text = decoder.fresh().decode(&bytes, &name);
            if !text.contains('\0') && !text.is_empty() {
                room -= bytes.len() as u64;
                texts.push(SourceText { name, text, is_cut });
            }
        }
        texts
    }
}
