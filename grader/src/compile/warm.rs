//! Warm runs: a runtime is started once, and gives the program fresh state for each input.
//!
//! They are many times quicker than ordinary runs on small inputs, but they only resemble them. So
//! they may choose among inputs, and never give a verdict that anyone is shown.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::language::WarmServer;
use super::program::Program;
use crate::error::{During, Error, Result};
use crate::model::MIB;
use crate::sandbox::{Bounds, Execution, Request, Role, Sandbox, Server};
use crate::system::{Blob, Shelf};

const PYTHON_SERVER: &str = include_str!("probes/server.py");
const JAVA_SERVER: &str = include_str!("probes/VerdiktServer.java");
const JAVA_CLASS: &str = "VerdiktServer";
/// Each run has new classes, so the optimising compiler's work would be thrown away. Its loops
/// also lack the points at which a thread can be stopped.
const JAVA_FLAG: &str = "-XX:TieredStopAtLevel=1";

/// A program is given up once it has cost this many servers, and more than it has had good runs.
const MOST_LOSSES: u64 = 3;

/// Starts a server when one is needed, and another when that one is lost.
pub struct WarmProgram {
    sandbox: Sandbox,
    program: Program,
    role: Role,
    /// With the memory and the stack that it was started for.
    server: Option<(Server, [u64; 2])>,
    kept: u64,
    lost: u64,
}

impl WarmProgram {
    pub fn new(sandbox: &Sandbox, program: &Program, role: Role) -> Self {
        let (sandbox, program) = (sandbox.clone(), program.clone());
        Self { sandbox, program, role, server: None, kept: 0, lost: 0 }
    }

    /// `None` if it takes an ordinary run to learn what the program does.
    pub fn run(&mut self, request: &Request) -> Result<Option<Execution>> {
        if !self.program.can_run_warm() || (self.lost >= MOST_LOSSES && self.lost > self.kept) {
            return Ok(None);
        }
        let sizes = [request.bounds.memory, request.bounds.stack];
        let server = match self.server.take().filter(|(_, own)| *own == sizes) {
            Some((server, _)) => Ok(Some(server)),
            None => self.start(request.bounds),
        };
        let mut server = match server {
            Ok(Some(server)) => server,
            Err(error) if !error.is_isolated() => return Err(error),
            _ => {
                self.lost += MOST_LOSSES;
                return Ok(None);
            }
        };
        let run = server.run(request)?;
        if run.is_some() && server.is_reusable() {
            self.server = Some((server, sizes));
            self.kept += 1;
        } else {
            self.lost += 1;
        }
        Ok(run)
    }

    /// The server takes the program's place in the usual command, and so has the same options.
    fn start(&self, bounds: Bounds) -> Result<Option<Server>> {
        let (mut access, mut command) =
            (self.program.access(self.role), self.program.command(bounds));
        let Some(entry) = command.argv.pop() else { return Ok(None) };
        match self.program.row().warm_server {
            WarmServer::None => return Ok(None),
            WarmServer::Python => command.argv.extend(["-c", PYTHON_SERVER].map(OsString::from)),
            WarmServer::Java => {
                let mut from_flag = command.argv.iter_mut().skip_while(|word| *word != "-cp");
                let Some(class_path) = from_flag.nth(1) else { return Ok(None) };
                let classes = self.java_server()?;
                class_path.extend([":".as_ref(), classes.as_os_str()]);
                access.readable.push(classes);
                command.argv.extend([JAVA_FLAG, JAVA_CLASS].map(OsString::from));
                command.argv.push(self.program.folder().into());
            }
        }
        command.argv.push(entry);
        Server::start(&self.sandbox, access, command)
    }

    /// The folder of its classes, which are compiled once for each JDK.
    fn java_server(&self) -> Result<PathBuf> {
        let (cache, tools) = self.program.origin();
        let digest = blake3::keyed_hash(tools.as_bytes(), JAVA_SERVER.as_bytes());
        cache.get_or_make(Shelf::Programs, digest, |draft| self.compile_java_server(draft))?;
        Ok(cache.files(Shelf::Programs, digest))
    }

    fn compile_java_server(&self, into: &Path) -> Result<()> {
        let source = format!("{JAVA_CLASS}.java");
        let words = self.program.row().compile.iter().map(|it| it.replace("{sources}", &source));
        let bounds = Bounds::for_helper(Duration::from_secs(60), 2048 * MIB, MIB);
        let command = self.program.tool_command(&words.collect::<Vec<_>>(), bounds);
        let mut jail = self.sandbox.jail(&self.program.access(Role::Helper))?;
        jail.put(source.as_ref(), &JAVA_SERVER.as_bytes().to_vec().into())?;
        let run = jail.run(&command, &Blob::default())?;
        if run.facts.code() != Some(0) {
            return Err(Error::Toolchain(format!("{source} does not compile: {}", run.stderr)));
        }
        for entry in fs::read_dir(jail.scratch()).at("read", jail.scratch())?.flatten() {
            if let Some(file) = jail.file(entry.file_name().as_ref()) {
                Blob::File(file).save(&into.join(entry.file_name()))?;
            }
        }
        Ok(())
    }
}
