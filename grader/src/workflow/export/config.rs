//! The legacy `problem.yaml`, and DOMjudge's side files.

use serde_json::{Map, Value, json};

use super::exporter::{Exporter, Target};
use crate::error::{During, Result};
use crate::model::{KIB, MIB};
use crate::package::Node;
use crate::problem::Problem;
use crate::system::uuid;

const USUAL_OUTPUT: u64 = 8 * MIB;
pub const HELPER_LIMITS: [&str; 5] = [
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
];

/// Block style, which is all that some importers read.
pub fn to_yaml(value: &Value) -> Result<String> {
    serde_saphyr::to_string(value).during("write YAML")
}

impl Exporter<'_> {
    pub(super) fn add_config(&mut self, problem: &Problem) -> Result<()> {
        let package = self.package;
        let mut config = self.credits();
        let mut set = |key: &str, value: Value| config.insert(key.into(), value);
        set("name", package.title().into());
        let stated = package.config.get("uuid").and_then(Node::as_text).map(str::to_owned);
        set("uuid", stated.unwrap_or_else(|| uuid(blake3::hash(package.name.as_bytes()))).into());
        if self.keeps_scoring() {
            set("type", "scoring".into());
            let objective = if package.scoring.lower_is_better { "min" } else { "max" };
            set("grading", json!({"objective": objective, "show_test_data_groups": true}));
        } else if package.scoring.is_scored {
            self.bundle.warn("DOMjudge has no subtasks, so the problem is pass-fail there");
        }
        let checking = &package.checking;
        // DOMjudge passes over a `validation` with both words, and then runs no interactor.
        if checking.passes > 1 && checking.interactor.is_some() {
            set("type", "pass-fail multi-pass".into());
        }
        let words = [
            (true, "custom"),
            (checking.interactor.is_some(), "interactive"),
            (checking.passes > 1 && checking.interactor.is_none(), "multi-pass"),
            (self.has_checker_scores()? && self.keeps_scoring(), "score"),
        ];
        if checking.has_programs() || self.line_rule.is_some() {
            let words: Vec<_> = words.into_iter().filter(|it| it.0).map(|it| it.1).collect();
            set("validation", words.join(" ").into());
        }
        if let Some(rule) = self.line_rule {
            set("validator_flags", rule.flag().into());
        } else if let Some(flags) = self.common_flags().filter(|flags| !flags.is_empty()) {
            set("validator_flags", self.joined(flags)?.into());
        }
        set("limits", self.limits(problem)?);
        self.bundle.add_text("problem.yaml", to_yaml(&config.into())?);

        let seconds = problem.limits.time.as_secs_f64();
        self.bundle.add_text(".timelimit", format!("{seconds}\n"));
        if self.target == Target::Domjudge {
            self.bundle.add_text("domjudge-problem.ini", format!("timelimit = '{seconds}'\n"));
        }
        Ok(())
    }

    fn limits(&self, problem: &Problem) -> Result<Value> {
        let package = self.package;
        let mut limits = json!({
            "memory": problem.limits.memory.div_ceil(MIB),
            // Kattis infers its own limit, by these.
            "time_multiplier": package.timing.multiplier,
            "time_safety_margin": package.timing.margin,
        });
        let answers = self.data.iter().filter(|(name, _)| name.ends_with(".ans"));
        let sizes = answers.map(|(_, answer)| answer.size()).collect::<Result<Vec<_>>>()?;
        let needed = sizes.into_iter().max().map(|size| size * 2).filter(|&it| it > USUAL_OUTPUT);
        let optional = [
            ("output", problem.limits.output.or(needed).map(|size| size.div_ceil(MIB))),
            ("code", package.code_size.map(|size| size / KIB)),
            ("validation_passes", Some(package.checking.passes.into()).filter(|&it| it > 1)),
        ];
        let stated = |key| package.config.get("limits")?.get(key)?.number().ok();
        let of_helpers = HELPER_LIMITS.map(|key| (key, stated(key).map(|it| it.ceil() as u64)));
        for (key, value) in optional.into_iter().chain(of_helpers) {
            if let Some(value) = value {
                limits[key] = value.into();
            }
        }
        Ok(limits)
    }

    /// The new format's lists and maps of people and sources become plain text.
    fn credits(&self) -> Map<String, Value> {
        let config = &self.package.config;
        let names = |node: &Node| {
            let names = node.items().iter().filter_map(|it| it.get("name").unwrap_or(it).as_text());
            names.collect::<Vec<_>>().join(", ")
        };
        let authors = config.get("credits").map(|it| it.get("authors").unwrap_or(it));
        let url = config.get("source").and_then(|source| source.items().first()?.get("url"));
        let fields = [
            ("author", config.get("author").or(authors)),
            ("source", config.get("source")),
            ("source_url", config.get("source_url").or(url)),
            ("license", config.get("license")),
            ("rights_owner", config.get("rights_owner")),
            ("keywords", config.get("keywords")),
        ];
        let texts =
            fields.into_iter().filter_map(|(key, node)| Some((key.to_owned(), names(node?))));
        texts.filter(|(_, text)| !text.is_empty()).map(|(key, text)| (key, text.into())).collect()
    }
}
