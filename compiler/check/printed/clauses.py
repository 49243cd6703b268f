"""One clause of a printed effect: what it does, its riders, and what it leaves for later words to point back to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ... import english, ir
from ...analysis.mentions import (
    UNCLEAR,
    cards_brought_up,
    deed_of,
    identity,
    is_a_card,
    is_a_whole_zone,
    is_found_outside_play,
    is_outside_play,
    moves_cards,
    objects_of,
    steps_of,
    subject_of,
    things_of,
    written,
)
from ...ir.declarations import STAYS_IN_PLAY, Gap
from ...ir.types import A_PLAYER, COUNTER, NUMBER, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..effects import actions, facts
from ..effects.compounds import several
from ..effects.told import Told, finished
from ..meanings import meaning
from ..scope import Scope
from ..typed import as_group, literal, negated, operation
from ..values import mentions
from ..values.mentions import A_PILE, ONE_CARD
from . import whereabouts
from .amounts import stat_of
from .rewording import read_as_if

_HAS_A_NAME = ("chosen", "target", "random", "top", "bottom", "named")  # as a pick's result has, unless it is given one


class _Noting:
    """Gives a name to all that a clause speaks of. The names that nothing uses are dropped at the end."""

    def __init__(self, statement: ir.Statement, scope: Scope, later_words: Sequence[str]) -> None:
        self.later_words = later_words
        self.statement, self.scope = statement, scope.inner(in_clause=(), subject=None)
        self.before: list[ir.Statement] = []
        self.loop = statement if isinstance(statement, ir.ForEach) else None
        self.named: dict[ir.Expr, ir.Expr | None] = {}

    def name_of(self, thing: ir.Expr) -> ir.Expr | None:
        if thing not in self.named:
            self.named[thing] = self._named(thing)
        return self.named[thing]

    def _named(self, thing: ir.Expr) -> ir.Expr | None:
        loop, is_its_group = self.loop, self.loop and thing is self.loop.group
        if loop and not is_its_group and loop.group.type.many:
            return self.name_of(loop.group) if thing is loop.variable else None
        if ir.is_operation(thing, "as group"):
            return self.name_of(thing.operands[0])
        if isinstance(thing, ir.Pick):
            if thing.result.name not in _HAS_A_NAME:
                self.scope.names[thing.result.name.casefold()] = thing.result
            return thing.result
        if isinstance(thing, ir.Each):
            return self._as_they_are(thing)
        if ir.is_operation(thing, "both"):
            parts = [self.name_of(part) for part in thing.operands]
            return replace(thing, operands=tuple(as_group(part) for part in parts if part)) if all(parts) else None
        if loop and thing is loop.variable:
            return self.name_of(loop.group)
        is_sayable = thing.type.kind in ("thing", "value", "number", "place") and thing is not self.scope.you
        has_picks = any(isinstance(node, ir.Pick) and node.how in ("chosen", "random") for node in ir.walk(thing))
        return thing if is_sayable and not has_picks and not isinstance(thing, ir.Constant | ir.Place) else None

    def _as_they_are(self, cards: ir.Each) -> ir.Expr | None:
        """Those that fit now, as the clause may change what does."""
        place, loop = cards.description.place, self.loop
        if loop and isinstance(place, ir.Place) and place.player is loop.variable:
            player = self.name_of(loop.group)
            if player is None or getattr(loop.group, "how", "target") != "target":
                return None
            cards = replace(cards, description=replace(cards.description, place=replace(place, player=player)))
        if loop and cards is not loop.group and loop.variable in ir.variables_in(cards):
            return None
        variable = ir.Variable(cards.type, A_PILE if is_a_whole_zone(cards) else "cards", "implied")
        self.before.append(ir.Let(self.statement.span, variable, cards))
        return variable

    def told(self) -> Told:
        statement, scope = self.statement, self.scope
        deed = deed_of(statement)
        subject = subject_of(statement) or subject_of(deed)
        layer = [name for one in things_of(statement) if (name := self.name_of(one))]
        if made := self._made(deed):
            statement, layer = (
                ir.Naming(statement.span, statement, made),
                # After "create a copy of it", "it" could be either.
                [*(m for m in layer if not is_a_card(m) or _is_called_it(m)), made],
            )
        statement = self._with_what_it_moves(statement, deed, made)
        if isinstance(deed, ir.Let):
            scope.names[deed.variable.name.casefold()] = deed.variable
            scope.changeable |= {deed.variable}
        self._note(deed, layer)
        carried = subject and self.name_of(subject)
        return Told(scope, (*self.before, statement), self.statement, carried)

    def _with_what_it_moves(
        self, statement: ir.Statement, deed: ir.Statement, made: ir.Variable | None
    ) -> ir.Statement:
        """For a later "each card discarded this way"."""
        verb = deed.form.parts[0] if isinstance(deed, ir.Do) else None
        word = english.participle(verb.casefold()) if isinstance(verb, str) else None
        if word is None or not (word in self.later_words or (verb == "copy" and verb in self.later_words)):
            return statement
        if made is None and moves_cards(deed):
            kind = next((one.type for one in objects_of(deed) if is_a_card(one)), self.scope.words.any_card.several)
            made = ir.Variable(kind.several if self.loop and self.loop.group.type.many else kind, "cards", "implied")
            statement = ir.Naming(statement.span, statement, made)
        cards = made or next(filter(is_a_card, filter(None, self.named.values())), None)
        self.scope.this_way = {**self.scope.this_way, **({word: cards} if cards else {})}
        return statement

    def _made(self, deed: ir.Statement) -> ir.Variable | None:
        count = cards_brought_up(deed)
        if count is None or not isinstance(deed, ir.Do):
            return None
        names = [one for one in deed.arguments if isinstance(one, ir.CardName)]
        kinds = frozenset([names[0].card.type.key]) if names else self.scope.words.any_card.names
        is_one = getattr(count, "value", 0) == 1 and not (self.loop and self.loop.group.type.many)
        is_created = "cards" not in deed.form.parts
        return ir.Variable(Type("thing", kinds, is_created or not is_one), ONE_CARD if is_one else "cards", "implied")

    def _note(self, deed: ir.Statement, layer: list[ir.Expr]) -> None:
        scope, cards = self.scope, [one for one in layer if is_a_card(one)]
        if cards and "it" in scope.names:  # in a loop, "it" has been its member until now
            scope.recent += ((scope.names.pop("it"),),)
        scope.recent += (tuple(layer),) if layer else ()
        verb = deed.form.parts[0] if isinstance(deed, ir.Do) else "choose" if isinstance(deed, ir.Choose) else None
        if isinstance(verb, str) and cards:
            scope.done_to = {**scope.done_to, english.participle(verb.casefold()): cards[-1]}
        for pick in (one for one in objects_of(deed) if isinstance(one, ir.Pick) and one.description.among):
            among = pick.description.among
            assert among is not None
            if not isinstance(ir.bare(among), ir.Variable):  # they are no longer the same once one has gone
                self.before.append(ir.Let(self.statement.span, held := ir.Variable(among.type, "held"), among))
                among = pick.description.among = held
            scope.rest = operation(among.type, "except", among, as_group(pick.result))
        for some in (one for one in objects_of(deed) if isinstance(one, ir.Each)):
            among, taken = some.description.among, self.named.get(some)
            if among and taken and isinstance(ir.bare(among), ir.Variable):
                scope.rest = operation(among.type, "except", among, taken)
        places = [one for one in objects_of(deed) if isinstance(one, ir.Place)]
        is_drawn = cards_brought_up(deed) and not places and isinstance(deed, ir.Do) and "cards" in deed.form.parts
        if is_drawn or any(is_outside_play(place) for place in places):
            scope.out_of_play |= set(map(identity, cards))
        elif places:
            scope.out_of_play -= set(map(identity, cards))
        else:
            scope.out_of_play |= {
                identity(name) for one, name in self.named.items() if name and is_found_outside_play(one)
            }
        scope.found_in = whereabouts.after(deed, scope.found_in, self.named)
        scope.amount = self._amount(deed, cards)

    def _amount(self, deed: ir.Statement, cards: Sequence[ir.Expr]) -> ir.Expr | None:
        """What "that many" would now mean."""
        amounts = [one for one in written(deed) if one.type == NUMBER] if isinstance(deed, ir.Do) else []
        if amounts:
            is_fixed = isinstance(ir.bare(amounts[0]), ir.Constant | ir.Variable | ir.EventValue)
            return amounts[0] if is_fixed else UNCLEAR
        several = [one for one in cards if one.type.many]
        return operation(NUMBER, "count", several[0]) if len(several) == 1 else self.scope.amount


def _is_called_it(thing: ir.Expr) -> bool:
    return isinstance(thing, ir.Reference) and thing.words == "it"


def _refuse_counters_on_a_spell(node: Node, scope: Scope, statement: ir.Statement) -> None:
    """In "when you play a spell, put a counter on it", the writer may well mean the card that stays."""
    deed, kinds = deed_of(statement), scope.words.game.types
    if not (isinstance(deed, ir.Do) and scope.stays_in_play and any(one.type == COUNTER for one in deed.arguments)):
        return
    for holder in filter(_is_called_it, deed.arguments):
        if all(name in kinds and not kinds[name].has(STAYS_IN_PLAY) for name in holder.type.names):
            hint = f'write "this card", or "that {min(holder.type.names)}"'
            raise node.refuse("unclear-reference", '"it" could mean more than one thing here', hint=hint)


def told(statement: ir.Statement, scope: Scope, later_words: Sequence[str]) -> Told:
    found = Told(scope)
    for part in steps_of(statement):
        last = _Noting(part, found.scope, later_words).told()
        found = replace(last, statements=found.statements + last.statements)
    return found


def defined_in(*statements: ir.Node) -> set[ir.Variable]:
    """The names that have a value only once these have run."""
    found: set[ir.Variable | None] = set()
    for node in ir.walk(*statements, into_bundles=False):
        if isinstance(node, ir.Pick):
            found.add(node.result if node.how != "target" else None)
        elif isinstance(node, ir.Let | ir.Naming | ir.ForEach):
            found.add(node.variable)
        elif isinstance(node, ir.Do | ir.May | ir.Together):
            found.add(node.done)
    return {variable for variable in found if variable}


@meaning
def clause_of_a_sentence(node: Node, scope: Scope, earlier: Told) -> Told:
    is_singular = node["is_singular"]
    statement = node.read("action", scope, earlier, is_singular)
    is_singular = bool(node.matcher.notes.get(statement)) if is_singular is None else is_singular
    whereabouts.fit(node, scope, statement)
    _refuse_counters_on_a_spell(node, scope, statement)
    found = told(statement, scope, node.matcher.keys[node.matcher.at :])
    if node.phrase.value == "same verb":
        found = replace(found, subject=earlier.subject)
    result: Told = node.read("rider", found.scope, replace(found, is_singular=is_singular))
    return result


@meaning
def nested_sentence(node: Node, scope: Scope) -> Told:
    inside = scope.inner(is_put_off=False)
    found: Told = node.read("body", inside, Told(inside))
    return replace(found, subject=None, scope=found.scope.inner(is_put_off=scope.is_put_off))


@meaning
def passage_in_brackets(node: Node, scope: Scope) -> ir.Statement:
    inside = scope.inner(is_put_off=False, is_printed=True)
    return several(node.span, *finished(node.read("body", inside, Told(inside)).statements))


def _carried(earlier: Told, is_singular: bool) -> ir.Expr:
    """The subject of the clause before, if this one's verb agrees with it. Otherwise the verb is an order to you."""
    subject = earlier.subject
    if subject is None or (earlier.is_singular and not is_singular):
        raise Mismatch
    return subject


