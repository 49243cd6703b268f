"""Whole abilities as a card prints them: triggers, replacements, actions, costs and standing facts."""

from __future__ import annotations

from ...entries import Alias, Constant, Kind, Means, More, Phrase, same

_ENDS = "&<$|..>"
_WHEN = "<when|after|each time|every time>"
_WHILE = "<as long as|so long as|while|if>"
_SO = "[{circumstance}]* &<,|:|$|..>"
_USE_IT = "<activate|use|do> [this] [<ability|action>]"
_COSTS = "{cost: term of a cost} [{cost: further cost}]*"
_FACE_DOWN = "{face_down: face down} [{mask}]"
_EACH_TURN = "<each turn|per turn|a turn|in a turn>"

MORE = [
    More("ability heading", last=[Phrase("heading_of_a_moment", "&at {opening: opening of a trigger} {clauses}")]),
    More("fact", last=[
        Phrase("has", "<gets|gains> {gifts}", only="where a bonus can stand"),
    ]),
    More("ruling", first=[
        Phrase("no_more_often", f"?more cannot {{event}} {_EACH_TURN}"),
        Phrase("restriction", "?except cannot {event: event with an exception}", value="cannot"),
        Phrase("restriction", "?able must {event} [<each turn|each combat>] [if able]", value="must"),
    ], last=[
        Phrase("restriction", "?able {event} each <turn|combat> if able", value="must"),
        Phrase("restriction", "does not {event}", value="cannot", only="in a passage"),
        Phrase("permission", "may {move: move from a pile} {cards: group}",
               "can {move: move from a pile} {cards: group}"),
    ]),
    More("rule", first=[
        Phrase("trigger_again", "[the] abilities of {subject: group} trigger <a additional time|twice|again> when"
               " {event}"),
    ]),
    More("one cost", last=[Phrase("cost_in_words", "{price: bare price}"), Phrase("done_to_itself", "{verb: word /}")]),
]  # fmt: skip

