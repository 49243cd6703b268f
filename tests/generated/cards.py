"""Whole cards, and the set that holds them."""

from dataclasses import dataclass

from cardlang.compiler import ir
from cardlang.compiler.ir.declarations import HAS_AN_EFFECT, STAYS_IN_PLAY

from . import abilities, amounts, changes, choices, conditions, rules  # noqa: F401 - importing them fills the lists
from .constructs import ABILITIES, TERMS, Draft, Scope, Unfit, heading
from .costs import with_x
from .phrases import cost


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    fields: tuple
    abilities: str
    declarations: tuple = ()  # the keywords, verbs and nouns that only this card uses
    parts: tuple = ()

    @property
    def source(self):
        return "\n".join([*self.declarations, _declared(self.kind, self.name, *self.fields, self.abilities)])


def _declared(kind, name, *lines):
    lines = [line for line in lines if line]
    return heading(f'{kind} "{name}"', *lines) if lines else f'{kind} "{name}"'


def _field_value(words, spec):
    """Cheap to play and slow to die. Lists give their first value, so that cards which must match each other do."""
    stat = spec.property
    if stat.type.kind == "number":
        least = spec.least or 0
        return least if stat.key == "cost" or stat.is_cost else min(least + 3, spec.most or least + 3)
    if stat.type.kind == "value":
        return words.values(min(stat.type.names))[0]
    if stat.type.kind == "description":
        return "card"
    return '"Text"'


def _fields(words, kind):
    needed = [
        spec
        for spec in kind.all_fields.values()
        if not (spec.optional or spec.follows_cost) and spec.default is None and spec.property.type.kind != "truth"
    ]
    return {spec.property.name.lower(): _field_value(words, spec) for spec in needed}


def _lines(fields):
    return tuple(f"{name}: {value}" for name, value in fields.items())


def supporting_cards(words):
    plain = [_declared(kind.key, name, *_lines(_fields(words, kind))) for name, kind in words.plain]
    tokens = [_declared(f"token {kind.key}", name, *_lines(_fields(words, kind))) for name, kind in words.tokens]
    for gap, name in words.made_to_fit.items():
        kind = next(kind for kind in words.types if kind.key in gap.description.it.type.names)
        flags = {f.test.property.name: "yes" for f in gap.description.filters if isinstance(f.test, ir.Read)}
        plain.append(_declared(kind.key, name, *_lines(_fields(words, kind) | flags)))
    return plain + tokens


def _abilities(s, kind):
    terms = []
    while len(terms) < 2 and s.chance(0.25):
        term, s = TERMS(s)
        terms.append(term)
    written = [abilities.effect(s)] if kind.has(HAS_AN_EFFECT) else []
    if kind.has(STAYS_IN_PLAY):
        written += [ABILITIES(s) for _ in range(s.one_of(1, 2) - len(written) * s.one_of(0, 1))]
    elif s.chance(0.2):
        written.append(s.one_of(abilities.while_in_a_zone, abilities.own_trigger)(s))
    return "\n".join(terms + written)


def card(rng, words, number):
    while True:
        kind, draft = rng.choice(words.types), Draft(f"Trial {chr(ord('A') + number % 26)}x{'x' * (number // 26)}")
        s = Scope(rng, words, draft, frozenset([kind.key]), depth=rng.choice([1, 2, 3]))
        fields = _fields(words, kind)
        for key, spec in kind.all_fields.items():
            if spec.property.is_cost and s.chance(0.2):
                fields[key] = cost(s)
                if key == "cost" and s.chance(0.4):
                    fields[key], s = s.one_of("X", f"X + {s.pick(words.resources)}"), with_x(s)
        try:
            text = _abilities(s, kind)
        except Unfit:
            continue
        # A construct may write a part and then not use it.
        everything = "\n".join([*draft.declarations, text])
        parts = tuple(part for part in draft.parts if part.text.split("\n")[0] in everything)
        return Card(draft.name, kind.key, _lines(fields), text, tuple(draft.declarations), parts)


def batch(rng, words, size):
    return [card(rng, words, number) for number in range(size)]
