"""A position of a game, written as a scenario."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from ...compiler.ir.declarations import Property
from ...dsl.source import quoted
from ...project import Build
from ...runtime.for_tools import CardView, Game, PlayerView, TableView, opened

_NEXT = "# Add moves here, and change the next line to what must then be so."


class Position:
    """`seat` becomes "you", who is the first player of a scenario."""

    def __init__(self, build: Build, game: Game, seat: int, mode: str) -> None:
        self._book, self._mode = build.rules.catalog.book, mode
        self._view, self._opened = game.view(seat), opened(game)
        self._players = [*self._opened.players[seat:], *self._opened.players[:seat]]
        stats = [one for declared in build.program.declarations for one in declared.properties]
        self._stats = {name: one for one in stats for name in (one.name.casefold(), one.key)}
        self._decks = {zone.key for zone in build.program.game.zones if zone.holds_deck}
        self._printed = {face.name: face.fields for face in self._book.cards.values()}
        self._labels: dict[int | None, str] = {}
        self._given: list[str] = []

    def lines(self, name: str) -> list[str]:
        self._label_cards()
        body = [*self._settings(), *(line for at, one in enumerate(self._players) for line in self._holder(one, at))]
        body += self._holder(self._opened.table, None)
        body += ["given:", *(f"  {line}" for line in self._given)] if self._given else []
        lost = ["effects that last"] * self._opened.has_lasting_effects + ["the stack"] * bool(self._view.stack)
        body += [f"# Left out: {' and '.join(lost)}."] if lost else []
        return [
            f"scenario {quoted(name)}:",
            *(f"  {line}" for line in (*body, _NEXT, f"expect seats == {len(self._players)}")),
        ]

    def _settings(self) -> Iterator[str]:
        if len(self._book.modes) > 1:
            yield f"mode: {self._mode}"
        if any(mode.seats for mode in self._book.modes if mode.name == self._mode):
            yield f"seats: {len(self._players)}"
        if self._view.round:
            yield f"round: {self._view.round}"
        elif turns := self._opened.turns[self._view.seat]:
            yield f"turn: {turns}"

    def _cards(self) -> Iterator[CardView]:
        holders: list[PlayerView | TableView] = [*self._players, self._opened.table]
        return (card for holder in holders for pile in holder.zones.values() for card in pile)

    def _label_cards(self) -> None:
        hosts = {card.attached_to for card in self._cards()}
        for card in self._cards():
            if card.id and (card.id in hosts or card.attached_to or any(self._changes(card, ""))):
                self._labels[card.id] = f"card{len(self._labels) + 1}"
        for card in (card for card in self._cards() if card.id in self._labels):
            self._given += self._changes(card, label := self._labels[card.id])
            if card.attached_to in self._labels:
                self._given.append(f"attach {label} to {self._labels[card.attached_to]}")

    def _changes(self, card: CardView, label: str) -> Iterator[str]:
        printed = self._printed.get(card.name or "", {})
        changed = {name: value for name, value in card.stats.items() if value != printed.get(name, 0)}
        return self._stored(label, changed, card.statuses, card.stats)

    def _stored(
        self, subject: str, stats: Mapping[str, Any], statuses: Sequence[str], all_stats: Mapping[str, Any]
    ) -> Iterator[str]:
        """What is not stored follows from the cards that are there."""
        for name, value in stats.items():
            stat = self._stats.get(name)
            if stat and stat.counts:
                yield f"put {value} {quoted(stat.counts)} counters on {subject}"
            elif stat and _is_stored(stat) and type(value) is int and value != all_stats.get(f"max_{name}"):
                yield f"{subject}.{stat.name} = {value}"
        for stat in filter(None, map(self._stats.get, statuses)):
            if stat.storage == "mark":
                yield f"{subject}.{stat.name} = yes"

    def _holder(self, holder: PlayerView | TableView, at: int | None) -> Iterator[str]:
        whose = (
            "the"
            if at is None
            else ["your", "enemy"][at]
            if len(self._players) <= 2 or not at
            else f"player {at + 1}'s"
        )
        for key, pile in holder.zones.items():
            zone = self._book.zones[key]
            is_a_deck = key in self._decks
            cards = ", ".join(self._listed(pile[::-1] if zone.seen_by == "nobody" else pile))
            if pile or is_a_deck:
                yield f"{whose} {zone.name}: {('only ' * is_a_deck + cards) if pile else 'nothing'}"
        for name, value in holder.stats.items():
            stat = self._stats.get(name)
            if stat and _is_stored(stat) and not stat.counts and isinstance(value, int | str):
                yield f"{whose} {stat.name}: {value}"
        if at is not None:
            counters = {
                name: value for name, value in holder.stats.items() if getattr(self._stats.get(name), "counts", None)
            }
            self._given += self._stored(f"player {at + 1}" if at else "you", counters, holder.statuses, {})

    def _listed(self, pile: Sequence[CardView]) -> Iterator[str]:
        for words, alike in groupby(map(self._card, pile)):
            count = len(list(alike))
            yield f"{count} {words}" if count > 1 else words

    def _card(self, card: CardView) -> str:
        label = f" as {self._labels[card.id]}" if card.id in self._labels else ""
        return quoted(card.name or "") + " face down" * ("face-down" in card.statuses) + label


def _is_stored(stat: Property) -> bool:
    return stat.storage in ("mark", "pool")
