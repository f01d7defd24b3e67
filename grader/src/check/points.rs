//! The points that a testlib program gives, which it states on standard error.

use super::comparison::number;

/// How `quitp` and `_pc` begin their messages.
const POINTS: &str = "points ";
const PARTLY: &str = "partially correct (";

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Award {
    pub points: f64,
    /// Whatever the case is worth, this is less.
    pub is_partial: bool,
}

/// `_pc(n)` exits with n, or 50 more, so only its message tells it from another verdict.
pub fn award(exit_code: i32, stderr: &str) -> Option<Award> {
    let mut last_first = stderr.lines().rev().map(str::trim_start);
    let partly = last_first.clone().find_map(|line| line.strip_prefix(PARTLY)?.split_once(')'));
    if let Some(points) = partly.and_then(|(points, _)| points.parse::<u16>().ok())
        && [0, 50].iter().any(|base| (i32::from(points) + base) % 256 == exit_code)
    {
        return Some(Award { points: points.into(), is_partial: true });
    }
    let stated = last_first.find_map(|line| line.strip_prefix(POINTS)).unwrap_or(stderr);
    let points = number(stated.split_whitespace().next()?.as_bytes()).filter(|_| exit_code == 7)?;
    Some(Award { points, is_partial: points < 1.0 })
}

/// Hydro lets a message that starts with `score(N)` or `status(N)` replace the outcome.
pub fn overrules_hydro(stderr: &str) -> bool {
    let messages = stderr.lines().map(|line| line.trim_start_matches("wrong answer").trim_start());
    let mut calls = messages.filter_map(|message| message.split_once('('));
    calls.any(|(name, rest)| {
        matches!(name, "score" | "status") && rest.starts_with(char::is_numeric)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutations::mutations;

    #[test]
    fn points_are_read_only_where_the_exit_code_agrees() {
        let read = |code, stderr| award(code, stderr).map(|it| (it.points, it.is_partial));
        assert_eq!(read(7, "points 12.5 nearly"), Some((12.5, false)));
        assert_eq!(read(7, "debugging\npoints 0.5"), Some((0.5, true)));
        assert_eq!(read(7, "partially correct (7) hm"), Some((7.0, true)));
        assert_eq!(read(0, "partially correct (0) no"), Some((0.0, true)));
        assert_eq!(read(90, "partially correct (40)"), Some((40.0, true)));
        assert_eq!(read(1, "wrong answer got\npartially correct (99)"), None);
        assert_eq!(read(0, "points 3"), None);
        assert_eq!(read(7, "points many"), None);
    }

    #[test]
    fn a_damaged_message_gives_finite_points_or_none_and_never_overrules_a_rejection() {
        let mut awards = 0;
        for message in ["points 12.5 nearly", "partially correct (7) hm"] {
            for stderr in mutations(message, 2000) {
                let given = award(7, &stderr);
                assert!(given.is_none_or(|it| it.points.is_finite()), "{stderr}");
                awards += usize::from(given.is_some());
                let is_stated = stderr.contains("(1)") || stderr.contains("(01)");
                assert!(award(1, &stderr).is_none() || is_stated, "{stderr}");
            }
        }
        assert!(awards > 500, "{awards}");
    }
}
