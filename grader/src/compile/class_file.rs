//! What compiled JVM classes say about how to run them. Reading the classes, not the source, makes
//! package lines, nested classes and Kotlin's naming rules someone else's work.

use std::fs;
use std::path::{Path, PathBuf};

use super::build_plan::BuildPlan;
use super::program::Manifest;
use super::source::{BuildResult, reject};
use super::stated::{ENTRY_FLAG, entry_guess};
use crate::error::Error;
use crate::model::some_of;

const JAVA_25: usize = 69;
const TAKES_ARGUMENTS: &[u8] = b"([Ljava/lang/String;)V";
const PRIVATE: usize = 0x2;
const STATIC: usize = 0x8;
const ABSTRACT: usize = 0x400;

const FIRST_BRANCH: u8 = 0x99;
const GOTO: u8 = 0xa7;
const INVOKE_VIRTUAL: u8 = 0xb6;
const INVOKE_STATIC: u8 = 0xb8;
/// The high byte of a short negative offset.
const BACKWARDS: u8 = 0xf0;

/// Notes the class at which the program starts, and whether any method searches by recursion, as a
/// flood fill does. `files` are under `root`.
pub fn describe(
    plan: &BuildPlan,
    root: &Path,
    files: &[PathBuf],
    manifest: &mut Manifest,
) -> BuildResult<()> {
    let files = files.iter().filter(|file| file.extension().is_some_and(|it| it == "class"));
    let files = Vec::from_iter(files.filter_map(|it| Some((it, fs::read(root.join(it)).ok()?))));
    let name_of = |file: &Path| file.with_extension("").to_string_lossy().replace('/', ".");
    let classes =
        files.iter().filter_map(|(file, bytes)| Some((name_of(file), Class::parse(bytes)?)));
    let mut mains: Vec<_> = classes.collect();
    manifest.is_recursive |=
        mains.iter().any(|(_, class)| class.methods.iter().any(|it| class.searches(it)));
    mains.retain(|(_, class)| class.has_main());
    if let Some(wanted) = plan.main_class() {
        mains.retain(|(name, _)| is_called(name, wanted));
        if mains.is_empty() {
            return reject(format_args!("no class called {wanted} has a main method"));
        }
    }
    for wanted in &plan.preferred_classes {
        // A class holds the name of its source file.
        let is_preferred = |(name, class): &(String, Class)| {
            is_called(name, wanted)
                || wanted.contains('.') && class.pool.contains(&wanted.as_bytes())
        };
        if mains.iter().any(is_preferred) {
            mains.retain(is_preferred);
        }
    }
    let likely = plan.unit.entry.file_stem().unwrap_or_default().to_string_lossy();
    let rank = |(name, class): &(String, Class)| {
        let by_name = ["Main", &likely].iter().position(|usual| is_called(name, usual));
        (by_name.unwrap_or(usize::MAX), !class.has_classic_main(), name.contains('$'))
    };
    mains.sort_by_key(rank);
    let names: Vec<_> = mains.iter().map(|(name, _)| name).collect();
    match &mains[..] {
        [] => {
            return reject(
                "no class has a main method: add public static void main(String[] args)",
            );
        }
        [_] => {}
        [first, second, ..] if rank(first) == rank(second) => {
            let (names, remedy) =
                (some_of(&names), format!("call one Main, or name it with {ENTRY_FLAG}"));
            return Err(Error::new(format!(
                "the classes {names} each have a main method; {remedy}"
            ))
            .into());
        }
        _ => {
            let evidence = format!("and not at the main method of {}", some_of(&names[1..]));
            manifest.guesses.insert(0, entry_guess(names[0], &evidence));
        }
    }
    manifest.main_class = Some(names[0].clone());
    Ok(())
}

fn is_called(class: &str, name: &str) -> bool {
    let names = [class, class.rsplit('.').next().unwrap_or_default()];
    names.iter().any(|own| *own == name || own.strip_suffix("Kt") == Some(name))
}

struct Class<'a> {
    version: usize,
    /// Each constant's bytes, by its index.
    pool: Vec<&'a [u8]>,
    methods: Vec<Member<'a>>,
}

struct Member<'a> {
    flags: usize,
    /// The indices of its name and its signature.
    identity: &'a [u8],
    /// Its bytecode is among these.
    attributes: Vec<&'a [u8]>,
}

