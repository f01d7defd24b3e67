//! Hydro problems: `config.yaml` beside the tests, or an export with both in `testdata/`.

mod subtasks;

use std::path::{Path, PathBuf};

use super::model::{Format, Package};
use super::root::Root;
use super::unapplied::{Setting, Unapplied};
use super::yaml::Node;
use super::{programs, testlib};
use crate::check::{Convention, LineRule};
use crate::compile::Source;
use crate::error::Result;

const DATA: &str = "testdata";
const KEYS: &str = "type subType target score time memory filename checker_type checker interactor \
    manager validator num_processes user_extra_files judge_extra_files detail answers redirect \
    cases subtasks langs multi_pass time_limit_rate memory_limit_rate template noOutputFile";

/// Hydro's export has a `problem.yaml` too, which is not ICPC's.
pub fn is_export(folder: &Path) -> bool {
    let has = |name| folder.join(name).exists();
    has("problem.yaml") && has(DATA) && !has("data") && !has("generators")
}

struct HydroReader<'a> {
    root: &'a Root,
    /// The folder of the configuration and the tests, from the root.
    folder: &'a Path,
    file: PathBuf,
    config: Node,
    package: Package,
}

pub fn read(root: &Root) -> Result<Package> {
    let names = ["config.yaml", "config.yml"];
    let is_flat = names.iter().any(|name| root.path.join(name).exists()) && !is_export(&root.path);
    let folder = Path::new(if is_flat { "" } else { DATA });
    let mut paths = names.into_iter().map(|name| folder.join(name));
    let name = paths.find(|it| root.path.join(it).exists()).unwrap_or(folder.join(names[0]));
    let config = root.yaml(&name.to_string_lossy())?;
    let mut package = Package::empty(&root.path, Format::Hydro);
    package.warnings.extend(config.unknown_keys(KEYS));
    describe(root, &mut package)?;

    let mut reader = HydroReader { root, folder, file: root.path.join(name), config, package };
    let comparison = reader.checking()?;
    reader.submission_rules()?;
    reader.subtasks(&comparison)?;
    Ok(reader.package)
}

fn describe(root: &Root, package: &mut Package) -> Result<()> {
    let title = root.yaml("problem.yaml")?.field("title", Node::string)?;
    package.titles.extend(title.map(|title| ("en".into(), title)));
    for entry in root.list("")? {
        let rest = entry.name.strip_prefix("problem").and_then(|it| it.strip_suffix(".md"));
        if let Some(rest) = rest {
            package.add_statement(rest.strip_prefix('_').unwrap_or("en"), entry.path()?);
        }
    }
    Ok(())
}

