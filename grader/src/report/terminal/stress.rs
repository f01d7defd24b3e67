//! A stress test's progress, and what it found.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;

use super::{PIPE_COLUMNS, conclusion};
use crate::error::{Error, Result};
use crate::model::{Counterexample, Coverage, Diagnosis, Event, Failure, Growth, Shrinking};
use crate::model::{Verdict, Worst, Yardstick, show_duration, show_size};
use crate::report::explanation::excerpt;
use crate::report::style::{self, paint};
use crate::report::{Console, diagnosis, text};

/// Enough for a grid of side 5, or anything else that a person would trace by hand.
const INPUT_LINES: usize = 30;
const OUTPUT_LINES: usize = 8;
const FEWEST_TELLING_RUNS: usize = 30;
const COMPILER_LINES: usize = 18;
/// The columns that a label takes.
const MARGIN: usize = 12;

pub struct StressView<'a> {
    console: &'a Console,
    name: String,
    seed: u64,
    spinner: ProgressBar,
    most_used: Cell<f64>,
}

impl<'a> StressView<'a> {
    pub fn new(console: &'a Console, submission: &Path, seed: u64) -> Self {
        let name = submission.file_name().unwrap_or(submission.as_os_str()).to_string_lossy();
        Self {
            console,
            name: text::name(&name).into(),
            seed,
            spinner: console.spinner("compiling"),
            most_used: Cell::default(),
        }
    }

    pub fn event(&self, event: Event) -> Result<()> {
        self.spinner.set_message(match event {
            Event::Step(task) => task.to_owned(),
            Event::Searching { runs } => {
                format!("{}, seed {}", text::count(runs, "run"), self.seed)
            }
            Event::Shrinking { bytes } => {
                format!("shrinking a failing input: {}", show_size(bytes as u64))
            }
            Event::Measured { runs, resource, used } => {
                self.most_used.set(self.most_used.get().max(used));
                let most = resource.show(self.most_used.get());
                format!("{}, the worst so far takes {most}", text::count(runs, "run"))
            }
            _ => return Ok(()),
        });
        Ok(())
    }

    pub fn end_progress(&self) {
        self.spinner.finish_and_clear();
    }

    pub fn compile_error(&self, message: &str) -> Result<()> {
        self.spinner.finish_and_clear();
        self.console.detail(excerpt(message, COMPILER_LINES, 3 * PIPE_COLUMNS).join("\n"))?;
        let verdict = style::verdict(Verdict::CompileError);
        self.console.line(format_args!("{verdict} compile error: {}", self.name))
    }

    /// Fails if no fresh input was checked, since the search has then shown nothing.
    pub fn nothing_found(&self, coverage: &Coverage, elapsed: Duration) -> Result<()> {
        self.spinner.finish_and_clear();
        warn_of_reference(self.console, coverage);
        if let Some(inputs) = coverage.proven_on {
            let scope = if coverage.is_narrowed { " that the flags allow" } else { "" };
            return self.console.line(format_args!(
                "{}: {} passed every legal input{scope} ({inputs} in all) in {}, \
                 which is a proof that it agrees with the reference on them",
                paint(style::GOOD.bold(), "no failure found"),
                self.name,
                show_duration(elapsed),
            ));
        }
        let passed = coverage.passed();
        if let Some(cause) = why_none_passed(coverage) {
            return Err(Error::new(format_args!("no fresh input was checked: {cause}")));
        }
        let rate = passed as f64 / elapsed.as_secs_f64().max(1e-6);
        let (look, remark) = match passed {
            ..FEWEST_TELLING_RUNS => (style::FAINT, ", which is too few to show much"),
            _ => (style::GOOD, ""),
        };
        self.console.line(format_args!(
            "{}: {} passed {} in {} ({rate:.0} runs/s){remark}",
            paint(look.bold(), "no failure found"),
            self.name,
            text::count(passed, "run"),
            show_duration(elapsed),
        ))?;
        let largest = show_size(coverage.largest_answered as u64);
        let end = match (coverage.ran_dry, coverage.runs) {
            (false, _) => "",
            (true, 0 | 1) => "; the generators made nothing new, so they do not use their seed",
            (true, _) => "; the generators made nothing new after that",
        };
        self.console.detail(format_args!("seed {}, inputs of up to {largest}{end}", self.seed))?;
        let covered = if self.console.is_quiet() { Vec::new() } else { covered(coverage) };
        rows(self.console, "covered", covered)
    }

