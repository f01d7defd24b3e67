"""Starts each Python submission, whatever its file is called."""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType


def load(name: str) -> ModuleType:
    """A plain import would miss `sol.v2.py`, and find Python's own module for `os.py`."""
    module = sys.modules["submission"] = ModuleType("submission")
    SourceFileLoader("submission", os.path.join(folder, name)).exec_module(module)
    return module


folder, own = os.path.split(os.path.abspath(__file__))
modules = [
    load(name) for name in sorted(os.listdir(folder)) if name.endswith(".py") and name != own
]
functions = [module.best_stretch for module in modules if hasattr(module, "best_stretch")]
if not functions:
    raise SystemExit("the submission defines no function best_stretch(a)")

input()
print(functions[0](list(map(int, input().split()))))
