"""A card whose type does not stay in play, but which is made there, moved there, or copied by a card there."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ...ir.declarations import Keyword
from ..outcomes.tracing import MASK, Change, Names, Thing
from ..rule import Finding, Review, Rule
from ..types_and_zones import PLAY, is_bearer

_PUTS, _TURNS = "this puts {} there", "this turns a card in play into {}"
Stray = tuple[Thing, str]  # with what is done to it


def check(review: Review) -> Iterator[Finding]:
    if review.possible.tracer.gave_up:
        return
    search = _Search(review)
    for kind in (ir.Do, ir.Copy, ir.Term, ir.Use):
        for node, spot in review.index.linted(kind):
            for thing, deed in dict.fromkeys(search.strays(node, spot.bundle, search.names)):
                which = f'"{thing.card.name}"' if thing.card else "one"
                message = f"{review.kinds.words(thing.kinds)} does not stay in play, but {deed.format(which)}"
                yield Finding(spot, message, _hint(review, deed))


def _hint(review: Review, deed: str) -> str:
    held = [zone.name for zone in review.game.zones if zone.seen_by == "owner" and not zone.in_play]
    elsewhere = f", or send this one to another zone, such as your {held[0]}" if held and deed == _PUTS else ""
    return f"it would only lie there: use a card of a type that stays in play{elsewhere}"


class _Search:
    def __init__(self, review: Review) -> None:
        self.tracer, self.staying = review.possible.tracer, review.kinds.staying
        index = review.index
        changed = {change.target for change, _ in index.everywhere(ir.Assign)}
        self.names: Names = {}
        for let, _ in index.linted(ir.Let):
            if let.variable not in changed and isinstance(value := self.tracer.value(let.value, self.names), Thing):
                self.names[let.variable] = value
        # The cards that act from another zone too.
        self._elsewhere = {spot.bundle.self for one, spot in index.linted(ir.Effect) if spot.bundle and one.works_in}
        self._entered: set[Keyword] = set()

    def strays(self, node: ir.Node, bundle: ir.Bundle | None, names: Names) -> Iterator[Stray]:
        match node:
            case ir.Do():
                yield from self._of_verb(node, names)
            case ir.Copy() if (thing := self._passing(node.original, names)) and self._is_in_play(node.subject, names):
                yield thing, _TURNS
            case ir.Term(mask=ir.CardName() as mask) if bundle and bundle.self.type.names <= self.staying:
                yield from [(thing, _TURNS)] if (thing := self._passing(mask, names)) else []
            case ir.Use(given=Keyword() as keyword) if keyword not in self._entered:
                yield from self._of_keyword(keyword, node, names)

    def _passing(self, expr: ir.Expr, names: Names) -> Thing | None:
        """The card that this stands for, if it surely is of no type that stays."""
        thing = self.tracer.value(expr, names)
        if not isinstance(thing, Thing):
            return None
        # A card may say that it is of a second type.
        kinds = thing.card.bundle.self.type.names if thing.card and thing.card.bundle else thing.kinds
        return thing if kinds and kinds.isdisjoint(self.staying) else None

    def _is_in_play(self, subject: ir.Expr, names: Names) -> bool:
        if isinstance(subject, ir.Variable) and subject.role == "self":
            return subject.type.names <= self.staying and subject not in self._elsewhere
        thing = self.tracer.value(subject, names)
        return is_bearer(subject) or (isinstance(thing, Thing) and thing.zone == PLAY)

    def _of_verb(self, do: ir.Do, names: Names) -> Iterator[Stray]:
        for at, argument in enumerate(do.arguments):
            if not (thing := self._passing(argument, names)):
                continue
            values = self.tracer.operands(do, names)
            values[at + 2] = thing._replace(who="followed")
            outcomes = self.tracer.call(do.verb, values)
            changes = [one for one in outcomes if isinstance(one, Change) and one.thing.who == "followed"]
            changes = [change for change in changes if change.thing.kinds <= thing.kinds]  # and so not face down
            # A verb that may also send it elsewhere is taken to know what it does.
            if {change.what for change in changes if change.is_move and change.direction > 0} == {PLAY}:
                yield thing, _PUTS
            elif any(change.what == MASK for change in changes):
                yield thing, _TURNS

    def _of_keyword(self, keyword: Keyword, use: ir.Use, names: Names) -> Iterator[Stray]:
        """Only what comes of its arguments: the rest is reported in the keyword."""
        bundle = keyword.bundle
        pairs = zip(bundle.parameters, use.arguments, strict=True)
        given: Names = {name: thing for name, argument in pairs if (thing := self._passing(argument, names))}
        self._entered.add(keyword)
        for node in ir.walk(bundle) if given else ():
            yield from (stray for stray in self.strays(node, bundle, given) if stray[0] in given.values())
        self._entered.remove(keyword)


RULE = Rule("stuck-in-play", check)
