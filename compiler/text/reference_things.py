"""The parts of the reference about what there is: card types, stats, zones, lists, settings and the like."""

from __future__ import annotations

from cardlang.runtime.for_compiler import POOL, TABLE, in_words

from .. import english, ir
from ..ir.declarations import (
    ATTACHES,
    HAS_AN_EFFECT,
    STAYS_IN_PLAY,
    Card,
    CardType,
    Declarations,
    Field,
    Game,
    Property,
)
from ..ir.rules import Setting
from ..ir.types import NUMBER, PLAYER, TRUTH, UNTYPED
from .markdown import code, codes, item, paragraph, section, table, text
from .prose import Prose
from .terms import Terms

_TRAITS = {STAYS_IN_PLAY: "stays in play", HAS_AN_EFFECT: "can have an `effect:`", ATTACHES: "attaches to its `bearer`"}
_SEEN_BY = {"all": "Everyone", "owner": "Its player", "others": "The other players", "nobody": "Nobody"}
_BUILT_IN = {"host": "what it is attached to", "turns": "how many turns this player has begun"}


def card_types(game: Game) -> list[str]:
    return [_card_type(kind, game.types["card"]) for kind in game.types.values() if kind.key != PLAYER]


def _card_type(kind: CardType, any_card: CardType) -> str:
    is_general = kind is any_card
    facts = [f"is a kind of {text(kind.parent.name)}"] if kind.parent and kind.parent is not any_card else []
    facts += [words for trait, words in _TRAITS.items() if kind.has(trait)]
    facts += [] if kind.most_abilities is None else [f"has at most {kind.most_abilities} abilities"]
    fields = [spec for key, spec in kind.all_fields.items() if is_general or any_card.fields.get(key) is not spec]
    rows = [(code(spec.property.name.lower()), _needed(spec), _holds(spec)) for spec in fields]
    opening = "" if is_general else "Starts with " + code(f'{kind.name.lower()} "Name":') + "."
    opening += f" {'A card' if is_general else 'It'} {english.listed(facts)}." if facts else ""
    title = "Every card" if is_general else text(english.capitalised(kind.name))
    return section(3, title, paragraph(opening), table(("Field", "Needed", "Holds"), rows))


def _needed(spec: Field) -> str:
    if spec.optional:
        return "no"
    excuses = english.listed([code(excuse.name.lower()) for excuse in spec.optional_for], "or")
    return f"unless {excuses}" if excuses else "yes"


def _holds(spec: Field) -> str:
    held = spec.property.type
    if spec.property.is_cost:
        words = "A cost in resources"
    elif held == NUMBER:
        words = "A number" + _range(spec.least, spec.most)
    elif held.kind == "value":
        names = english.listed([code(name) for name in sorted(held.names)], "or")
        words = f"{'One or more' if held.many else 'One'} of the list {names}"
    elif held.kind == "text":
        words = "Text like " + code(f'"{spec.pattern}"') if spec.pattern else "Text"
    else:
        words = "`yes` or `no`" if held == TRUTH else "A description"
    notes = {
        f"{spec.default} if left out": spec.default is not None,
        "those in the cost if left out": spec.follows_cost,
        "used once in its set": spec.unique,
        "part of the name": spec.part_of_name,
    }
    return "; ".join([words, *(note for note, applies in notes.items() if applies)])


def _range(least: int | None, most: int | None) -> str:
    if least is None:
        return "" if most is None else f" up to {most}"
    return f" from {least}" + ("" if most is None else f" to {most}")


def stats(game: Game, declared: Declarations, level: int) -> list[str]:
    by_holders: dict[str, list[tuple[str, ...]]] = {}
    for stat in sorted(declared.properties, key=lambda stat: stat.span is None):
        # A field that is no number is only ever printed, and a maximum is listed with its pool.
        is_listed_elsewhere = stat.storage == "keyword" or stat.is_maximum or stat.counts or stat.is_type
        if not is_listed_elsewhere and (stat.storage != "field" or stat.type == NUMBER):
            by_holders.setdefault(_holders(game, stat), []).append(_stat(stat))
    heading = ("Name", "Kind", "Changed by", "Notes")
    return [section(level, f"Of {holders}", table(heading, rows)) for holders, rows in by_holders.items()]


def _holders(game: Game, stat: Property) -> str:
    if UNTYPED in stat.holders:
        return "every card" + (" and player" if PLAYER in stat.holders else "")
    if TABLE in stat.holders:
        return "the game"
    kinds = [kind for key, kind in game.types.items() if key in stat.holders]
    return text(english.with_article(english.listed([k.name for k in kinds if k.parent not in kinds], "or")))