@meaning
def same_subject(node: Node, scope: Scope, earlier: Told, is_singular: bool) -> ir.Statement:
    subject = _carried(earlier, is_singular)
    inside = scope.having_met(subject, is_the_subject=True)
    statement: ir.Statement = node.read("predicate", inside, subject, False)
    return statement


@meaning
def same_doer(node: Node, scope: Scope, earlier: Told, is_singular: bool) -> ir.Statement:
    subject, form = _carried(earlier, is_singular), node.declared[0]
    first = form.parts[0]
    if not isinstance(first, Gap) or not subject.type.overlaps(first.type) or subject.type == A_PLAYER:
        raise Mismatch
    return actions.do_from(node, scope.having_met(subject, is_the_subject=True), 1, [subject])


@meaning
def same_rule(node: Node, scope: Scope, earlier: Told, is_singular: bool) -> ir.Statement:
    abilities = node.read("ruling", scope, _carried(earlier, True))
    return facts.lasting(node.span, scope, abilities, node["until"])


@meaning
def same_verb(node: Node, scope: Scope, earlier: Told) -> ir.Statement:
    """ "put one into your hand and the rest on the bottom" """
    last, (form, _) = earlier.attempt and deed_of(earlier.attempt), node.declared
    if not isinstance(last, ir.Do):
        raise Mismatch
    length = 1 + isinstance(last.form.parts[0], Gap)
    opening = [part.index if isinstance(part, Gap) else part for part in form.parts[:length]]
    if opening != [part.index if isinstance(part, Gap) else part for part in last.form.parts[:length]]:
        raise Mismatch
    subject = earlier.subject
    if length > 1:
        return actions.do_from(node, scope, 2, [subject or written(last)[0]])
    if subject is None:
        return actions.do_from(node, scope, 1, [])
    actor = ir.Variable(A_PLAYER, "player")
    return ir.ForEach(node.span, actor, subject, (actions.do_from(node, scope.inner(actor=actor), 1, []),), True)


