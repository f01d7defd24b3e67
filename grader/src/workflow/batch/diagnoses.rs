//! The diagnoses of a class's programs. They are made after all judging, and so disturb no time.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use crate::diagnosis::{Diagnoser, RepairOptions, Scope};
use crate::error::Result;
use crate::model::{Diagnosis, Event, Listener};
use crate::problem::Problem;
use crate::report::Results;
use crate::run::Scheduler;
use crate::submission::{self, Submission};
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
    let diagnose = |index: usize| {
        let (program, place) = programs[index];
        let source =
            program.source(submission::source_for(&scheduler.tests.package, &program.path));
        let (diagnoser, result) =
            (Diagnoser { scheduler, source: &source, jobs: 1 }, judged.get(place)?);
        diagnoser.with_repair_of(diagnoser.submission(&result, scope)?, &result, problem, repair)
    };
    let (mut found, mut notes) = (HashMap::new(), BTreeSet::new());
    listen(Event::Step("looking for causes"))?;
    parallel::in_order(
        scheduler.context.jobs,
        programs.len(),
        || diagnose,
        |index, explained| {
            found.extend(
                explained.diagnosis.map(|diagnosis| (programs[index].0.content, diagnosis)),
            );
            notes.extend(explained.note);
            listen(Event::Step(&format!("looking for causes: {}/{}", index + 1, programs.len())))?;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    notes.iter().try_for_each(|note| listen(Event::Warning(note)))?;
    Ok(found)
}
