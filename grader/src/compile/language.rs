//! The rows of `languages.toml`. docs/languages.md explains each key to users.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::pattern::Pattern;
use super::variant::{Clues, PROBES, Repair, Variant};
use crate::syntax::Grammar;

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip_deserializing)]
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    /// Extensions of files that sources include, and that are not compiled themselves.
    pub companions: Vec<String>,
    /// Matches the names in `#!` lines that mean this language.
    pub interpreters: Option<Pattern>,
    /// Takes over when this language is not installed. For a language with `interpreters`, it does
    /// so only when a `#!` line chose that language.
    pub stand_in: Option<String>,
    pub dialect: Option<Dialect>,
    /// A lone file whose code matches is given the extension.
    pub extension_markers: BTreeMap<String, Pattern>,
    pub tools: Vec<String>,
    /// The parser that finds its imports, its entry points, its loops and the edits that fit it.
    pub grammar: Grammar,
    /// Matches comments. The default is C's.
    pub comments: Option<Pattern>,
    pub imports: Option<Imports>,
    /// A file uses another by naming its type, with no import.
    pub uses_files_by_name: bool,
    /// Matches a file's own statement of its code page. Such a file is not converted.
    pub encoding_marker: Option<Pattern>,
    /// A program starts at a function, and not at the top of a file.
    pub starts_at_main: bool,
    /// Shows that a file can start a program, even if another file uses it. The default is
    /// the grammar's word.
    pub main_marker: Option<Pattern>,
    /// Breaks a tie between a package's files that could each start its program.
    pub entry_marker: Option<Pattern>,
    /// Shows that a file is a unit test, and no part of the program.
    pub test_marker: Option<Pattern>,
    /// The stems of files that never start a program.
    pub never_starts: Vec<String>,
    /// A file must be named after its public type.
    pub named_after_public_type: bool,
    /// The mistakes to look for in a failing source: `void_main` and `missing_return`.
    pub advice: Vec<String>,
    /// Its programs are input validators that take no arguments and accept with exit code 0.
    pub is_grammar: bool,
    /// The command with which another judge starts a program of several files.
    pub exported_command: Option<String>,
    /// Said when a filed solution times out. The path of the user's table follows it.
    pub time_out_note: Option<String>,
    /// The entry point is a class, found among the compiled ones.
    pub jvm: bool,
    /// Its programs start other languages' tools, and get those that they name.
    pub glue: bool,
    /// Files to put beside the sources, by name.
    pub files: BTreeMap<String, String>,
    pub compile: Vec<String>,
    /// Added to `compile` for a build of many edits, so that it names all errors, each in a line.
    pub every_error: Vec<String>,
    pub compile_env: BTreeMap<String, String>,
    /// Values of `{standard}`, tried in order until one compiles.
    pub standards: Vec<String>,
    pub standard_option: Option<StandardOption>,
    pub repairs: Vec<Repair>,
    /// A compile error that no other standard can mend.
    pub plain_error: Option<PlainError>,
    pub missing_names: Option<MissingNames>,
    pub precompiled: Option<Precompiled>,
    pub takes_compile_flags: bool,
    /// This row builds whole projects of another language with their own build tool.
    pub project: Option<Project>,
    /// Only the sources beside the entry are named to the compiler, which finds the others itself.
    pub compiles_one_folder: bool,
    /// Other ways to build a program, by name.
    pub variants: BTreeMap<String, Variant>,
    /// How to read what those builds report.
    pub clues: Clues,
    /// The compiler's warnings are kept with the program.
    pub keeps_messages: bool,
    /// A folder that compiling the sample leaves, and with which every other build starts.
    pub warm_folder: Option<String>,
    pub run: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// What takes the place of the last word of `run`, to run a program on many inputs in a search.
    pub warm_server: WarmServer,
    /// More of `env`, for programs whose code calls for it.
    pub marked_env: Vec<MarkedEnv>,
    /// Shows that a program means to recurse deeply. On the JVM, its classes show it.
    pub recursion_marker: Option<Pattern>,
    /// `{recursion_flags}` for such a program.
    pub recursion_flags: Vec<String>,
    /// What a runtime whose heap is capped at the limit needs besides.
    pub runtime_mib: u32,
    pub boj: Option<Extra>,
    /// A program that prints twice the number that it reads, to prove that the tools work.
    pub sample: Option<String>,
}

