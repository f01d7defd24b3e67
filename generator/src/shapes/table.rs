//! Which shapes fit a format, and how much each is worth.
//!
//! Stored plans rest on the weights and the odds. To improve a shape, add another with no weight.

use super::catalogue::{Style, chosen, has};
use super::shape::Effect;
use crate::random::Random;

/// What a format must have for a shape to fit it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Nothing,
    /// Numbers that are free to take any value of their range.
    Numbers,
    Negatives,
    /// Such numbers that reach past 10,000.
    WideNumbers,
    /// A long list of wide numbers.
    Keys,
    /// A list of numbers or letters.
    List,
    NumberList,
    /// A permutation, or n values from 1 to n.
    Function,
    Text,
    Brackets,
    Keyword,
    /// Several lists or words that could resemble each other.
    Relatives,
    /// A tree, a graph, or pairs that could be edges.
    Edges,
    /// Edges that may close cycles.
    Graph,
    WeightedGraph,
    /// Values that name vertices, besides the edges.
    Vertices,
    Grid,
    NumberGrid,
    /// Letters of a grid that are counted.
    Marks,
    /// Letters, or a grid.
    Letters,
    Pairs,
    /// Pairs that the format calls points.
    Points,
    Ranges,
    Branches,
    /// Single values that are not sizes.
    Parameters,
    SeveralSizes,
    /// Rows that each have a size of their own, such as test cases or words.
    SizedRows,
    /// Such rows that are whole test cases.
    Cases,
}

/// One kind of data that a format may have.
pub(crate) struct Row {
    pub need: Need,
    /// How many large cases it gets in each round of the default set. Structure tells more than
    /// values do.
    pub turns: usize,
    /// The shapes that fit it. A weight says how often a seed draws one where a family leaves the
    /// choice open.
    pub shapes: &'static str,
    /// The large cases, from the most telling to the least. The first shape of each must fit, and
    /// any other that does not is left out. A number is the seed, where it picks a variant.
    pub large: &'static str,
}

