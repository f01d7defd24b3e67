use std::fs;

use super::{row, stress};
use crate::support::{Desk, Run, repository};

/// A desk with one of a built-in package's submissions on it, under its own name.
fn desk_with(problem: &str, submission: &str) -> Desk {
    let desk = Desk::new();
    let path = repository().join("testdata").join(problem).join("submissions").join(submission);
    desk.write(path.file_name().unwrap(), fs::read(&path).unwrap());
    desk
}

fn run_shown(desk: &Desk, command: &str) -> Run {
    let words = shlex::split(command).unwrap();
    Run::of(desk.command(&[]).args(&words[1..]))
}

#[test]
fn joining_diagonals_ends_as_a_grid_of_side_two_with_two_rocks() {
    let desk = desk_with("asteroids", "wrong_answer/joins_all_26.c");
    desk.write("large.in", desk.run(&["gen", "asteroids", "random", "--size", "40"]).stdout);
    for start in ["", "--try large.in"] {
        let run = stress(&desk, &format!("asteroids joins_all_26.c {start} --out bad.in")).exits(1);
        let input = desk.read("bad.in");
        assert!(input.starts_with("2\n") && input.matches('*').count() == 2, "{input}");
        assert_eq!([row(&run, "expected"), row(&run, "output")], ["2", "1"]);
    }
}

#[test]
fn the_replay_gives_the_same_failure_again() {
    let desk = desk_with("zorder", "wrong_answer/six_digits.c");
    let first =
        desk.run(&["stress", "zorder", "six_digits.c", "--budget", "2m", "--jobs", "3"]).exits(1);
    let again = run_shown(&desk, row(&first, "replay")).exits(1).says(".in, after");
    for label in ["input", "seed", "replay"] {
        assert_eq!(row(&first, label), row(&again, label));
    }
}

#[test]
fn the_first_failure_does_not_depend_on_the_number_of_workers() {
    let desk = desk_with("surface", "wrong_answer/silhouettes.c");
    let [one, four] =
        [1, 4].map(|jobs| stress(&desk, &format!("surface silhouettes.c --jobs {jobs}")).exits(1));
    assert_eq!(row(&one, "found by"), row(&four, "found by"));
}

#[test]
fn a_crash_that_needs_the_largest_size_is_found_and_stays_that_crash() {
    let desk = Desk::new();
    let source = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main() { int n, r, c; scanf(\"%d %d %d\", &n, &r, &c);\n\
        if (n == 15 && c > 9) abort(); if (n == 15 && c == 5) return 3;\n\
        int sum = 0; for (int i = 0; i < n; i++) sum += (2 * (r >> i & 1) + (c >> i & 1)) << 2 * i;\n\
        printf(\"%d\\n\", sum); }";
    desk.write("a.c", source);
    let run = stress(&desk, "zorder a.c --out -").exits(1).says("SIGABRT");
    assert_eq!(run.stdout, "15 0 10\n");
}

#[test]
fn a_correct_solution_passes_until_the_runs_or_the_inputs_or_the_time_run_out() {
    let desk = desk_with("zorder", "accepted/quadrants.c");
    stress(&desk, "zorder quadrants.c --runs 150 --out bad.in").exits(0).says("passed 150 runs");
    assert!(!desk.path("bad.in").exists());
    stress(&desk, "zorder quadrants.c --max-size 2")
        .exits(0)
        .says("passed 8 runs")
        .says("12 cases of the problem's own")
        .says("nothing new");
    desk.run(&["stress", "zorder", "quadrants.c", "--budget", "1ms"])
        .exits(0)
        .says("passed 1 run in")
        .says("too few");
}

#[test]
fn what_cannot_work_is_refused_before_the_search() {
    let desk = desk_with("zorder", "wrong_answer/clockwise.c");
    desk.write("broken.c", "int main( {");
    stress(&desk, "zorder broken.c").exits(1).says("compile error");
    stress(&desk, "zorder clockwise.c --save").exits(2).says("is built in");
    stress(&desk, "zorder clockwise.c --out clockwise.c").exits(2).says("give --out another file");
    stress(&desk, "zorder clockwise.c --out no/where.in").exits(2).says("does not exist");
}
