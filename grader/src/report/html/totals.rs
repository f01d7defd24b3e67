//! The top of a class's page: everyone's totals, and how they are spread.

use maud::{Markup, html};

use crate::report::gradebook::{Gradebook, Mark, Row};
use crate::report::{figures, text};

const BINS: usize = 10;
const BAR_WIDTH: usize = 34;
const TALLEST_BAR: usize = 130;

/// How many of `totals` fall into each tenth from `lowest` to `highest`. The last includes its end.
fn bins(totals: &[f64], lowest: f64, highest: f64) -> [usize; BINS] {
    let mut counts = [0; BINS];
    for total in totals {
        let place = (total - lowest) / (highest - lowest) * BINS as f64 + 1e-9;
        counts[(place as usize).min(BINS - 1)] += 1;
    }
    counts
}

/// `subject` is what the totals are called.
pub fn histogram(gradebook: &Gradebook, subject: &str) -> Markup {
    let totals = gradebook.totals();
    let (Some(first), Some(&last), Some(averages)) =
        (totals.first(), totals.last(), gradebook.averages())
    else {
        return html! {};
    };
    let lowest = first.min(0.0);
    let highest = Some(gradebook.points().unwrap_or(last).max(last)).filter(|&most| most > lowest);
    let highest = highest.unwrap_or(lowest + 1.0);
    let counts = bins(&totals, lowest, highest);
    let most = counts.into_iter().max().unwrap_or(1);
    let edge =
        |place: usize| figures::points(lowest + (highest - lowest) * place as f64 / BINS as f64);
    let (left, floor) = (|place: usize| 16 + place * BAR_WIDTH, TALLEST_BAR + 16);
    let (width, caption) = (left(BINS) + 16, format!("Students by {subject}: {averages}"));
    html! {
        figure .histogram {
            figcaption { (caption) }
            svg role="img" aria-label=(caption) width=(width) viewBox={ "0 0 " (width) " " (floor + 18) } {
                @for (place, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
                    @let height = (count * TALLEST_BAR / most).max(2);
                    rect .bar x=(left(place) + 1) y=(floor - height) width=(BAR_WIDTH - 2) height=(height) {
                        title { (edge(place)) " to " (edge(place + 1)) ": " (text::count(count, "student")) }
                    }
                    text x=(left(place) + BAR_WIDTH / 2) y=(floor - height - 4) text-anchor="middle" { (count) }
                }
                line .tick x1=(left(0)) x2=(left(BINS)) y1=(floor) y2=(floor) {}
                @for place in (0..=BINS).step_by(2) {
                    text x=(left(place)) y=(floor + 14) text-anchor="middle" { (edge(place)) }
                }
            }
        }
    }
}

/// The assignment's name, its histogram, and how each problem went.
pub fn introduction(gradebook: &Gradebook) -> Markup {
    html! {
        h1 { (text::name(&gradebook.name)) }
        p { b { (gradebook.summary()) } }
        div .overview {
            (histogram(gradebook, "total"))
            table .cases {
                thead { tr { th { "problem" } th { "mean" } th { "accepted" } th { "missing" } } }
                tbody { @for (place, column) in gradebook.columns.iter().enumerate() {
                    @let marks = || gradebook.rows.iter().filter_map(|row| row.marks[place].as_ref());
                    @let points: Vec<_> = marks().filter_map(|mark| mark.points).collect();
                    @let mean = points.iter().sum::<f64>() / points.len().max(1) as f64;
                    tr {
                        td { a href={ "#problem-" (place) } { (text::name(&column.title)) } }
                        td { @if !points.is_empty() { (figures::points_of(mean, column.points)) } }
                        td { (marks().filter(|mark| mark.verdict.is_accepted()).count()) }
                        td { (marks().filter(|mark| mark.is_missing).count()) }
                    }
                } }
            }
        }
    }
}

pub fn table(gradebook: &Gradebook) -> Markup {
    let has_ids = gradebook.rows.iter().any(|row| row.student.id.is_some());
    html! {
        p .faint { "Choose a title to sort, and a problem's points for their details." }
        div .scroller { table .totals {
            thead { tr {
                th .name scope="col" { button { "name" } }
                @if has_ids { th .words scope="col" { button { "id" } } }
                th .figure scope="col" { button { "total" } }
                @for column in &gradebook.columns {
                    th .figure scope="col" { button { (text::name(&column.title)) } }
                }
                th .words scope="col" { button { "note" } }
            } }
            tbody { @for student in &gradebook.rows { (row(gradebook, student, has_ids)) } }
        } }
    }
}

fn row(gradebook: &Gradebook, row: &Row, has_ids: bool) -> Markup {
    html! {
        tr {
            th .name scope="row" { (text::name(&row.student.name)) }
            @if has_ids { td { (text::name(row.student.id.as_deref().unwrap_or(""))) } }
            td .figure data-key=[row.total()] { b { (row.total().map_or("–".into(), figures::points)) } }
            @for (place, found) in row.marks.iter().enumerate() {
                @if let Some(found) = found { (mark(place, found)) } @else { td {} }
            }
            td .remark {
                @if row.student.late == Some(true) { span .badge .TLE { "late" } " " }
                (text::name(&gradebook.note(row)))
            }
        }
    }
}

fn mark(problem: usize, mark: &Mark) -> Markup {
    html! {
        td .figure data-key=[mark.points] {
            button data-problem=(problem) data-row=(mark.index) {
                @if mark.is_missing { span .faint { "missing" } }
                @else if let Some(status) = mark.status { span .badge .CE { (status) } }
                @else {
                    (mark.points.map(figures::points).unwrap_or_default()) " "
                    (super::submission::badge(mark.verdict))
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_on_an_edge_counts_in_the_higher_bin_and_full_marks_in_the_last() {
        assert_eq!(
            bins(&[0.0, 0.29, 0.3, 2.1, 2.9, 3.0], 0.0, 3.0),
            [2, 1, 0, 0, 0, 0, 0, 1, 0, 2]
        );
    }
}
