//! The problem is to print the largest of N numbers. Its only test has positive ones.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::packages::{GENERATOR, SOLUTION, VALIDATOR};
use crate::support::{Desk, Run};

const PLAN: &str = "solution: /submissions/accepted/right.c
data:
  secret:
    data:
      - large: gen.c 500 {seed}
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("max/generators/gen.c", GENERATOR);
    desk.write("max/generators/generators.yaml", PLAN);
    desk.write("max/input_validators/valid.c", VALIDATOR);
    desk.write("max/submissions/accepted/right.c", SOLUTION);
    desk.write(
        "max/problem.yaml",
        "problem_format_version: 2025-09\nname: Max\nlimits: {time_limit: 5}\n",
    );
    desk
}

fn from_zero() -> String {
    SOLUTION.replace("-1000", "0")
}

/// Every suspect of these tests is wrong or quickly done with, so the budget is never spent.
fn harden(desk: &Desk, words: &[&str]) -> Run {
    desk.run(
        &[&["harden", "max"], words, &["--seed", "1", "--budget", "2m", "--runs", "200"]].concat(),
    )
}

#[test]
fn verify_points_here_and_passes_once_the_fewest_cases_are_saved() {
    let desk = desk();
    desk.write("max/submissions/wrong_answer/zero.c", from_zero());
    desk.write("max/submissions/wrong_answer/zero_too.c", from_zero() + "\n");
    desk.run(&["verify", "max"]).exits(1).says("verdikt harden");

    harden(&desk, &["--no-mutants"])
        .exits(1)
        .says("WA wrong_answer/zero.c")
        .says("2 holes found; --save closes all with 1 case");
    assert_eq!(desk.read("max/generators/generators.yaml"), PLAN);

    harden(&desk, &["--no-mutants", "--save"]).exits(0).says("closed all with 1 case");
    let plan = desk.read("max/generators/generators.yaml");
    let note =
        "{in: \"2\\n-1 -1\\n\"} # catches wrong_answer/zero.c (WA), wrong_answer/zero_too.c (WA)\n";
    assert!(plan.strip_prefix(PLAN).unwrap().ends_with(note), "{plan}");
    desk.run(&["verify", "max"]).exits(0);
    harden(&desk, &["--no-mutants"]).exits(0).says("no hole found");
}

#[test]
fn only_the_wrong_programs_of_a_folder_that_pass_are_holes() {
    let desk = desk();
    desk.write("class/ann.c", from_zero());
    desk.write("class/bob.c", SOLUTION.replace("item > best", "item >= best"));
    desk.write("class/cy.c", "int main() {}");
    let run = harden(&desk, &["class", "--no-mutants"])
        .exits(1)
        .says("WA class/ann.c")
        .says("1 hole found");
    assert!(!run.stdout.contains("bob.c") && !run.stdout.contains("cy.c"), "{}", run.stdout);
}

#[test]
fn a_mutant_is_named_by_its_line_and_its_change_and_an_equivalent_one_is_not() {
    let run = harden(&desk(), &[])
        .exits(1)
        .says("accepted/right.c:3: a wrong starting value: `best = -1000` becomes `best = 0`");
    assert!(!run.stdout.contains("item >= best"), "{}", run.stdout);
}

#[test]
fn a_mutant_that_has_to_wait_is_not_taken_for_one_that_the_tests_catch() {
    let desk = desk();
    // The mutant is held up for longer than its first try may wait, as on a busy host. The rest of
    // the program is a macro, which has no mutants.
    let solution = r#"#include <stdio.h>
#include <unistd.h>
#define SOLVE int n, x; scanf("%d", &n); if (!best && n > 400) usleep(210000); \
    while (n--) if (scanf("%d", &x) && x > best) best = x; printf("%d\n", best)
int main() { int best = -1000; SOLVE; }"#;
    desk.write("max/submissions/accepted/right.c", solution);
    harden(&desk, &[]).exits(1).says("`int best = -1000` becomes `int best = 0`");
}

#[test]
fn a_reference_that_the_accepted_solutions_outvote_is_named_and_nothing_is_saved() {
    let desk = desk();
    desk.write("max/submissions/accepted/right.c", from_zero());
    desk.write("max/submissions/accepted/b.c", SOLUTION);
    harden(&desk, &["--no-mutants", "--save"]).exits(1).says("either may be wrong");
    desk.write("max/submissions/accepted/c.c", SOLUTION.replace("item > best", "item >= best"));
    let run = harden(&desk, &["--no-mutants", "--save"]).exits(1);
    run.says("the reference is the odd one out: accepted/b.c, accepted/c.c agree");
    assert_eq!(desk.read("max/generators/generators.yaml"), PLAN);
}

#[test]
fn no_case_is_saved_that_would_make_verify_fail() {
    let desk = desk();
    desk.write("max/submissions/time_limit_exceeded/zero.c", from_zero());
    harden(&desk, &["--no-mutants", "--save"])
        .exits(1)
        .says("is filed as time_limit_exceeded, and gets WA");
    assert_eq!(desk.read("max/generators/generators.yaml"), PLAN);
}

#[test]
fn a_folder_of_tests_gets_the_case_with_its_note_beside_it() {
    let desk = desk();
    desk.write_cases(&[("2\n1 2\n", "2\n")]);
    desk.write("class/ann.c", from_zero());
    let line = "harden tests class --reference max/submissions/accepted/right.c --no-mutants --save --runs 200";
    let words: Vec<_> = line.split(' ').chain(["--generator", "max/generators/gen.c 3"]).collect();
    desk.run(&words).exits(0).says("tests/hole-").says(".desc");
    desk.run(&["grade", "tests", "class/ann.c"]).exits(1);
}

#[test]
fn ctrl_c_reports_what_has_been_found() {
    let desk = desk();
    desk.write("max/submissions/wrong_answer/zero.c", from_zero());
    let mut command = desk.command(&["harden", "max", "--budget", "10m", "--save"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().contains("found: ")));
    let id = rustix::process::Pid::from_child(&child);
    rustix::process::kill_process(id, rustix::process::Signal::INT).unwrap();
    Run::from(child.wait_with_output().unwrap())
        .exits(130)
        .says("WA wrong_answer/zero.c")
        .says("stopped early");
    assert_eq!(desk.read("max/generators/generators.yaml"), PLAN);
}
