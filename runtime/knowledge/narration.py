"""Puts log entries and options into words, for one player or for someone who sees everything."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from ..kernel.log import BEGINNINGS, MAKES, RENAMED, SHOWN, UNTOLD, unchain
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model.costs import in_words
from ..model.rulebook import Event, Said

ALL_SEEING = 0
_NO_NOTES: Mapping[int, str] = {}


class _Amount(str):
    """In a wording, "{2:coin|coins}" is whichever of the two words goes with the amount."""

    def __format__(self, words: str) -> str:
        return words.split("|")[self != "1"] if words else str(self)


def knows(g: State, viewer: int, card: int) -> bool:
    return viewer == ALL_SEEING or bool(g.known[card] >> viewer & 1)


def name_of(g: State, viewer: int, thing: int, withheld: Container[int] = ()) -> str:
    if thing == NOTHING:
        return "nothing"
    if knows(g, viewer, thing) and thing not in withheld:
        return g.printed(thing).name
    return "a face-down card" if thing in g.true_face else "a card"


def say(g: State, viewer: int, said: Said, notes: Mapping[int, str] = _NO_NOTES, withheld: Container[int] = ()) -> str:
    """`notes` follow cards' names. `withheld` are cards that the viewer has seen, but cannot tell from others here."""
    phrase = said[0]
    source_at = 0 if isinstance(phrase, Event) else None  # a card that acts has been shown
    shown = [
        _show(g, viewer, kind, value, notes, () if at == source_at else withheld)
        for at, (kind, value) in enumerate(zip(phrase.kinds, said[1:], strict=True))
    ]
    wording = phrase.without_source if isinstance(phrase, Event) and not said[1] else phrase.wording
    return str(wording.format(*shown))


def prompt_for(g: State, viewer: int, wording: str, kinds: Sequence[str], values: Sequence[Any]) -> str:
    viewer = viewer if viewer in g.table.players else g.active
    return wording.format(*[_show(g, viewer, kind, value, {}, ()) for kind, value in zip(kinds, values, strict=True)])


def _show(g: State, viewer: int, kind: str, value: Any, notes: Mapping[int, str], withheld: Container[int]) -> str:
    """A value of any other kind than these is shown as it is."""
    if kind == "thing":
        return name_of(g, viewer, value, withheld) + notes.get(value, "")
    if kind == "things":
        return ", ".join(name_of(g, viewer, card, withheld) for card in value) or "no cards"
    if kind == "counter":
        return g.book.counters[value][0]
    if kind == "place":
        zone, player = value
        if not zone or g.book.zones[zone].is_shared:
            return f"the {g.book.zones[zone].name}" if zone else "nowhere"
        whose = g.face[player].name if player >= NOTHING else "its owner"
        return f"{whose}'s {g.book.zones[zone].name}"
    if kind == "cost":
        return _Amount(in_words(value))
    if kind == "said":
        return say(g, viewer, value, {}, withheld)
    if kind == "card name":
        return g.book.cards[value].name if value in g.book.cards else str(value or "nothing")
    if type(value) is bool:
        return "yes" if value else "no"
    return "" if kind in ("unseen", "ability") else _Amount(value)


def log_lines(g: State, viewer: int) -> list[str]:
    """Worded from the end, so that each line calls a card by the name that it had then."""
    lines, then = [], g
    for entry, withheld in _with_secrets(g, viewer):
        if entry[0] is RENAMED:
            _, card, name, earlier = entry
            then = g.copy() if then is g else then
            if card in then.true_face:
                then.true_face[card] = earlier
            else:
                then.face[card] = earlier
            if not name:
                continue
        lines.append(say(then, viewer, entry, _NO_NOTES, withheld))
    return [line[0].upper() + line[1:] for line in reversed(lines) if line]


def _with_secrets(g: State, viewer: int) -> Iterator[tuple[Said, set[int]]]:
    """The log from its end, each entry with the cards that the viewer cannot tell from others there.

    A card in another's hand is named only in a move that shows it, or brings it into view.
    """
    hands = () if viewer == ALL_SEEING else g.table.hands
    held = {card for card, zone in enumerate(g.zone) if zone in hands and g.controller[card] != viewer}
    withheld = {card for card in held if card not in g.became or not knows(g, viewer, g.became[card][0])}
    named: set[int] = set()
    untold: dict[int, set[int]] = {}
    for at, entry in enumerate(reversed(unchain(g.log))):
        if entry[0] is SHOWN:
            if entry[2] >> viewer & 1:
                withheld.discard(entry[1])
                named.add(entry[1])
        elif entry[0] is UNTOLD:
            for earlier in range(entry[3]) if viewer != ALL_SEEING and entry[2] >> viewer & 1 else ():
                untold.setdefault(at + 1 + earlier, set()).update(entry[1])
        else:
            yield entry, withheld | untold[at] if at in untold else withheld
            named.update([entry[gap] for gap in entry[0].things])
            if entry[0] is MAKES:
                named.update([entry[2][gap] for gap in entry[2][0].things])
            if entry[0] is MAKES or entry[0] in BEGINNINGS:
                withheld |= named & held
                named.clear()


def has_id(g: State, viewer: int, thing: int) -> bool:
    """Decks are numbered in the order of their lists, so the number of an unseen card could tell what it is."""
    return viewer == ALL_SEEING or g.zone[thing] in g.table.play_zones or g.sees(viewer, thing)


def option_labels(g: State, viewer: int, options: Sequence[Said]) -> list[str]:
    """Cards that share a name are told apart by their numbers, which the board shows too, or by where they lie."""
    by_name: dict[str, set[int]] = {}
    named = {option[at] for option in options for at in option[0].things}
    unseen = {thing for thing in named if not has_id(g, viewer, thing)}
    for thing in named - unseen:
        by_name.setdefault(name_of(g, viewer, thing), set()).add(thing)
    numbered = {thing for things in by_name.values() if len(things) > 1 for thing in things}
    notes = {thing: f" #{thing}" for thing in numbered}
    for card, place in _telling_places(g, viewer, options, unseen).items():
        notes[card] = f"{notes.get(card, '')} in {place}"
    labels = [say(g, viewer, option, notes, unseen) for option in options]
    return [
        f"{label} ({labels[: at + 1].count(label)})" if labels.count(label) > 1 else label
        for at, label in enumerate(labels)
    ]


def _telling_places(g: State, viewer: int, options: Sequence[Said], unseen: Container[int]) -> dict[int, str]:
    """Where unknown cards lie, if options differ by that. Every view shows how many cards each zone holds."""
    alike: dict[tuple[str, int], list[int]] = {}
    for option in options if viewer != ALL_SEEING else ():
        for at in option[0].things:
            if g.zone[card := option[at]] and not g.sees(viewer, card):
                alike.setdefault((say(g, viewer, option, withheld=unseen), at), []).append(card)
    places: dict[int, str] = {}
    for cards in alike.values():
        if len({(g.zone[card], g.controller[card]) for card in cards}) > 1:
            places |= {card: _place_of(g, viewer, card) for card in cards}
    return places


def _place_of(g: State, viewer: int, card: int) -> str:
    zone, holder = g.zone[card], g.controller[card]
    place = _show(g, viewer, "place", (zone, holder), {}, ())
    is_a_side = g.book.zones[zone].is_shared and holder in g.table.players
    return f"{g.face[holder].name}'s side of {place}" if is_a_side else place
