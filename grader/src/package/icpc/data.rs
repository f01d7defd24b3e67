//! `data/` as it is on disk, with what the plan adds to it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::error::Result;
use crate::model::{some_of, with_constants};
use crate::package::case::CaseFile;
use crate::package::generated_files::GeneratedFiles;
use crate::package::model::Package;
use crate::package::names::{GROUP_FILES, is_legal_name};
use crate::package::plan::Plan;
use crate::package::root::Root;
use crate::package::yaml::Node;

const GROUP_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range \
    input_validator_flags output_validator_flags max_score score_aggregation require_pass scoring \
    args input_validator_args output_validator_args answer_validator_args input_visualizer_args \
    output_visualizer_args full_feedback";
const CASE_KEYS: &str = "args input_validator_args output_validator_args answer_validator_args \
    input_visualizer_args output_visualizer_args full_feedback hint description";

pub struct Data {
    /// By path within `data/`.
    pub files: BTreeMap<String, CaseFile>,
    /// The YAML among `files`.
    settings: HashMap<String, Node>,
    /// The `--seed` that the data was last generated with.
    pub seed: Option<u64>,
}

impl Data {
    pub fn read(root: &Root, mut plan: Plan, package: &mut Package) -> Result<Self> {
        let folder = root.path.join("data");
        let mut record =
            root.folder("data")?.map_or(Ok(Default::default()), |it| GeneratedFiles::read(&it))?;
        let (mut files, mut ignored) = (BTreeMap::new(), Vec::new());
        for entry in root.walk("data")? {
            let is_attached = entry.name.contains(".files/");
            if !is_attached && !entry.name.split('/').all(is_legal_name) {
                ignored.extend(entry.name.ends_with(".in").then_some(entry.name));
                continue;
            }
            let path = match entry.path() {
                Ok(path) => path.to_owned(),
                Err(cause) if is_attached || entry.is_folder || is_judged(&entry.name) => {
                    return Err(cause);
                }
                Err(cause) => {
                    package.warnings.push(cause.to_string());
                    continue;
                }
            };
            let written = record.files.remove(&entry.name);
            // What `generate` wrote for an entry that has left the plan is no longer a case.
            let is_planned = plan.files.contains_key(&entry.name);
            if is_planned || !written.as_ref().map_or(Ok(false), |it| it.is_intact(&path))? {
                files.insert(entry.name, CaseFile { written, ..CaseFile::on_disk(path) });
            }
        }
        if !ignored.is_empty() {
            let remedy = "name cases with English letters, digits, `_`, `-` and `.`";
            package.warn_of(&folder, format_args!("left out {}; {remedy}", some_of(&ignored)));
        }
        let renumbered = drop_renumbered(&mut plan, &files);
        if !renumbered.is_empty() {
            let finding = format!(
                "holds files under other numbers in place of the plan's {}, and they are judged \
                 whatever the plan says; delete them to follow the plan",
                some_of(&renumbered)
            );
            package.warn_of(&folder, finding);
        }
        for (name, recipe) in plan.files {
            files.entry(name).or_default().recipe = Some(recipe);
        }

        let mut settings = HashMap::new();
        let is_settings = |name: &str| name.ends_with(".yaml") && !name.contains(".files/");
        for (name, case_file) in files.iter().filter(|(name, _)| is_settings(name)) {
            let constants = &package.template.constants;
            let node = match (&case_file.file, plan.settings.remove(name)) {
                (Some(file), planned) if planned.is_none() || case_file.is_fixed() => {
                    Node::parse(file, &with_constants(&root.decoder.read(file)?, constants))?
                }
                (_, Some(planned)) => planned.with_constants(constants),
                (_, None) => continue,
            };
            let is_group = GROUP_FILES.iter().any(|file| name.rsplit('/').next() == Some(file));
            node.entries()?;
            let known = if is_group { GROUP_KEYS } else { CASE_KEYS };
            package.warnings.extend(node.unknown_keys(known));
            settings.insert(name.clone(), node);
        }
        Ok(Self { files, settings, seed: record.seed })
    }

    /// The group file of `folder`, which is empty for `data/` itself.
    pub fn group_file(&self, folder: &str) -> Option<&Node> {
        let slash = if folder.is_empty() { "" } else { "/" };
        GROUP_FILES.iter().find_map(|file| self.settings.get(&format!("{folder}{slash}{file}")))
    }

    /// The group files of `folder` and of each folder around it, innermost first.
    pub fn group_files(&self, folder: &str) -> Vec<&Node> {
        let outer = folder.rmatch_indices('/').map(|(end, _)| &folder[..end]);
        let all = [folder].into_iter().chain(outer).chain((!folder.is_empty()).then_some(""));
        all.filter_map(|folder| self.group_file(folder)).collect()
    }

    pub fn case_file(&self, case: &str) -> Option<&Node> {
        self.settings.get(&format!("{case}.yaml"))
    }

    pub fn has_setting(&self, keys: &str) -> bool {
        self.settings.values().any(|node| keys.split(' ').any(|key| node.get(key).is_some()))
    }
}

fn is_judged(name: &str) -> bool {
    [".in", ".ans", ".yaml"].iter().any(|extension| name.ends_with(extension))
}

/// Other tools, and their older releases, number a plan's cases in other ways. When most of the
/// plan is on disk under other numbers, those files are its cases, and it must not add them again.
/// Returns the names that the plan loses.
fn drop_renumbered(plan: &mut Plan, files: &BTreeMap<String, CaseFile>) -> Vec<String> {
    let bare = |name: &str| -> Option<String> {
        let parts = name.strip_suffix(".in")?.split('/');
        let parts = parts.map(|part| part.trim_matches(|c: char| c.is_ascii_digit() || c == '-'));
        Some(Vec::from_iter(parts).join("/"))
    };
    let mut unplanned = HashMap::<String, usize>::new();
    for (name, case_file) in files {
        let is_unplanned = case_file.written.is_none() && !plan.files.contains_key(name);
        // A bare number says too little about where a file came from.
        if is_unplanned && let Some(bare) = bare(name).filter(|bare| !bare.ends_with('/')) {
            *unplanned.entry(bare).or_default() += 1;
        }
    }
    let inputs = plan.files.keys().filter(|name| name.ends_with(".in"));
    let absent: Vec<_> = inputs.filter(|name| !files.contains_key(*name)).cloned().collect();
    let mut claim = |name: &str| {
        let left = bare(name).and_then(|bare| unplanned.get_mut(&bare)).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    };
    let claimed = absent.iter().filter(|name| claim(name));
    let renumbered: BTreeSet<_> = claimed.filter_map(|name| name.strip_suffix(".in")).collect();
    if renumbered.len() * 2 <= absent.len() {
        return Vec::new();
    }
    plan.files.retain(|name, _| {
        !name.rsplit_once('.').is_some_and(|(stem, _)| renumbered.contains(stem))
    });
    renumbered.into_iter().map(String::from).collect()
}
