//! The progress of `harden`, and the holes that it found.

use std::cell::Cell;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::stress::{rows, show_output, show_row, shown_input};
use crate::error::Result;
use crate::model::{Dissent, Event, Examined, Gap, Hardening, Hole};
use crate::model::{show_duration, show_size, some_of};
use crate::report::style::{self, paint};
use crate::report::{Console, text};

/// A log has no spinner, and gets a line this often.
const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub struct HardenView<'a> {
    console: &'a Console,
    spinner: ProgressBar,
    last_line: Cell<Option<Instant>>,
}

impl<'a> HardenView<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self { console, spinner: console.spinner("compiling"), last_line: Cell::new(None) }
    }

    pub fn event(&self, event: Event) -> Result<()> {
        match event {
            Event::Step(task) if !self.spinner.is_hidden() => {
                self.spinner.set_message(text::inline(task).into_owned());
            }
            Event::Step(task)
                if self.last_line.get().is_none_or(|last| last.elapsed() >= BETWEEN_LINES) =>
            {
                self.console.note(text::inline(task));
                self.last_line.set(Some(Instant::now()));
            }
            Event::Broken(name) => {
                self.console.note(format_args!("found: an input that breaks {name}"))
            }
            Event::Warning(warning) => self.console.warning(warning),
            _ => {}
        }
        Ok(())
    }

    pub fn end_progress(&self) {
        self.spinner.finish_and_clear();
    }

    pub fn gap(&self, gap: &Gap) -> Result<()> {
        let (console, size) = (self.console, show_size(gap.input.len() as u64));
        let holes = paint(style::BAD.bold(), text::count(gap.holes.len(), "hole"));
        let place = gap.subtask.as_ref().map(|name| format!(" in the subtask {name}"));
        let place = place.unwrap_or_default();
        console.line(format_args!("{holes}{place}, shown by an input of {size}"))?;
        rows(console, "catches", gap.holes.iter().map(hole_line).collect())?;
        rows(console, "input", shown_input(console, &gap.input))?;
        gap.answer.iter().try_for_each(|answer| show_output(console, "expected", answer))?;
        show_row(console, "found by", &gap.made_by)?;
        gap.obstacle.iter().try_for_each(|obstacle| show_row(console, "no case", obstacle))
    }

    pub fn dissent(&self, dissent: &Dissent) -> Result<()> {
        self.console.line(format_args!(
            "{}: {} agree with each other, and not with {}",
            paint(style::BAD.bold(), "the reference is the odd one out"),
            text::inline(&some_of(&dissent.dissenters)),
            text::inline(&dissent.reference),
        ))?;
        rows(self.console, "input", shown_input(self.console, &dissent.input))?;
        show_output(self.console, "reference", &dissent.answer)?;
        show_output(self.console, "others", &dissent.their_answer)?;
        show_row(self.console, "found by", &dissent.made_by)
    }

    /// `saved` is how many of the gaps have become cases.
    pub fn conclude(
        &self,
        found: &Hardening,
        saved: usize,
        seed: u64,
        is_cut_short: bool,
    ) -> Result<()> {
        let Examined { programs, programs_judged, mutants, mutants_judged, searched, runs } =
            found.examined;
        let left = [(programs - programs_judged, "program"), (mutants - mutants_judged, "mutant")];
        let unjudged =
            left.into_iter().filter(|it| it.0 > 0).map(|(count, what)| text::count(count, what));
        let unjudged: Vec<_> = unjudged.collect();
        let more = match unjudged.is_empty() {
            false if !is_cut_short && found.dissent.is_none() => "; a longer --budget tries more",
            _ => "",
        };
        self.console.detail(format_args!(
            "judged {programs_judged} of {} and {mutants_judged} of {} on the tests{more}",
            text::count(programs, "program"),
            text::count(mutants, "mutant"),
        ))?;
        self.console.detail(format_args!(
            "searches for those that pass: {searched}, with {} in {}, seed {seed}",
            text::count(runs, "run"),
            show_duration(found.elapsed),
        ))?;
        let closable: Vec<_> = found.gaps.iter().filter(|gap| gap.obstacle.is_none()).collect();
        let closed: usize = closable.iter().map(|gap| gap.holes.len()).sum();
        let (holes, cases) =
            (text::count(found.holes(), "hole"), text::count(closable.len(), "case"));
        let which = if closed == found.holes() { "all".into() } else { closed.to_string() };
        let (style, line) = match () {
            _ if found.dissent.is_some() => {
                (style::BAD, "check the reference first; nothing is saved until then".into())
            }
            _ if found.gaps.is_empty() && !unjudged.is_empty() => {
                let left = unjudged.join(" and ");
                (style::WARNING, format!("no hole found, but there was no time to judge {left}"))
            }
            _ if found.gaps.is_empty() => (style::GOOD, "no hole found".into()),
            _ if closed == 0 => (style::BAD, format!("{holes} found, which no case can close yet")),
            _ if saved == 0 => {
                (style::BAD, format!("{holes} found; --save closes {which} with {cases}"))
            }
            _ => {
                let style = if closed < found.holes() { style::BAD } else { style::GOOD };
                (style, format!("{holes} found; closed {which} with {cases}"))
            }
        };
        let cut = if is_cut_short { "stopped early: " } else { "" };
        self.console.line(paint(style.bold(), format_args!("{cut}{line}")))
    }
}

fn hole_line(hole: &Hole) -> String {
    let (name, verdict) = (text::inline(&hole.program), style::verdict(hole.result.verdict));
    let detail = hole.change.as_ref().unwrap_or(&hole.result.detail);
    format!("{verdict} {name}: {}", text::inline(detail))
}
