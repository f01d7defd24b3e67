//! Adds a failing input to the package as a permanent case.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use super::placement::{Placement, group_of};
use super::plan_edit::with_case;
use crate::error::{During, Error, Result};
use crate::package::{Format, Origin, PLAN, Package, Renumbering, TestCase, planned_names};
use crate::problem::ready::Problem;
use crate::system::transaction::Transaction;

/// A longer input gets a file of its own, so that the plan stays readable.
const LONGEST_INLINE: usize = 400;

/// What to write, and where.
type Files = Vec<(PathBuf, Vec<u8>)>;

pub struct NewCase<'a> {
    /// The start of its name.
    pub prefix: &'a str,
    /// The case by whose rules it was validated and answered.
    pub like: &'a TestCase,
    pub input: &'a [u8],
    /// Called only if the package has no solution of its own to make the answer.
    pub answer: &'a dyn Fn() -> Result<Vec<u8>>,
    /// One line that says what it catches.
    pub note: Option<&'a str>,
}

pub enum Saving {
    /// Says where the case is.
    Done(String),
    /// Says why the input cannot be a case. The package is as it was.
    Refused(String),
}

pub struct CaseSaver<'a> {
    package: &'a Package,
    has_plan: bool,
    /// The name and length of each input, read before a new case can move its file.
    inputs: Vec<(blake3::Hash, String, u64)>,
}

impl<'a> CaseSaver<'a> {
    /// Fails now, rather than after the search, when the package cannot take a case.
    pub fn new(package: &'a Package) -> Result<Self> {
        let has_plan = package.root.join(PLAN).is_file();
        let saver = Self { package, has_plan, inputs: Vec::new() };
        let obstacle = match (package.origin, package.format) {
            (Origin::Builtin, _) => "is built in; name its folder in testdata/, or use --out FILE",
            (Origin::File, _) => "is one file; name its folder, or use --out FILE",
            (Origin::Archive, _) => "is a zip; unpack it and name the folder, or use --out FILE",
            (_, Format::Polygon | Format::Dmoj | Format::Hydro | Format::Cms) => {
                "has a list of tests that its own tools keep; use --out FILE"
            }
            _ if saver.has_plan => return saver.edited_plan("", "probe", "{}").map(|_| saver),
            _ => return Ok(saver),
        };
        let name = package.shown_root.display();
        Err(Error::new(format_args!("--save cannot add a case: {name} {obstacle}")))
    }

    pub fn keep(&mut self, problem: &Problem, new: &NewCase) -> Result<Saving> {
        if problem.sources()?.is_legality_guessed {
            return Ok(Saving::Refused(
                "only a draft says that this input is legal; check what `verdikt infer` prints \
                 against the statement, and save it as input.format"
                    .into(),
            ));
        }
        for case in self.package.cases.iter().skip(self.inputs.len()) {
            let input = problem.toolkit.maker.input(case)?.blob;
            self.inputs.push((input.digest()?, case.name.clone(), input.size()?));
        }
        let digest = blake3::hash(new.input);
        if let Some((_, name, _)) = self.inputs.iter().find(|input| input.0 == digest) {
            return Ok(Saving::Done(format!("nothing: this input is already the case {name}")));
        }
        let mut longest = HashMap::new();
        for (_, name, size) in &self.inputs {
            let most = longest.entry(group_of(name)).or_insert(0);
            *most = (*size).max(*most);
        }
        // An earlier new case may have renumbered the others. A bare folder has none to load.
        let reloaded = problem.toolkit.context.load(&self.package.root);
        let placement =
            Placement::new(problem, reloaded.as_ref().unwrap_or(self.package), new.input);
        let name = format!("{}-{:.8}", new.prefix, digest.to_hex());
        let mut cause = placement.objection(new.like, new.like)?;
        for beside in placement.candidates(new.like, |it| longest.get(it).copied().unwrap_or(0))? {
            match self.add(problem, &placement, beside, &name, new)? {
                Saving::Refused(objection) => cause = Some(objection),
                done => return Ok(done),
            }
        }
        let cause = cause.map(|cause| format!(": {}", self.package.localise(&cause)));
        Ok(Saving::Refused(format!("no group may hold this input{}", cause.unwrap_or_default())))
    }

