"""The names, and the freedoms, at one place in an ability or a rule."""

from __future__ import annotations

from dataclasses import dataclass, field

from .. import ir
from ..ir.declarations import ATTACHES
from ..ir.types import A_PLAYER, NO_THING
from ..phrases.vocabulary import Vocabulary


@dataclass
class Scope:
    words: Vocabulary
    names: dict[str, ir.Expr] = field(default_factory=dict)
    mentions: tuple[ir.Expr, ...] = ()  # what "it" and "that unit" may mean
    paid: tuple[ir.Expr, ...] = ()  # the cards that a card's costs picked, which its effect may mention
    changeable: frozenset[ir.Variable] = frozenset()
    actor: ir.Expr | None = None  # the subject of the sentence, if it is not "you"
    event: ir.Pattern | ir.Announce | None = None
    depth: int = 0  # of the descriptions that it is inside
    may_choose: bool = False
    may_target: bool = False
    replacing: bool = False
    in_rules: bool = False
    in_scenario: bool = False
    in_deck_rules: bool = False

    def inner(self, **changes: object) -> Scope:
        scope = Scope.__new__(Scope)
        scope.__dict__ = {**self.__dict__, "names": dict(self.names), **changes}
        return scope

    def reading(self) -> Scope:
        """For conditions and amounts, which look at the game but choose nothing."""
        return self.inner(may_choose=False) if self.may_choose else self

    @property
    def you(self) -> ir.Expr | None:
        return self.names.get("you")

    @property
    def doer(self) -> ir.Expr:
        """`you`, where statements run, and so there is one."""
        return self.names["you"]

    @property
    def attaches(self) -> bool:
        """Whether `self` may be a card that has a bearer."""
        this, kinds = self.names.get("self"), self.words.game.types
        return this is not None and any(name in kinds and kinds[name].has(ATTACHES) for name in this.type.names)

    @property
    def source(self) -> ir.Expr:
        return self.names.get("self") or self.names.get("source") or ir.Constant(NO_THING, 0)


def of_a_player(words: Vocabulary) -> Scope:
    return Scope(words, {"you": ir.Variable(A_PLAYER, "you", "you")})


def of_a_bundle(bundle: ir.Bundle, words: Vocabulary) -> Scope:
    names: dict[str, ir.Expr] = {parameter.name.casefold(): parameter for parameter in bundle.parameters}
    return Scope(words, {**names, "self": bundle.self, "you": bundle.you})
