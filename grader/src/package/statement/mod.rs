//! A problem's statement, as a page that was saved or pasted.
//!
//! Every kind of file becomes plain Markdown first, which is cut into sections. The samples come
//! from those, and the limits and the way of judging from their sentences. The generator drafts a
//! format from the same Markdown.

mod element;
mod html;
mod judging;
mod mathematics;
mod phrases;
mod samples;
mod sections;
#[cfg(test)]
mod tests;

use std::path::Path;

use mathematics::Spelling;
use phrases::says;
use sections::{Block, Role, Section};

use super::description::{Description, Need};
use crate::error::{Error, Result};
use crate::system::Decoder;

pub const EXTENSIONS: [&str; 5] = ["html", "htm", "md", "markdown", "txt"];
/// In bytes, without a page's markup.
const LONGEST_TEXT: usize = 1 << 20;

/// `None` if the file has neither samples nor a description of an input.
pub fn read(path: &Path, decoder: &Decoder) -> Result<Option<Description>> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    parse(&decoder.read(path)?, &extension).map_err(|cause| Error::in_file(path, cause))
}

fn parse(source: &str, extension: &str) -> Result<Option<Description>, String> {
    let start = source.trim_start().get(..9).unwrap_or_default().to_lowercase();
    let is_page =
        extension.starts_with("htm") || start == "<!doctype" || start.starts_with("<html");
    let page = is_page
        .then(|| html::from_page(source).ok_or("holds several problems; save the page of one"))
        .transpose()?;
    let text = page.as_deref().unwrap_or(source);
    if text.len() > LONGEST_TEXT {
        return Err("has more than 1 MiB of text, which is too long for a statement".into());
    }
    // Text that was saved on a Mac may have its Hangul in parts.
    let text = &unicode_normalization::UnicodeNormalization::nfc(text).collect::<String>();
    let is_plain = is_page || extension == "txt";
    let blocks = if is_plain { sections::blocks(text) } else { sections::markdown_blocks(text) };
    let mut sections = sections::sections(blocks);
    let samples = samples::take(&mut sections);
    let described: Vec<_> =
        sections.iter().filter(|it| it.role == Role::Input).filter_map(|it| it.language).collect();
    let language = if described.contains(&"en") { Some("en") } else { described.first().copied() };
    if described.iter().any(|&other| Some(other) != language) {
        sections.retain(|it| it.language.is_none() || it.language == language);
    }

    let spelling = Spelling::of(&sections.iter().map(Section::prose).collect::<String>());
    let markdown: Vec<_> = sections.iter().map(|it| markdown(it, spelling)).collect();
    let prose = |is_wanted: &dyn Fn(&Section) -> bool| -> String {
        let wanted = sections.iter().zip(&markdown).filter(|(section, _)| is_wanted(section));
        wanted.map(|(_, (_, prose))| prose.as_str()).collect()
    };
    let (all, of_output) = (prose(&|_| true), prose(&|it| it.role != Role::Input));
    let is_interactive = says(&all, |it| &it.interactive);
    if language.is_none() && samples.pairs.is_empty() && samples.fault.is_none() && !is_interactive
    {
        return Ok(None);
    }
    let sentences = judging::sentences(&of_output);
    let tolerance = judging::tolerance(&sentences);
    let several = sentences.iter().find(|sentence| {
        says(sentence, |it| &it.several_answers)
            || tolerance.is_none() && says(sentence, |it| &it.has_checker)
    });
    // The samples of an interactive problem are conversations, which need not pair up.
    let fault = samples.fault.filter(|_| !is_interactive);
    let need = match several {
        _ if is_interactive => Some(Need::Interactor),
        several => several.map(|sentence| Need::Checker(sentence.clone())),
    };
    Ok(Some(Description {
        samples: samples.pairs,
        sample_guesses: samples.guesses,
        fault,
        time: judging::time_limit(&all),
        memory: judging::memory_limit(&all),
        io_files: judging::files(&all),
        tolerance,
        ignores_case: sentences.iter().any(|sentence| says(sentence, |it| &it.any_letter_case)),
        need,
        statement: Some((language.unwrap_or("en"), markdown.into_iter().map(|it| it.0).collect())),
        ..Description::default()
    }))
}

/// For a package, which shows its samples from its data. What explains them stays.
pub fn without_samples(text: &str) -> String {
    let spelling = Spelling::of("");
    let kept = sections::sections(sections::blocks(text)).into_iter().filter_map(|mut section| {
        let data =
            if section.role == Role::SamplePair { 2 } else { usize::from(section.is_sample()) };
        for _ in 0..data {
            let at = section.blocks.iter().position(|it| it.fenced().is_some())?;
            section.blocks.remove(at);
        }
        let is_of_samples = section.is_sample() || section.role == Role::Examples;
        (!is_of_samples || !section.blocks.iter().all(Block::is_blank))
            .then(|| markdown(&section, spelling).0)
    });
    kept.collect::<String>().trim_end().to_owned() + "\n"
}

/// The section as Markdown, and the same without what is between fences.
fn markdown(section: &Section, spelling: Spelling) -> (String, String) {
    let mut whole =
        if section.title.is_empty() { String::new() } else { format!("## {}\n\n", section.title) };
    let mut prose = whole.clone();
    for run in section.blocks.chunk_by(|a, b| a.line().is_some() && b.line().is_some()) {
        if let Some(text) = run[0].fenced() {
            whole += &(html::fenced(text) + "\n");
            continue;
        }
        let lines = run.iter().filter_map(Block::line).map(|line| {
            line.trim_start()
                .strip_prefix(['•', '·', '◦'])
                .map_or(format!("{line}\n"), |item| format!("- {}\n", item.trim_start()))
        });
        let text = spelling.respell(&lines.collect::<String>());
        if !text.trim().is_empty() {
            let paragraphs = format!("{}\n\n", text.trim_matches('\n'));
            whole += &paragraphs;
            prose += &paragraphs;
        }
    }
    (whole, prose)
}
