//! The public face of a format.

use std::sync::Arc;

use super::error::{FormatError, Violation};
use super::model::Model;
use super::{parse, read};
use crate::build::Roles;

/// A description of a problem's input: its layout, `where`, and its rules. Cloning is cheap.
///
/// ```
/// use verdikt_generator::Format;
///
/// let format = Format::parse("n\na[n]\nwhere\n1 <= n <= 5\n0 <= a <= 9\n")?;
/// assert_eq!(format.family("most")?.generate(3, 0)?, b"3\n9 9 9\n");
/// let violation = format.validate(b"2\n4 10\n").unwrap_err();
/// assert_eq!((violation.line, violation.column), (2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Format(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    text: String,
    added: Vec<String>,
    model: Model,
    chained: Option<Model>,
    roles: Roles,
}

impl Format {
    /// Its name at the root of a problem.
    pub const FILE_NAME: &str = "input.format";

    /// Reads the text of an `input.format`.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        Self::with_rules(text.to_owned(), Vec::new())
    }

    /// The same format with more rules, such as `n <= 10` for a subtask.
    pub fn narrowed(&self, rules: &[String]) -> Result<Self, FormatError> {
        if rules.is_empty() {
            return Ok(self.clone());
        }
        Self::with_rules(self.0.text.clone(), [&self.0.added, rules].concat())
    }

    fn with_rules(text: String, added: Vec<String>) -> Result<Self, FormatError> {
        let model = parse::parse(&text, &added)?;
        let chained = parse::with_chains(&model, &text, &added)?;
        let roles = Roles::new(&model);
        Ok(Self(Arc::new(Parts { text, added, model, chained, roles })))
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The rules that [`narrowed`](Self::narrowed) has added to the text's own.
    pub fn added_rules(&self) -> &[String] {
        &self.0.added
    }

    /// Its lines without comments or spare spaces. Formats with the same meaning give the same inputs.
    pub fn meaning(&self) -> String {
        parse::meaning(&self.0.text) + &self.0.added.join("\n")
    }

    /// Checks every byte of `input`.
    pub fn validate(&self, input: &[u8]) -> Result<(), Violation> {
        read::validate(self.model(), input)
    }

    pub(crate) fn model(&self) -> &Model {
        &self.0.model
    }

    /// The model whose spans leave room for the rules between rows.
    pub(crate) fn chained_model(&self) -> &Model {
        self.0.chained.as_ref().unwrap_or(&self.0.model)
    }

    pub(crate) fn roles(&self) -> &Roles {
        &self.0.roles
    }
}