@meaning
def riders(node: Node, scope: Scope, found: Told) -> Told:
    while more := node.following("rider", after_several(found.scope), found):
        found = more
    return found


def after_several(scope: Scope) -> Scope:
    """After "each unit", "its" is not about anything earlier."""
    layer = scope.recent[-1] if scope.recent else ()
    is_of_several = any(is_a_card(one) and not mentions.is_singular(one) for one in layer)
    return scope.inner(recent=(*scope.recent[:-1], (*layer, UNCLEAR))) if is_of_several else scope


def _apart(found: Told) -> tuple[ir.Block, ir.Block]:
    """The names that a clause was given beforehand, and the clause."""
    at = next(at for at, one in enumerate(found.statements) if not _is_implied(one))
    return found.statements[:at], found.statements[at:]


def _is_implied(statement: ir.Statement) -> bool:
    return isinstance(statement, ir.Let) and statement.variable.role == "implied"


def _cards_of(node: Node, found: Told) -> ir.Expr:
    cards = [one for layer in found.scope.recent[-1:] for one in layer if is_a_card(one)]
    if len(cards) != 1 or not isinstance(deed_of(found.statements[-1]), ir.Do):
        raise Mismatch
    return cards[0]


@meaning
def named_so(node: Node, scope: Scope, found: Told) -> Told:
    name = node["name"]
    node.read("noun")
    cards, inside = _cards_of(node, found), found.scope.inner()
    if isinstance(cards, ir.Variable) and cards.role == "implied":
        cards.name, cards.role = name, "named"
    inside.names[name.casefold()] = cards
    return replace(found, scope=inside)


