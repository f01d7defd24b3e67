//! The language table: the built-in rows, with the user's laid over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use std::{env, fs, io};

use etcetera::BaseStrategy;
use serde::Deserialize;
use toml::Value;

use super::language::{KnownError, Language, Tool};
use super::pattern::Pattern;
use super::variant::KnownFault;
use crate::error::{During, Error, Result};
use crate::model::{Guess, most_alike};
use crate::system::Decoder;

const BUILT_IN: &str = concat!(include_str!("languages.toml"), include_str!("diagnosis.toml"));
const VERSION: u32 = 1;

/// What `like` does not copy: the keys that tell one row from another.
const OWN_KEYS: [&str; 7] =
    ["title", "aliases", "extensions", "interpreters", "stand_in", "dialect", "time_out_note"];

/// Reads the user's file.
static DECODER: OnceLock<Decoder> = OnceLock::new();

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    version: u32,
    pub languages: BTreeMap<String, Language>,
    pub tools: BTreeMap<String, Tool>,
    pub errors: Vec<KnownError>,
    pub faults: Vec<KnownFault>,
    /// The rows that the user wrote, which have the first claim on an extension.
    #[serde(skip)]
    preferred: Vec<String>,
}

impl Table {
    /// Read on first use, which for a prebuilt binary that passes is never.
    pub fn get() -> Result<&'static Self> {
        static TABLE: LazyLock<Result<Table>> = LazyLock::new(Table::load);
        TABLE.as_ref().map_err(Clone::clone)
    }

    /// Has effect only before the table's first use.
    pub fn decode_with(decoder: &Decoder) {
        DECODER.get_or_init(|| decoder.fresh());
    }

    /// What was guessed in reading the user's file.
    pub fn guesses() -> Vec<Guess> {
        DECODER.get().map(Decoder::guesses).unwrap_or_default()
    }

    /// Where the user's rows are, if there are any.
    pub fn user_file() -> PathBuf {
        env::var_os("VERDIKT_LANGUAGES").filter(|path| !path.is_empty()).map_or_else(
            || {
                let config = etcetera::choose_base_strategy().map(|base| base.config_dir());
                config.unwrap_or_default().join("verdikt/languages.toml")
            },
            PathBuf::from,
        )
    }

    fn load() -> Result<Self> {
        use io::ErrorKind::{NotADirectory, NotFound, PermissionDenied};
        let path = Self::user_file();
        let is_named = env::var_os("VERDIKT_LANGUAGES").is_some_and(|named| named == path);
        // Another user's HOME, left over from `su`, holds no file of ours.
        let is_absent = |cause: &io::Error| {
            matches!(cause.kind(), NotFound | NotADirectory | PermissionDenied) && !path.exists()
        };
        let user = match fs::read(&path) {
            Err(cause) if !is_named && is_absent(&cause) => Vec::new(),
            read => read.at("read", &path)?,
        };
        Self::parse(&DECODER.get_or_init(Decoder::default).decode(&user, path.display()))
            .map_err(|cause| Error::in_file(&path, cause))
    }

    pub(super) fn parse(user: &str) -> Result<Self, String> {
        let read = |text: &str| text.parse::<toml::Table>().map_err(|cause| cause.to_string());
        let (mut all, user) = (read(BUILT_IN)?, read(user)?);
        let is_changed = !user.is_empty();
        let rows = user.get("languages").and_then(Value::as_table);
        let preferred = rows.into_iter().flatten();
        let preferred = preferred.filter(|(_, row)| row.get("extensions").is_some());
        let preferred = preferred.map(|(name, _)| name.clone()).collect();
        overlay(&mut all, user);
        migrate(&mut all);
        for section in ["languages", "tools"] {
            if let Some(Value::Table(rows)) = all.get_mut(section) {
                inherit(rows)?;
            }
        }
        let table = Pattern::checking(is_changed, || all.try_into());
        let mut table: Self = table.map_err(|cause| cause.to_string())?;
        table.preferred = preferred;
        table.fill_defaults();
        table.check().map(|()| table)
    }

    /// A tool without a row of its own is the command of that name.
    fn fill_defaults(&mut self) {
        for (name, language) in &mut self.languages {
            language.name.clone_from(name);
            if language.title.is_empty() {
                language.title.clone_from(name);
            }
            for tool in &language.tools {
                self.tools.entry(tool.clone()).or_default();
            }
        }
        for (name, tool) in &mut self.tools {
            if tool.commands.is_empty() {
                tool.commands.push(name.clone());
            }
            if tool.install.is_empty() {
                tool.install.clone_from(name);
            }
        }
    }

    fn check(&self) -> Result<(), String> {
        if self.version != VERSION {
            return Err(format!("has version {}; this verdikt reads {VERSION}", self.version));
        }
        match self.languages.iter().find(|(_, row)| row.run.is_empty()) {
            Some((name, _)) => {
                Err(format!("languages.{name} needs `run`, the command that runs it"))
            }
            None => Ok(()),
        }
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = &Language> {
        let preferred = self.preferred.iter().filter_map(|name| self.languages.get(name));
        preferred.chain(self.languages.values())
    }

    pub fn by_extension(&self, path: &Path) -> Option<&Language> {
        self.rows().find(|language| language.compiles(path))
    }

    /// The last row that matches, so that `python2` is taken before `python`.
    pub fn by_interpreter(&self, name: &str) -> Option<&Language> {
        self.languages
            .values()
            .rfind(|row| row.interpreters.as_ref().is_some_and(|it| it.is_match(name)))
    }

    /// By name, alias or extension. A version may follow, as in `c++17`.
    pub fn by_name(&self, name: &str) -> Result<&Language> {
        let find = |name: &str| self.rows().find(|language| language.is_called(name));
        let found = find(name)
            .or_else(|| self.by_extension(Path::new(&format!("a.{name}"))))
            .or_else(|| find(name.trim_end_matches(|c: char| c.is_ascii_digit())));
        found.ok_or_else(|| {
            let known = self.languages.keys().cloned().collect::<Vec<_>>().join(", ");
            let names = self.rows().flat_map(|row| row.aliases.iter().chain([&row.name]));
            let guess = most_alike(name, names.map(String::as_str), 0.7);
            let guess = guess.map(|own| format!("did you mean '{own}'? ")).unwrap_or_default();
            Error::new(format_args!("unknown language '{name}'; {guess}(known: {known})"))
        })
    }
}

