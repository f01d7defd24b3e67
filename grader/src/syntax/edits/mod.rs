//! Which edits fit which nodes.
//!
//! Each rule looks at one node and adds the edits that fit it, each with a rarity. The rarities
//! follow how often people's own fixes are of that kind, from 5 for the commonest to 30.

mod editor;
mod literals;
mod operators;
mod statements;
#[cfg(test)]
mod tests;
mod types;
mod values;

use std::collections::HashSet;

use self::editor::Editor;
use super::edit::Edit;
use super::tree::{Syntax, descendants};

/// A longer file is mostly a library, and would cost more to search than its edits are worth.
const LONGEST_EDITED: usize = 100_000;

impl Syntax {
    /// Each different edit once, the likeliest first. `misprints` are words of a wrong output, each
    /// with the word that was expected there.
    pub fn edits(&self, misprints: &[(String, String)]) -> Vec<Edit> {
        if self.source().len() > LONGEST_EDITED {
            return Vec::new();
        }
        let (mut editor, unused) = (Editor::new(self, misprints), self.unused_code());
        let is_used = |at: usize| !unused.iter().any(|code| code.contains(&at));
        for node in descendants(self.root()).filter(|node| is_used(node.start_byte())) {
            editor.operator(node);
            editor.number(node);
            editor.text(node);
            editor.value(node);
            editor.statement(node);
            editor.type_name(node);
        }
        editor.types_throughout();
        let (mut edits, mut seen) = (editor.edits, HashSet::new());
        edits.sort_by_key(|edit| edit.rarity);
        edits.retain(|edit| seen.insert(edit.changes.clone()));
        edits
    }
}
