"""Which cards and players a printed sentence is about."""

from __future__ import annotations

from ...entries import Alias, Constant, Kind, More, Phrase

# What can follow the last of several objects. A verb there would make it the subject of a new clause.
_AFTER_AN_OBJECT = "&<$|..|,|;|•|)|to|into|on|from|by|for|then|until|unless|if|this|instead|and|at|equal>"
_ENEMY = "<an opponent|your opponent|your opponents|the opponent|opponent|opponents>"

_SOME_GROUP = "&<them|those|these|the|your|its|their> {group} [at_random: <at random|chosen at random>]"
MORE = [
    More("thing argument", first=[
        Phrase("any_target", "<~any ~target|~a ~target> !{start of a description}"),
        Phrase("any_target", "<~any ~other ~target|~another ~target> !{start of a description}", value="other"),
        Phrase("any_target", "?targets [each of] {quantity} ~targets"),
        Phrase("enemies", "<~all|~each|~every> [is_other: other] enemy !'s [{more: start of a description}]",
               "{manner} <~enemy|~enemies> !'s [{more: start of a description}]", "~enemies", only="in print"),
    ]),
    More("some things", first=[
        Phrase("card_from", "?from !{selection} {it: member /} from !{list value} {place: source}",
               only="in a passage"),
        Phrase("all_of_them", "<~each|~all|~both> ~of {group}", "~both {group}")],
         last=[Alias("{their cards}"),
               Phrase("qualified_plural", "{description: plural}", "?way ~the {description: plural}"),
               Phrase("the_ones_that", "~the {description: plural}", only="in print")]),
    More("selection", first=[
        Phrase("some_of", f"?of {{quantity}} ~of {_SOME_GROUP}", f"&<any number> {{quantity}} !{{end}} {_SOME_GROUP}"),
        Phrase("some_of_them", "&{start of a count} {quantity} &<into|on|to|in>", only="after several things"),
    ]),
    More("manner", last=[
        Phrase("the_one", "~the &<highest|lowest|enemy|friendly>", "&<your highest|your lowest>", only="in print"),
        Phrase("chosen_target", "~chosen", only="in print"),
    ]),
    More("group", first=[Alias("<~each|~all> ~of {group}")], last=[Alias("{their cards}")]),
    More("quantity", first=[
        Phrase("one_or_more", "~one ~or ~more"),
        Phrase("just_one", "~any !<number|other|target|of> &{start of a description}", value=False,
               only="in a passage"),
        Phrase("one_or_two", "?or &{start of a count} {least: short amount} or &{start of a count}"
               " {most: short amount}"),
    ]),
    More("start of a count", last=[Constant(True, "<~six|~seven|~eight|~nine|~ten|~that ~many>")]),
    More("modifier", last=[
        Constant("enemy", "<~your opponent 's|~the ~opponent 's|~opposing> !{zone}", only="with a you"),
        Constant("friendly", "~your !{zone} !<opponent|opponents|teammate|turn|next>", only="with a you"),
    ]),
    More("adjective", first=[
        Phrase("either_adjective", "?or {one: plain adjective} ~or !{named} !{longest noun} {other: plain adjective}"),
        Phrase("noun_as_an_adjective", "{noun: declared noun} [~or {other: declared noun}] !<card|cards>"
               " &{noun after a noun}"),
        Phrase("stat_as_an_adjective", "?- {amount: number /} ~- {stat: spoken stat}", only="in print"),
        Phrase("extreme_as_an_adjective", "~highest ~- {stat: spoken stat}",
               "~highest {stat: spoken stat} &{start of a description}", value="highest"),
        Phrase("extreme_as_an_adjective", "~lowest ~- {stat: spoken stat}",
               "~lowest {stat: spoken stat} &{start of a description}", value="lowest"),
        Phrase("name_as_an_adjective", "!{list value} {card: spoken card} &<token|tokens>"),
    ]),
    More("plain adjective", last=[
        Phrase("card_adjective", "~tokens", value=True, operator="token"),
        Phrase("adjacent", "~adjacent !to", only="with a self"),
        Phrase("status_adjective", "{status: spoken status}"),
    ]),
    More("noun", last=[
        Phrase("named_noun", "!{list value} !{keyword} {name: card name in words}"),
        Phrase("one_as_a_noun", "~one &{word}", only="after a deed"),
    ]),
    More("further noun", last=[
        Phrase("further_noun", "~, ~or {noun} !{third person}"),
        Phrase("further_noun", "~, {noun} &<or|, or|, _ or|, _ , or>"),
        Phrase("further_noun_with_a", "~or <~a|~an> {noun} !{third person} !<you|of|with|that>"),
        Phrase("further_plural", "<~and|~, ~and> {noun}", "~, {noun} &<and|, and>"),
    ]),
    More("tail", first=[
        Phrase("with_either_keyword", "~with {one: keyword} ~or {other: keyword}"),
        Phrase("with_counter", "?on ~with {counter: counter held} on <it|them>", value=True, operator="with",
               english="with"),
        Phrase("with_counter", "?on <~without|~with ~no> {counter: counter held} on <it|them>", value=False,
               operator="without", english="without"),
        Phrase("found_among", "~from ~among {group}"),
        Phrase("done_this_way", "{verb: word /} [<~this ~way|~in ~this ~way>] !<this turn|_ this turn>",
               only="after a deed"),
        Phrase("found_elsewhere", "<~in|~at> [~the] ~other {kind: kind of zone}",
               "<~in|~at> ~another {kind: kind of zone}", only="with a self"),
        Phrase("found_among_them", "<~from|~in> <~it|~there|~them> !<.|'s>", only="after several things"),
    ], last=[
        Phrase("on_a_side", "<~you ~control|~under ~your ~control|~on ~your ~side|~you has in ~play>", "~you has &here",
               value="friendly", only="with a you"),
        Phrase("on_a_side", f"{_ENEMY} control", f"~under {_ENEMY} 's control", value="enemy", only="with a you"),
        Phrase("not_yours", "~you do not control", only="with a you"),
        Phrase("controlled_by", "{player: controller in words} control"),
        Phrase("owned_by", "{player: controller in words} own"),
        Phrase("such_that", "!<with total> ~with {claim: measure} [{more: further measure}]*",
               "~costing {claim: price in words}",
               "<~that|~which|~who> {claim}", "~whose {claim: stat and bound}"),
        Phrase("holding_so_much", "~with {claim: things held}"),
        Phrase("including", "~, ~including <this card|this|itself|yourself|your own|yours> [,]"),
        Phrase("other_than", "~other ~than {left_out: things}", english="other than"),
        Phrase("not_named", "<~not ~named|~whose ~name is not> {name: card name}"),
        Phrase("with_the_same_name", "~with ~the ~same name as {other: member}"),
        Phrase("next_to", "~adjacent ~to {other: member}"),
        Phrase("found_in", "<~on|~at> !<the bottom|the top> {place: place of play}"),
        Phrase("found_anywhere", "<~in|~from> ~any ~zone"),
        Phrase("picked_at_random", "[chosen] ~at ~random"),
        Phrase("picked_by", "~of {player: possessor} choice"),
        Phrase("labelled", "~( ~the {name: word} [{noun: declared noun}] )"),
    ]),
    More("extreme", last=[
        Constant("highest", "~the <~greatest|~largest>"), Constant("lowest", "~the ~smallest"),
    ]),
    More("counter held", last=[Alias("&{spoken counter} {counter}")]),
    More("thing filler", first=[
        Phrase("this_or_another", "?another {this: member} or another {description: open description}"),
        Phrase("some_at_once", "~one ~or ~more {description}", only="in the present"),
        Phrase("so_many", "&{start of a bound} {bound} {description}", only="in the past"),
        Phrase("nth_each_turn", "?turn <~your|~their> {nth: ordinal} {description}"
               " <each turn|in a turn|of the turn|in each turn|of a turn>"),
        Phrase("described_filler", "~one ~of {description}"),
        Phrase("anything_but", "~anything <~but|~except> {allowed: plural}", operator="anything but",
               english="anything but {1}"),
    ]),
    More("quoted card", last=[Alias("{card name in words}")]),
    More("whose turn", first=[Phrase("any_players", "<~your ~opponents 's>", value="enemy")]),
    More("declared event", last=[
        Phrase("event_of_play", "{fillers} {place: place of play}", declared="events"),
        Phrase("declared_event", "{fillers} from <all sources|any source|a source|any sources>", "{fillers} ~directly",
               declared="events"),
        Phrase("event_from_anywhere", "{fillers} from anywhere", declared="events"),
    ]),
]  # fmt: skip

KINDS = [
    Kind("further things", [
        Phrase("further_things", f"<~and|~, ~and> {{it: some things}} {_AFTER_AN_OBJECT}", only="outside a pair"),
    ]),
    Kind("their cards", [Phrase("their_cards", "&their {player: possessor} {description: plural}", only="in print")]),
    Kind("further measure", [Alias("and {measure}")], continues=True),
    Kind("start of a description", [Alias("{modifier}", "{noun}")]),
    Kind("noun after a noun", [Phrase("noun_with_a_meaning", "{noun: declared noun}")]),
    Kind("card name in words", [Phrase("unquoted_card", "{it: spoken card}")]),
    Kind("controller in words", [
        Alias("&target {selection}"), Phrase("a_player", "&<that|they|its|the|you|their> {it: member}"),
    ]),
    Kind("place of play", [Phrase("all_in_play", "~the {zone}"), Phrase("this_place", "~this {kind: kind of zone}")]),
]  # fmt: skip
