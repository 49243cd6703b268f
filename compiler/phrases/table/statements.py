"""Statements: the lines of an effect, a verb or a phase."""

from cardlang.runtime.for_compiler import END_OF_NEXT_TURN, END_OF_ROUND, END_OF_TURN, KEPT, NEXT_TURN

from ..entries import Alias, Constant, Kind, Mistaken, Phrase, Record

_NAMED_VALUE = "{name: new name} = [{pick: value pick}] [{value}] [{terms}] [, asking {question}]"
_VERB = "{arguments} [for each {multiple}] [{order}]"
_OFFER = "{move: name of a move} [, {move: name of a move}]* to {player: a player} [, or {passing}]"
_OFFER += " [must: , with no pass]"
_STARTING = "[~, ~starting with {first: a player}]"

ON_ONE_LINE = [
    Kind("statement", [
        Phrase("let", f"let {_NAMED_VALUE}", english="let {0} be {1}"),
        Phrase("let", f"payment {_NAMED_VALUE}", operator="payment", only="in rules"),
        Phrase("stop", "stop if {test: condition}", operator="stop if", english="if {0}, stop"),
        Phrase("stop", "stop !if", english="stop"),
        Phrase("do_nothing", "~do ~nothing", only="in rules"),
        Phrase("instead", "instead {replacement}"),
        Phrase("announce", "announce $", "announce {event}", only="in rules"),
        Phrase("require", "require {test: condition} [{message: message of a rule}]", only="in rules"),
        Phrase("without_lines", "&<keep|offer> {heading: offer of moves}", only="in rules"),
        Phrase("take_turns", f"&<take turns> take turns {_STARTING} [,] [until {{test: condition}}] $",
               only="in rules"),
        Phrase("named_sentence", "{action: sentence} [{naming}]"),
    ]),
    Kind("terms", [Constant(True, "with its terms", operator="terms", english="{0} with its terms")]),
    Kind("question", [Phrase("question", "{text / the question in quotes}")]),
    Kind("replacement", [
        Phrase("nothing_instead", "do nothing [{unless}]", english="prevent that"),
        Phrase("something_instead", "{action: sentence}", english="{0} instead"),
    ], continues=True),
    Kind("message of a rule", [Phrase("message_of_a_rule", ", else {text / what to tell the designer, in quotes}")]),
    Kind("naming", [Phrase("naming", "as {name: new name}", english="{0} ({1})")]),
    Kind("sentence", [Phrase("sentence", "{action} [{unless}]")]),
    Kind("unless", [
        Phrase("unless", "unless {player: member / a player} {option}", english="{0} unless {1}"),
    ], continues=True),
    Kind("option", [Alias("have {sentence}"), Alias("{imperative}")]),
    Kind("action", [
        Phrase("do", _VERB, declared="verbs", value="may start with a gap"),
        Alias("{assignment}", called="a change"),
        # A verb that has a subject of its own wins over a player who is put before a verb.
        Phrase("subject_first", "[{several: plural}] [{subject: things / something to do}] [~permanently]"
               " [is_singular: &{third person}] {predicate}",
               called="a subject", rank=1000),
        Phrase("for_a_while", "{rule} [{until: duration}] [is_last: $]", called="a rule", rank=1001),
        Alias("{choice}", called="choose"),
    ], longest_wins=True),
    Kind("imperative", [Phrase("do", _VERB, declared="verbs"), Alias("{choice}", called="choose")], longest_wins=True),
    Kind("order", [Constant("any", "in any order"), Constant("a random", "in a random order")]),
    Kind("choice", [
        Mistaken("unnamed_choice", "choose {what: value to choose}", only="in the short style"),
        Phrase("choose", "choose {selection}", english="choose {0}"),
    ]),
    Kind("value to choose", [Record("", "<~a|~an> ~number [{rest}]", "<~a|~an> {list} [{rest}]")]),
    Kind("assignment", [
        Phrase("assign", "{target: member / something to do} = [{pick: value pick}] [{value}]"),
        Phrase("adjust", "{target: member / something to do} += {amount}", value="+="),
        Phrase("adjust", "{target: member / something to do} -= {amount}", value="-="),
    ]),
    Kind("predicate", [
        Phrase("gets", "gets {gifts} {until: duration of a gift}"),
        Phrase("loses", "loses {losses} {until: duration of a gift}"),
        Phrase("becomes_a_copy", "becomes a copy of {original} [plus {keywords: added keywords}] {until: lasting}",
               english="{0} {1} a copy of {2}"),
        Phrase("becomes", "becomes {identity} {until: duration of a gift}", value=False),
        Phrase("becomes", "also becomes {identity} {until: duration of a gift}", value=True),
        Phrase("becomes_so", "becomes {status: status given} [is_limited: &until] [{until: duration of a gift}]"),
        Phrase("loses_type", "~is ~no ~longer a {type: declared noun} {until: duration of a gift}",
               "~are ~no ~longer {type: declared noun} {until: duration of a gift}"),
        Phrase("secretly", "~secretly {deed: secret deed}", only="of players"),
        Phrase("takes_a_turn", f"&<takes a turn|take a turn> take a turn {_STARTING} $", only="of players in rules"),
        Phrase("by_a_player", "may {option}", "{action: imperative}", only="of players"),
        Mistaken("has_in_an_effect", "<~has|~have>", only="in the short style"),
    ], continues=True),
    Kind("secret deed", [
        Phrase("secret_value", "choose {pick: value pick} as their {stat}"),
        Phrase("secret_cards", "choose {selection} [as {name: new name}]"),
        Alias("{imperative}"),
    ]),
    Kind("original", [Alias("{selection}", "{member / a card, or its name in quotes}")]),
    Kind("added keywords", [Phrase("listed", "{item: keyword use} [<and|,> {item: keyword use}]*")]),
]  # fmt: skip

