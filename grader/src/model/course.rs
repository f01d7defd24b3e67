//! Students, and what their work is worth.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CourseSystem {
    Moodle,
    Blackboard,
    Brightspace,
    Canvas,
}

/// Whose an upload is, as far as its name and the roster tell.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    /// Without numbers, dates and file names. Canvas runs the words together: `leeann`.
    pub name: String,
    /// The roster's id. Without one: Moodle's participant or group number, Canvas's user number or
    /// anonymous id, Blackboard's user name, or Brightspace's user or group number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The course system whose id that is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub system: Option<CourseSystem>,
    /// The group that handed it in. Moodle names only its default group otherwise than a student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Only Canvas's file names and Moodle's worksheet tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<bool>,
    /// As `2025-03-01 23:59`, which sorts. Blackboard and Brightspace keep a student's every attempt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<String>,
    /// The number by which Moodle takes feedback: the participant's, or the group's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moodle_number: Option<String>,
    /// The student's line in the roster, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roster_line: Option<usize>,
    /// There is a roster, and this upload matches nobody on it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unlisted: bool,
    /// Moodle's worksheet says that the upload was never submitted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub draft: bool,
    /// Moodle's worksheet has an upload that the download lacks.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub not_downloaded: bool,
    /// The programs in the upload that belong to no problem.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unmatched_files: Vec<String>,
}

impl Identity {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// A different name for each student's row. Namesakes get their ids, or else numbers.
pub fn row_names(students: &[&Identity]) -> Vec<String> {
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    for student in students {
        *namesakes.entry(&student.name).or_default() += 1;
    }
    let names = students.iter().map(|student| match &student.id {
        Some(id) if namesakes[&*student.name] > 1 => format!("{} ({id})", student.name),
        _ => student.name.clone(),
    });
    numbered_apart(names)
}

/// The second `kim` becomes `kim (2)`.
pub fn numbered_apart(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    names.into_iter().map(|name| first_free(&name, |it| taken.insert(it.to_owned()))).collect()
}

/// The first of `name`, `name (2)`, `name (3)` and so on that `take` accepts.
pub fn first_free(name: &str, mut take: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    [name.to_owned()].into_iter().chain(numbered).find(|it| take(it)).unwrap_or_default()
}

/// How a score follows from the cases.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Credit {
    /// The problem's own: all or nothing, or by its subtasks.
    #[default]
    Score,
    /// An equal share for each secret case that passed.
    Cases,
}

impl Credit {
    pub const NAMES: [(&str, Self); 2] = [("score", Self::Score), ("cases", Self::Cases)];

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// A problem's place in an assignment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Assigned {
    /// The assignment's name.
    pub name: String,
    /// The title of the problem's column.
    pub column: String,
    /// What the problem is worth.
    pub points: f64,
}

/// What a package says of one case, beyond its data.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseNote {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtask: Option<String>,
    /// The further subtasks that it counts in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also_in: Vec<String>,
    /// The setter's advice to whoever fails it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// Whether a student may see the failure in full. The default is true for samples only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_feedback: Option<bool>,
}
