"""A scenario's game: its starting position, and the cards that its lines name."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

from ..compiler.ir.declarations import Scenario, Step
from ..project import Build
from ..runtime import dealing, driver, faces, likeness, narration, room, turns, zones
from ..runtime.definitions import Said
from ..runtime.marks import LABEL, TOKEN
from ..runtime.state import NOTHING, Question, State

FILLER_CARDS = 30
DEFAULT_TURN = 4


class Failure(Exception):
    """The scenario does not hold."""


def whereabouts(g: State, card: int) -> str:
    name, zone = narration.name_of(g, narration.ALL_SEEING, card), g.zone[card]
    return f"{name} in {g.face[g.controller[card]].name}'s {zone}" if zone else name


def only_one(g: State, cards: Sequence[int], name: str) -> int:
    kinds = likeness.distinct(g, g.controller[cards[0]], cards) if cards else []
    if not kinds:
        raise Failure(f'there is no "{name}" to be found')
    if len(kinds) > 1:
        raise several(g, name, kinds)
    return kinds[0]


def several(g: State, name: str, cards: Sequence[int]) -> Failure:
    return Failure(
        f'"{name}" could mean several different cards: {"; ".join(whereabouts(g, card) for card in cards)}\n'
        f'say which, as in: your "{name}", or "{name}" in your hand; or place it as: "{name}" as first'
    )


class Scene:
    def __init__(self, build: Build, scenario: Scenario) -> None:
        self.build = build
        self.scenario = scenario
        build.modules["scenarios"].__dict__["only_one"] = only_one
        self.g = g = dealing.empty_table(build.rules._table(scenario.mode, scenario.settings))
        self.labelled: dict[object, int] = {}
        g.stepwise = True
        g.random = scenario.seed
        for player in g.table.players:
            # By default nobody is in the opening turns, where a game's rules may differ.
            g.mark(player, "turns", scenario.turn - (player > 1) if scenario.turn else DEFAULT_TURN)
        turns.go_first(g, NOTHING, 1)
        g.turn = sum(g.marks[player].get("turns", 0) for player in g.table.players)
        g.part = g.book.scenario_start
        g.phase = g.book.turn[g.part][0]

    def _place_cards(self) -> None:
        g, placements = self.g, self.scenario.placements
        for player in g.table.players:
            if not any(p.player == player and p.zone.holds_deck and p.exact for p in placements):
                for _ in range(FILLER_CARDS):
                    zones.add_card(g, g.table.filler, player, g.book.deck_zone, player)
        for placement in placements:
            # A pile that nobody sees is listed from the top.
            for card, label, face_down in placement.cards[:: -1 if placement.zone.seen_by == "nobody" else 1]:
                face = g.book.cards[card.key] if card else g.table.filler
                if placement.zone.room and not room.has_room(
                    g, g.number(face, NOTHING, NOTHING, "", 0), placement.zone.key, placement.player
                ):
                    raise Failure(f"there is no room for {face.name} in {placement.span.text}")
                placed = zones.add_card(g, face, placement.player, placement.zone.key, placement.player)
                g.mark(placed, TOKEN, face.token)
                if face_down:
                    faces.turn_face_down(g, NOTHING, NOTHING, placed)
                    g.known[placed] = 1 << placement.player
                if label:
                    self.labelled[label] = placed
                    g.mark(placed, LABEL, label.name)  # so that it is never merged with a twin

    def begin(self) -> None:
        g = self.g
        self._place_cards()
        # The agenda runs from its end.
        g.agenda += [(turns.run_turns, (g.part,)), (_forget_the_setting_up, ()), (self._given, ())]
        g.agenda.append((g.book.scenario_setup, (1,)))
        driver.run(g)

    def _given(self, g: State) -> bool:
        return bool(self.evaluate(self.scenario))

    def evaluate(self, what: Scenario | Step) -> Any:
        name, _ = self.build.output.package.symbols[what]
        labels = [self.follow(self.labelled[label]) for label in self.scenario.labels]
        return getattr(self.build.modules["scenarios"], name)(self.g, 1, *labels)

    def follow(self, card: int) -> int:
        while card in self.g.became:
            card = self.g.became[card][0]
        return card or NOTHING

    def rehearsal(self) -> Scene:
        twin = copy.copy(self)
        twin.g = self.g.copy()
        return twin

    @property
    def question(self) -> Question:
        if self.g.question is None:
            raise Failure("the game is over")
        return self.g.question

    def answer(self, option: Said) -> None:
        driver.answer(self.g, option)

    def drift(self, option: Said) -> None:
        """An answer that the scenario did not write is no decision, so a loop that everyone passes through ends."""
        self.g.question, self.g.answer = None, option
        driver.run(self.g)

    def options(self) -> list[str]:
        _, player, options, _, _ = self.question
        labels = narration.option_labels(self.g, narration.ALL_SEEING, options)
        return [f"{self.g.face[player].name}: {label}" for label in labels]


def _forget_the_setting_up(g: State) -> bool:
    g.waiting, g.this_turn, g.uses, g.log = (), {}, {}, None
    g.cache = {}
    g.turn_start = len(g.face)
    return False
