"""Amounts, single things, zones, and what can be counted."""

from ...english import NUMBER_WORDS
from ...ir.types import NUMBER
from ..entries import Alias, Constant, Kind, Mistaken, Phrase

BUILT_IN_NAMES = (*NUMBER_WORDS, "yes", "no", "nothing", "you", "opponent", "teammate", "turn", "mode", "phase")

AMOUNTS = [
    Kind("amount", [Phrase("amount", "{it: sum / an amount} [{choice: conditional}]")]),
    Kind("conditional", [
        Phrase("conditional", "~if ?else {test: condition} else {otherwise: value}", operator="if else",
               english="{1} if {0}, and otherwise {2}"),
    ], continues=True),
    Kind("short amount", [Phrase("amount", "{it: member / an amount}")]),  # no arithmetic outside brackets
    Kind("size of a bonus", [Phrase("amount", "{it: scaled amount / an amount}")]),
    Kind("scaled amount", [Alias("{member /}")], "a value", then="scaling"),
    Kind("scaling", [Phrase("arithmetic", "~* {right: member / an amount}", operator="*")], continues=True),
    Kind("sum", [Alias("{product}")], "a value", then="addition"),
    Kind("addition", [
        Phrase("arithmetic", "~+ {right: product / an amount}", operator="+", english="{0} plus {1}"),
        Phrase("arithmetic", "~- {right: product / an amount}", operator="-", english="{0} minus {1}"),
    ], continues=True),
    Kind("product", [Alias("{member /}")], then="multiplication"),
    Kind("multiplication", [
        Phrase("arithmetic", "~* {right: member / an amount}", operator="*", english="{0} times {1}"),
        Phrase("arithmetic", "~/ {right: member / an amount}", operator="/",
               english="{0} divided by {1}, rounded down"),
    ], continues=True),
    Kind("call", [
        Phrase("function", "min ( {first: amount} , {second: amount} )", operator="min",
               english="the lesser of {0} and {1}"),
        Phrase("function", "max ( {first: amount} , {second: amount} )", operator="max",
               english="the greater of {0} and {1}"),
        Phrase("function", "half_up ( {first: amount} )", operator="half_up", english="half of {0}, rounded up"),
        Phrase("function", "half_down ( {first: amount} )", operator="half_down", english="half of {0}, rounded down"),
        Phrase("function", "generic ( {first: amount} )", operator="generic", english="{0}, in any kinds"),
        Phrase("function", "remainder ( {first: amount} , {second: amount} )", operator="remainder",
               english="what is left of {0} after dividing by {1}"),
        Phrase("how_many", "count ( {tally} )"),
        Phrase("aggregate", "sum ( {numbers} )", operator="sum", english="the total {0}"),
        Phrase("aggregate", "highest ( {numbers} )", operator="highest", english="the highest {0}"),
        Phrase("aggregate", "lowest ( {numbers} )", operator="lowest", english="the lowest {0}"),
        Phrase("aggregate", "longest_run ( {numbers} )", operator="longest_run", english="the longest run of {0}"),
        Phrase("sum_of_some", "sum_of_highest ( {count: amount} , {numbers} )", operator="sum of highest",
               english="the total of the {0} highest {1}"),
        Phrase("sum_of_some", "sum_of_lowest ( {count: amount} , {numbers} )", operator="sum of lowest",
               english="the total of the {0} lowest {1}"),
        Phrase("most_alike", "most_alike ( {numbers} )", english="the most cards with the same {0}"),
        Phrase("copies", "copies ( {card: member} )", english="the number of copies of {0}"),
        Phrase("times", "times ( {event} this turn )", english="the number of times {0} this turn"),
    ]),
    Kind("numbers", [
        Phrase("amount_for_each", "~for ~each {domain} [as {name: new name}] , {amount}",
               "~for ~each {description} [as {name: new name}] , {amount}", english="of {2}, for {0}"),
        Alias("{member / the stat of several cards, as in (each card in your hand).cost}"),
    ]),
    Kind("price", [Phrase("price_in_kinds", "{cost}", only="for a cost", operator="with x", english="{0}"),
                   Alias("{amount}")]),
    Kind("cost", [Phrase("cost", "{part: part of a cost} [+ {part: part of a cost}]*")]),
    Kind("part of a cost", [
        Phrase("x_in_a_cost", "!{resource} ~x"),
        Phrase("part_of_a_cost", "{count: number /} [{kinds: resource kinds}]", "{kinds: resource kinds}"),
    ]),
    Kind("resource kinds", [Phrase("resource_kinds", "{kind: resource} [/ {kind: resource}]*")]),
]  # fmt: skip

