//! Each case's size and answer, and what it catches.

use std::collections::HashMap;

use super::findings::{Findings, Judged};
use crate::error::Result;
use crate::problem::{Toolkit, imbalance};
use crate::report::terminal::{CaseRow, case_table};

/// Puts the table before the summary, and warns if one answer fills the set.
pub fn add(toolkit: &Toolkit, judged: &Judged, found: &mut Findings) -> Result<()> {
    let (package, facts) = (&toolkit.package, std::mem::take(&mut found.cases));
    let (mut caught, mut is_cut_short) = (HashMap::<_, Vec<_>>::new(), false);
    for (filed, result) in judged {
        is_cut_short |= (1..package.cases.len()).contains(&result.cases.len());
        for case in result.cases.iter().filter(|case| !case.verdict.is_accepted()) {
            caught.entry(&case.name).or_default().push(filed.name.as_str());
        }
    }
    let rows = package.cases.iter().filter_map(|case| {
        let (bytes, answer) = facts.get(&case.name)?;
        let caught = caught.remove(&case.name).unwrap_or_default();
        let (name, purpose) = (&case.name, case.purpose());
        Some(CaseRow { name, bytes: *bytes, answer: &answer.start, caught, purpose })
    });
    found.summary.splice(..0, case_table(&rows.collect::<Vec<_>>(), is_cut_short));

    let own = package.cases.iter().filter(|case| !case.is_repeated);
    let answers: Vec<_> =
        own.filter_map(|it| facts.get(&it.name)).map(|it| (it.0, &it.1)).collect();
    // A checker may need no real answers, and a set of all the legal inputs cannot be bettered.
    let is_placeholder = package.checking.has_programs()
        && package.cases.iter().all(|case| case.answer.invocation().is_none());
    if let Some(finding) =
        imbalance(&answers).filter(|_| !is_placeholder && package.checking.interactor.is_none())
        && !toolkit.format()?.is_some_and(|it| it.smallest_inputs(answers.len()).is_complete)
    {
        found.warnings.push(format!("{finding}; add cases with other answers"));
    }
    Ok(())
}
