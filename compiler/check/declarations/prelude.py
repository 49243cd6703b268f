"""The part of the prelude that a game can have, and hints about the rest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cardlang.dsl.diagnostics import Facts
from cardlang.dsl.nodes import Atom, Group, Line, Slot, Token

from ...phrases.index import meaning_of
from ...phrases.vocabulary import Vocabulary
from ..report import Report

_ZONES = ("deck", "hand", "field", "graveyard")


def _words(atoms: Sequence[Atom]) -> Iterator[str]:
    for atom in atoms:
        if isinstance(atom, Token):
            yield atom.key
        elif isinstance(atom, Group) or (isinstance(atom, Slot) and atom.holds):
            yield from _words(atom.atoms if isinstance(atom, Group) else atom.holds.atoms)  # type: ignore[union-attr]


def _all_words(line: Line) -> set[str]:
    return {*_words(line.head.atoms), *(word for inner in line.body for word in _all_words(inner))}


def _verb_of(line: Line) -> str:
    return line.head.atoms[1].span.text


def usable(lines: Sequence[Line], words: Vocabulary) -> tuple[list[Line], dict[str, str]]:
    """The declarations that need no zone which the game lacks; and for the verb of each other one, a hint."""
    needs = {zone: zone for zone in _ZONES if words.zones.get(zone) is None}  # by word, the zone that it needs
    kept, hints = list(lines), {}
    while needs and (lost := [line for line in kept if not _all_words(line).isdisjoint(needs)]):
        for line in lost:
            zone = needs[min(_all_words(line) & set(needs))]
            hints[_verb_of(line)] = f'it needs a zone called "{zone}": declare one, or add "also called {zone}" to one'
            needs |= {_verb_of(line): zone} if meaning_of(line, "declaration of rules") == "procedure" else {}
            kept.remove(line)
    return kept, hints


def hints_without(lines: Sequence[Line]) -> dict[str, str]:
    return dict.fromkeys(map(_verb_of, lines), 'it is a verb of the prelude, which comes with "uses prelude"')


def explain_absent_verbs(hints: Mapping[str, str], report: Report) -> None:
    for at, found in enumerate(report.diagnostics) if hints else ():
        if found.code == "unknown-word" and (hint := hints.get(found.span.text.casefold())):
            report.diagnostics[at] = replace(found, help=hint, facts=Facts())
