//! The one way to the user's terminal or log.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use super::style::{self, paint};
use super::text;
use crate::error::{Error, Result};
use crate::model::Event;

/// A terminal's size.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
}

#[derive(Default)]
pub struct Console {
    stdout_in_color: bool,
    stderr_in_color: bool,
    quiet: bool,
    verbose: bool,
    stdout_yielded: AtomicBool,
    outlasts_reader: AtomicBool,
    has_lost_reader: AtomicBool,
    bars: OnceLock<MultiProgress>,
}

impl Console {
    /// Unless `in_color` is stated, only terminals get colours, by `NO_COLOR` and `CLICOLOR_FORCE`.
    pub fn new(in_color: Option<bool>, quiet: bool, verbose: bool) -> Self {
        let [stdout_in_color, stderr_in_color] =
            [AutoStream::choice(&io::stdout()), AutoStream::choice(&io::stderr())]
                .map(|detected| in_color.unwrap_or(detected != ColorChoice::Never));
        Self { stdout_in_color, stderr_in_color, quiet, verbose, ..Self::default() }
    }

    /// Whether decisions are to be shown, and messages that are usually cut short shown whole.
    pub fn is_verbose(&self) -> bool {
        self.verbose
    }

    pub fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// Leaves standard output to a report. Results go to standard error from here on.
    pub fn yield_stdout(&self) {
        self.stdout_yielded.store(true, Ordering::Relaxed);
    }

    /// Files are still to be written, so the work goes on if whoever reads the results leaves.
    pub fn outlast_reader(&self) {
        self.outlasts_reader.store(true, Ordering::Relaxed);
    }

    pub fn has_lost_reader(&self) -> bool {
        self.has_lost_reader.load(Ordering::Relaxed)
    }

    fn has_stdout(&self) -> bool {
        !self.stdout_yielded.load(Ordering::Relaxed)
    }

    /// The terminal that results go to, if they go to one.
    pub fn screen(&self) -> Option<Screen> {
        let size = if self.has_stdout() {
            rustix::termios::tcgetwinsize(io::stdout())
        } else {
            rustix::termios::tcgetwinsize(io::stderr())
        };
        size.ok().map(|size| match (size.ws_col.into(), size.ws_row.into()) {
            // A terminal need not tell its size.
            (0, _) | (_, 0) => Screen { columns: 80, rows: 24 },
            (columns, rows) => Screen { columns, rows },
        })
    }

    /// A result, printed even under `--quiet`. Untrusted parts must come through [`text`].
    pub fn line(&self, line: impl Display) -> Result<()> {
        let written = if self.has_stdout() {
            self.write(io::stdout(), self.stdout_in_color, line)
        } else {
            self.write(io::stderr(), self.stderr_in_color, line)
        };
        match written.map_err(Error::printing) {
            Err(Error::ClosedPipe) if self.outlasts_reader.load(Ordering::Relaxed) => {
                self.has_lost_reader.store(true, Ordering::Relaxed);
                Ok(())
            }
            written => written,
        }
    }

    /// Like [`Self::line`], but left out under `--quiet`.
    pub fn detail(&self, line: impl Display) -> Result<()> {
        if self.quiet { Ok(()) } else { self.line(line) }
    }

    /// Notes, warnings and errors go to standard error, and are made safe here.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.remark(style::STRONG, "note:", message);
        }
    }

    pub fn warning(&self, message: impl Display) {
        self.remark(style::WARNING.bold(), "warning:", message);
    }

    /// A listener for a command that shows only the warnings among its events.
    pub fn warn_of(&self, event: Event) -> Result<()> {
        if let Event::Warning(warning) = event {
            self.warning(warning);
        }
        Ok(())
    }

    pub fn error(&self, message: impl Display) {
        self.remark(style::BAD.bold(), "error:", message);
    }

    fn remark(&self, style: Style, label: &str, message: impl Display) {
        let line = format!("{} {}", paint(style, label), text::block(&message.to_string()));
        // There is nowhere left to say that standard error is broken.
        let _ = self.write(io::stderr(), self.stderr_in_color, line);
    }

    fn write(&self, mut stream: impl Write, in_color: bool, line: impl Display) -> io::Result<()> {
        let painted = format!("{line}\n");
        let line = if in_color { painted } else { strip_str(&painted).collect() };
        let mut write = || stream.write_all(line.as_bytes());
        match self.bars.get() {
            Some(bars) => bars.suspend(write),
            None => write(),
        }
    }

    /// A bar with the time remaining, shown only on a terminal and cleared when dropped.
    pub fn progress(&self, total: usize) -> ProgressBar {
        let template = "{bar:20} {pos}/{len}, {eta} left  {wide_msg}";
        self.show(ProgressBar::new(total as u64), template)
    }

    /// A sign of life for work of unknown length.
    pub fn spinner(&self, message: &str) -> ProgressBar {
        let spinner = ProgressBar::new_spinner().with_message(text::inline(message).into_owned());
        self.show(spinner, "{spinner} {wide_msg}")
    }

    fn show(&self, bar: ProgressBar, template: &str) -> ProgressBar {
        if self.quiet || !io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template(template);
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let bars = self.bars.get_or_init(MultiProgress::new);
        let bar = bars.add(bar.with_finish(ProgressFinish::AndClear));
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    }
}
