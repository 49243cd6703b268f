"""A game's words, read from the compiler's model of it."""

import re
from functools import cache
from unittest import mock

from cardlang import files, project
from cardlang.compiler import ir
from cardlang.compiler.check import program as checker
from cardlang.compiler.check.vocabulary import Vocabulary
from cardlang.compiler.model import ATTACHES, STAYS_IN_PLAY
from cardlang.compiler.types import PLAYER
from cardlang.dsl.source import Source

PLAYERS = frozenset([PLAYER])
SET_FILE = "generated.cards"
_SETS_OWN_MEMBERS = "type card:\n  status marked\n  number notches\n  stat heft: 1\n  trait hefty: self.heft > 1"


@cache
def _rules_of(game):
    """Without the shipped sets, which would take longer to check than the cards on trial."""
    return [source for source in files.shipped_sources(game) if not re.search(r'^set "', source.text, re.MULTILINE)]


def check_set(game, text):
    return project.check_sources([*_rules_of(game), Source(SET_FILE, SET_FILE, text)], add_shipped=False)


def _vocabulary(game, text):
    """A checked program does not keep its lists' values or its nouns, so they are caught as they are made."""
    made = []

    def make(*arguments):
        made.append(Vocabulary(*arguments))
        return made[-1]

    with mock.patch.object(checker, "Vocabulary", make):
        check_set(game, text).sound()
    return made[-1]


class Words:
    def __init__(self, name):
        self.name = name
        self.header = f'set "Generated" for {name}\n{_SETS_OWN_MEMBERS}'
        for open_list in sorted(_vocabulary(name, self.header).open_lists)[:1]:
            self.header += f"\nlist {open_list}: Novel"
        known = _vocabulary(name, self.header)
        self.game = known.game
        self.zones = self.game.zones
        self.types = [kind for key, kind in self.game.types.items() if key not in ("card", PLAYER)]
        self.cards = frozenset(kind.key for kind in self.types)
        self.anything = self.cards | PLAYERS
        self.staying = frozenset(kind.key for kind in self.types if kind.has(STAYS_IN_PLAY))
        self.attaching = frozenset(kind.key for kind in self.types if kind.has(ATTACHES))
        self.nouns = known.nouns.values()
        self.keywords = known.keywords.values()
        self.list_values = known.values.values()
        self.properties = known.properties.values()
        self.verbs = [(form, verb) for _, form, verb in known.all_verb_forms() if not verb.for_rules_only]
        self.events = [(form, event) for _, form, event in known.all_event_forms()]
        self.resources = self.values(self.game.resources.kinds) if self.game.resources else []
        # Each is the name and type of a card that is there only to be named, drawn and acted on.
        self.plain = [(f"Plain {kind.name}", kind) for kind in self.types]
        self.tokens = [(f"Minor {kind.name}", kind) for kind in self.types if kind.key in self.staying]
        name_gaps = [gap for keyword in self.keywords for gap in keyword.form.gaps if gap.type.kind == "card name"]
        self.made_to_fit = {gap: f"Fitting {at}" for at, gap in zip("ABCDEFGH", name_gaps, strict=False)}

    def values(self, *lists):
        return [value.name for value in self.list_values if value.lists.intersection(lists)]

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


words_of = cache(Words)
