"""Runs the named parts of the benchmark and prints Markdown tables. Start it with bench/run."""

import os
import platform
import sys
import tempfile
from pathlib import Path

import catch
import described
import edit_loop
import floors
import grading
import reuse
import scaling
import search
import solver
import stability
from workbench import Workbench

PARTS = {
    "catch": catch.measure,
    "described": described.measure,
    "edit": edit_loop.measure,
    "failures": search.measure_failures,
    "floors": floors.measure,
    "grading": grading.measure,
    "reuse": reuse.measure,
    "scaling": scaling.measure,
    "solver": solver.measure,
    "stability": stability.measure,
    "worst": search.measure_worst,
}


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.split(": ")[1] for line in lines if line.startswith("model name")]
    model = models[0] if models else platform.machine()
    return f"{model}, {os.cpu_count()} cores, Linux {platform.release()}"


def main() -> None:
    names = sys.argv[1:] or [name for name in PARTS if name != "stability"]
    if unknown := set(names) - set(PARTS):
        sys.exit(f"no such part: {', '.join(unknown)}; the parts are {', '.join(PARTS)}")
    print(hardware())
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            print(f"\n## {name}\n", flush=True)
            PARTS[name](Workbench(Path(folder) / name))


if __name__ == "__main__":
    main()
