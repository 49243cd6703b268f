"""Declarations of the things in a game: lists, zones, settings, modes and nouns."""

from __future__ import annotations

from functools import partial
from typing import Any

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.dsl.source import Span

from ...ir.declarations import Listing, Mode, Noun, Setting, Value, Zone
from ...ir.types import NUMBER, TRUTH, Type
from ...phrases.index import meaning_of
from ...phrases.nodes import Node
from ...phrases.table import RESERVED
from ...phrases.table.values import BUILT_IN_NAMES
from ...phrases.tokens import Mismatch
from ...phrases.vocabulary import Vocabulary
from .. import chains
from ..meanings import meaning
from ..report import alone, body_of, value_of
from ..scope import Scope, of_a_player
from .reader import Reader

MOST_SEATS = 8


class Schema(Reader):
    def declare_list(self, line: Line) -> None:
        heading = self.heading(line)
        name, is_open = heading["name"], heading["is_open"]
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
            for value, span in self.read(row, "names", is_list=True)["name"]:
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
        zone = Zone(self.heading(line)["name"], line.span)
        self.words.zones.declare(zone.name, zone, line.span)
        self.game.zones.append(zone)
        for row in body_of(line):
            alone(row)
            if meaning_of(row, "zone contents"):
                self.later.append(partial(self._zone_contents, row, zone))
                continue
            for trait, _ in self.read(row, "zone traits")["trait"]:
                if name := trait["name"]:
                    self.words.zones.declare(name, zone, row.span)
                    zone.other_names += (name,)
                else:
                    setattr(zone, trait.meaning, trait.phrase.value)

    def _zone_contents(self, row: Line, zone: Zone) -> None:
        contents = self.report.read(row, "zone contents", of_a_player(self.words))
        if contents["count"]:
            zone.room = contents["count"], contents["description"]
        else:
            zone.starts_with = contents["description"]

    def declare_setting(self, line: Line) -> None:
        name = self.heading(line)["name"]
        if name.casefold() in BUILT_IN_NAMES:
            self.report.useless("reserved", f'"{name}" has a meaning of its own, so no setting can have it', line.span)
        setting = self._setting(self.read(value_of(line), "kind of setting"), name)
        self.words.settings.declare(name, setting, line.span)
        self.game.settings.append(setting)

    def _setting(self, node: Node, name: str) -> Setting:
        if choices := node["choice"]:
            for choice, span in choices:
                self._add_value(choice, name.casefold(), span)
            kind = Type("value", frozenset([name.casefold()]))
            return Setting(name, kind, choices[0][0], tuple(choice for choice, _ in choices))
        setting = Setting(name, NUMBER if node.meaning == "number" else TRUTH, node["default"])
        if limits := node["range"]:
            setting.least, setting.most = limits["least"], setting.most if limits["most"] is None else limits["most"]
        if not setting.least <= setting.default <= setting.most:
            raise Mistake("wrong-value", f"this is not from {setting.least} to {setting.most}", node.span_of("all"))
        return setting

    def declare_mode(self, line: Line) -> None:
        mode = Mode(self.heading(line)["name"], (1, 2), {})
        self._add_value(mode.name, "mode", line.span)
        self.game.modes.append(mode)
        seen = set()
        for row in body_of(line) if line.colon or line.indented else ():
            with self.report.catching():
                name, value = self.read(row, "line of a mode"), value_of(row)
                if isinstance(name, Setting):
                    mode.settings[name.name] = self.read(value, "value of a setting", name)
                elif name == "turn order":
                    mode.turn_order = self._seats(value, is_counted=False)
                else:
                    mode.teams, name = self._seats(value, is_counted=name == "seats"), "seats"
                if name in seen:
                    raise Mistake("duplicate", "this mode already says this", row.span)
                seen.add(name)
        if not all(1 <= seat <= len(mode.teams) for seat in mode.turn_order):
            raise Mistake("wrong-value", f"this mode's turn order can name seats 1 to {len(mode.teams)}", line.span)

    def _seats(self, value: Line, *, is_counted: bool) -> tuple[int, ...]:
        numbers = self.read(value, "number" if is_counted else "seats")
        if not 1 <= (numbers if is_counted else len(numbers)) <= MOST_SEATS:
            raise Mistake("wrong-value", f"a game has from 1 to {MOST_SEATS} seats", value.span)
        return tuple(range(1, numbers + 1) if is_counted else numbers)

    def declare_noun(self, line: Line) -> None:
        name = self.heading(line)["name"]
        described = self.report.read(value_of(line), "description", of_a_player(self.words))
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


@meaning
def value_of_a_setting(node: Node, scope: Scope, setting: Setting) -> Any:
    if setting.choices:
        value = node.read("choice", scope, setting.choices)
    else:
        value = node["truth" if setting.type == TRUTH else "number"]
    if value is None:
        raise Mismatch
    if setting.type == NUMBER and not setting.least <= value <= setting.most:
        raise node.refuse("wrong-value", f"{setting.name} is from {setting.least} to {setting.most}")
    return value
