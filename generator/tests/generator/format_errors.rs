use verdikt_generator::Format;

use crate::corpus::corpus;
use crate::validating::mutants;

#[test]
fn a_bad_format_gets_its_line_the_cause_and_an_example() {
    for (text, line, cause) in [
        ("n\nwhere\n1 \\le n \\le \\sqrt{9}", 3, "`\\sqrt` has no meaning"),
        ("n\na[n]\nwhere\n1 <= n <= 5", 2, "`a` has no bounds"),
        ("n\nwhere\n1 <= n", 1, "`n` has no upper bound"),
        ("s\nwhere\ns is word \"a\"\n1 <= len(s)", 1, "`len(s)` has no upper bound"),
        ("n\nwhere\n1 <= m <= 5", 3, "the layout has no `m`"),
        ("a[n]\nn", 1, "the layout has no `n`"),
        ("n n", 1, "`n` is already a name"),
        ("n i", 1, "`i` cannot be a name"),
        ("n\n  a[n]", 2, "it is indented"),
        ("n\nrepeat n u v", 2, "expected `:`"),
        ("n\n1 <= n <= 5", 2, "rules go below a line `where`"),
        ("n m\nwhere\n1 <= n <= 5, 1 <= m <= 5", 3, "two rules"),
        ("n\nwhere\n0.5 <= n <= 5", 3, "only a real has decimals"),
        ("n\nwhere\n1 <= n * n <= 2^200", 3, "over 128 bits"),
        ("a b\nwhere\n1 <= a <= b < 10^99", 3, "both its bounds are plain numbers"),
        ("a\nwhere\n1 <= a < 10^99\na is even", 4, "only plain bounds"),
        ("s\nwhere\ns is pattern \"(a\"", 3, "no regular expression: unclosed group"),
        ("s\nwhere\ns is pattern \"a{9000}\"", 3, "too large"),
        ("s\nwhere\ns is word \"(a\", balanced", 3, "pairs of brackets"),
        ("n\na[n]\nwhere\nif n > 1: a is distinct", 4, "no other property"),
        ("a b\nwhere\nif a = 1 2 <= b", 3, "expected `:`"),
        ("a b\nwhere\n(a, b) != (1, 2, 3)", 3, "differ in length"),
        ("t x\nwhere\n1 <= t <= 2\nif t = 1: 1 <= x <= 5", 1, "`x` has no bounds"),
        ("one of:\n  \"1\" x\n  y \"a\"", 3, "either of two choices"),
        ("one of:\n  k a[k] \"a\"", 2, "only single values before it"),
        ("s[3]\nwhere\ns is char \"ab\"\ncount(s, \"c\") = 1", 4, "`s` is never \"c\""),
        ("n\na[n]\nwhere\na is unique", 4, "found `unique`"),
        ("n\na_1 ... a_n", 2, "a[n], for the values"),
        ("n\na[n]\nwhere\na_i < a_j", 4, "any two items"),
        ("n\nwhere\nsum of n <= 9", 3, "sum(n)"),
        ("n\na[n]\nwhere\na_2 < ... < a_n", 4, "the first and the last item"),
        ("n\nd[n][n]\nwhere\nd[i][j] = d[j][i]", 4, "d is symmetric"),
        ("n m\nd[n][m]\nwhere\nd is symmetric", 4, "a square array"),
        ("n\nrepeat n: u v\nwhere\n(u, v) is dag", 4, "directed, acyclic"),
        ("c\nwhere\nc is char \"+-/\"", 3, "a list of signs"),
        ("h\":\"m", 1, "always have a space"),
        ("n\na[n]\nwhere\n1 <= n, a <= 1e18", 2, "the limit is 100000000"),
        ("n m\ng[n][m]\nwhere\n1 <= n, m, g <= 1e5", 2, "may hold 10000000000 values"),
    ] {
        let error = Format::parse(text).unwrap_err();
        let message = error.to_string();
        assert!(message.contains(cause) && message.contains("for example: "), "{message}");
        assert_eq!(error.line(), Some(line), "{message}");
    }
}

#[test]
fn rules_that_no_input_meets_are_named_and_others_are_not() {
    for (layout, rules) in [
        ("n\na[n]", "5 <= n <= 9\n1 <= a <= 4\na is distinct"),
        ("n m\nrepeat m: u v", "1 <= n <= 4\n7 <= m <= 9\n(u, v) is graph on 1..n, simple"),
        ("n\na[n]", "3 <= n <= 9\n2 <= a <= 9\nsum(a) <= 5"),
        ("a b", "1 <= a < b <= 1e18\nb <= a"),
        ("n", "24 <= n <= 28\nn is prime"),
    ] {
        let text = format!("z\n{layout}\nwhere\n0 <= z <= 1\n{rules}");
        let message = Format::parse(&text).unwrap_err().to_string();
        assert!(
            rules.lines().all(|rule| message.contains(rule)) && !message.contains('z'),
            "{message}"
        );
    }
}

#[test]
fn an_added_rule_gets_the_same_hint_as_one_in_the_file() {
    let format = Format::parse("n\na[n]\nwhere\n1 <= n, a <= 9").unwrap();
    let error = format.narrowed(&["sum of a <= 10".into()]).unwrap_err();
    assert!(error.to_string().ends_with("for example: sum(n) <= 2e5"), "{error}");
}

#[test]
fn no_slip_in_a_format_makes_anything_panic() {
    let mut parsed = 0;
    for (_, format) in corpus() {
        for mutant in mutants(format.text().as_bytes(), b"0129nmaiu<=-+*^%/,.\"[]():# \n", 40) {
            let text = String::from_utf8_lossy(&mutant);
            let Ok(format) = Format::parse(&text) else { continue };
            parsed += 1;
            let size = (parsed % 6 + 1).min(*format.sizes().end());
            if let Ok(input) = format.family("mixed").unwrap().generate(size, parsed as u64) {
                let smaller = crate::corpus::smaller(&format, &input).take(5);
                let varied = format.variations(&input, 1).take(20).filter_map(|it| it.apply());
                let mut smaller = smaller.chain(varied.map(|edited| edited.input));
                assert!(smaller.all(|input| format.validate(&input).is_ok()), "{text}");
            }
        }
    }
    assert!(parsed > 100);
}
