"""Abilities, keywords and cards as Python."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.runtime.for_compiler import EACH_EVENT, FACE_DOWN, FORGETS_CARDS, KEYWORDS_COUNT_ONCE, TERMS, VALUE

from .. import english, ir
from ..analysis import aims
from ..analysis.survey import hook_of, is_own, printed_keyword
from ..ir.declarations import ANY_NUMBER, Card, CardType, Keyword
from ..ir.types import NUMBER
from ..text.prose import Prose
from . import actions, costs, descriptions, values
from .blocks import Blocks
from .flow import INDENT
from .logic import all_of, any_of
from .modules import Function, Module, literal, sequence, slug, unwrapped, wording


def _call(kind: str, /, *positional: str, **named: str | None) -> str:
    arguments = [*positional, *(f"{name}={value}" for name, value in named.items() if value)]
    return f"{kind}({', '.join(arguments)})"


def listing(items: Sequence[str]) -> str:
    """A tuple with an item a line, as an argument of an assignment."""
    return "(\n" + "".join(f"{INDENT * 2}{item},\n" for item in items) + f"{INDENT})" if items else "()"


class Bundles:
    """Writes the bundles of one module, each after those that it is built from."""

    def __init__(self, module: Module) -> None:
        self.module = module
        module.name_bundle = self.name
        self.stem = "rules"
        self.prose = Prose()
        self._written: set[ir.Bundle] = set()
        self._pending: list[tuple[ir.Bundle, str, tuple[str, bool]]] = []
        self._keywords: dict[ir.Bundle, Keyword] = {}

    def declare_keyword(self, keyword: Keyword) -> None:
        kind = "COUNTER" if keyword.property.counts else "KEYWORD"
        self.module.declare(keyword.bundle, f"{kind}_{slug(keyword.name, 'named').upper()}")
        self._keywords[keyword.bundle] = keyword
        self._pending.append((keyword.bundle, "", ("", False)))

    def declare_innate(self, card_type: CardType, bundle: ir.Bundle) -> None:
        stem = f"every_{slug(card_type.name, 'type')}"
        self.module.declare(bundle, stem.upper())
        self._pending.append((bundle, stem, (f"every {card_type.name}", False)))

    def name(self, use: ir.Use) -> str:
        """For use inside a function, by which time every bundle exists."""
        if use.bundle not in self.module.package.symbols:
            self.module.declare(use.bundle, f"{self.stem.upper()}_GIVES")
            self._pending.append((use.bundle, f"{self.stem}_gives", self.module.owner))
        return self.module.use(use.bundle)

    def flush(self) -> None:
        while self._pending:
            self._write(*self._pending.pop(0))

    def _write(self, bundle: ir.Bundle, stem: str, owner: tuple[str, bool]) -> None:
        module = self.module
        if bundle in self._written or module.package.symbols[bundle][1] is not module:
            return
        self._written.add(bundle)
        keyword = self._keywords.get(bundle)
        outer = self.stem, module.owner
        self.stem, module.owner = (slug(keyword.name, "keyword"), (keyword.name, True)) if keyword else (stem, owner)
        parts = [self._ability(ability, bundle, keyword) for ability in bundle.abilities]
        extras = []
        if keyword and keyword in module.survey.given_keywords:
            hook = literal(keyword.property.hook)
            parts.append(f"Modifier(hook={hook}, own=True, is_plain=True, sets_base=True, amount=lambda *_: True)")
        if bundle.is_effect:
            extras.append("is_effect=True")
        elif keyword and KEYWORDS_COUNT_ONCE in module.package.game.policies:
            extras.append("counts_once=True")
        if any(isinstance(ability, ir.Effect) and ability.is_deadline for ability in bundle.abilities):
            extras.append("on_end=rt.pass_deadline")
        if things := [
            at for at, parameter in enumerate(bundle.parameters) if parameter.type.kind in ("thing", "event")
        ]:
            extras.append(f"things={literal(things)}")
        module.assign(module.use(bundle), "Bundle", [listing(parts), *extras])
        self.stem, module.owner = outer

    def _function(self, what: str, bundle: ir.Bundle, ability: ir.Ability | None, *more: str | ir.Variable) -> Function:
        name = self.module.declare(object(), f"{self.stem}_{what}")
        f = Function(self.module, name, ability.span if ability else None)
        f.things.append("self")
        f.parameter(bundle.self, bundle.you, *bundle.parameters, *more)
        for variable in bundle.changed:
            f.cells[variable] = cell = f.names[variable]
            f.names[variable] = f"g.marks[{cell}].get({literal(VALUE)}, 0)"
        return f

    def _test(self, f: Function, tests: Sequence[str]) -> str | None:
        tests = [test for test in tests if test != "True"]
        if not tests:
            return None
        f.line(f"return {unwrapped(all_of(tests))}")
        return f.finish()

    def _ability(self, ability: ir.Ability, bundle: ir.Bundle, keyword: Keyword | None) -> str:
        text = self.prose.ability(ability)
        common = {
            "hook": literal(hook_of(ability)) if hook_of(ability) else None,
            "own": "True" if is_own(ability, bundle) else None,
            "works_in": literal(ability.works_in)
            if ability.works_in and not self._hears_itself(ability, bundle)
            else None,
            "line": str(ability.span.line) if isinstance(ability, ir.Effect | ir.Term) else None,
        }
        if isinstance(ability, ir.Effect):
            parts = self._effect(ability, bundle, text)
            if (
                keyword
                and keyword.form.parts
                and all(gap.type == NUMBER and not gap.is_cost for gap in keyword.form.gaps)
            ):
                gaps = {gap: at for at, gap in enumerate(keyword.form.gaps)}
                text = f"{keyword.name} {wording(keyword.form, gaps, plurals=False)}"
                parts["gaps"] = str(len(keyword.form.gaps))
            elif keyword and ability.kind != "action":
                text = f"{keyword.name} counter" if keyword.property.counts else keyword.name
            return _call("Effect", **common, **parts, text=literal(text))
        if isinstance(ability, ir.Restriction):
            f = self._function("forbids", bundle, ability, ability.pattern.variable)
            tests = values.pattern_tests(f, ability.pattern, f.names[ability.pattern.variable])
            return _call("Ability", **common, applies=self._test(f, [*tests, *_conditions(f, ability)]))
        if isinstance(ability, ir.Term):
            return _call(
                "Term", **common, **self._term(ability, bundle), text=literal(keyword.name + "." if keyword else text)
            )
        if isinstance(ability, ir.Again):
            f = self._function("repeats", bundle, ability, ability.pattern.variable, "card")
            tests = values.pattern_tests(f, ability.pattern, f.names[ability.pattern.variable])
            return _call(
                "Ability",
                **common,
                applies=self._test(f, [*tests, *_is_subject(f, ability.subject), *_conditions(f, ability)]),
            )
        if isinstance(ability, ir.Permission | ir.Borrowing):
            return _call("Reach", **common, **self._reach(ability, bundle))
        assert isinstance(ability, ir.Modifier | ir.Grant | ir.Removal)
        common["applies"] = self._covers(ability, bundle)
        common["link"] = _link_to(ability.subject, bundle)
        if isinstance(ability, ir.Removal):
            if ability.only:
                self._write(ability.only.bundle, "", ("", False))
            return _call("Removal", **common, only=self.module.use(ability.only.bundle) if ability.only else None)
        if isinstance(ability, ir.Modifier):
            f = self._function(slug(ability.property.name, "stat"), bundle, ability, "card")
            _bind_it(f, ability)
            f.line(f"return {_amount(f, ability, bundle)}")
            amount = f.finish(text if ability.subject else None)
            may_count_once = (
                keyword and not ability.sets_base and KEYWORDS_COUNT_ONCE in self.module.package.game.policies
            )
            common["is_plain"] = "True" if self.module.survey.is_plain(ability) and not may_count_once else None
            common["swaps_with"] = literal(ability.swaps_with.hook) if ability.swaps_with else None
            return _call("Modifier", **common, amount=amount, sets_base="True" if ability.sets_base else None)
        given = self.name(ability.use)
        self._write(ability.use.bundle, f"{self.stem}_gives", self.module.owner)
        arguments = None
        if ability.use.arguments:
            f = self._function("arguments", bundle, ability, "card")
            _bind_it(f, ability)
            f.line(f"return {sequence(values.plain(f, argument) for argument in ability.use.arguments)}")
            arguments = f.finish()
        return _call("Grant", **common, bundle=given, arguments=arguments)

    def _hears_itself(self, ability: ir.Ability, bundle: ir.Bundle) -> bool:
        """A trigger about its own card is found through the card, as that comes to its zone or goes from it."""
        return _hears_from_a_zone(self.module, ability) and is_own(ability, bundle)

    def _covers(self, ability: ir.Modifier | ir.Grant | ir.Removal, bundle: ir.Bundle) -> str | None:
        f = self._function("covers", bundle, ability, "card")
        tests = [] if is_own(ability, bundle) else _is_subject(f, ability.subject or bundle.self)
        return self._test(f, [*tests, *_conditions(f, ability)])

    def _reach(self, ability: ir.Permission | ir.Borrowing, bundle: ir.Bundle) -> dict[str, str | None]:
        if isinstance(ability, ir.Permission):
            f, cards = self._function("allows", bundle, ability, "card"), ability.cards
            tests = _is_subject(f, ability.player)
        else:
            f, cards, tests = self._function("borrows", bundle, ability), ability.lenders, []
        applies = self._test(f, [*tests, *_conditions(f, ability)])
        f = self._function("cards", bundle, ability)
        f.line(f"return {values.plain(f, cards) if cards.type.many else sequence([values.plain(f, cards)])}")
        return {"applies": applies, "cards": f.finish()}

    def _term(self, term: ir.Term, bundle: ir.Bundle) -> dict[str, str | None]:
        what = slug(term.kind, "cost")
        f = self._function(f"{what}_applies", bundle, term)
        return {
            "kind": literal(term.kind),
            "name": literal(term.name) if term.name else None,
            "applies": self._test(f, _conditions(f, term)),
            "price": costs.price_of_term(self._function(f"{what}_price", bundle, term, term.x or "x"), term),
            "pay": costs.pay_term(self._function(what, bundle, term, term.x or "x"), term, bundle),
            "has_x": "True" if term.x else None,
            "mask": literal(term.mask.card.key if term.mask else "") if term.face_down else None,
        }

    def _effect(self, effect: ir.Effect, bundle: ir.Bundle, text: str) -> dict[str, str | None]:
        pattern = effect.pattern
        what = f"{effect.kind}_{slug(pattern.event.key, 'event')}" if pattern else effect.kind
        event = _given_to(effect)
        chosen = aims.aims_of(effect)
        parts: dict[str, str | None] = {"applies": self._applies(effect, bundle, what)}
        if effect.provided and effect.kind == "when":
            f = self._function(f"{what}_still_holds", bundle, effect, *event)
            parts["still_holds"] = self._test(f, [values.code(f, effect.provided)])
        if effect.costs:
            parts["pay"] = costs.pay_for_action(self._function("cost", bundle, effect, *event), effect, bundle)
            parts["costs_overlap"] = (
                "True" if costs.may_overlap(effect.costs, bundle, self.module.package.game) else None
            )
        if chosen:
            parts["aims"] = sequence(self._aim(effect, bundle, chosen, at) for at in range(len(chosen)))
        f = self._function(what, bundle, effect, *event, *(["aims"] if chosen else []), *effect.paid)
        _bind_targets(f, chosen)
        Blocks(f, {aim.node: at for at, aim in enumerate(chosen)}).write(effect.body)
        parts["run"] = f.finish(f"{self.module.owner[0]}: {text}")
        if effect.shares_its_heading and EACH_EVENT not in f.survey.game.policies:
            headings = self.module.package.headings
            parts["heading"] = str(headings.setdefault(effect.span, len(headings) + 1))
        parts["limit"] = literal(effect.limit) if effect.limit else None
        parts["has_x"] = "True" if effect.x else None
        parts["is_deadline"] = "True" if effect.is_deadline else None
        parts["single_use"] = "True" if effect.single_use else None
        verbs = [statement.verb for statement in effect.body if isinstance(statement, ir.Do)]
        needs_no_stack = len(verbs) == len(effect.body) and all(verb.needs_no_stack for verb in verbs)
        parts["at_once"] = "True" if effect.kind == "action" and needs_no_stack and not chosen else None
        parts["name"] = literal(effect.name) if effect.name else None
        return parts

    def _applies(self, effect: ir.Effect, bundle: ir.Bundle, what: str) -> str | None:
        pattern = effect.pattern
        f = self._function(f"{what}_applies", bundle, effect, *_given_to(effect))
        tests = values.pattern_tests(f, pattern, f.names[pattern.variable]) if pattern else []
        if pattern and effect.nth:
            # A replacement comes before its event is counted, and counts those that were cancelled too.
            is_before = effect.kind == "before"
            tests.append(
                f"{values.times(f, pattern, attempts=is_before, so_far=not is_before)} == {effect.nth - is_before}"
            )
        tests += (
            _as_it_is_or_was(f, effect, bundle) if _hears_from_a_zone(self.module, effect) else _conditions(f, effect)
        )
        tests += [values.code(f, effect.provided)] if effect.provided else []
        return self._test(f, [*tests, *(actions.doable(f, cost, in_full=True) for cost in effect.costs)])

    def _aim(self, effect: ir.Effect, bundle: ir.Bundle, chosen: Sequence[aims.Aim], at: int) -> str:
        node, mode = chosen[at]
        gate = literal(mode) if mode else None
        if isinstance(node, ir.Modes):
            return _call("Modes", literal(self.prose.mode_labels(node)), str(node.least), str(node.most), mode=gate)

        def function(what: str) -> Function:
            f = self._function(what, bundle, effect, *_given_to(effect), "aims")
            _bind_targets(f, chosen[:at])
            named = aims.target_names(effect).items()
            f.names.update({name: f.names[target] for name, target in named if target in f.names})
            return f

        if isinstance(node, ir.Split):
            f = function("shares")
            f.line(f"return {values.plain(f, node.total)}, {values.plain(f, node.least)}")
            among = [getattr(aim.node, "result", None) for aim in chosen].index(aims.target_shared(node, effect))
            return _call("Shares", str(among), f.finish(), mode=gate)
        f, counting = function("targets"), function("target_counts")
        f.line(f"return {descriptions.members(f, node.description)}")
        candidates, prompt = f.finish(), literal(f"Choose {self.prose.say(node)}")
        least, most = (values.plain(counting, count) if count else str(ANY_NUMBER) for count in (node.least, node.most))
        for split in (aim.node for aim in chosen if isinstance(aim.node, ir.Split)):
            if (
                aims.target_shared(split, effect) is node.result
                and (each := values.plain(counting, split.least)) != "0"
            ):
                most = f"min({most}, {values.code(counting, split.total)} // max(1, {each}))"
        if least.isdigit() and most.isdigit():
            return _call(
                "Targets", candidates, prompt, *([least, most] if (least, most) != ("1", "1") else []), mode=gate
            )
        counting.line(f"return {least}, {most}")
        return _call("Targets", candidates, prompt, mode=gate, counts=counting.finish())

    def card(self, card: Card, blank: str) -> str:
        module, bundle = self.module, card.bundle
        assert bundle is not None
        self.stem, module.owner = slug(card.short_name, "card"), (card.name, True)
        self.prose, first_line = Prose(), len(module.lines)
        text = self.prose.card(card)
        bundles, keywords = [f"({module.use(innate)}, ())" for innate in card.innate], []
        for ability in bundle.abilities:
            if (keyword := printed_keyword(ability, bundle)) and isinstance(ability, ir.Grant):
                arguments = sequence(values.plain(Function(module, ""), a) for a in ability.use.arguments)
                bundles.append(f"({module.use(keyword.bundle)}, {arguments})")
                keywords.append(keyword.property.key)
            else:
                bundles.append(f"(Bundle(({self._ability(ability, bundle, None)},)), ())")
        if card.has_x:
            bundles.append(f'(Bundle((Term(hook={literal(TERMS)}, own=True, kind="extra cost"),)), ())')
        labels = [
            f"{module.use(innate)}.abilities[{at}]: {literal(self.prose.ability(ability))}"
            for innate in card.innate
            for at, ability in enumerate(innate.abilities)
        ]
        specs = card.type.all_fields
        printed = {key: spec.default for key, spec in specs.items() if spec.default is not None} | card.fields
        fields = [
            f"{literal(specs[key].property.key)}: {self._field(card, key, value)}" for key, value in printed.items()
        ]
        arguments_of_face = [
            literal(card.name),
            *([f"short_name={literal(card.short_name)}"] if card.short_name != card.name else []),
            *([f"key={literal(card.key)}"] if card.key != card.name else []),
            f"type={literal(card.type.key)}",
            f"fields={{{', '.join([f'**{blank}', *fields])}}}",
            *([f"text={listing([literal(line) for line in text])}"] if text else []),
            *([f"labels={{{', '.join(labels)}}}"] if labels else []),
            *(["token=True"] if card.is_token else []),
            *(["minds_order=True"] if module.survey.minds_order(card) else []),
            *([f"keywords={literal(keywords)}"] if keywords else []),
            *([f"bundles={listing(bundles)}"] if bundles else []),
        ]
        self.flush()
        name = module.declare(card, f"CARD_{self.stem.upper()}")
        module.assign(name, "Face", arguments_of_face)
        module.sections[card] = "\n".join(module.lines[first_line:])
        return name

    def _field(self, card: Card, key: str, value: object) -> str:
        if not isinstance(value, ir.Description):
            return literal(value)
        assert card.bundle is not None
        f = self._function(slug(key, "field"), card.bundle, None, "card")
        f.line(f"return {all_of(descriptions.tests(f, value, 'card', in_play=True))}")
        return f.finish(f"{card.name}: {english.with_article(self.prose.described(value))}")


def _given_to(effect: ir.Effect) -> list[ir.Variable]:
    """What each function of an effect takes after its bundle's arguments: its event, or its X."""
    return list(filter(None, [effect.pattern.variable if effect.pattern else effect.x]))


