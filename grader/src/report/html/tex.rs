//! The LaTeX that statements commonly use, as Markdown for a preview. Any other command stays as it
//! is written.

use regex_lite::Regex;

/// Each pattern and its replacement, in order.
const REWRITES: [(&str, &str); 15] = [
    (r"(?m)(^|[^\\])%.*$", "$1"),
    (r"(?m)^[ \t]+", ""),
    (r"\\problemname\{.*\}", ""),
    (r"\\(?:sub)*section\*?\{([^{}]*)\}", "\n## $1\n"),
    (r"\\begin\{(Input|Output|Interaction)\}", "\n## $1\n"),
    (r"\\(?:begin|end)\{verbatim\}", "```"),
    (
        r"\\(?:begin|end)\{(?:itemize|enumerate|center|figure|Input|Output|Interaction)\}(?:\[.*\])?",
        "\n",
    ),
    (r"\\item\b\s*", "- "),
    (r"\\includegraphics(?:\[[^\]]*\])?\{([^{}]*)\}", "![]($1)"),
    (r"\\illustration\{[^{}]*\}\{([^{}]*)\}\{([^{}]*)\}", "![$2]($1)"),
    (r"(?s)\\\[(.*?)\\\]", "$$$$${1}$$$$"),
    (r"(?s)\\\(\s*(.*?)\s*\\\)", "$$${1}$$"),
    (r"``", "“"),
    (r"''", "”"),
    (r"“`", "```"),
];

/// For the text between formulas only, since these commands mean something within one too.
const FONTS: [(&str, &str); 4] = [
    (r"\\textbf\{([^{}]*)\}", "**$1**"),
    (r"\\(?:emph|textit)\{([^{}]*)\}", "*$1*"),
    (r"\\texttt\{([^{}]*)\}", "<code>$1</code>"),
    (r"~", "\u{A0}"),
];

pub(super) fn as_markdown(tex: &str) -> String {
    let (text, fonts) = (rewriter(&REWRITES)(tex), rewriter(&FONTS));
    let part = |(place, part)| if place % 2 == 0 { fonts(part) } else { str::trim(part).into() };
    text.split('$').enumerate().map(part).collect::<Vec<_>>().join("$")
}

fn rewriter(rules: &'static [(&str, &str)]) -> impl Fn(&str) -> String {
    let compiled = |&(from, to)| (Regex::new(from).expect("a fixed pattern"), to);
    let rules: Vec<(_, &str)> = rules.iter().map(compiled).collect();
    move |text| {
        rules.iter().fold(text.into(), |text, (from, to)| from.replace_all(&text, *to).into())
    }
}
