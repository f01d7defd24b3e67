//! Tells an answer whose spaces carry meaning from one where they only part the tokens.
//!
//! Stray spaces and padded columns are common in answers that any spacing satisfies, and to take
//! those for a drawing would fail right programs. So a drawing is either made of marks, or is
//! indented in a way that padding does not explain.

use std::collections::BTreeSet;

use super::comparison::number;

pub fn is_drawing(answer: &str) -> bool {
    let lines: Vec<_> = answer.lines().map(str::trim_end).filter(|it| !it.is_empty()).collect();
    if !lines.iter().any(|line| line.contains([' ', '\t'])) {
        return false;
    }
    if is_made_of_marks(answer) {
        return lines.len() > 1 || lines[0].trim_start().contains("  ");
    }
    let indents: Vec<_> = lines.iter().map(|line| line.len() - line.trim_start().len()).collect();
    let depth = indents.iter().max().zip(indents.iter().min()).map_or(0, |(a, b)| a - b);
    if depth < 2 {
        return false;
    }
    let is_numeric = answer.split_whitespace().all(|token| number(token.as_bytes()).is_some());
    let columns: BTreeSet<_> = lines.iter().map(|line| line.split_whitespace().count()).collect();
    let is_table = columns.len() == 1 && !columns.contains(&1);
    let step = |pair: &[usize]| pair[0].abs_diff(pair[1]);
    let is_slope = lines.len() > 2 && indents.windows(2).all(|it| step(it) == step(&indents));
    !is_table && (!is_numeric || is_slope)
}

/// Most tokens have neither letter nor digit, or one letter is all that there is to draw with.
fn is_made_of_marks(answer: &str) -> bool {
    let tokens = answer.split_whitespace();
    let marks = tokens.clone().filter(|token| !token.contains(char::is_alphanumeric));
    let mut letters = answer.chars().filter(|letter| letter.is_alphanumeric());
    let pen = letters.next().filter(|letter| letter.is_alphabetic());
    2 * marks.count() > tokens.count() || pen.is_some_and(|pen| letters.all(|it| it == pen))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_is_told_from_stray_spaces_and_padded_columns() {
        for drawing in [
            " *\r\n***\r\n",
            "####\n#  #\n####\n",
            "XXX\nX X\nXXX\n",
            "* * *\n* *\n*\n",
            "  1\n 121\n12321\n",
            "  1\n 1 1\n1 2 1\n",
            "  A\n ABA\nABCBA\n",
            "root\n  left\n  right\n",
            "┌─┐\n│ │\n└─┘\n",
        ] {
            assert!(is_drawing(drawing), "{drawing}");
        }
        for plain in [
            "",
            "1 2 \n3 \n\n",
            " 1 2 3\n 4 5 6\n",
            "1  2\n 3\n",
            "  1   2\n 10  20\n100 200\n",
            "    7\n 1234\n   56\n",
            "Case 1:  YES\nCase 2:  NO\n",
            "2 x 1 =  2\n2 x 5 = 10\n",
            "+ - +\n",
            "*\n**\n",
        ] {
            assert!(!is_drawing(plain), "{plain}");
        }
    }
}
