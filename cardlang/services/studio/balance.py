"""The studio's last simulation and last tuning, from which a game can be watched or a change accepted."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pydantic

from ... import files
from ...progress import Progress
from ...project import Build
from ...runtime.errors import GameError
from .. import tuning
from ..simulation import Question, Run, Simulation

Data = dict[str, Any]
_OF_A_CARD = {"name", "verdict", "impact", "impact_interval", "is_settled"}
_MOST_GAMES = 100_000


class Asked(pydantic.BaseModel, extra="forbid"):
    """It names no file and no player, so nothing outside the folder is read or imported."""

    budget: int = pydantic.Field(Question.budget, ge=1, le=_MOST_GAMES)
    mode: str | None = None
    seats: int | None = None

    def question(self, top: Path, build: Build) -> Question:
        name = build.rules.name
        game, paths = (name, [str(top)]) if name in files.shipped_games() else (str(top), [])
        return Question(game, paths, mode=self.mode, seats=self.seats, budget=self.budget)


class Balance:
    def __init__(self) -> None:
        self.report = ""
        self._run: Run | None = None
        self._proposals: list[tuning.Proposal] = []

    def simulate(self, question: Question, progress: Progress) -> Data:
        simulation = Simulation(question)
        self._run = run = simulation.run(progress)
        self.report, results = simulation.page(run), run.results
        cards = [card for card in results.cards if card.own] or results.cards
        return {
            "games": results.games,
            "endedBy": results.ended_by,
            "margin": results.margin,
            "findings": [finding.model_dump() for finding in results.findings],
            "cards": [card.model_dump(include=_OF_A_CARD) for card in cards],
        }

    def game_that_shows(self, finding: int) -> str:
        """As it is saved."""
        findings = self._run.results.findings[finding:] if self._run else []
        if not (self._run and findings and (saved := self._run.saved_game(findings[0]))):
            raise GameError("that game is from an earlier run")
        return saved

    def tune(self, question: Question, cards: list[str], pins: list[str], progress: Progress) -> Data:
        progress.note("Trying other numbers, with fresh games for each. This takes a few minutes.")
        tuned = tuning.Tuning(question, cards=cards, pins=pins).run(progress)
        self._proposals = tuned.proposals
        return tuned.model_dump(include={"games", "was_cancelled", "proposals", "left", "decks"})

    def accept(self, diff: str) -> None:
        """By what it changes, so that a page which shows an earlier tuning cannot accept another proposal."""
        chosen = [proposal for proposal in self._proposals if proposal.diff == diff]
        if not chosen:
            raise GameError("that proposal is from an earlier run")
        tuning.apply(*chosen[:1])
