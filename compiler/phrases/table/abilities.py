"""Abilities: headings, costs, standing facts and rules; and what a card can have, get, lose or be."""

from ...english import NUMBER_WORDS
from ..entries import Alias, Constant, Kind, Phrase, Record, same

_EVENTS = "{event} [or {further: further event}]* {clauses}"
_AND = "!<_ kept> <, and|,|and>"

HEADINGS = [
    Kind("ability heading", [
        Phrase("effect", "effect"),
        Phrase("listeners", f"<when|whenever> {_EVENTS}", value="when"),
        Phrase("listeners", f"before {_EVENTS}", value="before"),
        Phrase("action", "action [{name: text /}] [,] {terms: terms of an action}"),
        Phrase("while_", "while {test: condition}", operator="while", english="while {0}"),
        Alias("{heading of a cost}"),
        Phrase("has_abilities", "{subject: standing subject} has"),
    ], opening_decides=True),
    Kind("further event", [Phrase("further_event", "[{shared: event}] [{own: event}]")]),
    Kind("clauses", [Phrase("clauses", "[, {clause: clause of a trigger}]*")]),
    Kind("clause of a trigger", [
        Phrase("nth_time", "[the] {nth: ordinal} time each turn", only="with no ordinal yet"),
        Phrase("immediately", "~immediately", english="immediately {0}"),
        Alias("{clause}"),
    ]),
    Kind("ordinal", [
        Alias("{ordinal number}"),
        *(Constant(at, f"~{word}") for at, word in enumerate(["first", "second", "third", "fourth", "fifth"], 1)),
    ]),
    Kind("clause", [
        Phrase("provided", "if {test: condition}", english="if {0}"),
        Phrase("limit", "[only: only] {count: how often} [<per|each|a> {period}]"),
    ]),
    Kind("how often", [Constant(1, "once"), Constant(2, "twice"), Alias("{number} times"),
                       *(Constant(at, f"~{word} times") for at, word in enumerate(NUMBER_WORDS) if at)]),
    Kind("period", [*same("turn", "game"), *same("round", only="with rounds")]),
    Kind("terms of an action", [
        Phrase("terms_of_an_action", "$", "{term: term of an action} [, {term: term of an action}]* $"),
    ]),
    Kind("term of an action", [
        Phrase("missing_cost", "$"),
        Phrase("open_action", "~any ~player <may|can> use this [ability]", value="any player", operator="any player",
               english="any player may use this"),
        Phrase("open_action", "~only [~your] ~opponents <may|can> use this [ability]", value="opponents",
               operator="opponents", english="only opponents may use this"),
        Phrase("term_of_an_action", "!$ [{clause}] [{cost: one cost}]"),
    ]),
    Kind("heading of a cost", [
        Phrase("heading_of_a_cost", f"{kind} [{{name: text /}}] [, {{face_down: played face down}}]", value=kind)
        for kind in ("extra cost", "optional cost", "alternative cost")
    ]),
    Kind("played face down", [Phrase("played_face_down", "played face down [as {mask: quoted card}]")]),
    Kind("costs", [Constant((), "nothing"), Phrase("listed", "{item: one cost} [, {item: one cost}]*")]),
    Kind("one cost", [Phrase("named_sentence", "{action: imperative} [{naming}]")]),
    Kind("rules text", [Record("rules text", "~rules ~text [{stamp: text /}]")]),
    Kind("not yet", [Record("not yet", "~not ~yet [{reason: text /}]")]),
]  # fmt: skip

