"""Statements. A binding is one that also gives the lines after it a new scope."""

from textwrap import indent

from .constructs import ABILITIES, AMOUNTS, BINDINGS, CONDITIONS, NAMED, SELECTORS, STATEMENTS, Thing, heading, need
from .phrases import DURATIONS, event, gifts, verb
from .selections import chosen, without_it
from .vocabulary import PLAYERS


def block(s):
    lines = []
    if s.chance(0.25):
        line, s = BINDINGS(s)
        lines.append(line)
    lines += [STATEMENTS(s) for _ in range(s.one_of(1, 1, 1, 2))]
    return "\n".join(lines)


def condition(s):
    return CONDITIONS(s.reading())


def given_to(s, kinds):
    """The scope of abilities that an effect makes. They keep the names around them, but cannot change them."""
    return s.but(
        own=kinds,
        has_self=True,
        things=tuple(thing for thing in without_it(s.things) if not thing.text.startswith("event.")),
        numbers=tuple(number for number in s.numbers if not number.startswith("event.")),
        variables=(),
        may_choose=False,
        may_target=False,
        may_cancel=False,
        may_stop=True,
    )


def listening(s, heard, things, replacing=False):
    """The scope under a heading that names an event."""
    amounts = tuple(f"event.{gap.variable.name}" for gap in heard.gaps if gap.type.kind == "number")
    return s.knowing(*things).but(
        numbers=s.numbers + amounts,
        variables=amounts if replacing else (),
        may_choose=True,
        may_target=not replacing,
        may_cancel=replacing and heard.cancellable,
    )


def can_trigger(heard):
    return heard.key != "loses"


@BINDINGS.add(3)
def let_things(s):
    thing, name = SELECTORS(s, s.words.cards, where="anywhere"), s.fresh("found")
    return f"let {name} = {thing.text}", s.knowing(thing._replace(text=name))


@BINDINGS.add(2)
def let_number(s):
    name = s.fresh("tally")
    return f"let {name} = {AMOUNTS(s.reading())}", s.but(numbers=(*s.numbers, name), variables=(*s.variables, name))


@BINDINGS.add()
def choose(s):
    need(not s.things)
    thing = chosen(s, s.words.cards)
    # The next pick would make "that card" unclear, so it is named at once.
    name = s.fresh("found")
    line = f"choose {thing.text}\nlet {name} = {'those cards' if thing.many else 'that card'}"
    return line, s.knowing(thing._replace(text=name))


@STATEMENTS.add(14)
def do(s):
    return verb(s)


@STATEMENTS.add()
def do_with_a_source(s):
    return verb(s, imperative=False)


@STATEMENTS.add(3)
def someone_else_does(s):
    who = s.one_of("opponent", "each player", SELECTORS(s, PLAYERS).text)
    return f"{who} {s.maybe('may ', 0.3)}{verb(s.but(has_actor=who != 'you'))}"


@STATEMENTS.add(4)
def gets(s):
    who = SELECTORS(s, s.words.anything)
    return f"{who.text} gets {gifts(s, who.kinds)} {s.maybe(s.pick(DURATIONS), 0.7)}".strip()


@STATEMENTS.add(2)
def becomes(s):
    who = SELECTORS(s, s.words.anything)
    stat = s.pick(s.words.stats("truth", who.kinds, "mark", "stat"))
    until = s.maybe(s.pick(DURATIONS)) if stat.storage == "stat" else ""
    return f"{who.text} becomes {s.maybe('not ', 0.3)}{stat.name} {until}".strip()


def _assignment(s, changed):
    return f"{changed} {s.one_of('+=', '-=', '=')} {AMOUNTS(s.reading())}"


@STATEMENTS.add(2)
def change_a_total(s):
    who = NAMED(s, s.words.anything)
    stat = s.pick(stat for stat in s.words.stats("number", who.kinds, "mark", "pool") if stat.shown)
    return _assignment(s, f"{who.text}.{stat.name.lower()}")


@STATEMENTS.add(6)
def change_a_name(s):
    return _assignment(s, s.pick(s.variables))


@STATEMENTS.add(2)
def you_may(s):
    return f"you may {verb(s)}"


@STATEMENTS.add(2, nests=True)
def if_you_do(s):
    lines = [s.maybe("you may ", 0.7) + verb(s), heading(f"if you do{s.maybe(' not', 0.2)}", block(s))]
    return "\n".join([*lines, heading("else", block(s))] if s.chance(0.4) else lines)


