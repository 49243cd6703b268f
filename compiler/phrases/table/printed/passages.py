"""How clauses join into sentences, and sentences into the text of an effect."""

from __future__ import annotations

from ...entries import Alias, Constant, Kind, More, Phrase

ENDS = "&<$|..|;|•|)|, or|or>"
_VERB = "{arguments} [for each {multiple}] [{order}]"
_THEN = "[then] [,]"

MORE = [More("option", first=[Phrase("passage_in_brackets", "~have ~this happen ( {body: passage} )")])]

KINDS = [
    Kind("passage", [Phrase("passage", "{sentence: sentence of a passage} [{sentence: further sentence}]*")]),
    Kind("further sentence", [
        Alias("~.. {sentence of a passage}", "~; &<otherwise|if> {sentence of a passage}",
              "~.. <~then|~also|~afterwards> [~,] {sentence of a passage}"),
    ]),
    Kind("link to the last sentence", [Constant(True,
                                                "~.. <if you do|if they do|otherwise|it|its|they|that|those|then>")]),
    Kind("sentence of a passage", [
        Phrase("if_it_was_done", "<if|when> <you|they|that player|a player> <do|does|did> [deny: not] , "
                                 f"{{body: plain sentence}} {ENDS}"),
        Phrase("if_it_was_done", f"if <you|they> cannot , {{body: plain sentence}} {ENDS}", value="cannot"),
        Phrase("if_it_fell", f"[on] <heads|if heads|if it is heads|if you win the flip|if it comes up heads> , "
                             f"{{body: plain sentence}} {ENDS}", value=1),
        Phrase("if_it_fell", f"[on] <tails|if tails|if it is tails|if you lose the flip|if it comes up tails> , "
                             f"{{body: plain sentence}} {ENDS}", value=2),
        Phrase("if_it_died", f"if <that|this> [damage] destroys {{it: member}} , {{body: plain sentence}} {ENDS}",
               f"if {{it: member}} <dies|is destroyed|died|was destroyed> [this way] , {{body: plain sentence}} {ENDS}",
               only="after a sentence"),
        Phrase("if_it_died", f"if {{it: member}} survives , {{body: plain sentence}} {ENDS}", value="survives",
               only="after a sentence"),
        Phrase("otherwise", f"<otherwise|if not> [,] {{body: plain sentence}} {ENDS}"),
        Phrase("instead_of_that", f"?instead if {{test: condition}} , {{body: what happens instead}} {ENDS}",
               only="after a sentence"),
        Phrase("instead_of_that", f"?instead {{body: what happens instead}} if {{test: condition}} {ENDS}",
               only="after a sentence", value="with the test last"),
        Phrase("once_more", f"<repeat this|repeat this process|do this|do it|do that> {{count: times more}} {ENDS}",
               only="after a sentence"),
        Phrase("next_sentence", f"{{body: plain sentence}} {ENDS}"),
    ]),
    Kind("what happens instead", [
        Phrase("another_amount", "[instead] [{subject: subject again}] {verb: word} {amount: so much}"
                                 " [{noun: noun again}]* [to {object: member}] [instead] &<$|..|;|•|)|if>"),
        Phrase("another_sentence", "instead [,] {body: plain sentence}", "{body: run-on sentence} instead"),
    ]),
    Kind("subject again", [Alias("&<_ _> {member /}")]),
    Kind("noun again", [Alias("!<instead|to|if|plus|minus> {word /}")]),
    Kind("times more", [
        Phrase("constant", "<again|once more|one more time>", value=1), Alias("{short amount} more times"),
    ]),
    Kind("how many times", [
        Phrase("constant", "twice", value=2), Phrase("constant", "once !<per|each|a>", value=1),
        Alias("&{start of a count} {short amount} times !<per|each|a>"),
    ]),
    Kind("plain sentence", [
        Phrase("with_letters", "{letters: letters ahead} {body: sentence with no letters} {meaning: letter}"
                               " [{meaning: further letter}]*"),
        Alias("{sentence with no letters}"),
    ]),
    Kind("letter", [Phrase("letter", "[,] where {name: word} is [equal to] {amount}")]),
    Kind("further letter", [Phrase("letter", "[,] and {name: word} is [equal to] {amount}")]),
    Kind("sentence with no letters", [
        Phrase("replacement_for_a_while", "?would {replacement: replacement in words}",
               "&<before|as|once|twice|only|while> {replacement: replacement in words}"),
        Phrase("if_so", f"if {{test: condition}} , {_THEN} {{body: plain sentence}}"),
        Phrase("if_so", "unless {test: condition} , {body: plain sentence}", value="unless"),
        Phrase("for_every", "for <each|every> {group: members of a loop} [{label}] , {body: plain sentence}"),
        Phrase("for_every_value", "for <each|every> {domain} [{label}] , {body: plain sentence}"),
        Phrase("so_many_times", "<for each|for every> {count: multiple} , {body: plain sentence}",
               "[do this] {count: how many times} <,|:> {body: plain sentence}"),
        Phrase("so_many_times", "again and again , {body: plain sentence}"),
        Phrase("for_that_long", "{until: duration} , &<when|after|each|at|once|twice|only|the|while>"
               " {ability: trigger in words}"),
        Phrase("for_that_long", "{until: duration} <,|:> &{text} {ability: quoted abilities}"),
        Phrase("all_that_long", "{until: duration} , {body: plain sentence}"),
        Phrase("later", "{when: later moment} , {body: passage}"),
        Phrase("whenever_for_a_while", "&<when|after|each time> {ability: trigger for a while}"),
        Phrase("split_in_words", "split {total: amount} among {group: things} [, at least {least: short amount} each]"
                                 " , and for each , {body: plain sentence}"),
        Phrase("all_at_once", "at the same time , {body: plain sentence}", value=False),
        Phrase("all_at_once", "only if all of it can be done , {body: plain sentence}", value=True),
        Phrase("modes_in_words", "choose {how_many: how many modes} [{mode: bulleted mode}]* $",
               "choose {how_many: how many modes} {mode: mode in line} [{mode: further mode}]*"),
        Alias("{run-on sentence}"),
    ]),
    Kind("members of a loop", [
        Alias("of {group}"), Phrase("each", "!{start of a tally} {description} &<,|(>"),
    ]),
    Kind("start of a tally", [Constant(True, "<time|different>")]),
    Kind("later moment", [
        Phrase("later_moment", "at the <beginning|start> of {whose: whose turn} next turn", value="begins"),
        Phrase("later_moment", "at <end of turn|the end of turn|the end of the turn|the end of this turn>",
               value="this ends"),
        Phrase("later_moment", "at the end of {whose: whose turn} next turn", value="next ends"),
        Phrase("next_time_it_happens", "the next time {events: events in words} {until: lasting}"),
    ]),
    Kind("end of the turn", [
        Phrase("later_moment", "~until <end of turn|the end of turn|the end of the turn>", value="this ends"),
        Phrase("later_moment", "~until {whose: whose turn} next turn", value="begins"),
    ]),
    Kind("how many modes", [
        Phrase("how_many_modes", "[is_optional: up to] {count: short amount} [or_more: or more] [or_both: or both]"
                                 " <-|:|..|•> [•]"),
        Phrase("how_many_modes", "[is_optional: up to] {count: short amount} [or_more: or more] [or_both: or both] &•"),
    ]),
    Kind("bulleted mode", [Phrase("mode_in_words", "?• [•] {body: passage}")]),
    Kind("mode in line", [Phrase("mode_in_words", "{body: plain sentence}")]),
    Kind("further mode", [Alias("<; or|; and|;|, or|or|.. or> {mode in line}")]),
    Kind("run-on sentence", [Phrase("run_on", "{clause: clause of a sentence} [{more: further clause}]*")]),
    Kind("further clause", [
        Phrase("further_clause", "<, and then|, then|and then|then> {clause: joined clause}", value="then"),
        Phrase("further_clause", "<, and if you do ,|and if you do ,|, and if you do|and if you do>"
               " {clause: clause of a sentence}", value="to"),
        Phrase("further_clause", "~; !<if|otherwise|or|and> {clause: clause of a sentence}", value=";",
               only="outside a mode"),
        Phrase("further_clause", "<, and|and> {clause: joined clause}", value="and"),
        Phrase("further_clause", "<, or|or> {clause: joined clause}", value="or"),
        Phrase("further_clause", "~to {clause: clause of a sentence}", value="to"),
        Phrase("further_clause", "~, {clause: joined clause}", value=","),
    ]),
    Kind("joined clause", [
        Phrase("clause_of_a_sentence", "[is_singular: &{third person}] {action: same subject} {rider: riders}"),
        Alias("{clause of a sentence}"),
        Phrase("clause_of_a_sentence", "{action: same verb} {rider: riders}", value="same verb"),
        Phrase("nested_sentence", "&<if|for> {body: plain sentence}"),
    ]),
    Kind("clause of a sentence", [
        Phrase("nested_sentence", "~( {body: passage} )"),
        Phrase("clause_of_a_sentence", "[<also|then>] {action} {rider: riders}"),
    ]),
    Kind("same subject", [
        Phrase("same_subject", "[also] {predicate}"),
        Phrase("same_doer", _VERB, declared="verbs", rank=-1),
        Phrase("same_rule", "{ruling} {until: given duration}", rank=-2),
    ], longest_wins=True),
    Kind("same verb", [Phrase("same_verb", _VERB, declared="verbs")], longest_wins=True),
    Kind("riders", [Phrase("riders", "[{rider}]*")], continues=True),
    Kind("rider", [
        Phrase("named_so", "( the {name: new name} [{noun: declared noun}] )"),
        Phrase("arrives_so", "[and] {status} &<$|..|,|;|•|)|and|then|at|with>"),
        Phrase("arrives_with", "with {count: so much} {kind: counter kind} counter on <it|them>"),
        Phrase("repeated", "{count: how many times}", "for each {count: multiple}"),
        Phrase("or_so_much", "?if [,] or {amount: short amount} [{noun: noun again}] [instead] if {test: condition}"),
        Phrase("in_its_place", "~instead", only="in a replacement"),
        Phrase("so_many_more", "~plus {amount: short amount}", value="+"),
        Phrase("so_many_more", "~minus {amount: short amount}", value="-"),
        Phrase("gone_for_a_time", "~until {events: events in words}", "{when: end of the turn}"),
        Phrase("put_off", "{when: later moment}"),
        Phrase("unless_they", "&unless {unless}"),
        Phrase("only_if", "[only] if {test: condition}"),
        Phrase("only_if", "unless {test: condition}", value="unless"),
    ], continues=True),
]  # fmt: skip
