//! Marks what in a sentence is not prose: `⟦a term⟧`, `⟪a relation⟫` and `«a quoted word»`.
//!
//! The prose between them is put in lower case. Mathematics keeps its meaning for the format's
//! parser, and loses only its typesetting.

use regex_lite::Captures;

use super::phrases::{regex, rewritten};

#[rustfmt::skip]
const SIGNS: &[(&str, &str)] = &[
    ("le leq leqq leqslant ≤ ≦ ⩽", "<="), ("ge geq geqq geqslant ≥ ≧ ⩾", ">="), ("ne neq ≠", "!="),
    ("lt", "<"), ("gt", ">"), ("times cdot ast × · ⋅", "*"), ("− –", "-"), ("in", "∈"), ("sum Sigma Σ", "∑"),
    ("dots ldots cdots vdots dotsc dotsb ddots ⋯ ⋮", "…"), ("lvert rvert vert mid ∣", "|"),
    ("lfloor", "⌊"), ("rfloor", "⌋"), ("lceil", "⌈"), ("rceil", "⌉"), ("not", "!"), ("lbrace {", "{"), ("rbrace }", "}"), ("bmod mod %", " % "),
    ("min", "min"), ("max", "max"), ("gcd", "gcd"), ("ell", "l"), ("dfrac", "\\frac"), ("#", "#"),
    ("left right big Big displaystyle limits rm it bf !", ""), (", ; : quad qquad \\", " "),
];

/// Mathematics without its typesetting.
pub(super) fn plain_math(math: &str) -> String {
    let math = regex!(r"\\hspace\{[^}]*\}|\\ |~|\s").replace_all(math, " ");
    let math = regex!(
        r"\{\\(?:rm|it) ([^{}]*)\}|\\(?:math[a-z]+|text[a-z]*|pmb|boldsymbol|operatorname|rm) ?\{([^{}]*)\}"
    )
    .replace_all(&math, "$1$2");
    let math = regex!(r"\\([A-Za-z]+|.)|([^ -~])").replace_all(&math, |found: &Captures| {
        let name = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
        let sign = SIGNS.iter().find(|(names, _)| names.split(' ').any(|it| it == name));
        sign.map_or(found[0].to_owned(), |(_, sign)| (*sign).to_owned())
    });
    let math = regex!(r"\.{2,}")
        .replace_all(&math, "…")
        .replace("{,}", ",")
        .replace("{}", "")
        .replace("! =", "!=");
    let math = regex!(r"\b\d{1,3}(?:(?:, ?| +)000|,\d{3}| +\d{3})+\b")
        .replace_all(&math, |it: &Captures| it[0].replace([',', ' '], ""));
    let math =
        regex!(r" *([_^]) *(?:\{ *(\d+|[A-Za-z]) *\})?").replace_all(&math, |found: &Captures| {
            let (sign, inner) = (&found[1], found.get(2).map_or("", |it| it.as_str()));
            let is_joined =
                math[found.get(0).map_or(0, |it| it.end())..].starts_with(char::is_alphanumeric);
            if inner.len() > 1 && sign == "_" || is_joined && !inner.is_empty() {
                format!("{sign}{{{inner}}}")
            } else {
                format!("{sign}{inner}")
            }
        });
    // These are slips of the pen: `x, y, <= 9`, `a_2 … < a_n` and `a_i_j`.
    let math = regex!(r", *([<>])").replace_all(&math, "$1");
    let math = regex!(r"(<=?)([^<>=,+…]*\w) *… *<").replace_all(&math, "$1$2$1…<");
    let math = regex!(r"_(\w)_(\w)\b").replace_all(&math, "_{$1,$2}");
    let math = regex!(r"<=|>=|!=|[<>=*∈]").replace_all(&math, " $0 ");
    spaced(&math).replace(" ,", ",").replacen("- ", "-", usize::from(math.trim().starts_with('-')))
}

/// Without its marks.
pub(super) fn inside(marked: &str) -> &str {
    marked.trim_matches(['⟦', '⟧', '⟪', '⟫', '«', '»'])
}

/// What stands in each `⟦⟧`.
pub(super) fn terms(marked: &str) -> impl Iterator<Item = &str> {
    regex!("⟦[^⟧]*⟧").find_iter(marked).map(|it| inside(it.as_str()))
}

/// What stands in each `⟪⟫`.
pub(super) fn relations(marked: &str) -> impl Iterator<Item = &str> {
    regex!("⟪[^⟫]*⟫").find_iter(marked).map(|it| inside(it.as_str()))
}

