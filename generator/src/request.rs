//! The generator's command line, shared by its binary, `verdikt gen` and test plans.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Parser;

use crate::{Error, Format, Problem, families, family};

/// Enough to tell that a file is too long to be a format.
const MOST_READ: u64 = 1 << 20;

/// Print one input of a built-in problem, or of one that has an input.format
#[derive(Debug, Clone, Parser)]
#[command(
    name = "verdikt-generator",
    version,
    after_help = "\
Examples:
  verdikt-generator asteroids snake --size 100 > snake.in
  verdikt-generator surface random --size 5 --seed 7
  verdikt-generator zorder --list
  verdikt-generator input.format path+most --size 1000 --where 'w <= 10'"
)]
pub struct Request {
    /// asteroids, surface or zorder (or 5986, 16931, 1074), a folder with an input.format, or a .format file
    #[arg(required_unless_present = "list")]
    problem: Option<PathBuf>,
    /// The shape of the input; --list names them. A format's shapes can be joined by +
    #[arg(required_unless_present = "list")]
    family: Option<String>,
    /// The problem's N (both sides for surface) [default: the largest]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The same seed always gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// One more rule of the format, such as 'n <= 10'; may be repeated
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true)]
    rules: Vec<String>,
    /// Keep to the rules of this subtask of the format
    #[arg(long, value_name = "NAME")]
    subtask: Option<String>,
    /// Use this in place of the problem's own input.format
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,
    /// Name the families, and the mistake that each catches
    #[arg(long, conflicts_with_all = ["family", "size", "seed"])]
    list: bool,
}

impl Request {
    /// Parses the words that follow `verdikt-generator` on a command line.
    ///
    /// ```
    /// let request = verdikt_generator::Request::from_args(["surface", "flat", "--size", "1"])?;
    /// assert_eq!(request.output(None)?.0, b"1 1\n100\n");
    /// # Ok::<(), verdikt_generator::Error>(())
    /// ```
    pub fn from_args(args: impl IntoIterator<Item: Into<OsString>>) -> Result<Self, Error> {
        let words =
            std::iter::once("verdikt-generator".into()).chain(args.into_iter().map(Into::into));
        Self::try_parse_from(words).map_err(|error| {
            let text = error.to_string();
            let first_paragraph = text.split("\n\n").next().unwrap_or_default();
            let words = first_paragraph.trim_start_matches("error:").split_whitespace();
            Error::Usage(words.collect::<Vec<_>>().join(" "))
        })
    }

    /// What the command prints, which is one input or the list of families, and a warning if the
    /// input falls short of its size or its shape. The format is read here unless it is given.
    pub fn output(&self, format: Option<&Format>) -> Result<(Vec<u8>, Option<String>), Error> {
        match (format, self.format_path()) {
            (Some(format), _) => self.described_output(format),
            (_, Some(path)) => self.described_output(&read_format(path)?),
            _ => Ok((self.builtin_output()?, None)),
        }
    }

    fn builtin_output(&self) -> Result<Vec<u8>, Error> {
        let Some(name) = &self.problem else {
            let lists: Vec<_> = Problem::ALL.iter().copied().map(list).collect();
            return Ok(lists.join("\n").into_bytes());
        };
        let problem = name
            .to_string_lossy()
            .parse::<Problem>()
            .map_err(|cause| Error::Usage(cause.to_string()))?;
        match &self.family {
            Some(name) => {
                let family = family(problem, name)?;
                family.generate(self.size.unwrap_or(family.max_size), self.seed)
            }
            None => Ok(list(problem).into_bytes()),
        }
    }

    /// The format file, or the problem that holds it. `None` asks for a built-in problem's own families.
    pub fn format_path(&self) -> Option<&Path> {
        let is_described = |path: &&Path| {
            let is_builtin = path.to_string_lossy().parse::<Problem>().is_ok();
            let is_format = path.extension().is_some_and(|extension| extension == "format");
            let is_narrowed = !self.rules.is_empty() || self.subtask.is_some();
            is_narrowed || is_format || !is_builtin && path.exists()
        };
        self.format.as_deref().or(self.problem.as_deref().filter(is_described))
    }

    /// The rules that `--where` adds.
    pub fn rules(&self) -> &[String] {
        &self.rules
    }

    /// The name that `--subtask` gives.
    pub fn subtask(&self) -> Option<&str> {
        self.subtask.as_deref()
    }

    fn described_output(&self, format: &Format) -> Result<(Vec<u8>, Option<String>), Error> {
        let format = (self.subtask.as_ref())
            .map_or_else(|| Ok(format.clone()), |name| format.within_named(name))
            .map_err(|cause| Error::Usage(format!("--subtask: {cause}")))?
            .narrowed(&self.rules)
            .map_err(|cause| Error::Usage(format!("--where: {cause}")))?;
        let Some(name) = &self.family else { return Ok((list_shapes(&format).into_bytes(), None)) };
        let size = self.size.unwrap_or(format.full_size());
        let made = format.family(name)?.build(size, self.seed)?;
        let mut faults = Vec::new();
        if !made.has_size {
            let name = format.size_name().unwrap_or_else(|| "the size".into());
            faults.push(format!("{name} is {}, not {size}", made.size));
        }
        if !made.has_shape {
            faults.push(format!("it does not have the shape {name}"));
        }
        let warning = format!("the input falls short under these rules: {}", faults.join(", and "));
        Ok((made.input, (!faults.is_empty()).then_some(warning)))
    }
}

fn read_format(path: &Path) -> Result<Format, Error> {
    let path = if path.is_dir() { path.join(Format::FILE_NAME) } else { path.to_owned() };
    let failed =
        |cause: &dyn std::fmt::Display| Error::Usage(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let read =
        std::fs::File::open(&path).and_then(|file| file.take(MOST_READ).read_to_end(&mut bytes));
    read.map_err(|cause| failed(&cause))?;
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text =
        text.ok_or_else(|| failed(&"is not UTF-8 text; save it as UTF-8, or use `verdikt gen`"))?;
    Format::parse(&text).map_err(|cause| failed(&cause))
}

fn list_shapes(format: &Format) -> String {
    let families = format.suitable_families();
    let width = families.iter().map(|family| family.name().len()).max().unwrap_or(0);
    let lines =
        families.iter().map(|family| format!("  {:width$}  {}\n", family.name(), family.catches()));
    let scaled = format.size_name().unwrap_or_else(|| "the numbers' digits".into());
    format!(
        "{:2$}  catches\n{}\nJoin shapes with +. --size is from 1 to {3} and sets {scaled}.\n",
        "shape",
        lines.collect::<String>(),
        width + 2,
        format.sizes().end(),
    )
}

fn list(problem: Problem) -> String {
    let all = families(problem);
    let width = all.iter().map(|family| family.name.len()).max().unwrap_or(0);
    let lines = all.iter().map(|family| {
        format!("  {:width$}  1-{:<3}  {}\n", family.name, family.max_size, family.catches)
    });
    format!("{problem:0$}  sizes  catches\n{1}", width + 2, lines.collect::<String>())
}
