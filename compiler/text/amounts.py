"""Amounts and other values in English."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cardlang.runtime.for_compiler import KEPT, PAID, SPENT, Cost
from cardlang.runtime.for_compiler import in_words as value_in_words

from .. import english, ir
from ..analysis.mentions import UNCLEAR
from ..ir.types import A_PLAYER, NUMBER, THE_TABLE, TRUTH, Type
from ..phrases.table import ENGLISH, spoken
from .names import is_letter, noun_for
from .sentences import Clause, NounPhrase, in_words, joined
from .things import Things

_PLACEHOLDER = re.compile(r"\{(\d)('s)?\}|\{(is|has)\}")
_ARITHMETIC = {"if else", "negative", "for each"}
_ARITHMETIC |= {name for name, entry in ENGLISH.items() if entry.meaning in ("arithmetic", "function")} - {"generic"}
_DONE_THIS_WAY = re.compile("the .+ this way")
_LETTERS = "XYZNMK"


class Amounts(Things):
    def __init__(self) -> None:
        super().__init__()
        self.letters: dict[str, ir.Expr] = {}  # those that the sentence must end by defining
        self.so_many_times = ""  # as in "three or more", for the cards of the next event
        self.is_in_a_cost = False  # where no "where X is" can stand
        self.kept_letters: set[str] = set()  # those that mean something in the whole ability

    @abstractmethod
    def condition(self, test: ir.Expr, denied: bool = False) -> Clause: ...

    @abstractmethod
    def event(self, pattern: ir.Pattern) -> Clause: ...

    def say(self, expr: ir.Expr) -> str:
        bare = ir.bare(expr)
        if isinstance(bare, ir.Variable) and bare in self.spoken and bare.type.kind != "thing":
            return self.spoken[bare]
        if isinstance(bare, ir.Constant):
            return self._constant(bare)
        if expr.type == TRUTH:
            return str(self.condition(expr))
        if isinstance(expr, ir.Reference) and expr.words == "here":
            return expr.words
        if bare.type.kind == "thing" or isinstance(bare, ir.Variable):
            return self.thing(expr).as_object
        return self.compound(bare)

    def compound(self, expr: ir.Expr) -> str:
        match expr:
            case ir.Constant():
                return self._constant(expr)
            case ir.EventValue():
                name = "player" if expr.gap.index == 2 else expr.gap.variable.name.replace("_", " ")
                return f"the {noun_for(expr.type) if is_letter(name) else name}"
            case ir.Read():
                return self._read(expr)
            case ir.SettingValue():
                return f"the {expr.setting.name.replace('_', ' ')}"
            case ir.CardName():
                return expr.card.name
            case ir.CounterName():
                return expr.counter.name
            case ir.Deadline():
                watcher = expr.use.bundle.abilities[0]
                assert isinstance(watcher, ir.Effect) and watcher.pattern
                return " or ".join(filter(None, [_until(expr.at_latest), f"until {self.event(watcher.pattern)}"]))
            case ir.Place():
                return self.place(expr)
            case ir.ValuePick():
                return self.offered(expr)
            case ir.Times():
                doers = self._those_that_did(expr, many=True)
                return f"the number of {doers}" if doers else spoken("times", self._past(expr.pattern))
        assert isinstance(expr, ir.Operation), expr
        return self._operation(expr)

    def _those_that_did(self, times: ir.Times, *, many: bool) -> str:
        """ "units that died this turn" """
        cards, *others = times.pattern.fillers or [None]
        if not times.is_once_a_card or others or not isinstance(cards, ir.Description) or cards.place or cards.filters:
            return ""
        deed = replace(self.event(times.pattern), subject=NounPhrase("", many), is_past=True)
        return f"{self.described(cards, many=many)} that {deed.predicate} this turn"

    def _past(self, pattern: ir.Pattern) -> str:
        return str(replace(self.event(pattern), is_past=True))

    def _constant(self, expr: ir.Constant) -> str:
        if expr.type.kind == "duration":
            return _until(expr.value)
        if getattr(expr.value, "symbols", None):
            return _price_in_words(expr.value)
        if expr.words:
            return expr.words
        if expr.type.kind == "thing":
            return f"player {expr.value}" if expr.value else "nothing"
        if expr.type == TRUTH:
            return "yes" if expr.value else "no"
        return f'"{expr.value}"' if expr.type.kind == "text" else value_in_words(expr.value).replace("_", " ")

    def _read(self, expr: ir.Read) -> str:
        stat = expr.property
        if self.referents.is_many(expr.subject):
            return f"{stat.words} among {self.several(expr.subject)}"
        if stat.counts:
            return f"the number of {stat.words} on {self.say(expr.subject)}"
        if expr.subject.type == THE_TABLE:
            return f"the {stat.words}"
        return joined(self.thing(expr.subject, owns=True).possessive, "full" * stat.is_maximum, stat.words)

    def _operation(self, expr: ir.Operation) -> str:
        name, operands = expr.operator, expr.operands
        first = operands[0] if operands else expr
        if name == "paid":
            return self._paid(expr)
        if name == "for each":
            count, multiple = first, operands[1]
            return self.say(multiple if getattr(count, "value", 0) == 1 else replace(expr, operator="*"))
        if name == "*" and 2 in (factors := [getattr(one, "value", 0) for one in operands]):
            return f"twice {self._operand(operands[1 - factors.index(2)], name)}"
        if name == "+" and ir.is_operation(first, "count") and isinstance(operands[1], ir.Constant):
            expr = replace(expr, operands=operands[::-1])  # at the end, "plus 1" would be lost behind a long noun
        if name in ("printed", "actual", "printed of several", "actual of several"):
            expr = replace(
                expr, operands=(*operands[:2], ir.Constant(Type("value"), getattr(operands[2], "value", "")))
            )
        if name == "different":
            return spoken(name, "", self.say(operands[1]), self.several(operands[2]))
        if name in ("sets", "sets alike", "sets unlike"):
            return spoken(name, self.count(first), "", *map(self.say, operands[2:-1]), self.several(operands[-1]))
        if name == "count":
            is_described = isinstance(first, ir.Each) and first not in self.referents.aliases
            cards = self.several(first)
            if not is_described and _DONE_THIS_WAY.fullmatch(cards):
                return f"the number of {cards.removeprefix('the ')}"
            return f"the number of {'cards among ' * (not is_described)}{cards}"
        if name == "except" and self.rest == tuple(map(self._key_of_a_group, operands)):
            return "the rest"
        if name in ("after", "before") and (self.thing(first).words in ("you", "they")):
            return f"the {'next' if name == 'after' else 'previous'} player"
        return self.filled(ENGLISH[name].english, expr).replace("half of the number", "half the number")

    def _key_of_a_group(self, group: ir.Expr) -> object:
        return self.referents.key(group.operands[0] if ir.is_operation(group, "as group") else group)

    def _paid(self, expr: ir.Operation) -> str:
        mark = getattr(expr.operands[1], "value", "")
        if mark.startswith(SPENT):
            return spoken("spent", mark.removeprefix(SPENT), self.say(expr.operands[0]))
        return self.done_to.get(mark) or self.say(expr.operands[3])

    def filled(self, template: str, expr: ir.Operation) -> str:
        """An entry's rules text. Only the operands that it shows are spoken."""
        subject: list[NounPhrase] = []

        def fill(match: re.Match[str]) -> str:
            if match[3]:
                return Clause(subject[0], english.drop_s(match[3])).predicate
            operand = expr.operands[int(match[1])]
            if expr.operator == "among" and match.start() and isinstance(operand, ir.Each):
                return f"the {self.several(operand)}"
            if operand.type.kind == "thing":
                subject.append(self.thing(operand, owns=bool(match[2])))
                is_the_subject = expr.type == TRUTH and not match.start()
                return (
                    subject[-1].possessive
                    if match[2]
                    else subject[-1].words
                    if is_the_subject
                    else subject[-1].as_object
                )
            subject.append(NounPhrase(self._operand(operand, expr.operator), _is_plural(operand)))
            return subject[-1].words

        return _PLACEHOLDER.sub(fill, template)

    def _operand(self, operand: ir.Expr, within: str) -> str:
        words, inner = self.say(operand), getattr(ir.bare(operand), "operator", "")
        is_looser = inner in _ARITHMETIC and not (inner == within == "+" or (inner in "*/" and within in "+-"))
        return f"({words})" if within in _ARITHMETIC and is_looser else words

    def each_of(self, count: ir.Expr) -> str:
        """What a count counts, as it follows "for"."""
        if ir.is_operation(count, "count"):
            group = count.operands[0]
            if isinstance(group, ir.Each):
                return f"each {self.described(group.description, quantifier='all')}"
            return self.each_among(self.say(group))
        if ir.is_operation(count, "/") and isinstance(size := count.operands[1], ir.Constant):
            whole = ir.bare(count.operands[0])
            if ir.is_operation(whole, "count"):
                return f"every {self.count(size)} {self.several(whole.operands[0])}"
            if isinstance(whole, ir.Read) and whole.subject.type != THE_TABLE:
                return f"every {self.say(size)} {whole.property.words} {Clause(self.thing(whole.subject), 'have')}"
        if isinstance(count, ir.Times):
            doer = self._those_that_did(count, many=False)
            return f"each {doer}" if doer else f"each time {self._past(count.pattern)} this turn"
        counted = re.sub(r"^the (number of|amount of|total) ", "", self.say(count))
        plural = self.say(count.operands[1]) if ir.is_operation(count, "different") else "(?:counters|sets)"
        counted = re.sub(rf"\b{plural}(?= )", lambda match: english.drop_s(match[0]), counted, count=1)
        return "each " + counted

    @staticmethod
    def each_among(group: str) -> str:
        done = re.fullmatch(r"the (\S+) (\S+ this way)", group)
        return f"each {english.singular_of(done[1])} {done[2]}" if done else f"each of {group}"

    def is_short(self, amount: ir.Expr) -> bool:
        """Whether an amount is a number or a letter, which can stand before a noun."""
        amount = ir.bare(amount)
        if isinstance(amount, ir.Variable):
            return amount in self.spoken or is_letter(amount.name) or amount.role != "named"
        is_x = ir.is_operation(amount, "paid") and getattr(amount.operands[1], "value", "") == PAID + "x"
        return is_x or isinstance(amount, ir.Constant) or ir.is_operation(amount, "with x")

    def count(self, count: ir.Expr) -> str:
        count = ir.bare(count)
        if isinstance(count, ir.Constant) and not count.words and type(count.value) is int:
            return in_words(count.value)
        return self.figure(count)

    def figure(self, amount: ir.Expr) -> str:
        """A number, or else a letter that the sentence will define."""
        if self.is_short(amount):
            return self.say(amount)
        known = next((letter for letter, other in self.letters.items() if other is amount), None)
        letter = known or self.free_letter()
        if letter is None or self.referents.is_in_a_filter or self.is_in_a_cost:
            return f"({self.say(amount)})"
        self.letters[letter] = amount
        return letter

    def free_letter(self) -> str | None:
        return next((one for one in _LETTERS if one not in {*self.letters, *self.kept_letters}), None)

    @contextmanager
    def own_letters(self) -> Iterator[None]:
        """Those of the sentence around are left to be defined at its end."""
        outer, self.letters = self.letters, {}
        self.kept_letters |= set(outer)
        yield
        self.letters = outer

    def with_letters(self, words: str) -> str:
        meanings: list[str] = []
        layers = self.referents.layers
        things = [one for layer in layers for one in layer]  # by the end of a sentence, "it" could be any of them
        self.referents.layers = [things + [UNCLEAR] * any(map(self.referents.is_many, things))]
        while undefined := list(self.letters.items())[len(meanings) :]:
            meanings.append(f"{undefined[0][0]} is {self.say(undefined[0][1])}")
        self.kept_letters |= set(self.letters)  # one letter has one meaning on a card
        self.letters, self.referents.layers = {}, layers
        return f"{words}, where {' and '.join(meanings)}" if meanings else words

    def measure(self, amount: ir.Expr, it: ir.Variable) -> str:
        stat = amount.operands[0] if ir.is_operation(amount, "amount of") else amount
        if isinstance(stat, ir.Read) and ir.bare(stat.subject) is it:
            return stat.property.words
        if it.type == A_PLAYER:
            self.spoken[it] = "they"
        said = self.say(amount)
        return said.removeprefix("the ") if said.startswith("the number of") else f"({said})"

    def offered(self, pick: ir.ValuePick) -> str:
        """What a value is chosen from."""
        random, first = "random" * (pick.chooser is None), next(iter(pick.operands), None)
        if pick.description and first:
            many = pick.type.many and getattr(first, "value", 0) != 1
            words = joined(random, self.described(pick.description, many=many, link="from all"))
            return f"{self.count(first)} {words}" if pick.type.many else self.one(words)
        if pick.among == "list":
            return english.with_article(joined(random, min(pick.type.names)))
        if pick.among == "numbers":
            return joined("a", random, "number from {} to {}".format(*map(self.say, pick.operands)))
        said = [self._operand(one, "negative") if one.type == NUMBER else self.say(one) for one in pick.operands]
        if pick.among == "several" and said[0].startswith("each "):
            words = joined(random, said[0].removeprefix("each "))
            return f"another {words.replace(' other than here', '')}" if " than here" in words else self.one(words)
        options = f"either {' or '.join(said)}" if pick.among == "either" else f"one of {said[0]}"
        return options + " at random" * bool(random)


def _price_in_words(cost: Cost) -> str:
    """ "1 + 2 Red" """
    plain = cost - len(cost.symbols)
    kinds = (f"{count} {'/'.join(kinds)}" for kinds, count in Counter(cost.symbols).items())
    return " + ".join([*"X" * cost.xs, *[str(plain)] * (plain > 0), *kinds])


def _is_plural(expr: ir.Expr) -> bool:
    """ "its coins are", and "the number of coins is" """
    stat = expr.property if isinstance(expr, ir.Read) and not expr.subject.type.many else None
    return stat is not None and not stat.counts and english.drop_s(stat.words) != stat.words and expr.type == NUMBER


def _until(until: str) -> str:
    if until == KEPT:
        return ", even once played"
    return f"until {'the ' if until.startswith('end of your') else ''}{until}" if until else ""
