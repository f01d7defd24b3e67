//! Many submissions: a ranked table, and the cases most often failed.

use super::{PIPE_COLUMNS, table};
use crate::error::Result;
use crate::model::Report;
use crate::report::standings::{Standing, Standings};
use crate::report::style::{self, paint};
use crate::report::{Console, Results, figures, text};

const MOST_FAILED_SHOWN: usize = 5;
const WIDEST_ALIGNED_CELL: usize = 40;
const NARROWEST_NOTE: usize = 20;

pub fn show_class(console: &Console, results: &Results) -> Result<()> {
    let standings = Standings::of(results)?;
    let columns = console.screen().map_or(2 * PIPE_COLUMNS, |screen| screen.columns);
    let Report { problem, limits, .. } = &results.heading;
    console.detail(figures::heading(problem, standings.case_names.len(), *limits))?;
    for line in table(&standings, columns).chain(most_failed(&standings)) {
        console.detail(line)?;
    }
    for error in &results.heading.errors {
        console.error(error);
    }
    console.line(paint(style::STRONG, standings.summary()))
}

fn table(standings: &Standings, columns: usize) -> impl Iterator<Item = String> {
    let mut rows = vec![Standing::TITLES.map(String::from).to_vec()];
    rows.extend(standings.rows.iter().map(|row| row.cells(standings.case_names.len()).to_vec()));
    let widths = table::widths(&rows, WIDEST_ALIGNED_CELL);
    let end_of = |count: usize| widths[..count].iter().map(|width| width + 2).sum::<usize>();
    // The time and the memory give way on a narrow screen.
    let before_note = if end_of(7) <= columns + 2 { 7 } else { 5 };
    let room = columns.saturating_sub(end_of(before_note));
    let standings = [None].into_iter().chain(standings.rows.iter().map(Some));
    for (cells, standing) in rows.iter_mut().zip(standings) {
        cells[7] = match room {
            // Why a student has no grade is never cut off.
            _ if standing.is_some_and(|it| it.rank.is_none()) => cells[7].clone(),
            NARROWEST_NOTE.. => text::clip(&cells[7], room).into(),
            _ => String::new(),
        };
        cells[before_note..7].fill(String::new());
        if let Some(standing) = standing {
            cells[2] = paint(style::of_verdict(standing.verdict), cells[2].clone()).to_string();
        }
    }
    let mut lines = table::lines(&rows, WIDEST_ALIGNED_CELL, |place| matches!(place, 0 | 3..7));
    lines[0] = paint(style::FAINT, lines[0].clone()).to_string();
    lines.into_iter()
}

fn most_failed(standings: &Standings) -> Vec<String> {
    let shown = || standings.most_failed.iter().take(MOST_FAILED_SHOWN);
    let Some(width) = shown().map(|(name, _)| text::width(name)).max() else { return Vec::new() };
    let lines = shown().map(|(name, count)| {
        format!("  {}  failed by {count} of {}", text::pad(name, width), standings.rows.len())
    });
    ["\ncases most often failed:".into()].into_iter().chain(lines).chain([String::new()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples::{class, results, unpainted};

    #[test]
    fn equals_share_a_rank_and_whoever_was_not_graded_comes_last_with_the_reason() {
        let standings = Standings::of(&results(class())).unwrap();
        let lines: Vec<_> = table(&standings, 90).chain(most_failed(&standings)).collect();
        let shown = "\
rank  name        verdict     score    passed  slowest   memory  note
   1  이영희.py   AC            100  3 (100%)   0.9 ms  1.4 MiB
   1  choi.c      AC            100  3 (100%)   0.9 ms  1.4 MiB
   3  kim.cpp     WA              0   1 (33%)    1.2 s   64 MiB  behaves like a known mis…
   -  report.pdf  not graded      -    0 (0%)        -        -  nothing gradable: report.pdf is no program

cases most often failed:
  secret/edge  failed by 1 of 4
  secret/뱀    failed by 1 of 4
";
        assert_eq!(unpainted(&lines), shown);
        assert_eq!(standings.summary(), "4 submissions: 2 AC, 1 WA, 1 not graded");
        let narrow: Vec<_> = table(&standings, 50).take(2).collect();
        assert!(unpainted(&narrow).ends_with("100  3 (100%)"));
    }
}
