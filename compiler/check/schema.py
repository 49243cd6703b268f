"""Declarations of the things in a game: lists, zones, settings, modes and nouns."""

from __future__ import annotations

from functools import partial
from typing import Any

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.dsl.source import Span

from .. import ir
from ..ir.declarations import Listing, Mode, Noun, Setting, Value, Zone
from ..ir.types import A_PLAYER, NUMBER, TRUTH, Type
from . import chains, descriptions, expressions
from .cursor import Cursor
from .reader import Reader, after_keyword
from .report import alone, body_of, value_of
from .statements import RESERVED
from .vocabulary import Scope, Vocabulary

MOST_SEATS = 8
_SEEN_BY: dict[str, Any] = {"public": "all", "private": "owner", "hidden": "nobody"}


class Schema(Reader):
    def declare_list(self, line: Line) -> None:
        name, is_open = self.report.cursor(line).whole(lambda c: (after_keyword(c).name(), c.take(", open")))
        key = name.casefold()
        is_closed = self.is_repeated(line, name) if self.is_game else key not in self.words.open_lists
        if self.words.lists.get(key) is None:
            self.words.lists.add(name, key)
            self.words.open_lists |= set() if self.is_game else {key}
        elif is_closed:
            message = f'there is already a list "{name}"' + (
                "" if self.is_game else ", and the game does not let sets add to it"
            )
            raise Mistake("duplicate", message, line.span)
        self.words.open_lists |= {key} if is_open else set()
        listing = self.words.declared.lists.setdefault(key, Listing(False))
        listing.is_open = key in self.words.open_lists
        for row in body_of(line):
            alone(row)
            for value, span in self.report.cursor(row, is_list=True).whole(_names):
                self._add_value(value, key, span)
                listing.values.append(value)

    def _add_value(self, name: str, list_name: str, span: Span) -> None:
        known = self.words.values.get(name)
        if known and known.name.casefold() != name.casefold():
            known = None
        if (
            known
            and list_name in known.lists
            and (self.is_game or known in [v for _, v in self.words.values.own.values()])
        ):
            raise Mistake("duplicate", f'"{name}" is already in this list', span)
        if name.casefold() in RESERVED:
            raise Mistake("reserved", f'"{name}" has a meaning of its own, so it cannot be in a list', span)
        add_value(self.words, name, list_name)

    def declare_zone(self, line: Line) -> None:
        zone = Zone(self.report.cursor(line).whole(lambda c: after_keyword(c).name()), line.span)
        self.words.zones.declare(zone.name, zone, line.span)
        self.game.zones.append(zone)
        for row in body_of(line):
            alone(row)
            c = self.report.cursor(row)
            if row.first_key in ("starts", "room"):
                self.later.append(partial(c.whole, self._zone_contents, zone))
            else:
                c.whole(self._zone_traits, zone)

    def _zone_traits(self, c: Cursor, zone: Zone) -> None:
        while c.at == 0 or c.take(","):
            trait = c.need_one_of(*_SEEN_BY, "in play", "holds the deck", "also called")
            if trait == "also called":
                name = c.name()
                self.words.zones.declare(name, zone, c.sentence.span)
                zone.other_names += (name,)
            zone.seen_by = _SEEN_BY.get(trait, zone.seen_by)
            zone.in_play |= trait == "in play"
            zone.holds_deck |= trait == "holds the deck"

    def _zone_contents(self, c: Cursor, zone: Zone) -> None:
        scope = player_scope(self.words)
        if c.take("starts with each"):
            zone.starts_with = descriptions.description(c, scope)
        else:
            c.need("room for")
            zone.room = (expressions.short_amount(c, scope), descriptions.description(c, scope))

    def declare_setting(self, line: Line) -> None:
        name = self.report.cursor(line).whole(lambda c: after_keyword(c).token("word", "a name").value)
        if name.casefold() in expressions.BUILT_IN_NAMES:
            self.report.useless("reserved", f'"{name}" has a meaning of its own, so no setting can have it', line.span)
        setting = self.report.cursor(value_of(line)).whole(self._setting, name)
        self.words.settings.declare(name, setting, line.span)
        self.game.settings.append(setting)

    def _setting(self, c: Cursor, name: str) -> Setting:
        if c.sees("number"):
            setting = Setting(name, NUMBER, c.number())
            if c.take(", from"):
                setting.least = c.number()
                setting.most = c.number() if c.take("to") else setting.most
            if not setting.least <= setting.default <= setting.most:
                raise c.complain("wrong-value", f"this is not from {setting.least} to {setting.most}", 0)
            return setting
        if len(c.keys) == 1:
            return Setting(name, TRUTH, c.need_one_of("yes", "no") == "yes")
        choices: list[str] = []
        while not choices or c.take("or"):
            choices.append(c.token("word", "a word").value)
            self._add_value(choices[-1], name.casefold(), c.span_from(c.at - 1))
        return Setting(name, Type("value", frozenset([name.casefold()])), choices[0], tuple(choices))

    def declare_mode(self, line: Line) -> None:
        mode = Mode(
            self.report.cursor(line).whole(lambda c: after_keyword(c).token("word", "a name").value), (1, 2), {}
        )
        self._add_value(mode.name, "mode", line.span)
        self.game.modes.append(mode)
        seen = set()
        for row in body_of(line) if line.colon or line.indented else ():
            with self.report.catching():
                name = self.report.cursor(row).whole(
                    lambda c: c.one_of("seats", "teams", "turn order") or c.need_from(self.words.settings)
                )
                c = self.report.cursor(value_of(row))
                if isinstance(name, Setting):
                    mode.settings[name.name] = c.whole(setting_value, name)
                elif name == "turn order":
                    mode.turn_order = c.whole(_teams, False)
                else:
                    mode.teams, name = c.whole(_teams, name == "seats"), "seats"
                if name in seen:
                    raise Mistake("duplicate", "this mode already says this", row.span)
                seen.add(name)
        if not all(1 <= seat <= len(mode.teams) for seat in mode.turn_order):
            raise Mistake("wrong-value", f"this mode's turn order can name seats 1 to {len(mode.teams)}", line.span)

    def declare_noun(self, line: Line) -> None:
        name = self.report.cursor(line).whole(lambda c: after_keyword(c).name())
        described = self.report.cursor(value_of(line)).whole(descriptions.description, player_scope(self.words))
        fits = chains.check_noun(name, described, line.span, self.report)
        noun = Noun(name, described.it.type.names, described if fits else None, span=line.span)
        self.words.nouns.declare(name, noun, line.span, plural=True)
        self.words.declared.nouns.append(noun)


