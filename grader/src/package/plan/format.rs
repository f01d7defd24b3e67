//! A package's `input.format`, and the plan lines that name its families.

use std::path::Path;

use verdikt_generator::{Format, PlannedCase};

use super::reader::PlanReader;
use crate::error::{Error, Result};
use crate::package::builtin::{self, Request, read_format};
use crate::package::case::{CaseFile, TestCase};
use crate::package::model::Package;
use crate::package::recipe::{Invocation, Recipe, Runnable};
use crate::package::root::Root;

impl PlanReader<'_> {
    /// A line's first argument is a built-in problem, or a format's path from the package's root.
    pub(super) fn builtin_generator(&self, args: &[String]) -> Runnable {
        let Some(name) = args.first().filter(|name| *name == "." || name.ends_with(".format"))
        else {
            return Runnable::BuiltinGenerator;
        };
        let name = if name == "." { Format::FILE_NAME } else { name.trim_start_matches('/') };
        let missing = || Error::new(format_args!("there is no {name} at the package's root"));
        let path = self.root.file(name).and_then(|path| path.ok_or_else(missing));
        Runnable::FormatGenerator(path.and_then(|path| read_format(&path, &self.root.decoder)))
    }
}

impl Package {
    /// It is read only when asked for, so a fault in it does not stop grading on ready cases.
    pub fn input_format(&self) -> Result<Option<Format>> {
        let path = Root::new(&self.root, &self.decoder)?.file(Format::FILE_NAME)?;
        let format = path.map(|path| read_format(&path, &self.decoder)).transpose();
        format.map_err(|error| self.localise_error(error))
    }

    /// Lets the plan's lines draw on the format at `path` in place of their own.
    pub fn replace_format(&mut self, path: &Path) {
        let format = read_format(path, &self.decoder);
        for case in &mut self.cases {
            if let Some(Recipe::Run(Invocation {
                runnable: Runnable::FormatGenerator(own), ..
            })) = &mut case.input.recipe
            {
                own.clone_from(&format);
            }
        }
    }

    /// Adds secret cases, which `solution` answers.
    pub fn add_cases(&mut self, format: &Format, planned: &[PlannedCase], solution: &Invocation) {
        let checker_args = self.cases.last().map(|case| case.checker_args.clone());
        for (number, planned) in (1..).zip(planned) {
            let command = Self::plan_line(planned, format.added_rules());
            let args = Invocation::words(&command).unwrap_or_default().split_off(1);
            let generator =
                Invocation::new(&command, Runnable::FormatGenerator(Ok(format.clone())), args);
            let [input, answer] =
                [generator, solution.clone()].map(|it| CaseFile::planned(Recipe::Run(it)));
            let mut case =
                TestCase::plain(format!("secret/{number:03}-{}", planned.name()), input, answer);
            case.checker_args = checker_args.clone().unwrap_or(case.checker_args);
            self.cases.push(case);
        }
    }

    /// The command that makes `case` from a package's own format.
    pub fn plan_line(case: &PlannedCase, rules: &[String]) -> String {
        let (generator, file) = (builtin::GENERATOR, Format::FILE_NAME);
        let quoted =
            |rule: &String| format!(" --where {}", shlex::try_quote(rule).unwrap_or_default());
        let seed = case.seed;
        let rules: String = rules.iter().map(quoted).collect();
        format!("{generator} {file} {} --size {} --seed {seed}{rules}", case.family, case.size)
    }
}

impl TestCase {
    /// The `--where` rules of its plan line.
    pub fn added_rules(&self) -> Vec<String> {
        let generator = self.input.invocation().filter(|generator| generator.is_of_format());
        let request = generator.and_then(|generator| Request::from_args(generator.args()).ok());
        request.map(|request| request.rules().to_vec()).unwrap_or_default()
    }
}
