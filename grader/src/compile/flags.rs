//! `--compile-flags`: more words for the compiler, and the folders that they let it read.

use std::borrow::Cow;
use std::path::PathBuf;
use std::str::FromStr;

use super::language::Language;
use super::source::Purpose;

/// Each is followed by a folder, in the same word or the next.
const FOLDER_OPTIONS: [&str; 4] = ["-isystem", "-iquote", "-I", "-L"];

#[derive(Debug, Clone, Default)]
pub struct CompileFlags {
    /// The options that name a folder, with its absolute path.
    searches: Vec<String>,
    pub folders: Vec<PathBuf>,
    standard: Option<String>,
    others: Vec<String>,
}

impl FromStr for CompileFlags {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = shlex::split(text).ok_or("a quote is left open")?.into_iter();
        let mut flags = Self::default();
        while let Some(word) = words.next() {
            let search =
                FOLDER_OPTIONS.iter().find_map(|option| Some((option, word.strip_prefix(option)?)));
            if let Some((option, rest)) = search {
                let given =
                    if rest.is_empty() { words.next().unwrap_or_default() } else { rest.into() };
                // The shell leaves a `~` alone between quotes.
                let in_home = given.strip_prefix("~/").zip(std::env::home_dir());
                let folder = in_home.map_or(given.clone().into(), |(rest, home)| home.join(rest));
                let folder = folder.canonicalize().ok().filter(|folder| folder.is_dir());
                let folder = folder
                    .ok_or(format!("{option} needs a folder, and there is none at '{given}'"))?;
                flags.searches.push(format!("{option}{}", folder.display()));
                flags.folders.push(folder);
            } else if word.starts_with("-std=") {
                flags.standard = Some(word);
            } else {
                flags.others.push(word);
            }
        }
        Ok(flags)
    }
}

impl CompileFlags {
    pub fn apply_to(&self, language: &Language) -> bool {
        let is_empty =
            self.searches.is_empty() && self.others.is_empty() && self.standard.is_none();
        !is_empty && language.takes_compile_flags
    }

    /// A problem's own programs get only the folders, since they are written to their own standard.
    pub fn add_to(&self, language: &mut Cow<Language>, purpose: Purpose) {
        if !self.apply_to(language) {
            return;
        }
        let language = language.to_mut();
        language.compile.extend(self.searches.iter().cloned());
        if purpose == Purpose::Submission {
            language.compile.extend(self.others.iter().cloned());
            // A class may mix C and C++, and a standard is for one of them.
            let is_for_cpp = |standard: &String| standard.contains("++");
            let usual = language.standards.first().map(is_for_cpp);
            let is_own = |flag: &String| usual.is_none_or(|usual| usual == is_for_cpp(flag));
            if let Some(flag) = self.standard.clone().filter(is_own) {
                language.pin_standard(flag);
            }
        }
    }
}
