//! What the parts of an export share, and what a target cannot take.

use std::collections::HashMap;

use super::bundle::Bundle;
use crate::check::LineRule;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::judge::Shares;
use crate::judge::score::{Aggregation, Group};
use crate::package::{Package, TestCase};
use crate::problem::Problem;
use crate::system::Blob;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// The legacy ICPC format at the zip's root, with DOMjudge's side files and no groups.
    Domjudge,
    /// The legacy ICPC format in a folder.
    Kattis,
    Plain,
}

pub struct Exporter<'a> {
    pub context: &'a Context,
    pub package: &'a Package,
    pub target: Target,
    /// The test set, by path within `data/`.
    pub data: HashMap<String, Blob>,
    pub bundle: Bundle,
    /// A comparison that the other judge lacks, and gets a checker for.
    pub line_rule: Option<LineRule>,
}

impl Exporter<'_> {
    pub fn refuse<T>(&self, what: &str) -> Result<T> {
        let judge = match self.target {
            Target::Domjudge => "DOMjudge",
            Target::Kattis => "Kattis",
            Target::Plain => "plain pairs",
        };
        let remedy = "remove that, or hand over the package itself";
        let cause = format!("has {what}, which {judge} cannot take; {remedy}");
        Err(Error::in_file(&self.package.root, cause))
    }

    pub fn check_fit(&self) -> Result<()> {
        let Package { checking, cases, template, .. } = self.package;
        let (is_plain, is_kattis) = (self.target == Target::Plain, self.target == Target::Kattis);
        let has_included_code = template.include.is_some() || !template.extra_files.is_empty();
        let groups = self.package.scoring.root.iter().flat_map(Group::descendants);
        let mut rules = groups.filter_map(Group::points).filter(|_| self.keeps_scoring());
        let misfits = [
            (
                rules.any(|it| it.aggregation == Aggregation::Max),
                "a subtask that scores as its best case",
            ),
            (
                !is_plain && cases.iter().any(|case| case.shares != Shares::default()),
                "cases with different limits",
            ),
            (
                cases.iter().any(|it| !it.args.is_empty() || it.files.is_some()),
                "cases with arguments or files",
            ),
            (checking.io_files != (None, None) && !is_plain, "input or output in named files"),
            (checking.interactor.is_some() && is_plain, "an interactor"),
            (checking.passes > 1 && self.target != Target::Domjudge, "several passes"),
            (
                has_included_code && !(is_kattis && template.extra_files.is_empty()),
                "code to include in submissions",
            ),
            (checking.checkers.len() > 1 && !is_plain, "several checkers"),
            (
                self.target == Target::Domjudge && self.common_flags().is_none(),
                "cases with different checker flags",
            ),
        ];
        misfits.into_iter().find(|it| it.0).map_or(Ok(()), |(_, what)| self.refuse(what))
    }

    /// The checker's arguments, if all cases have the same.
    pub fn common_flags(&self) -> Option<&[String]> {
        let first = &self.package.cases.first()?.checker_args;
        self.package.cases.iter().all(|case| case.checker_args == *first).then_some(first)
    }

    /// A package states such a rule for all of its cases, or a loose folder is guessed to have it.
    pub fn common_line_rule(&self, problem: &Problem) -> Option<LineRule> {
        let flags = &problem.tests.cases.first()?.checker_args;
        let rule = flags.iter().find_map(|flag| LineRule::named(flag));
        // The added checker knows no tolerance, and DMOJ's cases may each have their own flags.
        let fits =
            self.common_flags().is_some() && !flags.iter().any(|it| it.starts_with("float_"));
        rule.filter(|&it| (it != LineRule::Breaks || fits) && !self.package.checking.has_programs())
    }

    /// Warns if the export is for Kattis and has nothing in `folder`.
    pub fn require_for_kattis(&mut self, folder: &str, what: &str) {
        if self.target == Target::Kattis && self.bundle.names_in(folder).is_empty() {
            self.bundle.warn(format!("Kattis requires {what}, and there is none"));
        }
    }

    /// Kattis allows only small letters and digits.
    pub fn short_name(&self) -> String {
        let name: String = self.package.name.chars().filter(char::is_ascii_alphanumeric).collect();
        if name.is_empty() { "problem".into() } else { name.to_lowercase() }
    }

    pub fn add_case_file(&mut self, case: &TestCase, extension: &str, name: String) {
        if let Some(blob) = self.data.get(&format!("{}.{extension}", case.data_path())) {
            self.bundle.add(name, blob.clone());
        }
    }

    pub fn add_numbered_pairs(&mut self) {
        let package = self.package;
        for (number, case) in (1..).zip(&package.cases) {
            self.add_case_file(case, "in", format!("{number}.in"));
            self.add_case_file(case, "ans", format!("{number}.out"));
        }
    }

    pub fn keeps_scoring(&self) -> bool {
        self.target == Target::Kattis && self.package.scoring.is_scored
    }

    /// The legacy format splits its flags at spaces.
    pub fn joined(&self, flags: &[String]) -> Result<String> {
        if flags.iter().any(|flag| flag.split_whitespace().count() != 1) {
            return self.refuse("a validator argument with a space in it");
        }
        let known =
            flags.iter().map(String::as_str).filter(|&flag| LineRule::named(flag).is_none());
        Ok(known.collect::<Vec<_>>().join(" "))
    }
}
