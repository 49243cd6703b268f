"""Scenarios: the lines that set up a position, and the steps."""

from ..entries import Alias, Constant, Kind, Mistaken, Phrase, Record

KINDS = [
    Kind("position", [
        *(Record(word, word) for word in ("mode", "seed", "turn", "given")),
        Record("the table's", "[~the] {what: zone or value of the table} [{order: order of a pile}] $"),
        *(Record(word, f"~{word}") for word in ("seats", "round")),
        Record("stage", "~stage", only="with stages"),
        Record("setting", "setting {setting}"),
        Record("a player's", "{seat: whose} {what: zone or total} [{order: order of a pile}]"),
    ]),
    Kind("name of a stage", [Record("", "{name: words / a stage's name}")]),
    Kind("order of a pile", [Constant(end, f"~, from the {end}") for end in ("top", "bottom")]),
    Kind("whose", [
        Constant(1, "your"),
        Phrase("seat_of", "enemy", value="opponent"),
        Mistaken("nobodys_zone", "{zone} $"),
        Alias("{seat} 's"),
    ]),
    Kind("seat", [
        Constant(1, "you"),
        Phrase("seat_of", "opponent", value="opponent"),
        Phrase("seat_of", "teammate", value="teammate"),
        Phrase("numbered_seat", "player {number}"),
    ]),
    Kind("zone or total", [Alias("{zone}"), Phrase("players_total", "{total: stat}")]),
    Kind("zone or value of the table", [Phrase("tables_own", "{it: zone}", "{it: stat}")]),
    Kind("stored value", [Phrase("stored_value", "{value}")]),
    Kind("placed cards", [
        Phrase("placed_cards", "nothing", value="exactly"),
        Phrase("placed_cards", "[is_exact: only] {placed} [!<, $> , {placed}]* [~,]"),
    ]),
    Kind("placed", [
        Phrase("placed", "[{count: number /}] {card: card or filler} [face_down: face down] [as {label: new name}]"
                         " [{late: face down}]"),
    ]),
    Kind("card or filler", [Constant(False, "filler"), Alias("{quoted card}")]),
    Kind("face down", [Constant(True, "face down")]),
    Kind("step", [
        Phrase("expect", "expect {condition}"),
        Phrase("end_turn", "<end turn|end the turn>"),
        Mistaken("zone_without_a_colon", "<~your|~enemy> [{rest}]"),
        Phrase("step_of_a_player", "{seat} [deny: cannot] {deed}"),
    ]),
    Kind("built-in step", [Phrase("step_of_a_player", "{seat} [deny: cannot] {deed: built-in deed}")]),
    Kind("deed", [
        Alias("{built-in deed}", rank=1),
        Phrase("make_a_move", "{move} [, action {action: name of an action}]"),
    ], longest_wins=True),
    Kind("built-in deed", [
        Phrase("pass_", "pass"),
        Phrase("pay", "pay with nothing", "pay with {paid} [, {paid}]*", only="unless denied"),
        Phrase("answers", "choose {answer: counted answer} [, {answer: counted answer}]*"),
    ]),
    Kind("move", [Phrase("move", "{cards: cards of a move}", declared="moves")], longest_wins=True),
    Kind("paid", [Record("", "[{count: number /}] {what: resource or thing}")]),
    Kind("resource or thing", [Alias("{resource}", "{thing in a step}")]),
    Kind("thing in a step", [Phrase("thing_in_a_step", "{it: member / a card's name in quotes, or a player}")]),
    Kind("counted answer", [Record("", "{count: number /} &{text} {answer}", "{answer}")]),
    Kind("answer", [
        Constant("done", "<no more|nothing|none>"),
        Constant("yes", "yes"),
        Constant("no", "no"),
        *(Constant(way, f"<{way}|the {way}>") for way in ("usual cost", "alternative cost")),
        Alias("mode {number}", "{number /}"),
        Phrase("value_as_an_answer", "!{named} {value: list value}"),
        Alias("{destination} &<,|$>", only="with zones as values"),
        Alias("the name {card name}", "{thing in a step}"),
    ]),
    Kind("name of an action", [Alias("{text /}", "{number}")]),
]  # fmt: skip
