"""Declarations of card types, with their fields and stats."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line, Sentence
from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import TABLE

from ... import ir
from ...ir import types
from ...ir.declarations import ATTACHES, HAS_AN_EFFECT, STAYS_IN_PLAY, CardType, Field, Innate, Noun, Payable, Property
from ...ir.types import A_PLAYER, NUMBER, PLAYER, TRUTH, Type
from ...phrases.index import opening_of
from ...phrases.nodes import Node
from ...phrases.table import BUILT_IN_ADJECTIVES, BUILT_IN_STATS, RESERVED
from ..effects import blocks, closures
from ..meanings import meaning
from ..report import alone, body_of, fits, value_of
from ..scope import Scope, of_a_bundle
from ..typed import operation
from . import lookups
from .reader import Reader

_FOR_SETS = ("stat", "trait", "number", "status", "link", "value")
_NO_CARDS = (PLAYER, TABLE)
_TRAITS = (STAYS_IN_PLAY, HAS_AN_EFFECT, ATTACHES)


class CardTypes(Reader):
    def name_type(self, line: Line) -> None:
        name, parent = self._type_heading(line)
        if self._is_of_the_game(line) and not parent:
            return
        if name.casefold() in ("card", PLAYER) or not self.is_game:
            if name.casefold() not in self.game.types or parent:
                message = "a set can add stats to a card type, but only a game's rules can add a type"
                raise Mistake("rules-only", message, line.span, did_you_mean(name, self.game.types))
            return
        if self.is_repeated(line, name) or name.casefold() in RESERVED:
            raise Mistake("duplicate", f'the name "{name}" is taken', line.span)
        known = self.game.types.setdefault(
            name.casefold(), CardType(name, line.span, parent or self.game.types["card"])
        )
        if parent and parent is not known.parent:
            hint = f"to add to it, write: type {name}:"
            raise Mistake("duplicate", f'there is already a type "{name}", of another kind', line.span, hint)

    def _is_of_the_game(self, line: Line) -> bool:
        """`type game:` declares the game's own values, unless it is plainly a type of card."""
        is_of_cards = "game" in self.game.types or any(map(_is_of_cards, line.body))
        return self.heading(line)["name"].casefold() == "game" and not is_of_cards

    def in_order(self, lines: Sequence[Line]) -> list[Line]:
        """Players come last, so that a stat of theirs can join a field of that name."""
        return sorted(lines, key=lambda line: [getattr(atom, "key", "") for atom in line.head.atoms[1:]] == [PLAYER])

    def _type_heading(self, line: Line) -> tuple[str, CardType | None]:
        heading = self.heading(line)
        parent = heading["parent"] and heading["parent"].casefold()
        if parent and (parent not in self.game.types or parent == PLAYER):
            hint = did_you_mean(parent, self.game.types)
            raise Mistake("unknown-word", f'no card type "{parent}" is declared above', heading.span_of("parent"), hint)
        return heading["name"], self.game.types.get(parent)

    def kinds(self, card_type: CardType) -> frozenset[str]:
        if card_type.key == "card":
            return self.words.any_card.names
        if card_type is self.game.itself:
            return frozenset([TABLE])
        return frozenset(key for key, other in self.game.types.items() if card_type in other.lineage)

    def add_type_nouns(self) -> None:
        for card_type in self.game.types.values():
            self.words.nouns.add(card_type.name, Noun(card_type.name, self.kinds(card_type)), plural=True)
            if card_type.key not in ("card", PLAYER):
                self.words.card_types.add(card_type.name, card_type)
        anything = Type("thing", self.words.any_card.names | {PLAYER})
        self._add(Property("host", "host", "mark", anything, self.words.any_card.names, shown=False), None)
        self._add(Property("turns", "turns", "mark", NUMBER, A_PLAYER.names, shown=False), None)

    def fill_type(self, line: Line) -> None:
        name, _ = self._type_heading(line)
        card_type = self.game.itself if self._is_of_the_game(line) else self.game.types.get(name.casefold())
        for row in body_of(line) if card_type and (line.colon or line.indented) else ():
            assert card_type is not None
            with self.report.catching():
                row = _with_options_first(row)
                self._member(self.read(row, "member of a type"), row, card_type)

    def _member(self, node: Node, row: Line, card_type: CardType) -> None:
        kind, opening = node.phrase.value, node.span_of("opening")
        if not self.is_game and kind not in _FOR_SETS:
            raise Mistake("rules-only", f'only a game\'s rules can say "{kind}" of a card type', opening)
        if card_type.key in _NO_CARDS and node.meaning in ("most abilities", "trait"):
            raise Mistake("misplaced", "this is for a type of card, not for players", opening)
        if node.meaning == "property" and node["key"]:
            self._looked_up(node, row, self._property(node, row, card_type))
        elif node.meaning == "property":
            getattr(self, f"_{kind}")(row, self._property(node, row, card_type), card_type)
        elif node.meaning == "innate":
            self._innate(node, row, card_type)
        elif node.meaning == "payable":
            self._payable(node, row, card_type)
        elif node.meaning == "trait":
            card_type.traits.add(kind)
            alone(row)
        else:
            card_type.most_abilities = node["most"]
            alone(row)

    def _property(self, node: Node, row: Line, card_type: CardType) -> Property:
        name, is_an_adjective = node["name"], node.phrase.value in ("status", "trait")
        if name.casefold() in BUILT_IN_STATS or (is_an_adjective and name.casefold() in RESERVED):
            raise Mistake("reserved", f'"{name}" has a meaning of its own', node.span_of("name"))
        made = Property(
            name, name.casefold(), "mark", NUMBER, self.kinds(card_type), row.span, opposite=node["opposite"]
        )
        for option in node["options"]:
            setattr(made, option.meaning, option["words"] if option.meaning == "called" else option.phrase.value)
        if made.shared and card_type.key != PLAYER:
            raise Mistake("misplaced", "only a player's numbers can be shared by a team", row.span)
        if made.is_private and card_type.key != PLAYER:
            hint = "what is stored on a card is seen by those who see the card"
            raise Mistake("misplaced", "only a player's values can be private", row.span, hint)
        return made

    def _with_or_without(self, node: Node, card_type: CardType) -> dict[str, bool]:
        fields = {}
        for test, _ in node["field"]:
            if (name := test["name"].casefold()) not in card_type.all_fields:
                hint = did_you_mean(name, card_type.all_fields)
                raise Mistake("unknown-field", f'no field "{name}" is declared above', test.span_of("name"), hint)
            fields[name] = test.phrase.value
        return fields

    def _payable(self, node: Node, row: Line, card_type: CardType) -> None:
        stat = node["stat"]
        if stat.type != NUMBER or stat.storage not in ("field", "stat") or card_type.key in _NO_CARDS:
            raise Mistake("wrong-type", "this must be a card's price, such as its cost", node.span_of("stat"))
        fields = self._with_or_without(node, card_type)
        card_type.payable.append(Payable(stat, self.read(value_of(row), "number"), fields))

        def check_formula() -> None:
            price = stat.formula
            if price and not (isinstance(price, ir.Read) and price.property.storage == "field"):
                raise Mistake("wrong-type", f"{stat.words} must be a field, or a stat that only reads one", row.span)

        self.later.append(check_formula)

    def _innate(self, node: Node, row: Line, card_type: CardType) -> None:
        bundle = closures.new_bundle(Type("thing", self.kinds(card_type)))
        card_type.innate.append(Innate(self._with_or_without(node, card_type), bundle))

        def read() -> None:
            bundle.abilities = blocks.abilities(body_of(row), of_a_bundle(bundle, self.words), self.report)

        self.later.append(read)

    def _add(self, made: Property, span: Span | None) -> Property:
        """A name that several types declare is one property, so that `it.cost` works on any card."""
        known = self.words.properties.own.get((made.key,))
        if known:
            same = known[1].maximum if made.storage in ("field", "stat") and known[1].maximum else known[1]
            is_alike = made.storage == "stat" and same.storage in ("field", "stat") and same.type == made.type
            if is_alike and not same.holders & made.holders:
                same.holders, same.elsewhere = same.holders | made.holders, (*same.elsewhere, made)
                return made
            if (
                (same.storage, same.type) != (made.storage, made.type)
                or same.storage in ("stat", "pool")
                or made.formula
                or (same.holders & made.holders and made.storage != "field")
            ):
                hint = None
                if made.storage == "mark" and same.storage != "mark" and not same.holders & made.holders:
                    hint = f"to have it here too, write: {'pool' if same.maximum else 'stat'} {made.name}: AMOUNT"
                raise Mistake("duplicate", f'there is already a stat "{made.name}"', span or self.game.span, hint)
            same.holders |= made.holders
            return same
        self.words.properties.add(made.name, made)
        self.words.declared.properties.append(made)
        if made.type == TRUTH:
            for word in filter(None, [made.name, made.opposite]):
                if word.casefold() in (*BUILT_IN_ADJECTIVES, *RESERVED):
                    self.report.useless("reserved", f'"{word}" has a meaning of its own', span or self.game.span)
            self.words.adjectives.add(made.name, (made, True))
            if made.opposite:
                self.words.adjectives.declare(made.opposite, (made, False), span or self.game.span)
        return made

    def _scope_of(self, made: Property) -> Scope:
        made.subject = ir.Variable(Type("thing", made.holders), "self", "self")
        controller = operation(A_PLAYER, "controller", made.subject)
        return Scope(self.words, {"self": made.subject, "you": controller})

    def _formula(self, row: Line, made: Property) -> None:
        scope, value = self._scope_of(made), value_of(row)

        def read() -> None:
            made.formula = self.report.read(value, "condition" if made.type == TRUTH else "amount", scope)

        self.later.append(read)

    def _add_stat(self, row: Line, made: Property) -> Property:
        made.is_shown_when_changed = made.shown and made.type == NUMBER
        made.storage, made.shown = "stat", made.is_always_shown
        return self._add(made, row.span)

    def _stat(self, row: Line, made: Property, card_type: CardType) -> None:
        self._formula(row, self._add_stat(row, made))

    def _looked_up(self, node: Node, row: Line, made: Property) -> None:
        scope = self._scope_of(made := self._add_stat(row, made))

        def read() -> None:
            made.formula = lookups.formula(row, node["key"], node.span_of("key"), scope, self.report)

        self.later.append(read)

    def _trait(self, row: Line, made: Property, card_type: CardType) -> None:
        made.type = TRUTH
        self._stat(row, made, card_type)

    def _number(self, row: Line, made: Property, card_type: CardType) -> None:
        if row.colon and card_type.key not in _NO_CARDS:
            raise Mistake(
                "misplaced", "a card's number starts at 0", row.span, 'one that is printed and used up is a "pool"'
            )
        made = self._add(made, row.span)
        if row.colon:
            self._formula(row, made)
        else:
            alone(row)

    def _status(self, row: Line, made: Property, card_type: CardType) -> None:
        alone(row)
        self._add(replace(made, type=TRUTH), row.span)

    def _link(self, row: Line, made: Property, card_type: CardType) -> None:
        content = self.read(value_of(row), "content of a link")
        noun, made.remembers = content["noun"], content["remembers"]
        is_shown = made.shown and noun.kinds == A_PLAYER.names
        self._add(replace(made, type=Type("thing", noun.kinds), shown=is_shown), row.span)

    def _value(self, row: Line, made: Property, card_type: CardType) -> None:
        content = self.read(value_of(row), "content of a value")
        self._add(replace(made, type=content["lists"] or Type(content.meaning)), row.span)

    def _pool(self, row: Line, made: Property, card_type: CardType) -> None:
        known = self.words.properties.get(made.key)
        if row.colon:
            own = replace(made, storage="stat")
            self._formula(row, self._add(own, row.span))
            maximum = (known.maximum or known) if known else own
        else:
            alone(row)
            printed = card_type.all_fields.get(made.key)
            if not (printed and known and printed.property is (known.maximum or known) and known.type == NUMBER):
                message = f'there is no number field "{made.name}" for this pool to start from'
                hint = f"declare the field first, or write: pool {made.name}: 3"
                raise Mistake("unknown-word", message, row.span, hint)
            maximum = printed.property
        if known and known.maximum:
            if known.holders & made.holders:
                raise Mistake("duplicate", f'there is already a pool "{made.name}"', row.span)
            known.holders |= made.holders
            return
        maximum.is_maximum = True
        holders = maximum.holders if row.colon else made.holders
        pool = replace(made, key=f"{made.key}, left", storage="pool", maximum=maximum, holders=holders)
        self.words.properties.add(made.name, pool)
        self.words.properties.add(f"max_{made.name}", maximum)
        self.words.declared.properties.append(pool)

    def _field(self, row: Line, made: Property, card_type: CardType) -> None:
        if card_type.key == PLAYER:
            raise Mistake("misplaced", "nothing is printed on a player", row.span, 'write "number" or "stat"')
        if made.key in card_type.fields:
            raise Mistake("duplicate", f'this type already has a field "{made.name}"', row.span)
        made.storage = "field"
        spec = self.read(value_of(row), "field declaration", made)
        spec.property = self._add(made, row.span)
        card_type.fields[made.key] = spec


