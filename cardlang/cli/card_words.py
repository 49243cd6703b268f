"""Cards in few words for the board. What a card's name already says is left out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rich.text import Text

from ..runtime.for_tools import CardView, Rulebook, View, in_words
from .layout import joined, text

Group = list[CardView]  # cards that differ only in their number
_Runs = dict[tuple[str, str, str], list[Group]]  # by what their names start and end with, and the rest of their words
_MOST_NUMBERED = 3


class CardWords:
    def __init__(self, view: View, book: Rulebook) -> None:
        self._self_evident = {shown.name for shown in book.shown if shown.is_adjective}
        self._labels = {shown.name: shown.label for shown in book.shown}
        self._is_typed = len({face.type for face in book.cards.values()}) > 1
        zones = [view.table.zones, *(player.zones for player in view.players)]
        cards = [card for piles in zones for pile in piles.values() for card in pile]
        hosts = {card.attached_to for card in cards}
        self._hosts = {c.id: f"{c.name or 'a face-down card'} #{c.id}" for c in cards if c.id and c.id in hosts}
        self._order: dict[tuple[str, str], int] = {}  # of each field's values, as the cards declare them
        for face in book.cards.values():
            for name, value in face.fields.items():
                if isinstance(value, str):
                    self._order.setdefault((name, value), len(self._order))

    def numbers(self, stats: Mapping[str, object]) -> str:
        """A pool that is partly used up reads "2/4", and one that holds nothing is left out."""
        shown = []
        for name, value in stats.items():
            most = stats.get(f"max_{name}", value)
            is_maximum = name.startswith("max_") and name[4:] in stats
            if isinstance(value, int) and not is_maximum and (most or f"max_{name}" not in stats):
                shown.append(f"{self._labels[name]} {in_words(value)}" + (f"/{most}" if most != value else ""))
        return ", ".join(shown)

    def values(self, stats: Mapping[str, object]) -> Iterator[str]:
        """Those that are words."""
        for name, value in stats.items():
            if isinstance(value, str | tuple):
                listed = value if isinstance(value, str) else "/".join(value)
                yield listed if name in self._self_evident else f"{self._labels[name]} {listed}"

    def statuses(self, names: Iterable[str]) -> list[str]:
        return [self._labels.get(name, name) for name in names]

    def is_a_host(self, card: CardView) -> bool:
        return card.id in self._hosts

    def groups(self, cards: Sequence[CardView]) -> list[Group]:
        """Those of one type stand together."""
        groups: dict[str, Group] = {}
        sizes = Counter(card.type for card in cards)
        for card in sorted(cards, key=lambda c: (bool(self.numbers(c.stats)), -sizes[c.type], c.type or "")):
            alike = card if card.id in self._hosts else replace(card, id=None, owner=None)
            groups.setdefault(repr(alike), []).append(card)
        return list(groups.values())

    def heading(
        self, group: Group, *, numbered: bool = False, in_brief: bool = False, is_paid: bool = False, name: str = ""
    ) -> Text:
        """All but its rules. In brief, it also lacks its kind, its zeros, and its cost if that `is_paid`."""
        card = group[0]
        ids = "".join(f" #{twin.id}" for twin in group) if numbered and len(group) <= _MOST_NUMBERED else ""
        in_name = _in_name(card)
        stats = {key: value for key, value in card.stats.items() if key not in in_name}
        if in_brief:
            stats = {key: value for key, value in stats.items() if value != 0 or stats.get(f"max_{key}")}
            stats = {key: value for key, value in stats.items() if not (is_paid and key == "cost")}
        notes = self.statuses(card.statuses if card.name else [s for s in card.statuses if s != "face-down"])
        notes += [k for k in card.keywords if not any(line.startswith(k) for line in card.text)]
        notes += [f"on {self._hosts.get(card.attached_to, 'a player')}"] if card.attached_to else []
        kind = [card.type or ""] if self._is_typed and not in_name else []
        return joined(
            " " if in_brief else "  ",
            text(name or card.name or "face-down card", "bold")
            + text(ids or (f" ×{len(group)}" if group[1:] else ""), "dim"),
            text(self.numbers(stats), "cyan"),
            text(", ".join(line.partition(" (")[0] for line in card.text if _is_keyword(line, card))),
            text(", ".join(notes), "yellow"),
            text("" if in_brief else ", ".join(filter(None, [*kind, *self.values(stats)])), "dim"),
        )

    def runs(self, groups: Sequence[Group]) -> list[Text]:
        """Cards whose names differ in one value share the rest of it: "2, 5, Jack of Clubs"."""
        field, runs = self._fewest_runs(groups)
        made = []
        for (before, after, _), run in runs.items():
            if field in _in_name(run[0][0]):
                values = ", ".join(str(card.stats[field]) for group in run for card in group)
                made.append(self.heading(run[0][:1], name=f"{before}{values}{after}"))
            else:
                made.append(self.heading(run[0]))
        return made if field else list(map(self.heading, groups))

    def in_order_of_runs(self, groups: Sequence[Group]) -> Sequence[Group]:
        return [group for run in self._fewest_runs(groups)[1].values() for group in run] or groups

    def _fewest_runs(self, groups: Sequence[Group]) -> tuple[str, _Runs]:
        fields = dict.fromkeys(name for group in groups for name in _in_name(group[0]))
        ways = [(name, self._runs_by(name, groups)) for name in fields]
        return min(ways, key=lambda way: len(way[1])) if ways else ("", {})

    def _runs_by(self, field: str, groups: Sequence[Group]) -> _Runs:
        runs: _Runs = {}
        for group in sorted(groups, key=lambda group: self._place(group[0], field)):
            name, place = group[0].name or "", _in_name(group[0]).get(field)
            start, end = place or (len(name), len(name))
            rest = self.heading(group[:1] if place else group, name=" ").plain
            runs.setdefault((name[:start], name[end:], rest), []).append(group)
        return runs

    def _place(self, card: CardView, last: str) -> list[int]:
        values = [(name, card.stats[name]) for name in sorted(_in_name(card), key=lambda name: name == last)]
        return [value if isinstance(value, int) else self._order.get((name, value), 0) for name, value in values]


def rules_of(card: CardView) -> list[str]:
    """Its text, less the keywords and their reminders."""
    return [line for line in card.text if not _is_keyword(line, card)]


def _is_keyword(line: str, card: CardView) -> bool:
    return any(line == keyword or line.startswith(f"{keyword} ") for keyword in card.keywords)


def _in_name(card: CardView) -> dict[str, tuple[int, int]]:
    """Where the name of a card with no text spells out its stats. A number counts if only one stat can be meant."""
    places = {}
    values = [str(value) for value in card.stats.values()]
    for name, value in card.stats.items():
        is_clear = isinstance(value, str) or (isinstance(value, int) and values.count(str(value)) == 1)
        if is_clear and (found := re.search(rf"(?<!\w){re.escape(str(value))}(?!\w)", card.name or "")):
            places[name] = found.span()
    return {} if card.text else places