def add_value(words: Vocabulary, name: str, list_name: str) -> None:
    """A word may be in several lists."""
    known = words.values.get(name)
    if known is None or known.name.casefold() != name.casefold():
        known = Value(name, frozenset())
    words.values.add(name, Value(known.name, known.lists | {list_name}), plural=True)


def player_scope(words: Vocabulary) -> Scope:
    return Scope(words, {"you": ir.Variable(A_PLAYER, "you", "you")})


def setting_value(c: Cursor, setting: Setting) -> Any:
    if setting.choices:
        chosen = c.need_one_of(*(choice.casefold() for choice in setting.choices))
        return next(choice for choice in setting.choices if choice.casefold() == chosen)
    if setting.type == TRUTH:
        return c.need_one_of("yes", "no") == "yes"
    number = c.number()
    if not setting.least <= number <= setting.most:
        raise c.complain("wrong-value", f"{setting.name} is from {setting.least} to {setting.most}", 0)
    return number


def _names(c: Cursor) -> list[tuple[str, Span]]:
    found: list[tuple[str, Span]] = []
    while not found or (c.take(",") and not c.done):
        start = c.at
        found.append((c.name(), c.span_from(start)))
    return found


def _teams(c: Cursor, counted: bool) -> tuple[int, ...]:
    numbers = [c.number()]
    while not counted and c.take(","):
        numbers.append(c.number())
    seats = numbers[0] if counted else len(numbers)
    if not 1 <= seats <= MOST_SEATS:
        raise c.complain("wrong-value", f"a game has from 1 to {MOST_SEATS} seats", 0)
    return tuple(range(1, seats + 1) if counted else numbers)
