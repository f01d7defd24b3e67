//! Undoes what copying from a browser does to mathematics.

use super::phrases::regex;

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
