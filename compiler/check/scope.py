"""The names, and the freedoms, at one place in an ability or a rule."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .. import ir
from ..ir.declarations import ATTACHES, HAS_AN_EFFECT, STAYS_IN_PLAY, Zone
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
    is_printed: bool = False
    is_past: bool = False  # in the event of "if a unit died this turn"
    is_lasting: bool = False  # among abilities that an effect sets up
    is_put_off: bool = False  # in a trigger that an effect sets up, which ends with its sentence
    ends_in_instead: bool = False
    is_in_a_mode: bool = False
    is_in_a_pair: bool = False  # in a phrase that has an "and" of its own
    is_before_in: bool = False  # the next "in" belongs to the phrase around
    opens_a_trigger: bool = False
    picking: dict[str, Any] | None = None  # where "at random" and the like are noted, in the description of a pick
    # What the words of printed English point back to.
    own_names: tuple[str, ...] = ()
    recent: tuple[tuple[ir.Expr, ...], ...] = ()  # the things of each clause so far
    in_clause: tuple[ir.Expr, ...] = ()
    subject: ir.Expr | None = None
    done_to: Mapping[str, ir.Expr] = field(default_factory=dict)  # by a word such as "discarded"
    this_way: Mapping[str, ir.Expr] = field(default_factory=dict)  # the same, but those that it did happen to
    out_of_play: frozenset[Hashable] = frozenset()
    found_in: Mapping[Hashable, Zone] = field(default_factory=dict)  # where things that were spoken of are
    until: ir.Expr | None = None  # of a sentence that starts with a duration
    holder: ir.Expr | None = None  # who "has" the cards that are being described
    amount: ir.Expr | None = None  # "that many"
    rest: ir.Expr | None = None

    def inner(self, **changes: object) -> Scope:
        scope = Scope.__new__(Scope)
        scope.__dict__ = {**self.__dict__, "names": dict(self.names), **changes}
        return scope

    def reading(self) -> Scope:
        """For conditions and amounts, which look at the game but choose nothing."""
        return self.inner(may_choose=False) if self.may_choose else self

    def having_met(self, thing: ir.Expr, *, is_the_subject: bool) -> Scope:
        """For the rest of a clause, where "its" may be about this. Of several, it is then about each."""
        met = thing.result if isinstance(thing, ir.Pick) else thing
        met = thing.description.it if isinstance(thing, ir.Each) else met
        return self.inner(in_clause=(*self.in_clause, met), subject=met if is_the_subject else self.subject)

    @property
    def spoken_of(self) -> list[ir.Expr]:
        """All that a later word could stand for."""
        single = filter(None, [self.actor, self.subject, self.amount, self.rest])
        layers = (self.mentions, self.paid, *self.recent, self.done_to.values(), self.this_way.values(), single)
        return [*self.names.values(), *(one for layer in layers for one in layer)]

    @property
    def their(self) -> ir.Expr | None:
        return self.holder or self.actor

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
        return self._may_be_one_that(ATTACHES)

    @property
    def stays_in_play(self) -> bool:
        return self._may_be_one_that(STAYS_IN_PLAY)

    @property
    def has_an_effect(self) -> bool:
        return self._may_be_one_that(HAS_AN_EFFECT)

    def _may_be_one_that(self, trait: str) -> bool:
        this, kinds = self.names.get("self"), self.words.game.types
        return this is not None and any(name in kinds and kinds[name].has(trait) for name in this.type.names)

    @property
    def source(self) -> ir.Expr:
        return self.names.get("self") or self.names.get("source") or ir.Constant(NO_THING, 0)


def of_a_player(words: Vocabulary) -> Scope:
    return Scope(words, {"you": ir.Variable(A_PLAYER, "you", "you")})


def of_a_bundle(bundle: ir.Bundle, words: Vocabulary) -> Scope:
    names: dict[str, ir.Expr] = {parameter.name.casefold(): parameter for parameter in bundle.parameters}
    return Scope(words, {**names, "self": bundle.self, "you": bundle.you})
