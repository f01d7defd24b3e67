//! The faults that a sanitizer or a runtime has reported on standard error.

use super::code::{Code, SourceLine, repeated_call};
use crate::compile::{KnownFault, Program, Table};
use crate::error::Result;
use crate::model::{Diagnosis, FaultKind};
use crate::sandbox::Execution;

const MOST_OF_A_ROW: usize = 20;
const LONGEST_CAUSE: usize = 200;

#[derive(Debug, Clone)]
pub struct Finding {
    pub row: &'static KnownFault,
    pub cause: String,
    pub place: Option<SourceLine>,
}

impl Finding {
    pub fn diagnosis(&self, code: &Code) -> Diagnosis {
        code.locate(Diagnosis::new(self.row.kind, &self.cause), self.place)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.place == other.place && self.row.kind == other.row.kind
    }

    /// Whether it touches memory that is not the program's to touch.
    pub fn is_stray(&self) -> bool {
        use FaultKind::{BadAddress, BadIterator, NullPointer, OutOfRange, UseAfterFree};
        matches!(self.row.kind, OutOfRange | BadIterator | UseAfterFree | BadAddress | NullPointer)
    }
}

pub struct Findings {
    /// In the order in which they happened.
    pub all: Vec<Finding>,
    pub report: String,
    /// Where the runtime's account of a crash starts.
    start: usize,
}

impl Findings {
    pub fn of(run: &Execution, program: &Program, code: &Code) -> Result<Self> {
        let told = |kind| told_cause(run, program, kind);
        Self::read(program.without_folders(&run.stderr), program, code, false, told)
    }

    /// What the compiler said of a build that keeps its messages.
    pub fn warnings(program: &Program, code: &Code) -> Result<Self> {
        Self::read(program.compiler_messages(), program, code, true, |kind| kind.meaning().into())
    }

    fn read(
        report: String,
        program: &Program,
        code: &Code,
        is_compilers: bool,
        told: impl Fn(FaultKind) -> String,
    ) -> Result<Self> {
        let start = program.row().clues.report_start.as_ref();
        let start = start.and_then(|start| Some(start.captures(&report).next()?.get(0)?.end()));
        let start = start.unwrap_or(0);
        let account = &report[start..];
        let mut found = Vec::new();
        let rows = Table::get()?.faults.iter();
        for row in rows.filter(|row| (row.kind == FaultKind::Warning) == is_compilers) {
            for matched in row.pattern.captures(account).take(MOST_OF_A_ROW) {
                let at = matched.get(0).map_or(0, |whole| whole.start());
                let line_start = account[..at].rfind('\n').map_or(0, |newline| newline + 1);
                let mut cause = String::new();
                match &row.cause {
                    Some(template) => matched.expand(template, &mut cause),
                    None => cause = told(row.kind),
                }
                let stack = code.places(first_stack(&account[line_start..]).unwrap_or(account));
                let own_line = account[line_start..].lines().next().unwrap_or_default();
                let place = match row.kind {
                    FaultKind::Recursion => repeated_call(&stack),
                    _ => code.places(own_line).first().or(stack.first()).copied(),
                };
                let cause = cause.chars().take(LONGEST_CAUSE).collect();
                found.push((line_start, Finding { row, cause, place }));
            }
        }
        found.sort_by_key(|(at, _)| *at);
        found.dedup_by_key(|(at, _)| *at);
        Ok(Self { all: found.into_iter().map(|(_, finding)| finding).collect(), report, start })
    }

    pub fn blame(&self, finding: &Finding, code: &Code) -> Diagnosis {
        Diagnosis { report: self.report.clone(), ..finding.diagnosis(code) }
    }

    pub fn has_account(&self) -> bool {
        self.start > 0
    }

    /// The author's frames in the runtime's account of a crash.
    pub fn stack(&self, code: &Code) -> Vec<SourceLine> {
        code.places(&self.report[self.start..])
    }

    /// What the runtime itself says of a crash.
    pub fn crash(&self, run: &Execution, program: &Program, code: &Code) -> Option<Diagnosis> {
        if let Some(finding) = self.all.first() {
            return Some(self.blame(finding, code));
        }
        let told = Diagnosis::new(FaultKind::Exception, program.runtime_error(run)?.summary);
        let place = self.stack(code).first().copied();
        Some(code.locate(Diagnosis { report: self.report.clone(), ..told }, place))
    }
}

fn told_cause(run: &Execution, program: &Program, kind: FaultKind) -> String {
    program.runtime_error(run).map_or(kind.meaning().into(), |told| told.summary)
}

/// A sanitizer's report up to the end of its first stack. The later ones tell who allocated.
fn first_stack(report: &str) -> Option<&str> {
    let start = report.find("    #0 0x")?;
    let frames = report[start..].split_inclusive('\n');
    let length: usize = frames.take_while(|line| line.starts_with("    #")).map(str::len).sum();
    Some(&report[..start + length])
}
