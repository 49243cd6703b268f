"""Puts log entries and options into words, for one player or for someone who sees everything."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from .costs import in_words
from .definitions import Event, Phrase, Said
from .state import NOTHING, State, unchain

ALL_SEEING = 0
RENAMED = Phrase("renamed", "{0} becomes {1}", ["thing", "plain", "unseen"])  # with the face that it had


class _Amount(str):
    """In a wording, "{2:coin|coins}" is whichever of the two words goes with the amount."""

    def __format__(self, words: str) -> str:
        return words.split("|")[self != "1"] if words else str(self)


def knows(g: State, viewer: int, card: int) -> bool:
    return viewer == ALL_SEEING or bool(g.known[card] >> viewer & 1)


def name_of(g: State, viewer: int, thing: int) -> str:
    if thing == NOTHING:
        return "nothing"
    if knows(g, viewer, thing):
        return g.printed(thing).name
    return "a face-down card" if thing in g.true_face else "a card"


def say(g: State, viewer: int, said: Said, numbered: Collection[int] = ()) -> str:
    phrase = said[0]
    shown = [_show(g, viewer, kind, value, numbered) for kind, value in zip(phrase.kinds, said[1:], strict=True)]
    wording = phrase.without_source if isinstance(phrase, Event) and not said[1] else phrase.wording
    return str(wording.format(*shown))


def _show(g: State, viewer: int, kind: str, value: Any, numbered: Collection[int]) -> str:
    """A value of any other kind than these is shown as it is."""
    if kind == "thing":
        name = name_of(g, viewer, value)
        return f"{name} #{value}" if value in numbered else name
    if kind == "things":
        return ", ".join(name_of(g, viewer, card) for card in value) or "no cards"
    if kind == "counter":
        return g.book.counters[value][0]
    if kind == "place":
        zone, player = value
        return f"{g.face[player].name}'s {zone}" if player else f"its owner's {zone}"
    if kind == "cost":
        return _Amount(in_words(value))
    if kind == "said":
        return say(g, viewer, value)
    if kind == "card name":
        return g.book.cards[value].name if value in g.book.cards else str(value or "nothing")
    if type(value) is bool:
        return "yes" if value else "no"
    return "" if kind in ("unseen", "ability") else _Amount(value)


def log_lines(g: State, viewer: int) -> list[str]:
    """Worded from the end, so that each line calls a card by the name that it had then."""
    lines, then = [], g
    for entry in reversed(unchain(g.log)):
        if entry[0] is RENAMED:
            _, card, name, earlier = entry
            then = g.copy() if then is g else then
            if card in then.true_face:
                then.true_face[card] = earlier
            else:
                then.face[card] = earlier
            if not name:
                continue
        lines.append(say(then, viewer, entry))
    return [line[0].upper() + line[1:] for line in reversed(lines) if line]


def option_labels(g: State, viewer: int, options: Sequence[Said]) -> list[str]:
    """Cards that share a name are told apart by their numbers, which the board shows too."""
    by_name: dict[str, set[int]] = {}
    for option in options:
        for at in option[0].things:
            by_name.setdefault(name_of(g, viewer, option[at]), set()).add(option[at])
    numbered = {thing for things in by_name.values() if len(things) > 1 for thing in things}
    labels = [say(g, viewer, option, numbered) for option in options]
    return [
        f"{label} ({labels[: at + 1].count(label)})" if labels.count(label) > 1 else label
        for at, label in enumerate(labels)
    ]
