use std::collections::HashSet;

use verdikt_generator::Format;

use crate::corpus::text;

const DISTANCES: &str = "n\nd[n][n]\nwhere\n1 <= n <= 30\n0 <= d <= 1e9\nd[i][i] = 0\n";

pub fn with(rules: &str) -> Format {
    Format::parse(&format!("{DISTANCES}{rules}")).unwrap()
}

#[test]
fn a_rule_about_the_diagonal_leaves_the_other_cells_free() {
    for rules in ["", "d is symmetric", "d is symmetric\ncount(d, 0) = n"] {
        let format = with(rules);
        let input = format.family("uniform").unwrap().generate(30, 1).unwrap();
        let values: HashSet<_> = text(&input).split_whitespace().collect();
        assert!(values.len() > 400, "{rules}\n{}", text(&input));
        for family in format.families().iter().filter(|it| it.name() != "smallest") {
            for size in [1, 3, 30] {
                let input = family.generate(size, 7).unwrap();
                assert!(text(&input).starts_with(&format!("{size}\n0")), "{}", family.name());
            }
        }
    }
}

#[test]
fn a_cell_that_differs_from_its_mirror_image_is_named() {
    let format = with("d is symmetric");
    assert_eq!(format.validate(b"2\n0 5\n5 0\n"), Ok(()));
    let violation = format.validate(b"3\n0 5 1\n5 0 2\n1 3 0\n").unwrap_err();
    assert_eq!((violation.line, violation.column), (4, 3));
}

#[test]
fn a_symmetric_matrix_shrinks_in_size_and_in_values() {
    let format = with("d is symmetric");
    let is_large = |word: &str| word.parse::<u32>().unwrap() >= 1000;
    let fails =
        |input: &Vec<u8>| text(input).split_whitespace().filter(|it| is_large(it)).count() >= 4;
    let mut input = format.family("uniform").unwrap().generate(9, 1).unwrap();
    while let Some(smaller) = crate::corpus::smaller(&format, &input).find(fails) {
        input = smaller;
    }
    assert!(input.len() <= 32, "{}", text(&input));
}
