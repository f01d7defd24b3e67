//! Problems that are described by an `input.format`.

use crate::support::Desk;

const FORMAT: &str = "n\nrepeat n - 1: u v\nwhere\n2 <= n <= 40\n(u, v) is tree on 1..n\n";
const COUNTS_LINES: &str = "#!/bin/sh\nwc -l\n";
/// It is wrong from the fourth vertex on.
const STOPS_AT_THREE: &str = "#!/bin/sh\nhead -n 3 | wc -l\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("p/input.format", FORMAT);
    desk.write("right.sh", COUNTS_LINES);
    desk.write("wrong.sh", STOPS_AT_THREE);
    desk
}

fn stress(desk: &Desk, problem: &str) -> crate::support::Run {
    let flags = ["--reference", "right.sh", "--seed", "1", "--budget", "1m", "--out", "bad.in"];
    desk.run(&[&["stress", problem, "wrong.sh"][..], &flags].concat()).exits(1)
}

#[test]
fn a_folder_with_only_a_format_is_enough_for_stress() {
    let desk = desk();
    stress(&desk, "p");
    assert!(desk.read("bad.in").starts_with("4\n"));
    desk.run(&["validate", "p", "bad.in"]).exits(0);
    desk.write("TREE.FORMAT", FORMAT);
    desk.run(&["validate", "TREE.FORMAT", "bad.in"]).exits(0);
    desk.run(&["validate", "p", "bad.in", "--where", "n <= 3"]).exits(1).says("line 1, column 1");
}

#[test]
fn a_difference_that_shrinking_made_small_is_not_called_off_by_one() {
    let desk = desk();
    let run = desk.run(&["stress", "p", "wrong.sh", "--reference", "right.sh", "--explain"]);
    assert!(!run.exits(1).stdout.contains("off by one"));
}

#[test]
fn with_samples_alone_stress_shows_its_draft() {
    let desk = desk();
    desk.write("s/1.in", "3\n1 2\n3 1\n");
    desk.write("s/1.out", "3\n");
    desk.run(&["infer", "s"]).exits(0).says("(u, v) is tree on 1..n").says("# guess");
    stress(&desk, "s").says("only if its input is legal").says("repeat n - 1: u v");
    desk.write("picky.sh", "#!/bin/sh\nexit 1\n");
    let run = desk.run(&["stress", "s", "right.sh", "--reference", "picky.sh"]);
    run.exits(2).says("narrow its bounds");
}

#[test]
fn a_counterexample_from_a_statement_comes_with_what_was_not_read() {
    let desk = desk();
    desk.write(
        "tree.md",
        "# Tree\n## Input\nThe first line has an integer $n$ ($2 \\le n \\le 40$). Each of the next \
         $n - 1$ lines has two integers $u$ and $v$ ($1 \\le u, v \\le n$). The edges form a tree. \
         No vertex is lonely.\n## Output\nPrint a number.\n\
         ## Sample Input 1\n```\n3\n1 2\n3 1\n```\n## Sample Output 1\n```\n3\n```\n",
    );
    desk.run(&["infer", "tree.md"]).exits(0).says("2 <= n <= 40\n");
    stress(&desk, "tree.md").says("  not read  No vertex is lonely.");
    let passing = ["stress", "tree.md", "right.sh", "--reference", "right.sh", "--runs", "3"];
    desk.run(&passing).exits(0).says("  not read  No vertex is lonely.");
    desk.write("big.in", "41\n");
    desk.run(&["validate", "tree.md", "big.in"]).exits(1).says("2 <= n <= 40");
    desk.write("folder/tree.md", desk.read("tree.md"));
    for problem in ["tree.md", "folder"] {
        let made = desk.run(&["gen", problem, "path", "--size", "9"]).exits(0).says("is lonely");
        assert!(made.stdout.starts_with("9\n") && made.stdout.lines().count() == 9);
    }
}

