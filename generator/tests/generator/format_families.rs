use std::collections::HashSet;

use verdikt_generator::Format;

use crate::corpus::{corpus, format, text};

fn numbers(format: &Format, family: &str, size: usize, seed: u64) -> Vec<Vec<i64>> {
    let input = format.family(family).unwrap().generate(size, seed).unwrap();
    text(&input)
        .lines()
        .map(|line| line.split(' ').filter_map(|it| it.parse().ok()).collect())
        .collect()
}

#[test]
fn every_family_of_every_format_gives_legal_inputs_at_every_scale() {
    for (name, format) in corpus() {
        let largest = *format.sizes().end();
        for (family, seed) in format.families().iter().zip(0..) {
            for size in [1, 2, 3, 7, 40, largest] {
                let case = format!("{name} {} {size} {seed}", family.name());
                let input = family
                    .generate(size.min(largest), seed)
                    .unwrap_or_else(|it| panic!("{case}: {it}"));
                assert_eq!(format.validate(&input), Ok(()), "{case}");
            }
        }
    }
}

#[test]
fn a_default_set_has_at_most_100_different_cases_from_small_to_large_and_reaches_every_bound() {
    for (name, format) in corpus() {
        let set = format.planned_set(true).unwrap();
        assert!(
            (20..=100).contains(&set.len()) && set.is_sorted_by_key(|case| case.size),
            "{name}"
        );
        let (mut inputs, mut unreached) = (HashSet::new(), format.bounds());
        for case in &set {
            let input =
                format.family(&case.family).unwrap().generate(case.size, case.seed).unwrap();
            let reached = format.bounds().into_iter().zip(format.reached_bounds(&input));
            reached.filter(|it| it.1).for_each(|(bound, _)| unreached.retain(|it| *it != bound));
            assert!(inputs.insert(input), "{name} {case:?}");
        }
        // There a bound is out of reach for a reason that no single rule shows.
        if !["arithmetic", "dictionary", "fixed-sum"].contains(&name) {
            assert_eq!(unreached, [""; 0], "{name}");
        }
    }
}

#[test]
fn tight_rules_are_met_at_their_full_size() {
    let first_line = |name, size| numbers(&format(name), "random", size, 0).swap_remove(0);
    assert_eq!(first_line("full-range", 2000), [2000]);
    assert_eq!(first_line("near-complete", 1770), [60, 1770]);
    assert_eq!(first_line("all-intervals", 1275), [50, 1275]);
    assert_eq!(first_line("bipartite", 1600), [40, 40, 1600]);
    assert_eq!(first_line("primes", 1229)[0], 1229);
    assert_eq!(first_line("fixed-sum", 1000)[0], 1000);
    assert_eq!(first_line("maze", 1000), [50, 50]);
}

#[test]
fn shapes_compose() {
    let maze = format("maze").narrowed(&["h <= 5".into(), "w <= 4".into()]).unwrap();
    let snake = maze.family("snake+far-marks").unwrap().generate(5, 0).unwrap();
    assert_eq!(text(&snake), "5 4\nS...\n###.\n....\n.###\n...T\n");

    let path = numbers(&format("rooted"), "path+in-order+most+far-vertices", 4, 0);
    assert_eq!(path[2..6], [vec![1, 2, 10], vec![2, 3, 10], vec![3, 4, 10], vec![1, 4]]);

    let cases = numbers(&format("trees"), "star+in-order+medium-cases", 2000, 0);
    let edges: Vec<_> = cases.iter().filter(|line| line.len() == 2).collect();
    assert!(cases[0][0] > 10 && edges.len() > 1900 && edges.iter().all(|edge| edge[0] == 1));
}

#[test]
fn an_added_rule_narrows_every_family() {
    let small =
        format("array").narrowed(&["n <= 10".into(), "a is distinct, prime".into()]).unwrap();
    assert_eq!(small.sizes(), 1..=10);
    assert!(small.validate(b"2 1\n5 5\n").unwrap_err().cause.contains("`a is distinct, prime`"));
    let error = format("array").narrowed(&["n > 5000".into()]).unwrap_err().to_string();
    assert!(error.contains("`1 <= k <= n <= 3000`") && error.contains("`n > 5000`"), "{error}");
}

#[test]
fn a_wrong_family_says_what_to_do() {
    for (name, advice) in
        [("pth", "did you mean path?"), ("snake", "does not fit"), ("path+star", "keep one")]
    {
        let error = format("trees").family(name).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}

/// A line of `golden-formats.txt` never changes. A new shape adds one: the failure below prints it.
#[test]
fn every_shape_generates_the_bytes_that_it_always_has() {
    let mut hashers = std::collections::BTreeMap::<_, blake3::Hasher>::new();
    for (_, format) in corpus() {
        let largest = *format.sizes().end();
        for family in format.families() {
            let hasher = hashers.entry(family.name()).or_default();
            for (size, seed) in [(2, 0), (6, 1), (45, 2), (largest, u64::MAX)] {
                hasher.update(&family.generate(size.min(largest), seed).unwrap());
            }
        }
    }
    let actual =
        hashers.iter().map(|(name, hasher)| format!("{name} {:.32}\n", hasher.finalize().to_hex()));
    let (actual, golden) = (actual.collect::<String>(), include_str!("../golden-formats.txt"));
    let unknown: Vec<_> = actual.lines().filter(|line| !golden.contains(line)).collect();
    assert!(unknown.is_empty(), "not in golden-formats.txt:\n{}", unknown.join("\n"));
    assert_eq!(actual, golden, "a shape was removed");
}

#[test]
fn keys_that_collide_and_cheap_zeros_get_the_full_size() {
    let format = Format::parse("n\na[n]\nwhere\n1 <= n <= 100000\n-1e9 <= a <= 1e9\n").unwrap();
    let set = format.planned_set(false).unwrap();
    for shape in ["unordered-map", "unordered-sums", "python-dict", "python-set", "zeros"] {
        let is_full = set.iter().any(|it| it.family.starts_with(shape) && it.size == 100_000);
        assert!(is_full, "{shape}");
    }
}
