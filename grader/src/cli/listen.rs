//! `verdikt listen`

use std::path::PathBuf;

use super::exit::Outcome;
use crate::error::{During, Result};
use crate::report::{Console, text};
use crate::workflow::listen::{Received, bind, receive};

/// Write a folder for each problem that Competitive Companion sends
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt listen
  verdikt listen contest/ --port 10045")]
pub struct Args {
    /// Where the problems' folders go
    #[arg(value_name = "DIR", default_value = ".")]
    within: PathBuf,

    /// A port of localhost [default: the first free one of the extension's, starting with 10043]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let listener = bind(args.port)?;
    std::fs::create_dir_all(&args.within).at("create", &args.within)?;
    let address = listener.local_addr().during("listen")?;
    console.line(format_args!("listening on {address}; press Competitive Companion's plus on a problem or a contest. Ctrl-C ends it"))?;
    let name = |folder: PathBuf| text::name(&folder.to_string_lossy()).into_owned();
    loop {
        match receive(&listener, &args.within)? {
            Received::Written { folder, samples, is_interactive } => {
                let (folder, samples) = (name(folder), text::count(samples, "sample"));
                let need = is_interactive.then_some("; it is interactive, and needs an interactor");
                console
                    .line(format_args!("wrote {folder}, with {samples}{}", need.unwrap_or("")))?;
            }
            Received::AlreadyThere(folder) => {
                console.line(name(folder) + " is there already, and is left as it is")?;
            }
            Received::Refused(cause) => console.warning(format!("a request was refused: {cause}")),
        }
    }
}
