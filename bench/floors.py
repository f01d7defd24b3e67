"""Work that is easily made slow, at a usual and a ten times larger size, against its floor."""

import itertools
from collections.abc import Callable
from pathlib import Path

from described import cost, format_file
from workbench import VERDIKT, Words, Workbench, heading, medians, row

LIST = "n\nrepeat n: s\nwhere\n1 <= n <= {0}\n"
NUMBERS = LIST + "1 <= s <= 1e9\n"
WORDS = LIST + 's is word "a-z" with 1 <= len(s) <= 10\ns is distinct\n'
PATTERNS = LIST + 's is pattern "[A-Z]{{1,3}}[1-9][0-9]{{0,5}}"\n'
QUERIES = "n\nrepeat n: t x\nwhere\n1 <= n <= {0}\n1 <= t <= 2\n0 <= x <= 1e9\nif t = 1: x <= n\n"
STRING = 's\nwhere\ns is word "a-z" with 1 <= len(s) <= {0}\n'
GRID = 'h w\ng[h][w]\nwhere\n1 <= h, w <= {0}\ng is char ".#"\n'
SUM = """#include <stdio.h>
FUNCTIONS
int main(void) {
    long long sum = 0, item;
    while (scanf("%lld", &item) == 1) sum += item;
    CALLS
    printf("%lld\\n", sum);
}
"""

# The work, and its floor.
Pair = tuple[Callable[[], float], Callable[[], float]]


def measure(bench: Workbench) -> None:
    heading("Work", "Floor", "Usual", "Ratio", "Tenfold", "Ratio")
    works: list[tuple[str, str, int, Callable[[Workbench, int], Pair]]] = [
        ("`gen`, 200,000 distinct words", "as many numbers", 200_000, distinct_words),
        ("`gen`, 100,000 words of a pattern", "as many numbers", 100_000, pattern_words),
        ("`new`, 10,000 queries under an `if`", "`generate`", 10_000, new_package),
        ("`--lines`, 200,000 lines that end in a space", "the same without", 200_000, spaced_lines),
        ("explaining a wrong last line of 150,000", "`--no-explain`", 150_000, wrong_last_line),
        ("explaining an unchanged source of 100 lines", "`--no-explain`", 20, explained_again),
    ]
    for work, floor, usual, prepare in works:
        cells = []
        for size in (usual, 10 * usual):
            own, least = medians(5, *prepare(bench, size))
            cells += [f"{own * 1000:,.0f} ms", f"{own / least:.1f}×"]
        row(work, floor, *cells)
    print()
    heading("`gen`", "Input", "Peak memory", "For each byte")
    for work, text, size, family in [
        ("a string", STRING, 25_000_000, "random"),
        ("a maze", GRID, 5000, "maze"),
    ]:
        _, peak = cost(bench, [VERDIKT, "gen", format_file(bench, text, size), family])
        row(work, "25 MB", f"{peak:.0f} MiB", f"{peak * 2**20 / 25e6:.1f}")


def generating(bench: Workbench, text: str, size: int) -> Callable[[], float]:
    return lambda: bench.seconds([VERDIKT, "gen", format_file(bench, text, size), "random"])


def distinct_words(bench: Workbench, size: int) -> Pair:
    return generating(bench, WORDS, size), generating(bench, NUMBERS, size)


def pattern_words(bench: Workbench, size: int) -> Pair:
    return generating(bench, PATTERNS, size), generating(bench, NUMBERS, size)


def new_package(bench: Workbench, size: int) -> Pair:
    rules, reference = format_file(bench, QUERIES, size), source(bench, 0)
    made, filled = ((f"package-{size}-{at}" for at in itertools.count()) for _ in range(2))
    flags: Words = ["--format", rules, "--reference", reference]
    return (
        lambda: bench.seconds([VERDIKT, "new", next(made), *flags]),
        lambda: bench.seconds([VERDIKT, "generate", next(filled), "--quiet", "--seed", "1"]),
    )


def grading(bench: Workbench, words: Words, exit_code: int) -> Callable[[], float]:
    return lambda: bench.seconds([VERDIKT, "grade", *words], exit_code=exit_code)


def spaced_lines(bench: Workbench, size: int) -> Pair:
    plain = "".join(f"{at * 7919} {at}\n" for at in range(size))
    spaced = bench.write_cases(f"spaced-{size}", [(plain.replace("\n", " \n"), plain)])
    same = bench.write_cases(f"same-{size}", [(plain, plain)])
    return (
        grading(bench, [spaced, "/bin/cat", "--lines"], 0),
        grading(bench, [same, "/bin/cat", "--lines"], 0),
    )


def explaining(bench: Workbench, cases: Path, program: str | Path) -> Pair:
    return (
        grading(bench, [cases, program, "--explain"], 1),
        grading(bench, [cases, program, "--no-explain"], 1),
    )


def wrong_last_line(bench: Workbench, size: int) -> Pair:
    """Each round has another last line, so that no saved diagnosis serves."""
    lines, last = "".join(f"{at * 613}\n" for at in range(size)), itertools.count(5)
    cases = bench.write_cases(f"wrong-{size}", [(lines, lines + "1\n")])
    explained, plain = explaining(bench, cases, "/bin/cat")

    def afresh() -> float:
        (cases / "0.in").write_text(f"{lines}{next(last)}\n")
        return explained()

    return afresh, plain


def source(bench: Workbench, functions: int, mistake: str = "") -> Path:
    """A sum that passes through so many functions, which leave it as it is."""
    body = (
        "long long f{0}(long long x) {{\n    if (x < -{0})\n        x = x * 3;\n    return x;\n}}"
    )
    text = SUM.replace("FUNCTIONS", "\n".join(body.format(at) for at in range(functions)))
    calls = [f"sum = f{at}(sum);" for at in range(functions)]
    path = bench.folder / f"sum-{functions}.c"
    path.write_text(text.replace("CALLS", "\n    ".join([*calls, mistake])))
    return path


def explained_again(bench: Workbench, functions: int) -> Pair:
    sums = [(f"{at} {at * at}\n", f"{at + at * at}\n") for at in range(20)]
    cases = bench.write_cases(f"sums-{functions}", sums)
    return explaining(bench, cases, source(bench, functions, "sum = sum / 7 * 5;"))
