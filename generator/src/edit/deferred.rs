//! An edit that is yet to be made.

/// One change to one input. Listing edits is cheap, and making one takes a pass over the input.
pub struct Edit(pub(super) Box<dyn FnOnce() -> Option<Edited> + Send>);

/// What an [`Edit`] gives.
pub struct Edited {
    /// Its text.
    pub input: Vec<u8>,
    /// The value of the format's principal size, if there is a format and it has one.
    pub size: Option<usize>,
}

impl Edit {
    /// `None` if the change does not fit, or if a format finds the result illegal.
    pub fn apply(self) -> Option<Edited> {
        (self.0)()
    }
}

impl From<Edited> for Edit {
    fn from(ready: Edited) -> Self {
        Self(Box::new(|| Some(ready)))
    }
}
