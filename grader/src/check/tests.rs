use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::explain::describe;
use super::pieces::{LONGEST_PIECE, is_space};
use super::*;
use crate::system::Blob;

fn comparison(flags: &str) -> Comparison {
    Comparison::from_flags(&flags.split_whitespace().map(String::from).collect::<Vec<_>>()).unwrap()
}

/// The detail of the wrong answer, or `None` when the output is accepted.
fn check(flags: &str, answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Option<String> {
    let [answer, output] = [answer.as_ref(), output.as_ref()].map(|text| Blob::from(text.to_vec()));
    let comparison = comparison(flags);
    let difference = comparison.first_difference(&answer, &output).unwrap()?;
    let (detail, windows) = describe(&comparison, &answer, &output, difference).unwrap();
    assert!(windows.iter().all(|window| window.excerpt().0.lines().count() <= 5));
    Some(detail)
}

#[test]
fn outputs_that_the_default_validator_accepts_pass() {
    for (flags, answer, output) in [
        ("", "Yes 1\n", " yES\x0b\r\n1"),
        ("", "", " \n"),
        ("float_tolerance 0", "1 .5 -0", "1.0 5e-1 +0."),
        ("float_relative_tolerance 1e-6", "1e9", "1000000999"),
        ("float_tolerance 1", "inf 1e999", "INF 1E999"),
    ] {
        assert_eq!(check(flags, answer, output), None, "{answer:?} {output:?}");
    }
}

#[test]
fn each_kind_of_difference_is_put_into_words() {
    #[rustfmt::skip]
    let table = [
        ("", "1\n2 3\n", "1\n2 4\n", r#"line 2, token 2: expected "3", got "4""#),
        ("", "7\n", "", r#"printed nothing; expected "7""#),
        ("", "1\n2\n", "1\n", r#"the output ends early: expected "2" on line 2"#),
        ("", "1\n", "1\n0\n", r#"line 2: expected the end of the output, got "0""#),
        ("case_sensitive", "YES", "Yes", "only letter case differs"),
        ("space_change_sensitive", "1 2\n", "1  2\n", "only the spacing differs"),
        ("", "45", "45.0", "only the number format differs"),
        ("", "1048575", "1.04858e+06", "a rounded floating-point number, not an integer"),
        ("", "9007199254740993", "9007199254740992", r#"got "9007199254740992""#),
        ("", "3", "\u{feff}3", "starts with a byte order mark"),
        ("", "42\u{200b}", "42", "the answer file has an invisible character here: U+200B, a zero-width space"),
        ("", "1\u{a0}2", "1 2", r#"expected "1\u{a0}2", got "1"; the answer file has an invisible character here: U+00A0, a no-break space"#),
        ("", "1\n\x1a", "1\n", "the answer file has an invisible character here: U+001A, a control character"),
        ("", "김", "\u{1100}\u{1175}\u{11b7}", "Unicode composes them differently"),
        ("line_sensitive", "1\n2\n", "1 2\n", "only the line breaks differ"),
        ("line_layout_sensitive", " *\n**\n", "*\n**\n", "only the spacing differs"),
        ("float_absolute_tolerance 0.1", "1.0", "1.1", "beyond the tolerance"),
        ("float_tolerance 1", "16", "0x10", r#"got "0x10""#),
        ("float_tolerance 1", "1", "nan", r#"got "nan""#),
    ];
    for (flags, answer, output, ending) in table {
        let detail = check(flags, answer, output).unwrap_or_default();
        assert!(detail.ends_with(ending), "{detail}");
    }
}

#[test]
fn a_difference_deep_in_a_token_or_a_line_is_found_and_shown() {
    for letter in ["0", "한"] {
        let start = format!("{}{}", "7 ".repeat(50_000), letter.repeat(5000));
        let [answer, output] = ["27", "38"].map(|end| format!("{start}{end}\n"));
        let detail = check("", &answer, &output).unwrap();
        assert!(
            detail.starts_with("line 1, token 50001, character 5001: expected \"…"),
            "{detail}"
        );
        assert!(detail.contains(&format!("{letter}27\", got ")) && detail.ends_with("38\""));

        let [answer, output] = [answer, output].map(|text| Blob::from(text.into_bytes()));
        let difference = comparison("").first_difference(&answer, &output).unwrap().unwrap();
        let (_, [_, shown]) = describe(&comparison(""), &answer, &output, difference).unwrap();
        let shown = shown.excerpt().0;
        assert!(shown.ends_with("38\n") && !shown.contains('\u{fffd}'), "{shown}");
    }
}

#[test]
fn unknown_flags_and_missing_tolerances_are_refused() {
    for flags in [&["ignore_case"][..], &["float_tolerance"], &["float_tolerance", "-1"]] {
        let flags: Vec<_> = flags.iter().map(|flag| flag.to_string()).collect();
        assert!(Comparison::from_flags(&flags).is_err(), "{flags:?}");
    }
}

#[test]
fn an_excerpt_shows_the_place_even_in_a_long_line() {
    let text = format!("a\nb\nc\n{} HERE {}\nd\ne\nf\n", "1 ".repeat(100), "2 ".repeat(100));
    let offset = text.find("HERE").unwrap() as u64;
    let (excerpt, first_line) =
        Window::around(&text.into_bytes().into(), offset).unwrap().excerpt();
    let lines: Vec<_> = excerpt.lines().collect();
    assert_eq!((first_line, &lines[..2], &lines[3..]), (2, &["b", "c"][..], &["d", "e"][..]));
    assert!(lines[2].starts_with('…') && lines[2].contains("HERE") && lines[2].ends_with('…'));
}

/// Holds both texts whole, as the streaming comparer must not.
fn oracle(comparison: &Comparison, answer: &[u8], output: &[u8]) -> bool {
    let runs = |text: &[u8]| -> Vec<Vec<u8>> {
        let all = text.chunk_by(|a, b| is_space(*a) == is_space(*b));
        all.filter(|run| comparison.is_space_sensitive || !is_space(run[0]))
            .map(Vec::from)
            .collect()
    };
    let lines = |text: &[u8]| -> Vec<Vec<u8>> {
        let counts = |line: &[u8]| vec![1; runs(line).len()];
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        let mut lines: Vec<_> = match comparison.line_rule {
            None => Vec::new(),
            Some(LineRule::Breaks) => {
                let lines = text.split(|byte| b"\r\n".contains(byte)).map(counts);
                lines.filter(|line| !line.is_empty()).collect()
            }
            Some(LineRule::Numbers) => lines.map(counts).collect(),
            Some(LineRule::Layout) => {
                lines.map(|line| line.trim_ascii_end().to_ascii_lowercase()).collect()
            }
            Some(LineRule::Whole) => {
                let kept = |line: &[u8]| {
                    let kept = line.iter().filter(|byte| !b"\r\n".contains(byte));
                    kept.chain(b"\n").map(u8::to_ascii_lowercase).collect()
                };
                lines.map(kept).collect()
            }
        };
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    };
    let (expected, actual) = (runs(answer), runs(output));
    expected.len() == actual.len()
        && lines(answer) == lines(output)
        && expected.iter().zip(&actual).all(|(a, b)| match a.len().max(b.len()) < LONGEST_PIECE {
            true => comparison.same_token(a, b),
            false => comparison.same_text(a, b),
        })
}

#[test]
fn streaming_agrees_with_comparing_whole_texts() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let parts =
        ["1", "0", ".", "a", "A", " ", "\n", "\r\n", "\0", &"x".repeat(31), &" ".repeat(31)];
    let mut accepted = 0;
    for round in 0..20_000 {
        let part = |random: &mut ChaCha8Rng| parts[random.random_range(0..parts.len())];
        let answer: Vec<_> = (0..random.random_range(1..40)).map(|_| part(&mut random)).collect();
        let mut output = answer.clone();
        let at = random.random_range(0..output.len());
        output.splice(at..at + random.random_range(0..2), [part(&mut random)]);

        if round % 2 == 0 {
            // As a program does that ends each line with a space.
            output.iter_mut().filter(|part| **part == "\n").for_each(|part| *part = " \n");
        }

        let flags = [
            "",
            "case_sensitive",
            "space_change_sensitive",
            "float_tolerance 0.5",
            "line_sensitive",
            "line_number_sensitive",
            "line_layout_sensitive",
            "whole_line_sensitive",
        ][round / 2 % 8];
        let (answer, output) = (answer.concat(), output.concat());
        let is_right = oracle(&comparison(flags), answer.as_bytes(), output.as_bytes());
        assert_eq!(check(flags, &answer, &output).is_none(), is_right, "{answer:?} {output:?}");
        accepted += usize::from(is_right);
    }
    assert!((2_000..18_000).contains(&accepted), "{accepted}");
}

#[test]
fn a_digest_ignores_spacing_only() {
    let digest = |text: &str| token_digest(&text.as_bytes().to_vec().into()).unwrap();
    assert_eq!(digest("1 23\n"), digest("1\r\n23"));
    assert_ne!(digest("1 23"), digest("12 3"));
}

#[test]
#[ignore = "needs VALIDATOR_CASES: problemtools' tests/default_validator_tests folder"]
fn the_cases_of_problemtools_default_validator_get_their_results() {
    let folders = std::fs::read_dir(std::env::var_os("VALIDATOR_CASES").unwrap()).unwrap();
    let cases: Vec<_> = folders.map(|entry| entry.unwrap().path()).filter(|p| p.is_dir()).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let read = |name| std::fs::read(case.join(name));
        let flags = String::from_utf8(read("args.txt").unwrap_or_default()).unwrap();
        let detail = check(&flags, read("judge.ans").unwrap(), read("user.out").unwrap());
        let is_right = read("expected_exit_code.txt").unwrap().trim_ascii() == b"42";
        assert_eq!(detail.is_none(), is_right, "{}: {detail:?}", case.display());
    }
}