@meaning
def arrives_so(node: Node, scope: Scope, found: Told) -> Told:
    """ "put it into play hidden" """
    status, wanted = node["status"]
    if status.storage != "mark":
        raise Mismatch
    change = ir.Assign(node.span, stat_of(node, status, _cards_of(node, found)), "=", literal(wanted))
    return _and_then(found, change)


@meaning
def arrives_with(node: Node, scope: Scope, found: Told) -> Told:
    names = {"n": node["count"], "kind": node["kind"], "what": _cards_of(node, found)}
    return _and_then(found, read_as_if(node, scope, "action", "put n kind counters on what", **names))


def _and_then(found: Told, statement: ir.Statement) -> Told:
    return replace(found, statements=(*found.statements, statement))


@meaning
def so_many_more(node: Node, scope: Scope, found: Told) -> Told:
    """ "draw that many cards plus one" """
    deed, more = deed_of(found.statements[-1]), node["amount"]
    if not isinstance(deed, ir.Do) or [one.type for one in deed.arguments] != [NUMBER]:
        raise Mismatch
    deed.arguments = (operation(NUMBER, node.phrase.value, deed.arguments[0], more),)
    return found


@meaning
def or_so_much(node: Node, scope: Scope, found: Told) -> Told:
    """ "deal 2 damage to a unit, or 5 if it is damaged" """
    deed, amount, noun = deed_of(found.statements[-1]), node["amount"], node["noun"]
    counts = [one for one in getattr(deed, "arguments", ()) if one.type == NUMBER]
    if not isinstance(deed, ir.Do) or len(counts) != 1:
        raise Mismatch
    if noun and english.inflections(noun.casefold()).isdisjoint(str(part).casefold() for part in deed.form.parts):
        raise Mismatch
    return replace(found, statements=with_amount_if(found.statements, deed, counts[0], node["test"], amount))


