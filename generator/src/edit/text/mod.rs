//! Cuts of an input whose format is unknown. They are guesses, so a validator must pass them.

mod counts;
mod cuts;
mod document;
mod numbers;
mod references;
#[cfg(test)]
mod tests;

pub use cuts::text_cuts;
