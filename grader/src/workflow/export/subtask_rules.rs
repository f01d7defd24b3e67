//! The rules that `--where` adds to the format for one group, as validators of their own.
//!
//! The legacy format gives all validators the same flags, split at spaces. So each set of rules gets
//! a one-word name, and a validator that accepts anything unless that word is among its flags.

use super::exporter::Exporter;
use crate::error::{Error, Result};
use crate::package::TestCase;
use crate::problem::parted;

impl Exporter<'_> {
    /// Those that its group's settings state and, in a subtask, those that it was generated under.
    pub(super) fn rules_of(&self, case: &TestCase) -> Vec<String> {
        let (mut rules, _) = parted(case.args_for_validator(verdikt_generator::Format::FILE_NAME));
        if self.keeps_scoring() && !case.is_sample() && !case.input.is_fixed() {
            rules.extend(case.added_rules());
        }
        rules.sort();
        rules.dedup();
        rules
    }

    /// Adds a validator for `rules`, and returns the flag that turns it on.
    pub(super) fn add_rules(&mut self, rules: &[String]) -> Result<Option<String>> {
        let Some(format) = self.package.input_format()?.filter(|_| !rules.is_empty()) else {
            return Ok(None);
        };
        let program = format.narrowed(rules).map_err(Error::new)?.standalone_validator();
        let name = format!("rules_{}", &blake3::hash(rules.join("\n").as_bytes()).to_hex()[..8]);
        let guard = format!(
            "\nimport sys\n\n# It is only for the groups whose input_validator_flags name it.\n\
             if \"{name}\" not in sys.argv:\n    sys.exit(42)\n"
        );
        let program = program.replacen("\nimport sys\n", &guard, 1);
        self.bundle.add_text(format!("input_validators/{name}.py"), program);
        Ok(Some(name))
    }
}
