"""What `stress` finds with only a format: wrong solutions, and textbook worst cases."""

import json
import re
import subprocess
import time
from pathlib import Path

from catch import CATCH
from workbench import REPOSITORY, VERDIKT, Words, Workbench, heading, row

WORST = REPOSITORY / "bench/worst"
# The length in bytes of the least input on which each wrong solution is known to fail.
LEAST = REPOSITORY / "bench/least_failures.json"


def stress(bench: Workbench, words: Words) -> tuple[subprocess.CompletedProcess[str], float]:
    command = [VERDIKT, "stress", *words, "--seed", "1", "--no-explain"]
    start = time.perf_counter()
    run = subprocess.run(command, env=bench.env, capture_output=True, text=True, check=False)
    if run.returncode > 1:
        raise RuntimeError(run.stderr)
    return run, time.perf_counter() - start


def shown(label: str, output: str) -> str:
    """The start of the row with this label, up to its first remark."""
    found = re.search(rf"^  {label} +(.*?)(, which|, measured|; |$)", output, re.MULTILINE)
    return found[1] if found else ""


def measure_worst(bench: Workbench) -> None:
    """A worst case counts if it passes the limit of 1 s, and a random input does not."""
    heading("Program", "Found", "Seconds", "Shape", "Random input", "Growth")
    problems, found = sorted(WORST.iterdir()), 0
    for problem in problems:
        program = next(problem.glob("program.*"))
        run, seconds = stress(bench, [problem, program, "--maximize", "time", "--budget", "50s"])
        random = shown("against", run.stdout).split(" on ")[0]
        is_found = run.stdout.startswith("TLE") and random.endswith("s") and seconds < 60
        found += is_found
        shape, growth = shown("shape", run.stdout), shown("growth", run.stdout)
        row(problem.name, "yes" if is_found else "no", f"{seconds:.0f}", shape, random, growth)
    print(f"\n{found} of {len(problems)} found")


def measure_failures(bench: Workbench) -> None:
    """Each wrong solution gets the default budget, and 2 s of shrinking."""
    least: dict[str, int] = json.loads(LEAST.read_text())
    heading("Wrong solution", "Result", "Bytes", "Least known")
    programs, out = sorted(CATCH.glob("*/submissions/wrong/*")), bench.folder / "failure.in"
    found = small = near = 0
    for program in programs:
        problem, name = program.parents[2], name_of(program)
        reference = ["--reference", str(problem / "submissions/reference.cpp")]
        run, _ = stress(
            bench, [problem, program, *reference, "--shrink-budget", "2s", "--out", out]
        )
        if run.returncode == 0:
            row(name, "missed", "", "")
            continue
        size = out.stat().st_size
        found += 1
        small += name in least
        near += size <= 2 * least.get(name, 0)
        row(name, run.stdout.split(":")[0], str(size), str(least.get(name, "")))
    print(f"\n{found} of {len(programs)} found; {near} of {small} within twice the least size")


def name_of(program: Path) -> str:
    return f"{program.parents[2].name}/{program.name}"
