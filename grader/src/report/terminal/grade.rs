//! One submission's run, as it happens.
//!
//! A pipe gets a line for each case as it comes, and so does a terminal with room for them all.
//! Any other terminal gets a progress bar, and at the end a table that leaves room for the failure.

use indicatif::ProgressBar;

use super::{DIAGNOSING, PIPE_COLUMNS, cases, conclusion};
use crate::error::Result;
use crate::model::{CaseResult, Event, Limits, ReportedLimits, SubmissionResult};
use crate::report::explanation::{TALLEST_INPUT, labelled, whole_stream};
use crate::report::{Console, Screen, diagnosis, figures, style, text};

/// About what an explained failure and the verdict take.
const CONCLUSION_ROWS: usize = 18;
const DIAGNOSIS_ROWS: usize = 2;

pub struct GradeView<'a> {
    console: &'a Console,
    problem: &'a str,
    limits: ReportedLimits,
    rerun: &'a dyn Fn(&str) -> String,
    screen: Option<Screen>,
    progress: ProgressBar,
    planned: usize,
    name_width: usize,
    failures: usize,
    reserved_rows: usize,
    /// The lines of the ending that are yet to be shown.
    rest: Vec<String>,
}

impl<'a> GradeView<'a> {
    /// `rerun` gives the command that runs just the named case.
    pub fn new(
        console: &'a Console,
        problem: &'a str,
        limits: &Limits,
        rerun: &'a dyn Fn(&str) -> String,
    ) -> Self {
        Self {
            console,
            problem,
            limits: limits.into(),
            rerun,
            screen: console.screen(),
            progress: ProgressBar::hidden(),
            planned: 0,
            name_width: 0,
            failures: 0,
            reserved_rows: 0,
            rest: Vec::new(),
        }
    }

