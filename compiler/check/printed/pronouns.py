"""What "this", "it", "its", "they" and "the rest" stand for. Where two things could be meant, neither is."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ... import english, ir
from ...analysis.mentions import is_a_card
from ...ir.declarations import Form, Noun
from ...ir.types import A_PLAYER, NUMBER, PLACE, PLAYER
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, operation
from ..values import expressions, places
from ..values.mentions import A_PILE, candidates, distinct, only_one, or_the_opponent, singular_ones


@meaning
def this(node: Node, scope: Scope) -> ir.Expr:
    found, noun = scope.names["self"], node["noun"]
    node.read("own name")
    is_a_spell = scope.has_an_effect and node.last_span.text.casefold() == "spell"
    if isinstance(noun, Noun) and not noun.kinds & found.type.names and not is_a_spell:
        hint = 'for the card that this is on, write "the bearer"' if scope.attaches else 'write "this card"'
        raise node.refuse("wrong-type", f"this is {found.type}, not {english.with_article(noun.name)}", hint=hint)
    return found


@meaning
def this_place(node: Node, scope: Scope) -> ir.Expr:
    node.read("kind")
    if "self" not in scope.names:
        raise Mismatch
    return places.here(node, scope)


@meaning
def borne(node: Node, scope: Scope) -> ir.Expr:
    noun = node["noun"]
    if node.is_plural_of(noun.name) or not scope.attaches:
        raise Mismatch
    return expressions.bearer(node, scope)


@meaning
def targets_own(node: Node, scope: Scope) -> ir.Expr:
    found: ir.Expr = node["it"]
    if getattr(found, "how", "") != "target" and not (is_a_card(found) and scope.is_printed):
        raise Mismatch
    return found


@meaning
def called_so(node: Node, scope: Scope) -> ir.Expr:
    found: ir.Expr = node["it"]
    if found.type != NUMBER or node.matcher.keys[node.matcher.at] == "amount":
        node.read("noun")
    return found


def _spoken_as(words: str, found: ir.Expr) -> ir.Expr:
    return ir.Reference(found.type, words, found)


def _is_a_player(thing: ir.Expr) -> bool:
    return thing.type == A_PLAYER


@meaning
def they(node: Node, scope: Scope) -> ir.Expr:
    earlier = candidates(scope, lambda m: _is_a_player(m) or (m.type.many and getattr(m, "name", "") != A_PILE))
    found = scope.their or only_one(node, or_the_opponent(node, scope, earlier))
    return _spoken_as("they", found)


@meaning
def itself(node: Node, scope: Scope) -> ir.Expr:
    if scope.subject is None:
        raise Mismatch
    return _spoken_as("itself", scope.subject)


def _owner_of_its(node: Node, scope: Scope) -> ir.Expr:
    this = scope.names.get("self")
    if scope.subject and is_a_card(scope.subject) and scope.subject is not this:
        return scope.subject
    earlier = [scope.names["it"]] if "it" in scope.names else singular_ones(scope, is_a_card)
    found = distinct([*filter(is_a_card, scope.in_clause), *earlier])
    if node["is_a_player"] and len(found) > 1:  # a card would call its own controller "you"
        found = [one for one in found if ir.bare(one) is not this]
    return only_one(node, found)


@meaning
def its(node: Node, scope: Scope) -> ir.Expr:
    part: ir.Expr = node.read("part", scope, _spoken_as("it", _owner_of_its(node, scope)))
    return part


@meaning
def theirs(node: Node, scope: Scope) -> ir.Expr:
    members = [one for one in scope.in_clause if getattr(one, "role", "") == "it"]
    owner = scope.their or only_one(node, members or candidates(scope, _is_a_player))
    part: ir.Expr = node.read("part", scope, _spoken_as("they", owner))
    return part


@meaning
def yours(node: Node, scope: Scope) -> ir.Expr:
    part: ir.Expr = node.read("part", scope, scope.doer)
    return part


@meaning
def one_of_a_kind(node: Node, scope: Scope) -> ir.Expr:
    """ "your hero", in a game that calls players so."""
    noun = node["noun"]
    if noun.kinds != {PLAYER} or not noun.definition or noun.definition.filters or node.is_plural_of(noun.name):
        raise Mismatch
    return operation(A_PLAYER, "opponent", scope.doer) if node.phrase.value else scope.doer


@meaning
def the_rest(node: Node, scope: Scope) -> ir.Expr:
    if scope.rest is None:
        raise node.refuse("unclear-reference", "nothing before this takes some cards from among several")
    return _spoken_as("the rest", scope.rest)


def _latest(node: Node, scope: Scope, fits: Callable[[ir.Expr], object]) -> ir.Expr:
    return _spoken_as(node.span.text, only_one(node, candidates(scope, fits)))


@meaning
def that_named(node: Node, scope: Scope) -> ir.Expr:
    name = node["list"]
    return _latest(node, scope, lambda m: m.type.kind == "value" and name in m.type.names)


@meaning
def that_place(node: Node, scope: Scope) -> ir.Expr:
    """With none before it, it is where the last card is."""
    node.read("kind")
    if candidates(scope, lambda one: one.type == PLACE):
        return _latest(node, scope, lambda one: one.type == PLACE)
    return operation(PLACE, "zone", expect(node, only_one(node, singular_ones(scope, is_a_card)), scope.words.any_card))


@meaning
def made_one(node: Node, scope: Scope) -> ir.Expr:
    if (made := scope.this_way.get("copied") or scope.done_to.get("created")) is None:
        raise Mismatch
    return _spoken_as(node.span.text, made)


@meaning
def done_to(node: Node, scope: Scope) -> ir.Expr:
    """ "the sacrificed card" """
    found, noun = scope.done_to.get(node["verb"].casefold()), node["noun"]
    if found is None or not found.type.names & noun.kinds:
        raise Mismatch
    return _spoken_as(node.span.text, found)


@meaning
def done_to_this_way(node: Node, scope: Scope) -> ir.Expr:
    noun, found = node["noun"], scope.this_way.get(node["verb"].casefold())
    if found is None or not (noun.name == "card" or found.type.names <= noun.kinds):
        raise Mismatch
    return _spoken_as(node.span.text, found)


@meaning
def the_chosen_number(node: Node, scope: Scope) -> ir.Expr:
    return _latest(node, scope, lambda m: m.type == NUMBER)


def amount_of_the_event(scope: Scope) -> ir.EventValue | None:
    event = scope.event if isinstance(scope.event, ir.Pattern) else None
    gaps = [gap for gap in event.event.gaps if gap.type == NUMBER] if event and not event.is_of_a_batch else []
    return ir.EventValue(NUMBER, event.variable, gaps[0]) if event and len(gaps) == 1 else None


@meaning
def that_amount(node: Node, scope: Scope) -> ir.Expr:
    found = distinct(filter(None, [scope.amount, amount_of_the_event(scope)]))
    return _spoken_as("that much", only_one(node, found))


def words_of(pattern: ir.Pattern) -> set[str]:
    """All that the forms of an event are written with, in any inflection."""
    parts: Iterable[object] = (part for form in pattern.event.forms for part in form.parts)
    written = [part.casefold() for part in parts if isinstance(part, str)]
    return {one for word in written for one in (*english.inflections(word), english.participle(word))}


@meaning
def of_the_event(node: Node, scope: Scope) -> ir.Expr:
    """ "the victim", by the name of its gap, and "the damage dealt", by the words of its event."""
    if not isinstance(scope.event, ir.Pattern):
        raise Mismatch
    name, words = node["name"].casefold(), words_of(scope.event)
    for gap in scope.event.event.gaps:
        if name == gap.variable.name.casefold() and not scope.words.nouns.get(name):
            node.read("verb", scope, words if gap.type == NUMBER else set())
            return ir.EventValue(gap.type, scope.event.variable, gap)
    amount = amount_of_the_event(scope)
    if amount is None or name not in words or scope.amount or not node.read("verb", scope, words):
        raise Mismatch
    return amount


@meaning
def how_it_was_done(node: Node, scope: Scope, words: set[str]) -> bool:
    word = node["word"].casefold()
    if word not in words or not any(english.participle(verb) == word for verb in words):
        raise Mismatch
    return True


@meaning
def that_of_the_event(node: Node, scope: Scope) -> ir.Expr:
    """ "double that damage" """
    name, amount = node["name"].casefold(), amount_of_the_event(scope)
    if amount is None or not any(form.parts[-1:] == (name,) for form in _forms_with_no_object(scope)):
        raise Mismatch
    return _spoken_as("that much", amount)


def _forms_with_no_object(scope: Scope) -> list[Form]:
    forms = scope.event.event.forms if isinstance(scope.event, ir.Pattern) else ()
    return [form for form in forms if len(form.parts) > 2]
