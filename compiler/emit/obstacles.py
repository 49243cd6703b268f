"""Tests, made beforehand, that a rule or a lack of room will not bring a verb or a move to nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardlang.runtime.abilities import TERMS
from cardlang.runtime.policies import FUTILE_MOVES

from .. import english, ir
from ..model import Move, Verb
from . import descriptions, values
from .logic import FALSE, TRUE, all_of, any_of, grouped, negated
from .modules import Function, literal

Known = Mapping[ir.Variable, str]  # the code for the variables whose values are known beforehand
_STEADY_OPERATORS = ("and", "or", "not", "==", "!=", "<", "<=", ">", ">=", "one of", "named", "zone is in play")
_STEADY_NODES = (ir.Variable, ir.Constant, ir.Reference, ir.SettingValue, ir.Matches, ir.Filter)


def _code(f: Function, expr: ir.Expr, known: Known) -> str | None:
    nodes = list(ir.walk(expr))
    described = {node.it for node in nodes if isinstance(node, ir.Description)}
    is_free = any(
        isinstance(n, ir.Pick) or (isinstance(n, ir.Variable) and n not in {*known, *described}) for n in nodes
    )
    if is_free or expr.type.many:
        return None
    with f.binding(known):
        return values.code(f, expr)


def _passed(f: Function, do: ir.Do, known: Known) -> list[str | None]:
    return [_code(f, operand, known) for operand in (do.source, do.actor, *do.arguments)]


def _inside(verb: Verb, codes: Sequence[str | None]) -> Known:
    changed = {node.target for node in ir.walk(*verb.body) if isinstance(node, ir.Assign)}
    variables = [gap.variable for gap in (verb.source, verb.you, *verb.gaps)]
    return {name: code for name, code in zip(variables, codes, strict=True) if code and name not in changed}


def _native_test(f: Function, do: ir.Do, codes: Sequence[str | None], minds_room: str = TRUE) -> str:
    assert do.verb.native is not None
    if None in codes or not f.survey.outcomes.may_be_stopped(do, by_room=minds_room != FALSE):
        return TRUE
    arguments = [*filter(None, codes), *([minds_room] if minds_room != TRUE else [])]
    return f"{do.verb.native.test}(g, {', '.join(arguments)})"


def _unforbidden(f: Function, verb: Verb, codes: Sequence[str | None]) -> tuple[str, list[str] | None]:
    """The test, and the event that it is about."""
    if not verb.event or f"cannot {verb.event.key}" not in f.survey.heard or None in codes:
        return TRUE, None
    said = values.event_of(f, verb.event, list(filter(None, codes)))
    return negated(values.forbidden(f, verb.event, said)), said


def would_move(f: Function, do: ir.Do, codes: Sequence[str | None], seen: frozenset[Verb] = frozenset()) -> str:
    """False if a verb only moves or makes cards, and surely could not."""
    verb, outcomes = do.verb, f.survey.outcomes
    if outcomes.trying_counts or verb in seen or not outcomes.only_moves(verb):
        return TRUE
    if verb.native:
        return _native_test(f, do, codes)
    return _any_would_move(f, verb.body, _inside(verb, codes), seen | {verb})


def _any_would_move(f: Function, block: ir.Block, known: Known, seen: frozenset[Verb]) -> str:
    """While the statements before it have done nothing, each finds the game as it is now."""
    tests = []
    for statement in map(ir.plain_statement, block):
        if isinstance(statement, ir.Do):
            codes = _passed(f, statement, known)
            tests.append(all_of([_unforbidden(f, statement.verb, codes)[0], would_move(f, statement, codes, seen)]))
        elif isinstance(statement, ir.If):
            then, otherwise = (_any_would_move(f, side, known, seen) for side in (statement.then, statement.otherwise))
            test = _code(f, statement.condition, known) if then != otherwise else None
            tests.append(f"({then} if {test} else {otherwise})" if test else any_of([then, otherwise]))
        elif isinstance(statement, ir.Repeat | ir.ForEach):
            tests.append(_any_would_move(f, statement.body, known, seen))
        elif not isinstance(statement, ir.Let | ir.Choose | ir.Stop):
            return TRUE
    return any_of(tests)


def has_terms(card: str) -> str:
    return f"{literal(TERMS)} in g.hooks or {literal(TERMS)} in g.face[{card}].own"


class MoveObstacles:
    """What a move is for: its only verb, a verb that is heard under its name, and where it takes its card.

    `test` holds if none of those is ruled out, and `events` are all that the move asks about.
    """

    def __init__(self, f: Function, move: Move) -> None:
        self.f, self.move = f, move
        cards = [f.names[gap.variable] for gap in move.form.gaps]
        self.card = cards[0] if cards else None
        self.has_moved = False
        self.minds_room = negated(f"({has_terms(cards[0])})") if cards and TERMS in f.survey.heard else TRUE
        self.test, self.events = TRUE, []
        if FUTILE_MOVES in f.survey.game.policies:
            return
        heard = [asked for asked in move.allowed if f"cannot {asked.event.key}" in f.survey.heard]
        self.events = [values.event_asked(f, asked) for asked in heard]
        known = {variable: f.names[variable] for variable in (move.you, *(gap.variable for gap in move.form.gaps))}
        test = self._block(move.body, known, is_all=True, seen=frozenset())
        # To leave out a move with an unseen card would tell what that card is.
        self.test = any_of([test, *(f"not g.sees(you, {card})" for card in cards)])

    def _block(self, block: ir.Block, known: Known, *, is_all: bool, seen: frozenset[Verb]) -> str:
        tests = []
        is_all = is_all and sum(not isinstance(statement, ir.Let) for statement in block) == 1
        for statement in map(ir.plain_statement, block):
            if isinstance(statement, ir.Do):
                tests.append(self._verb(statement, _passed(self.f, statement, known), is_all, seen))
            elif isinstance(statement, ir.If):
                before = after = self.has_moved, self.minds_room
                for side, wanted in ((statement.then, True), (statement.otherwise, False)):
                    self.has_moved, self.minds_room = before
                    test = self._block(side, known, is_all=is_all, seen=seen)
                    tests.append(any_of([negated(self._surely(statement.condition, wanted, known)), test]))
                    after = after[0] or self.has_moved, after[1] if self.minds_room == before[1] else FALSE
                self.has_moved, self.minds_room = after
            elif self.f.survey.may_move(statement):
                if isinstance(statement, ir.Repeat) and is_all:  # if the first round fails, so do the others
                    tests.append(self._block(statement.body, known, is_all=True, seen=seen))
                self.has_moved, self.minds_room = True, FALSE
            if any(isinstance(node, ir.Stop) for node in ir.walk(statement, into_bundles=False)):
                self.has_moved, self.minds_room = True, FALSE  # what follows is passed over, and may move cards
                break
        return all_of(tests)

    def _verb(self, do: ir.Do, codes: Sequence[str | None], is_all: bool, seen: frozenset[Verb]) -> str:
        verb, f = do.verb, self.f
        if verb.native:
            return self._native(do, codes, is_all)
        if verb in seen:
            self.minds_room = FALSE
            return TRUE
        names = english.inflections(self.move.name)
        is_named = verb.event and any(str(part).casefold() in names for form in verb.event.forms for part in form.parts)
        takes_the_card = self.card in codes[2:] and not self.has_moved and f.survey.outcomes.only_moves(verb)
        test, said = _unforbidden(f, verb, codes)
        if not (is_all or is_named or takes_the_card) or any(verb.event is one.event for one in self.move.allowed):
            test = TRUE
        elif said:
            self.events.append(said)
        known = _inside(verb, codes)
        test = all_of([test, self._block(verb.body, known, is_all=is_all, seen=seen | {verb})])
        return TRUE if test == TRUE else any_of([negated(self._is_done_to(verb, known)), test])

    def _native(self, do: ir.Do, codes: Sequence[str | None], is_all: bool) -> str:
        native, survey = do.verb.native, self.f.survey
        assert native is not None
        is_the_card = bool(native.outcome) and codes[2] is not None and codes[2] == self.card
        place = do.arguments[-1] if do.arguments else None
        comes_to_stay = isinstance(place, ir.Place) and place.zone and (place.zone.in_play or place.zone.room)
        is_needed = (is_the_card and (comes_to_stay or not self.has_moved)) or (is_all and native.outcome)
        test = _native_test(self.f, do, codes, self.minds_room) if is_needed else TRUE
        self.has_moved |= is_the_card
        resources = survey.game.resources
        only_pays = native.feature == TERMS or (
            native.function.startswith("payment.")
            and not (resources and resources.use and survey.may_move(*resources.use.body))
        )
        if native.moves and not is_the_card and not only_pays:
            self.minds_room = FALSE  # it may make room
        return test

    def _is_done_to(self, verb: Verb, known: Known) -> str:
        """A verb passes over a card of the wrong kind, and that is no obstacle."""
        tests = [self._surely(require.condition, True, known) for require in verb.requires]
        for gap in verb.gaps:
            if gap.description and gap.type.kind == "thing":
                kind = replace(gap.description, place=None, side=None)
                if gap.variable not in known or not _is_steady(kind):
                    return FALSE
                with self.f.binding(known):
                    tests += descriptions.tests(self.f, kind, known[gap.variable])
        return grouped(all_of(tests))

    def _surely(self, condition: ir.Expr, wanted: bool, known: Known) -> str:
        """A test that holds only if a condition will come out so, whatever the move does first."""
        if ir.is_operation(condition, "and", "or"):
            parts = [self._surely(part, wanted, known) for part in condition.operands]
            return grouped(all_of(parts)) if (condition.operator == "and") == wanted else any_of(parts)
        code = _code(self.f, condition, known) if _is_steady(condition) else None
        return FALSE if code is None else grouped(code) if wanted else negated(grouped(code))


def _is_steady(root: ir.Node) -> bool:
    """Whether it reads only what is printed."""
    return all(
        isinstance(node, _STEADY_NODES)
        or ir.is_operation(node, *_STEADY_OPERATORS)
        or (isinstance(node, ir.Read) and node.property.storage == "field")
        or (isinstance(node, ir.Description) and not node.place and not node.side)
        for node in ir.walk(root)
    )
