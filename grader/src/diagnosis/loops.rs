//! Which loop never ends. Its time may all go into an inner loop or a helper that does end.

use super::code::{Code, SourceLine};

/// The first line of the innermost loop that may go on for ever and that every stack is inside.
/// `None` if `hottest` is that loop's own work, or there is no such loop.
pub fn endless(code: &Code, stacks: &[&[SourceLine]], hottest: SourceLine) -> Option<SourceLine> {
    let loops =
        |stack: &[SourceLine]| Vec::from_iter(stack.iter().flat_map(|&at| code.loops_around(at)));
    let around = loops(stacks.iter().find(|stack| stack.first() == Some(&hottest))?);
    let all: Vec<_> = stacks.iter().map(|stack| loops(stack)).collect();
    // A sample in code that has no line may seem to be outside.
    let holds_all = |it| 20 * all.iter().filter(|own| own.contains(it)).count() >= 19 * all.len();
    let endless = around.iter().find(|it| !it.1.is_counted && holds_all(it))?;
    (code.loops_around(hottest).next() != Some(endless)).then_some(endless.0)
}
