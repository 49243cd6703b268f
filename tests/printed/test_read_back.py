"""Generated rules text is itself source, with the same meaning. `pytest -rP` lists the cards that cannot be read."""

import random

import pytest
from generated import cards as generated_cards
from generated import trials, witnesses
from generated.test_generated_cards import low_limits  # noqa: F401
from generated.vocabulary import SET_FILE, rules_of, words_of
from helpers import ROOT
from invariants import STARTERS
from read_back import read_back

from cardlang import files
from cardlang.dsl.source import Source
from cardlang.scenarios import runner

MOST_UNREAD = 0.05
FOLDERS = [*(ROOT / "cardsets" / game for game in files.shipped_games()), *STARTERS.values()]


def listed(unread):
    for name, error in unread.items():
        print(f"{name}: {error.span.source.lines[error.line - 1].strip()}\n  {error.message}")
    return len(unread)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_shipped_cards_pass_their_scenarios_in_our_words(folder):
    paths = [path for path in sorted(folder.rglob("*.cards")) if "new" not in path.relative_to(folder).parts]
    cards, checked, unread = read_back(
        [Source(str(path), path.name, path.read_text("utf-8")) for path in paths], with_scenarios=True
    )
    assert listed(unread) <= MOST_UNREAD * len(cards)
    results = list(runner.run_all(checked.builds[0]))
    assert results and [one.scenario for one in results if not one.passed] == []


@pytest.mark.usefixtures("low_limits")
def test_random_cards_play_alike_in_our_words():
    tried = left = 0
    for game in files.shipped_games():
        words = words_of(game)
        checked = trials.check(words, generated_cards.batch(random.Random(1), words, 60))
        text = "\n".join([trials.preamble(words), *(card.source for card in checked.accepted)])
        cards, reworded, unread = read_back([Source(SET_FILE, SET_FILE, text)], rules_of(game), add_shipped=False)
        tried, left = tried + len(cards), left + listed(unread)
        for card in checked.accepted[:15]:
            ours, theirs = (
                witnesses.course(game, one.rules, card, 1, True) for one in (checked.build, *reworded.builds)
            )
            assert list(ours) == list(theirs), card.source
    assert tried > 150 and left <= MOST_UNREAD * tried
