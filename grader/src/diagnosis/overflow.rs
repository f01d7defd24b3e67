//! Whether an overflow can explain a failure. Many are meant, or go nowhere.

use std::sync::LazyLock;

use super::code::Code;
use super::findings::Finding;
use super::replayer::{LONGEST_RUN, Replayer, SATURATED};
use crate::compile::Pattern;
use crate::error::Result;
use crate::model::{FaultKind, Verdict};
use crate::system::Blob;

/// What `probes/saturate.h` writes at the first overflow.
const HAS_SATURATED: &str = "verdikt: saturated";

/// Judged by the code alone.
pub fn is_harmless(replayer: &Replayer, finding: &Finding) -> bool {
    let Some(place) = finding.place.filter(|_| finding.row.kind == FaultKind::Overflow) else {
        return false;
    };
    let (line, next) = replayer.code.text_and_next(place);
    let whole = replayer.code.whole();
    // Whoever takes a remainder straight away did not mean to wrap round.
    let is_hash = scrambles(line) && !line.contains('%') && !next.contains("%=");
    // A step off the grid that nothing guards against would have ended in a panic.
    let is_guarded_step =
        finding.row.is_defined && replayer.verdict == Verdict::WrongAnswer && steps(line, &whole);
    is_hash || is_guarded_step || feeds_nothing(line, &whole)
}

/// A table is often filled further than one input needs.
pub fn fills_a_table(code: &Code, finding: &Finding) -> bool {
    static STORES: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(r"\]\s*[-+*]?=[^=]|(push|emplace)_back\("));
    finding.row.can_saturate && finding.place.is_some_and(|place| STORES.is_match(code.text(place)))
}

/// Whether the line only stores its result. One that compares it may come out the same for any large
/// value, and still be wrong.
pub fn is_only_stored(code: &Code, finding: &Finding) -> bool {
    static COMPARES: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(r"\b(if|while|return|cout|printf)\b|\?"));
    finding.row.can_saturate && finding.place.is_some_and(|at| !COMPARES.is_match(code.text(at)))
}

/// Whether `output` changes in a build where a result that overflows stays near its type's bound.
/// `None` if that build cannot tell.
pub fn changes_output(replayer: &Replayer, output: &Blob) -> Result<Option<bool>> {
    let Some(saturated) = replayer.build(SATURATED)? else { return Ok(None) };
    let run =
        replayer.replay(&saturated, replayer.roomy_limits(LONGEST_RUN), replayer.aids())?.execution;
    let can_tell = run.facts.code() == Some(0) && run.stderr.contains(HAS_SATURATED);
    Ok(can_tell.then_some(run.stdout.digest()? != output.digest()?))
}

/// Whether a line is the step of a hash or of a random number generator, by its words or its form.
pub fn scrambles(line: &str) -> bool {
    static WORDS: LazyLock<Pattern> = LazyLock::new(|| {
        Pattern::new(r"(?i)hash|seed|rand|rng|checksum|\*=?\s*0x\w{8,}|\*\s*\d{8,}[13579]\D*\+")
    });
    static STEP: LazyLock<Pattern> = LazyLock::new(|| {
        Pattern::new(concat!(
            r"(?:(\w+)\s*=|\|(\w+)[^|]*\|)\s*\(*(\w+)\s*",
            r"(?:\*\s*(?:[1-9][\d_]*[1379](?:[uiUL]\w*)?|[A-Z]+)\b|<<\s*[5-7]\))\)?\s*[-+^]",
        ))
    });
    let feeds_itself = |step: regex_lite::Captures| {
        step.get(1).or(step.get(2)).is_some_and(|target| target.as_str() == &step[3])
    };
    WORDS.is_match(line) && (line.contains('*') || line.contains("<<"))
        || STEP.captures(line).any(feeds_itself)
}

/// Whether a line makes a cell's neighbours in an unsigned type, where -1 is the largest number.
fn steps(line: &str, program: &str) -> bool {
    static BACK: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(r"[(,](\w+)-1[,)]"));
    static WRAPPED_STEP: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(r"[\[(,]\s*(!0\w*|usize::MAX|-1\w* as usize)\s*[,)\]]"));
    static ADDS_STEP: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(r"\+\(?\*?(?i)d\w{0,3}\b"));
    let line = line.replace(" as ", ")").replace(' ', "");
    let program_goes_forth = |name: &str| program.replace(' ', "").contains(&format!("{name}+1"));
    BACK.captures(&line).any(|back| back[0].contains(',') && program_goes_forth(&back[1]))
        || ADDS_STEP.is_match(&line) && (WRAPPED_STEP.is_match(program) || line.contains(")usize"))
}

