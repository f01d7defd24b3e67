use verdikt_generator::Format;

use crate::corpus::{formats, shrunk_within};
use crate::validating::{assert_exported_validator_agrees, mutants};

/// Each row is a layout with its other rules, a rule, a legal input and one that breaks the rule.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str, &str, &str)] = &[
    ("N\nwhere", r"1 \le N \leq 2 \times 10^{5}", "200000", "200001"),
    ("N\nwhere", r"$1 ≤ N ≤ 2.5·10⁵$", "250000", "250001"),
    ("N\nwhere", r"1 \lt N \le 1,000,500", "1000500", "1000501"),
    ("N\nwhere", r"1 \le N \le \min(200\,000, 100 000)", "100000", "100001"),
    ("H W K\nwhere\n1 <= H, W <= 9", "1 <= K <= 2HW^2", "2 3 36", "2 3 37"),
    ("N M\nwhere\n1 <= N <= 9", r"0 \le M \le \mathrm{min}\lbrace 9, \frac{N(N-1)}{2}\rbrace", "4 6", "4 7"),
    ("N M\nwhere\n1 <= N, M <= 9", r"\frac{N}{2} \le M", "5 3", "5 2"),
    ("N M\nwhere\n1 <= N, M <= 9", r"M < \frac{N}{2}", "5 2", "4 2"),
    ("N M\nwhere\n1 <= N, M <= 9", r"M \le \left\lceil N / 2 \right\rceil", "5 3", "5 4"),
    ("x_1 y1\nwhere\n1 <= x_{1}, y_1 <= 9", "x₁ < y₁", "1 2", "2 2"),
    ("N\nA[N]\nwhere\n1 <= N <= 9", "|A_i| <= N", "2\n-2 2", "2\n-3 2"),
    ("N\nA[N]\nwhere\n1 <= N, Aᵢ <= 9", "A_1 < A_N", "2\n1 2", "2\n2 2"),
    ("N\nP[2..N]\nwhere\n2 <= N <= 9", "1 <= P_j < j", "3\n1 2", "3\n1 3"),
    ("N\nA[N][2]\nwhere\n1 <= N <= 9", "0 <= A_{i,j} <= N", "1\n0 1", "1\n0 2"),
    ("N\nrepeat N: K A[K]\nwhere\n1 <= N, K_i <= 9", "1 <= A_{ij} <= K_i", "1\n2 2 1", "1\n2 3 1"),
    ("N\nrepeat N: K A[K]\nwhere\n1 <= N, K <= 9", r"1 \le A_{i,1} < \dots < A_{i,K_i} \le 9", "1\n2 1 2", "1\n2 2 2"),
    ("N\nrepeat N: S\nwhere\n1 <= N <= 9\nS_i is word \"ab\"\n1 <= |S_i| <= 5", r"\sum_{i=1}^N |S_i| <= 9", "2\naaaaa\nbbbb", "2\naaaaa\nbbbbb"),
    ("N\nA[N]\nwhere\n1 <= N, A <= 9", r"A_1 + A_2 + \cdots + A_N \le 12", "2\n6 6", "2\n6 7"),
    ("N\nrepeat N: x y\nwhere\n1 <= N, x, y <= 9", r"(x_i, y_i) \neq (x_j, y_j)", "2\n1 2\n2 1", "2\n1 2\n1 2"),
    ("n\na[n]\nwhere\n1 <= n <= 9", "1 <= a[i] < a[i + 1] <= 20", "2\n1 20", "2\n2 2"),
    ("n\na[n]\nwhere\n1 <= n <= 9", "1 <= a_i < a_{i+1} <= 20", "1\n20", "1\n21"),
    ("n\na[n]\nwhere\n1 <= n, a <= 9", "a[i + 1] <= 3", "2\n9 3", "2\n3 4"),
    ("x[3]\nwhere", "1 <= x[1] <= x[2] <= x[3] <= 100", "1 1 100", "1 3 2"),
    ("N\nA[N]\nwhere\n1 <= N <= 9", r"0 = A_1 < A_2 < \ldots < A_N \le 20", "2\n0 20", "2\n1 20"),
    ("N\nA[N]\nwhere\n1 <= N <= 9", "20 >= A_1 > ... > A_N >= 1", "2\n20 1", "2\n1 20"),
    ("n\na[n] b[n]\nwhere\n1 <= n, a, b <= 9", "a[i] < a[i + 1] <= b[i]", "2\n1 5 5 1", "2\n1 5 4 9"),
    ("s\nwhere\ns is word \"ab\" with 1 <= len(s) <= 9", "s[i] != s[i + 1]", "aba", "abb"),
    ("N\nA[N]\nwhere\n1 <= N, A <= 9", r"A_i \le 3\ (2 \le i \le N)", "2\n9 3", "2\n3 4"),
    ("N\nA[N]\nwhere\n1 <= N, A <= 9", r"i \neq j \implies A_i \neq A_j", "2\n9 3", "2\n3 3"),
    ("N\nA[N]\nwhere\n1 <= N, A <= 9", r"A_i \ne A_j \, (1 \le i < j \le N)", "2\n9 3", "2\n3 3"),
    ("N\nrepeat N: x y\nwhere\n1 <= N, x, y <= 9", "x_i != x_j or y_i != y_j, if i != j", "2\n1 2\n1 1", "2\n1 2\n1 2"),
    ("H W\nA[H][W]\nwhere\n1 <= H, W <= 9", r"A_{i,j} \in \{0, 5\} (1 \le i \le H, 1 \le j \le W)", "1 2\n0 5", "1 2\n0 4"),
    ("a b c d\nwhere\n1 <= a, b, c, d <= 2", "(a, b) != (c, d)", "1 2 1 1", "1 2 1 2"),
    ("a b c d\nwhere\n1 <= a, b, c, d <= 2", "(a, b) < (c, d)", "1 2 2 1", "1 2 1 2"),
    ("s t\nwhere\ns is word \"bc\"\nt is word \"ab\"\n1 <= len(s), len(t) <= 2", "s != t", "b a", "b b"),
    ("s\nwhere\ns is word \"a-z\" with 1 <= len(s) <= 9", "s = \"yes\" or s = \"no\"", "no", "ye"),
    ("a b\nwhere\n0 <= a, b <= 9", "if b != 0: a % b = 0", "5 0", "5 2"),
    ("a b\nwhere\n0 <= a, b <= 9", "(a = 1 and b = 2) or a > b", "1 2", "1 3"),
    ("d x\nwhere\nd is one of \"L\" \"R\"\n0 <= x <= 9", "if d is one of \"L\": x is odd", "R 2", "L 2"),
    ("a b\nwhere\n-9 <= a, b <= 9", "gcd(a, b) = 2", "-4 6", "4 8"),
    ("n\na[n]\nwhere\n1 <= n, a <= 9", "max(a) - min(a) <= 2", "3\n7 9 8", "3\n7 9 6"),
    ("s\nwhere", "s is pattern \"a|ab|(cd)+\"", "ab", "cdc"),
    ("s\nwhere\ns is word \"()[]x\" with 1 <= len(s) <= 9", "s is balanced", "(x[])", "([)]"),
    ("a\nwhere", "-10^40 < a <= 2^130", "1361129467683753853853498429727072845824", "1361129467683753853853498429727072845825"),
    ("a\nwhere", "|a| <= 1e39", "-1000000000000000000000000000000000000000", "-1000000000000000000000000000000000000001"),
    ("a\nwhere", "0 <= a < 10^1000", "0", "01"),
    ("repeat 5: x y\nwhere\n0 <= x, y <= 4", "(x, y) is convex", "1 0\n3 0\n4 2\n2 4\n0 2", "1 0\n4 2\n0 2\n3 0\n2 4"),
    ("repeat 3: x y\nwhere\n0 <= x, y <= 4", "(x, y) is convex, clockwise", "0 0\n0 1\n1 0", "0 0\n1 0\n0 1"),
];

