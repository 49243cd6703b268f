"""What keeps a move from being offered, though none of its `require` lines says so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlang.runtime.for_compiler import FUTILE_MOVES, TERMS

from .. import english, ir
from ..ir.declarations import Move, Verb
from . import descriptions, events, obstacles
from .builder import Body
from .obstacles import Known
from .terms import FALSE, NONE, TRUE, YOU, Term, all_of, among, any_of, builtin, each, g, list_of, negated

_STEADY_OPERATORS = ("and", "or", "not", "==", "!=", "<", "<=", ">", ">=", "one of", "named", "zone is in play")
_STEADY_NODES = (ir.Variable, ir.Constant, ir.Reference, ir.SettingValue, ir.Matches, ir.Filter)
_PAYING = ("spend", "spend_on", "supply", "empty_pool")


def has_terms(card: Term) -> Term:
    return any_of(among(TERMS, g.hooks), among(TERMS, g.face[card].own))


def _payments(move: Move) -> list[ir.Variable]:
    lets = [step for step in move.steps if isinstance(step, ir.Let)]
    return [let.variable for let in lets if isinstance(let.value, ir.Pick) and let.value.is_payment]


def payment_is_allowed(f: Body, move: Move) -> Term:
    """For the cards that a player has chosen to pay with."""
    if FUTILE_MOVES in f.survey.game.policies:
        return TRUE
    tests = []
    for do in move.body:
        for paid in _payments(move) if isinstance(do, ir.Do) else ():
            assert isinstance(do, ir.Do)
            card, terms = f.local("each"), obstacles.passed(f, do, {move.you: YOU})
            terms[2:] = [card if given is paid else term for given, term in zip(do.arguments, terms[2:], strict=True)]
            if paid in do.arguments and (test := obstacles.unforbidden(f, do.verb, terms)[0]) is not TRUE:
                cards = f.names[paid] if paid.type.many else builtin.filter(NONE, list_of(f.names[paid]))
                tests.append(builtin.all(each(test, (card, cards))))
    return all_of(*tests)


class MoveObstacles:
    """A move needs its costs, and what it is for: its only other verb, one heard under its name, or its cards' going.

    `test` holds if none of those is ruled out, and `events` are all that the move asks about.
    """

    def __init__(self, f: Body, move: Move) -> None:
        self.f, self.move = f, move
        self.cards = cards = [f.names[gap.variable] for gap in move.form.gaps if gap.description]
        self.moved: frozenset[Term] = frozenset()
        self.minds_room = negated(has_terms(cards[0])) if cards and TERMS in f.survey.heard else TRUE
        self.test = TRUE
        self.events: list[list[Term]] = []
        if FUTILE_MOVES in f.survey.game.policies:
            return
        heard = [asked for asked in move.allowed if events.may_be_forbidden(f, asked.event)]
        self.events = [events.asked(f, asked) for asked in heard]
        known = {variable: f.names[variable] for variable in (move.you, *(gap.variable for gap in move.form.gaps))}
        test = self._block(move.body, known, (), is_needed=True)
        # To leave out a move with an unseen card would tell what that card is.
        self.test = any_of(test, *(negated(g.sees(YOU, card)) for card in cards))

    def _is_a_cost(self, statement: ir.Statement) -> bool:
        if isinstance(statement, ir.Do):
            pays = statement.verb.is_a_price or str(statement.form.parts[0]).casefold() in ("pay", "spend")
            return pays or any(paid in statement.arguments for paid in _payments(self.move))
        return isinstance(statement, ir.Assign) and statement.operator == "-="

    def _block(self, block: ir.Block, known: Known, within: tuple[ir.Do, ...], *, is_needed: bool) -> Term:
        tests, statements = [], [ir.plain_statement(one) for one in block if not isinstance(one, ir.Let)]
        is_sole = is_needed and sum(not self._is_a_cost(statement) for statement in statements) == 1
        for statement in statements:
            if isinstance(statement, ir.Do):
                needed = is_sole or (is_needed and self._is_a_cost(statement))
                tests.append(self._verb(obstacles.passed(self.f, statement, known), (*within, statement), needed))
            elif isinstance(statement, ir.If):
                before = after = self.moved, self.minds_room
                for side, wanted in ((statement.then, True), (statement.otherwise, False)):
                    self.moved, self.minds_room = before
                    test = self._block(side, known, within, is_needed=is_sole)
                    tests.append(any_of(negated(self._surely(statement.condition, wanted, known)), test))
                    after = after[0] | self.moved, after[1] if self.minds_room == before[1] else FALSE
                self.moved, self.minds_room = after
            elif self.f.survey.may_move(statement):
                self._lose_track()
            if any(isinstance(node, ir.Stop) for node in ir.walk(statement, into_bundles=False)):
                self._lose_track()  # what follows is passed over, and may move cards
                break
        return all_of(*tests)

    def _lose_track(self) -> None:
        self.moved, self.minds_room = frozenset(self.cards), FALSE

    def _verb(self, terms: Sequence[Term | None], calls: tuple[ir.Do, ...], is_needed: bool) -> Term:
        do, f, minds_room = calls[-1], self.f, self.minds_room
        verb = do.verb
        if verb.native:
            return self._native(terms, calls, is_needed)
        if any(outer.verb is verb for outer in calls[:-1]):
            self._lose_track()
            return TRUE
        names = english.inflections(self.move.name)
        is_named = verb.event and any(str(part).casefold() in names for form in verb.event.forms for part in form.parts)
        takes_a_card = f.survey.outcomes.only_moves(verb) and set(terms[2:]) & set(self.cards) - self.moved
        test, said = obstacles.unforbidden(f, verb, terms)
        if not (is_needed or is_named or takes_a_card) or any(verb.event is one.event for one in self.move.allowed):
            test = TRUE
        elif said:
            self.events.append(said)
        known = obstacles.inside(verb, terms)
        inner = self._block(verb.body, known, calls, is_needed=is_needed)
        if is_needed and minds_room is TRUE and f.survey.outcomes.only_moves(verb):
            inner = obstacles.would_move(f, do, terms)  # nothing has happened yet, so more can be known
        if self._makes_no_room(verb, frozenset()):
            self.minds_room = minds_room
        test = all_of(test, inner)
        return TRUE if test is TRUE else any_of(negated(self._is_done_to(verb, known)), test)

    def _native(self, terms: Sequence[Term | None], calls: tuple[ir.Do, ...], is_needed: bool) -> Term:
        native, survey = calls[-1].verb.native, self.f.survey
        assert native is not None
        card = terms[2] if native.outcome and terms[2] in self.cards else None
        places = [one for do in calls for one in do.arguments if isinstance(one, ir.Place) and one.zone]
        comes_to_stay = any(place.zone and (place.zone.in_play or place.zone.room) for place in places[-1:])
        matters = (card and (comes_to_stay or card not in self.moved)) or (is_needed and native.outcome)
        test = obstacles.native_test(self.f, calls[-1], terms, self.minds_room) if matters else TRUE
        self.moved |= {card} if card else set()
        resources = survey.game.resources
        using_moves = resources and resources.use and survey.may_move(*resources.use.body)
        only_pays = native.feature == TERMS or (native.function in _PAYING and not using_moves)
        if native.moves and not only_pays and (not card or len(self.cards) > 1):
            self.minds_room = FALSE  # it may make room
        return test

    def _makes_no_room(self, verb: Verb, seen: frozenset[Verb]) -> bool:
        """Whether all that a verb moves comes from zones that have no limit."""
        places = [gap.description.place for gap in verb.gaps if gap.description and gap.type.kind == "thing"]
        if places and self.f.survey.outcomes.only_moves(verb):
            return all(isinstance(place, ir.Place) and place.zone and not place.zone.room for place in places)
        inner = [node.verb for node in ir.walk(*verb.body, into_bundles=False) if isinstance(node, ir.Do)]
        return not self.f.survey.moves(verb) or (
            verb not in seen and bool(inner) and all(self._makes_no_room(one, seen | {verb}) for one in inner)
        )

    def _is_done_to(self, verb: Verb, known: Known) -> Term:
        """A verb passes over a card that does not fit it, and that is no obstacle."""
        tests = [obstacles.foreseen(self.f, require.condition, known) or FALSE for require in verb.requires]
        for gap in verb.gaps:
            if gap.description and gap.type.kind == "thing":
                if gap.variable not in known or verb.you.variable not in known or verb.source.variable not in known:
                    return FALSE
                with self.f.binding(known):
                    tests += descriptions.tests(self.f, replace(gap.description, place=None), known[gap.variable])
        return all_of(*tests)

    def _surely(self, condition: ir.Expr, wanted: bool, known: Known) -> Term:
        """A test that holds only if a condition will come out so, whatever the move does first."""
        if ir.is_operation(condition, "and", "or"):
            parts = [self._surely(part, wanted, known) for part in condition.operands]
            return all_of(*parts) if (condition.operator == "and") == wanted else any_of(*parts)
        term = obstacles.foreseen(self.f, condition, known) if _is_steady(condition) else None
        return FALSE if term is None else term if wanted else negated(term)


def _is_steady(root: ir.Node) -> bool:
    """Whether it reads only what is printed."""
    return all(
        isinstance(node, _STEADY_NODES)
        or ir.is_operation(node, *_STEADY_OPERATORS)
        or (isinstance(node, ir.Read) and node.property.storage == "field")
        or (isinstance(node, ir.Description) and not node.place and not node.side)
        for node in ir.walk(root)
    )
