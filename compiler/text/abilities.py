"""Abilities in English: triggers, replacements, actions, costs and standing facts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from cardlang.runtime.for_compiler import END_OF_TURN

from .. import english, ir
from ..analysis.mentions import UNCLEAR, deed_of, is_a_card
from ..ir.declarations import CONTROL, Gap
from ..ir.shapes import Shapes
from ..ir.types import A_PLAYER, NUMBER, TRUTH
from ..phrases.table import spoken
from .gifts import as_gift
from .passages import Passages
from .sentences import IT, Clause, NounPhrase, as_sentence, in_words, joined, plain

Group = Sequence[ir.Ability]  # those of one sentence


class Abilities(Passages):
    is_put_off = False  # so that what it does must stay in one sentence

    def words_for(self, group: Group) -> str:
        first = group[0]
        if isinstance(first, ir.Effect) and first.kind == "action":
            return self._action(first)
        opening = "if" if isinstance(first, ir.Term) else "while"
        tests = (
            self._test(reduce(lambda *both: ir.Operation(TRUTH, "and", both), first.conditions))
            if first.conditions
            else ""
        )
        if isinstance(first, ir.Effect):
            words = self._effect(first, [one.pattern for one in group if isinstance(one, ir.Effect) and one.pattern])
        elif isinstance(first, ir.Term):
            self.referents.layers = []
            words = self._term(first)
        else:
            words = str(self._standing(group))
        turn = re.fullmatch("it is (your|your opponent's) turn", tests) if opening == "while" else None
        words = f"during {turn[1]} turn, {words}" if turn else f"{opening} {tests}, {words}" if tests else words
        words = words if isinstance(first, ir.Effect) else self.with_letters(words)
        name = first.name if isinstance(first, ir.Term) else ""
        return joined(name, "—" * bool(name), words if "\n" in words else as_sentence(words))

    def _standing(self, group: Group) -> Clause:
        first = group[0]
        match first:
            case ir.Restriction():
                clauses = [self.event(one.pattern, in_general=True) for one in group if isinstance(one, ir.Restriction)]
                others = [f"or {replace(one, subject=None).predicate}" for one in clauses[1:]]
                if first.modal == "can":
                    lifted = first.despite.name if first.despite else "any restriction"
                    return replace(clauses[0], modal="can").followed_by(f"despite {lifted}")
                if first.modal == "must":
                    return replace(clauses[0], modal="must").followed_by("if able")
                return replace(clauses[0], modal="can", is_denied=True).followed_by(joined(*others))
            case ir.Permission():
                cards = first.cards
                words = (
                    self.described(cards.description, many=True, link="from")
                    if isinstance(cards, ir.Each)
                    else self.say(cards)
                )
                return Clause(self.thing(first.player), first.move, words, "may")
            case ir.Borrowing():
                return plain(f"this card has the actions of {self.say(first.lenders)}")
            case ir.Again():
                subject = NounPhrase(f"abilities of {self.several(first.subject)}", True)
                return Clause(subject, "trigger", f"an additional time when {self.event(first.pattern)}")
        assert isinstance(first, ir.Modifier | ir.Grant | ir.Removal)
        if isinstance(first, ir.Modifier) and first.property is CONTROL and first.subject:
            return Clause(self.thing(first.amount), "control", self.say(first.subject))
        if changed := self._changed_stat_of_a_player(group):
            return changed
        subject = self._being_played(group) or (self.as_a_subject(first.subject) if first.subject else IT)
        if first.subject and is_a_card(first.subject):
            self.referents.layers.append(self.referents.in_clause[-1:])
        return self.gains(subject, [as_gift(one) for one in group], standing=True)

    def _changed_stat_of_a_player(self, group: Group) -> Clause | None:
        """ "your hand size is increased by 2" """
        first, *others = group
        if others or not isinstance(first, ir.Modifier) or not first.subject or first.subject.type.one != A_PLAYER:
            return None
        change = first.amount.operands[0] if ir.is_operation(first.amount, "negative") else first.amount
        is_a_number = isinstance(change, ir.Constant) and type(change.value) is int
        if first.sets_base or first.swaps_with or not is_a_number or isinstance(first.subject, ir.Pick):
            return None
        amount, stat = getattr(change, "value", 0) * (1 if change is first.amount else -1), first.property.words
        subject = NounPhrase(f"{self.thing(first.subject).possessive} {stat}", english.drop_s(stat) != stat)
        return Clause(subject, "be", f"{'reduced' if amount < 0 else 'increased'} by {abs(amount)}")

    def _being_played(self, group: Group) -> NounPhrase | None:
        """The subject of a change to the price of some player's cards, wherever they are."""
        first, *others = group
        if others or not isinstance(first, ir.Modifier) or not isinstance(first.subject, ir.Each):
            return None
        cards = first.subject.description
        is_anywhere = isinstance(cards.place, ir.Place) and cards.place.whose == "anywhere"
        who = {"friendly": "you play", "enemy": "your opponent plays"}.get(cards.side or "")
        if first.property.key != "price" or not (is_anywhere and who and self.is_you(cards.you)):
            return None
        words = self.described(replace(cards, side=None, place=None), many=True, joiner="and")
        return NounPhrase(f"{words} {who}", True)

    def note_costs(self, costs: ir.Block, marks: Sequence[tuple[ir.Variable, str]] = ()) -> None:
        """Lets the rest of the card say "the sacrificed unit"."""
        for cost in costs:
            deed = deed_of(cost)
            for pick in (one for one in getattr(deed, "arguments", ()) if isinstance(one, ir.Pick)):
                assert isinstance(deed, ir.Do)
                self.note_noun(pick, pick.description)
                noun, verb = self.referents.noun(pick), english.participle(str(deed.form.parts[0]))
                words = f"the {verb} {english.plural(noun) if pick.type.many else noun}"
                names = {pick.result, *([cost.variable] if isinstance(cost, ir.Naming) else [])}
                self.done_to.update(dict.fromkeys([*names, *(mark for name, mark in marks if name in names)], words))

    def _costs(self, costs: ir.Block) -> list[str]:
        layers, said = list(self.referents.layers), []
        self.is_in_a_cost = True
        for cost in costs:
            self.referents.layers = []
            ways = [way for branch in cost.branches for way in branch] if isinstance(cost, ir.Modes) else [cost]
            said.append(" or ".join(str(self.clause(way)) for way in ways))
        self.referents.layers, self.referents.has_an_amount = layers, True
        self.is_in_a_cost = False
        return said

    def _term(self, term: ir.Term) -> str:
        costs = english.listed(self._costs(term.costs))
        face_down = joined("face down", f"as {english.with_article(self.say(term.mask))}" if term.mask else "")
        if term.face_down:
            price = {"extra cost": "an additional", "optional cost": "an optional"}.get(term.kind, "an alternative")
            if term.kind == "extra cost" and not costs:
                return f"this card is played {face_down}"
            opening = "play" if term.kind == "extra cost" else "you may play"
            return f"{opening} this card {face_down} " + (f"for {price} cost: {costs}" if costs else "for free")
        if term.kind == "alternative cost":
            return f"you may {costs} rather than pay this card's cost" if costs else "you may play this card for free"
        return f"as an additional cost, {'you may ' * (term.kind == 'optional cost')}{costs}"

    def _action(self, action: ir.Effect) -> str:
        costs, limit = self._costs(action.costs), _limit(action)
        self.note_costs(action.costs)
        pays_with_itself = any(
            getattr(one, "role", "") == "self" for cost in action.costs for one in getattr(cost, "arguments", ())
        )
        self.referents.layers += [[UNCLEAR]] * pays_with_itself
        heading = english.capitalised(", ".join(costs) or limit or "Action")
        body = english.capitalised(self.passage(action.body))
        self.referents.layers = []
        terms = [
            f"only {'while' if test in action.conditions else 'if'} {self.say(test)}"
            for test in (*action.conditions, *filter(None, [action.provided]))
        ]
        terms += [f"only {limit.removeprefix('only ')}"] if limit and costs else []
        users = [spoken(action.users)] if action.users else []
        if "\n" in body:
            heading, terms, users = ", ".join([heading, *terms, *users]), [], []
        closing = f"Use this {' and '.join(terms)}." if terms else ""
        return joined(action.name, "—" * bool(action.name), f"{heading}:", body, closing, *map(as_sentence, users))

    def _effect(self, effect: ir.Effect, patterns: Sequence[ir.Pattern]) -> str:
        if effect.pattern is None:
            return self.passage(effect.body, may_break=True)
        provided, pattern = effect.provided, effect.pattern
        if status := _status_on_entering(effect):
            return str(replace(self.event(pattern), rest=status))
        is_played = pattern.event.key == "enters" and ir.is_operation(provided, "played")
        if is_played and provided and len(patterns) == 1 and self.is_same(provided.operands[0], pattern.fillers[0]):  # type: ignore[attr-defined,arg-type]
            heading, provided = f"when you play {self.say(provided.operands[0])}", None  # type: ignore[attr-defined]
        else:
            heading = self._replaced(effect) if effect.kind == "before" and len(patterns) == 1 else ""
            heading = heading or self._opening(effect, patterns)
        self._bind(pattern)
        if provided and " would " in heading and (least := _least_amount(provided, pattern)):
            opening, _, noun = heading.rpartition(" ")
            heading, provided = f"{opening} {least} or more {noun}", None
        proviso = f"if {self._test(provided)}" if provided else ""
        body = self._changed_event(effect) if heading.count(" would ") else ""
        if not body and (self.is_put_off or any(isinstance(one, ir.Instead) for one in effect.body)):
            body = self.with_letters(self.nested(effect.body))
        body = body or self.passage(effect.body, after_a_trigger=not provided)
        body = spoken("immediately", body) if effect.is_immediate else body
        limit = _limit(effect)
        if limit.startswith("only") and effect.kind == "when" and not self.is_put_off and "\n" not in body:
            limit, body = "", f"{body.removesuffix('.')}. This ability triggers {limit}."
        return ", ".join(filter(None, [limit, heading, proviso, body]))

    def _bind(self, pattern: ir.Pattern) -> None:
        pairs = zip(pattern.form.gaps, pattern.fillers, strict=True)
        things = (
            ir.EventValue(one.it.type, pattern.variable, gap) if isinstance(one, ir.Description) else one
            for gap, one in pairs
        )
        self.referents.end_clause(one for one in things if one.type.kind == "thing")
        self.referents.has_an_amount = [gap.type for gap in pattern.event.gaps].count(NUMBER) != 1

    def _opening(self, effect: ir.Effect, patterns: Sequence[ir.Pattern]) -> str:
        pattern, nth = patterns[0], f"for the {english.ordinal(effect.nth)} time each turn" if effect.nth else ""
        if effect.kind == "when" and len(patterns) == 1 and not nth and (moment := self._moment(effect, pattern)):
            return moment
        is_of_itself = bool(pattern.fillers) and all(
            isinstance(one, ir.Expr) and is_a_card(one) for one in pattern.fillers
        )
        is_once = effect.limit is not None and effect.limit[0] == 1
        word = "the next time" if effect.single_use else "when" if is_of_itself or is_once else "whenever"
        if effect.kind == "before":
            word = "as" if pattern.event.key == "enters" else "before"
        doer, thing, *others = *pattern.fillers, None, None
        is_your_nth = nth and len(patterns) == 1 and len(pattern.form.parts) == 3 and not any(others)
        if is_your_nth and isinstance(doer, ir.Expr) and doer.type == A_PLAYER and isinstance(thing, ir.Description):
            whose = "your" if self.is_you(doer) else "their"
            which = f"{whose} {english.ordinal(effect.nth or 1)} {self.described(thing)} each turn"
            return joined(word, str(replace(self.event(pattern), rest=which)))
        return joined(word, self._events(patterns), nth)

    def _moment(self, effect: ir.Effect, pattern: ir.Pattern) -> str:
        *what, verb = (part for part in pattern.form.parts if isinstance(part, str) and part != "'s")
        is_someones = pattern.form.parts[1:2] == ("'s",)
        if verb not in ("begins", "ends") or len(pattern.fillers) != is_someones:
            return ""
        whose, opening = next(iter(pattern.fillers), None), f"at the {'beginning' if verb == 'begins' else 'end'} of"
        if isinstance(whose, ir.Description) and (
            any(one.words for one in whose.filters) or whose.side not in (None, "enemy")
        ):
            return ""
        if effect.single_use:
            if what != ["turn"] or (verb == "ends" and (not isinstance(whose, ir.Description) or whose.side)):
                return ""
            if verb == "ends":
                return "at the end of the turn"
            what = ["next", *what]
        if isinstance(whose, ir.Description):
            owner = ("your opponent's" if effect.single_use else "each opponent's") if whose.side else "each"
            owner = "the" if effect.single_use and not whose.side else owner
            owner = (
                "each player's"
                if owner == "each" and any(isinstance(n, ir.EventValue) for n in ir.walk(*effect.body))
                else owner
            )
        else:
            owner = self.thing(whose, owns=True).possessive if whose else ""
        return joined(opening, owner, *(word.lower() if word == "Turn" else word for word in what))

    def _events(self, patterns: Sequence[ir.Pattern]) -> str:
        """ "this unit enters, attacks or blocks, or your turn ends" """
        by_subject: list[list[str]] = []
        subject = None
        for pattern in patterns:
            clause, first = self.event(pattern), next(iter(pattern.fillers), None)
            if first and first is subject:
                by_subject[-1].append(clause.predicate)
            else:
                by_subject.append([str(clause)])
            subject = first if "'s" not in pattern.form.parts[:2] else None
        clauses = [english.listed(verbs, "or") for verbs in by_subject]
        return " or ".join(clauses) if len(clauses) == len(patterns) else ", or ".join(clauses)

    def _replaced(self, effect: ir.Effect) -> str:
        """Nothing, if the event goes ahead as it was."""
        pattern, nodes = effect.pattern, list(ir.walk(*effect.body, into_bundles=False))
        is_changed = any(
            isinstance(n, ir.Instead) or isinstance(getattr(n, "target", None), ir.EventValue)
            for n in nodes
            if not isinstance(n, ir.Reference)
        )
        if not (pattern and is_changed and isinstance(pattern.form.parts[0], Gap)) or "'s" in pattern.form.parts[:2]:
            return ""
        opening = f"the {english.ordinal(effect.nth)} time each turn" if effect.nth else "if"
        return f"{'the next time' if effect.single_use else opening} {replace(self.event(pattern), modal='would')}"

    def _changed_event(self, effect: ir.Effect) -> str:
        """The commonest changes say the event again: "it takes twice that much instead"."""
        pattern, (first, *others) = effect.pattern, effect.body
        assert pattern is not None
        verb, *nouns = (part for part in pattern.form.parts if isinstance(part, str))
        nouns = [noun for noun in nouns if noun not in ("to", "from", "by", "a")]
        has_an_amount = any(gap.type == NUMBER for gap in pattern.event.gaps)
        if isinstance(first, ir.Instead) and not first.action and not others:
            return f"prevent that {nouns[-1]}" if has_an_amount and nouns and verb != "is" else "prevent that"
        victim = first.target if isinstance(first, ir.Assign) and not others and nouns and verb != "is" else None
        if (
            isinstance(first, ir.Assign)
            and getattr(victim, "gap", None) is pattern.form.gaps[0]
            and pattern.form.gaps[0].index > 2
        ):
            return str(Clause(self.thing(first.value), english.drop_s(verb), f"that {nouns[-1]} instead"))
        if (
            others
            or not isinstance(first, ir.Assign)
            or not isinstance(first.target, ir.EventValue)
            or first.target.type != NUMBER
        ):
            return ""
        sign, value = first.operator[0], first.value
        if sign == "=" and ir.is_operation(value, "max") and getattr(value.operands[0], "value", 1) == 0:
            value = value.operands[1]
        if sign == "=" and ir.is_operation(value, "+", "-", "*") and self.is_same(value.operands[0], first.target):
            sign, value = value.operator, value.operands[1]
        if verb != "is" and sign == "=" and isinstance(value, ir.Constant) and nouns:
            sign = ""
        if verb == "is" or sign == "=" or (sign == "*" and getattr(value, "value", 0) not in (2, 3)):
            return ""
        much = "many" if nouns and english.singular_noun(nouns[-1]) != nouns[-1] else "much"
        if sign == "*":
            change = f"{'twice' if getattr(value, 'value', 0) == 2 else 'three times'} that {much}"
        else:
            change = joined(self.figure(value), {"+": "more", "-": "less"}.get(sign, ""))
        filler = pattern.fillers[0]
        matched = (
            ir.EventValue(filler.it.type, pattern.variable, pattern.form.gaps[0])
            if isinstance(filler, ir.Description)
            else filler
        )
        return self.with_letters(
            str(Clause(self.thing(matched), english.drop_s(verb), joined(change, *nouns, "instead")))
        )

    def rule_for_a_while(self, lasting: ir.Establish) -> Clause:
        abilities, until = lasting.use.bundle.abilities, lasting.until
        first = abilities[0]
        if isinstance(first, ir.Modifier) and first.property is CONTROL and first.subject:
            taker = None if self.is_you(first.amount) else self.thing(first.amount)
            clause = Clause(taker, "gain", f"control of {self.say(first.subject)}")
        else:
            clause = self._standing(abilities)
        if isinstance(until, ir.Constant) and until.value in ("", END_OF_TURN) and clause.verb != "gain":
            return clause.followed_by("this turn" if until.value else "for the rest of the game")
        return (
            self.lasting(clause, until)
            if getattr(until, "value", True)
            else clause.followed_by("for the rest of the game")
        )

    def set_up(self, lasting: ir.Establish) -> str:
        groups, layers = in_sentences(lasting.use.bundle.abilities), list(self.referents.layers)
        first = groups[0][0]
        until = self.lasting(plain(""), lasting.until).rest
        is_once = isinstance(first, ir.Effect) and first.single_use
        until = until or "for the rest of the game" * (not is_once)
        is_one_sentence = len(groups) == 1 and isinstance(first, ir.Effect) and first.pattern and not first.conditions
        was, self.is_put_off = self.is_put_off, bool(is_one_sentence)
        inner = " ".join(self.words_for(group).replace("\n", " ") for group in groups)
        self.is_put_off, self.referents.layers = was, layers
        is_one_rule = len(groups) == 1 and isinstance(first, ir.Restriction | ir.Permission) and not first.conditions
        if not (is_one_sentence or is_one_rule):
            return f'{until}, "{inner}"'
        if until == "until end of turn" and inner.startswith("The next time ") and " would " not in inner:
            until, inner = "", inner.replace(", ", " this turn, ", 1)
        return ", ".join(filter(None, [until, inner[0].lower() + inner[1:].removesuffix(".")]))


