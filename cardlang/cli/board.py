"""Draws a player's view on a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import groupby

from rich import box
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from ..runtime.for_tools import SHARED_TURNS, CardView, Option, PlayerView, Rulebook, TableView, View
from ..services.board_hints import BoardHints
from .card_words import CardWords, rules_of
from .layout import Flow, Indented, height_of, joined, text

_MOST_NAMED = 3  # of the cards in a player's pile, where room is short
_MOST_LISTED = 13  # of a pile's cards, where there is room
_NO_HINTS = BoardHints()
_LANES_IN_A_ROW = 3


class Detail(IntEnum):
    """Whose rules are spelt out. Each includes those before it."""

    OPTIONS = 0  # the cards that the options name, and the table's own in play
    CHOICES = 1  # all the cards in hand or on offer
    ALL = 2


class Board:
    def __init__(self, view: View, book: Rulebook, hints: BoardHints = _NO_HINTS) -> None:
        self.view = view
        self.book = book
        self.hints = hints
        self.words = CardWords(view, book)
        self.you = view.players[view.seat]
        self.seated = [*view.players[view.seat + 1 :], *view.players[: view.seat + 1]]
        options = list(view.decision.options) if view.decision else []
        self.named = {card for option in options for card in option.cards}
        self.numbered = {card for option in options for card in option.cards if f"#{card}" in option.label}

    def fitted(self, console: Console, rows: int, spare: int = 0) -> list[RenderableType]:
        """With as much detail as fits. Only the rules of cards in play give way to keep `spare` rows free."""
        for detail, room in ((Detail.ALL, rows - spare), (Detail.CHOICES, rows)):
            if height_of(parts := list(self.table(detail)), console) <= room:
                return parts
        return list(self.table(Detail.OPTIONS))

    def table(self, detail: Detail = Detail.ALL) -> Iterator[RenderableType]:
        """All that the player may know, without reminder text, and with only the top of a deep pile."""
        yield Rule(text(self._moment(), "bold"))
        if values := self._values(self.view.table):
            yield Indented(text(values, "cyan"), 0)
        for player in self.seated:
            yield from self._player(player, detail)
        yield from self._lanes(detail)
        yield from self._shared(detail)
        for name in filter(self._is_a_hand, self.you.zones):
            if pile := self.you.zones[name]:
                yield from self._cards(
                    pile, detail >= Detail.CHOICES, title=text(f"Your {self.book.zones[name].name}", "bold")
                )
        if self.view.stack:
            yield text("The stack, top first", "bold")
            yield from (Indented(text(item), 2) for item in reversed(self.view.stack))

    def totals(self) -> Text | None:
        """For when the players have scrolled out of sight."""
        totals = (("You" if p is self.you else p.name, self.words.numbers(p.stats)) for p in reversed(self.seated))
        parts = [f"{name}: {numbers}" for name, numbers in totals if numbers]
        return text(" · ".join([self.view.phase or "Before the game", *parts]), "cyan") if parts else None

    def in_order_of_the_hand(self, options: Sequence[Option]) -> list[int]:
        """The options' places. Those of one move that start with a card in hand are sorted as the hand is."""
        drawn: list[int | None] = []
        for name in filter(self._is_a_hand, self.you.zones):
            groups = self.words.groups(self.you.zones[name])
            wordy = [group for group in groups if rules_of(group[0])]
            plain = self.words.in_order_of_runs([group for group in groups if group not in wordy])
            drawn += (card.id for group in (*plain, *wordy) for card in group)
        held = [at for at, option in enumerate(options) if option.cards and option.cards[0] in drawn]
        order = list(range(len(options)))
        for move in {options[at].move for at in held}:
            places = [at for at in held if options[at].move == move]
            for place, at in zip(places, sorted(places, key=lambda at: drawn.index(options[at].cards[0])), strict=True):
                order[place] = at
        return order

    def every_zone(self) -> Iterator[RenderableType]:
        """Each card that the player knows, with all its text."""
        holders: list[tuple[str, PlayerView | TableView]] = [(f"{p.name}'s", p) for p in self.view.players]
        for whose, holder in [*holders, ("The", self.view.table)]:
            for name, pile in holder.zones.items():
                if known := [card for card in pile if card.name]:
                    yield text(f"{whose} {self.book.zones[name].name} ({len(known)} of {len(pile)} known)", "bold")
                    groups = self.words.groups(known)
                    if plain := [group for group in groups if not group[0].text]:
                        yield Flow(self.words.runs(plain))
                    for group in (group for group in groups if group[0].text):
                        yield Indented(self.words.heading(group, numbered=self.book.zones[name].in_play), 2)
                        yield from (Indented(text(line), 6) for line in group[0].text)

    def _moment(self) -> str:
        view = self.view
        is_in_a_turn = any(phase == view.phase for phase, _ in self.book.turn)
        is_somebodys = SHARED_TURNS not in self.book.policies and is_in_a_turn
        parts = [
            f"Round {view.round}" if view.round else "",
            f"Turn {view.turn}" if view.turn and is_in_a_turn else "",
            view.players[view.active].name if is_somebodys else "",
            view.phase or "before the game",
            f"play goes {view.direction}" if len({player.team for player in view.players}) > 2 else "",
        ]
        return " · ".join(filter(None, parts))

    def _values(self, holder: PlayerView | TableView, score: int | None = None) -> str:
        """A score that is simply one of a player's numbers is shown once, under that number's name."""
        words, stats, first = self.words, holder.stats, ""
        if score is not None and self.hints.score:
            stats = {self.hints.score: score, **stats}
        elif score is not None:
            first = f"score {score}"
        return ", ".join(
            filter(None, [first, words.numbers(stats), *words.values(stats), *words.statuses(holder.statuses)])
        )

    def _is_a_hand(self, name: str) -> bool:
        zone = self.book.zones[name]
        return zone.seen_by == "owner" and not zone.starts_with and not zone.in_play

    def _player(self, player: PlayerView, detail: Detail) -> Iterator[RenderableType]:
        zones, scores = self.book.zones, self.view.scores
        is_ally = player.team == self.you.team
        role = "you" if player is self.you else "teammate" if is_ally else "opponent"
        numbers = self._values(player, scores[player.seat] if scores else None)
        piles = []
        for zone, pile in player.zones.items():
            if pile and not zones[zone].in_play and not self._has_a_line(zone):
                peek = "" if player is self.you and self._is_a_hand(zone) else self._peek(zone, pile, detail)
                piles.append(text(f"{zones[zone].name} {len(pile)}{peek}", "dim"))
        name = text(f"{player.name} ({role})", "bold green" if is_ally else "bold red")
        yield Flow(piles, 0, joined("  ", name, text(numbers, "cyan")))
        for zone in player.zones:
            if self._has_a_line(zone) and not zones[zone].in_play:
                yield self._line(zone, player.zones[zone], detail, 2)
        in_play = [name for name in player.zones if zones[name].in_play and not zones[name].is_shared]
        for zone in (zone for zone in in_play if player.zones[zone] or zones[zone].kind):
            title = text(zones[zone].name, "underline") if len(in_play) > 1 else None
            yield from self._cards(player.zones[zone], detail == Detail.ALL, title=title, columns=2, in_play=True)

    def _has_a_line(self, name: str) -> bool:
        """Zones of a kind are compared with one another, so each is always there, and all look alike."""
        return bool(self.book.zones[name].kind) and not self._is_a_hand(name)

    def _line(self, name: str, pile: Sequence[CardView], detail: Detail, columns: int = 0) -> Flow:
        zones = self.book.zones
        width = max(len(zone.name) for zone in zones.values() if zone.kind == zones[name].kind)
        items = self._listed(pile, _MOST_LISTED if detail >= Detail.CHOICES else _MOST_NAMED)
        return Flow(items or [text("empty", "dim")], columns, text(zones[name].name.ljust(width), "bold"))

    def _listed(self, pile: Sequence[CardView], most: int) -> list[Text]:
        """From the bottom up. Unknown cards are only counted, and so are those under the last `most` items."""
        items: list[tuple[int, Text]] = []
        for is_known, run in groupby(pile, key=lambda card: bool(card.name)):
            cards = list(run)
            if is_known:
                items += ((1, self.words.heading([card], in_brief=True)) for card in cards)
            else:
                items.append((len(cards), text(f"{len(cards)} face down", "dim")))
        under = [text(f"{sum(count for count, _ in items[:-most])} more", "dim")] if items[:-most] else []
        return under + [item for _, item in items[-most:]]

    def _is_listed(self, name: str, detail: Detail) -> bool:
        """Whether a public pile shows more than its top."""
        return (
            detail >= Detail.CHOICES and name not in self.hints.discard_piles and self.book.zones[name].seen_by == "all"
        )

    def _peek(self, name: str, pile: Sequence[CardView], detail: Detail) -> str:
        """The cards of a pile that are known, or if it has many, the last that came to it."""
        known = [card.name for card in reversed(pile) if card.name]
        zone = self.book.zones[name]
        if not known:
            return ""
        if zone.seen_by == "nobody" and all(card.name for card in pile[-len(known) :]):
            more = ", …" if known[_MOST_NAMED:] else ""
            return f" (top: {', '.join(known[:_MOST_NAMED])}{more})"
        counted = [card if count == 1 else f"{card} ×{count}" for card, count in Counter(known).items()]
        if len(counted) <= (_MOST_LISTED if self._is_listed(name, detail) else _MOST_NAMED):
            return f" ({', '.join(counted)})"
        return f" (top: {known[0]})" if zone.seen_by == "all" else f" ({len(known)} known)"

    def _lanes(self, detail: Detail) -> Iterator[RenderableType]:
        """The shared zones in play stand side by side, with a row for each player's side."""
        lanes = [name for name, zone in self.book.zones.items() if zone.is_shared and zone.in_play]
        has_sides = any(player.zones[name] for player in self.seated for name in lanes)
        if not has_sides and not any(face.text for face in self.book.cards.values()):
            yield from (self._line(name, self.view.table.zones[name], detail) for name in lanes)
            return
        sides: list[tuple[str, PlayerView | TableView]] = [("", self.view.table)]
        sides += [("You" if player is self.you else player.name, player) for player in self.seated]
        for at in range(0, len(lanes), _LANES_IN_A_ROW):
            row = lanes[at : at + _LANES_IN_A_ROW]
            grid = Table(box=box.MINIMAL, show_edge=False, expand=True, pad_edge=False, border_style="dim")
            grid.add_column(no_wrap=True)
            for name in row:
                grid.add_column(text(self.book.zones[name].name), ratio=1, overflow="fold")
            for whose, side in sides:
                if any(side.zones[name] for name in row):
                    with_rules = detail == Detail.ALL or not whose
                    cells = [Group(*self._lane(side.zones[name], with_rules)) for name in row]
                    grid.add_row(text(whose, "green" if side is self.you else "red"), *cells, end_section=with_rules)
            yield grid

    def _lane(self, cards: Sequence[CardView], with_rules: bool) -> Iterator[RenderableType]:
        for group in self.words.groups(cards):
            heading = self.words.heading(group, numbered=self._needs_number(group), in_brief=True, is_paid=True)
            yield Indented(joined(": ", heading, text(" ".join(rules_of(group[0])) if with_rules else "")), 0)

    def _shared(self, detail: Detail) -> Iterator[RenderableType]:
        sizes, shown = [], list[RenderableType]()
        for name, pile in self.view.table.zones.items():
            zone = self.book.zones[name]
            if zone.in_play or not (pile or zone.kind):
                continue
            title = text(f"The {zone.name}", "bold")
            is_open = all(card.name for card in pile)
            if zone.kind:
                shown.append(self._line(name, pile, detail))
            elif is_open and (name in self.hints.on_offer or any(card.id in self.named for card in pile)):
                shown += self._cards(pile, detail >= Detail.CHOICES, title=title)
            elif is_open and len(pile) <= len(self.view.players):  # such as a trick, where order and owners matter
                shown += self._in_order(pile, title, detail)
            elif self._is_listed(name, detail) and any(card.name for card in pile):
                shown.append(Flow(self._listed(pile, _MOST_LISTED), 0, joined(" ", title, text("(top last)", "dim"))))
            elif is_open:
                top = self.words.heading([pile[-1]], in_brief=True)
                shown.append(Indented(joined("  ", title, text(f"{len(pile)} cards, on top:", "dim"), top), 0))
            else:
                sizes.append(text(f"{zone.name} {len(pile)}{self._peek(name, pile, detail)}", "dim"))
        if sizes:
            yield Flow(sizes, 0, text("Other piles" if "table" in self.book.zones else "The table", "bold"))
        yield from shown

    def _in_order(self, pile: Sequence[CardView], title: Text, detail: Detail) -> Iterator[RenderableType]:
        items, names = [], [player.name for player in self.view.players]
        for card in pile:
            whose = "" if card.owner is None else "you" if card.owner == self.view.seat else names[card.owner]
            heading = self.words.heading([card], in_brief=True)
            rules = " ".join(rules_of(card)) if detail == Detail.ALL or len(pile) == 1 else ""
            items.append(joined(" ", heading, text(f"({whose})" if whose else "", "dim"), text(rules)))
        yield Flow(items, 0, joined(" ", title, text("(top last)" if pile[1:] else "", "dim")))

    def _needs_number(self, group: Sequence[CardView]) -> bool:
        """Options tell cards of one name apart by their numbers."""
        return self.words.is_a_host(group[0]) or any(card.id in self.numbered for card in group)

    def _cards(
        self,
        cards: Sequence[CardView],
        with_rules: bool,
        *,
        title: Text | None,
        columns: int = 0,
        in_play: bool = False,
    ) -> Iterator[RenderableType]:
        """A card whose rules are shown has a line of its own, and the others share lines."""
        groups = self.words.groups(cards)
        wordy = [group for group in groups if rules_of(group[0])]
        if not with_rules:
            wordy = [group for group in wordy if not in_play and any(card.id in self.named for card in group)]
        brief = [group for group in groups if group not in wordy]
        if in_play or (not with_rules and any(group[0].text for group in brief)):
            items = [
                self.words.heading(group, numbered=self._needs_number(group), in_brief=not with_rules, is_paid=in_play)
                for group in brief
            ]
        else:
            items = self.words.runs(brief)
        yield Flow(items, columns, title)
        for group in wordy:
            heading = self.words.heading(group, numbered=self._needs_number(group))
            yield Indented(joined("  ", heading, text(" ".join(rules_of(group[0])))), columns + (2 if title else 0))
