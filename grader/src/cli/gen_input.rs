//! `verdikt gen`

use std::io::{self, Write};
use std::path::Path;

use verdikt_generator::Format;

use super::exit::Outcome;
use crate::context::{Context, ContextOptions};
use crate::error::{Error, Result};
use crate::package;
use crate::package::builtin::{Problem, Request, read_format};
use crate::problem::{Overrides, Toolkit};
use crate::report::Console;
use crate::system::{Decoder, archive};

/// Print one input of a built-in problem, or of one that has an input.format or a statement
#[derive(Debug, clap::Args)]
#[command(
    disable_version_flag = true,
    after_help = "\
Examples:
  verdikt gen asteroids snake --size 100 > snake.in
  verdikt gen surface random --size 5 --seed 7
  verdikt gen zorder --list
  verdikt gen my-problem path+most --size 1000 --where 'w <= 10'"
)]
pub struct Args {
    #[command(flatten)]
    request: Request,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let format = args.request.format_path().map(format_at).transpose()?;
    let (text, warning) = args.request.output(format.as_ref()).map_err(Error::new)?;
    let unread = format.iter().flat_map(Format::unread);
    unread.for_each(|it| console.warning(format_args!("not read, so perhaps broken: {it}")));
    warning.inspect(|warning| console.warning(warning));
    io::stdout().write_all(&text).map_err(Error::printing)?;
    Ok(Outcome::Passed)
}

/// `path` is a format's own file, or a problem that has one.
fn format_at(path: &Path) -> Result<Format> {
    let decoder = Decoder::default();
    let is_builtin = path.to_string_lossy().parse::<Problem>().is_ok();
    let is_plain = !is_builtin && !archive::is_archive(path) && !package::describes(path, &decoder);
    let file = if path.is_dir() { &path.join(Format::FILE_NAME) } else { path };
    let read = (!is_plain || !file.exists()).then(|| package::look_at(&decoder, None, path));
    let Some(package) = read.filter(|it| it.is_ok() || !is_plain).transpose()? else {
        return read_format(file, &decoder);
    };
    package.input_format()?.map(Ok).unwrap_or_else(|| {
        let context = Context::open(ContextOptions::default())?;
        Toolkit::new(&context, package.into(), Overrides::default()).required_format()
    })
}
