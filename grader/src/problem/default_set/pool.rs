//! The candidates of one band, and which of them fill its places. Nothing here runs a program.

use std::collections::HashMap;

use super::trials::Tried;
use crate::problem::answers::{Answer, tally};

/// Answers with more kinds than this are texts, and not outcomes.
const MOST_KINDS: usize = 8;

#[derive(Default)]
pub struct Pool {
    pub places: usize,
    /// Of two that are otherwise as good, the earlier is chosen.
    pub all: Vec<Tried>,
}

impl Pool {
    fn answers(&self) -> impl Iterator<Item = &Answer> + Clone {
        self.all.iter().filter_map(|tried| tried.answer.as_ref())
    }

    fn counts(&self) -> HashMap<blake3::Hash, usize> {
        tally(self.answers().map(|answer| answer.key))
    }

    /// The most places that one answer should have: a half if there are only two, or else a third.
    fn share(&self, answers: usize) -> usize {
        if answers > 3 { (self.places / 3).max(1) } else { self.places.div_ceil(answers.max(2)) }
    }

    /// How many places can be filled if no answer gets more than `cap`.
    fn filled(&self, cap: usize) -> usize {
        let unanswered = self.all.len() - self.answers().count();
        unanswered + self.counts().values().map(|&count| count.min(cap)).sum::<usize>()
    }

    pub fn is_balanced(&self) -> bool {
        self.filled(self.share(self.counts().len())) >= self.places
    }

    /// The answers that have all the places that they should get.
    pub fn crowded(&self) -> Vec<blake3::Hash> {
        let (counts, share) = (self.counts(), self.share(self.counts().len()));
        counts.into_iter().filter(|(_, count)| *count >= share).map(|(key, _)| key).collect()
    }

    /// The candidates whose answer is wanted: it is not crowded while another is, or is of a kind
    /// that few have.
    pub fn rare(&self) -> Vec<&Tried> {
        let (crowded, kinds) = (self.crowded(), tally(self.answers().map(Answer::kind)));
        let is_rare = |answer: &Answer| match crowded.is_empty() || self.is_balanced() {
            true => kinds.len() <= MOST_KINDS && kinds[answer.kind()] * 8 < self.all.len(),
            false => !crowded.contains(&answer.key),
        };
        self.all.iter().filter(|tried| tried.answer.as_ref().is_some_and(is_rare)).collect()
    }

    /// Places stay empty where only the commonest answer could fill them, unless so few others were
    /// found that the band would lose most of its shapes.
    fn cap(&self) -> usize {
        let mut counts = Vec::from_iter(self.counts().into_values());
        counts.sort_unstable();
        let (share, others) = (self.share(counts.len()), &counts[..counts.len().saturating_sub(1)]);
        if others.iter().sum::<usize>() * 4 < self.places {
            return self.places;
        }
        let second = others.last().copied().unwrap_or(0);
        let third = (others.iter().sum::<usize>() / 2).min(share);
        let mut caps = third.max(second.min(share)).max(1)..;
        caps.find(|&cap| cap >= second || self.filled(cap) >= self.places).unwrap_or(share)
    }

    pub fn chosen(&self) -> Vec<Tried> {
        let (cap, mut is_chosen) = (self.cap(), vec![false; self.all.len()]);
        // A bound that only a crowded answer reaches is still reached.
        for bound in 0..self.all.first().map_or(0, |tried| tried.bounds.len()) {
            let mut reaching = (0..self.all.len()).filter(|&at| self.all[at].bounds[bound]);
            if !reaching.clone().any(|at| is_chosen[at]) {
                reaching.next().inspect(|&at| is_chosen[at] = true);
            }
        }
        let mut order = Vec::from_iter(0..self.all.len());
        if tally(self.answers().map(Answer::kind)).len() <= MOST_KINDS {
            // The first few of each kind come before all others.
            let mut kinds = HashMap::new();
            order.sort_by_cached_key(|&at| {
                let count =
                    kinds.entry(self.all[at].answer.as_ref().map(Answer::kind)).or_insert(0);
                *count += 1;
                *count > self.places.div_ceil(MOST_KINDS) || self.all[at].answer.is_none()
            });
        }
        order.sort_by_key(|&at| !is_chosen[at]);
        let (mut taken, mut total) = (HashMap::new(), 0);
        for at in order {
            let key = self.all[at].answer.as_ref().map(|answer| answer.key);
            let count = taken.entry(key).or_insert(0);
            is_chosen[at] = total < self.places && (is_chosen[at] || *count < cap || key.is_none());
            *count += usize::from(is_chosen[at]);
            total += usize::from(is_chosen[at]);
        }
        let all = self.all.iter().zip(is_chosen);
        all.filter(|(_, is_chosen)| *is_chosen).map(|(tried, _)| tried.clone()).collect()
    }
}
