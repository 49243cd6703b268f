"""Pronouns, possessives, amounts in words, and zones."""

from __future__ import annotations

from ....ir.types import CARD_NAME, PLACE
from ...entries import Alias, Constant, Kind, Means, Mistaken, More, Phrase

_NOT_THIS = "!<this turn|this round|this game|this way|this ability>"

MORE = [
    More("primary", first=[
        Phrase("this", "!{named} {own name} !<token|tokens|counter|counters>", "~~", only="with a self"),
        Phrase("yours", "~your &{start of a part} !<opponent|teammate> {part: possessed}", only="with a you"),
        Phrase("targets_own", "&<target|a|an|another|each|all> ?'s {it: selection} &'s"),
        Phrase("shared_zone", "~the {zone} {kind: kind of zone}", only="with shared zones"),
    ], last=[
        Phrase("this_place", "~this {kind: kind of zone}", only="with a self"),
        Phrase("this", f"{_NOT_THIS} ~this [{{noun: word for this}}]", only="with a self"),
        Phrase("you", "~yourself", only="with a you"),
        Phrase("bearer", "~the ~bearer", only="with a self", english="the bearer"),
        Phrase("borne", "[~the] <~equipped|~enchanted|~attached> {noun: declared noun}", only="with a self"),
        Phrase("called_so", "~the {it: named /} [{noun: noun of a label}]"),
        Phrase("they", "~they"),
        Phrase("itself", "~itself"),
        Phrase("the_rest", "~the <~rest|other>"),
        Phrase("that_named", "<~that|~the|~those> [~chosen] {list}"),
        Phrase("that_place", "<~that|~the> [~chosen] {kind: kind of zone} !<with|where|for|after|before>"),
        Phrase("made_one", "<~that|~the|~those> token", "<~that|~the|~those> copy"),
        Phrase("that_amount", "~that <~much|~many|~amount>"),
        Phrase("that_of_the_event", "~that {name: word /}", only="in a replacement"),
        Alias("{spoken amount}"),
        Phrase("its", "~its [is_a_player: &<controller|owner>] {part: possessed}"),
        Phrase("theirs", "~their {part: possessed}"),
        Phrase("one_of_a_kind", "<~the ~enemy|~your opponent 's> {noun: declared noun}", only="with a you",
               value="enemy"),
        Phrase("one_of_a_kind", "~your !opponent {noun: declared noun}", only="with a you"),
        Phrase("the_chosen_number", "<~that|~the> [~chosen] ~number !of"),
        Phrase("done_to_this_way", "~the {noun: declared noun} {verb: word /} ~this ~way"),
        Phrase("value_of_the_game", "~the ~mode", operator="mode"),
        Phrase("value_of_the_game", "~the ~phase", operator="phase"),
        Phrase("done_to", "~the {verb: word /} {noun: declared noun}"),
        Phrase("of_the_event", "~the {name: word /} [{verb: how it was done}]"),
        Phrase("mention", "~the {noun: declared noun}", value=False, operator="that", english="that {0}"),
    ]),
    More("dot", last=[
        Phrase("part_of", "'s !<turn|next|_ begins|_ ends> &{start of a part} {part: possessed}"),
    ]),
    More("addition", last=[
        Phrase("arithmetic", "~plus &{start of an amount} {right: product}", operator="+"),
        Phrase("arithmetic", "~minus &{start of an amount} {right: product}", operator="-"),
    ]),
    More("addition", last=[Phrase("in_any_kinds", "~, ~in ~any ~kinds")]),
    More("multiplication", last=[
        Phrase("arithmetic", "~times &{start of an amount} {right: member}", operator="*"),
        Phrase("arithmetic", "~divided ~by {right: member} , rounded down", operator="/"),
    ]),
    More("number argument", first=[
        Phrase("constant", "<~a|~an> <~additional|~extra>", "~another", value=1, only="outside a replacement"),
        Phrase("number_argument", "~+ {it: price}"),
    ]),
    More("place", last=[
        Phrase("anyones_zone", "<~its|~their> owner 's {zone: spoken zone}", value="owner"),
        Phrase("anyones_zone", "<~a|~an|~all|~each|~either|~both|~each ~player 's|~any ~player 's> {zone: spoken zone}",
               value="anyone"),
        Phrase("enemy_zone", "<~an|~any|~each> ~opponent 's {zone: spoken zone}",
               "~your ~opponents 's {zone: spoken zone}", only="with a you"),
        Phrase("their_zone", "~their {zone: spoken zone}"),
    ]),
    More("source", last=[
        Phrase("all_in_play", "~the {zone}"),
        Phrase("holders_zone", "{zone}"),
    ]),
    More("destination", first=[
        Phrase("into_play", "~play [{side: under control}]", "~the {zone} [{side: under control}]", only="with a you"),
    ]),
    More("destination", last=[Phrase("picked_value", "{pick: value pick}", value=PLACE, only="in print")]),
    More("named argument", last=[
        Phrase("picked_value", "{pick: value pick}", value=CARD_NAME, only="in print"),
        Phrase("any_card_at_random", "a random {description: open description}", only="in print"),
    ]),
    More("offer", last=[
        Phrase("zone_of_a_kind", "~a ~different [at_random: random] {kind: kind of zone}",
               "~a [at_random: random] ~other {kind: kind of zone}", only="with zones as values", value="other"),
    ]),
    More("original", last=[Alias("[~a] {card name in words}")]),
    More("alternative", last=[Alias("{card name in words}")]),
    More("counter kind", last=[
        Phrase("unquoted_counter", "{it: spoken counter} &<counter|counters>"),
        Mistaken("undeclared_counter", "!<a|an|all|no|more|of|that|each> {name: word /} <counter|counters>"),
    ]),
    More("card name", last=[Phrase("unquoted_card", "{it: spoken card}")]),
    More("named argument", first=[
        Phrase("declared_token", "[{stats: slashed numbers}] [{value: value before a name}]* {card: spoken card}"
                                 " [{noun: declared noun}] [token] [{keywords: keywords of a token}]"),
        Phrase("declared_token", "?named [{stats: slashed numbers}] [{value: list value}]* [{noun: declared noun}]"
               " token"
                                 " [{keywords: keywords of a token}] named {card: spoken card}"),
        Phrase("implied_token", "{stats: slashed numbers} {name: capitalised words} [{noun: declared noun}] [token]"
                                " [{keywords: keywords of a token}]"),
        Phrase("named_argument", "copy of &{text} {name: card name}",
               "copy of !{own name} &{spoken card} {name: card name}"),
        Phrase("named_argument", "&{text} {name: card name} token", "copy of &the {name: card name}"),
        Alias("<~a|~an> !<random|copy> {named argument}"),
        Phrase("named_argument", "card <named|with> {name: card name}"),
    ]),
    More("changed stat", first=[Phrase("changed_stat", "{stat: spoken stat}")]),
    More("tally", first=[
        Phrase("for_each_time", "time {event: past event} this turn"),
        Phrase("things_that_were", "?turn {description} {subject: member} [has] {event: word /} this turn"),
        Phrase("so_many_of", "&{start of a count} {size: short amount} {description: plural} [{rounded down}]",
               only="in print"),
        Means("~differently ~named {cards: group}", means="count(different names among cards)", kind="amount"),
        Phrase("counters", "{kind: counter kind} counters {holder: member} has"),
        Phrase("whole_stat", "[{size: number /}] [point of] {stat: spoken stat} {holder: member} has"),
    ]),
]  # fmt: skip

