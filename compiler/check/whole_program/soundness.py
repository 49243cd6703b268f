"""Checks on whole declarations: that nothing in them is dead, and that nothing is defined by itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import PAID

from ... import english, ir
from ...analysis.mentions import moves_cards
from ...analysis.survey import hook_of, is_own, printed_keyword, roots_of
from ...ir.declarations import (
    HAS_AN_EFFECT,
    STAYS_IN_PLAY,
    Card,
    Declarations,
    Event,
    Game,
    Keyword,
    Move,
    Program,
    Property,
)
from .. import chains
from ..declarations import rules_texts
from ..report import Report
from .course import check_course
from .wiring import check_wiring

T = TypeVar("T")
_Needs = Callable[[Keyword], frozenset[str]]
_OF_NOTE = ir.Statement, ir.Ability, ir.Pick, ir.Matches
_OPERATORS_OF_NOTE = "terms", "was paid", "played", "played from", "spent from"


def check_cycles(declared: Declarations, report: Report) -> None:
    def given(keyword: Keyword) -> Iterator[Keyword]:
        return _standing_keywords(keyword.bundle)

    @cache
    def read(stat: Property) -> list[Property]:
        nodes = ir.walk(*stat.formulas)
        return [node.property.maximum or node.property for node in nodes if isinstance(node, ir.Read)]

    failures = report.failures
    for keyword in declared.keywords:
        if _reaches_itself(keyword, given):
            report.error("circular", f"{keyword.name} gives itself, so it never ends", keyword.span)
    for stat in declared.properties:
        if stat.span and _reaches_itself(stat, read):
            report.error("circular", f"{stat.words} is worked out from itself", stat.span)
    if report.failures == failures:
        chains.check_built_on(declared.keywords, given, "keywords", report)
        chains.check_built_on(
            declared.properties, lambda stat: (p for p in read(stat) if p.formula), "formulas", report
        )


def _check_moves_asked_about(game: Game, report: Report) -> None:
    def asked_about(move: Move) -> list[Move]:
        gaps = filter(None, (gap.description or gap.options for gap in move.form.gaps))
        tests = [node for node in ir.walk(*move.steps, *gaps) if ir.is_operation(node, "could make")]
        return [game.moves[at] for test in tests for at in getattr(test.operands[2], "value", ())]

    for move in game.moves:
        if move.span and _reaches_itself(move, asked_about):
            report.error("circular", f'whether "{move.form}" can be made depends on itself', move.span)


def _standing_keywords(bundle: ir.Bundle) -> Iterator[Keyword]:
    for ability in bundle.abilities:
        if isinstance(ability, ir.Grant):
            given = ability.use.given
            yield from [given] if isinstance(given, Keyword) else _standing_keywords(given)


def _reaches_itself(start: T, following: Callable[[T], Iterable[T]]) -> bool:
    seen: set[T] = set()
    pending = list(following(start))
    while pending:
        current = pending.pop()
        if current not in seen:
            seen.add(current)
            pending += following(current)
    return start in seen


def check_program(program: Program, report: Report) -> None:
    roots = [root for declared in program.declarations for root in roots_of(declared, program.game)]
    under = {root: [node for node in ir.walk(root) if _is_of_note(node)] for root in roots}
    nodes = [node for root in roots for node in under[root]]
    announced = {node.event for node in nodes if isinstance(node, ir.Announce)}
    cards = [card for declared in program.declarations for card in declared.cards]
    printed = {
        a.use
        for card in cards
        if card.bundle
        for a in card.bundle.abilities
        if isinstance(a, ir.Grant) and printed_keyword(a, card.bundle)
    }
    needs = cache(kinds_needed)
    for node in nodes:
        if isinstance(node, ir.Naming) and not moves_cards(node.action):
            hint = 'to name what it is done to, write a "let" line before it'
            report.error("misplaced", "this moves no card, so there is nothing to name", node.span, hint)
        elif isinstance(node, (ir.Effect, ir.Restriction, ir.Again)) and node.pattern:
            _check_event(node, node.pattern.event, announced, program.game, report)
        elif isinstance(node, (ir.Grant, ir.Establish, ir.Gets)):
            for use in node.uses if isinstance(node, ir.Gets) else [node.use]:
                if use not in printed:
                    _check_given(node, use, needs, report)
    _check_moves_asked_about(program.game, report)
    check_wiring(program.game, nodes, report)
    check_course(program, nodes, report)
    keywords = [keyword for declared in program.declarations for keyword in (*declared.keywords, *declared.counters)]
    for bundle in [card.bundle for card in cards if card.bundle] + [keyword.bundle for keyword in keywords]:
        _check_selectors(under[bundle], program.game, report)
    terms = _term_marks(node for node in nodes if isinstance(node, ir.Term))
    for keyword in keywords:
        _check_paid(under[keyword.bundle], terms, report)
    named_terms = {mark for mark in terms if mark.endswith('"')}
    stats = _stats_of_prices(node.operands[0] for node in nodes if ir.is_operation(node, "terms"))
    for card in cards:
        with report.catching(card.name):
            _check_card(card, needs, report)
            _check_costs(card, under, named_terms, stats, report)
            rules_texts.check(card, program.game, report)


def _is_of_note(node: ir.Node) -> bool:
    """The checks here ask about no other nodes, so one walk can leave out most."""
    return isinstance(node, _OF_NOTE) or (type(node) is ir.Operation and node.operator in _OPERATORS_OF_NOTE)


def _term_marks(terms: Iterable[ir.Term]) -> set[str]:
    return {PAID + mark for term in terms for mark in (term.kind, f'"{term.name.casefold()}"')}


def _check_paid(nodes: Sequence[ir.Node], marks: set[str], report: Report) -> None:
    for span, node in _with_spans(nodes):
        if ir.is_operation(node, "was paid"):
            mark, words = (getattr(operand, "value", "") for operand in node.operands[1:])
            if mark not in marks:
                report.error(
                    "never-happens", f'there is no such cost as "{words.removeprefix("the ")}" to be paid', span
                )


def _stats_of_prices(prices: Iterable[ir.Expr]) -> set[Property]:
    stats = {price.property for price in prices if isinstance(price, ir.Read)}
    formulas = ir.walk(*(stat.formula for stat in stats if stat.formula))
    return stats | {node.property for node in formulas if isinstance(node, ir.Read)}


def _check_costs(
    card: Card, under: Mapping[ir.Node, Sequence[ir.Node]], named_terms: set[str], stats: set[Property], report: Report
) -> None:
    assert card.bundle is not None
    bundles = [card.bundle, *(k.bundle for a in card.bundle.abilities if (k := printed_keyword(a, card.bundle)))]
    terms = [node for bundle in bundles for node in under[bundle] if isinstance(node, ir.Term)]
    if any(isinstance(node, ir.Operation) for node in under[card.bundle]):
        _check_paid(under[card.bundle], _term_marks(terms) | named_terms, report)
    for change in card.bundle.abilities:
        is_of_price = isinstance(change, ir.Modifier) and change.property in stats and is_own(change, card.bundle)
        if is_of_price and any(ir.is_operation(node, "paid", "was paid") for node in ir.walk(change)):
            hint = "say it in the cost, as in: alternative cost: discard X cards, pay 4 - X"
            report.error("misplaced", "a price is worked out before anything is paid or chosen", change.span, hint)
    for key, spec in card.type.all_fields.items() if terms else ():
        kinds = [kind.words for kind in spec.never_for if card.fields.get(kind.key)]
        for term in terms if kinds and spec.property in stats else ():
            if any(term in bundle.abilities for bundle in bundles):
                message = f"{english.with_article(kinds[0])} card has no {key}, so this would never be paid"
                report.error("never-happens", message, term.span if term in card.bundle.abilities else card.span)
    for key, value in card.fields.items():
        if getattr(value, "xs", 0) and (field := card.type.all_fields[key].property) not in stats:
            report.error("wrong-value", f"nobody is asked for the X in this card's {field.words}", card.span)


def _with_spans(nodes: Sequence[ir.Node]) -> Iterator[tuple[Span, ir.Node]]:
    """Each node, with the place of the nearest one before it that has a place."""
    span = None
    for node in nodes:
        span = getattr(node, "span", span)
        if span:
            yield span, node


def _check_selectors(nodes: Sequence[ir.Node], game: Game, report: Report) -> None:
    for span, node in _with_spans(nodes):
        if isinstance(node, ir.Matches) and (kind := node.subject.type).names:
            gained = {key for key, card_type in game.types.items() if card_type.gained}
            wanted = node.description.it.type
            if not wanted.names & (kind.names | gained) and not kind.names & gained:
                report.error("wrong-type", f"this is {kind}, so it is never {wanted}", span)


def _check_event(
    ability: ir.Effect | ir.Restriction | ir.Again, event: Event, announced: set[Event], game: Game, report: Report
) -> None:
    form = event.forms[0]
    if not (event.cancellable or event.native or event in announced):
        report.error("never-happens", f'nothing in the rules announces "{form}"', ability.span)
    elif isinstance(ability, ir.Restriction) and (event.is_heard_afterwards or not (event.cancellable or event.native)):
        report.error("misplaced", f'nothing can stop "{form}"', ability.span)
    elif isinstance(ability, ir.Restriction) and ability.despite and not _forbids(ability.despite, event):
        report.error("never-happens", f'{ability.despite.name} does not itself forbid "{form}"', ability.span)
    elif isinstance(ability, ir.Effect) and ability.kind == "before" and event.key == "targets":
        report.error(
            "misplaced",
            "targets cannot be changed as they are chosen",
            ability.span,
            'write "when", or "cannot be targeted"',
        )
    elif isinstance(ability, ir.Effect) and ability.kind == "before" and event.key == "uses":
        hint = 'write "when", or "cannot be used"'
        report.error("misplaced", "an action cannot be changed as it is used", ability.span, hint)
    elif isinstance(ability, ir.Effect) and ability.kind == "before" and event.is_heard_afterwards:
        report.error("misplaced", f'"{form}" is heard only once it has happened', ability.span, 'write "when"')
    elif getattr(ability, "kind", "") == "when" and event.key == "loses" and not game.may_outlast_a_loss:
        report.error("never-happens", "the game is over once a player loses", ability.span, 'write "before"')


def _forbids(keyword: Keyword, event: Event) -> bool:
    return any(hook_of(ability) == f"cannot {event.key}" for ability in keyword.bundle.abilities)


def _check_given(giver: ir.Grant | ir.Establish | ir.Gets, use: ir.Use, needs: _Needs, report: Report) -> None:
    abilities = use.bundle.abilities
    if any(isinstance(ability, ir.Effect) and ability.kind == "effect" for ability in abilities):
        report.error("misplaced", 'an "effect" must be printed on its card, and cannot be given', giver.span)
    if isinstance(giver, ir.Establish):
        if any(isinstance(ability, ir.Term) for ability in abilities):
            hint = 'give it to the cards that it is for, under "each ... has:"'
            report.error("misplaced", "this cost belongs to no card", giver.span, hint)
        return
    name = use.given.name if isinstance(use.given, Keyword) else "this"
    needed = needs(use.given) if isinstance(use.given, Keyword) else None
    if needed and not needed & giver.subject.type.names:
        report.error("wrong-type", f"{name} does nothing on {giver.subject.type.one}", giver.span)
    heard = [a.pattern.event.key for a in abilities if isinstance(a, ir.Effect) and a.pattern and is_own(a, use.bundle)]
    is_bearer = isinstance(giver.subject, ir.Reference) and giver.subject.words == "the bearer"
    if is_bearer and abilities and heard.count("enters") == len(abilities):
        hint = f'write {name} without "bearer has", to have it happen as this card enters'
        report.error(
            "never-happens", f"{name} happens on entering, and the bearer is already in play", giver.span, hint
        )


def kinds_needed(keyword: Keyword) -> frozenset[str]:
    """The card types on which some part of a keyword does something; empty if it asks nothing of its card."""
    if keyword.only_on:
        return keyword.only_on.kinds
    bundle = keyword.bundle
    needs: list[frozenset[str]] = []
    for node in ir.walk(*bundle.abilities, into_bundles=False):
        if isinstance(node, ir.Read | ir.Modifier) and node.subject is bundle.self:
            needs.append(node.property.holders)
        elif isinstance(node, ir.Do):
            needs += [gap.type.names for gap, a in zip(node.verb.gaps, node.arguments, strict=True) if a is bundle.self]
        elif isinstance(node, ir.Pattern):
            needs += [gap.type.names for gap, f in zip(node.form.gaps, node.fillers, strict=True) if f is bundle.self]
    return frozenset().union(*needs)


def _counted(ability: ir.Ability) -> list[object]:
    """Each keyword counts as an ability, and so does each line, wherever it stands."""
    if not isinstance(ability, ir.Grant):
        return [ability.span]
    given = ability.use.given
    return [ability] if isinstance(given, Keyword) else [one for inner in given.abilities for one in _counted(inner)]


def _check_card(card: Card, needs: _Needs, report: Report) -> None:
    assert card.bundle is not None
    a_card = english.with_article(card.type.name)
    counted: set[object] = set()
    for ability in card.bundle.abilities:
        keyword = printed_keyword(ability, card.bundle)
        counted.update(_counted(ability))
        if keyword:
            needed = needs(keyword)
            if needed and not card.bundle.self.type.names & needed:
                hint = f"to give it to the card that this is attached to, write: bearer has {keyword.name}"
                report.error(
                    "wrong-type",
                    f"{keyword.name} does nothing on {a_card}",
                    ability.span,
                    hint if card.type.has("attaches") else None,
                )
                continue
        bundle = keyword.bundle if keyword else card.bundle
        for part in bundle.abilities if keyword else [ability]:
            if isinstance(part, ir.Effect) and part.kind == "effect":
                if not card.type.has(HAS_AN_EFFECT):
                    report.error("misplaced", f'{a_card} has no "effect"', ability.span, 'write "when self enters:"')
            elif not (card.type.has(STAYS_IN_PLAY) or part.works_in or is_own(part, bundle)):
                hint = 'put it under "effect:" and "until end of turn:", or under "while self is in your ..."'
                report.error(
                    "never-happens", f"{a_card} does not stay in play, so this would do nothing", ability.span, hint
                )
                break
    limits = [kind.most_abilities for kind in card.type.lineage if kind.most_abilities is not None]
    if limits and len(counted) > limits[-1]:
        report.error(
            "too-many-abilities",
            f"{a_card} has at most {limits[-1]} abilities, and this one has {len(counted)}",
            card.span,
        )
