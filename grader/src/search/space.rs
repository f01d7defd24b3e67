//! A problem's inputs and their answers. Several searches may share them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use verdikt_generator::Enumeration;

use super::budget::Budget;
use super::candidate::{Candidate, Origin, Recipe};
use super::reach::Patience;
use super::reference::Reference;
use super::source::generators::Generators;
use super::source::{Made, Request, cases, edits, listed};
use crate::error::{Error, Result};
use crate::judge::Protocol;
use crate::model::MIB;
use crate::problem::{Exemplar, Problem};
use crate::system::{Blob, locked};

const MOST_REMEMBERED: u64 = 256 * MIB;
const LONGEST_WAIT_FOR_A_CASE: Duration = Duration::from_secs(120);
/// An error shows this many bytes of its input.
const SHOWN_BYTES: usize = 200;
/// The smallest inputs are listed as far as a quick program could get in the search's time.
const LISTED_PER_SECOND: f64 = 3000.0;
const MOST_LISTED: usize = 300_000;

/// An input's group and hash, and whether the answer is that of a warm run.
type AnswerKey = (usize, blake3::Hash, bool);

/// Inputs and answers that a later search will ask for again.
#[derive(Default)]
struct Remembered {
    inputs: HashMap<Recipe, Made>,
    answers: HashMap<AnswerKey, Blob>,
    bytes: u64,
}

pub struct SearchSpace<'a> {
    pub problem: &'a Problem,
    pub(super) generators: Generators<'a>,
    pub(super) reference: Reference<'a>,
    /// For an input with no answer, which would only upset a checker.
    pub(super) unchecked: Protocol,

    remembered: Option<Mutex<Remembered>>,
    most_listed: usize,
    smallest: OnceLock<Enumeration>,
}

impl<'a> SearchSpace<'a> {
    /// The longer one search may take, the longer the reference is waited for.
    pub fn new(problem: &'a Problem, search_time: Duration) -> Result<Self> {
        let mut unchecked = problem.tests.protocol.clone();
        // With several passes, it is the checker that makes the next input.
        if unchecked.passes == 1 {
            unchecked.checkers.clear();
        }
        Ok(Self {
            problem,
            unchecked,
            generators: Generators::new(problem)?,
            reference: Reference::new(problem, problem.limits.time.max(search_time / 10))?,

            remembered: None,
            most_listed: ((search_time.as_secs_f64().max(1.0) * LISTED_PER_SECOND) as usize)
                .min(MOST_LISTED),
            smallest: OnceLock::new(),
        })
    }

    /// Makes and answers each input once, however many programs are tried on it.
    pub fn shared(self) -> Self {
        Self { remembered: Some(Mutex::default()), ..self }
    }

