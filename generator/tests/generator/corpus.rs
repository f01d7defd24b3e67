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
