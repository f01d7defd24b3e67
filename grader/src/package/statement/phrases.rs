//! What statements say, in one table for each language. Every entry is a regular expression that
//! ignores the case of ASCII letters.

use std::sync::LazyLock;

use regex_lite::Regex;

pub struct Phrases<T> {
    /// A code such as `en`.
    pub language: &'static str,
    /// Whole headings, without their numbers.
    pub story: T,
    pub input: T,
    pub output: T,
    pub examples: T,
    pub sample_input: T,
    pub sample_output: T,
    pub other_heading: T,
    /// The text of a button, which a paste brings along.
    pub button: T,
    /// Tells a sentence from a line of a sample.
    pub prose: T,
    pub time_limit: T,
    pub memory_limit: T,
    /// Introduces a tolerance, within one sentence.
    pub error: T,
    pub absolute: T,
    pub relative: T,
    /// A tolerance as a count of decimals, which is the first group.
    pub decimals: T,
    pub any_letter_case: T,
    pub several_answers: T,
    /// A judge's label for a problem with a checker, which may only apply a tolerance.
    pub has_checker: T,
    pub interactive: T,
    /// In the description of the output: it is one line, unless it also says that there is more.
    pub one_line_of_output: T,
    pub more_output: T,
    pub each_case: T,
}

const NEVER: &str = r"[^\s\S]";

const ENGLISH: Phrases<&str> = Phrases {
    language: "en",
    story: "problem statement|statement|(problem )?description|problem|task",
    input: "input( format| specification| data)?",
    output: "output( format| specification| data)?",
    examples: "(examples?|samples?)( tests?| cases?| input ?(/|and) ?output)?",
    sample_input: "(sample|example) input|input (sample|example)",
    sample_output: "(sample|example|expected) output|output (sample|example)|output for (the )?sample input",
    other_heading: "constraints?|limits|notes?|notices?|hints?|scoring|subtasks?|partial scores?|\
        (sample )?explanation( of samples?)?|interaction( protocol)?|input and output|source( code)?|\
        metadata|edit & submit|language|codeforces \\(c\\).*|\\w+ problems",
    button: "copy|copied!?|copy to clipboard|content_copy",
    prose: r"(^|\s)(the|is|are|we|you|of|and|in|to|for|this|there|that|if|can|has|have|be|it|with|when|so|as|here|note|let|an|at|on|by|from|no other)[\s,]|[a-z]{2} \S.*[.:]$|\w ?=.*[\w)}]\.$",
    time_limit: "time ?limit",
    memory_limit: "mem(ory)? ?limit",
    error: r"\berrors?\b|precision|accura(te|cy)|toleran|(absolute|relative) difference (from|between|with) .{0,40}(answer|output|value)|(answer|output|result).{0,60}(differs?|within)",
    absolute: "absolute",
    relative: "relative",
    decimals: r"(?:at least|no less than|not less than|(?:accurate|correct|precise) (?:up )?to|(?:precision|accuracy) of) \$?(\d+|one|two|three|four|five|six|seven|eight|nine)\$? (?:correct |exact )?(?:decimal|(?:digits|signs|places|characters) after)",
    any_letter_case: r"(print|output)[^.]{0,80}in (any|either|arbitrary) (letter )?(case|register)|(checker|judge|answer|output)[^.]{0,30}case[- ]insensitive",
    several_answers: r"\bfind any\b|(print|output)(ting|ing)? (out )?any( one)?( of\b| ?[.,;)]|$| (such|valid|correct|possible|suitable|optimal|one|solution|answer)\b)|(multiple|several|many|more than one)\b[^.]{0,120}\b(print|output|find|choose|return)(ting|ing)? (any|an arbitrary|whichever|either)\b|\bany( one)?( of (them|these|those)| (such|valid|correct|optimal)\b[^.]{0,60})? (will|would|is|are|may|can)( be)?( considered| judged)?( as)? (accept|correct|fine|do\b|printed|output)|\b(print|output)(ted|ed)?\b[^.]{0,80}\bin (any|arbitrary|an arbitrary) order|order [^.]{0,40}does(n't| not) matter[^.]{0,30}(print|output)|(print|output) (one (such|possible|valid)|an example)\b|(is|are|be) also (accepted|considered correct)|also be (accepted|considered correct)",
    has_checker: "special judge",
    interactive: r"\b(is|an) interactive (problem|task)|(problem|task) is interactive|^#+ interaction( protocol)?$|sample interaction",
    one_line_of_output: r"\b(single|one|an?) (line|integer|number|word|string|real)\b|(output|print|display) the (\w+ )?(number|minimum|maximum|smallest|largest|total|sum)\b",
    more_output: r"\b(each|every|lines|then|follow\w*|next|second|per|grid|matrix|picture)\b",
    each_case: "(for each|for every|per) (test case|test|case|data ?set)",
};

