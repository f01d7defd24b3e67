//! What a source asks for, and what comes of it.

use verdikt_generator::Edit;

use crate::search::candidate::{Candidate, Recipe};

pub type Source<'a> = Box<dyn Iterator<Item = Request> + Send + 'a>;

pub enum Request {
    /// The problem's own case at this place.
    Case(usize),
    Recipe(Recipe),
    /// An edit, and the input that it is of.
    Edit(Edit, Candidate),
    /// An input that the format allows, and the name of its source.
    Listed(&'static str, Edit),
    /// An input that is known to be legal.
    Ready(Candidate),
}

#[derive(Clone)]
pub enum Made {
    Input(Candidate),
    /// It breaks a rule, or lies outside what the command line has asked for.
    Illegal,
    TooLate,
}
