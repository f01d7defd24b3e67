//! The one way from bytes to text, for sources, configuration and file names.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use oem_cp::code_table_type::TableType;

use super::Blob;
use crate::error::{Error, Result};
use crate::model::{Guess, MIB};
use crate::system::locked;

const LARGEST_FILE: u64 = 16 * MIB;
/// A short name fits many code pages, and the detector then prefers this country's.
/// Without it, two-syllable names in zips from Korean Windows are misread.
const LIKELIEST_COUNTRY: &[u8] = b"kr";

#[derive(Debug, Clone, Copy)]
pub enum CodePage {
    Web(&'static Encoding),
    /// Windows still uses these for the names in a zip.
    Dos(u16, &'static TableType),
}

impl CodePage {
    const UTF_8: Self = Self::Web(UTF_8);

    /// Bytes that mean nothing in this code page become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Web(encoding) => encoding.decode(bytes).0.into_owned(),
            Self::Dos(_, table) => table.decode_string_lossy(bytes),
        }
    }
}

impl FromStr for CodePage {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let by_number = || {
            let number = name.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok()?;
            let dos = || Some(Self::Dos(number, DECODING_TABLE_CP_MAP.get(&number)?));
            codepage::to_encoding_no_replacement(number).map(Self::Web).or_else(dos)
        };
        let by_label = Encoding::for_label_no_replacement(name.as_bytes()).map(Self::Web);
        by_label
            .or_else(by_number)
            .ok_or("expected a name such as cp949, cp850, shift_jis or latin1")
    }
}

impl Display for CodePage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Web(encoding) => out.write_str(encoding.name()),
            Self::Dos(number, _) => write!(out, "cp{number}"),
        }
    }
}

/// Reads Unicode as it is, and anything else in the stated code page or in a guessed one.
/// Clones share their list of guesses.
#[derive(Debug, Clone, Default)]
pub struct Decoder {
    stated: Option<CodePage>,
    guesses: Arc<Mutex<Vec<Guess>>>,
}

impl Decoder {
    pub fn new(stated: Option<CodePage>) -> Self {
        Self { stated, guesses: Arc::default() }
    }

    /// A decoder like this one, with a list of guesses of its own.
    pub fn fresh(&self) -> Self {
        Self::new(self.stated)
    }

    pub fn guesses(&self) -> Vec<Guess> {
        locked(&self.guesses).clone()
    }

    /// `subject` is what to call the bytes when a guess is reported.
    pub fn code_page(&self, bytes: &[u8], subject: impl Display) -> CodePage {
        if let Some(page) = unicode_form(bytes).or(self.stated) {
            return page;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let page = CodePage::Web(detector.guess(Some(LIKELIEST_COUNTRY), Utf8Detection::Deny));
        let guess = Guess {
            about: "code_page".into(),
            value: page.to_string(),
            detail: format!("{subject} is not UTF-8, and is read as {page}"),
            flag: "--encoding".into(),
        };
        let mut guesses = locked(&self.guesses);
        if !guesses.contains(&guess) {
            guesses.push(guess);
        }
        page
    }

    /// With LF line ends and no byte order mark.
    pub fn decode(&self, bytes: &[u8], subject: impl Display) -> String {
        let text = self.code_page(bytes, subject).decode(bytes);
        text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
    }

    /// A configuration file or a statement.
    pub fn read(&self, path: &Path) -> Result<String> {
        let file = Blob::File(path.to_owned());
        if file.size()? > LARGEST_FILE {
            return Err(Error::in_file(path, "is larger than the limit of 16 MiB; shorten it"));
        }
        Ok(self.decode(&file.head(LARGEST_FILE)?, path.display()))
    }

    /// The code page of the names in one zip or folder. A name is short, so they decide together.
    pub fn code_page_of_names(&self, names: &[&[u8]], holder: &Path) -> CodePage {
        self.code_page(&names.join(&b'\n'), format_args!("a name in {}", holder.display()))
    }

    /// `unzip` leaves the names of a zip from Windows in their code page.
    pub fn file_names(&self, names: &[OsString], folder: &Path) -> Vec<String> {
        let legacy = names.iter().filter(|name| name.to_str().is_none());
        let legacy: Vec<_> = legacy.map(|name| name.as_encoded_bytes()).collect();
        let page = self.code_page_of_names(&legacy, folder);
        let decode = |name: &OsString| match name.to_str() {
            Some(name) => name.to_owned(),
            None => page.decode(name.as_encoded_bytes()),
        };
        names.iter().map(decode).collect()
    }
}

/// The whole lines in the first `most` bytes, for a search that no code page can change.
pub fn excerpt(file: &Blob, most: u64) -> Result<String> {
    let mut bytes = file.head(most)?;
    if bytes.len() as u64 == most
        && let Some(end) = memchr::memrchr(b'\n', &bytes)
    {
        bytes.truncate(end);
    }
    Ok(Decoder::default().decode(&bytes, ""))
}

/// `None` for text in a legacy code page.
pub fn unicode_form(bytes: &[u8]) -> Option<CodePage> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let is_utf8 = || str::from_utf8(bytes).is_ok().then_some(CodePage::UTF_8);
    marked.or_else(|| wide_encoding(bytes, 2)).map(CodePage::Web).or_else(is_utf8)
}

/// UTF-16, known by its mark or by a zero beside each of its first `characters`, which are ASCII.
/// The detector knows no UTF-16, so a file without a mark can be told in no other way.
pub fn wide_encoding(head: &[u8], characters: usize) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_ascii_at = |side: usize| {
        let mut pairs = head.chunks_exact(2).take(characters);
        head.len() >= 4 && pairs.all(|pair| is_text(pair[side]) && pair[1 - side] == 0)
    };
    match head {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ if is_ascii_at(0) => Some(UTF_16LE),
        _ if is_ascii_at(1) => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, SHIFT_JIS};

    use super::*;

    #[test]
    fn only_a_legacy_code_page_is_a_guess() {
        for (encoding, text) in [
            (UTF_8, "합격"),
            (EUC_KR, "합격"),
            (EUC_KR, "이민.c"),
            (SHIFT_JIS, "能登 さくら ひなた"),
        ] {
            let decoder = Decoder::default();
            assert_eq!(decoder.decode(&encoding.encode(text).0, "a"), text);
            assert_eq!(decoder.guesses().len(), usize::from(encoding != UTF_8), "{text}");
        }
    }

    #[test]
    fn a_stated_code_page_is_used_for_all_but_unicode() {
        for (name, bytes) in
            [("cp437", b"M\x81ller"), ("IBM850", b"M\x81ller"), ("latin1", b"M\xfcller")]
        {
            let decoder = Decoder::new(Some(name.parse().unwrap()));
            assert_eq!(
                [decoder.decode(bytes, "a"), decoder.decode("Müller".as_bytes(), "b")],
                ["Müller"; 2]
            );
            assert_eq!(decoder.guesses(), []);
        }
        assert_eq!("cp949".parse::<CodePage>().unwrap().to_string(), "EUC-KR");
        assert!("klingon".parse::<CodePage>().is_err());
    }
}
