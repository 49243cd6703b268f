"""Which verbs can come to nothing, and which must therefore say whether they happened."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cardlang.runtime.for_compiler import TRYING_COUNTS

from .. import ir
from ..ir.declarations import Verb

if TYPE_CHECKING:
    from .survey import Survey

Part = ir.Do | ir.Together
_CHANGES_NOTHING = (ir.Let, ir.Choose, ir.Stop)


def parts_of(block: ir.Block) -> list[Part] | None:
    """The verbs that a block is there to do, or None if it does more than verbs. A lone `if` is an aside."""
    parts: list[Part] = []
    for statement in map(ir.plain_statement, block):
        inner: list[Part] | None
        if isinstance(statement, _CHANGES_NOTHING) or (isinstance(statement, ir.If) and not statement.otherwise):
            continue
        if isinstance(statement, ir.Do) or (isinstance(statement, ir.Together) and statement.is_whole):
            inner = [statement]
        elif isinstance(statement, ir.If):
            sides = parts_of(statement.then), parts_of(statement.otherwise)
            inner = sides[0] + sides[1] if sides[0] and sides[1] else None
        else:
            inner = parts_of(statement.body) if isinstance(statement, ir.Repeat | ir.ForEach) else None
        if inner is None:
            return None
        parts += inner
    return parts


def verbs_under(together: ir.Together) -> list[ir.Do]:
    return [node for node in ir.walk(*together.body, into_bundles=False) if isinstance(node, ir.Do)]


class Outcomes:
    def __init__(self, survey: Survey, verbs: Iterable[Verb], askers: Sequence[Part]) -> None:
        """`askers` are the statements that `if you do` follows, and those that are all or nothing."""
        self.survey = survey
        self.trying_counts = TRYING_COUNTS in survey.game.policies
        self._only_moves: dict[Verb, bool] = {}
        self.counts_shortfalls = any(isinstance(part, ir.Together) for part in askers)
        self.telling: set[Verb] = set()  # they leave in `State.done` whether they happened
        pending = [part for part in askers if isinstance(part, ir.Together) or not self.trying_counts]
        for verb in verbs:
            pending += self._tell(verb) if self.may_be_retracted(verb) else ()
        while pending:
            part = pending.pop()
            pending += verbs_under(part) if isinstance(part, ir.Together) else self._tell(part.verb)

    def _tell(self, verb: Verb) -> list[Part]:
        if verb in self.telling or (verb.native and not verb.native.outcome):
            return []
        self.telling.add(verb)
        return self.judged_by(verb)

    def judged_by(self, verb: Verb) -> list[Part]:
        """The parts of which one must happen, for a verb to have. With none, it is enough that it was allowed."""
        parts = parts_of(verb.body) or []
        is_only_a_name = not verb.event and not verb.requires
        can_tell = all(isinstance(p, ir.Together) or not p.verb.native or p.verb.native.outcome for p in parts)
        if self.only_moves(verb) or (is_only_a_name and can_tell):
            return parts
        # One with no event of its own, which takes its card somewhere, is for that.
        cards = {gap.variable for gap in verb.gaps if gap.type.kind == "thing" and not verb.event}
        for do in verb.body:
            if isinstance(do, ir.Do) and cards & set(do.arguments) and self.only_moves(do.verb):
                return [do]
        return []

    def only_moves(self, verb: Verb) -> bool:
        """Whether a verb does nothing but move or make cards."""
        if verb not in self._only_moves:
            self._only_moves[verb] = bool(verb.native and verb.native.outcome)
            if parts := parts_of(verb.body):
                done = [do for part in parts for do in (verbs_under(part) if isinstance(part, ir.Together) else [part])]
                self._only_moves[verb] = all(self.only_moves(do.verb) for do in done)
        return self._only_moves[verb]

    def may_be_retracted(self, verb: Verb) -> bool:
        is_told = verb.event and (verb.event.logged_as or self.survey.is_listened_to(verb.event))
        return bool(is_told) and not self.trying_counts and self.only_moves(verb) and self._may_move_nothing(verb)

    def _may_move_nothing(self, verb: Verb) -> bool:
        [only, *others] = verb.body
        if others or not isinstance(only, ir.Do):
            return True
        inner = only.verb
        if inner.native:
            return self.may_be_stopped(only) or any(f"before {key}" in self.survey.heard for key in self._events(only))
        hooks = {f"{kind} {inner.event.key}" for kind in ("before", "cannot")} if inner.event else set()
        return bool(inner.requires or hooks & self.survey.heard) or self._may_move_nothing(inner)

    def may_be_stopped(self, do: ir.Do, *, by_room: bool = True) -> bool:
        """Whether a rule or a lack of room could stop a built-in verb that moves or makes a card."""
        place = do.arguments[-1]
        zones = [place.zone] if isinstance(place, ir.Place) and place.zone else self.survey.game.zones
        may_be_full = by_room and any(zone.room for zone in zones)
        return may_be_full or any(f"cannot {k}" in self.survey.heard for k in self._events(do))

    def _events(self, do: ir.Do) -> list[str]:
        place, events = do.arguments[-1], do.verb.native.events if do.verb.native else ()
        stays_out = isinstance(place, ir.Place) and place.zone and not place.zone.in_play
        return [key for key in events if not (key == "enters" and stays_out)]
