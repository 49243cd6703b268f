"""Statements that are one clause in English."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace

from cardlang.runtime.for_compiler import KEPT

from .. import english, ir
from ..analysis.mentions import (
    UNCLEAR,
    cards_brought_up,
    deed_of,
    go_into_play,
    is_a_card,
    is_a_whole_zone,
    is_found_outside_play,
    moves_cards,
    objects_of,
    steps_of,
    things_of,
    written,
)
from ..ir.declarations import Form, Gap
from ..ir.types import A_PLAYER, NUMBER, PLACE, THE_TABLE, Type
from .gifts import Gifts, as_gift
from .sentences import IT, THEY, YOU, Clause, NounPhrase, joined, plain

_NO_ORDERS = (("win", "the", "game"), ("lose", "the", "game"))


class Deeds(Gifts):
    @abstractmethod
    def nested(self, body: ir.Block) -> str:
        """Statements within one sentence."""

    @abstractmethod
    def rule_for_a_while(self, lasting: ir.Establish) -> Clause: ...

    def is_a_clause(self, statement: ir.Statement) -> bool:
        match statement:
            case ir.ForEach():
                is_by_each = statement.is_subject or statement.variable.role == "you"
                is_one = len(statement.body) == 1
                return is_by_each and is_one and (_is_an_order(statement.body[0]) or _is_of_a_total(statement))
            case ir.Naming():
                return self.is_a_clause(statement.action)
            case ir.Establish():
                return statement.is_one_line
            case ir.Split():
                return _is_divided(statement)
            case ir.Secretly():
                return statement.is_subject
        return not isinstance(statement, ir.If | ir.Repeat | ir.Together | ir.Modes | ir.Stop)

    def clause(self, statement: ir.Statement) -> Clause:
        """Afterwards, pronouns may point back to its things."""
        deed, referents = deed_of(statement), self.referents
        original = _copied_by(deed)
        is_a_copy_of_it = original is not None and referents.pronoun(ir.bare(original)) is IT
        found = self._clause_of(statement)
        if isinstance(statement, ir.Unless):
            return found
        things, count = things_of(statement), cards_brought_up(deed)
        named = statement.variable if isinstance(statement, ir.Naming) else None
        if count:
            made = named or ir.Variable(Type("thing", frozenset(["card"]), True), "cards")
            things = [*(one for one in things if not is_a_card(one)), made]
            if is_a_copy_of_it:  # so "it" could be either
                things = [*things, UNCLEAR]
                self.done_to[made] = "the copy" if getattr(count, "value", 0) == 1 else "the copies"
            referents.single |= (
                {made} if getattr(count, "value", 0) == 1 and deed is ir.plain_statement(statement) else set()
            )
            if named and isinstance(deed, ir.Do) and "cards" in deed.form.parts and isinstance(deed.form.parts[0], str):
                self._call_by_its_verb(named, deed.form.parts[0])
        elif named and (moved := next(filter(is_a_card, objects_of(deed)), None)):
            if isinstance(deed, ir.Do) and (named.type.many or PLACE not in (one.type for one in deed.arguments)):
                noun, verb = referents.noun(moved), english.participle(str(deed.form.parts[0]))
                self.done_to[named] = f"the {english.plural(noun) if named.type.many else noun} {verb} this way"
            else:
                referents.aliases[named] = moved
        # After "discard your hand", "it" could be the hand.
        is_a_pile = any(is_a_whole_zone(referents.aliases.get(one, one)) for one in things)
        referents.end_clause([*things, UNCLEAR] if is_a_pile else things)
        tops = [one for one in things if isinstance(one, ir.Pick) and one.how == "top" and not one.type.many]
        is_a_look = tops and isinstance(statement, ir.Do) and not moves_cards(statement)
        self.left_on_top = tops[0] if is_a_look else None
        for pick in (referents.aliases.get(one, one) for one in objects_of(deed)):
            if isinstance(pick, ir.Pick | ir.Each) and pick.description.among:
                self.rest = referents.key(pick.description.among), referents.key(pick)
        referents.has_an_amount |= any(one.type == NUMBER or one.type.many for one in objects_of(deed))
        return found.followed_by(self.label(named)) if named and count else found

    def _call_by_its_verb(self, cards: ir.Variable, verb: str) -> None:
        """ "the cards drawn this way", unless others were too."""
        done = f" {english.participle(verb)} this way"
        rivals = [key for key, words in self.done_to.items() if words.endswith(done)]
        for key in rivals:
            del self.done_to[key]
        if not rivals:
            self.done_to[cards] = ("the cards" if self.referents.is_many(cards) else "the card") + done

    def _clause_of(self, statement: ir.Statement) -> Clause:
        match statement:
            case ir.Do():
                return self._do(statement)
            case ir.Naming():
                return self._clause_of(statement.action)
            case ir.Choose():
                return self._choice(statement.pick)
            case ir.Let():
                return self._let(statement)
            case ir.Assign():
                return self._assignment(statement)
            case ir.May():
                return self._by(statement.player, statement.action, "may")
            case ir.ForEach():
                return self._by_each(statement)
            case ir.Unless():
                return self._unless(statement)
            case ir.Gets():
                return self._gets(statement)
            case ir.Copy():
                return self._copy(statement)
            case ir.Establish():
                return self.rule_for_a_while(statement)
            case ir.Split():
                return self._divided(statement)
            case ir.Secretly():
                return self._secretly(statement)
            case ir.Instead():
                return (
                    self._clause_of(statement.action).followed_by("instead")
                    if statement.action
                    else Clause(None, "prevent", "that")
                )
        return plain(type(statement).__name__.lower())  # only a game's rules have the others, and they are not printed

    def _do(self, do: ir.Do) -> Clause:
        form, full = do.form, do.verb.forms[0]
        form = full if full.parts[: len(form.parts)] == form.parts else form  # "pay 1" is short for "pay 1 coin"
        fillers = [_as_a_rate(one) for one in written(do, form)]
        key, is_an_order = self.referents.key, isinstance(form.parts[0], str)
        is_by_another = key(do.actor) != key(self.actor) if self.actor else not self.is_you(do.actor)
        subject = self.thing(do.actor) if is_an_order and is_by_another and do.actor in self.others else None
        with self.acting(do.actor if subject else self.actor):
            clause = self.phrase(
                form, [one.operands[0] if ir.is_operation(one, "for each") else one for one in fillers]
            )
            for amount in (one for one in fillers if ir.is_operation(one, "for each")):
                clause = replace(clause.followed_by(f"for {self.each_of(amount.operands[1])}"), is_a_rate=True)
        subject = subject or (YOU if form.parts in _NO_ORDERS and not self.actor else None)
        clause = replace(clause, subject=subject) if subject else clause
        return clause.followed_by(f"in {do.order} order") if do.order else clause

    def _divided(self, split: ir.Split) -> Clause:
        do, group = split.body[0], split.group
        assert isinstance(do, ir.Do)
        form = Form(do.form.parts[:-2])  # without its "to ..."
        clause = self.phrase(form, [split.total if one is split.share else one for one in written(do, form)])
        return clause.followed_by(f"divided as you choose among {self.several(group)}")

    def _choice(self, pick: ir.Pick) -> Clause:
        if pick.chooser is None or not self.is_chosen_by_another(pick):
            return Clause(None, "choose", self.pick(pick))
        chooser = self.thing(pick.chooser)
        with self.acting(pick.chooser):
            return Clause(chooser, "choose", self.pick(pick))

    def _let(self, let: ir.Let) -> Clause:
        name, value = let.variable, let.value
        if isinstance(value, ir.Pick) and value.how in ("chosen", "target", "random"):
            self.referents.aliases[name] = value
            return self._choice(value)
        if isinstance(value, ir.ValuePick):
            kinds = (one.operands[-1] for one in ir.walk(value) if ir.is_operation(one, "zones of"))
            if kind := next(kinds, None):
                self.referents.nouns[name] = self.say(kind), frozenset()
            if name.type.kind not in ("number", "value", "place") or name.type.many:
                self.name(name)
            chooser = self.thing(value.chooser) if value.chooser and not self.is_you(value.chooser) else None
            return Clause(chooser, "choose", self.offered(value) + self.label(name))
        if name.type == NUMBER and (letter := self.free_letter()):
            said = self.say(value)
            self.spoken[name] = letter
            self.kept_letters.add(letter)
            return Clause(None, "let", f"{letter} be {said}")
        said = self.each(value.description, as_all=True) if isinstance(value, ir.Each) else self.say(value)
        return Clause(None, "let", f"{self.name(name)} be {said}")

    def _by(self, player: ir.Expr, action: ir.Statement, modal: str = "") -> Clause:
        """An order, as something that a player does."""
        subject = self.thing(player)
        with self.acting(self.actor if subject is THEY and self.actor else player):
            return replace(self._order(action), subject=subject, modal=modal)

    def _order(self, action: ir.Statement) -> Clause:
        if not self.is_a_clause(action):
            steps = steps_of(action)
            is_an_order = _is_an_order(steps[0])
            verb, _, rest = self.nested(steps).partition(" ")
            return Clause(None, verb, rest) if is_an_order else Clause(None, "have", f"this happen ({verb} {rest})")
        clause = self._clause_of(action)
        if clause.subject is None:
            return clause
        return Clause(None, "have", joined(clause.subject.as_object, replace(clause, subject=None).predicate))

    def _by_each(self, loop: ir.ForEach) -> Clause:
        action = loop.body[0]
        if isinstance(action, ir.Assign) and isinstance(action.target, ir.Read) and _is_of_a_total(loop):
            subject = self.thing(loop.group)
            with self.acting(loop.variable):
                return replace(self._assignment(action), subject=subject)
        subject = self.thing(loop.group)
        self.others |= set() if subject is YOU else {loop.variable}
        self.referents.aliases[loop.variable] = loop.group
        is_optional = isinstance(action, ir.May)
        with self.acting(None if subject is YOU else loop.variable):
            self.spoken.update({loop.variable: "you"} if subject is YOU else {})
            clause = self._order(action.action if isinstance(action, ir.May) else action)
        return replace(clause, subject=subject, modal="may" * is_optional)

    def _unless(self, unless: ir.Unless) -> Clause:
        usual, player = unless.otherwise, unless.way_out.player
        clause = self.clause(usual) if self.is_a_clause(usual) else plain(f"({self.nested((usual,))})")
        is_the_same = isinstance(usual, ir.ForEach) and self.referents.key(usual.group) == self.referents.key(player)
        is_the_same |= isinstance(usual, ir.Do) and _is_done_to(usual) and self.is_same(written(usual)[-1], player)
        subject = THEY if is_the_same and not self.is_you(player) else self.thing(player)
        with self.acting(player):
            way_out = replace(self._order(unless.way_out.action), subject=subject)
        self.referents.in_clause, self.referents.subject = [], None
        return clause.followed_by(f"unless {way_out}")

    def _secretly(self, secret: ir.Secretly) -> Clause:
        group, action = self.thing(secret.group), secret.body[0]
        with self.acting(secret.variable):
            if isinstance(action, ir.Assign) and isinstance(action.value, ir.ValuePick):
                deed = Clause(None, "choose", f"{self.offered(action.value)} as {self.say(action.target)}")
            elif isinstance(action, ir.Let) and secret.result:
                deed = Clause(None, "choose", f"{self.say(action.value)} ({self.name(secret.result)})")
            else:
                deed = self._clause_of(action)
        return replace(deed, subject=NounPhrase(f"{group.words} secretly", group.is_plural))

    def _assignment(self, change: ir.Assign) -> Clause:
        target, value, sign = change.target, change.value, str(change.operator)
        is_of_itself = ir.is_operation(value, "+", "-", "*") and self.is_same(value.operands[0], target)
        if sign == "=" and is_of_itself and isinstance(value, ir.Operation):
            sign, value = f"{value.operator}=", value.operands[1]
        if isinstance(target, ir.Read) and target.type.kind == "truth" and isinstance(value, ir.Constant):
            subject, stat = self.as_a_subject(target.subject), target.property
            status = stat.words if value.value else stat.opposite
            return Clause(subject, "become", status) if status else Clause(subject, "be", f"no longer {stat.words}")
        if isinstance(target, ir.Read) and target.subject.type.one == A_PLAYER and sign in ("+=", "-="):
            subject = self.thing(target.subject)
            counted = self._counted(value, [target.property.words])[0]
            return Clause(subject, "gain" if sign == "+=" else "lose", counted)
        what = self._changed(target)
        if sign == "*=" and getattr(value, "value", 0) == 2:
            return Clause(None, "double", what)
        verb, link = {"=": ("set", "to"), "+=": ("increase", "by"), "-=": ("reduce", "by"), "*=": ("multiply", "by")}[
            sign
        ]
        return Clause(None, verb, f"{what} {link} {self.say(value)}")

    def is_same(self, one: ir.Expr, other: ir.Expr) -> bool:
        return self.referents.key(one) == self.referents.key(other)

    def _changed(self, target: ir.Expr) -> str:
        if isinstance(ir.bare(target), ir.EventValue):
            return self.compound(ir.bare(target))
        if not isinstance(target, ir.Read) or target.subject.type == THE_TABLE:
            return self.say(target)
        is_of_a_card = target.property.storage == "pool" and is_a_card(target.subject)
        words = joined("current" * is_of_a_card, target.property.words)
        if isinstance(target.subject, ir.Each):
            return f"the {words} of {self.say(target.subject)}"
        owner = self.thing(target.subject, owns=True)
        self.referents.meet(target.subject, is_the_subject=False)
        return f"{owner.possessive} {words}"

    def _gets(self, gets: ir.Gets) -> Clause:
        gifts = [as_gift(use) for use in gets.uses]
        if isinstance(first := gifts[0], ir.Modifier) and first.overrides:
            what = self._changed(ir.Read(NUMBER, first.property, gets.subject))
            clause = Clause(None, "set", f"{what} to {self.say(first.amount)}")
        elif isinstance(first, ir.Modifier) and first.swaps_with and len(gifts) == 2:
            both = f"{first.property.words} and {first.swaps_with.words}"
            clause = Clause(None, "swap", f"the {both} of {self.say(gets.subject)}")
        elif isinstance(first, ir.Modifier) and first.sets_base and first.property.type == NUMBER and not gifts[1:]:
            what = f"the base {first.property.words} of {self.say(gets.subject)}"
            clause = Clause(None, "set", f"{what} to {self.figure(first.amount)}")
        else:
            clause = self.gains(self.as_a_subject(gets.subject), gifts)
        cards = self.referents.aliases.get(gets.subject, gets.subject)
        is_kept = getattr(gets.until, "value", "") == KEPT
        stats = [one.property if isinstance(one, ir.Modifier) else None for one in gifts]
        if is_kept and is_found_outside_play(cards) and go_into_play(stats):
            return clause
        return self.lasting(clause, gets.until)

    def lasting(self, clause: Clause, until: ir.Expr) -> Clause:
        was, self.referents.is_in_a_filter = self.referents.is_in_a_filter, True  # where no pronoun would be clear
        words, self.referents.is_in_a_filter = self.say(until), was
        return clause.followed_by(words)

    def _copy(self, copy: ir.Copy) -> Clause:
        subject = self.as_a_subject(copy.subject)
        plus = joined("plus" * bool(copy.uses), english.listed([self.use(use) for use in copy.uses]))
        return self.lasting(Clause(subject, "become", joined("a copy of", self.say(copy.original), plus)), copy.until)


def _as_a_rate(amount: ir.Expr) -> ir.Expr:
    """ "1 for every two cards" """
    whole = amount.operands[0] if ir.is_operation(amount, "/") else None
    is_a_players = isinstance(whole, ir.Read) and whole.subject.type == A_PLAYER
    if ir.is_operation(amount, "/") and (is_a_players or ir.is_operation(whole, "count")):
        rate = ir.Operation(NUMBER, "for each", (ir.Constant(NUMBER, 1), amount))
        return rate if isinstance(amount.operands[1], ir.Constant) else amount
    return amount


def _copied_by(deed: ir.Statement) -> ir.Expr | None:
    if isinstance(deed, ir.Do):
        parts = deed.form.parts
        for gap, value in zip(deed.form.gaps, written(deed), strict=True):
            if parts[: parts.index(gap)][-2:] == ("copies", "of"):
                return value
    return None


def _is_done_to(do: ir.Do) -> bool:
    return do.form.parts[-2:-1] == ("to",) and isinstance(do.form.parts[-1], Gap)


def _is_an_order(statement: ir.Statement) -> bool:
    statement = ir.plain_statement(statement)
    if isinstance(statement, ir.Do):
        return not isinstance(statement.form.parts[0], Gap)
    return isinstance(statement, ir.May | ir.Choose | ir.Let) or len(steps_of(statement)) > 1


def _is_of_a_total(loop: ir.ForEach) -> bool:
    change = loop.body[0]
    return (
        isinstance(change, ir.Assign)
        and change.operator != "="
        and getattr(change.target, "subject", None) is loop.variable
    )


def _is_divided(split: ir.Split) -> bool:
    """Whether it only shares out the amount of a verb that is done "to" something."""
    do = split.body[0]
    if len(split.body) > 1 or not isinstance(do, ir.Do) or not _is_done_to(do):
        return False
    has_the_usual_least = getattr(split.least, "value", None) == int(isinstance(split.group, ir.Pick))
    return has_the_usual_least and split.share in do.arguments and ir.bare(written(do)[-1]) is split.member