/// A table of version 1 may have patterns for memory with no value, which an experiment now finds.
fn migrate(table: &mut toml::Table) {
    let rows = table.get_mut("languages").and_then(Value::as_table_mut).into_iter().flatten();
    for clues in rows.filter_map(|(_, row)| row.get_mut("clues")?.as_table_mut()) {
        clues.retain(|key, _| !["unset_array", "unset_value", "unset_warning"].contains(&key));
    }
}

/// Tables merge, the user's errors and faults go first, and any other value replaces the built-in one.
fn overlay(base: &mut toml::Table, over: toml::Table) {
    for (key, value) in over {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => overlay(base, over),
            (Some(Value::Array(base)), Value::Array(over))
                if key == "errors" || key == "faults" =>
            {
                base.splice(..0, over);
            }
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

/// Gives each row with `like = "other"` the keys of that row which it lacks.
fn inherit(rows: &mut toml::Table) -> Result<(), String> {
    let written = rows.clone();
    for (name, row) in rows.iter_mut() {
        let Some(row) = row.as_table_mut() else { continue };
        let mut ancestors = vec![name.clone()];
        while let Some(like) = row.remove("like") {
            let like = like.as_str().unwrap_or_default().to_owned();
            let parent = written.get(&like).filter(|_| !ancestors.contains(&like));
            let parent = parent.and_then(Value::as_table);
            let parent = parent.ok_or(format!("`like` in {name} must name another row"))?;
            for (key, value) in parent.iter().filter(|(key, _)| !OWN_KEYS.contains(&key.as_str())) {
                row.entry(key).or_insert_with(|| value.clone());
            }
            ancestors.push(like);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_of_version_1_opens_with_its_own_patterns() {
        let table = Table::parse(include_str!("../../tests/fixtures/languages-v1.toml")).unwrap();
        let row = &table.languages["python"];
        let found = crate::compile::imports::imported_files("use grid.cells", row);
        assert_eq!(found, ["grid.py", "grid/cells.py"].map(PathBuf::from));
        assert!(row.main_marker.as_ref().unwrap().is_match("start()"));
    }

    #[test]
    fn the_built_in_rows_pass_the_checks_made_of_a_users() {
        assert_eq!(Table::parse("version = 1").map(drop), Ok(()));
    }

    #[test]
    fn extensions_and_interpreters_give_the_language() {
        let table = Table::parse("").unwrap();
        for (file, language) in
            [("a.c", "c"), ("a.C", "cpp"), ("A.CPP", "cpp"), ("a.cc", "cpp"), ("a.PY", "python")]
        {
            assert_eq!(table.by_extension(Path::new(file)).unwrap().name, language, "{file}");
        }
        for (name, language) in
            [("python3.12", "python"), ("python2.7", "python2"), ("pypy3", "pypy")]
        {
            assert_eq!(table.by_interpreter(name).unwrap().name, language, "{name}");
        }
    }

    #[test]
    fn a_mistyped_language_suggests_the_nearest() {
        let table = Table::parse("").unwrap();
        assert_eq!(table.by_name("C++17").unwrap().name, "cpp");
        assert!(table.by_name("pyhton").unwrap_err().to_string().contains("mean 'python'?"));
    }

    #[test]
    fn a_user_changes_one_key_adds_a_row_and_claims_an_extension() {
        let user = "languages.cpp.standards = ['-std=c++11']\n\
                    languages.pypy.extensions = ['py']\n\
                    languages.lua = { extensions = ['lua'], tools = ['lua'], run = ['{lua}'] }";
        let table = Table::parse(user).unwrap();
        assert_eq!(table.languages["cpp"].standards, ["-std=c++11"]);
        assert_eq!(table.languages["cpp"].run, ["{dir}/a.out"]);
        assert_eq!(table.by_extension(Path::new("a.py")).unwrap().name, "pypy");
        assert_eq!(table.tools["lua"].commands, ["lua"]);
    }

    #[test]
    fn a_variant_changes_only_the_flags_that_it_names() {
        let table = Table::parse("languages.c.variants.slow = { remove = ['-O2'], add = ['-O0'] }")
            .unwrap();
        let flags = table.languages["cpp"].in_variant("slow").unwrap().compile;
        assert_eq!(
            ["-O2", "-O0", "-lm"].map(|flag| flags.contains(&flag.into())),
            [false, true, true]
        );
        assert!(table.languages["python"].in_variant("slow").is_none());
    }

    #[test]
    fn a_bad_row_is_named() {
        for (user, complaint) in [
            ("languages.c.compiel = []", "compiel"),
            ("languages.lua.extensions = ['lua']", "languages.lua needs `run`"),
            ("languages.c.like = 'cpp'", "must name another row"),
            ("languages.c.comments = '('", "bad pattern"),
            ("version = 2", "version 2"),
            ("\n[languages", "line 2"),
        ] {
            let error = Table::parse(user).unwrap_err();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
