//! Works an answer into a finished input: a match, a sum, a majority or a path.
//!
//! Each test case gets its own. What a plant gives for a seed is frozen, as a shape's is.

mod lists;
mod paths;
mod planter;

use std::collections::HashMap;

use self::planter::Planter;
use crate::Format;
use crate::build::Roles;
use crate::format::input::each_row;
use crate::format::model::{ROOT, ScopeId};
use crate::format::read::read;
use crate::format::write::write;
use crate::random::Random;
use crate::shapes::choices::Plant;

impl Format {
    /// `None` if the input has no place for it, or if the rules forbid the result.
    pub(crate) fn planted(&self, plant: Plant, text: &[u8], seed: u64) -> Option<Vec<u8>> {
        let (model, roles) = (self.model(), self.roles());
        let (input, random) = (read(model, text).ok()?, Random::named(seed, 0, "plant"));
        let is_case = |&scope: &ScopeId| {
            let lists = model.scopes[scope].children.len();
            lists > 1 || Roles::is_record(model, scope) && !roles.sizes[scope].is_empty()
        };
        let top = match model.scopes[ROOT].children[..] {
            [only] if model.chosen_vars(ROOT).count() <= 1 => Some(only).filter(is_case),
            _ => None,
        };
        let (top, mut widths) = (roles.cases.or(top).unwrap_or(ROOT), HashMap::new());
        for scope in (1..model.scopes.len()).filter(|_| plant == Plant::OpenRoute) {
            each_row(model, &input, model.scopes[scope].parent, |cursor| {
                let width = cursor.lengths(scope).and_then(|mut lengths| lengths.pop());
                widths.insert((scope, cursor.rows[model.scopes[scope].parent]), width);
            });
        }
        let mut planter = Planter { model, roles, input, random, top, case: 0 };
        let mut is_planted = false;
        for case in 0..planter.input.row_count(top) {
            planter.case = case;
            let planted = match plant {
                Plant::NearMatches => planter.near_matches(),
                Plant::SubsetSum => planter.subset_sum(),
                Plant::Majority => planter.majority(),
                Plant::ReachableGoal => planter.reachable_goal(),
                Plant::OpenRoute => planter.open_route(&widths),
            };
            is_planted |= planted.is_some();
        }
        Some(write(model, &planter.input)).filter(|text| is_planted && self.validate(text).is_ok())
    }
}
