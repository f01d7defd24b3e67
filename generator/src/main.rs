use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use verdikt_generator::Request;

fn main() -> ExitCode {
    let print = |(text, warning): (Vec<u8>, Option<String>)| {
        warning.inspect(|warning| eprintln!("warning: {warning}"));
        io::stdout().write_all(&text)
    };
    let failure = match Request::parse().output(None).map(print) {
        Err(error) => error.to_string(),
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => {
            format!("standard output: {error}")
        }
        Ok(_) => return ExitCode::SUCCESS,
    };
    eprintln!("error: {failure}");
    ExitCode::from(2)
}
