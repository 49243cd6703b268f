"""The phrases that a game declares, with their gaps filled: verbs, events and keywords."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from .. import english, ir
from ..analysis.mentions import is_found_outside_play
from ..ir.declarations import Card, Form, Gap, Keyword
from ..ir.shapes import Shapes
from ..ir.types import COUNTER, NUMBER, PLACE
from ..phrases.table.gaps import HERE, LEAD_TO_A_PLACE
from .conditions import Conditions
from .referents import Referents
from .sentences import Clause, NounPhrase, joined

Filler = ir.Expr | ir.Description
Part = str | Filler

_PREPOSITIONS = ("to", "of", "for", "from", "on", "in", "into", "by", "with", "at", "and", "or")
_ARE_COUNTED_IN_WORDS = ("cards", "copies", "counters", "tokens", "times")


class Terms(Conditions):
    own_fields: Mapping[str, object] = {}  # those of the card that are said by their values

    def event(self, pattern: ir.Pattern, *, in_general: bool = False) -> Clause:
        """`in_general`, its descriptions are in the plural, as in a rule."""
        outer = self.referents.in_clause, self.referents.subject
        self.referents.in_clause, self.referents.subject = [], None
        clause = self._clause(pattern.form, pattern.fillers, pattern, in_general)
        self.referents.in_clause, self.referents.subject = outer
        return clause

    def phrase(self, form: Form, fillers: Sequence[Filler]) -> Clause:
        return self._clause(form, fillers, None, False)

    def _clause(self, form: Form, fillers: Sequence[Filler], pattern: ir.Pattern | None, in_general: bool) -> Clause:
        filled = dict(zip(form.gaps, fillers, strict=True))
        parts: list[Part] = [filled[part] if isinstance(part, Gap) else part for part in form.parts]

        def filler(part: Filler, at: int) -> NounPhrase:
            gap = form.parts[at]
            assert isinstance(gap, Gap)
            if isinstance(part, ir.Description):
                return self._any_such(part, gap, pattern, in_general)
            found = self._given(_without_its_usual_place(part, gap), parts, at)
            if part.type.kind == "thing":
                self.referents.meet(part, is_the_subject=not at)
            return found

        subject, verb = None, 0
        if not isinstance(parts[0], str) and parts[1:2] != ["'s"]:
            subject, verb = filler(parts[0], 0), 1
        elif pattern:  # as in "your turn begins" and "the game ends"
            verb = len(parts) - 1
            subject = NounPhrase(self._words(parts, 0, verb, filler))
        if not isinstance(word := parts[verb], str):
            return Clause(subject, "", self._words(parts, verb, len(parts), filler))
        return Clause(subject, english.drop_s(word), self._words(parts, verb + 1, len(parts), filler))

    def _words(self, parts: Sequence[Part], at: int, end: int, filler: Callable[[Filler, int], NounPhrase]) -> str:
        words: list[str] = []
        while at < end:
            part, following = parts[at], parts[at + 1 : end]
            at += 1
            if isinstance(part, str):
                words.append(part)
            elif isinstance(part, ir.Expr) and part.type == NUMBER:
                said, taken = self._counted(part, following)
                words.append(said)
                at += taken
            elif following[:1] == ["'s"]:
                words.append(filler(part, at - 1).possessive)
                at += 1
            else:
                words.append(filler(part, at - 1).as_object)
                if words[-1] == HERE and words[-2:-1] and words[-2] in LEAD_TO_A_PLACE:
                    del words[-2]
        return joined(*words)

    def _any_such(self, described: ir.Description, gap: Gap, pattern: ir.Pattern | None, many: bool) -> NounPhrase:
        assert pattern is not None
        matched = ir.EventValue(described.it.type, pattern.variable, gap)
        self.note_noun(matched, described)
        if pattern.is_of_a_batch and described is next(
            one for one in pattern.fillers if isinstance(one, ir.Description)
        ):
            return NounPhrase(f"one or more {self.described(described, many=True)}", True)
        if getattr(described.place, "whose", "") == "anywhere" and not described.definitions:
            described = replace(described, place=None)  # an event is heard wherever its card is
        if self.so_many_times:
            bound, self.so_many_times = self.so_many_times, ""
            return NounPhrase(f"{bound} {self.described(described, many=True)}", True)
        if many:
            return NounPhrase(self.described(described, many=True, joiner="and"), True)
        return NounPhrase(self.one(self.described(described)) + self.label(matched))

    def _given(self, value: ir.Expr, parts: Sequence[Part], at: int) -> NounPhrase:
        first = self.introducing.get(ir.bare(value), value)
        is_an_object = at == 1 and isinstance(parts[0], str)
        moves = any(isinstance(part, ir.Expr) and part.type == PLACE for part in parts)
        is_copied = parts[at - 2 : at] == ["copies", "of"]  # where "in" could say where the copy goes
        if isinstance(first, ir.Pick | ir.Each) and at:
            self.introducing.pop(ir.bare(value), None)
            if isinstance(first, ir.Each):
                # "Heal all units by 1" could be 1 in all.
                kinds = {part.type.kind for part in parts if isinstance(part, ir.Expr)}
                as_all = is_an_object and kinds.isdisjoint(("number", "card name"))
                words = self.each(first.description, as_all=as_all, link="from" if is_copied else "in")
                return NounPhrase(words + self.label(first))
            is_taken = moves or is_copied or (is_an_object and is_found_outside_play(first))
            return self.seen_just_now(first) or NounPhrase(self.pick(first, "from" if is_taken else "in"))
        if is_an_object and self.is_you(value) and not self.actor:
            return NounPhrase("yourself")
        if isinstance(value, ir.Place):
            return NounPhrase(self._destination(value, parts, at))
        if isinstance(value, ir.CardName) and parts[at - 1] in ("into", "as") and value.card.is_token:
            name = value.card.name  # which is that of a kind
            return NounPhrase(name if name.startswith(("The ", "A ", "An ")) else english.with_article(name))
        return self.thing(value) if value.type.kind == "thing" else NounPhrase(self.say(value))

    def _destination(self, place: ir.Place, parts: Sequence[Part], at: int) -> str:
        zone = place.zone
        is_the_field = zone and zone.in_play and "field" in (zone.key, *zone.other_names) and not zone.is_shared
        if is_the_field and parts[at - 1] in ("into", "to") and self.is_you(place.player) and not self.actor:
            return "play"
        if place.whose == "owner" and zone and any(_is_several(part, self.referents) for part in parts):
            return f"their owners' {english.plural(zone.name)}"
        return self.place(place)

    def _counted(self, amount: ir.Expr, following: Sequence[Part]) -> tuple[str, int]:
        """An amount with what it counts, as in "two Rat tokens", and how many parts that takes after it."""
        one, several, taken = self._what_is_counted(following)
        amount, is_in_words = self._as_printed(ir.bare(amount)), _is_counted_in_words(several)
        if isinstance(amount, ir.EventValue) and not self.referents.has_an_amount:
            return joined("that many" if one != several else "that much", several), taken
        whole = amount.operands[0] if ir.is_operation(amount, "half_up", "half_down") else None
        if isinstance(whole, ir.Read) and whole.property.words == several and len(following) == taken:
            half = f"half {self.thing(whole.subject, owns=True).possessive} {several}"
            return f"{half}, rounded {'up' if ir.is_operation(amount, 'half_up') else 'down'}", taken
        is_a_stat = isinstance(amount, ir.Read) and not amount.property.counts and one == several != ""
        if is_a_stat and not any(name in self.introducing for name in ir.variables_in(amount)):
            return f"{several} equal to {self.say(amount)}", taken
        if isinstance(amount, ir.Constant) and type(amount.value) is int and amount.value == 1 and not amount.words:
            is_picked = one.startswith(("a ", "an ")) and "from all cards" in one
            return one if is_picked else english.with_article(one) if is_in_words else joined("1", one), taken
        return joined(self.count(amount) if is_in_words else self.figure(amount), several), taken

    def _as_printed(self, amount: ir.Expr) -> ir.Expr:
        is_its_own = isinstance(amount, ir.Read) and getattr(ir.bare(amount.subject), "role", "") == "self"
        value = self.own_fields.get(amount.property.key) if isinstance(amount, ir.Read) and is_its_own else None
        return ir.Constant(NUMBER, value) if type(value) is int else amount

    def _what_is_counted(self, following: Sequence[Part]) -> tuple[str, str, int]:
        what = following[0] if following else ""
        if isinstance(what, str):
            return ("", "", 0) if what in ("", *_PREPOSITIONS) else (english.singular_noun(what), what, 1)
        assert isinstance(what, ir.Expr)
        if what.type == COUNTER and following[1:2] == ["counters"]:
            if isinstance(ir.bare(what), ir.Variable) and ir.bare(what) not in self.spoken:
                return "counter of that kind", "counters of that kind", 2
            kind = self.say(what)
            return f"{kind} counter", f"{kind} counters", 2
        if isinstance(what, ir.CardName) and what.card.is_token:
            name = self._token(what.card)
            return name.format("token"), name.format("tokens"), 1
        if what.type.kind == "card name" and ir.bare(what) in self.introducing:
            return (said := self.say(what)), said, 1
        if what.type.kind == "card name":
            if ir.is_operation(what, "name"):
                name = f"with the same name as {self.say(what.operands[0])}"
                return f"card {name}", f"cards {name}", 1
            name = self.say(what)
            return f"copy of {name}", f"copies of {name}", 1
        return ((said := self.say(what)), said, 1) if what.type.kind == "value" else ("", "", 0)

    def _token(self, card: Card) -> str:
        """With a gap for "token". One that no file declares is described in full."""
        name = card.name.replace("{", "{{").replace("}", "}}")
        if not card.is_implied or card.bundle is None:
            return f"{name} {{}}"
        numbers = "/".join(str(value) for value in card.fields.values() if type(value) is int)
        uses = [one.use for one in card.bundle.abilities if isinstance(one, ir.Grant)]
        keywords = [self.keyword(use.given, use.arguments) for use in uses if isinstance(use.given, Keyword)]
        return joined(numbers, name, card.type.name, "{}", "with" * bool(keywords), english.listed(keywords))

    def keyword(self, keyword: Keyword, arguments: Sequence[ir.Expr]) -> str:
        said = dict(zip(keyword.form.gaps, arguments, strict=True))
        if len(keyword.form.parts) == len(arguments) == 1 and isinstance(arguments[0], ir.CardName):
            return f"{keyword.name} — {arguments[0].card.name}"
        words = (self._argument(said[part]) if isinstance(part, Gap) else part for part in keyword.form.parts)
        return joined(keyword.name, *words)

    def _argument(self, value: ir.Expr) -> str:
        if isinstance(value, ir.CardName):
            return f'"{value.card.name}"'
        return self.figure(value) if value.type == NUMBER else self.say(value)


def _without_its_usual_place(cards: ir.Expr, gap: Gap) -> ir.Expr:
    """A verb that can act in only one zone need not name it."""
    usual = gap.description and gap.description.place
    if not (isinstance(cards, ir.Pick) and isinstance(usual, ir.Place) and usual.whose == "anyone" and usual.zone):
        return cards
    if Shapes().of(usual) != Shapes().of(cards.description.place):
        return cards
    return replace(cards, description=replace(cards.description, place_is_implied=True))


def _is_counted_in_words(several: str) -> bool:
    return not set(_ARE_COUNTED_IN_WORDS).isdisjoint(several.split())


def _is_several(part: Part, referents: Referents) -> bool:
    return isinstance(part, ir.Expr) and part.type.kind == "thing" and referents.is_many(part)
