//! Settles what makes, validates and answers fresh inputs: the command line first, then
//! the package.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use verdikt_generator::Subtask;

use super::described::{FormatGenerator, narrowed};
use super::generator::{CommandGenerator, Exemplar, FamilyGenerator, Generator};
use super::overrides::Overrides;
use super::test_set::Tests;
use super::toolkit::Toolkit;
use super::validator::Validators;
use crate::error::{Error, Result};
use crate::judge::Case;
use crate::package::{Format, Invocation, Package, Runnable, TestCase, builtin, given_helper};

pub struct InputSources {
    /// Those with likely small inputs come first.
    pub generators: Vec<Box<dyn Generator>>,
    pub validators: Validators,
    /// `None` when the problem's programs need no answer.
    pub reference: Option<Invocation>,
    /// With the rules of `--where`. It may be a draft.
    pub format: Option<verdikt_generator::Format>,
    pub exemplars: Vec<Exemplar>,
    /// Whatever weakens a search.
    pub warnings: Vec<String>,
    /// Nothing but a draft format says that a fresh input is legal.
    pub is_legality_guessed: bool,
}

impl InputSources {
    pub fn choose(toolkit: &Toolkit, tests: &Tests) -> Result<Self> {
        let Toolkit { package, overrides, maker, .. } = toolkit;
        let (exemplars, borrowed) = exemplars(package, tests, overrides.subtask.as_ref());
        let own = &exemplars[borrowed..];
        let last =
            exemplars.last().ok_or_else(|| Error::in_file(&package.shown_root, "has no cases"))?;
        let has_programs = !overrides.generators.is_empty()
            || overrides.reference.is_some()
            || overrides.validator.is_some()
            || overrides.format.is_some()
            || !overrides.rules.is_empty();
        if let Some(problem) = package.builtin()
            && !has_programs
            && exemplars.len() == package.cases.len()
        {
            return Self::of_builtin(problem, toolkit, last, &exemplars);
        }
        let is_chosen = exemplars.len() < package.cases.len() && overrides.subtask.is_none();
        let has_generators =
            !overrides.generators.is_empty() || !planned_generators(package, own).is_empty();
        let is_draft = toolkit.format()?.is_none()
            && !has_generators
            && (package.statement_text.is_some() || reference(package, overrides).is_ok());
        let format = if is_draft {
            toolkit.draft()?.map(|draft| narrowed(&draft, &overrides.rules)).transpose()?
        } else {
            format_for(toolkit, last, is_chosen)?
        };
        // A built-in's plan names its own families, which know more than its format does.
        let has_own_families =
            package.builtin().is_some() && overrides.format.is_none() && overrides.rules.is_empty();
        let families =
            format.as_ref().filter(|_| overrides.generators.is_empty() && !has_own_families);
        if overrides.max_size.is_some() && families.is_none() {
            return Err(Error::new(
                "--max-size is for the families of a format or a built-in problem; put the size in --generator instead",
            ));
        }

        let given =
            overrides.generators.iter().map(|command| Ok((given_generator(command)?, last)));
        let mut commands = given.collect::<Result<Vec<_>>>()?;
        if commands.is_empty() {
            commands = planned_generators(package, own);
        }
        if commands.is_empty() && families.is_none() {
            let remedy = "describe its input in an input.format, or name a program that prints a \
                          random input, as in --generator 'gen.py 10 {seed}'";
            let cause = format!("has no generators; {remedy}");
            return Err(Error::in_file(&package.shown_root, cause));
        }
        let reference = reference(package, overrides)?;
        let mut validators = toolkit.validators()?.clone();
        let mut warnings = validators.warnings.clone();
        if let Some(draft) = families.filter(|_| is_draft) {
            validators.all.push(Arc::new(draft.clone()));
            let doubt = match &package.statement_text {
                Some(_) if draft.unread().is_empty() => "inputs come from this draft",
                _ => {
                    "there is no generator and no input.format, so inputs come from this draft, and a \
                      failure counts only if its input is legal"
                }
            };
            warnings.push(format!(
                "{doubt}. To correct the draft, save it as input.format or give it with --format.\n{}",
                draft.text().trim_end()
            ));
        }
        if families.is_none() && !commands.iter().any(|(invocation, _)| invocation.uses_seed()) {
            warnings.push(
                "no generator takes {seed}, so each input is one of the package's cases; \
                 for fresh ones, give --generator"
                    .into(),
            );
        }
        // Compiling now keeps the compiler's time out of a search's budget.
        for invocation in commands.iter().map(|(invocation, _)| invocation).chain(&reference) {
            maker.runner.build(invocation)?;
        }
        validators.all.extend(toolkit.given_validator()?);
        let generators = commands.into_iter().map(|(invocation, exemplar)| {
            let (runner, exemplar) = (maker.runner.clone(), exemplar.clone());
            Box::new(CommandGenerator { runner, invocation, exemplar }) as _
        });
        let shown = overrides.format.as_ref().unwrap_or(&package.shown_root).to_string_lossy();
        let shown = shlex::try_quote(&shown).unwrap_or_default();
        let source =
            if is_draft { format!("<(verdikt infer {shown})") } else { shown.into_owned() };
        let families =
            families.map(|format| FormatGenerator::all(format, &source, overrides.max_size, last));
        let generators = families.into_iter().flatten().chain(generators);
        let is_legality_guessed = is_draft && validators.all.len() == 1;
        let generators = generators.collect();
        Ok(Self {
            generators,
            validators,
            reference,
            format,
            exemplars,
            warnings,
            is_legality_guessed,
        })
    }

