"""A whole program as the modules of one package, with only the definitions that its game uses."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import jinja2

from cardlang.runtime.for_compiler import fingerprint

from ..ir.declarations import Card, CardSet, Game, Program
from ..lower.program import Lowering
from ..lower.terms import Global, Name, list_of, of
from .definitions import Printed, docstring, printed
from .expressions import quoted
from .wrapping import INDENT, WIDTH, text_lines, wrapped

FORMAT_VERSION = 1
_RUNTIME = "runtime.for_compiler"


@dataclass(frozen=True)
class Output:
    """`modules` maps names to Python text, each after those that it imports."""

    symbols: Mapping[Hashable, Global]
    modules: dict[str, str] = field(default_factory=dict)
    modules_of: dict[Game | CardSet | None, list[str]] = field(default_factory=dict)
    _cards: dict[Card, tuple[str, int, int]] = field(default_factory=dict)  # a module, and a stretch of its lines

    def name_of(self, declared: Hashable) -> str:
        return str(self.symbols[declared].detail)

    def code_of(self, card: Card) -> str:
        module, start, end = self._cards[card]
        return "\n".join(self.modules[module].split("\n")[start:end])


def write_package(program: Program, *, with_scenarios: bool = False) -> Output:
    lowering = Lowering(program, with_scenarios=with_scenarios)
    output, modules = Output(lowering.package.symbols), {}
    for module in lowering.modules():
        modules[module.name] = module.about, list(map(printed, module.definitions))
        output.modules_of.setdefault(module.part_of, []).append(module.name)
    homes = {one.name: name for name, (_, definitions) in modules.items() for one in definitions}
    used = _used([one for _, definitions in modules.values() for one in definitions])
    for name in list(modules):
        about, definitions = modules.pop(name)
        _write_module(output, name, about, [one for one in definitions if one.name in used], homes)
    sources = [(source.name, source.lines) for source in program.sources]
    stamp = fingerprint(source.text for source in program.sources)
    output.modules["sources"] = _render("sources", fingerprint=stamp, sources=sources)
    sets = [output.name_of(card_set) for card_set in program.sets]
    rules = Name("Rules")(Name("BOOK"), list_of(*map(Name, sets)), Name("SOURCES"), Name("FINGERPRINT"))
    output.modules["__init__"] = _render(
        "package",
        about=f"{program.game.title}, compiled.",
        imports=_imports(sets, homes),
        version=FORMAT_VERSION,
        rules=wrapped("", "rules = ", rules),
    )
    return output


def _used(definitions: Sequence[Printed]) -> set[str]:
    uses = {one.name: one.uses for one in definitions}
    used, pending = set(), [one.name for one in definitions if one.is_root]
    while pending:
        if (name := pending.pop()) not in used:
            used.add(name)
            pending += uses.get(name, ())
    return used


def _imports(names: Iterable[str], homes: Mapping[str, str]) -> list[str]:
    by_module: dict[str, list[str]] = {}
    for name in sorted(names):
        by_module.setdefault(homes.get(name, _RUNTIME), []).append(name)
    lines = []
    for module, wanted in sorted(by_module.items()):
        line = f"from .{module} import {', '.join(wanted)}"
        lines += [line] if len(line) <= WIDTH else [f"from .{module} import (", *(f"{INDENT}{n}," for n in wanted), ")"]
    return lines


def _write_module(output: Output, name: str, about: str, definitions: list[Printed], homes: Mapping[str, str]) -> None:
    foreign = {used for one in definitions for used in one.uses if homes.get(used) != name}
    parts = [_render("module", about=about, imports=_imports(foreign, homes))]
    places: list[tuple[int, str, str, int, bool]] = []
    written, was_long = parts[0].count("\n"), True
    for one in definitions:
        is_long = "\n" in one.text
        gap = "\n\n" if is_long or was_long else ""
        start, was_long = written + len(gap), is_long
        written = start + one.text.count("\n") + 1
        parts += (gap, one.text, "\n")
        for line, span in one.places:
            place = (one.owner.words, span.source.name, span.line, one.owner.is_card)
            if not places or places[-1][1:] != place:
                places.append((start + line + 1, *place))
        if one.card:
            output._cards[one.card] = name, output._cards.get(one.card, (name, start))[1], written
    table = [line for place in places for line in _place_lines(*place)]
    output.modules[name] = "".join(parts) + _render("source_lines", places=table)


def _place_lines(line: int, owner: str, file: str, source_line: int, is_card: bool) -> list[str]:
    text = f"{INDENT}({line}, {quoted(owner)}, {quoted(file)}, {source_line}, {is_card}),"
    return [text] if len(text) <= WIDTH else wrapped(INDENT, "", of((line, owner, file, source_line, is_card)), ",")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__ or "", "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["quoted"] = quoted
    environment.filters["docstring"] = lambda text: "\n".join(docstring("", text))
    environment.filters["text_lines"] = lambda text: "\n".join(text_lines(INDENT * 2, text))
    return environment


def _render(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.py.jinja").render(**values)
