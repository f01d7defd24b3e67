//! The shapes that each make one of the choices.

use super::choices::{Aspect, Kinship, Labels, Marks, Mix, Parameters, Plant, Split, Visits};
use super::shape::{Effect, Shape};

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    Shape::new("in-order", Effect::Labels(Labels::InOrder), "union-find without rank; unbalanced search trees"),
    Shape::new("flipped", Effect::Labels(Labels::Flipped), "taking the first end for the parent; union-find the other way round"),
    Shape::new("backwards", Effect::Labels(Labels::Backwards), "Bellman-Ford with an early exit; one pass over the edges"),
    Shape::new("relabelled", Effect::Labels(Labels::Relabelled), "assuming that a parent has the smaller number"),
    Shape::new("shuffled", Effect::Labels(Labels::Shuffled), "relying on the order of lines; the first and last vertex stay at the ends"),
    Shape::new("scrambled", Effect::Labels(Labels::Scrambled), "assuming that vertex 1 is an end or the root"),

    Shape::new("sorted-ranges", Effect::Labels(Labels::InOrder), "a first or last pivot in a sort of intervals"),

    Shape::new("any-vertices", Effect::Visits(Visits::Random), "plain mistakes in queries"),
    Shape::new("far-vertices", Effect::Visits(Visits::Far), "climbing one step at a time; too few levels of binary lifting"),
    Shape::new("deep-vertices", Effect::Visits(Visits::Deep), "queries where one vertex is above the other"),
    Shape::new("hub-vertices", Effect::Visits(Visits::Hub), "work for each neighbour in each query"),
    Shape::new("near-vertices", Effect::Visits(Visits::Near), "a vertex paired with itself or its neighbour"),

    Shape::new("any-marks", Effect::Marks(Marks::Random), "plain mistakes about the marked cells"),
    Shape::new("far-marks", Effect::Marks(Marks::Far), "small distance types; too small an infinity"),
    Shape::new("adjacent-marks", Effect::Marks(Marks::Adjacent), "a search that skips its first step"),
    Shape::new("walled-marks", Effect::Marks(Marks::Walled), "an unreachable goal"),
    Shape::new("inverted", Effect::Inverted, "mistakes that need walls and floor exchanged, or the last letters"),

    Shape::new("unrelated", Effect::Kinship(Kinship::Unrelated), "assuming that something is found"),
    Shape::new("copies", Effect::Kinship(Kinship::Copies), "repeated words, prefixes, and patterns or keys that do occur"),
    Shape::new("near-copies", Effect::Kinship(Kinship::NearCopies), "naive matching; comparing only a part"),
    Shape::new("anagrams", Effect::Kinship(Kinship::Anagrams), "hashes and tests that ignore the order"),

    Shape::new("any-kinds", Effect::Mix(Mix::Even), "plain mistakes between updates and queries"),
    Shape::new("phases", Effect::Mix(Mix::Phases), "a structure that grows lopsided before it is asked"),
    Shape::new("phases-reversed", Effect::Mix(Mix::PhasesReversed), "a structure that the last kind of line makes lopsided; asking an empty one"),
    Shape::new("alternating-kinds", Effect::Mix(Mix::Alternating), "rebuilding after each update; stale caches"),
    Shape::new("mostly-first-kind", Effect::Mix(Mix::MostlyFirst), "a slow first kind of line; updates that add up to an overflow"),
    Shape::new("mostly-last-kind", Effect::Mix(Mix::MostlyLast), "a slow last kind of line"),
    Shape::new("one-kind", Effect::Mix(Mix::OneKind), "assuming that each kind of line occurs; the seed picks the kind"),

    Shape::new("any-parameters", Effect::Parameters(Parameters::Random), "plain mistakes about a threshold or a start"),
    Shape::new("least-parameters", Effect::Parameters(Parameters::Least), "k = 0 or 1"),
    Shape::new("most-parameters", Effect::Parameters(Parameters::Most), "k = n; looping k times; overflow"),
    Shape::new("middle-parameters", Effect::Parameters(Parameters::Middle), "work in k × (n − k); a target of 0"),
    Shape::new("small-parameters", Effect::Parameters(Parameters::Small), "work in n / k"),
    Shape::new("edge-parameters", Effect::Parameters(Parameters::Edge), "a mistake by one at a bound, at 0 or at a power of two"),
    Shape::new("matching-parameters", Effect::Parameters(Parameters::Matching), "< for <= where a target equals an item, a sum or a difference"),

    Shape::new("smallest", Effect::Aspect(Aspect::AllLeast), "an empty input or list, whatever the size that is asked for"),
    Shape::new("first-least", Effect::Aspect(Aspect::FirstLeast), "one row; one vertex with many queries"),
    Shape::new("rest-least", Effect::Aspect(Aspect::RestLeast), "one column; no edges; one query"),
    Shape::new("first-short", Effect::Aspect(Aspect::FirstShort), "exchanged sizes; many queries on little data"),
    Shape::new("rest-short", Effect::Aspect(Aspect::RestShort), "exchanged sizes; a short pattern in a long text"),
    Shape::new("rest-tiny", Effect::Aspect(Aspect::RestTiny), "a pattern that nearly matches again and again; a narrow grid"),
    Shape::new("rest-half", Effect::Aspect(Aspect::RestHalf), "work in m × (n − m)"),
    Shape::new("ragged", Effect::Aspect(Aspect::Ragged), "assuming equal, even or round sizes"),

    Shape::new("largest-cases", Effect::Split(Split::Largest), "what is slow or too small for one large case or word"),
    Shape::new("most-cases", Effect::Split(Split::Most), "clearing a whole array for each case; slow output"),
    Shape::new("tiny-cases", Effect::Split(Split::Tiny), "state that is left from one of a few tiny cases"),
    Shape::new("many-tiny-cases", Effect::Split(Split::ManyTiny), "rare mistakes, by trying as many tiny cases as one file may hold"),
    Shape::new("medium-cases", Effect::Split(Split::Medium), "state that is left from the case before"),
    Shape::new("uneven-cases", Effect::Split(Split::Uneven), "clearing only as much as the new case needs"),
    Shape::new("large-first", Effect::Split(Split::LargeFirst), "a container that stays large and is cleared for each case"),
    Shape::new("large-last", Effect::Split(Split::LargeLast), "tables that are sized by the first case"),

    Shape::new("near-matches", Effect::Plant(Plant::NearMatches), "a matcher that starts afresh after a partial match"),
    Shape::new("subset-sum", Effect::Plant(Plant::SubsetSum), "missing the one choice of items that meets a target"),
    Shape::new("bare-majority", Effect::Plant(Plant::Majority), "at least half for more than half; trusting a vote without a recount"),
    Shape::new("reachable-goal", Effect::Plant(Plant::ReachableGoal), "answering that there is no path, which is mostly right at random"),
    Shape::new("open-route", Effect::Plant(Plant::OpenRoute), "answering that a map has no way through"),
];
