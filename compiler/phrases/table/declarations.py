"""Declarations: the first lines of a file, the headings at its margin, and the lines that belong to each."""

from cardlang.runtime.for_compiler import policies

from ...ir.declarations import ATTACHES, HAS_AN_EFFECT, STAYS_IN_PLAY
from ...ir.types import KEYWORD, STACKED
from ..entries import Alias, Constant, Kind, Mistaken, Phrase, Record, same

_GAME = "{game: word / the name of a game}"
_FIELDS = "[{field: with or without a field}]*"

HEADINGS = [
    Kind("version", [Record("cardlang", "cardlang {version: number}")]),
    Kind("header", [
        Record("set", f"set {{title: text / the set's name in quotes}} for {_GAME}", called='set "Name" for GAME'),
        Record("game", f"game {_GAME} {{title: text / the game's title in quotes}}"),
        Record("rules", f"rules for {_GAME}"),
        Record("prelude", "prelude"),
        Mistaken("no_header", ""),
    ]),
    Kind("declaration", [
        Record("uses", "~uses {set: name of a set} [, {set: name of a set}]*"),
        Record("list", "~list {name: words} [is_ordered: , in order] [is_open: , open]"),
        Record("type", "~type {name: words} [, a kind of {parent: words}]"),
        Record("noun", "~noun {name: words}"),
        Record("define", "~define {form: phrase}"),
        Record("keyword", "~keyword {name: words / the keyword's name} {form}"),
        Record("counter", "~counter {name: title / the counter's name in quotes}"),
        Record("ability word", "~ability ~word {name: words / the ability word}"),
        Record("symbol", "~symbol {symbol: slot / the symbol in curly brackets}"),
        Record("verb", "~verb {form: phrase}"),
        Record("deck", "~deck {name: title / the deck's name in quotes} [is_shared: for the table] [for {modes}]"),
        Record("scenario", "~scenario {name: title / the scenario's name in quotes}"),
    ]),
    Kind("declaration of rules", [
        Record("zone", "~zone ?each {kind: words before for} ~for ~each {list: words / the name of a list}",
               "~zone {name: name of a zone / a name} [, {name: name of a zone / a name}]*"),
        Record("setting", "~setting {name: word}"),
        Record("mode", "~mode {name: word}"),
        Record("event", "~event {form: phrase}"),
        Record("procedure", "~procedure {form: phrase}"),
        Record("move", "~move {form: phrase}"),
        Record("phase", "~phase {name: words / the phase's name}"),
        Record("round phase", "~round ~phase {name: words / the phase's name}", "~round"),
        Record("stage", "~stage {name: words / the stage's name}"),
        *(Record(word, f"~{word}") for word in ("setup", "check", "policies", "resources", "score", "result", "seats")),
    ]),
    # These start as other declarations do, or as a card of a type with that name, so all their words are looked at.
    Kind("whole heading", [
        Record(words, f"{words} $")
        for words in ("deck rules", "shared deck rules", "scenario setup", "score", "result")
    ]),
    Kind("use of the prelude", [Constant(True, "uses prelude")]),
    Kind("name of a set", [Alias("{text / a set's name in quotes}")]),
    Kind("name of a zone", [Phrase("numbered_name", "{name: words} [{number /}]")]),
    Kind("title", [Phrase("title", "{name: text /}")]),
    Kind("modes", [Phrase("listed", "{item: name of a mode} [, {item: name of a mode}]*")]),
    Kind("name of a mode", [Phrase("mode_called", "{name: word / the name of a mode}")]),
]  # fmt: skip

CARDS = [
    Kind("card heading", [Record("card", "token {type: card type} {name: title of a card}", value=True),
        Record("card", "{type: card type} {name: title of a card}", value=False)]),
    Kind("title of a card", [Alias("{title / the card's name in quotes}")]),
    Kind("field value", [Phrase("listed", "{item: written value} [, {item: written value}]*")]),
    Kind("written value", [
        Alias("{text /} &<,|$>", "{whole number} &<,|$>"),
        Constant(True, "~yes &<,|$>"),
        Constant(False, "~no &<,|$>"),
        Phrase("bare_words", "{words: up to a comma / a value}"),
    ]),
    Kind("whole number", [Alias("{number /}", "~+ {number /}"), Phrase("below_zero", "~- {number /}")]),
    Kind("described field", [Phrase("described_field", "[a] {description}")]),
    Kind("deck entries", [Phrase("listed", "{item: deck entry} [!<, $> , {item: deck entry}]* [~,]")]),
    Kind("deck entry", [
        Phrase("deck_entry", "[{count: number /}] {name: text / a card's name in quotes}"),
        Phrase("each_in_a_deck", "~each {noun: declared noun}", "{count: number /} ~of each {noun: declared noun}"),
    ]),
    Kind("values of a family", [
        Phrase("values_of_a_family", "each of {item: some values} [, {item: some values}]*", value="of"),
        Phrase("values_of_a_family", "each from {first: end of a range} to {last: end of a range}", value="from"),
        Phrase("values_of_a_family", "each"),
    ]),
    Kind("some values", [
        Phrase("range_of_values", "{first: end of a range /} ~to {last: end of a range} &<,|$>"),
        Alias("{written value}"),
    ]),
    Kind("end of a range", [Alias("{whole number}"), Phrase("name_of_a_value", "{value: list value}")]),
]  # fmt: skip