KINDS = [
    Kind("printed line", [Phrase("printed_line", "{ability: printed ability} [{ability: further ability}]*")]),
    Kind("further ability", [Alias("<~..|~;> {printed ability}")]),
    Kind("printed ability", [
        Phrase("titled", f"?- {{title: capitalised words}} - {{ability: titled ability}} {_ENDS}"),
        Alias(f"{{printed cost}} {_ENDS}", f"{{trigger in words}} {_ENDS}"),
        Phrase("standing_replacement", f"{{replacement: replacement in words}} {_ENDS}"),
        Alias(f"?: {{action in words}} {_ENDS}"),
        Phrase("keywords", "{use: keyword and reminder} [{use: further keyword and reminder}]* &<$|..|;>"),
        Phrase("standing_text", f"{{fact: printed fact}} {_ENDS}"),
        Phrase("limited_action", f"{{limit: limit in words}} , [{{provided: proviso}}] you may"
                                 f" [{{price: price of an action}}] {{body: passage}} {_ENDS}"),
        Phrase("trailing_trigger", f"{{body: run-on sentence}} {{opening: opening of a trigger}} {_ENDS}",
               only="on a card in play"),
        Phrase("spell_text", f"{{body: passage}} {_ENDS}"),
        Phrase("trigger_in_words", "{opening: loose opening} <,|:> [{provided: proviso}] {body: passage}"
                                   f" [{{late_limit: limit of a trigger}}] {_ENDS}", only="on a card in play"),
    ]),
    Kind("price of an action", [Phrase("listed", "{item: one cost} [and {item: one cost}]* to")]),
    Kind("costs of a shorthand", [Phrase("listed", "{item: term in words} [{item: further term}]*")]),
    Kind("opening of a shorthand", [
        Alias("{opening of a trigger}", f"{_WHILE} {{condition}}", "<as|before> {events in words}", "{limit in words}",
              "{time of the turn}"),
    ]),
    Kind("titled ability", [Alias("{trigger in words}", "{action in words}", "{printed cost}")]),
    Kind("keyword and reminder", [Phrase("keyword_gift_alone", "{use: keyword use} [{aside}]")]),
    Kind("further keyword and reminder", [Alias("<, and|,|and> {keyword and reminder}", "{keyword and reminder}")]),
    Kind("quoted abilities", [Phrase("quoted_abilities", "{text /}")]),
    Kind("trigger in words", [
        Phrase("trigger_in_words", "[{whilst}] [{limit: leading limit}] {opening: opening of a trigger} <,|:>"
                                   " [{provided: proviso}] [is_immediate: ~immediately] {body: passage}"
                                   " [{late_limit: limit of a trigger}]"),
    ]),
    Kind("trigger for a while", [
        Phrase("trigger_for_a_while", f"{_WHEN} {{events: events in words}} {{until: duration}} ,"
                                      " [{provided: proviso}] {body: passage}"),
    ]),
    Kind("whilst", [Alias("<as long as|while> {condition} ,"), Alias("{time of the turn} ,")]),
    Kind("leading limit", [Alias("{limit in words} ,")]),
    Kind("limit in words", [
        Phrase("limit_in_words", "[only: only] {count: how often} [<per|each|a|during each> {period}]"),
    ]),
    Kind("limit of a trigger", [
        Alias(".. <this ability triggers|this triggers|trigger this|this happens|this works> {limit in words}",
              ".. <use|activate> this [ability] {limit in words}",
              ".. {limit in words} &<$|..>", "( {limit in words} )", ", {limit in words} &<$|..>"),
    ]),
    Kind("proviso", [Alias("!{otherwise ahead} if {condition} ,")]),
    Kind("otherwise ahead", [Constant(True, "?otherwise _", "?instead _")]),
    Kind("opening of a trigger", [
        Phrase("when_played", f"{_WHEN} {{who: subject of an event}} {{verb: word for playing}} {{it: thing filler}}"
               f" {_SO}",
               f"{_WHEN} {{it: subject of an event}} is {{verb: word for played}} {_SO}",
               f"<when played|on play|when summoned|on summon> {_SO}"),
        Alias(f"{_WHEN} {{events in words}}"),
        Phrase("the_nth_time", f"the {{nth: ordinal}} time [early: {_EACH_TURN}] {{events: events in words}}"
                               f" [late: {_EACH_TURN}]"),
        Phrase("at_a_moment", "at [the] <beginning|start> of [each of] {whose: whose turn} {what: part of the game}",
               value="begins"),
        Phrase("at_a_moment", "at [the] end of !turn [each of] {whose: whose turn} {what: part of the game}",
               value="ends"),
    ]),
    Kind("loose opening", [  # these are triggers only where they can be nothing else
        Alias("~if {events in words}"),
        Phrase("at_a_moment", "~during [each of] {whose: whose turn} {what: part of the game}", value="begins"),
    ]),
    Kind("word for playing", same("play", "cast", "summon")),
    Kind("word for played", [Constant("play", "played"), Constant("cast", "cast"), Constant("summon", "summoned")]),
    Kind("part of the game", [Phrase("part_of_the_game", "{name: words}")]),
    Kind("events in words", [
        Phrase("events_in_words", "{event} [{further: further event in words}]* [{circumstance}]*"),
    ]),
    Kind("further event in words", [Alias("<, or|or> [when] {further event}", "~, &<_ or|_ , or> {further event}")]),
    Kind("circumstance", [
        Phrase("for_the_nth_time", f"for the {{nth: ordinal}} time {_EACH_TURN}"),
        Phrase("under_your_control", "<under your control|on your side>"),
        Phrase("happens_here", "here", only="with a self"),
        Phrase("meanwhile", "{test: time of the turn}", "while {test: condition}"),
    ]),
    Kind("time of the turn", [
        Phrase("whose_turn_it_is", "<during|on> [each of] {whose: whose turn} turn"),
        Means("during {it: list value} [<phase|step>]", means="phase == it", kind="condition"),
    ]),
    Kind("replacement in words", [
        Phrase("would", "[{whilst}] [{limit: leading limit}] {opening: opening of a replacement}"
                        f" {{subject: subject of an event}} would {{event}} [{{circumstance}}]*"
                        f" [each_turn: {_EACH_TURN}]"
                        " [{until: duration}] ,"
                        " [{provided: proviso of a replacement}] {body: body of a replacement}"
                        " [{late_limit: limit of a trigger}]"),
        Phrase("as_it_happens", "[{whilst}] [{limit: leading limit}] <as|before> {events: events in words} ,"
                                " [{provided: proviso of a replacement}] {body: body of a replacement}"),
        Alias("{prevention}"),
    ]),
    Kind("proviso of a replacement", [Alias("[and] if {condition} ,")]),
    Kind("opening of a replacement", [
        Constant(0, "<if|when|each time>"), Constant(-1, "the next time"),
        Phrase("nth_each", f"the {{nth: ordinal}} time [each_turn: {_EACH_TURN}]"),
    ]),
    Kind("subject of an event", [
        Phrase("any_subject", "<a|any> source !of"), Phrase("subject_of_an_event", "&target {it: selection}"),
        Phrase("subject_of_an_event", "{it: thing filler}"),
    ]),
    Kind("body of a replacement", [
        Phrase("body_of_a_replacement", "{first: change to an event} [{rest: rest of a replacement}]"),
        Phrase("body_of_a_replacement", "{rest: passage}"),
    ]),
    Kind("rest of a replacement", [Alias("<, then|, and|and|..|;> {passage}")]),
    Kind("change to an event", [
        Phrase("prevent_some", "prevent {amount} of {what: that event}", "reduce {what: that event} by {amount}",
               value=-1),
        Phrase("prevent_some", "increase {what: that event} by {amount}", value=1),
        Phrase("prevent_all_but", "prevent all but {amount} of {what: that event}"),
        Phrase("prevent_it", "prevent [all of] {what: that event} [{unless}]", "<it|they|you> does not [instead]"),
        Phrase("new_amount", "[instead] [{subject: subject again}] {verb: word} {change: change of amount}"
                             " [{noun: noun again}]* [{sum: rest of a sum}] [to {object: member}] [instead]"
                             " &<$|..|;|,>"),
        Phrase("redirect", "{what: that event} is {verb: word} to {object: things} instead",
               "?that {object: things} {verb: word} &that {what: that event} instead",
               "{verb: word} {what: that event} to {object: things} instead"),
        Phrase("this_instead", "instead [,] {body: run-on sentence}"),
        Phrase("all_of_it_instead", "?instead {body: run-on sentence} instead"),
    ]),
    Kind("that event", [Phrase("that_event", "it", "<that|the> [{noun: noun again}]")]),
    Kind("rest of a sum", [
        Phrase("signed_so", "plus {amount}", value=1), Phrase("signed_so", "minus {amount}", value=-1),
    ]),
    Kind("change of amount", [
        Alias("{step in an amount}"), Phrase("amount_in_place", "&<twice|double|half|that|triple> {amount}"),
        Phrase("amount_in_place", "?instead [only] &{start of a count} {amount: short amount}"),
    ]),
    Kind("step in an amount", [
        Phrase("step_in_an_amount", "{amount: so much} <more|extra|additional>", value="+="),
        Phrase("step_in_an_amount", "{amount: so much} <less|fewer>", value="-="),
        Phrase("doubled", "<double|twice as much|twice as many> !<that|the|its>"),
    ]),
    Kind("action in words", [
        Phrase("action_in_words", "[{label: word for an action}] [{term: term in words}] [{term: further term}]* :"
                                  " {body: passage} [{restriction: restriction on use}]*"),
    ]),
    Kind("word for an action", [Constant(True, "action [<-|,>]")]),
    Kind("term in words", [
        Phrase("term_in_words", "{limit: limit in words}", "{users: who may use it}",
               "[only] {test: when it can be used}",
               "{cost: one cost} [or {other: one cost}]"),
    ]),
    Kind("who may use it", [
        Constant("any player", "any player <may|can> <use|activate> this [ability]"),
        Constant("opponents", "only [your] opponents <may|can> <use|activate> this [ability]"),
    ]),
    Kind("further term", [Alias("<, and|,|and> {term in words}", "( {term in words} )")]),
    Kind("when it can be used", [
        Alias("<if|while> {condition}", "{time of the turn}"),
        Means("<as a sorcery|at slow speed|as a slow action>", means="you are active and the stack is empty",
              kind="condition"),
    ]),
    Kind("restriction on use", [
        Phrase("term_in_words", f".. {_USE_IT} {{limit: limit in words}} &<$|..|and>",
               ".. {limit: limit in words} &<$|..|and>",
               f".. {_USE_IT} only {{test: when it can be used}}",
               ".. {users: who may use it}", "and {limit: limit in words}", "and only {test: when it can be used}",
               "( {limit: limit in words} )", ", {limit: limit in words} &<$|..>"),
    ]),
    Kind("bare price", [Phrase("bare_price", "&{start of a price} {it: price} [{noun: word /}] &<,|:|$|..|or>")]),
    Kind("start of a price", [Alias("{number}", "{named number}", "{resource}")]),
    Kind("printed cost", [
        Phrase("cost_of_playing", "as a <additional|extra> cost [{aim: aim at this}] , [is_optional: you may]"
                                  " {cost: term of a cost} [{cost: further cost}]*"),
        Phrase("cost_of_playing", "{aim: aim at this} , [you must] [also] {cost: term of a cost}"
                                  " [{cost: further cost}]*"),
        Phrase("cost_of_playing", "as a optional cost [{aim: aim at this}] , [you may] {cost: term of a cost}"
                                  " [{cost: further cost}]*", value="optional cost"),
        Phrase("cost_of_playing", "you may {cost: term of a cost} [{cost: further cost}]* <rather than|instead of>"
                                  " <pay|paying> {price: its price}",
               "you may <play|cast|summon> {it: member} for a alternative cost : {cost: term of a cost}"
               " [{cost: further cost}]*",
               "you may <play|cast|summon> {it: member} <for free|without paying its cost>", value="alternative cost"),
        Phrase("cost_of_playing", f"{{it: member}} is played {_FACE_DOWN}",
               f"play {{it: member}} {_FACE_DOWN} for a additional cost : {_COSTS}", value="extra cost"),
        Phrase("cost_of_playing", f"you may play {{it: member}} {_FACE_DOWN} for a optional cost : {_COSTS}",
               value="optional cost"),
        Phrase("cost_of_playing", f"you may <play|cast|summon> {{it: member}} {_FACE_DOWN} for free",
               f"you may <play|cast|summon> {{it: member}} {_FACE_DOWN} for a alternative cost : {_COSTS}",
               f"you may <play|cast|summon> {{it: member}} {_FACE_DOWN} for {_COSTS}",
               f"you may <play|cast|summon> {{it: member}} for {_COSTS}",
               value="alternative cost"),
        Phrase("cost_if", "?cost <if|while> {test: condition} , {cost: printed cost}",
               "?free <if|while> {test: condition} , {cost: printed cost}",
               "?face <if|while> {test: condition} , {cost: printed cost}"),
    ]),
    Kind("mask", [Alias("as [a] {card name}")]),
    Kind("aim at this", [Alias("to <cast|play|summon> {member}")]),
    Kind("its price", [Constant(True, "its cost", "this card 's cost"), Alias("{member}")]),
    Kind("term of a cost", [Phrase("term_of_a_cost", "{cost: one cost} [or {other: one cost}]")]),
    Kind("further cost", [Alias("<, and|,|and> {term of a cost}")]),
    Kind("printed fact", [
        Phrase("fact_with_letters", "{letters: letters ahead} {body: fact with no letters} {meaning: letter}"
                                    " [{meaning: further letter}]*"),
        Alias("{fact with no letters}"),
    ]),
    Kind("fact with no letters", [
        Phrase("fact_if", "{test: condition of a fact} , {body: fact with no letters}"),
        Phrase("stat_is_changed", "?by {holder: whose stat} {stat: spoken stat} is {sign: up or down} by {amount}"
                                  " [{test: condition of a fact}]"),
        Phrase("stat_is", "{stat: one thing} is [always] [equal to] {amount}",
               "{stat: one thing} and {other: spoken stat} is [each] equal to {amount}"),
        Phrase("facts_of_a_subject", "[{subject: subject of a fact}] {fact: fact in words} [{fact: further fact}]*"
               " [is_here: ~here]"
                        " [{test: condition of a fact}]"),
        Phrase("pays_otherwise", "{who: whoever plays them} pay {change: change of price} {description: plural}",
               "{who: whoever plays them} pay {change: change of price} for {description: plural}"),
        Phrase("facts_of_none", "{rule} [{test: condition of a fact}]"),
    ]),
    Kind("whose stat", [Alias("{possessor}", "{things} 's")]),
    Kind("up or down", [Constant(1, "<~increased|~raised>"), Constant(-1, "<~reduced|~decreased|~lowered>")]),
    Kind("condition of a fact", [
        Alias(f"[only] {_WHILE} {{condition}}", "{time of the turn}"),
        Phrase("negation", "unless {test: condition}"),
        Phrase("while_so", "while {description: open description}", only="with a self"),
    ]),
    Kind("subject of a fact", [
        Phrase("cards_being_played", "{description: plural} {who: whoever plays them} <cast|play|summon> &cost"),
        Phrase("each", "{description: plural} !<and each|and all>"),
        Phrase("subject_of_a_fact", "{things} [{more: second subject}]"),
    ]),
    Kind("second subject", [Alias("and {some things}")]),
    Kind("whoever plays them", [Constant("friendly", "you"), Constant("enemy", "<your opponent|a opponent>")]),
    Kind("further fact", [Alias("<, and|, but|,|and|but> {fact in words}",
                                "<, but|but|, and|and> it {fact in words}")]),
    Kind("fact in words", [
        Alias("[each] {fact}"),
        Phrase("has", "&{sign} {gifts}", only="where a bonus can stand"),
        Phrase("has", "<gains|gets> {gifts: unsigned gains}", "loses {gifts: unsigned losses}",
               only="where a bonus can stand"),
        Phrase("is_without", "loses {losses}", only="where a bonus can stand"),
        Alias("{ruling}"),
        Phrase("is_cheaper", "costs {change: change of price}"),
        Phrase("enters_so", "enters [{place: place of play}] [play] {status}",
               "enters [{place: place of play}] [play] with {count: so much} {kind: counter kind} counter"
               " [<on it|on them>] [for each {multiple}]"),
        Phrase("amount_changed", "{event}"),
    ], continues=True),
    Kind("event with an exception", [Phrase("event_with_an_exception", "{event} except {word} {description}")]),
]  # fmt: skip
