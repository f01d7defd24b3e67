//! Chooses among languages that share an extension, as Python 3, PyPy and Python 2 do.

use super::kind::Kind;
use super::language::Dialect;
use super::pattern::Pattern;
use super::source::{BuildResult, Source};
use super::stated::{Stated, runtime_guess};
use super::table::Table;
use super::text;
use super::unit::Unit;
use crate::model::MIB;

impl Unit {
    /// Until then, its kind is what its extension or its `#!` line says.
    pub(super) fn choose_dialect(&mut self, source: &Source, stated: &Stated) -> BuildResult<()> {
        let (Kind::Code { language, .. }, None) = (self.kind, &source.language) else {
            return Ok(());
        };
        if let Some(language) = stated.runtime(source, language) {
            self.kind = Kind::Code { language, by_shebang: false };
            return Ok(());
        }
        // A bare `pypy` is as old a name as a bare `python`.
        let (family, mut rows) = (language.family(), Table::get()?.languages.values());
        let faster = rows.clone().find(|it| it.stand_in.as_ref() == Some(&language.name));
        let older =
            rows.find_map(|it| Some((it, it.dialect.as_ref().filter(|it| it.of == *family)?)));
        let guess = |unit: &mut Self, other, by_shebang, evidence: &str| {
            unit.kind = Kind::Code { language: other, by_shebang };
            (unit.guesses, unit.fallbacks) = (vec![runtime_guess(other, evidence)], vec![language]);
        };
        if let Some(faster) = faster.filter(|_| source.as_at_contests) {
            // PyPy is some versions behind.
            guess(self, faster, true, "as at ICPC contests");
        }
        let Some((older, dialect)) = older.filter(|_| source.guess_dialect) else { return Ok(()) };
        let mut code = String::new();
        for (_, file) in self.files.iter().filter(|(name, _)| language.compiles(name)) {
            let text = String::from_utf8_lossy(&text::clean(file.head(MIB)?)).into_owned();
            if dialect.unless.is_match(&text) {
                return Ok(());
            }
            code += &(text::without_comments(&text, language) + "\n");
        }
        let is_included = |language| source.included_folder(language).is_some();
        if let Some(line) = sign_of(dialect, &code) {
            guess(self, older, false, &format!("since it has `{line:.60}`"));
        } else if is_included(older) && !is_included(language) {
            guess(self, older, false, "since the package includes code for that alone");
        } else {
            self.fallbacks.push(older);
        }
        Ok(())
    }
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
