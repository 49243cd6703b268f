"""A game that is laid out by hand and stops at every step, forced or not, as a scenario needs.

It sees everything. Players and cards are the numbers that compiled code uses: the first player is 1.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from ..choices import likeness, picks
from ..choices.values import OPTIONS
from ..effects import faces, keyword_changes, room
from ..kernel import decisions, driver, events, stack, zones
from ..kernel.state import State
from ..kernel.table import NOTHING, Table
from ..knowledge import narration
from ..knowledge.narration import ALL_SEEING
from ..model.abilities import Handler
from ..model.marks import LABEL, TOKEN, UNDER_WAY
from ..model.rulebook import Said
from ..payment import terms
from ..turns import actions, guises, order, rounds, setup

_NUMBERED = (picks.MODE, picks.SHARE, OPTIONS["number"], terms.USUAL, terms.ALTERNATIVE)


class Failure(Exception):
    """What is staged does not hold."""


class Offer:
    """An option, and the ways in which it can be named."""

    def __init__(self, g: State, option: Said) -> None:
        self._g, self._option = g, option
        self.move, *self.values = option  # a move is the object that compiled code declares
        self.cards: list[int] = [option[at] for at in self.move.things]
        self.key: str = self.move.key
        self.is_yes = option is decisions.YES
        self.is_enough = option is decisions.DONE  # it ends a choice in which something has been picked
        self.is_range = self.move is picks.BETWEEN

    def is_one_of(self, moves: Collection[Any]) -> bool:
        is_either = isinstance(self.move, guises.EitherWay)
        return self.move in moves or (is_either and any(move.key == self.key for move in moves))

    def is_word(self, word: object) -> bool:
        return bool(word == (self.values[0] if self.move is OPTIONS["value"] else self.key))

    def is_number(self, number: int) -> bool:
        """A number or a share is itself; anything else that a number can pick goes by its place in the list."""
        if self.is_range:
            return bool(self.values[0] <= number <= self.values[1])
        if self.move is OPTIONS["value"] and self.values[0].isdigit():
            return bool(self.values[0] == str(number))
        if self.move in _NUMBERED:
            return bool(self.values[0] == number)
        return self.move in OPTIONS.values() and self.values[1] == number

    def is_any_of(self, cards: Sequence[object]) -> bool:
        """Whether it names one of these cards, or names of cards."""
        if self.move is OPTIONS["card name"] or self.move is OPTIONS["place"]:
            return self.values[0] in cards
        named = self.values[0] if self.move is OPTIONS["things"] else self.cards
        return any(_latest(self._g, card) in cards for card in named)

    def is_action(self, which: object) -> bool:
        """By the action's name, or its place among those of its card."""
        card, _, action, _ = self.values
        if isinstance(which, str):
            return bool(action.name.casefold() == which.casefold())
        return [instance[0] for instance in actions.available(self._g) if instance[3] == card].index(
            action
        ) + 1 == which


class Question(NamedTuple):
    kind: str
    player: int
    offers: list[Offer]
    prompt: str
    source: int  # the card that asks, if any


