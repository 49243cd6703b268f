"""Statements. A binding is one that also gives the lines after it a new scope."""

from textwrap import indent

from .constructs import (
    ABILITIES,
    AMOUNTS,
    BINDINGS,
    CONDITIONS,
    DURATIONS,
    NAMED,
    SELECTORS,
    STATEMENTS,
    TALLIES,
    Thing,
    heading,
    need,
)
from .gifts import gifts, perhaps_for_a_while
from .phrases import event, filled, gaps_of, moves_cards, things_for, verb, verb_form
from .selections import chosen, without_it
from .vocabulary import PLAYERS, is_for_any_players_zone


def block(s):
    lines = []
    if s.chance(0.35):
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
        payable=(),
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


@BINDINGS.add(2)
def name_what_moves(s):
    form = verb_form(s, lambda form, done: moves_cards(done) and len(gaps_of(form, "thing")) <= 1)
    given = {gap: things_for(s, gap) for gap in gaps_of(form, "thing")}
    kinds = next((thing.kinds & s.words.cards for thing in given.values()), s.words.cards)
    need(kinds)
    many = len(given) != 1 or bool(gaps_of(form, "number")) or any(thing.many for thing in given.values())
    name = s.fresh("moved")
    line = filled(s, form, {gap: thing.text for gap, thing in given.items()})
    return f"{line} as {name}", s.knowing(Thing(name, kinds, many))


@STATEMENTS.add(2)
def do_for_each(s):
    form = verb_form(s, lambda form, done: [gap.is_cost for gap in gaps_of(form, "number")] == [False])
    return f"{filled(s, form, {gaps_of(form, 'number')[0]: str(s.number())})} for each {TALLIES(s.reading())}"


@STATEMENTS.add(1.5)
def do_in_an_order(s):
    form = verb_form(s, lambda form, done: len(gaps_of(form, "thing")) == 1)
    [gap] = gaps_of(form, "thing")
    several = things_for(s, gap)
    need(several.many)
    return f"{filled(s, form, {gap: several.text})} in {s.one_of('any', 'a random')} order"


@STATEMENTS.add(2)
def change_counters(s):
    return filled(s, verb_form(s, lambda form, done: gaps_of(form, "counter")), {})


@STATEMENTS.add(1.5)
def do_to_a_card_on_its_way(s):
    """Such as "copy" and "counter". They do something only to a card that has just been played."""
    form = verb_form(s, lambda form, done: len(form.gaps) == 1 and is_for_any_players_zone(form.gaps[0]))
    need(s.may_target)
    return filled(s, form, {form.gaps[0]: s.one_of("target card", "each card", "a card")})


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
    return f"{who.text} gets {gifts(s, who.kinds)}{perhaps_for_a_while(s)}"


@STATEMENTS.add(2)
def becomes(s):
    who = SELECTORS(s, s.words.anything)
    stat = s.pick(s.words.stats("truth", who.kinds, "mark", "stat"))
    until = perhaps_for_a_while(s) if stat.storage == "stat" else ""
    return f"{who.text} becomes {s.maybe('not ', 0.3)}{stat.name}{until}"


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


@STATEMENTS.add(0.7)
def you_may_have(s):
    return f"you may have {s.one_of(gets, becomes)(s)}"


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


@STATEMENTS.add(nests=True)
def all_or_nothing(s):
    need(s.may_stop)
    return "\n".join([heading("all or nothing", verb(s), verb(s)), *[heading("if you do", block(s))] * s.chance(0.5)])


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
    return heading(DURATIONS(s), ABILITIES(given_to(s, s.own)))


@STATEMENTS.add(1.2, nests=True)
def gets_abilities(s):
    who = SELECTORS(s, s.words.staying)
    return heading(f"{who.text} gets{perhaps_for_a_while(s)}", ABILITIES(given_to(s, who.kinds)))


@STATEMENTS.add(1.2, nests=True)
def next_time(s):
    need(s.has_self)
    later = given_to(s, s.own)
    words, heard, things = event(later, can_trigger, binds=True)
    return heading(f"next time {words}{perhaps_for_a_while(s)}", block(listening(later, heard, things)))


@STATEMENTS.add(10)
def instead(s):
    need(s.may_cancel)
    return f"instead {s.one_of(do, do, gets)(s) if s.chance(0.75) else 'do nothing'}"


@STATEMENTS.add(0.7, nests=True)
def own_verb(s):
    noun = s.pick(sorted(s.words.staying))
    kinds, name = frozenset([noun]), s.own_word("ify").lower()
    inside = (
        given_to(s.without_names(), kinds).knowing(Thing("subject", kinds)).but(numbers=("extent",), has_self=False)
    )
    body = [f"heard as {{subject}} undergoes {name}", verb(inside.but(may_choose=True))]
    s.draft.declarations.append(heading(f"verb {name} {{subject: {noun}}} by {{extent: number}}", *body))
    return f"{name} {SELECTORS(s, kinds).text} by {AMOUNTS(s.reading())}"
