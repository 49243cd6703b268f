"""Prints a function, making it resumable if it can wait for a decision.

A function that waits numbers its waiting points and takes a `step`. To wait, it leaves itself on the
agenda with its variables and the point's number; when it is called again, guards skip what is done.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from cardlang.dsl.source import Span

INDENT = "    "
_NAME = re.compile(r"[A-Za-z_]\w*")


@dataclass
class Code:
    text: str
    span: Span | None = None
    only_for: str | None = None  # dropped unless this variable is used again


@dataclass
class Wait:
    """A call that returns True if the game must wait."""

    text: str
    span: Span | None = None
    point: int = 0


@dataclass
class Branch:
    text: str
    span: Span | None = None
    then: list[Item] = field(default_factory=list)
    otherwise: list[Item] = field(default_factory=list)
    only_for: str | None = None


@dataclass
class Loop:
    """`for variable in text`, or with no variable, `while True`. `rest` names what is left of the sequence."""

    text: str
    span: Span | None = None
    variable: str = ""
    rest: str = ""
    body: list[Item] = field(default_factory=list)
    only_for: str | None = None


Item = Code | Wait | Branch | Loop
Printed = tuple[str, Span | None]


def _inner(item: Item) -> list[Item]:
    return item.then + item.otherwise if isinstance(item, Branch) else item.body if isinstance(item, Loop) else []


def _flat(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from _flat(_inner(item))


def _points(items: Sequence[Item]) -> list[int]:
    return [item.point for item in _flat(items) if isinstance(item, Wait)]


def _names(items: Sequence[Item]) -> set[str]:
    return {name for item in _flat(items) for name in _NAME.findall(item.text)}


def _decided(items: Sequence[Item]) -> Iterator[Item]:
    """A branch whose test is a constant gives way to the side that is taken."""
    for item in items:
        if isinstance(item, Branch) and item.text in ("True", "False"):
            yield from _decided(item.then if item.text == "True" else item.otherwise)
        elif not (isinstance(item, Loop) and item.variable and item.text == "()"):
            yield item


def _tidy(items: list[Item], used_later: set[str], is_last: bool) -> list[Item]:
    """Drops needless lines, turns a final wait into a plain call, and unrolls `for` loops that wait."""
    tidied: list[Item] = []
    later = set(used_later)
    for item in reversed(list(_decided(items))):
        if not isinstance(item, Wait) and item.only_for and item.only_for not in later:
            continue
        final = is_last and not tidied
        if isinstance(item, Wait) and final:
            item = Code(f"return {item.text}", item.span)
        elif isinstance(item, Branch):
            item.then, item.otherwise = _tidy(item.then, later, final), _tidy(item.otherwise, later, final)
        elif isinstance(item, Loop):
            # What the loop uses anywhere may be used on its next round.
            lines = [line for line in _flat(item.body) if not (isinstance(line, Code) and line.only_for)]
            used = {name for line in lines for name in _NAME.findall(line.text)}
            item.body = _tidy(item.body, (later | used) - {item.variable}, False)
            if item.variable and not item.body and item.text.isidentifier():
                continue
            if item.variable and _points(item.body):
                take = Code(f"{item.variable}, {item.rest} = {item.rest}[0], {item.rest}[1:]", item.span)
                tidied.append(
                    Loop("", item.span, body=[Branch(f"not {item.rest}", item.span, [Code("break")]), take, *item.body])
                )
                later |= _names(tidied[-1:])
                item = Code(f"{item.rest} = {item.text}", item.span)
        tidied.append(item)
        later |= _names([item])
    return tidied[::-1]


class _Printer:
    def __init__(self, name: str, parameters: Sequence[str], kept: Sequence[str]) -> None:
        self.name = name
        self.parameters = parameters
        self.kept = kept
        self.lines: list[Printed] = []

    def line(self, depth: int, text: str, span: Span | None = None) -> None:
        self.lines.append((INDENT * depth + text, span))

    def block(self, items: Sequence[Item], depth: int) -> None:
        if not items:
            self.line(depth, "pass")
        waiting = [at for at, item in enumerate(items) if _points([item])]
        start = 0
        for at in waiting:
            item, points = items[at], _points([items[at]])
            if at > start or isinstance(item, Wait):
                self.line(depth, f"if step < {points[0]}:")
                for plain in items[start : at + isinstance(item, Wait)]:
                    self.item(plain, depth + 1)
            if not isinstance(item, Wait):
                if at != waiting[-1]:
                    self.line(depth, f"if step <= {points[-1]}:")
                self.item(item, depth + (at != waiting[-1]))
            start = at + 1
        for plain in items[start:]:
            self.item(plain, depth)

    def item(self, item: Item, depth: int) -> None:
        if isinstance(item, Code):
            self.line(depth, item.text, item.span)
        elif isinstance(item, Wait):
            self.line(depth, f"if {item.text}:", item.span)
            arguments = ", ".join([self.name, *self.parameters[1:], str(item.point), *self.kept])
            self.line(depth + 1, f"return g.pause({arguments})")
        elif isinstance(item, Loop):
            self.line(depth, f"for {item.variable} in {item.text}:" if item.variable else "while True:", item.span)
            self.block(item.body, depth + 1)
            if _points(item.body):
                self.line(depth + 1, "step = 0")
        else:
            self.branch(item, depth)

    def branch(self, branch: Branch, depth: int) -> None:
        inside, outside, test = _points(branch.then), _points(branch.otherwise), branch.text
        if inside and outside:
            test = f"({test}) if step < {inside[0]} else step <= {inside[-1]}"
        elif inside:
            test = f"step >= {inside[0]} or ({test})"
        elif outside:
            test = f"step < {outside[0]} and ({test})"
        self.line(depth, f"if {test}:", branch.span)
        self.block(branch.then, depth + 1)
        if branch.otherwise:
            self.line(depth, "else:")
            self.block(branch.otherwise, depth + 1)


def print_function(
    name: str,
    parameters: Sequence[str],
    variables: Sequence[str],
    docstring: str | None,
    items: list[Item],
    span: Span | None,
) -> list[Printed]:
    items = _tidy(items, set(), True)
    waits = [item for item in _flat(items) if isinstance(item, Wait)]
    for wait, point in zip(waits, count(1), strict=False):
        wait.point = point
    kept: list[str] = []
    if waits:
        first = next(at for at, item in enumerate(items) if _points([item]))
        after = _names(items[first + isinstance(items[first], Wait) :])
        kept = [variable for variable in variables if variable in after]
    printer = _Printer(name, parameters, kept)
    resuming = ["step=0", *(f"{variable}=None" for variable in kept)] if waits else []
    printer.line(0, f"def {name}({', '.join([*parameters, *resuming])}):", span)
    if docstring:
        printer.line(1, docstring)
    printer.block(items, 1)
    return printer.lines
