//! Whether an input is legal.

use std::path::Path;
use std::sync::Arc;

use super::helper::{Helper, complaint};
use crate::check::Convention;
use crate::context::Context;
use crate::error::Result;
use crate::model::stored_key::KeyText;
use crate::package::{InputValidator, Package, TestCase, builtin, file_digests, given_helper};
use crate::system::{Blob, Cache, Shelf};

pub trait Validator: Send + Sync {
    /// Why `input` is not legal, if it is not. `case` gives its group's arguments.
    fn validation_error(&self, input: &Blob, case: &TestCase) -> Result<Option<String>>;

    /// A hash of all but the input that decides, for a validator that is slower than the cache.
    fn cache_key(&self, _case: &TestCase) -> Option<blake3::Hash> {
        None
    }
}

impl Validator for builtin::Problem {
    fn validation_error(&self, input: &Blob, _: &TestCase) -> Result<Option<String>> {
        Ok(self.validate(&input.head(u64::MAX)?).err().map(|error| error.to_string()))
    }
}

pub struct ProgramValidator {
    name: String,
    helper: Helper,
    valid_codes: &'static [i32],
    takes_args: bool,
}

impl ProgramValidator {
    fn of_package(
        context: &Context,
        package: &Package,
        validator: &InputValidator,
    ) -> Result<Self> {
        let helper = Helper::build(context, &validator.source, package.checking.limits.bounds())?;
        let is_grammar = helper.program.row().is_grammar;
        let accepts_with_zero = is_grammar || validator.convention == Convention::Testlib;
        let valid_codes = if accepts_with_zero { &[0] } else { &[42] };
        Ok(Self { name: validator.name.clone(), helper, valid_codes, takes_args: !is_grammar })
    }

    /// One that the command line names. Neither testlib nor ICPC rejects with the other's code for "valid".
    pub fn given(context: &Context, package: &Package, path: &Path) -> Result<Self> {
        let helper = Helper::build(context, &given_helper(path), package.checking.limits.bounds())?;
        Ok(Self { name: "the validator".into(), helper, valid_codes: &[0, 42], takes_args: false })
    }

    fn args(&self, case: &TestCase) -> Vec<String> {
        if self.takes_args { case.args_for_validator(&self.name) } else { Vec::new() }
    }
}

impl Validator for ProgramValidator {
    fn validation_error(&self, input: &Blob, case: &TestCase) -> Result<Option<String>> {
        let run = self.helper.run_among(case.files.as_deref(), &self.args(case), input)?;
        if run.facts.code().is_some_and(|code| self.valid_codes.contains(&code)) {
            return Ok(None);
        }
        let mut error = format!("{} {}", self.name, complaint(&run));
        let printed = String::from_utf8_lossy(&run.stdout.head(300)?).trim().to_owned();
        if run.stderr.is_empty() && !printed.is_empty() {
            error += &format!(": {printed}");
        }
        if run.facts.code() == Some(0) {
            error += " (a valid input is exit code 42)";
        }
        Ok(Some(error))
    }

    fn cache_key(&self, case: &TestCase) -> Option<blake3::Hash> {
        let files = case.files.as_deref().map(file_digests).transpose().ok()?;
        let program = self.helper.program.digest();
        Some((program, self.args(case), files, self.valid_codes == [0]).key_digest())
    }
}

/// All of them must accept an input. Cloning is cheap.
#[derive(Clone, Default)]
pub struct Validators {
    pub all: Vec<Arc<dyn Validator>>,
    /// Some of the package's cannot be run here.
    pub is_incomplete: bool,
    /// Names each of those.
    pub warnings: Vec<String>,
}

impl Validators {
    /// One that does not compile is an error. One in a language that is not installed is a warning.
    pub fn of_package(context: &Context, package: &Package) -> Result<Self> {
        let mut validators = Self::default();
        for validator in &package.input_validators {
            let source = &validator.source;
            let is_known =
                source.path.is_dir() || context.compiler.language_of(&source.path).is_some();
            let cause = match context.compiler.identify(source) {
                Err(cause) if cause.is_isolated() => package.localise(&cause.to_string()),
                _ if !is_known => "it is in no language that verdikt knows".into(),
                _ => {
                    let built = ProgramValidator::of_package(context, package, validator);
                    let built = built.map_err(|error| package.localise_error(error))?;
                    validators.all.push(Arc::new(built));
                    continue;
                }
            };
            validators.is_incomplete = true;
            let warning = format!("the input validator {} is not run: {cause}", validator.name);
            validators.warnings.push(warning);
        }
        let answer_validators = package.root.join("answer_validators");
        if answer_validators.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            let warning = "answer_validators/ is not supported, so the answers go unchecked";
            validators.warnings.push(warning.into());
        }
        Ok(validators)
    }

    /// The first validator's error. With a `cache`, one that has accepted this input is not run again.
    pub fn validation_error(
        &self,
        input: &Blob,
        case: &TestCase,
        cache: Option<&Cache>,
    ) -> Result<Option<String>> {
        let digest = cache.filter(|_| !self.all.is_empty()).map(|_| input.digest()).transpose()?;
        for validator in &self.all {
            let key =
                digest.and_then(|input| Some((input, validator.cache_key(case)?).key_digest()));
            let entry = cache.zip(key);
            if entry.is_some_and(|(cache, key)| cache.get::<()>(Shelf::Validations, key).is_some())
            {
                continue;
            }
            if let Some(error) = validator.validation_error(input, case)? {
                return Ok(Some(error));
            }
            if let Some((cache, key)) = entry {
                cache.put(Shelf::Validations, key, &())?;
            }
        }
        Ok(None)
    }
}
