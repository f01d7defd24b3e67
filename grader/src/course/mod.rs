//! What a teacher brings besides problems and uploads: an assignment and a roster.

mod assignment;
mod canvas;
mod columns;
pub mod credit;
mod grade_column;
mod matching;
mod roster;
mod row;
mod sheet;
#[cfg(test)]
mod testing;
mod workbook;

pub use assignment::{Assignment, Task};
pub use grade_column::{Filled, GradeColumn, Lock};
pub use matching::{Seat, seat};
pub use roster::Roster;
