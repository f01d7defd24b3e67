//! One case, from its data to its result: passes, second attempts and evidence.

use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use super::decide::NEAR_MISS;
use super::jails::{Jails, Pass};
use super::{Aids, Case, CaseData, Loaded, Protocol, Replay};
use crate::check::{self, Ruling, Window};
use crate::compile::{Program, WarmProgram};
use crate::error::{Error, Result};
use crate::model::{Attempt, CaseResult, Crash, Evidence, KIB, LONGEST_SHOWN, Limits, Printed};
use crate::model::{Verdict, milliseconds};
use crate::sandbox::{Execution, Exit, Facts, Fault, Role, Sandbox, host};
use crate::system::Blob;

const MOST_ATTEMPTS: usize = 3;
const LARGEST_SHOWN_INPUT: u64 = 2048;
/// Of an input that is larger than that, this many bytes are shown.
const LARGE_INPUT_SHOWN: usize = 400;
/// Characters kept from each end of standard error.
const STDERR_SHOWN: usize = 1000;

/// Every run shares this, and a second attempt takes it for itself.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub limits: Limits,
    /// Lets a run go on to this multiple of the time limit, to learn how slow it is.
    pub overrun: f64,
    /// Gather evidence, try near misses again, and trace crashes.
    pub explain: bool,
    /// How long a run may wait, where the time limit is too generous to bound that.
    pub idle: Option<Duration>,
}

impl Settings {
    fn on(mut self, case: &Case) -> Self {
        self.limits.time = self.limits.time.mul_f64(case.shares.time);
        self.limits.memory = (self.limits.memory as f64 * case.shares.memory).round() as u64;
        self
    }
}

/// Judges one submission on any number of cases. Each worker thread has its own.
pub struct Judge<'a> {
    sandbox: &'a Sandbox,
    protocol: &'a Protocol,
    program: &'a Program,
    settings: Settings,
    jails: Option<Jails<'a>>,
    keeps_printed: bool,
    is_warm: bool,
}

