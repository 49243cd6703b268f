"""Abilities, and the bundles that keywords, types and lasting effects hold them in."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from typing import cast

from cardlang.runtime.for_compiler import EACH_EVENT, FACE_DOWN, FORGETS_CARDS, IMMEDIATE, KEYWORDS_COUNT_ONCE, VALUE

from .. import ir
from ..analysis import aims
from ..analysis.survey import hook_of, is_own
from ..ir.declarations import CardType, Keyword
from ..ir.types import NUMBER
from ..text.prose import Prose
from . import costs, descriptions, events, stats, verb_calls
from .builder import Body, Module
from .names import slug, wording
from .operations import Owner
from .picks import most_of
from .statements import Statements
from .terms import (
    AIMS,
    CARD,
    SELF,
    TRUE,
    ZERO,
    Literal,
    Name,
    Term,
    all_of,
    any_of,
    binary,
    builtin,
    function,
    g,
    imported,
    of,
    rt,
    spread,
)
from .values import Function

Parts = dict[str, object]  # the named arguments that make an ability


class Bundles:
    """Writes the bundles of one module, each after those that it is built from."""

    def __init__(self, module: Module) -> None:
        self.module = module
        module.name_bundle = self.name
        self.stem = "rules"
        self.prose = Prose()
        self._pending: dict[ir.Bundle, tuple[str, Owner, Keyword | None]] = {}

    def declare_keyword(self, keyword: Keyword) -> None:
        kind = "COUNTER" if keyword.property.counts else "KEYWORD"
        self.module.declare(keyword.bundle, f"{kind}_{slug(keyword.name, 'named').upper()}")
        self._pending[keyword.bundle] = slug(keyword.name, "keyword"), Owner(keyword.name, is_card=True), keyword

    def declare_innate(self, card_type: CardType, bundle: ir.Bundle) -> None:
        stem = f"every_{slug(card_type.name, 'type')}"
        self.module.declare(bundle, stem.upper())
        self._pending[bundle] = stem, Owner(f"every {card_type.name}"), None

    def name(self, use: ir.Use) -> Term:
        """For use inside a function, by which time every bundle exists."""
        if not self.module.has(use.bundle):
            self.module.declare(use.bundle, f"{self.stem.upper()}_GIVES")
            self._pending[use.bundle] = f"{self.stem}_gives", self.module.owner, None
        return self.module.use(use.bundle)

    def flush(self) -> None:
        while self._pending:
            self._write(next(iter(self._pending)))

    def _write(self, bundle: ir.Bundle) -> None:
        if bundle not in self._pending:
            return
        module, outer = self.module, (self.stem, self.module.owner)
        self.stem, module.owner, keyword = self._pending.pop(bundle)
        parts = [self.ability(ability, bundle, keyword) for ability in bundle.abilities]
        if keyword and keyword in module.survey.given_keywords:
            hook, yes = keyword.property.hook, function(spread(Name("_")), gives=True)
            parts.append(imported.Modifier(hook=hook, own=True, is_plain=True, sets_base=True, amount=yes))
        has_deadline = any(isinstance(ability, ir.Effect) and ability.is_deadline for ability in bundle.abilities)
        made = imported.Bundle(
            parts,
            is_effect=bundle.is_effect,
            counts_once=not bundle.is_effect and self._counts_once(keyword),
            on_end=rt.pass_deadline if has_deadline else None,
            things=[at for at, one in enumerate(bundle.parameters) if one.type.kind in ("thing", "event")] or None,
            cells=[at for at, one in enumerate(bundle.parameters) if one in bundle.changed] or None,
        )
        module.define(module.use(bundle), made)
        self.stem, module.owner = outer

    def _counts_once(self, keyword: Keyword | None) -> bool:
        return keyword is not None and KEYWORDS_COUNT_ONCE in self.module.game.policies

    def function(self, what: str, bundle: ir.Bundle, ability: ir.Ability | None, *more: str | ir.Variable) -> Function:
        takes = [bundle.self, bundle.you, *bundle.parameters, *more]
        f = Function(self.module, self.module.fresh(f"{self.stem}_{what}"), ability.span if ability else None, takes)
        f.things.append(SELF)
        for variable in bundle.changed:
            f.cells[variable] = cell = f.names[variable]
            f.names[variable] = g.marks[cell].get(VALUE, 0)
        return f

    def ability(self, ability: ir.Ability, bundle: ir.Bundle, keyword: Keyword | None = None) -> Term:
        text, own = self.prose.ability(ability), is_own(ability, bundle)
        # A trigger about its own card is found through the card, as that comes to its zone or goes from it.
        works_in = None if own and _hears_from_a_zone(self.module, ability) else ability.works_in or None
        common: Parts = {"hook": hook_of(ability) or None, "own": own, "works_in": works_in}
        match node := cast("ir.AnyAbility", ability):
            case ir.Effect():
                parts = self._effect(node, bundle, text) | _called(node, keyword, text)
                return imported.Effect(**common, line=node.span.line, **parts)
            case ir.Term():
                text = f"{keyword.name}." if keyword else text
                return imported.Term(**common, line=node.span.line, **self._term(node, bundle), text=text)
            case ir.Restriction():
                f = self.function("forbids", bundle, node, node.pattern.variable)
                common["applies"] = _applies(f, node, *events.pattern_tests(f, node.pattern))
                if node.modal == "can":
                    return imported.Exemption(**common, only=self._keyword(node.despite))
                return imported.Ability(**common)
            case ir.Again():
                f = self.function("repeats", bundle, node, node.pattern.variable, "card")
                tests = [*events.pattern_tests(f, node.pattern), *_is_subject(f, node.subject)]
                return imported.Ability(**common, applies=_applies(f, node, *tests))
            case ir.Permission() | ir.Borrowing():
                return imported.Reach(**common, **self._reach(node, bundle))
            case ir.Removal():
                common |= self._covers(node, bundle)
                return imported.Removal(**common, only=self._keyword(node.only))
            case ir.Modifier():
                common |= self._covers(node, bundle)
                return imported.Modifier(**common, **self._modifier(node, bundle, keyword, text))
            case ir.Grant():
                common |= self._covers(node, bundle)
                return imported.Grant(**common, **self._grant(node, bundle))
            case _:
                raise ir.unhandled(node)

    def _keyword(self, keyword: Keyword | None) -> Term | None:
        if keyword:
            self._write(keyword.bundle)
        return self.module.use(keyword.bundle) if keyword else None

    def _covers(self, ability: ir.Modifier | ir.Grant | ir.Removal, bundle: ir.Bundle) -> Parts:
        f = self.function("covers", bundle, ability, "card")
        tests = [] if is_own(ability, bundle) else _is_subject(f, ability.subject or bundle.self)
        return {"applies": _applies(f, ability, *tests), "link": _link_to(ability.subject, bundle)}

    def _modifier(self, modifier: ir.Modifier, bundle: ir.Bundle, keyword: Keyword | None, text: str) -> Parts:
        f = self.function(slug(modifier.property.name, "stat"), bundle, modifier, "card")
        _bind_it(f, modifier)
        may_count_once = not modifier.sets_base and self._counts_once(keyword)
        return {
            "is_plain": self.module.survey.is_plain(modifier) and not (may_count_once or modifier.overrides),
            "overrides": modifier.overrides,
            "swaps_with": modifier.swaps_with.hook if modifier.swaps_with else None,
            "amount": f.giving(_amount(f, modifier, bundle), text if modifier.subject else None),
            "sets_base": modifier.sets_base,
        }

    def _grant(self, grant: ir.Grant, bundle: ir.Bundle) -> Parts:
        given = self.name(grant.use)
        self._write(grant.use.bundle)
        if not grant.use.arguments:
            return {"bundle": given}
        f = self.function("arguments", bundle, grant, "card")
        _bind_it(f, grant)
        return {"bundle": given, "arguments": f.giving([f.value(argument) for argument in grant.use.arguments])}

    def _reach(self, ability: ir.Permission | ir.Borrowing, bundle: ir.Bundle) -> Parts:
        if isinstance(ability, ir.Permission):
            f, cards = self.function("allows", bundle, ability, "card"), ability.cards
            applies = _applies(f, ability, *_is_subject(f, ability.player))
        else:
            applies, cards = _applies(self.function("borrows", bundle, ability), ability), ability.lenders
        f = self.function("cards", bundle, ability)
        name = cards.operands[1] if ir.is_operation(cards, "in the guise of") else None
        guise = name.card.key if isinstance(name, ir.CardName) else None
        found = f.giving(f.value(cards) if cards.type.many else [f.value(cards)])
        return {"applies": applies, "cards": found, "guise": guise}

    def _term(self, term: ir.Term, bundle: ir.Bundle) -> Parts:
        what = slug(term.kind, "cost")
        return {
            "kind": term.kind,
            "name": term.name or None,
            "applies": _applies(self.function(f"{what}_applies", bundle, term), term),
            "price": costs.price_of_term(self.function(f"{what}_price", bundle, term, term.x or "x"), term),
            "pay": costs.pay_term(self.function(what, bundle, term, term.x or "x"), term, bundle),
            "has_x": bool(term.x),
            "mask": (term.mask.card.key if term.mask else "") if term.face_down else None,
        }

    def _effect(self, effect: ir.Effect, bundle: ir.Bundle, text: str) -> Parts:
        module, pattern = self.module, effect.pattern
        what = f"{effect.kind}_{slug(pattern.event.key, 'event')}" if pattern else effect.kind
        event, chosen = _given_to(effect), aims.aims_of(effect)
        parts: Parts = {"applies": self._can_start(effect, bundle, what)}
        if effect.provided and effect.kind == "when":
            f = self.function(f"{what}_still_holds", bundle, effect, *event)
            parts["still_holds"] = _test(f, f.value(effect.provided))
        if effect.costs:
            parts["pay"] = costs.pay_for_action(self.function("cost", bundle, effect, *event), effect, bundle)
            parts["costs_overlap"] = costs.may_overlap(effect.costs, bundle, module.game)
        parts["aims"] = [self._aim(effect, bundle, chosen, at) for at in range(len(chosen))] or None
        f = self.function(what, bundle, effect, *event, *(["aims"] if chosen else []), *effect.paid)
        _bind_targets(f, chosen)
        f.yields_to_immediates = (
            IMMEDIATE in module.survey.features and effect.kind != "before" and not effect.is_immediate
        )
        Statements(f, {aim.node: at for at, aim in enumerate(chosen)}).write(effect.body)
        parts["run"] = f.finish(f"{module.owner.words}: {text}")
        if effect.shares_its_heading and EACH_EVENT not in module.game.policies:
            parts["heading"] = module.package.headings.setdefault(effect.span, len(module.package.headings) + 1)
        needs_no_stack = all(isinstance(one, ir.Do) and one.verb.needs_no_stack for one in effect.body)
        return parts | {
            "limit": effect.limit,
            "has_x": bool(effect.x),
            "is_deadline": effect.is_deadline,
            "single_use": effect.single_use,
            "is_of_a_batch": bool(pattern and pattern.is_of_a_batch),
            "at_once": effect.is_immediate or (effect.kind == "action" and needs_no_stack and not chosen),
            "users": effect.users or None,
            "name": effect.name or None,
        }

    def _can_start(self, effect: ir.Effect, bundle: ir.Bundle, what: str) -> Term | None:
        pattern = effect.pattern
        f = self.function(f"{what}_applies", bundle, effect, *_given_to(effect))
        tests = events.pattern_tests(f, pattern) if pattern else []
        if pattern and effect.nth:
            # A replacement comes before its event is counted, and counts those that were cancelled too.
            is_before = effect.kind == "before"
            times = events.times(f, pattern, attempts=is_before, so_far=not is_before)
            tests.append(binary(times, "==", effect.nth - is_before))
        from_a_zone = _hears_from_a_zone(self.module, effect)
        with f.binding({bundle.you: g.controller[f.names[bundle.self]]}) if effect.users else nullcontext():
            tests += _as_it_is_or_was(f, effect, bundle) if from_a_zone else map(f.value, effect.conditions)
        tests += [f.value(effect.provided)] if effect.provided else []
        return _test(f, *tests, *(verb_calls.doable(f, cost, in_full=True) for cost in effect.costs))

    def _aim(self, effect: ir.Effect, bundle: ir.Bundle, chosen: Sequence[aims.Aim], at: int) -> Term:
        node, mode = chosen[at]
        if isinstance(node, ir.Modes):
            return imported.Modes(self.prose.mode_labels(node), node.least, node.most, mode=mode)

        def aiming(what: str) -> Function:
            f = self.function(what, bundle, effect, *_given_to(effect), "aims")
            _bind_targets(f, chosen[:at])
            named = aims.target_names(effect).items() if at else ()
            f.names.update({name: f.names[target] for name, target in named if target in f.names})
            return f

        if isinstance(node, ir.Split):
            f = aiming("shares")
            among = [getattr(aim.node, "result", None) for aim in chosen].index(aims.target_shared(node, effect))
            return imported.Shares(among, f.giving([f.value(node.total), f.value(node.least)]), mode=mode)
        f, counting = aiming("targets"), aiming("target_counts")
        candidates = f.giving(descriptions.members(f, node.description))
        prompt = node.prompt.text if node.prompt else f"Choose {self.prose.say(node)}"
        least, most = counting.value(node.least), most_of(counting, node)
        for split in (aim.node for aim in chosen if isinstance(aim.node, ir.Split)):
            if aims.target_shared(split, effect) is node.result and (share := counting.value(split.least)) != ZERO:
                most = builtin.min(most, binary(counting.value(split.total), "//", builtin.max(1, share)))
        if all(isinstance(count, Literal) and count.detail >= 0 for count in (least, most)):
            return imported.Targets(candidates, prompt, *([] if least == most == of(1) else [least, most]), mode=mode)
        return imported.Targets(candidates, prompt, mode=mode, counts=counting.giving([least, most]))


def _test(f: Body, *tests: Term) -> Term | None:
    return None if (test := all_of(*tests)) is TRUE else f.giving(test)


def _applies(f: Body, ability: ir.Ability, *tests: Term) -> Term | None:
    return _test(f, *tests, *map(f.value, ability.conditions))


def _called(effect: ir.Effect, keyword: Keyword | None, text: str) -> Parts:
    """What the log and the stack call an effect."""
    if keyword and keyword.form.parts and all(gap.type == NUMBER and not gap.is_cost for gap in keyword.form.gaps):
        gaps = {gap: at for at, gap in enumerate(keyword.form.gaps)}
        return {"gaps": len(gaps), "text": f"{keyword.name} {wording(keyword.form, gaps, plurals=False)}"}
    if keyword and effect.kind != "action":
        return {"text": f"{keyword.name} counter" if keyword.property.counts else keyword.name}
    return {"text": text}


def _given_to(effect: ir.Effect) -> list[ir.Variable]:
    """What each function of an effect takes after its bundle's arguments: its event, or its X."""
    return list(filter(None, [effect.pattern.variable if effect.pattern else effect.x]))


