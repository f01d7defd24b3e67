//! What varies independently of the data's shape: sizes, presentation, parameters and queries.

/// How the sizes of one case compare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    AllLeast,
    FirstLeast,
    RestLeast,
    FirstShort,
    RestShort,
    RestTiny,
    RestHalf,
    Ragged,
}

/// How a total size is shared between test cases, words or lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Split {
    Largest,
    Most,
    Tiny,
    ManyTiny,
    Medium,
    Uneven,
    LargeFirst,
    LargeLast,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parameters {
    Random,
    Least,
    Most,
    Middle,
    Small,
    Edge,
    Matching,
}

/// How edges, points and ranges are named and ordered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Labels {
    InOrder,
    Flipped,
    Backwards,
    Relabelled,
    Shuffled,
    Scrambled,
}

/// Which vertices a query names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Visits {
    Random,
    Far,
    Deep,
    Hub,
    Near,
}

/// Where counted letters such as `S` and `T` stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marks {
    Random,
    Far,
    Adjacent,
    Walled,
}

/// Which lines of a `one of` come when.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mix {
    Even,
    Phases,
    PhasesReversed,
    Alternating,
    MostlyFirst,
    MostlyLast,
    OneKind,
}

/// How a word or list resembles an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kinship {
    Unrelated,
    Copies,
    NearCopies,
    Anagrams,
}

/// An answer that is worked into a finished input, because chance seldom gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plant {
    NearMatches,
    SubsetSum,
    Majority,
    ReachableGoal,
    OpenRoute,
}