PHRASES = [
    Kind("form", [Phrase("listed", "[!$ !<, if> {item: part of a form}]* &<$|, if>")]),
    Kind("phrase", [Phrase("phrase", "{form}")]),
    Kind("part of a form", [Alias("{slot}", "{word /}")], "a word, or a gap such as {amount: number}"),
    Kind("content of a gap", [
        Record("range", "~number ~from {least: amount} to {most: amount}"),
        Record("zones", "{kind: kind of zone} $"),
        *(Record("plain", words, value=kind) for words, kind in [
            ("number", "number"), ("yes or no", "truth"), ("zone", "place"), ("card name", "card name"),
            ("counter", "counter"),
        ]),
        Record("named", "~keyword ~by ~name", value=KEYWORD),
        Record("named", "~ability ~on ~the ~stack $", value=STACKED),
        Record("any card", "card as it last was"),
        Record("name", "name of a {description}"),
        Record("value", "{lists}"),
        Record("thing", "[a] {description}"),
    ]),
    Kind("cost in a gap", [Record("cost", "~cost $")]),
    Kind("lists", [Phrase("lists", "{list} [or {list}]*")]),
    Kind("other form", [
        Record("heard", "heard as {form: phrase} [, if {condition: rest / a condition}]"),
        Record("not logged", "logged as ~nothing $"),
        Record("logged", "logged as {form: phrase}"),
        Record("logged with no source", "with no source , logged as {form: phrase}"),
        Record("also", "also {form: phrase}"),
    ]),
    Kind("note", [  # of an event, a verb, a keyword or a phase
        Record("afterwards", "heard only afterwards $"),
        Record("needs no stack", "needs no stack $"),
        Record("is a price", "adds to a price $"),
        Record("is an advantage", "is an advantage $"),
        Record("scenarios start", "scenarios start here $"),
    ]),
    Kind("line of a verb", [Record("in full", "in full if {condition}")]),
    Kind("line of a keyword", [
        Record("reminder", "reminder"), Record("only_on", "only on"), Record("goes_with", "goes with"),
    ]),
    Kind("reminder", [Phrase("reminder", "{text / the reminder in quotes}")]),
    Kind("policy", [Constant(policy, policy.replace("'s", " 's")) for policy in policies.ALL]),
]  # fmt: skip

SCHEMA = [
    Kind("names", [Record("", "{name: listed names} [!<, $> , {name: listed names}]* [~,]")]),
    Kind("listed names", [Phrase("listed_names", "{name: words}", "{least: number /} [to {most: number}]")]),
    Kind("zone traits", [Record("", "{trait: zone trait} [, {trait: zone trait}]*")]),
    Kind("zone trait", [
        Record("seen_by", "public", value="all"),
        Record("seen_by", "private", value="owner"),
        Record("seen_by", "hidden", value="nobody"),
        Record("seen_by", "seen only by the others", value="others"),
        Record("is_shared", "shared", value=True),
        Record("kind", "a kind of {kind: words}"),
        Record("in_play", "in play", value=True),
        Record("holds_deck", "holds the deck", value=True),
        Record("other name", "also called {name: words}"),
    ]),
    Kind("zone contents", [
        Record("starts with", "starts with each {description}"),
        Record("room", "room for {count: short amount} {description}"),
    ]),
    Kind("kind of setting", [
        Record("number", "{default: number /} [, from {range}]"),
        Record("truth", "&<_ $> !{number} {default: yes or no}"),
        Record("choice", "!<_ $> !{number} {choice: word / a word} [or {choice: word / a word}]*"),
    ]),
    Kind("range", [Record("", "{least: number} [to {most: number}]")]),
    Kind("yes or no", [Constant(True, "yes"), Constant(False, "no")]),
    Kind("value of a setting", [
        Phrase("value_of_a_setting", "[{truth: yes or no}] [{number}] [{choice: given word}]"),
    ]),
    Kind("line of a mode", [*same("seats", "teams", "turn order"), Alias("{setting}")]),
    Kind("seats", [Phrase("listed", "{item: number} [, {item: number}]*")]),
    Kind("number of seats", [Record("", "{least: number} [to {most: number}] [, usually {usual: number}]")]),
    Kind("line of a result", [
        Record("", f"[then] [~the] <{words}> {{amount}}", value=sign)
        for words, sign in (("highest|~most", 1), ("lowest|~fewest|~least", -1))
    ]),
    Kind("line of a stage", [
        Record("phases", "<round phases|~phases|~phase>"),
        Record("until", "until {condition}"),
        Record("for", "for {amount} rounds"),
    ]),
    Kind("names of phases", [Record("", "{name: words / a round phase} [, {name: words / a round phase}]*")]),
    Kind("line of resources", same("kinds", "sources", "most sources", "using a source")),
]  # fmt: skip

