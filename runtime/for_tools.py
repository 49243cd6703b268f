"""The runtime as tools see it. Beside this they import only `errors` and `names`, which need nothing else.

| To | Use |
|---|---|
| Play | `Rules`, `Game` and `View`, as any user does |
| Find cards, decks and modes, judge a deck, or deal one | `Rules.catalog`, `deck_faults`, `home_of` |
| Learn what happens in a game | An `Observer`, with `observed` |
| Tell a player what is new to them | `news`, since a `bookmark` |
| Look ahead | A `Position`, made from a view's sample |
| Weigh a position, or its options | A `Gauge` |
| Steer a game towards or away from a card | `card_options` |
| Lay out a game and step through it | A `Stage` |
| See every card, or add one to a hand | `opened`, `with_card_in_hand` |
| Read, write and replay saves | `read_record`, `write_record`, `replay` |

A tool never holds the state, so where a card lies and how a question is kept are the runtime's business alone.
"""

# ruff: noqa: F401 - each import is an export
from . import rng
from .games.catalog import Catalog
from .games.decks import DeckFault, deck_faults
from .games.game import Game, View, checked_index
from .games.replay import RecordedGame, as_recorded, replay
from .games.rules import Rules
from .kernel.decisions import CHOICE, MOVE, ORDER, PAYMENT
from .kernel.table import Table
from .knowledge.board import CardView, PlayerView, TableView
from .knowledge.decision import Decision, Option
from .model.abilities import Face
from .model.costs import Cost, in_words
from .model.limits import CARD_LIMIT
from .model.marks import POOL
from .model.policies import SHARED_TURNS
from .model.rulebook import Rulebook
from .saves.records import Record, sources_of
from .saves.records import read as read_record
from .saves.records import write as write_record
from .tools.card_options import CardOption, card_options, crowd, is_pass, later_holders
from .tools.cheats import Opened, opened, with_card_in_hand
from .tools.features import PASSING, SCORE, Gauge, Named, Sketch, Term
from .tools.news import Bookmark, bookmark, has_learnt, news
from .tools.observer import BlindDraw, Observer, firing_abilities, observed
from .tools.position import Position
from .tools.stage import Failure, Offer, Stage
from .turns.actions import USE
from .turns.setup import DeckList, Start, home_of, listed
