//! `verdikt show`

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exit::Outcome;
use super::inputs::Inputs;
use super::outputs::Format;
use super::run_args::{EncodingArg, LinksArg};
use crate::context::{Context, ContextOptions};
use crate::error::{Error, Result};
use crate::judge::CaseData;
use crate::model::{is_sample, show_duration, show_size, statement_with_constants};
use crate::package::{self, CaseFile, Package, Recipe, Statement, TestCase};
use crate::problem::{Overrides, Toolkit};
use crate::report::html::statement::{Sample, StatementPage, StatementPart};
use crate::report::style::{self, paint};
use crate::report::{Console, Destination, text};
use crate::system::text::excerpt;
use crate::system::{Blob, Decoder};

/// Samples are meant to be read; anything longer is cut here.
const LONGEST_SAMPLE: u64 = 4096;

/// Print a problem's statement, limits and samples
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt show asteroids
  verdikt show 1074 --lang ko
  verdikt show path/to/package --html statement.html")]
pub struct Args {
    /// asteroids, surface or zorder (or 5986, 16931, 1074), or a package's folder or zip
    problem: PathBuf,

    /// The statement's language, such as en or ko [default: English, if there is one]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,

    /// Write it as one page that needs no network [default: standard output]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    html: Option<PathBuf>,

    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    links: LinksArg,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let decoder = Decoder::new(args.encoding.code_page);
    let package = package::look_at(&decoder, args.links.folder.as_deref(), &args.problem)?;
    let statement = choose(&package, args.lang.as_deref())?;
    let title = package.titles.iter().find(|(language, _)| *language == statement.language);
    let title = title.map_or(package.title(), |(_, title)| title);
    let time =
        if package.infers_time { String::new() } else { show_duration(package.limits.time) + ", " };
    let limits = format!("{time}{}", show_size(package.limits.memory));
    let page = args.html.as_deref().map(|path| destination(path, &args.problem)).transpose()?;
    let (body, kind) = body(&package, statement)?;
    let parts = interleaved(&body, samples(&package, &statement.language, &args, console)?);
    if let Some(page) = page {
        let picture = |name: &str| {
            let address = package.picture(statement, name);
            address.map_err(|error| console.warning(package.localise_error(error))).ok()
        };
        let (language, limits, parts, picture) =
            (&*statement.language, &*limits, &*parts, &picture);
        page.write(|out| {
            StatementPage { title, language, limits, kind, parts, picture }.write(out)
        })?;
    } else {
        console.line(paint(style::STRONG, text::name(title)))?;
        console.line(format_args!("{limits}\n"))?;
        parts.iter().try_for_each(|part| print(part, console))?;
    }
    package.guesses().iter().for_each(|guess| console.note(guess));
    Ok(Outcome::Passed)
}

/// Refuses a place where the page would replace a part of the problem.
fn destination(path: &Path, problem: &Path) -> Result<Destination> {
    let (destination, inputs) = (Destination::check(path)?, Inputs::default().and([problem]));
    match &destination {
        Destination::File(file)
            if inputs.would_lose(file, |it| Format::Html.may_have_written(it)) =>
        {
            Err(Error::in_file(path, "is a part of the problem; give --html another file"))
        }
        _ => Ok(destination),
    }
}

/// The statement's text, and the extension that says how it is marked up.
fn body<'a>(package: &Package, statement: &'a Statement) -> Result<(String, &'a str)> {
    if let Some(read) = &package.statement_text {
        return Ok((package::without_samples(read), "md"));
    }
    if is_pdf(statement) {
        let notice = package.localise(&format!("The statement is {}", statement.path.display()));
        return Ok((text::inline(&notice).into(), "txt"));
    }
    let body =
        package.decoder.read(&statement.path).map_err(|error| package.localise_error(error))?;
    let kind = statement.path.extension().and_then(|it| it.to_str()).unwrap_or_default();
    Ok((statement_with_constants(&body, &package.template.constants), kind))
}

/// Each sample stands where the text asks for it, or else at the end.
fn interleaved(body: &str, samples: Vec<Sample>) -> Vec<StatementPart> {
    let (mut parts, mut samples) = (Vec::new(), samples.into_iter().map(StatementPart::Sample));
    for line in body.trim_end().lines() {
        match (line.trim(), parts.last_mut()) {
            ("{{nextsample}}" | "\\nextsample", _) => parts.extend(samples.next()),
            ("{{remainingsamples}}" | "\\remainingsamples", _) => parts.extend(&mut samples),
            (_, Some(StatementPart::Text(text))) => *text += &format!("{line}\n"),
            _ => parts.push(StatementPart::Text(format!("{line}\n"))),
        }
    }
    parts.into_iter().chain(samples).collect()
}

fn print(part: &StatementPart, console: &Console) -> Result<()> {
    match part {
        StatementPart::Text(body) => text::lines(body).try_for_each(|line| {
            let is_heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
            console.line(paint(if is_heading { style::STRONG } else { Default::default() }, line))
        }),
        StatementPart::Sample(sample) => sample.iter().try_for_each(|(heading, text)| {
            console.line(format_args!("\n{}\n", paint(style::STRONG, format!("## {heading}"))))?;
            console.line(text::block(text.trim_end()))
        }),
    }
}

