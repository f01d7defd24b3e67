//! Statements, in the forms that each judge shows.

use super::exporter::{Exporter, Target};
use super::latex::{Latex, escape};
use crate::error::Result;
use crate::model::{some_of, statement_with_constants};
use crate::package::{Format, Statement};
use crate::system::Blob;

/// The kinds that DOMjudge shows, in its order of preference, and then those that become text.
const DOMJUDGE_KINDS: [&str; 5] = ["pdf", "html", "txt", "md", "tex"];

fn kind(statement: &Statement) -> &str {
    statement.path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

impl Exporter<'_> {
    fn title_in(&self, language: &str) -> &str {
        let title = self.package.titles.iter().find(|(code, _)| code == language);
        title.map_or(self.package.title(), |(_, title)| title)
    }

    fn text_of(&self, statement: &Statement) -> Result<String> {
        let text = self.package.decoder.read(&statement.path)?;
        Ok(statement_with_constants(&text, &self.package.template.constants))
    }

    fn shown_name(&self, statement: &Statement) -> String {
        let path = &statement.path;
        path.strip_prefix(&self.package.root).unwrap_or(path).display().to_string()
    }

    fn add_latex(&mut self, statement: &Statement) -> Result<()> {
        let mut body = self.text_of(statement)?;
        if kind(statement) == "md" {
            let Latex { text, lost, .. } = Latex::of(&body);
            body = text;
            // DOMjudge shows the Markdown itself.
            if self.target == Target::Kattis {
                let name = self.shown_name(statement);
                if !lost.is_empty() {
                    let lost = some_of(&Vec::from_iter(lost));
                    self.bundle.warn(format!("{name} loses {lost} as LaTeX; check the result"));
                }
                self.bundle.note(format!("{name} is rewritten as LaTeX"));
            }
        }
        let heading = format!("\\problemname{{{}}}", escape(self.title_in(&statement.language)));
        let body = body.replace("\\problemname{}", &heading);
        let whole =
            if body.contains("\\problemname") { body } else { format!("{heading}\n\n{body}") };
        self.bundle
            .add_text(format!("problem_statement/problem.{}.tex", statement.language), whole);
        Ok(())
    }

    /// DOMjudge shows one statement, and renders neither LaTeX nor Markdown.
    fn add_domjudge_statement(&mut self) -> Result<()> {
        let statements = &self.package.statements;
        let preference = |statement: &&Statement| {
            let place = DOMJUDGE_KINDS.iter().position(|known| *known == kind(statement));
            (statement.language != "en", place.unwrap_or(DOMJUDGE_KINDS.len()))
        };
        let Some(shown) = statements.iter().min_by_key(preference) else { return Ok(()) };
        let name = self.shown_name(shown);
        if let kind @ ("pdf" | "html" | "txt") = kind(shown) {
            self.bundle.add(format!("problem.{kind}"), Blob::File(shown.path.clone()));
        } else {
            let text = format!("{}\n\n{}", self.title_in(&shown.language), self.text_of(shown)?);
            self.bundle.add_text("problem.txt", text);
            let remedy = "put a problem.en.pdf beside it to have that shown";
            if kind(shown) == "md" {
                self.bundle.note(format!("DOMjudge shows {name} as plain text; {remedy}"));
            } else {
                let cause = format!("DOMjudge shows no LaTeX, so teams see the source of {name}");
                self.bundle.warn(format!("{cause}; {remedy}"));
            }
        }
        if statements.iter().any(|statement| statement.language != shown.language) {
            self.bundle.warn(format!("DOMjudge shows one language, that of {name}"));
        }
        Ok(())
    }

    pub(super) fn add_statements(&mut self) -> Result<()> {
        let package = self.package;
        for statement in &package.statements {
            let has_twin = |wanted: &[&str]| {
                let mut twins =
                    package.statements.iter().filter(|other| other.language == statement.language);
                twins.any(|other| wanted.contains(&kind(other)))
            };
            match kind(statement) {
                "md" if has_twin(&["tex"]) => {}
                "md" | "tex" => self.add_latex(statement)?,
                _ if self.target == Target::Domjudge => {}
                "pdf" => {
                    let name = format!("problem_statement/problem.{}.pdf", statement.language);
                    self.bundle.add(name, Blob::File(statement.path.clone()))
                }
                _ if has_twin(&["md", "tex", "pdf"]) => {}
                _ => {
                    let name = self.shown_name(statement);
                    self.bundle.warn(format!("left out {name}; Kattis takes LaTeX or PDF"));
                }
            }
        }
        if self.target == Target::Domjudge {
            self.add_domjudge_statement()?;
        }
        self.require_for_kattis("problem_statement/", "a statement");
        let has_statement = !self.bundle.names_in("problem_statement/").is_empty();
        if has_statement && package.format == Format::Polygon && self.target == Target::Kattis {
            self.bundle.warn("the statement uses Polygon's LaTeX macros; adapt it by hand");
        }
        self.add_pictures_and_attachments()
    }

    fn add_pictures_and_attachments(&mut self) -> Result<()> {
        let root = &self.package.root;
        let allowed: Vec<_> = self.package.links_within.iter().chain([root]).collect();
        for (from, to) in [
            ("statement", "problem_statement"),
            ("problem_statement", "problem_statement"),
            ("attachments", "attachments"),
        ] {
            let folder = root.join(from);
            let walk = walkdir::WalkDir::new(&folder).into_iter().flatten();
            for file in walk.map(walkdir::DirEntry::into_path).filter(|it| it.is_file()) {
                let real = file.canonicalize().unwrap_or_default();
                let name = file.strip_prefix(&folder).unwrap_or(&file).display().to_string();
                if !allowed.iter().any(|folder| real.starts_with(folder)) {
                    self.bundle
                        .warn(format!("left out {from}/{name}, which leads outside the package"));
                } else if !(name.starts_with('.')
                    || self.package.statements.iter().any(|it| it.path == file))
                {
                    self.bundle.add(format!("{to}/{name}"), Blob::File(file));
                }
            }
        }
        Ok(())
    }
}
