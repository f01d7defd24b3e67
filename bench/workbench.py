"""A folder to work in, and ways to time commands against each other."""

import json
import os
import random
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
RELEASE = REPOSITORY / "target/release"
VERDIKT = RELEASE / "verdikt"
FLOOD_FILL = REPOSITORY / "examples/solutions/asteroids.c"

Words = Sequence[str | Path]


class Workbench:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        self.env = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
        # What is timed is the verdict, and a diagnosis comes after it.
        self.env["VERDIKT_NO_EXPLAIN"] = "1"

    def compile(self, name: str, *flags: str) -> Path:
        """Builds the flood fill or one of bench/programs, dynamically linked."""
        program = self.folder / "".join([name, *flags])
        source = FLOOD_FILL if name == "flood_fill" else REPOSITORY / f"bench/programs/{name}.c"
        self.output(["cc", "-O2", *flags, "-o", program, source])
        return program

    def output(self, words: Words) -> str:
        return subprocess.check_output(words, env=self.env, cwd=self.folder, text=True)

    def seconds(self, words: Words, given: bytes = b"", exit_code: int = 0) -> float:
        """The wall time of a whole process, which must end with this code."""
        start = time.perf_counter()
        run = subprocess.run(
            words,
            input=given,
            env=self.env,
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=False,
        )
        seconds = time.perf_counter() - start
        if run.returncode != exit_code:
            raise RuntimeError(f"{words} ended with {run.returncode}: {run.stderr.decode()}")
        return seconds

    def graded_cases(self, words: Words) -> tuple[float, list[dict[str, Any]]]:
        """The wall time of `verdikt grade WORDS`, and the cases of its report."""
        start = time.perf_counter()
        command = [VERDIKT, "grade", *words, "--quiet", "--json", "-"]
        run = subprocess.run(command, env=self.env, capture_output=True, check=False)
        seconds = time.perf_counter() - start
        if run.returncode > 1:
            raise RuntimeError(run.stderr.decode())
        return seconds, json.loads(run.stdout)["submissions"][0]["cases"]

    def write_cases(self, name: str, cases: Iterable[tuple[str, str]]) -> Path:
        folder = self.folder / name
        folder.mkdir()
        for number, (given, answer) in enumerate(cases):
            (folder / f"{number}.in").write_text(given)
            (folder / f"{number}.out").write_text(answer)
        return folder

    def tiny_cases(self, count: int) -> Path:
        """Cases of zorder, for tiny.c."""
        draw = random.Random(count)
        cells = [(draw.getrandbits(15), draw.getrandbits(15)) for _ in range(count)]
        cases = [
            (f"15 {r} {c}\n", f"{2 * int(f'{r:b}', 4) + int(f'{c:b}', 4)}\n") for r, c in cells
        ]
        return self.write_cases(f"tiny-{count}", cases)

    def asteroids_inputs(self) -> list[Path]:
        self.output([VERDIKT, "generate", "asteroids", "--out", "asteroids", "--quiet"])
        return sorted(self.folder.glob("asteroids/*/*.in"))


def inputs_of(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.in"))


def medians(rounds: int, *contenders: Callable[[], float]) -> list[float]:
    """The contenders take turns, so that a noisy moment hits them alike. Round 0 warms up."""
    figures = [[contender() for contender in contenders] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*figures[1:], strict=True)]


def heading(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)
