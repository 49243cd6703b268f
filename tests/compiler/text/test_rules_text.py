"""The text that is generated for an ability."""

import re
from textwrap import indent

from helpers import PLAIN_CHARACTER, build, check, results

CASES = {
    "when self dies: gain 1 nexus": ("When this Creature dies, gain 1 Nexus."),
    "when self dies: gain remainder(turn, you.nexus + 1) nexus": (
        "When this Creature dies, gain X Nexus, where X is what is left of the number of the turn after dividing by "
        "(your Nexus plus 1)."
    ),
    'when self enters: create 2 "Rat"': ("When this Creature enters, create two Rat tokens."),
    "when another creature dies, once per turn: draw 1 card": (
        "Once per turn, when another Creature dies, draw a card."
    ),
    "each damaged enemy Fire creature has -1 ap and Aerial": (
        "Damaged enemy Fire Creatures have -1 AP and Aerial. (Aerial: Only a creature with Aerial can block this.)"
    ),
    "no creature without Aerial can block self": ("Creatures without Aerial can't block this Creature."),
    "Fortify 2": ("Fortify 2 (Each time this would take damage, prevent 2 of it.)"),
    "action pay 1 + Fire, tap self: deal self.ap damage to target player": (
        "Pay 1 + 1 Fire, tap this Creature: Deal damage equal to this Creature's AP to target player."
    ),
    "before you draw a card: instead gain 2 nexus": ("If you would draw a card, gain 2 Nexus instead."),
    "when self attacks: destroy up to 2 target relics where it.cost <= 3": (
        "When this Creature attacks, destroy up to two target Relics with cost 3 or less."
    ),
    "when self enters: draw 1 card unless opponent discards a card": (
        "When this Creature enters, draw a card unless your opponent discards a card."
    ),
    "when self dies: opponent discards a card chosen by you unless you discard a card": (
        "When this Creature dies, your opponent discards a card of your choice unless you discard a card."
    ),
    "when self dies: draw 1 card unless opponent sacrifices a relic chosen by you": (
        "When this Creature dies, draw a card unless your opponent sacrifices a Relic of your choice."
    ),
    "when self dies: each player may discard a card chosen by you": (
        "When this Creature dies, each player may discard a card of your choice."
    ),
    "when self dies: opponent may have you discard a card": (
        "When this Creature dies, your opponent may have you discard a card of your choice."
    ),
    "when self dies:\n  next time your turn begins:\n    draw 1 card\n    gain 2 nexus": (
        "When this Creature dies, at the beginning of your next turn, draw a card, then gain 2 Nexus."
    ),
    "when self enters or attacks: self gets +1 ap until you cast a spell": (
        "When this Creature enters or attacks, it gets +1 AP until you cast a spell."
    ),
    "self has +1 ap for each time you draw a card this turn": (
        "This Creature has +1 AP for each time you drew a card this turn."
    ),
    "self has +1 ap for each different name among your graveyard": (
        "This Creature has +1 AP for each different name among cards in your graveyard."
    ),
    "action tap any number of friendly creatures with total ap 3 or more: opponent discards their hand": (
        "Tap any number of Creatures you control with total AP 3 or more: Your opponent discards their hand."
    ),
    "when self dies:\n  opponent may pay 2\n  if you do: draw 1 card": (
        "When this Creature dies, your opponent may pay 2. If they do, draw a card."
    ),
    "when self dies:\n  for each kind of counter on self as kind: put 1 kind counter on a creature": (
        "When this Creature dies, for each kind of counter on it, put a counter of that kind on a Creature."
    ),
    "when self dies:\n  let toll = min(10, you.nexus) * 2\n  deal toll damage to each creature or player": (
        "When this Creature dies, deal X damage to each Creature and player, where X is twice (the lesser of 10 "
        "and your Nexus)."
    ),
    "each arcana in your hand has -1 Fire price": ("Arcana cards in your hand cost 1 Fire less."),
    "when self enters:\n  let seen = top 2 cards of your deck\n  each player may look at seen": (
        "When this Creature enters, let the seen cards be the top two cards of your deck. Each player may look at them."
    ),
    "when self dies:\n  let t = target creature\n  let p = target player\n  deal t.ap damage to p\n  p draws 1 card": (
        "When this Creature dies, choose target Creature. Deal damage equal to its AP to target player, then "
        "that player draws a card."
    ),
    "when self dies:\n  mill 1 card as dug\n  if there is a relic among dug: gain 1 nexus": (
        "When this Creature dies, mill a card. If it is a Relic, gain 1 Nexus."
    ),
    "when self dies:\n  mill 2 cards as c2\n  mill 2 cards as dug\n  gain count(c2) + count(dug) nexus": (
        "When this Creature dies, mill two cards (the first cards). Mill two cards (the dug cards). Gain X Nexus, "
        "where X is the number of cards among the first cards plus the number of cards among the dug cards."
    ),
    "extra cost: sacrifice a relic as r\nwhen self enters: gain r.cost nexus": (
        "As an additional cost, sacrifice a Relic. When this Creature enters, gain Nexus equal to the sacrificed "
        "Relic's cost."
    ),
    "when a creature as c dies: gain c.ap nexus": ("Whenever a Creature dies, gain Nexus equal to its AP."),
    "when self enters or attacks or blocks: tap self": ("When this Creature enters, attacks or blocks, tap it."),
    "when self enters or attacks or your turn ends: tap self": (
        "When this Creature enters or attacks, or your turn ends, tap it."
    ),
    "when self dies or your turn ends or you draw a card: gain 1 nexus": (
        "When this Creature dies or your turn ends or you draw a card, gain 1 Nexus."
    ),
    "when self dies: destroy each creature where it.cost <= 3 and it.ap >= 2": (
        "When this Creature dies, destroy all Creatures with cost 3 or less and AP 2 or more."
    ),
    "when self dies: opponent discards a card unless opponent pays 2": (
        "When this Creature dies, your opponent discards a card unless they pay 2."
    ),
    'when self dies: transform target creature into "Rat"': (
        "When this Creature dies, transform target Creature into a Rat."
    ),
    'when self dies:\n  create 1 "Rat" as pet\n  pet gets +1 ap': (
        "When this Creature dies, create a Rat token. It gets +1 AP."
    ),
    "when another creature dies: create 1 that creature.name in your hand": (
        "Whenever another Creature dies, create a card with the same name as it in your hand."
    ),
    "when self dies:\n  let uses = you.nexus\n  let mine = uses\n  if uses > 2: gain mine nexus": (
        "When this Creature dies, let X be your Nexus. Let Y be X. If X is more than 2, gain Y Nexus."
    ),
}


