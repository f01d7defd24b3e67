//! `verdikt doctor`.

use std::fmt::Display;
use std::path::Path;

use anstyle::Style;

use super::exit::{self, Outcome};
use crate::compile::{self, LanguageHealth, State};
use crate::error::{Error, Result};
use crate::model::{show_duration, show_size};
use crate::report::style::{BAD, FAINT, GOOD, STRONG, WARNING, paint};
use crate::report::{Console, text};
use crate::sandbox::Sandbox;
use crate::system::{files, interrupt};
use crate::workflow::doctor;

/// Show what this host can enforce, which languages work, and what makes timing noisy
///
/// It exits with 2 if nothing can be judged here. A missing language does not count.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  verdikt doctor")]
pub struct Args {}

pub fn run(_: Args, console: &Console) -> Result<Outcome> {
    interrupt::watch(exit::INTERRUPTED)?;
    let host = rustix::system::uname();
    let [kernel, machine] = [host.release(), host.machine()].map(|it| it.to_string_lossy());
    console.line(format_args!(
        "verdikt {} on Linux {kernel} ({machine})",
        env!("CARGO_PKG_VERSION")
    ))?;
    // Before the compilers make the host busy.
    let noise = doctor::timing_noise(Path::new("/"), num_cpus::get());
    let (least, most) = doctor::timing_spread();

    heading(console, "Isolation")?;
    // Every other command would stop with this error.
    let mut obstacles = Vec::from_iter(Sandbox::open(false).err().map(|it| it.to_string()));
    for layer in Sandbox::survey().unwrap_or_default() {
        let state = if layer.working { (GOOD, "works") } else { (WARNING, "absent") };
        row(console, layer.name, state, &layer.detail)?;
    }

    heading(console, "Languages")?;
    let spinner = console.spinner("running a program in each language");
    match doctor::try_languages(|health| language(console, health)) {
        Err(cause) if !matches!(cause, Error::Interrupted | Error::ClosedPipe) => {
            row(console, "all", (BAD, "untried"), &cause)?;
            obstacles.push(cause.to_string());
        }
        tried => tried?,
    }
    drop(spinner);

    heading(console, "Timing")?;
    let spread = (most.as_secs_f64() / least.as_secs_f64().max(1e-9) - 1.0) * 100.0;
    let [least, most] = [least, most].map(show_duration);
    console.line(format_args!(
        "  the same work took from {least} to {most} of CPU ({spread:.0}% apart)"
    ))?;
    for noise in noise {
        let cause = paint(WARNING, text::inline(&noise.cause));
        console.line(format_args!("  {cause}: {}", noise.remedy))?;
    }

    heading(console, "Files")?;
    for (name, path) in
        [("cache", files::cache_dir().ok()), ("languages", Some(compile::language_file()))]
    {
        let Some(path) = path else { continue };
        let state = if path.exists() { "present" } else { "none" };
        row(console, name, (FAINT, state), path.display())?;
    }

    obstacles.dedup();
    obstacles.iter().for_each(|obstacle| console.error(obstacle));
    Ok(Outcome::of(!obstacles.is_empty(), true))
}

fn language(console: &Console, health: LanguageHealth) -> Result<()> {
    let (state, detail) = match health.state {
        State::Usable { program, version, baseline, checks } => {
            let mut detail = format!("{}\n{}", version.unwrap_or_default(), program.display());
            if let Some(run) = &baseline {
                let (time, memory) = (show_duration(run.cpu), show_size(run.memory));
                detail += &format!("; starts in {time} and {memory}");
            }
            match checks {
                Some(Ok(())) => detail += "\ndiagnosis: its checked build works",
                Some(Err(cause)) => {
                    detail += &format!("\nno diagnosis by a checked build: {cause}")
                }
                None => {}
            }
            ((GOOD, if baseline.is_some() { "works" } else { "found" }), detail)
        }
        State::Missing(cause) => ((FAINT, "missing"), cause),
        State::Broken(cause) => ((BAD, "broken"), cause),
    };
    row(console, &health.title, state, detail.trim())
}

fn heading(console: &Console, title: &str) -> Result<()> {
    console.line(format_args!("\n{}", paint(STRONG, title)))
}

fn row(
    console: &Console,
    name: &str,
    (style, state): (Style, &str),
    detail: impl Display,
) -> Result<()> {
    let lines: Vec<_> = text::lines(&detail.to_string()).collect();
    let (name, detail) = (text::pad(&text::name(name), 14), lines.join(&format!("\n{:26}", "")));
    console.line(format_args!("  {name} {:8} {detail}", paint(style, state)))
}
