//! Wrong outputs that are made from an answer, to try a checker on.

const OPPOSITES: [[&str; 2]; 4] =
    [["yes", "no"], ["true", "false"], ["possible", "impossible"], ["tak", "nie"]];

/// Each differs from `answer` in one token. A blank answer gives none.
pub fn wrong_outputs(answer: &str) -> Vec<String> {
    let tokens = answer.split_ascii_whitespace();
    let mut numbers = tokens.clone().filter(|token| shifted(token, 1).is_some());
    let changes = match numbers.clone().next().zip(numbers.next_back()) {
        Some((first, last)) => vec![(last, shifted(last, 1)), (first, shifted(first, -1))],
        None => Vec::from_iter(tokens.last().map(|word| (word, Some(other_word(word, answer))))),
    };
    let changed = |(token, new): (&str, Option<String>)| {
        let start = token.as_ptr().addr() - answer.as_ptr().addr();
        Some([&answer[..start], &new?, &answer[start + token.len()..]].concat())
    };
    changes.into_iter().filter_map(changed).collect()
}

/// Each with what to call it. A first word such as `YES` stays, since the rest is parsed after it.
pub fn malformed_outputs(answer: &[u8]) -> [(&'static str, Vec<u8>); 4] {
    let number = regex_lite::Regex::new(r"\S*\d\S*").expect("a fixed pattern");
    let answer = String::from_utf8_lossy(answer);
    let numbers_as = |other: &str| number.replace_all(&answer, other).bytes().collect();
    [
        ("an empty output", Vec::new()),
        ("an output with words for numbers", numbers_as("x")),
        ("an output with numbers out of range", numbers_as("918273645")),
        ("an output of garbage", b"? \xff\0 garbage\n".to_vec()),
    ]
}

/// Moved far enough for no tolerance to cover it, and never below zero from above.
fn shifted(token: &str, direction: i8) -> Option<String> {
    if let Some(whole) = token.parse::<i64>().ok().filter(|whole| whole.to_string() == token) {
        let (whole, direction) = (i128::from(whole), i128::from(direction));
        let step =
            if whole == 0 && direction < 0 { 2 } else { (whole.abs() / 8).max(1) * direction };
        return Some((whole + step).to_string());
    }
    let decimals = token.split_once('.')?.1.len().min(20);
    let value = token.parse::<f64>().ok().filter(|value| value.abs() < 1e300)?;
    let step = (value.abs() / 8.0).max(1.0);
    let step = if direction < 0 && (0.0..step).contains(&value) {
        2.0
    } else {
        step * f64::from(direction)
    };
    Some(format!("{:.decimals$}", value + step))
}

fn other_word(word: &str, answer: &str) -> String {
    let mut pairs = OPPOSITES.iter().flat_map(|&[one, other]| [(one, other), (other, one)]);
    if let Some((_, opposite)) = pairs.find(|(own, _)| own.eq_ignore_ascii_case(word)) {
        let is_capital = |place| word.as_bytes().get(place).is_some_and(u8::is_ascii_uppercase);
        let letters = opposite.char_indices();
        let cased = |(place, letter): (usize, char)| {
            if is_capital(place.min(1)) { letter.to_ascii_uppercase() } else { letter }
        };
        return letters.map(cased).collect();
    }
    let mut changed = word.to_owned();
    let last = changed.pop().unwrap_or_default();
    // A sign from the answer keeps a grid a grid.
    let mut signs = answer.chars().chain(['x', 'y']);
    changed.extend(signs.find(|sign| !sign.is_whitespace() && !sign.eq_ignore_ascii_case(&last)));
    changed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    #[test]
    fn a_wrong_output_keeps_the_answers_form() {
        assert_eq!(wrong_outputs("YES\n3 80\n"), ["YES\n3 90\n", "YES\n2 80\n"]);
        assert_eq!(wrong_outputs("0"), ["1", "2"]);
        assert_eq!(wrong_outputs("0.250\n"), ["1.250\n", "2.250\n"]);
        assert_eq!(wrong_outputs("No\n"), ["Yes\n"]);
        assert_eq!(wrong_outputs("#.\n..\n"), ["#.\n.#\n"]);
        assert!(wrong_outputs(" \n").is_empty());
    }

    #[test]
    fn every_wrong_output_differs_in_exactly_one_token() {
        for answer in ["3 -9223372036854775808\n0.5 합격", "IMPOSSIBLE ab"] {
            for answer in mutations(answer, 2000) {
                for output in wrong_outputs(&answer) {
                    let [old, new] = [&answer, &output].map(|text| text.split_ascii_whitespace());
                    assert_eq!(old.clone().count(), new.clone().count(), "{answer:?}");
                    assert_eq!(old.zip(new).filter(|(a, b)| a != b).count(), 1, "{answer:?}");
                }
            }
        }
    }
}
