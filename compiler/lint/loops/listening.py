"""A trigger's heading, in a form that can be held against the events that other triggers cause."""

from __future__ import annotations

from typing import NamedTuple, TypeGuard

from ... import ir
from ..outcomes.plain_values import Key, Occurrence, Party, key_of
from ..types_and_zones import zone_key


class Quality(NamedTuple):
    """A printed value, or a keyword, that a card must have or lack. With no `stat` it is being a token."""

    stat: Key | None
    value: object
    is_wanted: bool

    def may_fit(self, thing: Party) -> bool:
        card = thing.card
        if self.stat is None and thing.is_token is not None:
            return thing.is_token == self.is_wanted
        if card is None or self.stat is None:
            return not thing.is_filtered and thing.who not in ("self", "copy")
        return ((self.stat, self.value) in card.values) == self.is_wanted


class Ear(NamedTuple):
    """What a heading asks of one gap of its event: a card or player, or else `exactly` a zone or a counter."""

    gap: int
    kinds: frozenset[str] = frozenset()
    side: str | None = None
    qualities: tuple[Quality, ...] = ()
    exactly: str | Key | None = None
    is_bearer: bool = False

    def fits(self, thing: Party) -> bool:
        return bool(self.kinds & thing.kinds) and all(quality.may_fit(thing) for quality in self.qualities)


class Listening(NamedTuple):
    event: Key
    is_native: bool
    ears: tuple[Ear, ...]
    about: int | None  # the gap that must hold one particular card

    def hears(self, happening: Occurrence) -> bool:
        """The listener may be on either side, but on one side for all of its gaps."""
        is_with_the_cause = set()
        for ear in self.ears:
            value = happening.values[ear.gap - 1]
            if not (ear.fits(value) if isinstance(value, Party) else value == ear.exactly):
                return False
            if isinstance(value, Party) and value.side and ear.side:
                is_with_the_cause.add(value.side == ear.side)
        return len(is_with_the_cause) < 2


def listening_of(
    pattern: ir.Pattern, bundle: ir.Bundle, holder: Key, kinds: frozenset[str]
) -> tuple[Listening, Key | None] | None:
    """With the particular card that it is about, if any. None if the heading asks more than can be followed."""
    if pattern.form.case:
        return None
    ears: list[Ear] = []
    about: tuple[int | None, Key | None] = None, None
    for gap, filler in zip(pattern.form.gaps, pattern.fillers, strict=True):
        match filler:
            case ir.Variable() if filler is bundle.self:
                ears.append(Ear(gap.index, kinds, "friendly"))
                about = gap.index, holder
            case ir.Variable() if filler is bundle.you:
                ears.append(Ear(gap.index, filler.type.names, "friendly"))
            case ir.Operation(operator="opponent"):
                ears.append(Ear(gap.index, filler.type.names, "enemy"))
            case ir.Reference(words="the bearer"):
                ears.append(Ear(gap.index, filler.type.names - {"player"}, is_bearer=True))
            case ir.Place():
                ears.append(Ear(gap.index, exactly=zone_key(filler.zone)))
            case ir.CounterName():
                ears.append(Ear(gap.index, exactly=key_of(filler.counter)))
            case ir.Description(place=None, among=None, extreme=None) if not any(d.filters for d in filler.definitions):
                qualities = [_quality(each.test) for each in filler.filters if each.words != "other"]
                names = [noun.card_name for noun in filler.nouns if noun.card_name]
                if None in qualities or (names and (len(filler.nouns) > 1 or type(names[0]) is not ir.CardName)):
                    return None
                side = "enemy" if all(noun.is_opponent for noun in filler.nouns) and filler.nouns else filler.side
                side = "friendly" if side == "allied" else side
                ears.append(Ear(gap.index, filler.it.type.names, side, tuple(filter(None, qualities))))
                about = (gap.index, key_of(names[0].card)) if names and isinstance(names[0], ir.CardName) else about
            case _:
                return None
    return Listening(key_of(pattern.event), bool(pattern.event.native), tuple(ears), about[0]), about[1]


def _quality(test: ir.Expr, is_wanted: bool = True) -> Quality | None:
    match test:
        case ir.Operation(operator="not"):
            return _quality(test.operands[0], not is_wanted)
        case ir.Operation(operator="token"):
            return Quality(None, True, is_wanted)
        case ir.Read() if _is_of_it(test):
            return Quality(key_of(test.property), True, is_wanted)
        case ir.Operation(operator="==" | "one of"):
            held, value = test.operands if test.operator == "==" else reversed(test.operands)
            if _is_of_it(held) and isinstance(value, ir.Constant) and value.type.kind == "value":
                return Quality(key_of(held.property), value.value, is_wanted)
    return None


def _is_of_it(expr: ir.Expr) -> TypeGuard[ir.Read]:
    """Whether this reads what is printed on the card that is being described."""
    is_printed = isinstance(expr, ir.Read) and expr.property.storage in ("field", "keyword")
    return is_printed and getattr(getattr(expr, "subject", None), "role", "") == "it"
