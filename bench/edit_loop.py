"""What a person waits for between an edit and its verdict."""

import itertools
from pathlib import Path

from workbench import VERDIKT, Words, Workbench, heading, medians, row

PROGRAM = """#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto &value : values) cin >> value;
    sort(values.begin(), values.end());
    cout << values.back() << '\\n';
}
"""
PRINTER = """#include <stdio.h>
#include <string.h>
int main(void) {
    static char block[1 << 16];
    const char *line = LINE;
    size_t length = strlen(line);
    for (int i = 0; i < 4000; i++) memcpy(block + i * length, line, length);
    for (int i = 0; i < 1200; i++) fwrite(block, length, 4000, stdout);
}
"""


def measure(bench: Workbench) -> None:
    heading("Work", "Measured", "Yardstick", "Ratio")
    cases = bench.write_cases("cases", [("3\n1 3 2\n", "3\n")] * 10)
    edits(bench, cases, "from an edit to the verdict", PROGRAM, 0)
    edits(bench, cases, "a missing semicolon", PROGRAM.replace("cin >> n;", "cin >> n"), 1)
    edits(bench, cases, "a mistyped name", PROGRAM.replace("cin >> n;", "cin >> m;"), 1)
    trailing_spaces(bench)


def edits(bench: Workbench, cases: Path, work: str, program: str, exit_code: int) -> None:
    source, numbers = bench.folder / "edited.cpp", itertools.count()

    def after_an_edit(words: Words) -> float:
        source.write_text(f"{program}int edit{next(numbers)};\n")
        return bench.seconds(words, exit_code=exit_code)

    plain, ours = medians(
        7,
        lambda: after_an_edit(["g++", "-O2", source]),
        lambda: after_an_edit([VERDIKT, "grade", cases, source]),
    )
    row(work, f"{ours:.2f} s", f"`g++ -O2`, {plain:.2f} s", f"{ours / plain:.2f}×")


def trailing_spaces(bench: Workbench) -> None:
    cases = bench.write_cases("large", [("", "1234 5678\n" * 4_800_000)])
    programs = []
    for name, line in [("identical", r"1234 5678\n"), ("spaced", r"1234 5678 \n")]:
        programs.append(bench.folder / f"{name}.c")
        programs[-1].write_text(PRINTER.replace("LINE", f'"{line}"'))
    same, spaced = medians(
        11,
        lambda: bench.seconds([VERDIKT, "grade", cases, programs[0]]),
        lambda: bench.seconds([VERDIKT, "grade", cases, programs[1]]),
    )
    work = "48 MB of right output with trailing spaces"
    row(
        work, f"{spaced * 1000:.0f} ms", f"identical, {same * 1000:.0f} ms", f"{spaced / same:.1f}×"
    )
