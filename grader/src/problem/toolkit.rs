//! A package with the programs that make and validate its own cases.

use std::sync::{Arc, OnceLock};

use verdikt_generator::Format;

use super::case_maker::{CaseMaker, Made};
use super::overrides::Overrides;
use super::validator::{ProgramValidator, Validator, Validators};
use crate::context::Context;
use crate::error::Result;
use crate::model::{Event, Guess, Listener};
use crate::package::builtin::read_format;
use crate::package::{Package, TestCase};
use crate::system::parallel;

pub struct Toolkit {
    pub context: Context,
    pub package: Arc<Package>,
    pub overrides: Overrides,
    pub maker: CaseMaker,
    /// Grading needs none, so they are built when first used.
    validators: OnceLock<Result<Validators>>,
}

impl Toolkit {
    /// Runs nothing yet.
    pub fn new(context: &Context, mut package: Arc<Package>, overrides: Overrides) -> Arc<Self> {
        if let Some(path) = &overrides.format {
            Arc::make_mut(&mut package).replace_format(path);
        }
        let maker = CaseMaker::new(context, package.clone(), &overrides);
        let (context, validators) = (context.clone(), OnceLock::new());
        Arc::new(Self { context, package, overrides, maker, validators })
    }

    /// What was guessed about the programs that were built since the last call.
    pub fn helper_guesses(&self) -> Vec<Guess> {
        let guesses = self.context.compiler.take_helper_guesses();
        guesses.into_iter().map(|guess| self.package.localise_guess(guess)).collect()
    }

    /// The one that the command line names, or else the package's.
    pub fn format(&self) -> Result<Option<Format>> {
        match &self.overrides.format {
            Some(path) => read_format(path, &self.package.decoder).map(Some),
            None => self.package.input_format(),
        }
    }

    pub fn validators(&self) -> Result<&Validators> {
        let built = self.validators.get_or_init(|| {
            let format = self.format()?;
            let mut validators = Validators::of_package(&self.context, &self.package)?;
            // It comes first, because it says best where an input is wrong.
            validators.all.splice(..0, format.map(|format| Arc::new(format) as _));
            Ok(validators)
        });
        built.as_ref().map_err(Clone::clone)
    }

    /// The one that `--validator` names.
    pub(super) fn given_validator(&self) -> Result<Option<Arc<dyn Validator>>> {
        let Some(path) = &self.overrides.validator else { return Ok(None) };
        Ok(Some(Arc::new(ProgramValidator::given(&self.context, &self.package, path)?)))
    }

    /// Makes and validates every input of the package, on all cores. `finish` gets each case with
    /// its input and why that is not legal, if it is not.
    pub fn each_input<T: Send + 'static>(
        &self,
        finish: impl Fn(&TestCase, Made, Option<String>) -> Result<T> + Sync,
        listen: Listener,
    ) -> Result<Vec<T>> {
        let validators = self.validators()?;
        let work = |case: &TestCase| {
            let input = self.maker.input(case)?;
            let error =
                validators.validation_error(&input.blob, case, Some(&self.context.cache))?;
            finish(case, input, error)
        };
        parallel::map(self.context.jobs, &self.package.cases, work, || listen(Event::CaseMade))
    }
}