class Stage:
    def __init__(self, g: State) -> None:
        self._g = g

    @staticmethod
    def empty(
        table: Table, seed: int, turns_taken: Sequence[int], round_number: int, stage: int | None = None
    ) -> Stage:
        """In the first player's turn, at the point where the rules start a scenario."""
        g = setup.empty_table(table)
        g.stepwise, g.random = True, seed
        for player, turns in zip(table.players, turns_taken, strict=True):
            g.mark(player, "turns", turns)
        order.go_first(g, NOTHING, 1)
        g.turn = turns_taken[0] if table.shares_turns else sum(turns_taken)
        if g.book.stages:
            g.stage = g.book.scenario_stage if stage is None else stage
            rounds_now = g.book.stages[g.stage]
            g.round, g.phase = round_number, rounds_now.round[rounds_now.scenario_start][0]
            g.mark(1, UNDER_WAY, True)
        else:
            g.part, g.stays = g.book.scenario_start, False
            g.phase = g.book.turn[g.part][0]
        return Stage(g)

    def fill(self, zone: str, player: int, count: int) -> None:
        for _ in range(count):
            zones.add_card(self._g, self._g.table.filler, player, zone, player)

    def place(self, key: str | None, zone: str, player: int, face_down: bool, label: str, where: str) -> int:
        """With no key, a card of no type. One with a label is never merged with a twin."""
        g = self._g
        face = g.book.cards[key] if key else g.table.filler
        if zone in g.table.limited_zones and not room.has_room(
            g, g.number(face, NOTHING, NOTHING, "", 0), zone, player
        ):
            raise Failure(f"there is no room for {face.name} in {where}")
        card = zones.add_card(g, face, player, zone, player)
        g.mark(card, TOKEN, face.token)
        if face_down:
            faces.turn_face_down(g, NOTHING, NOTHING, card)
            g.known[card] = 1 << player
        g.mark(card, LABEL, label)
        return card

    def begin(self, given: Handler, cards: Sequence[int]) -> None:
        """Runs the rules' setup for scenarios and then `given`, forgets that they ran, and goes on with the turn."""
        g, stages = self._g, self._g.book.stages
        steps = [
            (g.book.scenario_setup, (1,)),
            (_evaluate, (given, cards)),
            (_forget, ()),
            (rounds.run_rounds, (stages[g.stage].scenario_start,)) if stages else (order.run_turns, (g.part,)),
        ]
        g.agenda += reversed(steps)  # type: ignore[arg-type]
        driver.run(g)

    def evaluate(self, compiled: Handler, cards: Sequence[int]) -> Any:
        """Calls a scenario's function for the first player, with these cards as they now are."""
        return _evaluate(self._g, compiled, cards)

    def copy(self) -> Stage:
        return Stage(self._g.copy())

    @property
    def over(self) -> bool:
        return self._g.question is None

    @property
    def question(self) -> Question:
        if self._g.question is None:
            raise Failure("the game is over")
        kind, player, options, prompt, source = self._g.question
        return Question(kind, player, [Offer(self._g, option) for option in options], prompt, source)

    def answer(self, offer: Offer) -> None:
        driver.run(self._g, offer._option)

    def drift(self, offer: Offer) -> None:
        """An answer that is no decision, so that a loop which everyone passes through ends."""
        self._g.take(offer._option)
        driver.run(self._g)

    @property
    def turn(self) -> int:
        return self._g.turn

    @property
    def round(self) -> int:
        return self._g.round

    @property
    def must_move(self) -> bool:
        """Whether the rules have offered moves with no pass."""
        return self.question.kind == decisions.MOVE and not self._g.offered[2]

    @property
    def is_at_a_choice_of_the_rules(self) -> bool:
        """Whether a player is asked something secret, or between turns, by no card: the game may have no moves."""
        g, question = self._g, self.question
        is_apart = bool(g.secrecy and g.secrecy.player) or g.part < 0
        return question.kind == decisions.CHOICE and not question.source and is_apart and self.is_settled()

    @property
    def is_endless(self) -> bool:
        return self._g.endless

    @property
    def is_past_opening(self) -> bool:
        """Whether this turn has reached the point where a scenario starts."""
        return self._g.part >= self._g.book.scenario_start or self._g.part < 0

    def is_settled(self) -> bool:
        """Whether nothing is on the stack, or on its way there."""
        g = self._g
        if g.held:
            g = g.copy()
            events.end_declaration(g)
        return not g.waiting and stack.stack_is_empty(self._g)

    def name(self, thing: int) -> str:
        return self._g.face[thing].name

    def whereabouts(self, card: int) -> str:
        g = self._g
        name = narration.name_of(g, ALL_SEEING, card)
        whose = "the" if g.controller[card] == g.table.itself else f"{self.name(g.controller[card])}'s"
        return f"{name} in {whose} {g.zone[card]}" if g.zone[card] else name

    def ending(self) -> str:
        """Who has won, in words."""
        if self._g.winners is None:
            return "the game is not over"
        return f"the game was won by {' and '.join(map(self.name, self._g.winners)) or 'nobody'}"

    def ambiguity(self, cards: Sequence[int], name: str = "") -> Failure:
        name = name or self.name(cards[0])
        return Failure(
            f'"{name}" could mean several different cards: {"; ".join(map(self.whereabouts, cards))}\n'
            f'say which, as in: your "{name}", or "{name}" in your hand; or place it as: "{name}" as first'
        )

    def labels(self) -> list[str]:
        """Of the options, if there are any."""
        _, player, options, _, _ = self._g.question or ("", NOTHING, [], "", NOTHING)
        return [f"{self.name(player)}: {label}" for label in narration.option_labels(self._g, ALL_SEEING, options)]

    def log(self) -> list[str]:
        return narration.log_lines(self._g, ALL_SEEING)


def only_one(g: State, cards: Sequence[int], name: str) -> int:
    """The card that a scenario means by a name."""
    kinds = likeness.distinct(g, g.controller[cards[0]], cards) if cards else []
    if not kinds:
        raise Failure(f'there is no "{name}" to be found')
    if len(kinds) > 1:
        raise Stage(g).ambiguity(kinds, name)
    return kinds[0]


def _latest(g: State, card: int) -> int:
    while card in g.became:
        card = g.became[card][0]
    return card


def _evaluate(g: State, compiled: Handler, cards: Sequence[int]) -> Any:
    return compiled(g, 1, *(_latest(g, card) for card in cards))


def _forget(g: State) -> None:
    if g.book.watched_keywords:
        keyword_changes.notice_keywords(g, g.active)
    g.waiting, g.this_turn, g.uses, g.log, g.cache = (), {}, {}, None, {}
    g.turn_start = len(g.face)
