"""What fills the gaps of the phrases that a game declares: its verbs, events, keywords and moves."""

from ..entries import Alias, Constant, Kind, Phrase, same

HERE, LEAD_TO_A_PLACE = "here", ("in", "into", "to", "at")  # before the first, these may be left out

# The kind of phrase for each kind of gap, and under "" for the rest. A gap that "'s" follows is a possessor.
_ARGUMENTS = {
    "possessor": "possessor",
    "number": "number argument",
    "place": "destination",
    "counter": "counter kind",
    "card name": "named argument",
    "thing": "thing argument",
    "value": "listed argument",
    "text": "named in a gap",
    "": "other argument",
}
GAP_KINDS = {
    "arguments": _ARGUMENTS,
    "fillers": _ARGUMENTS | {"possessor": "whose turn", "place": "source", "thing": "thing filler"},
    "cards of a move": {
        "thing": "thing in a step",
        "place": "destination",
        "value": "listed argument",
        "": "other argument",
    },
}

KINDS = [
    Kind("number argument", [Phrase("constant", "<~a|~an>", value=1), Phrase("number_argument", "{it: price}")]),
    Kind("named argument", [Phrase("named_argument", "[~-] {name: card name}")]),
    Kind("thing argument", [Phrase("thing_argument", "[{it: things /}]")]),
    Kind("listed argument", [Phrase("argument", "{it: member}")]),
    Kind("other argument", [Phrase("argument", "{it: value}")]),
    Kind("named in a gap", [
        Phrase("keyword_named", "{keyword}", only="for a keyword"),
        Alias("{ability on the stack}", only="for an ability"),
    ]),
    Kind("ability on the stack", [Phrase("stacked_ability", "a [{side: whose ability}] {kind: kind of ability}")]),
    Kind("whose ability", same("friendly", "enemy")),
    Kind("kind of ability", [
        *same("ability"),
        Constant("action", "<action|activated ability>"),
        Constant("trigger", "<trigger|triggered ability>"),
    ]),
    Kind("possessor", [
        Phrase("you", "your !opponent", only="with a you"),
        Phrase("your_player", "enemy !opponent", only="with a you", operator="opponent"),
        Phrase("their", "~their"),
        Phrase("possessor", """{it: member / "your" or "enemy"} [owns: &'s] {mark: possessive}"""),
    ]),
    Kind("possessive", [Constant(True, "'s")]),
    Kind("event", [Phrase("event", "{it: declared event}")]),
    Kind("declared event", [Phrase("declared_event", "{fillers}", declared="events")], longest_wins=True),
    Kind("thing filler", [
        Phrase("described_filler", "{is_other: article} {description: open description} [as {name: new name}]",
               "{description: plural} [as {name: new name}]"),
        Phrase("named_filler", "!<a|an|another|any|each> [{it: member /}]"),
    ]),
    Kind("article", [Constant(False, "a"), Constant(True, "another"), Constant(False, "<any|each>")]),
    Kind("whose turn", [
        Phrase("any_players", "<enemy|a enemy|a opponent 's|each opponent 's>", value="enemy"),
        Phrase("any_players", "<a player 's|each player 's|a|each|any|the>"),
        Alias("{possessor}"),
        Phrase("any_players", ""),
    ]),
]  # fmt: skip
