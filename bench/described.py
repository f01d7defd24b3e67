"""Generating, validating and stress-testing from a format, each against a yardstick."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from workbench import REPOSITORY, VERDIKT, Words, Workbench, heading, inputs_of, medians, row

MILLION = 1_000_000
RUNS = 3000
PROGRAMS = REPOSITORY / "bench/programs"
TREE = "n\nrepeat n - 1: u v\nwhere\n2 <= n <= {0}\n(u, v) is tree on 1..n\n"
GRAPH = (
    "n m\nrepeat m: u v\nwhere\n2 <= n <= {0} / 4\n1 <= m <= {0}\n"
    "(u, v) is graph on 1..n, simple, connected\n"
)
ARRAY = "n\na[n]\nwhere\n1 <= n <= {0}\n-1e9 <= a <= 1e9\n"
CELL = "n r c\nwhere\n1 <= n <= 15\n0 <= r, c < 2^n\n"
CYARON_TREE = f"Graph.tree({MILLION})"
CYARON_GRAPH = f"Graph.UDAG({MILLION // 4}, {MILLION}, self_loop=False, repeated_edges=False)"


def measure(bench: Workbench) -> None:
    heading("Work", "Measured", "Yardstick", "Ratio")
    generating(bench, "a tree of 10^6 vertices", TREE, CYARON_TREE)
    generating(bench, "a simple connected graph of 10^6 edges", GRAPH, CYARON_GRAPH)
    validating(bench)
    stressing(bench)


def format_file(bench: Workbench, text: str, size: int) -> Path:
    path = bench.folder / f"{size}.format"
    path.write_text(text.format(size))
    return path


def cost(bench: Workbench, words: Words, given: Path | None = None) -> tuple[float, float]:
    """The wall time in seconds and the peak memory in MiB of a command that must succeed."""
    command = [sys.executable, "-S", REPOSITORY / "bench/peak.py", *words]
    with open(given or os.devnull) as stdin:
        seconds, peak = subprocess.check_output(command, env=bench.env, stdin=stdin).split()
    return float(seconds), int(peak) / 1024


def tenfold(bench: Workbench, usual: Words, larger: Words) -> None:
    (seconds, memory), (more_seconds, more_memory) = cost(bench, usual), cost(bench, larger)
    row(
        "ten times as much",
        f"{more_seconds:.2f} s, {more_memory:.0f} MiB",
        f"the above, {seconds:.2f} s, {memory:.0f} MiB",
        f"{more_seconds / seconds:.1f}×, {more_memory / memory:.1f}×",
    )


def generating(bench: Workbench, what: str, text: str, call: str) -> None:
    def words(size: int) -> Words:
        return [VERDIKT, "gen", format_file(bench, text, size), "random"]

    script = f"from cyaron import Graph; print({call}.to_str(shuffle=True))"
    own, peer = medians(
        1,
        lambda: bench.seconds(words(MILLION)),
        lambda: bench.seconds([sys.executable, "-c", script]),
    )
    row(f"`gen`, {what}", f"{own:.2f} s", f"CYaRon, {peer:.1f} s", f"{peer / own:.0f}× as fast")
    tenfold(bench, words(MILLION), words(10 * MILLION))


def validating(bench: Workbench) -> None:
    def prepared(count: int) -> tuple[Words, Path]:
        rules, given = format_file(bench, ARRAY, count), bench.folder / f"{count}.in"
        with given.open("w") as file:
            subprocess.run([VERDIKT, "gen", rules, "random"], stdout=file, check=True)
        return [VERDIKT, "validate", rules, given], given

    (words, given), scanf = prepared(2 * MILLION), bench.compile("scanf_loop")
    own, plain = medians(5, lambda: cost(bench, words)[0], lambda: cost(bench, [scanf], given)[0])
    work = "`validate`, 2 million integers"
    row(work, f"{own:.2f} s", f"a `scanf` loop, {plain:.2f} s", f"{own / plain:.2f}×")
    tenfold(bench, words, prepared(20 * MILLION)[0])


def stressing(bench: Workbench) -> None:
    problem, inputs = bench.folder / "cell", inputs_of(bench.tiny_cases(RUNS))
    problem.mkdir()
    (problem / "input.format").write_text(CELL)
    tiny, bare_loop = bench.compile("tiny"), bench.compile("bare_loop")

    def pair(language: str, source: Path, command: Words, bare_runs: int) -> None:
        """Each input is run twice: by the reference and by the submission."""
        stress: Words = [VERDIKT, "stress", problem, source, "--reference", source]
        flags = ["--budget", "5m", "--runs", str(RUNS), "--jobs", "1", "--seed", "1"]
        own, loop = medians(
            3,
            lambda: bench.seconds([*stress, *flags]) / RUNS,
            lambda: bench.seconds([bare_loop, *command, *inputs[:bare_runs] * 2]) / bare_runs,
        )
        row(
            f"`stress` on tiny inputs, {language}, one worker",
            f"{own * 1000:.2f} ms an input",
            f"bare loop on both programs, {loop * 1000:.2f} ms",
            f"{loop / own:.2f}× as fast",
        )

    pair("C", tiny, [tiny], RUNS)
    # The command on the path may be a shim, which would slow the yardstick alone.
    python = bench.output(["python3", "-c", "import sys; print(sys.executable)"]).strip()
    script, source = PROGRAMS / "tiny.py", PROGRAMS / "Tiny.java"
    pair("Python", script, ["--with", script, python], 50)
    bench.output(["javac", "-d", ".", source])
    pair("Java", source, ["--with", source.stem, shutil.which("java") or "java"], 25)
