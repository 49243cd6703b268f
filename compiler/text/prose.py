"""The rules text of whole cards."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from .. import english, ir
from ..analysis.survey import printed_keyword
from ..ir.declarations import Card, Keyword
from .abilities import Abilities, Group, in_sentences
from .sentences import as_sentence

_GAP_IN_REMINDER = re.compile(r"\{([^{}]*)\}")


class Prose(Abilities):
    def card(self, card: Card) -> list[str]:
        """As it is printed: in the designer's own words, where those are printed English."""
        lines = list(card.override.lines) if card.override else self._lines(card, card.wording)
        return [*lines, *(line.strip() for line in card.not_yet.lines)] if card.not_yet else lines

    def generated(self, card: Card) -> list[str]:
        """What the card does, in our words."""
        return self._lines(card, {})

    def understood(self, card: Card, line: int) -> list[str]:
        """What one line of printed English does. A spell's sentences are one ability, on however many lines."""
        assert card.bundle is not None
        abilities = card.bundle.abilities
        start = max((one.span.line for one in abilities if one.span.line <= line), default=line)
        for term in (one for one in abilities if isinstance(one, ir.Term)):
            self.note_costs(term.costs, term.paid)
        groups = in_sentences([one for one in abilities if one.span.line == start])
        return [text for group in groups for text in self._text(group).split("\n")]

    def _lines(self, card: Card, wording: Mapping[int, str]) -> list[str]:
        assert card.bundle is not None
        described = [(card.type.all_fields[k], v) for k, v in card.fields.items() if isinstance(v, ir.Description)]
        fields = [as_sentence(f"{spec.property.words}: {self.one(self.described(v))}") for spec, v in described]
        lines = {number: [text.replace("~", card.short_name)] for number, text in wording.items()}
        abilities = [one for one in card.bundle.abilities if one.span.line not in wording]
        for term in (one for one in card.bundle.abilities if isinstance(one, ir.Term)):
            self.note_costs(term.costs, term.paid)
        explained: set[Keyword] = set()
        for group in in_sentences(abilities):
            keyword = printed_keyword(first := group[0], card.bundle)
            if keyword and isinstance(first, ir.Grant) and len(group) == 1:
                explained.add(keyword)
                reminder = self.reminder(keyword, first.use.arguments)
                text = self.with_letters(self.keyword(keyword, first.use.arguments)) + f" ({reminder})" * bool(reminder)
            else:
                text = self._text(group)
            lines.setdefault(first.span.line, []).extend(text.split("\n"))
        in_order = (line for number in sorted(lines) for line in lines[number])
        return [*fields, *in_order, *self._footnotes(abilities, explained)]

    def _footnotes(self, abilities: Sequence[ir.Ability], explained: set[Keyword]) -> Iterator[str]:
        """Reminders of the keywords that a card gives, and of the counters whose names do not say what they do."""
        for node in ir.walk(*abilities):
            if isinstance(node, ir.Use) and isinstance(node.given, Keyword):
                keyword, arguments, name = node.given, node.arguments, self._anew().use(node)
            elif isinstance(node, ir.CounterName) and any(map(str.isalpha, node.counter.name)):
                keyword, arguments, name = node.counter, (), f"{node.counter.name} counter"
            else:
                continue
            if keyword not in explained and (reminder := self.reminder(keyword, arguments)):
                explained.add(keyword)
                yield f"({english.capitalised(name)}: {as_sentence(reminder)})"

    def reminder(self, keyword: Keyword, arguments: Sequence[ir.Expr]) -> str:
        saying = self._anew()
        said = (saying.figure(one) if one.type.kind == "number" else saying.say(one) for one in arguments)
        values = dict(zip(keyword.bundle.parameters, said, strict=True))
        if keyword.reminder is None:
            inner = Prose()
            inner.spoken.update(values | ({keyword.bundle.self: "its holder"} if keyword.property.counts else {}))
            return inner.abilities(keyword.bundle.abilities)
        by_name = {parameter.name.casefold(): words for parameter, words in values.items()}
        return _GAP_IN_REMINDER.sub(lambda match: by_name[match[1].casefold()], keyword.reminder)

    def abilities(self, abilities: Sequence[ir.Ability]) -> str:
        return " ".join(self.ability(*group) for group in in_sentences(abilities))

    def ability(self, *group: ir.Ability) -> str:
        """On one line."""
        return self._text(group).replace("\n", " ")

    def innate(self, card: Card, bundle: ir.Bundle, ability: ir.Ability) -> str:
        """An ability that a card has from its type, with the card's own numbers."""
        saying = self._anew()
        saying.own_fields, saying.spoken[bundle.self] = card.fields, f"this {card.type.name}"
        return saying.ability(ability)

    def _anew(self) -> Prose:
        fresh = Prose()
        fresh.own_fields = self.own_fields
        fresh.spoken, fresh.done_to = dict(self.spoken), dict(self.done_to)
        return fresh

    def _text(self, group: Group) -> str:
        """Spoken again for as long as that finds more things which need a label."""
        last = self
        letters = {one.name.upper() for one in ir.variables_in(*group) if one.role != "named" or one.name == "X"}
        letters |= {"X"} if any(ir.is_operation(one, "paid") for one in ir.walk(*group)) else set()
        letters -= {let.variable.name for let in ir.walk(*group) if isinstance(let, ir.Let)}
        while True:
            fresh = self._anew()
            fresh.labels, fresh.apart, fresh.kept_letters = dict(last.labels), set(last.apart), set(letters)
            text = fresh.words_for(group)
            if len(fresh.apart) > len(last.apart):
                fresh.labels = {}
            elif len(fresh.labels) == len(last.labels):
                return english.capitalised(text)
            last = fresh

    def quoted(self, bundle: ir.Bundle) -> str:
        inner = self._anew()
        for name in bundle.parameters:
            inner.spoken[name] = self.name(name) if self.referents.knows(name) else self.say(name)
        return inner.abilities(bundle.abilities).replace('"', "'")
