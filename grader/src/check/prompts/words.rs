//! The words and marks by which the parts of an output are told apart. A prompt in a language
//! that is not here is still known by its colon.

/// What ends a prompt or a label.
pub const COLONS: &[&str] = &[":", "=", ">", "?", "：", "？", "→"];
/// What ends a label if a value follows.
pub const VERBS: &[&str] =
    &["is", "are", "was", "be", "equals", "gives", "makes", "becomes", "ist", "es", "est", "é"];
/// Korean and Japanese write "is" after a result, with no space.
pub const GLUED_VERBS: &[&str] = &["입니다", "이다", "이에요", "예요", "です"];
pub const ARTICLES: &[&str] = &["a", "an", "the"];
/// These ask for input wherever they stand.
pub const REQUESTS: &[&str] = &[
    "enter",
    "please",
    "eingeben",
    "bitte",
    "entrez",
    "saisissez",
    "ingrese",
    "ingresa",
    "introduce",
    "introduzca",
    "digite",
    "inserisci",
    "podaj",
    "masukkan",
    "Введите",
    "введите",
    "입력하세요",
];
/// These ask for input if they come first.
pub const OPENING_REQUESTS: &[&str] =
    &["input", "type", "give", "insert", "provide", "choose", "tell", "gib", "geben"];
/// A request with one of these comes after the result.
pub const LATE_REQUESTS: &[&str] = &["press", "hit", "again", "another", "continue", "exit"];
/// These mark a title or a farewell, which may name the problem's subject.
pub const TITLES: &[&str] =
    &["welcome", "thanks", "thank", "program", "checker", "calculator", "tester", "check", "test"];
/// A label that starts with one of these, or with `you` and one of these, repeats the input.
pub const ECHOES: &[&str] = &["entered", "typed", "gave", "chose", "original", "before"];
#[rustfmt::skip]
pub const NEGATIONS: &[&str] = &[
    "not", "no", "non", "never", "neither", "nor", "false", "isnt", "invalid", "error", "nicht",
    "kein", "keine", "pas", "não", "niet", "geen", "nie", "не", "아님", "아니다", "아닙니다", "아니에요",
];
/// A negation reaches no further than to one of these.
pub const CONJUNCTIONS: &[&str] =
    &[",", ";", ".", "!", "(", "so", "because", "since", "as", "thus", "hence", "therefore"];
pub const ALTERNATIVES: &[&str] = &["or", "maybe", "perhaps", "possibly", "either"];
/// A value after one of these is only a bound, or has another sign.
pub const QUALIFIERS: &[&str] = &["than", "least", "most", "minus", "<", "≤", "≥", "±", "√"];
/// A number before one of these is part of a formula, or numbers a line.
pub const OPERATORS: &[&str] =
    &["*", "x", "×", "+", "-", "/", "^", "%", "!", ")", "times", "plus", "minus"];
/// A value before one of these is the subject of its sentence, and no part of a label.
pub const AFTER_SUBJECT: &[&str] = &["is", "are", "for", "when", "with", "but"];
/// What programs print in place of a number.
pub const NON_NUMBERS: &[&str] = &["nan", "none", "null", "undefined", "inf", "infinity"];
