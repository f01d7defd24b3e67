//! Solutions against subtasks: what each earns in each.

use super::{figures, text};
use crate::model::{SubmissionResult, Verdict};
use crate::package::unnumbered;

/// The text is safe to print.
#[derive(Default)]
pub struct SubtaskTable {
    /// The name of each group in the report, and its points.
    groups: Vec<(String, Option<f64>)>,
}

/// What one solution earns in one subtask.
pub struct Earned {
    /// `None` where it ran no case.
    pub verdict: Option<Verdict>,
    /// Its points, or else the verdict that cost it all of them.
    pub text: String,
}

impl SubtaskTable {
    /// Adds the subtasks that are new. The samples are none.
    pub fn learn(&mut self, submission: &SubmissionResult) {
        for group in &submission.groups {
            let is_samples = group.name == "sample" && group.max_score.is_none_or(|it| it == 0.0);
            if !is_samples && self.groups.iter().all(|(name, _)| *name != group.name) {
                self.groups.push((group.name.clone(), group.max_score));
            }
        }
    }

    /// One group is only the whole problem under another name.
    pub fn is_telling(&self) -> bool {
        self.groups.len() > 1
    }

    /// Each subtask's name and its points.
    pub fn titles(&self) -> Vec<[String; 2]> {
        let short = |name: &str| unnumbered(name.trim_start_matches("secret/")).to_owned();
        let title = |(name, points): &(String, Option<f64>)| {
            let is_clear = self.groups.iter().filter(|it| short(&it.0) == short(name)).count() == 1;
            let name = if is_clear { short(name) } else { name.clone() };
            [text::name(&name).into_owned(), points.map_or("-".into(), figures::score)]
        };
        self.groups.iter().map(title).collect()
    }

    pub fn row(&self, submission: &SubmissionResult) -> Vec<Earned> {
        let earned = |(name, _): &(String, _)| {
            let group = submission.groups.iter().find(|group| group.name == *name);
            let text = match group {
                None => "-".into(),
                Some(group) if group.score == 0.0 => group.verdict.code().into(),
                Some(group) => figures::score(group.score),
            };
            Earned { verdict: group.map(|group| group.verdict), text }
        };
        self.groups.iter().map(earned).collect()
    }
}
