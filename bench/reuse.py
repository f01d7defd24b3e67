"""What a command costs when nothing has changed."""

import statistics
from pathlib import Path

from workbench import REPOSITORY, VERDIKT, Words, Workbench, heading, medians, row

LARGEST = """#include <bits/stdc++.h>
int main() {
    int n;
    std::cin >> n;
    std::vector<long long> values(n);
    for (auto &value : values) std::cin >> value;
    std::cout << *std::max_element(values.begin(), values.end()) << '\\n';
}
"""


def small_problems(bench: Workbench) -> list[Path]:
    """Three packages from `verdikt new`, each with a solution in C++ as well."""
    problems = [bench.folder / name for name in ("first", "second", "third")]
    for problem in problems:
        bench.output([VERDIKT, "new", problem])
        solution = problem / "submissions/accepted/largest.cpp"
        solution.write_text(f"// {problem.name}\n{LARGEST}")
    return problems


def measure(bench: Workbench) -> None:
    heading("`verify` on", "Empty cache", "Unchanged", "Ratio")
    for name, problems in [
        ("three small problems", small_problems(bench)),
        ("the built-in problems", sorted((REPOSITORY / "testdata").glob("*/"))),
    ]:
        command: Words = [VERDIKT, "verify", "--quiet", *problems]
        first = bench.seconds(command)
        again = statistics.median(bench.seconds(command) for _ in range(5))
        row(name, f"{first:.1f} s", f"{again:.2f} s", f"{again / first:.1%}")
    samples_and_generate(bench)


def samples_and_generate(bench: Workbench) -> None:
    """A package with a default set of about 100 cases, for n up to 200,000."""
    solution, rules = bench.folder / "a.cpp", bench.folder / "a.format"
    solution.write_text(LARGEST)
    rules.write_text("n\na[n]\nwhere\n1 <= n <= 200000\n1 <= a <= 10^9\n")
    bench.output([VERDIKT, "new", "described", "--format", rules, "--reference", solution])
    generate: Words = [VERDIKT, "generate", "described", "--quiet"]
    first = bench.seconds(generate)
    again, only, run = medians(
        7,
        lambda: bench.seconds(generate),
        lambda: bench.seconds([VERDIKT, "grade", "described", solution, "--only", "sample/*"]),
        lambda: bench.seconds([VERDIKT, "run", solution, "--quiet"], b"1\n1\n"),
    )
    print()
    heading("Work", "Measured", "Yardstick", "Ratio")
    for work, ours, yardstick, theirs in [
        ("an unchanged `generate`", again, "the first", first),
        ("`grade --only 'sample/*'`", only, "`run`", run),
    ]:
        ratio = f"{ours / theirs:.2f}×"
        row(work, f"{ours * 1e3:.0f} ms", f"{yardstick}, {theirs * 1e3:.0f} ms", ratio)
