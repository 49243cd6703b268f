"""Amounts, and what can be counted."""

from .constructs import AMOUNTS, NAMED, TALLIES
from .phrases import event, short_amount
from .selections import counter, description, group_name


@AMOUNTS.add(14)
def literal(s):
    return str(s.number())


@AMOUNTS.add(0.5)
def extreme(s):
    return s.one_of("0", "0", "7", "12", "999999999")


@AMOUNTS.add(8)
def named_number(s):
    return s.pick(s.numbers)


@AMOUNTS.add(4)
def stat(s):
    thing = NAMED(s, s.words.anything)
    return f"{thing.text}.{s.pick(s.words.stats('number', thing.kinds)).name.lower()}"


@AMOUNTS.add(0.5)
def printed(s):
    thing = NAMED(s, s.words.cards)
    stats = [stat for stat in s.words.stats("number", thing.kinds) if (stat.maximum or stat).storage == "field"]
    return f"{thing.text}.printed_{s.pick(stats).name.lower()}"


@AMOUNTS.add(0.5)
def maximum(s):
    thing = NAMED(s, s.words.anything)
    return f"{thing.text}.max_{s.pick(s.words.stats('number', thing.kinds, 'pool')).name.lower()}"


@AMOUNTS.add(0.5)
def turn(s):
    return s.one_of("turn", "you.turns")


@AMOUNTS.add(2, nests=True)
def arithmetic(s):
    return f"{short_amount(s)} {s.one_of('+', '-', '*')} {short_amount(s)}"


@AMOUNTS.add(0.7, nests=True)
def bounded(s):
    return f"{s.one_of('min', 'max')}({AMOUNTS(s)}, {AMOUNTS(s)})"


@AMOUNTS.add(0.7, nests=True)
def half(s):
    return f"{s.one_of('half_up', 'half_down')}({AMOUNTS(s)})"


@AMOUNTS.add(2, nests=True)
def count(s):
    return f"count(each {description(s, s.words.anything, 'anywhere').text})"


@AMOUNTS.add(2)
def count_of_a_name(s):
    return f"count({group_name(s, s.words.anything).text})"


@AMOUNTS.add(nests=True)
def aggregate(s):
    groups = [thing for thing in s.things if thing.many]
    group = s.pick(groups) if groups else description(s, s.words.anything, "anywhere")
    several = group.text if groups else f"(each {group.text})"
    stat = s.pick(s.words.stats("number", group.kinds)).name.lower()
    return f"{s.one_of('sum', 'highest', 'lowest')}({several}.{stat})"


@AMOUNTS.add(nests=True)
def times(s):
    return f"times({event(s)[0]} this turn)"


@AMOUNTS.add(1.5)
def count_of_counters(s):
    return f"count({counter(s)} counters on {NAMED(s, s.words.anything).text})"


@AMOUNTS.add()
def count_of_resources(s):
    return f"count({resource_spent(s)})"


@TALLIES.add(3)
def described(s):
    return description(s, s.words.cards, "anywhere").text


@TALLIES.add(2)
def member_of_a_name(s):
    return f"of {group_name(s, s.words.anything).text}"


@TALLIES.add()
def counter_on(s):
    return f"{counter(s)} counter on {NAMED(s, s.words.anything).text}"


@TALLIES.add()
def resource_spent(s):
    return f"{s.pick(s.words.resources)} spent on {NAMED(s, s.words.cards).text}"


@TALLIES.add()
def time_this_turn(s):
    return f"time {event(s)[0]} this turn"
