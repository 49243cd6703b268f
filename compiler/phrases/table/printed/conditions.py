"""Conditions in words: comparisons, what a player has, and what has happened."""

from __future__ import annotations

from ...entries import Alias, Constant, Kind, Means, More, Phrase

_MORE, _LESS = "<more|greater|higher>", "<less|fewer|lower>"

MORE = [
    More("test", first=[
        Phrase("whose_turn_it_is", "?turn ~it is [deny: not] {whose: whose turn} turn"),
        Means("~no card ~caused it", means="event.source is nothing", kind="condition"),
        Means("~a card ~caused it", means="event.source is not nothing", kind="condition"),
        Phrase("there_is_one", "~there is ~such a card"),
        Phrase("there_is_one", "~there is no ~such card", value="denied"),
        Phrase("negation", "~it is not ~so that {test}"),
        Phrase("some_did", "?turn {quantity: how many of them} {description} [has] {event: past event} this turn"),
    ], last=[
        Phrase("there_are", "~there is {holding}"),
        Means("~you <paid|have paid> the <additional|optional> cost",
              means="the optional cost was paid", kind="condition"),
        Phrase("some_such", "{quantity: some or none} {description: open description} {claim}"),
    ]),
    More("rest of a test", first=[
        Phrase("is_more_than_theirs", "?'s ~is {sign: more or less} than {other: possessor} &<$|..|,|;|and|or>",
               only="of an amount"),
        Phrase("is_bounded", "~is [deny: not] {bound}", only="of an amount"),
    ], last=[
        Phrase("is_empty", "is [deny: not] ~empty", only="of a zone"),
        Phrase("zone_holds", "<has|contains> {holding} [in it]", only="of a zone"),
        Phrase("is_even", "is <even>", value=0, only="of an amount"),
        Phrase("is_even", "is <odd>", value=1, only="of an amount"),
        Phrase("is_bounded", "is [deny: not] {bound: bound or amount}", only="of an amount"),
    ]),
    More("claim", first=[
        Phrase("has_done", "?turn [has] [deny: not] {event: past event} this turn"),
        Phrase("did_not", "?turn ~did not {event} this turn"),
        Phrase("is_holding", "is [deny: not] ~holding {holding}", only="of a player"),
    ], last=[
        Phrase("maybe_denied", "[deny: does not] control {it: things held}", only="of a player"),
        Phrase("controls_it", "[deny: does not] control !{start of a bound} {card: member}", only="of a player"),
        Phrase("maybe_denied", "[deny: does not] has {it: measure}"),
        Phrase("maybe_denied", "[deny: does not] has {it: things held}", only="of a player"),
        Phrase("denied", "does not has {it: possession}"),
        Phrase("maybe_denied", "[deny: does not] costs {it: price in words}"),
        Phrase("shares_a_type", "shares a [card] type with {other: member}"),
    ]),
    More("state", first=[Phrase("is_described", "~an &enemy !<enemy card> {description: open description}")]),
    More("possession", first=[
        Alias("?on a {counter} on <it|them>"), Phrase("denied", "?on no {it: counter} on <it|them>"),
    ]),
    More("name of a cost", last=[
        Phrase("kind_of_cost", "~the ~additional cost", operator="optional cost", english="the optional cost"),
        Phrase("titled_cost", "{name: capitalised words} &was"),
    ]),
    More("thing held", last=[Alias("&{spoken counter} {counter}")]),
]  # fmt: skip

KINDS = [
    Kind("start of a bound", [
        Alias("{start of a count}"), Constant(True, "<at|no|more|fewer|less|exactly|greater>"),
    ]),
    Kind("bound", [
        Phrase("bound", f"{{amount: short amount}} or {_MORE}", value=">="),
        Phrase("bound", f"{{amount: short amount}} or {_LESS}", value="<="),
        Phrase("bound", "at least {amount}", f"{_MORE} than or equal to {{amount}}", value=">="),
        Phrase("bound", "at most {amount}", "no more than {amount}", f"{_LESS} than or equal to {{amount}}",
               "up to {amount}", value="<="),
        Phrase("bound", f"{_MORE} than {{amount}}", value=">"),
        Phrase("bound", f"{_LESS} than {{amount}}", value="<"),
        Phrase("bound", "exactly {amount}", "equal to {amount}", value="=="),
    ]),
    Kind("bound on an amount", [Alias("&{start of a bound} {bound} !{start of a description}")]),
    Kind("bound or amount", [Alias("{bound}"), Phrase("bound", "{amount}", value="==")]),
    Kind("more or less", [Constant(">", _MORE), Constant("<", _LESS)]),
    Kind("measure", [
        Phrase("has_more", "{sign: more or less} {stat: spoken stat} than {other: one thing}"),
        Phrase("has_the_most", "{end: extreme} {stat: spoken stat}", only="of a player"),
        Phrase("has_so_many_counters", "{bound} {kind: counter kind} counter [on it] [on them]"),
        Phrase("has_either", "?or {stat: spoken stat} {one: number /} or {other: number /}"),
        Phrase("has_so_much", "{bound} {stat: spoken stat} [<remaining|left>]",
               "[a] {stat: spoken stat} [of] {bound: bound or amount}"),
        Phrase("has_none", "no {stat: spoken stat}"),
        Phrase("has_some", "[any] {stat: spoken stat} [<remaining|left>] &<,|$|..>", only="of a player"),
        Phrase("has_exactly", "{amount: number} {stat: spoken stat}", only="of no player"),
    ], continues=True),
    Kind("stat and bound", [
        Phrase("has_so_much", "{stat: spoken stat} is {bound: bound or amount}"),
        Phrase("has_not_so_much", "{stat: spoken stat} is ~not {bound: bound or amount}"),
    ], continues=True),
    Kind("price in words", [
        Phrase("costs_more", "{sign: more or less} than !{start of a count} {other: one thing} !'s"),
        Phrase("costs_about", "up to {by: short amount} [{unit}] {sign: more or less} than {other: one thing} !'s",
               value="<="),
        Phrase("costs_about", "[exactly] {by: short amount} [{unit}] {sign: more or less} than {other: one thing} !'s",
               value="=="),
        Phrase("costs_so_much", "{bound: bound or amount} [{unit}]"),
    ], continues=True),
    Kind("unit", [Phrase("unit_of_a_price", "{stat: spoken stat}")]),
    Kind("things held", [Phrase("things_held", "{holding} [{more: further holding}]*")], continues=True),
    Kind("further holding", [Alias("and &<a|an|another|no|two|three> {holding} !{third person}")]),
    Kind("holding", [
        Phrase("holds_more", "{sign: more or less} {description} than {other: one thing} [does]"),
        Phrase("holds_so_many", "{quantity: how many of them} {description: open description}"),
    ]),
    Kind("how many of them", [
        Constant("some", "<a|any>"), Constant("other", "another"), Constant("none", "no !<more than>"),
        Alias("{bound}"), Phrase("bound", "&{start of a count} {amount: short amount}", value=">="),
    ]),
    Kind("past event", [Phrase("past_event", "{it: event}")]),
]  # fmt: skip
