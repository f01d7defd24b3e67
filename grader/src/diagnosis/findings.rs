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
    /// The tool's report starts with a negative number, such as an index.
    pub is_negative: bool,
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
        let report = program.without_folders(&run.stderr);
        let start = program.row().clues.report_start.as_ref();
        let start = start.and_then(|start| Some(start.captures(&report).next()?.get(0)?.end()));
        let start = start.unwrap_or(0);
        let account = &report[start..];
        let mut found = Vec::new();
        for row in &Table::get()?.faults {
            for matched in row.pattern.captures(account).take(MOST_OF_A_ROW) {
                let at = matched.get(0).map_or(0, |whole| whole.start());
                let line_start = account[..at].rfind('\n').map_or(0, |newline| newline + 1);
                let mut cause = String::new();
                match &row.cause {
                    Some(template) => matched.expand(template, &mut cause),
                    None => cause = told_cause(run, program, row.kind),
                }
                let stack = code.places(first_stack(&account[line_start..]).unwrap_or(account));
                let place = match row.kind {
                    FaultKind::Recursion => repeated_call(&stack),
                    _ => stack.first().copied(),
                };
                let cause = cause.chars().take(LONGEST_CAUSE).collect();
                let is_negative = matched.get(1).is_some_and(|it| it.as_str().starts_with('-'));
                found.push((line_start, Finding { row, cause, place, is_negative }));
            }
        }
        found.sort_by_key(|(at, _)| *at);
        found.dedup_by_key(|(at, _)| *at);
        Ok(Self { all: found.into_iter().map(|(_, finding)| finding).collect(), report, start })
    }

    pub fn blame(&self, finding: &Finding, code: &Code) -> Diagnosis {
        let diagnosis = Diagnosis::new(finding.row.kind, &finding.cause);
        code.locate(Diagnosis { report: self.report.clone(), ..diagnosis }, finding.place)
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
