use verdikt_generator::Problem::{self, Asteroids, Surface, Zorder};
use verdikt_generator::{Format, family};

use crate::corpus::shrunk_within;

fn format(problem: Problem) -> Format {
    let path = format!("{}/../testdata/{problem}/input.format", env!("CARGO_MANIFEST_DIR"));
    Format::parse(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn shrink(problem: Problem, name: &str, size: usize, fails: impl Fn(&[u8]) -> bool) -> String {
    let input = family(problem, name).unwrap().generate(size, 1).unwrap();
    shrunk_within(1000, &format(problem), input, fails)
}

#[test]
fn a_large_grid_shrinks_to_the_two_rocks_that_matter() {
    let two_groups = |input: &[u8]| Asteroids.solve(input).unwrap() >= 2;
    for name in ["random", "shells", "corners", "borders-y"] {
        let small = shrink(Asteroids, name, 100, two_groups);
        assert!(small.starts_with("2\n") || small.starts_with("3\n"), "{name}: {small}");
        assert_eq!(small.matches('*').count(), 2, "{name}: {small}");
    }
}

#[test]
fn heights_and_coordinates_shrink_to_the_threshold() {
    let at_least =
        |problem: Problem, answer| move |input: &[u8]| problem.solve(input).unwrap() >= answer;
    assert_eq!(shrink(Surface, "flat", 100, at_least(Surface, 50)), "1 1\n12\n");
    assert_eq!(shrink(Zorder, "largest", 15, at_least(Zorder, 1 << 24)), "13 0 4096\n");
}

#[test]
fn an_illegal_input_has_nothing_smaller() {
    for &problem in Problem::ALL {
        assert_eq!(format(problem).cuts(b"0\n").count(), 0);
    }
}
