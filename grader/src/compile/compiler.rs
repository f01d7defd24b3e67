//! The way in: builds a source once and hands out the program.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use walkdir::WalkDir;

use super::build_plan::{BuildPlan, EXECUTABLE};

use super::diagnose::with_authors_names;
use super::kind::Kind;
use super::language::Language;
use super::libraries::Stamps;
use super::program::{Manifest, Program};
use super::source::{BuildError, BuildResult, Source, reject};
use super::stated::{Stated, about_helper, runtime_guess};
use super::table::Table;
use super::text::Conversion;
use super::toolchain::Toolchains;
use super::unit::Unit;
use super::{advice, class_file, compilation, gather};
use crate::error::{During, Error, Result};
use crate::model::Guess;
use crate::sandbox::Sandbox;
use crate::system::watch::Watchlist;
use crate::system::{Blob, Cache, Shelf, locked};

/// Baekjoon runs programs in `/`, so its users often leave out the first slash.
const RELATIVE_STDIN: [&str; 4] = ["\"dev/stdin", "'dev/stdin", "`dev/stdin", "./dev/stdin"];

pub struct Compiler {
    pub(super) sandbox: Sandbox,
    pub(super) toolchains: Toolchains,
    stamps: Stamps,
    /// Filled only under `--watch`.
    watchlist: OnceLock<Watchlist>,
    cache: Cache,
    conversion: Conversion,
    pub stated: Stated,
    /// About the problem's own programs, which have no result to carry them.
    helper_guesses: Mutex<Vec<Guess>>,
}

#[derive(Clone)]
pub enum Build {
    Ready(Program),
    /// A compile error, with its message.
    Failed(String),
}

impl Build {
    pub fn program(self) -> Option<Program> {
        if let Self::Ready(program) = self { Some(program) } else { None }
    }
}

impl Compiler {
    pub fn new(sandbox: Sandbox, cache: Cache, conversion: Conversion, stated: Stated) -> Self {
        Self {
            sandbox,
            toolchains: Toolchains::new(cache.clone()),
            stamps: Stamps::new(cache.root().to_owned()),
            watchlist: OnceLock::new(),
            cache,
            conversion,
            stated,
            helper_guesses: Mutex::default(),
        }
    }

    fn plan(&self, source: &Source) -> BuildResult<BuildPlan> {
        let watchlist = self.watchlist.get();
        let follow =
            |path: &Path, depth| watchlist.iter().for_each(|list| list.follow(path, depth));
        source.paths().for_each(|path| follow(path, usize::MAX));
        let Self { toolchains, stamps, conversion, stated, .. } = self;
        let plan = BuildPlan::new(source, toolchains, stamps, conversion, stated)?;
        plan.libraries.all.iter().for_each(|library| follow(&library.path, library.depth));
        let tools = plan.tools.iter().flat_map(|(_, tool)| [&tool.command, &tool.program]);
        tools.for_each(|file| follow(file, 0));
        Ok(plan)
    }

    /// `None` unless files are being watched.
    pub fn watchlist(&self) -> Option<&Watchlist> {
        self.watchlist.get()
    }

    /// Starts a round of `--watch`. Tools and libraries are looked at afresh, and all that a build
    /// is keyed by goes on the list. `reports` are the files that the rounds write.
    pub fn watch(&self, reports: Vec<PathBuf>) -> &Watchlist {
        self.toolchains.look_again();
        self.stamps.forget();
        let own_folders = vec![self.cache.root().into(), self.sandbox.folder().into()];
        self.watchlist.get_or_init(|| Watchlist::new([own_folders, reports].concat()))
    }

    /// Whether it imports something from a `-I` folder or from the installed modules.
    pub fn uses_library(&self, source: &Source) -> bool {
        self.plan(source).is_ok_and(|plan| plan.libraries.is_any_imported)
    }

