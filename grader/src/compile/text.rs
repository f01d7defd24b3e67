//! Source code as editors save it, turned into what every compiler reads.

use std::path::Path;
use std::sync::LazyLock;

use super::language::Language;
use super::pattern::Pattern;
use super::table::Table;
use crate::model::Guess;
use crate::system::Decoder;
use crate::system::text::unicode_form;

/// What is done to a source file before its compiler sees it.
#[derive(Debug, Clone)]
pub enum Conversion {
    KeepBytes,
    /// With LF line ends and no byte order mark.
    ToUtf8(Decoder),
}

impl Conversion {
    /// The same, with a list of guesses of its own.
    pub fn fresh(&self) -> Self {
        match self {
            Self::KeepBytes => Self::KeepBytes,
            Self::ToUtf8(decoder) => Self::ToUtf8(decoder.fresh()),
        }
    }

    pub fn guesses(&self) -> Vec<Guess> {
        match self {
            Self::KeepBytes => Vec::new(),
            Self::ToUtf8(decoder) => decoder.guesses(),
        }
    }

    /// Binary data is left alone, and so is a file that tells its interpreter its code page.
    pub fn apply(&self, bytes: Vec<u8>, name: &Path) -> Vec<u8> {
        let Self::ToUtf8(decoder) = self else { return bytes };
        if unicode_form(&bytes).is_none() && (bytes.contains(&0) || declares_encoding(&bytes)) {
            return bytes;
        }
        let text = decoder.code_page(&bytes, name.display()).decode(&bytes);
        if text.contains('\0') { bytes } else { text.replace("\r\n", "\n").into_bytes() }
    }
}

fn declares_encoding(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let rows = Table::get().into_iter().flat_map(|table| table.languages.values());
    rows.filter_map(|row| row.encoding_marker.as_ref()).any(|marker| marker.is_match(&text))
}

/// For a search, or to tell what kind of file it is.
pub fn clean(bytes: Vec<u8>) -> Vec<u8> {
    Conversion::ToUtf8(Decoder::default()).apply(bytes, Path::new(""))
}

/// Strings are in the group, and hide what looks like a comment inside them. What is never closed
/// matches too, or each such opening would search to the end of the file.
static C_COMMENTS: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(r#"("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])')|//.*|/\*(?s:.*?)(?:\*/|\z)"#)
});

/// For the table's patterns to search. It works for a language with no grammar too.
pub fn without_comments(text: &str, language: &Language) -> String {
    with_comments_as(text, language, "$1 ")
}

/// A compiled language loses its strings too.
pub fn bare_code(text: &str, language: &Language) -> String {
    with_comments_as(text, language, if language.starts_at_main { " " } else { "$1 " })
}

fn with_comments_as(text: &str, language: &Language, rest: &str) -> String {
    let comments = language.comments.as_ref().unwrap_or(&C_COMMENTS).regex();
    comments.map_or_else(|_| text.to_owned(), |regex| regex.replace_all(text, rest).into_owned())
}

/// Such as `%I64d`, which Linux's C library takes for a 32-bit number 64 columns wide.
pub static WINDOWS_FORMAT: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r"(%[-+*.\d]*)I64([diouxX])"));

/// `None` if there is nothing to change.
pub fn without_windows_formats(text: &str) -> Option<String> {
    let regex = text.contains("I64").then(|| WINDOWS_FORMAT.regex().ok())??;
    Some(regex.replace_all(text, "${1}ll$2").into_owned())
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_source() {
        let (plain, windows) = ("// 풀이\nint a;\n", "// 풀이\r\nint a;\r\n");
        let marked = format!("\u{feff}{windows}");
        for saved in [
            marked.clone().into_bytes(),
            EUC_KR.encode(windows).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(clean(saved), plain.as_bytes());
        }
        assert_eq!(clean(b"// p\xe5\n".to_vec()), "// på\n".as_bytes());
    }

    #[test]
    fn binary_data_and_declared_encodings_are_kept() {
        for bytes in [&b"PK\x03\x04\0\0\r\n"[..], b"# coding: cp949\n# \xc7\xae\n"] {
            assert_eq!(clean(bytes.to_vec()), bytes);
        }
    }
}
