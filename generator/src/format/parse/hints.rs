//! How to write what statements say in other words.

/// What a faulty line may have in it, and the example that helps then. The first row that fits counts.
#[rustfmt::skip]
const HINTS: &[(&[&str], &str)] = &[
    (&["...", "…", "\\dots", "\\ldots"], "a[n], for the values a_1 to a_n in a layout, or a_1 < ... < a_n in a rule"),
    (&["sum of"], "sum(n) <= 2e5"),
    (&["[j]"], "`d is symmetric`, `d[i][i] = 0`, or `0 <= d <= 9` for every item"),
    (&["coprime"], "gcd(a, b) = 1"),
    (&[" dag", " DAG"], "(u, v) is graph on 1..n, directed, acyclic"),
    (&[" graph"], "(u, v) is graph on 1..n, directed, simple, connected"),
    (&["permutation of"], "`p is permutation`, and `0 <= p < n` too if it starts from 0"),
    (&["distinct point"], "(x, y) is distinct, point"),
];

pub(super) fn example_for(line: &str) -> Option<&'static str> {
    let line = format!("{} ", line.split(" #").next().unwrap_or(line));
    // Quotes hold the problem's own text.
    let unquoted: String = line.split('"').step_by(2).collect();
    let fits = |signs: &[&str]| signs.iter().any(|sign| unquoted.contains(sign));
    HINTS.iter().find(|(signs, _)| fits(signs)).map(|(_, example)| *example)
}
