//! A plan's groups, and the names that they give their members.

use super::case;
use super::reader::{Inherited, PlanReader};
use crate::error::{Error, Result};
use crate::package::names::{GROUP_FILES, is_legal_name};
use crate::package::yaml::Node;
use crate::system::archive::Capacity;

const KEYS: &str = "data include test_group.yaml testdata.yaml solution random_salt type";
const MOST_CASES: usize = Capacity::PACKAGE.entries / 2;

fn is_group(node: &Node) -> bool {
    let keys = node.entries().unwrap_or_default().iter().filter_map(|(key, _)| key.as_text());
    let is_known = |key: &str| KEYS.split(' ').any(|known| known == key);
    node.is_map()
        && (node.entry("data").is_some()
            || node.entry("include").is_some()
            || keys.clone().all(is_known))
}

/// A group's members, and whether they are in a list, which numbers them.
fn members(group: &Node) -> Result<(Vec<&(Node, Node)>, bool)> {
    let Some(data) = group.field("data", Ok)? else { return Ok((Vec::new(), false)) };
    let mut members = Vec::new();
    for item in data.items() {
        match item.entries()? {
            [_, (extra, _), ..] if data.as_list().is_some() => {
                return Err(extra.error("a list item has one name; indent this under it"));
            }
            entries => members.extend(entries),
        }
    }
    if data.as_list().is_none() {
        // `include` may name only what came before, so the folders of `data/` have a set order.
        let order = ["sample", "secret", "invalid_output", "invalid_answer", "invalid_input"];
        let place = |name| order.iter().position(|&it| Some(it) == name).unwrap_or(order.len());
        members.sort_by_key(|(key, _)| (place(key.as_text()), key.as_text()));
    }
    Ok((members, data.as_list().is_some()))
}

pub fn numbered_cases(group: &Node) -> Result<usize> {
    let (members, is_numbered) = members(group)?;
    let mut total = 0;
    for (key, body) in members {
        total += match is_group(body) {
            true => numbered_cases(body)?,
            false => case::counts(body)?.len() * usize::from(is_numbered),
        };
        if total > MOST_CASES {
            return Err(too_many(key));
        }
    }
    Ok(total)
}

fn too_many(key: &Node) -> Error {
    key.error(format_args!("brings the plan over {MOST_CASES} cases; lower a count"))
}

impl PlanReader<'_> {
    /// `prefix` is empty or ends with a slash. Returns the paths of the cases in the group.
    pub(super) fn group(
        &mut self,
        prefix: &str,
        node: &Node,
        inherited: &Inherited,
    ) -> Result<Vec<String>> {
        let root_keys = if prefix.is_empty() { "generators version" } else { "" };
        self.plan.warnings.extend(node.unknown_keys(&format!("{KEYS} {root_keys}")));
        for file in GROUP_FILES {
            if let Some(settings) = node.get(file).filter(|it| it.as_text() != Some("")) {
                self.add_settings(format!("{prefix}{file}"), settings)?;
            }
        }
        let mut cases = Vec::new();
        for key in node.list("include") {
            cases.extend(self.include(prefix, key)?);
        }
        let (members, is_numbered) = members(node)?;
        let group_width =
            members.iter().filter(|(_, body)| is_group(body)).count().to_string().len();
        let mut groups = 0;
        for (key, body) in members {
            let label = if key.is_null() { "" } else { key.text()?.trim_end_matches(".in") };
            if !(is_legal_name(label) || is_numbered && label.is_empty()) {
                let what = "a name made of English letters, digits, `_`, `-` and `.`";
                return Err(key.expected(what));
            }
            let name = |number: usize, width: usize| match label {
                _ if !is_numbered || prefix.is_empty() => format!("{prefix}{label}"),
                "" => format!("{prefix}{number:0width$}"),
                _ => format!("{prefix}{number:0width$}-{label}"),
            };
            let inherited = self.inherit(body, inherited)?;
            let made = if is_group(body) || prefix.is_empty() && body.is_null() {
                groups += 1;
                self.group(&(name(groups, group_width) + "/"), body, &inherited)?
            } else if prefix.is_empty() {
                let cause =
                    "a case cannot stand here; put it under `data:` in `sample` or `secret`";
                return Err(key.error(cause));
            } else {
                let known = [case::KEYS, case::EXTENSIONS].join(" ");
                self.plan.warnings.extend(body.unknown_keys(&known));
                let mut made = Vec::new();
                for (count, suffix) in case::counts(body)? {
                    self.numbered += usize::from(is_numbered);
                    let path = name(self.numbered, self.number_width) + &suffix;
                    self.check_room(&path, key)?;
                    self.case(&path, body, count, &inherited)?;
                    made.push(path);
                }
                made
            };
            cases.extend(made.iter().cloned());
            self.keyed.entry(label.to_owned()).or_default().push(made);
        }
        Ok(cases)
    }

    /// Repeats in this group the cases of an earlier case or group.
    fn include(&mut self, prefix: &str, key: &Node) -> Result<Vec<String>> {
        let originals = match self.keyed.get(key.text()?).map(Vec::as_slice) {
            Some([originals]) => originals.clone(),
            Some(_) => return Err(key.error("several cases or groups have this name; rename one")),
            None => return Err(key.expected("the name of an earlier case or group of the plan")),
        };
        let mut copies = Vec::new();
        for original in originals {
            let copy = format!("{prefix}{}", original.rsplit('/').next().unwrap_or_default());
            if self.plan.files.contains_key(&format!("{copy}.in")) {
                continue;
            }
            self.check_room(&copy, key)?;
            for extension in case::EXTENSIONS.split(' ') {
                let [from, to] = [&original, &copy].map(|path| format!("{path}.{extension}"));
                let plan = &mut self.plan;
                plan.settings.extend(plan.settings.get(&from).cloned().map(|it| (to.clone(), it)));
                plan.files.extend(plan.files.get(&from).cloned().map(|it| (to, it)));
            }
            self.plan.repeated.extend([original, copy.clone()]);
            copies.push(copy);
        }
        Ok(copies)
    }

    fn check_room(&self, path: &str, key: &Node) -> Result<()> {
        if self.plan.files.contains_key(&format!("{path}.in")) {
            Err(key.error(format_args!("there is already a case called {path}; rename one")))
        } else if self.plan.files.len() > 2 * MOST_CASES {
            Err(too_many(key))
        } else {
            Ok(())
        }
    }
}
