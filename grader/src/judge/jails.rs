//! The jails of one submission and its problem's programs, and one pass through them.

use std::time::Duration;

use super::decide::{self, NEAR_MISS, Observation};
use super::{Aids, Case, Loaded, Protocol, Settings};
use crate::check::{self, Checkers, Comparison, JailedChecker, Ruling, Window};
use crate::compile::{Program, WarmProgram};
use crate::error::Result;
use crate::model::{MIB, Verdict};
use crate::sandbox::{self, Bounds, Command, Conversation, Execution, Jail, Role};
use crate::sandbox::{Request, Sandbox, SealedInput, Speaker, Stop};
use crate::system::Blob;

/// The wall bound is this many time limits, and never less than a second more than one.
const WALL_FACTOR: u32 = 3;
const SCRATCH_SIZE: u64 = 64 * MIB;

/// One run of the submission, and what came of it.
pub struct Pass {
    pub execution: Execution,
    pub ruling: Ruling,
    /// The answer and the output around the first difference that the built-in comparison found.
    pub windows: Option<[Window; 2]>,
}

type Checked = (Ruling, Option<[Window; 2]>);

pub struct Jails<'a> {
    protocol: &'a Protocol,
    program: &'a Program,
    pub settings: Settings,
    jail: Jail,
    checkers: Checkers<'a>,
    interactor: Option<JailedChecker<'a>>,
    pub aids: Aids,
    /// Tried before an ordinary run.
    pub warm: Option<WarmProgram>,
}

impl<'a> Jails<'a> {
    pub fn new(
        sandbox: &Sandbox,
        protocol: &'a Protocol,
        program: &'a Program,
        settings: Settings,
    ) -> Result<Self> {
        let jailed = |checker| JailedChecker::new(sandbox, checker, Some(program));
        Ok(Self {
            protocol,
            program,
            settings,
            jail: sandbox.jail(&program.access(Role::Contestant))?,
            checkers: Checkers::new(sandbox, &protocol.checkers, Some(program))?,
            interactor: protocol.interactor.as_ref().map(jailed).transpose()?,
            aids: Aids::default(),
            warm: None,
        })
    }

    pub fn take_file(&self, name: &str) -> Result<Option<Blob>> {
        self.jail.take(name.as_ref())
    }

    pub fn begin_case(&mut self, answer: &Blob) -> Result<()> {
        self.checkers.begin_case(answer)?;
        self.interactor.as_mut().map_or(Ok(()), |it| it.begin_case(answer))
    }

    pub fn pass(&mut self, case: &Case, data: &Loaded, trace_faults: bool) -> Result<Pass> {
        let mut extra_wall = Duration::ZERO;
        let (execution, interaction) = loop {
            if let Some(execution) = self.run_warm(case, data)? {
                break (execution, None);
            }
            let mut command = Command { trace_faults, ..self.prepare(case, data)? };
            command.bounds.wall += extra_wall;
            let Some(interactor) = &mut self.interactor else {
                break (self.run(&command, data)?, None);
            };
            let mut talk = interact(interactor, &mut self.jail, &command, case, data, &self.aids)?;
            if extra_wall.is_zero() && was_kept_waiting(&talk, command.bounds.wall) {
                extra_wall = interactor.checker.limits.time;
                interactor.begin_case(&data.answer)?;
                continue;
            }
            let ruling = interactor.ruling("interactor", &talk.host)?;
            if interactor.checker.convention.is_testlib() {
                talk.guest.stdout = interactor.transcript()?;
            }
            let is_final = ruling.verdict == Verdict::JudgeError
                || (ruling.verdict == Verdict::WrongAnswer && talk.host_ended_first);
            break (talk.guest, Some((ruling, is_final)));
        };
        let failure = self.failure(case, &execution, data)?;
        let (mut ruling, windows) = match (interaction, failure) {
            (Some((ruling, true)), _) => (ruling, None),
            (_, Some(failure)) => (failure, None),
            (Some((ruling, false)), None) if !self.leaves_it_to_checkers(&ruling) => (ruling, None),
            (_, None) => self.check(case, data, &execution.stdout)?,
        };
        if let (input, Some(output)) = &self.protocol.io_files
            && ruling.verdict == Verdict::WrongAnswer
            && execution.stdout.size()? == 0
        {
            let input = input.as_ref().map(|name| format!("reads {name} and ")).unwrap_or_default();
            ruling.detail = format!(
                "wrote nothing to {output}; in this problem a program {input}writes that file"
            );
        }
        Ok(Pass { execution, ruling, windows })
    }

