//! The diagnoses of a class's programs. They are made after all judging, and so disturb no time.

use std::collections::{BTreeSet, HashMap};

use crate::diagnosis::{Diagnoser, RepairOptions, Scope};
use crate::error::Result;
use crate::model::{Diagnosis, Event, Listener};
use crate::problem::Problem;
use crate::report::Results;
use crate::run::Scheduler;
use crate::submission::Submission;
use crate::system::parallel;

/// Each of `programs` comes with its place in `judged`. Its diagnosis is under its content's hash.
pub fn diagnose_class(
    problem: &Problem,
    scheduler: Scheduler,
    programs: &[(&Submission, usize)],
    judged: &Results,
    (scope, repair): (Scope, RepairOptions),
    listen: Listener,
) -> Result<HashMap<blake3::Hash, Diagnosis>> {
    let diagnose = |&(program, place): &(&Submission, usize)| {
        let source = program.source_in(problem.package());
        let (diagnoser, result) =
            (Diagnoser { scheduler, source: &source, jobs: 1 }, judged.get(place)?);
        diagnoser.with_repair_of(diagnoser.submission(&result, scope)?, &result, problem, repair)
    };
    let (mut found, mut notes, mut done) = (HashMap::new(), BTreeSet::new(), 0);
    listen(Event::Step("looking for causes"))?;
    let all = parallel::map(scheduler.context.jobs, programs, diagnose, || {
        done += 1;
        listen(Event::Step(&format!("looking for causes: {done}/{}", programs.len())))
    })?;
    for ((program, _), explained) in programs.iter().zip(all) {
        found.extend(explained.diagnosis.map(|diagnosis| (program.content, diagnosis)));
        notes.extend(explained.note);
    }
    notes.iter().try_for_each(|note| listen(Event::Warning(note)))?;
    Ok(found)
}
