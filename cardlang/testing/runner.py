"""Plays a scenario's steps."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..compiler import ir
from ..compiler.emit.scenarios import parts_of
from ..compiler.ir.declarations import Scenario, Step
from ..compiler.ir.types import A_PLAYER
from ..compiler.text.prose import Prose
from ..project import Build
from ..runtime import actions, asking, choosing, events, narration, pricing, stack
from ..runtime.definitions import Said
from ..runtime.errors import HandlerError, Runaway
from ..runtime.state import State
from .scene import Failure, Scene, several, whereabouts

_WHY_NOT = "it may cost too much, lack a target, be forbidden, or not be due at this point of the turn"


@dataclass(frozen=True)
class Result:
    scenario: str
    file: str
    line: int
    passed: bool
    message: str


def run_all(build: Build) -> Iterator[Result]:
    for card_set in build.program.sets:
        for scenario in card_set.scenarios:
            if scenario.span.source in build.given:
                yield run(build, scenario)


def run(build: Build, scenario: Scenario) -> Result:
    player = _Player(Scene(build, scenario), scenario.steps)
    try:
        player.play()
    except (Failure, HandlerError, Runaway) as failure:
        span = player.step.span if player.step else scenario.span
        lines = [f"line {span.line}: {span.text}", *(str(failure) or "this would never end").split("\n")]
        log = narration.log_lines(player.scene.g, narration.ALL_SEEING)[-40:]
        offered = list(player.offered) or (player.scene.options() if player.scene.g.question else [])
        for heading, entries in (("on offer:", offered), ("log (you are Player 1):", log)):
            lines += [heading, *(f"  {entry}" for entry in entries)] if entries else []
        return Result(scenario.name, span.source.path, span.line, False, "\n".join(lines))
    return Result(scenario.name, scenario.span.source.path, scenario.span.line, True, "")


class _Player:
    def __init__(self, scene: Scene, steps: Sequence[Step]) -> None:
        self.scene = scene
        self.steps = deque(steps)
        self.step: Step | None = None
        self.offered: dict[str, None] = {}

    def play(self) -> None:
        self.scene.begin()
        tests = ir.walk(*(step.condition for step in self.steps if step.condition))
        expects_an_end = any(ir.is_operation(test, "game is a draw", "game is over") for test in tests)
        while self.steps:
            self._next_step()
        if self.scene.g.endless and not expects_an_end:
            raise Failure('the game would not stop\nif that is meant, add "expect the game is a draw"')

    def _next_step(self) -> None:
        self.step = step = self.steps.popleft()
        self.offered = {}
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

    def _go_on(self, scene: Scene, *, any_choice: bool = False) -> None:
        """Passes, or settles a question that a scenario may leave out."""
        kind, player, options, prompt, source = scene.question
        if kind == asking.MOVE:
            scene.drift(options[-1])
        elif kind != asking.CHOICE or len(options) == 1 or any_choice:
            scene.drift(options[0])
        elif any(option is asking.DONE for option in options):
            scene.drift(asking.DONE)
        else:
            self.offered = dict.fromkeys(scene.options())
            asker = f"{whereabouts(scene.g, source)} asks: " if source else ""
            raise Failure(
                f'{scene.g.face[player].name} has a choice to make first. {asker}{prompt}\nadd a "choose" line'
            )

    def _named(self, scene: Scene, step: Step) -> list[list[int]]:
        named: list[list[int]] = scene.evaluate(step)
        return named

    def _require_cards(self, step: Step) -> None:
        """A step about a card that is not there would always, or never, hold."""
        for cards, written in zip(self._named(self.scene, step), step.cards, strict=True):
            if not any(cards):
                raise Failure(f"there is no {Prose().say(written)} to be found")

    def _matching_moves(self, scene: Scene, step: Step) -> list[Said]:
        kind, player, options, _, _ = scene.question
        if kind != asking.MOVE or player != step.player:
            return []
        self.offered.update(dict.fromkeys(scene.options()[:-1]))
        symbols, game = scene.build.output.package.symbols, scene.build.modules["game"]
        moves = [actions.USE if move.native else getattr(game, symbols[move][0]) for move in step.moves]
        named = self._named(scene, step)
        found = [
            o for o in options if o[0] in moves and all(v in cards for v, cards in zip(o[1:], named, strict=False))
        ]
        return [option for option in found if step.answer is None or _is_action(scene, option, step.answer)]

    def _move(self, step: Step) -> None:
        scene, turn = self.scene, self.scene.g.turn
        start = scene.rehearsal()
        while not (found := self._matching_moves(scene, step)):
            self._go_on(scene)
            if scene.g.turn != turn or scene.g.question is None:
                self.scene = start
                self._require_cards(step)
                self.offered = self.offered or {"nothing": None}
                raise Failure(
                    f"this move was not offered before the {'turn' if scene.g.question else 'game'} ended\n{_WHY_NOT}"
                )
        if len(found) > 1:
            for at in range(1, len(step.cards) + 1):
                if len(cards := list(dict.fromkeys(option[at] for option in found))) > 1:
                    raise several(scene.g, scene.g.face[cards[0]].name, cards)
            raise Failure('this could mean several moves; for one of a card\'s actions, add ", action 2" or its name')
        scene.answer(found[0])

    def _cannot(self, step: Step) -> None:
        scene = self.scene.rehearsal()
        while scene.question[0] != asking.MOVE:
            self._go_on(scene)
        self._require_cards(step)
        while scene.g.question and scene.g.turn == self.scene.g.turn:
            if self._matching_moves(scene, step):
                raise Failure("this move is offered")
            self._go_on(scene, any_choice=True)

    def _matching_answers(self, scene: Scene, step: Step) -> list[Said]:
        options = scene.question[2]
        if step.cards:
            cards = self._named(scene, step)[0]
            return [option for option in options if any(named in cards for named in _named_by(scene, option))]
        if isinstance(step.answer, int):
            return [option for option in options if _holds_number(option, step.answer)]
        return [o for o in options if step.answer == (o[1] if o[0] is choosing.OPTIONS["value"] else o[0].key)]

    def _reach_choice(self, scene: Scene, step: Step) -> list[Said]:
        """Passes until there is a choice that the step could be about. Returns the options that it names."""
        last_turn, hint = scene.g.turn + 1, ""
        while scene.g.question and scene.g.turn <= last_turn:
            kind, player, options, _, _ = scene.question
            if kind in (asking.CHOICE, asking.ORDER) and player == step.player:
                found = self._matching_answers(scene, step)
                self.offered.update(dict.fromkeys(scene.options()))
                if not found and step.cards and options[0] is asking.YES:
                    scene.answer(asking.YES)  # to name a card is to agree to choose one
                    continue
                is_open = len(options) > 1 and not any(option is asking.DONE for option in options)
                if found or (kind == asking.CHOICE and (is_open or step.kind == "cannot choose")):
                    return found
            if kind == asking.PAYMENT and self._matching_answers(scene, step):
                hint = ': to choose a payment, write "pay with"'
            self._go_on(scene)
        raise Failure(f"no such choice came up{hint}")

    def _choose(self, step: Step) -> None:
        found = self._reach_choice(self.scene, step)
        if not found:
            raise Failure(f"that is not one of the options for: {self.scene.question[3]}")
        cards = list(dict.fromkeys(option[at] for option in found for at in option[0].things))
        if len(cards) > 1:
            raise several(self.scene.g, self.scene.g.face[cards[0]].name, cards)
        if len(found) > 1 and not cards:
            raise Failure('this could mean several options; write "choose mode" and the number of one')
        self.scene.answer(found[0])
        if found[0][0] is asking.BETWEEN:
            self._choose(step)

    def _cannot_choose(self, step: Step) -> None:
        self._require_cards(step)
        if self._reach_choice(self.scene.rehearsal(), step):
            raise Failure("that is one of the options")

    def _pay(self, step: Step) -> None:
        scene = self.scene
        while scene.question[0] == asking.CHOICE and len(scene.question[2]) == 1:
            self._go_on(scene)
        for at in range(len(step.cards)):
            kind, player, options, _, _ = scene.question
            if kind != asking.PAYMENT or player != step.player:
                raise Failure("there is nothing more to pay" if at else "there is no payment to choose here")
            cards = self._named(scene, step)[at]
            found = [option for option in options if option[1:2] and option[1] in cards]
            if not found:
                raise Failure(f"{Prose().say(step.cards[at])} cannot pay for this")
            scene.answer(found[0])
        if scene.g.question and scene.question[0] == asking.PAYMENT:
            if scene.question[2][0][0].key != "done":
                raise Failure("that is not enough to pay for this")
            scene.answer(scene.question[2][0])

    def _expect(self, step: Step) -> None:
        scene, g = self.scene, self.scene.g
        while g.question and (g.question[0] != asking.MOVE or _has_triggers_to_come(g) or not stack.is_empty(g)):
            self._go_on(scene)
        holds, parts = scene.evaluate(step)
        if not holds:
            assert step.condition is not None
            found = [_found(scene, part, read) for part, read in zip(parts_of(step.condition), parts, strict=True)]
            raise Failure("this is not so" + (f": {'; '.join(found)}" if found else ""))

    def _end_turn(self, step: Step) -> None:
        scene, g = self.scene, self.scene.g
        turn = g.turn
        self._go_on(scene)
        while g.question and not (g.turn > turn and g.part >= g.book.scenario_start and g.question[0] == asking.MOVE):
            following = self.steps[0] if self.steps else None
            if (
                following
                and following.kind in ("choose", "cannot choose")
                and g.question[0] == asking.CHOICE
                and (len(g.question[2]) > 1 or self._matching_answers(scene, following))
            ):
                self._next_step()
                self.step = step
            else:
                self._go_on(scene)

    def _pass(self, step: Step) -> None:
        while self.scene.question[:2] != (asking.MOVE, step.player):
            self._go_on(self.scene)
        if self.scene.question[2][-1][0].key != "pass":
            raise Failure("there is a move that must be made first")
        self._go_on(self.scene)

    def _cannot_pass(self, step: Step) -> None:
        scene = self.scene.rehearsal()
        while scene.g.question and scene.g.turn == self.scene.g.turn:
            kind, player, options, _, _ = scene.question
            if (kind, player) == (asking.MOVE, step.player) and options[-1][0].key != "pass":
                return
            self._go_on(scene, any_choice=True)
        raise Failure("passing is offered until the turn ends")


def _has_triggers_to_come(g: State) -> bool:
    if g.held:
        g = g.copy()
        events.end_declaration(g)
    return bool(g.waiting)


def _named_by(scene: Scene, option: Said) -> list[object]:
    if option[0] is choosing.OPTIONS["card name"]:
        return [option[1]]
    cards = option[1] if option[0] is choosing.OPTIONS["things"] else [option[at] for at in option[0].things]
    return [scene.follow(card) for card in cards]


def _holds_number(option: Said, number: int) -> bool:
    return bool(option[1] <= number <= option[2] if option[0] is asking.BETWEEN else _number_of(option) == number)


def _number_of(option: Said) -> object:
    """A number or a share is itself; anything else that a number can pick goes by its place in the list."""
    if option[0] in (asking.MODE, asking.SHARE, choosing.OPTIONS["number"], pricing.USUAL, pricing.ALTERNATIVE):
        return option[1]
    return option[2] if option[0] in choosing.OPTIONS.values() else None


def _is_action(scene: Scene, option: Said, which: object) -> bool:
    action = option[3]
    if isinstance(which, str):
        return bool(action.name.casefold() == which.casefold())
    on_the_card = [instance[0] for instance in actions.available(scene.g) if instance[3] == option[1]]
    return on_the_card.index(action) + 1 == which


def _found(scene: Scene, part: ir.Expr, read: Callable[[], Any]) -> str:
    try:
        value = read()
    except Failure as failure:
        return str(failure)
    if part.type.kind == "thing":
        cards = value if isinstance(value, list | tuple) else [value]
        needs_words = part.type.many or part.type == A_PLAYER
        return (f"{Prose().say(part)}: " if needs_words else "found ") + (
            ", ".join(whereabouts(scene.g, card) for card in cards) or "no card"
        )
    words = Prose().say(part)
    return f"{words}: {'yes' if value else 'no'}" if part.type.kind == "truth" else f"{words} is {value}"
