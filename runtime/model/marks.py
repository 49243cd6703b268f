"""What the engine stores on cards and players, beside the numbers and statuses that designers declare.

A designer's name is one word, so each of these has a space in it.
"""

TOKEN = "is a token"
AUTOMATIC = "plays automatically"  # a player who takes the oldest card, or else the first option
SKIPS = "turns to skip"
ARRIVING = "is arriving"  # a card that is in place, while replacements decide whether it enters
AFFECTED = "is affected"  # a card outside play whose stats are worth remembering when it moves
WAS = "printed face"  # of a card that has become a copy
RIGHTFUL = "rightful controller"  # the player that a card goes back to
ROW = "last row"  # of a card that has left play, as it was before any that left with it
VALUE = "kept value"  # that a lasting effect changes
KEYWORDS_SEEN = "keywords last seen"  # for each keyword that is watched, whether the card had it
LABEL = "scenario label"
UNDER_WAY = "turn is under way"  # the player in whose turn a scenario with rounds starts
TABLE = "the table"  # the type of the thing that holds the game's own values

# These change what a card's next move does.
ADVANCING, HIDING, ECHO = "is advancing", "goes face down", "is an echo"
GUISE = "played as"  # the face that a card has until it is done being played, or leaves play
PLAYING = "is being played"  # by so many moves and verbs that do not say when it advances
ON_ITS_WAY = "is on its way"  # played by one of those, and not yet in play
PAID = "paid "  # starts the marks that say how a card was played

POOL = "pool "  # with a kind, the mark that holds a player's unspent resources
SPENT = "paid spent "  # with a kind, the mark of how much of it went to a card
POOL_SOURCES = "sources of the pool"  # (kind, card, units) for what cards have added to a player's pool
SPENT_SOURCES = "paid sources"  # the card that made each unit that went to a card
