"""A scenario's starting position, and the compiled functions that find the cards which its lines name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..compiler.ir.scenarios import Scenario, Step
from ..project import Build
from ..runtime.for_tools import USE, Stage

FILLER_CARDS = 30
DEFAULT_TURN = 4


class Scene:
    def __init__(self, build: Build, scenario: Scenario) -> None:
        self._build = build
        self._scenario = scenario
        self._table = build.rules.catalog.table(scenario.mode, scenario.settings, scenario.seats)
        self._labelled: list[int] = []

    def empty_stage(self) -> Stage:
        # By default nobody is in the opening turns, where a game's rules may differ.
        turn = self._scenario.turn
        is_shared = self._table.shares_turns
        taken = [turn - (player > 1 and not is_shared) if turn else DEFAULT_TURN for player in self._table.players]
        return Stage.empty(self._table, self._scenario.seed, taken, self._scenario.round, self._scenario.stage)

    def lay_out(self, stage: Stage) -> None:
        placements, placed = self._scenario.placements, {}
        table, book = self._table, self._table.book
        for holder in (seat + 1 for seat in table.deck_seats):
            if not any((p.player or table.itself) == holder and p.zone.holds_deck and p.exact for p in placements):
                stage.fill(book.shared_deck_zone if holder == table.itself else book.deck_zone, holder, FILLER_CARDS)
        for each in placements:
            # A pile that nobody sees is listed from the top.
            for card, label, face_down in each.cards[:: -1 if each.zone.seen_by == "nobody" else 1]:
                key, name = card.key if card else None, label.name if label else ""
                holder = each.player or table.itself
                placed[label] = stage.place(key, each.zone.key, holder, face_down, name, each.span.text)
        self._labelled = [placed[label] for label in self._scenario.labels]
        stage.begin(self._compiled("scenarios", self._scenario), self._labelled)

    def evaluate(self, stage: Stage, step: Step) -> Any:
        return stage.evaluate(self._compiled("scenarios", step), self._labelled)

    def moves_of(self, step: Step) -> list[object]:
        return [USE if move.native else self._compiled("game", move) for move in step.moves]

    def _compiled(self, module: str, what: object) -> Callable[..., Any]:
        name = self._build.output.name_of(what)
        return getattr(self._build.modules[module], name)  # type: ignore[no-any-return]
