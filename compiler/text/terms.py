"""Expressions in English."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from cardlang.runtime.for_compiler import KEPT, SPENT, in_words

from .. import english, ir
from ..ir.declarations import Form, Gap, Keyword
from ..ir.types import A_PLAYER, COUNTER, NUMBER, THE_TABLE, TRUTH
from ..phrases.table import ENGLISH, spoken
from ..phrases.table.gaps import HERE, LEAD_TO_A_PLACE
from .names import called, is_letter, noun_for

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACEHOLDER = re.compile(r"\{(\d)('s)?\}|\{(is|has)\}")
_AFTER_WHERE = (("its ", "whose "), ("it ", "that "))
_PREPOSITIONS = ("to", "of", "for", "from", "on", "in", "into", "by", "with", "at", "and", "or")
_ARITHMETIC = ("+", "-", "*", "/", "if else")


def possessive(words: str) -> str:
    special = {"you": "your", "it": "its", "they": "their", "them": "their"}
    return special.get(words, f"{words}'s")


def agreeing(verb: str, subject: str, many: bool = False) -> str:
    """A verb in the form that follows this subject."""
    base = english.drop_s(verb)
    if subject in ("you", "they") or (many and not subject.startswith(("each", "no "))):
        return "are" if base == "be" else base
    return english.add_s(base)


def _is_a_named_number(variable: ir.Variable) -> bool:
    return variable.type == NUMBER and variable.role == "named" and not is_letter(variable.name)


def _is_plural(expr: ir.Expr) -> bool:
    """ "its coins are", and "the number of coins is" """
    if isinstance(expr, ir.Variable):
        return _is_a_named_number(expr) and english.drop_s(expr.name) != expr.name
    stat = expr.property if isinstance(expr, ir.Read) and not expr.subject.type.many else None
    return stat is not None and not stat.counts and english.drop_s(stat.words) != stat.words


def _as_relative(test: str, many: bool) -> str:
    """ "its cost is 2" as "whose cost is 2", or nothing if it cannot be put so."""
    for written, relative in _AFTER_WHERE:
        if test.startswith(written) and not test.startswith("it is not so") and not test.endswith(" turn"):
            verb, _, rest = test.removeprefix(written).partition(" ")
            verb = agreeing(verb, "they") if many and verb in ("is", "has", "does") else verb
            return f"{relative}{'were' if many and verb == 'was' else verb} {rest}"
    return ""


def _is_one_card(group: ir.Expr) -> bool:
    group = group.operands[0] if ir.is_operation(group, "as group") else group
    return isinstance(group, ir.Variable) and not group.type.many


def _until(until: str) -> str:
    if until == KEPT:
        return ", kept when it is played"
    return f"until {'the ' if until.startswith('end of your') else ''}{until}" if until else ""


def _spent_kind(expr: ir.Expr) -> str | None:
    mark = getattr(expr.operands[1], "value", "") if ir.is_operation(expr, "paid") else ""
    return mark.removeprefix(SPENT) if mark.startswith(SPENT) else None


class Terms:
    """`spoken` holds the words for variables that are not called by their names."""

    def __init__(self) -> None:
        self.spoken: dict[ir.Variable, str] = {}
        self.introducing: dict[ir.Variable, str] = {}  # the words for a name's first mention
        self.single: set[ir.Expr] = set()  # groups that hold one card, unless another card interferes
        self.actor: ir.Expr | None = None  # the subject of the sentence being made
        self.printed: dict[tuple[ir.Expr, str], object] = {}  # fields that are said by their values

    def is_many(self, expr: ir.Expr) -> bool:
        return expr.type.many and expr not in self.single

    def say(self, expr: ir.Expr) -> str:
        match expr:
            case ir.Constant():
                return self._constant(expr)
            case ir.Variable():
                return self._variable(expr)
            case ir.Reference():
                return expr.words
            case ir.EventValue():
                name = "player" if expr.gap.index == 2 else expr.gap.variable.name.replace("_", " ")
                return f"the {noun_for(expr.type) if is_letter(name) else name}"
            case ir.Read():
                return self._read(expr, False)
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
                return self._place(expr)
            case ir.Each():
                return "each " + self.described(expr.description, joiner="and")
            case ir.Pick():
                return self._pick(expr)
            case ir.ValuePick():
                return self.offered(expr) + (" of your choice" if expr.chooser else ", at random")
            case ir.Times():
                return spoken("times", self.event(expr.pattern, past=True))
        return self._test(expr, False)

    def _constant(self, expr: ir.Constant) -> str:
        if expr.words:
            return expr.words
        if expr.type.kind == "thing":
            return f"player {expr.value}" if expr.value else "nothing"
        if expr.type.kind == "duration":
            return _until(expr.value)
        if expr.type == TRUTH:
            return "yes" if expr.value else "no"
        return f'"{expr.value}"' if expr.type.kind == "text" else in_words(expr.value).replace("_", " ")

    def _variable(self, variable: ir.Variable) -> str:
        if variable in self.introducing:
            return self.introducing.pop(variable)
        if variable in self.spoken:
            return self.spoken[variable]
        if variable.role == "self":
            return f"this {variable.noun}"
        if variable.role in ("you", "it"):
            return variable.role
        if variable.type == COUNTER:
            return "such"
        if variable.type.kind == "place":
            return f"that {variable.name.replace('_', ' ')}"
        if _is_a_named_number(variable) or variable.type.kind in ("thing", "card name", "value"):
            return called(variable.name, variable.type, self.is_many(variable))
        return variable.name.replace("_", " ")

    def _place(self, place: ir.Place) -> str:
        if place.zone is None:
            return "play" if place.whose == "anyone" else "any zone"
        if place.whose == "shared" or (place.zone.is_shared and not place.zone.in_play):
            return f"the {place.zone.name}"
        enemy = "any opponent's" if place.several_enemies else "your opponent's"
        whose = {"enemy": enemy, "anyone": "any", "owner": "its owner's"}.get(place.whose)
        if whose is None and place.player:
            whose = possessive(self.say(place.player))
        return f"{whose} {place.zone.name}"

    def _read(self, expr: ir.Read, denied: bool) -> str:
        stat, subject = expr.property, self.say(expr.subject)
        if expr.subject.type.many:
            return f"{stat.words} among {self.several(expr.subject)}"
        if stat.counts:
            return f"the number of {stat.words} on {subject}"
        if stat.storage == "keyword":
            return (
                f"{subject} {agreeing('does', subject)} not have {stat.name}"
                if denied
                else f"{subject} {agreeing('has', subject)} {stat.name}"
            )
        if stat.type == TRUTH:
            status = (stat.opposite or f"not {stat.words}") if denied else stat.words
            return f"{subject} {agreeing('is', subject)} {status}"
        if expr.subject.type == THE_TABLE:
            return f"the {stat.words}"
        return f"{possessive(subject)} {'full ' if stat.is_maximum else ''}{stat.words}"

    def _test(self, expr: ir.Expr, denied: bool) -> str:
        if isinstance(expr, ir.Read):
            return self._read(expr, denied)
        if isinstance(expr, ir.Matches):
            subject = self.say(expr.subject)
            words = self.described(expr.description)
            words = english.with_article(words) if expr.description.nouns else words
            words = {"other": "another card", "enemy": "an enemy", "token": "a token"}.get(words, words)
            return f"{subject} {agreeing('is', subject)} {'not ' if denied else ''}{words}"
        if isinstance(expr, ir.Allowed):
            return self.cannot(expr.form, expr.arguments, "cannot" if denied else "can")
        if isinstance(expr, ir.Reference) and denied:
            return f"{expr.words} not"
        if not isinstance(expr, ir.Operation):
            return f"it is not so that {self.say(expr)}" if denied else self.say(expr)
        if expr.operator == "not":
            return self._test(expr.operands[0], not denied)
        if denied and not ENGLISH[expr.operator].denied:
            return f"it is not so that ({self._operation(expr, False)})"
        return self._operation(expr, denied)

    def _operation(self, expr: ir.Operation, denied: bool) -> str:
        name, operands = expr.operator, expr.operands
        if name == "printed" and isinstance(operands[2], ir.Constant):
            return f"{possessive(self.say(operands[0]))} printed {operands[2].value}"
        if kind := _spent_kind(expr):
            return spoken("spent", kind, self.say(operands[0]))
        if name == "for each":
            return f"{self._operand(operands[0], name)} for {self.each_of(operands[1])}"
        if name == "different":
            return spoken(name, "", self.say(operands[1]), self.several(operands[2]))
        if name in ("sets", "sets alike", "sets unlike"):
            return spoken(
                name, self._count(operands[0]), "", *map(self.say, operands[2:-1]), self.several(operands[-1])
            )
        if name == "count":
            several = self.several(operands[0])
            if not isinstance(operands[0], ir.Each) and re.fullmatch(r"the \w+ (cards|players)", several):
                return f"the number of {several.removeprefix('the ')}"
            is_named = several.startswith("the ") or isinstance(operands[0], ir.Variable)
            return f"the number of {'cards among ' * is_named}{several}"
        if name == "exists" and isinstance(operands[0], ir.Each):
            described = operands[0].description
            if described.among and _is_one_card(described.among):
                return self._test(ir.Matches(TRUTH, described.among, replace(described, among=None)), denied)
            words = self.described(described)
            return f"there is no {words}" if denied else f"there is {self.one(words)}"
        template = (ENGLISH[name].denied if denied else None) or ENGLISH[name].english
        said = [self._operand(operand, name) for operand in operands]

        def fill(match: re.Match[str]) -> str:
            if match[3]:
                return agreeing(match[3], said[0], _is_plural(operands[0]))
            return possessive(said[int(match[1])]) if match[2] else said[int(match[1])]

        return _PLACEHOLDER.sub(fill, template)

    def _operand(self, operand: ir.Expr, within: str) -> str:
        words = self.say(operand)
        if not isinstance(operand, ir.Operation) or operand.operator == within != "-":
            return words
        mixed = any(
            operand.operator in family and within in family
            for family in (("and", "or"), (*_ARITHMETIC, "negative", "for each", "half_up", "half_down", "min", "max"))
        )
        return f"({words})" if mixed else words

    def each_of(self, count: ir.Expr) -> str:
        """What a count counts, as it follows "for"."""
        if ir.is_operation(count, "count"):
            group = self.say(count.operands[0])
            return group if isinstance(count.operands[0], ir.Each) else f"each of {group}"
        if isinstance(count, ir.Times):
            return f"each time {self.event(count.pattern, past=True)} this turn"
        counted = re.sub(r"^the (number of|amount of|total) ", "", self.say(count))
        plural = self.say(count.operands[1]) if ir.is_operation(count, "different") else "counters"
        return "each " + re.sub(rf"\b{re.escape(plural)}(?= )", lambda _: english.drop_s(plural), counted, count=1)

    def is_short(self, amount: ir.Expr) -> bool:
        """Whether an amount is a number or a letter, which can stand before a noun."""
        if isinstance(amount, ir.Variable) and _is_a_named_number(amount):
            return amount in self.spoken
        is_x = ir.is_operation(amount, "paid") and not _spent_kind(amount)
        return is_x or isinstance(amount, ir.Constant | ir.Variable) or ir.is_operation(amount, "with x")

    def offered(self, pick: ir.ValuePick) -> str:
        """What a value is chosen from."""
        said = [self.say(operand) for operand in pick.operands]
        if pick.description:
            words = self.described(pick.description, many=pick.type.many)
            several = f"{self._count(pick.operands[0])} different {words}"
            return f"{several if pick.type.many else self.one(words)} from all cards"
        if pick.among == "numbers":
            return f"a number from {said[0]} to {said[1]}"
        if pick.among == "several" and said[0].startswith("each "):
            return english.with_article(said[0].removeprefix("each "))
        if pick.among == "list":
            return english.with_article(min(pick.type.names))
        return (
            "either " * (len(said) == 2) + english.listed(said, "or") if pick.among == "either" else f"one of {said[0]}"
        )

    def several(self, group: ir.Expr) -> str:
        return self.described(group.description, many=True) if isinstance(group, ir.Each) else self.say(group)

    @staticmethod
    def one(words: str) -> str:
        return f"another {words[6:]}" if words.startswith("other ") else english.with_article(words)

    def described(self, described: ir.Description, *, many: bool = False, link: str = "in", joiner: str = "or") -> str:
        adjectives = [f.words for f in described.filters if f.before_noun and f.words]
        if described.side:
            # "damaged enemy Red unit": a list's values, which have capitals, stay next to the noun.
            adjectives.sort(key=lambda word: word[0].isupper())
            adjectives.insert(sum(not word[0].isupper() for word in adjectives), described.side)
        names = [noun.name for noun in described.nouns]
        place = described.place
        outside_play = isinstance(place, ir.Place) and place.zone is not None and not place.zone.in_play
        if (
            outside_play
            and names
            and names[-1] != "card"
            and not described.nouns[-1].card_name
            and not described.definitions
        ):
            names[-1] += " card"
        elif many:
            names = [english.plural(name) for name in names[:-1]] + names[-1:]
        words = [*adjectives, english.listed(names, joiner)] if names else adjectives
        if many and words:
            words[-1] = english.plural(words[-1])
        words += [self._tail(tail, many) for tail in described.filters if tail.words == "named"]
        if place and not described.place_is_implied:
            words.append(f"{link} {self.say(place)}".replace(f"{link} here", "here"))
        if described.among:
            link = "that is" if _is_one_card(described.among) else "among"
            words.append(f"{link} {self.several(described.among)}")
        for tail in described.filters:
            if not tail.before_noun and tail.words != "named":
                words.append(self._tail(tail, many))
        if described.extreme:
            words.append(f"with the {described.extreme[0]} {self._measure(described.extreme[1], described.it)}")
        return " ".join(words)

    def _measure(self, amount: ir.Expr, it: ir.Variable) -> str:
        stat = amount.operands[0] if ir.is_operation(amount, "amount of") else amount
        if isinstance(stat, ir.Read) and stat.subject is it:
            return stat.property.words
        if it.type == A_PLAYER:
            self.spoken[it] = "they"
        said = self.say(amount)
        return said.removeprefix("the ") if said.startswith("the ") else f"total of {said}"

    def _tail(self, tail: ir.Filter, many: bool) -> str:
        if tail.words == "named" and tail.spoken and not isinstance(tail.spoken, ir.CardName):
            model = tail.spoken.operands[0] if ir.is_operation(tail.spoken, "name") else tail.spoken
            return f"with the same name as {self.say(model)}"
        tests = ir.conjuncts(tail.spoken) if tail.spoken and tail.words == "where" else []
        if tests and not any(ir.is_operation(test, "or") for test in tests):
            said = [self.say(test) for test in tests]
            if all(clauses := [_as_relative(words, many) for words in said]):
                return " and ".join(clauses)
            spoken = " and ".join(said)
        else:
            spoken = self.say(tail.spoken) if tail.spoken else ""
        return f"{'where, for each,' if many and tail.words == 'where' else tail.words} {spoken}".strip()

    def _pick(self, pick: ir.Pick) -> str:
        many = pick.type.many
        if pick.how == "the":
            return self.described(pick.description)
        if pick.end == "the":
            return f"the {self.described(pick.description)}"
        if pick.how in ("top", "bottom"):
            count = f"{self._count(pick.least)} " if many else ""
            return f"the {pick.end or pick.how} {count}{self.described(pick.description, many=many, link='of')}"
        words = self.described(pick.description, many=many)
        if pick.how != "chosen":
            words = f"other {pick.how} {words[6:]}" if words.startswith("other ") else f"{pick.how} {words}"
        if pick.most is None:
            words = f"any number of {words}"
            if total := pick.total:
                bound = f"{self.say(total.amount)} or {'more' if total.is_least else 'less'}"
                words += f" with total {total.stat.property.words} {bound}"
        elif pick.least is not pick.most:
            is_up_to = isinstance(pick.least, ir.Constant) and pick.least.value == 0
            words = f"{'up' if is_up_to else self._count(pick.least)} to {self._count(pick.most)} {words}"
        elif many:
            words = f"{self._count(pick.least)} {words}"
        elif not words.startswith("target"):
            words = self.one(words)
        return (
            f"{words} (chosen by {self.say(pick.chooser)})"
            if pick.chooser and self.is_chosen_by_another(pick)
            else words
        )

    def is_chosen_by_another(self, pick: ir.Pick) -> bool:
        """Than the subject of the sentence."""
        is_you = isinstance(pick.chooser, ir.Variable) and pick.chooser.role == "you"
        return pick.how == "chosen" and pick.chooser is not self.actor and not (is_you and self.actor is None)

    @contextmanager
    def acting(self, actor: ir.Expr | None) -> Iterator[None]:
        """Words that are made inside have this subject. None is the card's controller."""
        outer, self.actor = self.actor, None if getattr(actor, "role", "") == "you" else actor
        yield
        self.actor = outer

    def _count(self, count: ir.Expr) -> str:
        if isinstance(count, ir.Constant) and 0 <= count.value < len(_SMALL_NUMBERS):
            return _SMALL_NUMBERS[count.value]
        return self.say(count) if self.is_short(count) else f"({self.say(count)})"

    def filler(self, filler: ir.Expr | ir.Description) -> str:
        if isinstance(filler, ir.Expr):
            return self.say(filler)
        words = self.described(filler)
        words = "an opponent" if words == "enemy player" else self.one(words)
        return words if filler.it.name == "it" else f"{words} ({called(filler.it.name, filler.it.type)})"

    def event(self, pattern: ir.Pattern, *, past: bool = False) -> str:
        return self.phrase(pattern.form, pattern.fillers, past=past)

    def events(self, patterns: Sequence[ir.Pattern]) -> str:
        """ "this unit enters, attacks or blocks, or your turn ends" """
        by_subject: list[list[str]] = []
        subject = None
        for pattern in patterns:
            said, first = self.event(pattern), next(iter(pattern.fillers), None)
            if first and first is subject and said.startswith(opening := f"{self.filler(first)} "):
                by_subject[-1].append(said.removeprefix(opening))
            else:
                by_subject.append([said])
            subject = first if "'s" not in pattern.form.parts[:2] else None
        clauses = [english.listed(verbs, "or") for verbs in by_subject]
        return english.listed(clauses, "or") if len(clauses) == len(patterns) else ", or ".join(clauses)

    def cannot(self, form: Form, fillers: Sequence[ir.Expr | ir.Description], modal: str = "cannot") -> str:
        subject, verb = fillers[0], form.parts[1]
        rest = self.phrase(
            Form((english.drop_s(verb) if isinstance(verb, str) else verb, *form.parts[2:])), fillers[1:]
        )
        if isinstance(subject, ir.Description) and modal != "cannot":
            return f"each {self.described(subject)} {modal} {rest}"
        if isinstance(subject, ir.Description):
            return f"no {self.described(subject)} can {rest}"
        return f"{self.say(subject)} {modal} {rest}"

    def phrase(self, form: Form, fillers: Sequence[ir.Expr | ir.Description], *, past: bool = False) -> str:
        """A declared phrase with its gaps filled."""
        filled = dict(zip(form.gaps, map(self._as_printed, fillers), strict=True))
        parts = [filled[part] if isinstance(part, Gap) else part for part in form.parts]
        words: list[str] = []
        aside, at = "", 0
        for place, part in enumerate(parts[:-2]):
            # A long amount would run into the words after it.
            if isinstance(part, ir.Expr) and part.type == NUMBER and not aside and self._is_long(part):
                parts[place], aside = ir.Variable(NUMBER, "N"), f" (N is {self.say(part)})"
        while at < len(parts):
            part, following = parts[at], parts[at + 1] if at + 1 < len(parts) else None
            if (
                isinstance(part, ir.Expr)
                and isinstance(following, ir.Expr)
                and (part.type, following.type) == (NUMBER, COUNTER)
                and isinstance(noun := [*parts, None][at + 2], str)
            ):
                words.append(self._counted(part, f"{self.say(following)} {noun}") or "")
                at += 2
            elif isinstance(part, ir.Expr) and part.type == NUMBER and (counted := self._counted(part, following)):
                words.append(counted)
                at += 1
            elif not isinstance(part, str):
                words.append(self.filler(part))
                if words[-1] == HERE and words[-2:-1] and words[-2] in LEAD_TO_A_PLACE:
                    del words[-2]
            elif part == "'s":
                words[-1] = possessive(words[-1])
            elif at == 1 and isinstance(form.parts[0], Gap) and form.parts[0].type.kind == "thing":
                verb = agreeing(part, words[0], isinstance(parts[0], ir.Expr) and self.is_many(parts[0]))
                words.append(english.past(verb) if past else verb)
            else:
                words.append(english.past(part) if past and "'s" in form.parts and following is None else part)
            at += 1
        if any(isinstance(part, ir.Pick) and part.type.many for part in parts):
            words = [word.replace("its owner's", "their owner's") for word in words]
        return " ".join(words) + aside

    def _is_long(self, amount: ir.Expr) -> bool:
        is_a_stat = isinstance(amount, ir.Read) and not amount.property.counts
        return not (self.is_short(amount) or is_a_stat or isinstance(amount, ir.EventValue | ir.Variable))

    def _as_printed(self, filler: ir.Expr | ir.Description) -> ir.Expr | ir.Description:
        if isinstance(filler, ir.Read) and (filler.subject, filler.property.key) in self.printed:
            return ir.Constant(filler.type, self.printed[filler.subject, filler.property.key])
        return filler

    def _counted(self, amount: ir.Expr, what: object) -> str | None:
        """An amount with what it counts: "a card", "2 Rat tokens", "damage equal to its power"."""
        is_one = isinstance(amount, ir.Constant) and amount.value == 1
        if isinstance(what, ir.CardName):
            one, several = (f"{what.card.name} token", f"{what.card.name} tokens")
            if not what.card.is_token:
                one, several = f"copy of {what.card.name}", f"copies of {what.card.name}"
        elif isinstance(what, ir.Operation) and what.operator == "name":
            one, several = (f"{noun} with {self.say(what)}" for noun in ("card", "cards"))
        elif isinstance(what, ir.Expr) and what.type.kind == "card name":
            one, several = f"copy of {self.say(what)}", f"copies of {self.say(what)}"
        elif isinstance(what, ir.Constant) and what.type.kind == "value":
            one = several = str(what.value)
        elif isinstance(what, ir.Expr) and what.type.kind == "value" and self.is_short(amount):
            one = several = f"of {self.say(what)}"
        elif isinstance(what, str) and what not in _PREPOSITIONS:
            one, several = english.drop_s(what), what
        else:
            return None
        if not self.is_short(amount):
            is_countable = one != several and one != "card"
            return f"{'a number of ' * is_countable}{several} equal to {self.say(amount)}"
        if (
            is_one
            and one != "such counter"
            and (one.endswith(("card", "copy", " counter", " token")) or one.startswith(("copy of", "card with")))
        ):
            return english.with_article(one)
        number = self._count(amount) if one.endswith(" counter") else self.say(amount)  # never "3 +1/+1"
        number = "that many" if number == "that much" and one != several else number
        return f"{number} {one if is_one else several}"

    def keyword(self, keyword: Keyword, arguments: Sequence[ir.Expr]) -> str:
        named = [f'"{a.card.name}"' if isinstance(a, ir.CardName) else None for a in arguments]
        words = self.phrase(keyword.form, arguments)
        for argument, quoted in zip(arguments, named, strict=True):
            words = words.replace(self.say(argument), quoted, 1) if quoted else words
        return f"{keyword.name} {words}".strip()
