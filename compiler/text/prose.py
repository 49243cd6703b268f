"""Statements, abilities and whole cards in English."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .. import english, ir
from ..model import Card, Keyword
from ..survey import printed_keyword
from ..types import NUMBER, TRUTH
from .terms import Terms, agreeing, possessive

_GAP_IN_REMINDER = re.compile(r"\{([^{}]*)\}")


def _until(until: str) -> str:
    return f"until {'the ' if until.startswith('end of your') else ''}{until}" if until else ""


def as_sentence(clause: str) -> str:
    return english.capitalised(clause) + ("" if clause.endswith((".", '."', ".)")) else ".")


class Prose(Terms):
    is_delayed = False

    def card(self, card: Card) -> list[str]:
        """A line for each ability."""
        assert card.bundle is not None
        self.spoken[card.bundle.self] = f"this {card.type.name}"
        described = [(card.type.all_fields[k], v) for k, v in card.fields.items() if isinstance(v, ir.Description)]
        lines = [as_sentence(f"{spec.property.words}: {self.one(self.described(v))}") for spec, v in described]
        for bundle in card.innate:
            self.spoken[bundle.self] = self.spoken[card.bundle.self]
            self.printed.update({(bundle.self, key): value for key, value in card.fields.items()})
            lines += [self.ability(*group) for group in _by_line(bundle.abilities)]
        for group in _by_line(card.bundle.abilities):
            keyword = printed_keyword(group[0], card.bundle)
            if keyword and isinstance(group[0], ir.Grant):
                arguments = group[0].use.arguments
                reminder = self.reminder(keyword, arguments)
                lines.append(self.keyword(keyword, arguments) + (f" ({reminder})" if reminder else ""))
            else:
                lines.append(self.ability(*group))
        return lines

    def reminder(self, keyword: Keyword, arguments: Sequence[ir.Expr]) -> str:
        values = {p: self.say(a) for p, a in zip(keyword.bundle.parameters, arguments, strict=True)}
        if keyword.reminder is None:
            inner = Prose()
            inner.spoken.update(values)
            return inner.abilities(keyword.bundle.abilities)
        by_name = {parameter.name.casefold(): words for parameter, words in values.items()}
        return _GAP_IN_REMINDER.sub(lambda match: by_name[match[1].casefold()], keyword.reminder)

    def abilities(self, abilities: Sequence[ir.Ability]) -> str:
        return " ".join(self.ability(*group) for group in _by_line(abilities))

    def ability(self, ability: ir.Ability, *on_same_line: ir.Ability) -> str:
        opening = "".join(f"while {self.say(test)}, " for test in ability.conditions)
        if isinstance(ability, ir.Effect):
            return as_sentence(self._effect(ability) if ability.kind == "action" else opening + self._effect(ability))
        if isinstance(ability, ir.Restriction):
            return as_sentence(opening + self.cannot(ability.pattern.form, ability.pattern.fillers))
        assert isinstance(ability, ir.Modifier | ir.Grant)
        subject = self.say(ability.subject) if ability.subject else "it"
        many = ability.subject is not None and ability.subject.type.many
        if isinstance(ability, ir.Modifier) and ability.property.type == TRUTH:
            return as_sentence(
                f"{opening}{subject} {agreeing('is', subject, many)} {self._status(ability, ability.amount)}"
            )
        gifts = [self._gift(a) for a in (ability, *on_same_line) if isinstance(a, ir.Modifier | ir.Grant)]
        return as_sentence(f"{opening}{subject} {agreeing('has', subject, many)} {english.listed(gifts)}")

    def _status(self, modifier: ir.Modifier, value: ir.Expr) -> str:
        stat = modifier.property
        return stat.words if isinstance(value, ir.Constant) and value.value else stat.opposite or f"not {stat.words}"

    def _gift(self, ability: ir.Modifier | ir.Grant) -> str:
        return self._change(ability, ability.amount) if isinstance(ability, ir.Modifier) else self._use(ability.use)

    def _change(self, modifier: ir.Modifier, amount: ir.Expr) -> str:
        stat = modifier.property.words
        if modifier.sets_base:
            return f"base {stat} {'' if isinstance(amount, ir.Constant) else 'equal to '}{self.say(amount)}"
        each = ""
        if isinstance(amount, ir.Operation) and amount.operator == "for each":
            each, amount = f" for {self.say(amount.operands[1])}", amount.operands[0]
        if isinstance(amount, ir.Constant):
            return f"{amount.value:+} {stat}{each}"
        sign = "+"
        if isinstance(amount, ir.Operation) and amount.operator == "negative":
            sign, amount = "-", amount.operands[0]
        if isinstance(amount, ir.Variable):
            return f"{sign}{self.say(amount)} {stat}{each}"
        return f"{sign}N {stat}{each} (N is {self.say(amount)})"

    def _use(self, use: ir.Use) -> str:
        if isinstance(use.given, Keyword):
            return self.keyword(use.given, use.arguments)
        first = use.given.abilities[0]
        if isinstance(first, ir.Modifier) and first.subject is None:
            return self._change(first, use.arguments[0])
        return f'"{self.abilities(use.given.abilities)}"'

    def _effect(self, effect: ir.Effect) -> str:
        limit = ""
        if effect.limit:
            count, period = effect.limit
            limit = f"{({1: 'once', 2: 'twice'}).get(count, f'{count} times')} per {period}"
        provided = f"if {self.say(effect.provided)}" if effect.provided else ""
        if effect.kind == "effect":
            return self.block(effect.body)
        if effect.kind == "action":
            whiles = [f"while {self.say(test)}" for test in effect.conditions]
            terms = [
                *map(self.statement, effect.costs),
                *(f"only {words}" for words in (*whiles, provided, limit) if words),
            ]
            heading = " — ".join(
                filter(None, [effect.name or ("" if effect.costs else "Action"), english.capitalised(", ".join(terms))])
            )
            return f"{heading}: {english.capitalised(self.block(effect.body))}"
        assert effect.pattern is not None
        heading = f"{'the next time' if effect.single_use else effect.kind} {self.event(effect.pattern)}"
        # What is put off must not read as if part of it happened now.
        body = self._nested(effect.body) if self.is_delayed else self.block(effect.body)
        if effect.nth:
            heading += f" for the {english.ordinal(effect.nth)} time each turn"
        return ", ".join(filter(None, [limit, heading, provided, body]))

    def block(self, body: ir.Block) -> str:
        """Sentences, the first of which is left to run on from a heading."""
        first, *rest = [self.statement(statement) for statement in body]
        return " ".join([first if first.endswith((".", '."')) else f"{first}.", *map(as_sentence, rest)])

    def _nested(self, body: ir.Block) -> str:
        """Statements under a condition or a loop stay in one sentence, so that it is plain where they end."""
        clauses = []
        for statement in body:
            clause = self.statement(statement).removesuffix(".")
            is_loop = isinstance(statement, ir.ForEach) and not statement.is_subject
            runs_on = is_loop or isinstance(statement, ir.If | ir.Repeat | ir.Modes)
            clauses.append(f"({clause})" if runs_on and len(body) > 1 else clause)
        return ", then ".join(clauses)

    def statement(self, statement: ir.Statement) -> str:
        match statement:
            case ir.Let():
                name = self.say(statement.variable)
                if isinstance(statement.value, ir.Pick) and statement.value.how in ("chosen", "target", "random"):
                    return f"choose {self.say(statement.value)} ({name})"
                return f"let {name} be {self.say(statement.value)}"
            case ir.Choose():
                return f"choose {self.say(statement.pick)}"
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
                return self.phrase(form, [given[gap.index] for gap in form.gaps])
            case ir.May():
                return f"{self.say(statement.player)} {self._may(statement)}"
            case ir.Unless():
                player = self.say(statement.way_out.player)
                otherwise, self.actor = self.statement(statement.otherwise), statement.way_out.player
                words, self.actor = f"{otherwise} unless {self._by(player, statement.way_out.action)}", None
                return words
            case ir.If():
                words = f"if {self.say(statement.condition)}, {self._nested(statement.then)}"
                return f"{words}; otherwise, {self._nested(statement.otherwise)}" if statement.otherwise else words
            case ir.ForEach():
                return self._for_each(statement)
            case ir.Repeat():
                times = f"{self._count(statement.count)} times" if statement.count else "again and again"
                return f"{times}, {self._nested(statement.body)}"
            case ir.Split():
                self.spoken[statement.share] = "that much"
                least = isinstance(statement.least, ir.Constant) and not statement.least.value
                terms = "" if least else f", at least {self.say(statement.least)} each"
                opening = f"split {self.say(statement.total)} among {self.several(statement.group)}{terms}"
                return f"{opening}, and for each, {self._nested(statement.body)}"
            case ir.Together():
                return f"at the same time, {self._nested(statement.body).replace(', then ', ' and ')}"
            case ir.Stop():
                return f"if {self.say(statement.condition)}, stop" if statement.condition else "stop"
            case ir.Modes():
                return self._modes(statement)
            case ir.Gets():
                return self._gets(statement)
            case ir.Establish():
                was_delayed, self.is_delayed = self.is_delayed, True
                inner, self.is_delayed = self.abilities(statement.use.bundle.abilities), was_delayed
                is_once = any(isinstance(a, ir.Effect) and a.single_use for a in statement.use.bundle.abilities)
                opening = _until(statement.until) or ("" if is_once else "for the rest of the game")
                if len(_by_line(statement.use.bundle.abilities)) > 1:
                    return f'{opening}: "{inner}"'
                return ", ".join(filter(None, [opening, inner[0].lower() + inner[1:]]))
            case ir.Instead():
                return f"{self.statement(statement.action)} instead" if statement.action else "prevent that"
        return type(statement).__name__.lower()  # only a game's rules have the others, and they are not printed

    def _may(self, may: ir.May) -> str:
        action = may.action
        is_imperative = isinstance(action, ir.Choose) or (
            isinstance(action, ir.Do) and isinstance(action.form.parts[0], str)
        )
        return f"may {self.statement(action)}" if is_imperative else f"may have this happen: {self.statement(action)}"

    def _by(self, subject: str, action: ir.Statement, many: bool = False) -> str:
        if isinstance(action, ir.May):
            return f"{subject} {self._may(action)}"
        verb, _, rest = self.statement(action).partition(" ")
        return f"{subject} {agreeing(verb, subject, many)} {rest}".strip()

    def _for_each(self, loop: ir.ForEach) -> str:
        group = self.say(loop.group)
        if loop.is_subject:
            self.spoken[loop.variable] = "they"
            return self._by(group, loop.body[0], loop.group.type.many)
        name = f" ({self.say(loop.variable)})" if loop.variable.role == "named" else ""
        return f"for {group if group.startswith('each ') else f'each of {group}'}{name}, {self._nested(loop.body)}"

    def _assignment(self, change: ir.Assign) -> str:
        target, given = change.target, change.value
        is_step = isinstance(given, ir.Operation) and given.operator in ("+", "-") and change.operator == "="
        if is_step and isinstance(given, ir.Operation) and self.say(given.operands[0]) == self.say(target):
            return self._assignment(
                ir.Assign(change.span, target, "+=" if given.operator == "+" else "-=", given.operands[1])
            )
        value = self.say(given)
        if isinstance(target, ir.Read):
            subject, stat, many = self.say(target.subject), target.property, target.subject.type.many
            if stat.type == TRUTH and isinstance(change.value, ir.Constant):
                status = stat.words if change.value.value else stat.opposite
                return (
                    f"{subject} {agreeing('becomes', subject, many)} {status}"
                    if status
                    else f"{subject} {agreeing('is', subject, many)} no longer {stat.words}"
                )
            if change.operator != "=":
                verb = agreeing("gains" if change.operator == "+=" else "loses", subject, many)
                return f"{subject} {verb} {self._counted(given, stat.words)}"
            return f"{possessive(subject)} {stat.words} becomes {value}"
        if change.operator == "=" or target.type != NUMBER:
            return f"{self.say(target)} becomes {value}"
        return f"{'raise' if change.operator == '+=' else 'lower'} {self.say(target)} by {value}"

    def mode_labels(self, modes: ir.Modes) -> list[str]:
        return [english.capitalised(self._nested(branch)) for branch in modes.branches]

    def _modes(self, modes: ir.Modes) -> str:
        count = self._count(ir.Constant(NUMBER, modes.most if not modes.least else modes.least))
        how_many = f"up to {count}" if not modes.least else count if modes.least == modes.most else f"{count} or more"
        return f"choose {how_many}: " + ("; or " if modes.most == 1 else "; ").join(map(self._nested, modes.branches))

    def _gets(self, gets: ir.Gets) -> str:
        subject, first = self.say(gets.subject), gets.uses[0].bundle.abilities[:1]
        verb, gifts = "gets", english.listed([self._use(use) for use in gets.uses])
        if first and isinstance(first[0], ir.Modifier) and first[0].subject is None and first[0].property.type == TRUTH:
            verb, gifts = "becomes", self._status(first[0], gets.uses[0].arguments[0])
        return f"{subject} {agreeing(verb, subject, gets.subject.type.many)} {gifts} {_until(gets.until)}".strip()


def _by_line(abilities: Sequence[ir.Ability]) -> list[list[ir.Ability]]:
    """ "has +1 power and Flight" is two abilities, and one sentence."""
    groups: dict[object, list[ir.Ability]] = {}
    for ability in abilities:
        groups.setdefault(ability.span, []).append(ability)
    return list(groups.values())
