"""Runs generated modules in memory, against the installed runtime."""

from __future__ import annotations

import builtins
from collections.abc import Mapping, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any

from cardlang.runtime import for_compiler

_RUNTIME = {"runtime": SimpleNamespace(for_compiler=for_compiler), "runtime.for_compiler": for_compiler}


def link(texts: Mapping[str, str]) -> dict[str, ModuleType]:
    """They import each other through their own `__import__`, so nothing is left in `sys.modules`."""
    modules: dict[str, ModuleType] = {}

    def find(name: str, _globals: Any = None, _locals: Any = None, wanted: Sequence[str] = (), level: int = 0) -> Any:
        if level == 0:
            return builtins.__import__(name, _globals, _locals, wanted, 0)
        return modules.get(name) or _RUNTIME[name]

    for name, text in texts.items():
        module = ModuleType(name)
        module.__dict__["__builtins__"] = {**vars(builtins), "__import__": find}
        exec(compile(text, f"<cardlang {name}.py>", "exec"), module.__dict__)
        modules[name] = module
    return modules
