//! The flags of the built-in comparison: the package's, the command line's, and a guessed one.

use std::collections::HashSet;

use super::overrides::Overrides;
use crate::check::{Comparison, LineRule, PossibleAnswers, is_drawing};
use crate::error::Result;
use crate::judge::Case;
use crate::model::Guess;
use crate::package::{Format, Package, Recipe, TestCase};
use crate::system::{Blob, text};

/// A drawing, or what an answer is made of, shows itself within this many bytes.
const EXAMINED_BYTES: u64 = 4096;

/// A loose folder states no comparison. All its answers are looked at, whatever `--only` picks.
pub fn guess_lines(package: &Package, overrides: &Overrides) -> Option<Guess> {
    let mut flags = package.cases.iter().flat_map(|case| &case.checker_args);
    let is_stated = overrides.states_spacing()
        || overrides.float_tolerance.is_some()
        || overrides.checker.is_some()
        || package.checking.has_programs()
        || flags.any(|it| it != "case_sensitive");
    if package.format != Format::Loose || is_stated {
        return None;
    }
    // An answer that cannot be read is reported when its case runs.
    let drawn = package.cases.iter().find_map(|case| {
        let (answer, name) = match (&case.answer.file, &case.answer.recipe) {
            (Some(file), _) => (Blob::File(file.clone()), file.to_string_lossy()),
            (None, Some(Recipe::Given(sample))) => (sample.clone(), case.name.as_str().into()),
            _ => return None,
        };
        let head = text::excerpt(&answer, EXAMINED_BYTES).ok()?;
        let has_lone_returns = !head.contains('\n');
        is_drawing(&if has_lone_returns { head.replace('\r', "\n") } else { head }).then_some(name)
    })?;
    let detail = format!("outputs are compared by lines, since {drawn} is drawn with spaces");
    Some(Guess::new("comparison", "lines", package.localise(&detail), "--tokens"))
}

/// Lets `cases` pass with prompts around their answers. All the answers that the package has on
/// disk tell what is possible, whatever `--only` picks.
pub fn ignore_prompts(package: &Package, cases: &mut [Case], may_load: bool) -> Result<()> {
    let (mut possible, mut read) = (PossibleAnswers::default(), HashSet::new());
    for case in &package.cases {
        let file = case.answer.file.clone().map(Blob::File);
        if let Some(head) = file.and_then(|file| text::excerpt(&file, EXAMINED_BYTES).ok()) {
            possible.learn(&head);
            read.insert(&case.name);
        }
    }
    for case in cases.iter().filter(|case| may_load && !read.contains(&case.name)) {
        possible.learn(&text::excerpt(&case.source.load()?.answer, EXAMINED_BYTES)?);
    }
    let flag = possible.flag();
    for case in cases {
        case.checker_args.retain(|arg| !PossibleAnswers::is_flag(arg));
        case.checker_args.push(flag.clone());
    }
    Ok(())
}

pub fn checker_args(
    case: &TestCase,
    package: &Package,
    overrides: &Overrides,
    is_drawn: bool,
) -> Vec<String> {
    let mut args = if overrides.exact {
        vec!["case_sensitive".into(), "space_change_sensitive".into()]
    } else if overrides.checker.is_some() && package.checking.is_by_comparison() {
        Vec::new()
    } else {
        case.checker_args.clone()
    };
    if overrides.lines || overrides.tokens {
        args.retain(|arg| !Comparison::minds_spacing(arg));
    }
    if overrides.lines || is_drawn {
        args.push(LineRule::Layout.flag().into());
    }
    if overrides.ignore_case {
        args.retain(|arg| arg != "case_sensitive");
    }
    if let Some(tolerance) = overrides.float_tolerance {
        args.extend(["float_tolerance".into(), tolerance.to_string()]);
    }
    args
}