#[test]
fn a_test_that_spoils_the_next_is_told_from_an_item_that_is_summed_wrongly() {
    let desk = Desk::new();
    desk.write("p/input.format", "t\nrepeat t: x\nwhere\n1 <= t <= 5\n1 <= x <= 9\n");
    let script = |each: &str, last: &str| {
        format!("#!/bin/sh\nread t\nwhile read x; do {each}; done\n{last}\n")
    };
    desk.write("right.sh", script("echo $x", ""));
    desk.write("wrong.sh", script("s=$((s + x)); echo $s", ""));
    let explained = ["stress", "p", "wrong.sh", "--reference", "right.sh", "--explain"];
    desk.run(&explained).exits(1).says("each test of this input passes alone");
    desk.write("right.sh", script("s=$((s + x))", "echo $s"));
    desk.write("wrong.sh", script("s=$x", "echo $s"));
    assert!(!desk.run(&explained).exits(1).stdout.contains("passes alone"));
}

#[test]
fn a_misplaced_reference_is_told_its_place() {
    let desk = desk();
    desk.run(&["stress", "wrong.sh", "right.sh"]).exits(2).says("put --reference before");
    let run = desk.run(&["stress", "p", "wrong.sh", "--reference", "sh right.sh"]);
    run.exits(2).says("give just right.sh, with no interpreter");
}

#[test]
fn a_new_package_takes_a_checker_which_must_survive_malformed_outputs() {
    let desk = desk();
    desk.write(
        "check.sh",
        "read n || exit 1\n[ \"$n\" = \"$(cat \"$2\")\" ] && exit 42\nexit 43\n",
    );
    let flags = ["--format", "p/input.format", "--reference", "right.sh", "--checker", "check.sh"];
    desk.run(&[&["new", "q"][..], &flags].concat()).exits(0);
    let placeholder = "q/statement/problem.en.md still says \"State the task here.\"";
    desk.run(&["verify", "q", "--strict"])
        .exits(1)
        .says("an empty output gets JE")
        .says(placeholder);
    desk.run(&["export", "q", "--for", "kattis", "--out", "q.zip"]).exits(0).says(placeholder);
}

#[test]
fn a_new_package_has_the_default_set_and_follows_its_format() {
    let desk = desk();
    desk.run(&["new", "q", "--format", "p/input.format", "--reference", "right.sh"]).exits(0);
    desk.write("q/statement/problem.en.md", "Count the lines.\n");
    desk.run(&["verify", "q", "--strict"]).exits(0);
    desk.run(&["generate", "q"]).exits(0);
    desk.write("q/input.format", format!("# A comment changes no case.\n{FORMAT}"));
    desk.run(&["generate", "q"]).exits(0).says("0 files written");
    desk.write("q/input.format", FORMAT.replace("40", "41"));
    desk.run(&["verify", "q", "--strict"]).exits(1).says("no case has n at its upper bound");
    desk.write("q/input.format", format!("{FORMAT}u < v\n"));
    desk.run(&["validate", "q"]).exits(0);
}

#[test]
fn a_validator_filters_the_default_set_and_a_page_draws_the_tree() {
    let desk = desk();
    desk.write("small.sh", "#!/bin/sh\nread n\n[ $n -lt 40 ]\n");
    let flags = ["--reference", "right.sh", "--validator", "small.sh", "--out", "t"];
    let run = desk.run(&[&["generate", "p"][..], &flags].concat());
    run.exits(0).says("the validators rejected").says("no legal input").says("path+in-order");
    desk.run(&["grade", "t", "wrong.sh", "--format", "p/input.format", "--html", "r.html"])
        .exits(1);
    assert!(desk.read("r.html").contains("The input's tree."));
}

#[test]
fn a_format_is_read_however_it_was_saved_and_a_bad_one_names_its_line() {
    let desk = desk();
    let wide = format!("\u{FEFF}{}", FORMAT.replace('\n', "\r\n"));
    desk.write("wide.format", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.run(&["gen", "wide.format", "star+in-order", "--size", "3"])
        .exits(0)
        .says("3\n1 2\n1 3\n");
    desk.write("p/input.format", FORMAT.replace("40", "40 ?"));
    desk.run(&["gen", "p", "--list"]).exits(2).says("input.format").says("line 4");
}
