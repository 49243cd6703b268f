"""Which chains of triggers are loops. In a case, "|" parts one card from the next, and ";" one line from the next.

A case is for Duelborn, unless it starts with another game and "@".
"""

from dataclasses import replace

import pytest
from helpers import check

from cardlang.compiler.lint.registry import warnings_of
from cardlang.compiler.lint.rule import Review

CARDS = {
    "duelborn": 'creature "{}":\n  cost: 1\n  tribe: Wolf\n  ap: 1\n  db: 1\n',
    "nox_prospera": 'character "{}":\n  cost: 1\n  skill: Arcane\n  tag: Mystic Arts\n  atk: 1\n  hth: 1\n',
}
WORDS = {
    "duelborn": 'counter "charge"\ncounter "rust"\ntoken creature "Cub":\n  tribe: Bear\n  db: 1\n',
    "nox_prospera": 'token character "Cub":\n  hth: 1\n',
}
LOOPS = [
    "when you gain nexus: gain 1 nexus",
    "when opponent gains nexus: gain 1 nexus",
    "when you gain nexus: you may gain 1 nexus",
    "when you gain nexus, if you are active: gain event.amount nexus",
    "when you gain nexus: deal 1 damage to opponent | when opponent takes damage: gain 1 nexus",
    "when you draw a card: draw 1 card",
    "when you draw a card: discard a card | when you discard a card: draw 1 card",
    "when self deals damage: deal 1 damage to opponent",
    "when self is tapped: untap self; when self untaps: tap self",
    "when a creature is tapped: untap that creature | when a creature untaps: tap that creature",
    "when self takes damage: heal self by 1; when self is healed: deal 1 damage to self",
    'when a creature enters: create 1 "Cub"',
    'when a Bear enters: create 1 "Cub"',
    "when self enters: create a copy of self",
    "when self is put into your graveyard: put self into your hand; when self is put into your hand: discard self",
    'when self enters: create 1 "A"',
    'when a creature dies: create 1 "Cub" | when a token creature enters: destroy that creature',
    "when self enters: sacrifice self; when self dies: put self into your field",
    'when self gets a "charge" counter: put 1 "charge" counter on self',
    "when self enters:;  until end of turn:;    when you gain nexus: gain 1 nexus",
    "each creature has:;  when you gain nexus: gain 1 nexus",
    'nox_prospera @ when a character dies: create 1 "Cub" | when a character enters: destroy that character',
    "nox_prospera @ when you gain life: deal 1 damage to opponent | when a player takes damage: gain 1 life",
    "when self enters, once per turn: create a copy of self",
    "when self enters, once per game: create a copy of self",
    "when self enters, only once: create a copy of self",
    "when self enters, 1st time each turn: create a copy of self",
    'when self enters, once per turn: create 1 "A"',
    'when self enters, once per turn: create 1 "B" | when self enters, once per turn: create 1 "A"',
    "when a creature enters, once per turn: create a copy of that creature",
    "when you gain nexus, once per turn:;  create a copy of self;  gain 1 nexus",
    "each creature has:;  when self enters, once per turn: create a copy of self",
    "when self enters, once per turn: sacrifice self; when self dies, once per turn: put self into your field",
    "when self dies, once per turn: put self into your field | when a creature enters: destroy that creature",
    'when self enters, once per turn: gain 1 nexus | when you gain nexus: create 1 "A"',
]
NO_LOOPS = [
    'when a creature enters, once per turn: create 1 "Cub"',
    "when a Bear enters, once per turn: create a copy of that creature",
    "when a relic enters, once per turn: create a copy of that relic",
    "when a non-token creature enters, once per turn: create a copy of self",
    "when self enters, 2nd time each turn: create a copy of self",
    "when self enters, once per turn: create a copy of self in your hand",
    "when you gain nexus, 1st time each turn:;  create a copy of self;  gain 1 nexus",
    "when self attacks:;  until end of turn:;    when a creature enters, once per turn: create a copy of self",
    "when self enters: sacrifice self; when self dies, once per game: put self into your field",
    'when self enters: gain 1 nexus | when you gain nexus, once per turn: create 1 "A"',
    "when self enters:;  if self is not token: create a copy of self",
    "when self enters, if self is not token: create a copy of self",
    "nox_prospera @ when self enters, once per turn: create a copy of self",
    "when you gain nexus, once per turn: gain 1 nexus",
    "when you gain nexus, 2nd time each turn: gain 1 nexus",
    "when you gain nexus, if you.nexus < 10: gain 1 nexus",
    "when you gain nexus: gain event.amount - 1 nexus",
    "when you gain nexus:;  you may pay 1;  if you do: gain 1 nexus",
    "when you gain nexus:;  stop if you.nexus > 30;  gain 1 nexus",
    "when you gain nexus:;  sacrifice self;  gain 1 nexus",
    "when you gain nexus: deal 1 damage to opponent | when a creature takes damage: gain 1 nexus",
    "when you gain nexus: deal 1 damage to opponent | when opponent takes damage, only once: gain 1 nexus",
    "when self enters:;  next time you gain nexus: gain 1 nexus",
    "before you gain nexus: gain 1 nexus",
    "when a creature dies: destroy target creature",
    "when self dies: destroy target creature",
    "when self enters: return self to your hand",
    "when self enters: put self into enemy field",
    "when self is put into your graveyard or is put into your hand: put self into your hand",
    "when a creature enters: put that creature into your field",
    "when self enters:;  let picked = a random creature from all cards;  create 1 picked",
    "when self deals damage:;  deal 1 damage to opponent;  sacrifice self",
    "when a card is put into any graveyard: destroy target creature",
    'when self dies:;  destroy target creature;  create 1 "Cub"',
    'when a non-token creature dies:;  destroy target creature;  create 1 "Cub"',
    "when a creature dies: deal 1 damage to each creature",
    "when self takes damage: deal 1 damage to target creature",
    "when self deals combat damage: deal 1 damage to opponent",
    "when self deals damage to opponent: deal 1 damage to you",
    "when a player discards a card: opponent discards a card",
    "when a creature is tapped: tap target creature",
    "when a creature is healed: heal target creature by 1",
    'when self enters: create 1 "Cub"',
    'when a non-token creature enters: create 1 "Cub"',
    "when a non-token creature enters: create a copy of that creature",
    'when a Wolf enters: create 1 "Cub"',
    'when a relic enters: create 1 "Cub"',
    'when a creature enters: create 1 "Cub" in your hand',
    "when a creature enters: put a creature in your graveyard into your field",
    'when self gets a "charge" counter: put 1 "rust" counter on self',
    'when self loses counters: remove 1 "charge" counter from self',
    'when a creature gets counters: put 1 "charge" counter on each creature without a "charge" counter',
    "when self is tapped: untap self | when self untaps: tap self",
    "when you gain nexus: put a card in your graveyard into your hand | when a card is moved: gain 1 nexus",
    'nox_prospera @ when a character enters: create 1 "Cub"',
    "nox_prospera @ when a character is poisoned: poison target character",
    "nox_prospera @ when you lose life: pay 1 life",
]


