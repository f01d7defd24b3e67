//! Makes a package's cases from their recipes, again only when something in a recipe has changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::invocations::{GeneratorOutput, InvocationRunner};
use super::overrides::Overrides;
use super::spool::Spool;
use crate::compile::Source;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::judge::{CaseData, ReferenceRun};
use crate::model::stored_key::KeyText;
use crate::package::{CaseFile, Invocation, Package, Recipe, TestCase, file_digests};
use crate::system::{Blob, Shelf, locked};

const AFTER_NEW_BOUNDS: &str = "if the format has changed, `verdikt new DIR --format FILE --reference \
    PROGRAM` writes a generators.yaml for it, to copy here";

/// Cloning is cheap.
#[derive(Clone)]
pub struct CaseMaker {
    pub(super) runner: Arc<InvocationRunner>,
    pub(super) spool: Arc<Spool>,
    /// Whether the program at each path imports a library.
    library_users: Arc<Mutex<HashMap<PathBuf, bool>>>,
    is_afresh: bool,
    keeps_bytes: bool,
}

/// One file's contents, and the key of the recipe that they came from.
pub struct Made {
    pub blob: Blob,
    pub key: String,
    /// The file that it was read from, when it has no recipe.
    pub original: Option<PathBuf>,
    /// The run that made an answer, when a filed solution did.
    pub run: Option<ReferenceRun>,
}

impl CaseMaker {
    pub fn new(context: &Context, package: Arc<Package>, overrides: &Overrides) -> Self {
        Self {
            runner: Arc::new(InvocationRunner::new(context.clone(), package, overrides)),
            spool: Arc::new(Spool::new(&context.sandbox)),
            library_users: Arc::default(),
            is_afresh: false,
            keeps_bytes: context.keeps_bytes,
        }
    }

    /// Runs every program again, whatever is in the cache or was generated into `data/`.
    pub fn afresh(&self) -> Self {
        Self { is_afresh: true, ..self.clone() }
    }

    /// Leaves CRLF, byte order marks and UTF-16 in files.
    pub fn keeping_bytes(&self) -> Self {
        Self { keeps_bytes: true, ..self.clone() }
    }

    pub fn case(&self, case: &TestCase) -> Result<CaseData> {
        let input = self.input(case)?;
        Ok(CaseData { answer: self.answer(case, &input)?.blob, input: input.blob })
    }

    /// A file that no program makes.
    pub fn plain(&self, file: &CaseFile) -> Result<Made> {
        self.make(file, || Ok(String::new()), |_, _| Ok(Blob::default()))
    }

    pub fn input(&self, case: &TestCase) -> Result<Made> {
        let generate = |generator: &Invocation, key: &str| match self.generated(generator, key) {
            Err(error) if generator.is_of_format() => {
                Err(error.reworded(|cause| format!("{cause}\n{AFTER_NEW_BOUNDS}")))
            }
            made => Ok(made?.input),
        };
        self.make(&case.input, || Ok(String::new()), generate)
            .map_err(|error| self.blame(case, error))
    }

    pub fn answer(&self, case: &TestCase, input: &Made) -> Result<Made> {
        let blame = |error| self.blame(case, error);
        if let Some(blob) = self.generators_answer(case, input).map_err(blame)? {
            return Ok(Made { blob, key: input.key.clone(), original: None, run: None });
        }
        let given = || {
            let files = case.files.as_deref().map_or(Ok(Vec::new()), file_digests)?;
            Ok((input.blob.digest()?, &case.args, files).key_text())
        };
        let mut run = None;
        let solve = |solution: &Invocation, key: &str| {
            let answer;
            (answer, run) = self.solved(solution, key, &input.blob, case)?;
            Ok(answer)
        };
        let made = self.make(&case.answer, given, solve).map_err(blame)?;
        Ok(Made { run, ..made })
    }

