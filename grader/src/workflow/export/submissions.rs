//! The filed submissions, in the folders that the legacy format has.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::exporter::{Exporter, Target};
use crate::error::Result;
use crate::judge::score::Group;
use crate::model::some_of;
use crate::package::Filed;
use crate::problem::Problem;
use crate::run::{Scheduler, Sharing, StopAt};

/// Those that `include/default/` is copied for, since the legacy format has no default.
const COMMON_LANGUAGES: [&str; 7] = ["c", "cpp", "java", "kotlin", "python3", "rust", "javascript"];

impl Exporter<'_> {
    pub(super) fn add_submissions(&mut self, problem: &Problem) -> Result<()> {
        let package = self.package;
        let (mut left_out, mut moved) = (Vec::new(), Vec::new());
        let scores = self.scores(problem)?;
        for filed in &package.submissions {
            let Some(folder) = self.folder_for(filed, scores.get(&filed.name), problem) else {
                left_out.push(&filed.name);
                continue;
            };
            let name = filed.source.path.file_name().unwrap_or_default().to_string_lossy();
            let own_folder =
                if filed.source.path.is_dir() { format!("/{name}") } else { String::new() };
            let folder = format!("submissions/{folder}{own_folder}");
            self.add_program(&folder, &filed.source)?;
            if !folder.starts_with(&format!("submissions/{}", filed.expectation.label)) {
                moved.push(format!("{} to {folder}", filed.name));
            }
            if self.target == Target::Domjudge && filed.source.path.is_dir() {
                self.list_solution_folder(folder + "/");
            }
        }
        if !moved.is_empty() {
            self.bundle.note(format!("moved {}", some_of(&moved)));
        }
        if !left_out.is_empty() {
            let names = some_of(&left_out);
            self.bundle.warn(format!("left out {names}, for which the other judge has no folder"));
        }
        self.require_for_kattis("submissions/accepted/", "an accepted submission");

        let Some(include) = &package.template.include else { return Ok(()) };
        for (name, _) in crate::package::files_of(include)? {
            let Some((language, rest)) = name.split_once('/') else { continue };
            let lacking = COMMON_LANGUAGES.into_iter().filter(|it| !include.join(it).exists());
            let languages: Vec<_> =
                if language == "default" { lacking.collect() } else { vec![language] };
            let within =
                rest.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("/{folder}"));
            if language == "default" {
                let some = languages.join(", ");
                self.bundle.note(format!(
                    "include/default/{rest} is copied for {some}, and no other language gets it"
                ));
            }
            for language in languages {
                let folder = format!("include/{language}{within}");
                self.add_files(&folder, &include.join(&name), &package.template)?;
            }
        }
        Ok(())
    }

    /// DOMjudge finds a solution of several files only through its folder's own entry.
    fn list_solution_folder(&mut self, folder: String) {
        let mut nested = self.bundle.names_in(&folder);
        nested.retain(|name| name.contains('/'));
        if !nested.is_empty() {
            let names = some_of(&nested);
            let warning =
                format!("DOMjudge submits {folder} without {names}, since it takes no subfolders");
            self.bundle.warn(warning);
        }
        self.bundle.listed_folders.insert(folder);
    }

    /// In the legacy format whatever earns a point is accepted, so where points decide the
    /// submissions that are not filed as accepted have to be judged.
    fn scores(&self, problem: &Problem) -> Result<HashMap<String, f64>> {
        let mut scores = HashMap::new();
        let rule = problem.tests.scoring.root.as_ref().and_then(Group::points);
        if self.keeps_scoring() && rule.is_some() {
            let scheduler = Scheduler::new(problem, None);
            let doubtful =
                self.package.submissions.iter().filter(|filed| !filed.expectation.is_accepted());
            let jobs = doubtful.map(|filed| scheduler.job(&filed.name, filed.source.clone()));
            let jobs = jobs.map(|job| scheduler.without_moot_cases(job, StopAt::FirstFailure));
            let jobs = jobs.collect::<Result<Vec<_>>>()?;
            scheduler.judge_all(&jobs, Sharing::InTurn, |_, result| {
                scores.insert(result.name, result.score);
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(scores)
    }

    fn folder_for(
        &self,
        filed: &Filed,
        score: Option<&f64>,
        problem: &Problem,
    ) -> Option<&'static str> {
        match filed.expectation.label.replace('-', "_").as_str() {
            _ if filed.expectation.is_accepted() => Some("accepted"),
            _ if score.is_some_and(|&score| problem.tests.scoring.is_best(score)) => None,
            _ if score.is_some_and(|&score| score > 0.0) => Some("partially_accepted"),
            "wrong_answer" | "presentation_error" => Some("wrong_answer"),
            "time_limit_exceeded" => Some("time_limit_exceeded"),
            "run_time_error" | "memory_limit_exceeded" => Some("run_time_error"),
            "partially_accepted" => self.keeps_scoring().then_some("partially_accepted"),
            _ => None,
        }
    }
}