impl HydroReader<'_> {
    fn refuse(&mut self, what: &str) {
        self.package.unapplied.push(Unapplied::beyond_flags(&self.file, what));
    }

    fn named_file(&self, name: &Node) -> Result<PathBuf> {
        let missing = || name.expected("the name of a file beside this one");
        self.root.file(self.folder.join(name.text()?))?.ok_or_else(missing)
    }

    fn named_files(&self, key: &str) -> Result<Vec<PathBuf>> {
        self.config.list(key).iter().map(|name| self.named_file(name)).collect()
    }

    fn program(&self, name: &Node) -> Result<Source> {
        let mut source = programs::helper(self.root, &self.package, &self.named_file(name)?)?;
        source.extra_files.extend(self.named_files("judge_extra_files")?);
        Ok(source)
    }

    /// Returns the flags of the built-in comparison, or none when a program judges.
    fn checking(&mut self) -> Result<Vec<String>> {
        let config = self.config.clone();
        let program_name = |key: &str| {
            let name = config.get(key).map(|it| it.get("file").unwrap_or(it));
            name.filter(|name| name.as_text() != Some(""))
        };
        if config.field("multi_pass", Node::number)?.is_some_and(|passes| passes > 1.0) {
            self.refuse("several passes");
        }
        let types = "default interactive submit_answer communication objective remote_judge";
        let types: Vec<_> = types.split(' ').map(|it| (it, it)).collect();
        match config.field("type", |it| it.choice(&types))?.unwrap_or("default") {
            "default" => {}
            "interactive" => {
                let missing = || config.error("an interactive problem needs an `interactor`");
                let interactor = self.program(program_name("interactor").ok_or_else(missing)?)?;
                self.package.checking.interactor = Some(interactor);
                self.package.checking.convention = Convention::Hydro;
                return Ok(Vec::new());
            }
            other => self.refuse(&format!("`type: {other}`")),
        }
        if let Some(node) = config.get("filename").filter(|it| it.as_text() != Some("")) {
            let stem = node.file_name()?;
            self.package.checking.io_files =
                (Some(format!("{stem}.in")), Some(format!("{stem}.out")));
            self.package.checking.withholds_stdin = true;
        }

        let kinds = [
            ("default", Err(LineRule::Layout)),
            ("strict", Err(LineRule::Whole)),
            ("testlib", Ok(Convention::Hydro)),
            ("kattis", Ok(Convention::Icpc)),
            ("hustoj", Ok(Convention::Hustoj)),
            ("qduoj", Ok(Convention::Qduoj)),
            ("syzoj", Ok(Convention::Syzoj)),
            ("lemon", Ok(Convention::Lemon)),
        ];
        let kind = config.field("checker_type", |it| it.choice(&kinds))?.unwrap_or(kinds[0].1);
        let (convention, name) = match (kind, program_name("checker")) {
            (Ok(convention), Some(name)) => (convention, name),
            (Ok(_), None) => return Err(config.error("this `checker_type` needs a `checker`")),
            (Err(rule), name) => {
                let unused =
                    "Hydro runs no checker under this `checker_type`, so neither does verdikt";
                self.package.warnings.extend(name.map(|name| name.remark(unused)));
                return Ok(vec!["case_sensitive".into(), rule.flag().into()]);
            }
        };
        if let Some(flags) = testlib::stock_comparison(name.text()?) {
            return Ok(flags);
        }
        match self.program(name) {
            Ok(checker) => self.package.checking.checkers.push(checker),
            Err(cause) => {
                let remedy =
                    |cause: &str| format!("{cause}; put the checker there, or pass --checker");
                self.package.checking.unsupported = Some(cause.reworded(remedy));
                return Ok(vec!["case_sensitive".into()]);
            }
        }
        self.package.checking.convention = convention;
        Ok(Vec::new())
    }

    /// What submissions are built with, and what depends on their language.
    fn submission_rules(&mut self) -> Result<()> {
        let extra_files = self.named_files("user_extra_files")?;
        if extra_files.iter().any(|it| it.ends_with("compile.sh") || it.ends_with("execute.sh")) {
            self.refuse("scripts that build or run submissions");
        }
        self.package.template.extra_files = extra_files;
        for (key, setting, flag) in [
            ("time_limit_rate", Setting::Time, "--time-limit TIME"),
            ("memory_limit_rate", Setting::Memory, "--memory-limit SIZE"),
        ] {
            let rates = self.config.field(key, Node::entries)?.unwrap_or_default();
            if rates.iter().any(|(_, rate)| rate.number().is_ok_and(|rate| rate != 1.0)) {
                self.package.unapplied.push(Unapplied::new(setting, &self.file, key, flag));
            }
        }
        // A name such as `cc.cc17o2` is a language and its variant.
        for name in self.config.field("langs", Node::words)?.unwrap_or_default() {
            let language = match name.split('.').next().unwrap_or_default() {
                "cc" => "cpp",
                "py" => "python",
                "rs" => "rust",
                "kt" => "kotlin",
                "js" => "javascript",
                other => other,
            };
            if !self.package.languages.iter().any(|known| known == language) {
                self.package.languages.push(language.into());
            }
        }
        Ok(())
    }
}
