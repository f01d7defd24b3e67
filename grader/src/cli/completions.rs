//! `verdikt completions`

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::exit::Outcome;
use super::help::common_flags_first;
use crate::error::{Error, Result};
use crate::report::Console;

/// Print a shell's completion script, or the manual page
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt completions bash > ~/.local/share/bash-completion/completions/verdikt
  verdikt completions --man | man -l -")]
pub struct Args {
    /// The shell to write for
    #[arg(required_unless_present = "man")]
    shell: Option<Shell>,

    /// Print the manual page instead
    #[arg(long, conflicts_with = "shell")]
    man: bool,
}

pub fn run(args: Args, _: &Console) -> Result<Outcome> {
    // `clap_complete` panics on a closed pipe, so it writes to memory.
    let mut text = Vec::new();
    match args.shell {
        Some(shell) => clap_complete::generate(shell, &mut Cli::command(), "verdikt", &mut text),
        None => manual(&mut text).map_err(Error::printing)?,
    }
    io::stdout().write_all(&text).map_err(Error::printing)?;
    Ok(Outcome::Passed)
}

/// One page, with a section for each command that holds its `--help`.
fn manual(page: &mut Vec<u8>) -> io::Result<()> {
    let mut root = common_flags_first(Cli::command()).disable_help_subcommand(true).term_width(80);
    root.build();
    let top = clap_mangen::Man::new(root.clone());
    top.render_title(page)?;
    top.render_name_section(page)?;
    top.render_synopsis_section(page)?;
    top.render_extra_section(page)?;
    for command in root.get_subcommands_mut() {
        let mut section = clap_mangen::roff::Roff::new();
        section.control("SH", [format!("verdikt {}", command.get_name()).as_str()]);
        section.control("nf", []);
        section.text([clap_mangen::roff::roman(command.render_long_help().to_string())]);
        section.control("fi", []).to_writer(page)?;
    }
    Ok(())
}
