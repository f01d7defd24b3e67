//! Which files a source file includes or imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::language::{Imports, Language};
use super::text::without_comments;
use crate::syntax::Import;
use crate::system::Blob;
use crate::system::text::excerpt;

pub const LONGEST_SEARCHED: u64 = 16 << 20;

/// The relative paths that `code` may mean. Most of them do not exist.
pub fn imported_files(code: &str, language: &Language) -> Vec<PathBuf> {
    let Some(Imports { keywords, pattern, files }) = &language.imports else { return Vec::new() };
    let mut lines = code.lines().filter(|line| keywords.iter().any(|word| line.contains(word)));
    let imports: Vec<_> = match pattern {
        Some(pattern) => lines.flat_map(|line| pattern.captures(line)).flat_map(captured).collect(),
        None if lines.next().is_some() => Import::all_in(language.grammar, code),
        None => Vec::new(),
    };
    let modules = imports.iter().flat_map(|import| match import {
        Import::Path(path) => vec![path.trim_start_matches("./").to_owned()],
        // `a.b` loads `a` first.
        Import::Dotted(name) => {
            let parts: Vec<_> = name.split('.').filter(|part| !part.is_empty()).collect();
            (1..=parts.len()).map(|length| parts[..length].join("/")).collect()
        }
    });
    modules
        .flat_map(|module| files.iter().map(move |it| it.replace("{}", &module).into()))
        .collect()
}

fn captured(found: regex_lite::Captures) -> Vec<Import> {
    let group = |name| found.name(name).map_or("", |group| group.as_str());
    let names = group("names").split([',', '(', ')']).filter_map(|it| it.split_whitespace().next());
    let dotted = names.map(|name| Import::Dotted(format!("{}.{name}", group("package"))));
    dotted.chain(found.name("path").map(|path| Import::Path(path.as_str().into()))).collect()
}

/// Like [`imported_files`], but sure to pass over comments that span lines.
pub fn live_imports(text: &str, language: &Language) -> Vec<PathBuf> {
    let is_parsed_whole = language.imports.as_ref().is_none_or(|it| it.pattern.is_none())
        && !language.grammar.has_preprocessor();
    match is_parsed_whole {
        true => imported_files(text, language),
        false => imported_files(&without_comments(text, language), language),
    }
}

/// Whether an import of `path` could lead to `file`, from whichever folder it is looked for.
pub fn may_mean(path: &Path, file: &Path) -> bool {
    file.ends_with(path.iter().filter(|part| *part != "..").collect::<PathBuf>())
}

/// The files that the sources include although their names do not mark them as headers, such as
/// `atcoder/dsu`. Test data is never one, nor is a binary or a list that happens to be called `queue`.
pub fn unlisted_headers(language: &Language, files: &BTreeMap<PathBuf, Blob>) -> BTreeSet<PathBuf> {
    const TEST_DATA: [&str; 5] = ["in", "out", "ans", "a", "txt"];
    let mut headers = BTreeSet::new();
    if language.companions.is_empty() || language.imports.is_none() {
        return headers;
    }
    let (mut unread, mut others): (Vec<_>, Vec<_>) =
        files.keys().partition(|name| language.reads(name));
    others.retain(|name| !TEST_DATA.iter().any(|data| name.extension() == Some(data.as_ref())));
    let text = |name: &Path| excerpt(&files[name], LONGEST_SEARCHED).unwrap_or_default();
    let is_code = |text: String| !text.contains('\0') && text.contains(['#', ';', '(']);
    while let Some(name) = unread.pop().filter(|_| !others.is_empty()) {
        for path in imported_files(&text(name), language) {
            let included = others.extract_if(.., |other| may_mean(&path, other));
            for header in included.filter(|header| is_code(text(header))) {
                headers.insert(header.clone());
                unread.push(header);
            }
        }
    }
    headers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_is_found_after_a_colon_and_over_several_lines() {
        let table = crate::compile::Table::parse("").unwrap();
        let code =
            "try: import a\nfrom lib import (\n  b,  # first\n  c,\n)\nimport d, \\\n e\nf\n";
        let found = imported_files(code, &table.languages["python"]);
        let modules = found.iter().filter(|file| !file.ends_with("__init__.py"));
        let modules: BTreeSet<_> = modules.filter_map(|file| file.to_str()).collect();
        assert_eq!(modules, ["a.py", "d.py", "e.py", "lib.py", "lib/b.py", "lib/c.py"].into());
    }
}
