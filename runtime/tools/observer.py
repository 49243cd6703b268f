"""Tells a tool what happens in a game. With no observer, a game pays one test at each point that could tell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from ..games.game import Game
from ..kernel.state import State
from ..kernel.zones import Place
from ..model.abilities import Effect, Face, Grant
from ..model.rulebook import Said
from ..turns.actions import USE
from ..turns.setup import Start
from .position import Position

CARRIED_OUT = "(effect)"  # as the label of what a card does when it is played


class BlindDraw(NamedTuple):
    """The top card of a shuffled pile, which nobody had seen, and so was as likely to be any of the `unseen`."""

    seat: int
    card: str
    unseen: Mapping[str, int]  # with the card itself
    size: int  # of the pile
    full_size: int  # the most that the pile has held
    zone: str
    is_shared: bool = False  # the pile is the table's, and the card went straight to that seat
    turn: int = 0


class Observer:
    """Override what you need. Seats count from 0, and a card is its key. Copies and samples tell nothing."""

    def turn_began(self, seat: int) -> None: ...

    def wants_position(self, turn: int) -> bool:
        return False

    def position_reached(self, position: Position) -> None:
        """As a turn begins, if `wants_position` says so. It is a copy, in which nothing is hidden."""

    def ability_fired(self, card: str, label: str) -> None:
        """A trigger resolved, a replacement applied, an action was used, or a card's effect was carried out."""

    def drew_blind(self, draw: BlindDraw) -> None:
        """Those from the table's piles are told as the observing ends, and only if a player got the card."""

    def card_drawn(self, seat: int, card: str) -> None:
        """A card of that seat's deck came to hand or into play, or one of the table's came to that seat's.

        This and the next are told as the observing ends.
        """

    def card_played(self, seat: int, card: str) -> None:
        """It was face up in play, or on its way there, or its effect was carried out.

        One that has no effect and never stays in play is played by any move that is made with it.
        """


@contextmanager
def observed(start: Start, observer: Observer) -> Iterator[Game]:
    """The game that `start` begins, observed from before its first shuffle."""
    g = start.begin(lambda g: _Reporter(g, observer))
    reporter = g.watcher or g.muted
    yield Game(g, start)
    assert isinstance(reporter, _Reporter)
    g.watcher = g.muted = None
    reporter.tell_shared_draws()
    for card in start.layout.all_cards():
        is_shared = start.layout.owner[card] == g.table.itself
        (reporter.follow_shared if is_shared else reporter.follow)(card, start.layout.face[card].key)


