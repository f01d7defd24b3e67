use verdikt_generator::Format;

use crate::corpus::{format, text};

#[test]
fn a_draft_has_the_layout_and_the_relations_that_the_inputs_show() {
    for (name, expected) in [
        ("array", &["n k\na[n]\n", "k <= n"][..]),
        ("trees", &["t\nrepeat t:\n    n\n    repeat n - 1: u v\n", "(u, v) is tree on 1..n"]),
        ("roads", &["n m k\nrepeat m: u v w\n", "is graph on 1..n, simple, connected"]),
        ("maze", &["n m\ns[n][m]\n", "s is char \"#.ST\"", "count(s, \"S\") = 1"]),
        ("queries", &["repeat m: one of:\n    \"set\" u v\n    \"sum\" w l\n", "w <= l"]),
        ("pattern", &["s\ng\n", "s is word"]),
        ("lists", &["repeat n: k a[k]"]),
        ("brackets", &["s[2 * n]"]),
    ] {
        let family = format(name).family("random").unwrap();
        let inputs = [(5, 1), (9, 2), (20, 3)]
            .map(|(size, seed)| text(&family.generate(size, seed).unwrap()).to_owned());
        let draft = Format::infer(&inputs).unwrap_or_else(|| panic!("{name}"));
        let (text, rules) = (draft.text(), draft.text().split("where\n").nth(1).unwrap());
        assert!(expected.iter().all(|part| text.contains(part)), "{name}\n{text}");
        assert!(rules.lines().all(|rule| rule.contains("# guess")), "{text}");
    }
}

#[test]
fn the_values_of_mixed_queries_are_bounded_by_the_first_size_and_compared_within_a_line() {
    let inputs = ["4 5\n1 1 2\n2 2 3\n3 4\n1 3 4\n2 4 4\n", "2 3\n3 2\n1 1 2\n2 2 1\n"];
    let draft = Format::infer(&inputs).unwrap();
    assert!(
        draft.text().contains("u <= n") && !draft.text().contains("v <= w"),
        "{}",
        draft.text()
    );
}

#[test]
fn inputs_with_nothing_in_common_get_no_draft() {
    assert!(Format::infer(&["1 2 3\n", "a\nb c\n"]).is_none());
    assert!(Format::infer(&[""]).is_none());
}

#[test]
fn a_closing_line_ends_the_cases() {
    for (inputs, expected) in [
        (&["3 4\n10 2\n7 7\n0 0\n"][..], "repeat t until \"0 0\": u v\n"),
        (&["2\n5 1\n3\n4 4 9\n0\n", "1\n8\n0\n"], "repeat t until \"0\":\n    n\n    a[n]\n"),
        (&["abc\nde\nf\nEND\n"], "repeat t until \"END\": s\n"),
    ] {
        let draft = Format::infer(inputs).unwrap();
        assert!(draft.text().contains(expected), "{}", draft.text());
    }
}

#[test]
fn two_values_that_both_fit_a_count_are_named() {
    let alike = Format::infer(&["3 3\n7 1 9\n", "2 2\n8 5\n"]).unwrap();
    assert_eq!(alike.unread(), ["whether n or k is the count; both fit every sample"]);
    assert!(Format::infer(&["3 3\n7 1 9\n", "2 4\n8 5\n"]).unwrap().unread().is_empty());
}

#[test]
fn sorted_samples_do_not_rule_out_other_orders() {
    let draft = Format::infer(&["3\n1 2 3\n", "4\n2 4 6 9\n"]).unwrap();
    assert!(draft.validate(b"3\n5 5 1\n").is_ok(), "{}", draft.text());
    assert!(draft.text().contains("may hide a fault: a is increasing"));
}
