//! Builds the programs that judge: checkers, the interactor and the grader.

use std::sync::Arc;

use super::checker_trial::{Behaviour, guess_convention, try_wrong_outputs};
use super::helper::{Helper, complaint};
use super::overrides::Overrides;
use crate::check::{Checker, Checkers, Convention};
use crate::compile::{Program, Source};
use crate::context::Context;
use crate::error::{During, Error, Result};
use crate::judge::score::Grader;
use crate::judge::{Case, Protocol};
use crate::model::Guess;
use crate::package::{Format, Package, given_helper, testlib};

const LONGEST_GRADE: u64 = 1024;

/// A `--checker` of unknown convention is tried on `cases`.
pub fn protocol(
    context: &Context,
    package: &Package,
    overrides: &Overrides,
    cases: &[Case],
    guesses: &mut Vec<Guess>,
) -> Result<Protocol> {
    let checking = &package.checking;
    let (is_compared, is_interactive) =
        (overrides.states_comparison(), checking.interactor.is_some());
    let refusal = |cause| Err(Error::in_file(&package.root, cause));
    match (&overrides.checker, &checking.unsupported) {
        (None, Some(unsupported)) if !is_compared => return Err(unsupported.clone()),
        (None, _) if is_compared && checking.has_programs() => {
            return refusal(
                "has its own checker, so --exact, --lines, --tokens, --ignore-case, --ignore-prompts \
                 and --float-tolerance would do nothing; leave them out",
            );
        }
        (Some(_), _) if is_interactive && checking.convention == Convention::Icpc => {
            return refusal("is judged by its interactor; leave out --checker");
        }
        _ if is_interactive && overrides.io_files != (None, None) => {
            return refusal("is interactive; leave out --input-file and --output-file");
        }
        _ => {}
    }
    let build = |source| build_checker(context, package, source);
    let checkers = match &overrides.checker {
        Some(path) => {
            let source = given_helper(path);
            let checker =
                Checker { must_score: false, ..build_checker(context, package, &source)? };
            let convention = match overrides.checker_convention {
                Some(stated) => stated,
                None => {
                    let (guessed, guess) =
                        guess_convention(&context.sandbox, &checker, &source, cases)?;
                    guesses.push(guess);
                    guessed
                }
            };
            vec![Checker { convention, ..checker }]
        }
        None => checking.checkers.iter().map(build).collect::<Result<_>>()?,
    };
    let interactor = checking.interactor.as_ref().map(build).transpose()?;
    Ok(Protocol {
        checkers,
        interactor,
        passes: checking.passes,
        io_files: overrides.io_files(&checking.io_files),
        withholds_stdin: checking.withholds_stdin,
    })
}

pub fn build_checker(context: &Context, package: &Package, source: &Source) -> Result<Checker> {
    let checking = &package.checking;
    Ok(Checker {
        program: build_with_testlib(context, source)?,
        convention: checking.convention,
        limits: checking.limits,
        must_score: checking.must_score,
        counts_points: package.scoring.is_scored,
        sees_submission: package.format == Format::Icpc2025,
    })
}

/// Judges supply `testlib.h`, so a program that lacks it gets verdikt's own.
fn build_with_testlib(context: &Context, source: &Source) -> Result<Program> {
    if !testlib::lacks_header(source) {
        return context.compiler.build_helper(source);
    }
    // The folder is removed with the sandbox's own.
    let header = context.sandbox.temp_dir()?.keep().join(testlib::NAME);
    std::fs::write(&header, testlib::HEADER).at("write", &header)?;
    let extra_files = [&source.extra_files[..], &[header]].concat();
    let remedy = format!(
        "verdikt's own testlib.h has only what most checkers use; if that is the cause, copy \
         testlib.h from https://github.com/MikeMirzayanov/testlib beside {}",
        source.path.display()
    );
    let built = context.compiler.build_helper(&Source { extra_files, ..source.clone() });
    // The whole testlib may be installed, or in a folder of `--compile-flags`.
    built.or_else(|error| match error {
        Error::Input(cause) => {
            let plain = context.compiler.build_helper(source);
            plain.map_err(|_| Error::new(format_args!("{cause}\n{remedy}")))
        }
        other => Err(other),
    })
}

/// Says so if a checker whose convention was stated, by a flag or by its package, accepts wrong outputs.
pub fn leniency(
    context: &Context,
    overrides: &Overrides,
    protocol: &Protocol,
    cases: &[Case],
) -> Result<Option<String>> {
    let is_guessed = overrides.checker.is_some() && overrides.checker_convention.is_none();
    // There the answer is no output that a submission could print.
    let is_dialogue = protocol.interactor.is_some() || protocol.passes > 1;
    // A search does not wait for the package's cases to be made.
    let is_deferred = overrides.defers_cases && overrides.checker.is_none();
    if protocol.checkers.is_empty() || is_guessed || is_dialogue || is_deferred {
        return Ok(None);
    }
    let mut checkers = Checkers::new(&context.sandbox, &protocol.checkers, None)?;
    let Behaviour::Lenient(cause) = try_wrong_outputs(&mut checkers, cases)? else {
        return Ok(None);
    };
    Ok(Some(match &overrides.checker {
        Some(path) => format!("{} {cause}; check it and --checker-convention", path.display()),
        None => format!("the checker {cause}; a wrong submission may be accepted"),
    }))
}

/// The package's own grader, and the hash of its source.
pub fn grader(context: &Context, package: &Package) -> Result<Option<(Grader, blake3::Hash)>> {
    let Some(source) = &package.grader else { return Ok(None) };
    let helper = Helper::build(context, source, package.checking.limits.bounds())?;
    let digest = helper.program.source_digest();
    let grader = Grader(Arc::new(move |args, input| {
        let run = helper.run(args, &input.into_bytes().into())?;
        Ok(match run.facts.code() {
            Some(0) => Ok(String::from_utf8_lossy(&run.stdout.head(LONGEST_GRADE)?).into_owned()),
            _ => Err(complaint(&run)),
        })
    }));
    Ok(Some((grader, digest)))
}
