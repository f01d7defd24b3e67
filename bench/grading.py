"""What grading costs, against a loop that only starts the same program."""

import json
import shutil
import sys
import time
from pathlib import Path

from workbench import VERDIKT, Workbench, heading, inputs_of, medians, row

CASES = 1000


def measure(bench: Workbench) -> None:
    bare_loop = bench.compile("bare_loop")
    heading("Work", "Measured", "Yardstick", "Ratio")
    tiny_cases(bench, bare_loop)
    whole_set(bench, bare_loop)
    large_output(bench)


def tiny_cases(bench: Workbench, bare_loop: Path) -> None:
    tiny, cases = bench.compile("tiny"), bench.tiny_cases(CASES)
    inputs = inputs_of(cases)
    # A search first runs the problem's own cases, and those are runs too.
    fresh = str(CASES - len(bench.graded_cases(["zorder", tiny])[1]))

    def bare() -> float:
        return bench.seconds([bare_loop, tiny, *inputs])

    def grade(jobs: str) -> float:
        return bench.seconds([VERDIKT, "grade", cases, tiny, "--jobs", jobs])

    def stress(jobs: str) -> float:
        return bench.seconds([VERDIKT, "stress", "zorder", tiny, "--runs", fresh, "--jobs", jobs])

    def each(seconds: float) -> str:
        return f"{seconds / CASES * 1000:.2f} ms a run"

    loop, one, two = medians(11, bare, lambda: grade("1"), lambda: grade("2"))
    row("`grade`, one worker", each(one), f"bare loop, {each(loop)}", f"{one / loop:.2f}×")
    row("`grade`, two workers", each(two), f"one worker, {each(one)}", f"{one / two:.2f}× as fast")

    loop, one, two = medians(5, bare, lambda: stress("1"), lambda: stress("2"))
    for workers, seconds in [("one worker", one), ("two workers", two)]:
        row(
            f"`stress`, {workers}",
            each(seconds),
            f"bare loop, {each(loop)}",
            f"{loop / seconds:.0%}",
        )

    oj = offline_oj(bench)
    loop, peer = medians(3, bare, lambda: bench.seconds([*oj, "test", "-c", tiny, "-d", cases]))
    row("online-judge-tools", each(peer), f"bare loop, {each(loop)}", f"{peer / loop:.1f}×")


def offline_oj(bench: Workbench) -> list[str | Path]:
    """It asks PyPI for its latest version unless its cache has a recent answer."""
    cache = Path(bench.env["XDG_CACHE_HOME"]) / "online-judge-tools"
    cache.mkdir(parents=True)
    recent = {"time": int(time.time()), "version": "0.0.0"}
    packages = ["online-judge-tools", "online-judge-api-client"]
    (cache / "pypi.json").write_text(json.dumps(dict.fromkeys(packages, recent)))
    return [Path(sys.executable).with_name("oj")]


def beyond_the_runs(bench: Workbench, problem: str | Path, program: Path) -> float:
    seconds, cases = bench.graded_cases([problem, program, "--jobs", "1", "--time-limit", "5s"])
    if any(case["verdict"] != "AC" for case in cases):
        raise RuntimeError(f"{program.name} was not accepted")
    return seconds - sum(float(case["wall_ms"]) for case in cases) / 1000


def whole_set(bench: Workbench, bare_loop: Path) -> None:
    flood_fill, inputs = bench.compile("flood_fill"), bench.asteroids_inputs()

    def with_empty_cache() -> float:
        shutil.rmtree(bench.env["XDG_CACHE_HOME"])
        return beyond_the_runs(bench, "asteroids", flood_fill)

    plain, rest = medians(
        11, lambda: bench.seconds([bare_loop, flood_fill, *inputs]), with_empty_cache
    )
    work = "`grade asteroids`, empty cache, beyond the runs"
    row(work, f"{rest * 1000:.0f} ms", f"flood fill, {plain * 1000:.0f} ms", f"{rest / plain:.0%}")


def large_output(bench: Workbench) -> None:
    lines = 10_000_000
    cases = bench.write_cases("large", [(f"0 0 {lines}\n", "1234 5678\n" * lines)])
    load, copy = bench.compile("load"), shutil.copy(cases / "0.out", bench.folder)
    plain, rest = medians(
        11,
        lambda: bench.seconds(["cmp", cases / "0.out", copy]),
        lambda: beyond_the_runs(bench, cases, load),
    )
    work = "`grade` on 100 MB of output, beyond the run"
    row(work, f"{rest * 1000:.0f} ms", f"`cmp`, {plain * 1000:.0f} ms", f"{rest / plain:.2f}×")
