"""One seat's view as plain data, laid out for drawing."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..runtime.for_tools import SHARED_TURNS, CardView, PlayerView, Rulebook, TableView, View, in_words

Data = dict[str, Any]
_LAST_OF_THE_LOG = 300


def zones_of(book: Rulebook, on_offer: Collection[str], discard_piles: Collection[str]) -> list[Data]:
    """How each zone is drawn: as a `hand`, a `row` of cards, a `lane` with a side for each player, or a `pile`."""
    drawn = []
    for key, zone in book.zones.items():
        if zone.in_play:
            shape = "lane" if zone.is_shared else "row"
        elif zone.seen_by in ("owner", "others") and not (zone.is_shared or zone.starts_with):
            shape = "hand"
        else:
            is_spread = zone.seen_by != "nobody" and key not in discard_piles
            shape = "row" if is_spread and (key in on_offer or zone.kind or zone.is_shared) else "pile"
        drawn.append({"key": key, "name": zone.name, "shape": shape})
    return drawn


class Picture:
    def __init__(self, view: View, book: Rulebook) -> None:
        self._view, self._book = view, book
        self._labels = {shown.name: shown.label for shown in book.shown}
        self._printed = {face.name: face for face in book.cards.values()}
        self._options = list(view.decision.options) if view.decision else []
        self._named = {card for option in self._options for card in option.cards}
        self.names: set[str] = set()  # of the cards that it shows

    def data(self) -> Data:
        view = self._view
        options = [
            {"label": one.label, "cards": one.cards, "seats": one.seats, "zones": one.zones, "move": one.move}
            for one in self._options
        ]
        return {
            "seat": view.seat,
            "moment": " · ".join(self._moment()),
            "over": view.over,
            "players": [*map(self._player, view.players)],
            "table": self._holder(view.table),
            "stack": view.stack,
            "log": view.log[-_LAST_OF_THE_LOG:],
            "logLength": len(view.log),
            "decision": view.decision and {"prompt": view.decision.prompt, "options": options},
        }

    @property
    def _is_somebodys_turn(self) -> bool:
        is_in_a_turn = any(phase == self._view.phase for phase, _ in self._book.turn)
        return is_in_a_turn and SHARED_TURNS not in self._book.policies and not self._view.over

    def _moment(self) -> Iterator[str]:
        view = self._view
        if view.round:
            yield f"Round {view.round}"
        elif view.turn:
            yield f"Turn {view.turn}"
        yield "Game over" if view.over else view.phase or "Before the game"
        if len({player.team for player in view.players}) > 2 and not view.over:
            yield f"play goes {view.direction}"

    def _player(self, player: PlayerView) -> Data:
        view, seat = self._view, player.seat
        return self._holder(player) | {
            "seat": seat,
            "name": player.name,
            "isAlly": player.team == view.players[view.seat].team,
            "isActive": self._is_somebodys_turn and seat == view.active,
            "hasWon": seat in view.winners,
            "score": view.scores[seat] if view.scores else None,
            "place": view.places[seat] if view.places else None,
        }

    def _holder(self, holder: PlayerView | TableView) -> Data:
        return {
            "values": [*self._values(holder.stats)],
            "statuses": self._statuses(holder.statuses),
            "zones": {key: self._pile(cards, self._book.zones[key].in_play) for key, cards in holder.zones.items()},
        }

    def _statuses(self, names: Sequence[str]) -> list[str]:
        return [self._labels.get(name, name) for name in names]

    def _values(self, stats: Mapping[str, Any]) -> Iterator[Data]:
        """A pool that is partly used up reads "2/4", and one that can hold nothing is left out."""
        for name, value in stats.items():
            most = stats.get(f"max_{name}", value)
            if (name.startswith("max_") and name[4:] in stats) or (f"max_{name}" in stats and not (most or value)):
                continue
            text = ", ".join(value) if isinstance(value, tuple) else in_words(value)
            yield {"key": name, "label": self._labels[name], "text": text + f"/{most}" * (most != value)}

    def _pile(self, cards: Sequence[CardView], in_play: bool) -> list[Data]:
        # Of cards that are alike, the options name only one.
        offered = {repr(replace(card, id=None)): card.id for card in cards if card.id in self._named}
        return [
            self._card(card, in_play)
            | {"twin": card.id if card.id in self._named else card.id and offered.get(repr(replace(card, id=None)))}
            for card in cards
        ]

    def _card(self, card: CardView, in_play: bool) -> Data:
        face = self._printed.get(card.name or "")
        self.names.update(filter(None, [card.name]))
        printed = face.fields if face else {}
        values = []
        for value in self._values(card.stats):
            key = value["key"]
            is_changed = card.stats[key] != printed.get(key) or "/" in value["text"] and type(card.stats[key]) is int
            if is_changed or (in_play and type(card.stats[key]) is int and key != "cost" and card.stats[key]):
                values.append(value | {"isChanged": is_changed})
        gained = [keyword for keyword in card.keywords if not any(keyword in line for line in card.text)]
        return {
            "id": card.id,
            "name": card.name,
            "text": card.text,
            "values": values,
            "notes": [*self._statuses([name for name in card.statuses if not printed.get(name)]), *gained],
            "host": card.attached_to,
        }
