"""Conditions."""

from .amounts import stat
from .constructs import ADJECTIVES, AMOUNTS, CONDITIONS, NAMED, need
from .phrases import forbidden
from .selections import card_name, counter, description, group_name, place, value
from .vocabulary import PLAYERS


def _is(s, thing):
    return f"{thing.text} {'are' if thing.text == 'you' else 'is'}{s.maybe(' not', 0.4)}"


def _compares(s, field):
    return s.one_of("is", "is not") if field.type.many else s.one_of("==", "!=")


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
    return f"{thing.text}.{field.name} {_compares(s, field)} {value(s, field.type.names)}"


@CONDITIONS.add(0.5)
def missing(s):
    thing = NAMED(s, s.words.cards)
    return f"{thing.text}.{s.pick(s.words.stats('value', thing.kinds)).name} is {s.maybe('not ')}missing"


@CONDITIONS.add(0.5)
def has_name(s):
    other = s.one_of(card_name(s), f"{NAMED(s, s.words.cards).text}.name")
    return f"{NAMED(s, s.words.cards).text}.name {s.one_of('==', '!=')} {other}"


@CONDITIONS.add()
def allowed(s):
    kinds, rest = forbidden(s, named_only=True)
    return f"{NAMED(s, kinds).text} {s.one_of('can', 'cannot')} {rest}"


@CONDITIONS.add()
def has_counter(s):
    return f"{NAMED(s, s.words.anything).text} has {s.one_of('a', 'no')} {counter(s)} counter"


@CONDITIONS.add()
def shares(s):
    thing = NAMED(s, s.words.cards)
    field = s.pick(s.words.stats("value", thing.kinds))
    return f"{thing.text} shares a {field.name} with {NAMED(s, field.holders).text}"


@CONDITIONS.add()
def was_played(s):
    origin = f" from {s.one_of('your', 'enemy', 'any')} {s.pick(z for z in s.words.zones if not z.in_play).name}"
    return f"{NAMED(s, s.words.cards).text} was {s.maybe('not ', 0.3)}played{s.maybe(origin)}"


@CONDITIONS.add(20)
def was_paid(s):
    need(s.has_self)
    return f"{s.pick(s.payable)} was {s.maybe('not ', 0.3)}paid"


@CONDITIONS.add(8)
def is_the_chosen_value(s):
    name, its_list = s.pick(s.values)
    field = s.pick(stat for stat in s.words.stats("value", s.words.cards) if its_list in stat.type.names)
    return f"{NAMED(s, field.holders).text}.{field.name} {_compares(s, field)} {name}"


@CONDITIONS.add(2, nests=True)
def joined(s):
    left, right = CONDITIONS(s), CONDITIONS(s)
    need(left != right)
    return f"({left}) {s.one_of('and', 'or')} ({right})"


@CONDITIONS.add(nests=True)
def negated(s):
    return f"not ({CONDITIONS(s)})"
