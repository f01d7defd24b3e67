//! What a statement says of its limits, and of how an output is judged.

use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::phrases::{LANGUAGES, Phrases, pattern, says};
use crate::model::{parse_duration, parse_size};

/// In bytes. In a table, the other columns' names lie between a limit's name and its value.
const FARTHEST_VALUE: usize = 200;

static TIME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(\d+(?:[.,]\d+)*)[ $]*(?:(ms|msec|millisecond)|s\b|sec|초|秒)"));
static SIZE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(\d+(?:[.,]\d+)*)[ $]*([kmg])(?:i?b|(?:ilo|ega|iga|[ie]?bi)byte)"));
static SMALL_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:([\d.]+) *(?:\\times|\\cdot|[×·*]) *)?10[ ^{($]*[-−–] *(\d+)|\b(\d(?:\.\d+)?e-\d+|0\.0+\d+|0\.[15]\b)",
    )
});
static FILE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(in|out)put(?: file)?:?\s*`?(\w+\.(?:txt|in|out))`?\s*$"));

pub fn time_limit(text: &str) -> Option<Duration> {
    let (number, unit) = limit(text, |it| &it.time_limit, &TIME)?;
    parse_duration(&(number + if unit.is_empty() { "s" } else { "ms" })).ok()
}

pub fn memory_limit(text: &str) -> Option<u64> {
    let (number, unit) = limit(text, |it| &it.memory_limit, &SIZE)?;
    parse_size(&(number + &unit)).ok()
}

/// The first value and unit after a limit's name. A story's "time limit of 5 seconds" is none.
fn limit(
    text: &str,
    name: fn(&Phrases<Regex>) -> &Regex,
    value: &Regex,
) -> Option<(String, String)> {
    let mut names =
        LANGUAGES.iter().flat_map(|it| name(it).find_iter(text).map(move |name| (it, name)));
    names.find_map(|(phrases, name)| {
        let near = text[name.end()..].char_indices().take_while(|(at, _)| *at < FARTHEST_VALUE);
        let after: String = near.map(|(_, character)| character).collect();
        // Kattis may put a value just above its name.
        let above = text[..name.start()].trim_end_matches("CPU ").trim_end().rsplit('\n').next()?;
        let alone = || value.captures(above).filter(|it| above.len() <= it[0].len() + "onds".len());
        let found = value.captures(&after).or_else(alone)?;
        let number = match found[1].rsplit_once(',') {
            Some((_, group)) if group.len() == 3 => found[1].replace(',', ""),
            _ => found[1].replace(',', "."),
        };
        let unit = found.get(2).map_or("", |it| it.as_str()).to_lowercase();
        (!phrases.prose.is_match(after.get(..found.get(0)?.start())?)).then_some((number, unit))
    })
}

/// The files that stand in for standard input and output.
pub fn files(text: &str) -> (Option<String>, Option<String>) {
    let named = |stream: &str| {
        FILE.captures_iter(text)
            .find(|it| it[1].eq_ignore_ascii_case(stream))
            .map(|it| it[2].to_owned())
    };
    (named("in"), named("out"))
}

/// Each without its emphasis, and on one line.
pub fn sentences(text: &str) -> Vec<String> {
    let plain: String = text.replace(['*', '`'], "").nfkc().collect();
    let paragraphs =
        plain.split("\n\n").map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
    let split = |paragraph: String| -> Vec<String> {
        let sentences = paragraph.split_inclusive(". ").flat_map(|it| it.split_inclusive('。'));
        sentences.map(|it| it.trim().to_owned()).collect()
    };
    paragraphs.flat_map(split).collect()
}

/// The comparison's flag, and its value.
pub fn tolerance(sentences: &[String]) -> Option<(&'static str, f64)> {
    let stated = sentences.iter().find_map(|sentence| {
        let found = SMALL_NUMBER.captures(sentence).filter(|_| says(sentence, |it| &it.error))?;
        let most = match (found.get(1), found.get(2)) {
            (factor, Some(power)) => {
                format!("{}e-{}", factor.map_or("1", |it| it.as_str()), power.as_str())
            }
            _ => found[3].to_owned(),
        };
        let flag = match (says(sentence, |it| &it.absolute), says(sentence, |it| &it.relative)) {
            (true, false) => "float_absolute_tolerance",
            (false, true) => "float_relative_tolerance",
            _ => "float_tolerance",
        };
        Some((flag, most.parse().ok().filter(|most| *most < 1.0)?))
    });
    stated.or_else(|| {
        let decimals = |text| LANGUAGES.iter().find_map(|it| it.decimals.captures(text));
        let found = sentences.iter().find_map(|sentence| decimals(sentence))?;
        let words = "zero one two three four five six seven eight nine";
        let count = words.split(' ').position(|it| it == &found[1]).or(found[1].parse().ok())?;
        Some(("float_absolute_tolerance", format!("1e-{count}").parse().ok()?))
    })
}