    pub fn exemplar(&self, like: usize) -> &'a Exemplar {
        &self.reference.exemplars[like]
    }

    /// The input in a user's file.
    pub fn file(&self, path: &Path) -> Result<Candidate> {
        cases::file(self.problem, path)
    }

    /// `None` without a format.
    pub(super) fn smallest(&self) -> Result<Option<&Enumeration>> {
        let format = listed::format_of(self.problem)?;
        Ok(format.map(|it| self.smallest.get_or_init(|| it.smallest_inputs(self.most_listed))))
    }

    pub(super) fn make(&self, request: Request, budget: Budget) -> Result<Made> {
        let recipe = match request {
            Request::Case(place) => return cases::make(self.problem, place),
            Request::Edit(edit, of) => return edits::make(self.problem, edit, of),
            Request::Listed(name, edit) => return listed::make(self.problem, name, edit.apply()),
            Request::Ready(candidate) => return Ok(Made::Input(candidate)),
            Request::Recipe(recipe) => recipe,
        };
        if let Some(made) = self.recall(|known| known.inputs.get(&recipe).cloned()) {
            return Ok(made);
        }
        let made = self.generators.make(recipe, budget)?;
        let bytes = match &made {
            Made::Input(candidate) => candidate.bytes.len() as u64,
            Made::Illegal => 0,
            Made::TooLate => return Ok(made),
        };
        self.remember(bytes, |known| drop(known.inputs.insert(recipe, made.clone())));
        Ok(made)
    }

    /// `None` if the reference cannot finish it.
    pub(super) fn answer(
        &self,
        candidate: &Candidate,
        patience: Patience,
        budget: Budget,
    ) -> Result<Option<Blob>> {
        if let Origin::Case(Some(answer)) = &candidate.origin {
            return Ok(Some(answer.clone()));
        }
        self.answered_once(candidate, false, || self.reference.answer(candidate, patience, budget))
    }

    /// An answer that has not been confirmed. `None` leaves it to [`Self::answer`].
    pub(super) fn warm_answer(
        &self,
        candidate: &Candidate,
        patience: Patience,
        budget: Budget,
    ) -> Result<Option<Blob>> {
        let key = || (candidate.like, blake3::hash(&candidate.bytes), false);
        let is_known = || self.recall(|known| known.answers.get(&key()).map(drop)).is_some();
        if matches!(candidate.origin, Origin::Case(Some(_)))
            || !self.reference.trust.holds()
            || is_known()
        {
            return Ok(None);
        }
        self.answered_once(candidate, true, || {
            self.reference.warm_answer(candidate, patience, budget)
        })
    }

    fn answered_once(
        &self,
        input: &Candidate,
        is_warm: bool,
        ask: impl FnOnce() -> Result<Option<Blob>>,
    ) -> Result<Option<Blob>> {
        let key = || (input.like, blake3::hash(&input.bytes), is_warm);
        if let Some(answer) = self.recall(|known| known.answers.get(&key()).cloned()) {
            return Ok(Some(answer));
        }
        let Some(answer) = ask()? else { return Ok(None) };
        self.remember(answer.size()?, |known| drop(known.answers.insert(key(), answer.clone())));
        Ok(Some(answer))
    }

    /// The answer to an input that is to be kept as a case, however long it takes.
    pub fn sure_answer(&self, input: &[u8], like: usize) -> Result<Vec<u8>> {
        let (input, like) = (input.to_vec().into(), self.exemplar(like));
        let answer = self.problem.answer_within(&input, like, LONGEST_WAIT_FOR_A_CASE)?;
        let cause = "the reference cannot answer this input in two minutes, so it cannot be a case";
        answer.ok_or_else(|| Error::new(cause))?.head(u64::MAX)
    }

    /// The command that prints the input, or else where it is from.
    pub fn made_by(&self, candidate: &Candidate) -> String {
        let describe = |origin: &Origin| match origin {
            Origin::Recipe { recipe, .. } => self.generators.command(*recipe),
            Origin::Listed(source) => (*source).to_owned(),
            Origin::File(path) => format!("--try {}", path.display()),
            _ => format!("the case {}", self.exemplar(candidate.like).planned.name),
        };
        match &candidate.origin {
            Origin::Edit(first) => format!("an edit of {}", describe(first)),
            origin => describe(origin),
        }
    }

    /// Only a generator's input may have gone unchecked.
    pub(super) fn check_legal(&self, candidate: &Candidate) -> Result<()> {
        let Origin::Recipe { recipe, .. } = candidate.origin else { return Ok(()) };
        let like = self.exemplar(candidate.like);
        let Some(error) = self.problem.validation_error(&candidate.bytes, like)? else {
            return Ok(());
        };
        let command = self.generators.command(recipe);
        Err(Error::new(format!("`{command}` made an illegal input; mend the generator: {error}")))
    }

    /// Adds the input to an error of the reference or the checker, unless the input is at fault.
    pub(super) fn blame(&self, candidate: &Candidate, error: Error) -> Error {
        let (made_by, bytes) = (self.made_by(candidate), &candidate.bytes);
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SHOWN_BYTES)]);
        let cut = if bytes.len() > SHOWN_BYTES { "…" } else { "" };
        let input = format!("that input is:\n{}{cut}", start.trim_end());
        let reworded = |cause: &str| format!("on the input of `{made_by}`: {cause}\n{input}");
        self.check_legal(candidate).err().unwrap_or_else(|| error.reworded(reworded))
    }

    fn recall<T>(&self, find: impl FnOnce(&Remembered) -> Option<T>) -> Option<T> {
        find(&locked(self.remembered.as_ref()?))
    }

    fn remember(&self, bytes: u64, add: impl FnOnce(&mut Remembered)) {
        let known = self.remembered.as_ref().map(locked);
        if let Some(mut known) = known.filter(|known| known.bytes < MOST_REMEMBERED) {
            known.bytes += bytes;
            add(&mut known);
        }
    }
}