def source(number, case):
    game, _, cards = case.rpartition(" @ ")
    game = game or "duelborn"
    lines = [card.replace("; when", ";when").split(";") for card in cards.split(" | ")]
    written = [
        CARDS[game].format(name) + "".join(f"  {line}\n" for line in own)
        for name, own in zip("AB", lines, strict=False)
    ]
    return f'set "{number}" for {game}\n{WORDS[game]}{"".join(written)}'


@pytest.fixture(scope="module")
def loops_of():
    """The cases are checked together, which is quicker, and then each is linted as the only set."""
    cases = LOOPS + NO_LOOPS
    builds = check(*(source(number, case) for number, case in enumerate(cases))).sound().builds
    alone = {s.name: (replace(b.program, sets=[s]), b.given) for b in builds for s in b.program.sets}
    return lambda case: [d for d in warnings_of(Review(*alone[str(cases.index(case))])) if d.code == "trigger-loop"]


@pytest.mark.parametrize("case", LOOPS)
def test_a_loop(loops_of, case):
    assert len(loops_of(case)) == 1


@pytest.mark.parametrize("case", NO_LOOPS)
def test_no_loop(loops_of, case):
    assert [warning.message for warning in loops_of(case)] == []


def test_the_chain_is_named(loops_of):
    [warning] = loops_of(LOOPS[4])
    assert warning.message.endswith(
        '"A" (when you gain nexus) -> "B" (when opponent takes damage) -> "A" (when you gain nexus)'
    )


@pytest.mark.parametrize(
    ("case", "hint"),
    [
        (LOOPS[0], 'add ", once per turn", or'),
        (LOOPS[4], 'add ", once per turn" to one of them'),
        ("when self enters: create a copy of self", "a limit does not stop this"),
        (LOOPS[-1], 'add ", once per turn" to "B" (when you gain nexus)'),
    ],
)
def test_a_limit_is_suggested_only_where_it_would_help(loops_of, case, hint):
    assert loops_of(case)[0].help.startswith(hint)
