//! An online-judge style grader that needs no root and no set-up.
//!
//! The interface of this crate is the `verdikt` command: its flags, exit codes and JSON.

mod check;
mod cli;
mod compile;
mod context;
mod course;
mod diagnosis;
mod error;
mod judge;
mod model;
#[cfg(test)]
mod mutations;
mod package;
mod problem;
mod report;
mod run;
mod sandbox;
mod search;
mod submission;
mod syntax;
mod system;
mod workflow;

/// Runs the `verdikt` command on this process's arguments.
///
/// Call it first thing in `main`: the sandbox starts its launchers by executing the current
/// program again.
pub fn run() -> std::process::ExitCode {
    sandbox::serve_if_launcher();
    let code = cli::run();
    compile::finish_headers();
    code
}
