//! From HTML to plain Markdown, with mathematics as LaTeX between `$`.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::element::Element;
use super::phrases::pattern;

const UNSEEN: &str = "head script style noscript template nav footer button select textarea svg";
const UNSEEN_CLASSES: &str = "btn-copy div-btn-copy input-output-copier source-code-for-copy \
    MathJax_Preview sidebar";
const BLOCKS: &str = "p div section article ul ol dl dd dt table blockquote center hr header main";
const FORMULAS: &str = "var math mjx-container";
const FORMULA_CLASSES: &str =
    "tex-span math katex MathJax MathJax_CHTML MathJax_SVG MathJax_Display";

/// Any `<`, with the rest of its tag if it starts one. In Markdown, `a<b` is mathematics.
static ANGLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"<(/?(?:[abipsu]|br|hr|h\d|em|tt|ul|ol|li|t[dhr]|div|pre|su[bp]|var|img|span|code|font|small|strong|center|table|thead|tbody|section|button|details|summary|blockquote|script|math|semantics|annotation|m[a-z]{1,9}|mjx-[\w-]+)(?:\s+[\w:-]+=\s*(?:"[^"]*"|'[^']*'|[\w%#-]+))*\s*/?>)?"#,
    )
});

/// `None` if the page holds several problems.
pub fn from_page(page: &str) -> Option<String> {
    let root = Element::parse(page);
    match root.find(&|it| it.has_class("problem-statement"))[..] {
        [] => Some(Writer::convert(&root, false)),
        [statement] => Some(Writer::convert(statement, false)),
        _ => None,
    }
}

/// Converts the tags and entities in a part of a Markdown file, and leaves its lines as they are.
pub fn from_markdown(text: &str) -> String {
    let escaped = ANGLE.replace_all(text, |found: &Captures| match found.get(1) {
        Some(_) => found[0].to_owned(),
        None => "&lt;".to_owned(),
    });
    Writer::convert(&Element::parse(&escaped), true)
}

/// `text` between fences that none of its lines can end.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}\n", text.strip_suffix('\n').unwrap_or(text))
}

#[derive(Default)]
struct Writer {
    out: String,
    keeps_spaces: bool,
    is_preformatted: bool,
    has_english: bool,
}

impl Writer {
    fn convert(root: &Element, keeps_spaces: bool) -> String {
        let english = root.find(&|it| it.has_class("lang-en"));
        let has_english = english.iter().any(|it| !it.find(&|it| it.is("pre")).is_empty());
        let mut writer = Self { keeps_spaces, has_english, ..Self::default() };
        writer.children(root);
        writer.out
    }

    fn verbatim(element: &Element, is_preformatted: bool) -> String {
        let mut writer = Self { keeps_spaces: true, is_preformatted, ..Self::default() };
        writer.children(element);
        writer.out
    }

    fn children(&mut self, parent: &Element) {
        for (at, child) in parent.children.iter().enumerate() {
            // MathJax 2 keeps a formula's source in a script, just after its drawing.
            let mut next = parent.children[at + 1..].iter().take(2);
            if !(child.class.contains("MathJax") && next.any(is_tex)) {
                self.element(child);
            }
        }
    }

