//! From the facts of a run to a verdict. Pure.

use std::time::Duration;

use crate::compile::RuntimeError;
use crate::model::{KIB, Limits, Verdict, show_duration, show_size};
use crate::sandbox::{Exit, Facts, Fault, Refusal, Stop};

/// A run is stopped at this multiple of the time limit, so that a near miss can be told from a
/// hopeless one and tried again.
pub const NEAR_MISS: f64 = 1.15;

/// All that is known about a run before its output is looked at.
pub struct Observation<'a> {
    pub facts: &'a Facts,
    pub limits: &'a Limits,
    /// What the runtime may use on top of the memory limit.
    pub memory_overhead: u64,
    /// The runtime's own account of a failure.
    pub runtime_error: Option<RuntimeError>,
    pub printed: u64,
    pub answer_size: u64,
    /// How many times the answer's size a right output can be, unless a checker or a stated
    /// output limit leaves that open.
    pub most_growth: Option<u64>,
}

/// The verdict and its detail, or `None` when the output decides.
pub fn failure(seen: &Observation) -> Option<(Verdict, String)> {
    let Observation { facts, limits, .. } = seen;
    let is_out_of_memory = facts.memory > limits.memory + seen.memory_overhead;
    // Whatever a run does after a plain grading would have stopped it cannot change its verdict.
    let is_hopeless = facts.cpu > limits.time.mul_f64(NEAR_MISS) + Duration::from_millis(50);
    Some(match (facts.stopped, facts.exit) {
        (_, Exit::NotStarted(libc::ENOMEM)) => memory_refused("it is too large to load"),
        (_, Exit::NotStarted(_)) => (Verdict::JudgeError, format!("the program {}", facts.exit)),
        (Some(Stop::Cpu), _) if seen.is_flooding() => seen.too_much_output(),
        (Some(Stop::Cpu), _) => seen.too_slow(),
        (Some(Stop::Wall), _) => seen.idle(),
        _ if is_hopeless => seen.too_slow(),
        (Some(Stop::Memory), _) => seen.too_much_memory(),
        (Some(Stop::Output), _) => seen.too_much_output(),
        (Some(stop @ Stop::Scratch), _) => (Verdict::OutputLimit, stop.to_string()),
        (Some(stop @ (Stop::Processes | Stop::Cancelled)), _) => {
            (Verdict::RunTimeError, stop.to_string())
        }
        (None, _) if is_out_of_memory => seen.too_much_memory(),
        (None, _) if facts.cpu > limits.time => seen.too_slow(),
        (None, Exit::Code(0)) => return None,
        (None, _) => seen.crash(),
    })
}

fn memory_refused(cause: &str) -> (Verdict, String) {
    (Verdict::MemoryLimit, format!("asked for more memory than it could get: {cause}"))
}

