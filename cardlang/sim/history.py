"""Reads from a finished game which cards were drawn and played, and which abilities fired."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..runtime import actions, events, narration
from ..runtime.abilities import Bundle, Effect, Face, Grant
from ..runtime.state import State, unchain

ANY_CARD = ""  # an ability that one card gives is fired by another


@dataclass
class History:
    """`drawn` and `played` hold a player with the key of a card from their own deck."""

    drawn: set[tuple[int, str]] = field(default_factory=set)
    played: set[tuple[int, str]] = field(default_factory=set)
    fired: set[tuple[str, str]] = field(default_factory=set)
    first_player: int = 0


def read_history(layout: State, g: State) -> History:
    history = History()
    moved_with: set[int] = set()
    for entry in unchain(g.log):
        if entry[0] is events.APPLIES:
            _note_firing(history, g, entry[1], entry[2])
        elif entry[0] is narration.TURN:
            history.first_player = history.first_player or entry[2]
        elif entry[0] is narration.MAKES and entry[2][0] is actions.USE:
            _, card, _, action, arguments = entry[2]
            _note_firing(history, g, card, action.label(arguments))
        elif entry[0] is narration.MAKES:
            moved_with.update(entry[2][at] for at in entry[2][0].things)
    for card in layout.all_cards():
        _follow(history, g, card, (layout.owner[card], layout.face[card].key), moved_with)
    return history


def _note_firing(history: History, g: State, card: int, label: str) -> None:
    history.fired |= {(g.printed(card).key, label), (ANY_CARD, label)}


def _follow(history: History, g: State, card: int, held: tuple[int, str], moved_with: set[int]) -> None:
    """A card has a new number in each zone that it goes to."""
    home, play = g.zone[card], g.table.play_zones
    while card:
        zone = g.zone[card]
        later = g.became[card][0] if card in g.became else 0
        if zone in play:
            # A setup may conceal a card where it lies, before anyone has acted.
            is_played = card not in g.true_face and not (zone == home == g.zone[later])
        else:
            is_played = card in moved_with
        if is_played:
            history.played.add(held)
        if is_played or zone in play or (zone != home and g.book.zones[zone].seen_by == "owner"):
            history.drawn.add(held)
        card = later


def firing_abilities(face: Face) -> Iterator[tuple[tuple[str, str] | None, str]]:
    """Each ability that can fire: how a history lists it, or None if playing the card fires it, and its words."""
    for bundle, arguments in face.bundles:
        for ability in bundle.abilities:
            if isinstance(ability, Effect) and not ability.is_deadline:
                label = ability.label(arguments)
                yield (face.key, label) if ability.hook else None, face.labels.get(ability) or label
            elif isinstance(ability, Grant):
                yield from (((ANY_CARD, label), label) for label in _given(ability.bundle))


def _given(bundle: Bundle) -> Iterator[str]:
    """A keyword with a number has a label for each number, so which to look for is not known."""
    for ability in bundle.abilities:
        if isinstance(ability, Effect) and ability.hook and not ability.gaps and not ability.is_deadline:
            yield ability.text
