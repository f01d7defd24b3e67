use std::time::Duration;

use rand::{Rng, RngExt, SeedableRng};

use super::*;
use crate::model::MIB;

const ATCODER_PAGE: &str = r#"<!DOCTYPE html><html><head><title>A</title><script>if (a<b) {}</script></head>
<body><span class="h2">A - Pears</span><p>Time Limit: 2.5 sec / Memory Limit: 1024 MiB</p>
<span class="lang-ja"><h3>入力</h3><pre><var>N</var></pre><h3>入力例 1</h3><pre>9</pre></span>
<span class="lang-en" style="display:none"><h3>Constraints</h3><ul><li><var><span class="katex"><span class="katex-mathml"><math>
<semantics><mrow><mn>1</mn></mrow><annotation>1 \le N &lt; 10^5</annotation></semantics></math></span><span class="katex-html">1≤N</span></span></var></li></ul>
<h3>Input</h3><pre><var>N</var>
<var>A_1</var> <var>A_N</var>
</pre><h3>Output</h3><p>Print the sum.</p>
<h3>Sample Input 1<span class="btn btn-copy">Copy</span></h3><div class="div-btn-copy">Copy</div><pre>
2
3 4
</pre><h3>Sample Output 1</h3><pre>7
</pre><p>It is so:</p><pre>3 + 4</pre></span></body></html>"#;

const CODEFORCES_PAGE: &str = r#"<div class="sidebar">interactive problem</div><div class="problem-statement"><div class="header">
<div class="title">A. Pears</div><div><div class="property-title">time limit per test</div>2.5 seconds</div>
<div><div class="property-title">memory limit per test</div>1024 megabytes</div>
<div><div class="property-title">input</div>standard input</div><div><div class="property-title">output</div>standard output</div></div>
<div class="section-title">Input</div><p>It is $$$n$$$ (<span class="MathJax">1≤n</span><script type="math/tex">1 \le n<9</script>),
<span class="tex-span"><i>a</i><sub><i>i</i></sub> ≤ 10<sup>9</sup></span>.</p>
<div class="section-title">Output</div><p>Print the sum.</p><div class="section-title">Example</div>
<div class="title">Input<div class="input-output-copier">Copy</div></div><pre><div>2</div><div>3 4</div></pre>
<div class="title">Output</div><pre>7<br /></pre></div>"#;

const CSES_PAGE: &str = r#"<ul><li><b>Time limit:</b> 2.50 s</li><li><b>Memory limit:</b> 1024 MB</li></ul>
<h1>Input</h1><p>There is <span class="math math-inline">n</span>.<h1>Output</h1><p>Print the sum.
<h1>Example</h1><p>Input:</p><pre>2
3 4</pre><p>Output:</p><pre>7</pre><p>Explanation: 3 and 4.</p>"#;

const KATTIS_PAGE: &str = r#"<p>There is a time limit of 9 seconds for a pear.</p><h2>Input</h2><p>Numbers.</p><h2>Output</h2><p>Their sum.</p>
<table class="sample"><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>2
3 4
</pre></td><td><pre>7
</pre></td></tr></table><span>CPU Time limit</span><span>2.5 seconds</span> <span>Memory limit</span><span>1024 MB</span>"#;

const BAEKJOON_PAGE: &str = r#"<table><tr><th>시간 제한</th><th>메모리 제한</th><th>제출</th></tr>
<tr><td>2.5 초 (추가 시간 없음)</td><td>1024 MB</td><td>12</td></tr></table><h2>입력</h2>
<p>N ≤ 10<sup>5</sup>, <mjx-container><mjx-assistive-mml><math><msub><mi>A</mi><mi>i</mi></msub></math></mjx-assistive-mml></mjx-container></p>
<h2>출력</h2><p>합을 출력한다.</p><h2>예제 입력 1 <button>복사</button></h2><pre>2
3 4</pre><h2>예제 출력 1 <button>복사</button></h2><pre>7</pre>"#;

