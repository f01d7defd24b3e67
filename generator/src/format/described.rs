//! The public face of a format.

use std::sync::{Arc, OnceLock};

use super::error::{FormatError, Violation};
use super::model::Model;
use super::parse::subtasks::{self, Subtask};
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
    /// Where the subtasks start in `text`, or its length.
    rules_end: usize,
    subtasks: Vec<Subtask>,
    /// This format within each subtask, since a search asks for it with every input.
    narrowings: Vec<OnceLock<Result<Format, FormatError>>>,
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
        let format = Self::with_rules(text.to_owned(), Vec::new())?;
        format.subtasks().iter().try_for_each(|subtask| format.within(subtask).map(drop))?;
        Ok(format)
    }

    /// Whether `text` sets out to declare subtasks, even if it does not parse.
    pub fn declares_subtasks(text: &str) -> bool {
        !subtasks::split(text).is_ok_and(|(_, subtasks)| subtasks.is_empty())
    }

    /// In the order of the text.
    pub fn subtasks(&self) -> &[Subtask] {
        &self.0.subtasks
    }

    /// The same format with the rules of one of its subtasks.
    pub fn within(&self, subtask: &Subtask) -> Result<Self, FormatError> {
        if subtask.rules.is_empty() {
            // Keeping it would make the format own itself.
            return Ok(self.clone());
        }
        let place = self.subtasks().iter().position(|own| own == subtask);
        let narrow = || self.narrowed(&subtask.rules);
        let kept = |place: usize| self.0.narrowings[place].get_or_init(narrow).clone();
        place.map_or_else(narrow, kept).map_err(|whole| {
            // The fault is put on the first rule that the earlier ones cannot be joined with.
            let mut faults = subtask.lines.iter().enumerate().filter_map(|(last, &line)| {
                Some((line, self.narrowed(&subtask.rules[..=last]).err()?))
            });
            let (line, fault) = faults.next().unwrap_or((0, whole));
            FormatError::new(line, format_args!("in the subtask {}: {fault}", subtask.name))
        })
    }

    /// The same format with the rules of the subtask of this name.
    pub fn within_named(&self, name: &str) -> Result<Self, FormatError> {
        self.within(self.subtask_named(name)?)
    }

    /// The error lists the names that there are.
    pub fn subtask_named(&self, name: &str) -> Result<&Subtask, FormatError> {
        let names: Vec<_> = self.subtasks().iter().map(|it| it.name.as_str()).collect();
        let cause = match names.iter().position(|own| *own == name) {
            Some(place) => return Ok(&self.subtasks()[place]),
            None if names.is_empty() => "the format declares none".into(),
            None => format!("the format has {}", names.join(", ")),
        };
        Err(FormatError::new(0, format_args!("there is no subtask {name}; {cause}")))
    }

    /// The same format with more rules, such as `n <= 10` for a subtask.
    pub fn narrowed(&self, rules: &[String]) -> Result<Self, FormatError> {
        if rules.is_empty() {
            return Ok(self.clone());
        }
        Self::with_rules(self.0.text.clone(), [&self.0.added, rules].concat())
    }

    fn with_rules(text: String, added: Vec<String>) -> Result<Self, FormatError> {
        let (rules_end, subtasks) = match text.len() {
            ..=parse::LONGEST_FORMAT => subtasks::split(&text)?,
            // The parser refuses it.
            too_long => (too_long, Vec::new()),
        };
        let model = parse::parse(&text[..rules_end], &added)?;
        let chained = parse::with_chains(&model, &text[..rules_end], &added)?;
        let roles = Roles::new(&model);
        let narrowings = vec![OnceLock::new(); subtasks.len()];
        let parts = Parts { text, rules_end, subtasks, narrowings, added, model, chained, roles };
        Ok(Self(Arc::new(parts)))
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Its text with the added rules among its own, to be saved as a file.
    pub fn file_text(&self) -> String {
        let (whole, subtasks) = self.0.text.split_at(self.0.rules_end);
        let lines = whole.lines().chain(self.0.added.iter().map(String::as_str));
        lines.chain(subtasks.lines()).map(|line| format!("{line}\n")).collect()
    }

    /// The Markdown of a statement: its Input section, `output`, its constraints and its subtasks.
    pub fn statement(&self, output: &str) -> Result<String, FormatError> {
        let [input, rest] =
            parse::statement(self.text_before_subtasks(), &self.0.added, self.subtasks())?;
        Ok(format!("{input}\n{output}\n{rest}"))
    }

    fn text_before_subtasks(&self) -> &str {
        &self.0.text[..self.0.rules_end]
    }

    /// The rules that [`narrowed`](Self::narrowed) has added to the text's own.
    pub fn added_rules(&self) -> &[String] {
        &self.0.added
    }

    /// Its lines without comments or spare spaces. Formats with the same meaning give the same inputs.
    pub fn meaning(&self) -> String {
        // Points change no input, so they are left out.
        let subtask = |it: &Subtask| format!("\nsubtask {}\n{}", it.name, it.rules.join("\n"));
        let subtasks: String = self.subtasks().iter().map(subtask).collect();
        parse::meaning(self.text_before_subtasks()) + &self.0.added.join("\n") + &subtasks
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
