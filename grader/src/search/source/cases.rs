//! Inputs that exist already: the problem's own cases, and the user's files.

use std::path::Path;

use super::request::{Made, Request, Source};
use crate::error::{Error, Result};
use crate::problem::{LARGEST_INPUT, Problem};
use crate::search::candidate::{Candidate, Origin};

/// The samples come first.
pub fn all(problem: &Problem) -> Result<Source<'static>> {
    let mut cases: Vec<_> = problem.sources()?.exemplars.iter().collect();
    cases.sort_by_key(|case| !case.planned.is_sample());
    let requests: Vec<_> = cases.iter().map(|case| Request::Case(case.place)).collect();
    Ok(Box::new(requests.into_iter()))
}

pub fn make(problem: &Problem, like: usize) -> Result<Made> {
    let (sources, overrides) = (problem.sources()?, &problem.toolkit.overrides);
    let case = &sources.exemplars[like];
    let (input, answer) = match case.planned.lacks_answer() {
        true => (problem.toolkit.maker.input(&case.planned)?.blob, None),
        false => case.judged.source.load().map(|data| (data.input, Some(data.answer)))?,
    };
    // A folder with no tests has one blank case, which only carries the comparison's flags.
    let is_blank =
        input.size()? == 0 && answer.as_ref().is_none_or(|it| it.size().is_ok_and(|it| it == 0));
    if is_blank || input.size()? > LARGEST_INPUT {
        return Ok(Made::Illegal);
    }
    let (bytes, format) = (input.head(LARGEST_INPUT)?, sources.format.as_ref());
    let size = format.and_then(|format| format.size_of(&bytes));
    // A program that is meant for one subtask may fail the cases of the others.
    let is_wanted = overrides.max_size.is_none_or(|most| size.is_some_and(|size| size <= most))
        && (overrides.rules.is_empty() || format.is_none_or(|it| it.validate(&bytes).is_ok()));
    let candidate = Candidate { bytes: bytes.into(), origin: Origin::Case(answer), size, like };
    Ok(if is_wanted { Made::Input(candidate) } else { Made::Illegal })
}

/// The input in a file, as a case of the last group whose rules it meets.
pub fn file(problem: &Problem, path: &Path) -> Result<Candidate> {
    let sources = problem.sources()?;
    let mut bytes = problem.toolkit.given_input(path)?.head(LARGEST_INPUT + 1)?;
    if bytes.len() as u64 > LARGEST_INPUT {
        return Err(Error::in_file(path, "is too large for a search; add it as a case instead"));
    }
    let mut group = problem.group_for(&bytes)?;
    // An input that was pasted or typed has stray spaces and line ends, which a validator refuses.
    if group.is_err() {
        let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
        bytes = lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).flatten().copied().collect();
        group = problem.group_for(&bytes)?;
    }
    // The user knows the statement better than a draft does.
    let like = if sources.is_legality_guessed { Ok(sources.exemplars.len() - 1) } else { group };
    let like =
        like.map_err(|cause| Error::in_file(path, format_args!("is not a legal input: {cause}")))?;
    let size = sources.format.as_ref().and_then(|format| format.size_of(&bytes));
    Ok(Candidate { bytes: bytes.into(), origin: Origin::File(path.to_owned()), size, like })
}
