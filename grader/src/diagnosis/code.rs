//! The author's own files, and the places in them that a tool's report names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::compile::{Program, frames};
use crate::model::{Diagnosis, FaultKind};
use crate::syntax::{Loop, Syntax};

const LONGEST_CODE: usize = 200;
/// So many frames in the author's files are not calls of helpers, but recursion.
const DEEP: usize = 20;

/// New texts for some of a program's files.
pub type Edited = Vec<(PathBuf, String)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    pub file: usize,
    pub line: u32,
}

pub struct Code<'a> {
    program: &'a Program,
    /// As tools name them.
    names: Vec<String>,
    lines: Vec<Vec<String>>,
    syntax: Vec<Option<Syntax>>,
    /// Each loop with its first line, an outer one before those in it.
    pub loops: Vec<(SourceLine, Loop)>,
    /// For a lone closing brace, the first line of the loop or the function that it ends.
    openings: BTreeMap<SourceLine, SourceLine>,
}

impl<'a> Code<'a> {
    pub fn of(program: &'a Program) -> Self {
        let (names, lines, syntax, loops, openings) = Default::default();
        let mut code = Self { program, names, lines, syntax, loops, openings };
        for (file, (name, _)) in program.own_files().iter().enumerate() {
            let (text, place) = (program.text_of(name), |line| SourceLine { file, line });
            let syntax = Syntax::parse(program.row().grammar, &text);
            code.names.push(program.row().name_in_frames(name));
            code.lines.push(text.lines().map(String::from).collect());
            if let Some(syntax) = &syntax {
                code.loops
                    .extend(syntax.loops().into_iter().map(|it| (place(*it.lines.start()), it)));
                code.openings
                    .extend(syntax.closing_lines().map(|(end, start)| (place(end), place(start))));
            }
            code.syntax.push(syntax);
        }
        code
    }

    /// The author's lines in a report, the innermost frame first.
    pub fn places(&self, report: &str) -> Vec<SourceLine> {
        let library = self.program.row().clues.library_frame.as_ref();
        let own = report.lines().filter(|line| !library.is_some_and(|frame| frame.is_match(line)));
        let found = frames(&own.collect::<Vec<_>>().join("\n"), &self.names);
        let places = found.into_iter().map(|(file, line)| SourceLine { file, line });
        places.filter(|place| self.line(*place).is_some()).collect()
    }

    fn line(&self, place: SourceLine) -> Option<&str> {
        Some(self.lines[place.file].get((place.line as usize).checked_sub(1)?)?)
    }

    pub fn text(&self, place: SourceLine) -> &str {
        self.line(place).unwrap_or_default().trim()
    }

    /// `main.c:7`, as tools name it.
    pub fn name_of(&self, place: SourceLine) -> String {
        format!("{}:{}", self.names[place.file], place.line)
    }

    pub fn syntax(&self, place: SourceLine) -> Option<&Syntax> {
        self.syntax[place.file].as_ref()
    }

    /// The new text of each file for which `change` has one. It is given the file's number.
    pub fn rewritten(&self, mut change: impl FnMut(usize, &Syntax) -> Option<String>) -> Edited {
        let name = |file: usize| self.program.own_files()[file].0.clone();
        self.parsed().filter_map(|(file, it)| Some((name(file), change(file, it)?))).collect()
    }

    pub fn file_name(&self, file: usize) -> &str {
        &self.names[file]
    }

    /// The files that could be parsed, each with its number.
    pub fn parsed(&self) -> impl Iterator<Item = (usize, &Syntax)> {
        self.syntax.iter().enumerate().filter_map(|(file, syntax)| Some((file, syntax.as_ref()?)))
    }

    pub fn is_in_function(&self, place: SourceLine) -> bool {
        self.syntax(place).is_some_and(|syntax| syntax.is_in_function(place.line))
    }

    /// The innermost first.
    pub fn loops_around(&self, place: SourceLine) -> impl Iterator<Item = &(SourceLine, Loop)> {
        let holds = move |(start, it): &&(SourceLine, Loop)| {
            start.file == place.file && it.lines.contains(&place.line)
        };
        self.loops.iter().rev().filter(holds)
    }

    /// A lone closing brace stands for the loop or the function that it ends.
    pub fn opening(&self, place: SourceLine) -> SourceLine {
        self.openings.get(&place).copied().unwrap_or(place)
    }

    /// Gives the file the name that it was built under, which is the same for every copy.
    pub fn diagnosis(
        &self,
        kind: FaultKind,
        cause: impl Into<String>,
        place: Option<SourceLine>,
    ) -> Diagnosis {
        Diagnosis {
            file: place.map(|it| self.program.own_files()[it.file].0.to_string_lossy().into()),
            line: place.map(|it| it.line),
            code: format!("{:.LONGEST_CODE$}", place.map_or("", |it| self.text(it))),
            ..Diagnosis::new(kind, cause)
        }
    }

    pub fn recursion_at(&self, call: SourceLine) -> Diagnosis {
        self.diagnosis(FaultKind::Recursion, FaultKind::Recursion.meaning(), Some(call))
    }
}

/// The places with their summed weights, the heaviest first.
pub fn ranked(weighted: impl IntoIterator<Item = (SourceLine, u64)>) -> Vec<(SourceLine, u64)> {
    let mut sums = BTreeMap::new();
    for (place, weight) in weighted {
        *sums.entry(place).or_insert(0) += weight;
    }
    let mut ranked = Vec::from_iter(sums);
    ranked.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
    ranked
}

/// The call that a stack repeats most. The innermost frame is only where the room ran out.
pub fn repeated_call(stack: &[SourceLine]) -> Option<SourceLine> {
    let ranked = ranked(stack.iter().map(|&place| (place, 1)));
    ranked.first().filter(|(_, times)| *times > 1).map(|(place, _)| *place)
}

pub fn runaway_call(stack: &[SourceLine]) -> Option<SourceLine> {
    repeated_call(stack).filter(|_| stack.len() >= DEEP)
}
