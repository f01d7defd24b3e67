//! The command line that the user typed, changed so that it repeats one part of the run.

/// Without the flags in `options` (and their values) or in `switches`, and with `added`.
pub fn retyped(options: &[&str], switches: &[&str], added: impl Iterator<Item = String>) -> String {
    let typed = std::env::args_os().map(|word| word.display().to_string());
    edited(typed, options, switches, added)
}

fn edited(
    mut words: impl Iterator<Item = String>,
    options: &[&str],
    switches: &[&str],
    added: impl IntoIterator<Item = String>,
) -> String {
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        match word.split_once('=') {
            Some((flag, _)) if options.contains(&flag) => {}
            None if options.contains(&word.as_str()) => drop(words.next()),
            None if switches.contains(&word.as_str()) => {}
            _ => kept.push(word),
        }
    }
    let end = kept.iter().position(|word| word == "--").unwrap_or(kept.len());
    kept.splice(end..end, added);
    shlex::try_join(kept.iter().map(String::as_str)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_dropped_in_either_spelling_and_added_before_a_double_dash() {
        let typed = "verdikt grade t --json r.json --only=a* --save --stack 8M -- -a.c";
        let added = ["--only", "big [[]1[]]"].map(String::from);
        let command =
            edited(typed.split(' ').map(String::from), &["--json", "--only"], &["--save"], added);
        assert_eq!(command, "verdikt grade t --stack 8M --only 'big [[]1[]]' -- -a.c");
    }
}
