//! The order of the work, and what counts as shown.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use super::confirmation::{Evidence, Judged, Repairer};
use super::screening::{Effect, Screening};
use crate::compile::{EditableFile, SharedBuild, SharedEdit};
use crate::error::Result;
use crate::model::{Diagnosis, FaultKind, KIB};
use crate::run::quick::{Example, QuickRunner};
use crate::search::goal::examples;
use crate::search::{Budget, Runner};
use crate::syntax::{Edit, EditKind};

/// With fewer cases, too many edits pass by chance.
const FEWEST_CASES: usize = 8;
/// The smallest cases that failed, and the smallest that did not, are examples.
const MOST_OF_A_KIND: usize = 20;
const LARGEST_PASSING_EXAMPLE: u64 = 16 * KIB;
const LONGEST_EXAMPLE: Duration = Duration::from_millis(600);
const EXAMPLES_SHARE: f64 = 0.15;
/// Kept for judging the edit that is chosen, besides the time of its build.
const JUDGING_TIME: Duration = Duration::from_millis(500);
/// Edits on the hinted line are this much less rare.
const HINT: u8 = 6;
const MOST_OTHER_LINES: usize = 3;
const MOST_MISPRINTS: usize = 3;
/// An edit that breaks other cases tells something only if it gives so many different right answers.
const FEWEST_MENDED_ANSWERS: usize = 3;