    /// All of it runs in this process.
    fn of_builtin(
        problem: builtin::Problem,
        toolkit: &Toolkit,
        exemplar: &Exemplar,
        exemplars: &[Exemplar],
    ) -> Result<Self> {
        let max_size = toolkit.overrides.max_size.unwrap_or(usize::MAX);
        let generators = verdikt_generator::families(problem).iter().map(|family| {
            Box::new(FamilyGenerator { problem, family, max_size, exemplar: exemplar.clone() }) as _
        });
        Ok(Self {
            generators: generators.collect(),
            validators: Validators { all: vec![Arc::new(problem)], ..Validators::default() },
            reference: toolkit.package.solution.clone(),
            format: toolkit.format()?,
            exemplars: exemplars.to_vec(),
            warnings: Vec::new(),
            is_legality_guessed: false,
        })
    }

    /// Whether an input that the format allows may still be illegal in the group of `like`.
    pub fn has_rules_beyond_format(&self, like: &Exemplar) -> bool {
        self.validators.all.len() > 1 || !like.planned.validator_args.is_empty()
    }
}

/// The problem's format with the rules of `--where`, and those of the subtask that `--only` chose.
fn format_for(
    toolkit: &Toolkit,
    like: &Exemplar,
    is_subtask: bool,
) -> Result<Option<verdikt_generator::Format>> {
    let own = if is_subtask { like.planned.added_rules() } else { Vec::new() };
    let rules = [own, toolkit.overrides.rules.clone()].concat();
    match toolkit.format()? {
        Some(format) => narrowed(&format, &rules).map(Some),
        None if rules.is_empty() => Ok(None),
        None => Err(Error::new(
            "--where narrows an input.format, and there is none; give --format FILE",
        )),
    }
}

/// One for each case that `--only` chose. Fresh inputs are held to the rules of `subtask`, and of
/// no other. The cases that it borrows come first, and their number is returned too, since with
/// another seed their generators would break its rules.
fn exemplars(
    package: &Package,
    tests: &Tests,
    subtask: Option<&Subtask>,
) -> (Vec<Exemplar>, usize) {
    let judged: HashMap<_, _> = tests.cases.iter().map(|case| (&case.name, case)).collect();
    let chosen = package.cases.iter().filter_map(|it| Some((it, *judged.get(&it.name)?)));
    let exemplar = |(place, (planned, judged)): (_, (&TestCase, &Case))| Exemplar {
        place,
        planned: TestCase { subtask: subtask.map(|it| it.name.clone()), ..planned.clone() },
        judged: judged.clone(),
    };
    let is_borrowed =
        |case: &TestCase| subtask.is_some_and(|it| !it.rules.is_empty() && !case.is_under(it));
    let (borrowed, own): (Vec<_>, Vec<_>) = chosen.partition(|(case, _)| is_borrowed(case));
    let count = borrowed.len();
    (borrowed.into_iter().chain(own).enumerate().map(exemplar).collect(), count)
}

fn planned_generators<'a>(
    package: &Package,
    exemplars: &'a [Exemplar],
) -> Vec<(Invocation, &'a Exemplar)> {
    let (mut generators, mut seen) = (Vec::new(), HashSet::new());
    for exemplar in exemplars {
        // The format's families stand in for the lines that name them.
        let planned = exemplar.planned.input.invocation().filter(|it| !it.is_of_format());
        let Some(planned) = planned else { continue };
        // testlib seeds itself from all of its arguments, so one more gives a fresh input.
        let invocation =
            if package.format == Format::Polygon { planned.seeded() } else { planned.clone() };
        if seen.insert((invocation.command.clone(), invocation.output_file.clone())) {
            generators.push((invocation, exemplar));
        }
    }

    generators.sort_by(|a, b| likely_size(&a.0).total_cmp(&likely_size(&b.0)));
    generators
}

/// The product of the numbers among the arguments. Finding the real size would take a run of each.
fn likely_size(generator: &Invocation) -> f64 {
    let args = generator.args_with(0);
    let numbers = args.iter().filter_map(|arg| arg.rsplit('=').next()?.parse::<f64>().ok());
    numbers.filter(|number| number.is_finite()).map(|number| number.abs().max(1.0)).product()
}

pub fn given_generator(command: &str) -> Result<Invocation> {
    // A path with a space in it needs no second pair of quotes.
    let words = if Path::new(command).exists() {
        Some(vec![command.to_owned()])
    } else {
        Invocation::words(command)
    };
    let Some((program, args)) = words.as_deref().and_then(<[_]>::split_first) else {
        return Err(Error::new(
            "--generator needs a program and its arguments, with every quote closed",
        ));
    };
    let runnable = match Path::new(program) {
        _ if program == builtin::GENERATOR => Runnable::BuiltinGenerator,
        path if path.exists() => Runnable::program(given_helper(path)),
        path => {
            let remedy =
                "--generator starts with the program's own file, with no interpreter before it";
            return Err(Error::in_file(path, format_args!("there is no such file; {remedy}")));
        }
    };
    Ok(Invocation::new(command, runnable, args.to_vec()).seeded())
}

fn reference(package: &Package, overrides: &Overrides) -> Result<Option<Invocation>> {
    if overrides.needs_no_answers {
        return Ok(None);
    }
    let stated = overrides.reference.as_ref().or(package.solution.as_ref());
    if stated.is_some() || package.checking.is_dialogue() {
        return Ok(stated.cloned());
    }
    let cause = "has no solution to compare with; name one that you trust, however slow, as in \
                 --reference brute.py";
    package.model_solution().map(Some).ok_or_else(|| Error::in_file(&package.shown_root, cause))
}
