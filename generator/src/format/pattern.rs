//! Regular expressions, as tables that the validators and the generator share.

use std::collections::HashMap;

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use super::column::Column;
use super::span::{Int, MOST_VALUES, Span};

const MOST_STATES: usize = 2000;
const LONGEST_COUNTED: Int = 200;
const MOST_BYTES: usize = 8 << 20;
const TOO_LARGE: &str = "the pattern is too large; bound a long token with `len`, and not with {…}";

/// A deterministic automaton over the positions of an alphabet. It starts in state 0.
#[derive(Debug, Clone)]
pub(crate) struct Pattern {
    /// A token matches all of these.
    pub sources: Vec<String>,
    /// For each state and letter, the next state.
    pub next: Vec<Vec<usize>>,
    /// For each number of letters, the states from which just so many lead to a match.
    pub finishing: Vec<Vec<bool>>,
    /// After its end, `finishing` repeats from here.
    pub cycle_start: usize,
}

impl Pattern {
    /// The alphabet is ASCII. An error is a cause.
    pub fn new(sources: Vec<String>, alphabet: &[char]) -> Result<Self, String> {
        let mut engines =
            sources.iter().map(|it| Engine::new(it)).collect::<Result<Vec<_>, _>>()?;
        let first = engines.iter_mut().map(Engine::start).collect::<Option<Vec<_>>>();
        let mut states = vec![first.ok_or(TOO_LARGE)?];
        let mut numbers = HashMap::from([(states[0].clone(), 0)]);
        let (mut next, mut matching) = (Vec::new(), Vec::new());
        while let Some(state) = states.get(next.len()).cloned() {
            let mut after = |byte: Option<u8>| -> Result<Vec<_>, &str> {
                let each = engines.iter_mut().zip(&state).map(|(it, &from)| it.next(from, byte));
                each.collect::<Option<_>>().filter(|_| next.len() < MOST_STATES).ok_or(TOO_LARGE)
            };
            matching.push(after(None)?.iter().all(LazyStateID::is_match));
            let mut row = Vec::new();
            for &letter in alphabet {
                row.push(*numbers.entry(after(Some(letter as u8))?).or_insert_with_key(|new| {
                    states.push(new.clone());
                    states.len() - 1
                }));
            }
            next.push(row);
        }
        let (mut finishing, mut known) = (Vec::new(), HashMap::new());
        let mut targets: Vec<Vec<usize>> = next.clone();
        targets.iter_mut().for_each(Vec::dedup);
        while finishing.len() <= 2 * MOST_STATES {
            if let Some(cycle_start) = known.insert(matching.clone(), finishing.len()) {
                return Ok(Self { sources, next, finishing, cycle_start });
            }
            let earlier = targets.iter().map(|row| row.iter().any(|&it| matching[it])).collect();
            finishing.push(std::mem::replace(&mut matching, earlier));
        }
        Err(TOO_LARGE.into())
    }

    /// Whether some match has this letter.
    pub fn uses(&self, letter: usize) -> bool {
        self.next.iter().any(|row| self.finishing.iter().any(|states| states[row[letter]]))
    }

    pub fn finishes(&self, state: usize, letters: usize) -> bool {
        let period = self.finishing.len() - self.cycle_start;
        let past = letters.checked_sub(self.cycle_start);
        self.finishing[past.map_or(letters, |past| self.cycle_start + past % period)][state]
    }

    pub fn matches(&self, word: impl Iterator<Item = Int>) -> bool {
        self.finishes(word.fold(0, |state, letter| self.next[state][letter as usize]), 0)
    }

    /// How many matches have one of these lengths, unless that is more than any input holds.
    pub fn count(&self, lengths: Span) -> Option<Int> {
        let (mut ways, mut count) = (HashMap::from([(0, 1)]), 0);
        let is_alive = |state: usize| self.finishing.iter().any(|states| states[state]);
        let alive: Vec<_> = (0..self.next.len()).map(is_alive).collect();
        for length in 0..=LONGEST_COUNTED {
            if length > lengths.hi || ways.is_empty() {
                return Some(count);
            }
            for (state, own) in std::mem::take(&mut ways) {
                count += if length >= lengths.lo && self.finishes(state, 0) { own } else { 0 };
                for &next in self.next[state].iter().filter(|&&next| alive[next]) {
                    let known: &mut Int = ways.entry(next).or_default();
                    *known = (*known + own).min(MOST_VALUES as Int);
                }
            }
            if count >= MOST_VALUES as Int {
                break;
            }
        }
        None
    }

    /// The letters that may come next, if so many are to come after them.
    fn choices(&self, state: usize, later: usize) -> impl Iterator<Item = usize> + Clone {
        let row = &self.next[state];
        (0..row.len()).filter(move |&letter| self.finishes(row[letter], later))
    }

    /// Replaces each letter after which no match of this length is left. `pick` gives a number
    /// below its argument.
    pub fn conform(&self, word: &mut Column, pick: &mut dyn FnMut(usize) -> usize) {
        let mut state = 0;
        for (later, at) in (0..word.len()).rev().zip(0..) {
            let next = self.next[state].get(word.at(at) as usize);
            if !next.is_some_and(|&it| self.finishes(it, later)) {
                let mut choices = self.choices(state, later);
                let Some(other) = choices.nth(pick(choices.clone().count())) else { return };
                word.set(at, other as Int);
            }
            state = self.next[state][word.at(at) as usize];
        }
    }

    /// The next match by length and then by its letters. After the last comes the first.
    pub fn following(&self, mut word: Column, lengths: Span) -> Column {
        let (mut state, mut raised) = (0, None);
        for (at, letter) in word.iter().enumerate() {
            let higher = self.choices(state, word.len() - 1 - at).find(|&it| it as Int > letter);
            raised = higher.map(|higher| (at, higher)).or(raised);
            state = self.next[state][letter as usize];
        }
        if let Some((at, higher)) = raised {
            word.update(at..word.len(), |_| 0);
            word.set(at, higher as Int);
        } else {
            let all = (word.len() as Int + 1..=lengths.hi).chain(lengths.lo..=lengths.hi);
            let length = all.map(|it| it as usize).find(|&it| self.finishes(0, it));
            word = Column::filled(0, length.unwrap_or(word.len()));
        }
        self.conform(&mut word, &mut |_| 0);
        word
    }
}

struct Engine(DFA, Cache);

impl Engine {
    fn new(source: &str) -> Result<Self, String> {
        let syntax = syntax::Config::new().unicode(false).utf8(false);
        if let Err(error) = syntax::parse_with(source, &syntax) {
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            return Err(format!("the pattern is no regular expression: {cause}"));
        }
        // Clearing the cache would renumber the states.
        let lazy = DFA::config().cache_capacity(MOST_BYTES).minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder()
            .configure(lazy.match_kind(MatchKind::All))
            .syntax(syntax)
            .thompson(thompson::Config::new().utf8(false).nfa_size_limit(Some(MOST_BYTES)))
            .build(source)
            .map_err(|_| TOO_LARGE)?;
        let cache = dfa.create_cache();
        Ok(Self(dfa, cache))
    }

    fn start(&mut self) -> Option<LazyStateID> {
        self.0.start_state(&mut self.1, &start::Config::new().anchored(Anchored::Yes)).ok()
    }

    /// After a byte, or after the end of the token.
    fn next(&mut self, from: LazyStateID, byte: Option<u8>) -> Option<LazyStateID> {
        match byte {
            Some(byte) => self.0.next_state(&mut self.1, from, byte).ok(),
            None => self.0.next_eoi_state(&mut self.1, from).ok(),
        }
    }
}