#[test]
fn each_spelling_means_what_a_statement_means() {
    for (start, rule, legal, illegal) in SPELLINGS {
        let text = format!("{start}\n{rule}");
        let format = Format::parse(&text).unwrap_or_else(|error| panic!("{rule}: {error}"));
        assert_eq!(format.validate(format!("{legal}\n").as_bytes()), Ok(()), "{rule}");
        let violation = format.validate(format!("{illegal}\n").as_bytes()).expect_err(rule);
        assert!(violation.cause.contains(rule), "{rule}: {violation}");
        let inputs = [legal, illegal].map(|input| format!("{input}\n").into_bytes());
        assert_exported_validator_agrees(rule, &format, &inputs);
        for family in ["random", "mixed"] {
            let input = format.family(family).unwrap().generate(*format.sizes().end(), 1);
            assert_eq!(format.validate(&input.expect(rule)), Ok(()), "{rule}");
        }
    }
}

#[test]
fn each_addition_is_built_at_full_size_exported_and_shrunk() {
    for (simplest, format) in formats(include_str!("../additions.txt")) {
        let full =
            format.family("random").unwrap().build(*format.sizes().end(), 1).expect(simplest);
        assert!(full.has_size && full.size == *format.sizes().end(), "{simplest}: {}", full.size);
        let mut inputs = Vec::new();
        for (seed, family) in (0..).zip(format.families()) {
            let input =
                family.generate(format.full_size().min(3 + seed % 6), seed as u64).expect(simplest);
            inputs.extend(mutants(&input, b"0129 \n-(]aRC", 2));
            inputs.push(input);
        }
        assert_exported_validator_agrees(simplest, &format, &inputs);
        let input =
            format.family("random").unwrap().generate(format.full_size().min(20), 1).unwrap();
        let shrunk = shrunk_within(3000, &format, input, |_| true);
        assert!(
            shrunk.split_whitespace().count() <= simplest.split(' ').count()
                && shrunk.len() <= simplest.len() + 3,
            "{simplest}: {shrunk}"
        );
    }
}
