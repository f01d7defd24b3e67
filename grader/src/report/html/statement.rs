//! A problem's statement and samples as one page, whose mathematics the browser sets by itself.

use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag};
use pulldown_latex::config::{DisplayMode, RenderConfig};

use super::tex::as_markdown;
use crate::error::{During, Result};
use crate::report::{WRITING, text};

/// With no attributes, these can only change how text looks. Any other HTML is shown as text.
const PLAIN_TAGS: &str = "b i u s em strong sub sup br code tt kbd var samp small";

/// Macros can make a formula far longer than its text.
const MOST_SYMBOLS: usize = 10_000;

/// Headings, each with its text.
pub type Sample = Vec<(String, String)>;

pub enum StatementPart {
    Text(String),
    Sample(Sample),
}

pub struct StatementPage<'a> {
    pub title: &'a str,
    pub language: &'a str,
    pub limits: &'a str,
    /// The extension that says how the text is marked up.
    pub kind: &'a str,
    pub parts: &'a [StatementPart],
    /// The `data:` address of the picture that the text gives this name.
    pub picture: &'a dyn Fn(&str) -> Option<String>,
}

impl StatementPage<'_> {
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let page = html! {
            (DOCTYPE)
            html lang=(self.language) {
                (super::document_head(self.title, "img-src data:"))
                style { (PreEscaped(include_str!("statement.css"))) }
                main .statement {
                    h1 { (text::name(self.title)) }
                    p .faint { (self.limits) }
                    @for part in self.parts { (self.part(part)) }
                }
            }
        };
        writeln!(out, "{}", page.0).during(WRITING)
    }

    fn part(&self, part: &StatementPart) -> Markup {
        match (part, self.kind) {
            (StatementPart::Text(body), "md") => self.markdown(body),
            (StatementPart::Text(body), "tex") => self.markdown(&as_markdown(body)),
            (StatementPart::Text(body), "html") => {
                html! { iframe sandbox srcdoc=(body) title="statement" {} }
            }
            (StatementPart::Text(body), _) => html! { p .plain { (text::visible(body)) } },
            (StatementPart::Sample(sample), _) => html! {
                div .sample { @for (heading, body) in sample {
                    div { h3 { (heading) } pre { "\n" (text::visible(body.trim_end())) } }
                } }
            },
        }
    }

    fn markdown(&self, body: &str) -> Markup {
        let options = Options::ENABLE_MATH
            | Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH;
        let events = Parser::new_ext(body, options).map(|event| match event {
            Event::InlineMath(latex) => formula(latex, DisplayMode::Inline),
            Event::DisplayMath(latex) => formula(latex, DisplayMode::Block),
            Event::Html(tag) | Event::InlineHtml(tag) => {
                let name =
                    tag.trim().trim_start_matches(['<', '/']).trim_end_matches(['>', '/', ' ']);
                if PLAIN_TAGS.split(' ').any(|plain| plain == name) {
                    Event::InlineHtml(tag)
                } else if tag.starts_with("<!--") && tag.trim_end().ends_with("-->") {
                    Event::Text("".into())
                } else {
                    Event::Text(tag)
                }
            }
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                let dest_url = (self.picture)(&dest_url).unwrap_or_default().into();
                Event::Start(Tag::Image { link_type, dest_url, title, id })
            }
            other => other,
        });
        let mut page = String::new();
        pulldown_cmark::html::push_html(&mut page, events);
        PreEscaped(page)
    }
}

/// As MathML, or as its source if it cannot be set.
fn formula(latex: CowStr, display_mode: DisplayMode) -> Event {
    let (storage, mut mathml) = (pulldown_latex::Storage::new(), String::new());
    // The renderer passes some characters through, and none of them may open a tag.
    let spelled = latex.replace('<', "\\lt ");
    let events: Vec<_> =
        pulldown_latex::Parser::new(&spelled, &storage).take(MOST_SYMBOLS).collect();
    let is_whole = events.len() < MOST_SYMBOLS && events.iter().all(Result::is_ok);
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    if is_whole && pulldown_latex::push_mathml(&mut mathml, events.into_iter(), config).is_ok() {
        // A browser would space the bars of an absolute value as it does a relation.
        Event::InlineHtml(mathml.replace(">|</mo>", " lspace=\"0\" rspace=\"0\">|</mo>").into())
    } else {
        Event::Code(latex)
    }
}
