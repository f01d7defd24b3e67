//! A test suite of cargo-compete's, which is a `.yml` file in `testcases/`.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use globset::Glob;

use super::case::{CaseFile, TestCase};
use super::description::{Description, Need, Sample};
use super::root::Root;
use super::yaml::Node;
use crate::check::LineRule;
use crate::error::Result;
use crate::model::parse_duration;
use crate::system::{Blob, Decoder, text};

/// Tells a suite from an assignment, or any other YAML file.
pub fn is_suite(file: &Path) -> bool {
    let head = file.is_file().then(|| text::excerpt(&Blob::File(file.into()), 1 << 16));
    let head = head.and_then(Result::ok).unwrap_or_default();
    let has = |start: &str| {
        head.split(['\n', '\r']).any(|line| {
            line.replace([' ', '"', '\''], "").starts_with(start) && !line.starts_with(' ')
        })
    };
    has("type:Batch") || has("type:Interactive") || has("timelimit:") && has("match:")
}

pub fn read(file: &Path, decoder: &Decoder) -> Result<Option<Description>> {
    if !is_suite(file) {
        return Ok(None);
    }
    let suite = Node::read(file, decoder)?;
    let time = suite.get("timelimit").map(duration).transpose()?;
    let mut description = Description { time, ..Description::default() };
    let is_interactive = |kind: &Node| kind.choice(&[("Batch", false), ("Interactive", true)]);
    if suite.get("type").map(is_interactive).transpose()? == Some(true) {
        description.need = Some(Need::Interactor);
    }
    if let Some(rule) = suite.get("match") {
        match rule.get("Checker") {
            Some(_) => description.need = Some(Need::Checker("its match is a Checker".into())),
            None => description.comparison = Some(comparison(rule)?),
        }
    }
    for item in suite.list("cases").iter().chain(suite.list("extend")) {
        if let Some(own) = item.get("timelimit").or(item.get("match")) {
            return Err(own.error("is for some cases only, which verdikt does not apply; state it for the whole suite"));
        }
    }
    for case in suite.list("cases") {
        let part = |key| case.required(key)?.text();
        let answer =
            if description.need.is_some() { part("out").unwrap_or_default() } else { part("out")? };
        description.samples.push(Sample::new(part("in")?, answer));
    }
    // System tests are downloaded by cargo-compete, to a cache of its own.
    let is_text = |source: &&Node| source.get("type").and_then(Node::as_text) == Some("Text");
    for source in suite.list("extend").iter().filter(is_text) {
        description.other_cases.extend(text_cases(file, source, decoder)?);
    }
    Ok(Some(description))
}

/// Such as `2s` or `2s 500ms`.
fn duration(node: &Node) -> Result<Duration> {
    let text = node.text()?;
    let whole = parse_duration(text).or_else(|_| text.split_whitespace().map(parse_duration).sum());
    whole.ok().filter(|it| !it.is_zero()).ok_or_else(|| node.expected("a time such as 2s 500ms"))
}

fn comparison(rule: &Node) -> Result<Vec<String>> {
    let Some(float) = rule.entry("Float") else {
        let flags = [
            ("Lines", Some(LineRule::Layout.flag())),
            ("SplitWhitespace", None),
            ("Exact", Some("space_change_sensitive")),
        ];
        return Ok(rule.choice(&flags)?.map(String::from).into_iter().collect());
    };
    let mut flags = Vec::new();
    for kind in ["absolute", "relative"] {
        if let Some(most) = float.get(&format!("{kind}_error")) {
            flags.extend([format!("float_{kind}_tolerance"), most.number()?.to_string()]);
        }
    }
    Ok(flags)
}

/// The files that two patterns pick in a folder, paired by their stems.
fn text_cases(suite: &Path, source: &Node, decoder: &Decoder) -> Result<Vec<TestCase>> {
    let value = |key| source.required(key);
    let root = Root::new(suite.parent().unwrap_or(suite), decoder)?;
    let files = root.walk(value("path")?.text()?)?;
    let picked = |key| -> Result<Vec<(String, CaseFile)>> {
        let node = value(key)?;
        let glob = Glob::new(node.text()?.trim_start_matches('/'));
        let glob = glob.map_err(|cause| node.error(cause))?.compile_matcher();
        let named = files.iter().filter(|file| glob.is_match(&file.name)).map(|file| {
            let stem = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
            Ok((stem.into_owned(), CaseFile::on_disk(file.path()?.to_owned())))
        });
        named.collect()
    };
    let mut answers: HashMap<_, _> = picked("out")?.into_iter().collect();
    let mut inputs = picked("in")?;
    inputs.sort_by(|a, b| natord::compare(&a.0, &b.0));
    let case = |(name, input): (String, CaseFile)| {
        let missing =
            || CaseFile::missing(&source.error(format_args!("there is no answer for {name}")));
        let answer = answers.remove(&name).unwrap_or_else(missing);
        TestCase::plain(name, input, answer)
    };
    Ok(inputs.into_iter().map(case).collect())
}
