//! The names of cases and groups in an ICPC `data/` folder.

/// A group's settings, by their names in 2025-09 and in the legacy format.
pub const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// Whether the format lets a file in `data/` have this name.
pub fn is_legal_name(name: &str) -> bool {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    (1..=255).contains(&name.len()) && name.chars().all(is_legal) && !name.starts_with(['.', '-'])
}

/// A case's or a group's name without the number that a list puts before it.
pub fn unnumbered(name: &str) -> &str {
    let numbered = name.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok());
    numbered.map_or(name, |(_, rest)| rest)
}
