//! A package's `input.format`, and the plan lines that name its families.

use std::path::Path;

use verdikt_generator::{Format, PlannedCase, Subtask};

use super::reader::PlanReader;
use crate::error::{Error, Result};
use crate::package::builtin::{self, Request, read_format};
use crate::package::case::{CaseFile, TestCase};
use crate::package::model::Package;
use crate::package::recipe::{Invocation, Recipe, Runnable};

impl PlanReader<'_> {
    /// A line's first argument is a built-in problem, or a format's path from the package's root.
    pub(super) fn builtin_generator(&mut self, args: &[String]) -> Runnable {
        let Some(name) = args.first().filter(|name| *name == "." || name.ends_with(".format"))
        else {
            return Runnable::BuiltinGenerator;
        };
        let name = if name == "." { Format::FILE_NAME } else { name.trim_start_matches('/') };
        let missing = || Error::new(format_args!("there is no {name} at the package's root"));
        let read = || read_format(&self.root.file(name)?.ok_or_else(missing)?, &self.root.decoder);
        Runnable::FormatGenerator(self.formats.entry(name.to_owned()).or_insert_with(read).clone())
    }
}

impl Package {
    /// It is read only when asked for, so a fault in it does not stop grading on ready cases.
    pub fn input_format(&self) -> Result<Option<Format>> {
        let path = self.folder()?.file(Format::FILE_NAME)?;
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
        format.iter().for_each(|format| self.declare_subtasks(format));
    }

    /// Adds secret cases, which `solution` answers. Those of a subtask get a folder.
    pub fn add_cases(&mut self, format: &Format, sets: &[PlannedSet], solution: &Invocation) {
        let checker_args = self.cases.last().map(|case| case.checker_args.clone());
        let width = sets.len().to_string().len();
        for (place, set) in (1..).zip(sets) {
            let folder = set.subtask.as_ref().map(|it| format!("{place:0width$}-{}/", it.name));
            let folder = folder.unwrap_or_default();
            for (number, planned) in (1..).zip(&set.cases) {
                let command = set.command(planned, format.added_rules());
                let args = Invocation::words(&command).unwrap_or_default().split_off(1);
                let generator =
                    Invocation::new(&command, Runnable::FormatGenerator(Ok(format.clone())), args);
                let given = planned.input.clone().map(|it| Recipe::Given(it.into_bytes().into()));
                let [input, answer] =
                    [given.unwrap_or(Recipe::Run(generator)), Recipe::Run(solution.clone())]
                        .map(CaseFile::planned);
                let name = format!("secret/{folder}{number:03}-{}", planned.name());
                let mut case = TestCase::plain(name, input, answer);
                case.checker_args = checker_args.clone().unwrap_or(case.checker_args);
                self.cases.push(case);
            }
        }
        self.declare_subtasks(format);
    }
}

/// The end of a command that adds `rules` to a format.
pub fn where_flags(rules: &[String]) -> String {
    rules
        .iter()
        .map(|rule| format!(" --where {}", shlex::try_quote(rule).unwrap_or_default()))
        .collect()
}

/// Cases of a package's own format, for one of its subtasks or for the whole problem.
#[derive(Clone)]
pub struct PlannedSet {
    pub subtask: Option<Subtask>,
    pub cases: Vec<PlannedCase>,
}

impl PlannedSet {
    /// The command that makes `case`, under further `rules`.
    fn command(&self, case: &PlannedCase, rules: &[String]) -> String {
        let (generator, file) = (builtin::GENERATOR, Format::FILE_NAME);
        let subtask = self.subtask.as_ref().map(|it| format!(" --subtask {}", it.name));
        let (seed, rules) = (case.seed, subtask.unwrap_or_default() + &where_flags(rules));
        format!("{generator} {file} {} --size {} --seed {seed}{rules}", case.family, case.size)
    }

    /// As an item of a plan's list.
    pub fn case_line(&self, case: &PlannedCase) -> String {
        match case.input.as_deref().map(serde_json::Value::from) {
            Some(input) => format!("- {}: {{in: {input}}}", case.name()),
            None => format!("- {}: {}", case.name(), self.command(case, &[])),
        }
    }

    /// As items of a plan's list: the cases, or else the subtask's group.
    pub fn lines(&self) -> Vec<String> {
        let cases = self.cases.iter().map(|case| self.case_line(case));
        match &self.subtask {
            Some(subtask) if !self.cases.is_empty() => {
                let head = [format!("- {}:", subtask.name), "    data:".into()];
                head.into_iter().chain(cases.map(|line| format!("      {line}"))).collect()
            }
            _ => cases.collect(),
        }
    }
}

impl TestCase {
    /// What the first shape of its plan line is made to catch.
    pub fn purpose(&self) -> Option<String> {
        let generator = self.input.invocation()?;
        let Runnable::FormatGenerator(Ok(format)) = &generator.runnable else { return None };
        let shape = generator.arguments().get(1)?.split('+').next()?;
        format.family(shape).ok().map(|family| family.catches())
    }

    /// The rules that its plan line adds by `--subtask` and `--where`.
    pub fn added_rules(&self) -> Vec<String> {
        let Some(generator @ Invocation { runnable: Runnable::FormatGenerator(format), .. }) =
            self.input.invocation()
        else {
            return Vec::new();
        };
        let Ok(request) = Request::from_args(generator.args()) else { return Vec::new() };
        let named = |name| format.as_ref().ok()?.subtask_named(name).ok();
        let subtask = request.subtask().and_then(named).map_or(&[][..], |it| &it.rules);
        [subtask, request.rules()].concat()
    }
}