ON_ONE_LINE = [
    Kind("standing ability", [
        Phrase("keywords", "{use: keyword use} [, {use: keyword use}]*", called="keywords"),
        Phrase("standing_fact", "{subject: standing subject} {fact}", called="a standing fact"),
        Phrase("standing_rule", "{rule}", called="a rule"),
        Phrase("cost_of_its_own", "{face_down: played face down}", called="a cost"),
    ], longest_wins=True),
    Kind("standing subject", [
        Phrase("each", "{description: plural}"),
        Phrase("unclear_subject", "!{named} !opponent {description}"
                                  " &<has|have|is|are|cannot|must|can|controls|control|triggers|trigger>"),
        Alias("{things / an ability}"),
    ]),
    Kind("fact", [
        Phrase("borrows", "has the actions of {lenders: group}", english="this card has the actions of {0}"),
        Phrase("has", "has {gifts}"),
        Phrase("is_not_of_type", "is ~not a {type: declared noun}"),
        Phrase("is_", "is [also: also] [{identity}] [{status: status given}]"),
    ], continues=True),
    Kind("rule", [
        Phrase("none_can", "no {description} can {event} [{event: further prohibition}]*"),
        Phrase("rule", "{subject: standing subject} {ruling}"),
    ]),
    Kind("ruling", [
        Phrase("restriction", "cannot {event} [{event: further prohibition}]*", value="cannot"),
        Phrase("restriction", "must {event}", value="must"),
        Phrase("can_only", "~can ~only {event}", operator="anything but", english="anything but {1}"),
        Phrase("guise", "?as <can|~may> {move: move from a pile} {cards: things / a card} ~as {name: quoted card}",
               operator="in the guise of", english="{0} as {1}"),
        Phrase("exemption", "?despite can {event} despite {what: restrictions}", english="{0} despite {1}"),
        Phrase("permission", "can {move: move from a pile} {cards: things / a card}", english="{0} can {1} {2}"),
        Phrase("controls", "controls {things}"),
        Phrase("triggers_again", "triggers again when {event}",
               english="when {1}, the abilities of {0} trigger one more time"),
    ], continues=True),
    Kind("restrictions", [Constant(False, "any restriction"), Alias("{keyword}")]),
    Kind("further prohibition", [Alias("<~, ~or|~or|~, ~nor|~nor> {event}", "~, &<_ , or|_ or> {event}")]),
    Kind("move from a pile", [Phrase("move_from_a_pile", "{name: word / the name of a move}")]),
]  # fmt: skip

GIFTS = [
    Kind("gifts", [Phrase("gifts", "{gift} [{gift: further gift}]*")]),
    Kind("gift", [
        Phrase("lack", "no {what: thing lacked}"),
        Phrase("base_value", "!{keyword alone} base {stat: changed stat} {amount: price}"),
        Phrase("surcharge", "{sign} &{resources} {cost} {stat: changed stat}"),
        Phrase("bonus", "{sign} !{resources} {amount: size of a bonus} {stat: changed stat} [for each {multiple}]"),
        Phrase("swap", "?swapped {one: changed stat} and {other: changed stat} swapped"),
        Phrase("keyword_gift", '{use: keyword use / a bonus with its sign, such as "+1", or a keyword}'),
    ]),
    Kind("thing lacked", [Phrase("loss", "abilities", "{keyword}")]),
    Kind("keyword alone", [Constant(True, "&{keyword} _ !{stat}")]),
    Kind("sign", [Constant(1, "+"), Constant(-1, "-")]),
    Kind("resources", [Record("", "{number} {resource}")]),
    Kind("changed stat", [Phrase("changed_stat", "{stat}")]),
    Kind("keyword use", [Phrase("keyword_use", "{keyword} {arguments}")]),
    Kind("losses", [Phrase("losses", "all abilities", "{keyword} [{keyword: further keyword lost}]*")]),
    Kind("further keyword lost", [Alias(f"{_AND} {{keyword}}")]),
    Kind("further gift", [
        Alias(f"{_AND} [<~gets|~get|~gains|~gain|~has|~have>] {{gift}}"), Phrase("further_loss",
                                                                                 f"{_AND} <~loses|~lose> {{losses}}"),
    ]),
    Kind("identity", [
        Phrase("named_identity", "{it: named /}"),
        Phrase("identity", "[has_article: a] [!$ {value: list value}]* [{noun: declared noun}] [with {gifts}]"),
    ]),
    Kind("status given", [Phrase("status_given", "[deny: not] {status}")]),
    # A card that starts a line so can speak, in all its lines, of the stats of the types that it names there.
    Kind("gain of a type", [Record("gain", "<~self ~is ~also|~self ~also ~becomes>")]),
]  # fmt: skip

KINDS = [*HEADINGS, *ON_ONE_LINE, *GIFTS]
