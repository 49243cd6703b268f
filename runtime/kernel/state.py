"""A game's state: plain data at every decision.

Cards and players are integers that index parallel lists: 0 is "nothing", players follow, then the table if
the game has one, then cards.
A card that changes zone gets a new number, and its old one keeps describing it as it last was.
Whatever is inside a list or dict here is immutable, so a copy is a handful of shallow copies.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ..errors import Runaway
from ..model.abilities import Ability, Arguments, Bundle, Effect, Face, Handler
from ..model.limits import STEP_BUDGET
from ..model.marks import TABLE, TOKEN
from ..model.rulebook import FIRST_CHECK, MEANS, Move, Said
from .log import SHOWN, Chain
from .seating import LEFT, Standing
from .table import NOTHING, Table

NO_MOMENT = 1 << 60  # as the first card of a moment: later than any
NO_MARKS: dict[str, Any] = {}
ONLY_A_TOKEN = {TOKEN: True}

# (ability, its bundle, arguments, its card, its player or 0 for the card's controller, where it came from)
Instance = tuple[Ability, Bundle, Arguments, int, int, int]
# (kind, player, options, prompt, the card that asks)
Question = tuple[str, int, list[Said], str, int]


@dataclass(slots=True)
class Item:
    """An ability that waits to go on the stack, or is on it. It is never changed, but a frozen one is slow to make."""

    ability: Effect
    card: int
    player: int
    arguments: Arguments
    aims: tuple[Any, ...] = ()
    moved: tuple[int, int] = (0, 0)  # the numbers given to cards by the move that triggered it
    is_spell: bool = False  # it goes when its card does
    paid: Arguments = ()  # the cards that its costs named
    cause: tuple[int, int] = (0, 0)  # of a waiting trigger: the effect that set it off, and the next new number

    def aimed(self, aims: tuple[Any, ...]) -> Item:
        return Item(self.ability, self.card, self.player, self.arguments, aims, self.moved, self.is_spell, self.paid)


@dataclass(slots=True)
class Lasting:
    """An effect that lasts. Like an `Item`, it is never changed."""

    origin: int
    bundle: Bundle
    arguments: Arguments
    card: int
    player: int
    anchored: bool  # it ends when its card changes zone
    until: str
    turn: int
    age: int  # the number of the first card that is younger
    is_kept: bool = False  # it goes with its card as that is played, and still ends when it would have


Reply = tuple[str, Said]  # a prompt, and the option that was taken


class Part(NamedTuple):
    """What one player has done in secret."""

    given: tuple[Reply, ...]
    first_new: int  # the first number that a card got in it
    seed: int
    seen: State  # as it left the game


class Secrecy(NamedTuple):
    """See `secrecy.py`. Like the states in it, it is never changed."""

    before: State
    players: tuple[int, ...]
    run: Handler
    arguments: Arguments
    parts: Mapping[int, Part]
    player: int = 0  # whose part this game is: nobody's as the choices are revealed, and -1 in another's view
    given: tuple[Reply, ...] = ()
    replies: tuple[Reply, ...] = ()  # still to be given again
    first_new: int = 0
    seed: int = 0


class Watcher(Protocol):
    """Is told what happens in one game, and changes nothing. `tools/observer.py` turns that into facts for tools."""

    def turn_began(self, player: int) -> None: ...
    def move_made(self, option: Said) -> None: ...
    def picked_for_move(self, cards: Sequence[int]) -> None: ...
    def carried_out(self, card: int) -> None: ...
    def fired(self, card: int, label: str) -> None: ...
    def shuffled(self, zone: str, player: int) -> None: ...
    def taken_from_top(self, cards: Sequence[int], count: int) -> None: ...
    def showing(self, card: int) -> None: ...
    def leaving(self, card: int) -> None: ...


class State:
    __slots__ = (
        "table", "book", "settings", "wakes",
        "face", "owner", "controller", "zone", "marks", "known", "became", "last_known", "last_abilities",
        "true_face", "lost_track",
        "piles", "in_play", "of_type", "rows", "links", "order_matters", "created",
        "hooks", "lasting", "fleeting", "uses", "this_turn", "aims",
        "waiting", "stack", "replacing", "moment", "moment_start", "unheard", "departed",
        "held", "answered", "permitted", "crowded", "done", "fell_short", "seating",
        "agenda", "floor", "question", "answer", "following", "serial", "steps", "sets_tried", "stepwise",
        "decider", "careful", "rehearsing", "considered", "disguised",
        "turn", "turn_start", "active", "regular", "part", "phase", "extra_turns", "offered",
        "round", "stage", "earlier_rounds", "is_last_round", "way", "stays", "standing", "secrecy", "muted",
        "losers", "victors", "decided", "winners", "endless",
        "random", "log", "due", "means", "cache", "deriving", "circular", "watcher", "horizon",
    )  # fmt: skip

    def __init__(self, table: Table) -> None:
        self.table = table
        self.book = table.book
        self.settings = table.settings
        self.wakes = table.wakes

        seats, fields = (NOTHING, *table.holders), table.blank.fields
        self.face = [table.blank, *(Face(f"Player {p}", type="player", fields=fields) for p in table.players)]
        self.face += [Face("the table", type=TABLE, fields=fields)] if table.itself else []
        self.owner = bytearray(seats)  # seldom read, so it is kept small
        self.controller = list(seats)
        self.zone = [""] * len(seats)
        self.marks = [NO_MARKS] * len(seats)  # stored numbers and statuses
        self.known = [table.everyone] * len(seats)  # a bit for each player who knows what the card is
        self.became: dict[int, tuple[int, int]] = {}  # old number: (new number, who moved it)
        self.last_known: dict[int, Mapping[str, Any]] = {}
        self.last_abilities: dict[int, Mapping[str, tuple[Instance, ...]]] = {}  # by hook
        self.true_face: dict[int, Face] = {}
        self.lost_track: dict[int, int] = {}  # players who saw a card, but cannot be sure that it is still there

        self.piles: dict[str, list[tuple[int, ...]]] = {name: [()] * len(seats) for name in table.book.zones}
        self.in_play: tuple[int, ...] = ()
        self.of_type: dict[str, tuple[int, ...]] = dict.fromkeys(table.book.types, ())  # of the cards in play
        self.rows = [self.of_type.copy()] * len(seats)  # the same for each player, by zone and then as in its pile
        self.links: tuple[tuple[int, str], ...] = ()  # the marks that may hold another card
        self.order_matters = False
        self.created = 0

        self.hooks: dict[str, tuple[Instance, ...]] = {}
        self.lasting: tuple[Lasting, ...] = ()
        self.fleeting: tuple[tuple[int, str], ...] = ()  # marks that go at the end of the turn
        self.uses: dict[tuple[Effect, int, int], int] = {}
        self.this_turn: dict[str, tuple[Said, ...]] = {}
        self.aims: dict[int, tuple[Any, ...]] = {}

        self.waiting: tuple[Item, ...] = ()
        self.stack: tuple[Item, ...] = ()
        self.replacing: tuple[tuple[Said | None, tuple[Instance, ...]], ...] = ()
        self.moment = 0  # how deep we are in things that happen together
        self.moment_start = NO_MOMENT
        self.unheard: tuple[Said, ...] = ()
        self.departed: tuple[int, ...] = ()
        self.held: tuple[Said, ...] | None = None  # during a declaration, the events that wait for its end
        self.answered: tuple[tuple[Instance, Said], ...] = ()  # in this moment, by abilities with several events
        self.permitted: tuple[tuple[int, Said], ...] = ()  # the move that is being made, and what it asked about
        self.crowded: tuple[tuple[Face, str, int], ...] | None = None  # what came in while limits of room are lifted
        self.done = False
        self.fell_short = False  # a verb did only some of its work; read in trials of `all or nothing`

        self.agenda: list[tuple[Handler, Arguments]] = []
        self.floor = 0
        self.question: Question | None = None
        self.answer: Any = None
        self.following = (0, 0, 0)  # who is moving cards now, and `Item.moved`
        self.serial = 0
        self.steps = STEP_BUDGET
        self.sets_tried = 0
        self.stepwise = False  # stop at forced steps too, as a scenario does
        self.decider = 0  # who answers the question: its player, or one who controls them
        self.careful = False  # costs are being paid that a wrong choice could leave unpaid
        self.rehearsing = 0  # how many rehearsals deep this copy is
        self.considered = NOTHING  # the card whose playing is being weighed up
        self.disguised = NOTHING  # and the one that is being tried as another card

        self.turn = 0
        self.turn_start = 0  # cards with lower numbers were where they are before this turn
        self.active = 1
        self.round = 0
        self.stage = 0
        self.earlier_rounds = 0  # those of the stages before it
        self.is_last_round = False  # of the stage
        self.way = LEFT
        self.standing = Standing()
        self.seating = table.seating(1, LEFT, self.standing.out)
        self.regular = 0  # how far through the turn order the game is, extra turns aside
        self.stays = False  # the next turn is that one, and not the one after it
        self.part = -1  # of the turn, if one is being taken
        self.phase = ""
        self.extra_turns: tuple[int, ...] = ()
        self.offered: tuple[Sequence[Move], Said, bool] = ((), (), True)  # the moves, the pass, and if it is allowed
        self.losers: tuple[int, ...] = ()
        self.victors: tuple[int, ...] = ()
        self.decided = False  # someone has lost or won, and the game ends at the next check
        self.winners: tuple[int, ...] | None = None
        self.endless = False

        self.random = 0
        self.log: Chain = None
        self.due = (FIRST_CHECK << len(table.book.checks)) - 1  # a bit for each thing that is out of date
        self.means: Mapping[int, tuple[Any, ...]] = {}  # what each player can pay
        self.cache: dict[tuple[str, int], Any] = {}
        self.deriving: tuple[tuple[str, int], ...] = ()
        self.circular = False
        self.watcher: Watcher | None = None
        self.muted: Watcher | None = None  # while players choose in secret
        self.secrecy: Secrecy | None = None
        self.horizon: tuple[int, int] | None = None  # an imagined game stops as this turn begins, or this player's

    def copy(self) -> State:
        twin = State.__new__(State)
        _fill(twin, self)
        twin.piles = {name: piles.copy() for name, piles in self.piles.items()}
        twin.cache = {}
        twin.watcher = twin.muted = None  # what is tried or imagined has not happened
        return twin

    def become(self, other: State) -> None:
        """Goes back to an earlier copy, but for the steps that have been used."""
        twin = other.copy()
        self.agenda[:] = twin.agenda
        for name in _TAKEN_BACK:
            setattr(self, name, getattr(twin, name))

    def take(self, option: Said) -> None:
        """Answers the open question."""
        if self.secrecy and self.question:
            self.secrecy = self.secrecy._replace(given=(*self.secrecy.given, (self.question[3], option)))
        self.question, self.answer = None, option

    def number(self, face: Face, owner: int, controller: int, zone: str, known: int) -> int:
        self.order_matters |= face.minds_order
        self.face.append(face)
        self.owner.append(owner)
        self.controller.append(controller)
        self.zone.append(zone)
        self.marks.append(NO_MARKS)
        self.known.append(known)
        return len(self.face) - 1

    def pause(self, function: Handler, *arguments: Any) -> bool:
        """Leaves the rest of a function for after the decision. Its callers pause next, and so go under it."""
        self.agenda.insert(self.floor, (function, arguments))
        return True

    def run_agenda(self) -> None:
        agenda = self.agenda
        while self.question is None and agenda:
            function, arguments = agenda.pop()
            self.floor = len(agenda)
            function(self, *arguments)

    def tick(self) -> None:
        self.steps -= 1
        if self.steps < 0:
            raise Runaway

    def begin_search(self) -> None:
        """The last search costs a few steps, or a loop of forced moves could search without end."""
        self.steps -= self.sets_tried >> 12
        self.sets_tried = 0

    def touch(self, what: str) -> None:
        self.due |= self.wakes[what]
        if self.cache:
            self.cache = {}

    def set_active(self, player: int) -> None:
        self.active, self.seating = player, self.table.seating(player, self.way, self.standing.out)
        self.touch("turn")

    def reseat(self) -> None:
        """After a change in who is in, or in the way that play goes round. Anything may depend on that."""
        self.set_active(self.active)
        self.due = (FIRST_CHECK << len(self.book.checks)) - 1

    def set_stack(self, items: tuple[Item, ...]) -> None:
        self.stack = items
        self.touch("the stack")

    def mark(self, thing: int, name: str, value: Any) -> None:
        """Stores a number or status. Zero is left out, so that equal states compare equal."""
        marks = self.marks[thing]
        if (marks[name] == value if name in marks else not value) or thing in self.became or not thing:
            return
        self.marks[thing] = marks = marks.copy()
        if value:
            marks[name] = value
        else:
            del marks[name]
        self.due |= self.wakes[name]
        if self.cache:
            self.cache = {}

    def link(self, thing: int, name: str, other: int) -> None:
        self.mark(thing, name, other)
        if other and (thing, name) not in self.links:
            kept = [link for link in self.links if link[0] not in self.became and link[1] in self.marks[link[0]]]
            self.links = (*kept, (thing, name))

    def index_types(self) -> None:
        """After a card in play has been given another face, side or place in its pile."""
        self.of_type = dict.fromkeys(self.book.types, ())
        for card in self.in_play:
            self.of_type[self.face[card].type] += (card,)
        for player in self.table.holders:
            rows: dict[str, tuple[int, ...]] = dict.fromkeys(self.book.types, ())
            self.rows[player] = rows
            for zone in sorted(self.table.play_zones):
                for card in self.piles[zone][player]:
                    rows[self.face[card].type] += (card,)
        self.due |= MEANS

    def consider(self, card: int) -> None:
        self.considered, self.cache = card, {}
        self.due |= MEANS

    def begin_following(self, first: int = 0, end: int = 0) -> None:
        """Starts a new effect, which may follow the cards that it moves and those numbered in a range."""
        self.serial += 1
        self.following = (self.serial, first, end)
        self.answered = ()

    def current(self, card: int) -> int:
        """The card to act on: itself, what the running effect has made of it, or nothing."""
        while card in self.became:
            card, mover = self.became[card]
            us, first, end = self.following
            if mover != us and not first <= card < end:
                return NOTHING
        return card

    def latest(self, card: int) -> int:
        return (self.current(card) or card) if card in self.became else card

    def arrived(self, card: int) -> int:
        """The card to read: what the running effect has put into play, or else the card as it last was."""
        if card not in self.became:
            return card
        now = self.current(card)
        return now if self.zone[now] in self.table.play_zones else card

    def led_to(self, card: int, later: int) -> bool:
        """Whether a card is this later one, or became it. One that has left play and come back is a new card."""
        while card != later and card in self.became:
            if self.zone[card] in self.table.play_zones:
                return self.became[card][0] == later and self.zone[later] not in self.table.play_zones
            card = self.became[card][0]
        return card == later

    def cards_of(self, zone: str, players: Iterable[int]) -> tuple[int, ...]:
        piles = self.piles[zone]
        cards: tuple[int, ...] = ()
        for player in players:
            cards += piles[player]
        return cards

    def rows_of(self, kind: str, players: Iterable[int]) -> tuple[int, ...]:
        cards: tuple[int, ...] = ()
        for player in players:
            cards += self.rows[player][kind]
        return cards

    def all_cards(self) -> list[int]:
        return [card for piles in self.piles.values() for player in self.seating.holders for card in piles[player]]

    def top_card(self, cards: Sequence[int]) -> int:
        if self.watcher:
            self.watcher.taken_from_top(cards, 1)
        return cards[-1] if cards else NOTHING

    def top_cards(self, cards: Sequence[int], count: int) -> Sequence[int]:
        if self.watcher:
            self.watcher.taken_from_top(cards, count)
        return cards[::-1][: max(0, count)]

    def show(self, card: int, viewers: int) -> None:
        if self.watcher and viewers:
            self.watcher.showing(card)
        self.known[card] |= viewers
        if card in self.lost_track:
            self.lost_track[card] &= ~viewers
        if self.zone[card] in self.table.hands and viewers != 1 << self.controller[card]:
            self.log = ((SHOWN, card, viewers), self.log)

    def sees(self, viewer: int, card: int) -> bool:
        """Whether a player knows a card, and that it is still where they saw it."""
        return bool((self.known[card] & ~self.lost_track.get(card, 0)) >> viewer & 1)

    def printed(self, card: int) -> Face:
        """What a card is to someone who knows it."""
        return self.true_face.get(card) or self.face[card]


_CHANGED_IN_PLACE = (
    "face", "owner", "controller", "zone", "marks", "known", "became", "last_known", "last_abilities", "true_face",
    "lost_track", "of_type", "rows", "hooks", "uses", "this_turn", "aims", "agenda",
)  # fmt: skip
_SHARED = tuple(sorted(set(State.__slots__) - {*_CHANGED_IN_PLACE, "piles", "cache", "watcher", "muted"}))


def _filler() -> Callable[[State, State], None]:
    """Spelt out a line for each slot, as `dataclasses` does, it takes half the time of a loop of `setattr`."""
    lines = [f"twin.{name} = g.{name}" for name in _SHARED] + [f"twin.{n} = g.{n}.copy()" for n in _CHANGED_IN_PLACE]
    made: dict[str, Callable[[State, State], None]] = {}
    exec("def fill(twin, g):\n " + "\n ".join(lines), {}, made)
    return made["fill"]


_fill = _filler()
_TAKEN_BACK = [name for name in State.__slots__ if name not in ("agenda", "steps", "watcher", "muted")]
