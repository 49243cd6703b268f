"""The cards and players, as one player knows them."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..effects import movement, places
from ..kernel import hooks
from ..kernel.state import State
from . import narration


@dataclass(frozen=True)
class CardView:
    """A card that the player does not know has no `name`; outside play it has no `id` either."""

    id: int | None = None
    name: str | None = None
    type: str | None = None
    stats: dict[str, Any] = field(default_factory=dict)
    statuses: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    attached_to: int | None = None
    owner: int | None = None  # a seat


@dataclass(frozen=True)
class PlayerView:
    """Each zone lists its cards from the bottom to the top, or from the oldest to the newest."""

    seat: int
    name: str
    team: int
    stats: dict[str, Any]
    statuses: tuple[str, ...]
    zones: dict[str, tuple[CardView, ...]]


@dataclass(frozen=True)
class TableView:
    """What belongs to no player: the game's own values, the shared zones, and its side of those in play."""

    stats: dict[str, Any]
    statuses: tuple[str, ...]
    zones: dict[str, tuple[CardView, ...]]


class Board:
    def __init__(self, state: State, viewer: int) -> None:
        self._state = state
        self._viewer = viewer

    def stack(self) -> tuple[str, ...]:
        g = self._state
        items = [item for item in g.stack if not (item.is_spell and item.card in g.became)]
        names = [narration.name_of(g, self._viewer, item.card) for item in items]
        return tuple(
            n if i.is_spell else f"{n}: {i.ability.label(i.arguments)}" for n, i in zip(names, items, strict=True)
        )

    @cached_property
    def _apparent(self) -> State:
        """The game without the abilities of cards that the player does not know, which would show in stats."""
        g = self._state
        sources = {instance[5] for instances in g.hooks.values() for instance in instances if instance[5] > 0}
        unknown = [card for card in sorted(sources) if not g.sees(self._viewer, card)]
        if not unknown:
            return g
        g = g.copy()
        for card in unknown:
            hooks.unregister(g, card)
            if card in g.true_face:
                g.true_face[card] = g.table.blank
                hooks.register(g, card)  # what it counts as is there for all to see
        return g

    def player(self, player: int) -> PlayerView:
        g = self._state
        names = [name for name, zone in g.book.zones.items() if zone.in_play or not zone.is_shared]
        stats, statuses = self._shown(player)
        if player in g.standing.out:
            statuses += ("out of the game" if player in g.standing.gone else "out of the round",)
        piles = self._piles(player, names)
        return PlayerView(player - 1, g.face[player].name, g.table.team[player] - 1, stats, statuses, piles)

    def table(self) -> TableView:
        g, table = self._state, self._state.table.itself
        if not table:
            return TableView({}, (), {})
        names = [name for name, zone in g.book.zones.items() if zone.is_shared or g.piles[name][table]]
        return TableView(*self._shown(table), self._piles(table, names))

    def _piles(self, holder: int, names: list[str]) -> dict[str, tuple[CardView, ...]]:
        g = self._state
        piles = {name: tuple(self._card(card) for card in g.piles[name][holder]) for name in names}
        for name, cards in piles.items():
            if g.book.zones[name].seen_by == "owner":  # where a known card lies in a hand would tell the others' ages
                piles[name] = tuple(sorted(cards, key=lambda card: card.name is None))
        return piles

    def _card(self, card: int) -> CardView:
        g = self._state
        known = g.sees(self._viewer, card)
        if not known and g.zone[card] not in g.table.play_zones:
            return CardView()
        face = g.printed(card) if known else g.face[card]
        stats, statuses = self._shown(card)
        if card in g.true_face and g.face[card].type:
            face, statuses = g.face[card], (*statuses, "face-down")
        elif card in g.true_face:
            printed = {s.name: face.fields.get(s.name) for s in g.book.shown if face.type in s.types}
            stats, statuses = {name: value for name, value in printed.items() if value}, ("face-down",)
        keywords = tuple(keyword.name for keyword in g.book.keywords if keyword.read(self._apparent, card))
        host = movement.linked(g, card, "host") or None
        name, text = (g.printed(card).name, g.printed(card).text) if known else (None, face.text)
        owner = places.owner_of(g, card) if known else 0
        return CardView(
            card, name, face.type or None, stats, statuses, keywords, text, host, owner - 1 if owner else None
        )

    def _shown(self, thing: int) -> tuple[dict[str, Any], tuple[str, ...]]:
        g = self._apparent
        gained = [kind for kind, is_one in g.book.gained_types if kind != g.face[thing].type and is_one(g, thing)]
        values = {
            s.name: s.read(g, thing) for s in g.book.shown if not s.types.isdisjoint([g.face[thing].type, *gained])
        }
        for name in g.book.private_marks if thing != self._viewer else ():
            values.pop(name, None)
        values |= {f"also {kind}": True for kind in gained}
        if g.face[thing].type in g.book.losable_types and g.zone[thing] in g.table.play_zones:
            values[f"no longer {g.face[thing].type}"] = not dict(g.book.gained_types)[g.face[thing].type](g, thing)
        stats = {name: v for name, v in values.items() if type(v) is not bool and v not in (None, "", ())}
        return stats, tuple(name for name, value in values.items() if value is True)
