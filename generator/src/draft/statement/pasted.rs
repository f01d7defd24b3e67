//! Undoes what copying from a browser does to mathematics.

use super::phrases::regex;

const LONGEST_FORMULA: usize = 80;

/// The text with its formulas as they were written, and whether a power of ten had to be guessed.
pub(super) fn restored(text: &str) -> (String, bool) {
    let text: String = text.chars().filter(|&c| c != '\r').map(upright).collect();
    let text = [
        ("&amp;", "&"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("<br>", "\n"),
        ("$ $000", "000"),
        ("$$$", "$"),
        ("$$", "$"),
        ("\\(", "$"),
        ("\\)", "$"),
        ("**", ""),
    ]
    .iter()
    .fold(text, |text, (from, to)| text.replace(from, to));
    if has_dollars(&text) {
        return (text, false);
    }
    if regex!(r"\\(?:le|times|dots|ldots|cdots)").is_match(&text) && text.contains(['≤', '×', '…'])
    {
        return (text.lines().map(|line| single(line) + "\n").collect(), false);
    }
    // A script is put on a line of its own, and a subscript has an invisible line below it.
    let text = regex!(r" ?\n([^\n]{1,12})\n\x{200B}\n ?").replace_all(&text, "_{$1}");
    let text = regex!(r"(\d) \n(\w{1,3})\n ").replace_all(&text, "$1^{$2}");
    let text = regex!(r"(…|\.\.\.)(, ?| )([A-Za-z])([A-Za-z])\b").replace_all(&text, "$1$2${3}_$4");
    if text.contains(['^', '⁵', '⁶', '⁹']) {
        return (text.into_owned(), false);
    }
    let with_powers =
        regex!(r"([≤<⋅×·−] ?|exceed )10([2-9]|1[0-8])\b").replace_all(&text, "${1}10^{$2}");
    (with_powers.to_string(), with_powers != text)
}

pub(super) fn has_dollars(text: &str) -> bool {
    regex!(r"\$[A-Za-z]\$|\$[^$\n]*[\\_≤][^$\n]*\$").is_match(text)
}

/// Mathematical italics as letters, and any space as a plain one.
fn upright(letter: char) -> char {
    match u32::from(letter) {
        code @ 0x1D400..0x1D6A4 => {
            let place = ((code - 0x1D400) % 52) as u8;
            char::from(if place < 26 { b'A' + place } else { b'a' + place - 26 })
        }
        0x210E => 'h',
        _ if letter != '\n' && letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// Where a formula stands twice, as it is shown and then as LaTeX, keeps the LaTeX.
fn single(line: &str) -> String {
    let letters: Vec<char> = line.chars().collect();
    let (mut text, mut at) = (String::new(), 0);
    while let Some(&letter) = letters.get(at) {
        let rest = &letters[at..];
        let is_start = at == 0 || !letters[at - 1].is_ascii_alphanumeric();
        let longest = rest.iter().take(LONGEST_FORMULA).take_while(|c| **c != ' ').count();
        let twice = (1..=longest).rev().filter(|_| is_start).find_map(|shown| {
            let end = shown + source_length(&rest[..shown], &rest[shown..])?;
            let is_whole = !rest.get(end).is_some_and(char::is_ascii_alphanumeric);
            (is_whole && rest[..shown].iter().any(char::is_ascii_alphanumeric))
                .then_some((shown, end))
        });
        match twice {
            Some((shown, end)) => text.extend([&['$'], &rest[shown..end], &['$']].concat()),
            None => text.push(letter),
        }
        at += twice.map_or(1, |(_, end)| end);
    }
    text
}

/// How much of `source` is LaTeX that is shown as `shown`.
fn source_length(mut shown: &[char], source: &[char]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    while !shown.is_empty() || depth > 0 {
        let letter = *source.get(at)?;
        at += 1;
        match letter {
            _ if shown.first() == Some(&'\u{200B}') => (shown, at) = (&shown[1..], at - 1),
            '{' => depth += 1,
            '}' => depth -= 1,
            ' ' | '_' | '^' if at > 1 => {}
            '\\' => {
                let length = source[at..].iter().take_while(|c| c.is_ascii_alphabetic()).count();
                let name = source.get(at..at + length.max(1))?;
                at += name.len();
                let is_sign =
                    length > 0 && shown.first().is_some_and(|c| !c.is_ascii() || "<>".contains(*c));
                shown = shown.strip_prefix(name).unwrap_or(&shown[usize::from(is_sign)..]);
            }
            _ => {
                let first = *shown.split_off_first()?;
                (first == letter || "−∣".contains(first) && "-|".contains(letter)).then_some(())?;
            }
        }
    }
    Some(at + usize::from(source.get(at) == Some(&'\u{200B}')))
}
