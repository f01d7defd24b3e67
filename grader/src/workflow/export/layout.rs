//! `data/` in the legacy format, where every folder is a group and `testdata.yaml` scores it.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::config::to_yaml;
use super::exporter::{Exporter, Target};
use crate::error::Result;
use crate::judge::score::{Aggregation, Graded, Group, Member, Points, ScoreRule};
use crate::model::is_sample;
use crate::package::TestCase;
use crate::problem::{Problem, parted};

const CASE_FILES: [&str; 5] = ["in", "ans", "interaction", "hint", "desc"];

#[derive(Default)]
struct Layout<'a> {
    /// By path within `data/`. A case may be in several groups.
    cases: BTreeMap<String, &'a TestCase>,
    /// By folder.
    settings: BTreeMap<String, Value>,
    /// The name of the scored group that each folder stands for.
    groups: HashMap<String, String>,
    /// Each case by its name, with the path that it had before the groups were rebuilt.
    origins: HashMap<&'a str, (String, &'a TestCase)>,
}

impl Exporter<'_> {
    pub(super) fn add_data(&mut self, problem: &Problem) -> Result<()> {
        let package = self.package;
        let mut layout = Layout::default();
        let width = package.cases.len().to_string().len();
        for (number, case) in (1..).zip(&package.cases) {
            let path = case.data_path();
            let (folder, name) = path.split_once('/').unwrap_or_default();
            // Other formats' names may be illegal here, or in an order that is not lexicographic.
            let legal: String =
                name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-').take(80).collect();
            let renamed = format!("{folder}/{number:0width$}-{legal}");
            layout.cases.insert(if package.format.is_icpc() { path } else { renamed }, case);
        }
        match problem.tests.scoring.root.as_ref().filter(|_| self.target == Target::Kattis) {
            Some(root @ Group { rule: ScoreRule::Graded(_), .. }) => {
                layout.keep_graded(root, self.keeps_scoring())
            }
            Some(root) if self.keeps_scoring() => layout.convert(root, package.format.is_icpc()),
            _ => {}
        }
        self.add_transcripts(&problem.toolkit, &mut layout.cases)?;
        if self.target == Target::Kattis {
            self.add_flags(&mut layout)?;
        }
        for (path, case) in &layout.cases {
            for extension in CASE_FILES {
                self.add_case_file(case, extension, format!("data/{path}.{extension}"));
            }
        }
        for (folder, settings) in &layout.settings {
            let name = format!("data/{folder}/testdata.yaml").replace("//", "/");
            self.bundle.add_text(name, to_yaml(settings)?);
        }
        Ok(())
    }

    /// The legacy format has flags only for whole folders, and the same for all input validators.
    fn add_flags(&mut self, layout: &mut Layout) -> Result<()> {
        let validators = &self.package.input_validators;
        let (mut by_folder, mut agree) = (HashMap::new(), true);
        for (path, case) in &layout.cases {
            let mut args: Vec<_> =
                validators.iter().map(|it| parted(case.args_for_validator(&it.name)).1).collect();
            args.dedup();
            agree &= args.len() <= 1;
            let own = (&case.checker_args, args.pop().unwrap_or_default());
            let folder = path.rsplit_once('/').unwrap_or_default().0;
            let own_rules = self.rules_of(case);
            let ((checker_args, validator_args), rules) =
                by_folder.entry(folder).or_insert_with(|| (own.clone(), own_rules.clone()));
            rules.retain(|rule| own_rules.contains(rule));
            if *checker_args != own.0 {
                return self.refuse("cases of one folder with different checker flags");
            }
            // A case that is repeated from an easier group also meets this group's promises.
            if *validator_args != own.1 {
                validator_args.clear();
            }
        }
        if !agree {
            return self.refuse("input validators with different arguments");
        }
        for (folder, ((_, validator_args), rules)) in &mut by_folder {
            let (package, group) = (self.package, layout.groups.get(*folder));
            let declared =
                package.subtasks().iter().find(|it| Some(&package.group_name(it)) == group);
            validator_args.extend(self.add_rules(declared.map_or(rules, |it| &it.rules))?);
        }
        let has_validator_args = by_folder.values().any(|((_, args), _)| !args.is_empty());
        for (folder, ((checker_args, validator_args), _)) in by_folder {
            let flags = [
                ("output_validator_flags", checker_args, self.common_flags().is_none()),
                ("input_validator_flags", &validator_args, has_validator_args),
            ];
            for (key, args, _) in flags.into_iter().filter(|(.., is_needed)| *is_needed) {
                layout.settings.entry(folder.to_owned()).or_default()[key] =
                    self.joined(args)?.into();
            }
        }
        Ok(())
    }
}

fn settings(rule: &Graded) -> Value {
    json!({
        "on_reject": if rule.stops_on_reject { "break" } else { "continue" },
        "grading": if rule.is_custom { "custom" } else { "default" },
        "grader_flags": rule.flags.join(" "),
        "accept_score": rule.accept_score,
        "reject_score": rule.reject_score,
        "range": format!("{} {}", rule.range.0, rule.range.1),
    })
}

