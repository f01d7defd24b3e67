use std::collections::HashSet;
use std::time::Duration;

use verdikt_generator::{Error, Format};

use crate::corpus::{formats, text};

/// Each with its name, and the largest size that its rules allow.
fn tight() -> Vec<(&'static str, usize, Format)> {
    let sized = |(heading, format): (&'static str, Format)| {
        let (name, size) = heading.split_once(' ').unwrap();
        (name, size.parse().unwrap(), format)
    };
    formats(include_str!("../tight-formats.txt")).into_iter().map(sized).collect()
}

fn format(name: &str) -> Format {
    tight().into_iter().find(|entry| entry.0 == name).unwrap().2
}

#[test]
fn tight_formats_reach_the_largest_size_that_their_rules_allow() {
    for (name, most, format) in tight().into_iter().filter(|it| it.0 != "colours") {
        let asked = *format.sizes().end();
        for seed in 0..3 {
            let made = format.family("random").unwrap().build(asked, seed).unwrap();
            assert_eq!((made.size, made.has_size), (most, most == asked), "{name} {seed}");
            assert_eq!(format.validate(&made.input), Ok(()), "{name} {seed}");
            assert_eq!(format.size_of(&made.input).unwrap_or(most), most, "{name} {seed}");
        }
    }
}

#[test]
fn every_family_of_a_tight_format_reaches_a_size_within_its_rules() {
    // Their other rules leave out some sizes, or their size is not that of a list.
    let uneven = ["rectangle", "colours", "partition", "stations"];
    let mut short = Vec::new();
    for (name, most, format) in tight().into_iter().filter(|it| !uneven.contains(&it.0)) {
        for (family, seed) in format.families().iter().zip(0..).step_by(3) {
            let size = most.min(20 + 2 * (seed as usize % 7));
            let made = family.build(size, seed).unwrap_or_else(|it| panic!("{name}: {it}"));
            let is_plain =
                ["random", "path", "ascending", "most", "tiny-cases"].contains(&&*family.name());
            if !made.has_size || is_plain && !name.ends_with("cases") && made.size != size {
                short.push(format!("{name} {} {size} {seed}: {}", family.name(), made.size));
            }
        }
    }
    assert!(short.is_empty(), "{}", short.join("\n"));
}

#[test]
fn a_shape_is_reported_only_if_the_input_has_it() {
    for (name, family, has_shape) in [
        ("next-vertex", "path", true),
        ("next-vertex", "star", false),
        ("hub", "star", true),
        ("hub", "path+in-order", false),
        ("halves", "binary-tree", true),
        ("falling", "ascending", false),
        ("disjoint-intervals", "nested-ranges", false),
    ] {
        for seed in 0..6 {
            let made = format(name).family(family).unwrap().build(200, seed).unwrap();
            assert_eq!((made.size, made.has_shape), (200, has_shape), "{name} {family} {seed}");
        }
    }
}

#[test]
fn a_default_set_holds_only_cases_that_are_what_they_are_called() {
    for (name, most) in [("next-vertex", 1000), ("packed-intervals", 500), ("doubling", 30)] {
        let format = format(name);
        let set = format.planned_set(true).unwrap();
        assert_eq!(set.last().unwrap().size, most, "{name}");
        for case in set.iter().filter(|case| case.size > 2) {
            let input =
                format.family(&case.family).unwrap().generate(case.size, case.seed).unwrap();
            assert_eq!(
                text(&input).lines().next(),
                Some(&*case.size.to_string()),
                "{name} {case:?}"
            );
            assert!(!case.family.starts_with("star") || case.size < 4, "{name} {case:?}");
        }
    }
}

#[test]
fn the_seed_varies_the_parts_of_a_sum() {
    let family = format("colours").family("random").unwrap();
    let inputs: HashSet<_> = (0..6).map(|seed| family.generate(3_999_998, seed).unwrap()).collect();
    assert_eq!(inputs.len(), 6);
    assert!(inputs.iter().all(|input| input.starts_with(b"2000 2000\n")));
}

