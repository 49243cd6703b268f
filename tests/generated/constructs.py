"""The lists that constructs are drawn from, and the scope that they are written in.

A construct is a function from a `Scope` to source text, added to one of the lists:

    @STATEMENTS.add(weight=2, nests=True)
    def repeat(s):
        return heading(f"repeat {s.number()} times", block(s))

Where a game or a scope has no place for it, it raises `Unfit` (as `need`, and `s.pick` of nothing, do), and another
is drawn.
"""

from dataclasses import dataclass, field, replace
from random import Random
from textwrap import indent
from typing import NamedTuple

from .vocabulary import Words


class Unfit(Exception):
    """This construct cannot stand here."""


def need(condition):
    if not condition:
        raise Unfit


def heading(head, *bodies):
    return "\n".join([f"{head}:", *(indent(body, "  ") for body in bodies)])


class Thing(NamedTuple):
    """A way to speak of a card or player, or of several, and the types that it may have."""

    text: str
    kinds: frozenset
    many: bool = False


class Part(NamedTuple):
    """A construct as it was written, kept to measure coverage and to shrink by."""

    family: "Constructs"
    name: str
    text: str


@dataclass
class Draft:
    """What all the scopes of one card share."""

    name: str
    parts: list = field(default_factory=list)
    declarations: list = field(default_factory=list)
    names_made: int = 0


@dataclass
class Scope:
    rng: Random
    words: Words
    draft: Draft
    own: frozenset  # the types that `self` may have
    things: tuple = ()
    numbers: tuple = ()
    variables: tuple = ()  # the numbers that may be assigned to
    card_names: tuple = ()  # names that each hold a card's name
    values: tuple = ()  # pairs of a name that holds a value, and that value's list
    payable: tuple = ()  # the card's costs that may or may not have been paid
    tested: Thing | None = None  # `it`, under `where`
    has_self: bool = True
    may_choose: bool = False
    may_target: bool = False
    may_stop: bool = True
    may_cancel: bool = False
    has_actor: bool = False  # `their` means someone
    depth: int = 4  # how much further constructs may nest

    def but(self, **changes):
        return replace(self, **changes)

    def knowing(self, *things):
        return self.but(things=(*self.things, *things))

    def without_names(self):
        return self.but(things=(), numbers=(), variables=(), card_names=(), values=(), tested=None, has_actor=False)

    def reading(self):
        """For amounts and conditions, which choose nothing, and which must fit in a sentence."""
        return self.but(may_choose=False, may_target=False, depth=min(self.depth, 2))

    def pick(self, options):
        options = list(options)
        need(options)
        return self.rng.choice(options)

    def one_of(self, *options):
        return self.pick(options)

    def chance(self, probability):
        return self.rng.random() < probability

    def maybe(self, text, probability=0.5):
        return text if self.chance(probability) else ""

    def number(self):
        return self.one_of(1, 1, 1, 2, 2, 2, 3, 4)

    def own_word(self, suffix):
        """A word for a declaration, which no other card of the set uses."""
        return self.fresh(f"{self.draft.name.split()[-1]}{suffix}")

    def fresh(self, stem):
        self.draft.names_made += 1
        return f"{stem}{chr(ord('a') + self.draft.names_made % 26) * (1 + self.draft.names_made // 26)}"


class Constructs:
    """A list of constructs. Calling it writes one. `simplest` is what the shrinker tries in a construct's place."""

    def __init__(self, name, *simplest):
        self.name, self.simplest, self.entries = name, simplest, []
        FAMILIES.append(self)

    def add(self, weight=1, nests=False):
        """One that `nests` is left out once the depth is used up."""

        def register(write):
            self.entries.append((write, weight, nests))
            return write

        return register

    def __call__(self, s, *arguments, **options):
        entries = [entry for entry in self.entries if s.depth > 0 or not entry[2]]
        parts, declarations = s.draft.parts, s.draft.declarations
        parts_before, declarations_before = len(parts), len(declarations)
        while entries:
            [entry] = s.rng.choices(entries, [weight for _, weight, _ in entries])
            write, _, nests = entry
            try:
                written = write(s.but(depth=s.depth - 1) if nests else s, *arguments, **options)
            except Unfit:
                entries.remove(entry)
                del parts[parts_before:], declarations[declarations_before:]
            else:
                parts.append(Part(self, write.__name__, written if isinstance(written, str) else written[0]))
                return written
        raise Unfit


FAMILIES = []
AMOUNTS = Constructs("amount", "2")
CONDITIONS = Constructs("condition", "you are active", "turn > 1")
NAMED = Constructs("named thing", "self", "you")
NOUNS = Constructs("noun")
ADJECTIVES = Constructs("adjective", "")
TAILS = Constructs("tail", "")
SELECTORS = Constructs("selector", "self", "you", "each card")
GIFTS = Constructs("gift")
IDENTITIES = Constructs("identity")
DURATIONS = Constructs("duration", "this turn")
TALLIES = Constructs("tally", "card")
COSTS = Constructs("cost", "draw 1 card")
TERMS = Constructs("term")
RULES = Constructs("rule")
STATEMENTS = Constructs("statement", "draw 1 card")
BINDINGS = Constructs("binding")
CLAUSES = Constructs("clause", "")
ABILITIES = Constructs("ability")
