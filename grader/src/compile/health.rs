//! Whether a language works on this host, found by running a program in it.

use std::path::PathBuf;
use std::time::Duration;

use super::compiler::Compiler;
use super::language::Language;
use super::table::Table;
use super::variant::CHECKED;
use crate::error::{Error, Result};
use crate::model::MIB;
use crate::sandbox::{Bounds, Facts, Role};

pub struct LanguageHealth {
    pub title: String,
    pub state: State,
}

pub enum State {
    Usable {
        program: PathBuf,
        version: Option<String>,
        /// What a trivial program uses, if the language's row has one.
        baseline: Option<Facts>,
        /// Whether its checked build works, and if not why, for a language that has one.
        checks: Option<Result<(), String>>,
    },
    /// Says what to install.
    Missing(String),
    Broken(String),
}

impl Compiler {
    /// Every language in the table. Their tools will be looked for afresh.
    pub fn languages_to_try(&self) -> Result<Vec<&'static str>> {
        self.toolchains.forget();
        Ok(Table::get()?.languages.keys().map(String::as_str).collect())
    }

    pub fn try_language(&self, name: &str) -> Result<LanguageHealth> {
        let table = Table::get()?;
        let language = table.by_name(name)?;
        let tools = language.tools.iter().filter_map(|name| table.tools.get(name));
        let tools: Result<Vec<_>> =
            tools.map(|tool| Ok((tool, self.toolchains.find(tool)?))).collect();
        let state = match tools.map(|tools| (tools, self.run_sample(language, None))) {
            Ok((tools, Ok(baseline))) => State::Usable {
                program: tools.first().map(|(_, found)| found.program.clone()).unwrap_or_default(),
                version: tools.first().and_then(|(tool, found)| found.version(tool)),
                baseline,
                checks: self.try_checks(language)?,
            },
            Ok((_, Err(cause))) if cause.is_isolated() => State::Broken(cause.to_string()),
            Err(Error::Toolchain(cause)) => State::Missing(cause),
            Ok((_, Err(other))) | Err(other) => return Err(other),
        };
        Ok(LanguageHealth { title: language.title.clone(), state })
    }

    fn try_checks(&self, language: &Language) -> Result<Option<Result<(), String>>> {
        if !language.variants.contains_key(CHECKED) {
            return Ok(None);
        }
        match self.run_sample(language, Some(CHECKED)) {
            Err(cause) if cause.is_isolated() => Ok(Some(Err(cause.to_string()))),
            outcome => outcome.map(|_| Some(Ok(()))),
        }
    }

    fn run_sample(&self, language: &Language, variant: Option<&str>) -> Result<Option<Facts>> {
        let Some(program) = self.sample(language, variant)? else { return Ok(None) };
        let mut jail = self.sandbox.jail(&program.access(Role::Contestant))?;
        let bounds = Bounds::for_helper(Duration::from_secs(10), 128 * MIB, MIB);
        let run =
            program.run_helper(&mut jail, &[], &Vec::from("21\n").into(), bounds, &|_| Ok(0))?;
        let printed = String::from_utf8_lossy(&run.stdout.head(200)?).trim().to_owned();
        match (run.facts.code(), printed.as_str()) {
            (Some(0), "42") => Ok(Some(run.facts)),
            (Some(0), _) => {
                Err(Error::new(format_args!("a program that must print 42 printed '{printed}'")))
            }
            _ => Err(Error::new(
                format!("a correct program {}\n{}", run.facts.ending(), run.stderr).trim_end(),
            )),
        }
    }
}

/// Where a user adds languages and changes flags.
pub fn language_file() -> PathBuf {
    Table::user_file()
}