    fn add(
        &self,
        problem: &Problem,
        placement: &Placement,
        beside: &TestCase,
        name: &str,
        new: &NewCase,
    ) -> Result<Saving> {
        let (package, mut changes) = (self.package, Transaction::default());
        let (files, old_names) = match self.has_plan {
            true => (self.planned(&beside.name, name, new)?, planned_names(package)?),
            false => (self.loose(beside, name, new)?, Vec::new()),
        };
        files.iter().try_for_each(|(path, bytes)| changes.write(path, bytes))?;
        if self.has_plan {
            let names = planned_names(package)?;
            Renumbering::new(&old_names, names.iter().filter(|it| !it.ends_with(name)))
                .apply(&package.root, &mut changes)
                .map_err(|error| package.localise_error(error))?;
        }

        // Layouts vary, so the proof that the case is in is that the package now has it.
        let grown = problem.toolkit.context.load(&package.root);
        let cases = grown.map(|grown| grown.cases).unwrap_or_default();
        let added: Vec<_> = cases.iter().filter(|case| case.name.contains(name)).collect();
        let Some(first) = added.first() else {
            let cause = "would not read the new case, so it is left as it was; use --out FILE";
            return Err(Error::in_file(&package.shown_root, cause));
        };
        // Other groups may include the one that it joined.
        for case in &added {
            if let Some(objection) = placement.objection(case, new.like)? {
                return Ok(Saving::Refused(objection));
            }
        }
        changes.commit();
        let paths: Vec<_> = files.iter().map(|(path, _)| path.to_string_lossy()).collect();
        Ok(Saving::Done(package.localise(&format!("{}, in {}", first.name, paths.join(" and ")))))
    }

    /// The answer is left to the plan's solution, where it has one.
    fn planned(&self, beside: &str, name: &str, new: &NewCase) -> Result<Files> {
        let input = new.input.to_vec();
        let is_due = self.package.solution.is_none() && !self.package.checking.is_dialogue();
        let answer = is_due.then(new.answer).transpose()?;
        let parts =
            || [("in", &input)].into_iter().chain(answer.iter().map(|answer| ("ans", answer)));
        let inline = |(key, bytes): (&str, &Vec<u8>)| {
            let fits = bytes.is_ascii() && bytes.ends_with(b"\n") && bytes.len() <= LONGEST_INLINE;
            let text = str::from_utf8(bytes).ok().filter(|_| fits)?;
            // A JSON string is a YAML one too.
            Some(format!("{key}: {}", serde_json::Value::from(text)))
        };
        let mut files = Vec::new();
        let value = match parts().map(inline).collect::<Option<Vec<_>>>() {
            Some(fields) => fields.join(", "),
            None => {
                let stem = self.package.root.join("generators/stress").join(name);
                files.extend(parts().map(|(key, bytes)| (stem.with_extension(key), bytes.clone())));
                format!("copy: stress/{name}")
            }
        };
        let comment = new.note.map(|note| format!(" # {note}")).unwrap_or_default();
        let plan = self.edited_plan(beside, name, &format!("{{{value}}}{comment}"))?;
        files.push((self.package.root.join(PLAN), plan.into()));
        Ok(files)
    }

    fn edited_plan(&self, like: &str, name: &str, value: &str) -> Result<String> {
        let path = self.package.root.join(PLAN);
        let refusal = |cause| Error::in_file(&self.package.shown_root.join(PLAN), cause);
        let plan = String::from_utf8(fs::read(&path).at("read", &path)?);
        let plan = plan.map_err(|_| {
            refusal("--save edits only UTF-8; save the file as that, or use --out FILE")
        })?;
        with_case(&plan, like, name, value).ok_or_else(|| {
            refusal("--save needs data, secret and data as nested blocks with a case in them; or use --out FILE")
        })
    }

    /// With the folders and extensions of `beside`, where its two files share a name.
    fn loose(&self, beside: &TestCase, name: &str, new: &NewCase) -> Result<Files> {
        let Package { root, format, .. } = self.package;
        let last = Some(beside).filter(|case| !(format.is_icpc() && case.is_sample()));
        let pair = last.and_then(|case| case.input.file.as_ref().zip(case.answer.file.as_ref()));
        let usual = root.join(if format.is_icpc() { "data/secret/_" } else { "_" });
        let (input, answer) = match pair.filter(|it| it.0.file_stem() == it.1.file_stem()) {
            Some((input, answer)) => (input.clone(), answer.clone()),
            None => (usual.with_extension("in"), usual.with_extension("ans")),
        };
        let renamed = |like: PathBuf| {
            like.with_file_name(name).with_extension(like.extension().unwrap_or_default())
        };
        let input = renamed(input);
        let note = new.note.map(|note| match format {
            Format::Icpc2025 => {
                let text = format!("description: {}\n", serde_json::Value::from(note));
                (input.with_extension("yaml"), text.into())
            }
            _ => (input.with_extension("desc"), format!("{note}\n").into()),
        });
        let mut files = vec![(input, new.input.to_vec()), (renamed(answer), (new.answer)()?)];
        files.extend(note);
        Ok(files)
    }
}
