"""Things that are done, for which a game declares no verb of its own."""

from __future__ import annotations

from cardlang.runtime.for_compiler import KEPT

from ...entries import Alias, Constant, Kind, Means, More, Phrase, Record

_GIFT = "{gifts} {until: duration of a gift}"
_OWN_STAT = "{stat: one thing}"
_PREVENT = "prevent {how_much: how much is prevented} {what: noun of an event}"
_BY_AND_UNTIL = "[{early: duration}] [{source: source of it}] [{until: duration}]"
_ENDS = "&<$|..|;|,|•|)|and|or|if|unless|as|while|during>"
_RANK = 2000  # whatever a game declares comes first

MORE = [
    More("action", last=[
        Alias("{deed in words}", called="a deed", rank=_RANK),
        Alias("{card from nowhere}", called="making a card", rank=-1, only="in print"),
        Phrase("done_to_you", "{arguments}", declared="verbs", only="in print", called="a deed", rank=_RANK),
        Phrase("in_their_turn", "?next {rule} <during|on> {player: possessor} next turn",
               "during {player: possessor} next turn , {rule}", called="a rule", rank=_RANK),
        Phrase("set_a_stat", f"?becomes {_OWN_STAT} becomes [equal to] {{value: new value}} {{until: lasting}}",
               called="a change", rank=_RANK),
    ]),
    More("imperative", last=[
        Alias("{deed in words}", called="a deed", rank=_RANK),
        Alias("{card from nowhere}", called="making a card", rank=-1, only="in print"),
    ]),
    More("predicate", first=[
        Phrase("gets", f"gains {_GIFT}"),
        Phrase("gets", "has {gifts} {until: given duration}"),
    ], last=[
        Phrase("gains_so_much", "gains {gifts: unsigned gains} {until: duration of a gift}", only="of cards"),
        Phrase("gains_so_much", "loses {gifts: unsigned losses} {until: duration of a gift}", only="of cards"),
        Phrase("by_a_player", "~can {option}", only="of players in a passage"),
        Phrase("gets_cheaper", "costs {change: change of price} {until: duration of a gift}", only="of cards"),
        Phrase("is_no_longer", "is no longer {status}"),
    ]),
    More("gift", first=[
        Phrase("slashed_bonus", "?/ {part: signed amount} [/ {part: signed amount}]* [for each {multiple}]"),
        Phrase("slashed_base", "?/ base {first: spoken stat} and {second: spoken stat} {stats: slashed numbers}",
               "?/ base stats {stats: slashed numbers}"),
        Phrase("base_value", "?base a base {stat: changed stat} of {amount: price}"),
        Phrase("base_value", "?equal base {stat: changed stat} equal to {amount: price}"),
        Phrase("base_value", "?equal {stat: changed stat} equal to {amount: price}", only="as a standing fact"),
        Phrase("bonus_equal_to", "?equal {stat: changed stat} equal to {amount}", only="as an effect"),
        Phrase("bonus_equal_to", "?equal ~+ {stat: changed stat} equal to {amount}"),
        Phrase("quoted_ability", "{text /}"),
    ]),
    More("fixed duration", last=[
        Constant("", "<permanently|this game>"),
        Constant("end of turn", "<for the rest of the turn|for the rest of this turn|for this turn|for the turn>",
                 "until the end of this turn"),
        Constant("your next turn", "until the <start|beginning> of your next turn"),
        Constant("end of your next turn", "until end of your next turn"),
    ]),
    More("duration of a gift", first=[
        Phrase("plain_duration", "~, ~even once played", value=KEPT),
        Phrase("kept_for_a_while", "?even {until: duration} , even once played"),
    ]),
    More("duration", last=[
        Means("for as long as {it: member} <is|remains|stays> <in play|on the battlefield|on the field>",
              "for as long as you control {it: member}", means="until it leaves", kind="duration"),
    ]),
]  # fmt: skip