    fn solved(
        &self,
        solution: &Invocation,
        key: &str,
        input: &Blob,
        case: &TestCase,
    ) -> Result<(Blob, Option<ReferenceRun>)> {
        let Some(source) = solution.source().filter(|_| !self.is_afresh) else {
            return Ok((self.runner.solve(solution, input, case)?, None));
        };
        let filed = self.runner.filed_reference(solution, case)?;
        let program = self.solution_digest(solution, source, case)?;
        let (folder, run) = self.cached(key, program, |folder| {
            let judged = filed.map(|filed| filed.answer(input, &case.args)).transpose()?.flatten();
            let (answer, run) = judged.unzip();
            let answer = answer.map_or_else(|| self.runner.solve(solution, input, case), Ok)?;
            answer.save(&folder.join("ans")).map(|()| run)
        })?;
        Ok((Blob::File(folder.join("ans")), run))
    }

    /// Of the built solution, and of what it runs with.
    fn solution_digest(
        &self,
        solution: &Invocation,
        source: &Source,
        case: &TestCase,
    ) -> Result<blake3::Hash> {
        let program = match self.runner.filed_reference(solution, case)? {
            Some(filed) => filed.helper.program.digest(),
            None => self.runner.helper(source)?.program.digest(),
        };
        Ok((program, self.runner.surroundings()?).key_digest())
    }

    /// Changes whenever the case's data might, and is known without making it.
    pub(super) fn origin_digest(&self, case: &TestCase) -> Result<blake3::Hash> {
        let origin = |file: &CaseFile, is_answer: bool| {
            let recipe = match file.recipe.as_ref().filter(|_| !file.is_fixed()) {
                None => String::new(),
                Some(Recipe::Given(blob)) => blob.digest()?.to_string(),
                Some(Recipe::Run(run)) => {
                    let program = match run.source() {
                        Some(source) if is_answer => Some(self.solution_digest(run, source, case)?),
                        _ => self.program_digest(run)?,
                    };
                    (run.key("")?, program).key_text()
                }
                Some(Recipe::Broken(error)) => return Err(error.clone()),
            };
            let on_disk = file.file.clone().map(|path| Blob::File(path).digest()).transpose()?;
            let written = file.written.as_ref().map(|it| (&it.recipe, &it.blake3));
            Ok((recipe, on_disk, written).key_digest())
        };
        let files = case.files.as_deref().map(file_digests).transpose()?;
        let origins = (origin(&case.input, false)?, origin(&case.answer, true)?);
        Ok((env!("CARGO_PKG_VERSION"), origins, (&case.args, files), self.keeps_bytes).key_digest())
    }

    /// A generator may write the answer too, which then has the input's key.
    fn generators_answer(&self, case: &TestCase, input: &Made) -> Result<Option<Blob>> {
        let is_given = matches!(&case.answer.recipe, Some(Recipe::Given(blob)) if blob.size()? > 0);
        let is_open = !(is_given || case.input.is_fixed() || case.answer.is_fixed());
        let generator = case.input.invocation().filter(|generator| generator.source().is_some());
        let Some(generator) = generator.filter(|_| is_open) else { return Ok(None) };
        let is_current = case.input.written.as_ref().is_some_and(|file| file.recipe == input.key);
        match &case.answer.written {
            Some(written) if written.recipe == input.key => {
                if let Some(file) = self.standing_file(&case.answer, Some(generator), &input.key)? {
                    return Ok(Some(file));
                }
            }
            Some(written) if is_current && !written.recipe.is_empty() => return Ok(None),
            _ => {}
        }
        Ok(self.generated(generator, &input.key)?.answer)
    }