#[rustfmt::skip]
pub(crate) const TABLE: &[Row] = &[
    Row { need: Need::Nothing, turns: 1,
      shapes: "smallest uniform:12 random mixed",
      large: "random uniform+ragged+small-parameters mixed mixed mixed+ragged" },
    Row { need: Need::Numbers, turns: 2,
      shapes: "least:1 most:1 extremes:2 high:2 low:1 small:3 equal:1 two-values:1 few-values:2 dense:2 magnitudes:2 edge-values:2",
      large: "most+most-parameters+full-ranges+mostly-first-kind high+small-parameters least+least-parameters+wide-ranges \
             extremes+middle-parameters small+matching-parameters negative+small-parameters zeros+middle-parameters \
             dense+matching-parameters few-values+matching-parameters small+middle-parameters most+least-parameters \
             equal+matching-parameters low+most-parameters edge-values magnitudes two-values+matching-parameters" },
    Row { need: Need::WideNumbers, turns: 1,
      shapes: "powers:1 squares:1 moduli primes divisors pseudoprimes fibonacci",
      large: "squares powers primes divisors pseudoprimes moduli squares fibonacci" },
    Row { need: Need::Keys, turns: 1,
      shapes: "unordered-map unordered-sums python-dict python-set low-bits",
      large: "unordered-map+least-parameters python-dict+unrelated python-set+unrelated unordered-sums low-bits" },
    Row { need: Need::NumberList, turns: 1,
      shapes: "zigzag:1 nearly-sorted:1 slope-outlier:1 anti-quicksort anti-median subset-sum",
      large: "ascending+middle-parameters descending+middle-parameters anti-quicksort+0 subset-sum+0 organ-pipe bare-majority+0 alternating+extremes anti-median valley \
             ascending+few-values sawtooth+most-parameters outlier-last+1 outlier-first+0 zigzag anti-quicksort+1 runs slope-outlier \
             descending+dense+most-parameters outlier-middle" },
    Row { need: Need::Function, turns: 1,
      shapes: "one-cycle:1 two-cycles:1 prime-cycles:1 long-tail:1 lasso:1",
      large: "one-cycle prime-cycles two-cycles long-tail lasso one-cycle" },
    Row { need: Need::Keyword, turns: 1,
      shapes: "keyword",
      large: "keyword keyword+many-tiny-cases keyword+most-cases keyword" },
    Row { need: Need::Brackets, turns: 1,
      shapes: "nested:1 flat:1 balanced:4 nearly-balanced:4",
      large: "balanced nested flat nearly-balanced nearly-balanced" },
    Row { need: Need::Text, turns: 2,
      shapes: "one-letter:2 two-letters:3 all-letters:1 periodic:2 fibonacci-word:1 palindrome:2 ruler:1 thue-morse:1",
      large: "one-letter+rest-half+unrelated one-letter+rest-half+near-copies+0 thue-morse+rest-half+unrelated \
             all-letters+unrelated+most-cases two-letters+rest-short+copies periodic+rest-half+copies two-letters+rest-tiny+unrelated \
             fibonacci-word+rest-short+unrelated palindrome one-letter+rest-half+near-copies+1 outlier-last+0+unrelated \
             thue-morse+medium-cases+unrelated one-letter+inverted+rest-least ruler+copies outlier-middle+0 ascending descending runs \
             alternating two-letters+uneven-cases" },
    Row { need: Need::Relatives, turns: 1,
      shapes: "unrelated:4 copies:2 near-copies:2 anagrams:1 near-matches",
      large: "near-matches+rest-short+0 copies+uneven-cases near-matches+rest-tiny+1 near-copies near-matches+first-short+1 \
             anagrams+uneven-cases copies+rest-short" },
    Row { need: Need::Edges, turns: 2,
      shapes: "path:2 star:2 broom:1 caterpillar:1 binary-tree:1 binomial-tree:1 spider:1 two-arms:1 double-star:1 deep-tree:2 uneven-arms:1 \
             in-order:2 flipped:1 backwards:1 relabelled:1 shuffled:4 scrambled:2",
      large: "path+in-order+far-vertices+most+phases star+in-order+hub-vertices+phases path+flipped+far-vertices+phases \
             two-arms+shuffled+far-vertices+high star+flipped+phases path+scrambled+deep-vertices+uniform \
             broom+in-order+far-vertices+phases path+backwards+most+any-vertices+phases-reversed caterpillar+shuffled \
             binary-tree+any-vertices path+relabelled+far-vertices+phases-reversed deep-tree+scrambled+near-vertices spider+far-vertices \
             binomial-tree+backwards+phases double-star+most uneven-arms+far-vertices star+in-order+phases-reversed" },
    Row { need: Need::Graph, turns: 2,
      shapes: "sparse:2 reachable:4 dense-graph:3 clique:1 bipartite:1 cycle:1 cactus:1 lattice:1 layers:1 diamonds:1 two-parts:1 \
             lonely-goal:1 multi-edges:1 reachable-goal",
      large: "reachable+shuffled+uniform diamonds+in-order layers+shuffled+equal clique+least sparse multi-edges+uniform reachable-goal \
             dense-graph+uniform lattice+shuffled+equal cycle+shuffled two-parts lonely-goal cactus bipartite reachable+small" },
    Row { need: Need::WeightedGraph, turns: 1,
      shapes: "anti-dijkstra anti-spfa skips:1",
      large: "anti-dijkstra+in-order anti-spfa+shuffled skips+shuffled anti-spfa+in-order skips+backwards" },
    Row { need: Need::Grid, turns: 2,
      shapes: "open:1 snake:2 upright-snake:1 spiral:1 checkerboard:1 diagonals:1 comb:1 rings:1 maze:2 h-tree percolation:4 \
             scattered-walls:4 wrapping:1 open-route",
      large: "snake+far-marks open+far-marks checkerboard spiral+far-marks percolation+far-marks open+inverted snake+inverted \
             maze+far-marks open-route+percolation scattered-walls+walled-marks upright-snake+far-marks wrapping+far-marks+0 wrapping+far-marks+1 \
             h-tree+far-marks percolation+inverted spiral+inverted comb+inverted scattered-walls+far-marks diagonals rings \
             open+first-least+far-marks open+rest-least+far-marks comb h-tree+inverted" },
    Row { need: Need::NumberGrid, turns: 1,
      shapes: "winding-slope:1 slope:1 pyramid:1",
      large: "winding-slope slope pyramid winding-slope+inverted pyramid+inverted" },
    Row { need: Need::Points, turns: 2,
      shapes: "",
      large: "vertical horizontal cross circle collinear+0 corners nearly-collinear+0 parabola point-lattice border nearly-collinear+1 \
             clusters collinear+1+in-order far-apart" },
    Row { need: Need::Pairs, turns: 1,
      shapes: "collinear:2 vertical:1 horizontal:1 cross:1 circle:1 parabola:1 corners:1 border:1 point-lattice:2 nearly-collinear:1 \
             clusters:1 far-apart",
      large: "collinear+0 collinear+1 vertical horizontal point-lattice" },
    Row { need: Need::Ranges, turns: 1,
      shapes: "full-ranges:1 wide-ranges:2 single-ranges:1 short-ranges:3 nested-ranges:1 touching-ranges:2 sliding-ranges:1 prefix-ranges:1 \
             repeated-ranges:1 sorted-ranges",
      large: "wide-ranges+any-kinds sliding-ranges+sorted-ranges short-ranges nested-ranges touching-ranges+2 single-ranges wide-ranges+mostly-last-kind \
             touching-ranges+1 prefix-ranges full-ranges+least+mostly-first-kind repeated-ranges" },
    Row { need: Need::Branches, turns: 1,
      shapes: "any-kinds:10 phases:2 phases-reversed:1 alternating-kinds:1 mostly-first-kind:1 mostly-last-kind:1 one-kind:1",
      large: "mostly-last-kind mostly-first-kind alternating-kinds phases one-kind+0 one-kind+1 phases-reversed" },
    Row { need: Need::Parameters, turns: 1,
      shapes: "any-parameters:4 least-parameters:1 most-parameters:1 middle-parameters:1 small-parameters:2 edge-parameters:3 \
             matching-parameters:3",
      large: "most-parameters least-parameters middle-parameters edge-parameters small-parameters matching-parameters" },
    Row { need: Need::SeveralSizes, turns: 1,
      shapes: "first-least:1 rest-least:1 first-short:1 rest-short:1 rest-tiny rest-half:1 ragged:3",
      large: "first-least rest-least first-short rest-short rest-half" },
    Row { need: Need::Cases, turns: 1,
      shapes: "",
      large: "many-tiny-cases+mixed most-cases+mixed large-first many-tiny-cases+random medium-cases+mixed uneven-cases+mixed large-last" },
    Row { need: Need::SizedRows, turns: 1,
      shapes: "largest-cases:2 most-cases:2 tiny-cases:1 medium-cases:1 uneven-cases:4 large-first:1 large-last many-tiny-cases",
      large: "most-cases largest-cases medium-cases many-tiny-cases+mixed uneven-cases large-first" },
    Row { need: Need::Vertices, turns: 1,
      shapes: "any-vertices:6 far-vertices:2 deep-vertices:1 hub-vertices:1 near-vertices:1",
      large: "" },
    Row { need: Need::Marks, turns: 1,
      shapes: "any-marks:3 far-marks:4 adjacent-marks:1 walled-marks:1",
      large: "" },
    Row { need: Need::Letters, turns: 1,
      shapes: "inverted",
      large: "" },
    Row { need: Need::Negatives, turns: 1,
      shapes: "negative:1 zeros",
      large: "" },
    Row { need: Need::List, turns: 1,
      shapes: "ascending:2 descending:2 organ-pipe:1 valley:1 sawtooth:1 alternating:1 runs:2 outlier-first:1 outlier-last:1 \
             outlier-middle:1 bare-majority",
      large: "" },
];