    pub fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Compiling => self.progress = self.console.spinner("compiling"),
            Event::Judging { case_names } => {
                self.progress.finish_and_clear();
                self.planned = case_names.len();
                self.name_width = cases::name_width(case_names.iter().copied());
                self.console.detail(figures::heading(self.problem, self.planned, self.limits))?;
                self.progress = self.console.progress(self.planned);
            }
            Event::Case(case) => self.case(case)?,
            _ => {}
        }
        Ok(())
    }

    fn case(&mut self, case: &CaseResult) -> Result<()> {
        self.progress.inc(1);
        if !case.verdict.is_accepted() {
            self.failures += 1;
            let (failures, name) = (self.failures, text::name(&case.name));
            self.progress.set_message(format!("{failures} failed; {} on {name}", case.verdict));
        }
        if self.held_back_for().is_some() || self.console.is_quiet() {
            return Ok(());
        }
        let columns = self.screen.map_or(2 * PIPE_COLUMNS, |screen| screen.columns);
        let mut lines = vec![cases::line(case, self.name_width, columns)];
        if let Some(printed) = &case.printed {
            lines.extend(labelled("output", whole_stream(&printed.stdout)));
            lines.extend(labelled("stderr", whole_stream(&printed.stderr)));
        }
        self.console.line(lines.join("\n"))
    }

    /// The screen, if it is too short for a line for each case.
    fn held_back_for(&self) -> Option<Screen> {
        self.screen.filter(|screen| {
            !self.console.is_verbose() && self.planned + CONCLUSION_ROWS > screen.rows
        })
    }

    /// Shows the verdict. What comes under its line waits for [`Self::finish`], so that a diagnosis
    /// can go between.
    pub fn verdict(&mut self, result: &SubmissionResult, is_diagnosed: bool) -> Result<()> {
        self.progress.finish_and_clear();
        self.reserved_rows = if is_diagnosed { DIAGNOSIS_ROWS } else { 0 };
        let mut lines = match self.console.is_quiet() {
            true => vec![conclusion::verdict(result, self.planned)],
            false => self.ending(result),
        };
        let headline = result.deciding_failure().map(conclusion::headline);
        if let Some(at) = lines.iter().position(|line| Some(line) == headline.as_ref()) {
            self.rest = lines.split_off(at + 1);
        }
        self.console.line(lines.join("\n"))?;
        if is_diagnosed {
            self.progress = self.console.spinner(DIAGNOSING);
        }
        Ok(())
    }

    pub fn finish(&mut self, result: &SubmissionResult) -> Result<()> {
        self.progress.finish_and_clear();
        let columns = self.screen.map_or(PIPE_COLUMNS, |screen| screen.columns);
        let why = diagnosis::lines(result, columns, self.console.is_verbose());
        why.iter().chain(&self.rest).try_for_each(|line| self.console.detail(line))
    }

    fn ending(&self, result: &SubmissionResult) -> Vec<String> {
        let columns = self.screen.map_or(PIPE_COLUMNS, |screen| screen.columns);
        let Some(screen) = self.held_back_for() else {
            return self.conclusion(result, columns, TALLEST_INPUT);
        };
        let height = |lines: &[String]| -> usize {
            lines.iter().map(|line| style::width(line).div_ceil(columns).max(1)).sum()
        };
        // The heading and the next prompt take a row each. Without a failure, nothing has to fit.
        let room = result
            .first_failure()
            .map_or(usize::MAX, |_| screen.rows.saturating_sub(2 + self.reserved_rows));
        let lay_out = |input_rows| {
            let conclusion = self.conclusion(result, columns, input_rows);
            let rows = room.saturating_sub(height(&conclusion));
            [cases::table(&result.cases, Screen { columns, rows }), conclusion].concat()
        };
        Some(lay_out(TALLEST_INPUT))
            .filter(|lines| height(lines) <= room)
            .unwrap_or_else(|| lay_out(1))
    }

    fn conclusion(
        &self,
        result: &SubmissionResult,
        columns: usize,
        input_rows: usize,
    ) -> Vec<String> {
        let mut lines =
            conclusion::failure(result, self.rerun, columns, input_rows, self.console.is_verbose());
        if !result.cases.is_empty() {
            lines.insert(0, String::new());
        }
        lines.extend(conclusion::groups(result, columns));
        lines.push(conclusion::verdict(result, self.planned));
        lines.extend(conclusion::usage(result, self.limits));
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Verdict;
    use crate::report::examples::{case, unpainted, wrong_submission};

    fn ending(result: &SubmissionResult, screen: Option<Screen>) -> String {
        let console = Console::new(Some(false), true, false);
        let rerun = |case: &str| format!("verdikt grade asteroids kim.cpp --only {case}");
        let mut view = GradeView::new(&console, "asteroids", &Limits::default(), &rerun);
        (view.screen, view.planned) = (screen, result.cases.len());
        unpainted(&view.ending(result))
    }

    fn with_cases(count: usize) -> SubmissionResult {
        let mut result = wrong_submission();
        let more = result.cases.len()..count;
        result
            .cases
            .extend(more.map(|n| case(&format!("secret/{n:03}-random"), Verdict::Accepted)));
        result
    }

    #[test]
    fn a_failure_is_explained_and_the_run_ends_with_its_limits() {
        let shown = "
WA on secret/edge: line 1: expected 2, got 1
  input  2
         *.
         .*
         ..
         ..
  diff   - 1 | 2  (expected)
         + 1 | 1  (output)
  hint   behaves like a known mistake: joins blocks that share only an edge
  rerun  verdikt grade asteroids kim.cpp --only secret/edge
WA wrong answer: kim.cpp passed 1 of 3 cases (1 WA, 1 TLE)
slowest case: 1.2 s of 1 s (120%) on secret/뱀
peak memory:  64 MiB of 128 MiB (50%) on secret/뱀";
        assert_eq!(ending(&wrong_submission(), None), shown);
    }

    #[test]
    fn a_hundred_cases_and_a_failure_fit_on_a_screen() {
        for (columns, rows) in [(80, 33), (120, 30), (200, 50)] {
            let shown = ending(&with_cases(100), Some(Screen { columns, rows }));
            assert!(shown.lines().count() + 2 <= rows, "{shown}");
            assert!(shown.lines().all(|line| text::width(line) <= columns), "{shown}");
            assert_eq!(shown.matches(" AC ").count(), 98, "{shown}");
        }
    }

    #[test]
    fn on_a_small_screen_the_input_is_folded() {
        let shown = ending(&with_cases(50), Some(Screen { columns: 80, rows: 24 }));
        assert!(shown.contains("  input  2 ↵ *. ↵ .* ↵ .. ↵ .. ↵\n"), "{shown}");
        assert!(shown.lines().count() + 2 <= 24, "{shown}");
    }

    #[test]
    fn names_give_way_only_when_there_is_no_room_for_them() {
        let table = |columns, rows| {
            unpainted(&cases::table(&wrong_submission().cases, Screen { columns, rows }))
        };
        let in_lines = "\
sample/1     AC    0.9 ms    1.4 MiB
secret/edge  WA    0.9 ms    1.4 MiB  line 1: expected 2, g…
secret/뱀    TLE    1.2 s     64 MiB";
        let in_columns = "\
sample/1     AC    0.9 ms    1.4 MiB │ secret/뱀    TLE    1.2 s     64 MiB
secret/edge  WA    0.9 ms    1.4 MiB";
        let in_a_grid = "\
verdict, ms and MiB of each case, in order; pipe to a pager for their names
1  AC   0.9 1.4  WA   0.9 1.4  TLE 1200  64";
        assert_eq!([table(60, 3), table(80, 2), table(80, 1)], [in_lines, in_columns, in_a_grid]);
    }

    #[test]
    fn a_compilers_flood_is_cut_short() {
        let result = SubmissionResult {
            name: "a.c".into(),
            verdict: Verdict::CompileError,
            detail: "a.c:1: error: \x1b[2J\n".repeat(500),
            ..SubmissionResult::default()
        };
        let end = "… 482 more lines; --verbose shows them\nCE compile error: a.c";
        assert_eq!(ending(&result, None), "a.c:1: error: \\x1b[2J\n".repeat(18) + end);
    }
}
