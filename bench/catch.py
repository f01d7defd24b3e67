"""How many wrong or slow solutions a format's default set catches, against uniform random input.

Each folder of bench/catch holds a format, a reference, and wrong solutions that were model-written
without sight of the shapes. VERDIKT_CATCH names another folder of that layout.
"""

import json
import os
import subprocess
from collections import Counter
from pathlib import Path

from workbench import REPOSITORY, VERDIKT, Workbench, heading, row

CATCH = Path(os.environ.get("VERDIKT_CATCH", REPOSITORY / "bench/catch"))
PROBLEMS = sorted(CATCH.glob("*/"))
LIMITS = ["--time-limit", "2s", "--memory-limit", "256M"]
SIZES_LINE = "--size is from 1 to "


def default_set(bench: Workbench, problem: Path) -> Path:
    cases, reference = bench.folder / problem.name, problem / "submissions/reference.cpp"
    bench.output([VERDIKT, "generate", problem, "--reference", reference, "--out", cases])
    return cases


def weight_and_balance(cases: Path) -> list[str]:
    """The bytes of the inputs, and the share of the cases that the commonest answer has."""
    answers = Counter(file.read_bytes() for file in cases.rglob("*.ans"))
    megabytes = sum(file.stat().st_size for file in cases.rglob("*.in")) / 1e6
    return [f"{megabytes:.1f} MB", f"{max(answers.values()) / answers.total():.0%}"]


def uniform_set(bench: Workbench, problem: Path) -> Path:
    """Forty cases of uniform values at sizes from 1 to the largest, and ten at the largest."""
    listing = bench.output([VERDIKT, "gen", problem, "--list"])
    largest = int(listing.split(SIZES_LINE)[1].split()[0])
    sizes = [round(largest ** (step / 40)) for step in range(40)] + [largest] * 10
    reference = bench.folder / f"{problem.name}-reference"
    bench.output(["c++", "-O2", "-o", reference, problem / "submissions/reference.cpp"])

    def case(seed: int, size: int) -> tuple[str, str]:
        words = ["random+uniform", "--size", str(size), "--seed", str(seed)]
        given = bench.output([VERDIKT, "gen", problem, *words])
        return given, subprocess.check_output([reference], input=given, text=True)

    return bench.write_cases(f"{problem.name}-uniform", map(case, range(len(sizes)), sizes))


def is_caught(bench: Workbench, cases: Path, solution: Path) -> bool:
    words = ["--fail-fast", "--quiet", "--json", "-", *LIMITS]
    command: list[str | Path] = [VERDIKT, "grade", cases, solution, *words]
    run = subprocess.run(command, env=bench.env, capture_output=True, check=False)
    if run.returncode > 1 or not json.loads(run.stdout)["submissions"][0]["cases"]:
        raise RuntimeError(f"{solution} was not judged: {run.stderr.decode()}")
    return run.returncode == 1


def measure(bench: Workbench) -> None:
    counted = ["Wrong solutions", "Default set", "Uniform random"]
    heading("Problem", *counted, "Inputs", "Commonest answer", "Missed")
    totals = [0, 0, 0]
    for problem in PROBLEMS:
        wrong = sorted((problem / "submissions/wrong").iterdir())
        shaped, uniform = default_set(bench, problem), uniform_set(bench, problem)
        missed = [solution.name for solution in wrong if not is_caught(bench, shaped, solution)]
        by_chance = sum(is_caught(bench, uniform, solution) for solution in wrong)
        counts = [len(wrong), len(wrong) - len(missed), by_chance]
        row(problem.name, *map(str, counts), *weight_and_balance(shaped), ", ".join(missed))
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
    shares = [f"{count} ({count / totals[0]:.0%})" for count in totals[1:]]
    row("all", str(totals[0]), *shares, "", "", "")