SINGLE_VALUES = [
    Kind("member", [Alias("{primary}")], "a value", then="dot"),
    Kind("a player", [
        Phrase("a_player", "&<the player with|the opponent with> {it: selection}", "{it: member / a player}"),
    ]),
    Kind("primary", [
        Phrase("constant", "{it: number /}"),
        Alias("&{text} {card in a scenario}", only="in a scenario"),
        Alias("&{text} {quoted card}", only="outside a scenario"),
        Alias("~( {value} )"),
        Phrase("negative", "~- !- {it: short amount}", english="minus {0}"),
        Alias("&<_ (> {call}"),
        Phrase("event_value", "~event ~. {name: word / one of the event's values}"),
        Alias("{named}"),
        Alias("&<_ _ of|_ _ after|_ _ before|_ _ _ of|_ _ _ after|_ _ _ before> {value by a list}"),
        Phrase("homonym", "{it: built-in value}"),
        Alias("{card in a scenario}", only="in a scenario"),
        Phrase("setting_value", "{setting}"),
        Phrase("listed_value", "{value: list value}"),
        Alias("{value of the table}"),
        Mistaken("unknown_x", "~x"),
        Mistaken("unknown_name", "<~self|~you>"),
        Mistaken("whose_stat", "{stat}", only="in the short style"),
    ], is_remembered=True),
    Kind("value by a list", [
        *(Phrase("value_beside", f"~the {{list}} ~{word} {{value: member}}", operator=f"value {word}",
                 english=f"the {{2}} {word} {{0}}") for word in ("after", "before")),
        Phrase("zone_for_a_value", "~the {kind: kind of zone} ~of {value: member}",
               "{whose: your or enemy} {kind: kind of zone} ~of {value: member}", only="with zones as values",
               english="{3} of {0}"),
        Phrase("value_of_a_zone", "~the {list} ~of {place: member}", only="with zones as values",
               english="the {2} of {0}"),
    ]),
    Kind("built-in value", [
        Alias("{place}"),
        *(Phrase("constant", f"={word}", value=number) for number, word in enumerate(NUMBER_WORDS)),
        Phrase("constant", "~yes", value=True),
        Phrase("constant", "~no", value=False),
        Phrase("nothing", "nothing"),
        Phrase("your_player", "!opponents <opponent|your opponent|the opponent|the enemy player>", only="with a you",
               operator="opponent"),
        Phrase("your_player", "<teammate|your teammate>", only="with a you", operator="teammate",
               english="{0's} teammate"),
        Phrase("being_played", "the card being played", english="the card being played"),
        Phrase("active_player", "<the active player|active player>", english="the active player"),
        Phrase("number_of_the_game", "the size of the stack", only="in rules", operator="stack size",
               english="the size of the stack"),
        Phrase("number_of_the_game", "~turn", operator="turn", english="the number of the turn"),
        Phrase("value_of_the_game", "mode", operator="mode", english="the mode"),
        Phrase("value_of_the_game", "phase", operator="phase", english="the phase"),
        Phrase("numbered_player", "~player {seat: number /}", operator="in seat", english="player {0}"),
        Phrase("player_in_a_seat", "~player &<(> {seat: short amount}", "[~the] ~player ~in ~seat {seat: short amount}",
               operator="in seat", english="player {0}"),
        Phrase("bearer", "bearer", only="with a self", english="the bearer"),
        Phrase("mention", "it", value=False, operator="it", english="it"),
        Phrase("mention", "them", value=True, operator="them", english="them"),
        Phrase("mention", "that {noun: declared noun}", value=False, operator="that", english="that {0}"),
        Phrase("mention", "those {noun: declared noun}", value=True, operator="those", english="those {0}"),
    ]),
    Kind("value of the table", [  # a designer's own name comes before any of these
        Phrase("games_own", "[~the] {stat /}"),
        Phrase("the_game", "[~the] ~game", operator="the game", english="the game"),
        Phrase("number_of_the_game", "[~the] ~round ~of ~the ~stage", only="with stages", operator="round of the stage",
               english="the number of the round in this stage"),
        Phrase("value_of_the_game", "[~the] ~stage", only="with stages", operator="stage", english="the stage"),
        Phrase("number_of_the_game", "[~the] ~round", only="with rounds", operator="round",
               english="the number of the round"),
        Phrase("number_of_the_game", "~seats", operator="seats", english="the number of seats"),
        Phrase("here", "~here", only="with a self", english="here"),
        Phrase("best_zone", "~the {kind: kind of zone} &<with|where|for which> [{tail: tail of a zone}]*",
               only="with zones as values", english="{0}"),
        Phrase("each_zone", "~each {kind: kind of zone} [{tail: tail of a zone}]*", only="with zones as values"),
        Phrase("shared_zone", "[~the] {zone}", only="with shared zones"),
        Phrase("side_of", "{whose: your or enemy} [~side ~of] {place: named /}",
               "{whose: your or enemy} ~side ~of {place: member}", only="with zones as values",
               english="{1's} side of {0}"),
        *(Phrase("zone_beside", f"~the {{kind: kind of zone}} {word} {{place: any place}}", operator=f"zone {word}",
                 english=f"the {{1}} {word} {{0}}") for word in ("after", "before")),
        *(Phrase("neighbour", f"~the ~player <to|on> {{of: possessor}} {hand}", operator=f"{hand} of",
                 english=f"the player to {{0's}} {hand}") for hand in ("left", "right")),
        Phrase("neighbour", "~the ~next player", "~the ~player after {of: a player}", operator="after",
               only="with a you", english="the player after {0}"),
        Phrase("neighbour", "~the ~previous player", "~the ~player before {of: a player}", operator="before",
               only="with a you", english="the player before {0}"),
    ]),
    Kind("dot", [Phrase("part_of", "~. {part}")], continues=True),
    Kind("part", [
        Phrase("zone_of", "{zone}", only="of a player"),
        Phrase("zone_of", "!{stat} {zone}", only="of no player"),
        Phrase("stat_of", "{stat}"),
        Phrase("printed", "{name: word /}", value="printed_", english="{0's} printed {2}"),
        Phrase("printed", "{name: word /}", value="actual_", operator="actual", english="{0's} actual {2}"),
        Phrase("player_of", "controller", operator="controller", english="{0's} controller"),
        Phrase("player_of", "owner", operator="owner", english="{0's} owner"),
        Phrase("player_of", "opponent", operator="opponent", english="{0's} opponent"),
        Phrase("name_of", "name", operator="name", english="{0's} name"),
        Phrase("zone_of_a_card", "zone", operator="zone", english="{0's} zone"),
        Mistaken("kind_as_a_part", "!{zone} {kind: kind of zone}"),
        Phrase("number_of", "seat", operator="seat", english="{0's} seat"),
        Phrase("number_of", "team", operator="team", english="{0's} team"),
    ], continues=True),
    Kind("card name", [
        Alias("&{text} {quoted card}"),
        Phrase("card_name", "!{text} {it: member / a card's name in quotes}"),
    ]),
    Kind("quoted card", [Phrase("quoted_card", "{name: text / a card's name in quotes}")]),
    Kind("card in a scenario", [
        Phrase("card_in_a_scenario", "[{side: your or enemy}] {name: quoted card} [in {place: source}]"),
    ]),
    Kind("your or enemy", [Constant("friendly", "your"), Constant("enemy", "enemy")]),
    Kind("new name", [Phrase("new_name", "{name: word}")]),
]  # fmt: skip