    fn element(&mut self, element: &Element) {
        let is_translation = self.has_english && element.has_class("lang-ja");
        let is_unseen = element.is(UNSEEN) || element.has_class(UNSEEN_CLASSES) || is_translation;
        match element.name.as_str() {
            _ if is_unseen && !is_tex(element) => {}
            _ if is_tex(element) || element.is(FORMULAS) || element.has_class(FORMULA_CLASSES) => {
                let source = latex(element).split_whitespace().collect::<Vec<_>>().join(" ");
                let source = source.trim_start_matches("\\(").trim_end_matches("\\)");
                if !source.is_empty() {
                    self.out += &format!("${}$", source.trim_matches('$'));
                }
            }
            "" => self.text(&element.text),
            "div" | "li" | "p" if self.is_preformatted => {
                self.end_line();
                self.children(element);
                if !self.out.ends_with('\n')
                    || element.whole_text().is_empty() && element.find(&|it| it.is("br")).is_empty()
                {
                    self.out.push('\n');
                }
            }
            "br" => self.out.push('\n'),
            "sup" | "sub" => self.script(element),
            "pre" if !self.is_preformatted => {
                let text = Self::verbatim(element, true);
                self.end_paragraph();
                // HTML drops a line end that comes right after the tag.
                self.out += &fenced(text.strip_prefix('\n').unwrap_or(&text));
            }
            _ if self.is_preformatted => self.children(element),
            "code" | "tt"
                if element.whole_text().trim().contains('\n')
                    || !element.find(&|it| it.is("br")).is_empty() =>
            {
                self.end_paragraph();
                self.out += &fenced(&Self::verbatim(element, false).trim().replace("\n\n", "\n"));
            }
            _ if element.is("code tt") || element.has_class("tex-font-style-tt") => {
                self.out.push('`');
                self.children(element);
                self.out.push('`');
            }
            _ if element.is("h1 h2 h3 h4 h5 h6") || element.has_class("section-title title h2") => {
                let title = Self::convert(element, false);
                self.end_paragraph();
                self.out +=
                    &format!("## {}\n\n", title.split_whitespace().collect::<Vec<_>>().join(" "));
            }
            "li" | "tr" => {
                self.end_line();
                self.out += if element.is("li") { "- " } else { "" };
                self.children(element);
                self.end_line();
            }
            "td" | "th" => {
                self.children(element);
                self.out += if self.is_at_start() { "" } else { "\t" };
            }
            _ if element.is(BLOCKS) => {
                self.end_paragraph();
                self.children(element);
                self.end_paragraph();
            }
            _ => self.children(element),
        }
    }

    fn text(&mut self, text: &str) {
        for character in text.chars() {
            if self.keeps_spaces || !character.is_ascii_whitespace() {
                self.out.push(character);
            } else if !self.is_at_start() && !self.out.ends_with([' ', '\t']) {
                self.out.push(' ');
            }
        }
    }

    /// A power or an index makes a formula of the word before it.
    fn script(&mut self, element: &Element) {
        if self.out.ends_with('$') {
            self.out.pop();
        } else {
            let start = self.out.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len();
            self.out.insert(start, '$');
        }
        self.out += &format!("{}$", latex(element));
    }

    fn is_at_start(&self) -> bool {
        self.out.is_empty() || self.out.ends_with('\n') || self.out.ends_with("\n- ")
    }

    fn end_line(&mut self) {
        if !self.is_at_start() {
            self.out.push('\n');
        }
    }

    fn end_paragraph(&mut self) {
        self.end_line();
        if self.out.ends_with('\n') && !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }
}

fn is_tex(element: &Element) -> bool {
    element.is("script") && element.class.starts_with("math/tex")
}

/// A drawn formula carries its source, or else MathML.
fn latex(element: &Element) -> String {
    if element.is("math mjx-container") || element.has_class(FORMULA_CLASSES) {
        let sources = element.find(&|it| it.is("annotation") || it.has_class("mjx-copytext"));
        if let [source] = sources[..] {
            return source.whole_text();
        }
        if let ([mathml], false) = (&element.find(&|it| it.is("math"))[..], element.is("math")) {
            return latex(mathml);
        }
    }
    let parts: Vec<_> = element.children.iter().map(latex).collect();
    match (element.name.as_str(), &parts[..]) {
        ("", _) => element.text.clone(),
        ("sup", _) => format!("^{{{}}}", parts.concat().trim()),
        ("sub", _) => format!("_{{{}}}", parts.concat().trim()),
        ("msup", [base, power]) => format!("{base}^{{{power}}}"),
        ("msub", [base, index]) => format!("{base}_{{{index}}}"),
        ("msubsup" | "munderover", [base, index, power]) => {
            format!("{base}_{{{index}}}^{{{power}}}")
        }
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        _ => parts.concat(),
    }
}
