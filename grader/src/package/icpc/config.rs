//! `problem.yaml`, in both versions' spellings.

use crate::error::Result;
use crate::package::filing::FilingRules;
use crate::package::model::Package;
use crate::package::yaml::Node;

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url \
    license rights_owner embargo_until keywords limits validation validator_flags grading scoring \
    languages allow_file_writing constants libraries validator";

pub struct Config {
    pub filing_rules: FilingRules,
    pub is_scoring: bool,
    pub is_interactive: bool,
    pub is_multi_pass: bool,
    /// What `validation` says, if it is there.
    pub is_custom: Option<bool>,
    pub must_score: bool,
    pub validator_flags: Vec<String>,
    pub flags_line: Option<Node>,
    /// `grading`, which old packages also used for every group's settings.
    pub grading: Option<Node>,
    /// For pointing at the line that asks for a validator.
    pub validation: Node,
}

impl Config {
    pub fn read(document: &Node) -> Result<Self> {
        let versions = [
            ("legacy", FilingRules::Legacy),
            ("legacy-icpc", FilingRules::Legacy),
            ("2025-09", FilingRules::Current),
            ("2023-07-draft", FilingRules::Draft),
            ("2023-07", FilingRules::Draft),
        ];
        let version = document.field("problem_format_version", |it| it.choice(&versions))?;
        let kinds =
            words(document, "type", "pass-fail scoring interactive multi-pass submit-answer")?;
        let mut validation =
            words(document, "validation", "default custom interactive score multi-pass")?;
        // The oldest packages have one key for both `validation` and `validator_flags`.
        let oldest = document.get("validator").filter(|it| it.as_text() != Some("default"));
        let flags_line = document.get("validator_flags").or(oldest);
        let mut validator_flags = flags_line.map_or(Ok(Vec::new()), Node::arguments)?;
        if oldest.is_some() && validator_flags.first().is_some_and(|word| word == "custom") {
            validation.push(validator_flags.remove(0));
        }
        let says = |word: &str| kinds.iter().chain(&validation).any(|it| it == word);
        let line = document.get("validation").or(document.get("type")).unwrap_or(document);
        if says("submit-answer") {
            let cause = "submit-answer problems are not supported; verdikt judges programs";
            return Err(line.error(cause));
        }
        Ok(Self {
            filing_rules: version.unwrap_or(FilingRules::Legacy),
            is_scoring: says("scoring"),
            is_interactive: says("interactive"),
            is_multi_pass: says("multi-pass"),
            is_custom: (!validation.is_empty()).then(|| !says("default")),
            must_score: says("score"),
            validator_flags,
            flags_line: flags_line.cloned(),
            grading: document.get("grading").or(document.get("scoring")).cloned(),
            validation: line.clone(),
        })
    }
}

/// The words under `key`, each of which must be `known`.
fn words(document: &Node, key: &str, known: &str) -> Result<Vec<String>> {
    let Some(node) = document.get(key) else { return Ok(Vec::new()) };
    let words = if node.is_map() {
        // One draft wrote `validation: {interactive: true}`.
        let chosen = node.entries()?.iter().filter(|(_, value)| value.as_text() == Some("true"));
        let respelled =
            |key: &str| key.replace("scoring", "score").replace("multipass", "multi-pass");
        chosen.map(|(key, _)| key.text().map(respelled)).collect::<Result<_>>()?
    } else {
        node.words()?.iter().map(|word| word.to_lowercase()).collect::<Vec<_>>()
    };
    let unknown = words.iter().find(|word| !known.split(' ').any(|it| it == *word));
    let Some(word) = unknown else { return Ok(words) };
    Err(node.error(format_args!("`{word}` is unknown here; use {}", known.replace(' ', ", "))))
}

/// Fills in what needs no other file: titles, languages and constants.
pub fn describe(document: &Node, package: &mut Package) -> Result<()> {
    package.warnings.extend(document.unknown_keys(KEYS));
    match document.get("name") {
        Some(names) if names.is_map() => {
            for (language, title) in names.entries()? {
                package.titles.push((language.string()?, title.string()?));
            }
        }
        name => {
            package.titles.extend(name.and_then(Node::as_text).map(|it| ("en".into(), it.into())))
        }
    }
    package.languages = document.field("languages", Node::words)?.unwrap_or_default();
    package.languages.retain(|language| language != "all");
    for (name, value) in document.field("constants", Node::entries)?.unwrap_or_default() {
        let (name, constants) = (name.text()?, &mut package.template.constants);
        let plain = value.get("value").unwrap_or(value).string()?;
        constants.extend([(name.to_owned(), plain.clone()), (format!("{name}.value"), plain)]);
        for (variant, value) in value.entries().unwrap_or_default() {
            constants.push((format!("{name}.{}", variant.text()?), value.string()?));
        }
    }
    Ok(())
}
