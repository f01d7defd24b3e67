//! The faults that a sanitizer or a runtime has reported on standard error.

use super::code::{Code, SourceLine, repeated_call};
use crate::compile::{KnownFault, Program, Table};
use crate::error::Result;
use crate::judge::Replay;
use crate::model::{Diagnosis, FaultKind};

const MOST_OF_A_ROW: usize = 20;
const LONGEST_CAUSE: usize = 200;

#[derive(Debug, Clone)]
pub struct Finding {
    pub row: &'static KnownFault,
    pub place: Option<SourceLine>,
    pub diagnosis: Diagnosis,
}

impl Finding {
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
    /// Whether the runtime has given an account of a crash.
    pub has_account: bool,
    /// The author's frames in that account.
    pub stack: Vec<SourceLine>,
    /// The runtime's own error, at the innermost of those.
    exception: Option<Diagnosis>,
}

impl Findings {
    pub fn of(run: &Replay, program: &Program, code: &Code) -> Result<Self> {
        let told = program.runtime_error(&run.execution).map(|told| told.summary);
        Self::read(program.without_folders(&run.execution.stderr), program, code, false, told)
    }

    /// What the compiler said of a build that keeps its messages.
    pub fn warnings(program: &Program, code: &Code) -> Result<Self> {
        Self::read(program.compiler_messages(), program, code, true, None)
    }

    /// `told` is the cause for a row that has none of its own.
    fn read(
        report: String,
        program: &Program,
        code: &Code,
        is_compilers: bool,
        told: Option<String>,
    ) -> Result<Self> {
        let start = program.row().clues.report_start.as_ref();
        let start = start.and_then(|start| Some(start.captures(&report).next()?.get(0)?.end()));
        let (account, mut found) = (&report[start.unwrap_or(0)..], Vec::new());
        let rows = Table::get()?.faults.iter();
        for row in rows.filter(|row| (row.kind == FaultKind::Warning) == is_compilers) {
            for matched in row.pattern.captures(account).take(MOST_OF_A_ROW) {
                let at = matched.get(0).map_or(0, |whole| whole.start());
                let line_start = account[..at].rfind('\n').map_or(0, |newline| newline + 1);
                let mut cause = String::new();
                match &row.cause {
                    Some(template) => matched.expand(template, &mut cause),
                    None => cause += told.as_deref().unwrap_or(row.kind.meaning()),
                }
                let stack = code.places(first_stack(&account[line_start..]).unwrap_or(account));
                let own_line = account[line_start..].lines().next().unwrap_or_default();
                let place = match row.kind {
                    FaultKind::Recursion => repeated_call(&stack),
                    _ => code.places(own_line).first().or(stack.first()).copied(),
                };
                let diagnosis = code.diagnosis(row.kind, format!("{cause:.LONGEST_CAUSE$}"), place);
                found.push((line_start, Finding { row, place, diagnosis }));
            }
        }
        found.sort_by_key(|(at, _)| *at);
        found.dedup_by_key(|(at, _)| *at);
        let (all, stack) = (found.into_iter().map(|(_, it)| it).collect(), code.places(account));
        let exception =
            told.map(|it| code.diagnosis(FaultKind::Exception, it, stack.first().copied()));
        Ok(Self { all, report, has_account: start > Some(0), stack, exception })
    }

    pub fn of_kind(&self, kind: FaultKind) -> Option<&Finding> {
        self.all.iter().find(|finding| finding.row.kind == kind)
    }

    pub fn with_report(&self, diagnosis: &Diagnosis) -> Diagnosis {
        Diagnosis { report: self.report.clone(), ..diagnosis.clone() }
    }

    /// What the runtime itself says of a crash.
    pub fn crash(&self) -> Option<Diagnosis> {
        let first = self.all.first().map(|finding| &finding.diagnosis);
        first.or(self.exception.as_ref()).map(|diagnosis| self.with_report(diagnosis))
    }
}

/// A sanitizer's report up to the end of its first stack. The later ones tell who allocated.
fn first_stack(report: &str) -> Option<&str> {
    let start = report.find("    #0 0x")?;
    let frames = report[start..].split_inclusive('\n');
    let length: usize = frames.take_while(|line| line.starts_with("    #")).map(str::len).sum();
    Some(&report[..start + length])
}
