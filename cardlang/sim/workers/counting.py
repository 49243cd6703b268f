"""Adds one finished game to a tally."""

from __future__ import annotations

from collections.abc import Container, Sequence

from ..tally import FIRST_TURN, LOSS, WIN, Example, Holding, Incident, Outcome, Setting, Tally
from .card_facts import CardFacts


def count_cards(
    tally: Tally,
    cards: Sequence[set[str]],
    facts: CardFacts,
    game: Incident,
    results: Outcome,
    tried: Container[str],
    has_stalled: bool,
) -> None:
    """`cards` are those that each seat could come by."""
    tally.fired.update(facts.fired)
    lineup, in_game = game.lineup, set[str]().union(*cards)
    for key in facts.dealt.keys() & in_game:  # a card that an effect made is in no deck
        tally.cards[key]["dealt"] += facts.dealt[key]
    for seat, keys in enumerate(cards):
        for key in sorted(keys):
            held, sums = (seat, key), tally.cards[key]
            sums["held"] += 1
            sums["played"] += held in facts.played
            if held in facts.drawn:
                sums["drawn"] += 1
                sums["half wins"] += results[seat]
            if held in facts.offered and key not in tried:
                sums["offered"] += 1
                sums["chose"] += held in facts.played
    settings, is_mirror = set(), len(set(lineup)) == 1
    for (seat, key, by_lot, depth, outlook), its in facts.chances().items():
        if key in cards[seat]:
            setting = Setting(lineup[seat], is_mirror, outlook)
            settings.add((seat, setting))
            sums = tally.draws[Holding(key, by_lot, key in tried, depth, setting, results[seat])]
            sums["seats"] += 1
            sums["luck"] += its.luck
            sums["square"] += its.luck**2
            sums["variance"] += its.variance
            sums["weight"] += its.weight
            sums["decisive"] += its.decisive
            sums["dearness"] += its.dearness
    tally.settings.update((setting, results[seat]) for seat, setting in settings)
    played = {key for _, key in facts.played}
    for name, keys in (("held in", in_game), ("drawn in", {key for _, key in facts.drawn}), ("played in", played)):
        for key in keys & in_game:
            tally.cards[key][name] += 1
    for key in played & in_game if has_stalled else ():
        tally.cards[key]["stalled with"] += 1


def keep_examples(tally: Tally, facts: CardFacts, game: Incident, results: Outcome, turns: int) -> None:
    """The best is a short game, and for a card, one in which no other player had it."""
    if WIN not in results:
        return
    for seat, key in facts.drawn:
        rivals = sum((other, key) in facts.drawn for other in range(len(results)) if other != seat)
        example = Example((rivals, turns), game, seat)
        if (seat, key) in facts.offered and (seat, key) not in facts.played:
            tally.show(("held back", key), Example((rivals, -turns), game, seat))
        if results[seat] == WIN:
            tally.show(("won with", key), example._replace(merit=((seat, key) not in facts.played, rivals, turns)))
        else:
            tally.show(("lost with", key), example._replace(merit=((seat, key) not in facts.played, rivals, turns)))
    for seat, result in enumerate(results):
        example = Example((game.lineup.count(game.lineup[seat]), turns), game, seat)
        tally.show(("deck lost" if result == LOSS else "deck won", str(game.lineup[seat])), example)
        for name in (str(seat), *([FIRST_TURN] if seat == facts.first_seat else [])):
            tally.show(("seat lost" if result == LOSS else "seat won", name), example._replace(merit=(turns,)))
