"""Which sets of a project depend on which, judged from the names that their files quote."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...compiler.check.declarations.headers import Part
from ...dsl.nodes import Atom, Group, Line, Slot
from ...dsl.source import Source
from ...project.load_order import shipped
from ...runtime.names import fold
from .blocks import Stems, stem

SHARED = ""  # stands for the rules, the shipped sets and some deck lists, which every check loads


class Outline(NamedTuple):
    """`uses` are the names that its `uses` lines quote, and `lists` those that it may take from any set."""

    title: str
    game: str
    declares: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    lists: frozenset[str] = frozenset()
    has_decks: bool = False


def outline_of(part: Part | None) -> Outline:
    if part is None:
        return Outline(SHARED, "")
    is_own = part.kind == "set" and all(fold(part.title) != fold(file.title) for file in shipped(part.game))
    headings = [line.head.atoms for line in part.lines if line.first_key != "uses"]
    piles = [line for line in part.lines if line.first_key in ("deck", "scenario")]
    return Outline(
        fold(part.title) if is_own else SHARED,
        part.game,
        frozenset(stem(text) for atoms in headings for text in _texts(atoms)),
        frozenset(text for line in part.lines if line.first_key == "uses" for text in _texts(line.head.atoms)),
        frozenset(stem(text) for line in piles for text in _texts_under(line)),
        any(line.first_key == "deck" for line in piles),
    )


def outline_of_list(source: Source, game: str) -> Outline:
    """A deck list counts as a set of its own, unless a line may be a heading: those are compared with every card."""
    from ...dsl.deck_lists.reader import parse_decklist  # slow to import
    from ...dsl.deck_lists.sections import DECK, section_named

    lines = parse_decklist(source)[0]
    for line in lines:
        # A card that is not played may be unknown, and is then compared with all the others too.
        sections = [*(reading.section for reading in line.every_reading), line.opens, *map(section_named, line.above)]
        if line.title is not None or any(section not in (None, DECK) for section in sections):
            return Outline(SHARED, "")
    names = frozenset(stem(reading.name) for line in lines for reading in line.every_reading)
    return Outline(f"\n{source.path}", game, lists=names, has_decks=True)  # no set's title has a line break


def _texts(atoms: Sequence[Atom]) -> Iterator[str]:
    for atom in atoms:
        if isinstance(atom, Group):
            yield from _texts(atom.atoms)
        elif not isinstance(atom, Slot) and atom.kind == "text":
            yield fold(atom.value)


def _texts_under(line: Line) -> Iterator[str]:
    for under in line.body:
        yield from _texts(under.head.atoms)
        yield from _texts_under(under)


def needs_of(outlines: Collection[Outline]) -> dict[str, set[str]]:
    """The sets that each set needs beside it to be checked."""
    declared_in: dict[str, set[str]] = defaultdict(set)
    for outline in outlines:
        for name in outline.declares:
            declared_in[name].add(outline.title)
    stems = Stems(declared_in)
    needs: dict[str, set[str]] = defaultdict(set)
    for outline in outlines:
        headings = set[str]().union(*map(stems.declaring, outline.lists))
        needs[outline.title].update(outline.uses, *(declared_in[name] for name in headings))
    return needs


def reversed_needs(needs: Mapping[str, set[str]]) -> dict[str, set[str]]:
    needed_by: dict[str, set[str]] = defaultdict(set)
    for title, needed in needs.items():
        for other in needed:
            needed_by[other].add(title)
    return needed_by


def reached(titles: Iterable[str], following: Mapping[str, set[str]]) -> set[str]:
    found = set(titles)
    pending = list(found)
    while pending:
        new = following.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
