//! What got worse, what got better and what is new since a saved report.

mod renumbering;
mod submission;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use self::renumbering::Renumbering;
use super::style::{self, paint};
use super::{Console, Results, text};
use crate::error::Result;

/// Each change is one line that is safe to print.
#[derive(Debug, Default)]
pub struct Changes {
    pub worse: Vec<String>,
    pub better: Vec<String>,
    pub new: Vec<String>,
    /// Neither better nor worse, such as a wrong answer that is now too slow.
    pub different: Vec<String>,
}

impl Changes {
    pub fn between(before: &[Results], after: &[Results]) -> Result<Self> {
        let mut changes = Self::default();
        // A folder of tests may be renamed, and there is no doubt which is meant.
        if let ([before], [after]) = (before, after) {
            changes.add_problem("", before, after)?;
            return Ok(changes);
        }
        let mut unmatched: Vec<_> = before.iter().collect();
        for report in after {
            let problem = text::name(&report.heading.problem);
            match unmatched.iter().position(|old| old.heading.problem == report.heading.problem) {
                Some(at) => {
                    changes.add_problem(&format!("{problem}: "), unmatched.remove(at), report)?
                }
                None => changes.new.push(format!("problem {problem}")),
            }
        }
        let gone = unmatched.iter().map(|old| text::name(&old.heading.problem));
        changes.worse.extend(gone.map(|problem| format!("problem {problem} vanished")));
        Ok(changes)
    }

    fn add_problem(&mut self, prefix: &str, before: &Results, after: &Results) -> Result<()> {
        let renumbering = Renumbering::between(before, after);
        self.add_package(prefix, before, after, &renumbering);
        let planned = after.case_names();
        let mut unmatched = HashMap::new();
        for (index, old) in before.iter().enumerate() {
            unmatched.insert(text::name(&old?.name).into_owned(), index);
        }
        // Two versions of one solution are compared whatever their files are called.
        let is_one_solution =
            before.len() == 1 && after.len() == 1 && after.heading.shard.is_none();
        for new in after.iter() {
            let new = new?;
            let name = text::name(&new.name);
            let only = is_one_solution.then(|| unmatched.drain().next()).flatten();
            match only.map(|(_, index)| index).or_else(|| unmatched.remove(&*name)) {
                Some(index) => {
                    let (mut old, subject) =
                        (before.get(index)?.into_owned(), format!("{prefix}{name}"));
                    old.cases.iter_mut().for_each(|case| renumbering.apply(&mut case.name));
                    let lower_is_better = after.heading.lower_is_better;
                    submission::compare(self, &subject, &old, &new, &planned, lower_is_better);
                }
                None => self.new.push(format!("{prefix}{name}: {}", submission::standing(&new))),
            }
        }
        // A shard cannot tell what vanished from what is another shard's. The merge can.
        if after.heading.shard.is_none() {
            let mut gone: Vec<_> = unmatched.into_iter().collect();
            gone.sort_by_key(|&(_, index)| index);
            self.worse.extend(gone.iter().map(|(name, _)| format!("{prefix}{name}: vanished")));
        }
        Ok(())
    }

    fn add_package(
        &mut self,
        prefix: &str,
        before: &Results,
        after: &Results,
        renumbering: &Renumbering,
    ) {
        let (mut old, new) = (before.case_names(), after.case_names());
        old.iter_mut().for_each(|name| renumbering.apply(name));
        if let vanished @ [_, ..] = &missing(&old, &new)[..] {
            self.worse.push(format!("{prefix}vanished: {}", some_cases(vanished)));
        }
        if let added @ [_, ..] = &missing(&new, &old)[..] {
            self.new.push(format!("{prefix}{}", some_cases(added)));
        }
        let (old, new) = (&before.heading, &after.heading);
        let errors = |errors: Vec<String>, label| {
            errors.into_iter().map(move |error| format!("{prefix}{label}{error}"))
        };
        self.worse.extend(errors(missing(&new.errors, &old.errors), ""));
        self.better.extend(errors(missing(&old.errors, &new.errors), "mended: "));
        if old.problem != new.problem {
            self.different.push(format!("the baseline is of {}", text::name(&old.problem)));
        }
        if old.limits != new.limits {
            self.different.push(format!("{prefix}the limits are not the baseline's"));
        }
    }

    /// Worse comes last, where a long log ends.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let lists = [&self.new, &self.different, &self.better, &self.worse].map(Vec::as_slice);
        ["new", "different", "better", "worse"].into_iter().zip(lists)
    }

    pub fn summary(&self) -> String {
        format!("{} worse, {} better, {} new", self.worse.len(), self.better.len(), self.new.len())
    }

    pub fn show(&self, console: &Console) -> Result<()> {
        console.detail("")?;
        let styles = [style::STRONG, style::STRONG, style::GOOD, style::BAD];
        for ((title, changes), style) in self.sections().zip(styles) {
            if style == style::BAD || !console.is_quiet() {
                for change in changes {
                    console.line(format_args!("{:9}  {change}", paint(style, title)))?;
                }
            }
        }
        console.line(paint(style::STRONG, format_args!("against the baseline: {}", self.summary())))
    }
}

/// Those of `all` that are not in `others`, safe to print.
fn missing(all: &[String], others: &[String]) -> Vec<String> {
    let others: HashSet<_> = others.iter().map(|name| text::name(name)).collect();
    let all = all.iter().map(|name| text::name(name));
    all.filter(|name| !others.contains(name)).map(String::from).collect()
}

/// `5 cases: a, b, c, …`
fn some_cases(cases: &[String]) -> String {
    const SHOWN: usize = 3;
    let more = if cases.len() > SHOWN { ", …" } else { "" };
    let shown = cases[..cases.len().min(SHOWN)].join(", ");
    format!("{}: {shown}{more}", text::count(cases.len(), "case"))
}
