//! Colours. Text is always painted; the console strips the paint where it is not wanted.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

use crate::model::Verdict;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::WrongAnswer | Verdict::RunTimeError | Verdict::CompileError => BAD.bold(),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => WARNING.bold(),
        Verdict::JudgeError => AnsiColor::Magenta.on_default().bold(),
    }
}

/// Shows `text` in `style`. A width in the format string pads the text, not the paint.
pub fn paint(style: Style, text: impl Display) -> impl Display {
    Painted(style, text)
}

/// A verdict's code in its colour.
pub fn verdict(verdict: Verdict) -> impl Display {
    paint(of_verdict(verdict), verdict)
}

/// The columns that text takes, without its paint.
pub fn width(painted: &str) -> usize {
    anstream::adapter::strip_str(painted).map(super::text::width).sum()
}

struct Painted<T>(Style, T);

impl<T: Display> Display for Painted<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.0.render())?;
        self.1.fmt(formatter)?;
        write!(formatter, "{}", self.0.render_reset())
    }
}
