"""The points on which games differ, as a game writes them under `policies:`."""

TRIGGERS_FIRST = "the active player's triggers resolve first"
TRIGGERS_LAST = "the active player's triggers resolve last"
PLAYERS_ORDER_TRIGGERS = "players order their triggers"
PLAYERS_ORDER_REPLACEMENTS = "players order replacements"
KEYWORDS_COUNT_ONCE = "a keyword held twice counts once"
SHARED_TURNS = "all players share each turn"
FIRST_LOSS = "the first loss ends the game"
SEAT_ORDER = "players are counted from the first seat"
ONE_BY_ONE = "things done together are counted one by one"
HEARS_ARRIVAL = "a card hears the moment in which it arrives"
FORGETS_CARDS = "a card is forgotten once it moves"
EACH_EVENT = "an ability works once for each of its events"
TRYING_COUNTS = "a verb counts as done once it is tried"
FUTILE_MOVES = "a move may come to nothing"
HEARD_TWICE = "a phase is also heard where it is announced"

ALL = (
    TRIGGERS_FIRST,
    TRIGGERS_LAST,
    PLAYERS_ORDER_TRIGGERS,
    PLAYERS_ORDER_REPLACEMENTS,
    KEYWORDS_COUNT_ONCE,
    SHARED_TURNS,
    FIRST_LOSS,
    SEAT_ORDER,
    ONE_BY_ONE,
    HEARS_ARRIVAL,
    FORGETS_CARDS,
    EACH_EVENT,
    TRYING_COUNTS,
    FUTILE_MOVES,
    HEARD_TWICE,
)
