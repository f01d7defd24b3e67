//! The samples of an interactive problem, whose inputs must not reach the teams.

use std::collections::BTreeMap;

use super::exporter::Exporter;
use crate::error::Result;
use crate::model::is_sample;
use crate::package::TestCase;
use crate::problem::Toolkit;

/// Where their inputs are still judged.
const HIDDEN: &str = "secret/examples";

impl<'a> Exporter<'a> {
    /// Leaves only transcripts in `sample/`. `cases` are by their paths within `data/`.
    pub(super) fn add_transcripts(
        &mut self,
        toolkit: &Toolkit,
        cases: &mut BTreeMap<String, &'a TestCase>,
    ) -> Result<()> {
        let is_written = |name: &String| name.ends_with(".interaction") && is_sample(name);
        for (name, talk) in self.data.iter().filter(|(name, _)| is_written(name)) {
            self.bundle.add(format!("data/{name}"), talk.clone());
        }
        if self.package.checking.interactor.is_none() {
            return Ok(());
        }
        let samples: BTreeMap<_, _>;
        (samples, *cases) =
            std::mem::take(cases).into_iter().partition(|(path, _)| is_sample(path));
        for (path, case) in &samples {
            if self.data.remove(&format!("{}.interaction", case.data_path())).is_none() {
                match toolkit.transcript(case) {
                    Ok(talk) => self.bundle.add(format!("data/{path}.interaction"), talk),
                    Err(error) if error.is_isolated() => {
                        self.bundle.warn(self.package.localise(&error.to_string()));
                    }
                    Err(error) => return Err(error),
                }
            }
            // Among scored groups, one more would change the points.
            if !self.keeps_scoring() {
                cases.insert(path.replacen("sample", HIDDEN, 1), case);
            }
        }
        if !samples.is_empty() {
            let inputs = match self.keeps_scoring() {
                true => "are left out unless a subtask has them".into(),
                false => format!("are judged in data/{HIDDEN}"),
            };
            self.bundle.note(format!("the samples are transcripts; their inputs {inputs}"));
        }
        Ok(())
    }
}