/// Small cases that random ones seldom hit, with their sizes.
#[rustfmt::skip]
pub(crate) const SMALL: &[(usize, &str)] = &[
    (1, "smallest least+least-parameters+rest-least most+most-parameters random"),
    (2, "extremes+edge-parameters far-apart most+least-parameters random"),
    (3, "nearly-collinear+0 corners multi-edges equal+matching-parameters keyword"),
    (4, "nearly-collinear+0 negative keyword nearly-balanced wrapping+far-marks+0 wrapping+far-marks+1"),
    (6, "collinear border touching-ranges+2 keyword balanced lonely-goal first-least rest-least adjacent-marks"),
    (10, "small+matching-parameters keyword nearly-balanced edge-values magnitudes copies two-letters+rest-short+copies"),
    (11, "bare-majority+1 subset-sum+0 reachable-goal open-route"),
    (14, "bare-majority+2 near-matches+rest-tiny+1 near-matches+first-short+1"),
];

/// A large case that starts with one of these looks for a wrong answer, and not for a slow or a
/// hungry program, so it gets the full size only if that takes few bytes.
pub(crate) const TELLING_WHEN_SMALLER: &str = "extremes negative zeros edge-values magnitudes two-values squares powers \
    pseudoprimes moduli fibonacci valley zigzag runs slope-outlier outlier-first outlier-middle subset-sum bare-majority \
    near-matches reachable-goal open-route two-parts lonely-goal cactus bipartite nearly-balanced anagrams wrapping \
    nearly-collinear corners touching-ranges single-ranges edge-parameters matching-parameters";

