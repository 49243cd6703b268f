"""Abilities, and the clauses of their headings."""

from .constructs import ABILITIES, CLAUSES, heading, need
from .costs import costs
from .gifts import gifts
from .phrases import event, keyword, own_event
from .selections import subject
from .statements import block, can_trigger, condition, given_to, listening


@CLAUSES.add(2)
def limit(s, is_action):
    return f", {s.one_of('once', 'once', 'twice', '3 times')} per {s.one_of('turn', 'turn', 'game')}"


@CLAUSES.add()
def only(s, is_action):
    return f", only {s.one_of('once', 'once', 'twice', '3 times')}"


@CLAUSES.add(2)
def provided(s, is_action):
    return f", if {condition(s)}"


@CLAUSES.add()
def nth_time(s, is_action):
    need(not is_action)
    return f", {s.one_of('1st', '2nd', '3rd')} time each turn"


def clauses(s, is_action=False):
    written = [CLAUSES(s, is_action) for _ in range(s.one_of(0, 0, 0, 1, 1, 2))]
    by_kind = {(clause.startswith(", if"), clause.endswith("time each turn")): clause for clause in written}
    return "".join(by_kind.values())


def _listener(s, word, named):
    words, heard, things = named
    inside = listening(s, heard, things, replacing=word == "before")
    return heading(f"{word} {words}{clauses(inside)}", block(inside))


def _can_be_replaced(heard):
    return heard.cancellable


def effect(s):
    return heading("effect", block(s.but(may_choose=True, may_target=True)))


@ABILITIES.add(5)
def trigger(s):
    return _listener(s, "when", event(s, can_trigger, binds=True))


@ABILITIES.add(2)
def own_trigger(s):
    return _listener(s, "when", own_event(s, can_trigger))


@ABILITIES.add(6)
def arrival(s):
    """The surest way to have an effect run."""
    return _listener(s, "when", own_event(s, lambda heard: heard.key == "enters"))


@ABILITIES.add(3)
def replacement(s):
    return _listener(s, "before", event(s, _can_be_replaced, binds=True))


@ABILITIES.add(7)
def action(s):
    paid, inside = costs(s, s.one_of(0, 1, 1, 1, 2))
    name = s.maybe(f' "{s.fresh("Trick").title()}"', 0.3)
    # Without a limit, a random player may never stop using one that is free.
    ending = clauses(s, is_action=True) or s.maybe(", twice per turn", 0.8)
    terms = f"{paid}{ending}".removeprefix(", ")
    return heading(f"action{name} {terms}".strip(), block(inside.but(may_choose=True, may_target=True)))


@ABILITIES.add(3)
def standing_fact(s):
    who = subject(s, s.words.anything)
    return f"{who.text} has {gifts(s, who.kinds)}"


@ABILITIES.add()
def standing_trait(s):
    who = subject(s, s.words.anything)
    return f"{who.text} is {s.maybe('not ')}{s.pick(s.words.stats('truth', who.kinds, 'stat')).name}"


@ABILITIES.add(1.5)
def printed_keyword(s):
    return keyword(s, s.own)


@ABILITIES.add(1.5, nests=True)
def while_true(s):
    return heading(f"while {condition(s)}", ABILITIES(s))


@ABILITIES.add(0.7, nests=True)
def while_in_a_zone(s):
    return heading(f"while self is in your {s.pick(z for z in s.words.zones if not z.in_play).name}", ABILITIES(s))


@ABILITIES.add(0.7, nests=True)
def while_face_down(s):
    return heading("while self is face-down", s.one_of(ABILITIES, _turning_up)(s))


def _turning_up(s):
    return heading(f"action {costs(s, 1)[0]}", "turn self face up")


@ABILITIES.add(1.2, nests=True)
def has_abilities(s):
    who = subject(s, s.words.staying)
    return heading(f"{who.text} has", ABILITIES(given_to(s, who.kinds)))


@ABILITIES.add(nests=True)
def own_keyword(s):
    name = s.own_word("ing")
    inside = given_to(s.without_names(), s.words.cards).but(numbers=("X",))
    s.draft.declarations.append(heading(f"keyword {name} {{X}}", s.one_of(trigger, action, replacement)(inside)))
    return f"{name} {s.number()}"
