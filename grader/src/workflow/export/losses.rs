//! What the other judge will not get, or will get in another form.

use super::config::HELPER_LIMITS;
use super::exporter::{Exporter, Target};
use crate::check::{Comparison, LineRule};
use crate::model::{MIB, show_duration, show_size, some_of};
use crate::package::Package;
use crate::problem::Problem;

/// Parts of an ICPC package that judge no submission.
const UNJUDGED_PARTS: [&str; 7] = [
    "generators",
    "solution",
    "answer_validators",
    "input_visualizer",
    "output_visualizer",
    "input.format",
    "submissions/submissions.yaml",
];
const UNWRITTEN_KEYS: [&str; 3] = ["version", "embargo_until", "allow_file_writing"];

/// The texts whose condition holds.
fn applying<const N: usize>(candidates: [(bool, &str); N]) -> Vec<String> {
    let applying = candidates.into_iter().filter(|(applies, _)| *applies);
    applying.map(|(_, text)| text.to_owned()).collect()
}

fn has_flag(package: &Package, is_meant: impl Fn(&str) -> bool) -> bool {
    let mut flags = package.cases.iter().flat_map(|case| &case.checker_args);
    !package.checking.has_programs() && flags.any(|flag| is_meant(flag))
}

impl Exporter<'_> {
    pub(super) fn name_losses_of_pairs(&mut self) {
        let package = self.package;
        let ignores_case =
            !package.checking.has_programs() && !has_flag(package, |flag| flag == "case_sensitive");
        let losses = applying([
            (
                package.checking.has_programs(),
                "the checker, so other right outputs will be rejected",
            ),
            (
                has_flag(package, |flag| flag.starts_with("float_")),
                "the tolerance for real numbers; set it in the other judge",
            ),
            (has_flag(package, Comparison::minds_spacing), "the rule that spacing counts"),
            (package.checking.io_files != (None, None), "the names of the input and output files"),
            (package.scoring.is_scored, "the scoring"),
        ]);
        losses.iter().for_each(|loss| self.bundle.warn(format!("plain pairs leave out {loss}")));
        let rest = applying([
            (true, "the cases' names, the limits"),
            (ignores_case, "the rule that letter case does not count"),
            (package.cases.iter().any(|case| case.is_sample()), "which cases are samples"),
            (!package.statements.is_empty(), "the statement"),
            (
                !package.input_validators.is_empty()
                    || package.input_format().is_ok_and(|it| it.is_some()),
                "the input validators",
            ),
            (!package.submissions.is_empty(), "the submissions"),
        ]);
        self.bundle.note(format!("plain pairs do not hold {}", rest.join(", ")));
    }

    pub(super) fn name_losses(&mut self, problem: &Problem) {
        let (package, is_kattis) = (self.package, self.target == Target::Kattis);
        let limits = package.config.get("limits");
        let has_helper_limits =
            limits.is_some_and(|limits| HELPER_LIMITS.iter().any(|key| limits.get(key).is_some()));
        let mut sources = package.submissions.iter().map(|filed| &filed.source);
        let has_overrides = sources.any(|it| it.entry_point.is_some() || it.language.is_some());
        self.bundle.warnings.extend(applying([
            (!package.languages.is_empty(), "left out `languages`, so every language is allowed there"),
            (
                self.line_rule.is_none() && has_flag(package, |flag| flag == LineRule::Breaks.flag()),
                "the default output validator does not mind line breaks, as DMOJ's checker does",
            ),
            (has_overrides, "left out the submissions' stated languages and entry points"),
            (package.grader.is_some() && !is_kattis, "left out graders/, which DOMjudge does not run"),
            (
                !is_kattis && (has_helper_limits || package.code_size.is_some()),
                "DOMjudge sets the limits of code size, compiling and validation for the whole contest",
            ),
        ]));

        let (time, memory) = (show_duration(problem.limits.time), problem.limits.memory);
        let inferred =
            format!("Kattis infers its own time limit from the submissions, in place of {time}");
        let rounded = show_size(memory.next_multiple_of(MIB));
        self.bundle.notes.extend(applying([
            (is_kattis && !package.infers_time, &inferred),
            (memory % MIB != 0, &format!("the memory limit is rounded up to {rounded}")),
            (self.line_rule.is_some(), "a checker is added that compares outputs by lines"),
            (
                !is_kattis && package.cases.iter().any(|case| !self.rules_of(case).is_empty()),
                "DOMjudge has no groups, so their --where rules are left out; the inputs meet them",
            ),
            (!package.format.is_icpc(), "the cases are numbered anew, to keep their order"),
            (!package.template.constants.is_empty(), "the constants are filled in"),
        ]));
        let left_out = self.unjudged_parts();
        if !left_out.is_empty() {
            let parts = left_out.join("; ");
            self.bundle.note(format!("left out, since judging there has no use for it: {parts}"));
        }
    }

    fn unjudged_parts(&self) -> Vec<String> {
        let package = self.package;
        let present = UNJUDGED_PARTS.iter().filter(|part| package.root.join(part).exists());
        let mut parts: Vec<_> = present.map(|part| part.to_string()).collect();
        let keys = UNWRITTEN_KEYS.iter().filter(|key| package.config.get(key).is_some());
        parts.extend(keys.map(|key| format!("`{key}`")));
        let credits = package.config.get("credits").and_then(|credits| credits.entries().ok());
        let has_more_credits =
            credits.unwrap_or_default().iter().any(|(role, _)| role.as_text() != Some("authors"));
        let has_loose_hints = package.cases.iter().any(|case| {
            case.hint.is_some() && !self.data.contains_key(&format!("{}.hint", case.data_path()))
        });
        parts.extend(applying([
            (!package.self_tests.is_empty(), "the tests of the validators and the checker"),
            (package.titles.len() > 1, "the problem's name in other languages"),
            (has_more_credits, "the credits other than the authors"),
            (has_loose_hints, "the hints in the cases' settings"),
            (package.cases.iter().any(|case| case.full_feedback.is_some()), "`full_feedback`"),
        ]));
        let is_kept = |name: &&String| {
            [".yaml", ".interaction", ".hint", ".desc"].iter().any(|ending| name.ends_with(ending))
        };
        let extras = package.other_data.iter().map(|(name, _)| name).filter(|name| !is_kept(name));
        let extras: Vec<_> = extras.map(|name| format!("data/{name}")).collect();
        if !extras.is_empty() {
            parts.push(some_of(&extras));
        }
        parts
    }
}