#[rustfmt::skip]
const STATEMENTS: [(&str, &str); 13] = [
    ("html", ATCODER_PAGE), ("html", CODEFORCES_PAGE), ("html", CSES_PAGE), ("html", KATTIS_PAGE), ("html", BAEKJOON_PAGE),
    ("md", "Time limit: 2500 ms, memory limit: 1 GB\n## Input\n$a<b$<br>\n## Output\n```input1\n2\n3&nbsp;4\n```\n```output1\n7\n```\n```output1\n3 + 4\n```\n"),
    ("txt", "Time Limit: 2.5 sec / Memory Limit: 1024 MB\nInput\nN\nOutput\nPrint it.\nSample Input 1\nCopy\n2\n3 4\nSample Output 1Copy\nCopy\n7\nWe have \n3+4=7.\n"),
    ("txt", "time limit per test2.5 seconds\nmemory limit per test1024 megabytes\ninput\nstandard input\noutput\nstandard output\nInput\nIt is n.\nOutput\nPrint it.\nExample\nInputCopy\n2\n3 4\nOutputCopy\n7\nNote\n8\n"),
    ("md", "Time limit: 2.50 s Memory limit: 1024 MB\nInput\nIt is n.\nOutput\nPrint it.\nExample\nInput:\n\n2\n3 4\n\nOutput:\n\n7\n\nExplanation: 3 and 4.\n"),
    ("txt", "Input\nNumbers.\nOutput\nOutput a single integer.\nSample Input 1\tSample Output 1\n2\n3 4\n7\nMetadata\nCPU Time limit\n2.5 seconds\nMemory limit\n1024 MB\n"),
    ("txt", "시간 제한\t메모리 제한\t제출\n2.5 초\t1024 MB\t12\n입력\n수가 주어진다.\n출력\n합\n예제 입력 1  복사\n2\n3 4\n예제 출력 1 \n7\n출처\n대회\n"),
    ("txt", "시간 제한2.5초메모리 제한1024 MB\n입력\n  • NN (1≤N≤1051 \\le N \\le 10^5)이 주어진다.\n출력\n합\n예제1\n  1. 예제 1\n    입력\n    2\n3 4\n    예상 출력\n    7"),
    ("html", "<h2>Sample Input 1</h2><pre>2\n3 4</pre><h2>Sample Output 1</h2><pre>7</pre><div><span>2.5 seconds</span> <span>CPU Time limit</span></div><div><span>1024 MB</span><span>Memory limit</span></div>"),
];

fn parsed(text: &str, extension: &str) -> Description {
    parse(text, extension).unwrap().expect(text)
}

fn with_output(sentence: &str) -> Description {
    parsed(&format!("Input\nNumbers.\nOutput\n{sentence}\n"), "md")
}

#[test]
fn every_style_gives_its_sample_and_its_limits() {
    for (extension, text) in STATEMENTS {
        let found = parsed(text, extension);
        let samples: Vec<_> = found.samples.iter().map(|it| (&*it.input, &*it.answer)).collect();
        assert_eq!(samples, [("2\n3 4\n", "7\n")], "{text}");
        let limits = (Some(Duration::from_millis(2500)), Some(1024 * MIB));
        assert_eq!((found.time, found.memory), limits, "{text}");
        assert_eq!((found.need, found.fault, found.tolerance), (None, None, None), "{text}");
    }
}

#[test]
fn the_streams_in_a_header_are_not_taken_for_sections() {
    let pasted =
        "input\nstandard input\noutput\nstandard output\nInput\nIt has $n$ ($1 \\le n<9$).";
    for (extension, text) in [("html", CODEFORCES_PAGE), ("txt", pasted)] {
        for (name, file) in [("standard input", None), ("stdin", None), ("a.in", Some("a.in"))] {
            let found = parsed(&text.replace("standard input", name), extension);
            assert_eq!(found.io_files.0.as_deref(), file);
            let draft = verdikt_generator::Format::draft(&found.statement.unwrap().1, &["2\n"]);
            assert!(draft.unwrap().text().contains("1 <= n < 9\n"), "{name} in {text}");
        }
    }
}

#[test]
fn mathematics_becomes_latex() {
    let drawn = "Input\nC \ni\n\u{200B}\n ≤10 \n9\n \nOutput\n";
    for (extension, text, expected) in [
        ("html", ATCODER_PAGE, "- $1 \\le N < 10^5$\n\n## Input\n\n```\n$N$\n$A_1$ $A_N$\n```"),
        ("html", CODEFORCES_PAGE, "It is $n$ ($1 \\le n<9$), $a_{i} ≤ 10^{9}$."),
        ("html", BAEKJOON_PAGE, "N ≤ $10^{5}$, $A_{i}$"),
        ("md", STATEMENTS[5].1, "$a<b$\n"),
        ("txt", STATEMENTS[11].1, "- $N$ ($1 \\le N \\le 10^5$)이"),
        ("txt", "Input\nIt has n\n (1≤n\n) lines.\n", "It has n (1≤n) lines."),
        ("txt", "Input\n$N$ \nin all.\n\n\u{200B}\nThen\n", "$N$ \nin all."),
        ("txt", drawn, "C_{i}≤10^{9}\n"),
    ] {
        let (_, markdown) = parsed(text, extension).statement.unwrap();
        assert!(markdown.contains(expected) && !markdown.contains("入力"), "{markdown}");
    }
}

