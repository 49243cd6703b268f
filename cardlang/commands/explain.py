"""`explain`: the page of an error or warning."""

from __future__ import annotations

from .. import pages
from ..cli import terminal
from ..compiler.lint.registry import WARNINGS
from ..dsl.diagnostics import did_you_mean


def run(written: str | None) -> bool:
    codes = pages.codes()
    if written is None:
        _list("Warnings", [code for code in codes if code in WARNINGS])
        _list("Errors", [code for code in codes if code not in WARNINGS])
        terminal.say("For the page of one: cardlang explain CODE")
        return True
    # It may be pasted as a message shows it: warning[unused]
    code = written.strip().casefold().rpartition("[")[2].rstrip("]:")
    if code not in codes:
        hint = did_you_mean(code, codes) or '"cardlang explain" lists them all'
        terminal.complain(f'there is no error or warning "{written}"; {hint}')
        return False
    terminal.say(f"{'warning' if code in WARNINGS else 'error'}[{code}]", bold=True)
    terminal.say(f"\n{pages.page(code).rstrip()}")
    if code in WARNINGS:
        terminal.say(f"\nIf you mean it, write on its line, or on the first line of its card:  # lint: ignore {code}")
        terminal.say(f'For a whole project, write under [lint] in cardlang.toml:  ignore = ["{code}"]')
    return True


def _list(title: str, codes: list[str]) -> None:
    terminal.say(title, bold=True)
    width = max(map(len, pages.codes()))
    for code in codes:
        terminal.say(f"  {code:{width}}  {pages.summary(code)}")
    terminal.say()