def _is_subject(f: Function, subject: ir.Expr) -> list[str]:
    if isinstance(subject, ir.Each):
        return descriptions.tests(f, subject.description, "card", in_play=True)
    return [f"card {'in' if subject.type.many else '=='} {values.code(f, subject)}"]


def _link_to(subject: ir.Expr | None, bundle: ir.Bundle) -> str | None:
    """The link of the bundle's own card that a subject is, as "bearer" is."""
    read = ir.bare(subject) if subject else None
    if isinstance(read, ir.Read) and read.property.storage == "mark" and ir.bare(read.subject) is bundle.self:
        return literal(read.property.key)
    return None


def _amount(f: Function, modifier: ir.Modifier, bundle: ir.Bundle) -> str:
    if modifier.swaps_with:
        return values.printed_value(f, modifier.swaps_with, "card")
    if bundle.counted_by and modifier.property.type == NUMBER and not modifier.sets_base:
        return f"bounded({values.code(f, modifier.amount)} * {values.read(f, bundle.counted_by, 'self')})"
    return values.plain(f, modifier.amount)


def _conditions(f: Function, ability: ir.Ability) -> list[str]:
    return [values.code(f, test) for test in ability.conditions]


def _hears_from_a_zone(module: Module, ability: ir.Ability) -> bool:
    is_trigger = isinstance(ability, ir.Effect) and ability.kind == "when"
    return is_trigger and ability.works_in not in (None, FACE_DOWN) and FORGETS_CARDS not in module.survey.game.policies


def _as_it_is_or_was(f: Function, trigger: ir.Effect, bundle: ir.Bundle) -> list[str]:
    """ "while self is in your hand" holds for the moment in which the card comes there, and that in which it goes."""
    tests = []
    for part in (part for condition in trigger.conditions for part in ir.conjuncts(condition)):
        tests.append(values.code(f, part))
        if isinstance(part, ir.Matches) and part.subject is bundle.self and part.description.place:
            tests[-1] = any_of([tests[-1], all_of(descriptions.tests(f, part.description, f.names[bundle.self]))])
    return tests


def _bind_it(f: Function, ability: ir.Modifier | ir.Grant) -> None:
    if isinstance(ability.subject, ir.Each):
        f.names[ability.subject.description.it] = "card"


def _bind_targets(f: Function, chosen: Sequence[aims.Aim]) -> None:
    for at, (node, _) in enumerate(chosen):
        if isinstance(node, ir.Pick):
            name = f.variable(node.result)
            f.line(f"{name} = {descriptions.one_or_all(node, f'aims[{at}]')}", only_for=name)
            actions.hold(f, node.result)