KINDS = [
    *(Kind(name, [Phrase("unsigned_gifts", "{gift: amount of a stat} [{gift: further amount of a stat}]*"
                         " [for each {multiple}]", value=sign)])
      for name, sign in (("unsigned gains", 1), ("unsigned losses", -1))),
    Kind("amount of a stat", [Record("", "&{start of a count} {amount: short amount} {stat: spoken stat}")]),
    Kind("further amount of a stat", [Alias("<and|,|, and> {amount of a stat}")]),
    Kind("signed amount", [Phrase("signed_amount", "{sign} {amount: short amount}")]),
    Kind("given duration", [Alias("{duration}"), Phrase("duration_in_force", "")]),
    Kind("change of price", [
        Phrase("change_of_price", "{amount: change in a cost} {sign: more or less} [{aim}] [for each {multiple}]"),
        Phrase("price_of_nothing", "<nothing|0|( 0 )> [{aim}]"),
    ], continues=True),
    Kind("change in a cost", [Phrase("cost_in_kinds", "&{resources} {cost}"), Alias("{short amount}")]),
    Kind("aim", [Constant(True, "to <cast|play|summon>")]),
    Kind("deed in words", [
        Phrase("give", f"[permanently] give {{subject: things}} {_GIFT}", f"afflict {{subject: things}} with {_GIFT}"),
        Phrase("takes_its_stats", "gain &<its|that> {stat: member} [and {other: spoken stat}]"
               " {until: duration of a gift}"),
        Phrase("aim_at", "~target &{start of a count} {pick: selection}", only="in print"),
        Means("send {what: things} to <the|its owner 's|their owner 's> graveyard",
              means="put what into its owner's graveyard"),
        Phrase("the_next_one_played", "the next {description} you <cast|play|summon> [is_brief: this turn] !costs"
               " {predicate}"),
        Phrase("gain_for_itself", f"<gain|get> {_GIFT}", f"&{{sign}} {_GIFT}"),
        Phrase("plus_so_many", "~+ {amount: short amount} {noun: word} [for each {multiple}]"),
        Phrase("gain_two_totals", "?and <gain|get|earn|score> {gain: amount of a stat} and {gain: amount of a stat}"),
        Phrase("gain_a_total", "<gain|get|earn|score> {amount: so much} {stat: spoken stat} [for each {multiple}]",
               "?equal <gain|get|earn|score> {stat: spoken stat} equal to {amount}", value="+="),
        Phrase("gain_a_total", "lose {amount: so much} {stat: spoken stat} [for each {multiple}]",
               "?equal lose {stat: spoken stat} equal to {amount}", value="-="),
        Phrase("search", "search {place: source} for {pick: selection}"),
        Phrase("draw_of_a_kind", "draw {count: so much} {description: open description}"),
        Means("draw [cards] until <you|they> has {n: short amount} card in [<your|their>] hand",
              means="draw (n - count(each card in doer.hand)) cards"),
        Means("discard down to {n: short amount} [cards] [<in hand|in your hand|in their hand>]",
              means="discard (max(0, count(each card in doer.hand) - n)) cards"),
        Means("discard &<the top|top> {what: things}", means="put what into its owner's graveyard"),
        Means("shuffle &<$|..|,|and|•>", means="shuffle doer.deck"),
        Means("put {what: things} [back] on [the] bottom", means="put what on the bottom of its owner's deck"),
        Means("put {what: things} [back] on [the] top !of", "put {what: things} back !<on|in|into>",
              means="put what on top of its owner's deck"),
        Phrase("control_for_a_while", "<gain|take> control of {things} {until: duration}"),
        Means("take control of {what: things}", means="gain control of what"),
        Means("<create|summon> {n: so much} token that is [a] copy of {what: one thing}",
              "<create|summon> {n: so much} token copy of {what: one thing}",
              "summon {n: so much} copy of {what: one thing}", means="create n copies of what"),
        Means("<add|put> {n: so much} copy of {what: one thing} <to|into> {place: destination}",
              means="create n copies of what in place"),
        Phrase("make_at_random", "<create|summon> {count: so much} random {description: open description}"
                                 " [from all cards] [{tail}]* [in {place: destination}]",
               "add {count: so much} random {description: open description} [from all cards] to {place: destination}"),
        Phrase("make", "summon {count: so much} {name: made card} [for each {multiple}]"
               " [{place: where it is summoned}]"),
        Phrase("discover", "choose one of {count: short amount} random {description: open description}"
                           " [from all cards] [,] and <add|put> it <to|into> {place: destination}"),
        Phrase("set_a_base", "?base <set|change> the base {stat: spoken stat} of {things} to {amount}"
                             " {until: duration of a gift}",
               "?base <set|change> {things} 's base {stat: spoken stat} to {amount} {until: duration of a gift}"),
        Phrase("set_a_stat", f"<set|change> {_OWN_STAT} to {{value: new value}} {{until: lasting}}"),
        Phrase("multiply", f"double {_OWN_STAT} {{until: lasting}}",
               f"multiply {_OWN_STAT} by {{amount}} {{until: lasting}}"),
        Phrase("raise_a_stat", f"<increase|raise> {_OWN_STAT} by {{amount}} {{until: lasting}}", value=1),
        Phrase("raise_a_stat", f"<reduce|lower|decrease> {_OWN_STAT} by {{amount}} {{until: lasting}}", value=-1),
        Phrase("swap_stats", "<swap|switch> {one: one thing} and {other: spoken stat} {until: lasting}"),
        Phrase("swap_stats_of", "<swap|switch> the {one: spoken stat} and {other: spoken stat} of {things}"
                                " {until: lasting}"),
        Phrase("prevent_for_a_while", "{prevention}"),
        Phrase("next_is_cheaper", "the next {description} you <cast|play|summon> [is_brief: this turn] costs"
                                  " {change: change of price} [is_also_brief: this turn]"),
        Phrase("choose_a_value", "<choose|name|guess> {pick: value pick} [{label}]"),
        Phrase("roll", "roll a [<six-sided|6-sided>] <die|dice|d6> [{label}]", value=6),
        Phrase("roll", "flip a coin", value=2),
        Means("take a extra turn after this [one]", means="take an extra turn"),
        Means("skip <your|their> next turn", means="skip a turn"),
        Phrase("prevent_it", "prevent [all of] {what: that event} &<$|..|,|;|)|and|unless|if>",
               only="in a replacement"),
        Phrase("prevent_some", "prevent {amount} of {what: that event}", value=-1, only="in a replacement"),
        Phrase("stop", "~stop &<$|..|,|;|)|•>", only="in print"),
        Phrase("let_it_be", "let [the] {name: word} [{noun: noun of a label}] be {value: named value}"),
    ]),
    Kind("card from nowhere", [
        Phrase("make", "<add|put> {count: so much} [is_new: new] {name: made card} <to|into|in> {place: destination}",
               "<add|put> {count: so much} {name: made card} &here {place: destination}"),
        Phrase("make", "shuffle {count: so much} {name: made card} into {place: destination}", value="shuffled"),
    ]),
    Kind("where it is summoned", [Alias("<in|at|to> {destination}", "&here {destination}")]),
    Kind("new value", [Alias("{amount}", "{value pick}", "{value}")]),
    Kind("so much", [Phrase("constant", "<~a|~an|~another>", value=1), Alias("[~+] {amount}")]),
    Kind("made card", [Phrase("made_card", "{it: named argument}")]),
    Kind("label", [Alias("( the {new name} <)|_ )>")]),
    Kind("named value", [Alias("{group of all}", "{value}")]),
    Kind("group of all", [Alias("&<all|each> {things}")]),
    Kind("prevention", [
        Phrase("prevention", "[all] {what: noun of an event} <dealt|done> {victim: victim of it} is reduced by"
               f" {{less: short amount}} [{{until: duration}}] {_ENDS}"),
        Phrase("prevention", "reduce {how_much: how much is prevented} {what: noun of an event} [that would be]"
               f" [<dealt|done>] {{victim: victim of it}} by {{less: short amount}} [{{until: duration}}] {_ENDS}"),
        Phrase("prevention", f"{_PREVENT} [that would be] [<dealt|done>] [{{victim: victim of it}}] {_BY_AND_UNTIL}"
               f" {_ENDS}",
               f"{_PREVENT} [that] {{victim: things}} would <take|be dealt> {_BY_AND_UNTIL}",
               f"{_PREVENT} [that] {{source: things}} would deal [{{late: victim of it}}] [{{until: duration}}]"),
    ]),
    Kind("how much is prevented", [Constant(False, "<all|any>"), Alias("the next {short amount}")]),
    Kind("noun of an event", [Phrase("listed", "{item: word of an event} [{item: word of an event}]*")]),
    Kind("word of an event", [Phrase("word_of_an_event", "!<to|by|dealt> {word /}")]),
    Kind("victim of it", [Alias("to {things}", "to {group}")]),
    Kind("source of it", [Alias("<by|from> {things}", "<by|from> {group}")]),
]  # fmt: skip
