//! The flags of every command that runs programs.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::exit;
use super::explain_args::ExplainArgs;
use super::problem_args::ProblemFlags;
use crate::compile::{CompileFlags, Stated, StatedValue};
use crate::context::{Context, ContextOptions};
use crate::error::Result;
use crate::model::Allowance;
use crate::system::{CodePage, interrupt};

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// How many programs run at once [default: one for each physical core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Run even if this host cannot contain programs; only for code that you trust
    #[arg(long)]
    allow_unconfined: bool,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    links: LinksArg,

    /// The file or class at which a submission starts; may be repeated [default: guessed]
    #[arg(long, value_name = "[PROGRAM=]FILE")]
    entry: Vec<StatedValue>,

    /// What runs submissions in its language: python, python2 or pypy [default: guessed]
    #[arg(long, value_name = "[PROGRAM=]NAME")]
    runtime: Vec<StatedValue>,

    /// The language standard of submissions, such as c99, c++20 or 2021; may be repeated
    /// [default: the first that compiles]
    #[arg(long, value_name = "[PROGRAM=]NAME", allow_hyphen_values = true)]
    standard: Vec<StatedValue>,

    /// More flags for the C and C++ compilers, such as '-I ~/acl -DLOCAL -std=c++20'
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    compile_flags: Option<CompileFlags>,
}

impl RunArgs {
    /// The folders that these flags open to compilers and to a problem's links.
    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.compile_flags.iter().flat_map(|flags| &flags.folders).chain(&self.links.folder)
    }

    pub fn context(&self) -> Result<Context> {
        self.open(false)
    }

    pub fn context_for(&self, flags: &ProblemFlags) -> Result<Context> {
        Ok(Context { interactor: flags.interactor(), ..self.open(flags.keep_bytes)? })
    }

    fn open(&self, keep_bytes: bool) -> Result<Context> {
        interrupt::watch(exit::INTERRUPTED)?;
        Context::open(ContextOptions {
            jobs: self.jobs.map(NonZeroUsize::get),
            allow_unconfined: self.allow_unconfined,
            encoding: self.encoding.code_page,
            keep_bytes,
            links_within: self.links.folder.clone(),
            stated: Stated {
                entries: self.entry.clone(),
                runtimes: self.runtime.clone(),
                standards: self.standard.clone(),
                compile_flags: self.compile_flags.clone().unwrap_or_default(),
            },
        })
    }
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct EncodingArg {
    /// The code page of sources, settings and zipped names that are not Unicode, such as cp949,
    /// or cp850 for a zip from Western Windows [default: guessed]
    #[arg(long = "encoding", value_name = "NAME")]
    pub code_page: Option<CodePage>,
}

#[derive(Debug, Clone, clap::Args)]
pub struct LinksArg {
    /// Let the problem's links lead into this folder, such as the contest's [default: only into
    /// the problem's own]
    #[arg(long = "links-within", value_name = "DIR", id = "links_within")]
    pub folder: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct AllowanceArg {
    /// Give slower languages the extra time and memory that this judge gives: boj
    #[arg(long = "allowance", value_name = "JUDGE", value_parser = one_of([("boj", Allowance::Boj)]))]
    pub judge: Option<Allowance>,
}

#[derive(Debug, clap::Args)]
pub struct ProgramArgs {
    /// The submission's language, when its file name does not tell
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
    #[command(flatten)]
    pub allowance: AllowanceArg,
    #[command(flatten)]
    pub explaining: ExplainArgs,
}

/// Reads one of these names, in any letter case.
pub fn one_of<T: Copy, const N: usize>(
    named: [(&'static str, T); N],
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |typed| {
        let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed));
        found.map(|it| it.1).ok_or(format!("expected {}", named.map(|it| it.0).join(" or ")))
    }
}
