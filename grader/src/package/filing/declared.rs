//! `submissions/submissions.yaml`: rules for the submissions that each glob matches.

use globset::GlobBuilder;

use super::expectation::{Filed, Pattern, Requirement, TimeBound};
use super::verdicts::Verdicts as V;
use crate::error::Result;
use crate::package::yaml::Node;

const RULE_KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

pub struct Declarations<'a>(Vec<(Pattern, &'a Node, &'a Node)>);

impl<'a> Declarations<'a> {
    pub fn new(file: &'a Node) -> Result<Self> {
        let entries = file.entries()?.iter().map(|(key, body)| Ok((pattern(key)?, key, body)));
        entries.collect::<Result<_>>().map(Self)
    }

    pub fn apply(&self, filed: &mut Filed) -> Result<()> {
        let folder = filed.name.split('/').next().unwrap_or_default();
        for (glob, key, body) in self.0.iter().filter(|(glob, ..)| glob.matches(&filed.name)) {
            let (source, expectation) = (&mut filed.source, &mut filed.expectation);
            source.language = body.field("language", Node::string)?.or(source.language.take());
            source.entry_point =
                body.field("entrypoint", Node::string)?.or(source.entry_point.take());
            filed.is_model |= body.field("model_solution", Node::yes_or_no)? == Some(true);

            let before = expectation.rules.len();
            let has_rule = RULE_KEYS.iter().any(|key| body.get(key).is_some());
            let is_folder = key.as_text() == Some(folder) && glob.matches(folder);
            match expectation.rules.first_mut() {
                Some(default) if is_folder && default.cases.is_none() => amend(default, body)?,
                _ if has_rule => expectation.rules.push(rule(None, body)?),
                _ => {}
            }
            for (key, body) in case_rules(body) {
                expectation.rules.push(rule(Some(pattern(key)?), body)?);
            }
            // Whoever spells out rules means them exactly.
            if has_rule || expectation.rules.len() > before {
                expectation.tolerated = V::default();
            }
        }
        Ok(())
    }

    /// Warns of globs that match nothing, which are mostly misspelt names and keys.
    pub fn idle(&self, submissions: &[Filed], cases: &[&str]) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for (glob, key, body) in &self.0 {
            if !submissions.iter().any(|filed| glob.matches(&filed.name)) {
                warnings.push(key.remark(format_args!("`{}` matches no submission", key.text()?)));
            }
            for (key, body) in case_rules(body) {
                let glob = pattern(key)?;
                if !cases.iter().any(|case| glob.matches(case)) {
                    warnings.push(key.remark(format_args!("`{}` matches no case", key.text()?)));
                }
                warnings.extend(body.unknown_keys(&RULE_KEYS.join(" ")));
            }
            let globs = case_rules(body).filter_map(|(key, _)| key.as_text());
            let known: Vec<_> = RULE_KEYS.into_iter().chain(OTHER_KEYS).chain(globs).collect();
            warnings.extend(body.unknown_keys(&known.join(" ")));
        }
        Ok(warnings)
    }
}

fn case_rules(body: &Node) -> impl Iterator<Item = &(Node, Node)> {
    let entries = body.entries().unwrap_or_default().iter();
    entries.filter(|(key, value)| value.is_map() && key.as_text() != Some("authors"))
}

fn pattern(key: &Node) -> Result<Pattern> {
    let text = key.text()?.replace("{ ", "{").replace(", ", ",").replace(" }", "}");
    let mut builder = GlobBuilder::new(text.trim_end_matches('/'));
    let glob = builder.literal_separator(true).empty_alternates(true).build();
    let glob = glob.map_err(|cause| key.error(format_args!("{cause}; use only * and {{a,b}}")))?;
    Ok(Pattern(glob.compile_matcher()))
}

fn rule(cases: Option<Pattern>, body: &Node) -> Result<Requirement> {
    let mut rule = Requirement { cases, ..Requirement::new(V::ANY, V::ANY) };
    amend(&mut rule, body).map(|()| rule)
}

fn amend(rule: &mut Requirement, body: &Node) -> Result<()> {
    rule.permitted = body.field("permitted", verdicts)?.unwrap_or(rule.permitted);
    rule.required = body.field("required", verdicts)?.unwrap_or(rule.required);
    rule.message = body.field("message", Node::string)?;
    rule.score = body.field("score", |node| match node.items() {
        [score] => Ok((score.number()?, score.number()?)),
        [low, high] => Ok((low.number()?, high.number()?)),
        _ => Err(node.expected("a score, or a lowest and a highest")),
    })?;
    let bounds =
        [("false", TimeBound::Neither), ("lower", TimeBound::Lower), ("upper", TimeBound::Upper)];
    if let Some(node) = body.get("use_for_time_limit").filter(|it| it.as_text() != Some("true")) {
        rule.time_bound = Some(node.choice(&bounds)?);
    }
    Ok(())
}

fn verdicts(node: &Node) -> Result<V> {
    let names = [("AC", V::AC), ("WA", V::WA), ("TLE", V::TLE), ("RTE", V::RTE)];
    node.items().iter().try_fold(V::default(), |set, item| Ok(set | item.choice(&names)?))
}