/// Whether all of a line's arithmetic goes into variables that only standard error ever shows.
fn feeds_nothing(line: &str, program: &str) -> bool {
    static ARITHMETIC: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(r"[-+*]|<<"));
    static ASSIGNMENT: LazyLock<Pattern> = LazyLock::new(|| {
        Pattern::new(r"^(?:[^-+*]*[(){}])??[\w\s]*?\b(\w+)(?:\[\w*\])*\s*[-+*]?=[^=][^=,]*$")
    });
    let line = line.split("//").next().unwrap_or_default().replace("++", "").replace("--", "");
    let is_sum = |part: &&str| ARITHMETIC.is_match(part) && !part.contains("scanf");
    let mut sums = line.split(';').filter(is_sum).peekable();
    let is_idle = |sum: &str| {
        let target = ASSIGNMENT.captures(sum).next();
        !sum.contains("return") && target.is_some_and(|target| is_never_read(&target[1], program))
    };
    sums.peek().is_some() && sums.all(is_idle)
}

fn is_never_read(name: &str, program: &str) -> bool {
    static DEBUGGING: LazyLock<Pattern> =
        LazyLock::new(|| Pattern::new(r"\b(cerr|clog|stderr|eprint|eprintln)\b"));
    static DECLARATION: LazyLock<Pattern> = LazyLock::new(|| {
        Pattern::new(r"(^|\n|\{)\s*(int|long|ll|short|unsigned)\s([\w\s,=]|\[\w*\])*$")
    });
    let mention = Pattern::new(&format!(r"\b{name}\b"));
    let update =
        Pattern::new(&format!(r"(^|[^&(.])\b{name}(\[\w*\])*\s*(:\s*\w+\s*)?[-+*]?=([^=][^,]*|$)"));
    let Ok(update) = update.regex() else { return false };
    program.split(';').all(|statement| {
        // A reference stands for another variable.
        let rest = statement.replace("& ", "&");
        let rest = update.replace_all(&rest, "$1");
        let is_copied = ["=", "= "].iter().any(|sign| rest.contains(&format!("{sign}{name}")));
        let is_declared = DECLARATION.is_match(&rest) && !is_copied;
        !mention.is_match(&rest) || DEBUGGING.is_match(statement) || is_declared
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hashs_step_is_told_from_arithmetic_that_is_meant_to_be_exact() {
        for line in [
            "code = code * 131 + digit as u16;",
            "h = (h << 5) + h + c;",
            "key = key * BASE + s[i];",
            "let code = bytes.fold(0u64, |h, b| h * 1_000_003 + b);",
            "state = state * 1103515245 + 12345;",
            "hash *= prime;",
        ] {
            assert!(scrambles(line), "{line}");
        }
        for line in ["n = n * 3 + 1;", "x = x * 10 + digit;", "area = w * h;", "at = y * 1001 + x;"]
        {
            assert!(!scrambles(line), "{line}");
        }
    }

    #[test]
    fn a_sum_that_only_standard_error_shows_feeds_nothing() {
        let line = "for (int i = 0; i < n; i++) { cin >> x; total += x; }";
        for (rest, expected) in [
            ("int n, total = 0; cerr << total;", true),
            ("int n, total; fprintf(stderr, \"%d\", total);", true),
            ("let mut total: i32 = 0;", true),
            ("int a[9], total[9]; a[0] = total[0] = 1;", true),
            ("int total[9]; int last = total[8];", false),
            ("int total = 0; cout << total;", false),
            ("int total = 0; int mean = total / n;", false),
            ("int total = 0; int copy = total;", false),
            ("int total = 0; return total;", false),
            ("int total = 0; if (total == 0) puts(\"NO\");", false),
            ("int &total = dp[n];", false),
            ("int total = 0; println!(\"{total}\");", false),
        ] {
            assert_eq!(feeds_nothing(line, &format!("{rest}\n{line}")), expected, "{rest}");
        }
        for line in ["*out += x;", "return sum += x;", "cout << a + b;"] {
            assert!(!feeds_nothing(line, line), "{line}");
        }
    }

    #[test]
    fn a_step_to_a_neighbour_is_told_from_other_subtractions() {
        let around = "for (u, v) in [(x - 1, y), (x + 1, y)] {";
        assert!(steps(around, around));
        assert!(steps("let u = x + dx;", "for (dx, dy) in [(!0, 0), (1, 0)] {"));
        assert!(steps("let u = x + DX[k] as usize;", ""));
        assert!(!steps("let u = x + dx;", "let best = usize::MAX;"));
        assert!(!steps("let last = (n - 1) * k;", "n + 1"));
    }
}
