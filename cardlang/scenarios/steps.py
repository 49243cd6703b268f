"""Plays a scenario's steps. Between them everyone passes, and what a scenario may leave out settles itself."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

from ..compiler import ir
from ..compiler.ir.scenarios import Scenario, Step
from ..compiler.ir.types import A_PLAYER
from ..compiler.text.prose import Prose
from ..project import Build
from ..runtime.for_tools import CHOICE, MOVE, ORDER, PAYMENT, Failure, Offer, Stage
from .scene import Scene

_WHY_NOT = "it may cost too much, lack a target, be forbidden, or not be due at this point of the turn"


class Player:
    def __init__(self, build: Build, scenario: Scenario) -> None:
        self.scene = Scene(build, scenario)
        self.stage = self.scene.empty_stage()
        self.steps = deque(scenario.steps)
        self.step: Step | None = None
        self.offered: dict[str, None] = {}

    def play(self) -> None:
        self.scene.lay_out(self.stage)
        tests = ir.walk(*(step.condition for step in self.steps if step.condition))
        expects_an_end = any(ir.is_operation(test, "game is a draw", "game is over") for test in tests)
        while self.steps:
            self._next_step()
        if self.stage.is_endless and not expects_an_end:
            raise Failure('the game would not stop\nif that is meant, add "expect the game is a draw"')

    def _next_step(self) -> None:
        self.step = step = self.steps.popleft()
        self.offered = {}
        others = []
        while self.steps and self.steps[0].is_alternative:
            others.append(self.steps.popleft())
        if not others:
            self._take(step)
        elif step.kind == "cannot":
            self._deny_both(step, others)
        else:
            self._take_either(step, others)

    def _is_asked(self, step: Step) -> bool:
        """Whether the open question is one that a "choose" or "pay with" step is for."""
        kind, player, offers, _, _ = self.stage.question
        if player != step.player or step.kind in ("pass", "cannot pass"):
            return False
        if step.kind == "pay":
            return kind == PAYMENT
        return kind in (CHOICE, ORDER) and (
            not _left_out(kind, offers) or bool(self._matching_answers(self.stage, step))
        )

    def _take_either(self, move: Step, answers: list[Step]) -> None:
        readings = [answers, [move]] if self._is_asked(answers[0]) else [[move], answers]
        start, failures = self.stage, []
        for steps in readings:
            self.stage = start.copy()
            try:
                for step in steps:
                    self._take(step)
                return
            except Failure as failure:
                failures.append((failure, self.stage, dict(self.offered)))
        first, self.stage, self.offered = failures[0]
        raise first

    def _deny_both(self, move: Step, answers: list[Step]) -> None:
        is_asked = self._is_asked(answers[0])
        if not is_asked:
            self._cannot(move)
        for step in answers:
            if is_asked or step.kind == "cannot pass":
                self._take(step)
                continue
            found = []
            with suppress(Failure):  # no choice need come up
                found = self._reach_choice(self.stage.copy(), step)
            if found:
                raise Failure("that is one of the options")

    def _take(self, step: Step) -> None:
        handlers: dict[str, Callable[[Step], None]] = {
            "move": self._move,
            "cannot": self._cannot,
            "choose": self._choose,
            "cannot choose": self._cannot_choose,
            "pay": self._pay,
            "expect": self._expect,
            "end turn": self._end_turn,
            "pass": self._pass,
            "cannot pass": self._cannot_pass,
        }
        handlers[step.kind](step)

    def go_on(self, stage: Stage, *, any_choice: bool = False) -> None:
        """Passes, or settles a question that a scenario may leave out."""
        kind, player, offers, prompt, source = stage.question
        if stage.must_move and len(offers) > 1 and not any_choice:
            self.offered = dict.fromkeys(stage.labels())
            raise Failure(f"{stage.name(player)} must make a move first\nadd a line that says which")
        if kind == MOVE:
            stage.drift(offers[-1])
        elif answer := offers[0] if any_choice else _left_out(kind, offers):
            stage.drift(answer)
        else:
            self.offered = dict.fromkeys(stage.labels())
            asker = f"{stage.whereabouts(source)} asks: " if source else ""
            raise Failure(f'{stage.name(player)} has a choice to make first. {asker}{prompt}\nadd a "choose" line')

    def _finish_the_last_move(self, stage: Stage) -> None:
        """Its last answer may end the turn, and a step is about the turn that is then under way."""
        turn = stage.turn
        while not stage.over and stage.turn == turn and stage.question.kind != MOVE:
            self.go_on(stage)

    def _require_cards(self, step: Step) -> None:
        """A step about a card that is not there would always, or never, hold."""
        for cards, written in zip(self.scene.evaluate(self.stage, step), step.cards, strict=True):
            if written.type.kind == "thing" and not any(cards):
                raise Failure(f"there is no {Prose().say(written)} to be found")

    def _matching_moves(self, stage: Stage, step: Step) -> list[Offer]:
        kind, player, offers, _, _ = stage.question
        if kind != MOVE or player != step.player:
            return []
        self.offered.update(dict.fromkeys(stage.labels()[: None if stage.must_move else -1]))
        moves, named = self.scene.moves_of(step), self.scene.evaluate(stage, step)
        return [
            offer
            for offer in offers
            if offer.is_one_of(moves)
            and all(value in cards for value, cards in zip(offer.values, named, strict=False))
            and (step.answer is None or offer.is_action(step.answer))
        ]

    def _move(self, step: Step) -> None:
        self._finish_the_last_move(self.stage)
        stage, start = self.stage, self.stage.copy()
        while not (found := self._matching_moves(stage, step)):
            if stage.must_move and stage.question.player == step.player and len(stage.question.offers) > 1:
                self._require_cards(step)
                raise Failure(f"this move is not offered\n{_WHY_NOT}")
            self.go_on(stage)
            if stage.turn != start.turn or stage.over:
                self.stage = start
                self._require_cards(step)
                self.offered = self.offered or {"nothing": None}
                ended = "game" if stage.over else "turn"
                raise Failure(f"this move was not offered before the {ended} ended\n{_WHY_NOT}")
        if len(found) > 1:
            for at in range(len(step.cards)):
                if len(cards := list(dict.fromkeys(offer.values[at] for offer in found))) > 1:
                    raise stage.ambiguity(cards)
            raise Failure('this could mean several moves; for one of a card\'s actions, add ", action 2" or its name')
        stage.answer(found[0])

    def _cannot(self, step: Step) -> None:
        stage = self.stage.copy()
        while stage.question.kind != MOVE:
            self.go_on(stage)
        self._require_cards(step)
        turn = stage.turn
        while not stage.over and stage.turn == turn:
            if self._matching_moves(stage, step):
                raise Failure("this move is offered")
            if stage.must_move and stage.question.player == step.player:
                return
            self.go_on(stage, any_choice=True)

    def _matching_answers(self, stage: Stage, step: Step) -> list[Offer]:
        offers = stage.question.offers
        if step.cards:
            cards = self.scene.evaluate(stage, step)[0]
            return [offer for offer in offers if offer.is_any_of(cards)]
        if isinstance(step.answer, int):
            return [offer for offer in offers if offer.is_number(step.answer)]
        return [offer for offer in offers if offer.is_word(step.answer)]

    def _reach_choice(self, stage: Stage, step: Step) -> list[Offer]:
        """Passes until there is a choice that the step could be about. Returns the options that it names."""
        last_turn, hint = stage.turn + 1, ""
        while not stage.over and stage.turn <= last_turn:
            kind, player, offers, _, _ = stage.question
            if kind in (CHOICE, ORDER) and player == step.player:
                found = self._matching_answers(stage, step)
                self.offered.update(dict.fromkeys(stage.labels()))
                if not found and step.cards and offers[0].is_yes:
                    stage.answer(offers[0])  # to name a card is to agree to choose one
                    continue
                is_open = len(offers) > 1 and not any(offer.is_enough for offer in offers)
                if found or (kind == CHOICE and (is_open or step.kind == "cannot choose")):
                    return found
            if kind == PAYMENT and self._matching_answers(stage, step):
                hint = ': to choose a payment, write "pay with"'
            self.go_on(stage)
        raise Failure(f"no such choice came up{hint}")

    def _choose(self, step: Step) -> None:
        found = self._reach_choice(self.stage, step)
        if not found:
            raise Failure(f"that is not one of the options for: {self.stage.question.prompt}")
        cards = list(dict.fromkeys(card for offer in found for card in offer.cards))
        if len(cards) > 1:
            raise self.stage.ambiguity(cards)
        if len(found) > 1 and not cards:
            raise Failure('this could mean several options; write "choose mode" and the number of one')
        self.stage.answer(found[0])
        if found[0].is_range:
            self._choose(step)

    def _cannot_choose(self, step: Step) -> None:
        self._require_cards(step)
        if self._reach_choice(self.stage.copy(), step):
            raise Failure("that is one of the options")

    def _pay(self, step: Step) -> None:
        stage = self.stage
        while stage.question.kind == CHOICE and len(stage.question.offers) == 1:
            self.go_on(stage)
        for at, written in enumerate(step.cards):
            kind, player, offers, _, _ = stage.question
            if kind != PAYMENT or player != step.player:
                raise Failure("there is nothing more to pay" if at else "there is no payment to choose here")
            cards = self.scene.evaluate(stage, step)[at]
            found = [offer for offer in offers if offer.values and offer.values[0] in cards]
            if not found:
                raise Failure(f"{Prose().say(written)} cannot pay for this")
            stage.answer(found[0])
        if not stage.over and stage.question.kind == PAYMENT:
            if stage.question.offers[0].key != "done":
                raise Failure("that is not enough to pay for this")
            stage.answer(stage.question.offers[0])

    def _expect(self, step: Step) -> None:
        stage = self.stage
        while (
            not stage.over
            and not stage.is_at_a_choice_of_the_rules
            and (stage.question.kind != MOVE or not stage.is_settled())
        ):
            self.go_on(stage)
        assert step.condition is not None
        tests = ir.conjuncts(step.condition)
        for test, (holds, reads) in zip(tests, self.scene.evaluate(stage, step), strict=True):
            if not holds():
                found = [_found(stage, part, read) for part, read in zip(ir.reasons_for(test), reads, strict=True)]
                found = found or [f"you expected that {Prose().say(test)}"] * (len(tests) > 1)
                if any(ir.is_operation(part, "has won", "has lost") for part in ir.walk(test)):
                    found.append(stage.ending())
                raise Failure("this is not so" + (f": {'; '.join(found)}" if found else ""))

    def _end_turn(self, step: Step) -> None:
        stage, turn = self.stage, self.stage.turn
        while stage.turn == turn and not stage.is_at_a_choice_of_the_rules and not self._is_answered_next():
            if stage.question.kind == MOVE:
                break
            self.go_on(stage)
            if stage.over:
                return
        start = stage.round, stage.turn
        self.go_on(stage)
        while not stage.over and not (
            (stage.round, stage.turn) > start and stage.is_past_opening and stage.question.kind == MOVE
        ):
            if self._is_answered_next():
                self._next_step()
                self.step = step
            elif (stage.round, stage.turn) > start and stage.is_at_a_choice_of_the_rules:
                return
            else:
                self.go_on(stage)

    def _is_answered_next(self) -> bool:
        """Whether the next line is about the open choice."""
        stage, readings = self.stage, list(islice(self.steps, 2))
        following = readings[-1] if readings and readings[-1].is_alternative else next(iter(readings), None)
        return bool(
            following
            and following.kind in ("choose", "cannot choose")
            and stage.question.kind == CHOICE
            and (len(stage.question.offers) > 1 or self._matching_answers(stage, following))
        )

    def _pass(self, step: Step) -> None:
        while self.stage.question[:2] != (MOVE, step.player):
            self.go_on(self.stage)
        if self.stage.question.offers[-1].key != "pass":
            raise Failure("there is a move that must be made first")
        self.go_on(self.stage)

    def _cannot_pass(self, step: Step) -> None:
        stage = self.stage.copy()
        with suppress(Failure):  # an open choice is answered in any way below
            self._finish_the_last_move(stage)
        turn = stage.turn
        while not stage.over and stage.turn == turn:
            kind, player, offers, _, _ = stage.question
            if (kind, player) == (MOVE, step.player) and offers[-1].key != "pass":
                return
            self.go_on(stage, any_choice=True)
        raise Failure("passing is offered until the turn ends")


def _left_out(kind: str, offers: list[Offer]) -> Offer | None:
    """The answer to a question that a scenario need not answer."""
    if kind != CHOICE or len(offers) == 1:
        return offers[0]
    return next((offer for offer in offers if offer.is_enough), None)


def _found(stage: Stage, part: ir.Expr, read: Callable[[], Any]) -> str:
    try:
        value = read()
    except Failure as failure:
        return str(failure)
    words = Prose().say(part)
    if part.type.kind == "thing":
        cards = ", ".join(map(stage.whereabouts, value if isinstance(value, list | tuple) else [value])) or "no card"
        return f"{words}: {cards}" if part.type.many or part.type == A_PLAYER else f"found {cards}"
    return f"{words}: {'yes' if value else 'no'}" if part.type.kind == "truth" else f"{words} is {value}"