WITH_LINES_UNDER_THEM = [
    Kind("heading", [
        Phrase("if_", "if {test: test of an if}", operator="if", english="if {0}, {1}"),
        Alias("!<_ the> for {loop}"),
        Phrase("repeat", "repeat $", "repeat {count: amount} times", english="{0}, {1}"),
        Phrase("split", "split {total: amount} among {group: things} [, at least {least: short amount} each]",
               english="split {0} among {1}{2}, and for each, {3}"),
        Phrase("together", "together", value=False, english="at the same time, {0}", called="together"),
        Phrase("together", "all or nothing", value=True, operator="all or nothing",
               english="only if all of it can be done, {0}", called="all or nothing"),
        Phrase("on_the_stack", "on the stack for {card: member / a card}", only="in rules"),
        Phrase("modes", "choose [is_optional: up to] {count: short amount} [or_more: or more]",
               english="choose {0}: {1}"),
        Alias("&<offer|keep> {offer of moves}", only="in rules"),
        Phrase("next_time", "next time {event} {clauses} {until: lasting}"),
        Phrase("lasting_abilities", "{until: duration}"),
        Mistaken("misplaced_ability", "~when [{rest}]", value="when"),
        Mistaken("misplaced_ability", "<~before|~while|~action|~effect|~extra|~optional|~alternative> [{rest}]"),
        *(Phrase("each_one", f"?{words.split()[-1]} {{players: things}} [~,] {words} {_STARTING}", value=manner,
                 operator=manner, english=f"{{0}} does this {manner}: {{1}}")
          for words, manner in [("in turn", "in turn"), ("at once", "at once"), ("in secret", "in secret"),
                                ("secretly", "in secret")]),
        Phrase("gets_abilities", "{subject: things / a heading} gets {until: duration of a gift}"),
    ]),
    Kind("test of an if", [
        Phrase("if_you_do", "&<_ do|_ does> <you do|they do> [deny: not]", english="{0} do"),
        Alias("{condition}"),
    ]),
    Kind("else", [Record("else", "<~else|~otherwise> [if {test: condition}]")]),
    Kind("loop", [
        Phrase("counter_kinds", "&each each kind of counter on {holder: member / a card or player} {name: kind's name}",
               english="each kind of counter on {0}"),
        Phrase("loop", f"~each ~of {{group: things}} [as {{name: new name}}] {_STARTING}",
               f"&each !<each of> {{group: things}} [as {{name: new name}}] {_STARTING}"),
        Phrase("loop_over", "~each {domain} [as {name: new name}]"),
    ], '"each"'),
    Kind("kind's name", [Alias("~as {new name}")], '"as" and a name for the kind'),
    Kind("offer of moves", [
        Phrase("offer_of_moves", f"keep offering {_OFFER} [as_one: , as one declaration]", value=True),
        Phrase("offer_in_turn", "offer ?turn {move: name of a move} [, {move: name of a move}]* to {players: group}"
                                " ~in ~turn [~, ~starting with {first: a player}] [, or {passing}]"),
        Phrase("offer_of_moves", f"offer {_OFFER}", value=False),
    ]),
    Kind("name of a move", [Phrase("moves_called", "{name: word / the name of a move}")]),
    Kind("passing", [Alias("{text / the words for passing, in quotes}")]),
]  # fmt: skip

DURATIONS = [
    Kind("duration", [
        Phrase("duration", "{at_latest: fixed duration} [or until {deadline}]"),
        Phrase("duration", "until {deadline}"),
    ]),
    Kind("fixed duration", [
        Constant(END_OF_TURN, "<until end of turn|until the end of turn|until the end of the turn|this turn>"),
        Constant(NEXT_TURN, "until your next turn"),
        Constant(END_OF_NEXT_TURN, "until the end of your next turn"),
        Constant(END_OF_ROUND, "<until end of round|until the end of round|until the end of the round|this round>",
                 only="with rounds"),
        Constant("", "for the rest of the game"),
    ]),
    Kind("deadline", [Phrase("deadline", "{event}")]),
    Kind("lasting", [Alias("{duration}"), Phrase("plain_duration", "", value="")]),
    Kind("duration of a gift", [
        Phrase("plain_duration", ", kept when played", value=KEPT),
        Phrase("kept_for_a_while", "?kept {until: duration} , kept when played", english="{0}, even once played"),
        Alias("{lasting}"),
    ]),
]  # fmt: skip

KINDS = [*ON_ONE_LINE, *WITH_LINES_UNDER_THEM, *DURATIONS]
