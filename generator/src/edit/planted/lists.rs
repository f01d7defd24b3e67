//! Matches, sums and majorities.

use super::planter::Planter;
use crate::build::Role;
use crate::format::model::{Kind, VarId};
use crate::format::span::Int;

impl Planter<'_> {
    /// The longest list is the text, and those with the same letters are patterns. The seed picks
    /// whether the first pattern occurs often, once after a false start, or not at all.
    pub fn near_matches(&mut self) -> Option<()> {
        let (mut lists, model) = (self.lists().into_iter(), self.model);
        let (text, mut letters) = lists.next().map(|it| (it.clone(), model.spans[it.0]))?;
        let patterns: Vec<_> = lists
            .filter(|(var, _)| {
                let common = letters.meet(model.spans[*var]);
                let fits = model.vars[*var].kind == model.vars[text.0].kind && common.count() > 1;
                letters = if fits { common } else { letters };
                fits
            })
            .collect();
        let (length, random) = (patterns.first()?.1.len(), &mut self.random);
        // It overlaps itself in many ways, and ends in a letter that breaks the overlap.
        let mut pattern = vec![false];
        while pattern.len() < length {
            pattern.extend_from_within(..random.within(1..=pattern.len()));
            pattern.push(!pattern[0] ^ (pattern.len() > 2 && random.one_in(3)));
        }
        pattern.truncate(length);
        pattern[length - 1] |= !pattern.contains(&true);
        let (variant, mut bits) = (random.variant(4), Vec::new());
        while bits.len() < text.1.len() {
            let whole = variant == 0 && random.one_in(3);
            bits.extend(&pattern[..if whole { length } else { random.within(1..=length) }]);
        }
        bits.truncate(text.1.len());
        if variant != 0 {
            spoil(&mut bits, &pattern);
        }
        if variant % 2 == 1 {
            let start =
                if variant == 1 { random.below(bits.len() - length) + 1 } else { usize::MAX };
            let start = start.min(bits.len() - length);
            bits[start..start + length].copy_from_slice(&pattern);
            // The pattern starts with two equal letters, and a third before them is the false start.
            bits[start.saturating_sub(4)..start].fill(true);
            bits[start.saturating_sub(1)] = false;
        }
        let spelled = |bits: &[bool]| bits.iter().map(|&bit| letters.lo + Int::from(bit)).collect();
        self.put(&text, spelled(&bits));
        self.put(&patterns[0], spelled(&pattern));
        for other in &patterns[1..] {
            let start = self.random.within(0..=bits.len() - other.1.len());
            let mut piece = bits[start..start + other.1.len()].to_vec();
            piece[other.1.len() - 1] ^= self.random.one_in(2);
            self.put(other, spelled(&piece));
        }
        Some(())
    }

    /// The widest number outside a list becomes the sum of some of its items, or one more for every
    /// fourth seed. With no such number, the list gets two parts of equal sums.
    pub fn subset_sum(&mut self) -> Option<()> {
        let model = self.model;
        let is_integer = |var: &VarId| model.vars[*var].kind == Kind::Integer;
        let lists = self.lists().into_iter().filter(|(var, _)| is_integer(var));
        let list = lists.min_by_key(|(var, _)| *var)?;
        let (span, mut items) = (model.spans[list.0], self.items(&list));
        let targets = self.vars(Role::Plain).into_iter().filter(is_integer);
        let targets = targets.filter(|&var| model.scope_of(var) != model.scope_of(list.0));
        let Some(target) = targets.max_by_key(|&var| model.spans[var].hi) else {
            let (last, others) = items.split_last_mut()?;
            let gap = others.iter().fold(0, |gap: Int, item| gap.saturating_sub(item.abs()).abs());
            *last = Some(gap).filter(|gap| span.contains(*gap))?;
            self.put(&list, items);
            return Some(());
        };
        let (rows, most) = (self.rows(model.scope_of(target)), model.spans[target]);
        let (mut places, n) = (Vec::from_iter(0..items.len()), items.len());
        self.random.shuffle(&mut places);
        let mut is_planted = false;
        for row in rows.clone() {
            let counts = [2, 3, n / 2, n - 1];
            let count = self.random.pick(&counts[..if rows.len() > 1 { 2 } else { 4 }]).clamp(1, n);
            let start = self.random.within(0..=n - count);
            let mut chosen = &places[start..start + count];
            let sum = |items: &[Int], chosen: &[usize]| {
                chosen.iter().fold(0, |sum: Int, &at| sum.saturating_add(items[at]))
            };
            // A lone target may have its items lowered to fit. Several would spoil each other's.
            while sum(&items, chosen) > most.hi && chosen.len() > 1 {
                let before = sum(&items, chosen);
                for &at in chosen.iter().filter(|_| rows.len() == 1) {
                    items[at] = span.clamp(items[at] / 2);
                }
                if sum(&items, chosen) == before {
                    chosen = &chosen[..chosen.len() / 2];
                }
            }
            let sum = sum(&items, chosen).saturating_add((self.random.variant(4) == 3).into());
            if most.contains(sum) {
                self.input.columns[target].set(row, sum);
                is_planted = true;
            }
        }
        self.put(&list, items);
        is_planted.then_some(())
    }

    /// One value fills just over half of the longest list or, for an odd seed, just too little.
    pub fn majority(&mut self) -> Option<()> {
        let list = self.lists().into_iter().next()?;
        let (span, mut items) = (self.model.spans[list.0], self.items(&list));
        let (leader, count) = (self.random.pick(&items), items.len());
        let rival = if leader < span.hi { leader + 1 } else { leader - 1 };
        let mut places = Vec::from_iter(0..count);
        match self.random.below(4) {
            0 => places.reverse(),
            1 => places.sort_by_key(|place| place % 2),
            _ => self.random.shuffle(&mut places),
        }
        let (votes, has_one_rival) =
            (count / 2 + 1 - self.random.variant(2), self.random.one_in(3));
        for (rank, place) in places.into_iter().enumerate() {
            if rank < votes {
                items[place] = leader;
            } else if has_one_rival || items[place] == leader {
                items[place] = rival;
            }
        }
        self.put(&list, items);
        Some(())
    }
}

/// Changes the last letter of each occurrence of `pattern`.
fn spoil(text: &mut [bool], pattern: &[bool]) {
    let mut borders = vec![0; pattern.len() + 1];
    let step = |borders: &[usize], mut matched: usize, letter: bool| {
        while matched > 0 && pattern[matched] != letter {
            matched = borders[matched];
        }
        matched + usize::from(pattern[matched] == letter)
    };
    for end in 1..pattern.len() {
        borders[end + 1] = step(&borders, borders[end], pattern[end]);
    }
    let mut matched = 0;
    for letter in text {
        *letter ^= matched + 1 == pattern.len() && *letter == pattern[matched];
        matched = step(&borders, matched, *letter);
    }
}
