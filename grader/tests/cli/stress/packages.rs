//! The problem is to print the largest of N numbers from -1000 to 1000.

use super::{row, stress};
use crate::support::Desk;

pub const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    srand(atoi(argv[2]));
    printf("%d\n", n);
    while (n--) printf("%d%c", rand() % 2001 - 1000, n ? ' ' : '\n');
}"#;

pub const VALIDATOR: &str = r#"#include <stdio.h>
int main() {
    int n, item;
    if (scanf("%d", &n) != 1 || n < 2 || getchar() != '\n') return 43;
    while (n--) if (scanf("%d", &item) != 1 || getchar() != (n ? ' ' : '\n')) return 43;
    return getchar() == EOF ? 42 : 43;
}"#;

pub const SOLUTION: &str = r#"#include <stdio.h>
int main() {
    int n, item, best = -1000;
    for (scanf("%d", &n); n--;) if (scanf("%d", &item) && item > best) best = item;
    printf("%d\n", best);
}"#;

const PLAN: &str = "solution: /submissions/accepted/right.c
data:
  secret:
    data:
      # Large first, to show that the search reorders them.
      - large: gen.c 500 {seed}
      - small: gen.c 4 {seed}
";

const BROUGHT: &str = "--generator 'gen.c 4' --reference right.c";

/// `wrong.c` starts from 0, and so fails when every number is negative.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("wrong.c", SOLUTION.replace("-1000", "0"));
    for (name, folder, source) in [
        ("gen.c", "generators", GENERATOR),
        ("valid.c", "input_validators", VALIDATOR),
        ("right.c", "submissions/accepted", SOLUTION),
    ] {
        desk.write(name, source);
        desk.write(format!("max/{folder}/{name}"), source);
    }
    desk.write(
        "max/problem.yaml",
        "problem_format_version: 2025-09\nname: Max\nlimits: {time_limit: 5}\n",
    );
    desk.write("max/generators/generators.yaml", PLAN);
    desk
}

#[test]
fn a_packages_own_programs_find_a_failure_and_shrink_it_as_far_as_is_legal() {
    let run = stress(&desk(), "max wrong.c --out -").exits(1).says("found by  gen.c ");
    assert_eq!(run.stdout, "2\n-1 -1\n");
}

#[test]
fn a_saved_case_joins_the_plan_once_and_then_catches_the_submission() {
    let desk = desk();
    let run = stress(&desk, "max wrong.c --save").exits(1);
    let plan = desk.read("max/generators/generators.yaml");
    assert!(plan.strip_prefix(PLAN).unwrap().ends_with(": {in: \"2\\n-1 -1\\n\"}\n"), "{plan}");
    assert!(!row(&run, "replay").contains("--save"));
    assert_eq!(desk.grade(&["max", "wrong.c", "--only", "*stress*"])["verdict"], "WA");

    stress(&desk, "max wrong.c --save").exits(1).says("already the case");
    assert_eq!(desk.read("max/generators/generators.yaml"), plan);
}

#[test]
fn a_long_saved_input_gets_a_file_of_its_own() {
    let desk = desk();
    std::fs::remove_dir_all(desk.path("max/input_validators")).unwrap();
    desk.write(
        "picky.c",
        SOLUTION.replace("    printf", "    if (ftell(stdin) < 2500)\n    printf"),
    );
    stress(&desk, "max picky.c --generator 'gen.c 900' --save")
        .exits(1)
        .says("max/generators/stress/stress-");
    assert_eq!(desk.grade(&["max", "right.c", "--only", "*stress*"])["verdict"], "AC");
}

#[test]
fn a_folder_of_tests_gets_the_saved_case_in_its_own_style() {
    let desk = desk();
    desk.write("tests/in/1.txt", "2\n1 2\n");
    desk.write("tests/out/1.txt", "2\n");
    desk.run(&["grade", "tests", "wrong.c"]).exits(0);
    stress(&desk, &format!("tests wrong.c {BROUGHT} --save")).exits(1).says("tests/out/stress-");
    desk.run(&["grade", "tests", "wrong.c"]).exits(1);
    desk.run(&["grade", "tests", "right.c"]).exits(0);
}

#[test]
fn with_no_validator_nothing_is_cut_and_it_says_so() {
    let desk = desk();
    let run =
        stress(&desk, &format!(". wrong.c {BROUGHT} --out -")).exits(1).says("no input validator");
    assert!(run.stdout.starts_with("4\n-"), "{}", run.stdout);
    let run = stress(&desk, &format!(". wrong.c {BROUGHT} --validator valid.c --out -")).exits(1);
    assert_eq!(run.stdout, "2\n-1 -1\n");
}

#[test]
fn the_comparison_flags_apply_without_any_test_on_disk() {
    let desk = desk();
    desk.write("float.c", SOLUTION.replace("%d\\n", "%d.0001\\n"));
    stress(&desk, &format!(". float.c {BROUGHT} --runs 5")).exits(1);
    stress(&desk, &format!(". float.c {BROUGHT} --runs 5 --float-tolerance 0.01")).exits(0);
}

#[test]
fn a_fault_in_the_problems_programs_is_never_the_submissions() {
    let desk = desk();
    desk.write("crash.c", "int main() { return 7; }");
    desk.write("fussy.c", SOLUTION.replace("    printf", "    if (ftell(stdin) > 8)\n    printf"));
    desk.write_cases(&[("2\n1 2\n", "2\n")]);
    for (line, message) in [
        ("max fussy.c --generator 'gen.c 1'", "made an illegal input"),
        ("max right.c --generator crash.c", "code 7"),
        ("max right.c --reference crash.c", "on the input of `gen.c "),
        ("max right.c --generator 'python3 gen.py'", "no interpreter"),
        ("max right.c --max-size 3", "put the size in --generator"),
        ("tests right.c", "has no generators"),
        ("tests right.c --generator 'gen.c 4'", "--reference"),
    ] {
        stress(&desk, line).exits(2).says(message);
    }
}

#[test]
fn a_generator_that_ignores_its_seed_is_named_at_once() {
    let desk = desk();
    desk.write("same.sh", "#!/bin/sh\necho 2\necho 1 2\n");
    stress(&desk, ". wrong.c --generator same.sh --reference right.c")
        .exits(0)
        .says("do not use their seed");
}

#[test]
fn an_input_counts_once_whichever_worker_makes_it_first() {
    let desk = desk();
    // The pauses make later places finish before earlier ones.
    let source = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
        int main(int argc, char **argv) { usleep(atoi(argv[1]) % 97 * 1000); puts(\"2\\n1 2\"); }";
    desk.write("uneven.c", source);
    stress(&desk, ". right.c --generator uneven.c --reference right.c --jobs 8")
        .exits(0)
        .says("passed 1 run in");
}
