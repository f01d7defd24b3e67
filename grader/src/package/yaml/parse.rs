//! Builds the tree from the parser's events, within limits and without recursion.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use granit_parser::{Event, Parser, ScalarStyle};

use super::node::{Node, Value};
use crate::error::{During, Error, Result};
use crate::model::{KIB, MIB, show_size};
use crate::system::Decoder;

const DEEPEST: usize = 64;
/// Counted with aliases written out, in nodes plus bytes of text.
const LARGEST: usize = 16 << 20;
const NODE_WEIGHT: usize = 16;

#[derive(Clone)]
struct Measured {
    node: Node,
    depth: usize,
    weight: usize,
}

struct Open {
    line: usize,
    anchor: usize,
    children: Vec<Measured>,
}

impl Node {
    pub fn read(file: &Path, decoder: &Decoder) -> Result<Self> {
        check_size(file, file.metadata().at("read", file)?.len())?;
        Self::parse(file, &decoder.read(file)?)
    }

    pub fn parse(file: &Path, text: &str) -> Result<Self> {
        check_size(file, text.len() as u64)?;
        document(file.into(), text)
    }
}

/// A tree takes up to fifty times the room of its text. Only a list of cases has reason to be long.
fn check_size(file: &Path, size: u64) -> Result<()> {
    let lists_cases = file.ends_with("generators.yaml") || file.ends_with("init.yml");
    let most = if lists_cases { 4 * MIB } else { 256 * KIB };
    if size <= most {
        return Ok(());
    }
    let cause = format_args!("is larger than the limit of {}; shorten it", show_size(most));
    Err(Error::in_file(file, cause))
}

fn document(file: Arc<Path>, text: &str) -> Result<Node> {
    let at = |line, value| Node { file: file.clone(), line, value };
    let fault = |line, cause: &str| Error::on_line(&file, line, cause);
    let too_deep = |line| fault(line, &format!("is nested more than {DEEPEST} deep; flatten it"));
    let (mut open, mut anchors, mut root) = (Vec::<Open>::new(), HashMap::new(), None);
    for next in Parser::new_from_str(text) {
        let (event, span) = next.map_err(|error| {
            let cause = format!("is not valid YAML: {}; check spaces and quotes", error.info());
            fault(error.marker().line(), &cause)
        })?;
        let line = span.start.line();
        let (done, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let node = at(line, scalar(&value, style));
                (Measured { node, depth: 0, weight: NODE_WEIGHT + value.len() }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => {
                let circular = || fault(line, "this alias is inside its own anchor");
                (anchors.get(&anchor_id).cloned().ok_or_else(circular)?, 0)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if open.len() == DEEPEST {
                    return Err(too_deep(line));
                }
                open.push(Open { line, anchor: anchor_id, children: Vec::new() });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { line, anchor, children }) = open.pop() else { continue };
                let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
                let weight = NODE_WEIGHT + children.iter().map(|it| it.weight).sum::<usize>();
                if depth > DEEPEST {
                    return Err(too_deep(line));
                }
                if weight > LARGEST {
                    return Err(fault(line, "expands to more than 16 MiB; use fewer aliases"));
                }
                let nodes = children.into_iter().map(|child| child.node);
                let is_map = matches!(event, Event::MappingEnd { .. });
                let value = if is_map { map(nodes)? } else { Value::List(nodes.collect()) };
                (Measured { node: at(line, value), depth, weight }, anchor)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, done.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(done),
            None if done.node.is_null() => {}
            None if root.is_some() => {
                return Err(done.node.error("a second document starts here; remove the `---`"));
            }
            None => root = Some(done.node),
        }
    }
    Ok(root.unwrap_or_else(|| at(1, Value::Null)))
}

fn scalar(text: &str, style: ScalarStyle) -> Value {
    let is_plain = matches!(style, ScalarStyle::Plain { .. });
    if is_plain && ["", "~", "null", "Null", "NULL"].contains(&text) {
        Value::Null
    } else {
        Value::Scalar { text: text.into(), is_plain }
    }
}

/// Pairs keys with values. What `<<` merges in gives way to the map's own keys.
fn map(mut nodes: impl Iterator<Item = Node>) -> Result<Value> {
    let (mut entries, mut merged) = (Vec::new(), Vec::new());
    while let (Some(key), Some(mut value)) = (nodes.next(), nodes.next()) {
        if value.is_null() {
            value.line = key.line;
        }
        if key.as_text() == Some("<<") { merged.push(value) } else { entries.push((key, value)) }
    }
    if !merged.is_empty() {
        let name = |key: &Node| key.as_text().map(str::to_owned);
        let mut names: HashSet<_> = entries.iter().map(|it| name(&it.0)).collect();
        for source in merged.iter().flat_map(Node::items) {
            entries
                .extend(source.entries()?.iter().filter(|it| names.insert(name(&it.0))).cloned());
        }
    }
    Ok(Value::Map(entries.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    fn parsed(text: &str) -> Result<Node> {
        Node::parse(Path::new("a.yaml"), text)
    }

    #[test]
    fn scalars_keep_their_spelling_and_merges_give_way() {
        let node = parsed("base: &b {x: 007, y: 1e-6}\nuse:\n  <<: *b\n  y: 'no'\n").unwrap();
        assert_eq!(node.get("use").unwrap().to_file(), "y: \"no\"\nx: 007\n");
    }

    #[test]
    fn complaints_name_the_line() {
        let node = parsed("a: 1\nlimits:\n  memroy: lots\n").unwrap();
        let limits = node.get("limits").unwrap();
        let error = limits.field("memroy", Node::number).unwrap_err();
        assert_eq!(error.to_string(), "a.yaml:3: expected a number, but found `lots`");
        assert!(limits.unknown_keys("memory output")[0].ends_with("did you mean `memory`?"));
        assert!(parsed("a: 1\n b: 2\n").unwrap_err().to_string().starts_with("a.yaml:2: is not"));
    }

    #[test]
    fn bombs_of_depth_and_of_aliases_are_refused() {
        let chain = |width: usize, length: usize| {
            let link =
                |n: usize| format!("k{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(width));
            format!("k0: &a0 x\n{}", (1..length).map(link).collect::<String>())
        };
        let refusal = |text: &str| parsed(text).unwrap_err().to_string();
        assert!(refusal(&chain(9, 30)).contains("expands to more than"));
        assert!(refusal(&chain(1, 100)).contains("nested more than 64"));
        assert!(refusal(&"- ".repeat(100_000)).contains("nested more than 64"));
        assert!(refusal("a: &a [*a]").contains("a.yaml:1"));
        assert!(refusal(&"- 1\n".repeat(70_000)).contains("larger than the limit of 256 KiB"));
    }

    #[test]
    fn whatever_parses_is_written_out_and_read_back_the_same() {
        let sample = "a: &x [1, '2 3', {b: ~}]\nc: *x\nd: |\n  한\n  글\ne: gen.py {seed}\n";
        let nodes: Vec<_> = mutations(sample, 500).filter_map(|text| parsed(&text).ok()).collect();
        assert!(nodes.len() > 100);
        for written in nodes.iter().map(Node::to_yaml) {
            assert_eq!(parsed(&written).unwrap().to_yaml(), written);
        }
    }
}
