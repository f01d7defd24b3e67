//! A whole class: each distinct program is judged once, and remembered as soon as it is.

mod diagnoses;
pub mod enrol;
mod lenient;
mod prompts;
mod unnamed;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use self::diagnoses::diagnose_class;
pub use self::lenient::TrialOptions;
pub use self::unnamed::match_unnamed;
use crate::course::credit::{Weighted, award};
use crate::diagnosis::{RepairOptions, Scope};
use crate::error::Result;
use crate::model::stored_key::KeyText;
use crate::model::{Allowance, Event, Listener, Report, Shard, SubmissionResult, Verdict};
use crate::problem::Problem;
use crate::report::Results;
use crate::run::{Job, SavedResults, Scheduler, Sharing, StopAt, rename_file, shard};
use crate::submission::{Class, Student, Submission, Work};
use crate::system::interrupt;

pub struct Batch<'a> {
    pub class: &'a Class,
    pub fail_fast: bool,
    pub allowance: Option<Allowance>,
    pub shard: Option<Shard>,
    pub fresh: bool,
    pub explains: Option<(Scope, RepairOptions<'a>)>,
}

/// A program, with a student who handed it in.
type Original<'a> = (&'a Student, &'a Submission);

/// One of this shard's students.
struct Row<'a> {
    /// Among the whole class.
    position: usize,
    student: &'a Student,
    /// The first in the whole class with the same program.
    first: &'a Student,
}

impl<'a> Batch<'a> {
    /// Judges the work that each student has at `place`, which is for this problem.
    pub fn run(&self, weighted: &Weighted, place: usize, listen: Listener) -> Result<Results> {
        let problem = &weighted.problem;
        let mut heading = weighted.empty_report();
        let settings = self.settings(problem, &heading);
        heading.tests_digest = Some(problem.tests.digests()?.whole.to_string());
        heading.shard = self.shard.map(|shard| {
            shard::record(shard, self.run_description(&heading, place).chain([settings.clone()]))
        });
        heading.guesses.extend(self.class.guesses.iter().cloned());
        let (rows, originals) = self.share(place);
        let saved = SavedResults::new(problem, &settings)?;
        let (judged, places) = self.judge(problem, &originals, &saved, &heading, listen)?;
        let programs: Vec<_> =
            originals.iter().map(|&(_, work)| (work, places[&work.content])).collect();
        let mut diagnoses = HashMap::new();
        if let Some(explains) = self.explains {
            let scheduler = Scheduler::new(problem, self.allowance);
            diagnoses = diagnose_class(problem, scheduler, &programs, &judged, explains, listen)?;
        }
        let options = TrialOptions { allowance: self.allowance, fresh: self.fresh };
        let passing = prompts::would_pass(problem, &programs, &judged, options)?;
        let handed_in = rows.iter().filter_map(|row| row.student.works[place].program());
        if let Some(note) = prompts::note(&passing, handed_in, &heading) {
            listen(Event::Warning(&note))?;
            // A shard's count is not the class's.
            heading.warnings.extend(self.shard.is_none().then_some(note));
        }
        let judged_files: HashMap<_, _> =
            originals.iter().map(|(_, work)| (work.content, &work.path)).collect();

        let mut results = Results::from(heading);
        for Row { position, student, first } in rows {
            let work = &student.works[place];
            let mut result = match work {
                Work::Program(work) => {
                    let mut result = judged.get(places[&work.content])?.into_owned();
                    result.diagnosis = diagnoses.get(&work.content).cloned().map(Box::new);
                    rename_file(&mut result, judged_files[&work.content], &work.path);
                    let has_failed = !result.verdict.is_accepted() && !result.has_judge_error();
                    result = match work.doubt().filter(|_| has_failed) {
                        Some(doubt) => SubmissionResult::ungraded(doubt),
                        None => result.with_upload(&work.obstacles, &work.guesses),
                    };
                    SubmissionResult {
                        sources: work.texts(&problem.toolkit.context.decoder),
                        ..result
                    }
                }
                _ => work.unjudged(),
            };
            let path = work.program().map(|work| &work.origin).or(student.path.as_ref());
            let is_known = self.class.is_by_student || student.identity.system.is_some();
            result.name = student.name.clone();
            result.student = is_known.then(|| student.identity.clone());
            result.path = path.map(|path| path.to_string_lossy().into());
            result.same_as = (first.name != student.name).then(|| first.name.clone());
            result.position = self.shard.map(|_| position);
            result.host = self.shard.and(result.host);
            award(&results.heading, &mut result);
            results.push(result)?;
        }
        Ok(results)
    }