    /// `is_written` says that the whole input goes to a file.
    pub fn worst(&self, worst: &Worst, is_written: bool) -> Result<()> {
        self.spinner.finish_and_clear();
        let Worst { resource, result, .. } = worst;
        let (used, limit) = (resource.used(result), resource.limit(&worst.limits));
        let cost = format!(
            "{}, {:.0}% of the limit of {}",
            resource.show(used),
            100.0 * used / limit,
            resource.show(limit)
        );
        self.console.line(match result.verdict {
            Verdict::Accepted => {
                format!("{}: {} takes {cost}", paint(style::GOOD.bold(), "worst found"), self.name)
            }
            verdict => format!(
                "{} on the worst input: {}",
                style::verdict(verdict),
                text::inline(&result.detail)
            ),
        })?;
        let size = worst.size.map(|size| format!(" at size {size}")).unwrap_or_default();
        let catches = worst.catches.as_ref().map(|catches| format!(", which catches {catches}"));
        self.row("shape", &format!("{}{size}{}", worst.shape, catches.unwrap_or_default()))?;
        if let Some(Yardstick { result: usual, is_random }) = &worst.yardstick {
            let input = if *is_random { "a random input of that size" } else { "the median input" };
            let (cost, times) =
                (resource.show(resource.used(usual)), used / resource.used(usual).max(0.01));
            let at_least = if result.verdict == resource.verdict() { "at least " } else { "" };
            let against = match usual.verdict {
                Verdict::Accepted => {
                    format!("{cost} on {input}; the worst takes {at_least}{times:.1} times that")
                }
                verdict => format!("{verdict} on {input} too"),
            };
            self.row("against", &against)?;
        }
        if let Some(Growth { exponent, sizes: [low, high] }) = worst.growth {
            let power = if exponent == 1.0 { "n".into() } else { format!("n^{exponent}") };
            self.row("growth", &format!("about {power}, measured from size {low} to {high}"))?;
        }
        self.input(&worst.input, is_written)?;
        self.row("size", &show_size(worst.input.len() as u64))?;
        self.row("found by", &worst.made_by)?;
        if let Some((command, other)) =
            worst.other_failure.as_ref().filter(|(command, _)| *command != worst.made_by)
        {
            self.row("also", &format!("{} on `{command}`: {}", other.verdict, other.detail))?;
        }
        let (runs, shapes) = (text::count(worst.runs, "run"), text::count(worst.shapes, "shape"));
        let time = show_duration(worst.elapsed);
        self.row("searched", &format!("{runs} over {shapes} in {time}, seed {}", self.seed))
    }

    pub fn verdict(&self, found: &Counterexample) -> Result<()> {
        self.spinner.finish_and_clear();
        let case = &found.failure.result;
        let (verdict, time) = (style::verdict(case.verdict), show_duration(found.elapsed));
        let (place, cause) = (text::name(&found.found_on), conclusion::cause(case));
        self.console.line(format_args!("{verdict} on {place}, after {time}: {cause}"))
    }

    pub fn diagnosis(&self, found: &Diagnosis) -> Result<()> {
        let all = diagnosis::rows(found, columns(self.console), self.console.is_verbose());
        all.into_iter().try_for_each(|(label, lines)| rows(self.console, label, lines))
    }

    /// The diagnosis has the command that makes its input as its case.
    pub fn undefined_behaviour(&self, found: &Diagnosis) -> Result<()> {
        let what = paint(style::WARNING.bold(), "undefined behaviour");
        self.console
            .line(format_args!("{what} on an input that was too much for the reference"))?;
        self.diagnosis(found)?;
        self.row("found by", &found.case)
    }

    /// `is_written` says that the whole input goes to a file.
    pub fn counterexample(
        &self,
        counterexample: &Counterexample,
        replay: Option<&str>,
        is_written: bool,
    ) -> Result<()> {
        let Failure { input, answer, output, result: case } = &counterexample.failure;
        let stderr = case.evidence.as_ref().map_or("", |evidence| &evidence.stderr);
        self.input(input, is_written)?;
        answer.iter().try_for_each(|answer| show_output(self.console, "expected", answer))?;
        show_output(self.console, "output", output)?;
        rows(self.console, "stderr", excerpt(stderr, OUTPUT_LINES, columns(self.console)))?;
        self.row("size", &shrinking(counterexample))?;
        self.row("found by", &counterexample.made_by)?;
        self.row("seed", &self.seed.to_string())?;
        replay.map_or(Ok(()), |replay| self.row("replay", replay))
    }

