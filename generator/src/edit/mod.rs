//! From one input to another: cuts that make it simpler, and variations.
//!
//! Both are lists of the same few changes. A change is made to the values, which are then written
//! out and read again, and only a legal result is given. So a change may be hopeful, and none needs
//! to know all that a format's rules can say.

mod change;
mod cuts;
mod deferred;
mod pieces;
mod places;
mod text;
mod variations;

pub use deferred::{Edit, Edited};
pub use text::text_cuts;