#[test]
fn a_pasted_output_keeps_its_words_its_drawing_and_its_empty_lines() {
    for answer in [
        "1\n\n2\n",
        "  *\n# #\n~~~\n~~~\n",
        "Case 1: it is 3\nCase 2: it is 4\n",
        "1\nthere is no way\n",
    ] {
        let text = format!(
            "Input\nN\nOutput\nPrint \"there is no way\".\nSample Input\n1\nSample Output\n{answer}\nThis is why.\n"
        );
        assert_eq!(parsed(&text, "txt").samples[0].answer, answer);
    }
}

#[test]
fn a_pasted_table_is_cut_by_its_gap_or_by_the_description_of_the_output() {
    for (description, cells) in [
        ("", "2\n5\n6\n\n7\n8"),
        ("", "2\n5\n6\n\n\t\n\n7\n8"),
        ("For each test case, print one line.", "2\n5\n6\n7\n8"),
    ] {
        let found =
            with_output(&format!("{description}\nSample Input 1\tSample Output 1\n{cells}"));
        assert_eq!((&*found.samples[0].input, &*found.samples[0].answer), ("2\n5\n6\n", "7\n8\n"));
    }
}

#[test]
fn a_sample_that_is_unclear_is_a_fault() {
    for (text, cause) in [
        ("Sample Input 1\tSample Output 1\n1\n2\n3\n4\n", "unclear where the input ends"),
        ("Sample Input 1\tSample Output 1\n1\t2\n3\n", "unclear where the input ends"),
        ("Sample Input 1\n1\nSample Output 1\n2\nSample Input 2\n3\n", "has no output after it"),
    ] {
        assert!(parsed(text, "txt").fault.unwrap().contains(cause));
    }
}

#[test]
fn a_tolerance_is_read_in_each_spelling() {
    for (sentence, expected) in [
        ("An absolute or relative error of $10^{-6}$ is fine.", Some(("float_tolerance", 1e-6))),
        (
            "The absolute error is at most 10<sup> - 4</sup>.",
            Some(("float_absolute_tolerance", 1e-4)),
        ),
        ("절대/상대 오차는 10⁻⁹까지 허용한다. 스페셜 저지", Some(("float_tolerance", 1e-9))),
        ("A relative error of 0.001 is allowed.", Some(("float_relative_tolerance", 1e-3))),
        ("Print at least six digits after the point.", Some(("float_absolute_tolerance", 1e-6))),
        ("Print it rounded to 2 decimals, or error.", None),
    ] {
        let found = with_output(sentence);
        assert_eq!((found.tolerance, found.need), (expected, None), "{sentence}");
    }
}

#[test]
fn several_answers_need_a_checker() {
    for (sentence, is_needed) in [
        ("If there are several, print **any** of them.", true),
        ("If multiple solutions exist, any of them will be accepted.", true),
        ("You may print the indices in any order.", true),
        ("Then print an example of such a route.", true),
        ("답이 여러 개라면 아무거나 출력한다.", true),
        ("If there are multiple such elements, print the smallest one.", false),
        ("You can print each letter in any case.", false),
        ("Do not print any spaces.", false),
    ] {
        assert_eq!(with_output(sentence).need.is_some(), is_needed, "{sentence}");
    }
    assert_eq!(with_output("This is an interactive problem.").need, Some(Need::Interactor));
    assert!(with_output("You can print each letter in any case.").ignores_case);
}

#[test]
fn damaged_statements_never_panic() {
    let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
    let piece = |random: &mut dyn Rng| {
        let text: Vec<_> = STATEMENTS[random.random_range(..STATEMENTS.len())].1.chars().collect();
        let start = random.random_range(..text.len());
        let marks = ["", "\n", "\n```\n", "<pre>", "<sup>", "\\", "\u{200B}", "≤{", "\t", "</>"];
        let piece: String = text[start..].iter().take(random.random_range(..200_usize)).collect();
        piece + marks[random.random_range(..marks.len())]
    };
    let mut with_samples = 0;
    for round in 0..450 {
        let text: String = (0..6).map(|_| piece(&mut random)).collect();
        let found = parse(&text, ["html", "md", "txt"][round % 3]).ok().flatten();
        with_samples += usize::from(found.is_some_and(|it| !it.samples.is_empty()));
    }
    assert!(with_samples > 50, "{with_samples}");
    assert!(parse(&"<div><sup>".repeat(5000), "html").unwrap().is_none());
}
