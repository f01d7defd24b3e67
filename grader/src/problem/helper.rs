//! A generator, a validator or another program that a problem needs, ready to run in a jail.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use crate::check::traceback_cause;
use crate::compile::{Program, Source, WarmProgram};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::model::Limits;
use crate::sandbox::{Bounds, Execution, Jail, Request, Role, Sandbox, host};
use crate::system::{Blob, locked};

const STDERR_LINES: usize = 5;

/// Any number of threads may run it at once.
pub struct Helper {
    pub program: Program,
    sandbox: Sandbox,
    bounds: Bounds,
    role: Role,
    /// Starting a jail takes longer than a small run, so each is used again.
    idle_jails: Mutex<Vec<Jail>>,
    idle_servers: Mutex<Vec<WarmProgram>>,
}

impl Helper {
    pub fn build(context: &Context, source: &Source, bounds: Bounds) -> Result<Self> {
        let program = context.compiler.build_helper(source)?;
        Ok(Self::new(context, program, bounds, Role::Helper))
    }

    pub fn new(context: &Context, program: Program, bounds: Bounds, role: Role) -> Self {
        let (idle_jails, idle_servers) = Default::default();
        Self { program, sandbox: context.sandbox.clone(), bounds, role, idle_jails, idle_servers }
    }

    pub fn run(&self, args: &[String], stdin: &Blob) -> Result<Execution> {
        self.run_and_inspect(args, stdin, Duration::MAX, |run, _| Ok(run))
    }

    /// What a warm run prints, if it ends well within `time`.
    pub fn warm_output(
        &self,
        args: &[String],
        stdin: &Blob,
        time: Duration,
    ) -> Result<Option<Blob>> {
        let idle = locked(&self.idle_servers).pop();
        let mut warm =
            idle.unwrap_or_else(|| WarmProgram::new(&self.sandbox, &self.program, self.role));
        let cpu = self.bounds.cpu.min(time);
        // A server cannot tell waiting for a core from sleeping.
        let bounds = Bounds { cpu, wall: cpu * 4, ..self.bounds };
        let run = warm.run(&Request { args, env: &[], stdin, bounds })?;
        locked(&self.idle_servers).push(warm);
        Ok(run.filter(|run| run.facts.code() == Some(0)).map(|run| run.stdout))
    }

    /// Its working folder holds its own files and those of `folder`, as an input validator's does.
    pub fn run_among(
        &self,
        folder: Option<&Path>,
        args: &[String],
        stdin: &Blob,
    ) -> Result<Execution> {
        let put_files = |jail: &Jail| {
            let size = folder.map_or(Ok(0), |folder| jail.put_folder(folder))?;
            self.program.link_files(jail).map(|()| size)
        };
        self.run_with_files(args, stdin, Duration::MAX, &put_files, |run, _| Ok(run))
    }

    /// `inspect` gets the run, and the jail with the files that it left. `time` may cut the run
    /// shorter than its own bounds do.
    pub fn run_and_inspect<T>(
        &self,
        args: &[String],
        stdin: &Blob,
        time: Duration,
        inspect: impl FnOnce(Execution, &Jail) -> Result<T>,
    ) -> Result<T> {
        self.run_with_files(args, stdin, time, &|_| Ok(0), inspect)
    }

    fn run_with_files<T>(
        &self,
        args: &[String],
        stdin: &Blob,
        time: Duration,
        put_files: &dyn Fn(&Jail) -> Result<u64>,
        inspect: impl FnOnce(Execution, &Jail) -> Result<T>,
    ) -> Result<T> {
        let idle = locked(&self.idle_jails).pop();
        let mut jail =
            idle.map_or_else(|| self.sandbox.jail(&self.program.access(self.role)), Ok)?;
        let Bounds { cpu, wall, .. } = self.bounds;
        let bounds = Bounds { cpu: cpu.min(time), wall: wall.min(time), ..self.bounds };
        // After an error the jail is in no known state, so it is dropped.
        let mut run = self.program.run_helper(&mut jail, args, stdin, bounds, put_files)?;
        if run.facts.may_have_been_killed() {
            run = self.program.run_helper(&mut jail, args, stdin, bounds, put_files)?;
        }
        if run.facts.code() != Some(0) && host::is_suspect(&run) {
            let lacks_memory =
                self.program.runtime_error(&run).is_some_and(|told| told.out_of_memory);
            let limits = Limits { memory: bounds.memory, ..Limits::default() };
            host::fault(&run, lacks_memory, &limits)
                .map_or(Ok(()), |cause| Err(Error::Sandbox(cause)))?;
        }
        let inspected = inspect(run, &jail);
        locked(&self.idle_jails).push(jail);
        inspected
    }
}

/// How a run ended, and the last of what it said.
pub fn complaint(run: &Execution) -> String {
    if let Some(cause) = traceback_cause(&run.stderr) {
        return format!("{}: {cause}", run.facts.ending());
    }
    let lines: Vec<_> = run.stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = lines[lines.len().saturating_sub(STDERR_LINES)..].iter();
    match last.map(|line| format!("{line:.300}")).collect::<Vec<_>>().as_slice() {
        [] => run.facts.ending(),
        [line] => format!("{}: {line}", run.facts.ending()),
        lines => format!("{}:\n{}", run.facts.ending(), lines.join("\n")),
    }
}
