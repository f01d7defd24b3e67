//! The README and the guides are run: every command of a `console` block, in order, in a folder
//! that holds the examples. Each line that is shown must be printed, apart from its figures.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::support::{Desk, Run, VERDIKT, repository, require};

/// Each command, with the lines shown under it.
fn commands(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut commands: Vec<(String, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        let mut lines = block.lines().take_while(|line| *line != "```");
        while let Some(line) = lines.next() {
            match line.strip_prefix("$ ") {
                Some(command) if command.ends_with("<<'END'") => {
                    let body: Vec<_> = lines.by_ref().take_while(|line| *line != "END").collect();
                    commands.push((format!("{command}\n{}\nEND", body.join("\n")), Vec::new()));
                }
                Some(command) => commands.push((command.into(), Vec::new())),
                None if line.trim() == "..." => {}
                None => commands.last_mut().unwrap().1.push(line),
            }
        }
    }
    commands
}

/// Measurements differ from run to run, and with them units, columns and the slowest case.
fn gist(line: &str) -> String {
    let line = if line.contains("%) on ") { line.split(':').next().unwrap() } else { line };
    // How many fresh inputs there is time for depends on the host.
    let line = line.split(", it passes ").next().unwrap();
    let is_unit =
        |word: &str| ["ms", "s", "KiB", "MiB"].contains(&word.trim_end_matches([',', ')', ':']));
    let words: Vec<_> = line.split_whitespace().collect();
    let is_measured = |at: usize| words[at..].iter().take(2).any(|word| is_unit(word));
    (0..words.len()).filter(|&at| !is_measured(at)).map(|at| format!("{} ", words[at])).collect()
}

fn follow(page: &str) {
    let desk = Desk::new();
    for entry in WalkDir::new(repository().join("examples")).into_iter().map(Result::unwrap) {
        if let Ok(content) = fs::read(entry.path()) {
            desk.write(entry.path().strip_prefix(repository()).unwrap(), content);
        }
    }
    let binaries = Path::new(VERDIKT).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());

    let text = fs::read_to_string(repository().join(page)).unwrap();
    assert!(!commands(&text).is_empty());
    for (command, shown) in commands(&text) {
        let script = command.replace("cargo run --release --", "verdikt");
        let run = Run::of(
            desk.program("sh")
                .args(["-c", &script])
                .env("PATH", &path)
                .env_remove("VERDIKT_NO_EXPLAIN"),
        );
        let printed = format!("{}{}", run.stderr, run.stdout);
        let is_failure = |line: &&str| {
            ["WA ", "RE ", "TLE ", "MLE ", "OLE ", "CE "]
                .iter()
                .any(|verdict| line.starts_with(verdict))
        };
        assert_eq!(run.code, i32::from(shown.iter().any(is_failure)), "{command}\n{printed}");
        for line in shown {
            let is_printed = printed.lines().any(|it| gist(it) == gist(line));
            assert!(is_printed, "{command}\ndid not print {line:?} but\n{printed}");
        }
    }
}

#[test]
fn the_readmes_work_as_shown() {
    if require("python3") {
        follow("README.md");
        follow("README.ko.md");
    }
}

#[test]
fn the_students_guide_works_as_shown() {
    if require("python3") {
        follow("docs/guide-student.md");
    }
}

#[test]
fn the_setters_guide_works_as_shown() {
    if require("python3") && require("g++") {
        follow("docs/guide-setter.md");
    }
}

#[test]
fn the_teachers_guide_works_as_shown() {
    if require("python3") {
        follow("docs/guide-teacher.md");
    }
}

#[test]
fn every_help_has_an_example_of_its_own_command() {
    let desk = Desk::new();
    let help = desk.run(&["--help"]).stdout;
    let listed = help
        .lines()
        .take_while(|line| *line != "Options:")
        .filter_map(|line| line.strip_prefix("  "));
    let names: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.len() > 10);
    for name in names.into_iter().filter(|name| *name != "help") {
        let help = desk.run(&[name, "--help"]).exits(0).stdout;
        assert!(
            help.lines()
                .take_while(|line| !line.starts_with("Example"))
                .all(|line| line.chars().count() <= 100),
            "{help}"
        );
        let examples = help.split_once("Example").map_or("", |(_, rest)| rest);
        assert!(examples.contains(&format!("verdikt {name}")), "{help}");
        desk.run(&["completions", "--man"]).says(&format!("verdikt {name}"));
    }
}

#[test]
fn every_page_is_in_the_readmes_table_and_every_link_leads_somewhere() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = docs.filter(|path| path.is_file()).collect();
    for page in &pages {
        let name = page.file_name().unwrap().display();
        assert!(readme.contains(&format!("(docs/{name})")), "{name}");
    }
    pages.extend(["README.md", "README.ko.md"].map(|name| repository().join(name)));
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let exists = target.contains("://") || page.with_file_name(target).exists();
            assert!(exists || target.is_empty(), "{}: {target}", page.display());
        }
    }
}