impl Language {
    /// The row that builds the variant called `name`, if this language has one.
    pub fn in_variant(&self, name: &str) -> Option<Self> {
        // Each is taken out as it is used, so that a circle of `like` ends.
        let mut language = self.clone();
        let variant = language.variants.remove(name)?;
        if let Some(other) = &variant.like {
            language = language.in_variant(other)?;
        }
        language.compile.retain(|word| !variant.remove.contains(word));
        language.compile.extend(variant.add);
        language.env.extend(variant.env);
        language.repairs.splice(..0, variant.repairs);
        language.keeps_messages |= variant.keeps_messages;
        for (name, code) in PROBES {
            if variant.probes.iter().any(|wanted| wanted == name) {
                language.files.insert(name.into(), code.into());
            }
        }
        Some(language)
    }

    /// Whether `path` is a source file of this language. `MAIN.CPP` is; `a.C` is not C.
    pub fn compiles(&self, path: &Path) -> bool {
        has_extension(path, &self.extensions)
    }

    pub fn reads(&self, path: &Path) -> bool {
        self.compiles(path) || has_extension(path, &self.companions)
    }

    /// Whether an entry point is a class, and not a file.
    pub fn names_a_class(&self, entry: &str) -> bool {
        self.jvm && !self.compiles(entry.as_ref())
    }

    /// The JVM names a class's file without its folder.
    pub fn name_in_frames(&self, file: &Path) -> String {
        file.file_name().filter(|_| self.jvm).unwrap_or(file.as_os_str()).to_string_lossy().into()
    }

    /// The name that it shares with its stand-in, as PyPy does with Python.
    pub fn family(&self) -> &str {
        let built = self.project.as_ref().map(|project| &project.of);
        self.stand_in.as_ref().or(built).unwrap_or(&self.name)
    }

    /// The same for rows that can run one file, as Python, PyPy and Python 2 can.
    pub fn kin(&self) -> &str {
        self.dialect.as_ref().map_or(self.family(), |dialect| &dialect.of)
    }

    /// The compiler's flag for the standard called `name`, if this language has such a one.
    pub fn standard_named(&self, name: &str) -> Option<String> {
        let option = self.standard_option.as_ref().filter(|option| option.names.is_match(name))?;
        Some(format!("{}{name}", option.prefix))
    }

    /// The name of the standard that a compiler's flag chooses, if it chooses one.
    pub fn standard_of<'a>(&self, flag: &'a str) -> Option<&'a str> {
        let named =
            self.standard_option.as_ref().and_then(|option| flag.strip_prefix(&option.prefix));
        named.or(self.standards.iter().any(|own| own == flag).then_some(flag))
    }

    /// Makes `flag` its only standard, which no repair then changes.
    pub fn pin_standard(&mut self, flag: String) {
        let mut repairs = std::mem::take(&mut self.repairs);
        repairs.retain(|repair| repair.add.iter().all(|word| self.standard_of(word).is_none()));
        (self.standards, self.repairs) = (vec![flag], repairs);
    }

    pub fn is_called(&self, name: &str) -> bool {
        let mut names = [&self.name, &self.title].into_iter().chain(&self.aliases);
        names.any(|own| own.eq_ignore_ascii_case(name))
    }
}

fn has_extension(path: &Path, extensions: &[String]) -> bool {
    let found = path.extension().and_then(|found| found.to_str()).unwrap_or_default();
    extensions.iter().any(|own| own == found || (found != "C" && *own == found.to_lowercase()))
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum WarmServer {
    #[default]
    None,
    Python,
    Java,
}

/// An older language that shares its extension with another.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Dialect {
    pub of: String,
    pub marker: Pattern,
    pub unless: Pattern,
    /// A pattern for code that provides `{}`, the `name` that the marker has captured.
    #[serde(default)]
    pub provides: Option<String>,
}