def _stat(stat: Property) -> tuple[str, ...]:
    name = stat.name if stat.key.startswith(POOL) else stat.name.lower()
    names, bonus, assignment = [name, *filter(None, [stat.opposite])], code(f"has +1 {name}"), "`=`, `+=`, `-=`"
    note = _formula(stat)
    if stat.maximum:
        kind, change = "pool", assignment
        note = f"at most {code(f'max_{name}')} ({_formula(stat.maximum)}), which {bonus} raises"
    elif stat.storage != "mark" and stat.type == TRUTH:
        kind, change, note = "trait", code(f"is {name}"), _trait(stat)
    elif stat.storage != "mark":
        kind, change, note = "stat", bonus, note if stat.storage == "field" else f"{note}, before bonuses"
    elif stat.type == TRUTH:
        kind, change = "status", code(f"becomes {name}")
    elif stat.type == NUMBER:
        kind, change, note = "total", assignment, "unspent" if stat.key.startswith(POOL) else f"starts at {note or 0}"
    else:
        kind, change, note = "link" if stat.type.kind == "thing" else "value", "`=`", text(f"holds {stat.type}")
    notes = [note if stat.span else _BUILT_IN.get(stat.key, note)]
    notes += ["cleared as the turn ends"] if stat.for_one_turn else []
    notes += ["cleared as the round ends"] if stat.for_one_round else []
    notes += [f"{_formula(other)} for {other.subject.type}" for other in stat.elsewhere if other.subject]
    notes += ["shared by the team"] if stat.shared else []
    return codes(names), kind, change, english.capitalised("; ".join(filter(None, notes)))


def _trait(stat: Property) -> str:
    if isinstance(stat.formula, ir.Constant):
        return f"{'true' if stat.formula.value else 'false'} unless an ability changes it"
    return f"true if {_formula(stat)}"


def _formula(stat: Property) -> str:
    if stat.storage == "field":
        return "as printed"
    if stat.formula is None or stat.subject is None:
        return ""
    terms = Terms()
    terms.spoken[stat.subject] = "this player" if stat.holders == {PLAYER} else "it"
    # In a formula "you" is the holder's controller, and a player is their own.
    return text(terms.say(stat.formula).replace("this player's controller", "this player"))


def lists(game: Game, declared: Declarations) -> str:
    items = []
    for name, listing in declared.lists.items():
        notes = ["Costs are paid in these."] if game.resources and game.resources.kinds == name else []
        notes += ["These are in order, and count as amounts."] if listing.is_ordered else []
        if listing.is_open and declared is game.declared:
            notes.append(f"A set adds to it with {code(f'list {name}: VALUE')}.")
        items.append(item(" ".join([f"{code(name)}: {text(', '.join(listing.values))}.", *notes])))
    return "\n".join(items)


def nouns(declared: Declarations) -> str:
    meanings = [(noun.name, Terms().described(noun.definition)) for noun in declared.nouns if noun.definition]
    return "\n".join(item(f"{code(name)}: {text(english.with_article(meaning))}") for name, meaning in meanings)


def tokens(declared: Declarations) -> str:
    return "\n".join(_token(card) for card in declared.cards if card.is_token)


def _token(card: Card) -> str:
    printed = [english.with_article(card.type.name)]
    for key, spec in card.type.all_fields.items():
        value = card.fields.get(key)
        if value is not None and value != () and spec.property.type.kind not in ("text", "description"):
            printed.append(f"{spec.property.words} {' and '.join(value) if type(value) is tuple else _value(value)}")
    sentences = " ".join([", ".join(printed) + ".", *Prose().card(card)])
    return item(code(f'"{card.name}"') + f": {text(sentences)}")


def zones(game: Game) -> str:
    terms, rows = Terms(), []
    for zone in game.zones:
        notes = ["shared"] * zone.is_shared + ["in play"] * zone.in_play
        notes += [f"a kind of {zone.kind}"] if zone.kind else []
        notes += ["holds the deck"] if zone.holds_deck else []
        notes += [f"starts with each {terms.described(zone.starts_with)}"] if zone.starts_with else []
        if zone.room:
            notes.append(f"room for {terms.say(zone.room[0])} {terms.described(zone.room[1], many=True)}")
        noted = text(english.capitalised("; ".join(notes)))
        rows.append((code(zone.name), codes(zone.other_names), _SEEN_BY[zone.seen_by], noted))
    return table(("Zone", "Also called", "Seen by", "Notes"), rows)


def settings(game: Game) -> str:
    rows = [(code(setting.name), code(_value(setting.default)), _choices(setting)) for setting in game.settings]
    return table(("Setting", "Default", "May be"), rows)


def _choices(setting: Setting) -> str:
    if setting.type == NUMBER:
        return "A number" + _range(setting.least, None if setting.most == Setting.most else setting.most)
    return english.listed([code(choice) for choice in setting.choices or ("yes", "no")], "or")


def _value(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else in_words(value)


def modes(game: Game) -> str:
    rows = []
    for mode in game.modes:
        sides: dict[int, list[str]] = {}
        for seat, team in enumerate(mode.teams, start=1):
            sides.setdefault(team, []).append(str(seat))
        counts = f"{mode.seats[0]} to {mode.seats[-1]}, usually {len(mode.teams)}" if mode.seats else ""
        rows.append(
            (
                code(mode.name) + (" (default)" if mode is game.modes[0] else ""),
                counts or " against ".join(map(english.listed, sides.values())),
                "Round the table" if counts else ", ".join(map(str, mode.turn_order or range(1, len(mode.teams) + 1))),
                codes(f"{name}: {_value(value)}" for name, value in mode.settings.items()),
            )
        )
    return table(("Mode", "Seats", "Order of turns", "Settings"), rows)
