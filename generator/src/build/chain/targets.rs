//! Where a chain's values should lie, so that they spread over their room as the proposals did.

use super::links::{Links, Ranges};
use crate::build::builder::Builder;
use crate::build::effort::Lean;
use crate::format::model::VarId;
use crate::format::span::{Int, Span};

/// Enough rows to see which way a rule that looks two rows back leads.
const TRIAL_ROWS: usize = 3;

pub(super) struct Target {
    pub var: VarId,
    pub column: usize,
    /// 1 if the rules let it only rise, -1 if only fall, and otherwise 0.
    pub way: Int,
    pub is_distinct: bool,
    span: Span,
    proposed: Vec<Int>,
    wanted: Vec<Int>,
    is_leaning: bool,
}

impl Target {
    /// `open` is what the row could have had before the earlier rows were chosen.
    pub fn within(&self, position: usize, allowed: Span, open: Span) -> Int {
        let wanted = self.wanted[position];
        let is_behind = allowed.clamp(wanted).cmp(&wanted) as Int == self.way;
        let is_at_end = self.way != 0 && !open.contains(wanted);
        if allowed.contains(wanted) || self.is_leaning || is_behind || is_at_end {
            return allowed.clamp(wanted);
        }
        // A step of limited length would otherwise always be the longest one.
        allowed.place_like(self.proposed[position], self.span)
    }
}

/// What fixing one column in one row does to the others.
struct Trial {
    /// 1 for each column that is then no less in the next row, -1 if no greater, and otherwise 0.
    next: Vec<Int>,
    /// The same, within the row.
    beside: Vec<Int>,
}

impl Trial {
    fn of(links: &Links, column: usize) -> Self {
        let count = TRIAL_ROWS.min(links.rows.len());
        let (mut ranges, mut spans) = (links.ranges(count), Vec::new());
        let mut sweep = |ranges: &mut Ranges| {
            (0..count).all(|it| links.narrow(ranges, it, &links.common_rules(it), &mut spans))
        };
        sweep(&mut ranges);
        let fixed = count.saturating_sub(2);
        let middle = ranges.row(fixed)[column].middle();
        ranges.row_mut(fixed)[column] = Span::point(middle);
        if !sweep(&mut ranges) {
            ranges = links.ranges(count);
        }
        let side = |span: &Span| if span.lo >= middle { 1 } else { -Int::from(span.hi <= middle) };
        let [beside, next] = [fixed, count - 1].map(|it| ranges.row(it).iter().map(side).collect());
        Self { next, beside }
    }
}

impl Builder<'_> {
    pub(super) fn targets(&self, links: &Links, ranges: &Ranges) -> Vec<Target> {
        let (columns, count) = (0..links.chosen.len(), links.rows.len());
        let trials: Vec<_> = columns.clone().map(|column| Trial::of(links, column)).collect();
        let way = |column: usize| trials[column].next[column];
        let proposed =
            |column: usize| self.input.columns[links.chosen[column]].range(links.rows.clone());
        let lean = self.effort.map_or(Lean::Not, |effort| effort.values);
        let target = |column: usize| {
            let var = links.chosen[column];
            let (span, mut wanted) = (links.spans[var], proposed(column).collect::<Vec<_>>());
            let is_distinct = way(column) == 0 && self.model.is_distinct(var);
            if way(column) != 0 {
                // The ends of disjoint intervals take turns, so they are dealt from one sorted list.
                let leads = |a: usize, b: usize| way(a) == way(b) && trials[a].next[b] == way(a);
                let group: Vec<_> =
                    columns.clone().filter(|&it| leads(it, column) && leads(column, it)).collect();
                let is_below = |it: usize| trials[it].beside[column] == 1;
                let turn = group.iter().filter(|&&it| it != column && is_below(it)).count();
                let mut all: Vec<_> = group.iter().flat_map(|&it| proposed(it)).collect();
                all.sort_unstable();
                wanted = all.into_iter().skip(turn).step_by(group.len()).collect();
                if way(column) < 0 {
                    wanted.reverse();
                }
                // The ends of nested intervals keep to their own halves.
                let mut opposite = columns.clone().filter(|&it| way(it) == -way(column));
                let half = match opposite.find(|&it| trials[column].beside[it] != 0) {
                    Some(it) if trials[column].beside[it] == 1 => Span::new(span.lo, span.middle()),
                    Some(_) => Span::new(span.middle(), span.hi),
                    None => span,
                };
                let is_roomy = span.count() >= (8 * count * group.len()) as Int;
                for (position, value) in wanted.iter_mut().enumerate() {
                    let open = ranges.row(position)[column];
                    *value = half.place_like(*value, span);
                    if !is_roomy || open.count() < span.count() / 2 {
                        *value = open.place_like(*value, span);
                    }
                }
            }
            if is_distinct && lean != Lean::Not {
                wanted.sort_unstable();
                if lean == Lean::Most {
                    wanted.reverse();
                }
            } else {
                wanted.iter_mut().for_each(|value| *value = lean.applied(*value, span));
            }
            Target {
                var,
                column,
                way: way(column),
                is_distinct,
                span,
                proposed: proposed(column).collect(),
                wanted,
                is_leaning: matches!(lean, Lean::Least | Lean::Most),
            }
        };
        columns.clone().map(target).collect()
    }
}