impl<'a> Class<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = ByteReader(bytes.get(6..)?);
        let (version, pool) = (reader.number(2)?, reader.constant_pool()?);
        reader.take(6)?;
        let interfaces = reader.number(2)?;
        reader.take(2 * interfaces)?;
        let _fields = reader.members()?;
        Some(Self { version, pool, methods: reader.members()? })
    }

    /// The constant whose index is in the first two of `bytes`.
    fn constant(&self, bytes: &[u8]) -> &'a [u8] {
        let index = ByteReader(bytes).number(2);
        index.and_then(|index| self.pool.get(index).copied()).unwrap_or_default()
    }

    /// The methods that the JVM could call `main`, each with its signature.
    fn mains(&self) -> impl Iterator<Item = (&Member<'a>, &'a [u8])> {
        let mains = self.methods.iter().filter(|method| self.constant(method.identity) == b"main");
        mains.map(|method| (method, self.constant(&method.identity[2..])))
    }

    fn has_classic_main(&self) -> bool {
        self.mains()
            .any(|(method, signature)| method.flags & STATIC != 0 && signature == TAKES_ARGUMENTS)
    }

    /// From Java 25 `main` needs neither arguments nor `static`, but it takes nothing else.
    fn has_main(&self) -> bool {
        let is_modern = |(method, signature): (&Member, &[u8])| {
            method.flags & (PRIVATE | ABSTRACT) == 0
                && [TAKES_ARGUMENTS, b"()V"].contains(&signature)
        };
        self.has_classic_main() || (self.version >= JAVA_25 && self.mains().any(is_modern))
    }

    /// Whether `method` calls itself and loops, or calls itself from many places. Operands are
    /// not told from instructions, since a rare false alarm costs only a little speed.
    fn searches(&self, method: &Member) -> bool {
        let (mut calls, mut has_loop) = (0, false);
        for instruction in method.attributes.iter().flat_map(|code| code.windows(3)) {
            match instruction {
                [INVOKE_VIRTUAL..=INVOKE_STATIC, index @ ..] => {
                    let callee = self.constant(index).get(2..).unwrap_or_default();
                    calls += usize::from(self.constant(callee) == method.identity);
                }
                [FIRST_BRANCH..=GOTO, BACKWARDS..=u8::MAX, _] => has_loop = true,
                _ => {}
            }
        }
        calls >= if has_loop { 1 } else { 3 }
    }
}

struct ByteReader<'a>(&'a [u8]);

impl<'a> ByteReader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self, width: usize) -> Option<usize> {
        Some(self.take(width)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
    }

    fn constant_pool(&mut self) -> Option<Vec<&'a [u8]>> {
        let (count, mut pool) = (self.number(2)?, vec![&[][..]]);
        while pool.len() < count {
            let tag = self.number(1)?;
            let size = match tag {
                1 => self.number(2)?,
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                5 | 6 => 8,
                _ => 4,
            };
            // A long or a double takes two indices.
            let indices = if matches!(tag, 5 | 6) { 2 } else { 1 };
            pool.extend(std::iter::repeat_n(self.take(size)?, indices));
        }
        Some(pool)
    }

    /// The fields, or the methods.
    fn members(&mut self) -> Option<Vec<Member<'a>>> {
        let count = self.number(2)?;
        let read = |_| {
            let (flags, identity) = (self.number(2)?, self.take(4)?);
            let attributes = (0..self.number(2)?).map(|_| {
                self.take(2)?;
                let size = self.number(4)?;
                self.take(size)
            });
            Some(Member { flags, identity, attributes: attributes.collect::<Option<_>>()? })
        };
        (0..count).map(read).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    /// A class whose only member is `public static void main(String[])`, with three bytes of code.
    fn class() -> Vec<u8> {
        let pool = b"\0\x05\x01\0\x04main\x05longlong\x01\0\x16([Ljava/lang/String;)V";
        let method = b"\0\x01\0\x09\0\x01\0\x04\0\x01\0\0\0\0\0\x03\xb8\0\x01";
        [&b"\xca\xfe\xba\xbe\0\0\0\x3d"[..], pool, &[0; 10], method].concat()
    }

    #[test]
    fn a_method_called_main_that_takes_a_number_starts_nothing_in_any_version() {
        let has_main = |version: u8, signature: &[u8]| {
            let head =
                [b"\xca\xfe\xba\xbe\0\0\0", &[version][..], b"\0\x03\x01\0\x04main\x01\0"].concat();
            let method = b"\0\x01\0\x01\0\x01\0\x02\0\0";
            let bytes = [&head, &[signature.len() as u8][..], signature, &[0; 10], method].concat();
            Class::parse(&bytes).unwrap().has_main()
        };
        assert!(has_main(69, b"()V") && has_main(69, TAKES_ARGUMENTS));
        assert!(!has_main(69, b"(I)V") && !has_main(69, b"()I") && !has_main(61, b"()V"));
    }

    #[test]
    fn a_damaged_class_is_read_without_a_panic_and_a_short_one_refused() {
        let (whole, mut random) = (class(), ChaCha8Rng::seed_from_u64(1));
        assert!(Class::parse(&whole).unwrap().has_main());
        assert!((0..whole.len()).all(|length| Class::parse(&whole[..length]).is_none()));
        for _ in 0..5000 {
            let mut bytes = whole.clone();
            bytes[random.random_range(0..whole.len())] = random.random();
            let Some(class) = Class::parse(&bytes) else { continue };
            assert!(!class.has_main() || bytes.windows(4).any(|word| word == b"main"));
            assert!(!class.methods.iter().any(|method| class.searches(method)));
        }
    }
}