impl Observation<'_> {
    /// A slow language that prints for ever runs out of time before it reaches the output limit.
    fn is_flooding(&self) -> bool {
        self.most_growth.is_some_and(|times| self.printed > times * self.answer_size + 32 * KIB)
    }

    fn too_slow(&self) -> (Verdict, String) {
        let [used, limit] = [self.facts.cpu, self.limits.time].map(show_duration);
        let verb = if self.facts.stopped.is_some() { "stopped after" } else { "used" };
        (Verdict::TimeLimit, format!("{verb} {used} of CPU; the limit is {limit}"))
    }

    fn idle(&self) -> (Verdict, String) {
        let [used, waited] = [self.facts.cpu, self.facts.wall].map(show_duration);
        let advice = "it sleeps, or waits for input that never comes";
        (Verdict::TimeLimit, format!("idle: used {used} of CPU in {waited}; {advice}"))
    }

    fn too_much_memory(&self) -> (Verdict, String) {
        let [used, limit] = [self.facts.memory, self.limits.memory].map(show_size);
        let mut detail = format!("used {used}; the limit is {limit}");
        if self.memory_overhead > 0 {
            detail += &format!(", plus {} for the runtime", show_size(self.memory_overhead));
        }
        if self.facts.stack > self.facts.memory / 2
            || self.facts.fault == Some(Fault::StackOverflow)
        {
            detail += "; most of it is stack: a stack overflow from endless or too deep recursion";
        }
        (Verdict::MemoryLimit, detail)
    }

    fn too_much_output(&self) -> (Verdict, String) {
        let detail = match self.facts.stopped {
            Some(Stop::Output) => {
                let most = self.limits.output_size(self.answer_size);
                format!("printed more than {}", show_size(most))
            }
            _ => format!("had printed {} when its time ran out", show_size(self.printed)),
        };
        (Verdict::OutputLimit, format!("{detail}; the answer is {}", show_size(self.answer_size)))
    }

    fn crash(&self) -> (Verdict, String) {
        let overflow = || {
            let stack = show_size(self.limits.stack_size());
            format!(
                "stack overflow: endless or too deep recursion, or a local array, beyond {stack}"
            )
        };
        let mut cause = match (&self.runtime_error, self.facts.fault, self.facts.exit) {
            (Some(told), ..) if told.out_of_memory => return memory_refused(&told.cause),
            (Some(told), ..) => told.cause.clone(),
            (_, Some(Fault::StackOverflow), Exit::Signal(libc::SIGSEGV)) => overflow(),
            (_, Some(Fault::NullPointer), Exit::Signal(libc::SIGSEGV)) => {
                "followed a null pointer".into()
            }
            (_, _, Exit::Signal(signal)) => usual_cause(signal).into(),
            _ => "a submission must exit with code 0".into(),
        };
        match &self.facts.refusal {
            Some(Refusal::Memory(bytes)) if *bytes > self.limits.memory => {
                return memory_refused(&format!("{} at once", show_size(*bytes)));
            }
            Some(refusal) => cause += &format!("; before that, {refusal}"),
            None => {}
        }
        (Verdict::RunTimeError, format!("{}: {cause}", self.facts.exit))
    }
}

fn usual_cause(signal: i32) -> &'static str {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => "invalid memory access, such as an index out of range",
        libc::SIGABRT => "aborted, as a failed assertion does",
        libc::SIGFPE => "integer division by zero, or its overflow",
        libc::SIGILL | libc::SIGTRAP => "illegal instruction, such as after a missing return",
        libc::SIGSYS => "made a 32-bit system call; only 64-bit programs can be judged",
        _ => "the judge did not send it",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::MIB;

    fn verdict(stopped: Option<Stop>, exit: Exit, ms: u64, kib: u64, oom: bool) -> &'static str {
        let (cpu, memory) = (Duration::from_millis(ms), kib * KIB);
        let seen = Observation {
            facts: &Facts { stopped, exit, cpu, memory, ..Facts::default() },
            limits: &Limits::default(),
            memory_overhead: 0,
            runtime_error: oom.then(|| RuntimeError {
                out_of_memory: true,
                cause: "bad_alloc".into(),
                summary: "bad_alloc".into(),
                known_error: None,
            }),
            printed: 2,
            answer_size: 2,
            most_growth: Some(2),
        };
        failure(&seen).map_or("check", |(verdict, _)| verdict.code())
    }

    #[test]
    fn the_cause_of_a_kill_comes_first_and_then_memory_time_and_the_exit() {
        const LIMIT: u64 = 128 * MIB / KIB;
        let (fine, failed, killed) = (Exit::Code(0), Exit::Code(1), Exit::Signal(libc::SIGKILL));
        for (expected, actual) in [
            ("check", verdict(None, fine, 1000, LIMIT, false)),
            ("TLE", verdict(None, fine, 1001, LIMIT, false)),
            ("MLE", verdict(None, fine, 1000, LIMIT + 1, false)),
            ("MLE", verdict(None, failed, 1001, LIMIT + 1, false)),
            ("TLE", verdict(None, failed, 1001, 1, false)),
            ("TLE", verdict(Some(Stop::Cpu), killed, 1160, LIMIT + 1, false)),
            ("OLE", verdict(Some(Stop::Output), killed, 1001, LIMIT + 1, false)),
            ("TLE", verdict(Some(Stop::Memory), killed, 1400, LIMIT + 1, false)),
            ("RE", verdict(None, killed, 1, 1, false)),
            ("MLE", verdict(None, failed, 1, 1, true)),
            ("check", verdict(None, fine, 1, 1, true)),
            ("JE", verdict(None, Exit::NotStarted(libc::EACCES), 1, 1, false)),
        ] {
            assert_eq!(actual, expected);
        }
    }
}
