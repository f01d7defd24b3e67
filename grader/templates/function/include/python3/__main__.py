"""Starts each Python submission, whatever its file is called."""

import importlib
from pathlib import Path

here = Path(__file__)
names = sorted(file.stem for file in here.parent.glob("*.py") if file.name != here.name)
modules = [importlib.import_module(name) for name in names]
functions = [module.best_stretch for module in modules if hasattr(module, "best_stretch")]
if not functions:
    raise SystemExit("the submission defines no function best_stretch(a)")

input()
print(functions[0](list(map(int, input().split()))))
