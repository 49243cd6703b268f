"""A function or a constant as lines of Python, each with the line of the card file that it comes from."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from cardlang.dsl.source import Span

from .. import ir
from ..ir.declarations import Card
from ..lower import operations as op
from ..lower.terms import Global, Group, Name, Term, flattened
from .expressions import flat, listed, quoted
from .wrapping import INDENT, WIDTH, wrapped


class Printed(NamedTuple):
    """`places` has, from some of its lines on, the span that they come from."""

    name: str
    text: str
    places: list[tuple[int, Span]]
    uses: tuple[str, ...]
    owner: op.Owner
    card: Card | None
    is_root: bool


def printed(definition: op.Definition) -> Printed:
    name, value, *rest = definition
    writer = _Writer()
    if isinstance(value, op.Procedure):
        writer.function(name, value)
    else:
        writer.write("", f"{name} = ", value)
    uses = tuple({term.detail for term in flattened(*writer.terms) if type(term) is Global})
    return Printed(name, "\n".join(writer.lines), writer.places, uses, *rest)  # type: ignore[arg-type]


def docstring(indent: str, text: str) -> list[str]:
    quote = r"\"" if '""' in text or text.endswith('"') else '"'
    whole = '"""' + quote.join(quoted(part)[1:-1] for part in text.split('"')) + '"""'
    if len(indent + whole) <= WIDTH:
        return [indent + whole]
    # Only at spaces, as no escape holds one.
    lines = textwrap.wrap(whole, WIDTH - len(indent), break_long_words=False, break_on_hyphens=False)
    return [indent + line for line in lines]


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.places: list[tuple[int, Span]] = []
        self.terms: list[Term] = []

    def write(self, indent: str, before: str, term: Term, after: str = "") -> None:
        self.terms.append(term)
        if type(term) is Group and term.detail == "()" and len(term.parts) > 1 and indent and not after:
            line = f"{indent}{before}{listed(term.parts)}"
            if len(line) <= WIDTH and not before.endswith("+= "):
                self.lines.append(line)
                return
        self.lines += wrapped(indent, before, term, after)

    def note(self, span: Span | None) -> None:
        if span and (not self.places or self.places[-1][1] is not span):
            self.places.append((len(self.lines), span))

    def function(self, name: str, procedure: op.Procedure) -> None:
        self.note(procedure.span)
        self.lines += wrapped("", "def ", Name(name)(*procedure.parameters), ":")
        if procedure.summary:
            self.lines += docstring(INDENT, procedure.summary)
        self.block(procedure.body, INDENT)

    def block(self, body: Sequence[op.Operation], indent: str) -> None:
        if not body:
            self.lines.append(f"{indent}pass")
        for operation in body:
            self.note(operation.span)
            match operation:
                case op.Run():
                    self.write(indent, "", operation.term)
                case op.Return():
                    self.write(indent, "return ", operation.term)
                case op.Assign(target=target):
                    names = listed(target.parts) if type(target) is Group else flat(target)
                    self.write(indent, f"{names} {operation.sign} ", operation.term)
                case op.Branch():
                    self.branch(operation, indent)
                case op.Loop():
                    before = f"for {flat(operation.variable)} in " if operation.variable else "while "
                    self.write(indent, before, operation.term, ":")
                    self.block(operation.body, indent + INDENT)
                case op.Break():
                    self.lines.append(f"{indent}break")
                case op.Wait():
                    raise AssertionError("a function is made resumable before it is printed")
                case _:
                    raise ir.unhandled(operation)

    def branch(self, branch: op.Branch, indent: str, word: str = "if ") -> None:
        self.write(indent, word, branch.term, ":")
        self.block(branch.then, indent + INDENT)
        match branch.otherwise:
            case [op.Branch() as following]:
                self.note(following.span)
                self.branch(following, indent, "elif ")
            case [_, *_]:
                self.lines.append(f"{indent}else:")
                self.block(branch.otherwise, indent + INDENT)
