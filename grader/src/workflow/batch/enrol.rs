//! A class's rows made to follow the roster: before it is judged, or in saved reports.

use crate::course::credit::award;
use crate::course::{Roster, Seat, seat};
use crate::error::Result;
use crate::model::{Guess, Identity, SubmissionResult, row_names, some_of};
use crate::report::Results;
use crate::submission::{Class, Student, Work};

/// Gives each of the roster's students a row. Uploads that match nobody keep theirs.
pub fn enrol_class(roster: &Roster, class: &mut Class, problems: usize) {
    let uploads: Vec<_> = class.students.iter().map(|student| &student.identity).collect();
    let seats = seat(roster, &uploads);
    class.guesses.extend(guesses(roster, &seats));
    let student = |(name, seat): (String, Seat)| {
        let (path, works) = match seat.uploads[..] {
            [only] => (class.students[only].path.clone(), class.students[only].works.clone()),
            _ => (None, vec![without_upload(&seat, |at| &class.students[at].name); problems]),
        };
        Student { name, identity: seat.student, path, works, attempts: Vec::new() }
    };
    class.students = named(seats).map(student).collect();
}

/// The same for reports that have been judged already.
pub fn enrol_results(roster: &Roster, report: &Results) -> Result<Results> {
    let (mut places, mut names, mut uploads) = (Vec::new(), Vec::new(), Vec::new());
    for (place, result) in report.iter().enumerate() {
        let SubmissionResult { name, student, missing, path, .. } = &*result?;
        let student = student.clone().unwrap_or_else(|| Identity::named(name));
        // A row that only an earlier roster gave is no upload.
        if !(student.not_downloaded || *missing && path.is_none() && student.roster_line.is_some())
        {
            places.push(place);
            names.push(name.clone());
            uploads.push(student);
        }
    }
    let seats = seat(roster, &Vec::from_iter(&uploads));
    let mut enrolled = Results::from(report.heading.clone());
    for guess in guesses(roster, &seats) {
        if !enrolled.heading.guesses.contains(&guess) {
            enrolled.heading.guesses.push(guess);
        }
    }
    for (name, seat) in named(seats) {
        let mut result = match seat.uploads[..] {
            [only] => report.get(places[only])?.into_owned(),
            _ => without_upload(&seat, |place| &names[place]).unjudged(),
        };
        award(&report.heading, &mut result);
        enrolled.push(SubmissionResult { name, student: Some(seat.student), ..result })?;
    }
    Ok(enrolled)
}

fn guesses(roster: &Roster, seats: &[Seat]) -> Vec<Guess> {
    roster.guesses.iter().chain(seats.iter().flat_map(|seat| &seat.guess)).cloned().collect()
}

fn named(seats: Vec<Seat>) -> impl Iterator<Item = (String, Seat)> {
    row_names(&Vec::from_iter(seats.iter().map(|seat| &seat.student))).into_iter().zip(seats)
}

/// The work of a student who has no upload, or several. `name` is that of the upload at a place.
fn without_upload<'a>(seat: &Seat, name: impl Fn(usize) -> &'a String) -> Work {
    if seat.uploads.is_empty() {
        return seat.doubt.clone().map_or(Work::Missing, Work::Ungradable);
    }
    let names = some_of(&Vec::from_iter(seat.uploads.iter().copied().map(name)));
    Work::Ungradable(format!("several uploads are this student's: {names}; keep one"))
}