def _is_subject(f: Body, subject: ir.Expr) -> list[Term]:
    if isinstance(subject, ir.Each):
        return descriptions.tests(f, subject.description, CARD, in_play=True)
    return [binary(CARD, "in" if subject.type.many else "==", f.value(subject))]


def _link_to(subject: ir.Expr | None, bundle: ir.Bundle) -> str | None:
    """The link of the bundle's own card that a subject is, as "bearer" is."""
    read = ir.bare(subject) if subject else None
    is_link = isinstance(read, ir.Read) and read.property.storage == "mark" and ir.bare(read.subject) is bundle.self
    return read.property.key if is_link and isinstance(read, ir.Read) else None


def _amount(f: Body, modifier: ir.Modifier, bundle: ir.Bundle) -> Term:
    if modifier.swaps_with:
        return stats.printed_value(f, modifier.swaps_with, CARD)
    if bundle.counted_by and modifier.property.type == NUMBER and not modifier.sets_base:
        return imported.bounded(binary(f.value(modifier.amount), "*", stats.read(f, bundle.counted_by, SELF)))
    return f.value(modifier.amount)


def _hears_from_a_zone(module: Module, ability: ir.Ability) -> bool:
    is_trigger = isinstance(ability, ir.Effect) and ability.kind == "when"
    return is_trigger and ability.works_in not in (None, FACE_DOWN) and FORGETS_CARDS not in module.game.policies


def _as_it_is_or_was(f: Body, trigger: ir.Effect, bundle: ir.Bundle) -> list[Term]:
    """ "while self is in your hand" holds for the moment in which the card comes there, and that in which it goes."""
    tests = []
    for part in (part for condition in trigger.conditions for part in ir.conjuncts(condition)):
        tests.append(f.value(part))
        if isinstance(part, ir.Matches) and ir.bare(part.subject) is bundle.self and part.description.place:
            tests[-1] = any_of(tests[-1], all_of(*descriptions.tests(f, part.description, f.names[bundle.self])))
    return tests


def _bind_it(f: Body, ability: ir.Modifier | ir.Grant) -> None:
    if isinstance(ability.subject, ir.Each):
        f.names[ability.subject.description.it] = CARD


def _bind_targets(f: Body, chosen: Sequence[aims.Aim]) -> None:
    for at, (node, _) in enumerate(chosen):
        if isinstance(node, ir.Pick):
            f.let(node.result, descriptions.one_or_all(node, AIMS[at]), if_used=True)
            f.hold(node.result)
