//! Drafts from statements of our own, in the style of each judge.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use verdikt_generator::Format;

/// A statement, a sample, and the draft below its heading.
const STATEMENTS: &[(&str, &str, &str)] = &[
    (
        r"## Constraints
- $2 \leq N \leq 2 \times 10^5$
- $1 \leq A_i \leq 10^9 \ (1 \leq i \leq N)$
- $A_i \neq A_j$ if $i \neq j$.
- $1 \leq u_i, v_i \leq N$
- The given graph is a tree.
- $S$ is a string of length $N$ consisting of `L` and `R`.
- Some two lamps can be swapped.
## Input
The input has the following format:
```
N
A_1 A_2 \ldots A_N
S
u_1 v_1
\vdots
u_{N-1} v_{N-1}
```",
        "3\n5 1 7\nLRL\n1 2\n3 2\n",
        "N\nA[N]\nS[N]\nrepeat N - 1: u v\nwhere\nS is char \"LR\"\n2 <= N <= 2 * 10^5\n\
         1 <= A <= 10^9\nA_i != A_j\n1 <= u, v <= N\n(u, v) is tree on 1..N\n\
         # not read: Some two lamps can be swapped.\n",
    ),
    (
        r"## Input
The first line contains one integer $t$ ($1 \le t \le 10^4$) — the number of test cases.

The first line of each test case contains two integers $n$ and $k$ ($1 \le k \le n \le 2 \cdot 10^5$).
The second line contains $n$ distinct integers $a_1, a_2, \ldots, a_n$ ($|a_i| \le 100\,000$) — the heights.

It is guaranteed that the sum of $n$ over all test cases doesn't exceed $2 \cdot 10^5$.
## Output
It is guaranteed that a fence exists.",
        "2\n2 2\n4 -1\n3 1\n7 8 9\n",
        "t\nrepeat t:\n    n k\n    a[n]\nwhere\n1 <= t <= 10^4\n1 <= k <= n <= 2 * 10^5\n\
         a is distinct\n|a| <= 100000\nsum(n) <= 2 * 10^5\n\
         # not read: It is guaranteed that a fence exists.\n",
    ),
    (
        r#"# Input
The first input line has two integers $n$ and $q$: the number of shelves and queries.

The second line has $n$ integers $x_1,x_2,\dots,x_n$: the loads.

Finally, there are $q$ lines describing the queries. Each line has three integers: either "$1$ $k$ $u$" or "$2$ $a$ $b$".
# Constraints
- $1 \le n,q \le 2 \cdot 10^5$
- $1 \le x_i, u \le 10^9$
- $1 \le k \le n$
- $1 \le a \le b \le n$"#,
        "3 2\n4 5 6\n1 2 9\n2 1 3\n",
        "n q\nx[n]\nrepeat q: one of:\n    \"1\" k u\n    \"2\" a b\nwhere\n1 <= n, q <= 2 * 10^5\n\
         1 <= x, u <= 10^9\n1 <= k <= n\n1 <= a <= b <= n\n",
    ),
    (
        "Input\nEach test case is a line with two integers w and h (1 ≤ w, h ≤ 1,000). The input is \
         terminated by a line containing 0 0.\nOutput\nPrint the area.",
        "2 3\n4 4\n0 0\n",
        "repeat t until \"0 0\": w h\nwhere\n1 <= w, h <= 1000\n1 <= t <= 10  # guess; seen 2 to 2\n",
    ),
    (
        "입력\n첫째 줄에 상자의 수 $N$ ($1 \\le N \\le 100$)이 주어진다.\n둘째 줄부터 $N$개의 줄에 \
         상자의 무게가 주어진다. 무게는 1,000보다 작거나 같은 자연수이다.\n출력\n합을 출력한다.",
        "2\n30\n7\n",
        "N\nrepeat N: u\nwhere\n1 <= N <= 100\n1 <= u <= 1000\n",
    ),
    (
        "Constraints\n1≤N≤10 \n5\n \n0≤A \ni\n\u{200B}\n ≤9\nInput\nThe input has the following format:\n\n\
         N\nA \n1\n\u{200B}\n  … A \nN\n\u{200B}\n \nOutput\n",
        "2\n3 0\n",
        "N\nA[N]\nwhere\n1 <= N <= 10^5\n0 <= A <= 9\n",
    ),
    (
        "입력\n첫째 줄에 정수 N (1 ≤ N ≤ 50)이 주어진다.\n이어지는 N^2개의 줄은 N개의 문자로 이루어지며, \
         각 문자는 *(바위) 또는 .(빈 칸)이다.",
        "2\n*.\n..\n.*\n**\n",
        "N\ns[N^2][N]\nwhere\ns is char \"*.\"\n1 <= N <= 50\n",
    ),
];

#[test]
fn a_draft_has_the_layout_and_the_rules_of_its_statement_and_lists_the_rest() {
    for (statement, sample, expected) in STATEMENTS {
        let draft = Format::draft(statement, &[sample]).unwrap();
        assert_eq!(draft.text().split_once('\n').unwrap().1, *expected);
        let windows = Format::draft(&statement.replace('\n', "\r\n"), &[sample]).unwrap();
        assert_eq!(windows.text(), draft.text());
    }
}

