"""Abilities, keywords and cards as Python."""

from __future__ import annotations

from collections.abc import Sequence

from .. import aims, english, ir
from ..model import ANY_NUMBER, Card, CardType, Game, Keyword
from ..survey import hook_of, is_own, printed_keyword
from ..text.prose import Prose
from ..types import NUMBER
from . import actions, values
from .blocks import Blocks
from .flow import INDENT
from .modules import Function, Module, literal, sequence, slug, unwrapped, wording


def _call(kind: str, *positional: str, **named: str | None) -> str:
    arguments = [*positional, *(f"{name}={value}" for name, value in named.items() if value)]
    return f"{kind}({', '.join(arguments)})"


def listing(items: Sequence[str]) -> str:
    """A tuple with an item a line, as an argument of an assignment."""
    return "(\n" + "".join(f"{INDENT * 2}{item},\n" for item in items) + f"{INDENT})" if items else "()"


class Bundles:
    """Writes the bundles of one module, each after those that it is built from."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.stem = "rules"
        self.prose = Prose()
        self._written: set[ir.Bundle] = set()
        self._pending: list[tuple[ir.Bundle, str, tuple[str, bool]]] = []
        self._keywords: dict[ir.Bundle, Keyword] = {}

    def declare_keyword(self, keyword: Keyword) -> None:
        self.module.declare(keyword.bundle, f"KEYWORD_{slug(keyword.name, 'named').upper()}")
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
            parts.append(f"Modifier(hook={hook}, own=True, sets_base=True, amount=lambda *_: True)")
        if keyword and "a keyword held twice counts once" in module.package.game.policies:
            extras.append("counts_once=True")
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
        return f.parameter(bundle.self, bundle.you, *bundle.parameters, *more)

    def _test(self, f: Function, tests: Sequence[str]) -> str | None:
        tests = [test for test in tests if test != "True"]
        if not tests:
            return None
        f.line(f"return {unwrapped(values.all_of(tests))}")
        return f.finish()

    def _ability(self, ability: ir.Ability, bundle: ir.Bundle, keyword: Keyword | None) -> str:
        text = self.prose.ability(ability)
        common = {
            "hook": literal(hook_of(ability)) if hook_of(ability) else None,
            "own": "True" if is_own(ability, bundle) else None,
            "works_in": literal(ability.works_in.key) if ability.works_in else None,
        }
        if isinstance(ability, ir.Effect):
            parts = self._effect(ability, bundle, text)
            if keyword and keyword.form.parts and all(gap.type == NUMBER for gap in keyword.form.gaps):
                gaps = {gap: at for at, gap in enumerate(keyword.form.gaps)}
                text = f"{keyword.name} {wording(keyword.form, gaps, plurals=False)}"
                parts["gaps"] = str(len(keyword.form.gaps))
            elif keyword:
                text = keyword.name
            return _call("Effect", **common, **parts, text=literal(text))
        if isinstance(ability, ir.Restriction):
            f = self._function("forbids", bundle, ability, ability.pattern.variable)
            tests = values.pattern_tests(f, ability.pattern, f.names[ability.pattern.variable])
            return _call("Ability", **common, applies=self._test(f, [*tests, *_conditions(f, ability)]))
        assert isinstance(ability, ir.Modifier | ir.Grant)
        common["applies"] = self._covers(ability, bundle)
        if isinstance(ability, ir.Modifier):
            f = self._function(slug(ability.property.name, "stat"), bundle, ability, "card")
            _bind_it(f, ability)
            f.line(f"return {values.plain(f, ability.amount)}")
            amount = f.finish(text if ability.subject else None)
            common["is_plain"] = "True" if self.module.survey.is_plain(ability) else None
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

    def _covers(self, ability: ir.Modifier | ir.Grant, bundle: ir.Bundle) -> str | None:
        f, subject = self._function("covers", bundle, ability, "card"), ability.subject
        tests = []
        if isinstance(subject, ir.Each):
            tests = values.tests(f, subject.description, "card", in_play=True)
        elif subject is not None and subject is not bundle.self:
            tests = [f"card {'in' if subject.type.many else '=='} {values.code(f, subject)}"]
        return self._test(f, [*tests, *_conditions(f, ability)])

    def _effect(self, effect: ir.Effect, bundle: ir.Bundle, text: str) -> dict[str, str | None]:
        pattern = effect.pattern
        what = f"{effect.kind}_{slug(pattern.event.key, 'event')}" if pattern else effect.kind
        event = [pattern.variable] if pattern else []
        chosen = aims.aims_of(effect)
        parts: dict[str, str | None] = {"applies": self._applies(effect, bundle, what)}
        if effect.provided and effect.kind == "when":
            f = self._function(f"{what}_still_holds", bundle, effect, *event)
            parts["still_holds"] = self._test(f, [values.code(f, effect.provided)])
        if effect.costs:
            parts["pay"] = self._payment(effect, bundle)
            parts["costs_overlap"] = "True" if _may_overlap(effect.costs, bundle, self.module.package.game) else None
        if chosen:
            parts["aims"] = sequence(self._aim(effect, bundle, chosen, at) for at in range(len(chosen)))
        f = self._function(what, bundle, effect, *event, *(["aims"] if chosen else []))
        _bind_targets(f, chosen)
        modes = {aim.node: at for at, aim in enumerate(chosen) if isinstance(aim.node, ir.Modes)}
        Blocks(f, self.name, modes).write(effect.body)
        parts["run"] = f.finish(f"{self.module.owner[0]}: {text}")
        parts["limit"] = literal(effect.limit) if effect.limit else None
        parts["single_use"] = "True" if effect.single_use else None
        verbs = [statement.verb for statement in effect.body if isinstance(statement, ir.Do)]
        needs_no_stack = len(verbs) == len(effect.body) and all(verb.needs_no_stack for verb in verbs)
        parts["at_once"] = "True" if effect.kind == "action" and needs_no_stack and not chosen else None
        parts["name"] = literal(effect.name) if effect.name else None
        return parts

    def _applies(self, effect: ir.Effect, bundle: ir.Bundle, what: str) -> str | None:
        pattern = effect.pattern
        f = self._function(f"{what}_applies", bundle, effect, *([pattern.variable] if pattern else []))
        tests = values.pattern_tests(f, pattern, f.names[pattern.variable]) if pattern else []
        if pattern and effect.nth:
            # A replacement comes before its event is counted.
            tests.append(f"{values.times(f, pattern)} == {effect.nth - (effect.kind == 'before')}")
        tests += _conditions(f, effect)
        tests += [values.code(f, effect.provided)] if effect.provided else []
        return self._test(f, [*tests, *(actions.doable(f, cost, in_full=True) for cost in effect.costs)])

    def _payment(self, effect: ir.Effect, bundle: ir.Bundle) -> str:
        f = self._function("cost", bundle, effect)
        for at, cost in enumerate(sorted(effect.costs, key=lambda cost: not self._stays_put(cost, bundle))):
            if at:  # an earlier cost may have used up what this one needs
                with f.branch(f"not ({actions.doable(f, cost, in_full=True)})"):
                    f.line("g.answer = False")
                    f.line("return False")
            Blocks(f, self.name).write((cost,))
        f.line("g.answer = True")
        return f.finish()

    def _stays_put(self, cost: ir.Statement, bundle: ir.Bundle) -> bool:
        """A cost on the card itself is paid first, so that the card is not picked for another."""
        return isinstance(cost, ir.Do) and bundle.self in cost.arguments and not self.module.survey.moves(cost.verb)

    def _aim(self, effect: ir.Effect, bundle: ir.Bundle, chosen: Sequence[aims.Aim], at: int) -> str:
        node, mode = chosen[at]
        gate = literal(mode) if mode else None
        if isinstance(node, ir.Modes):
            return _call("Modes", literal(self.prose.mode_labels(node)), str(node.least), str(node.most), mode=gate)
        f = self._function("targets", bundle, effect, *([effect.pattern.variable] if effect.pattern else []), "aims")
        _bind_targets(f, chosen[:at])
        f.names.update(
            {name: f.names[target] for name, target in aims.target_names(effect).items() if target in f.names}
        )
        f.line(f"return {values.members(f, node.description)}")
        counts = [values.plain(f, node.least), values.plain(f, node.most) if node.most else str(ANY_NUMBER)]
        prompt = literal(f"Choose {self.prose.say(node)}")
        return _call("Targets", f.finish(), prompt, *(counts if counts != ["1", "1"] else []), mode=gate)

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
        f.line(f"return {values.all_of(values.tests(f, value, 'card', in_play=True))}")
        return f.finish(f"{card.name}: {english.with_article(self.prose.described(value))}")


def _may_overlap(costs: ir.Block, bundle: ir.Bundle, game: Game) -> bool:
    verbs = [cost for cost in costs if isinstance(cost, ir.Do)]
    on_cards = [cost for cost in verbs if any(argument.type.kind == "thing" for argument in cost.arguments)]
    cards = [argument for cost in on_cards for argument in cost.arguments if argument.type.kind == "thing"]
    sources = game.resources.sources if game.resources else None
    uses_a_source = sources is not None and any(card.type.overlaps(sources.it.type) for card in cards)
    is_repeated = len({cost.verb for cost in verbs}) < len(verbs)
    is_shared = len(on_cards) > 1 and any(card is not bundle.self for card in cards)
    return is_repeated or is_shared or (uses_a_source and len(on_cards) < len(verbs))


def _conditions(f: Function, ability: ir.Ability) -> list[str]:
    return [values.code(f, test) for test in ability.conditions]


def _bind_it(f: Function, ability: ir.Modifier | ir.Grant) -> None:
    if isinstance(ability.subject, ir.Each):
        f.names[ability.subject.description.it] = "card"


def _bind_targets(f: Function, chosen: Sequence[aims.Aim]) -> None:
    for at, (node, _) in enumerate(chosen):
        if isinstance(node, ir.Pick):
            name = f.variable(node.result)
            f.line(
                f"{name} = {f'aims[{at}]' if node.type.many else values.first_or_nothing(f'aims[{at}]')}", only_for=name
            )
            actions.hold(f, node.result)