    /// Gives the run a clean folder with the case's files in it.
    fn prepare(&mut self, case: &Case, data: &Loaded) -> Result<Command> {
        self.jail.clear()?;
        let mut given = self.program.put_data(&self.jail)?;
        given += case.files.as_ref().map_or(Ok(0), |folder| self.jail.put_folder(folder))?;
        if let Some(name) = &self.protocol.io_files.0 {
            self.jail.put(name.as_ref(), &data.input)?;
            given += data.input.size()?;
        }

        let mut command = self.program.command(self.bounds(data, given)?);
        command.env.extend(case.env.iter().map(|(name, value)| (name.into(), value.into())));
        command.bounds.memory += self.aids.spare_memory;
        command.argv.extend(case.args.iter().map(Into::into));
        Ok(command)
    }

    /// `given` is the size of the files that the run finds in its folder.
    fn bounds(&self, data: &Loaded, given: u64) -> Result<Bounds> {
        let Settings { limits, overrun, idle, .. } = self.settings;
        let output = limits.output_size(data.answer.size()?);
        let cpu = limits.time.mul_f64(overrun.max(NEAR_MISS));
        Ok(Bounds {
            cpu,
            wall: (limits.time * WALL_FACTOR).max(cpu + Duration::from_secs(1)),
            idle,
            memory: limits.memory,
            stack: self.program.stack_size(&limits),
            output,
            scratch: given + self.protocol.io_files.1.as_ref().map_or(SCRATCH_SIZE, |_| output),
        })
    }

    fn run_warm(&mut self, case: &Case, data: &Loaded) -> Result<Option<Execution>> {
        if self.warm.is_none() || case.files.is_some() || !self.protocol.uses_only_streams() {
            return Ok(None);
        }
        let bounds = self.bounds(data, 0)?;
        let request = Request { args: &case.args, env: &case.env, stdin: &data.input, bounds };
        self.warm.as_mut().map_or(Ok(None), |warm| warm.run(&request))
    }

    fn run(&mut self, command: &Command, data: &Loaded) -> Result<Execution> {
        let nothing = self.protocol.withholds_stdin.then(|| SealedInput::of(&Blob::default()));
        let nothing = nothing.transpose()?;
        let stdin = nothing.as_ref().unwrap_or(&data.stdin);
        let mut execution = self.jail.run_expecting(command, stdin, &data.answer)?;
        if let Some(name) = &self.protocol.io_files.1 {
            execution.stdout = self.jail.take(name.as_ref())?.unwrap_or_default();
        }
        Ok(execution)
    }

    fn failure(&self, case: &Case, execution: &Execution, data: &Loaded) -> Result<Option<Ruling>> {
        let (facts, limits) = (&execution.facts, &self.settings.limits);
        let is_bounded = !self.protocol.has_programs() && limits.output.is_none();
        let comparison = is_bounded.then(|| Comparison::from_flags(&case.checker_args));
        let failure = decide::failure(&Observation {
            facts,
            limits,
            memory_overhead: self.program.memory_overhead(limits.memory),
            runtime_error: (facts.code() != Some(0))
                .then(|| self.program.runtime_error(execution))
                .flatten(),
            printed: execution.stdout.size()?,
            answer_size: data.answer.size()?,
            most_growth: comparison.transpose()?.map(|it| it.most_growth()),
        });
        Ok(failure.map(|(verdict, detail)| Ruling::new(verdict, detail)))
    }

    /// Whether the interactor's file, which stands for the run's output, has yet to be checked.
    fn leaves_it_to_checkers(&self, ruling: &Ruling) -> bool {
        self.interactor.as_ref().is_some_and(|it| it.checker.convention.is_testlib())
            && ruling.verdict.is_accepted()
            && ruling.score.is_none()
            && !self.protocol.checkers.is_empty()
    }

    fn check(&mut self, case: &Case, data: &Loaded, output: &Blob) -> Result<Checked> {
        if !self.protocol.checkers.is_empty() {
            return Ok((self.checkers.check(&data.input, output, &case.checker_args)?, None));
        }
        Ok(match check::rejection(&case.checker_args, &data.input, &data.answer, output)? {
            Some((detail, windows)) => (Ruling::wrong(detail), Some(windows)),
            None => (Ruling::accepted(), None),
        })
    }
}

fn interact(
    interactor: &mut JailedChecker,
    jail: &mut Jail,
    command: &Command,
    case: &Case,
    data: &Loaded,
    aids: &Aids,
) -> Result<Conversation> {
    let convention = interactor.checker.convention;
    let mut host_command = interactor.command(&data.input, &case.checker_args)?;
    // In a deadlock the submission is the one to be stopped.
    host_command.bounds.wall += command.bounds.wall * 2;
    let host = Speaker { jail: &mut interactor.jail, command: &host_command };
    sandbox::converse(host, Speaker { jail, command }, aids.transcript.as_ref(), |facts| {
        convention.accepts(facts)
    })
}

/// Waiting for an interactor that is thinking is not the submission's fault.
fn was_kept_waiting(talk: &Conversation, wall: Duration) -> bool {
    let (host, guest) = (&talk.host.facts, &talk.guest.facts);
    guest.stopped == Some(Stop::Wall) && host.stopped.is_none() && host.cpu > wall / 4
}