@STATEMENTS.add(1.5)
def unless(s):
    action = s.one_of(do, do, gets)(s)
    return f"{action} unless opponent {verb(s.but(has_actor=True))}"


@STATEMENTS.add(3, nests=True)
def branch(s):
    lines = [heading(f"if {condition(s)}", block(s))]
    if s.chance(0.2):
        lines.append(heading(f"else if {condition(s)}", block(s)))
    if s.chance(0.4):
        lines.append(heading("else", block(s)))
    return "\n".join(lines)


def _about(s, member):
    return s.but(things=(*without_it(s.things), member))


@STATEMENTS.add(2.5, nests=True)
def for_each(s):
    group = SELECTORS(s, s.words.anything, where="anywhere")
    several = group.text if group.text.startswith("each ") else f"each of {group.text}"
    name = s.one_of("it", s.fresh("member"))
    return heading(f"for {several}{f' as {name}' * (name != 'it')}", block(_about(s, Thing(name, group.kinds))))


@STATEMENTS.add(nests=True)
def repeat_times(s):
    return heading(f"repeat {AMOUNTS(s.reading())} times", block(s))


@STATEMENTS.add(0.5, nests=True)
def repeat_until(s):
    need(s.may_stop)
    name = s.fresh("round")
    loop = heading("repeat", block(s), f"{name} += 1", f"stop if {name} >= {s.number()}")
    return f"let {name} = 0\n{loop}"


@STATEMENTS.add(0.7)
def stop(s):
    need(s.may_stop)
    return f"stop if {condition(s)}" if s.chance(0.8) else "stop"


@STATEMENTS.add(1.2, nests=True)
def split(s):
    group = SELECTORS(s, s.words.anything)
    inside = _about(s, Thing("it", group.kinds)).but(numbers=(*s.numbers, "share"))
    return heading(f"split {AMOUNTS(s.reading())} among {group.text}{s.maybe(', at least 1 each', 0.3)}", block(inside))


@STATEMENTS.add(1.2, nests=True)
def together(s):
    need(s.may_stop)  # only another "together" forbids stopping, and they do not nest
    inside = s.but(may_stop=False)
    return heading("together", block(inside), verb(inside))


@STATEMENTS.add(1.5, nests=True)
def modes(s):
    how_many = s.one_of("one", "one", "two", "up to two", "one or more")
    branches = []
    for _ in range(3 if how_many == "two" else 2):
        first, *rest = STATEMENTS(s).split("\n")
        need(not first.endswith(":") or all(line.startswith(" ") for line in rest))
        branches.append("\n".join([f"- {first}", *(indent(line, "  ") for line in rest)]))
    return heading(f"choose {how_many}", *branches)


@STATEMENTS.add(1.5, nests=True)
def lasting_abilities(s):
    need(s.has_self)
    return heading(s.pick(DURATIONS), ABILITIES(given_to(s, s.own)))


@STATEMENTS.add(1.2, nests=True)
def gets_abilities(s):
    who = SELECTORS(s, s.words.staying)
    return heading(f"{who.text} gets {s.maybe(s.pick(DURATIONS))}".strip(), ABILITIES(given_to(s, who.kinds)))


@STATEMENTS.add(1.2, nests=True)
def next_time(s):
    need(s.has_self)
    later = given_to(s, s.own)
    words, heard, things = event(later, can_trigger, binds=True)
    return heading(f"next time {words} {s.maybe(s.pick(DURATIONS))}".strip(), block(listening(later, heard, things)))


@STATEMENTS.add(10)
def instead(s):
    need(s.may_cancel)
    return f"instead {s.one_of(do, do, gets)(s) if s.chance(0.75) else 'do nothing'}"


@STATEMENTS.add(0.7, nests=True)
def own_verb(s):
    noun = s.pick(sorted(s.words.staying))
    kinds, name = frozenset([noun]), s.fresh(f"{s.draft.name.split()[-1]}ify").lower()
    inside = given_to(s, kinds).but(things=(Thing("subject", kinds),), numbers=("extent",), has_self=False)
    body = [f"heard as {{subject}} undergoes {name}", verb(inside.but(may_choose=True))]
    s.draft.declarations.append(heading(f"verb {name} {{subject: {noun}}} by {{extent: number}}", *body))
    return f"{name} {SELECTORS(s, kinds).text} by {AMOUNTS(s.reading())}"