PLACES = [
    Kind("place", [
        Phrase("anyones_zone", "<its owner 's|their owner 's> {zone}", value="owner"),
        Phrase("their_zone", "their {zone}"),
        Phrase("anyones_zone", "any {zone}", value="anyone"),
        Phrase("enemy_zone", "enemy {zone}", only="with a you"),
        Phrase("your_zone", "your {zone}", only="with a you"),
        Mistaken("whose_zone", "~the {zone}"),
    ]),
    Kind("any place", [Phrase("any_place", '{it: member / a zone, such as "your hand"} [{zone: zone of a player}]')]),
    Kind("zone of a player", [
        Phrase("zone_of_a_player", "'s {zone}"),
        Phrase("players_side", "'s ~side ~of {place: member}", only="with zones as values"),
    ], continues=True),
    Kind("tail of a zone", [
        Phrase("zones_where", "where {test: condition}", english="{0} where {2}"),
        Phrase("zones_with", "with {end: extreme} &<(|_ (> {amount: short amount}",
               "with {end: extreme} {amount: tally}", english="{0} for which {2} is {3}"),
        Phrase("zones_with", "~for ~which {amount: sum} is {end: bare extreme}"),
    ]),
    Kind("bare extreme", [Constant(end, end) for end in ("highest", "lowest", "second highest", "second lowest")]),
    Kind("source", [Phrase("all_of_play", "play"), Phrase("source", "{it: any place}")]),  # where cards are looked for
    Kind("destination", [Phrase("destination", "{it: any place}")]),
]  # fmt: skip

_SETS = "<~sets|~set> ~of {size: short amount}"