def _with_options_first(row: Line) -> Line:
    """A member's options may follow its name or its value."""
    atoms = row.inline.head.atoms if row.inline and not row.broken else ()
    for at, atom in enumerate(atoms):
        options = Sentence(atoms[at:], atom.span.to(atoms[-1].span))
        if row.inline and at and atom.span.text == "," and fits(options, "options of a mark"):
            value = replace(row.inline, head=Sentence(atoms[:at], atoms[0].span.to(atoms[at - 1].span)))
            return replace(row, head=replace(row.head, atoms=(*row.head.atoms, *options.atoms)), inline=value)
    return row


def _is_of_cards(row: Line) -> bool:
    member = opening_of(row, "member of a type")
    return member is not None and member.value in ("field", *_TRAITS)


@meaning
def field_declaration(node: Node, scope: Scope, made: Property) -> Field:
    content = node["content"]
    kind = content.meaning
    spec = Field(made, content["least"], content["most"], content["example"], optional=kind == "truth")
    spec.describes, made.is_cost = content["nouns"] or (), kind == "cost"
    made.type = (
        replace(content["lists"], many=content["many"]) if kind == "value" else NUMBER if made.is_cost else Type(kind)
    )
    made.shown &= kind not in ("text", "description")
    for option in node.each("option", scope, made):
        if status := option["status"]:
            spec.optional_for += (status[0],)
            spec.never_for += (status[0],) if option.meaning == "never_for" else ()
        else:
            setattr(spec, option.meaning, option["number"] if option.meaning == "default" else True)
        spec.optional |= option.meaning in ("default", "follows_cost")
    if spec.part_of_name and made.type != types.TEXT:
        raise node.refuse("wrong-type", "only a text can be part of a name")
    return spec