def _status_on_entering(effect: ir.Effect) -> str:
    """Nothing, unless all that it does is to give its own card one."""
    pattern, change, others = effect.pattern, next(iter(effect.body), None), effect.body[1:]
    if effect.kind != "before" or not pattern or pattern.event.key != "enters" or not isinstance(change, ir.Assign):
        return ""
    if others or effect.provided or effect.limit or effect.nth or effect.shares_its_heading or effect.conditions:
        return ""
    stat, this = change.target, pattern.fillers[0]
    is_own = isinstance(stat, ir.Read) and isinstance(this, ir.Expr) and ir.bare(stat.subject) is ir.bare(this)
    is_set = stat.type == TRUTH and getattr(change.value, "value", False) and getattr(this, "role", "") == "self"
    return stat.property.words if isinstance(stat, ir.Read) and is_own and is_set else ""


def _least_amount(test: ir.Expr, pattern: ir.Pattern) -> int:
    """For "would take 3 or more damage". It is 0 unless the test is just that."""
    parts = pattern.form.parts
    if not ir.is_operation(test, ">=", ">") or len(parts) != 3 or not isinstance(parts[2], str) or parts[1] == "is":
        return 0
    amount, least = map(ir.bare, test.operands)
    has_one_amount = [gap.type for gap in pattern.event.gaps].count(NUMBER) == 1
    is_its_one_amount = has_one_amount and isinstance(amount, ir.EventValue)
    is_a_bound = is_its_one_amount and isinstance(least, ir.Constant) and least.value > 0
    return getattr(least, "value", 0) + (test.operator == ">") if is_a_bound else 0


