"""What must hold of any card that the checker accepts."""

import random
import re
from contextlib import nullcontext
from typing import NamedTuple

from invariants import check_cards, check_decision, play, state_of

from cardlang.compiler import english, ir
from cardlang.compiler.analysis.survey import roots_of
from cardlang.runtime.turns import setup

from .cards import supporting_cards
from .vocabulary import SET_FILE, check_set

MOST_DECISIONS = 200
MOST_CARDS = 200  # a game that has more is slow, though not hung
MOST_X = 3
DECISIONS_IN_A_SAMPLE = 15
SHARE_OF_DECISIONS_WATCHED = 0.03
DECK_SIZE = 32
_DEBRIS = re.compile(r"\bNone\b|\bTrue\b|\bFalse\b|[{}\[\]_<>]|0x[0-9a-f]|\bir\.|\w\(|  |\(\)| [,.]|,,|\.\.")
_NUMBER_WORDS = ["no|zero", "one", "two|twice", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


class Checked(NamedTuple):
    accepted: list
    rejections: dict  # from a card to its first error
    build: object


def preamble(words):
    return "\n".join([words.header, *supporting_cards(words)])


def check(words, cards):
    """Drops the cards that get an error. Any exception is let through."""
    rejections = {}
    while True:
        text, owners = preamble(words), {}
        for card in cards:
            first = text.count("\n") + 2
            text += f"\n{card.source}"
            owners.update(dict.fromkeys(range(first, text.count("\n") + 2), card))
        project = check_set(words.name, text)
        errors = [found for found in project.diagnostics if found.severity == "error"]
        if not errors:
            return Checked(cards, rejections, project.builds[0])
        for error in errors:
            assert error.file == SET_FILE and error.line in owners, f"an error outside the cards on trial: {error}"
            rejections.setdefault(owners[error.line], error)
        cards = [card for card in cards if card not in rejections]


def rules_text(rules, card):
    return "\n".join(rules.catalog.card(card.name).text)


def _spellings(number):
    return "|".join(
        [
            str(number),
            english.ordinal(number),
            *_NUMBER_WORDS[number : number + 1],
            *["twice", "double"] * (number == 2),
        ]
    )


def check_text(words, rules, card):
    text = rules_text(rules, card)
    assert text.strip(), "no rules text"
    debris = _DEBRIS.search(text)
    assert not debris, f"debris {debris[0]!r} in the rules text\n{text}"
    # English often says 1 with no word at all: "target card", "the top card".
    for number in sorted({int(digits) for digits in re.findall(r"\b\d+(?=st|nd|rd|th|\b)", card.abilities)} - {1}):
        assert re.search(rf"\b({_spellings(number)})\b", text, re.IGNORECASE), f"the text leaves out a number\n{text}"
    keywords = [keyword.name for keyword in words.keywords if re.search(rf"\b{keyword.name}\b", card.abilities)]
    for name in keywords + re.findall(r'"([^"]+)"', card.abilities):
        assert name in text or english.plural(name) in text, f"the text leaves out a name\n{name}: {text}"


def new_game(words, rules, cards, seed, mode):
    table = rules.catalog.table(mode)
    plain = [name for name, _ in words.plain] + list(words.made_to_fit.values())
    deck = dict.fromkeys(plain, 1)
    for card in cards:
        is_drawn = setup.home_of(table, rules.catalog.card(card.name)) == table.book.deck_zone
        deck[card.name] = max(2, DECK_SIZE // len(cards)) if is_drawn else 1
    return rules.new_game(seed, mode=mode, decks=[deck] * len(table.players))


def _play_to_a_cap(game, rng, decisions, each=None):
    choices = []
    while not game.over and len(choices) < decisions and len(game._state.all_cards()) <= MOST_CARDS:
        choices += play(game, rng, 1, each)
    return choices


def stats_that_count_unseen_cards(program):
    """Their true values are shown, and a sample has others."""

    def is_unseen(node):
        return isinstance(node, ir.Place) and (node.whose == "anywhere" or (node.zone and node.zone.seen_by != "all"))

    nodes = ir.walk(*roots_of(program.sets[-1].declared, program.game))
    modifiers = [node for node in nodes if isinstance(node, ir.Modifier)]
    return {m.property.name.casefold() for m in modifiers if any(map(is_unseen, ir.walk(m.amount, *m.conditions)))}


def check_sample(game, rng, guessed):
    seat = rng.choice([game.decision.player, rng.randrange(game.seats)])
    view = game.view(seat)
    sample = view.sample(rng.getrandbits(32))
    if view.decision:
        seen, wanted = (_parts(each, guessed) for each in (sample.view(seat), view))
        assert seen == wanted, f"a sample does not fit its view\n{set(seen) ^ set(wanted)}"
    _play_to_a_cap(sample, rng, DECISIONS_IN_A_SAMPLE, check_decision)


def _parts(view, guessed):
    for player in view.players:
        for thing in (player, *(card for pile in player.zones.values() for card in pile)):
            for name in [name for name in thing.stats if name.removeprefix("max_") in guessed]:
                del thing.stats[name]
    return re.split(r"(?=CardView|PlayerView)", repr(view)) + view.log


def check_twins(rules, game, rng, decisions, each):
    """A copy and a restored save go on like the original, though only the original is looked at."""
    twins = {"a copy": game.copy(), "a restored save": rules.restore(game.save())}
    choices = _play_to_a_cap(game, rng, decisions, each)
    wanted = state_of(game)
    for name, twin in twins.items():
        for choice in choices:
            twin.choose(choice)
        assert state_of(twin) == wanted, f"{name} did not go on like the original"


def check_game(words, rules, cards, seed, guessed):
    """Plays to the end or to the cap, and returns the cards that were played or whose abilities were used."""
    rng = random.Random(seed)

    def watch(game):
        check_decision(game)
        if rng.random() < SHARE_OF_DECISIONS_WATCHED:
            check_cards(game)
            check_sample(game, rng, guessed)

    game = new_game(words, rules, cards, seed, rng.choice(rules.modes))
    if game.over:  # the mode needs a deck of another kind
        game = new_game(words, rules, cards, seed, rules.modes[0])
    before = _play_to_a_cap(game, rng, rng.randrange(MOST_DECISIONS // 2), watch)
    check_twins(rules, game, rng, MOST_DECISIONS - len(before), watch)
    check_cards(game)
    log = "\n".join(game.log)
    moves = "|".join(move.name for move in words.game.moves)
    return {card for card in cards if re.search(rf"\b({moves}) {card.name}\b|{card.name}:", log)}


def try_cards(words, cards, seeds, guard=nullcontext):
    """Every trial, each game inside a `guard`. Returns what the checker made of the cards, and those that were used."""
    checked, used = check(words, cards), set()
    rules, guessed = checked.build.rules, stats_that_count_unseen_cards(checked.build.program)
    for seed in seeds if checked.accepted else ():
        try:
            with guard():
                used |= check_game(words, rules, checked.accepted, seed, guessed)
        except Exception as error:
            error.game_seed = seed
            raise
    for card in checked.accepted:
        check_text(words, rules, card)
    return checked, used
