//! Many submissions: a ranked table, and the cases most often failed.

use super::PIPE_COLUMNS;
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
    let cases = standings.case_names.len();
    let mut widths = Standing::TITLES.map(str::len);
    for row in &standings.rows {
        for (width, cell) in widths.iter_mut().zip(row.cells(cases)) {
            *width = text::width(&cell).clamp(*width, WIDEST_ALIGNED_CELL);
        }
    }
    let [rank, name, verdict, score, passed, time, memory, _] = widths;
    let essential = rank + name + verdict + score + passed + 8;
    let has_usage = essential + time + memory + 4 <= columns;
    let room =
        columns.saturating_sub(essential + 2 + if has_usage { time + memory + 4 } else { 0 });
    let line = move |cells: [String; 8], style, is_vital: bool| {
        // Why a student has no grade is never cut off.
        let note = match room {
            _ if is_vital => cells[7].as_str().into(),
            NARROWEST_NOTE.. => text::clip(&cells[7], room),
            _ => "".into(),
        };
        let usage = format!("  {:>time$}  {:>memory$}", cells[5], cells[6]);
        let line = format!(
            "{:>rank$}  {}  {:verdict$}  {:>score$}  {:>passed$}{}  {note}",
            cells[0],
            text::pad(&cells[1], name),
            paint(style, &cells[2]),
            cells[3],
            cells[4],
            if has_usage { &usage } else { "" },
        );
        line.trim_end().to_owned()
    };
    let titles = line(Standing::TITLES.map(String::from), anstyle::Style::new(), false);
    let rows = standings
        .rows
        .iter()
        .map(move |row| line(row.cells(cases), style::of_verdict(row.verdict), row.rank.is_none()));
    [paint(style::FAINT, titles).to_string()].into_iter().chain(rows)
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
rank  name        verdict  score    passed  slowest   memory  note
   1  이영희.py   AC         100  3 (100%)   0.9 ms  1.4 MiB
   1  choi.c      AC         100  3 (100%)   0.9 ms  1.4 MiB
   3  kim.cpp     WA           0   1 (33%)    1.2 s   64 MiB  behaves like a known mistak…
   -  report.pdf  CE           -    0 (0%)        -        -  nothing gradable: report.pdf is no program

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