TALLIES = [
    Kind("tally", [
        Phrase("all_counters", "counters on {holders: things}", english="the number of counters on {1}"),
        Phrase("counters", "{kind: counter kind} counters on {holder: things}",
               english="the number of {1} counters on {0}"),
        Phrase("spent", "{kind: resource} spent on {card: member / a card}",
               english="the amount of {0} spent on {1}"),
        Phrase("spent_from", "?spent ~resources from {makers: plural} spent on {card: member / a card}",
               only="with resources", english="the number of resources from {2} spent on {0}"),
        Phrase("different", "different {what: distinction} among {cards: group}",
               english="the number of different {1} among {2}"),
        Phrase("sets_with_a_total", "?total ~sets ~of {description: open description} with total {total}",
               value=NUMBER, operator="count totals", english="the number of sets of {0} with total {5} {6} {4}"),
        Phrase("sets_of", _SETS + " with the same {what: distinction} among {cards: group}",
               operator="sets alike", english="the number of sets of {0} with the same {2} among {3}"),
        Phrase("sets_of", _SETS + " with different {what: distinction} among {cards: group}",
               operator="sets unlike", english="the number of sets of {0} with different {2} among {3}"),
        Phrase("any_sets", _SETS + " [among] {cards: group}", operator="sets",
               english="the number of sets of {0} among {2}"),
        Phrase("count", "{group}", english="the number of {0}"),
        Phrase("count_zones", "[~each] {kind: kind of zone} [{tail: tail of a zone}]*",
               only="with zones as values", english="the number of {0}"),
    ]),
    Kind("distinction", [
        Constant(("names", "names"), "names"),
        Constant(("types", "card types"), "card types"),
        Phrase("countable_stat", "{stat: stat in the plural}", "{stat}"),
    ]),
    Kind("multiple", [
        Phrase("for_each_time", "time {event} this turn"),
        Phrase("how_many", "[of] {tally}", operator="for each", english="{0} for {1}"),
    ]),
    Kind("counter kind", [
        Phrase("named_counter", "{it: named /}"),
        Phrase("quoted_counter", "{name: text / a counter's name in quotes} [{noun: the word counter}]"),
    ]),
    Kind("the word counter", [Constant(True, "<~counter|~counters>")]),
    Kind("counter", [
        Phrase("has_counter", "counter", "{kind: counter kind} counter",
               english="{0} {has} {2}", denied="{0} {has} no {3}"),
    ]),
]  # fmt: skip

VALUE_PICKS = [
    Kind("value pick", [Phrase("value_pick", "{offer} [chosen by {chooser: a player}]")]),
    Kind("offer", [
        Phrase("either", "either {option: alternative} or {option: alternative} [or {option: alternative}]*"
                         " [at_random: at random]"),
        Phrase("one_of_several", "one of {several: member} [at_random: at random]"),
        Phrase("zone_of_a_kind", "a [at_random: random] {kind: kind of zone} [except {left_out: any place}]"
                                 " [{tail: tail of a zone}]*",
               only="with zones as values"),
        Phrase("zone_of_a_kind", "another [at_random: random] {kind: kind of zone} [{tail: tail of a zone}]*",
               only="with zones as values", value="other"),
        Phrase("of_a_kind", "{count: how many values} [at_random: random] {values}"),
    ]),
    Kind("alternative", [Alias("{member}")]),
    Kind("how many values", [Constant(False, "a"), Alias("{short amount}")]),
    Kind("values", [
        Phrase("number_range", "number from {least: amount} to {most: amount}", only="for one value"),
        Phrase("value_of_a_list", "{list}", only="for one value"),
        Phrase("of_all_cards", "{description: open description} from all cards [{tail}]*"),
    ], continues=True),
    Kind("domain", [
        Phrase("domain", "~number from {least: amount} to {most: amount}", operator="numbers",
               english="each number from {0} to {1}"),
        Phrase("domain", "{kind: kind of zone} [{tail: tail of a zone}]*", operator="zones of", english="each {2}"),
        Phrase("domain", "{list}", operator="values of", english="each {1}"),
    ]),
]  # fmt: skip

# The checker makes these of other operations, so they have rules text but no wording of their own.
IMPLIED = Kind("implied", [
    *(Phrase(name, english="{0}") for name in ("as_group", "joined", "names", "types", "amount_of", "from_the_next")),
    *(Phrase(f"total {sign}", english=said)
      for sign, said in (("==", "exactly"), (">=", "at least"), ("<=", "at most"))),
    Phrase("is_any_of", english="{0} {is} {1}", denied="{0} {is} not {1}"),
    Phrase("any_side", english="any side"),
    Phrase("both", english="{0} and {1}"),
    Phrase("starting_with", english="{0}, starting with {1}"),
    Phrase("printed_of_several", english="printed {2} among {0}"),
    Phrase("actual_of_several", english="actual {2} among {0}"),
    Phrase("followed_by", english="{0} {1}"),
    Phrase("printed_as", english="{0} is printed as {1}"),
    Phrase("paid", english="{3}"),
    Phrase("one_of", english="{1} includes {0}", denied="{1} does not include {0}"),
    Phrase("led_to", english="{0} {is} {1}"),
    Phrase("did_not_lead_to", english="{0} {is} not {1}"),
])  # fmt: skip

KINDS = [*AMOUNTS, *SINGLE_VALUES, *PLACES, *TALLIES, *VALUE_PICKS, IMPLIED]
