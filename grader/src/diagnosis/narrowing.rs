//! Where a 64-bit value is cut to 32 bits, which no sanitizer of GCC's reports.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use super::code::SourceLine;
use super::overflow::scrambles;
use super::replayer::{CHECKED, Replayer};
use crate::compile::{Build, Pattern, Program, Source};
use crate::error::Result;
use crate::model::{Diagnosis, FaultKind};
use crate::system::files::write_atomically;

/// A guarded build exits with this, plus the number of the conversion that lost bits.
const FIRST_CODE: usize = 100;
const MOST_GUARDED: usize = 100;

/// A conversion of which the compiler warns.
struct Conversion {
    place: SourceLine,
    /// The line as the compiler quotes it, and the part that it underlines.
    quoted: String,
    underlined: Range<usize>,
}

/// For a wrong answer that nothing else explains, or that is `wrapped`: right modulo 2^32.
pub fn diagnose(replayer: &Replayer, wrapped: Option<Diagnosis>) -> Result<Option<Diagnosis>> {
    let conversions = conversions(replayer)?;
    let mut place = losing_bits(replayer, &conversions)?;
    if wrapped.is_some() {
        place = place.or_else(|| only_suspect(replayer, &conversions));
    }
    let cause = "overflow: a 64-bit value is cut to an int, which it does not fit";
    let found = place.map(|_| Diagnosis::new(FaultKind::Overflow, cause));
    Ok(wrapped.or(found).map(|diagnosis| replayer.code.locate(diagnosis, place)))
}

fn conversions(replayer: &Replayer) -> Result<Vec<Conversion>> {
    let Some(warning) = &replayer.program.row().clues.narrowing_warning else {
        return Ok(Vec::new());
    };
    let Some(checked) = replayer.build(CHECKED)? else { return Ok(Vec::new()) };
    let messages = checked.compiler_messages();
    let lines: Vec<_> = messages.lines().collect();
    let conversion = |lines: &[&str]| {
        let place = *replayer.code.places(lines[0]).first()?;
        let [quoted, marks] = [1, 2].map(|at| lines[at].split_once("| ").unwrap_or_default().1);
        let underlined = marks.len() - marks.trim_start().len()..marks.trim_end().len();
        Some(Conversion { place, quoted: quoted.into(), underlined })
    };
    Ok(lines.windows(3).filter(|lines| warning.is_match(lines[0])).filter_map(conversion).collect())
}

/// The first conversion that loses bits, unless one does on a case that passes too.
fn losing_bits(replayer: &Replayer, conversions: &[Conversion]) -> Result<Option<SourceLine>> {
    let guarded = conversions.iter().filter(|conversion| conversion.can_be_guarded());
    let guarded: Vec<_> = guarded.take(MOST_GUARDED).collect();
    let Some(program) = build_guarded(replayer, &guarded)? else { return Ok(None) };
    let first_loss = |replayer: &Replayer| -> Result<Option<SourceLine>> {
        let code =
            replayer.replay(&program, replayer.limits(), replayer.aids())?.execution.facts.code();
        let number = code.and_then(|code| usize::try_from(code).ok()?.checked_sub(FIRST_CODE));
        Ok(number.and_then(|number| Some(guarded.get(number)?.place)))
    };
    let Some(place) = first_loss(replayer)? else { return Ok(None) };
    let on_control = replayer.on_control()?.as_ref().map(first_loss).transpose()?.flatten();
    Ok(on_control.is_none().then_some(place))
}

/// `None` if there is nothing to guard, the program has several files, or the guards do not compile.
fn build_guarded(replayer: &Replayer, guarded: &[&Conversion]) -> Result<Option<Program>> {
    let ([(name, _)], [_, ..]) = (replayer.program.own_files(), guarded) else { return Ok(None) };
    let mut lines: Vec<_> = replayer.program.text_of(name).lines().map(String::from).collect();
    let mut from_the_right: Vec<_> = guarded.iter().enumerate().collect();
    from_the_right.sort_by_key(|(_, it)| std::cmp::Reverse((it.place, it.underlined.start)));
    for on_a_line in from_the_right.chunk_by(|a, b| a.1.place == b.1.place) {
        let first = on_a_line[0].1;
        let (mut line, mut untouched) = (first.quoted.clone(), first.quoted.len());
        for (number, Conversion { underlined, .. }) in on_a_line {
            if underlined.end <= untouched {
                let (value, code) = (&line[underlined.clone()], FIRST_CODE + number);
                let guard = format!(
                    "({{ long long wide_ = ({value}); \
                     if (wide_ != (int)wide_) __builtin__Exit({code}); wide_; }})"
                );
                line.replace_range(underlined.clone(), &guard);
                untouched = underlined.start;
            }
        }
        lines[first.place.line as usize - 1] = line;
    }
    let context = replayer.scheduler.context;
    let folder = context.sandbox.temp_dir()?;
    let path = folder.path().join(name);
    write_atomically(&path, lines.join("\n").as_bytes())?;
    let language = Some(replayer.program.language().into());
    let source = Source { path, language, entry_point: None, ..replayer.source.clone() };
    Ok(match context.compiler.build(&source)? {
        Build::Ready(program) => Some(program),
        Build::Failed(_) => None,
    })
}

impl Conversion {
    /// The underline must be one whole expression, in a line whose columns are its bytes.
    fn can_be_guarded(&self) -> bool {
        let Some(value) = self.quoted.get(self.underlined.clone()) else { return false };
        let is_closed = |open, close| value.matches(open).count() == value.matches(close).count();
        self.quoted[..self.underlined.end].is_ascii()
            && !self.quoted.trim_start().starts_with('#')
            && !scrambles(&self.quoted)
            && value.contains(char::is_alphanumeric)
            && !value.starts_with('%')
            && !value.contains('"')
            && is_closed('(', ')')
            && is_closed('[', ']')
    }
}

/// The code must have one line alone that may lose the bits, and no way to lose them unseen.
fn only_suspect(replayer: &Replayer, conversions: &[Conversion]) -> Option<SourceLine> {
    static UNSEEN: LazyLock<Pattern> = LazyLock::new(|| {
        Pattern::new(r"unsigned|uint32_t|_cast<int>|\bint\s*\(|\(int\)\s*[\w(]+[^\w.(]")
    });
    static ADDS_UP_IN_INT: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(r"\b(accumulate|reduce)\s*\([^;]*,\s*0\s*\)"));
    replayer.program.row().clues.narrowing_warning.as_ref()?;
    let sums = replayer.code.all_lines().filter(|(_, line)| ADDS_UP_IN_INT.is_match(line));
    let places = conversions.iter().map(|conversion| conversion.place);
    let places: BTreeSet<_> = places.chain(sums.map(|(place, _)| place)).collect();
    places
        .first()
        .copied()
        .filter(|_| places.len() == 1 && !UNSEEN.is_match(&replayer.code.whole()))
}
