//! A built program, and how to run it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::build_plan::BuildPlan;
use super::diagnose::{self, RuntimeError, with_authors_names};
use super::language::{Language, WarmServer};

use super::table::Table;
use super::template::{Values, young_generation};
use super::variant::MESSAGES;
use super::{binary, links};
use crate::error::Result;
use crate::model::{Allowance, Guess, Limits, MIB, show_size};
use crate::sandbox::{Access, Bounds, Command, Execution, Exit, Jail, Role};
use crate::system::{Blob, Cache, Shelf};

/// Overflowing a contest's gigabytes instead would take the JVM longer than any time limit.
const CONTEST_JVM_STACK: u64 = 64 * MIB;

/// What building found out.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    pub main_class: Option<String>,
    pub advice: Option<String>,
    pub is_recursive: bool,
    pub reads_relative_stdin: bool,
    /// The folder that the compiler ran in, which its products may name.
    pub built_in: Option<String>,
    pub guesses: Vec<Guess>,
}

/// Cloning is cheap.
#[derive(Clone)]
pub struct Program(Arc<Built>, Option<(&'static str, String)>);

struct Built {
    plan: BuildPlan,
    manifest: Manifest,
    cache: Cache,
    folder: PathBuf,
    digest: blake3::Hash,
    source_digest: blake3::Hash,
    values: Values,
    /// The author's own code: each file as it was built, and as its author knows it.
    own_files: Vec<(PathBuf, PathBuf)>,
}

impl Program {
    pub(super) fn new(
        plan: BuildPlan,
        digest: blake3::Hash,
        cache: &Cache,
        mut manifest: Manifest,
    ) -> Result<Self> {
        let (BuildPlan { unit, language, .. }, mut values) = (&plan, plan.values());
        let folder = cache.files(Shelf::Programs, digest);
        values.set("dir", &folder);
        manifest.main_class.iter().for_each(|class| values.set("entry", class));
        let flags = language.recursion_flags.iter().filter(|_| manifest.is_recursive);
        values.set_list("recursion_flags", flags.map(Into::into).collect());
        manifest.guesses.splice(..0, unit.guesses.iter().cloned());
        let own_files = unit.files.keys().filter(|name| language.reads(name));
        let own_files = own_files.map(|name| (name.clone(), unit.authors_name(name).to_owned()));
        let own_files = own_files.filter(|(_, own)| !unit.included.contains(own)).collect();
        let (cache, source_digest) = (cache.clone(), plan.source_digest()?);
        let built =
            Built { plan, manifest, cache, folder, digest, source_digest, values, own_files };
        Ok(Self(Arc::new(built), None))
    }

    /// The same build, which runs with a variable in its environment. Its digest stays the same.
    pub fn with_variable(&self, name: &'static str, value: impl ToString) -> Self {
        Self(self.0.clone(), Some((name, value.to_string())))
    }

    pub fn access(&self, role: Role) -> Access {
        Access { readable: [self.0.plan.readable(), vec![self.0.folder.clone()]].concat(), role }
    }

    /// A runtime's heap and stack are sized from `bounds`, and its own memory comes on top.
    /// Callers may add arguments.
    pub fn command(&self, bounds: Bounds) -> Command {
        let mut command = self.0.values.command(&self.row().run, &self.row().env, bounds);
        command.env.extend(self.1.iter().map(|(name, value)| (name.into(), value.into())));
        command.bounds.memory += self.memory_overhead(bounds.memory);
        command
    }

    /// A warm run has an empty working folder.
    pub fn can_run_warm(&self) -> bool {
        let BuildPlan { language, unit, source, .. } = &self.0.plan;
        language.warm_server != WarmServer::None
            && language.run.last().is_some_and(|word| word.ends_with("{entry}"))
            && unit.data.is_empty()
            && !self.0.manifest.reads_relative_stdin
            && source.runs_from.is_none()
    }

    /// The cache that holds it, and the digest of the tools that built it.
    pub(super) fn origin(&self) -> (&Cache, blake3::Hash) {
        (&self.0.cache, self.0.plan.tools_digest())
    }

    /// Puts the program's data files in the working folder, and returns their size.
    pub fn put_data(&self, jail: &Jail) -> Result<u64> {
        if self.0.manifest.reads_relative_stdin {
            jail.link_devices()?;
        }
        let files = self.0.plan.unit.data.iter().map(|it| (it, Blob::File(self.folder().join(it))));
        files.map(|(name, file)| jail.put(name, &file).and_then(|()| file.size())).sum()
    }

    /// Holds its sources and what was built from them.
    pub fn folder(&self) -> &Path {
        &self.0.folder
    }

    /// Makes all of its files appear in the working folder, under their author's names.
    pub fn link_files(&self, jail: &Jail) -> Result<()> {
        links::to_files(self.folder(), &self.0.plan.unit.renamed, jail)
    }

    pub fn stack_size(&self, limits: &Limits) -> u64 {
        let is_capped = self.row().jvm && self.0.plan.source.as_at_contests;
        limits.stack.unwrap_or(limits.memory.min(if is_capped {
            CONTEST_JVM_STACK
        } else {
            u64::MAX
        }))
    }

    /// Its name in the language table, or `executable`.
    pub fn language(&self) -> &str {
        &self.row().name
    }

    /// Its row in the language table.
    pub fn row(&self) -> &Language {
        &self.0.plan.language
    }

    pub fn guesses(&self) -> &[Guess] {
        &self.0.manifest.guesses
    }

    /// Covers the files, the flags and the toolchain.
    pub fn digest(&self) -> blake3::Hash {
        self.0.digest
    }

    /// Covers the files alone, and so is the same on every host.
    pub fn source_digest(&self) -> blake3::Hash {
        self.0.source_digest
    }

    /// What a runtime needs on top of a heap of `limit` bytes, which it enforces itself.
    pub fn memory_overhead(&self, limit: u64) -> u64 {
        match u64::from(self.row().runtime_mib) {
            0 => 0,
            // The collector's tables grow with the heap.
            fixed => fixed * MIB + young_generation(limit) + limit / 128,
        }
    }

    pub fn limits_under(&self, allowance: Allowance, limits: &Limits) -> Limits {
        let extra = match allowance {
            Allowance::Boj => self.row().boj,
        };
        extra.map_or(*limits, |extra| Limits {
            time: limits.time * extra.time_factor.into()
                + Duration::from_secs(extra.extra_seconds.into()),
            memory: limits.memory * u64::from(extra.memory_factor)
                + u64::from(extra.extra_mib) * MIB,
            ..*limits
        })
    }

    /// Why a failed run failed, when the runtime or the program's file says.
    pub fn runtime_error(&self, run: &Execution) -> Option<RuntimeError> {
        if run.stderr.is_empty() {
            return self.refused_globals(run);
        }
        let BuildPlan { unit, language, .. } = &self.0.plan;
        let shown = |name| unit.authors_name(name).display().to_string();
        let names =
            Vec::from_iter(unit.sources.iter().map(|it| (language.name_in_frames(it), shown(it))));
        diagnose::from_stderr(
            &self.without_folders(&run.stderr),
            &Table::get().ok()?.errors,
            &names,
        )
    }

    /// With each file under the name that its author knows.
    pub fn stderr_of(&self, run: &Execution) -> String {
        self.with_own_names(&run.stderr)
    }

    pub fn with_own_names(&self, text: &str) -> String {
        with_authors_names(self.without_folders(text), &self.0.plan.unit.renamed)
    }

    /// The program's place in the cache is long, and names the grader's home folder.
    pub fn without_folders(&self, text: &str) -> String {
        let text = text.replace(&format!("{}/", self.folder().display()), "");
        match &self.0.manifest.built_in {
            Some(folder) => text.replace(&format!("{folder}/"), ""),
            None => text,
        }
    }

    pub fn own_files(&self) -> &[(PathBuf, PathBuf)] {
        &self.0.own_files
    }

    /// One of the files in its folder. Empty if it cannot be read.
    pub fn text_of(&self, name: &Path) -> String {
        let bytes = Blob::File(self.folder().join(name)).head(4 * MIB);
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }

    /// Empty unless its variant keeps them.
    pub fn compiler_messages(&self) -> String {
        self.text_of(MESSAGES.as_ref())
    }

    /// One of the language table's commands that read a built program.
    pub fn tool_command(&self, words: &[String], bounds: Bounds) -> Command {
        self.0.values.command(words, &BTreeMap::new(), bounds)
    }

    /// The kernel kills, before its first instruction, a program whose globals exceed all memory.
    fn refused_globals(&self, run: &Execution) -> Option<RuntimeError> {
        if !matches!(run.facts.exit, Exit::Signal(libc::SIGSEGV) | Exit::NotStarted(libc::ENOMEM)) {
            return None;
        }
        let file =
            self.command(Bounds::for_helper(Duration::ZERO, 0, 0)).argv.into_iter().next()?;
        let size = binary::static_size(&Blob::File(file.into()).head(binary::HEAD).ok()?);
        let host = rustix::system::sysinfo();
        let available = u128::from(host.totalram + host.totalswap) * u128::from(host.mem_unit);
        let cause = format!("its global arrays take {}, more than this host has", show_size(size));
        let error =
            RuntimeError { out_of_memory: true, known_error: None, summary: cause.clone(), cause };
        (u128::from(size) > available).then_some(error)
    }

    /// Something in the source that may explain any failure.
    pub fn advice(&self) -> Option<&str> {
        self.0.manifest.advice.as_deref()
    }

    /// What may explain too much memory, in a runtime whose stack the sandbox cannot see.
    pub fn memory_advice(&self) -> Option<&'static str> {
        self.0.manifest.is_recursive.then_some("endless or very deep recursion takes memory too")
    }

    /// Runs a generator or a validator in a clean scratch folder. `furnish` may add files to that,
    /// and returns their size.
    pub fn run_helper(
        &self,
        jail: &mut Jail,
        args: &[String],
        stdin: &Blob,
        bounds: Bounds,
        furnish: &dyn Fn(&Jail) -> Result<u64>,
    ) -> Result<Execution> {
        let mut command = self.command(bounds);
        jail.clear()?;
        let runs_from = self.0.plan.source.runs_from;
        let alias = runs_from
            .map(|name| links::run_through(name, self.folder(), jail, &mut command))
            .transpose()?;
        command.argv.extend(args.iter().map(Into::into));
        command.bounds.scratch += self.put_data(jail)? + furnish(jail)?;
        let mut run = jail.run(&command, stdin)?;
        if let Some(alias) = alias {
            run.stderr = run.stderr.replace(&format!("{}/", alias.display()), "");
        }
        Ok(Execution { stderr: self.stderr_of(&run), ..run })
    }
}