    /// A missing or broken compiler is an `Err`, never a compile error.
    pub fn build(&self, source: &Source) -> Result<Build> {
        let built = self.plan(source).and_then(|plan| {
            let (language, renamed) = (plan.language.clone(), plan.unit.renamed.clone());
            let fallbacks = plan.unit.fallbacks.clone();
            match self.carry_out(plan) {
                Err(BuildError::Rejected(message)) => {
                    self.sample(&language, None)?;
                    for fallback in fallbacks {
                        if let Some(program) = self.build_as(fallback, &language, source)? {
                            return Ok(program);
                        }
                    }
                    reject(with_authors_names(message, &renamed))
                }
                built => built,
            }
        });
        match built {
            Ok(program) => Ok(Build::Ready(program)),
            Err(BuildError::Rejected(message)) => Ok(Build::Failed(message)),
            Err(BuildError::Trouble(error)) => Err(error),
        }
    }

    /// `None` if it does not compile in `language` either, or that is not installed.
    fn build_as(
        &self,
        language: &Language,
        tried: &Language,
        source: &Source,
    ) -> BuildResult<Option<Program>> {
        let source = Source { language: Some(language.name.clone()), ..source.clone() };
        let built = self.plan(&source).and_then(|mut plan| {
            let evidence = format!("since it does not compile with {}", tried.title);
            plan.unit.guesses.push(runtime_guess(language, &evidence));
            self.carry_out(plan)
        });
        match built {
            Err(BuildError::Rejected(_) | BuildError::Trouble(Error::Toolchain(_))) => Ok(None),
            built => built.map(Some),
        }
    }

    /// For a program that the problem itself needs.
    pub fn build_helper(&self, source: &Source) -> Result<Program> {
        match self.build(source)? {
            Build::Ready(program) => {
                self.note_helper_guesses(source, program.guesses());
                Ok(program)
            }
            Build::Failed(message) => {
                Err(Error::in_file(&source.path, format_args!("does not compile:\n{message}")))
            }
        }
    }

    pub fn note_helper_guesses(&self, source: &Source, guesses: &[Guess]) {
        let mut noted = locked(&self.helper_guesses);
        for guess in guesses.iter().map(|guess| about_helper(guess, source)) {
            if !noted.contains(&guess) {
                noted.push(guess);
            }
        }
    }

    /// What was guessed about the helpers that were built since the last call.
    pub fn take_helper_guesses(&self) -> Vec<Guess> {
        let mut noted = locked(&self.helper_guesses);
        // Workers build them in any order.
        noted.sort_by(|a, b| a.detail.cmp(&b.detail));
        std::mem::take(&mut noted)
    }

    /// What is guessed before a compiler runs, and so may be the cause of a compile error.
    pub fn guesses(&self, source: &Source) -> Vec<Guess> {
        self.plan(source).map(|plan| plan.unit.guesses).unwrap_or_default()
    }

    /// A hash of all that decides the program and what is said of it, without building it.
    pub fn identify(&self, source: &Source) -> Result<blake3::Hash> {
        match self.plan(source) {
            Ok(plan) => {
                let guesses =
                    plan.unit.guesses.iter().flat_map(|guess| [&guess.about, &guess.value]);
                let fallbacks = plan.unit.fallbacks.iter().map(|language| &language.name);
                let words: Vec<_> = guesses.chain(fallbacks).collect();
                Ok(blake3::hash(format!("{} {words:?}", plan.digest()?).as_bytes()))
            }
            Err(BuildError::Rejected(message)) => Ok(blake3::hash(message.as_bytes())),
            Err(BuildError::Trouble(error)) => Err(error),
        }
    }

    /// The language of a source file, or `executable` for a Linux binary or another script.
    pub fn language_of(&self, path: &Path) -> Option<&str> {
        if let Some(language) = Table::get().ok().and_then(|table| table.by_extension(path)) {
            return Some(&language.name);
        }
        (path.is_file() && gather::is_program(&Blob::File(path.to_owned()))).then_some(EXECUTABLE)
    }