impl<'a> Judge<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        protocol: &'a Protocol,
        program: &'a Program,
        settings: Settings,
    ) -> Self {
        Self {
            sandbox,
            protocol,
            program,
            settings,
            jails: None,
            keeps_printed: false,
            is_warm: false,
        }
    }

    /// Runs the program warm where its language and the protocol allow that. Nothing is confirmed or
    /// explained, so the results may only choose what to run in the ordinary way.
    pub fn warm(self) -> Self {
        let settings = Settings { explain: false, ..self.settings };
        Self { is_warm: true, settings, jails: None, ..self }
    }

    /// With `is_kept`, each result has all that the run printed, also when it passes.
    pub fn keeping_printed(self, is_kept: bool) -> Self {
        if is_kept {
            self.sandbox.keep_whole_stderr();
        }
        Self { keeps_printed: is_kept, ..self }
    }

    /// The result, and what the submission printed.
    pub fn case(&mut self, case: &Case) -> Result<(CaseResult, Blob)> {
        self.loaded_case(case, &Loaded::of(case)?)
    }

    pub fn loaded_case(&mut self, case: &Case, data: &Loaded) -> Result<(CaseResult, Blob)> {
        let mut first = {
            let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
            self.attempt(case, data, false)?
        };
        if !first.ruling.verdict.is_accepted()
            && (first.execution.facts.is_in_doubt() || first.ruling.is_in_doubt)
        {
            first = self.repeated_alone(case, data)?;
        }
        let first = self.with_cause_of_crash(first, case, data)?;
        let settings = self.settings.on(case);
        let (pass, attempts) = with_second_attempts(first, &settings, || {
            let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
            self.attempt(case, data, false)
        })?;
        let crash =
            (pass.ruling.verdict == Verdict::RunTimeError).then(|| crash(&pass, self.program));

        let Attempt { verdict, cpu_ms, wall_ms, memory_kib } = figures(&pass);
        let is_explained = self.settings.explain && !verdict.is_accepted();
        let is_wrong = is_explained && verdict == Verdict::WrongAnswer;
        let evidence = is_explained.then(|| evidence(&pass, data, self.program)).transpose()?;
        let Pass { execution, ruling, .. } = pass;
        let printed = self.keeps_printed.then(|| printed(&execution, self.program));
        let result = CaseResult {
            printed: printed.transpose()?,
            name: case.name.clone(),
            verdict,
            cpu_ms,
            wall_ms,
            memory_kib,
            detail: ruling.detail,
            score: ruling.score,
            score_multiplier: ruling.score_multiplier,
            attempts: if attempts.len() > 1 { attempts } else { Vec::new() },
            evidence: evidence.map(Box::new),
            output_digest: is_wrong.then(|| check::token_digest(&execution.stdout)).transpose()?,
            judge_message: ruling.judge_message,
            team_message: ruling.team_message,
            checker_hung: ruling.has_hung,
            crash,
        };
        Ok((result, execution.stdout))
    }

    /// Runs a case once more, for a diagnosis.
    pub fn replay(mut self, case: &Case, data: &Loaded, aids: Aids) -> Result<Replay> {
        let Aids { trace_faults, kept_file, .. } = aids;
        let mut jails = Jails::new(self.sandbox, self.protocol, self.program, self.settings)?;
        jails.aids = aids;
        self.jails = Some(jails);
        let Pass { execution, ruling, .. } = self.attempt(case, data, trace_faults)?;
        let taken = self.jails.zip(kept_file).map(|(jails, name)| jails.take_file(name));
        Ok(Replay { execution, verdict: ruling.verdict, kept_file: taken.transpose()?.flatten() })
    }

    /// All passes of a case. The last one speaks for it, with the largest figures of any.
    fn attempt(&mut self, case: &Case, data: &Loaded, trace_faults: bool) -> Result<Pass> {
        // After an error the jails are in no known state, so they are put back only on success.
        let mut jails = match self.jails.take() {
            Some(jails) => jails,
            None => Jails::new(self.sandbox, self.protocol, self.program, self.settings)?,
        };
        if self.is_warm && jails.warm.is_none() {
            jails.warm = Some(WarmProgram::new(self.sandbox, self.program, Role::Contestant));
        }
        jails.settings = self.settings.on(case);
        jails.begin_case(&data.answer)?;
        let mut pass = jails.pass(case, data, trace_faults)?;
        for _ in 1..self.protocol.passes {
            let Some(input) = pass.ruling.next_input.take() else { break };
            let earlier = pass.execution.facts;
            let data = Loaded::new(CaseData { input, answer: data.answer.clone() })?;
            pass = jails.pass(case, &data, trace_faults)?;
            let Facts { cpu, wall, memory, .. } = &mut pass.execution.facts;
            (*cpu, *wall) = (earlier.cpu.max(*cpu), earlier.wall.max(*wall));
            *memory = earlier.memory.max(*memory);
        }
        if pass.ruling.next_input.is_some() {
            let detail = format!("the checker asked for more than {} passes", self.protocol.passes);
            pass.ruling = Ruling::new(Verdict::JudgeError, detail);
        }
        self.jails = Some(jails);
        Ok(pass)
    }

    /// For a failure that may have come from outside. Without neighbours it has the host's memory
    /// to itself, so if the kernel still kills it, the host is too small for the limit.
    fn repeated_alone(&mut self, case: &Case, data: &Loaded) -> Result<Pass> {
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        let kills = host::kills_for_memory();
        let pass = self.attempt(case, data, false)?;
        if pass.ruling.verdict == Verdict::RunTimeError
            && pass.execution.facts.may_have_been_killed()
            && host::kills_for_memory() != kills
        {
            return Err(Error::Sandbox(
                "the host ran out of memory before the program reached its limit; \
                 free some memory, or lower --jobs or --memory-limit"
                    .into(),
            ));
        }
        Ok(pass)
    }

    /// Tracing slows a run, so only one that has crashed is repeated under it, to learn what it
    /// touched and what it was refused. Fails if the host is to blame.
    fn with_cause_of_crash(&mut self, mut pass: Pass, case: &Case, data: &Loaded) -> Result<Pass> {
        let (run, verdict) = (&pass.execution, pass.ruling.verdict);
        let has_crashed = matches!(verdict, Verdict::RunTimeError | Verdict::MemoryLimit)
            && run.facts.stopped.is_none()
            && run.facts.exit != Exit::Code(0);
        if !self.settings.explain || !(has_crashed || host::may_have_stalled(run)) {
            return Ok(pass);
        }
        let is_unexplained = verdict == Verdict::RunTimeError
            && (run.facts.exit == Exit::Signal(libc::SIGSEGV)
                || self.program.runtime_error(run).is_none());
        if !is_unexplained && !host::is_suspect(run) {
            return Ok(pass);
        }
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let traced = self.attempt(case, data, true)?;
        let facts = &traced.execution.facts;
        if facts.exit != run.facts.exit {
            return Ok(pass);
        }
        let says_out_of_memory =
            self.program.runtime_error(&traced.execution).is_some_and(|told| told.out_of_memory);
        if let Some(cause) =
            host::fault(&traced.execution, says_out_of_memory, &self.settings.limits)
        {
            return Err(Error::Sandbox(cause));
        }
        let is_refused_memory =
            traced.ruling.verdict == Verdict::MemoryLimit && facts.refusal.is_some();
        if verdict == Verdict::RunTimeError
            && (traced.ruling.verdict == verdict || is_refused_memory)
        {
            pass.execution.facts.fault = facts.fault;
            pass.ruling = traced.ruling;
        }
        Ok(pass)
    }
}

