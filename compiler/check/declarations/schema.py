"""Declarations of the things in a game: lists, zones, settings, modes and nouns."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line
from cardlang.dsl.source import Span

from ...ir.declarations import Listing, Noun, Value, Zone
from ...ir.rules import Mode, Setting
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
from ..values.list_values import zone_name
from .reader import Reader

MOST_SEATS = 12
MAX_IN_A_RANGE = 500


class Schema(Reader):
    _has_seats = False

    @cached_property
    def usual_mode(self) -> Mode:
        return Mode("standard", (1, 2), {})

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
        listing.is_ordered |= heading["is_ordered"]
        listing.is_open = key in self.words.open_lists
        for row in body_of(line):
            alone(row)
            for values, span in self.read(row, "names", is_list=True)["name"]:
                for value in values:
                    if not value.isdigit():
                        self._add_value(value, key, span)
                    elif value in self.words.listed(key):
                        raise Mistake("duplicate", f'"{value}" is already in this list', span)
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
        heading = self.heading(line)
        zones = self._zones_for_a_list(heading, line) or [Zone(name, line.span) for name, _ in heading["name"]]
        for zone in zones:
            self.words.zones.declare(zone.name, zone, line.span)
            self.game.zones.append(zone)
            for row in body_of(line):
                alone(row)
                if meaning_of(row, "zone contents"):
                    self.later.append(partial(self._zone_contents, row, zone))
                    continue
                for trait, _ in self.read(row, "zone traits")["trait"]:
                    self._zone_trait(trait, row, zone, bool(heading["kind"]))
            self._check_zone(zone)

    def _zones_for_a_list(self, heading: Node, line: Line) -> list[Zone]:
        if not (kind := heading["kind"]):
            return []
        name, where = self.words.lists.get(heading["list"]), heading.span_of("list")
        if name is None or not self.words.listed(name):
            hint = did_you_mean(heading["list"], self.words.lists.names())
            raise Mistake("unknown-word", f'there is no list "{heading["list"]}"', where, hint)
        if name in self.words.open_lists:
            raise Mistake("contradiction", "sets can add to this list, and their values would have no zone", where)
        self.words.zone_kinds.add(kind, kind.casefold(), plural=True)
        return [Zone(zone_name(kind, value), line.span, kind=kind.casefold()) for value in self.words.listed(name)]

    def _zone_trait(self, trait: Node, row: Line, zone: Zone, is_for_a_list: bool) -> None:
        if name := trait["name"]:
            self.words.zones.declare(name, zone, row.span)
            zone.other_names += (name,)
        elif kind := trait["kind"]:
            if zone.kind not in ("", kind.casefold()) and is_for_a_list:
                raise Mistake("contradiction", f"this is already a kind of {zone.kind}", row.span)
            zone.kind = kind.casefold()
            self.words.zone_kinds.add(kind, zone.kind, plural=True)
        else:
            setattr(zone, trait.meaning, trait.phrase.value)

    def _check_zone(self, zone: Zone) -> None:
        others = [other for other in self.game.zones if other is not zone]
        if zone.is_shared and not zone.in_play and zone.seen_by in ("owner", "others"):
            raise Mistake("contradiction", "a shared zone is no player's own", zone.span, 'write "public" or "hidden"')
        if zone.holds_deck and any(one.holds_deck and one.is_shared == zone.is_shared for one in others):
            self.report.useless("duplicate", "another zone already holds this deck", zone.span)
        for other in (other for other in others if zone.kind and other.kind == zone.kind):
            if (other.is_shared, other.in_play, other.seen_by) != (zone.is_shared, zone.in_play, zone.seen_by):
                message = (
                    f"zones of one kind must be shared, seen and in play alike, and this differs from {other.name}"
                )
                raise Mistake("contradiction", message, zone.span)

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
        mode = replace(self.usual_mode, name=self.heading(line)["name"], settings={})
        self._add_value(mode.name, "mode", line.span)
        self.game.modes.append(mode)
        seen = set()
        for row in body_of(line) if line.colon or line.indented else ():
            with self.report.catching():
                name, value = self.read(row, "line of a mode"), value_of(row)
                if isinstance(name, Setting):
                    mode.settings[name.name] = self.read(value, "value of a setting", name)
                elif name == "turn order":
                    mode.turn_order = self._seats(value)
                elif name == "teams":
                    mode.teams, mode.seats, name = self._seats(value), (), "seats"
                else:
                    self._count_seats(value, mode)
                if name in seen:
                    hint = '"teams" says how many seats there are: give each number a mode' if name == "seats" else None
                    raise Mistake("duplicate", "this mode already says this", row.span, hint)
                seen.add(name)
        if mode.turn_order and mode.seats:
            raise Mistake("contradiction", "a turn order needs a fixed number of seats", line.span)
        if not all(1 <= seat <= len(mode.teams) for seat in mode.turn_order):
            raise Mistake("wrong-value", f"this mode's turn order can name seats 1 to {len(mode.teams)}", line.span)

    def declare_seats(self, line: Line) -> None:
        """For every mode that does not say."""
        if self.heading(line) and self._has_seats:
            raise Mistake("duplicate", "this game already says how many seats it has", line.span)
        self._has_seats = True
        self._count_seats(value_of(line), self.usual_mode)

    def _count_seats(self, value: Line, mode: Mode) -> None:
        counts = self.read(value, "number of seats")
        least = counts["least"]
        most, usual = (least if counts[name] is None else counts[name] for name in ("most", "usual"))
        if not (1 <= least <= MOST_SEATS and most <= MOST_SEATS):
            raise Mistake("wrong-value", f"a game has from 1 to {MOST_SEATS} seats", value.span)
        if not least <= usual <= most:
            raise Mistake("wrong-value", f"there is no such number of seats from {least} to {most}", value.span)
        mode.teams, mode.seats = tuple(range(1, usual + 1)), tuple(range(least, most + 1)) if most > least else ()

    def _seats(self, value: Line) -> tuple[int, ...]:
        numbers: tuple[int, ...] = self.read(value, "seats")
        if len(numbers) > MOST_SEATS:
            raise Mistake("wrong-value", f"a game has from 1 to {MOST_SEATS} seats", value.span)
        return numbers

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


@meaning
def listed_names(node: Node, scope: Scope) -> list[str]:
    if name := node["name"]:
        return [name]
    least, most = node["least"], node["most"]
    if most is not None and not 0 <= most - least < MAX_IN_A_RANGE:
        raise node.refuse("wrong-value", f"a range goes upwards, and has {MAX_IN_A_RANGE} numbers at most")
    return [str(number) for number in range(least, (least if most is None else most) + 1)]


@meaning
def numbered_name(node: Node, scope: Scope) -> str:
    name, number = node["name"], node["number"]
    return str(name) if number is None else f"{name} {number}"


@meaning
def name_of_a_value(node: Node, scope: Scope) -> str:
    return str(node["value"].name)