/// How the compiler is told a standard.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct StandardOption {
    pub prefix: String,
    pub names: Pattern,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct MarkedEnv {
    pub marker: Pattern,
    pub env: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PlainError {
    /// Matches the first line of the compiler's message that has "error" in it.
    pub first: Pattern,
    /// Matches source that may be in another standard all the same.
    pub unless: Pattern,
}

/// How to tell that no other standard has a name that the compiler misses.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct MissingNames {
    /// Each matches such an error, and captures the name. `member` is for one of a class.
    pub name: Pattern,
    pub member: Pattern,
    /// Matches those of `member` whose class is the author's own.
    pub own_member: Pattern,
    /// Matches an error that only announces the next.
    pub prelude: Pattern,
    /// Matches source in which a plain name may be an inherited member.
    pub inherits: Pattern,
    /// They make the compiler write the preprocessed text, with its macros, to `a.out`.
    pub preprocess: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Precompiled {
    pub header: String,
    /// Matches a source, without its comments, that starts by including the header.
    pub start: Pattern,
    /// They make the compiler take a file for a header.
    pub flags: Vec<String>,
    /// Matches a compiler's name, or a flag, with which the result would not be used.
    pub unless: Pattern,
    /// Matches a message that blames the precompiled file.
    pub trouble: Pattern,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub of: String,
    /// The file at a project's root, and what in it shows that the plain compiler will not do.
    pub file: String,
    pub marker: Pattern,
    /// Any of these in the project shows the same.
    #[serde(default)]
    pub marker_files: Vec<PathBuf>,
    /// Matches a message that says that a dependency is not on this host.
    pub unavailable: Pattern,
    pub advice: String,
}

/// A folder of the user's in which a tool keeps what it has downloaded.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Downloads {
    pub variable: String,
    /// Where it is within the home folder, when the variable is not set.
    pub usual: String,
    /// The parts of it that a build may read. The rest may hold credentials.
    pub readable: Vec<String>,
}

impl Downloads {
    pub fn folder(&self) -> PathBuf {
        let usual = || std::env::home_dir().unwrap_or_default().join(&self.usual);
        std::env::var_os(&self.variable).map_or_else(usual, PathBuf::from)
    }
}

/// How one file names another.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Imports {
    /// Only lines with one of these words are searched, since a header may have thousands.
    pub keywords: Vec<String>,
    /// Captures a `path`, or else dotted `names` between commas, after an optional `package`.
    /// Without it, the grammar finds the imports.
    pub pattern: Option<Pattern>,
    /// The files that may hold a module, with `{}` for its path.
    pub files: Vec<String>,
}

/// Another judge's allowance for a language.
#[derive(Debug, Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Extra {
    pub time_factor: u8,
    pub extra_seconds: u8,
    pub memory_factor: u8,
    pub extra_mib: u32,
}

/// A compiler or an interpreter.
#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tool {
    /// Names on `PATH`, or paths. The first that works is used.
    pub commands: Vec<String>,
    pub locate: Option<Locate>,
    /// The arguments that print its version. The default is `--version`.
    pub version: Vec<String>,
    /// Folders of the installation whose links lead to files that it needs.
    pub linked: Vec<String>,
    /// Whatever else it must read.
    pub readable: Vec<String>,
    /// Folders where users put libraries: the system's, or relative to the tool's installation.
    /// Under one that ends in `/*`, only the top is watched.
    pub watched: Vec<String>,
    pub downloads: Option<Downloads>,
    /// Completes "install ...".
    pub install: String,
    /// A `#!` line named it, so nothing is known of what else its folder holds.
    #[serde(skip_deserializing)]
    pub is_unlisted: bool,
}

/// How to ask a command, which may be a shim, for the real program.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Locate {
    pub args: Vec<String>,
    pub pattern: Pattern,
    pub program: String,
}

/// A run-time error, as standard error shows it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownError {
    pub pattern: Pattern,
    pub cause: String,
    #[serde(default)]
    pub out_of_memory: bool,
}
