use verdikt_generator::Format;

use crate::corpus::{corpus, format, shrunk_within, text};

fn numbers(input: &[u8]) -> Vec<Vec<i64>> {
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
    text(input).lines().map(numbers).collect()
}

/// What is left of `input`, given which inputs fail.
fn shrunk(name: &str, input: Vec<u8>, fails: impl Fn(&[Vec<i64>]) -> bool) -> String {
    let format = format(name);
    shrunk_within(5000, &format, input, |smaller| {
        assert_eq!(format.validate(smaller), Ok(()));
        fails(&numbers(smaller))
    })
}

fn generated(name: &str, family: &str, size: usize) -> Vec<u8> {
    format(name).family(family).unwrap().generate(size, 1).unwrap()
}

#[test]
fn items_go_with_their_count_and_values_fall() {
    let has_a_pair =
        |lines: &[Vec<i64>]| lines[1].windows(2).any(|it| it[0] == it[1] && it[0] > 100);
    assert_eq!(shrunk("array", b"6 6\n-5 9 7777 7777 3 1\n".into(), has_a_pair), "2 1\n101 101\n");
}

#[test]
fn a_sum_that_overflows_is_gathered_into_the_fewest_numbers() {
    let overflows = |lines: &[Vec<i64>]| lines[1].iter().sum::<i64>() > i64::from(i32::MAX);
    let input = format!("8 1\n{}\n", ["300000000"; 8].join(" "));
    let least = numbers(shrunk("array", input.into(), overflows).as_bytes());
    assert_eq!((&least[0][..], least[1].iter().sum()), (&[3, 1][..], 1_i64 << 31));
}

#[test]
fn cases_and_vertices_go_and_a_tree_stays_one() {
    let has_a_fork = |lines: &[Vec<i64>]| {
        let cases = lines.split(|line| line.len() == 1).map(<[_]>::concat);
        { cases }
            .any(|ends| ends.iter().any(|end| ends.iter().filter(|it| *it == end).count() >= 3))
    };
    let least = shrunk("trees", generated("trees", "binary-tree+medium-cases", 2000), has_a_fork);
    assert!(least.starts_with("1\n4\n"), "{least}");
}

#[test]
fn queries_follow_the_items_that_they_name() {
    let asks_for_it = |lines: &[Vec<i64>]| {
        lines[2..].iter().any(|it| it[0] == it[1] && lines[1][it[0] as usize - 1] == 7)
    };
    let input = b"5 3\n1 2 3 7 9\nsum 1 5\nsum 4 4\nsum 2 3\n";
    assert_eq!(shrunk("queries", input.into(), asks_for_it), "1 1\n7\nsum 1 1\n");
}

#[test]
fn every_format_shrinks_to_a_few_bytes_when_everything_fails() {
    let large = corpus().into_iter().filter_map(|(name, format)| {
        let least = shrunk(name, generated(name, "mixed", 8.min(*format.sizes().end())), |_| true);
        (least.len() > 45).then_some((name, least))
    });
    assert_eq!(large.collect::<Vec<_>>(), []);
}

#[test]
fn a_failure_that_needs_two_thousand_items_ends_within_twice_its_least_size() {
    type Fails = fn(&[Vec<i64>]) -> bool;
    let array = "n\na[n]\nwhere\n1 <= n <= 1e4\n-1e9 <= a <= 1e9\n";
    let stack = "q\nrepeat q:\n  one of:\n    \"pop\"\n    \"push\" x\nwhere\n1 <= q <= 1e4\n1 <= x <= 1e9\n";
    let cases: [(&str, Fails, usize); 4] = [
        (array, |lines| lines[1].len() >= 2000, 4005),
        (array, |lines| lines[1].iter().filter(|&&it| it < 0).count() >= 2000, 6005),
        (
            array,
            |lines| std::collections::HashSet::<&i64>::from_iter(&lines[1]).len() >= 2000,
            8800,
        ),
        (stack, |lines| lines[1..].concat().len() >= 2000, 14_005),
    ];
    for (format, fails, least) in cases {
        let format = Format::parse(format).unwrap();
        let input = format.family("random+uniform").unwrap().generate(10_000, 1).unwrap();
        let left = shrunk_within(150, &format, input, |input| fails(&numbers(input)));
        assert!(left.len() <= 2 * least, "{} bytes, against {least}", left.len());
    }
}

#[test]
fn variations_are_legal_and_many() {
    let format = format("queries");
    let varied = format.variations(b"3 2\n1 2 3\nsum 1 3\nsum 2 2\n", 1).take(100);
    let varied = varied.filter_map(|edit| Some(edit.apply()?.input));
    let varied: std::collections::HashSet<_> = varied.collect();
    assert!(varied.len() >= 20 && varied.iter().all(|input| format.validate(input).is_ok()));
}