def with_amount_if(body: ir.Block, deed: ir.Do, usual: ir.Expr, test: ir.Expr, amount: ir.Expr) -> ir.Block:
    """Gives a deed another amount where a test holds. What those speak of must be picked before it."""
    either = operation(NUMBER, "if else", test, amount, usual)
    needed = set(ir.variables_in(test, amount))
    picks = [one for one in deed.arguments if isinstance(one, ir.Pick) and one.how != "target" and one.result in needed]
    if picks and deed not in body:
        raise Mismatch
    deed.arguments = tuple(either if one is usual else one.result if one in picks else one for one in deed.arguments)
    at = body.index(deed) if picks else 0
    return (*body[:at], *(ir.Choose(deed.span, pick) for pick in picks), *body[at:])


@meaning
def repeated(node: Node, scope: Scope, found: Told) -> Told:
    before, clause = _apart(found)
    count = node.read("count", scope.inner(recent=scope.recent[:-1]))
    if not defined_in(*found.statements).isdisjoint(ir.variables_in(count)):
        raise Mismatch
    inside = found.scope.inner(recent=(*found.scope.recent, (UNCLEAR,)))
    return Told(inside, (*before, ir.Repeat(node.span, count, clause)), None, found.subject, found.is_singular)


@meaning
def unless_they(node: Node, scope: Scope, found: Told) -> Told:
    before, clause = _apart(found)
    loop = clause[0]
    if isinstance(loop, ir.ForEach) and loop.is_subject and loop.group.type.many and len(clause) == 1:
        inside = scope.inner(recent=(*scope.recent, (loop.variable,)))
        guarded = replace(loop, body=(node.read("unless", inside, loop.body[0]),))
    else:
        guarded = node.read("unless", scope, several(node.span, *clause))
        _check_known(node, guarded.way_out, clause)
    return replace(found, statements=(*before, guarded), attempt=None)


def _check_known(node: Node, test: ir.Node, clause: ir.Block) -> None:
    if not defined_in(*clause).isdisjoint(ir.variables_in(test)):
        hint = 'pick the card in a sentence of its own first, with "Choose ..."'
        raise node.refuse("unclear-reference", "this asks about a card that is not yet chosen", hint=hint)


@meaning
def only_if(node: Node, scope: Scope, found: Told) -> Told:
    before, clause = _apart(found)
    test = negated(node["test"], node.phrase.value == "unless")
    _check_known(node, test, clause)
    return replace(found, statements=(*before, conditional := ir.If(node.span, test, clause)), attempt=conditional)
