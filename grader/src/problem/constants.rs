//! The numbers in programs that are worth trying in an input.

use std::collections::HashSet;

use super::toolkit::Toolkit;
use crate::compile::Program;
use crate::error::Result;
use crate::package::Invocation;
use crate::syntax::Syntax;

/// Small random inputs are full of the numbers below this.
const LEAST: u128 = 10;
const MOST_OF_A_PROGRAM: usize = 24;

impl Toolkit {
    /// Those of `program` and of `reference`, without repeats and the most promising first.
    pub fn constants(
        &self,
        program: Option<&Program>,
        reference: Option<&Invocation>,
    ) -> Result<Vec<i128>> {
        let reference = reference.and_then(Invocation::source);
        let reference = reference.map(|source| self.maker.runner.helper(source)).transpose()?;
        let (mut constants, mut seen) = (Vec::new(), HashSet::new());
        for program in program.into_iter().chain(reference.as_ref().map(|it| &it.program)) {
            let texts = program.own_files().iter().map(|(name, _)| program.text_of(name));
            let trees = texts.filter_map(|text| Syntax::parse(program.row().grammar, &text));
            let numbers = trees.flat_map(|tree| tree.numbers());
            let new =
                numbers.filter(|number| number.unsigned_abs() >= LEAST && seen.insert(*number));
            constants.extend(new.take(MOST_OF_A_PROGRAM));
        }
        Ok(constants)
    }
}