fn choose<'a>(package: &'a Package, language: Option<&str>) -> Result<&'a Statement> {
    let is_in =
        |statement: &Statement, language: &str| statement.language.eq_ignore_ascii_case(language);
    let offered =
        package.statements.iter().filter(|it| language.is_none_or(|language| is_in(it, language)));
    offered.min_by_key(|statement| (!is_in(statement, "en"), is_pdf(statement))).ok_or_else(|| {
        let mut languages: Vec<_> =
            package.statements.iter().map(|it| it.language.as_str()).collect();
        languages.dedup();
        let cause = match language {
            Some(language) if !languages.is_empty() => {
                format!("has no statement in {language}; --lang can be {}", languages.join(", "))
            }
            _ => "has no statement; it would be statement/problem.en.md".into(),
        };
        Error::in_file(&package.shown_root, cause)
    })
}

fn is_pdf(statement: &Statement) -> bool {
    statement.path.extension().is_some_and(|extension| extension == "pdf")
}

fn samples(
    package: &Package,
    language: &str,
    args: &Args,
    console: &Console,
) -> Result<Vec<Sample>> {
    let [input_label, output_label, talk_label] = if language == "ko" {
        ["예제 입력", "예제 출력", "예제 상호작용"]
    } else {
        ["Sample input", "Sample output", "Sample interaction"]
    };
    let other = |name: &str, endings: &[&str]| {
        let file = |ending| {
            package.other_data.iter().find(|(path, _)| *path == format!("{name}.{ending}"))
        };
        endings.iter().find_map(file).and_then(|(_, case_file)| written(case_file))
    };
    let cases: Vec<_> = package.cases.iter().filter(|case| case.is_sample()).collect();
    // Some samples are only shown, and never run.
    let only_shown = package.other_data.iter().filter_map(|(path, _)| {
        let name = path.strip_suffix(".interaction").or(path.strip_suffix(".in.statement"))?;
        (is_sample(name) && cases.iter().all(|case| case.name != name)).then_some(name)
    });
    let mut named: Vec<_> = cases.iter().map(|&case| (&*case.name, Some(case))).collect();
    named.extend(only_shown.map(|name| (name, None)));
    if named.len() > cases.len() {
        named.sort_by_key(|&(name, _)| name);
    }

    // The sandbox is opened only for a sample that a program has yet to make.
    let maker = LazyCell::new(|| {
        let options = ContextOptions { encoding: args.encoding.code_page, ..Default::default() };
        let context = Context::open(options)?;
        context.sandbox.hide(&package.root);
        Ok::<_, Error>(Toolkit::new(&context, Arc::new(package.clone()), Overrides::default()))
    });
    let made = |case: &TestCase| match (written(&case.input), written(&case.answer)) {
        (Some(input), Some(answer)) => Ok(CaseData { input, answer }),
        _ => maker.as_ref().map_err(Clone::clone)?.maker.case(case),
    };
    let mut samples = Vec::new();
    for (number, (name, case)) in (1..).zip(named) {
        let is_interactive = package.checking.interactor.is_some();
        let parts = if let Some(talk) = other(name, &["interaction"]) {
            vec![(talk_label, Some(talk))]
        } else if let Some(case) =
            case.filter(|_| is_interactive && other(name, &["in.statement"]).is_none())
        {
            let talk = maker.as_ref().map_err(Clone::clone).and_then(|it| it.transcript(case));
            let talk = talk.map_err(|error| console.warning(package.localise_error(error)));
            vec![(talk_label, talk.ok())]
        } else {
            // An interactive case's own files are for the interactor alone.
            let case = case.filter(|_| !is_interactive);
            let (input, answer) = match case.map(|case| (case, made(case))) {
                Some((_, Ok(CaseData { input, answer }))) => (Some(input), Some(answer)),
                Some((case, Err(error))) => {
                    console.warning(package.localise_error(error));
                    (written(&case.input), written(&case.answer))
                }
                None => (None, None),
            };
            vec![
                (input_label, other(name, &["in.statement"]).or(input)),
                (output_label, other(name, &["ans.statement", "out"]).or(answer)),
            ]
        };
        let parts = parts.into_iter().filter_map(|(label, blob)| Some((label, blob?)));
        let part =
            |(label, blob)| Ok((format!("{label} {number}"), text_of(&blob, &package.decoder)?));
        samples.push(parts.map(part).collect::<Result<_>>()?);
    }
    Ok(samples)
}

/// `None` for a file that a program has yet to make, or may have to make again.
fn written(case_file: &CaseFile) -> Option<Blob> {
    match (&case_file.file, &case_file.recipe) {
        (Some(file), _) if case_file.is_fixed() => Some(Blob::File(file.clone())),
        (None, Some(Recipe::Given(blob))) => Some(blob.clone()),
        _ => None,
    }
}

fn text_of(blob: &Blob, decoder: &Decoder) -> Result<String> {
    if blob.size()? > LONGEST_SAMPLE {
        return Ok(excerpt(blob, LONGEST_SAMPLE)? + "…");
    }
    Ok(decoder.decode(&blob.head(LONGEST_SAMPLE)?, "a sample"))
}