    /// `given` spells whatever the recipe's program gets besides its own arguments.
    fn make(
        &self,
        file: &CaseFile,
        given: impl FnOnce() -> Result<String>,
        run: impl FnOnce(&Invocation, &str) -> Result<Blob>,
    ) -> Result<Made> {
        let Some(recipe) = file.recipe.as_ref().filter(|_| !file.is_fixed()) else {
            let blob = self.cleaned(&file.file.clone().map(Blob::File).unwrap_or_default())?;
            return Ok(Made { blob, key: String::new(), original: file.file.clone(), run: None });
        };
        let key = match recipe {
            Recipe::Given(blob) => blob.digest()?.to_string(),
            Recipe::Run(invocation) => invocation.key(&given()?)?,
            Recipe::Broken(error) => return Err(error.clone()),
        };
        let blob = match (self.standing_file(file, file.invocation(), &key)?, recipe) {
            (Some(written), _) => self.cleaned(&written)?,
            (_, Recipe::Run(invocation)) => self.spool.out_of_memory(run(invocation, &key)?)?,
            (_, Recipe::Given(blob)) => self.cleaned(blob)?,
            (_, Recipe::Broken(error)) => return Err(error.clone()),
        };
        Ok(Made { blob, key, original: None, run: None })
    }

    /// The file that `generate` wrote, if it is still what `maker` would make under `key`, or if
    /// someone has edited it since. A key covers a program's own files, and none of its libraries.
    fn standing_file(
        &self,
        file: &CaseFile,
        maker: Option<&Invocation>,
        key: &str,
    ) -> Result<Option<Blob>> {
        let (Some(path), Some(written)) = (&file.file, &file.written) else { return Ok(None) };
        let is_current = || written.recipe == key && !maker.is_some_and(|it| self.uses_library(it));
        let stands = !self.is_afresh && (is_current() || !written.is_intact(path)?);
        Ok(stands.then(|| Blob::File(path.clone())))
    }

    fn uses_library(&self, invocation: &Invocation) -> bool {
        let Some(source) = invocation.source() else { return false };
        let mut known = locked(&self.library_users);
        let compiler = &self.runner.context.compiler;
        *known.entry(source.path.clone()).or_insert_with(|| compiler.uses_library(source))
    }

    fn generated(&self, generator: &Invocation, key: &str) -> Result<GeneratorOutput> {
        let run = || self.runner.generate(generator, &generator.args());
        // A built-in generator is quicker than the cache.
        let Some(source) = generator.source().filter(|_| !self.is_afresh) else { return run() };
        let program = self.runner.helper(source)?.program.digest();
        let (folder, ()) = self.cached(key, program, |folder| {
            let GeneratorOutput { input, answer } = run()?;
            input.save(&folder.join("in"))?;
            answer.map_or(Ok(()), |answer| answer.save(&folder.join("ans")))
        })?;

        let answer = Some(folder.join("ans")).filter(|file| file.exists()).map(Blob::File);
        Ok(GeneratorOutput { input: Blob::File(folder.join("in")), answer })
    }

    /// The folder in the cache that `fill` has filled, now or earlier, and what it returned.
    fn cached<T: Serialize + DeserializeOwned>(
        &self,
        recipe: &str,
        program: blake3::Hash,
        fill: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<(PathBuf, T)> {
        let (cache, key) = (&self.runner.context.cache, (recipe, program).key_digest());
        let value = cache.get_or_make(Shelf::Cases, key, fill)?;
        Ok((cache.files(Shelf::Cases, key), value))
    }

    /// The digest of the built program behind a command. `None` for a built-in one.
    pub fn program_digest(&self, invocation: &Invocation) -> Result<Option<blake3::Hash>> {
        let helper = invocation.source().map(|source| self.runner.helper(source)).transpose()?;
        Ok(helper.map(|helper| helper.program.digest()))
    }

    pub fn cleaned(&self, blob: &Blob) -> Result<Blob> {
        if self.keeps_bytes { Ok(blob.clone()) } else { self.spool.cleaned(blob, true) }
    }

    fn blame(&self, case: &TestCase, error: Error) -> Error {
        let package = &self.runner.package;
        error.reworded(|cause| format!("cannot make {}: {}", case.name, package.localise(cause)))
    }
}
