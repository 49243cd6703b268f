"""Words and runs of words that mean the same as others, wherever they stand in a printed line."""

from __future__ import annotations

SAME_AS = {"onto": "into", "whenever": "when", "he": "it", "she": "it", "him": "it", "his": "its"}
SAME_AS |= {"himself": "itself", "herself": "itself"}
# Unless the game has a meaning of its own for the first.
VERBS = {"inflict": "deal", "place": "put", "kill": "destroy", "grant": "give", "suffer": "take", "receive": "take"}
VERBS |= {"killed": "destroyed", "spawn": "create", "generate": "create", "recover": "gain", "placed": "put"}
RUNS: dict[tuple[str, ...], tuple[str, ...]] = {
    ("without", "paying", "its", "cost"): ("for", "free"),
    ("without", "paying", "their", "costs"): ("for", "free"),
    ("he", "or", "she"): ("they",),
    ("his", "or", "her"): ("their",),
    ("for", "every"): ("for", "each"),
    (",", "putting"): (",", "then", "put"),
    ("this", "one"): ("this",),
    ("i",): ("~",),
    ("me",): ("~",),
    ("my",): ("~", "'s"),
    ("am",): ("is",),
    ("i'm",): ("~", "is"),
    ("i've",): ("~", "has"),
    ("it", "had"): ("it", "has"),
    ("on", "either", "side", "of"): ("next", "to"),
    ("their", "player", "'s"): ("its", "owner", "'s"),
    ("another", "one", "of", "your"): ("another", "friendly"),
    ("three", "times", "that"): ("triple", "that"),
    ("three", "times", "as"): ("triple", "that"),
    ("either", "player"): ("any", "player"),
    ("the", "enemy", "turn"): ("your", "opponent", "'s", "turn"),
    **{
        (choose, "and", verb + choose[6:]): (verb + choose[6:],)
        for choose in ("choose", "chooses")
        for verb in ("discard", "sacrifice")
    },
}
# The test of "or 5 if ..." and of "... instead" is made before the deed, and only there is this so.
BEFORE_THE_DEED: dict[tuple[str, ...], tuple[str, ...]] = {("is", "already"): ("is",), ("was", "already"): ("is",)}