/// A run that ended just over the time limit may have been slowed by its neighbours.
/// Returns the last attempt, and the figures of all.
fn with_second_attempts(
    mut pass: Pass,
    settings: &Settings,
    mut run_alone: impl FnMut() -> Result<Pass>,
) -> Result<(Pass, Vec<Attempt>)> {
    let is_near_miss = |pass: &Pass| {
        let facts = &pass.execution.facts;
        pass.ruling.verdict == Verdict::TimeLimit
            && facts.stopped.is_none()
            && facts.cpu <= settings.limits.time.mul_f64(NEAR_MISS)
    };
    let mut attempts = vec![figures(&pass)];
    while settings.explain && attempts.len() < MOST_ATTEMPTS && is_near_miss(&pass) {
        pass = run_alone()?;
        attempts.push(figures(&pass));
    }
    Ok((pass, attempts))
}

fn crash(pass: &Pass, program: &Program) -> Crash {
    let facts = &pass.execution.facts;
    Crash {
        status: match facts.exit {
            Exit::Code(code) => code,
            Exit::Signal(number) | Exit::NotStarted(number) => -number,
        },
        is_stack_overflow: facts.fault == Some(Fault::StackOverflow),
        is_null_pointer: facts.fault == Some(Fault::NullPointer),
        known_error: program.runtime_error(&pass.execution).and_then(|told| told.known_error),
    }
}

fn printed(run: &Execution, program: &Program) -> Result<Box<Printed>> {
    let stderr = program.with_own_names(&String::from_utf8_lossy(&run.whole_stderr)).into();
    Ok(Box::new(Printed { stdout: run.stdout.head(LONGEST_SHOWN + 1)?, stderr }))
}

fn figures(pass: &Pass) -> Attempt {
    let facts = &pass.execution.facts;
    Attempt {
        verdict: pass.ruling.verdict,
        cpu_ms: milliseconds(facts.cpu),
        wall_ms: milliseconds(facts.wall),
        memory_kib: facts.memory / KIB,
    }
}

fn evidence(pass: &Pass, data: &Loaded, program: &Program) -> Result<Evidence> {
    let input = data.input.head(LARGEST_SHOWN_INPUT + 1)?;
    let is_small = input.len() as u64 <= LARGEST_SHOWN_INPUT;
    let (output, is_wrong) = (&pass.execution.stdout, pass.ruling.verdict == Verdict::WrongAnswer);
    let [(expected, expected_line), (actual, actual_line)] = match &pass.windows {
        Some(windows) => windows.each_ref().map(Window::excerpt),
        // A checker does not say where the fault is, so both are shown from the top.
        None if is_wrong && output.size()? > 0 => {
            [Window::around(&data.answer, 0)?.excerpt(), Window::around(output, 0)?.excerpt()]
        }
        None => Default::default(),
    };
    Ok(Evidence {
        input_start: (!is_small)
            .then(|| String::from_utf8_lossy(&input[..LARGE_INPUT_SHOWN]).into_owned()),
        input_bytes: (!is_small).then(|| data.input.size()).transpose()?,
        input_place: None,
        input: is_small.then(|| String::from_utf8_lossy(&input).into_owned()),
        expected,
        actual,
        expected_line,
        actual_line,
        stderr: both_ends(&program.stderr_of(&pass.execution)),
    })
}

fn both_ends(text: &str) -> String {
    let head_end = text.char_indices().nth(STDERR_SHOWN).map(|(at, _)| at);
    let tail_start = text.char_indices().nth_back(STDERR_SHOWN).map(|(at, _)| at);
    match head_end.zip(tail_start) {
        Some((end, start)) if end < start => {
            format!("{}\n[... cut here ...]\n{}", &text[..end], &text[start..])
        }
        _ => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times of the attempts that are made, when runs take `times` in turn.
    fn attempts(times: &[u64]) -> Vec<f64> {
        let mut passes = times.iter().map(|&ms| {
            let facts = Facts { cpu: Duration::from_millis(ms), ..Facts::default() };
            let execution = Execution {
                facts,
                stdout: Blob::default(),
                stderr: String::new(),
                whole_stderr: Vec::new(),
            };
            let verdict = if ms > 1000 { Verdict::TimeLimit } else { Verdict::Accepted };
            Pass { execution, ruling: Ruling::new(verdict, String::new()), windows: None }
        });
        let settings =
            Settings { limits: Limits::default(), overrun: 1.0, explain: true, idle: None };
        let first = passes.next().unwrap();
        let (_, attempts) =
            with_second_attempts(first, &settings, || Ok(passes.next().unwrap())).unwrap();
        attempts.iter().map(|attempt| attempt.cpu_ms).collect()
    }

    #[test]
    fn only_a_result_just_over_the_limit_is_tried_again_and_every_attempt_is_kept() {
        assert_eq!(attempts(&[1050, 1040, 1030, 900]), [1050.0, 1040.0, 1030.0]);
        assert_eq!(attempts(&[1050, 990, 1030]), [1050.0, 990.0]);
        assert_eq!(attempts(&[1200, 990]), [1200.0]);
        assert_eq!(attempts(&[990, 1050]), [990.0]);
    }
}
