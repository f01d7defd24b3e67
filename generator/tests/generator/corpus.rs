use verdikt_generator::Format;

/// The formats of `formats.txt`, by name.
pub fn corpus() -> Vec<(&'static str, Format)> {
    formats(include_str!("../formats.txt"))
}

/// Each format of a file, with what follows the dashes above it.
pub fn formats(file: &'static str) -> Vec<(&'static str, Format)> {
    let named = |entry: &'static str| {
        let (name, text) = entry.split_once('\n').unwrap();
        (name, Format::parse(text).unwrap_or_else(|error| panic!("{name}: {error}")))
    };
    file.split("\n--- ").skip(1).map(named).collect()
}

pub fn format(name: &str) -> Format {
    corpus().into_iter().find(|entry| entry.0 == name).unwrap().1
}

pub fn text(input: &[u8]) -> &str {
    str::from_utf8(input).unwrap()
}

pub fn smaller(format: &Format, input: &[u8]) -> impl Iterator<Item = Vec<u8>> + use<> {
    format.cuts(input).filter_map(|edit| Some(edit.apply()?.input))
}

/// What is left of `input` after at most so many attempts, given which inputs fail.
pub fn shrunk_within(
    attempts: usize,
    format: &Format,
    mut input: Vec<u8>,
    fails: impl Fn(&[u8]) -> bool,
) -> String {
    assert!(fails(&input));
    let mut tried = std::collections::HashSet::new();
    loop {
        let left = attempts - tried.len();
        let mut new =
            smaller(format, &input).filter(|it| tried.insert(blake3::hash(it))).take(left);
        match new.find(|smaller| fails(smaller)) {
            Some(smaller) => input = smaller,
            None => return text(&input).to_owned(),
        }
    }
}
