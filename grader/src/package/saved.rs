//! Test files as editors on Windows save them, and their clean form: UTF-8, LF, no BOM.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use encoding_rs::{CoderResult, Encoding};

use crate::system::text::wide_encoding;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
/// A test may be binary, so it takes this many characters to show UTF-16 that has no mark.
const SURELY_TEXT: usize = 16;
const EXAMINED_BYTES: usize = 4096;
const CHUNK: usize = 64 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quirk {
    CrLf,
    Cr,
    Bom,
    Utf16,
}

impl Quirk {
    pub fn describe(self) -> &'static str {
        match self {
            Self::CrLf => "CRLF line ends",
            Self::Cr => "CR line ends",
            Self::Bom => "a byte order mark",
            Self::Utf16 => "UTF-16",
        }
    }
}

/// What the two ends of a file show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    /// Clean throughout, or not text at all.
    Fine,
    Show(Quirk),
    /// The unseen middle may still hold CRLF.
    Inconclusive,
}

pub fn examine_ends(path: &Path) -> io::Result<Ends> {
    let (file, mut buffer) = (File::open(path)?, [0; EXAMINED_BYTES]);
    let length = file.read_at(&mut buffer, 0)?;
    let head = &buffer[..length];
    if wide_encoding(head, SURELY_TEXT).is_some() {
        return Ok(Ends::Show(Quirk::Utf16));
    } else if head.starts_with(UTF8_BOM) {
        return Ok(Ends::Show(Quirk::Bom));
    } else if head.contains(&0) {
        return Ok(Ends::Fine);
    } else if has_crlf(head) {
        return Ok(Ends::Show(Quirk::CrLf));
    } else if has_only_returns(head) {
        return Ok(Ends::Show(Quirk::Cr));
    } else if length < EXAMINED_BYTES {
        return Ok(Ends::Fine);
    }
    let length =
        file.read_at(&mut buffer, file.metadata()?.len().saturating_sub(EXAMINED_BYTES as u64))?;
    Ok(if has_crlf(&buffer[..length]) { Ends::Show(Quirk::CrLf) } else { Ends::Inconclusive })
}

fn has_crlf(bytes: &[u8]) -> bool {
    memchr::memchr_iter(b'\r', bytes).any(|at| bytes.get(at + 1) == Some(&b'\n'))
}

/// As old Macs, and spreadsheets on new ones, end their lines.
fn has_only_returns(bytes: &[u8]) -> bool {
    bytes.contains(&b'\r') && !bytes.contains(&b'\n')
}

/// Whether there is a carriage return anywhere.
pub fn has_return(mut source: impl Read) -> io::Result<bool> {
    let mut buffer = vec![0; CHUNK];
    loop {
        match source.read(&mut buffer)? {
            0 => return Ok(false),
            length if memchr::memchr(b'\r', &buffer[..length]).is_some() => return Ok(true),
            _ => {}
        }
    }
}

/// Copies `source` to `sink` in its clean form, in bounded memory. Other encodings pass unchanged.
pub fn clean(mut source: impl Read, sink: &mut impl Write) -> io::Result<()> {
    let mut next = |chunk: &mut Vec<u8>| {
        chunk.clear();
        source.by_ref().take(CHUNK as u64).read_to_end(chunk).map(|length| length < CHUNK)
    };
    let mut chunk = Vec::new();
    let mut is_last = next(&mut chunk)?;
    let mut decoder =
        wide_encoding(&chunk, SURELY_TEXT).map(Encoding::new_decoder_with_bom_removal);
    while chunk.starts_with(UTF8_BOM) {
        chunk.drain(..UTF8_BOM.len());
    }
    let return_becomes = if has_only_returns(&chunk) { b'\n' } else { b'\r' };
    // Returns are held back until it is known whether a line feed follows them.
    let mut held = 0;
    loop {
        if let Some(decoder) = &mut decoder {
            let mut text = String::with_capacity(chunk.len() * 2 + 16);
            if decoder.decode_to_string(&chunk, &mut text, is_last).0 != CoderResult::InputEmpty {
                return Err(io::Error::other("its UTF-16 could not be decoded"));
            }
            chunk = text.into_bytes();
        }
        for (index, piece) in chunk.split(|&byte| byte == b'\r').enumerate() {
            held += u64::from(index > 0);
            if let Some(&first) = piece.first() {
                let returns = std::mem::take(&mut held);
                if first != b'\n' {
                    io::copy(&mut io::repeat(return_becomes).take(returns), sink)?;
                }
                sink.write_all(piece)?;
            }
        }
        if is_last {
            io::copy(&mut io::repeat(return_becomes).take(held), sink)?;
            return sink.flush();
        }
        is_last = next(&mut chunk)?;
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    fn cleaned(bytes: &[u8]) -> Vec<u8> {
        let mut clean_form = Vec::new();
        clean(bytes, &mut clean_form).unwrap();
        clean_form
    }

    #[test]
    fn every_way_of_saving_a_text_is_noticed_and_gives_the_text_back() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        let file = tempfile::NamedTempFile::new().unwrap();
        for length in [0, 1, 50, 30_000, 70_000] {
            let letters = ['1', ' ', '\n', '\n', '한', '😀'];
            let body: String = (0..length).map(|_| letters[random.random_range(0..6)]).collect();
            let text = format!("1\n{body}");
            let windows = text.replace('\n', "\r\n");
            let marked = format!("\u{FEFF}{windows}");
            let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
            for (saved, quirk) in [
                (windows.into_bytes(), Quirk::CrLf),
                (text.replace('\n', "\r").into_bytes(), Quirk::Cr),
                (wide(u16::to_le_bytes), Quirk::Utf16),
                (wide(u16::to_be_bytes), Quirk::Utf16),
                (marked.clone().into_bytes(), Quirk::Bom),
            ] {
                std::fs::write(&file, &saved).unwrap();
                assert_eq!(examine_ends(file.path()).unwrap(), Ends::Show(quirk));
                assert!(cleaned(&saved) == text.as_bytes(), "{quirk:?} at length {length}");
            }
        }
    }

    #[test]
    fn binary_data_other_encodings_and_lone_returns_are_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, b"\x01\0\0\r\n").unwrap();
        assert_eq!(examine_ends(file.path()).unwrap(), Ends::Fine);
        assert_eq!(cleaned(b"\xC7\xD1\ra\r\n"), b"\xC7\xD1\ra\n");
        assert_eq!(cleaned(b"4\x002\x00\r\x00\n\x00"), b"42\n");
    }
}
