//! Builds of a program with small edits: one for an edit, or one that many edits share.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::compiler::{Build, Compiler};
use super::frames::frames;
use super::program::Program;
use super::source::{Experiment, Source};
use crate::error::Result;
use crate::syntax::schema::{CHOICE, Form, Site};
use crate::syntax::{Edit, Grammar, Syntax};

/// A compiler finds errors of one kind before it looks for the next.
const MOST_ROUNDS: usize = 5;

/// One of the author's files, as it was built.
pub struct EditableFile {
    built_name: PathBuf,
    pub own_name: PathBuf,
    pub syntax: Syntax,
    source: Source,
    grammar: Grammar,
}

pub struct SharedBuild {
    pub program: Program,
    /// The edits that compile, in the order in which they were given.
    pub edits: Vec<SharedEdit>,
}

pub struct SharedEdit {
    pub edit: Edit,
    pub site: Site,
    pub number: usize,
}

impl SharedEdit {
    /// The environment that chooses it.
    pub fn choice(&self) -> Vec<(String, String)> {
        choosing(self.number)
    }
}

pub fn choosing(choice: impl ToString) -> Vec<(String, String)> {
    vec![(CHOICE.into(), choice.to_string())]
}

impl EditableFile {
    /// `program` was built from `source`. A file with no grammar is left out.
    pub fn all(source: &Source, program: &Program) -> Vec<Self> {
        let (row, language) = (program.row(), Some(program.language().into()));
        let standard = program.guesses().iter().find(|guess| guess.about == "language_standard");
        let standard = standard.and_then(|guess| row.standard_named(&guess.value));
        let experiment = Some(Experiment { standard: standard.or(row.standards.first().cloned()) });
        let source = Source { language, experiment, ..source.clone() };
        let editable = |(built, own): &(PathBuf, PathBuf)| {
            Some(Self {
                syntax: Syntax::parse(row.grammar, &program.text_of(built))?,
                built_name: built.clone(),
                own_name: own.clone(),
                source: source.clone(),
                grammar: row.grammar,
            })
        };
        program.own_files().iter().filter_map(editable).collect()
    }

    pub fn text(&self) -> &str {
        self.syntax.source()
    }

    /// The edits that can share a build, with their sites, and the others.
    pub fn by_sharing(&self, edits: Vec<Edit>) -> (Vec<(Edit, Site)>, Vec<Edit>) {
        let (mut shared, mut alone) = (Vec::new(), Vec::new());
        // Finding a site walks up the tree, and a dozen edits may change the same code.
        let mut sites = HashMap::new();
        for edit in edits {
            match sites.entry(edit.reach.clone()).or_insert_with(|| self.syntax.site(&edit)) {
                Some(site) => shared.push((edit, site.clone())),
                None => alone.push(edit),
            }
        }
        (shared, alone)
    }

    /// `None` if it does not compile.
    pub fn build_alone(&self, compiler: &Compiler, edit: &Edit) -> Result<Option<Program>> {
        Ok(compiler.build(&self.source_with(edit.apply(self.text())))?.program())
    }

    /// Takes as many from the front of `due` as one build holds. Those to which the compiler
    /// objects are left out, and it is asked again. `None` if nothing compiles in the end.
    pub fn build_shared(
        &self,
        compiler: &Compiler,
        due: &mut Vec<(Edit, Site)>,
        is_quick_to_build: bool,
    ) -> Result<Option<SharedBuild>> {
        // A Java method holds 64 KiB of code, and the other bounds keep a build to a second or so.
        let mut room: usize = if self.grammar == Grammar::C { 200_000 } else { 70_000 };
        let fits = |(_, site): &&(Edit, Site)| {
            room.checked_sub(site.length()).inspect(|left| room = *left).is_some()
        };
        let count = due.iter().take_while(fits).count();
        let mut batch = Vec::from_iter(due.drain(..count).map(|(edit, site)| SharedEdit {
            edit,
            site,
            number: 0,
        }));
        let mut by_site = Vec::from_iter(&mut batch);
        by_site.sort_by_key(|it| it.site.key());
        (1..).zip(by_site).for_each(|(number, it)| it.number = number);
        let names = [&self.own_name, &self.built_name].map(|it| it.to_string_lossy().into_owned());
        for round in 0..MOST_ROUNDS {
            let numbered: Vec<_> = batch.iter().map(|it| (it.number, &it.edit, &it.site)).collect();
            let schema = self.syntax.schema(&numbered, is_quick_to_build);
            let message = match compiler.build(&self.source_with(schema.text.clone()))? {
                Build::Failed(message) => message,
                Build::Ready(program) => return Ok(Some(SharedBuild { program, edits: batch })),
            };
            let mut errors = Vec::from_iter(message.lines());
            errors.retain(|it| it.contains("error") || it.contains("required from here"));
            let lines = frames(&errors.join("\n"), &names);
            let faulty: BTreeSet<_> =
                lines.into_iter().flat_map(|(_, line)| schema.edits_on(line)).collect();
            let before = batch.len();
            let refused: Vec<_> = batch.extract_if(.., |it| faulty.contains(&it.number)).collect();
            batch.retain(|it| match &refused[..] {
                // An error that shows elsewhere, such as a missing `return`, comes from a statement.
                [] => it.site.form != Form::Statement,
                // Some errors are reported only once, however many edits make them.
                _ => round == 0 || !refused.iter().any(|other| other.edit.resembles(&it.edit)),
            });
            if batch.is_empty() || batch.len() == before {
                break;
            }
        }
        Ok(None)
    }

    pub fn source_with(&self, text: String) -> Source {
        Source { edited: vec![(self.built_name.clone(), text)], ..self.source.clone() }
    }
}
