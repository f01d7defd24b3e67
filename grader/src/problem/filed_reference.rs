//! A reference solution that the package also files as a submission. It makes answers under a
//! submission's conditions, so that the same runs can set the time limit and count as its judging.

use std::sync::Arc;

use super::helper::Helper;
use crate::compile::{Build, Source};
use crate::context::Context;
use crate::error::Result;
use crate::judge::ReferenceRun;
use crate::model::Limits;
use crate::sandbox::{Bounds, Role};
use crate::system::Blob;

pub struct FiledReference {
    pub helper: Helper,
    limits: Limits,
}

impl FiledReference {
    /// `None` if `filed` does not compile as a submission.
    /// `bounds` give its time and output, and `limits` its memory and stack.
    pub fn build(
        context: &Context,
        filed: &Source,
        limits: Limits,
        bounds: Bounds,
    ) -> Result<Option<Arc<Self>>> {
        let Build::Ready(program) = context.compiler.build(filed)? else { return Ok(None) };
        let bounds = Bounds { memory: limits.memory, stack: program.stack_size(&limits), ..bounds };
        let helper = Helper::new(context, program, bounds, Role::Contestant);
        Ok(Some(Arc::new(Self { helper, limits })))
    }

    /// `None` if the run did not end well, as when it needs more than a submission may have.
    pub fn answer(&self, input: &Blob, args: &[String]) -> Result<Option<(Blob, ReferenceRun)>> {
        let (run, program) = (self.helper.run(args, input)?, &self.helper.program);
        let most_memory = self.limits.memory + program.memory_overhead(self.limits.memory);
        // A thread may overflow its stack and die, while the program still exits with 0.
        if run.facts.code() != Some(0)
            || run.facts.memory > most_memory
            || program.runtime_error(&run).is_some()
        {
            return Ok(None);
        }
        let figures = ReferenceRun {
            program: *program.digest().as_bytes(),
            memory_limit: self.limits.memory,
            stack_limit: self.limits.stack,
            cpu: run.facts.cpu,
            wall: run.facts.wall,
            memory: run.facts.memory,
        };
        Ok(Some((run.stdout, figures)))
    }
}
