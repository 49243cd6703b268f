"""What follows "has", "gets", "is" and "becomes", and how long it lasts."""

from .constructs import AMOUNTS, DURATIONS, GIFTS, IDENTITIES, TALLIES, need
from .phrases import cost, event, keyword, short_amount
from .selections import without_it
from .vocabulary import PLAYERS


def _changeable(s, kinds):
    return s.pick(s.words.stats("number", kinds, "field", "stat", "pool")).name.lower()


@GIFTS.add(4)
def bonus(s, kinds):
    return f"{s.one_of('+', '+', '-')}{short_amount(s)} {_changeable(s, kinds)}"


@GIFTS.add()
def bonus_for_each(s, kinds):
    return f"{s.one_of('+', '-')}{s.number()} {_changeable(s, kinds)} for each {TALLIES(s.reading())}"


@GIFTS.add()
def base_value(s, kinds):
    return f"base {_changeable(s, kinds)} {AMOUNTS(s.reading())}"


@GIFTS.add(0.4)
def base_cost(s, kinds):
    stat = s.pick(stat for stat in s.words.stats("number", kinds, "field") if stat.is_cost)
    return f"base {stat.name.lower()} {s.one_of(cost(s), 'generic(self.cost)') if s.has_self else cost(s)}"


@GIFTS.add()
def swapped(s, kinds):
    fields = s.words.stats("number", kinds, "field")
    one = s.pick(fields)
    other = s.pick(stat for stat in fields if stat.name != one.name)
    return f"{one.name.lower()} and {other.name.lower()} swapped"


@GIFTS.add(2)
def given_keyword(s, kinds):
    need(kinds - PLAYERS)
    return keyword(s, kinds)


def gifts(s, kinds):
    return s.one_of(" and ", ", ").join(GIFTS(s, kinds) for _ in range(s.one_of(1, 1, 1, 2)))


@IDENTITIES.add()
def listed_value(s, kinds):
    """The words, and whether the card stays what it was as well."""
    stat = s.pick(stat for stat in s.words.stats("value", kinds, "field") if stat.key in stat.type.names)
    return s.pick(s.words.values(stat.key)), stat.type.many and s.chance(0.5)


@IDENTITIES.add()
def gained_type(s, kinds):
    need(kinds - PLAYERS)
    kind = s.pick(sorted(s.words.staying))
    return f"a {kind}" + (f" with {gifts(s, frozenset([kind]))}" if s.chance(0.6) else ""), True


@DURATIONS.add(3)
def fixed(s):
    return s.one_of("until end of turn", "this turn", "until your next turn", "until the end of your next turn")


@DURATIONS.add(0.7)
def for_good(s):
    return "for the rest of the game"


@DURATIONS.add(1.2)
def until_an_event(s):
    later = s.but(things=without_it(s.things), numbers=(), depth=min(s.depth, 1))
    return f"until {event(later, lambda heard: heard.key != 'loses')[0]}"


@DURATIONS.add(0.5)
def whichever_is_first(s):
    return f"{fixed(s)} or {until_an_event(s)}"


def perhaps_for_a_while(s, probability=0.6):
    return f" {DURATIONS(s)}" if s.chance(probability) else ""