const KOREAN: Phrases<&str> = Phrases {
    language: "ko",
    story: "문제( 설명)?",
    input: "입력( 형식)?",
    output: "출력( 형식)?",
    examples: "예제|예시|입출력 예시?",
    sample_input: "(예제|예시) ?입력|입력 ?(예제|예시|예)",
    sample_output: "(예제|예시|예상) ?출력|출력 ?(예제|예시|예)",
    other_heading: "제한|제약 조건|힌트|노트|출처|서브태스크.*|알고리즘 분류|분류|메모|예제 설명|인터랙션|채점 및 기타 정보",
    button: "복사",
    prose: r"[다요]\.|[은는을를의에] ",
    time_limit: "시간 ?제한|제한 ?시간",
    memory_limit: "메모리 ?제한",
    error: "오차",
    absolute: "절대",
    relative: "상대",
    decimals: NEVER,
    any_letter_case: "출력[^.]{0,40}대소문자[^.]{0,10}(구분|구별)하지",
    several_answers: "아무 ?(거|것|답|순서)[^.]{0,20}출력|(여러|둘 이상|다양)[^.]{0,40}(아무|임의의|중 하나)[^.]{0,20}출력|출력[^.]{0,20}순서는 (상관|관계) ?없",
    has_checker: "스페셜 저지",
    interactive: "인터랙티브|^#+ 인터랙션$",
    one_line_of_output: NEVER,
    more_output: NEVER,
    each_case: NEVER,
};

const JAPANESE: Phrases<&str> = Phrases {
    language: "ja",
    story: "問題文",
    input: "入力",
    output: "出力",
    examples: "入出力例",
    sample_input: "入力例",
    sample_output: "出力例",
    other_heading: "制約|部分点|注意|注記|入出力",
    button: "コピー",
    prose: "[。、]|です|ます",
    time_limit: "時間制限",
    memory_limit: "メモリ制限",
    error: "誤差",
    absolute: "絶対",
    relative: "相対",
    decimals: NEVER,
    any_letter_case: NEVER,
    several_answers: "(どれ|いずれ|どの[^。]{1,12})を出力しても",
    has_checker: NEVER,
    interactive: "インタラクティブ",
    one_line_of_output: NEVER,
    more_output: NEVER,
    each_case: NEVER,
};

/// English comes first.
pub static LANGUAGES: LazyLock<[Phrases<Regex>; 3]> =
    LazyLock::new(|| [ENGLISH, KOREAN, JAPANESE].map(compiled));

/// For the reader's own patterns, which its tests compile.
pub fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?im){text}")).expect("a valid pattern")
}

/// Whether `text` has this phrase, in any language.
pub fn says(text: &str, phrase: fn(&Phrases<Regex>) -> &Regex) -> bool {
    LANGUAGES.iter().any(|phrases| phrase(phrases).is_match(text))
}

fn compiled(table: Phrases<&str>) -> Phrases<Regex> {
    let whole = |text| pattern(&format!("^(?:{text})$"));
    Phrases {
        language: table.language,
        story: whole(table.story),
        input: whole(table.input),
        output: whole(table.output),
        examples: whole(table.examples),
        sample_input: whole(table.sample_input),
        sample_output: whole(table.sample_output),
        other_heading: whole(table.other_heading),
        button: pattern(&format!(r"\s*(?:{})\s*$", table.button)),
        prose: pattern(table.prose),
        time_limit: pattern(table.time_limit),
        memory_limit: pattern(table.memory_limit),
        error: pattern(table.error),
        absolute: pattern(table.absolute),
        relative: pattern(table.relative),
        decimals: pattern(table.decimals),
        any_letter_case: pattern(table.any_letter_case),
        several_answers: pattern(table.several_answers),
        has_checker: pattern(table.has_checker),
        interactive: pattern(table.interactive),
        one_line_of_output: pattern(table.one_line_of_output),
        more_output: pattern(table.more_output),
        each_case: pattern(table.each_case),
    }
}
