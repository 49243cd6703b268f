"""A card that is another of its set with more of what the rules say is good, and no other difference."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ... import english, ir
from ...analysis.survey import printed_keyword
from ...ir.declarations import Card, Keyword
from ..card_likeness import abilities_of, fields_of
from ..index import Spot
from ..rule import Finding, Review, Rule

# Each card is held against this many unbeaten ones, the nearest first, so that a huge set takes linear time.
_MOST_RIVALS = 64
_MOST_NAMED = 3


class _Entry(NamedTuple):
    card: Card
    spot: Spot
    numbers: tuple[int, ...]
    advantages: frozenset[tuple[Keyword, Hashable]]
    keys: tuple[str, ...]  # of the numbers


def check(review: Review) -> Iterator[Finding]:
    own_reads = {
        (spot.owner.declared, (read.property.maximum or read.property).key)
        for read, spot in review.index.linted(ir.Read)
    }
    groups: dict[Hashable, list[_Entry]] = defaultdict(list)
    for card, bundle, spot in review.index.cards():
        if card.is_token or card in review.named_cards:
            continue
        fields, specs = fields_of(card, bundle), card.type.all_fields
        printed = {key: card.fields.get(key, spec.default) for key, spec in specs.items() if spec.more_is_better}
        # A number that the card's own abilities read may count against it.
        keys = tuple(key for key, value in printed.items() if value is not None and (card, key) not in own_reads)
        numbers = tuple(printed[key] for key in keys)
        good = {a: k for a in bundle.abilities if (k := printed_keyword(a, bundle)) and k.is_advantage}
        advantages = frozenset((keyword, abilities_of([ability], bundle)) for ability, keyword in good.items())
        others = abilities_of([ability for ability in bundle.abilities if ability not in good], bundle)
        rest = tuple(item for item in fields.items() if item[0] not in keys)
        if len(advantages) == len(good):
            groups[spot.owner.card_set, card.type, rest, others].append(_Entry(card, spot, numbers, advantages, keys))
    for group in groups.values():
        yield from _in_group(group)


def _in_group(group: list[_Entry]) -> Iterator[Finding]:
    unbeaten: deque[_Entry] = deque(maxlen=_MOST_RIVALS)
    beaten: dict[Card, list[_Entry]] = defaultdict(list)
    for entry in sorted(group, key=lambda entry: (entry.numbers, len(entry.advantages)), reverse=True):
        # The cards of a family are meant to differ in their numbers.
        rivals = (rival for rival in unbeaten if rival.card.span != entry.card.span)
        rival = next((rival for rival in rivals if _is_as_good(rival, entry)), None)
        if rival is None:
            unbeaten.appendleft(entry)
        elif not _is_as_good(entry, rival):
            beaten[rival.card].append(entry)
    for entry in group:
        if worse := beaten.get(entry.card):
            names = [f'"{other.card.name}"' for other in worse[:_MOST_NAMED]]
            names += [f"{len(worse) - _MOST_NAMED} more"] * (len(worse) > _MOST_NAMED)
            hint = f"beside {names[0]} it has {_lead(entry, worse[0])}, and is otherwise the same"
            yield Finding(entry.spot, f"this is strictly better than {english.listed(names)}", hint)


def _is_as_good(one: _Entry, other: _Entry) -> bool:
    return all(map(int.__ge__, one.numbers, other.numbers)) and one.advantages >= other.advantages


def _lead(better: _Entry, worse: _Entry) -> str:
    specs = better.card.type.all_fields
    numbers = zip(better.keys, better.numbers, worse.numbers, strict=True)
    more = [f"{high - low} more {specs[key].property.words}" for key, high, low in numbers if high > low]
    return english.listed(more + sorted(keyword.name for keyword, _ in better.advantages - worse.advantages))


RULE = Rule("strictly-better", check)
