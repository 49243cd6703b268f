"""Statements as sentences: conditions, loops and modes, and the clauses in them."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from .. import english, ir
from ..analysis.mentions import (
    UNCLEAR,
    cards_brought_up,
    deed_of,
    objects_of,
    steps_of,
    subject_of,
    things_of,
    topic_of,
)
from ..ir.types import A_PLAYER, NUMBER
from .deeds import Deeds
from .sentences import YOU, Clause, NounPhrase, as_sentence, fits_in_one_breath, in_words, joined

BULLET = "•"
_CHECKING = ("run", "checks")


class _Said(NamedTuple):
    statement: ir.Statement
    clause: Clause


class Passages(Deeds):
    @abstractmethod
    def set_up(self, lasting: ir.Establish) -> str: ...

    def statement(self, statement: ir.Statement) -> str:
        """By itself, as in a question."""
        return self.with_letters(self.nested((statement,)))

    def mode_labels(self, modes: ir.Modes) -> list[str]:
        return [english.capitalised(type(self)().passage(branch).removesuffix(".")) for branch in modes.branches]

    def passage(self, body: ir.Block, *, after_a_trigger: bool = False, may_break: bool = False) -> str:
        """Sentences, the first of which is left to run on from a heading. Bullets start new lines."""
        with self.own_letters():
            return self._sentences(self._flat(body), after_a_trigger, may_break)

    def _sentences(self, steps: ir.Block, after_a_trigger: bool, may_break: bool) -> str:
        text, last = "", None
        for statement in self._spoken(steps):
            is_last, said = statement is steps[-1], None
            if isinstance(statement, ir.Modes) and (is_last or may_break):
                sentences = [self._bulleted(statement) + "\n" * (not is_last)]
            elif isinstance(statement, ir.If):
                sentences = self._branches(statement, is_a_proviso=after_a_trigger and not text, is_last=is_last)
            elif self.is_a_clause(statement):
                clause = self.clause(statement)
                said = None if self.letters else _Said(statement, clause)
                sentences = [self.with_letters(str(clause))]
            else:
                sentences = [self.with_letters(self._words_for(statement))]
            if is_last and last and said and (more := self._running_on(last, said)):
                text, sentences = f"{text.removesuffix('.')}{more}.", []
            last = said
            for words in sentences:
                sentence = words if "\n" in words else as_sentence(words)
                text += " " * (text[-1] != "\n") + english.capitalised(sentence) if text else words[:1] + sentence[1:]
        return text

    def _running_on(self, first: _Said, second: _Said) -> str:
        """The second of two short deeds, as it runs on from the first. Nothing, if each needs a sentence."""
        deeds = [deed for one in (first, second) if isinstance(deed := deed_of(one.statement), ir.Do)]
        if len(deeds) < 2 or any(_is_optional(one.statement) or one.clause.is_a_rate for one in (first, second)):
            return ""
        if not fits_in_one_breath(first.clause, second.clause):
            return ""
        subject, other = subject_of(first.statement), subject_of(second.statement)
        if subject is None and first.clause.subject in (None, YOU):
            is_alike = deeds[0].verb is deeds[1].verb and not (first.clause.subject or second.clause.subject)
            is_plain = all(isinstance(one, ir.Constant) for deed in deeds for one in deed.arguments)
            is_a_figure = second.clause.rest[:1].isdigit()
            return f" and {second.clause.rest}" if is_alike and is_plain and is_a_figure else f", then {second.clause}"
        if not (subject and other and self.is_same(subject, other)):
            return ""
        is_one_player = subject.type == A_PLAYER and not (first.clause.subject or YOU).is_plural
        is_one_player &= all(self.is_same(one, subject) for one in objects_of(deeds[0]) if one.type.one == A_PLAYER)
        return f", then {second.clause.predicate}" if is_one_player else ""

    def _flat(self, body: ir.Block) -> ir.Block:
        return tuple(step for statement in body for step in steps_of(statement))

    def _spoken(self, body: ir.Block) -> Iterator[ir.Statement]:
        """A "let" that the next line acts on is spoken inside that line."""
        for at, statement in enumerate(body):
            rest = body[at + 1 :]
            following = next(
                (one for one in rest if not (isinstance(one, ir.Let) and one.variable.type == NUMBER)), None
            )
            if isinstance(statement, ir.Do) and statement.form.parts == _CHECKING:
                continue  # the engine's own step, which a sentence such as "If it dies" implies
            if not (isinstance(statement, ir.Let) and following and self._is_taken_in(statement, following, rest)):
                yield statement

    def _is_taken_in(self, let: ir.Let, following: ir.Statement, rest: ir.Block) -> bool:
        name, value = let.variable, let.value
        assigned = (node.target for node in ir.walk(*rest) if isinstance(node, ir.Assign))
        if isinstance(value, ir.Each) and following is rest[0] and any(value is one for one in things_of(following)):
            self.referents.aliases[name] = value  # it only keeps hold of what the next clause speaks of
            return True
        if name in self.apart or name in assigned or name not in ir.variables_in(following):
            return False
        uses = sum(node is name for node in ir.walk(*rest))
        if value.type == NUMBER and not isinstance(value, ir.ValuePick):
            if isinstance(following, ir.Let | ir.Modes | ir.Establish) or not self.is_a_clause(following):
                return False
            self.spoken[name] = self.figure(value)
            self.kept_letters.add(self.spoken[name])
            return True
        usual = following.otherwise if isinstance(following, ir.Unless) else following
        is_optional = any(isinstance(node, ir.May) for node in ir.walk(usual)) or usual is not following
        if (
            following is not rest[0]
            or not self.is_a_clause(usual)
            or (is_optional and getattr(value, "how", "") != "target")
        ):
            return False
        deed = deed_of(usual)
        named = [deed.value] if isinstance(deed, ir.Let) else [subject_of(usual), subject_of(deed), *objects_of(deed)]
        things = [*named, *(one.description.among for one in named if isinstance(one, ir.Pick))]
        is_plain = isinstance(value, ir.Pick | ir.Each) or ir.is_operation(value, "owner", "controller")
        is_plain = is_plain or (
            isinstance(value, ir.ValuePick) and uses == 1 and value.type.kind in ("place", "card name")
        )
        if (
            not is_plain
            or name not in things
            or isinstance(deed, ir.Assign)
            or (isinstance(deed, ir.Let) and deed.value is name)
        ):
            return False
        is_by_another = (
            isinstance(usual, ir.ForEach) and getattr(value, "how", "") == "chosen" and name is not usual.group
        )
        if is_by_another or (isinstance(value, ir.ValuePick) and any(isinstance(one, ir.Pick) for one in things)):
            return False
        if name.type.kind == "card name" and cards_brought_up(deed):
            is_at_random = getattr(value, "among", "") == "all cards" and not getattr(value, "chooser", None)
            if not is_at_random or getattr(cards_brought_up(deed), "value", 0) != 1:
                return False
        self.introducing[name] = self.referents.aliases[name] = value
        return True

    def nested(self, body: ir.Block, joiner: str = ", then ") -> str:
        """What stands under a condition or a loop stays in one sentence, so that it is plain where it ends."""
        steps, words = self._flat(body), ""
        if any(_is_about_an_attempt(one) for one in steps[1:]) or any(_is_optional(one) for one in steps[:-1]):
            return f"({self.passage(steps).removesuffix('.')})"
        has_a_subject = False
        for statement in self._spoken(steps):
            if self.is_a_clause(statement):
                clause = self.clause(statement)
                # After "they discard a card", "draw a card" could be theirs too.
                clause = (
                    replace(clause, subject=YOU) if has_a_subject and clause.verb and not clause.subject else clause
                )
                has_a_subject = clause.subject is not None and clause.subject.is_plural and clause.subject is not YOU
                said = str(clause)
            else:
                said = self._words_for(statement)
                said = said if statement is steps[-1] and not words else f"({said.removesuffix('.')})"
            words += joiner * bool(words) + said
        return words

    def _words_for(self, statement: ir.Statement) -> str:
        if self.is_a_clause(statement):
            return str(self.clause(statement))
        match statement:
            case ir.If():
                return self._if(statement)
            case ir.Stop():
                return f"if {self.say(statement.condition)}, stop" if statement.condition else "stop"
            case ir.Establish():
                return self.set_up(statement)
            case ir.Naming():
                return f"{self._words_for(statement.action)} ({self.name(statement.variable)})"
        layers = list(self.referents.layers)
        with self.own_letters():  # a letter may stand for something that has a name only inside the loop
            words = self.with_letters(self._repeated(statement))
        self.referents.layers = [*layers, [UNCLEAR]]
        return words

    def _repeated(self, statement: ir.Statement) -> str:
        match statement:
            case ir.ForEach():
                return self._for_each(statement)
            case ir.Repeat():
                return self._repeat(statement)
            case ir.Together():
                opening = "only if all of it can be done" if statement.is_whole else "at the same time"
                return f"{opening}, {self.nested(statement.body, ' and ')}"
            case ir.Modes():
                modes = [self._branch(branch, self.nested) for branch in statement.branches]
                return f"choose {_how_many(statement)} — {('; or ' if statement.most == 1 else '; ').join(modes)}"
            case ir.Split():
                self.done_to[statement.share] = "the share"
                least = f", at least {self.figure(statement.least)} each" * (getattr(statement.least, "value", 1) != 0)
                opening = f"split {self.say(statement.total)} among {self.say(statement.group)}{least}"
                self.referents.end_clause([statement.member])
                return f"{opening}, and for each, {self.nested(statement.body)}"
        assert isinstance(statement, ir.Secretly)
        return f"{self.say(statement.group)} does this in secret, {self.nested(statement.body)}"

    def _test(self, test: ir.Expr, denied: bool = False) -> str:
        words = str(self.condition(test, denied))
        self.referents.end_clause([topic_of(test)])
        return words

    def _branch(self, body: ir.Block, speak: Callable[[ir.Block], str]) -> str:
        """What it speaks of is forgotten after it, as it may not happen."""
        layers = list(self.referents.layers)
        words = speak(body)
        self.referents.layers = layers
        return words

    def _branches(self, choice: ir.If, *, is_a_proviso: bool, is_last: bool) -> list[str]:
        """`is_a_proviso` where "if" would be read as a condition of the whole trigger."""
        then = self._flat(choice.then)
        if is_a_proviso and not choice.otherwise:
            if len(then) == 1 and isinstance(then[0], ir.Do | ir.Gets) and not _is_said_first(choice.condition):
                return [self.with_letters(f"{self.clause(then[0])} if {self.say(choice.condition)}")]
            if not is_last:
                return [f"({self.with_letters(self._if(choice))})"]
        test, attempts = self._test(choice.condition), then[:0]
        layers = list(self.referents.layers)
        if len(then) > 1 and _is_about_an_attempt(then[-1]) and not choice.otherwise:
            then, attempts = then[:-1], then[-1:]
        inner = self.nested(then)
        inner = f"({inner})" if choice.otherwise and isinstance(then[-1], ir.If) else inner
        sentences = [self.with_letters(f"if {test}, {inner}"), *map(self.passage, zip(attempts))]
        if choice.otherwise:
            self.referents.layers = layers + [[UNCLEAR]] * _is_about_an_attempt(choice)
            first, *others = choice.otherwise
            if isinstance(first, ir.If) and not others:
                more = self._branches(first, is_a_proviso=False, is_last=is_last)
                return [*sentences, f"otherwise, {more[0]}", *more[1:]]
            sentences.append(self.with_letters(f"otherwise, {self.nested(choice.otherwise)}"))
        return sentences

    def _if(self, choice: ir.If) -> str:
        if choice.otherwise:
            return f"({self.passage((choice,)).removesuffix('.')})"
        return f"if {self._test(choice.condition)}, {self.nested(choice.then)}"

    def _for_each(self, loop: ir.ForEach) -> str:
        group, member = loop.group, loop.variable
        self.others.add(member)
        if isinstance(group, ir.Each):
            self.note_noun(member, group.description)
            words = f"each {self.described(group.description, quantifier='all')}"
        else:
            words = self.say(group)
            words = words if words.startswith("each ") else self.each_among(words)
        if member.type.kind == "place":
            self.referents.nouns[member] = member.name, frozenset()
        self.referents.layers.append([member])
        label, deed = self.label(member), loop.body[0]
        doer = subject_of(deed) if len(loop.body) == 1 and self.is_a_clause(deed) else None
        if member.type == A_PLAYER and doer and self.is_same(doer, member) and not label and _is_theirs_alone(loop):
            with self.acting(member):
                return str(replace(self.clause(deed), subject=NounPhrase(words)))
        return f"for {words}{label}, {self.nested(loop.body)}"

    def _repeat(self, loop: ir.Repeat) -> str:
        count = loop.count and ir.bare(loop.count)
        if count is None:
            return f"again and again, {self.nested(loop.body)}"
        if ir.is_operation(count, "count"):
            return f"for {self.each_of(count)}, {self.nested(loop.body)}"
        times = {1: "once", 2: "twice"}.get(getattr(count, "value", 0)) or f"{self.count(count)} times"
        if len(loop.body) == 1 and isinstance(loop.body[0], ir.Do):
            return f"{self.clause(loop.body[0])} {times}"
        return f"{times}, {self.nested(loop.body)}"

    def _bulleted(self, modes: ir.Modes) -> str:
        lines = [f"{BULLET} {english.capitalised(self._branch(branch, self.passage))}" for branch in modes.branches]
        self.referents.end_clause([UNCLEAR])
        return "\n".join([f"choose {_how_many(modes)} —", *lines])


def _is_theirs_alone(loop: ir.ForEach) -> bool:
    """Whether the body can follow "each player": no other is chosen in it, and no amount needs a letter."""
    nodes = [node for node in ir.walk(*loop.body) if isinstance(node, ir.Pick | ir.Each | ir.Operation)]
    return not any(node.type.one == A_PLAYER or node.type == NUMBER for node in nodes)


def _how_many(modes: ir.Modes) -> str:
    if not modes.least:
        return f"up to {in_words(modes.most)}"
    return joined(in_words(modes.least), "or more" * (modes.least != modes.most))


def _is_about_an_attempt(statement: ir.Statement) -> bool:
    test = statement.condition if isinstance(statement, ir.If) else None
    test = test.operands[0] if ir.is_operation(test, "not") else test
    return isinstance(test, ir.Reference) and isinstance(test.target, ir.Variable) and test.target.name == "did"


def _is_optional(statement: ir.Statement) -> bool:
    statement = ir.plain_statement(statement)
    return isinstance(statement.body[0] if isinstance(statement, ir.ForEach) else statement, ir.May)


def _is_said_first(test: ir.Expr) -> bool:
    """Whether a condition is long, or picks something."""
    return any(isinstance(node, ir.Pick) or ir.is_operation(node, "and", "or") for node in ir.walk(test))
