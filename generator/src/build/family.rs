//! A format's families: one shape, or several joined by `+`.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::attempts::{Attempts, Generated};
use crate::format::Format;
use crate::format::model::VarId;
use crate::shapes::{Effect, Need, Shape, Style, catalogue, chosen};
use crate::{Error, family::nearest};

/// Whether an answer can be planted is found out on inputs of this size.
const TRIAL_SIZE: usize = 20;

/// Inputs of one shape for a [`Format`]. Cloning is cheap.
#[derive(Debug, Clone)]
pub struct FormatFamily {
    format: Format,
    style: Style,
}

impl Format {
    /// A family for each single shape that fits, `random` first. Later releases may add some.
    pub fn families(&self) -> Vec<FormatFamily> {
        let styles = self.fitting().map(|shape| Style { shapes: vec![shape] });
        styles.map(|style| FormatFamily { format: self.clone(), style }).collect()
    }

    /// Those of the [`families`](Self::families) that are [suitable](FormatFamily::is_suitable).
    pub fn suitable_families(&self) -> Vec<FormatFamily> {
        self.families().into_iter().filter(FormatFamily::is_suitable).collect()
    }

    /// The family that is called `name`: one shape, or several joined by `+`, as in `path+most`.
    pub fn family(&self, name: &str) -> Result<FormatFamily, Error> {
        let mut style = Style::default();
        for part in name.split('+') {
            let Some(shape) = self.fitting().find(|shape| shape.name == part) else {
                let fault = if catalogue().any(|shape| shape.name == part) {
                    "does not fit this format"
                } else {
                    "is not a shape"
                };
                let guess = nearest(part, self.fitting().map(|shape| shape.name));
                let guess = guess.map(|name| format!("did you mean {name}? ")).unwrap_or_default();
                return Err(Error::Usage(format!(
                    "{part:?} {fault}; {guess}--list names those that fit"
                )));
            };
            if let Some(rival) = style.shapes.iter().find(|other| other.rivals(shape)) {
                return Err(Error::Usage(format!(
                    "{} and {part} decide the same thing; keep one of them",
                    rival.name
                )));
            }
            style.shapes.push(shape);
        }
        Ok(FormatFamily { format: self.clone(), style })
    }

    /// Two numbers side by side may as well be a key and its value.
    pub(super) fn has_coordinates(&self) -> bool {
        let (model, roles) = (self.model(), self.roles());
        let initial = |var: VarId| model.vars[var].name.to_lowercase().chars().next();
        let mut pairs = (0..model.scopes.len())
            .filter_map(|scope| roles.point(model, &Vec::from_iter(model.chosen_vars(scope))));
        roles.has(Need::Points) || pairs.any(|pair| pair.map(initial) == [Some('x'), Some('y')])
    }

    pub(super) fn fitting(&self) -> impl Iterator<Item = &'static Shape> + Clone {
        self.roles().fitting.iter().copied()
    }

    /// The sizes of every family. The largest is the bound of the format's principal size.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        1..=usize::try_from(self.roles().largest).unwrap_or(usize::MAX)
    }

    /// The largest of the [`sizes`](Self::sizes) for which the rules between rows leave room.
    pub fn full_size(&self) -> usize {
        let most = self.roles().principal.map(|var| self.chained_model().spans[var].hi.max(1));
        most.and_then(|most| usize::try_from(most).ok()).unwrap_or(*self.sizes().end())
    }

    /// What a size sets, such as `n`. `None` when it scales the digits of the numbers instead.
    pub fn size_name(&self) -> Option<String> {
        self.roles().principal.map(|var| self.model().label(var))
    }
}

impl FormatFamily {
    /// The name used on command lines and in test plans.
    pub fn name(&self) -> String {
        self.style.shapes.iter().map(|shape| shape.name).collect::<Vec<_>>().join("+")
    }

    /// The mistakes that these inputs expose, as a phrase that follows the word "catches".
    pub fn catches(&self) -> String {
        self.style.shapes.iter().map(|shape| shape.catches).collect::<Vec<_>>().join("; ")
    }

    /// The text of what [`build`](Self::build) gives.
    pub fn generate(&self, size: usize, seed: u64) -> Result<Vec<u8>, Error> {
        self.build(size, seed).map(|generated| generated.input)
    }

    /// One legal input, with the size and the shape that it reached. A size below the least legal
    /// one gives that. An input that would take over a minute, or over 2 GiB, is refused.
    pub fn build(&self, size: usize, seed: u64) -> Result<Generated, Error> {
        self.build_within(size, seed, Duration::MAX)
    }

    /// The same input, or [`Error::OutOfTime`] if it takes longer than `time`.
    pub fn build_within(&self, size: usize, seed: u64, time: Duration) -> Result<Generated, Error> {
        let sizes = self.format.sizes();
        if !sizes.contains(&size) {
            return Err(Error::Size { family: self.style.shapes[0].name, size, sizes });
        }
        let mut made = Attempts::new(&self.format, &self.style, size, seed, time).best()?;
        if let Some(plant) = chosen!(self.style, Plant) {
            match self.format.planted(plant, &made.input, seed) {
                Some(input) => made.input = input,
                None => made.has_shape = false,
            }
        }
        Ok(made)
    }

    /// Whether its shapes mean something for this format. One that does not can still be named,
    /// since stored plans may name it, but it is neither listed nor chosen.
    pub fn is_suitable(&self) -> bool {
        let size = self.format.full_size().min(TRIAL_SIZE);
        self.style.shapes.iter().all(|shape| match shape.effect {
            Effect::Points(_) => self.format.has_coordinates(),
            Effect::Plant(_) => {
                (0..4).any(|seed| self.build(size, seed).is_ok_and(|made| made.has_shape))
            }
            _ => true,
        })
    }
}
