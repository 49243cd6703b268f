"""Conditions."""

from .amounts import stat
from .constructs import ADJECTIVES, AMOUNTS, CONDITIONS, NAMED, need
from .phrases import forbidden
from .selections import description, group_name, place
from .vocabulary import PLAYERS


def _is(s, thing):
    return f"{thing.text} {'are' if thing.text == 'you' else 'is'}{s.maybe(' not', 0.4)}"


@CONDITIONS.add(6)
def comparison(s):
    return f"{stat(s) if s.chance(0.6) else AMOUNTS(s)} {s.one_of('==', '!=', '<', '<=', '>', '>=')} {AMOUNTS(s)}"


@CONDITIONS.add(nests=True)
def is_described(s):
    thing = NAMED(s, s.words.anything)
    return f"{_is(s, thing)} a {description(s, thing.kinds).text}"


@CONDITIONS.add(2)
def has_adjective(s):
    thing = NAMED(s, s.words.anything)
    return f"{_is(s, thing)} {ADJECTIVES(s, thing.kinds)}"


@CONDITIONS.add()
def on_a_side(s):
    return f"{_is(s, NAMED(s, s.words.anything))} {s.one_of('friendly', 'enemy', 'allied')}"


@CONDITIONS.add()
def identity(s):
    thing = NAMED(s, s.words.cards)
    return f"{_is(s, thing)} {'self' if s.has_self and thing.text != 'self' and thing.kinds & s.own else 'nothing'}"


@CONDITIONS.add(2)
def among(s):
    group = group_name(s, s.words.anything)
    return f"{_is(s, NAMED(s, group.kinds))} among {group.text}"


@CONDITIONS.add()
def in_a_zone(s):
    return f"{_is(s, NAMED(s, s.words.cards))} in {s.one_of('play', place(s))}"


@CONDITIONS.add()
def has_keyword(s):
    return f"{NAMED(s, s.words.cards).text} has {s.maybe('no ')}{s.pick(s.words.keywords).name}"


@CONDITIONS.add(2, nests=True)
def there_is(s):
    return f"there is {s.one_of('a', 'no')} {description(s, s.words.anything, 'anywhere').text}"


@CONDITIONS.add(nests=True)
def you_control(s):
    return f"you control {s.one_of('a', 'no')} {description(s, s.words.cards, sided=False).text}"


@CONDITIONS.add()
def active(s):
    return f"{_is(s, NAMED(s, PLAYERS))} active"


@CONDITIONS.add()
def phase_or_mode(s):
    which = s.one_of("phase", "phase", "mode")
    return f"{which} {s.one_of('==', '!=')} {s.pick(s.words.values(which))}"


@CONDITIONS.add(0.5)
def has_value(s):
    thing = NAMED(s, s.words.cards)
    field = s.pick(s.words.stats("value", thing.kinds))
    return f"{thing.text}.{field.name} {s.one_of('==', '!=')} {s.pick(s.words.values(*field.type.names))}"


@CONDITIONS.add(0.5)
def missing(s):
    thing = NAMED(s, s.words.cards)
    return f"{thing.text}.{s.pick(s.words.stats('value', thing.kinds)).name} is {s.maybe('not ')}missing"


@CONDITIONS.add(0.5)
def has_name(s):
    other = s.one_of(f'"{s.pick(s.words.plain)[0]}"', f"{NAMED(s, s.words.cards).text}.name")
    return f"{NAMED(s, s.words.cards).text}.name {s.one_of('==', '!=')} {other}"


@CONDITIONS.add()
def allowed(s):
    kinds, rest = forbidden(s, named_only=True)
    return f"{NAMED(s, kinds).text} {s.one_of('can', 'cannot')} {rest}"


@CONDITIONS.add(2, nests=True)
def joined(s):
    left, right = CONDITIONS(s), CONDITIONS(s)
    need(left != right)
    return f"({left}) {s.one_of('and', 'or')} ({right})"


@CONDITIONS.add(nests=True)
def negated(s):
    return f"not ({CONDITIONS(s)})"
