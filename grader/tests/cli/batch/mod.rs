//! Whole classes, on a problem that asks for twice its input.

mod assignment;
mod beginners;
mod feedback;
mod gradebook;
mod resume;
mod roster;
mod shards;

use serde_json::Value;

use crate::support::{Desk, Run};

pub const RIGHT: &str = "#!/bin/sh\nread n\necho $((2 * n))\n";
/// Right on the first case only.
pub const WRONG: &str = "#!/bin/sh\nread n\necho $((n * n))\n";

/// With its own cache, `tests/` and these files in `class/`.
pub fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_own_cache();
    desk.write_cases(&[("2\n", "4\n"), ("3\n", "6\n")]);
    for (name, content) in files {
        desk.write(format!("class/{name}"), content);
    }
    desk
}

/// The same program, in a file that is like no other.
fn distinct(program: &str, student: usize) -> String {
    format!("{program}# {student}\n")
}

fn batch(desk: &Desk, flags: &[&str]) -> Run {
    desk.run(&[&["batch", "tests", "class", "--json", "-"], flags].concat())
}

/// `NAME VERDICT` for each row, with `ungraded` for the verdict of those that are.
fn rows(report: &Value) -> Vec<String> {
    let row = |row: &Value| {
        let verdict =
            if row["ungraded"] == true { "ungraded" } else { row["verdict"].as_str().unwrap() };
        format!("{} {verdict}", row["name"].as_str().unwrap())
    };
    report["submissions"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn a_class_gets_a_ranked_table_and_passes_whatever_its_verdicts() {
    let desk = desk_with(&[("a.sh", WRONG), ("김.sh", RIGHT), ("b.c", "int main( {")]);
    let run = desk.run(&["batch", "tests", "class"]).exits(0);
    let starts: Vec<_> = run.stdout.lines().map(|line| line.split("%)").next().unwrap()).collect();
    let table = [
        "   1  김.sh  AC         100  2 (100",
        "   2  a.sh   WA           0   1 (50",
        "   3  b.c    CE           0    0 (0",
        "",
        "cases most often failed:",
        "  2  failed by 1 of 3",
        "",
        "3 submissions: 1 AC, 1 WA, 1 CE",
    ];
    assert_eq!(starts[2..], table);
}

#[test]
fn copies_are_judged_once_and_never_learn_each_other_s_names() {
    let broken = "int main( {";
    let desk =
        desk_with(&[("ann.c", broken), ("bob.c", broken), ("cy/x.sh", RIGHT), ("di.sh", RIGHT)]);
    let report = batch(&desk, &["--feedback", "pages"]).says("judging 2 distinct programs").json();
    assert_eq!(rows(&report), ["ann.c CE", "bob.c CE", "cy AC", "di.sh AC"]);
    assert_eq!(report["submissions"][3]["same_as"], "cy");
    let page = desk.read("pages/bob.c.html");
    assert!(page.contains("bob.c:1") && !page.contains("ann.c"), "{page}");
}

#[test]
fn no_program_can_read_a_classmate_s() {
    let desk = desk_with(&[("ann.sh", RIGHT), ("bob.c", "int main() {}\n")]);
    let class = desk.path("class");
    desk.write("class/runs.sh", format!("#!/bin/sh\n. {}/ann.sh\n", class.display()));
    desk.write("class/includes.c", format!("#include \"{}/bob.c\"\n", class.display()));
    desk.write("class/links/notes.txt", "");
    std::os::unix::fs::symlink("../ann.sh", class.join("links/a.sh")).unwrap();
    let verdicts = ["ann.sh AC", "bob.c WA", "includes.c CE", "links ungraded", "runs.sh RE"];
    assert_eq!(rows(&batch(&desk, &[]).json()), verdicts);
}

#[test]
fn reports_inside_the_class_s_folder_are_nobody_s_submission_and_overwrite_none() {
    let desk = desk_with(&[("a.sh", RIGHT), ("b/main.sh", RIGHT)]);
    for _ in 0..2 {
        let run = batch(&desk, &["--csv", "class/grades.csv", "--feedback", "class/pages"]);
        assert_eq!(rows(&run.exits(0).json()), ["a.sh AC", "b AC"]);
    }
    batch(&desk, &["--csv", "class/a.sh"]).exits(2).says("files that this run reads");
    batch(&desk, &["--feedback", "class/b"]).exits(2).says("a folder of its own");
    assert_eq!(desk.read("class/a.sh"), RIGHT);
}