class _Reporter:
    def __init__(self, g: State, observer: Observer) -> None:
        self._g = g
        self._observer = observer
        self._moved_with: set[int] = set()
        self._carried_out: set[int] = set()
        self._shuffled: set[Place] = set()
        self._full_size: Counter[Place] = Counter()
        self._from_top: dict[int, int] = {}  # cards that were taken by their place, each with the effect that did it
        self._shared_draws: dict[int, BlindDraw] = {}

    def turn_began(self, player: int) -> None:
        self._observer.turn_began(player - 1)
        if self._observer.wants_position(self._g.turn):
            self._observer.position_reached(Position(self._g.copy()))

    def move_made(self, option: Said) -> None:
        if option[0] is USE:
            _, card, _, action, arguments = option
            self.fired(card, action.label(arguments))
        else:
            self._moved_with.update(option[at] for at in option[0].things)

    def picked_for_move(self, cards: Sequence[int]) -> None:
        self._moved_with.update(cards)

    def carried_out(self, card: int) -> None:
        self._carried_out.add(card)
        self.fired(card, CARRIED_OUT)

    def fired(self, card: int, label: str) -> None:
        self._observer.ability_fired(self._g.printed(card).key, label)

    def shuffled(self, zone: str, player: int) -> None:
        if self._g.book.zones[zone].seen_by == "nobody":
            self._shuffled.add((zone, player))

    def taken_from_top(self, cards: Sequence[int], count: int) -> None:
        """A search that ends on the top card does so because of what that card is, so only a whole pile counts."""
        g = self._g
        if cards and count > 0 and g.zone[cards[-1]] and cards == g.piles[g.zone[cards[-1]]][g.controller[cards[-1]]]:
            self._from_top.update(dict.fromkeys(cards[-count:], g.following[0]))

    def leaving(self, card: int) -> None:
        g = self._g
        place = zone, player = g.zone[card], g.controller[card]
        self._full_size[place] = max(self._full_size[place], len(g.piles[zone][player]))
        if draw := self._blind_draw(card):
            if player == g.table.itself:
                self._shared_draws[card] = draw
            else:
                self._observer.drew_blind(draw)

    def showing(self, card: int) -> None:
        """A card counts at first sight, as whether it then leaves may depend on what it turns out to be.

        One of the table's does not count at all then, as so may who gets it.
        """
        if self._g.controller[card] != self._g.table.itself and (draw := self._blind_draw(card)):
            self._observer.drew_blind(draw)

    def _blind_draw(self, card: int) -> BlindDraw | None:
        g = self._g
        place = zone, player = g.zone[card], g.controller[card]
        if g.known[card] or place not in self._shuffled or self._from_top.get(card) != g.following[0]:
            return None
        pile = g.piles[zone][player]
        if pile[-1:] != (card,):
            return None
        unseen = Counter(g.face[other].key for other in pile if not g.known[other])
        full_size = max(self._full_size[place], len(pile))
        return BlindDraw(player - 1, g.face[card].key, unseen, len(pile), full_size, zone, turn=g.turn)

    def _numbers_of(self, card: int) -> Iterator[int]:
        while card:
            yield card
            card = self._g.became[card][0] if card in self._g.became else 0

    def tell_shared_draws(self) -> None:
        g, table = self._g, self._g.table
        for card, draw in self._shared_draws.items():
            for later in islice(self._numbers_of(card), 1, 2):
                if g.controller[later] in table.players:
                    self._observer.drew_blind(draw._replace(seat=g.controller[later] - 1, is_shared=True))

    def _is_played_outside_play(self, card: int) -> bool:
        g, face = self._g, self._g.printed(card)
        if card in self._carried_out or (g.zone[card] in g.book.advanced_to and card not in g.true_face):
            return True
        return card in self._moved_with and not face.effects and face.type not in g.book.lasting_types

    def follow_shared(self, card: int, key: str) -> None:
        """It counts for each player who has had it."""
        g, table = self._g, self._g.table
        for number in self._numbers_of(card):
            zone, player = g.zone[number], g.controller[number]
            if player in table.players:
                in_play = zone in table.play_zones
                is_played = number not in g.true_face if in_play else self._is_played_outside_play(number)
                if is_played or in_play or zone in table.hands:
                    self._observer.card_drawn(player - 1, key)
                if is_played:
                    self._observer.card_played(player - 1, key)

    def follow(self, card: int, key: str) -> None:
        """Goes through all the numbers that a card has had, one for each zone that it went to."""
        g = self._g
        seat, home, play = g.owner[card] - 1, g.zone[card], g.table.play_zones
        is_drawn = is_played = False
        while card:
            zone = g.zone[card]
            later = g.became[card][0] if card in g.became else 0
            if zone in play:
                # A setup may conceal a card where it lies, before anyone has acted.
                is_played |= card not in g.true_face and not (zone == home == g.zone[later])
            else:
                is_played |= self._is_played_outside_play(card)
            is_drawn |= is_played or zone in play or (zone != home and zone in g.table.hands)
            card = later
        if is_drawn:
            self._observer.card_drawn(seat, key)
        if is_played:
            self._observer.card_played(seat, key)


class Firing(NamedTuple):
    """An ability that may be fired."""

    words: str
    label: str  # as `ability_fired` gives it
    is_given: bool = False  # to other cards, under whose keys it is then fired


def firing_abilities(face: Face) -> Iterator[Firing]:
    for bundle, arguments in face.bundles:
        for ability in bundle.abilities:
            if isinstance(ability, Effect) and not ability.is_deadline:
                label = ability.label(arguments)
                yield Firing(face.labels.get(ability) or label, label if ability.hook else CARRIED_OUT)
            for given in ability.bundle.abilities if isinstance(ability, Grant) else ():
                # A keyword with a number has a label for each number, so which to look for is not known.
                if isinstance(given, Effect) and given.hook and not given.gaps and not given.is_deadline:
                    yield Firing(given.text, given.text, is_given=True)
