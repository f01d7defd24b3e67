//! One value of a YAML file, and typed ways to read it.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::model::{nearest, with_constants};
use crate::package::recipe::Invocation;

#[derive(Debug, Clone)]
pub struct Node {
    pub(super) file: Arc<Path>,
    pub(super) line: usize,
    pub(super) value: Value,
}

/// Collections are shared, which makes an alias cheap.
#[derive(Debug, Clone)]
pub(super) enum Value {
    Null,
    Scalar { text: Arc<str>, is_plain: bool },
    List(Arc<[Node]>),
    Map(Arc<[(Node, Node)]>),
}

impl Node {
    /// What a file that is absent says.
    pub fn nothing(file: &Path) -> Self {
        Self { file: file.into(), line: 1, value: Value::Null }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(self.remark(cause))
    }

    pub fn remark(&self, text: impl Display) -> String {
        format!("{}:{}: {text}", self.file.display(), self.line)
    }

    /// An error that says what was expected here and what was found.
    pub fn expected(&self, what: impl Display) -> Error {
        let found = match &self.value {
            Value::Null => "nothing".into(),
            Value::Scalar { text, .. } => format!("`{text:.60}`"),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a map".into(),
        };
        self.error(format_args!("expected {what}, but found {found}"))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.value, Value::Scalar { is_plain: false, .. })
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Scalar { text, .. } = &self.value { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Node]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    /// The value of `key`, even an empty one. Of repeated keys the last counts.
    pub fn entry(&self, key: &str) -> Option<&Node> {
        let mut entries = self.entries().unwrap_or_default().iter();
        entries.rfind(|(name, _)| name.as_text() == Some(key)).map(|(_, value)| value)
    }

    /// The value of `key`, unless it is left empty.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).filter(|value| !value.is_null())
    }

    pub fn required(&self, key: &str) -> Result<&Node> {
        self.get(key).ok_or_else(|| self.error(format_args!("there is no `{key}` here; add it")))
    }

    /// The [items](Self::items) of `key`, which are none if it is absent.
    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Self::items)
    }

    /// The value of `key`, as `convert` reads it.
    pub fn field<'a, T>(
        &'a self,
        key: &str,
        convert: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.entries()?;
        self.get(key).map(convert).transpose()
    }

    pub fn entries(&self) -> Result<&[(Node, Node)]> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            Value::Null => Ok(&[]),
            _ => Err(self.expected("lines of the form `key: value`")),
        }
    }

    /// The items of a list. Anything else stands for a list of itself.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            Value::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.expected("text"))
    }

    pub fn string(&self) -> Result<String> {
        self.text().map(str::to_owned)
    }

    /// A list of texts, or one text that is split at spaces.
    pub fn words(&self) -> Result<Vec<String>> {
        match self.as_text() {
            Some(text) => Ok(text.split_whitespace().map(str::to_owned).collect()),
            None => self.items().iter().map(Self::string).collect(),
        }
    }

    /// Like [`Self::words`], but quotes keep words together, as they do in DOMjudge.
    pub fn arguments(&self) -> Result<Vec<String>> {
        let quoted = self.as_text().filter(|text| text.contains(['"', '\'']));
        quoted.and_then(Invocation::words).map_or_else(|| self.words(), Ok)
    }

    pub fn number(&self) -> Result<f64> {
        let number = self.as_text().and_then(|text| text.replace('_', "").parse::<f64>().ok());
        number.filter(|number| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    /// The text as `parse` reads it. `what` says what is expected, if it cannot.
    pub fn parsed<T>(&self, parse: fn(&str) -> Result<T, String>, what: &str) -> Result<T> {
        parse(self.text()?).map_err(|_| self.expected(what))
    }

    pub fn points(&self) -> Result<f64> {
        let points = self.number().ok().filter(|points| (0.0..1e12).contains(points));
        points.ok_or_else(|| self.expected("points, from 0 up"))
    }

    /// A name for a file in a submission's working folder.
    pub fn file_name(&self) -> Result<&str> {
        let name =
            self.as_text().filter(|name| !name.contains(['/', '\0']) && !name.starts_with('.'));
        name.ok_or_else(|| self.expected("a file name without folders"))
    }

    pub fn integer(&self, range: std::ops::RangeInclusive<i64>) -> Result<i64> {
        let number = self.as_text().and_then(|text| text.parse().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn yes_or_no(&self) -> Result<bool> {
        self.choice(&[("true", true), ("false", false), ("yes", true), ("no", false)])
    }

    /// The meaning of whichever of `choices` is written here.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.as_text().unwrap_or_default();
        let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            self.expected(format_args!("one of {}", words.join(", ")))
        })
    }

    /// A warning for each key of this map that is repeated, or is not among the words of `known`.
    pub fn unknown_keys(&self, known: &str) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let mut warnings = Vec::new();
        for (key, _) in self.entries().unwrap_or_default() {
            let name = key.as_text().unwrap_or_default();
            if !seen.insert(name) {
                warnings
                    .push(key.remark(format_args!("`{name}` is repeated; the last one counts")));
            } else if !known.split_whitespace().any(|word| word == name) {
                let remedy = nearest(name, known.split_whitespace())
                    .map_or("remove it".into(), |word| format!("did you mean `{word}`?"));
                let finding = format!("the key `{name}` is not supported and is ignored; {remedy}");
                warnings.push(key.remark(finding));
            }
        }
        warnings
    }

    /// A copy with each `{{name}}` replaced.
    pub fn with_constants(&self, constants: &[(String, String)]) -> Self {
        let filled = |node: &Self| node.with_constants(constants);
        let value = match &self.value {
            Value::Null => Value::Null,
            Value::Scalar { text, is_plain } => {
                Value::Scalar { text: with_constants(text, constants).into(), is_plain: *is_plain }
            }
            Value::List(items) => Value::List(items.iter().map(filled).collect()),
            Value::Map(entries) => Value::Map(
                entries.iter().map(|(key, value)| (key.clone(), filled(value))).collect(),
            ),
        };
        Self { value, ..self.clone() }
    }

    /// This node as YAML in flow style, which needs no indentation.
    pub fn to_yaml(&self) -> String {
        let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"_.+-/ ".contains(&byte);
        match &self.value {
            Value::Null => "null".into(),
            Value::Scalar { text, is_plain: true } if text.bytes().all(is_safe) => text.to_string(),
            Value::Scalar { text, .. } => serde_json::Value::from(&**text).to_string(),
            Value::List(items) => {
                format!("[{}]", items.iter().map(Self::to_yaml).collect::<Vec<_>>().join(", "))
            }
            Value::Map(_) => format!("{{{}}}", self.yaml_entries().join(", ")),
        }
    }

    /// This map as the text of a file.
    pub fn to_file(&self) -> String {
        self.yaml_entries().into_iter().map(|entry| entry + "\n").collect()
    }

    fn yaml_entries(&self) -> Vec<String> {
        let entries = self.entries().unwrap_or_default().iter();
        entries.map(|(key, value)| format!("{}: {}", key.to_yaml(), value.to_yaml())).collect()
    }
}
