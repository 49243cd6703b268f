"""Choices of something other than cards in the game, which stand after "let NAME ="."""

from .constructs import AMOUNTS, BINDINGS, NAMED, SELECTORS, Thing, need
from .phrases import filled, gaps_of, short_amount, verb_form
from .selections import card_name, where_clause


def _chooser(s, at_random=""):
    return s.one_of("", "", " chosen by opponent", at_random)


def _chosen_or_random(s, what):
    need(s.may_choose)
    return f"a random {what}" if s.chance(0.3) else f"a {what}{_chooser(s)}"


def _either(s, one, other):
    need(s.may_choose and one != other)
    return f"either {one} or {other}{_chooser(s, ' at random')}"


def _number(s, choice):
    name = s.fresh("figure")
    return f"let {name} = {choice}", s.but(numbers=(*s.numbers, name))


def _value(s, its_list, choice):
    name = s.fresh("sort")
    return f"let {name} = {choice}", s.but(values=(*s.values, (name, its_list)))


def _card_name(s, choice):
    """Few constructs take a name, so one that does comes with it."""
    name = s.fresh("title")
    form = verb_form(s, lambda form, done: gaps_of(form, "card name"))
    use = filled(s, form, {gaps_of(form, "card name")[0]: name})
    return f"let {name} = {choice}\n{use}", s.but(card_names=(*s.card_names, name))


def _a_list(s):
    return s.pick(name for name in s.words.lists if name not in ("phase", "mode"))


def _from_all_cards(s):
    noun = s.pick(noun for noun in s.words.nouns if noun.kinds <= s.words.cards and not noun.definition)
    return f"{noun.name.lower()} from all cards" + (f" {where_clause(s, noun.kinds)}" if s.chance(0.4) else "")


@BINDINGS.add()
def a_number(s):
    return _number(s, _chosen_or_random(s, f"number from {s.one_of(0, 1)} to {AMOUNTS(s.reading())}"))


@BINDINGS.add(0.5)
def either_number(s):
    return _number(s, _either(s, short_amount(s), short_amount(s)))


@BINDINGS.add()
def a_value(s):
    its_list = _a_list(s)
    return _value(s, its_list, _chosen_or_random(s, its_list))


@BINDINGS.add(0.5)
def either_value(s):
    its_list = _a_list(s)
    values = s.words.values(its_list)
    return _value(s, its_list, _either(s, s.pick(values), s.pick(values)))


@BINDINGS.add()
def a_name_from_all_cards(s):
    return _card_name(s, _chosen_or_random(s, _from_all_cards(s)))


@BINDINGS.add()
def one_of_several_names(s):
    need(s.may_choose)
    offered = s.fresh("offer")
    lines, after = _card_name(s, f"one of {offered}{_chooser(s, ' at random')}")
    return f"let {offered} = {short_amount(s)} random {_from_all_cards(s)}\n{lines}", after


@BINDINGS.add(0.5)
def either_name(s):
    return _card_name(s, _either(s, card_name(s), card_name(s)))


@BINDINGS.add()
def either_pile(s):
    pile, other = SELECTORS(s, s.words.cards, where="anywhere"), NAMED(s, s.words.cards)
    first, name = s.fresh("pile"), s.fresh("found")
    lines = f"let {first} = {pile.text}\nlet {name} = {_either(s, first, other.text)}"
    return lines, s.knowing(Thing(name, pile.kinds | other.kinds, pile.many))