CARD_TYPES = [
    Kind("member of a type", [
        Record("property", "field {name: word} {options}", value="field"),
        Record("property", "stat {name: word} [~by {key: word / a field that holds a list's value}] {options}",
               value="stat"),
        Record("property", "trait {name: word} [or {opposite}] {options}", value="trait"),
        Record("property", "pool {name: word} {options}", value="pool"),
        Record("property", "number {name: word} {options: options of a mark}", value="number"),
        Record("property", "status {name: word} [or {opposite}] {options: options of a mark}", value="status"),
        Record("property", "link {name: word} {options: options of a mark}", value="link"),
        Record("property", "value {name: word} {options: options of a mark}", value="value"),
        Record("most abilities", "at most {most: number} abilities", value="at most"),
        Record("payable", f"highest payable {{stat}} {_FIELDS}", value="highest payable"),
        Record("innate", f"abilities {_FIELDS}", value="abilities"),
        *(Record("trait", words, value=words) for words in (STAYS_IN_PLAY, HAS_AN_EFFECT, ATTACHES)),
    ]),
    Kind("the other values", [Record("otherwise", "<~otherwise|~else> $")]),
    Kind("opposite", [Alias("{word / the word for its opposite}")]),
    Kind("options", [Phrase("listed", "[, {item: option of a member}]*")]),
    Kind("options of a mark", [Phrase("listed", "[, {item: option of a mark}]*")]),
    Kind("option of a member", [
        Record("shown", "unlisted", value=False),
        Record("is_always_shown", "~always shown", value=True),
        Record("called", "called {words: text / its name for players, in quotes}"),
    ]),
    Kind("option of a mark", [
        Alias("{option of a member}"),
        Record("for_one_turn", "until end of turn", value=True),
        Record("for_one_round", "until end of round", value=True),
        Record("shared", "shared by the team", value=True),
        Record("is_private", "private", value=True),
    ]),
    Kind("with or without a field", [
        Record("", f"{words} {{name: word / the name of a field}}", value=words.endswith("with"))
        for words in ("with", "without", "and with", "and without")
    ]),
    Kind("content of a link", [Record("", "{noun: declared noun} [remembers: as it last was]")]),
    Kind("content of a value", [
        Record("place", "zone", "{kind: kind of zone}"), Record("card name", "card name"), Record("value", "{lists}"),
    ]),
    Kind("field declaration", [
        Phrase("field_declaration", "{content: content of a field} [, {option: field option}]*"),
    ]),
    Kind("content of a field", [
        Record("number", "number [from {least: signed number}] [to {most: signed number}]"),
        Record("cost", "cost", only="with resources"),
        Record("text", "text [like {example: text / an example in quotes}]"),
        Record("truth", "yes or no"),
        Record("description", "description [of a {nouns}]"),
        Record("value", "[many: several] {lists}"),
    ]),
    Kind("nouns", [Phrase("listed", "{item: declared noun} [or {item: declared noun}]*")]),
    Kind("signed number", [Phrase("below_zero", "- {number}"), Alias("{number}")]),
    Kind("field option", [
        Record("optional_for", "optional for {status}"),
        Record("never_for", "never for {status}"),
        Record("optional", "optional !for"),
        Record("unique", "unique"),
        Record("part_of_name", "part of the name"),
        Record("follows_cost", "<default> from the cost", only="of a field with several values"),
        Record("default", "default {number: signed number}", only="of a number field"),
        Record("more_is_better", "more is better", only="of a number field that is no cost"),
    ]),
]  # fmt: skip

KINDS = [*HEADINGS, *CARDS, *PHRASES, *SCHEMA, *CARD_TYPES]
