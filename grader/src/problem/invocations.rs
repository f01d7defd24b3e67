//! Runs the commands of a test plan: generators and reference solutions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::checkers::build_checker;
use super::filed_reference::FiledReference;
use super::helper::{Helper, complaint};
use super::overrides::Overrides;
use crate::compile::Source;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::judge::{Case, CaseData, Judge, Protocol, Settings};
use crate::model::stored_key::KeyText;
use crate::model::{CaseResult, Limits, MIB, Verdict};
use crate::package::{Invocation, Package, TestCase};
use crate::sandbox::{Bounds, Execution, Stop};
use crate::system::{Blob, locked};

const TIME: Duration = Duration::from_secs(120);
const LEAST_MEMORY: u64 = 2048 * MIB;
const LARGEST_FILE: u64 = 2048 * MIB;

/// Programs by their paths, each built by the first thread that needs it.
type Built<T> = Mutex<HashMap<PathBuf, Arc<OnceLock<Result<T>>>>>;

pub struct InvocationRunner {
    pub context: Context,
    pub package: Arc<Package>,
    overrides: Overrides,
    helpers: Built<Arc<Helper>>,
    filed_references: Built<Option<Arc<FiledReference>>>,
}

pub struct GeneratorOutput {
    pub input: Blob,
    /// A generator may write the answer too.
    pub answer: Option<Blob>,
}

impl InvocationRunner {
    pub fn new(context: Context, package: Arc<Package>, overrides: &Overrides) -> Self {
        let (helpers, filed_references) = Default::default();
        Self { context, package, overrides: overrides.clone(), helpers, filed_references }
    }

    /// Compiles now what would otherwise be compiled at its first run.
    pub fn build(&self, invocation: &Invocation) -> Result<()> {
        invocation.source().map_or(Ok(()), |source| self.helper(source).map(drop))
    }

    pub fn generate(&self, generator: &Invocation, args: &[String]) -> Result<GeneratorOutput> {
        self.generate_within(generator, args, Duration::MAX)?.ok_or_else(|| out_of_time(generator))
    }

    /// `None` if it takes longer than `time`.
    pub fn generate_within(
        &self,
        generator: &Invocation,
        args: &[String],
        time: Duration,
    ) -> Result<Option<GeneratorOutput>> {
        let Some(source) = generator.source() else {
            let input = generator.run_builtin(args, &Blob::default())?;
            return Ok(Some(GeneratorOutput { input, answer: None }));
        };
        self.helper(source)?.run_and_inspect(args, &Blob::default(), time, |run, jail| {
            if is_out_of_time(&run) {
                return Ok(None);
            }
            let printed = output_of(generator, run)?;
            let take = |name: &str| jail.take(Path::new(name));
            let failure = |what: &str| Error::new(format_args!("`{}` {what}", generator.command));
            if let Some(name) = &generator.output_file {
                let input =
                    take(name)?.ok_or_else(|| failure(&format!("wrote no file called {name}")))?;
                return Ok(Some(GeneratorOutput { input, answer: None }));
            }
            let input = match take(&Invocation::case_file("in"))? {
                Some(input) => input,
                None if printed.size()? == 0 => {
                    return Err(failure("printed nothing; a generator prints the input"));
                }
                None => printed,
            };
            Ok(Some(GeneratorOutput { input, answer: take(&Invocation::case_file("ans"))? }))
        })
    }

    /// What `solution` answers to `input`. `case` gives the arguments and files.
    pub fn solve(&self, solution: &Invocation, input: &Blob, case: &TestCase) -> Result<Blob> {
        self.solve_within(solution, input, case, Duration::MAX)?
            .ok_or_else(|| out_of_time(solution))
    }

