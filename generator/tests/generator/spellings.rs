use verdikt_generator::Format;

/// Each row is a layout with its other rules, a rule, a legal input and one that breaks the rule.
#[rustfmt::skip]
pub const SPELLINGS: &[(&str, &str, &str, &str)] = &[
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
];

#[test]
fn each_spelling_means_what_a_statement_means() {
    for (start, rule, legal, illegal) in SPELLINGS {
        let text = format!("{start}\n{rule}");
        let format = Format::parse(&text).unwrap_or_else(|error| panic!("{rule}: {error}"));
        assert_eq!(format.validate(format!("{legal}\n").as_bytes()), Ok(()), "{rule}");
        let violation = format.validate(format!("{illegal}\n").as_bytes()).expect_err(rule);
        assert!(violation.cause.contains(rule), "{rule}: {violation}");
        for family in ["random", "mixed"] {
            let input = format.family(family).unwrap().generate(*format.sizes().end(), 1);
            assert_eq!(format.validate(&input.expect(rule)), Ok(()), "{rule}");
        }
    }
}
