//! How far a class has come: a bar on a terminal, and a line now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar};

use crate::error::Result;
use crate::model::{Event, Report};
use crate::report::{Console, text};

const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub struct ClassProgress<'a> {
    console: &'a Console,
    bar: ProgressBar,
    total: usize,
    done: usize,
    start: Instant,
    last_line: Option<Instant>,
}

impl<'a> ClassProgress<'a> {
    pub fn new(console: &'a Console) -> Self {
        let (bar, start) = (ProgressBar::hidden(), Instant::now());
        Self { console, bar, total: 0, done: 0, start, last_line: None }
    }

    pub fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Planned { heading, names, recalled } => {
                self.begin(heading, names.len(), recalled)
            }
            Event::Submission(_) => self.advance(),
            Event::Step(step) => {
                self.bar.finish_and_clear();
                self.bar = self.console.spinner(step);
            }
            Event::Warning(message) => self.console.note(message),
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, heading: &Report, total: usize, recalled: usize) {
        let mut plan = format!("judging {}", text::count(total, "distinct program"));
        if let Some(assigned) = &heading.assignment {
            plan += &format!(" for {}", assigned.column);
        }
        if recalled > 0 {
            plan += &format!(", with {recalled} more from an earlier run (--fresh judges all)");
        }
        self.console.note(plan);
        (self.bar, self.total, self.start) = (self.console.progress(total), total, Instant::now());
    }

    fn advance(&mut self) {
        self.done += 1;
        let done = self.done;
        self.bar.set_position(done as u64);
        let is_due = self.last_line.is_none_or(|last| last.elapsed() >= BETWEEN_LINES);
        if self.bar.is_hidden() && is_due && (1..self.total).contains(&done) {
            let left = self.start.elapsed().mul_f64((self.total - done) as f64 / done as f64);
            let (total, left) = (self.total, HumanDuration(left));
            self.console.note(format_args!("{done}/{total} judged, about {left} remaining"));
            self.last_line = Some(Instant::now());
        }
    }
}