/// Each shape's name, with what it needs and its weight.
pub(crate) fn fits() -> impl Iterator<Item = (&'static str, Need, usize)> {
    TABLE.iter().flat_map(|row| {
        row.shapes.split_whitespace().map(|entry| {
            let (name, weight) = entry.split_once(':').unwrap_or((entry, "0"));
            (name, row.need, weight.parse().unwrap_or(0))
        })
    })
}

/// Whether the seed draws a shape like `effect`, where `family` has left the choice open.
pub(crate) fn is_drawn(
    effect: Effect,
    family: &Style,
    has: impl Fn(Need) -> bool,
    is_tiny: bool,
    random: &mut Random,
) -> bool {
    let (is_mixed, has_values) = (has!(family, Mixed), chosen!(family, Values).is_some());
    match effect {
        // Each column draws its own values.
        Effect::Values(_) => false,
        Effect::Aspect(_) => is_mixed && random.one_in(3),
        Effect::Points(_) if !has(Need::Points) => is_mixed && random.one_in(6),
        Effect::Sequence(_) if has(Need::Keyword) => is_mixed && random.one_in(4),
        Effect::Sequence(_) | Effect::Points(_) | Effect::Ranges(_) => is_mixed && random.one_in(2),
        Effect::Tree(_) | Effect::Graph(_) | Effect::Grid(_) => is_mixed && !random.one_in(4),
        Effect::Parameters(_) if has_values => has(Need::List) && random.one_in(2),
        // A large `random` is uniform.
        _ => is_tiny || !has!(family, Random),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shapes::catalogue;

    #[test]
    fn the_table_names_each_shape_once_and_nothing_else() {
        let mut shapes: Vec<_> = catalogue().map(|shape| shape.name).collect();
        let mut listed: Vec<_> = fits().map(|(name, ..)| name).collect();
        [&mut shapes, &mut listed].into_iter().for_each(|names| names.sort_unstable());
        assert_eq!(listed, shapes);
        let cases = TABLE.iter().map(|row| row.large).chain(SMALL.iter().map(|(_, cases)| *cases));
        let cases = cases.chain([TELLING_WHEN_SMALLER]);
        for part in cases.flat_map(str::split_whitespace).flat_map(|case| case.split('+')) {
            assert!(shapes.contains(&part) || part.parse::<u64>().is_ok(), "{part}");
        }
    }
}