/// An Input section, a sample, and the draft with `; ` for its line ends. Nothing is left unread.
const PHRASINGS: &[(&str, &str, &str)] = &[
    (
        "The first line has two integers $n$ and $k$ ($1 ≤ n, k, ≤ 9$) — the size of the word $s$. \
         The second line has a string $s$ of length $n$, made of dots and question marks.",
        "2 5\n.?\n",
        "n k; s[n]; where; s is char \".?\"; 1 <= n, k <= 9",
    ),
    (
        "The first line has $n$ ($1 ≤ n ≤ 9$). The next $n$ lines contain two integers each. \
         Line $i$ contains $x_i$ and $y_i$ ($1 ≤ x_i, y_i ≤ n ≤ 9$).",
        "2\n1 2\n2 2\n",
        "n; repeat n: x y; where; 1 <= n <= 9; 1 <= x, y <= n <= 9",
    ),
    (
        "The input consists of two lines. The first line contains a binary string \
         $w_1 w_2 \\dots w_m$ ($2 ≤ m ≤ 50$). The second line contains an integer $p$ \
         ($2 ≤ p ≤ 99$). $p$ is guaranteed to be prime. 30 points will be awarded for $p ≤ 9$.",
        "0110\n7\n",
        "w; p; where; w is word \"01\"; 2 <= len(w) <= 50; 2 <= p <= 99; p is prime",
    ),
    (
        "The first line has $n$ and $m$ ($1 ≤ n, m ≤ 9$). Shops are numbered by integers from 1 to \
         $n$. The second line has $n$ integers, each equal to 0 or 1. The third line has $m$ \
         integers. Each value lies in the range $[3, 70]$.",
        "3 2\n0 1 1\n5 8\n",
        "n m; a[n]; b[m]; where; 1 <= n, m <= 9; 0 <= a <= 1; 3 <= b <= 70",
    ),
    (
        "The first line has $n$ ($1 ≤ n ≤ 9$). The second line has a binary string $s$ \
         ($1 ≤ |s| ≤ 30$, where $|s|$ is the length of $s$). The third line has $n$ integers \
         $p_1, \\dots, p_n$. Each integer from 1 to $n$ occurs exactly once.",
        "2\n011\n2 1\n",
        "n; s; p[n]; where; s is word \"01\"; 1 <= n <= 9; 1 <= |s| <= 30; p is permutation",
    ),
    (
        "```\nH_1 W_1\nA_{1,1} … A_{1,W_1}\n⋮\nA_{H_1,1} … A_{H_1,W_1}\n```\n\
         $1 ≤ H_1, W_1, A_{i,j} ≤ 9$",
        "2 3\n1 2 3\n4 5 6\n",
        "H1 W1; A[H1][W1]; where; 1 <= H1, W1, A <= 9",
    ),
];

#[test]
fn common_phrasings_are_read_whole() {
    for (input, sample, expected) in PHRASINGS {
        let draft = Format::draft(&format!("## Input\n{input}"), &[sample]).unwrap();
        assert_eq!(Vec::from_iter(draft.text().lines().skip(1)).join("; "), *expected);
    }
}

#[test]
fn a_bound_on_a_word_does_not_narrow_the_numbers_before_it() {
    let statement = "## Input\nThe first line has $n$ ($1 ≤ n ≤ 900$). The second line has a binary \
                     string $s$. Its size is an integer not more than 20.";
    let draft = Format::draft(statement, &["3\n01\n"]).unwrap();
    assert!(draft.validate(b"900\n01\n").is_ok(), "{}", draft.text());
}

#[test]
fn a_bound_that_is_missing_or_that_a_sample_breaks_is_guessed_and_listed() {
    let statement =
        "## Input\nThe only line contains two integers $a$ and $b$ ($1 \\le a \\le 5$).";
    let draft = Format::draft(statement, &["7 30\n"]).unwrap();
    assert!(draft.text().contains("1 <= b <= 100  # guess"), "{}", draft.text());
    assert_eq!(draft.unread()[1..], ["the bounds of a", "the bounds of b"]);
    assert!(draft.unread()[0].starts_with("The only line"));
}

#[test]
fn with_no_sample_the_literal_reading_stands_and_says_so() {
    let draft = Format::draft(STATEMENTS[1].0, &[""; 0]).unwrap();
    assert!(draft.validate(STATEMENTS[1].1.as_bytes()).is_ok(), "{}", draft.text());
    assert!(draft.unread().iter().any(|it| it.starts_with("a sample")));
}

#[test]
fn a_damaged_statement_still_gives_a_draft_that_accepts_its_sample() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (statement, sample, _) in STATEMENTS.iter().cycle().take(70) {
        let mut letters: Vec<_> = statement.chars().collect();
        for _ in 0..4 {
            let [from, to] = [0; 2].map(|_| random.random_range(0..letters.len()));
            letters[to] = letters[from];
        }
        let damaged = String::from_iter(letters);
        let draft = Format::draft(&damaged, &[sample]).unwrap_or_else(|| panic!("{damaged}"));
        assert!(draft.validate(sample.as_bytes()).is_ok(), "{damaged}");
    }
}