    /// `None` if it takes longer than `time`.
    pub fn solve_within(
        &self,
        solution: &Invocation,
        input: &Blob,
        case: &TestCase,
        time: Duration,
    ) -> Result<Option<Blob>> {
        let args = [solution.args(), case.args.clone()].concat();
        let Some(source) = solution.source() else {
            return solution.run_builtin(&args, input).map(Some);
        };
        let (helper, checking) = (self.helper(source)?, &self.package.checking);
        let on_standard_streams = || {
            helper.run_and_inspect(&args, input, time, |run, _| {
                if is_out_of_time(&run) { Ok(None) } else { output_of(solution, run).map(Some) }
            })
        };
        // The package's own solution does not know of the files that the command line names.
        let given = self.overrides.reference.as_ref().and_then(Invocation::source);
        let io_files = match given {
            Some(given) if given.path == source.path => self.overrides.io_files(&checking.io_files),
            _ => checking.io_files.clone(),
        };
        if self.needs_only_stdin(case) && io_files == checking.io_files {
            return on_standard_streams();
        }

        // It needs more than standard input, so it runs as a submission does, against an empty answer.
        let build = |source| build_checker(&self.context, &self.package, source);
        let interactor = checking.interactor.as_ref().map(build).transpose()?;
        let protocol = Protocol { interactor, io_files, ..Protocol::default() };
        let (time, memory) = (TIME.min(time), self.memory());
        let limits = Limits { time, memory, stack: None, output: Some(LARGEST_FILE) };
        let data = Arc::new(CaseData { input: input.clone(), answer: Blob::default() });
        let judged = Case { checker_args: Vec::new(), ..case.judged(data) };
        let settings = Settings { limits, overrun: 1.0, explain: false, idle: None };
        let mut judge = Judge::new(&self.context.sandbox, &protocol, &helper.program, settings);
        let (CaseResult { verdict, detail, .. }, output) = judge.case(&judged)?;
        match verdict {
            // A reference may print its answer although submissions must write a file.
            Verdict::Accepted if output.size()? == 0 && self.needs_only_stdin(case) => {
                on_standard_streams()
            }
            Verdict::Accepted => Ok(Some(output)),
            Verdict::WrongAnswer if protocol.interactor.is_none() => Ok(Some(output)),
            Verdict::TimeLimit => Ok(None),
            _ => Err(Error::new(format_args!("`{}` got {verdict}: {detail}", solution.command))),
        }
    }

    /// `None` unless `solution` can run warm, and then ends well within `time`.
    pub fn solve_warm(
        &self,
        solution: &Invocation,
        input: &Blob,
        case: &TestCase,
        time: Duration,
    ) -> Result<Option<Blob>> {
        let is_plain =
            self.needs_only_stdin(case) && self.overrides.io_files(&(None, None)) == (None, None);
        let Some(source) = solution.source().filter(|_| is_plain) else { return Ok(None) };
        let args = [solution.args(), case.args.clone()].concat();
        self.helper(source)?.warm_output(&args, input, time)
    }

    /// The solution as the package files it, if its runs on `case` can count as its judging.
    pub fn filed_reference(
        &self,
        solution: &Invocation,
        case: &TestCase,
    ) -> Result<Option<Arc<FiledReference>>> {
        let is_plain = self.needs_only_stdin(case)
            && self.package.checking.passes == 1
            && solution.args().is_empty();
        let Some(source) = solution.source().filter(|_| is_plain) else { return Ok(None) };
        let filed = self.package.submissions.iter().find(|it| it.source.path == source.path);
        let Some(filed) = filed else { return Ok(None) };
        built_once(&self.filed_references, source, || {
            let limits = self.overrides.limits(&self.package.limits);
            FiledReference::build(&self.context, &filed.source, limits, self.bounds())
        })
    }

    /// A hash of what a solution meets besides its case: the names of its files, and the interactor.
    pub fn surroundings(&self) -> Result<blake3::Hash> {
        let checking = &self.package.checking;
        let interactor = checking.interactor.as_ref().map(|it| self.context.compiler.identify(it));
        let given_files = self.overrides.io_files(&checking.io_files);
        Ok((&checking.io_files, given_files, interactor.transpose()?).key_digest())
    }

    fn needs_only_stdin(&self, case: &TestCase) -> bool {
        let checking = &self.package.checking;
        checking.io_files == (None, None) && checking.interactor.is_none() && case.files.is_none()
    }

    fn bounds(&self) -> Bounds {
        Bounds::for_helper(TIME, self.memory(), LARGEST_FILE)
    }

    fn memory(&self) -> u64 {
        self.package.limits.memory.max(LEAST_MEMORY)
    }

    pub fn helper(&self, source: &Source) -> Result<Arc<Helper>> {
        built_once(&self.helpers, source, || {
            Helper::build(&self.context, source, self.bounds()).map(Arc::new)
        })
    }
}

fn built_once<T: Clone>(
    all: &Built<T>,
    source: &Source,
    build: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let one = locked(all).entry(source.path.clone()).or_default().clone();
    one.get_or_init(build).clone()
}

fn is_out_of_time(run: &Execution) -> bool {
    matches!(run.facts.stopped, Some(Stop::Cpu | Stop::Wall))
}

fn out_of_time(invocation: &Invocation) -> Error {
    Error::new(format_args!("`{}` {}", invocation.command, Stop::Cpu))
}

fn output_of(invocation: &Invocation, run: Execution) -> Result<Blob> {
    match run.facts.code() {
        Some(0) => Ok(run.stdout),
        _ => Err(Error::new(format_args!("`{}` {}", invocation.command, complaint(&run)))),
    }
}