#[test]
fn rules_that_cannot_be_met_are_refused_when_they_are_read() {
    for rules in [
        "n <= n - 1",
        "x + 1 <= y\ny + n <= x + 1",
        "x + y = n\nx + y > n",
        "2 * x = 2 * y + 1",
        "x % 2 = 0\nx % 4 = 1",
        "x = y\nx != y",
        "x * y < x * y",
        "sum(a) < n",
        "a < n\na is distinct",
        "n >= 20\na <= 9\na[i - 1] < a[i]",
    ] {
        let text = format!("n x y\na[n]\nwhere\n1 <= n <= 1e6\n1 <= a, x, y <= 1e9\n{rules}\n");
        let error = Format::parse(&text).expect_err(rules).to_string();
        assert!(error.contains("no input can meet"), "{rules}: {error}");
    }
}

#[test]
fn an_item_that_has_a_length_is_a_word() {
    let words = |rule| {
        Format::parse(&format!("repeat 2: s\nwhere\ns is word \"ab\"\n1 <= len(s) <= 3\n{rule}"))
    };
    let format = words("len(s[1]) = len(s[2])").unwrap();
    assert!(format.validate(b"ab\nab\n").is_ok() && format.validate(b"aaa\naa\n").is_err());
    assert!(words("s[1] != s[2]").is_err() && words("s[i - 1] != s[i]").is_err());
}

#[test]
fn a_deadline_and_the_memory_bound_only_refuse() {
    let family = format("disjoint-intervals").family("random").unwrap();
    assert!(matches!(family.build_within(2000, 0, Duration::ZERO), Err(Error::OutOfTime(_))));
    let in_time = family.build_within(2000, 0, Duration::from_secs(50)).unwrap();
    assert_eq!(in_time, family.build(2000, 0).unwrap());

    let huge = Format::parse("n\na[n]\nwhere\n1 <= n, a <= 1e8\n").unwrap();
    let error = huge.family("random").unwrap().build(100_000_000, 0).unwrap_err();
    assert!(error.to_string().contains("2 GiB of memory"), "{error}");
}

#[test]
fn a_long_list_of_words_keeps_to_the_deadline_and_to_the_memory_bound() {
    let refusal = |alphabet: &str, time| {
        let rules = format!("1 <= n <= 4000\ns is word \"{alphabet}\" with len(s) = 100000");
        let format = Format::parse(&format!("n\nrepeat n: s\nwhere\n{rules}\n")).unwrap();
        format.family("random").unwrap().build_within(4000, 0, time).map(drop).unwrap_err()
    };
    assert!(matches!(refusal("a-z", Duration::from_millis(20)), Error::OutOfTime(_)));
    // These letters take four bytes in a column, and three as text.
    assert!(refusal("가-힣", Duration::MAX).to_string().contains("2 GiB of memory"));
}

#[test]
fn words_that_were_respelled_shorter_are_not_copied_past_their_end() {
    let layout = "n\nrepeat n: s\nm\nrepeat m: t\nwhere\n1 <= n, m <= 50\n";
    let rules = "s, t is word \"ab\"\n1 <= len(s), len(t) <= 20\ncount(s, \"aa\") >= n / 2\n";
    let format = Format::parse(&format!("{layout}{rules}")).unwrap();
    for seed in 0..8 {
        let input = format.family("copies").unwrap().generate(50, seed).unwrap();
        assert_eq!(format.validate(&input), Ok(()));
    }
}

#[test]
fn words_whose_length_depends_on_their_row_keep_their_bytes() {
    let rules = "1 <= n <= 5\n0 <= k <= 4\ns is word \"ab\" with 3 <= len(s) <= 5\nlen(s) <= i + k";
    let format = Format::parse(&format!("n k\nrepeat n: s\nwhere\n{rules}\n")).unwrap();
    assert_eq!(format.family("random").unwrap().generate(2, 1).unwrap(), b"2 2\nbba\nbab\n");
}
