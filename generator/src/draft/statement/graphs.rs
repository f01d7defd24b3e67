//! One rule from all that a statement says of its graph.

use super::phrases::regex;
use crate::draft::layout::{self, Count, Field, Kind, mentions};
use crate::draft::rules::{Draft, Rule};

/// Each claim is a property and the sentence that has it. Gives those that could not be kept.
pub(super) fn adopt(claims: &[(String, usize)], draft: &mut Draft) -> Vec<Rule> {
    let sources =
        |flag: &str| claims.iter().filter(|it| it.0 == flag).map(|it| it.1).collect::<Vec<_>>();
    let refusal = |flag: &str| Rule::stated(String::new(), &sources(flag));
    let is_claimed = |flag: &&str| !sources(flag).is_empty();
    let mut flags = vec!["tree", "simple", "connected", "acyclic", "loopless"];
    flags.retain(is_claimed);
    // Where each vertex names an earlier one as its parent, nothing more need be said.
    if draft.rules.iter().any(|it| regex!(r"< i\b|<= i\b").is_match(&it.text)) {
        flags.retain(|flag| !["tree", "connected"].contains(flag));
    }
    let all = edges(draft);
    let stated = |text: String| Rule::stated(text, &[]);
    let tree = |it: &Edges| format!("({}, {}) is tree on {}", it.from, it.to, it.vertices);
    // A connected graph with one edge fewer than vertices is a tree.
    let is_told = flags.iter().any(|it| ["tree", "connected", "acyclic"].contains(it));
    let told = all.iter().filter(|Edges { count, .. }| {
        is_told && count.contains(" - 1") || flags.contains(&"tree") && count.parse::<u8>().is_ok()
    });
    let likely = all.iter().filter(|Edges { count, vertices, .. }| {
        *vertices == format!("1..{}", layout::plus(count, 1)) && count.contains(" - 1")
    });
    let mut trees = told.map(tree).map(stated).chain(likely.map(tree).map(Rule::guessed));
    if trees.any(|rule| draft.try_rule(&rule)) {
        return Vec::new();
    }
    let Some(Edges { from, to, vertices, .. }) = all.first() else {
        return flags.into_iter().map(refusal).collect();
    };
    let is_directed = is_claimed(&"directed");
    let way = if is_directed { ", directed" } else { "" };
    let mut rule = format!("({from}, {to}) is graph on {vertices}{way}");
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
        let mut chains = draft.rules.iter().filter(|it| mentions(&it.text, name));
        let found =
            chains.find_map(|it| regex!(r"^([01]) <= .* (<=?) ([^<>=,]+)$").captures(&it.text))?;
        Some(format!("{}..{}", &found[1], layout::plus(&found[3], -i64::from(&found[2] == "<"))))
    };
    let first_size =
        layout::names(&draft.layout).into_iter().find(|it| it.eq_ignore_ascii_case("n"));
    let of_row = |(count, line): (&Count, &[Field])| {
        let is_value = |field: &Field| field.kind == Kind::Value;
        let pairs = line.windows(2).filter(|pair| is_value(&line[0]) && pair.iter().all(is_value));
        let mut pairs = pairs.map(|pair| (pair[0].name.to_string(), pair[1].name.to_string()));
        let bounded =
            pairs.clone().find(|(from, to)| range(from).is_some() && range(from) == range(to));
        let (from, to) = bounded.or(pairs.next().filter(|(from, _)| range(from).is_none()))?;
        let vertices = range(&from).or(first_size.as_ref().map(|n| format!("1..{n}")))?;
        Some(Edges { from, to, count: count.times().unwrap_or_default().into(), vertices })
    };
    layout::rows(&draft.layout).into_iter().filter_map(of_row).collect()
}
