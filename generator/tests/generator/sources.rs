//! Planted answers, the list of the smallest inputs, and constants.

use std::collections::HashSet;

use verdikt_generator::Format;

use crate::corpus::text;

fn format(layout: &str, rules: &str) -> Format {
    Format::parse(&format!("{layout}\nwhere\n{rules}\n").replace("; ", "\n")).unwrap()
}

fn made(format: &Format, family: &str, size: usize, seed: u64) -> String {
    let made = format.family(family).unwrap().build(size, seed).unwrap();
    assert!(made.has_shape && made.has_size, "{family} {seed}");
    text(&made.input).to_owned()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn a_planted_pattern_defeats_a_matcher_that_starts_afresh() {
    let words = format("s; p", "s, p is word \"a-z\"; 1 <= len(s), len(p) <= 500");
    let missed = (0..20).filter(|round| {
        let input = made(&words, "near-matches+rest-short", 500, 4 * round + 1);
        let (text, pattern) = input.trim().split_once('\n').unwrap();
        assert!(text.contains(pattern));
        let step = |at: usize, letter: u8| match pattern.as_bytes().get(at) {
            None => at,
            Some(&wanted) if wanted == letter => at + 1,
            Some(_) => usize::from(pattern.as_bytes()[0] == letter),
        };
        text.bytes().fold(0, step) < pattern.len()
    });
    assert!(missed.count() >= 10);
    let input = made(&words, "near-matches+rest-tiny", 500, 2);
    assert!(input.trim().split_once('\n').is_some_and(|(text, pattern)| !text.contains(pattern)));
}

#[test]
fn sums_and_majorities_are_planted() {
    let list = format("n k; a[n]", "1 <= n <= 12; 1 <= a, k <= 1e9");
    for seed in [0, 2, 4, 6] {
        let all = numbers(&made(&list, "subset-sum+uniform", 12, seed));
        let sum = |set: usize| (0..12).filter(|at| set >> at & 1 == 1).map(|at| all[2 + at]).sum();
        assert!((1..1 << 12).map(sum).any(|sum: i64| sum == all[1]));
        let items = numbers(&made(&list, "bare-majority", 12, seed)).split_off(2);
        let votes = items.iter().map(|a| items.iter().filter(|b| a == *b).count());
        assert_eq!(votes.max(), Some(7));
    }
}

#[test]
fn a_planted_goal_can_be_reached() {
    let rules = "2 <= n <= 300; 1 <= m <= 300; (u, v) is graph on 1..n, directed";
    let (ends, named) = ("n m; repeat m: u v", "n m; repeat m: u v; s t");
    for format in [format(ends, rules), format(named, &format!("{rules}; 1 <= s, t <= n"))] {
        let all = numbers(&made(&format, "reachable-goal+random", 300, 0));
        let (edges, query) = all[2..].split_at(2 * all[1] as usize);
        let (start, goal) = if let [s, t] = query { (*s, *t) } else { (1, all[0]) };
        let mut reached = HashSet::from([start]);
        for edge in edges.chunks(2).cycle().take(300 * 300) {
            reached.extend(reached.contains(&edge[0]).then_some(edge[1]));
        }
        assert!(start != goal && reached.contains(&goal));
    }
    let map = format("h w; g[h][w]", "1 <= h, w <= 9; g is char \".#\"");
    let walls = made(&map, "open-route+open+inverted", 9, 0);
    assert!(
        walls.matches('.').count() == 17 && walls.starts_with("9 9\n.") && walls.ends_with(".\n")
    );
}

#[test]
fn the_smallest_inputs_are_called_complete_only_if_they_are_all() {
    for (layout, rules, count) in [
        ("a b", "-3 <= a <= 20; a < b <= 20", 24 * 23 / 2),
        ("n; p[n]", "1 <= n <= 5; p is permutation", 1 + 2 + 6 + 24 + 120),
        ("n; repeat n - 1: u v", "2 <= n <= 4; (u, v) is tree on 1..n", 2 + 3 * 2 * 4 + 16 * 6 * 8),
        ("s", "s is word \"ab\"; 1 <= len(s) <= 6; s[1] = \"a\"", 63),
        ("n; a[n]", "0 <= n <= 3; 1 <= a <= 4; a[i - 1] < a[i]; sum(a) <= 7", 1 + 4 + 6 + 2),
        ("q; repeat q:\n one of:\n  \"x\" k\n  \"y\"", "1 <= q <= 2; 1 <= k <= 3", 4 + 16),
    ] {
        let format = format(layout, rules);
        let (all, some) = (format.smallest_inputs(5000), format.smallest_inputs(count - 1));
        let inputs: HashSet<_> = all.inputs.iter().map(|it| &it.input).collect();
        assert_eq!(
            (all.is_complete, all.inputs.len(), inputs.len()),
            (true, count, count),
            "{rules}"
        );
        assert!(
            !some.is_complete
                && some.inputs.iter().zip(&all.inputs).all(|(a, b)| a.input == b.input)
        );
    }
    assert!(!format("n; a[n]", "1 <= n <= 400; a = 1").smallest_inputs(5000).is_complete);
}

#[test]
fn a_constant_and_its_neighbours_occur_as_values_and_as_sums() {
    let list = format("n; a[n]", "3 <= n <= 99; 1 <= a <= 1e9");
    let edits = list.around_constants(&[777_777, 1 << 31], 0).take(30);
    let inputs: Vec<_> = edits.filter_map(|it| Some(numbers(text(&it.apply()?.input)))).collect();
    for step in -1..=1 {
        assert!(inputs.iter().any(|all| all.contains(&(777_777 + step))));
        assert!(inputs.iter().any(|all| all[1..].iter().sum::<i64>() == (1 << 31) + step));
    }
}

#[test]
fn only_coordinates_get_the_shapes_of_points_but_any_pair_can_still_name_them() {
    for (names, is_listed) in [("x y", true), ("key value", false)] {
        let bounds = format!("1 <= n <= 50; 1 <= {} <= 1e9", names.replace(' ', ", "));
        let pairs = format(&format!("n; repeat n: {names}"), &bounds);
        let is_planned =
            pairs.planned_set(true).unwrap().iter().any(|case| case.family.contains("collinear"));
        let is_suitable = pairs.family("collinear").unwrap().is_suitable();
        assert_eq!([is_planned, is_suitable], [is_listed; 2]);
    }
}

#[test]
fn many_tiny_cases_are_thousands() {
    let cases = format(
        "t; repeat t:\n n\n a[n]",
        "1 <= t <= 1e4; 1 <= n <= 2e5; sum(n) <= 2e5; 1 <= a <= 9",
    );
    let input = made(&cases, "many-tiny-cases", 200_000, 0);
    assert!(input.starts_with("10000\n") && input.lines().all(|line| line.len() < 24));
}