def _limit(effect: ir.Effect) -> str:
    if effect.limit is None:
        return ""
    count, period = effect.limit
    times = {1: "once", 2: "twice"}.get(count) or f"{in_words(count)} times"
    return f"{times} per {period}" if period else f"only {times}"


def in_sentences(abilities: Sequence[ir.Ability]) -> list[list[ir.Ability]]:
    """Facts about one subject are one sentence, and so are the events of one heading."""
    groups: list[list[ir.Ability]] = []
    for ability in abilities:
        if groups and _goes_with(groups[-1][-1], ability):
            groups[-1].append(ability)
        else:
            groups.append([ability])
    return groups


def _goes_with(one: ir.Ability, other: ir.Ability) -> bool:
    if one.conditions != other.conditions:
        return False
    if isinstance(one, ir.Effect) and isinstance(other, ir.Effect):
        return one.shares_its_heading and other.shares_its_heading and one.span == other.span
    if isinstance(one, ir.Restriction) and isinstance(other, ir.Restriction):
        subjects = [ability.pattern.fillers[0] for ability in (one, other)]
        return one.modal == other.modal == "cannot" and _is_the_same(*subjects)
    gifts = ir.Modifier | ir.Grant | ir.Removal
    if not (isinstance(one, gifts) and isinstance(other, gifts) and _is_the_same(one.subject, other.subject)):
        return False
    is_plain = all(_is_a_plain_gift(ability) for ability in (one, other))
    is_of_itself = getattr(one.subject, "role", "") == "self" and not one.conditions
    if one.subject and one.subject.type.one == A_PLAYER and isinstance(one, ir.Modifier) and not one.swaps_with:
        return False
    return one.span == other.span or (is_plain and not is_of_itself)


def _is_a_plain_gift(ability: ir.Ability) -> bool:
    return not isinstance(ability, ir.Modifier) or (ability.property.type == NUMBER and ability.property.key != "price")


def _is_the_same(one: ir.Node | None, other: ir.Node | None) -> bool:
    known = {name: id(name) for name in ir.variables_in(*filter(None, [one])) if name.role != "it"}
    return Shapes(known).of(one) == Shapes(known).of(other)
