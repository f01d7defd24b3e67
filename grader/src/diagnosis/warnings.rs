//! What the compiler says of a checked build, and the build that tells which of it happens.

use super::checks::{self, Checked};
use super::code::{Code, SourceLine};
use super::experiment::Experiments;
use super::findings::{Finding, Findings};
use super::replayer::SATURATED;
use crate::compile::Program;
use crate::error::Result;
use crate::syntax::{Grammar, Syntax};

/// A build in which chosen overflows stay large, with what a run of it reports.
#[derive(Default)]
pub struct Saturated {
    pub program: Option<Program>,
    /// The overflows that no sanitizer sees, and then the warnings on lines that ran.
    pub findings: Vec<Finding>,
}

impl Saturated {
    /// It is built only if there is something to learn from it.
    pub fn of(experiments: &Experiments, checked: Option<&Checked>) -> Result<Self> {
        let (replayer, code) = (experiments.replayer, experiments.replayer.code);
        if !replayer.has(SATURATED) {
            return Ok(Self::default());
        }
        let warnings = checked.map(|it| Findings::warnings(&it.program, code)).transpose()?;
        let mut warnings = warnings.map(|found| found.all).unwrap_or_default();
        let mut cut = checked.map(|it| cut_values(&it.program, code)).unwrap_or_default();
        if experiments.is_wrapped()? {
            for (file, syntax) in code.parsed() {
                let placed = |(line, text)| (SourceLine { file, line }, text);
                cut.extend(syntax.silent_cuts().map(placed));
            }
        }
        let edited = code.rewritten(|file, syntax| {
            if replayer.program.row().grammar == Grammar::Java {
                return syntax.with_checked_arithmetic(code.file_name(file));
            }
            let line = |at: SourceLine| (at.file == file).then_some(at.line);
            let mut marked: Vec<_> = warnings.iter().filter_map(|it| line(it.place?)).collect();
            marked.dedup();
            let cut = cut.iter().filter_map(|(at, text)| Some((line(*at)?, text.clone())));
            syntax.with_reports(code.file_name(file), &marked, &cut.collect::<Vec<_>>())
        });
        let Some(program) = experiments.build(Some(SATURATED), edited)? else {
            let is_needed =
                checked.is_some_and(|it| it.findings.all.iter().any(|it| it.row.can_saturate));
            let program = if is_needed { replayer.build(SATURATED)? } else { None };
            return Ok(Self { program, findings: Vec::new() });
        };
        let run = experiments.run(&program)?;
        let has_run =
            |at| run.execution.stderr.contains(&format!("verdikt: ran {}\n", code.name_of(at)));
        warnings.retain(|warning| warning.place.is_some_and(has_run));
        let findings = [Findings::of(&run, &program, code)?.all, warnings].concat();
        Ok(Self { program: Some(program), findings })
    }
}

/// The 64-bit values that go into an `int`, each as the last text that its warning underlines.
fn cut_values(checked: &Program, code: &Code) -> Vec<(SourceLine, String)> {
    let Some(warning) = &checked.row().clues.narrowing_warning else { return Vec::new() };
    let messages = checked.compiler_messages();
    let lines: Vec<_> = messages.lines().collect();
    let value = |lines: &[&str]| {
        let [quoted, marks] = [1, 2].map(|at| lines[at].split_once("| ").unwrap_or_default().1);
        let marks = marks.trim_end();
        let start = marks.rfind(' ').map_or(0, |space| space + 1);
        Some((*code.places(lines[0]).first()?, quoted.get(start..marks.len())?.to_owned()))
    };
    let warned = lines.windows(3).filter(|lines| warning.is_match(lines[0]));
    let mut values: Vec<_> = warned.filter_map(value).collect();
    values.sort();
    values.dedup();
    values
}

/// The checked build with a line as the compiler would mend it, or else as it was probably meant.
pub fn mended(
    experiments: &Experiments,
    checked: &Checked,
    at: SourceLine,
) -> Result<Option<Program>> {
    let (program, code) = (&checked.program, experiments.replayer.code);
    let own = program.own_files().iter().map(|(name, _)| (name.clone(), program.text_of(name)));
    let mut edited: Vec<_> = own.collect();
    let text = &mut edited[at.file].1;
    let meant =
        with_formats_fixed(text, &program.compiler_messages(), code.file_name(at.file), at.line)
            .or_else(|| Syntax::parse(program.row().grammar, text)?.as_meant(at.line));
    let Some(meant) = meant else { return Ok(None) };
    *text = meant;
    Ok(experiments.build(Some(checked.variant), edited)?.as_ref().map(checks::lenient))
}

/// A hint reads `fix-it:"main.c":{5:13-5:15}:"%lld"`, with columns in bytes from 1.
fn with_formats_fixed(text: &str, messages: &str, file: &str, line: u32) -> Option<String> {
    let start = format!("fix-it:\"{file}\":{{{line}:");
    let offset: usize = text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
    let mut fixed = text.to_owned();
    for hint in messages.lines().rev().filter_map(|hint| hint.strip_prefix(&start)) {
        let (columns, new) = hint.strip_suffix('"')?.split_once("}:\"")?;
        let (from, to) = columns.split_once(&format!("-{line}:"))?;
        let byte = |column: &str| (offset + column.parse::<usize>().ok()?).checked_sub(1);
        let place = byte(from)?..byte(to)?;
        if fixed.get(place.clone())?.starts_with('%') {
            fixed.replace_range(place, new);
        }
    }
    (fixed != text).then_some(fixed)
}
