"""Draws a player's view on a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.rule import Rule
from rich.text import Text

from ..messages import harmless
from ..runtime.for_tools import CardView, PlayerView, Rulebook, View, in_words


def text(words: str, style: str = "") -> Text:
    """Rich reads no markup in a Text."""
    return Text(harmless(words), style)


@dataclass(frozen=True)
class Indented:
    """A line that is indented, and further where it wraps."""

    line: Text
    columns: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for at, piece in enumerate(self.line.wrap(console, max(10, options.max_width - self.columns - 2))):
            piece.rstrip()
            yield Text(" " * (self.columns + 2 * bool(at))) + piece


class Board:
    def __init__(self, view: View, book: Rulebook) -> None:
        self.view = view
        self.zones = book.zones
        self.self_evident = {shown.name for shown in book.shown if shown.is_adjective}
        self.labels = {shown.name: shown.label for shown in book.shown}
        cards = [card for player in view.players for pile in player.zones.values() for card in pile]
        hosts = {card.attached_to for card in cards}
        self.hosts = {c.id: f"{c.name or 'a face-down card'} #{c.id}" for c in cards if c.id and c.id in hosts}

    def table(self) -> Iterator[RenderableType]:
        """What is in play and in hand, without reminder text, to fit a small screen."""
        view = self.view
        yield Rule(
            text(f"Turn {view.turn} · {view.players[view.active].name} · {view.phase or 'before the game'}", "bold")
        )
        for player in sorted(view.players, key=lambda player: player.seat == view.seat):
            yield Indented(self._heading(player), 0)
            in_play = {name: pile for name, pile in player.zones.items() if self.zones[name].in_play}
            for name, pile in in_play.items():
                if pile and len(in_play) > 1:
                    yield Indented(text(name, "underline"), 1)
                yield from self._cards(pile, numbered=True)
        for name, pile in view.players[view.seat].zones.items():
            zone = self.zones[name]
            if pile and zone.seen_by == "owner" and not zone.starts_with and not zone.in_play:
                yield text(f"Your {name}", "bold")
                yield from self._cards(pile)
        if view.stack:
            yield text("The stack, top first", "bold")
            yield from (Indented(text(item), 2) for item in reversed(view.stack))

    def totals(self) -> Text:
        players = sorted(self.view.players, key=lambda player: player.seat != self.view.seat)
        totals = (("You" if p.seat == self.view.seat else p.name, self._numbers(p.stats)) for p in players)
        parts = [f"{name}: {numbers}" for name, numbers in totals if numbers]
        return text(" · ".join([self.view.phase or "Before the game", *parts]), "cyan")

    def every_zone(self) -> Iterator[RenderableType]:
        """Each card that the player knows, with all its text."""
        for player in self.view.players:
            for name, pile in player.zones.items():
                if known := [card for card in pile if card.name]:
                    yield text(f"{player.name}'s {name} ({len(known)} of {len(pile)} known)", "bold")
                    yield from self._cards(known, numbered=self.zones[name].in_play, in_full=True)

    def _numbers(self, stats: Mapping[str, object]) -> str:
        """A pool that is partly used up reads "2/4", and one that holds nothing is left out."""
        shown = []
        for name, value in stats.items():
            most = stats.get(f"max_{name}", value)
            is_maximum = name.startswith("max_") and name[4:] in stats
            if isinstance(value, int) and not is_maximum and (most or f"max_{name}" not in stats):
                shown.append(f"{self.labels[name]} {in_words(value)}" + (f"/{most}" if most != value else ""))
        return ", ".join(shown)

    def _words(self, statuses: Iterable[str]) -> list[str]:
        return [self.labels.get(status, status) for status in statuses]

    def _heading(self, player: PlayerView) -> Text:
        is_ally = player.team == self.view.players[self.view.seat].team
        role = "you" if player.seat == self.view.seat else "teammate" if is_ally else "opponent"
        sizes = [f"{name} {len(pile)}" for name, pile in player.zones.items() if pile and not self.zones[name].in_play]
        return Text("  ").join(
            [
                text(f"{player.name} ({role})", "bold green" if is_ally else "bold red"),
                text(", ".join(filter(None, [self._numbers(player.stats), *self._words(player.statuses)])), "cyan"),
                text(", ".join(sizes), "dim"),
            ]
        )

    def _cards(
        self, cards: Sequence[CardView], *, numbered: bool = False, in_full: bool = False
    ) -> Iterable[RenderableType]:
        """Cards that differ only in their number share a line, and those of one type stand together."""
        groups: dict[str, list[CardView]] = {}
        sizes = Counter(card.type for card in cards)
        for card in sorted(
            cards, key=lambda card: (bool(self._numbers(card.stats)), -sizes[card.type], card.type or "")
        ):
            groups.setdefault(repr(card if card.id in self.hosts else replace(card, id=None)), []).append(card)
        for group in groups.values():
            card = group[0]
            ids = "".join(f" #{twin.id}" for twin in group) if numbered and len(group) <= 3 else ""
            keywords, rules = ([], list(card.text)) if in_full else self._without_reminders(card)
            notes = self._words(card.statuses)
            notes += [k for k in card.keywords if not any(line.startswith(k) for line in card.text)]
            notes += [f"on {self.hosts.get(card.attached_to, 'a player')}"] if card.attached_to else []
            parts = [
                text(card.name or "face-down card", "bold")
                + text(ids or (f" ×{len(group)}" if group[1:] else ""), "dim"),
                text(self._numbers(card.stats), "cyan"),
                text(", ".join(keywords)),
                text(", ".join(notes), "yellow"),
                text(self._kind(card), "dim"),
            ]
            yield Indented(Text("  ").join(part for part in parts if part), 2)
            yield from (Indented(text(line), 6) for line in rules)

    def _without_reminders(self, card: CardView) -> tuple[list[str], list[str]]:
        keywords = [line for line in card.text if any(line == k or line.startswith(f"{k} ") for k in card.keywords)]
        return [line.partition(" (")[0] for line in keywords], [line for line in card.text if line not in keywords]

    def _kind(self, card: CardView) -> str:
        words = [card.type or ""]
        for name, value in card.stats.items():
            if isinstance(value, str | tuple):
                listed = value if isinstance(value, str) else "/".join(value)
                words.append(listed if name in self.self_evident else f"{self.labels[name]} {listed}")
        return ", ".join(filter(None, words))