/// `hinted` is the finding of a checked build or a crash.
pub fn repair(
    repairer: &Repairer,
    hinted: Option<&Diagnosis>,
    budget: Budget,
) -> Result<Option<Diagnosis>> {
    let files = EditableFile::all(repairer.source, repairer.program);
    if files.is_empty() || budget.left() <= JUDGING_TIME {
        return Ok(None);
    }
    let small = |has_failed| {
        let of_kind = repairer.cases.iter().filter(move |it| it.has_failed == has_failed);
        of_kind
            .filter(move |it| has_failed || it.bytes <= LARGEST_PASSING_EXAMPLE)
            .take(MOST_OF_A_KIND)
    };
    let mut all: Vec<_> = small(true).chain(small(false)).cloned().collect();
    let quickest_failure = small(true).map(|it| it.time).min().unwrap_or_default();
    all.retain(|it| it.time <= LONGEST_EXAMPLE.max(quickest_failure));
    let least_time = all.iter().map(|it| it.time).min().unwrap_or_default();
    if let Some(space) = repairer.space {
        let runner = Runner::new(space, repairer.scheduler, repairer.program);
        for case in examples(&runner, budget.share(EXAMPLES_SHARE))? {
            all.push(Example::of(&case, false, least_time)?);
        }
    }
    all.sort_by_key(|it| it.bytes);
    let first = all.iter().position(|it| it.has_failed).unwrap_or(0);
    all[..=first].rotate_right(1);
    for file in &files {
        let here = hinted.filter(|found| found.file.as_deref() == file.own_name.to_str());
        let hinted = here.and_then(|found| found.line);
        let found = FileSearch { repairer, file, examples: &all, hinted, budget }.run()?;
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

struct FileSearch<'a> {
    repairer: &'a Repairer<'a>,
    file: &'a EditableFile,
    examples: &'a [Example],
    /// The line of which a checked build has spoken.
    hinted: Option<u32>,
    budget: Budget,
}

impl FileSearch<'_> {
    fn run(&self) -> Result<Option<Diagnosis>> {
        let Self { repairer, file, budget, .. } = *self;
        let compiler = &repairer.scheduler.context.compiler;
        let mut edits = file.syntax.edits(&self.misprints()?);
        let has_enough_cases = repairer.cases.len() >= FEWEST_CASES || repairer.space.is_some();
        let is_hinted = |edit: &Edit| self.hinted == Some(edit.line);
        edits.retain(|edit| match edit.kind {
            EditKind::NarrowerType | EditKind::SmallerArray => false,
            kind => has_enough_cases || kind == EditKind::DroppedOutput || is_hinted(edit),
        });
        edits.sort_by_key(|it| it.rarity.saturating_sub(if is_hinted(it) { HINT } else { 0 }));
        let (mut shared, alone) = file.by_sharing(edits);
        let (mut reserve, mut partly) = (JUDGING_TIME, None);

        while !shared.is_empty() && self.has_time(reserve * 2) {
            let building = Budget::endless();
            let build = file.build_shared(compiler, &mut shared, true)?;
            let Some(SharedBuild { program, edits }) = build else { break };
            reserve = JUDGING_TIME + building.spent() / 3;
            let runner = QuickRunner::new(repairer.scheduler, &program);
            let screening =
                Screening::new(repairer, runner, self.examples, budget.share(EXAMPLES_SHARE))?;
            let Some(mut screening) = screening else { break };
            let lines = screening.lines_run()?;
            let is_run = |line: u32| lines.as_ref().is_none_or(|lines| lines.contains(&line));
            let due = edits.into_iter().filter(|it| is_run(it.site.line) || is_run(it.edit.line));
            match self.among_shared(&mut screening, due.collect(), reserve)? {
                Some(found) if found.edit.is_some() => return Ok(Some(found)),
                found => partly = partly.or(found),
            }
        }
        for edit in alone.iter().take_while(|_| self.has_time(reserve)) {
            if let Some(Judged::Passed(evidence)) = self.judge(edit)? {
                return Ok(self.shown(edit, evidence).or(partly));
            }
        }
        Ok(partly)
    }

    fn has_time(&self, needed: Duration) -> bool {
        self.budget.left() > needed && !(self.repairer.is_outdated)()
    }

    /// The words of the first example's output that differ from its answer's.
    fn misprints(&self) -> Result<Vec<(String, String)>> {
        let runner = QuickRunner::new(self.repairer.scheduler, self.repairer.program);
        let output = runner.output(&self.examples[0], Vec::new())?;
        let [output, answer] = [&output[..], &self.examples[0].answer].map(String::from_utf8_lossy);
        let pairs =
            output.split_whitespace().zip(answer.split_whitespace()).filter(|(a, b)| a != b);
        Ok(pairs.take(MOST_MISPRINTS).map(|(a, b)| (a.into(), b.into())).collect())
    }

    fn among_shared(
        &self,
        screening: &mut Screening,
        mut due: VecDeque<SharedEdit>,
        reserve: Duration,
    ) -> Result<Option<Diagnosis>> {
        let (mut mending, mut printer) = (Vec::new(), None);
        for edit in &due {
            if printer.is_none() && !self.budget.is_spent() && screening.prints_extra_text(edit)? {
                printer = Some(edit.edit.line);
            }
        }
        while !due.is_empty() && self.has_time(reserve) {
            let time = self.budget.left().saturating_sub(reserve);
            let screened = screening.screen(&mut due, self.budget.at_most(time))?;
            mending.extend(screened.partial);
            let mut passing = screened.passing;
            while let Some(best) = passing.pop_front().filter(|_| !self.budget.is_spent()) {
                match self.judge(&best.edit)? {
                    Some(Judged::Passed(evidence)) => {
                        if let Some(found) = self.shown(&best.edit, evidence) {
                            let alternatives = self.alternatives(screening, &best, &passing);
                            return Ok(Some(Diagnosis { alternatives, ..found }));
                        }
                        due.clear();
                        break;
                    }
                    Some(Judged::Failed(example)) => {
                        passing.retain(|it| {
                            screening.runner.passes(&example, it.choice()).unwrap_or(false)
                        });
                        screening.add(*example);
                    }
                    None => {}
                }
            }
        }
        let cause = "this statement prints text that the answer does not have";
        let extra = printer.map(|line| self.located(FaultKind::ExtraText, cause.into(), line));
        Ok(extra.or_else(|| self.partly_mended(screening, &mending)))
    }

    fn judge(&self, edit: &Edit) -> Result<Option<Judged>> {
        let program = self.file.build_alone(&self.repairer.scheduler.context.compiler, edit)?;
        program.map(|program| self.repairer.judge(&program, self.budget)).transpose()
    }

    /// `None` if there is too little evidence.
    fn shown(&self, edit: &Edit, Evidence { cases, fresh }: Evidence) -> Option<Diagnosis> {
        let all = self.repairer.cases.len();
        let mut passed = match (cases, all) {
            (1, 1) => "this case".into(),
            _ if cases == all => format!("all {all} cases"),
            _ => format!("{cases} of the {all} cases (the others take too long)"),
        };
        if fresh > 0 {
            passed += &format!(" and {fresh} fresh inputs");
        }
        let is_enough =
            cases + fresh >= FEWEST_CASES || cases == all && self.hinted == Some(edit.line);
        is_enough.then(|| self.passing(edit, &passed))
    }

    fn passing(&self, edit: &Edit, passed: &str) -> Diagnosis {
        let text = self.file.text();
        let cause = format!("{}, it passes {passed}", edit.as_condition(text));
        Diagnosis {
            edit: Some(edit.shown(text)),
            ..self.located(edit.kind.fault(), cause, edit.line)
        }
    }

    /// The likeliest edit on each other line.
    fn alternatives(
        &self,
        screening: &Screening,
        best: &SharedEdit,
        others: &VecDeque<SharedEdit>,
    ) -> Vec<Diagnosis> {
        let passed = format!("the {} small inputs that were tried", screening.examples.len());
        let mut lines = HashSet::from([best.edit.line]);
        let others = others.iter().filter(|it| lines.insert(it.edit.line)).take(MOST_OTHER_LINES);
        others.map(|it| self.passing(&it.edit, &passed)).collect()
    }

    /// The one line on which an edit mends every failing example, though it breaks a few others.
    fn partly_mended(
        &self,
        screening: &Screening,
        mending: &[(SharedEdit, Effect)],
    ) -> Option<Diagnosis> {
        let (SharedEdit { edit, .. }, effect) = mending.first()?;
        let kept = screening.examples.len() - effect.mended.len() - effect.broken;
        let is_telling = HashSet::<_>::from_iter(&effect.mended).len() >= FEWEST_MENDED_ANSWERS
            && kept >= FEWEST_CASES
            && mending.iter().all(|(other, _)| other.edit.line == edit.line);
        let cause = format!(
            "{}, it passes {} small inputs that it failed, but fails {} that it passed; a case may be missing here",
            edit.as_condition(self.file.text()),
            effect.mended.len(),
            effect.broken,
        );
        is_telling.then(|| self.located(edit.kind.fault(), cause, edit.line))
    }

    fn located(&self, kind: FaultKind, cause: String, line: u32) -> Diagnosis {
        let code = self.file.text().lines().nth(line as usize - 1).unwrap_or_default();
        let (file, code) =
            (Some(self.file.own_name.to_string_lossy().into()), format!("{:.200}", code.trim()));
        Diagnosis { file, line: Some(line), code, ..Diagnosis::new(kind, cause) }
    }
}
