"""What a card has, gets, loses or is, in English."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from .. import english, ir
from ..ir.declarations import Keyword
from ..ir.types import NUMBER, TRUTH
from .sentences import Clause, NounPhrase, joined
from .terms import Terms

Gift = ir.Modifier | ir.Removal | ir.Use


def as_gift(given: ir.Ability | ir.Use) -> Gift:
    """A bonus that an effect gives is spoken as itself, and not as the bundle that carries it."""
    if isinstance(given, ir.Grant):
        return given.use
    if isinstance(given, ir.Use):
        first = given.bundle.abilities[0] if given.bundle.is_effect else None
        if isinstance(first, ir.Modifier):
            return replace(first, amount=given.arguments[0])
        return first if isinstance(first, ir.Removal) else given
    assert isinstance(given, ir.Modifier | ir.Removal)
    return given


class Gifts(Terms):
    @abstractmethod
    def quoted(self, bundle: ir.Bundle) -> str: ...

    def as_a_subject(self, things: ir.Expr) -> NounPhrase:
        """Some player's cards are in the plural: "Units you control"."""
        first = self.introducing.get(ir.bare(things), things)
        is_someones = isinstance(first, ir.Each) and (first.description.side or ir.whose(first.description.place))
        if isinstance(first, ir.Each) and is_someones and first.description.nouns and not self.label(first):
            self.introducing.pop(ir.bare(things), None)
            found = NounPhrase(self.described(first.description, many=True, joiner="and"), True)
        else:
            found = self.thing(things)
        self.referents.meet(things.description.it if isinstance(things, ir.Each) else things, is_the_subject=True)
        return found

    def gains(self, subject: NounPhrase, gifts: Sequence[Gift], *, standing: bool = False) -> Clause:
        """As a standing fact, or else as an effect."""
        changes = [gift for gift in gifts if isinstance(gift, ir.Modifier)]
        if identity := [gift for gift in changes if gift.property.type != NUMBER]:
            return self._identity(subject, identity, [gift for gift in gifts if gift not in identity], standing)
        is_in_play = subject.words.endswith(" control") or subject.words.startswith(("each", "enemy", "allied"))
        is_in_play |= not standing and subject.words.startswith("this ")
        if len(gifts) == len(changes) == 1 and not is_in_play and (price := self._price(changes[0])):
            return Clause(subject, "cost", price)
        lost = [gift.only.name if gift.only else "all abilities" for gift in gifts if isinstance(gift, ir.Removal)]
        if standing and not (lost and changes):
            return Clause(subject, "have", self._listed(gifts))
        if standing:
            kept = [gift for gift in gifts if not isinstance(gift, ir.Removal)]
            return Clause(subject, "have", self._listed(kept), more=(Clause(subject, "lose", english.listed(lost)),))
        uses = [gift for gift in gifts if isinstance(gift, ir.Use)]
        parts = ("get", self._listed(changes)), ("gain", self._listed(uses)), ("lose", english.listed(lost))
        first, *more = (Clause(subject, verb, words) for verb, words in parts if words)
        return replace(first, more=tuple(more))

    def _identity(self, subject: NounPhrase, what: list[ir.Modifier], more: list[Gift], standing: bool) -> Clause:
        if what[0].property.is_type and not getattr(what[0].amount, "value", True):
            kind = what[0].property.words
            kind = english.plural(kind) if subject.is_plural and not standing else english.with_article(kind)
            return Clause(subject, "be", f"{'not' if standing else 'no longer'} {kind}")
        words = " ".join(map(self._quality, what))
        words = english.with_article(words) if what[-1].property.is_type else words
        words = joined(words, "with" * bool(more), self._listed(more))
        is_added = any(gift.property.is_type or not gift.sets_base for gift in what)
        if standing:
            return Clause(subject, "be", joined("also" * is_added, words))
        return Clause(NounPhrase(joined(subject.words, "also" * is_added), subject.is_plural), "become", words)

    def _quality(self, modifier: ir.Modifier) -> str:
        stat, value = modifier.property, getattr(modifier.amount, "value", None)
        if stat.type != TRUTH:
            return self.say(modifier.amount)
        return stat.words if value else stat.opposite or f"not {stat.words}"

    def _listed(self, gifts: Sequence[Gift]) -> str:
        """A "for each" at the end is for all the bonuses before it, so one that has none comes last."""
        changes = [gift for gift in gifts if isinstance(gift, ir.Modifier)]
        multiples = [_parts_of(gift.amount)[2] for gift in changes]
        is_shared = len(changes) == len(gifts) and all(one is multiples[0] for one in multiples)
        if not is_shared:
            gifts = sorted(gifts, key=lambda gift: not (gift in changes and _parts_of(gift.amount)[2]))
        swaps = [gift for gift in changes if gift.swaps_with][1::2]
        said = [self._gift(gift, is_shared and gift is not gifts[-1]) for gift in gifts if gift not in swaps]
        return english.listed(said)

    def _gift(self, gift: Gift, has_its_multiple_later: bool) -> str:
        if isinstance(gift, ir.Use):
            return self.use(gift)
        if isinstance(gift, ir.Removal):
            return f"no {gift.only.name if gift.only else 'abilities'}"
        stat = gift.property.words
        if gift.swaps_with:
            return f"{stat} and {gift.swaps_with.words} swapped"
        if gift.sets_base:
            return f"base {stat} {self.figure(gift.amount)}"
        is_less, amount, multiple = _parts_of(gift.amount)
        figure = getattr(amount, "words", None) if isinstance(amount, ir.Constant) else None
        each = f"for {self.each_of(multiple)}" if multiple and not has_its_multiple_later else ""
        return joined(figure or "+-"[is_less] + self.figure(amount), stat, each)

    def _price(self, change: ir.Modifier) -> str:
        if change.property.key != "price" or change.swaps_with:
            return ""
        if change.sets_base:
            return "nothing" if getattr(change.amount, "value", 1) == 0 else ""
        is_less, amount, multiple = _parts_of(change.amount)
        figure = (isinstance(amount, ir.Constant) and amount.words) or self.figure(amount)
        if figure[0] == "\0" or " and " in figure:
            return ""
        is_less = is_less or figure[0] == "-"
        return joined(
            figure.lstrip("+-"), "less" if is_less else "more", f"for {self.each_of(multiple)}" if multiple else ""
        )

    def use(self, use: ir.Use) -> str:
        if isinstance(use.given, Keyword):
            return self.keyword(use.given, use.arguments)
        return f'"{self.quoted(use.given)}"'


def _parts_of(bonus: ir.Expr) -> tuple[bool, ir.Expr, ir.Expr | None]:
    """Whether it lowers, by how much, and for each what."""
    amount, multiple = bonus.operands if ir.is_operation(bonus, "for each") else (bonus, None)
    if multiple is None and (ir.is_operation(amount, "count") or isinstance(amount, ir.Times)):
        return False, ir.Constant(NUMBER, 1), amount
    if ir.is_operation(amount, "negative"):
        return True, amount.operands[0], multiple
    if isinstance(amount, ir.Constant) and amount.type == NUMBER and not amount.words and amount.value < 0:
        return True, replace(amount, value=-amount.value), multiple
    return False, amount, multiple
