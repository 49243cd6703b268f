"""Conditions in English."""

from __future__ import annotations

import re
from dataclasses import replace

from .. import english, ir
from ..analysis.mentions import is_outside_play
from ..ir.types import A_PLAYER, NUMBER, THE_TABLE
from ..phrases.table import ENGLISH
from .amounts import Amounts
from .sentences import YOU, Clause, NounPhrase, in_words, joined, plain

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_THERE, _THERE_ARE = NounPhrase("there"), NounPhrase("there", True)
_OPPONENT = NounPhrase("your opponent")


class Conditions(Amounts):
    def condition(self, test: ir.Expr, denied: bool = False) -> Clause:
        bare = ir.bare(test)
        match bare:
            case ir.Variable() if isinstance(test, ir.Reference):
                return plain(test.words + "n't" * denied)
            case ir.Read():
                return self._status(bare, denied)
            case ir.Matches():
                return self._matches(bare.subject, bare.description, denied)
            case ir.Allowed():
                clause = self.event(ir.Pattern(bare.event, bare.form, ir.Variable(ir.types.EVENT, ""), bare.arguments))
                return replace(clause, modal="can", is_denied=denied)
            case ir.Operation():
                return self._operation_as_a_test(bare, denied)
        words = (
            self._constant(bare) if isinstance(bare, ir.Constant) else getattr(bare, "name", "") or self.compound(bare)
        )
        return plain(f"it is not so that {words}" if denied else words)

    def _status(self, read: ir.Read, denied: bool) -> Clause:
        stat, subject = read.property, self.thing(read.subject)
        if stat.storage == "keyword":
            return Clause(subject, "have", stat.name, is_denied=denied)
        if denied and stat.opposite:
            return Clause(subject, "be", stat.opposite)
        return Clause(subject, "be", english.with_article(stat.words) if stat.is_type else stat.words, is_denied=denied)

    def _matches(self, thing: ir.Expr, described: ir.Description, denied: bool) -> Clause:
        is_bare = not (described.nouns or described.filters or described.place)
        if ir.is_operation(thing, "active player") and described.side == "enemy" and not described.filters:
            return Clause(NounPhrase("it"), "be", "an opponent's turn", is_denied=denied)
        subject = self.thing(thing)
        if is_bare and described.side == "friendly" and thing.type != A_PLAYER:
            return Clause(
                self.thing(described.you) if described.you else YOU, "control", subject.as_object, is_denied=denied
            )
        if thing.type == A_PLAYER and not described.nouns and [one.words for one in described.filters] == ["other"]:
            return Clause(subject, "be", "you", is_denied=not denied)
        if not (described.nouns or described.side) and [one.words for one in described.filters] == ["active"]:
            return Clause(NounPhrase("it"), "be", f"{subject.possessive} turn", is_denied=denied)
        words = self.described(described if described.nouns else replace(described, side=None))
        words = joined(described.side or "", words) if not described.nouns else self.one(words)
        words = {"other": "another card", "enemy": "an enemy", "token": "a token"}.get(words, words)
        return Clause(subject, "be", words, is_denied=denied)

    def _operation_as_a_test(self, test: ir.Operation, denied: bool) -> Clause:
        name, operands = test.operator, test.operands
        if name == "not":
            return self.condition(operands[0], not denied)
        if name in ("and", "or"):
            return self._junction(test, denied)
        if name == "exists" and isinstance(operands[0], ir.Each):
            return self._so_many(operands[0].description, "no" if denied else "")
        if name in _OPPOSITE:
            sign = _OPPOSITE[name] if denied else name
            return self._comparison(sign, *map(ir.bare, operands)) or self._as_in_the_table(
                replace(test, operator=sign)
            )
        if name == "defined":
            words = self.say(operands[0])
            return plain(f"it is not so that {words}" if denied else words)
        if name == "has counter":
            counter = self.say(operands[3 if denied else 2])
            return Clause(self.thing(operands[0]), "have", "no " * denied + counter)
        if name == "one of" and isinstance(operands[0], ir.Constant) and isinstance(operands[1], ir.Read):
            return Clause(self.thing(operands[1].subject), "be", self.say(operands[0]), is_denied=denied)
        return self._as_in_the_table(test, denied)

    def _as_in_the_table(self, test: ir.Operation, denied: bool = False) -> Clause:
        entry = ENGLISH[test.operator]
        if denied and not entry.denied:
            return plain(f"it is not so that ({self.filled(entry.english, test)})")
        return plain(self.filled(entry.denied if denied else entry.english, test))

    def _junction(self, test: ir.Operation, denied: bool) -> Clause:
        joiner = test.operator if not denied else {"and": "or", "or": "and"}[test.operator]
        parts = ir.joined_by(test.operator, test)
        said = [(str(self.condition(part, denied)), ir.is_operation(_affirmed(part), "and", "or")) for part in parts]
        return plain(f" {joiner} ".join(f"({words})" if is_mixed else words for words, is_mixed in said))

    def _comparison(self, sign: str, left: ir.Expr, right: ir.Expr) -> Clause | None:
        if isinstance(right, ir.Constant) and right.type.kind == "thing" and not right.value:
            return self._is_there(left, sign == "==")
        if not isinstance(right, ir.Constant) or type(right.value) is not int or left.type != NUMBER:
            return self._more_than(sign, left, right)
        sign, number = {">": (">=", right.value + 1), "<": ("<=", right.value - 1)}.get(sign, (sign, right.value))
        is_none, is_some = number == 0 and sign in ("==", "<="), (sign, number) in ((">=", 1), ("!=", 0))
        if isinstance(left, ir.Times) and (is_none or is_some):
            return self._has_happened(left.pattern, is_none)
        if sign == "!=" and not is_some:
            return None
        if isinstance(left, ir.Times) and sign == ">=" and _has_one_kind_of_card(left.pattern):
            self.so_many_times = _bound(sign, in_words(number), "fewer")
            return self._has_happened(left.pattern, False)
        if ir.is_operation(left, "count") and isinstance(cards := left.operands[0], ir.Each):
            bound = "no" if is_none else "" if is_some else _bound(sign, in_words(number), "fewer")
            return self._so_many(cards.description, bound)
        if not isinstance(left, ir.Read) or left.subject.type == THE_TABLE or sign in ("==", "!="):
            return None
        stat, subject = left.property, self.thing(left.subject)
        if stat.counts:
            return Clause(subject, "have", f"{_bound(sign, in_words(number), 'fewer')} {stat.words}")
        if stat.key == "cost":
            return Clause(subject, "cost", _bound(sign, str(number), "less"))
        less = "fewer" if english.drop_s(stat.words) != stat.words and stat.words.islower() else "less"
        return Clause(subject, "have", joined(_bound(sign, str(number), less), "full" * stat.is_maximum, stat.words))

    def _more_than(self, sign: str, *counts: ir.Expr) -> Clause | None:
        """ "you control more units than your opponent" """
        groups = [one.operands[0] for one in counts if ir.is_operation(one, "count")]
        both = [one.description for one in groups if isinstance(one, ir.Each) and one.description.side]
        if sign not in "<>" or len(both) != 2 or any(is_outside_play(one.place) or not one.you for one in both):
            return None
        cards, others = (self.described(replace(one, side=None), many=True) for one in both)
        if cards != others or any(one.side == "enemy" and not self.is_you(one.you) for one in both):
            return None
        if any(one.several_enemies for one in both):
            return None
        first, second = (self.thing(one.you) if one.side == "friendly" and one.you else _OPPONENT for one in both)
        return Clause(first, "control", f"{'more' if sign == '>' else 'fewer'} {cards} than {second.as_object}")

    def _is_there(self, thing: ir.Expr, denied: bool) -> Clause | None:
        if isinstance(thing, ir.EventValue) and thing.gap.index == 1:
            return plain("no card caused it" if denied else "a card caused it")
        if isinstance(thing, ir.Variable) and self.referents.pronoun(thing):
            return Clause(_THERE, "be", "no such card" if denied else "such a card")
        return None

    def _has_happened(self, pattern: ir.Pattern, denied: bool) -> Clause:
        clause = replace(self.event(pattern), is_past=True).followed_by("this turn")
        subject = pattern.fillers[0] if pattern.fillers and "'s" not in pattern.form.parts else None
        if denied and isinstance(subject, ir.Description):
            return replace(clause, subject=NounPhrase(f"no {self.described(subject)}"))
        return replace(clause, is_denied=denied)

    def _so_many(self, described: ir.Description, bound: str) -> Clause:
        """With no `bound`, there is one."""
        among, place = described.among, described.place
        if among and ir.is_operation(among, "as group") and bound in ("", "no"):
            return self._matches(among.operands[0], replace(described, among=None), bool(bound))
        subject, verb = _THERE_ARE if bound else _THERE, "be"
        is_a_hand = isinstance(place, ir.Place) and place.whose == "player" and getattr(place.zone, "key", "") == "hand"
        ending = ""
        if described.side == "friendly" and described.you and "player" not in described.it.type.names:
            if not (isinstance(place, ir.Place) and place.zone and not place.zone.in_play):
                subject, verb, described = self.thing(described.you), "control", replace(described, side=None)
        elif is_a_hand and isinstance(place, ir.Place) and place.player and not described.side:
            subject, verb, ending = self.thing(place.player), "have", "in hand"
            described = replace(described, place_is_implied=True)
        words = self.described(described, many=bool(bound) and bound != "exactly one")
        return Clause(subject, verb, joined(f"{bound} {words}" if bound else self.one(words), ending))

    def qualifier(self, test: ir.Expr, it: ir.Variable, many: bool) -> str:
        parts = [self._relative(part, it, many) for part in ir.conjuncts(test)]
        if all(parts):
            is_one_list = all(part.startswith("with ") for part in parts)
            return "with " + " and ".join(part[5:] for part in parts) if is_one_list else " ".join(parts)
        said, (first, *others) = self.say(test), ir.conjuncts(test)
        is_a_comparison = ir.is_operation(first, *_OPPOSITE) and not others and said.startswith("its ")
        return f"whose {said.removeprefix('its ')}" if is_a_comparison else f"where {said}"

    def _relative(self, test: ir.Expr, it: ir.Variable, many: bool) -> str:
        """Nothing, if it is not plainly about `it`."""
        owner = test.operands[0] if ir.is_operation(test, "==") and self.is_you(test.operands[1]) else None
        if ir.is_operation(owner, "owner") and ir.bare(owner.operands[0]) is it:
            return "you own"
        either = ir.joined_by("or", test)
        states = [str(self.condition(one)) for one in either] if either[1:] else []
        if states and all(re.fullmatch(r"it is \w+", one) for one in states):
            return f"that {'are' if many else 'is'} {' or '.join(one.removeprefix('it is ') for one in states)}"
        zones = test.operands if ir.is_operation(test, "!=") else ()
        cards = [ir.bare(one.operands[0]) for one in map(ir.bare, zones) if ir.is_operation(one, "zone")]
        if len(cards) == 2 and cards[0] is it and getattr(cards[1], "role", "") == "self":
            return f"that {'are' if many else 'is'} not here"
        stats = [_stat_compared(one, it) for one in either]
        if all(stats) and len({stat and stat.property for stat in stats}) == 1 and isinstance(test, ir.Operation):
            return self._with_a_stat(test, either)
        if sum(node is it for node in ir.walk(test)) != 1 and not ir.is_operation(test, "shares", "has counter"):
            return ""
        if ir.is_operation(_affirmed(test), "and", "or"):
            return ""
        clause = self.condition(test)
        if clause.subject and clause.subject.words == self.spoken.get(it):
            return f"that {replace(clause, subject=NounPhrase('', many)).predicate}"
        opening, _, rest = str(clause).partition(" ")
        return f"that {rest}" if opening == "it" and not many and not rest.endswith("turn") else ""

    def _with_a_stat(self, test: ir.Operation, either: list[ir.Expr]) -> str:
        comparisons = [one for one in either if isinstance(one, ir.Operation)]
        read, amount = comparisons[0].operands
        read = read.operands[0] if ir.is_operation(read, "amount of") else read
        assert isinstance(read, ir.Read)
        name, sign = joined("full" * read.property.is_maximum, read.property.words), comparisons[0].operator
        if comparisons[1:]:
            values = [one.operands[1] for one in comparisons]
            is_a_list = all(one.operator == "==" for one in comparisons) and all(map(self.is_short, values))
            return f"with {name} {' or '.join(map(self.say, values))}" if is_a_list else ""
        if sign == "!=" or read.property.counts:
            return ""
        if isinstance(amount, ir.Read) and amount.property is read.property and sign in ("<", ">"):
            return f"with {'more' if sign == '>' else 'less'} {name} than {self.say(amount.subject)}"
        if self.is_short(amount) and sign in ("<=", ">=", "=="):
            return joined("with", name, _bound(sign, self.say(amount), "less").removeprefix("exactly "))
        words = {"==": "equal to", "<": "less than", ">": "greater than", "<=": "at most", ">=": "at least"}[sign]
        return f"with {name} {words} {self.say(amount)}"


def _has_one_kind_of_card(pattern: ir.Pattern) -> bool:
    kinds = [one for one in pattern.fillers if isinstance(one, ir.Description)]
    return len(kinds) == 1 and kinds[0].it.type != A_PLAYER


def _stat_compared(test: ir.Expr, it: ir.Variable) -> ir.Read | None:
    if not ir.is_operation(test, *_OPPOSITE) or it in ir.variables_in(test.operands[1]):
        return None
    read = test.operands[0]
    read = read.operands[0] if ir.is_operation(read, "amount of") else read
    is_an_amount = test.operands[0].type == NUMBER
    return read if isinstance(read, ir.Read) and ir.bare(read.subject) is it and is_an_amount else None


def _affirmed(test: ir.Expr) -> ir.Expr:
    return _affirmed(test.operands[0]) if ir.is_operation(test, "not") else test


def _bound(sign: str, number: str, less: str) -> str:
    return f"exactly {number}" if sign == "==" else f"{number} or {'more' if sign == '>=' else less}"
