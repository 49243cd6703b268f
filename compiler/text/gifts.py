"""What a card has, gets, loses or is, in English."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .. import english, ir
from ..ir.declarations import Keyword
from ..ir.types import NUMBER, TRUTH
from .terms import Terms, agreeing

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
    def abilities(self, abilities: Sequence[ir.Ability]) -> str:
        raise NotImplementedError

    def gains(self, subject: str, many: bool, gifts: Sequence[Gift], *, standing: bool = False) -> str:
        """A sentence about one subject: as a standing fact, or else as an effect."""

        def says(verb: str) -> str:
            return agreeing(verb, subject, many)

        identity = [gift for gift in gifts if isinstance(gift, ir.Modifier) and gift.property.type != NUMBER]
        others = [gift for gift in gifts if gift not in identity]
        if not standing and (losses := [gift for gift in gifts if isinstance(gift, ir.Removal)]):
            lost = [loss.only.name if loss.only else "all abilities" for loss in losses]
            return f"{subject} {says('loses')} {english.listed(lost)}"
        rest = english.listed([words for at, gift in enumerate(others) if (words := self._gift(gift, others[:at]))])
        if not identity:
            return f"{subject} {says('has' if standing else 'gets')} {rest}"
        if identity[0].property.is_type and not getattr(identity[0].amount, "value", True):
            kind = identity[0].property.words
            kind = english.plural(kind) if says("is") == "are" else english.with_article(kind)
            return f"{subject} {says('is')} {'not' if standing else 'no longer'} {kind}"
        is_added = any(gift.property.is_type or not gift.sets_base for gift in identity)
        verb = f"{says('is')}{' also' * is_added}" if standing else f"{'also ' * is_added}{says('becomes')}"
        what = " ".join(map(self._identity, identity))
        what = english.with_article(what) if identity[-1].property.is_type else what
        return f"{subject} {verb} {what}" + (f" with {rest}" if rest else "")

    def _identity(self, modifier: ir.Modifier) -> str:
        stat, value = modifier.property, getattr(modifier.amount, "value", None)
        if stat.type != TRUTH:
            return self.say(modifier.amount)
        return stat.words if value else stat.opposite or f"not {stat.words}"

    def _gift(self, gift: Gift, earlier: Sequence[Gift]) -> str:
        if isinstance(gift, ir.Use):
            return self.use(gift)
        if isinstance(gift, ir.Removal):
            return f"no {gift.only.name if gift.only else 'abilities'}"
        if gift.swaps_with is None:
            return self._change(gift)
        swaps = sum(isinstance(other, ir.Modifier) and other.swaps_with is not None for other in earlier)
        return "" if swaps % 2 else f"{gift.property.words} and {gift.swaps_with.words} swapped"

    def _change(self, modifier: ir.Modifier) -> str:
        stat, amount = modifier.property.words, modifier.amount
        if modifier.sets_base:
            return f"base {stat} {'' if isinstance(amount, ir.Constant) else 'equal to '}{self.say(amount)}"
        each = ""
        if ir.is_operation(amount, "for each"):
            each, amount = f" for {self.each_of(amount.operands[1])}", amount.operands[0]
        if isinstance(amount, ir.Constant):
            return f"{amount.words or format(amount.value, '+')} {stat}{each}"
        sign = "+"
        if ir.is_operation(amount, "negative"):
            sign, amount = "-", amount.operands[0]
        if self.is_short(amount):
            return f"{sign}{self.say(amount)} {stat}{each}"
        return f"{sign}N {stat}{each} (N is {self.say(amount)})"

    def use(self, use: ir.Use) -> str:
        if isinstance(use.given, Keyword):
            return self.keyword(use.given, use.arguments)
        return f'"{self.abilities(use.given.abilities)}"'