    /// The command and the file with which another judge starts a program of several modules.
    pub fn exported_start(&self, source: &Source) -> Option<(&'static str, PathBuf)> {
        let unit = Unit::read(source, &self.conversion, &self.stated).ok()?;
        let Kind::Code { language, .. } = unit.kind else { return None };
        let modules = unit.files.keys().filter(|name| name.extension() == unit.entry.extension());
        let command = language.exported_command.as_deref().filter(|_| modules.count() > 1)?;
        Some((command, unit.entry))
    }

    /// Builds the table's own small program, which fails only if the toolchain is broken.
    pub(super) fn sample(
        &self,
        language: &Language,
        variant: Option<&str>,
    ) -> Result<Option<Program>> {
        let Some(sample) = &language.sample else { return Ok(None) };
        let folder = self.sandbox.temp_dir()?;
        let path = folder.path().join("sample");
        fs::write(&path, sample).at("write", &path)?;
        let (name, variant) = (Some(language.name.clone()), variant.map(String::from));
        let source = Source { language: name, variant, ..Source::submission(path) };
        match self.plan(&source).and_then(|plan| self.carry_out(plan)) {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::Trouble(error)) => Err(error),
            Err(BuildError::Rejected(message)) if self.stated.compile_flags.apply_to(language) => {
                Err(Error::Toolchain(format!(
                    "with these --compile-flags, not even a correct {} program compiles:\n{message}",
                    language.title
                )))
            }
            Err(BuildError::Rejected(message)) => Err(Error::Toolchain(format!(
                "the {} toolchain cannot build even a correct program; reinstall it, or correct \
                 its row in {}:\n{message}",
                language.title,
                Table::user_file().display()
            ))),
        }
    }

    fn carry_out(&self, plan: BuildPlan) -> BuildResult<Program> {
        let digest = plan.digest()?;
        let home = self.cache.files(Shelf::Programs, digest);
        let manifest = self.cache.get_or_make(Shelf::Programs, digest, |draft| {
            let starts_warm = plan.language.warm_folder.is_some() && !plan.is_sample();
            let sample = if starts_warm { self.sample(&plan.language, None)? } else { None };
            let sample = sample.as_ref().map(Program::folder);
            let manifest = compilation::build(&self.sandbox, &self.cache, &plan, sample, draft)?;
            if let (Kind::Scripted, Some(scratch)) = (plan.unit.kind, &manifest.built_in) {
                relocate(&draft.join("run"), scratch, &home)?;
            }
            completed(manifest, &plan, draft)
        })?;
        Ok(Program::new(plan, digest, &self.cache, manifest)?)
    }
}

/// A `build` script may write the folder that it ran in into `run`.
fn relocate(run: &Path, scratch: &str, home: &Path) -> BuildResult<()> {
    if !run.exists() {
        return reject("its build script made no file called run");
    }
    let Ok(text) = fs::read_to_string(run) else { return Ok(()) };
    Ok(fs::write(run, text.replace(scratch, &home.to_string_lossy())).at("write", run)?)
}

fn completed(mut manifest: Manifest, plan: &BuildPlan, folder: &Path) -> BuildResult<Manifest> {
    let mut names = Vec::<PathBuf>::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.at("read", folder)?;
        if let (true, Ok(name)) = (entry.file_type().is_file(), entry.path().strip_prefix(folder)) {
            names.push(name.to_owned());
        }
    }
    let marker = plan.language.recursion_marker.as_ref();
    let mut texts = plan.unit.files.values().map(gather::text_of);
    manifest.reads_relative_stdin =
        texts.clone().any(|text| RELATIVE_STDIN.iter().any(|it| text.contains(it)));
    manifest.is_recursive = marker.is_some_and(|marker| texts.any(|text| marker.is_match(&text)));
    if plan.language.jvm {
        class_file::describe(plan, folder, &names, &mut manifest)?;
    }
    let is_given = |name: &Path| {
        plan.unit.files.contains_key(name)
            || plan.language.files.contains_key(&*name.to_string_lossy())
    };
    let made: Vec<_> = names.iter().filter(|name| !is_given(name)).collect();
    manifest.advice = advice::about(plan, folder, &made);
    Ok(manifest)
}
