//! Each problem's families.
//!
//! What a family generates is frozen by `tests/golden.txt`. To improve one, add another.

mod asteroids;
mod surface;
mod zorder;

use crate::family::Family;
use crate::{Error, Problem};

/// Every family of `problem`.
pub fn families(problem: Problem) -> &'static [Family] {
    match problem {
        Problem::Asteroids => asteroids::FAMILIES,
        Problem::Surface => surface::FAMILIES,
        Problem::Zorder => zorder::FAMILIES,
        _ => &[],
    }
}

/// The family of `problem` that is called `name`.
pub fn family(problem: Problem, name: &str) -> Result<&'static Family, Error> {
    let all = families(problem);
    all.iter().find(|family| family.name == name).ok_or_else(|| {
        let nearest = crate::family::nearest(name, all.iter().map(|family| family.name));
        Error::UnknownFamily { problem, name: name.to_owned(), nearest }
    })
}