def test_rules_text():
    cards = [
        f'creature "C{n}":\n  cost: 1\n  ap: 1\n  db: 1\n{indent(ability, "  ")}' for n, ability in enumerate(CASES)
    ]
    rules = build("\n".join(['set "S" for duelborn', 'token creature "Rat"', *cards])).rules
    assert {ability: " ".join(rules.catalog.card(f"C{n}").text) for n, ability in enumerate(CASES)} == CASES


def failure_of(game, text):
    """A scenario that cannot hold shows its log and its options."""
    [result] = results(f'set "S" for {game}\n{text}\n  expect the game is over')
    return result.message


def test_the_log_agrees_with_its_amounts_and_shows_a_keywords_number():
    keyword = "keyword Toll {X}:\n  when your turn ends:\n    pay X gems\n"
    cards = "".join(f'character "C{n}":\n  {PLAIN_CHARACTER}\n  Toll {n}\n' for n in (1, 2))
    scenario = 'scenario "s":\n  your field: "C1"\n  enemy field: "C2"\n  end turn\n  end turn'
    message = failure_of("nox_prospera", keyword + cards + scenario)
    assert "C1: Toll 1\n  Player 1 pays 1 gem\n" in message and "C2: Toll 2\n  Player 2 pays 2 gems\n" in message


def test_the_log_calls_a_copy_by_the_name_that_it_had_then():
    cards = "".join(f'character "{name}":\n  {PLAIN_CHARACTER}\n' for name in ("Yeti", "Sheep"))
    spell = 'spell "Hex":\n  cost: 1\n  effect:\n    target character becomes a copy of "Sheep"\n    poison it\n'
    scenario = 'scenario "s":\n  your hand: "Hex"\n  enemy field: "Yeti"\n  you play "Hex"'
    assert "Hex targets Yeti\n  Yeti becomes Sheep\n  Sheep is poisoned" in failure_of(
        "nox_prospera", cards + spell + scenario
    )


def test_a_designers_own_text_is_flagged_until_its_stamp_fits_the_behaviour():
    def lint(amount, stamp):
        card = f'arcana "A":\n  cost: 1\n  effect: gain {amount} nexus\n  rules text{stamp}: "Feel better."'
        return check(f'set "S" for duelborn\n{card}')

    [unstamped] = lint(2, "").diagnostics
    stamp = re.search(r' "[0-9a-f]{6}"', unstamped.help)[0]
    assert lint(2, stamp).diagnostics == []
    assert lint(2, stamp).builds[0].rules.catalog.card("A").text == ("Feel better.",)
    [stale] = lint(3, stamp).diagnostics
    assert stale.code == "stale-text" and "Gain 3 Nexus." in str(stale)


def test_an_ability_of_a_card_type_is_offered_with_the_cards_own_numbers():
    message = failure_of("narspel_jacks", 'hardware "Drill":\n  damage: 4\nscenario "s":\n  your play: "Drill"')
    assert "use Drill: Activate this Hardware: Deal 4 damage to target enemy Character." in message