    fn input(&self, input: &[u8], is_written: bool) -> Result<()> {
        let mut lines = shown_input(self.console, input);
        if !is_written && lines.iter().any(|line| line.contains('…')) {
            lines.push(paint(style::FAINT, "(--out FILE writes all of it)").to_string());
        }
        rows(self.console, "input", lines)
    }

    fn row(&self, label: &str, line: &str) -> Result<()> {
        show_row(self.console, label, line)
    }
}

pub fn show_row(console: &Console, label: &str, line: &str) -> Result<()> {
    rows(console, label, vec![text::inline(line).into()])
}

pub(super) fn show_output(console: &Console, label: &str, bytes: &[u8]) -> Result<()> {
    rows(console, label, shown(console, bytes, OUTPUT_LINES))
}

/// The width that is left beside a label.
fn columns(console: &Console) -> usize {
    super::columns(console).max(40) - MARGIN
}

/// Puts `label` in the margin of the first line.
pub(super) fn rows(console: &Console, mut label: &str, lines: Vec<String>) -> Result<()> {
    lines.iter().try_for_each(|line| {
        let label = paint(style::FAINT, std::mem::take(&mut label));
        console.line(format_args!("  {label:0$}{line}", MARGIN - 2))
    })
}

fn shown(console: &Console, bytes: &[u8], most_lines: usize) -> Vec<String> {
    match excerpt(&String::from_utf8_lossy(bytes), most_lines, columns(console)) {
        lines if lines.is_empty() => vec![paint(style::FAINT, "(nothing)").to_string()],
        lines => lines,
    }
}

/// All of an input that a person would trace by hand, and a glimpse of a longer one.
pub(super) fn shown_input(console: &Console, input: &[u8]) -> Vec<String> {
    let is_long = input.split_inclusive(|&byte| byte == b'\n').count() > INPUT_LINES + 1;
    shown(console, input, if is_long { OUTPUT_LINES } else { INPUT_LINES })
}

pub(super) fn warn_of_reference(console: &Console, coverage: &Coverage) {
    if let Some(crash) = &coverage.reference_crash {
        console.warning(format_args!("the reference fails on larger inputs: {crash}"));
    }
}

/// `None` if one has passed, or if all that the generators make is among the problem's cases.
pub(super) fn why_none_passed(coverage: &Coverage) -> Option<&'static str> {
    match coverage {
        _ if coverage.passed() > 0 => None,
        Coverage { reference_crash: Some(_), .. } => Some("the reference answered none"),
        Coverage { unanswered: 1.., .. } => Some(
            "the reference answered none in time; give a longer --budget, or a smaller --max-size",
        ),
        Coverage { illegal: 1.., .. } => Some("the validators rejected all that were made"),
        Coverage { own_cases: 1.., ran_dry: true, .. } => None,
        _ => Some("none was made and answered in time; give a longer --budget"),
    }
}

fn covered(coverage: &Coverage) -> Vec<String> {
    let Coverage { tiny, medium, full, shapes_in_full, unanswered, legal, illegal, .. } = coverage;
    let shapes = text::count(coverage.shapes, "shape");
    let mut lines = vec![format!(
        "{tiny} tiny, {medium} medium and {full} full-size inputs; {shapes_in_full} of {shapes} at full size"
    )];
    if coverage.own_cases > 0 {
        lines.push(format!("{} of the problem's own", text::count(coverage.own_cases, "case")));
    }
    if *unanswered > 0 {
        let largest = show_size(coverage.largest_input as u64);
        lines.push(format!(
            "{unanswered} more, of up to {largest}, were too much for the reference, and could show only TLE, MLE and RE"
        ));
    }
    if *illegal > 0 {
        let share = 100.0 * *illegal as f64 / (legal + illegal) as f64;
        lines.push(format!(
            "the validators rejected {illegal} more, {share:.0}% of all that were made"
        ));
    }
    if !coverage.never_legal.is_empty() {
        let shapes = coverage.never_legal.join(", ");
        lines.push(format!("no legal input came from {}", text::inline(&shapes)));
    }
    lines
}

fn shrinking(counterexample: &Counterexample) -> String {
    let [before, after] = [counterexample.original_bytes, counterexample.failure.input.len()]
        .map(|bytes| show_size(bytes as u64));
    let size = if before == after { after } else { format!("{after}, shrunk from {before}") };
    match counterexample.shrinking {
        Shrinking::Finished => format!("{size}; no further cut fails in the same way"),
        Shrinking::OutOfTime => format!("{size}; a longer --shrink-budget may get it smaller"),
        Shrinking::NoValidator => {
            format!(
                "{size}, not shrunk: with no input validator a cut might be illegal; add one, or give --validator"
            )
        }
    }
}
