//! The build with sanitizers and checks, and what changes when its memory holds something else.

use std::sync::LazyLock;

use super::code::{Code, SourceLine};
use super::experiment::{Experiments, has_died};
use super::findings::{Finding, Findings};
use super::replayer::{CHECKED, LIGHTLY_CHECKED};
use crate::compile::{Pattern, Program};
use crate::error::{Error, Result};
use crate::judge::Replay;
use crate::model::{Diagnosis, FaultKind};

/// `probes/checks.h` describes these.
const FILL: &str = "VERDIKT_FILL";
const HAS_FILLED: &str = "verdikt: filled";
const FIRST_UNSET: usize = 32;
/// So many switches that matter are looked for.
const MOST_SWITCHES: usize = 3;

pub struct Checked {
    pub variant: &'static str,
    /// It goes on past the library's checks, and memory with no value reads as zeros.
    pub program: Program,
    pub run: Replay,
    pub findings: Findings,
    /// The last that the run reported, if it then died.
    pub fatal: Option<Finding>,
    /// The variables and allocations with no starting value, in the order of their switches.
    unset: Vec<(SourceLine, String)>,
}

/// Memory whose contents change what is wrong.
pub struct Dependence {
    pub diagnosis: Diagnosis,
    /// The build in which this memory alone holds a strange value.
    pub program: Program,
}

/// The same build, made to go on past the library's checks.
pub fn lenient(program: &Program) -> Program {
    program.with_variable(FILL, "0 0")
}

impl Checked {
    /// `None` if the language has no such build.
    pub fn of(experiments: &Experiments) -> Result<Option<Self>> {
        static CANNOT_START: LazyLock<Pattern> = LazyLock::new(|| {
            Pattern::new(concat!(
                r"\A.*(error while loading shared libraries: lib\w+san[^:]*|",
                r"Shadow memory range interleaves|ASan runtime does not come first|",
                r"ReserveShadowMemoryRange failed|AddressSanitizer failed to allocate)",
            ))
        });
        let (replayer, code) = (experiments.replayer, experiments.replayer.code);
        let resists = code.parsed().any(|(_, syntax)| syntax.resists_debug_mode());
        let variant =
            if resists && replayer.has(LIGHTLY_CHECKED) { LIGHTLY_CHECKED } else { CHECKED };
        let is_native = replayer.has(CHECKED) && replayer.program.row().grammar.has_preprocessor();
        let mut unset = Vec::new();
        let edited = code.rewritten(|file, syntax| {
            is_native.then_some(syntax)?.with_fills(|line, name| {
                unset.push((SourceLine { file, line }, name.to_owned()));
                FIRST_UNSET + unset.len() - 1
            })
        });
        let switched = experiments.build(Some(variant), edited)?;
        if switched.is_none() {
            unset.clear();
        }
        let built = switched.map_or_else(|| replayer.build(variant), |built| Ok(Some(built)));
        let Some(strict) = built? else { return Ok(None) };

        let (program, mut run) = (lenient(&strict), experiments.run(&strict)?);
        if let Some(cause) = CANNOT_START.expand(&run.execution.stderr, "$1") {
            return Err(Error::Toolchain(format!("the sanitizers cannot start here: {cause}")));
        }
        let mut findings = Findings::of(&run, &program, code)?;
        let mut last = findings.all.last().cloned();
        if is_native && has_died(&run) {
            run = experiments.run(&program)?;
            let later = Findings::of(&run, &program, code)?.all;
            last = later.last().cloned();
            findings.all.extend(later);
        }
        let fatal = last.filter(|_| has_died(&run));
        Ok(Some(Self { variant, program, run, findings, fatal, unset }))
    }

    /// Fills all memory that has no value, and then halves of it, to find the parts that matter.
    pub fn dependences(&self, experiments: &Experiments) -> Result<Vec<Dependence>> {
        let reports = self.run.execution.stderr.matches("ERROR: AddressSanitizer").count();
        let unset = FIRST_UNSET..FIRST_UNSET + self.unset.len();
        let switches: Vec<_> = (0..reports.min(FIRST_UNSET)).chain(unset).collect();
        let (mut due, mut found) = (vec![&switches[..]], Vec::new());
        while let Some(part) = due.pop().filter(|_| found.len() < MOST_SWITCHES) {
            let (Some(first), Some(last)) = (part.first(), part.last()) else { continue };
            let program = self.program.with_variable(FILL, format!("{first} {}", last + 1));
            let run = experiments.run(&program)?;
            if !experiments.differ(&self.run, &run)? {
                continue;
            }
            if part.len() == switches.len()
                && !experiments.is_repeatable(&self.program, &self.run)?
            {
                break;
            }
            if part.len() > 1 {
                due.extend([&part[part.len() / 2..], &part[..part.len() / 2]]);
            } else if let Some(diagnosis) = self.describe(experiments.replayer.code, *first, &run) {
                found.push(Dependence { diagnosis, program });
            }
        }
        Ok(found)
    }

    fn describe(&self, code: &Code, switch: usize, run: &Replay) -> Option<Diagnosis> {
        let Some(unset) = switch.checked_sub(FIRST_UNSET) else {
            let report = self.program.without_folders(&run.execution.stderr);
            let place = code.places(report.split_once(HAS_FILLED)?.1).first().copied();
            let finding = self.findings.all.iter().find(|it| it.is_stray() && it.place == place)?;
            return Some(finding.diagnosis.clone());
        };
        let (place, name) = &self.unset[unset];
        let cause = format!(
            "uninitialised variable: {name:.40} is read before it is given a value, \
             and the result changes with how memory is filled"
        );
        Some(code.diagnosis(FaultKind::Uninitialised, cause, Some(*place)))
    }
}
