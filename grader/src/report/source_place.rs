//! The file and the line on disk that a submission's failure points at.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use walkdir::WalkDir;

use crate::compile::Pattern;
use crate::model::{SubmissionResult, Verdict};
use crate::system::archive::is_archive;

/// How GCC, clang, javac, Go, Node, rustc and Python start a line about a place.
static PLACE: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(concat!(
        r#"^(?:(?P<includer>In file included from | +from )| *--> | *File "|e: (?:file://)?)?"#,
        r#"(?P<file>.+?)(?::|", line )(?P<line>\d+)(?P<rest>.*)"#,
    ))
});

/// That of the diagnosis, or of the compiler's first complaint about one of the author's files.
/// Otherwise it is the submission itself, with no line.
pub fn of(submission: &SubmissionResult) -> Option<(PathBuf, Option<u32>)> {
    let given = Path::new(submission.path.as_ref()?);
    let found = match &submission.diagnosis {
        Some(found) => found.file.as_ref().and_then(|name| own_file(given, name)).zip(found.line),
        None if submission.verdict == Verdict::CompileError => {
            complaint(&submission.detail, |name| own_file(given, name))
        }
        None => None,
    };
    Some(found.map_or((given.to_owned(), None), |(file, line)| (file, Some(line))))
}

/// An error in a library's header is put at the line that uses it, or else that includes it.
pub fn complaint<File>(
    message: &str,
    own_file: impl Fn(&str) -> Option<File>,
) -> Option<(File, u32)> {
    let places = message.lines().filter_map(|text| {
        let found = PLACE.captures(text).next()?;
        let is_aside = found["rest"].contains(": note:") || found["rest"].contains(": warning:");
        let rank = (found.name("includer").is_some(), is_aside, !found["rest"].contains("error"));
        Some((rank, (own_file(&found["file"])?, found["line"].parse().ok()?)))
    });
    places.min_by_key(|(rank, _)| *rank).map(|(_, place)| place)
}

/// Where the file lies that a message calls `name`. The files of a zip lie nowhere.
fn own_file(given: &Path, name: &str) -> Option<PathBuf> {
    let name = Path::new(name.trim_start_matches("./"));
    if name.is_absolute() {
        return None;
    }
    if !given.is_dir() {
        let beside = given.with_file_name(name);
        return (beside == given || beside.is_file() && !is_archive(given)).then_some(beside);
    }
    Some(given.join(name)).filter(|file| file.is_file()).or_else(|| {
        // The program may be in a folder within the one that was handed in.
        let files = WalkDir::new(given).into_iter().flatten().map(walkdir::DirEntry::into_path);
        let mut named = files.filter(|file| file.ends_with(name) && file.is_file());
        named.next().filter(|_| named.next().is_none())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compile_error_is_in_the_authors_file_that_has_it() {
        let root = tempfile::tempdir().unwrap();
        for name in ["s/a.c", "s/data.c", "s/my lib/k.h", "s/src/m.rs", "s/a.py", "s.zip", "a.c"] {
            crate::system::files::write_atomically(&root.path().join(name), b"").unwrap();
        }
        let included =
            "In file included from a.c:2:\n./my lib/k.h:7:1: error: x\na.c:9:1: error: y";
        let template = "In file included from /usr/v:6,\n    from a.c:1:\n\
                        a.c:5:3:   required from here\n/usr/v.h:80:2: error: x";
        for (given, message, file, line) in [
            ("s/a.c", included, "s/my lib/k.h", Some(7)),
            ("s", included, "s/my lib/k.h", Some(7)),
            ("s/a.c", template, "s/a.c", Some(5)),
            ("s/a.c", "data.c:4:1: error: x", "s/data.c", Some(4)),
            ("s/a.c", "a.c:(.text+0x9): undefined reference to `f'", "s/a.c", None),
            ("s", "error[E0308]: x\n --> m.rs:3:5\n", "s/src/m.rs", Some(3)),
            ("s/a.py", "  File \"a.py\", line 8\nSyntaxError: x", "s/a.py", Some(8)),
            ("s.zip", "a.c:3:1: error: x", "s.zip", None),
        ] {
            let submission = SubmissionResult {
                path: Some(root.path().join(given).display().to_string()),
                verdict: Verdict::CompileError,
                detail: message.into(),
                ..Default::default()
            };
            assert_eq!(of(&submission), Some((root.path().join(file), line)), "{message}");
        }
    }
}
