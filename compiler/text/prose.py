"""Statements, abilities and whole cards in English."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import cast

from .. import english, ir
from ..analysis.survey import printed_keyword
from ..ir.declarations import CONTROL, Card, Form, Keyword
from ..ir.types import COUNTER, NUMBER, THE_TABLE, TRUTH
from ..phrases.table import spoken
from .gifts import Gifts, as_gift
from .terms import agreeing, possessive

_GAP_IN_REMINDER = re.compile(r"\{([^{}]*)\}")


def as_sentence(clause: str) -> str:
    return english.capitalised(clause) + ("" if clause.endswith((".", '."', ".)")) else ".")


class Prose(Gifts):
    is_delayed = False
    around: tuple[ir.Node, ...] = ()  # all of the ability being spoken

    def card(self, card: Card) -> list[str]:
        lines = list(card.override.lines) if card.override else self.generated(card)
        return [*lines, *(line.strip() for line in card.not_yet.lines)] if card.not_yet else lines

    def generated(self, card: Card) -> list[str]:
        """A line for each ability."""
        assert card.bundle is not None
        described = [(card.type.all_fields[k], v) for k, v in card.fields.items() if isinstance(v, ir.Description)]
        lines = [as_sentence(f"{spec.property.words}: {self.one(self.described(v))}") for spec, v in described]
        for bundle in card.innate:
            self.spoken[bundle.self] = self.say(card.bundle.self)
            self.printed.update({(bundle.self, key): value for key, value in card.fields.items()})
            lines += [self.ability(*group) for group in _by_line(bundle.abilities)]
        explained: set[Keyword] = set()
        for group in _by_line(card.bundle.abilities):
            keyword = printed_keyword(group[0], card.bundle)
            if keyword and isinstance(group[0], ir.Grant) and len(group) == 1:
                explained.add(keyword)
                arguments = group[0].use.arguments
                reminder = self.reminder(keyword, arguments)
                lines.append(self.keyword(keyword, arguments) + (f" ({reminder})" if reminder else ""))
            else:
                lines.append(self.ability(*group))
        return lines + list(self._footnotes(card.bundle, explained))

    def _footnotes(self, bundle: ir.Bundle, explained: set[Keyword]) -> Iterator[str]:
        """Reminders of the keywords that a card gives, and of the counters whose names do not say what they do."""
        for node in ir.walk(bundle):
            if isinstance(node, ir.Use) and isinstance(node.given, Keyword):
                keyword, arguments, name = node.given, node.arguments, self.use(node)
            elif isinstance(node, ir.CounterName) and any(map(str.isalpha, node.counter.name)):
                keyword, arguments, name = node.counter, (), f"{node.counter.name} counter"
            else:
                continue
            if keyword not in explained and (reminder := self.reminder(keyword, arguments)):
                explained.add(keyword)
                yield f"({english.capitalised(name)}: {reminder})"

    def reminder(self, keyword: Keyword, arguments: Sequence[ir.Expr]) -> str:
        values = {p: self.say(a) for p, a in zip(keyword.bundle.parameters, arguments, strict=True)}
        if keyword.reminder is None:
            inner = Prose()
            inner.spoken.update(values | ({keyword.bundle.self: "its holder"} if keyword.property.counts else {}))
            return inner.abilities(keyword.bundle.abilities)
        by_name = {parameter.name.casefold(): words for parameter, words in values.items()}
        return _GAP_IN_REMINDER.sub(lambda match: by_name[match[1].casefold()], keyword.reminder)

    def abilities(self, abilities: Sequence[ir.Ability]) -> str:
        return " ".join(self.ability(*group) for group in _by_line(abilities))

    def ability(self, ability: ir.Ability, *on_same_line: ir.Ability) -> str:
        opening = "".join(spoken("while", self.say(test)) + ", " for test in ability.conditions)
        if isinstance(ability, ir.Effect):
            words = self._effect(
                ability, [e.pattern for e in (ability, *on_same_line) if isinstance(e, ir.Effect) and e.pattern]
            )
            return as_sentence(words if ability.kind == "action" else opening + words)
        return as_sentence(opening + self._standing(ability, on_same_line))

    def _standing(self, ability: ir.Ability, on_same_line: Sequence[ir.Ability]) -> str:
        match ability:
            case ir.Restriction(modal="can"):
                lifted = ability.despite.name if ability.despite else "any restriction"
                return spoken("exemption", self.cannot(ability.pattern.form, ability.pattern.fillers, "can"), lifted)
            case ir.Restriction():
                return self.cannot(ability.pattern.form, ability.pattern.fillers, ability.modal)
            case ir.Term():
                return self._term(ability)
            case ir.Permission():
                return spoken("permission", self.say(ability.player), ability.move, self.several(ability.cards))
            case ir.Borrowing():
                return spoken("borrows", self.say(ability.lenders))
            case ir.Again():
                return spoken("triggers again", self.say(ability.subject), self.event(ability.pattern))
        assert isinstance(ability, ir.Modifier | ir.Grant | ir.Removal)
        subject = self.say(ability.subject) if ability.subject else "it"
        if isinstance(ability, ir.Modifier) and ability.property is CONTROL:
            controller = self.say(ability.amount)
            return f"{controller} {agreeing('controls', controller)} {subject}"
        many = ability.subject is not None and ability.subject.type.many
        return self.gains(subject, many, [as_gift(each) for each in (ability, *on_same_line)], standing=True)

    def _term(self, term: ir.Term) -> str:
        costs = english.listed([self.statement(cost) for cost in term.costs])
        mask = f", as {english.with_article(self.say(term.mask))}" if term.mask else ""
        if term.kind == "extra cost":
            parts = [
                f"this is played face down{mask}" if term.face_down else "",
                f"as an extra cost, {costs}" if costs else "",
            ]
            words = "; ".join(filter(None, parts))
        elif term.kind == "optional cost":
            words = f"as an optional cost, {costs}" + (f", and play this face down{mask}" if term.face_down else "")
        else:
            played = (
                f"play this face down{mask},"
                if term.face_down and mask
                else "play this face down"
                if term.face_down
                else "play this"
            )
            words = f"you may {played} for an alternative cost: {costs}" if costs else f"you may {played} for free"
        return f"{term.name} — {english.capitalised(words)}" if term.name else words

    def _effect(self, effect: ir.Effect, patterns: Sequence[ir.Pattern]) -> str:
        outer, self.around = self.around, (*self.around, *patterns, *effect.costs, *effect.body)
        words, self.around = self._effect_words(effect, patterns), outer
        return words

    def _effect_words(self, effect: ir.Effect, patterns: Sequence[ir.Pattern]) -> str:
        limit = ""
        if effect.limit:
            count, period = effect.limit
            limit = self._times(ir.Constant(NUMBER, count)) + (f" per {period}" if period else "")
        provided = spoken("provided", self.say(effect.provided)) if effect.provided else ""
        if effect.kind == "effect":
            return self.block(effect.body)
        if effect.kind == "action":
            whiles = [spoken("while", self.say(test)) for test in effect.conditions]
            terms = [
                *map(self.statement, effect.costs),
                *(f"only {words}" for words in (*whiles, provided, limit) if words),
                *([spoken(effect.users)] if effect.users else []),
            ]
            heading = " — ".join(
                filter(None, [effect.name or ("" if effect.costs else "Action"), english.capitalised(", ".join(terms))])
            )
            return f"{heading}: {english.capitalised(self.block(effect.body))}"
        assert effect.pattern is not None
        heading = f"{'the next time' if effect.single_use else effect.kind} {self.events(patterns)}"
        # What is put off, or has a condition, must not read as if part of it happened anyway.
        is_one_sentence = self.is_delayed or effect.provided or effect.kind == "before"
        body = self._nested(effect.body) if is_one_sentence else self.block(effect.body)
        this = effect.pattern.fillers[0] if effect.pattern.fillers else None
        is_only_about_it = all(pattern.fillers == (this,) for pattern in patterns)
        if isinstance(this, ir.Variable) and this.role == "self" and is_only_about_it and not provided:
            body = re.sub(f"^{re.escape(self.say(this))} ", "it ", body)
        body = spoken("immediately", body) if effect.is_immediate else body
        if effect.nth:
            heading += f" for the {english.ordinal(effect.nth)} time each turn"
        limit = f"only {limit}" if effect.limit and not effect.limit[1] else limit
        return ", ".join(filter(None, [limit, heading, provided, body]))

    def block(self, body: ir.Block) -> str:
        """Sentences, the first of which is left to run on from a heading."""
        sentences: list[str] = []
        last = None
        for statement, clause in self._clauses(body):
            clause = f"whatever is chosen, {clause}" if isinstance(last, ir.Modes) else clause
            sentences.append(as_sentence(clause) if sentences else clause[:1] + as_sentence(clause)[1:])
            last = statement
        return " ".join(sentences)

    def _nested(self, body: ir.Block, joiner: str = ", then ") -> str:
        """Statements under a condition or a loop stay in one sentence, so that it is plain where they end."""
        words, clauses = "", list(self._clauses(body))
        if len(body) > 1 and isinstance(body[-1], ir.Instead) and not body[-1].action and not any(map(_decides, body)):
            return f"prevent that; instead, {self._nested(body[:-1], joiner)}"
        for at, (statement, clause) in enumerate(clauses, start=1):
            clause = clause.removesuffix(".")
            is_open = _runs_on(statement) or (joiner == " and " and isinstance(statement, ir.May | ir.Unless))
            if at == len(clauses) > 1 and clause.startswith(("if you do", "if they do")):
                words += f"; {clause}"
            else:
                words += joiner * (at > 1) + (f"({clause})" if is_open and at < len(clauses) else clause)
        return words

    def _clauses(self, body: ir.Block) -> Iterator[tuple[ir.Statement, str]]:
        """A "let" that the next line acts on is spoken inside that line."""
        for statement, following in zip_longest(body, body[1:]):
            if not (isinstance(statement, ir.Let) and following and _starts_with(following, statement)):
                yield statement, self.statement(statement)
                continue
            name, value = statement.variable, statement.value
            nodes = list(ir.walk(*body, *self.around))
            rivals = [
                n
                for n in nodes
                if isinstance(n, ir.Description | ir.Naming) and n is not getattr(value, "description", None)
            ]
            is_used_again = any(node is name for node in ir.walk(*body[body.index(following) + 1 :]))
            self.introducing[name] = self.say(value)
            if isinstance(value, ir.Pick) and len(value.description.nouns) == 1 and not rivals:
                noun = value.description.nouns[0].name
                self.spoken[name] = f"those {english.plural(noun)}" if value.type.many else f"that {noun}"
            elif is_used_again or sum(node is name for node in ir.walk(following)) > 1:
                self.introducing[name] += f" ({Prose().say(name)})"

    def statement(self, statement: ir.Statement) -> str:
        match statement := cast("ir.AnyStatement", statement):
            case ir.Let():
                name = self.say(statement.variable)
                if isinstance(pick := statement.value, ir.ValuePick):
                    choose = (
                        f"{self.say(pick.chooser)} chooses"
                        if pick.chooser and pick.chooser is not pick.you
                        else "choose"
                    )
                    return f"{choose} {self.offered(pick)}{'' if pick.chooser else ' at random'} ({name})"
                if isinstance(statement.value, ir.Pick) and statement.value.how in ("chosen", "target", "random"):
                    return f"{self._choice(statement.value)} ({name})"
                return spoken("let", name, self.say(statement.value))
            case ir.Choose():
                return self._choice(statement.pick)
            case ir.Assign():
                return self._assignment(statement)
            case ir.Do():
                given = {
                    1: statement.source,
                    2: statement.actor,
                    **{g.index: a for g, a in zip(statement.verb.gaps, statement.arguments, strict=True)},
                }
                form, full = statement.form, statement.verb.forms[0]
                form = (
                    full if full.parts[: len(form.parts)] == form.parts else form
                )  # "pay 1" is short for "pay 1 coin"
                return self._do(statement, form, [given[gap.index] for gap in form.gaps])
            case ir.May():
                return f"{self.say(statement.player)} {self._may(statement)}"
            case ir.Unless():
                otherwise, player = self.statement(statement.otherwise), self.say(statement.way_out.player)
                player = "they" if player != "you" and otherwise.startswith(f"{player} ") else player
                with self.acting(statement.way_out.player):
                    return spoken("unless", otherwise, self._by(player, statement.way_out.action))
            case ir.If():
                test, then, last = self.say(statement.condition), self._nested(statement.then), statement.then[-1]
                could_take_the_else = _runs_on(last) and (statement.otherwise or "; otherwise, " in then)
                words = spoken("if", test, f"({then})" if could_take_the_else else then)
                return f"{words}; otherwise, {self._nested(statement.otherwise)}" if statement.otherwise else words
            case ir.ForEach():
                return self._for_each(statement)
            case ir.Secretly():
                return self._secretly(statement)
            case ir.Repeat():
                count, body = statement.count, self._nested(statement.body)
                if count and not self.is_short(count):
                    return f"do this N times (N is {self.say(count)}): {body}"
                return spoken("repeat", self._times(count) if count else "again and again", body)
            case ir.Split():
                self.spoken[statement.share] = "that much"
                least = isinstance(statement.least, ir.Constant) and not statement.least.value
                terms = "" if least else f", at least {self.say(statement.least)} each"
                total, group = self.say(statement.total), self.several(statement.group)
                return spoken("split", total, group, terms, self._nested(statement.body))
            case ir.Together(body=[ir.ForEach(variable=ir.Variable(role="you")) as loop]):
                return spoken("at once", self.say(loop.group), self._nested(loop.body))
            case ir.Together():
                how = "all or nothing" if statement.is_whole else "together"
                return spoken(how, self._nested(statement.body, " and "))
            case ir.Stop():
                return spoken("stop if", self.say(statement.condition)) if statement.condition else spoken("stop")
            case ir.Modes():
                return self._modes(statement)
            case ir.Gets():
                return self._gets(statement)
            case ir.Establish():
                return self._establish(statement)
            case ir.Copy():
                return self._copy(statement)
            case ir.Naming():
                self.single.update([statement.variable] if _names_one(statement, self.around) else [])
                return spoken("naming", self.statement(statement.action), self.say(statement.variable))
            case ir.Instead():
                action = statement.action
                return spoken("something instead", self.statement(action)) if action else spoken("nothing instead")
            case ir.Announce() | ir.Offer() | ir.Require() | ir.Stacked():
                return type(statement).__name__.lower()  # only a game's rules have these, and they are not printed
            case _:
                raise ir.unhandled(statement)

    def _choice(self, pick: ir.Pick) -> str:
        if not self.is_chosen_by_another(pick) or pick.chooser is None:
            return spoken("choose", self.say(pick))
        return f"{self.say(pick.chooser)} chooses {self.say(replace(pick, chooser=None))}"

    def _times(self, count: ir.Expr) -> str:
        value = count.value if isinstance(count, ir.Constant) else None
        return {0: "zero times", 1: "once", 2: "twice", None: ""}.get(value) or f"{self._count(count)} times"

    def _do(self, do: ir.Do, form: Form, fillers: list[ir.Expr]) -> str:
        after = {gap for word, gap in pairwise(form.parts) if word in ("into", "as")}
        fillers = [_as_a_token(f) if gap in after else f for gap, f in zip(form.gaps, fillers, strict=True)]
        multiplied = [filler for filler in fillers if ir.is_operation(filler, "for each")]
        words = self.phrase(form, [f.operands[0] if ir.is_operation(f, "for each") else f for f in fillers])
        words += "".join(f" for {self.each_of(amount.operands[1])}" for amount in multiplied)
        return f"{words} in {do.order} order" if do.order else words

    def _may(self, may: ir.May) -> str:
        action = ir.plain_statement(may.action)
        is_imperative = isinstance(action, ir.Choose) or (
            isinstance(action, ir.Do) and isinstance(action.form.parts[0], str)
        )
        words = self.statement(action)
        return f"may {words}" if is_imperative and not words.startswith("your ") else f"may have this happen: {words}"

    def _by(self, subject: str, action: ir.Statement, many: bool = False) -> str:
        if isinstance(action, ir.May):
            return f"{subject} {self._may(action)}"
        verb, _, rest = self.statement(action).partition(" ")
        return f"{subject} {agreeing(verb, subject, many)} {rest}".strip()

    def _secretly(self, secret: ir.Secretly) -> str:
        group, action = self.say(secret.group), secret.body[0]
        if not secret.is_subject:
            return spoken("in secret", group, self._nested(secret.body))
        self.spoken[secret.variable] = "they"
        with self.acting(secret.variable):
            if isinstance(action, ir.Assign) and isinstance(action.value, ir.ValuePick):
                deed = f"choose {self.offered(action.value)} as {self.say(action.target)}"
            elif isinstance(action, ir.Let) and secret.result:
                deed = f"choose {self.say(action.value)} ({self.say(secret.result)})"
            else:
                deed = self.statement(action)
        verb, _, rest = deed.partition(" ")
        return f"{group} secretly {agreeing(verb, group, secret.group.type.many)} {rest}".strip()

    def _for_each(self, loop: ir.ForEach) -> str:
        group = self.say(loop.group)
        if loop.variable.role == "you":
            return spoken("in turn", group, self._nested(loop.body))
        if loop.is_subject:
            self.spoken[loop.variable] = "you" if group == "you" else "they"
            with self.acting(loop.variable):
                return self._by(group, loop.body[0], loop.group.type.many)
        name = (
            f" ({self.say(loop.variable)})" if loop.variable.role == "named" and loop.variable.type != COUNTER else ""
        )
        is_bare = group.startswith("each ") or ir.is_operation(loop.group, "as group")
        return f"for {group if is_bare else f'each of {group}'}{name}, {self._nested(loop.body)}"

    def _assignment(self, change: ir.Assign) -> str:
        target, given = change.target, change.value
        is_step = isinstance(given, ir.Operation) and given.operator in ("+", "-") and change.operator == "="
        if is_step and isinstance(given, ir.Operation) and self.say(given.operands[0]) == self.say(target):
            return self._assignment(
                ir.Assign(change.span, target, "+=" if given.operator == "+" else "-=", given.operands[1])
            )
        value = self.say(given)
        if isinstance(target, ir.Read):
            subject, stat, many = self.say(target.subject), target.property, self.is_many(target.subject)
            if stat.type == TRUTH and isinstance(change.value, ir.Constant):
                status = stat.words if change.value.value else stat.opposite
                return (
                    f"{subject} {agreeing('becomes', subject, many)} {status}"
                    if status
                    else f"{subject} {agreeing('is', subject, many)} no longer {stat.words}"
                )
            if target.subject.type == THE_TABLE:
                verb = {"=": "set", "+=": "raise", "-=": "lower"}[change.operator]
                return f"{verb} {self.say(target)} {'to' if verb == 'set' else 'by'} {value}"
            if change.operator != "=":
                verb = agreeing("gains" if change.operator == "+=" else "loses", subject, many)
                return f"{subject} {verb} {self._counted(given, stat.words)}"
            return f"set {possessive(subject)} {stat.words} to {value}"
        if ir.is_operation(given, "*") and self.say(given.operands[0]) == self.say(target) and change.operator == "=":
            return f"multiply {self.say(target)} by {self.say(given.operands[1])}"
        if isinstance(target, ir.EventValue) and target.type.kind == "thing":
            return f"make {'yourself' if value == 'you' else value} {self.say(target)}"
        if change.operator == "=" or target.type != NUMBER:
            return f"{self.say(target)} becomes {value}"
        return f"{'raise' if change.operator == '+=' else 'lower'} {self.say(target)} by {value}"

    def mode_labels(self, modes: ir.Modes) -> list[str]:
        return [english.capitalised(self._nested(branch)) for branch in modes.branches]

    def _modes(self, modes: ir.Modes) -> str:
        count = self._count(ir.Constant(NUMBER, modes.most if not modes.least else modes.least))
        how_many = f"up to {count}" if not modes.least else count if modes.least == modes.most else f"{count} or more"
        return spoken("modes", how_many, ("; or " if modes.most == 1 else "; ").join(map(self._nested, modes.branches)))

    def _gets(self, gets: ir.Gets) -> str:
        subject, many = self.say(gets.subject), self.is_many(gets.subject)
        until = self.say(gets.until)
        until = until.replace("it is played", "they are played") if agreeing("is", subject, many) == "are" else until
        return f"{self.gains(subject, many, [as_gift(use) for use in gets.uses])} {until}".strip().replace(" ,", ",")

    def _copy(self, copy: ir.Copy) -> str:
        subject = self.say(copy.subject)
        becomes = agreeing("becomes", subject, self.is_many(copy.subject))
        words = spoken("becomes a copy", subject, becomes, self.say(copy.original))
        plus = f", with {english.listed([self.use(use) for use in copy.uses])} as well" if copy.uses else ""
        until = self.say(copy.until)
        return words + plus + (f"{',' * bool(plus)} {until}" if until else "")

    def _establish(self, lasting: ir.Establish) -> str:
        abilities = lasting.use.bundle.abilities
        was_delayed, self.is_delayed = self.is_delayed, True
        inner, self.is_delayed = self.abilities(abilities), was_delayed
        is_once = any(isinstance(ability, ir.Effect) and ability.single_use for ability in abilities)
        until = self.say(lasting.until) or ("" if is_once else "for the rest of the game")
        is_titled = any(getattr(a, "name", "") or getattr(a, "kind", "") == "action" for a in abilities)
        if len(_by_line(abilities)) > 1 or is_titled:
            return f'{until}: "{inner}"'
        inner = inner[0].lower() + inner[1:]
        return f"{inner[:-1]} {until}" if lasting.is_one_line else ", ".join(filter(None, [until, inner]))


def _runs_on(statement: ir.Statement) -> bool:
    """Whether words after this statement could be read as a part of it."""
    is_loop = isinstance(statement, ir.ForEach | ir.Secretly) and not statement.is_subject
    return is_loop or isinstance(statement, ir.If | ir.Repeat | ir.Modes | ir.Split | ir.Together | ir.Establish)


def _decides(statement: ir.Statement) -> bool:
    return _runs_on(statement) or isinstance(statement, ir.Stop)


def _starts_with(statement: ir.Statement, let: ir.Let) -> bool:
    """Whether a statement is plainly done to what a "let" has just picked."""
    statement = ir.plain_statement(statement.otherwise if isinstance(statement, ir.Unless) else statement)
    if not isinstance(let.value, ir.Pick | ir.Each):
        return False
    if isinstance(statement, ir.Do):
        return let.variable in statement.arguments and not any(isinstance(n, ir.Pick) for n in ir.walk(statement))
    if isinstance(statement, ir.Establish):
        return statement.is_one_line and isinstance(let.value, ir.Pick) and let.variable in statement.use.arguments
    return isinstance(statement, ir.Gets) and statement.subject is let.variable


def _as_a_token(name: ir.Expr) -> ir.Expr:
    """ "into a Toad", since a token's name is that of a kind."""
    if not (isinstance(name, ir.CardName) and name.card.is_token) or name.card.name.startswith(("The ", "A ", "An ")):
        return name
    return ir.Constant(name.type, name.card.key, english.with_article(name.card.name))


def _names_one(naming: ir.Naming, around: Sequence[ir.Node]) -> bool:
    """Whether it is asked to make one card, and no line goes on to treat that as several."""
    action, name = naming.action, naming.variable
    if not isinstance(action, ir.Do) or english.drop_s(name.name) != name.name or not around:
        return False
    counts = [getattr(argument, "value", None) for argument in action.arguments if argument.type == NUMBER]
    users = (node for node in ir.walk(*around) if name in ir.children(node))
    is_plain = all(isinstance(node, ir.Naming | ir.Do | ir.Gets | ir.Copy) for node in users)
    return counts == [1] and is_plain and not any(argument.type.many for argument in action.arguments)


def _by_line(abilities: Sequence[ir.Ability]) -> list[list[ir.Ability]]:
    """ "has +1 power and Flight" is two abilities, and one sentence."""
    groups: dict[object, list[ir.Ability]] = {}
    for ability in abilities:
        groups.setdefault(ability.span, []).append(ability)
    return list(groups.values())
