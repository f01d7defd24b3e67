//! The subtasks that an `input.format` declares, as a package's scoring.
//!
//! A case is *filed* under the subtask whose name its folder has, and must meet that one's rules.
//! It *serves* every subtask whose rules it meets, which only its input can tell.

use verdikt_generator::{Format, Subtask};

use super::builtin::{format_text, read_format};
use super::case::TestCase;
use super::model::Package;
use super::names::unnumbered;
use super::root::Root;
use crate::error::Result;
use crate::judge::score::{Aggregation, CheckerScores, Group, Member, Points, Scoring};

/// Holds the secret cases that serve no subtask. No subtask can have a dot in its name.
const UNSCORED_GROUP: &str = "secret/no.subtask";

const OVERRULED: &str = "input.format declares the subtasks and their points, so the \
                                    scores that are stated elsewhere have no effect; remove them";

/// The package's format, if it has subtasks. A fault in such a format would change the scores, so
/// it stops the package from being read, which a fault in any other does not.
pub(super) fn declaring_format(root: &Root) -> Result<Option<Format>> {
    let path = root.file(Format::FILE_NAME).ok().flatten().filter(|path| {
        format_text(path, &root.decoder.fresh()).is_ok_and(|text| Format::declares_subtasks(&text))
    });
    path.map(|path| read_format(&path, &root.decoder)).transpose()
}

impl Package {
    /// With the subtasks of the format in `root`.
    pub(super) fn with_own_subtasks(mut self, root: &Root) -> Result<Self> {
        if self.subtask_format.is_none() {
            declaring_format(root)?.inspect(|format| self.declare_subtasks(format));
        }
        Ok(self)
    }

    /// Makes the subtasks of `format`, if it has any, the package's scoring. Until the inputs are
    /// made, each holds only the cases that are filed under it.
    pub fn declare_subtasks(&mut self, format: &Format) {
        if format.subtasks().is_empty() {
            return;
        }
        if self.scoring.is_scored && self.subtask_format.is_none() {
            self.warnings.push(format!("{}: {OVERRULED}", self.root.display()));
        }
        for case in &mut self.cases {
            let named = |folder: &str| {
                let names = format.subtasks().iter().map(|subtask| &subtask.name);
                let find = |wanted: &str| names.clone().find(|name| *name == wanted).cloned();
                find(folder).or_else(|| find(unnumbered(folder)))
            };
            let path = case.name.strip_prefix("secret/").unwrap_or(&case.name);
            case.subtask = path.rsplit('/').skip(1).find_map(named);
        }
        self.subtask_format = Some(format.clone());
        self.scoring = self.scoring_by_subtask(|case, subtask| {
            self.cases[case].is_under(&self.subtasks()[subtask])
        });
    }

    /// Those that the format declares.
    pub fn subtasks(&self) -> &[Subtask] {
        self.subtask_format.as_ref().map_or(&[], Format::subtasks)
    }

    /// Its name in reports: that of its folder in `secret/`, or of the folder that it would have.
    pub fn group_name(&self, subtask: &Subtask) -> String {
        let own = self.cases.iter().filter(|case| case.is_under(subtask));
        let mut folders = own.filter_map(|case| case.name.strip_prefix("secret/")?.split_once('/'));
        let folder = folders.find(|(folder, _)| unnumbered(folder) == subtask.name);
        format!("secret/{}", folder.map_or(&*subtask.name, |(folder, _)| folder))
    }

    /// `serves` gets the place of a case and that of a subtask. A subtask scores as its worst case.
    pub fn scoring_by_subtask(&self, serves: impl Fn(usize, usize) -> bool) -> Scoring {
        let group = |name: &str, points: f64, has: &dyn Fn(usize) -> bool| {
            let cases = self.cases.iter().enumerate().filter(|&(place, _)| has(place));
            let members = cases.map(|(_, case)| Member::case(&case.name, points)).collect();
            let scores = if points > 0.0 { CheckerScores::Capped } else { CheckerScores::Ignored };
            Group::of_points(name, Points::new(points, Aggregation::Min, scores), members)
        };
        let if_any = |group: Group| (!group.members.is_empty()).then_some(Member::Group(group));
        let subtasks = self.subtasks().iter().enumerate().map(|(place, subtask)| {
            Member::Group(group(&self.group_name(subtask), subtask.points, &|it| serves(it, place)))
        });
        let is_sample = |case: usize| self.cases[case].is_sample();
        let is_unscored =
            |case| !is_sample(case) && !(0..self.subtasks().len()).any(|it| serves(case, it));
        let secret = subtasks.chain(if_any(group(UNSCORED_GROUP, 0.0, &is_unscored))).collect();
        let total = self.subtasks().iter().map(|subtask| subtask.points).sum();
        let rule = Points::new(total, Aggregation::Sum, CheckerScores::Capped);
        let mut members = Vec::from_iter(if_any(group("sample", 0.0, &is_sample)));
        members.push(Member::Group(Group::of_points("secret", rule, secret)));
        Scoring::sum(total, CheckerScores::Capped, members)
    }
}

impl TestCase {
    pub fn is_under(&self, subtask: &Subtask) -> bool {
        self.subtask.as_ref() == Some(&subtask.name)
    }
}
