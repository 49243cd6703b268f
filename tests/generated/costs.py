"""Costs, and the terms of playing a card. Each comes with the scope of the lines that may speak of what it used."""

from .constructs import ABILITIES, COSTS, TERMS, Thing, heading, need
from .phrases import filled, gaps_of, moves_cards, things_for, verb, verb_form
from .selections import card_name, chosen
from .statements import condition


def _paying(s):
    return s.but(may_choose=True, may_target=False, depth=1)


def with_x(s):
    # Twice, so that it is read more often than another name.
    return s.but(numbers=(*s.numbers, "X", "X"))


@COSTS.add(3)
def any_verb(s):
    return verb(_paying(s)), s


@COSTS.add(2)
def price(s):
    form = verb_form(s, lambda form, done: done.is_a_price)
    return filled(_paying(s).but(depth=0), form, {}), s


@COSTS.add(2)
def of_x(s):
    need("X" not in s.numbers)
    form = verb_form(s, lambda form, done: gaps_of(form, "number"))
    gap = gaps_of(form, "number")[0]
    amount = s.one_of("X", f"X + {s.pick(s.words.resources)}") if gap.is_cost else "X"
    return filled(_paying(s), form, {gap: amount}), with_x(s)


def _giving_up_cards(s):
    form = verb_form(s, lambda form, done: moves_cards(done) and len(form.gaps) == len(gaps_of(form, "thing")) == 1)
    cards = things_for(_paying(s), form.gaps[0], chosen)
    return filled(s, form, {form.gaps[0]: cards.text}), cards


@COSTS.add()
def of_named_cards(s):
    text, cards = _giving_up_cards(s)
    name = s.fresh("offering")
    return f"{text} as {name}", s.knowing(cards._replace(text=name))


@COSTS.add()
def of_that_card(s):
    need(not s.things)
    text, cards = _giving_up_cards(s)
    return text, s.knowing(Thing("those cards" if cards.many else "that card", cards.kinds, cards.many))


def costs(s, count):
    written = []
    for _ in range(count):
        text, after = COSTS(s.but(things=()) if written else s)
        s = after.but(things=tuple(dict.fromkeys(s.things + after.things)))
        written.append(text)
    return ", ".join(written), s


def _term(s, kind, how=""):
    name = s.maybe(f'"{s.own_word("rite").title()}"', 0.3)
    text, after = ("nothing", s) if kind == "alternative cost" and s.chance(0.3) else costs(s, s.one_of(1, 1, 1, 2))
    return f"{kind} {name}".strip() + f"{how}: {text}", after.but(payable=(*s.payable, name or f"the {kind}"))


def _face_down(s):
    need(s.own & s.words.staying)
    return "played face down" + s.maybe(f" as {card_name(s.without_names())}")


@TERMS.add(2)
def extra_cost(s):
    text, after = costs(s, s.one_of(1, 1, 1, 2))
    return f"extra cost: {text}", after


@TERMS.add(2)
def optional_cost(s):
    return _term(s, "optional cost")


@TERMS.add(2)
def alternative_cost(s):
    return _term(s, "alternative cost")


@TERMS.add(0.7)
def played_face_down(s):
    return _face_down(s), s


@TERMS.add()
def cost_to_play_face_down(s):
    return _term(s, s.one_of("alternative cost", "alternative cost", "optional cost"), f", {_face_down(s)}")


@TERMS.add(nests=True)
def term_while(s):
    text, after = TERMS(s)
    return heading(f"while {condition(s)}", text), after


@ABILITIES.add(nests=True)
def gives_a_term(s):
    text, _ = TERMS(s.without_names().but(own=s.words.cards, has_self=True, payable=()))
    return heading(f"each card in {s.one_of('your', 'your', 'enemy', 'any')} hand has", text)
