"""A game's words, read from the compiler's model of it."""

import re
from functools import cache

from cardlang import files, project
from cardlang.compiler import ir
from cardlang.compiler.ir.declarations import ATTACHES, STAYS_IN_PLAY, Noun
from cardlang.compiler.ir.types import PLAYER
from cardlang.dsl.source import Source

PLAYERS = frozenset([PLAYER])
SET_FILE = "generated.cards"
_SETS_OWN_WORDS = """\
type card:
  status marked
  number notches
  stat heft: 1
  trait hefty: self.heft > 1
keyword Stout:
  self has +1 heft
counter "charge"
counter "growth":
  self has +1 heft and Stout"""
_DECK_RULES = re.compile(r"^deck rules:.*\n(?:(?: .*)?\n)*", re.MULTILINE)


@cache
def rules_of(game):
    """Without the shipped sets, which are slow to check, or the deck rules, which allow too few copies of a card."""
    sources = [source for source in files.shipped_sources(game) if not re.search(r'^set "', source.text, re.MULTILINE)]
    return [Source(source.path, source.name, _DECK_RULES.sub(_blank_lines, source.text)) for source in sources]


def _blank_lines(match):
    return "\n" * match[0].count("\n")


def check_set(game, text):
    return project.check_sources([*rules_of(game), Source(SET_FILE, SET_FILE, text)], add_shipped=False)


def _program(game, text):
    return check_set(game, text).sound().builds[0].program


def _lists(program):
    lists = {"phase": list(dict.fromkeys(routine.name for routine in program.game.turn))}
    lists["mode"] = [mode.name for mode in program.game.modes]
    for declared in program.declarations:
        for name, listing in declared.lists.items():
            lists[name] = lists.get(name, []) + listing.values
    return lists


def _takes_a_card(gap):
    return gap.type.kind == "thing" and gap.description is not None


class Words:
    def __init__(self, name):
        self.name = name
        self.header = f'set "Generated" for {name}\n{_SETS_OWN_WORDS}'
        lists = _program(name, self.header).game.declared.lists
        for open_list in sorted(key for key, listing in lists.items() if listing.is_open)[:1]:
            self.header += f"\nlist {open_list}: Novel"
        program = _program(name, self.header)
        declarations = program.declarations
        self.game = program.game
        self.zones = self.game.zones
        self.types = [kind for key, kind in self.game.types.items() if key not in ("card", PLAYER)]
        self.cards = frozenset(kind.key for kind in self.types)
        self.anything = self.cards | PLAYERS
        self.staying = frozenset(kind.key for kind in self.types if kind.has(STAYS_IN_PLAY))
        self.attaching = frozenset(kind.key for kind in self.types if kind.has(ATTACHES))
        self.nouns = [Noun("card", self.cards), Noun(PLAYER, PLAYERS)]
        for kind in self.types:
            self.nouns.append(Noun(kind.name, frozenset(other.key for other in self.types if kind in other.lineage)))
        self.nouns += [noun for declared in declarations for noun in declared.nouns]
        self.keywords = [keyword for declared in declarations for keyword in declared.keywords]
        self.counters = [counter.name for declared in declarations for counter in declared.counters]
        self.lists = _lists(program)
        properties = [stat for declared in declarations for stat in declared.properties]
        self.properties = [stat for stat in properties if stat.storage != "keyword" and not stat.counts]
        verbs = [verb for declared in declarations for verb in declared.verbs if not verb.for_rules_only]
        self.verbs = [(form, verb) for verb in verbs for form in verb.forms]
        # The gaps of verbs that act on a card, where "its owner" means someone.
        self.beside_a_card = {gap for verb in verbs if any(map(_takes_a_card, verb.gaps)) for gap in verb.gaps}
        self.events = [(form, event) for declared in declarations for event in declared.events for form in event.forms]
        self.resources = self.values(self.game.resources.kinds) if self.game.resources else []
        # Each is the name and type of a card that is there only to be named, drawn and acted on.
        self.plain = [(f"Plain {kind.name}", kind) for kind in self.types]
        self.tokens = [(f"Minor {kind.name}", kind) for kind in self.types if kind.key in self.staying]
        name_gaps = [gap for keyword in self.keywords for gap in keyword.form.gaps if gap.type.kind == "card name"]
        self.made_to_fit = {gap: f"Fitting {at}" for at, gap in zip("ABCDEFGH", name_gaps, strict=False)}

    def values(self, *lists):
        return [value for name in sorted(lists) for value in self.lists.get(name, ())]

    def stats(self, kind, holders, *storages):
        """The properties with values of this kind that some of `holders` have."""
        found = [stat for stat in self.properties if stat.type.kind == kind and stat.holders & holders]
        return [stat for stat in found if not storages or stat.storage in storages]


def zone_of(gap):
    """Where a gap looks for cards: "play", "anywhere" or "implied", which is a zone of the verb's own choosing."""
    place = gap.description.place if gap.description else None
    if not isinstance(place, ir.Place):
        return "play"
    return "anywhere" if place.whose == "anywhere" else "implied"


def is_for_any_players_zone(gap):
    place = gap.description.place if gap.description else None
    return isinstance(place, ir.Place) and place.whose == "anyone" and place.zone and not place.zone.in_play


words_of = cache(Words)
