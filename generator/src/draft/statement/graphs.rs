//! One rule from all that a statement says of its graph.

use super::phrases::regex;
use crate::draft::layout::{self, Kind, mentions};
use crate::draft::rules::{Draft, Rule, Source};

/// Each claim is a property and the sentence that has it. Gives those that could not be kept.
pub(super) fn adopt(claims: &[(String, usize)], draft: &mut Draft) -> Vec<Rule> {
    let sources =
        |flag: &str| claims.iter().filter(|it| it.0 == flag).map(|it| it.1).collect::<Vec<_>>();
    let refusal = |flag: &str| Rule { text: String::new(), source: Source::Stated(sources(flag)) };
    let is_claimed = |flag: &&str| !sources(flag).is_empty();
    let mut flags: Vec<_> = ["tree", "simple", "connected", "acyclic", "loopless"]
        .into_iter()
        .filter(is_claimed)
        .collect();
    // Where each vertex names an earlier one as its parent, nothing more need be said.
    if draft.rules.iter().any(|it| regex!(r"< i\b|<= i\b").is_match(&it.text)) {
        flags.retain(|flag| !["tree", "connected"].contains(flag));
    }
    let all = edges(draft);
    let stated = |text: String| Rule { text, source: Source::Stated(Vec::new()) };
    // A connected graph with one edge fewer than vertices is a tree.
    if flags.iter().any(|it| ["tree", "connected", "acyclic"].contains(it)) {
        let mut trees = all.iter().filter(|it| {
            it.count.contains(" - 1") || flags.contains(&"tree") && it.count.parse::<u8>().is_ok()
        });
        if trees.any(|it| {
            draft.try_rule(&stated(format!("({}, {}) is tree on {}", it.from, it.to, it.vertices)))
        }) {
            return Vec::new();
        }
    }
    for Edges { from, to, vertices, .. } in all.iter().filter(|it| {
        it.vertices == format!("1..{}", layout::plus(&it.count, 1)) && it.count.contains(" - 1")
    }) {
        if draft.try_rule(&Rule::guessed(format!("({from}, {to}) is tree on {vertices}"))) {
            return Vec::new();
        }
    }
    let Some(Edges { from, to, vertices, .. }) = all.first() else {
        return flags.into_iter().map(refusal).collect();
    };
    let is_directed = is_claimed(&"directed");
    let mut rule = format!(
        "({from}, {to}) is graph on {vertices}{}",
        if is_directed { ", directed" } else { "" }
    );
    let mut has_rule = is_claimed(&"")
        && layout::names_in(vertices).next().is_some()
        && draft.rules.iter().any(|it| mentions(&it.text, from))
        && draft.try_rule(&stated(rule.clone()));
    let mut refused = Vec::new();
    for flag in flags.iter().filter(|it| **it != "loopless") {
        let before = if has_rule { draft.rules.pop() } else { None };
        let stronger = format!("{rule}, {flag}");
        // "Connected" said of a directed graph may mean that every vertex reaches every other.
        if *flag != "tree"
            && !(is_directed && *flag == "connected")
            && draft.try_rule(&stated(stronger.clone()))
        {
            (rule, has_rule) = (stronger, true);
        } else {
            draft.rules.extend(before);
            refused.push(refusal(flag));
        }
    }
    if flags.contains(&"loopless")
        && !rule.contains("simple")
        && !draft.try_rule(&stated(format!("{from} != {to}")))
    {
        refused.push(refusal("loopless"));
    }
    refused
}

struct Edges {
    from: String,
    to: String,
    count: String,
    vertices: String,
}

/// The repeated pairs whose stated bounds, or else whose count, give a range of vertices.
fn edges(draft: &Draft) -> Vec<Edges> {
    let range = |name: &str| {
        let chains = draft.rules.iter().filter(|it| mentions(&it.text, name));
        let found = chains
            .filter_map(|it| regex!(r"^([01]) <= .* (<=?) ([^<>=,]+)$").captures(&it.text))
            .next()?;
        Some(format!("{}..{}", &found[1], layout::plus(&found[3], -i64::from(&found[2] == "<"))))
    };
    let first_size = layout::fields(&draft.layout)
        .iter()
        .map(|it| it.field.name.clone())
        .find(|it| it.eq_ignore_ascii_case("n"));
    let mut found = Vec::new();
    for (count, line) in layout::rows(&draft.layout) {
        let pairs = || {
            line.windows(2).filter(|pair| {
                line[0].kind == Kind::Value && pair.iter().all(|it| it.kind == Kind::Value)
            })
        };
        let bounded = pairs().find_map(|pair| {
            Some((
                pair,
                range(&pair[0].name).filter(|it| Some(it) == range(&pair[1].name).as_ref())?,
            ))
        });
        let unbounded = pairs()
            .next()
            .filter(|pair| range(&pair[0].name).is_none())
            .zip(first_size.as_ref().map(|n| format!("1..{n}")));
        if let Some((pair, vertices)) = bounded.or(unbounded) {
            let (from, to) = (pair[0].name.to_string(), pair[1].name.to_string());
            found.push(Edges {
                from,
                to,
                count: count.times().unwrap_or_default().to_owned(),
                vertices,
            });
        }
    }
    found
}
