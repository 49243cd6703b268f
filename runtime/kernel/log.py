"""The log, and the entries in it that more than one part reads. It is put into words only on demand."""

from __future__ import annotations

from typing import Any

from ..model.rulebook import Phrase

# A list that copies share: (newest entry, the rest) or None.
Chain = tuple[Any, "Chain"] | None
TURN = Phrase("turn", "Turn {0}: {1}", ["plain", "thing"])
SHARED_TURN = Phrase("turn", "Turn {0}", ["plain", "unseen"])
ROUND = Phrase("round", "Round {0}", ["plain"])
STAGE = Phrase("stage", "Stage: {0}", ["plain"])
BEGINNINGS = (TURN, SHARED_TURN, ROUND)
MAKES = Phrase("makes", "{0}: {1}", ["thing", "said"])
APPLIES = Phrase("applies", "{0}: {1}", ["thing", "plain"])
RENAMED = Phrase("renamed", "{0} becomes {1}", ["thing", "plain", "unseen"])  # with the face that it had
UNTOLD = Phrase("untold", "", ["things", "unseen", "unseen"])  # to these players, in so many entries before this
SHOWN = Phrase("shown", "", ["thing", "unseen"])  # a log entry with no words: these players saw a card in a hand


def unchain(chain: Chain) -> list[Any]:
    entries = []
    while chain:
        entry, chain = chain
        entries.append(entry)
    entries.reverse()
    return entries
