use verdikt_generator::Format;

const TREE: &str = "n\nrepeat n - 1: u v\nwhere\n2 <= n <= 1000\n(u, v) is tree on 1..n\n";
const SUBTASKS: &str = "subtask small 20: # Brute force.\n    n <= 10\n\nsubtask line 30:\n\tv = u + 1\n\
                        subtask tiny-2 0.5: n <= 3\nsubtask full 49.5\n";

#[test]
fn a_subtask_adds_its_rules_and_leaves_the_whole_problem_as_it_was() {
    let plain = Format::parse(TREE).unwrap();
    for ending in ["\n", "\r\n", "\r"] {
        let format = Format::parse(&[TREE, SUBTASKS].concat().replace('\n', ending)).unwrap();
        let read = format.subtasks().iter().map(|it| (&*it.name, it.points, it.rules.join(";")));
        assert_eq!(
            read.collect::<Vec<_>>(),
            [
                ("small", 20.0, "n <= 10".to_owned()),
                ("line", 30.0, "v = u + 1".into()),
                ("tiny-2", 0.5, "n <= 3".into()),
                ("full", 49.5, String::new())
            ]
        );
        let random = |format: &Format| format.family("random").unwrap().generate(50, 1).unwrap();
        assert_eq!(random(&format), random(&plain));
        let line = format.within_named("line").unwrap();
        assert!(line.validate(&random(&line)).is_ok() && line.validate(&random(&plain)).is_err());
        assert_eq!(format.within_named("small").unwrap().full_size(), 10);
    }
}

#[test]
fn a_value_may_still_be_called_subtask() {
    let text = "subtask n\nwhere\nsubtask is prime\nsubtask <= 7\n2 <= subtask, n <= 9\n";
    let format = Format::parse(text).unwrap();
    assert!(format.subtasks().is_empty() && format.validate(b"5 4\n").is_ok());
}

#[test]
fn a_fault_in_a_subtask_names_its_line() {
    for (subtasks, line, cause) in [
        ("subtask small:\n  n <= 10", 6, "and then its points"),
        ("subtask small many:", 6, "points are a number"),
        ("subtask a/b 5", 6, "English letters"),
        ("subtask a 5\nsubtask A 6", 7, "line 6 already has"),
        ("subtask a 5:\nn <= 10", 7, "indent this rule"),
        ("subtask a 5:\n  n <= 10\n  m <= 3", 8, "in the subtask a"),
        ("subtask a 5:\n  n <= 10\n  n >= 11\n  u < v", 8, "in the subtask a"),
    ] {
        let error = Format::parse(&[TREE, subtasks].concat()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_statement_says_the_format_in_words_and_mathematics() {
    let statement =
        Format::parse(&[TREE, SUBTASKS].concat()).unwrap().statement("## Output\n").unwrap();
    for expected in [
        "## Input\n\nThe first line holds an integer $n$.\n\n\
         Each of the next $n - 1$ lines holds two integers $u_i$ and $v_i$.\n\n## Output\n",
        "- $2 \\le n \\le 1000$\n- the edges $(u_i, v_i)$ form a tree on the vertices $1$ to $n$\n",
        "| small | 20 | $n \\le 10$ |\n| line | 30 | $v_i = u_i + 1$ |\n",
        "| full | 49.5 | None |\n",
    ] {
        assert!(statement.contains(expected), "{expected}\n{statement}");
    }
}

#[test]
fn a_rule_keeps_its_meaning_as_mathematics() {
    let base = "n k\na[n]\ng[n][k]\ns\nrepeat n: b[k]\nwhere\n1 <= n, k, b <= 50\n-1e18 <= a <= 1e18\ng is char \"#.\"\n\
                s is word \"a-z\" with 1 <= len(s) <= 9\n";
    for (rule, expected) in [
        ("k >= n * (n - 1) / 2 + 1", r"$k \ge \lfloor n \cdot (n - 1) / 2 \rfloor + 1$"),
        ("a >= -n / 2e5", r"$a_i \ge \lfloor -n / 200\,000 \rfloor$"),
        ("abs(a) < 2^(k + 10)", r"$|a_i| < 2^{k + 10}$"),
        ("sum(a) <= 2e5", r"$\sum a_i \le 2 \cdot 10^5$"),
        ("b is distinct", "within each line, the values $b_{i,j}$ are distinct"),
        ("sum(b) <= 99", r"$\sum b_{i,j} \le 99$, summed within each line"),
        ("if k = 1: n = 2 or n is odd", "if $k = 1$, then $n = 2$ or $n$ is odd"),
        ("(n = 1 and k = 1) or n > 2", "`(n = 1 and k = 1) or n > 2`"),
        ("a is one of -1 1", "$a_i$ is $-1$ or $1$"),
        ("s is pattern \"a+|b\"", "$s$ matches the regular expression `a+|b`"),
        ("a[i - 1] != a[i]", r"$a_{i - 1} \ne a_i$"),
        (r"|a_i| \le \frac{n}{2}", r"$|a_i| \le \frac{n}{2}$"),
        ("g[1][k] = \".\"", "$g_{1,k} =$ `.`"),
        ("count(g, \"#\") >= 1", r"(the number of `#` in $g$) $\ge 1$"),
        (
            "a is distinct, sorted",
            "the values $a_i$ are distinct\n- the values $a_i$ are in non-decreasing order",
        ),
    ] {
        let statement = Format::parse(&[base, rule].concat()).unwrap().statement("").unwrap();
        assert!(statement.ends_with(&format!("- {expected}\n")), "{rule}\n{statement}");
    }
}

#[test]
fn unevenly_indented_choices_are_described_side_by_side() {
    let text = "one of:\n  \"add\" x\n    \"pop\"\nwhere\n1 <= x <= 9\n";
    let statement = Format::parse(text).unwrap().statement("").unwrap();
    assert!(statement.contains("forms:\n\n- `add`, then an integer $x$\n- `pop`\n"), "{statement}");
}
