//! The rules of docs/architecture.md that the compiler does not check.

use std::collections::{BTreeMap, BTreeSet};

use walkdir::WalkDir;

use crate::support::repository;

type Module = Vec<String>;

/// The code of each module, without its tests.
fn modules(package: &str) -> BTreeMap<Module, String> {
    let root = repository().join(package).join("src");
    let mut modules = BTreeMap::new();
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(name) = name.strip_suffix(".rs") else { continue };
        if !name.ends_with("tests") && !name.ends_with("testing") {
            let code = std::fs::read_to_string(entry.path()).unwrap();
            let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            let parts = name.split('/').filter(|part| !["mod", "lib"].contains(part));
            modules.insert(parts.map(String::from).collect(), code);
        }
    }
    modules
}

/// The paths that the `use` lines of `module` name.
fn imports(module: &Module, all: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let uses = regex_lite::Regex::new(r"(?m)^(?:pub\S* )?use ([\w:]+)([^;]*);").unwrap();
    let mut imported = BTreeSet::new();
    for found in uses.captures_iter(&all[module]) {
        for name in found[2]
            .trim_end_matches(['}', '\n', ','])
            .split(',')
            .map(|name| name.trim_matches(['{', ' ', '\n']))
        {
            let mut path = module.clone();
            for part in format!("{}{name}", &found[1]).split("::") {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    _ => path.push(part.into()),
                }
            }
            imported.insert(path);
        }
    }
    imported
}

/// The module that defines the item at `path`, past any that only export it again.
fn home(path: &Module, all: &BTreeMap<Module, String>) -> Module {
    let depth = (0..=path.len()).rfind(|&depth| all.contains_key(&path[..depth])).unwrap();
    let module = path[..depth].to_vec();
    let is_export = |it: &Module| {
        it.last() == path.get(depth) && all.contains_key(&it[..it.len().min(depth + 1)])
    };
    imports(&module, all).iter().find(|it| is_export(it)).map_or(module, |it| home(it, all))
}

#[test]
fn a_part_uses_only_those_below_it_in_the_table() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Part")).skip(2);
    let parts: Vec<_> = rows.map_while(|row| row.split('`').nth(1)).collect();
    let mentions = regex_lite::Regex::new(r"\bcrate::(\w+)").unwrap();
    for (module, code) in modules("grader") {
        if module.first().is_none_or(|part| ["main", "mutations"].contains(&part.as_str())) {
            continue;
        }
        let place = parts.iter().position(|part| *part == module[0]).expect(&module[0]);
        for used in mentions.captures_iter(&code) {
            assert!(parts[place..].contains(&&used[1]), "{module:?} uses {}", &used[0]);
        }
    }
}

#[test]
fn no_files_of_the_upper_parts_or_of_the_generator_import_each_other_in_a_circle() {
    let upper = "workflow search run submission problem package compile syntax";
    assert_no_circle("grader", |part| upper.split(' ').any(|it| it == part));
    assert_no_circle("generator", |_| true);
}

#[test]
fn each_part_of_the_workflow_is_a_command() {
    let help = crate::support::Desk::new().run(&["--help"]).stdout;
    for module in modules("grader").keys().filter(|it| it.len() > 1 && it[0] == "workflow") {
        assert!(help.contains(&format!("\n  {} ", module[1])), "{module:?}");
    }
}

fn assert_no_circle(package: &str, is_checked: impl Fn(&str) -> bool) {
    let all = modules(package);
    let used = |module: &Module| -> BTreeSet<_> {
        imports(module, &all)
            .iter()
            .map(|path| home(path, &all))
            .filter(|it| it != module)
            .collect()
    };
    let checked = all.keys().filter(|module| module.first().is_some_and(|part| is_checked(part)));
    let mut left: BTreeMap<_, _> = checked.map(|module| (module, used(module))).collect();
    assert!(left.values().filter(|used| !used.is_empty()).count() > 50);
    while let Some((&free, _)) =
        left.iter().find(|(_, used)| used.iter().all(|other| !left.contains_key(other)))
    {
        left.remove(free);
    }
    let imported: BTreeSet<_> =
        left.values().flatten().filter(|other| left.contains_key(other)).collect();
    assert!(left.is_empty(), "the circle is among {imported:?}");
}
