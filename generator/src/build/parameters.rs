//! Single values that are not sizes: thresholds, targets and starts.

use super::builder::Builder;
use super::roles::Role;
use crate::format::column::Column;
use crate::format::model::{Comparison, ScopeId, VarId};
use crate::format::span::{Int, Span};
use crate::shapes::choices::{Parameters, Visits};
use crate::shapes::numbers::{edges, near_zero};
use crate::shapes::{chosen, has};

impl Builder<'_> {
    pub fn parameter(&mut self, var: VarId, span: Span) -> Int {
        let value = match self.members(var, span) {
            Some((members, all)) => members[all.clamp(self.any_parameter(var, all)) as usize],
            None => self.any_parameter(var, span),
        };
        let mut alone = Column::filled(value, 1);
        self.plant_special(var, &mut alone, span);
        alone.at(0)
    }

    fn any_parameter(&mut self, var: VarId, span: Span) -> Int {
        if !self.model.is_number(var) {
            return self.random.int(span);
        }
        let window = self.window(var, span, 1);
        // What the family names is exact. What the seed draws keeps to the small values of a small case.
        let is_named = chosen!(self.family, Parameters).is_some() && self.roles.principal.is_some();
        let span = if is_named { span } else { window };
        let mut manner = chosen!(self.case.style, Parameters);
        if manner.is_some() && chosen!(self.family, Parameters).is_none() && self.random.one_in(3) {
            manner =
                Some(self.random.pick(&[Parameters::Random, Parameters::Edge, Parameters::Small]));
        }
        match manner {
            None => self.pool(var, 1, span).at(0),
            Some(Parameters::Random | Parameters::Matching) => self.random.int(window),
            Some(Parameters::Least) => span.lo,
            Some(Parameters::Most) => span.hi,
            Some(Parameters::Middle) => span.middle(),
            Some(Parameters::Edge) => edges(1, span, self.random).at(0),
            Some(Parameters::Small) => {
                let reach = self.random.pick(&[2, 3, 10, span.count().isqrt()]);
                self.random.int(near_zero(span, reach))
            }
        }
    }

    /// Now that the current row's lists exist, lets its parameters name their vertices or match
    /// their items. A parameter that a list depends on stays as it is.
    pub fn fit_parameters(&mut self, scope: ScopeId) {
        let (model, row) = (self.model, self.rows[scope]);
        let is_matching = chosen!(self.case.style, Parameters) == Some(Parameters::Matching);
        let visits = chosen!(self.family, Visits).unwrap_or(Visits::Far);
        let follows_shape =
            chosen!(self.family, Parameters).is_none() && !has!(self.family, Random);
        let mut vertices = 0;
        for var in model.chosen_vars(scope).filter(|&var| model.is_number(var)) {
            let wanted = match (self.roles.of[var], &self.case.landmarks) {
                (Role::Vertex, Some(landmarks)) if follows_shape => {
                    vertices += 1;
                    landmarks.single(visits, vertices - 1, self.random)
                }
                (Role::Plain, _) if is_matching => self.matching_value(),
                _ => None,
            };
            let Some(wanted) = wanted.filter(|_| self.cursor().has(var) && self.is_free(var))
            else {
                continue;
            };
            let old = self.cursor().get(var);
            self.input.columns[var].set(row, wanted);
            let mut rules = model.comparisons.iter().filter(|it| it.vars().contains(&var));
            if !model.spans[var].contains(wanted) || !rules.all(|it| self.cursor().holds(it)) {
                self.input.columns[var].set(row, old);
            }
        }
    }

    /// Whether only comparisons within its own row mention it.
    fn is_free(&self, var: VarId) -> bool {
        let (model, scope) = (self.model, self.model.scope_of(var));
        let is_apart = |it: &Comparison| it.scope != scope && it.vars().contains(&var);
        let has_item = |it: &Comparison| it.items().iter().any(|item| item.0 == var);
        !(model.comparisons.iter().any(is_apart)
            || self.effort.is_some() && model.written().any(has_item)
            || model.totals.iter().any(|total| total.term.vars().contains(&var))
            || model.properties.iter().any(|property| property.vars.contains(&var)))
    }

    /// An item, a sum of two or of a run, or a difference, and sometimes one more or less.
    fn matching_value(&mut self) -> Option<Int> {
        let numbers: Vec<_> =
            self.case.lists.iter().filter(|(var, _)| self.model.is_number(*var)).collect();
        let (var, rows) = numbers.get(self.random.below(numbers.len()))?;
        let column = &self.input.columns[*var];
        let [a, b] = [(); 2].map(|()| rows.start + self.random.below(rows.len()));
        let sum = |rows| column.range(rows).fold(0, Int::saturating_add);
        let items = column.range(rows.clone());
        let value = match self.random.below(7) {
            0 | 1 => column.at(a),
            2 => column.at(a).saturating_add(column.at(b)),
            3 => column.at(a).saturating_sub(column.at(b)).saturating_abs(),
            4 => sum(a.min(b)..a.max(b) + 1),
            5 => sum(rows.clone()) / self.random.pick(&[1, 2]),
            _ => self.random.pick(&[items.clone().min(), items.max()])?,
        };
        Some(value.saturating_add(self.random.pick(&[0, 0, 0, 0, -1, 1])))
    }
}
