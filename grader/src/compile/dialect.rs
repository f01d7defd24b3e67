//! Chooses among languages that share an extension, as Python 3, PyPy and Python 2 do.

use super::gather::Files;
use super::kind::Kind;
use super::language::{Dialect, Language};
use super::pattern::Pattern;
use super::source::{BuildResult, Source};
use super::stated::{Stated, runtime_guess};
use super::table::Table;
use super::text;
use crate::model::{Guess, MIB};

pub struct Choice {
    pub kind: Kind,
    /// The languages to try when the program does not compile in that one.
    pub fallbacks: Vec<&'static Language>,
    pub guess: Option<Guess>,
}

impl Choice {
    fn certain(kind: Kind) -> Self {
        Self { kind, fallbacks: Vec::new(), guess: None }
    }

    fn guessed(kind: Kind, guess: Guess, fallback: &'static Language) -> Self {
        Self { kind, fallbacks: vec![fallback], guess: Some(guess) }
    }
}

/// `named` is what the program's extension or `#!` line says.
pub fn choose(named: Kind, files: &Files, source: &Source, stated: &Stated) -> BuildResult<Choice> {
    let (Kind::Code { language, .. }, None) = (named, &source.language) else {
        return Ok(Choice::certain(named));
    };
    if let Some(language) = stated.runtime(source, language) {
        return Ok(Choice::certain(Kind::Code { language, by_shebang: false }));
    }
    let table = Table::get()?;
    // A bare `pypy` is as old a name as a bare `python`.
    let family = language.family();
    let mut rows = table.languages.values();
    let faster = rows.clone().find(|it| it.stand_in.as_ref() == Some(&language.name));
    let older = rows.find_map(|it| Some((it, it.dialect.as_ref().filter(|it| it.of == *family)?)));

    let mut choice = Choice::certain(named);
    if let Some(faster) = faster.filter(|_| source.as_at_contests) {
        let guess = runtime_guess(faster, "as at ICPC contests");
        // PyPy is some versions behind.
        choice =
            Choice::guessed(Kind::Code { language: faster, by_shebang: true }, guess, language);
    }
    let Some((older, dialect)) = older.filter(|_| source.guess_dialect) else { return Ok(choice) };
    let mut code = String::new();
    for (_, file) in files.iter().filter(|(name, _)| language.compiles(name)) {
        let text = String::from_utf8_lossy(&text::clean(file.head(MIB)?)).into_owned();
        if dialect.unless.is_match(&text) {
            return Ok(choice);
        }
        code += &text::without_comments(&text, language);
        code.push('\n');
    }
    let evidence = match sign_of(dialect, &code) {
        Some(line) => format!("since it has `{line:.60}`"),
        None if is_only_one_included(older, language, source) => {
            "since the package includes code for that alone".into()
        }
        None => {
            choice.fallbacks.push(older);
            return Ok(choice);
        }
    };
    let kind = Kind::Code { language: older, by_shebang: false };
    Ok(Choice::guessed(kind, runtime_guess(older, &evidence), language))
}

/// A line that only the older dialect can run. A name that the program provides itself is no sign.
fn sign_of<'a>(dialect: &Dialect, code: &'a str) -> Option<&'a str> {
    let mut provided = Vec::new();
    let found = dialect.marker.captures(code).find(|found| {
        let (Some(name), Some(provides)) = (found.name("name"), &dialect.provides) else {
            return true;
        };
        let name = name.as_str().trim_matches(['.', '(']).to_owned();
        let is_provided = provided.contains(&name)
            || Pattern::new(&provides.replace("{}", &regex_lite::escape(&name))).is_match(code);
        provided.push(name);
        !is_provided
    })?;
    code[found.get(0)?.start()..].lines().next().map(str::trim)
}

fn is_only_one_included(older: &Language, newer: &Language, source: &Source) -> bool {
    let has = |language| source.included_folder(language).is_some();
    has(older) && !has(newer)
}
