//! Reads a statement's layout and constraints.
//!
//! `text` cuts it into sentences, in which `marks` sets the mathematics apart. A `picture` of the
//! input, or else the `prose`, gives the steps of the layout. `claims` matches `phrases` in each
//! sentence, `relations` spells its formulas with the layout's names, and `constraints` keeps what holds.

mod claims;
mod constraints;
mod graphs;
mod marks;
mod mention;
mod pasted;
mod phrases;
mod picture;
mod prose;
mod relations;
mod text;
mod words;

use self::text::Text;
use super::layout::{self, Count};
use super::rules::Draft;
use super::search::{Piece, Reading, Step, unnamed};

pub(super) struct Statement(Text);

impl Statement {
    /// `None` if it says nothing of the input.
    pub fn new(text: &str) -> Option<Self> {
        Text::new(text).map(Self)
    }

    /// `closing` is the line that ends every sample, if there is one.
    pub fn steps(&self, closing: Option<String>) -> Vec<Step> {
        let Text { sentences, pictures, .. } = &self.0;
        let mut choices: Vec<_> = sentences.iter().flat_map(prose::choices).collect();
        choices.sort_by_key(|line| (line[0].name.clone(), std::cmp::Reverse(line.len())));
        choices.dedup_by_key(|line| line[0].name.clone());
        if let Some(nodes) = picture::layout(pictures, &choices) {
            let step = |node: layout::Node| Step {
                lengths: layout::lengths(std::slice::from_ref(&node)),
                readings: vec![Reading::of(0, Piece::Node(node)), Reading::nothing(20)],
                unnamed: None,
            };
            return nodes.into_iter().map(step).collect();
        }
        let is_told = |role| sentences.iter().any(|it| phrases::has(role, &it.marked));
        let ends =
            closing.map(|line| (Some(line), "closing")).into_iter().chain([(None, "end of file")]);
        let ends = ends.filter(|(_, role)| is_told(role) && !is_told("cases"));
        let until = ends.map(|(end, _)| Reading::of(0, Piece::Open(Count::Until(unnamed(0), end))));
        let first =
            Step { readings: until.chain([Reading::nothing(4)]).collect(), ..Step::default() };
        [first].into_iter().chain(prose::steps(sentences)).collect()
    }

    /// Gives `draft` the rules that can be read, and lists the sentences that cannot.
    pub fn constrain(&self, draft: &mut Draft) {
        draft.has_statement = true;
        constraints::read(&self.0.sentences, draft);
        let note = "# guess: a bound such as 105 is a power of ten that was flattened by pasting";
        draft.notes.extend(self.0.has_guessed_powers.then(|| note.into()));
    }
}
