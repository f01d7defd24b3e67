//! Which of a package's groups may take a new input.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use crate::error::Result;
use crate::package::{Package, Runnable, TestCase};
use crate::problem::ready::Problem;
use crate::system::Blob;

/// Inputs within the same bounds differ in length by up to about this factor.
const LENGTH_SLACK: u64 = 2;

pub fn group_of(case: &str) -> &str {
    case.rsplit_once('/').map_or("", |(group, _)| group)
}

/// How an input stands to the formats and `--where` rules of a group's plan lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    NoLine,
    /// No line names a format, so the group may have rules that only its generators know.
    Unknown,
    /// The other lines' rules may only shape their own cases.
    SomeLines,
    EveryLine,
}

pub struct Placement<'a> {
    problem: &'a Problem,
    package: &'a Package,
    input: Blob,
    /// Each group's own cases, without those that it includes from another.
    groups: BTreeMap<&'a str, Vec<&'a TestCase>>,
}

impl<'a> Placement<'a> {
    /// `package` is the problem's as it is on disk now.
    pub fn new(problem: &'a Problem, package: &'a Package, input: &[u8]) -> Self {
        let (mut groups, mut seen) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
        let has_secrets = package.cases.iter().any(|case| !case.is_sample());
        for case in &package.cases {
            let is_own = !case.is_repeated || seen.insert(case.name.rsplit('/').next());
            if is_own && !(has_secrets && case.is_sample()) {
                groups.entry(group_of(&case.name)).or_default().push(case);
            }
        }
        Self { problem, package, input: input.to_vec().into(), groups }
    }

    /// A case of each group whose rules the input meets, the best first: one with inputs as
    /// long, then one that states its rules, then that of `like`, and then the last.
    pub fn candidates(
        &self,
        like: &TestCase,
        longest: impl Fn(&str) -> u64,
    ) -> Result<Vec<&'a TestCase>> {
        let (mut ranked, size) = (Vec::new(), self.input.size()?);
        for (&group, cases) in &self.groups {
            let is_own = group == group_of(&like.name);
            let alike = cases.iter().find(|case| case.name == like.name).or(cases.last());
            // The answer was made with these arguments.
            let Some(&case) = alike.filter(|case| case.args == like.args) else { continue };
            if self.objection(case, like)?.is_none() {
                let room = size.min(longest(group).saturating_mul(LENGTH_SLACK));
                let place = self.package.cases.iter().position(|it| it.name == case.name);
                ranked.push(((room, self.fit(group), is_own, place), case));
            }
        }
        ranked.sort_by_key(|&(rank, _)| Reverse(rank));
        Ok(ranked.into_iter().map(|(_, case)| case).collect())
    }

    /// Why the input cannot stand where `case` does, if it cannot. It is known to be legal for `like`.
    pub fn objection(&self, case: &TestCase, like: &TestCase) -> Result<Option<String>> {
        let (group, validators) = (group_of(&case.name), &self.problem.sources()?.validators);
        if validators.is_incomplete && case.validator_args != like.validator_args {
            return Ok(Some(format!("a validator of {group} cannot be run here")));
        }
        // The rules of lines that stand in no group of their own only shape their cases.
        if group.contains('/') && self.fit(group) == Fit::NoLine {
            return Ok(Some(format!("it breaks the rules of the plan's lines in {group}")));
        }
        // `--format` replaces the package's own for this search alone.
        let own =
            self.problem.toolkit.overrides.format.as_ref().map(|_| self.package.input_format());
        if let Some(Ok(Some(format))) = own
            && let Err(violation) = format.validate(&self.input.head(u64::MAX)?)
        {
            return Ok(Some(violation.to_string()));
        }
        validators.validation_error(&self.input, case, None)
    }

    fn fit(&self, group: &str) -> Fit {
        let input = self.input.head(u64::MAX).unwrap_or_default();
        let mut seen = HashSet::new();
        let meets = |case: &&TestCase| {
            let Runnable::FormatGenerator(Ok(format)) = &case.input.invocation()?.runnable else {
                return None;
            };
            let rules = case.added_rules();
            seen.insert((format.meaning(), rules.clone()))
                .then(|| format.narrowed(&rules).is_ok_and(|it| it.validate(&input).is_ok()))
        };
        let met: Vec<_> = self.groups.get(group).into_iter().flatten().filter_map(meets).collect();
        match (met.contains(&true), met.contains(&false)) {
            (false, false) => Fit::Unknown,
            (true, false) => Fit::EveryLine,
            (true, true) => Fit::SomeLines,
            (false, true) => Fit::NoLine,
        }
    }
}
