//! The names in which a program's headers differ from one standard of C++ to another.
//!
//! A name that the compiler misses is mistyped, unless another standard's headers declare it. To
//! find those, the headers are preprocessed in each standard, and each word is counted together with
//! its neighbours and its scope. A name differs if any of its counts does. That errs only towards
//! too many names, and each of those merely costs the compilations in the other standards.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
enum Scope {
    Macro,
    /// In sight of any program: global, in `std`, or a function that its arguments bring along.
    Open,
    /// Such as `chrono`, which a program must mention to see its names.
    Namespace(String),
    /// In a class, a function or a list of parameters.
    Inner,
}

#[derive(Serialize, Deserialize)]
pub struct DifferingNames(BTreeSet<(String, Scope)>);

impl DifferingNames {
    /// Each text is the preprocessor's output for one standard, with its `#define` lines.
    pub fn among(texts: &[String]) -> Self {
        let mut counts: HashMap<_, Vec<usize>> = HashMap::new();
        for (at, text) in texts.iter().enumerate() {
            for occurrence in occurrences(text) {
                counts.entry(occurrence).or_insert_with(|| vec![0; texts.len()])[at] += 1;
            }
        }
        counts.retain(|_, counts| counts.iter().any(|count| *count != counts[0]));
        Self(counts.into_keys().map(|(name, scope, _)| (name.into(), scope)).collect())
    }

    /// A program that uses such a macro, as `__cplusplus` is, may itself differ in each standard.
    pub fn has_macro(&self, word: &str) -> bool {
        self.0.contains(&(word.into(), Scope::Macro))
    }

    /// `is_member` if it may belong to a class of the headers. `is_in_sight` is asked of namespaces.
    pub fn may_declare(
        &self,
        name: &str,
        is_member: bool,
        is_in_sight: impl Fn(&str) -> bool,
    ) -> bool {
        let scopes = self.0.range((name.into(), Scope::Macro)..=(name.into(), Scope::Inner));
        // The compiler's own names start so, and no header need declare them.
        name.starts_with('_')
            || scopes.into_iter().any(|(_, scope)| match scope {
                Scope::Macro | Scope::Open => true,
                Scope::Namespace(namespace) => is_member || is_in_sight(namespace),
                Scope::Inner => is_member,
            })
    }
}

/// The directives of `code` that decide what its headers declare.
pub fn directives(code: &str) -> String {
    let joined = code.replace("\\\n", "");
    let all = Vec::from_iter(joined.lines().filter(|line| line.trim_start().starts_with('#')));
    let last_include = all.iter().rposition(|line| line.contains("include")).unwrap_or(0);
    // Leaving out the later macros lets most programs share one answer.
    let is_needed =
        |(at, line): &(usize, &str)| *at <= last_include || tokens(line).nth(1) != Some("define");
    all.into_iter().enumerate().filter(is_needed).flat_map(|(_, line)| [line, "\n"]).collect()
}

/// Each name with its scope, and with its neighbours or its macro's whole line.
fn occurrences(text: &str) -> Vec<(&str, Scope, [&str; 2])> {
    let (mut found, mut code) = (Vec::new(), vec![""]);
    for line in text.lines() {
        match line.strip_prefix("#define ") {
            Some(rest) => {
                found.extend(tokens(rest).next().map(|name| (name, Scope::Macro, [rest, ""])))
            }
            None if line.starts_with('#') => {}
            None => code.extend(tokens(line)),
        }
    }
    // `start` is where the current declaration begins.
    let (mut scopes, mut start) = (Vec::new(), 0);
    for at in 1..code.len() - 1 {
        let (head, [before, token, after]) =
            (&code[start..at], [code[at - 1], code[at], code[at + 1]]);
        let outer = scopes.last().unwrap_or(&Scope::Open);
        match token {
            "(" => scopes.push(Scope::Inner),
            "{" => scopes.push(opened_by(head, outer)),
            ")" | "}" => drop(scopes.pop()),
            _ if token.starts_with(char::is_alphabetic) => {
                let is_function =
                    after == "(" && (*outer != Scope::Inner || head.contains(&"friend"));
                let is_function_pointer = head.ends_with(&["(", "*"]) && after == ")";
                let scope = if is_function || is_function_pointer { &Scope::Open } else { outer };
                found.push((token, scope.clone(), [before, after]));
            }
            _ => {}
        }
        if ["{", "}", ";"].contains(&token) {
            start = at + 1;
        }
    }
    found
}

/// The scope of the braces that follow `head`.
fn opened_by(head: &[&str], outer: &Scope) -> Scope {
    let Some(keyword) = head.iter().position(|word| *word == "namespace") else {
        let is_plain_enum = head.contains(&"enum") && !head.contains(&"class");
        let is_linkage = head.last().is_some_and(|it| it.starts_with('"'));
        return if is_plain_enum || is_linkage { outer.clone() } else { Scope::Inner };
    };
    // A library brings the names of its inline and its private namespaces into the outer one.
    let is_own = |name: &&&str| {
        **name != "std" && name.starts_with(char::is_alphabetic) && !head.contains(&"inline")
    };
    head.get(keyword + 1)
        .filter(is_own)
        .map_or(outer.clone(), |name| Scope::Namespace(name.to_string()))
}

/// Words, numbers and literals, each with its suffix, and single signs.
fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let (first, mut is_escaped) = (line.chars().next()?, false);
        let closes = |letter: char| {
            let was_escaped = is_escaped;
            is_escaped = !was_escaped && letter == '\\';
            !was_escaped && letter == first
        };
        let literal = match first {
            '"' | '\'' => line[1..].find(closes).map_or(line.len(), |end| end + 2),
            _ => 0,
        };
        let is_in_word =
            |it: char| it.is_alphanumeric() || it == '_' || it == '\'' && first.is_ascii_digit();
        let end = line.len() - line[literal..].trim_start_matches(is_in_word).len();
        let token;
        (token, line) = line.split_at(end.max(first.len_utf8()));
        Some(token)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_only_where_a_program_could_see_it() {
        let common = "namespace std { struct set { int size(); }; int sort(int first); }\n";
        let added = r#"
#define NEW 1
            extern "C" { typedef void (*handler)(int code); }
            namespace std {
                struct span { char c = '}'; bool contains(); friend void iter_swap(); };
                inline namespace literals { int operator""y(long); enum { red }; }
                namespace __detail { int hidden; }
                namespace numbers { double pi; bool is_am(int hour); }
            }"#;
        let names = DifferingNames::among(&[common.into(), format!("{common}{added}\n;")]);
        let declared = |is_member, namespace: &str| {
            let all =
                "NEW handler code span contains iter_swap y red hidden numbers pi is_am size sort";
            let is_declared =
                |name: &&str| names.may_declare(name, is_member, |it| it == namespace);
            Vec::from_iter(all.split(' ').filter(is_declared)).join(" ")
        };
        assert_eq!(declared(false, ""), "NEW handler span iter_swap red hidden numbers is_am");
        assert!(declared(false, "numbers").ends_with("numbers pi is_am"));
        assert!(declared(true, "").contains("span contains iter_swap red"));
        assert!(names.has_macro("NEW") && !names.has_macro("span"));
    }

    #[test]
    fn only_the_macros_before_an_include_are_kept() {
        let code = "#define A \\\n 1\nint a;\n#if A\n# include <set>\n#endif\n#define B 2\n";
        assert_eq!(directives(code), "#define A  1\n#if A\n# include <set>\n#endif\n");
    }
}