/// With single spaces.
pub(super) fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn is_relation(math: &str) -> bool {
    regex!(r"[_^]\{[^{}]*\}").replace_all(math, "").contains(['<', '>', '=', '∈'])
}

/// `has_dollars` says that the statement puts its names between `$`, so a bare letter is prose.
pub(super) fn marked(sentence: &str, has_dollars: bool) -> String {
    let quoted = regex!(
        r#"["'“‘«]?`+["']?([^`]+?)["']?`+["'”’»]?|["“]([^"”]{1,40})["”]|\B['‘]([^'’ ]{1,20})['’]\B|\$\\(?:texttt|mathtt|tt) ?\{([^{}$]*)\}\$"#
    );
    let (mut text, mut from) = (String::new(), 0);
    for found in quoted.captures_iter(sentence) {
        let mut parts = found.iter().flatten();
        let (Some(whole), Some(inner)) = (parts.next(), parts.next()) else { continue };
        // A quote within mathematics is part of it.
        if has_dollars && sentence[from..whole.start()].matches('$').count() % 2 == 1 {
            continue;
        }
        text += &with_math(&sentence[from..whole.start()], has_dollars);
        let inner = inner.as_str();
        let inner = if inner.len() > 1 { plain_word(inner) } else { inner.to_owned() };
        text += &format!("«{inner}»");
        from = whole.end();
    }
    text += &with_math(&sentence[from..], has_dollars);
    rewritten("same", &spaced(&text))
}

fn plain_word(quoted: &str) -> String {
    if quoted.contains(['$', '\\']) {
        plain_math(&quoted.replace(['$', '`'], ""))
    } else {
        quoted.replace('`', "")
    }
}

/// A run of operands and signs is one piece of mathematics, whether or not it is between `$`.
fn with_math(text: &str, has_dollars: bool) -> String {
    let run = regex!(&{
        let script = r"(?:[_^](?:\{[^{}]*\}|\w+)|\[[^\[\]]*\]|[⁰¹²³⁴-⁹]+)*";
        let bare = format!(
            r"(?:\b\d+(?:[,.]\d+| \d{{3}}\b)*[A-Za-z]?|\b[A-Za-z](?:\d|[ij])?)\b{script}|\b[A-Za-z](?:_\{{[^{{}}]*\}}|_\w+){script}|…|\.\.\."
        );
        let operand = format!(
            r"(?:[-−]?(?:\$[^$]+\$|\|(?:{bare})\||(?:min|max)?\((?:{bare})(?: ?[-+*/,×] ?(?:{bare}))+\)|{bare}))"
        );
        format!(r"{operand}(?:(?: ?(?:[<>!]=|[+*/<>=≤≥≦≧≠×·⋅−]|\\[a-z]+) ?|-| - |, ?)?{operand})*")
    });
    let (mut marked, mut from) = (String::new(), 0);
    for found in run.find_iter(text) {
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let is_letter = !found.as_str().contains(|c: char| !c.is_ascii_alphabetic());
        let is_article = matches!(found.as_str(), "a" | "A" | "I" | "hi")
            && regex!(r"^ [A-Za-z0-9$]|^ ?$").is_match(after)
            && !regex!(r"^ (?:and|or|is|of|to|has)\b").is_match(after);
        if is_letter && (has_dollars || is_article || before.ends_with(['\'', '’', '.'])) {
            continue;
        }
        marked += &text[from..found.start()].to_lowercase();
        from = found.end();
        // A comma between two formulas separates them, as it does in prose.
        let mut pieces: Vec<_> = found.as_str().split("$, $").map(str::to_owned).collect();
        if !pieces.iter().any(|it| is_relation(&plain_math(it))) {
            pieces = vec![pieces.join(", ")];
        }
        let pieces = pieces.iter().map(|piece| {
            let math = plain_math(&piece.replace('$', " "));
            let math = if found.as_str().contains('$') { math } else { with_subscripts(&math) };
            let math = math.trim_end_matches(['.', ',', ' ']);
            if is_relation(math) { format!("⟪{math}⟫") } else { format!("⟦{math}⟧") }
        });
        marked += &pieces.collect::<Vec<_>>().join(", ");
    }
    marked + &text[from..].to_lowercase()
}

/// Pasting turns `a_i` into `ai`.
fn with_subscripts(math: &str) -> String {
    regex!(r"\b([A-Za-z])([0-9ij])\b").replace_all(math, "${1}_$2").into_owned()
}
