"""Which things a sentence is about: "up to 2 target enemy units with Flight"."""

from ..entries import Alias, Constant, Kind, Phrase, same

_ENDS = {"top": "top", "bottom": "bottom", "rightmost": "top", "leftmost": "bottom"}

SELECTIONS = [
    Kind("things", [
        Phrase("things", "{it: some things} [<except|~other ~than> {left_out: things}] [{more: further things}]*",
               operator="except",
               english="{0} other than {1}"),
    ], "a card or player"),
    Kind("some things", [
        Phrase("selected", "{it: selection} [owns: &'s]"),
        Phrase("named_things", "{it: member /} [&'s {zone: zone of a player}]"),
    ]),
    Kind("group", [  # "each" may be left out
        Phrase("each", "!{named} {description}"),
        Phrase("as_a_group", '{it: things / some cards, such as "each card in your hand"}'),
    ]),
    Kind("plural", [Phrase("plural", "!{named} !opponent {description}")]),
    Kind("selection", [
        Phrase("each", "<each|every|all> {description}"),
        Phrase("pick", "{manner} {description: open description} [of {place: source}] [chosen by {chooser: a player}]"
                       " [with total {total}]"),
    ]),
    Kind("manner", [
        Phrase("counted_pick", "{quantity} [{how: way of picking}]"),
        Phrase("pick_from_an_end", "{end} [{count: count before a noun}]"),
        Phrase("one_target", "target"),
        Phrase("the_one", "~the ?with"),
    ]),
    Kind("quantity", [
        Phrase("just_one", "a", value=False),
        Phrase("just_one", "another", value=True),
        Phrase("any_number", "any number of"),
        Phrase("number_or_range", "up to {most: short amount}",
               "&{start of a count} {least: short amount} [to {most: short amount}]"),
    ]),
    Kind("start of a count", [
        Alias("{number}", "{named number}"), Constant(True, "<~(|~one|~two|~three|~four|~five>"),
    ]),
    Kind("way of picking", [
        Constant(("target", False), "target"),
        Constant(("random", False), "random"),
        Constant(("target", True), "other target"),
        Constant(("random", True), "~other ~random"),
    ]),
    Kind("end", [Constant((how, end), f"{the}{end}") for the in ("", "the ") for end, how in _ENDS.items()]),
    Kind("count before a noun", [Phrase("count_before_a_noun", "{count: short amount} [is_last: $]")]),
    Kind("total", [
        Phrase("total", "{stat} exactly {amount: short amount}", value="=="),
        Phrase("total", "{stat} {amount: short amount} [{sign: or more or less}]", value="=="),
    ]),
    Kind("or more or less", [Constant(">=", "or more"), Constant("<=", "or less")]),
]  # fmt: skip

DESCRIPTIONS = [
    Kind("description", [Phrase("description", "{it: remembered description}")]),
    Kind("remembered description", [Alias("{open description}")], is_remembered=True),
    Kind("open description", [
        Phrase("open_description", "[{modifier}]* [{noun}] [{further: further noun}]* [{tail}]*"),
    ], is_never_empty=True),
    Kind("modifier", [*same("friendly", "enemy", "allied", only="with a you"), Alias("{adjective}")]),
    Kind("adjective", [
        Phrase("denied_adjective", "non- {it: adjective}", "non- {noun: declared noun}", english="non-{0}"),
        Alias("!{longest noun} {plain adjective}"),
    ]),
    Kind("plain adjective", [
        Phrase("other", "other", english="other"),
        Phrase("card_adjective", "token", value=True, operator="token",
               english="{0} is a token", denied="{0} is not a token"),
        Phrase("card_adjective", "face-down", operator="face-down",
               english="{0} is face down", denied="{0} is face up"),
        Phrase("face_up", "<~face-up|~face ~up>"),
        Phrase("card_adjective", "~face ~down", operator="face-down"),
        Phrase("card_adjective", "new", operator="new",
               english="{0} arrived this turn", denied="{0} did not arrive this turn"),
        Phrase("active", "active", english="it is {0's} turn", denied="it is not {0's} turn"),
        Phrase("status_adjective", "{status}"),
        Phrase("value_adjective", "{value: list value}"),
        Phrase("active", "~seated", operator="seated", english="{0} {is} seated"),
    ]),
    Kind("noun", [
        Phrase("named_noun", "&{text} {name: quoted card}"),
        Phrase("opponent_noun", "opponent", only="with a you"),
        Phrase("declared_noun", "{noun: declared noun} [{suffix: the word card}]"),
    ]),
    Kind("the word card", [Constant(True, "<~card|~cards>")]),
    Kind("further noun", [  # with a verb behind it, it may start a new condition
        Phrase("further_noun",
               "~or [is_a_name: &{named}] {noun} [is_a_subject: &<.|is|are|has|have|can|cannot|==|!=|'s|was|shares>]"),
    ]),
    Kind("tail", [
        Phrase("extreme", "with {end: extreme} {stat} !<.|in>"),
        Phrase("extreme_amount", "with {end: extreme} &<(|_ (> {amount: short amount}",
               "with {end: extreme} {amount: tally}"),
        Phrase("extreme", "with {end: extreme} {stat}"),
        Phrase("extreme_seat", "with {end: extreme} ~seat"),
        Phrase("with_counter", "!<with total> with {counter: counter held}", value=True, operator="with",
               english="with"),
        Phrase("with_keyword", "!<with total> with !{text} {keyword}", value=True, operator="with"),
        Phrase("with_counter", "without {counter: counter held}", value=False, operator="without", english="without"),
        Phrase("with_keyword", "without !{text} {keyword}", value=False, operator="without"),
        Phrase("where", "where {test: condition}", english="where"),
        Phrase("found_in_a_kind", "<in|from> <~any|~a|~an> {kind: kind of zone}", only="with zones as values"),
        Phrase("found_in", "<in|from> {place: source}"),
        Phrase("found_in", "&here {place: source}", only="with a self"),
        Phrase("found_among", "among {group}"),
        Phrase("other_than", "except {left_out: things}", english="other than"),
        Phrase("named", "named {name: card name}", english="{0} {is} named {1}", denied="{0} {is} not named {1}"),
        Phrase("next_to", "next to {other: member / a card}", english="{0} {is} next to {1}"),
        Phrase("found_anywhere", "anywhere"),
    ]),
    Kind("extreme", [
        Constant("highest", "!total the highest", "~the ~most"),
        Constant("lowest", "!total the lowest", "~the <~fewest|~least>"),
        Constant("second highest", "~the ~second <highest|most>"),
        Constant("second lowest", "~the ~second <lowest|fewest|least>"),
    ]),
    Kind("counter held", [Alias("a {counter}", "&{text} {counter}", "&counters {counter}")]),
]  # fmt: skip

KINDS = [*SELECTIONS, *DESCRIPTIONS]
