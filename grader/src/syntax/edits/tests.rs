use crate::mutations::mutations;
use crate::syntax::{Grammar, Syntax};

fn mutants(grammar: Grammar, text: &str) -> Vec<String> {
    Syntax::parse(grammar, text).unwrap().edits(&[]).iter().map(|edit| edit.apply(text)).collect()
}

/// Each pair is a piece of `text`, and what some mutant has in its place.
fn check(grammar: Grammar, text: &str, changes: &[(&str, &str)]) {
    let all = mutants(grammar, text);
    for (old, new) in changes {
        assert!(text.contains(old) && all.contains(&text.replace(old, new)), "{old}: {all:#?}");
    }
}

#[test]
fn a_number_at_the_end_of_every_type_is_left_alone() {
    let all = mutants(Grammar::Python, &format!("print({})\n", i128::MAX));
    assert!(all.iter().all(|mutant| !mutant.contains("-17")), "{all:?}");
}

#[test]
fn each_language_gets_each_kind_of_slip() {
    let c = "int a[100005];\nint main(){long long s=-1e18;for(int i=0;i<n;i++){s+=a[i+1];t[i]=0;}}";
    for grammar in [Grammar::C, Grammar::Cpp] {
        let changes = [("i<n", "i<=n"), ("i+1", "i"), ("long long", "int"), ("100005", "100000")];
        check(grammar, c, &changes);
        check(grammar, c, &[("t[i]=0;", "{}"), ("-1e18", "0"), ("i<n", "i<n - 1")]);
    }
    check(
        Grammar::Java,
        "class A { void main() { long s = in.nextLong(); int[] a = new int[500]; if (s >= n - 1) q.add(s); g(); } }",
        &[
            ("long s = in.nextLong", "int s = in.nextInt"),
            ("500", "499"),
            (">=", ">"),
            (" - 1", ""),
            ("g(); } }", "{} } }"),
        ],
    );
    check(
        Grammar::Rust,
        "fn main() { let mut s: i64 = 0i64; let a = vec![0; 1000]; for i in 0..=n { if a[i] < s { s += 2; } } }",
        &[("64", "32"), ("1000", "500"), ("..=", ".."), ("] < s", "] <= s"), ("s += 2;", "{}")],
    );
    check(
        Grammar::Python,
        "best = float('inf')\nc = [0] * 1001\nfor i in range(n):\n    if c[i] > best:\n        c[i] = 0  # reset\n",
        &[
            ("float('inf')", "1000000000"),
            ("1001", "1000"),
            ("range(n)", "range(1, n)"),
            (">", ">="),
            ("c[i] = 0", "pass"),
        ],
    );
}

#[test]
fn the_usual_mistakes_are_one_edit_from_a_right_program() {
    let python = "n, m = 1, 2\nfor i in range(n):\n    if i > m and m:\n        print('No')\n        continue\n    a = bisect_left(b, i)\n    print(a)\n";
    let changes = [
        ("range(n)", "range(m)"),
        ("and", "or"),
        (" and m", ""),
        ("continue", "break"),
        ("_left", "_right"),
        ("    print(a)", "print(a)"),
        ("'No'", "'NO'"),
        ("print(a)", "print(*a)"),
    ];
    check(Grammar::Python, python, &changes);
    let cpp = "#define rep(i, n) for (int i = 0; i < n; i++)\nint main() { int best = 0, k, n; rep(j, n) { if (k = j) best = j; k--; } }";
    let changes = [
        ("best = 0", "best = 1"),
        ("k = j", "k == j"),
        ("best = j", "best = n"),
        ("best = j", "best = std::max(best, j)"),
        ("(j, n)", "(j, n + 1)"),
        ("k--; }", "} k--;"),
    ];
    check(Grammar::Cpp, cpp, &changes);
}

#[test]
fn comments_templates_streams_and_unused_functions_are_left_alone() {
    let cpp = "#include <map>\n// a < b + 1\nTable<int, vector<pair<int, int>>> m; /* é <= */\n\
        int unused(int a) { return a + 1; }\nint main() { cin >> p->x; }";
    assert_eq!(mutants(Grammar::Cpp, cpp), [""; 0]);
    assert_eq!(mutants(Grammar::Rust, "fn main<T>(a: &Vec<T>) -> Option<T> { g::<T>() }"), [""; 0]);
}

#[test]
fn a_change_is_described_with_its_line() {
    let text = "import sys\nif a <= b:\n    pass\n";
    let edit = &Syntax::parse(Grammar::Python, text).unwrap().edits(&[])[0];
    assert_eq!(edit.line, 2);
    assert_eq!(edit.describe(text), "`if a <= b:` becomes `if a < b:`");
    assert_eq!(edit.as_condition(text), "with `<` in place of `<=`");
}

#[test]
fn damaged_code_gives_only_mutants_that_differ_from_it() {
    let text = "int é[20]; /* ü */ for(i=0;i<=n;i++){s+=\"é\"[i+1];}\n  x = 1 # é";
    for text in mutations(text, 150) {
        for grammar in [Grammar::C, Grammar::Cpp, Grammar::Java, Grammar::Python, Grammar::Rust] {
            for edit in Syntax::parse(grammar, &text).unwrap().edits(&[]) {
                assert!(edit.apply(&text) != text && !edit.describe(&text).is_empty());
            }
        }
    }
}
