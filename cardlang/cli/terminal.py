"""Writing to a terminal. What designers wrote is shown as text, never obeyed as control codes."""

from __future__ import annotations

import os
import sys
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from ..dsl.diagnostics import Diagnostic
from ..errors import DeckWarning
from ..messages import harmless, one_line
from ..progress import Progress

_WIDEST_EXCERPT = 160


def has_a_person() -> bool:
    """Whether there is somebody to ask."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def styled(text: str, **style: Any) -> str:
    return harmless(text) if os.environ.get("NO_COLOR") or not style else click.style(harmless(text), **style)


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    click.echo(styled(text, **style), err=err)


def note(text: str) -> None:
    """One line of progress, even if a file's name holds a line break."""
    say(one_line(text), err=True)


def complain(message: str) -> None:
    click.echo(f"{styled('error', fg='red', bold=True)}: {harmless(one_line(message))}", err=True)


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def rendered(diagnostic: Diagnostic) -> str:
    span, colour = diagnostic.span, "red" if diagnostic.severity == "error" else "yellow"
    margin = " " * len(str(span.line))
    within = diagnostic.within
    place = f"{diagnostic.file}:{span.line}:{span.column}" + (f', in "{within}"' if within else "")
    line = span.source.lines[span.line - 1].replace("\t", " ")
    start = max(0, span.column - 1 - _WIDEST_EXCERPT // 2) if len(line) > _WIDEST_EXCERPT else 0
    line = line[start : start + _WIDEST_EXCERPT]
    before, marked = line[: span.column - 1 - start], line[span.column - 1 - start : span.end - 1 - start]
    label = styled(f"{diagnostic.severity}[{diagnostic.code}]", fg=colour, bold=True)
    lines = [
        f"{label}: {styled(one_line(diagnostic.message), bold=True)}",
        f"{margin} ┌─ {harmless(one_line(place))}",
        f"{margin} │",
        f"{span.line} │ {harmless(line)}",
        f"{margin} │ {' ' * _width(before)}{styled('^' * max(1, _width(marked)), fg=colour)}",
    ]
    return "\n".join([*lines, f"{margin} = {harmless(one_line(diagnostic.help))}"] if diagnostic.help else lines)


def show_diagnostics(diagnostics: Sequence[Diagnostic], *, err: bool = False) -> None:
    for diagnostic in diagnostics:
        click.echo(rendered(diagnostic) + "\n", err=err)


@contextmanager
def showing_deck_warnings() -> Iterator[None]:
    """Each once, though its list may be read for several seats."""
    shown: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, *details: Any, **named: Any) -> None:
        if not isinstance(message, DeckWarning):
            show_other(message, *details, **named)
        elif str(message) not in shown:
            shown.add(str(message))
            show_diagnostics([message.diagnostic], err=True)

    with warnings.catch_warnings():
        warnings.simplefilter("always", DeckWarning)
        warnings.showwarning = show
        yield


class Notes(Progress):
    """Shows a service's progress on standard error."""

    def note(self, message: str) -> None:
        note(message)

    def found(self, diagnostics: Sequence[Diagnostic]) -> None:
        show_diagnostics(diagnostics, err=True)
