"""What must hold of any card that the checker accepts."""

import random
import re
import signal
from contextlib import contextmanager
from typing import NamedTuple

from invariants import check_cards, check_decision, play, state_of

from cardlang.compiler import english
from cardlang.runtime import dealing
from cardlang.runtime.game import Game
from cardlang.runtime.rules import Start, merged

from .cards import supporting_cards
from .vocabulary import SET_FILE, check_set

MOST_DECISIONS = 250
MOST_CARDS = 400  # a game that has made more is slow, though not hung
MOST_SECONDS = 10  # of CPU time, for one game
DECK_SIZE = 32
_DEBRIS = re.compile(r"\bNone\b|\bTrue\b|\bFalse\b|[{}\[\]_<>]|0x[0-9a-f]|\bir\.|\w\(|  |\(\)| [,.]|,,|\.\.")
_NUMBER_WORDS = ["no", "one", "two|twice", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


class Checked(NamedTuple):
    accepted: list
    rejections: dict  # from a card to its first error
    build: object


def check(words, cards):
    """Drops the cards that get an error. Any exception is let through."""
    rejections = {}
    while True:
        text, owners = "\n".join([words.header, *supporting_cards(words)]), {}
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
    return "\n".join(rules._card(card.name).text)


def _spellings(number):
    return "|".join([str(number), english.ordinal(number), *_NUMBER_WORDS[number : number + 1]])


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
    """Deals past the deck rules, which would allow too few copies for a short game to meet every card."""
    table = rules._table(mode, None)
    plain = [name for name, _ in words.plain] + list(words.made_to_fit.values())
    counts = dict.fromkeys(plain, 1) | {card.name: max(2, DECK_SIZE // len(cards)) for card in cards}
    faces = [(rules._card(name), count) for name, count in counts.items()]
    deck = merged([(face, n if dealing.home_of(table, face) == table.book.deck_zone else 1) for face, n in faces])
    decks = (deck,) * len(table.players)
    start = Start(rules, dealing.deal(table, decks), decks, seed)
    return Game(start.begin(), start)


class _Hang(BaseException):
    """Not an Exception, which the runtime would report as a fault of whichever card was running."""


@contextmanager
def _deadline():
    def give_up(*_):
        raise _Hang

    if not hasattr(signal, "setitimer"):
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        yield
    except _Hang as hang:
        raise AssertionError(f"a game took more than {MOST_SECONDS} seconds") from hang
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _play_to_a_cap(game, rng, decisions, each=None):
    choices = []
    while not game.over and len(choices) < decisions and len(game._state.all_cards()) <= MOST_CARDS:
        choices += play(game, rng, 1, each)
    return choices


def check_game(words, rules, cards, seed):
    """Plays to the end or to the cap, and returns the cards that were played or whose abilities were used."""
    rng = random.Random(seed)
    with _deadline():
        game = new_game(words, rules, cards, seed, rng.choice(rules.modes))
        if game.over:  # the mode needs a deck of another kind
            game = new_game(words, rules, cards, seed, rules.modes[0])
        before = _play_to_a_cap(game, rng, rng.randrange(60), check_decision)
        check_cards(game)
        twin = game.copy()
        after = _play_to_a_cap(game, rng, MOST_DECISIONS - len(before))
        check_cards(game)
        for choice in after:
            twin.choose(choice)
        assert state_of(twin) == state_of(game), "a copy did not go on like the original"
    log = "\n".join(game.log)
    moves = "|".join(move.name for move in words.game.moves)
    return {card for card in cards if re.search(rf"\b({moves}) {card.name}\b|{card.name}:", log)}


def try_cards(words, cards, seeds):
    """Every trial. Returns what the checker made of the cards, and those that were used in a game."""
    checked, used = check(words, cards), set()
    for seed in seeds if checked.accepted else ():
        used |= check_game(words, checked.build.rules, checked.accepted, seed)
    for card in checked.accepted:
        check_text(words, checked.build.rules, card)
    return checked, used