    /// Every program's result, recalled or new, and where among them each content's is.
    fn judge(
        &self,
        problem: &Problem,
        originals: &[Original],
        saved: &SavedResults,
        heading: &Report,
        listen: Listener,
    ) -> Result<(Results, HashMap<blake3::Hash, usize>)> {
        let scheduler = Scheduler { saved: Some(saved), ..Scheduler::new(problem, self.allowance) };
        let (mut done, mut places, mut pending) = (Results::default(), HashMap::new(), Vec::new());
        for (student, work) in originals {
            interrupt::check()?;
            let source = work.source_in(problem.package());
            if self.fresh {
                // All are forgotten first, so that a run that continues this one recalls nothing older.
                saved.forget(&source, work.content)?;
            }
            let job = Job {
                content: Some(work.content),
                stop_at: StopAt::failure_if(self.fail_fast),
                ..scheduler.job(&student.name, source)
            };
            match scheduler.recall(&job).filter(|_| !self.fresh) {
                Some(result) => {
                    places.insert(work.content, done.len());
                    done.push(result)?;
                }
                None => pending.push(job),
            }
        }
        let names: Vec<_> = pending.iter().map(|job| job.name.as_str()).collect();
        listen(Event::Planned { heading, names: &names, recalled: done.len() })?;
        scheduler.judge_all(&pending, Sharing::SideBySide, |index, mut result| {
            let Job { name, source, content, .. } = &pending[index];
            if result.verdict == Verdict::JudgeError {
                // The path may be that of a copy in a temporary folder.
                result.detail = result.detail.replace(&*source.path.to_string_lossy(), name);
            }
            listen(Event::Submission(&result))?;
            places.extend(content.map(|content| (content, done.len())));
            done.push(result).map(ControlFlow::Continue)
        })?;
        Ok((done, places))
    }

    /// This shard's students, and their distinct programs. Copies go to the same shard as their
    /// original, unless that would part a student's problems.
    fn share(&self, place: usize) -> (Vec<Row<'a>>, Vec<Original<'a>>) {
        let (mut rows, mut originals) = (Vec::new(), Vec::new());
        let (mut firsts, mut seen_here) = (HashMap::new(), HashSet::new());
        for (position, student) in self.class.students.iter().enumerate() {
            let work = student.works[place].program();
            let own = (firsts.len(), student);
            let (turn, first) = work.map_or(own, |work| *firsts.entry(work.content).or_insert(own));
            let turn = if student.works.len() > 1 { position } else { turn };
            if self.shard.is_none_or(|shard| shard.owns(turn)) {
                rows.push(Row { position, student, first });
                if let Some(work) = work.filter(|work| seen_here.insert(work.content)) {
                    originals.push((student, work));
                }
            }
        }
        (rows, originals)
    }

    /// What changes results besides the tests and the programs.
    fn settings(&self, problem: &Problem, heading: &Report) -> String {
        let Self { fail_fast, allowance, .. } = self;
        let (limits, allowance) = (problem.limits.key_text(), allowance.key_text());
        let mut settings =
            format!("{} {limits} {fail_fast} {allowance}", env!("CARGO_PKG_VERSION"));
        // These decide which failures keep their evidence.
        for (case, note) in &heading.case_notes {
            settings.extend(note.full_feedback.map(|is_full| format!(" {case}={is_full}")));
        }
        settings
    }

    /// What all shards must agree on, besides the tests and the settings.
    fn run_description(&self, heading: &Report, place: usize) -> impl Iterator<Item = String> {
        let students = self.class.students.iter().map(move |student| {
            let content = student.works[place].program().map(|work| work.content);
            format!("{} {}", student.name, content.key_text())
        });
        let points = heading.assignment.as_ref().map(|assigned| assigned.points);
        let is_weighted = points.is_some() || !heading.credit.is_default();
        students.chain(is_weighted.then(|| format!("{points:?} {:?}", heading.credit)))
    }
}
