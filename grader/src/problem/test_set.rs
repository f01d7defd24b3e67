//! A problem's cases, and how outputs on them are checked and scored.

use std::sync::{Arc, OnceLock};

use super::toolkit::Toolkit;
use super::{cases, checkers};
use crate::error::Result;
use crate::judge::score::Scoring;
use crate::judge::{Case, Protocol};
use crate::model::Guess;
use crate::package::{Package, TestCase};

#[derive(Clone)]
pub struct Tests {
    pub package: Arc<Package>,
    pub cases: Vec<Case>,
    pub protocol: Protocol,
    pub scoring: Scoring,
    pub(super) grader_digest: Option<blake3::Hash>,
    pub(super) digests: OnceLock<Result<Digests>>,
    /// To be shown once.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub guesses: Vec<Guess>,
}

impl Tests {
    /// Generates what is missing of the `chosen` cases, and builds the checkers.
    /// Writes only to the cache, never to the package.
    pub fn new(toolkit: &Toolkit, chosen: &[bool]) -> Result<Self> {
        Self::of(toolkit, &keep(&toolkit.package.cases, chosen), &keep(chosen.to_vec(), chosen))
    }

    /// Every case. One that is not `chosen`, and was made before, is made only if it is run.
    pub fn all(toolkit: &Toolkit, chosen: &[bool]) -> Result<Self> {
        Self::of(toolkit, &Vec::from_iter(&toolkit.package.cases), chosen)
    }

    fn of(toolkit: &Toolkit, planned: &[&TestCase], chosen: &[bool]) -> Result<Self> {
        let Toolkit { context, package, overrides, .. } = toolkit;
        overrides.check_supplied(package)?;
        let (mut notes, mut guesses) = (Vec::new(), Vec::new());
        let cases = cases::ready(toolkit, planned, chosen, &mut notes, &mut guesses)?;
        let protocol = checkers::protocol(context, package, overrides, &cases, &mut guesses)?;
        let judged = keep(cases.iter().cloned(), chosen);
        let mut warnings =
            Vec::from_iter(checkers::leniency(context, overrides, &protocol, &judged)?);
        let (grader, grader_digest) = checkers::grader(context, package)?.unzip();
        let scoring = Scoring { grader, ..toolkit.scoring(&cases, &mut warnings)? };
        Ok(Self {
            package: package.clone(),
            cases,
            protocol,
            scoring,
            grader_digest,
            digests: OnceLock::new(),
            notes,
            warnings,
            guesses,
        })
    }

    /// The same tests, with only the `chosen` of their cases.
    pub fn narrowed(self, chosen: &[bool]) -> Self {
        Self { cases: keep(self.cases, chosen), digests: OnceLock::new(), ..self }
    }
}

fn keep<T>(items: impl IntoIterator<Item = T>, chosen: &[bool]) -> Vec<T> {
    items
        .into_iter()
        .zip(chosen)
        .filter_map(|(item, is_chosen)| is_chosen.then_some(item))
        .collect()
}

#[derive(Clone)]
pub struct Digests {
    /// The cases and their names, the protocol, the scoring and the package's rules.
    pub whole: blake3::Hash,
    pub cases: Vec<blake3::Hash>,
}
