"""Cards, players and zones in English."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from .. import english, ir
from ..analysis.mentions import is_a_whole_zone, is_outside_play
from ..ir.shapes import Shapes
from ..ir.types import A_PLAYER, COUNTER, NUMBER, PLAYER
from ..phrases.table import RESERVED
from .names import called, is_letter
from .referents import Referents
from .sentences import IT, THEY, YOU, Clause, NounPhrase, joined

_UNNAMED = ("chosen", "random", "named", "member", "cards", "card", "pile", "player", "picked")


class Things(ABC):
    def __init__(self) -> None:
        self.spoken: dict[ir.Variable, str] = {}  # the words for variables that are not called by their names
        self.referents = Referents()
        self.actor: ir.Expr | None = None  # the player who is the subject of the sentence, if that is not you
        self.others: set[ir.Expr] = set()  # each "you" that stands for another player
        self.introducing: dict[ir.Expr, ir.Expr] = {}  # names whose first mention says what they were given to
        self.done_to: dict[Hashable, str] = {}  # such as "the sacrificed unit"
        self.rest: tuple[Hashable, Hashable] | None = None  # some cards, and those that were last taken from them
        self.left_on_top: ir.Pick | None = None
        # An ability is spoken again if it turns out to need more of these.
        self.labels: dict[Hashable, str] = {}
        self.apart: set[ir.Expr] = set()  # names that need a sentence of their own

    @abstractmethod
    def say(self, expr: ir.Expr) -> str: ...

    @abstractmethod
    def count(self, count: ir.Expr) -> str:
        """An amount that can stand before a noun."""

    @abstractmethod
    def qualifier(self, test: ir.Expr, it: ir.Variable, many: bool) -> str:
        """A condition as it follows a noun: "with power 2 or less"."""

    @abstractmethod
    def measure(self, amount: ir.Expr, it: ir.Variable) -> str: ...

    def is_you(self, thing: ir.Expr | None) -> bool:
        thing = thing and ir.bare(thing)
        return getattr(thing, "role", "") == "you" and thing not in self.others

    def thing(self, expr: ir.Expr, *, owns: bool = False) -> NounPhrase:
        bare = ir.bare(expr)
        if bare in self.introducing:
            if owns:
                self.apart.add(bare)
            return self.thing(self.introducing.pop(bare))
        if isinstance(bare, ir.Variable) and bare in self.spoken:
            return {"you": YOU, "they": THEY}.get(self.spoken[bare]) or NounPhrase(self.spoken[bare])
        if self.is_you(bare):
            return YOU
        if isinstance(bare, ir.Each):
            return NounPhrase(self.each(bare.description) + self.label(bare))
        if isinstance(bare, ir.Pick):
            return self.seen_just_now(bare) or NounPhrase(self.pick(bare), bare.type.many)
        if self.actor and self.referents.key(bare) == self.referents.key(self.actor):
            return THEY
        if found := (IT if self.referents.is_its(bare) else None) if owns else self.referents.pronoun(bare):
            return found
        return self._by_name(expr, bare)

    def seen_just_now(self, pick: ir.Pick) -> NounPhrase | None:
        """The top card of a pile is "it" after a clause that spoke of that card and moved nothing."""
        earlier = self.left_on_top
        if earlier is None or earlier is pick or pick.how != "top" or pick.type.many:
            return None
        known = {name: id(name) for name in ir.variables_in(pick.description) if name.role != "it"}
        if Shapes(known).of(pick.description) != Shapes(known).of(earlier.description):
            return None
        if found := self.referents.pronoun(earlier):
            self.referents.aliases[pick] = earlier
        return found

    def _by_name(self, expr: ir.Expr, bare: ir.Expr) -> NounPhrase:
        referents, many = self.referents, self.referents.is_many(bare)
        if isinstance(bare, ir.Variable) and bare.role == "self":
            return NounPhrase(f"this {bare.noun}")
        if words := self.done_to.get(referents.key(bare)):
            return NounPhrase(words, many)
        if isinstance(bare, ir.Variable | ir.EventValue) and referents.knows(bare):
            return referents.demonstrative(bare) or NounPhrase(self.name(bare), many)
        if isinstance(bare, ir.Variable) and (referents.key(bare) in self.labels or bare in referents.aliases):
            return NounPhrase(self.name(bare), many)
        if isinstance(expr, ir.Reference) and (isinstance(bare, ir.Variable | ir.EventValue) or "bearer" in expr.words):
            return NounPhrase(expr.words, many)
        if isinstance(bare, ir.Variable):
            return NounPhrase(self._variable(bare), many)
        words = self.compound(bare)
        return NounPhrase(words, many and not words.startswith("each "))

    @abstractmethod
    def compound(self, expr: ir.Expr) -> str:
        """A thing that is worked out from others."""

    def _variable(self, variable: ir.Variable) -> str:
        """Of which nothing has been said here."""
        name, many = variable.name.replace("_", " "), variable.type.many
        if variable.role == "it":
            return "it"
        if variable.type == COUNTER:
            return "such"
        if variable.type.kind == "place":
            return f"that {name}"
        if variable.type.kind == "thing" and name in (*_UNNAMED, "target", "top", "bottom", "you"):
            noun = self.referents.noun(variable)
            return f"those {english.plural(noun)}" if many else f"that {noun}"
        is_a_noun = variable.type == NUMBER and variable.role == "named" and not is_letter(name)
        return called(name, variable.type, many) if is_a_noun or variable.type.kind != "number" else name

    def name(self, thing: ir.Expr) -> str:
        """What it is called where no pronoun will do. It is then labelled so at its first mention."""
        key = self.referents.key(thing)
        if thing in self.referents.aliases and key in map(self.referents.key, self.referents.in_clause):
            self.apart.add(thing)
        if key not in self.labels:
            name = thing.gap.variable.name if isinstance(thing, ir.EventValue) else getattr(thing, "name", "")
            noun, many = self.referents.noun(thing), self.referents.is_many(thing)
            is_no_name = is_letter(name) or name.casefold() in (
                *_UNNAMED,
                *RESERVED,
                *thing.type.names,
                noun.casefold(),
            )
            if (
                is_no_name
                or '"' in called(name, thing.type)
                or any(f"the {name}" == taken for taken in self.labels.values())
            ):
                suffix = f" {english.plural(noun) if many else noun}" * (thing.type.kind == "thing")
                self.labels[key] = f"the {english.ordinal(len(self.labels) + 1)}{suffix}"
            else:
                name = name.replace("_", "-")
                self.labels[key] = f"the {name}" if thing.type == NUMBER else called(name, thing.type, many)
        return self.labels[key]

    def label(self, thing: ir.Expr) -> str:
        """What follows its first mention, if it is called by a name later."""
        found = self.labels.get(self.referents.key(thing))
        return f" ({found})" if found else ""

    def note_noun(self, thing: ir.Expr, described: ir.Description) -> None:
        [noun, *others] = described.nouns or [None]
        if noun and not (others or noun.card_name or noun.is_opponent or is_outside_play(described.place)):
            self.referents.nouns[self.referents.key(thing)] = noun.name, noun.kinds

    @contextmanager
    def acting(self, actor: ir.Expr | None) -> Iterator[None]:
        """Words that are made inside have this subject. None is the card's controller."""
        outer, self.actor = self.actor, None if self.is_you(actor) else actor
        yield
        self.actor = outer

    def place(self, place: ir.Expr, quantifier: str = "an") -> str:
        """`quantifier` is for the zones of several players: "an", "each" or "all"."""
        if not isinstance(place, ir.Place):
            return self.say(place)
        if place.zone is None:
            return "play" if place.whose == "anyone" else "any zone"
        name = place.zone.name
        if place.whose == "shared" or (place.zone.is_shared and not place.zone.in_play):
            return f"the {name}"
        if place.whose == "enemy" and self.is_you(place.player):
            several = {"all": f"your opponents' {english.plural(name)}"}.get(quantifier)
            return (
                (several or f"{quantifier} opponent's {name}") if place.several_enemies else f"your opponent's {name}"
            )
        if place.whose == "anyone":
            return {"an": english.with_article(name), "each": f"each {name}"}.get(
                quantifier, f"all {english.plural(name)}"
            )
        if place.player is None:
            return f"its owner's {name}"
        owner = self.thing(place.player, owns=True).possessive
        return f"{owner} opponent's {name}" if place.whose == "enemy" else f"{owner} {name}"

    def several(self, group: ir.Expr) -> str:
        group = group.operands[0] if ir.is_operation(group, "as group") else group
        return self.described(group.description, many=True) if isinstance(group, ir.Each) else self.say(group)

    def each(self, described: ir.Description, *, as_all: bool = False, link: str = "in") -> str:
        if described.place and is_a_whole_zone(described):
            return self.place(described.place, "each")
        if as_all and described.it.type != A_PLAYER:
            return "all " + self.described(described, many=True, joiner="and")
        return "each " + self.described(described, link=link, joiner="and", quantifier="all")

    @staticmethod
    def one(words: str) -> str:
        return f"another {words[6:]}" if words.startswith("other ") else english.with_article(words)

    def described(
        self,
        described: ir.Description,
        *,
        many: bool = False,
        link: str = "in",
        joiner: str = "or",
        quantifier: str = "",
    ) -> str:
        head, whose = self._head(described, many, joiner)
        with self._testing(described.it):
            tails = [self._tail(one, described.it, many) for one in described.filters if not one.before_noun]
            if described.extreme:
                end, amount = described.extreme
                words = f"with the {end} {self.measure(amount, described.it)}"
                tails.append(words.replace("highest number of", "most").replace("lowest number of", "fewest"))
        where = "from all cards" * (link == "from all")
        if described.place and not described.place_is_implied:
            where = self.place(described.place, quantifier or ("all" if many and link == "in" else "an"))
            where = where if where == "here" else f"{'in' if where == 'any zone' else link} {where}"
        elif described.among:
            group = self.several(described.among)
            done = re.fullmatch(r"the cards (\S+ this way)", group)
            where = done[1] if done else f"{'from among' if link == 'from' else 'among'} {group}"
        # A tail that ends in a noun would take the place for its own.
        is_short = where != "here" and all(len(tail.split()) <= 5 and tail.startswith("with") for tail in tails)
        is_short = is_short and not any(" the " in tail for tail in tails) and link not in ("of", "from all")
        return joined(head, whose, *tails, where) if is_short else joined(head, whose, where, *tails)

    @contextmanager
    def _testing(self, it: ir.Variable) -> Iterator[None]:
        referents, outer = self.referents, (self.referents.is_in_a_filter, dict(self.spoken))
        referents.is_in_a_filter, self.spoken[it] = True, "they" if it.type == A_PLAYER else "it"
        yield
        referents.is_in_a_filter, self.spoken = outer

    def _head(self, described: ir.Description, many: bool, joiner: str) -> tuple[str, str]:
        """The noun with its adjectives, and the words for whose it is if those follow."""
        adjectives = [one.words for one in described.filters if one.before_noun and one.words]
        names = [noun.name for noun in described.nouns]
        side, whose = described.side or "", ""
        is_in_play = PLAYER not in described.it.type.names and not is_outside_play(described.place)
        if side == "friendly" and described.you and not self.is_you(described.you):
            side, whose = "", str(Clause(self.thing(described.you), "control"))
        elif side == "friendly" and is_in_play and (names or adjectives):
            side, whose = "", "you control"
        elif side == "enemy" and names == [PLAYER]:
            side, names = "", ["opponent"]
        if side:
            # "damaged enemy Red unit": a list's values, which have capitals, stay next to the noun.
            adjectives.sort(key=lambda word: word[0].isupper())
            adjectives.insert(sum(not word[0].isupper() for word in adjectives), side)
        last = described.nouns[-1] if names else None
        if last and is_outside_play(described.place) and not (last.name == "card" or last.card_name or last.definition):
            names[-1] += " card"
        elif many:
            names = [*map(english.plural, names[:-1]), *names[-1:]]
        if many and (words := names or adjectives):
            words[-1] = english.plural(words[-1])
        return joined(*adjectives, english.listed(names, joiner)), whose

    def _tail(self, tail: ir.Filter, it: ir.Variable, many: bool) -> str:
        if tail.words == "named" and tail.spoken and not isinstance(tail.spoken, ir.CardName):
            model = tail.spoken.operands[0] if ir.is_operation(tail.spoken, "name") else None
            return f"with the same name as {self.say(model)}" if model else f"named {self.say(tail.spoken)}"
        if tail.words == "where":
            return self.qualifier(tail.test, it, many)
        on_it = " on them" if many else " on it"
        return joined(tail.words, self.say(tail.spoken) if tail.spoken else "") + on_it * _is_of_counters(tail)

    def pick(self, pick: ir.Pick, link: str = "in") -> str:
        many, described = pick.type.many, pick.description
        self.note_noun(pick, described)
        if pick.how == "the":
            return self.described(described)
        if pick.end == "the":
            return f"the {self.described(described)}{self.label(pick)}"
        if pick.how in ("top", "bottom"):
            words = self.described(described, many=many, link="of")
            return joined("the", pick.end or pick.how, self.count(pick.least) * many, words) + self.label(pick)
        words = self._counted_pick(pick, link)
        if pick.chooser and self.is_chosen_by_another(pick):
            words += f" of {self.thing(pick.chooser, owns=True).possessive} choice"
        if total := pick.total:
            bound = self.say(total.amount) if isinstance(total.amount, ir.Constant) else self.count(total.amount)
            limit = {"==": f"exactly {bound}", ">=": f"{bound} or more", "<=": f"{bound} or less"}[total.sign]
            words += f" with total {total.stat.property.words} {limit}"
        return words + self.label(pick)

    def _counted_pick(self, pick: ir.Pick, link: str) -> str:
        described, least = pick.description, getattr(pick.least, "value", None)
        is_bare = not (described.filters or described.side or described.extreme)
        among = described.among
        if among and is_bare and pick.how == "chosen" and not pick.type.many and not self.referents.is_many(among):
            return self.say(among)
        if described.among and is_bare and pick.how == "chosen" and [n.name for n in described.nouns] == ["card"]:
            words, one = f"of {self.say(described.among)}", "one "
        else:
            words, one = self.described(described, many=pick.type.many, link=link, quantifier="an"), ""
        if pick.how != "chosen":
            words = f"other {pick.how} {words[6:]}" if words.startswith("other ") else f"{pick.how} {words}"
        if pick.most is None:
            return f"one or more {words}" if least else f"any number of {words.removeprefix('of ')}"
        if pick.least is not pick.most:
            link = "or" if least and getattr(pick.most, "value", 0) == least + 1 else "to"
            return f"{'up' if least == 0 else self.count(pick.least)} {link} {self.count(pick.most)} {words}"
        if pick.type.many:
            return f"{self.count(pick.least)} {words}"
        return one + words if one or words.startswith("target") else self.one(words)

    def is_chosen_by_another(self, pick: ir.Pick) -> bool:
        """Than the subject of the sentence."""
        if pick.how != "chosen" or pick.chooser is None:
            return False
        key = self.referents.key
        return key(pick.chooser) != key(self.actor) if self.actor else not self.is_you(pick.chooser)


def _is_of_counters(tail: ir.Filter) -> bool:
    return any(ir.is_operation(node, "has counter") for node in (tail.test, *ir.children(tail.test)))
