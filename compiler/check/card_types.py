"""Declarations of card types, with their fields and stats."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line
from cardlang.dsl.source import Span

from .. import ir
from ..ir import types
from ..ir.declarations import ATTACHES, HAS_AN_EFFECT, STAYS_IN_PLAY, CardType, Field, Innate, Noun, Payable, Property
from ..ir.types import A_PLAYER, NUMBER, PLAYER, TRUTH, Type
from . import abilities, closures, conditions, expressions, signatures
from .cursor import Cursor
from .reader import Reader, after_keyword
from .report import alone, body_of, value_of
from .statements import RESERVED
from .typed import operation
from .vocabulary import Scope

_BUILT_IN_STATS = (
    "controller",
    "owner",
    "opponent",
    "name",
    "seat",
    "team",
    "token",
    "active",
    "effect",
    "action",
)
# A sentence would read these as the built-in words, and never as the designer's.
_BUILT_IN_ADJECTIVES = ("new", "allied", "face-down", "among", "card", "cards", "player", "players", "token", "active")
_OF_CARDS = ("field", "stays", "has", "attaches")


class CardTypes(Reader):
    def name_type(self, line: Line) -> None:
        name, parent = self.report.cursor(line).whole(self._type_heading)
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
        if name.casefold() == "game" and not any(row.first_key in _OF_CARDS for row in line.body):
            hint = 'a game has no numbers of its own: put them under "type player:"'
            self.report.useless("misplaced", 'this would be a type of card that is called "game"', line.span, hint)

    def _type_heading(self, c: Cursor) -> tuple[str, CardType | None]:
        name = after_keyword(c).name()
        if not c.take(", a kind of"):
            return name, None
        start, parent = c.at, c.name().casefold()
        if parent not in self.game.types or parent == PLAYER:
            raise c.complain(
                "unknown-word",
                f'no card type "{parent}" is declared above',
                start,
                did_you_mean(parent, self.game.types),
            )
        return name, self.game.types[parent]

    def kinds(self, card_type: CardType) -> frozenset[str]:
        if card_type.key == "card":
            return self.words.any_card.names
        return frozenset(key for key, other in self.game.types.items() if card_type in other.lineage)

    def add_type_nouns(self) -> None:
        for card_type in self.game.types.values():
            self.words.nouns.add(card_type.name, Noun(card_type.name, self.kinds(card_type)), plural=True)
        anything = Type("thing", self.words.any_card.names | {PLAYER})
        self._add(Property("host", "host", "mark", anything, self.words.any_card.names, shown=False), None)
        self._add(Property("turns", "turns", "mark", NUMBER, A_PLAYER.names, shown=False), None)

    def fill_type(self, line: Line) -> None:
        name, _ = self.report.cursor(line).whole(self._type_heading)
        card_type = self.game.types.get(name.casefold())
        for row in body_of(line) if card_type and (line.colon or line.indented) else ():
            assert card_type is not None
            with self.report.catching():
                self.report.cursor(row).whole(self._member, row, card_type)()

    def _member(self, c: Cursor, row: Line, card_type: CardType) -> Callable[[], None]:
        kind = c.need_one_of(
            "field",
            "stat",
            "trait",
            "pool",
            "number",
            "status",
            "link",
            "at most",
            "highest payable",
            "abilities",
            STAYS_IN_PLAY,
            HAS_AN_EFFECT,
            ATTACHES,
        )
        if not self.is_game and kind not in ("stat", "trait", "number", "status", "link"):
            raise c.complain("rules-only", f'only a game\'s rules can say "{kind}" of a card type', 0)
        if card_type.key == PLAYER and kind in ("at most", STAYS_IN_PLAY, HAS_AN_EFFECT, ATTACHES):
            raise c.complain("misplaced", "this is for a type of card, not for players", 0)
        if kind == "abilities":
            return self._innate(c, row, card_type)
        if kind == "highest payable":
            return self._payable(c, row, card_type)
        if kind == "at most":
            card_type.most_abilities = c.number()
            c.need("abilities")
            return lambda: alone(row)
        if kind in (STAYS_IN_PLAY, HAS_AN_EFFECT, ATTACHES):
            card_type.traits.add(kind)
            return lambda: alone(row)
        name = c.token("word", "a name").value
        if name.casefold() in _BUILT_IN_STATS or (kind in ("status", "trait") and name.casefold() in RESERVED):
            raise c.complain("reserved", f'"{name}" has a meaning of its own', 1)
        made = Property(name, name.casefold(), "mark", NUMBER, self.kinds(card_type), row.span)
        if kind in ("status", "trait") and c.take("or"):
            made.opposite = c.token("word", "the word for its opposite").value
        while c.take(","):
            option = c.need_one_of(
                "unlisted",
                "called",
                *(["until end of turn", "shared by the team"] if kind in ("number", "status", "link") else []),
            )
            made.called = c.text("its name for players, in quotes") if option == "called" else made.called
            made.shown &= option != "unlisted"
            made.for_one_turn |= option == "until end of turn"
            made.shared |= option == "shared by the team"
        if made.shared and card_type.key != PLAYER:
            raise c.complain("misplaced", "only a player's numbers can be shared by a team", 0)
        return lambda: getattr(self, f"_{kind}")(row, made, card_type)

    def _with_or_without(self, c: Cursor, card_type: CardType) -> dict[str, bool]:
        fields = {}
        while word := c.one_of("with", "without", "and with", "and without"):
            name = c.token("word", "the name of a field").key
            if name not in card_type.all_fields:
                hint = did_you_mean(name, card_type.all_fields)
                raise c.complain("unknown-field", f'no field "{name}" is declared above', c.at - 1, hint)
            fields[name] = word.endswith("with")
        return fields

    def _payable(self, c: Cursor, row: Line, card_type: CardType) -> Callable[[], None]:
        start, stat = c.at, c.need_from(self.words.properties)
        if stat.type != NUMBER or stat.storage not in ("field", "stat") or card_type.key == PLAYER:
            raise c.complain("wrong-type", "this must be a card's price, such as its cost", start)
        fields = self._with_or_without(c, card_type)
        most = self.report.cursor(value_of(row)).whole(Cursor.number)
        card_type.payable.append(Payable(stat, most, fields))

        def check_formula() -> None:
            price = stat.formula
            if price and not (isinstance(price, ir.Read) and price.property.storage == "field"):
                raise Mistake("wrong-type", f"{stat.words} must be a field, or a stat that only reads one", row.span)

        return lambda: self.later.append(check_formula)

    def _innate(self, c: Cursor, row: Line, card_type: CardType) -> Callable[[], None]:
        fields = self._with_or_without(c, card_type)
        innate = Innate(fields, closures.new_bundle(Type("thing", self.kinds(card_type))))
        card_type.innate.append(innate)

        def read() -> None:
            scope = abilities.scope_for(innate.bundle, self.words)
            innate.bundle.abilities = abilities.read_all(body_of(row), scope, self.report)

        return lambda: self.later.append(read)

    def _add(self, made: Property, span: Span | None) -> Property:
        """A name that several types declare is one property, so that `it.cost` works on any card."""
        known = self.words.properties.own.get((made.key,))
        if known:
            same = known[1].maximum if made.storage == "field" and known[1].maximum else known[1]
            if (
                (same.storage, same.type) != (made.storage, made.type)
                or same.storage in ("stat", "pool")
                or made.formula
                or (same.holders & made.holders and made.storage != "field")
            ):
                raise Mistake("duplicate", f'there is already a stat "{made.name}"', span or self.game.span)
            same.holders |= made.holders
            return same
        self.words.properties.add(made.name, made)
        self.words.declared.properties.append(made)
        if made.type == TRUTH:
            for word in filter(None, [made.name, made.opposite]):
                if word.casefold() in (*_BUILT_IN_ADJECTIVES, *RESERVED):
                    self.report.useless("reserved", f'"{word}" has a meaning of its own', span or self.game.span)
            self.words.adjectives.add(made.name, (made, True))
            if made.opposite:
                self.words.adjectives.declare(made.opposite, (made, False), span or self.game.span)
        return made

    def _formula(self, row: Line, made: Property) -> None:
        made.subject = ir.Variable(Type("thing", made.holders), "self", "self")
        controller = operation(A_PLAYER, "controller", made.subject)
        scope = Scope(self.words, {"self": made.subject, "you": controller})
        c = self.report.cursor(value_of(row))

        def read() -> None:
            made.formula = c.whole(conditions.condition if made.type == TRUTH else expressions.amount, scope)

        self.later.append(read)

    def _stat(self, row: Line, made: Property, card_type: CardType) -> None:
        made.is_shown_when_changed = made.shown and made.type == NUMBER
        made.storage, made.shown = "stat", False
        self._formula(row, self._add(made, row.span))

    def _trait(self, row: Line, made: Property, card_type: CardType) -> None:
        made.type = TRUTH
        self._stat(row, made, card_type)

    def _number(self, row: Line, made: Property, card_type: CardType) -> None:
        if row.colon and card_type.key != PLAYER:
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
        c = self.report.cursor(value_of(row))
        noun, made.remembers = c.whole(lambda c: (c.need_from(self.words.nouns), c.take("as it last was")))
        self._add(replace(made, type=Type("thing", noun.kinds), shown=False), row.span)

    def _pool(self, row: Line, made: Property, card_type: CardType) -> None:
        if row.colon:
            maximum = replace(made, storage="stat")
            self._formula(row, self._add(maximum, row.span))
        else:
            alone(row)
            printed = card_type.all_fields.get(made.key)
            if (
                printed is None
                or printed.property.type != NUMBER
                or self.words.properties.get(made.key) is not printed.property
            ):
                hint = f"declare the field first, or write: pool {made.name}: 3"
                raise Mistake(
                    "unknown-word",
                    f'there is no number field "{made.name}" for this pool to start from',
                    row.span,
                    hint,
                )
            maximum = printed.property
        maximum.is_maximum = True
        pool = replace(made, key=f"{made.key}, left", storage="pool", maximum=maximum)
        self.words.properties.add(made.name, pool)
        self.words.properties.add(f"max_{made.name}", maximum)
        self.words.declared.properties.append(pool)

    def _field(self, row: Line, made: Property, card_type: CardType) -> None:
        if card_type.key == PLAYER:
            raise Mistake("misplaced", "nothing is printed on a player", row.span, 'write "number" or "stat"')
        if made.key in card_type.fields:
            raise Mistake("duplicate", f'this type already has a field "{made.name}"', row.span)
        made.storage = "field"
        spec = self.report.cursor(value_of(row)).whole(self._field_spec, Field(made))
        spec.property = self._add(made, row.span)
        card_type.fields[made.key] = spec

    def _field_spec(self, c: Cursor, spec: Field) -> Field:
        made = spec.property
        if c.take("number"):
            spec.least = _signed(c) if c.take("from") else None
            spec.most = _signed(c) if c.take("to") else None
        elif self.game.resources and c.take("cost"):
            made.is_cost = True
        elif c.take("text"):
            made.type, made.shown = types.TEXT, False
            spec.pattern = c.text("an example in quotes") if c.take("like") else None
        elif c.take("yes or no"):
            made.type, spec.optional = TRUTH, True
        elif c.take("description"):
            made.type, made.shown = types.DESCRIPTION, False
            while c.take("or" if spec.describes else "of a"):
                spec.describes += (c.need_from(self.words.nouns),)
        else:
            several = c.take("several")
            made.type = replace(signatures.list_type(c, self.words), many=several)
        while c.take(","):
            option = c.need_one_of(
                "optional for",
                "never for",
                "optional",
                "unique",
                "part of the name",
                *(["default"] if made.type == NUMBER or made.type.many else []),
                *(["more is better"] if made.type == NUMBER and not made.is_cost else []),
            )
            if option == "default" and made.type.many:
                c.need("from the cost")
                spec.follows_cost = True
            elif option in ("optional for", "never for"):
                spec.optional_for += (c.need_from(self.words.adjectives)[0],)
                spec.never_for += spec.optional_for[-1:] if option == "never for" else ()
            elif option == "default":
                spec.default = _signed(c)
            spec.optional |= option in ("optional", "default")
            spec.more_is_better |= option == "more is better"
            spec.unique |= option == "unique"
            spec.part_of_name |= option == "part of the name"
        if spec.part_of_name and made.type != types.TEXT:
            raise c.complain("wrong-type", "only a text can be part of a name", 0)
        return spec


def _signed(c: Cursor) -> int:
    return -c.number() if c.take("-") else c.number()