impl<'a> Layout<'a> {
    fn keep_graded(&mut self, root: &Group, is_scored: bool) {
        for group in root.descendants().into_iter().chain([root]) {
            let ScoreRule::Graded(rule) = &group.rule else { continue };
            let mut settings = settings(rule);
            if let Some(settings) = settings.as_object_mut().filter(|_| !is_scored) {
                settings.retain(|key, _| !(key.ends_with("_score") || key == "range"));
            }
            self.settings.insert(group.name.clone(), settings);
        }
    }

    /// With `stops`, the first rejection ends the group. An accepted case earns `worth`.
    fn set(&mut self, folder: &str, flags: &str, stops: bool, worth: f64, most: Option<f64>) {
        // A sum of shares may come out a hair above the maximum.
        let most = most.map(|most| if most.fract() == 0.0 { most } else { most + 1e-3 });
        let (flags, range) = (vec![flags.into()], (0.0, most.unwrap_or(f64::INFINITY)));
        let rule = Graded {
            flags,
            stops_on_reject: stops,
            accept_score: worth,
            range,
            ..Graded::default()
        };
        self.settings.insert(folder.to_owned(), settings(&rule));
    }

    /// Rebuilds `secret/` so that the default grader gives the scores that `root` does.
    fn convert(&mut self, root: &Group, is_icpc: bool) {
        let origins = self.cases.iter().map(|(path, &case)| (&*case.name, (path.clone(), case)));
        self.origins = origins.collect();
        self.cases.retain(|path, _| is_sample(path));
        let secret =
            root.subgroups().find(|group| is_icpc && group.name == "secret").unwrap_or(root);
        self.set("", "ignore_sample", false, 0.0, root.points().and_then(|rule| rule.max_score));
        if !self.cases.is_empty() {
            self.set("sample", "first_error", false, 0.0, None);
        }
        self.group("secret", secret, root);
    }

    fn group(&mut self, folder: &str, group: &Group, root: &Group) {
        let Some(Points { max_score, aggregation, requires, .. }) = group.points() else { return };
        self.groups.insert(folder.to_owned(), group.name.clone());
        // A group's prerequisites are repeated in front of it, and stop it when they fail.
        let mut folder = folder.to_owned();
        if !requires.is_empty() {
            self.set(&folder, "first_error", true, 0.0, *max_score);
            let gate = format!("{folder}/1-required");
            self.set(&gate, "first_error", true, 0.0, None);
            let (groups, mut names) = (root.descendants(), requires.clone());
            // A group requires only earlier ones.
            for required in groups.iter().rev() {
                if let Some(rule) = required.points().filter(|_| names.contains(&required.name)) {
                    names.extend(rule.requires.iter().cloned());
                    self.place(&gate, &required.case_names());
                }
            }
            folder += "/2-own";
        }
        if *aggregation != Aggregation::Sum && group.subgroups().next().is_none()
            || *aggregation == Aggregation::PassFail
        {
            self.set(&folder, "first_error min", true, max_score.unwrap_or(0.0), *max_score);
            return self.place(&folder, &group.case_names());
        }
        let worth =
            |it: &Member| if let Member::Case { worth, .. } = it { Some(*worth) } else { None };
        let worths = group.members.iter().map(worth);
        let is_uniform = worths.clone().all(|it| it.is_some() && Some(it) == worths.clone().next());
        let flags = if *aggregation == Aggregation::Min {
            "first_error min"
        } else {
            "first_error accept_if_any_accepted"
        };
        let worth = worths.flatten().flatten().next().unwrap_or(0.0);
        self.set(&folder, flags, false, worth, *max_score);
        let width = group.members.len().to_string().len();
        for (number, member) in (1..).zip(&group.members) {
            let own_folder = format!("{folder}/group{number:0width$}");
            match member {
                Member::Case { name, .. } if is_uniform => self.place(&folder, &[name]),
                Member::Case { name, worth: Some(0.0) } if is_sample(name) => {}
                Member::Case { name, worth } => {
                    self.set(&own_folder, "first_error", true, worth.unwrap_or(0.0), *worth);
                    self.place(&own_folder, &[name]);
                }
                // Passing the samples alone must not count as a partial solution.
                Member::Group(group) if is_worthless_sample(group) => {}
                Member::Group(group) => self.group(&own_folder, group, root),
            }
        }
    }

    fn place(&mut self, folder: &str, names: &[&str]) {
        for (path, case) in names.iter().filter_map(|name| self.origins.get(*name)) {
            let flat = path.trim_start_matches("secret/").replace('/', "-");
            self.cases.insert(format!("{folder}/{flat}"), case);
        }
    }
}

fn is_worthless_sample(group: &Group) -> bool {
    group.points().is_some_and(|rule| rule.max_score == Some(0.0))
        && group.case_names().into_iter().all(is_sample)
}