KINDS = [
    Kind("noun of a label", [Alias("{declared noun}", "{list}", "{kind of zone}"), Constant(True,
                                                                                            "<amount|choice|place>")]),
    Kind("word for this", [Alias("{declared noun}"), Constant(True, "<~spell|~token>")]),
    Kind("start of a part", [Alias("{spoken stat}"), Constant(True,
                                                              "<controller|owner|opponent|name|printed|current>")]),
    Kind("start of an amount", [
        Alias("{number}", "{named number}"),
        Constant(True, "<(|the|its|their|your|that|this|twice|half|one|two|three|four|five|minus|~>"),
    ]),
    Kind("possessed", [
        Phrase("printed_stat", "~printed {stat: spoken stat}"),
        Phrase("current_stat", "~current {stat: spoken stat}"),
        Phrase("stat_of", "{stat: spoken stat} [~total]"),
        Alias("&<controller|owner|opponent|name|seat|team> {part}"),
    ], continues=True),
    Kind("how it was done", [Phrase("how_it_was_done", "{word /}")]),
    Kind("spoken amount", [
        Phrase("number_of_the_game", "~the ~number ~of the turn", operator="turn"),
        Phrase("number_of_the_game", "~the ~number ~of the round", operator="round", only="with rounds"),
        Phrase("how_many", "~the <~number|~amount> ~of {tally}"),
        Phrase("over_a_group", "~the <~total|~combined> {stat: spoken stat} <of|among> {group}", operator="sum"),
        Phrase("over_a_group", "~the <~highest|~greatest> {stat: spoken stat} <of|among> {group}", operator="highest"),
        Phrase("over_a_group", "~the <~lowest|~least> {stat: spoken stat} <of|among> {group}", operator="lowest"),
        Phrase("function", "~the ~lesser of {first: amount} and {second: amount}", operator="min"),
        Phrase("function", "~the ~greater of {first: amount} and {second: amount}", operator="max"),
        Phrase("stat_of_a_thing", "~the [is_current: ~current] {stat: spoken stat} of {holder: holder of a stat}"),
        Phrase("function", "~half [of] {first: amount} {rounding: rounded up}", operator="half_up"),
        Phrase("function", "~half [of] {first: amount} {rounding: rounded down}", operator="half_down"),
        Means("<~twice|~double> {n: short amount}", means="n * 2", kind="amount"),
        Means("~triple {n: short amount}", means="n * 3", kind="amount"),
        Phrase("negative", "~minus {it: short amount}"),
    ]),
    Kind("rounded up", [Constant(True, "[,] rounded up", "( rounded up )")]),
    Kind("rounded down", [Constant(True, "[,] rounded down", "( rounded down )")]),
    Kind("holder of a stat", [Alias("{one thing}", "&<each|all> {selection}")]),
    Kind("one thing", [Alias("&<target|the|a|an|another> {selection} !'s", "{member}")]),
    Kind("under control", [
        Constant("owner", "under <its|their> owner 's control"),
        Alias("under {possessor} control"),
    ]),
    Kind("slashed numbers", [
        Phrase("listed", "&<_ /> {item: number /} [/ {item: number}]*"),
        Phrase("one_number", "{number /} ~- {stat: spoken stat}"),
    ]),
    Kind("value before a name", [Alias("!{last name} {list value}")]),
    Kind("last name", [Constant(True, "!<$> &{spoken card} !{two names}")]),
    Kind("two names", [Phrase("listed", "{item: list value} {item: spoken card}")]),
    Kind("keywords of a token", [Phrase("listed", "with {item: keyword use} [{item: further keyword}]*")]),
    Kind("further keyword", [Alias("<, and|,|and> {keyword use}")]),
    # The words that a declared phrase may gain or change.
    Kind("some amount", [Constant(True, "<a number of|a amount of>")]),
    Kind("late amount", [Alias("equal to {amount}")]),
    Kind("in addition", [Constant(True, "<more|additional|extra>", only="outside a replacement")]),
    Kind("comes to be", [Constant(True, "<becomes|gets>")]),
    Kind("divided among", [
        Constant(False, "[,] <divided|split> [as you choose] among"),
        Constant(True, "[,] <randomly split|split randomly|divided at random|split at random> among"),
    ]),
]  # fmt: skip
