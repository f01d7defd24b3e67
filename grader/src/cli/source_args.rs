//! The flags that say where a search gets its inputs and answers.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::context::Context;
use crate::error::Result;
use crate::package::{Invocation, Package};
use crate::problem::{Overrides, Problem};
use crate::report::Console;
use crate::submission;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SourceArgs {
    /// Also stop a search after this many inputs
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,

    /// The same seed makes the same inputs [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The largest N to try, for a built-in problem or a format
    #[arg(long, value_name = "N")]
    max_size: Option<NonZeroUsize>,

    /// One more rule of the format, such as 'n <= 10'; may be repeated
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true)]
    rules: Vec<String>,

    /// Only this subtask of the format [default: each in turn]
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,

    /// A program that prints an input, and its arguments; {seed} marks the seed's place, or it
    /// comes last; may be repeated [default: the package's generators]
    #[arg(long, value_name = "COMMAND")]
    pub generator: Vec<String>,

    /// A solution to trust, which may be slow [default: the package's]
    #[arg(long, value_name = "PROGRAM")]
    pub reference: Option<PathBuf>,

    /// A program that exits with 0 or 42 on a legal input; shrinking needs this or the package's
    #[arg(long, value_name = "PROGRAM")]
    pub validator: Option<PathBuf>,
}

impl SourceArgs {
    /// A new one at each call, unless it was given.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000)
    }

    pub fn most_runs(&self) -> Option<usize> {
        self.runs.map(NonZeroUsize::get)
    }

    /// The programs that these flags name.
    pub fn programs(&self) -> impl Iterator<Item = PathBuf> {
        let words = self.generator.iter().filter_map(|command| Invocation::words(command));
        let generators = words
            .flat_map(|words| words.into_iter().take(1))
            .chain(self.generator.clone())
            .map(PathBuf::from);
        generators.chain(self.reference.clone()).chain(self.validator.clone())
    }

    /// What to search: `problem` within each of its subtasks, or within the one that is named. It
    /// stays whole if it has none, if the search `is_single`, or if other flags choose the inputs.
    /// Prints whatever weakens the search.
    pub fn by_subtask(
        &self,
        problem: Problem,
        is_single: bool,
        console: &Console,
    ) -> Result<Vec<Problem>> {
        let Overrides { only, rules, generators, .. } = &problem.toolkit.overrides;
        let is_chosen = !(only.is_empty() && rules.is_empty() && generators.is_empty());
        let problems = match (&self.subtask, problem.package().subtasks()) {
            (Some(name), _) => vec![problem.within(&problem.toolkit.subtask_named(name)?)],
            (None, all @ [_, ..]) if !is_single && !is_chosen => {
                all.iter().map(|subtask| problem.within(subtask)).collect()
            }
            _ => vec![problem],
        };
        let mut shown = HashSet::new();
        for problem in &problems {
            let warnings = problem.sources()?.warnings.iter();
            warnings.filter(|&it| shown.insert(it)).for_each(|warning| console.warning(warning));
        }
        Ok(problems)
    }

    /// `others`, with these flags.
    pub fn overrides(
        &self,
        context: &Context,
        package: &Package,
        others: Overrides,
    ) -> Result<Overrides> {
        let reference =
            self.reference.as_ref().map(|path| submission::reference(context, package, path));
        Ok(Overrides {
            generators: self.generator.clone(),
            reference: reference.transpose()?,
            validator: self.validator.clone(),
            max_size: self.max_size.map(NonZeroUsize::get),
            rules: self.rules.clone(),
            ..others
        })
    }
}
