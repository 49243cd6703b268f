"""One game from its start, with all that has happened in it, between people and bots."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..bots import Bot, stalemate
from ..runtime.errors import GameError
from ..runtime.for_tools import Game, Rules, has_learnt, with_card_in_hand
from .picture import Data, Picture

PERSON = "person"
BotMakers = Mapping[str, Callable[[int], Bot]]  # by name, each given a seed. No other player can be asked for.


@dataclass(frozen=True)
class Setup:
    players: Sequence[str]
    mode: str | None = None
    decks: Sequence[str | None] = ()
    shared_deck: str | None = None
    seed: int | None = None


def choices_of(rules: Rules, bots: Iterable[str]) -> Data:
    """What a setup can choose from."""
    book, decks = rules.catalog.book, rules.catalog.decks_by_name.values()
    modes = [{"name": mode.name, "seats": mode.seats or [len(mode.teams)]} for mode in book.modes]
    return {
        "title": rules.title,
        "modes": modes,
        "decks": [{"name": deck.name, "modes": deck.modes, "isShared": deck.is_shared} for deck in decks],
        "hasSeatDecks": rules.catalog.table().has_seat_decks,
        "bots": [*bots],
    }


class Sitting:
    def __init__(self, rules: Rules, zones: list[Data], history: list[Game], players: Sequence[str]) -> None:
        self.rules, self._zones = rules, zones
        self.players = list(players)
        self.people = [seat for seat, name in enumerate(players) if name == PERSON]
        self.history = history  # the game at its start, and after each choice
        self.version = 0
        self.shown: dict[int, set[str]] = {}  # the names of the cards that each seat has been shown
        self._bots: dict[int, Bot] = {}
        self._by_bots_alone = 0

    @classmethod
    def new(cls, rules: Rules, zones: list[Data], setup: Setup, bots: BotMakers) -> Sitting:
        for name in setup.players:
            if name != PERSON and name not in bots:
                raise GameError(f'there is no player "{name}"')
        for deck in filter(None, [*setup.decks, setup.shared_deck]):
            if deck not in rules.decks:  # which might otherwise be taken for a path
                raise GameError(f'there is no deck "{deck}"')
        seed = int.from_bytes(os.urandom(4), "big") if setup.seed is None else setup.seed
        game = rules.new_game(
            seed, mode=setup.mode, decks=list(setup.decks), seats=len(setup.players), shared_deck=setup.shared_deck
        )
        players = ["automatic" if seat in game.automatic_seats else name for seat, name in enumerate(setup.players)]
        sitting = cls(rules, zones, [game], players)
        sitting._bots = {seat: bots[name](seed + seat) for seat, name in enumerate(players) if name in bots}
        return sitting

    @classmethod
    def replaying(cls, rules: Rules, zones: list[Data], steps: Iterable[Game]) -> Sitting:
        history = [game.copy() for game in steps]
        return cls(rules, zones, history, [""] * history[0].seats)

    @property
    def game(self) -> Game:
        return self.history[-1]

    @property
    def asked(self) -> int | None:
        """The seat that must choose."""
        return self.game.decision.player if self.game.decision else None

    @property
    def is_stalled(self) -> bool:
        return self._by_bots_alone >= stalemate.MOST_DECISIONS

    @property
    def waits_for_a_bot(self) -> bool:
        return self.asked in self._bots and not self.is_stalled

    def state(self, seat: int, step: int | None = None, *, is_private: bool = False) -> Data:
        """As it is now, or was at an earlier `step`. If `is_private`, the seat is not told who else is being asked."""
        last = len(self.history) - 1
        step = last if step is None else min(max(step, 0), last)
        picture = Picture(self.history[step].view(seat), self.rules.catalog.book)
        data = picture.data()
        self.shown.setdefault(seat, set()).update(picture.names)
        can_choose = step == last and seat in self.people
        return data | {
            "decision": data["decision"] if can_choose else None,
            "version": self.version,
            "title": self.rules.title,
            "zones": self._zones,
            "who": self.players,
            "people": [seat] if is_private else self.people,
            "asked": None if is_private and self.asked != seat else self.asked,
            "step": step,
            "steps": last,
            "whyNoUndo": self.why_no_undo(seat),
            "stalled": stalemate.verdict() if self.is_stalled else "",
        }

    def choose(self, seat: int, index: int, version: int) -> None:
        """`version` is that of the state which the person saw, so that a late or second click does nothing else."""
        if version != self.version or seat != self.asked or seat not in self.people:
            raise GameError("the game has moved on, so that choice was not made")
        self._take(index)
        self._by_bots_alone = 0

    def move_a_bot(self) -> None:
        if self.waits_for_a_bot and (seat := self.asked) is not None:
            self._take(self._bots[seat].choose(self.game.view(seat)))
            self._by_bots_alone += 1

    def _take(self, index: int) -> None:
        following = self.game.copy()
        following.choose(index)
        self._reach(following)

    def _reach(self, game: Game) -> None:
        self.history.append(game)
        self.version += 1

    def _last_by_a_person(self) -> int | None:
        for step in reversed(range(len(self.history) - 1)):
            if (decision := self.history[step].decision) and decision.player in self.people:
                return step
        return None

    def why_no_undo(self, seat: int) -> str:
        """Empty if that person may undo. Against bots they always may, but against people it must be fair."""
        step = self._last_by_a_person()
        if step is None or (decision := self.history[step].decision) is None or decision.player != seat:
            return "The last choice was not yours."
        if len(self.people) > 1 and has_learnt(self.history[step].view(seat), self.game.view(seat)):
            return "You have seen something that was hidden since your last choice."
        return ""

    def undo(self, seat: int) -> None:
        if why := self.why_no_undo(seat):
            raise GameError(why)
        del self.history[(self._last_by_a_person() or 0) + 1 :]
        self.version += 1
        self._by_bots_alone = 0

    def take_card(self, seat: int, name: str) -> None:
        face = self.rules.catalog.card(name)
        if face.unfinished:
            raise GameError(f'not all of the text of "{face.name}" can be played yet')
        self._reach(with_card_in_hand(self.game, seat, face))

    def call(self, name: str, seat: int, given: Mapping[str, Any], *, is_private: bool = False) -> Data:
        """What a page asks for one seat, and the state that follows."""
        if name == "choose":
            self.choose(seat, given["index"], given["version"])
        elif name == "undo":
            self.undo(seat)
        elif name == "advance":
            self.move_a_bot()
        return self.state(seat, given.get("step"), is_private=is_private)
