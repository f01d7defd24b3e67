//! A search over a format's shapes.

use super::packages::SOLUTION;
use super::{row, stress};
use crate::support::{Desk, Run, repository};

fn desk(format: &str) -> Desk {
    let desk = Desk::new();
    desk.write_cases(&[("2\n1 2\n", "2\n")]);
    desk.write("tests/input.format", format);
    desk
}

#[test]
fn a_quicksort_that_is_quadratic_on_sorted_input_gets_its_worst_case() {
    let desk = desk("n\na[n]\nwhere\n1 <= n <= 2e5\n1 <= a <= 1e9\n");
    let source = repository().join("bench/worst/quicksort_first/program.cpp");
    desk.write("sort.cpp", std::fs::read(source).unwrap());
    let run =
        stress(&desk, "tests sort.cpp --maximize time --time-limit 0.4 --out worst.in").exits(1);
    assert!(
        run.stdout.starts_with("TLE") && row(&run, "against").contains("a random input"),
        "{run:?}"
    );

    let words = shlex::split(row(&run, "found by")).unwrap();
    assert!(Run::of(desk.command(&[]).args(&words[1..])).exits(0).stdout == desk.read("worst.in"));
}

#[test]
fn what_a_validator_rejects_is_skipped_and_counted() {
    let desk = desk("n\na[n]\nwhere\n1 <= n <= 9\n-1000 <= a <= 1000\n");
    desk.write("right.c", SOLUTION);
    // It is right as long as the first number is not negative, which the validator promises.
    desk.write("zero.c", SOLUTION.replace("-1000", "0"));
    desk.write(
        "valid.c",
        "#include <stdio.h>\nint main() { int n, a; scanf(\"%d %d\", &n, &a); return a < 0; }",
    );
    let line = "tests zero.c --reference right.c --runs 300";
    stress(&desk, line).exits(1);
    let run = stress(&desk, &format!("{line} --validator valid.c"))
        .exits(0)
        .says("the validators rejected");
    assert!(row(&run, "no legal input came from").contains("negative"), "{run:?}");
}

#[test]
fn an_input_need_only_be_legal_in_some_group() {
    let desk = Desk::new();
    desk.write(
        "max/problem.yaml",
        "problem_format_version: 2025-09\nname: Max\nlimits: {time_limit: 5}\n",
    );
    desk.write("max/input.format", "n\na[n]\nwhere\n1 <= n <= 9\n-1000 <= a <= 1000\n");
    for group in ["1-any", "2-positive"] {
        desk.write(format!("max/data/secret/{group}/1.in"), "2\n1 2\n");
        desk.write(format!("max/data/secret/{group}/1.ans"), "2\n");
    }
    desk.write(
        "max/data/secret/2-positive/test_group.yaml",
        "input_validator_args: [--where, a >= 1]\n",
    );
    desk.write("max/submissions/accepted/right.c", SOLUTION);
    desk.write("zero.c", SOLUTION.replace("-1000", "0"));
    assert_eq!(stress(&desk, "max zero.c --runs 200 --out -").exits(1).stdout, "1\n-1\n");
}
