//! Decides whether an output is right: by tokens, or by the problem's own programs.

mod checker;
mod compare;
mod comparison;
mod convention;
mod drawing;
mod explain;
mod invisible;
mod lines;
mod pieces;
mod points;
mod prompts;
#[cfg(test)]
mod tests;
mod window;
mod wrong_outputs;

pub use checker::{Checker, Checkers, HelperLimits, JailedChecker, Ruling, traceback_cause};
pub use comparison::Comparison;
pub use convention::Convention;
pub use drawing::is_drawing;
pub use explain::{rejection, token_digest};
pub use invisible::spelled_out;
pub use lines::LineRule;
pub use prompts::PossibleAnswers;
pub use window::Window;
pub use wrong_outputs::{malformed_outputs, wrong_outputs};
