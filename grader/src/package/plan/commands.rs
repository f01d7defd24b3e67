//! A plan's command lines, and the programs that they name.

use super::reader::{Inherited, PlanReader};
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::model::{nearest, with_constants};
use crate::package::recipe::{Invocation, Recipe, Runnable};
use crate::package::yaml::Node;
use crate::package::{builtin, programs};
use crate::system::Blob;

/// A plan's paths start in `generators/`, or with a slash at the package's root.
pub fn within_package(path: &str) -> String {
    path.strip_prefix('/').map_or_else(|| format!("generators/{path}"), str::to_owned)
}

fn split(node: &Node, command: &str) -> Result<(String, Vec<String>)> {
    let mut words = Invocation::words(command)
        .ok_or_else(|| node.expected("a program and its arguments, with every quote closed"))?;
    Ok((words.remove(0), words))
}

impl PlanReader<'_> {
    pub(super) fn inherit(&mut self, node: &Node, parent: &Inherited) -> Result<Inherited> {
        let solution = match node.entry("solution") {
            Some(command) if command.is_null() => self.no_solution(command),
            Some(command) => self.solution(command)?,
            None => parent.solution.clone(),
        };
        let salt = node.get("random_salt").map_or(Ok(parent.salt.clone()), Node::string)?;
        Ok(Inherited { solution, salt })
    }

    pub(super) fn generator(
        &mut self,
        node: &Node,
        count: Option<i64>,
        salt: &str,
        is_sample: bool,
    ) -> Result<Recipe> {
        let mut command = with_constants(node.text()?.trim(), &self.package.template.constants);
        match count {
            Some(count) => command = command.replace("{count}", &count.to_string()),
            None if command.contains("{count}") => {
                return Err(node.error("uses {count}; add a `count:` beside it"));
            }
            None => {}
        }
        let (program, args) = split(node, &command)?;
        let runnable = match program.as_str() {
            builtin::GENERATOR => Ok(self.builtin_generator(&args)),
            _ => self.program(&program),
        };
        let repeat = count.filter(|&count| count != 1).map(|count| format!(":{}", count - 1));
        let seed_text = format!("{salt}{}{command}", repeat.unwrap_or_default());
        let run = runnable.map(|runnable| Invocation::new(&command, runnable, args));
        Ok(match run {
            Ok(run) => Recipe::Run(Invocation { seed_text, is_sample, ..run }),
            Err(cause) => Recipe::Broken(node.error(cause)),
        })
    }

    pub(super) fn solution(&mut self, node: &Node) -> Result<Recipe> {
        let command = node.text()?;
        let (program, args) = split(node, command)?;
        let filed = program.trim_start_matches('/').strip_prefix("submissions/");
        let filed = self.package.submissions.iter().find(|it| Some(it.name.as_str()) == filed);
        let runnable = match filed {
            Some(filed) => Ok(Runnable::program(filed.source.clone())),
            None if program == builtin::SOLVER => {
                let problem = args.join(" ").parse().map_err(|cause| node.error(cause))?;
                let solver = Runnable::BuiltinSolver(problem);
                return Ok(Recipe::Run(Invocation::new(command, solver, Vec::new())));
            }
            None => self.program(&program),
        };
        Ok(match runnable {
            _ if self.package.checking.is_dialogue() => Recipe::Given(Blob::default()),
            Ok(runnable) => Recipe::Run(Invocation::new(command, runnable, args)),
            Err(cause) => Recipe::Broken(node.error(cause)),
        })
    }

    /// For a plan that names none.
    pub(super) fn usual_solution(&self) -> Recipe {
        let model = self.package.model_solution().filter(|_| !self.package.checking.is_dialogue());
        model.map_or_else(|| self.no_solution(self.document), Recipe::Run)
    }

    pub(super) fn no_solution(&self, node: &Node) -> Recipe {
        if self.package.checking.is_dialogue() {
            return Recipe::Given(Blob::default());
        }
        Recipe::Broken(
            node.error("nothing makes the answers; add `solution: /submissions/accepted/NAME`"),
        )
    }

    fn program(&mut self, name: &str) -> Result<Runnable> {
        if !self.tools.contains_key(name) {
            self.tools.insert(name.to_owned(), self.source(name).map(Runnable::program));
        }
        self.tools[name].clone()
    }

    /// The root key `generators` may list a program's files, the main one first.
    fn source(&self, name: &str) -> Result<Source> {
        let find = |name: &str| {
            self.root.find(within_package(name))?.ok_or_else(|| {
                let others = programs::list(self.root, "generators").unwrap_or_default();
                let remedy = nearest(name, others.iter().map(|(name, _)| name.as_str()))
                    .map_or("mend the path".into(), |name| format!("did you mean {name}?"));
                Error::new(format_args!("there is no {}; {remedy}", within_package(name)))
            })
        };
        let listed = self.document.get("generators").and_then(|all| all.get(name));
        let files = listed.map_or(Ok(vec![name.to_owned()]), Node::words)?;
        let mut paths = files.iter().map(|file| find(file)).collect::<Result<Vec<_>>>()?;
        let is_header =
            |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "h" || it == "hpp");
        paths.sort_by_key(is_header);
        let main = paths.first().map_or_else(|| find(name), |path| Ok(path.clone()))?;
        let mut source = programs::helper(self.root, self.package, &main)?;
        // A validator written with BAPCtools' header generates when its own path says so.
        source.runs_from = Some("generators");
        for path in paths.into_iter().skip(1) {
            self.root.check_whole(&path)?;
            if !source.extra_files.contains(&path) {
                source.extra_files.push(path);
            }
        }
        Ok(source)
    }
}
