//! A package's filed submissions, and what `verify` concludes.

use super::columns;
use super::step::StepProgress;
use crate::error::Result;
use crate::model::{Event, Report, SubmissionResult, some_of};
use crate::report::style::{self, BAD, FAINT, GOOD, STRONG, paint};
use crate::report::{Console, explanation, figures, text};

const WIDEST_NAME: usize = 56;
const MESSAGE_LINES: usize = 12;

pub struct VerifyView<'a> {
    console: &'a Console,
    name_width: usize,
    /// How many cases the problem has.
    planned: usize,
    problem: &'a str,
    progress: Option<StepProgress>,
    step: String,
    cases_made: usize,
}

impl<'a> VerifyView<'a> {
    pub fn new(console: &'a Console, problem: &'a str) -> Self {
        let (progress, step) = (Some(StepProgress::new(console)), String::new());
        Self { console, name_width: 0, planned: 0, problem, progress, step, cases_made: 0 }
    }

    pub fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Step(step) => {
                (self.step, self.cases_made) = (format!("{}: {step}", self.problem), 0)
            }
            Event::CaseMade => self.cases_made += 1,
            Event::Planned { heading, names, .. } => {
                self.planned = heading.case_names.len();
                let widths = names.iter().map(|name| text::width(&text::name(name)));
                self.name_width = widths.max().unwrap_or(0).min(WIDEST_NAME);
                let heading = figures::heading(&heading.problem, self.planned, heading.limits);
                self.console.detail(paint(STRONG, heading))?;
            }
            Event::Submission(result) => self.submission(result)?,
            _ => {}
        }
        match (&self.progress, self.cases_made) {
            (Some(progress), 0) => progress.set(&self.step),
            (Some(progress), made) => progress.set(&format!("{} ({made} done)", self.step)),
            (None, _) => {}
        }
        Ok(())
    }

    pub fn stop_progress(&mut self) {
        self.progress = None;
    }

    /// Under `--quiet`, only one that is not as filed is shown.
    fn submission(&self, result: &SubmissionResult) -> Result<()> {
        let is_right = result.is_as_wanted();
        let mark = if is_right { paint(GOOD, "ok") } else { paint(BAD.bold(), "FAIL") };
        let name = text::pad(&text::name(&result.name), self.name_width);
        let mut row = format!("  {mark:4} {name}  {:3}", style::verdict(result.verdict));
        if let Some((slowest, hungriest)) = result.slowest_case().zip(result.hungriest_case()) {
            let memory = figures::memory(hungriest.memory_kib);
            row += &format!(" {:>7} {memory:>10}", figures::time(slowest.cpu_ms));
        }
        if !result.groups.is_empty() {
            row += &format!("  score {}", figures::score(result.score));
        }
        if (1..self.planned).contains(&result.cases.len()) {
            let ending = if result.groups.is_empty() { "stopped at case" } else { "ran" };
            row += &format!("  {ending} {} of {}", result.cases.len(), self.planned);
        }
        let catchers = catchers(result, columns(self.console).saturating_sub(9));
        let catchers = catchers.map(|cases| format!("\n{:9}{}", "", paint(FAINT, cases)));
        row += &catchers.unwrap_or_default();
        if is_right {
            return self.console.detail(row);
        }
        self.console.line(row)?;
        self.reasons(result)
            .iter()
            .try_for_each(|line| self.console.line(format_args!("{:9}{line}", "")))
    }

    /// Shows the case that the finding names, or else the one that decided the verdict.
    fn reasons(&self, result: &SubmissionResult) -> Vec<String> {
        let mut lines = explanation::excerpt(&result.detail, MESSAGE_LINES, usize::MAX);
        let named =
            result.cases.iter().find(|case| Some(&case.name) == result.offending_case.as_ref());
        if let Some(case) = named.or(result.deciding_failure()) {
            lines.push(format!("{}: {}", text::name(&case.name), explanation::cause(case)));
        }
        lines
    }

    pub fn conclude(&self, report: &Report, summary: &[String], has_passed: bool) -> Result<()> {
        let table =
            super::subtasks::table(&report.submissions, self.name_width, columns(self.console));
        table.iter().try_for_each(|line| self.console.detail(line))?;
        for line in summary {
            self.console.detail(format_args!("  {}", text::inline(line)))?;
        }
        report.warnings.iter().for_each(|warning| self.console.warning(warning));
        report.errors.iter().for_each(|error| self.console.error(error));
        let as_filed = report.submissions.iter().filter(|it| it.is_as_wanted()).count();
        let counts = figures::findings(as_filed, report.submissions.len(), report);
        let ending =
            if has_passed { paint(GOOD.bold(), "verified") } else { paint(BAD.bold(), "FAILED") };
        self.console.line(format_args!("{} {ending}: {counts}", text::name(&report.problem)))
    }
}

/// `caught by 14: secret/3, secret/7, …`, with as many names as fit and at least one.
fn catchers(result: &SubmissionResult, columns: usize) -> Option<String> {
    let failed: Vec<_> = result.cases.iter().filter(|case| !case.verdict.is_accepted()).collect();
    let mut line = format!("caught by {}: {}", failed.len(), text::name(&failed.first()?.name));
    for case in &failed[1..] {
        let longer = format!("{line}, {}", text::name(&case.name));
        if text::width(&longer) + 3 > columns {
            return Some(line + ", …");
        }
        line = longer;
    }
    Some(line)
}

/// The last line of a run over several problems.
pub fn show_total(console: &Console, problems: usize, failed: &[String]) -> Result<()> {
    let passed = format!("{} of {problems} problems pass", problems - failed.len());
    match failed {
        [] => console.line(format_args!("\n{}", paint(GOOD.bold(), passed))),
        _ => console.line(format_args!(
            "\n{passed}; {}: {}",
            paint(BAD.bold(), "FAILED"),
            text::inline(&some_of(failed))
        )),
    }
}
