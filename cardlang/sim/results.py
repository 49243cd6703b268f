"""What a run found. The JSON, the terminal summary and the page are all made from this."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel

Flag = Literal["strong", "weak"]
Verdict = Literal[
    "too strong", "too weak", "suspect", "fine", "not played by the bots", "not enough games", "not measured"
]
# Why a card with no flag cannot be judged.
Doubt = Literal["few games", "lopsided", "never drawn blind", "not dealt"]
Ending = Literal["games", "settled", "budget", "stalls", "cancelled", "fault"]
# Rounded, as the last digits of a logarithm or a root may differ between platforms.
Figure = Annotated[float, AfterValidator(lambda number: round(number, 4) + 0.0)]


class Estimate(BaseModel):
    """A figure with its confidence interval. Rates run from 0 to 1, and between two sides a draw is half a win."""

    value: Figure
    low: Figure
    high: Figure


class Score(BaseModel):
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    win_rate: Estimate | None
    flag: Flag | None = None


class SeatResult(Score):
    mean_place: Estimate | None
    mean_score: Estimate | None


class SharedDeck(BaseModel):
    name: str
    cards: dict[str, int]


class DeckResult(Score):
    cards: dict[str, int]


class Matchup(Score):
    """`name` is the deck whose wins are counted."""

    against: str


class Length(BaseModel):
    """In turns, of which each player's counts as one."""

    mean: Estimate | None
    median: Estimate | None
    ninth_decile: Estimate | None
    games_by_turns: dict[int, int]


class CardResult(BaseModel):
    name: str
    own: bool
    verdict: Verdict
    is_settled: bool  # more games would not change the verdict
    reaches: Literal["in a deck", "dealt", "bought", "drafted"] | None
    was_tried: bool  # its impact is from games in which the bots were made to play it
    trouble: Literal["swamps", "loops", "stalls"] | None
    impact: Figure | None
    flag: Flag | None
    doubt: Doubt | None
    games_needed: int | None  # in all, where the doubt is of too few
    impact_interval: tuple[Figure, Figure] | None
    impact_from: Literal["draws", "choices", "inclusion"] | None
    type: str
    text: list[str]
    games: int
    drawn: Estimate | None
    played: Estimate | None
    played_when_able: Estimate | None
    win_rate_when_drawn: Estimate | None


class IdleAbility(BaseModel):
    card: str
    ability: str
    times_played: int
    file: str
    line: int


class Untested(BaseModel):
    card: str
    reason: str


class Problem(BaseModel):
    kind: Literal["failed", "looped", "swamped", "bot", "crashed"]
    message: str
    version: Literal["now", "before"]
    games: int
    seeds: list[int]
    records: list[str]
    card: str | None  # that is to blame


class ShownGame(BaseModel):
    seed: int
    about: str
    record: str | None = None  # its file, once it is saved


class Finding(BaseModel):
    """Something that a designer should look at."""

    kind: Literal[
        "failed", "stalled", "too strong", "too weak", "seat", "deck", "suspect", "not played by the bots"
    ]  # fmt: skip
    subject: str  # a card, a deck, a seat, or nothing
    text: str
    game: ShownGame | None


class Change(BaseModel):
    name: str
    before: Estimate | None
    now: Estimate | None
    change: Estimate | None
    flag: Literal["up", "down"] | None = None


class Comparison(BaseModel):
    games: int
    edited: list[str]
    added: list[str]
    removed: list[str]
    earlier_lists: dict[str, str]  # a deck's name, and the file of the list that it had before
    other_result: Estimate | None
    length: Change
    decks: list[Change]
    seats: list[Change]
    cards: list[Change]


class Results(BaseModel):
    format: Literal["cardlang sim"] = "cardlang sim"
    version: Literal[1] = 1
    game: str
    title: str
    mode: str
    settings: dict[str, int | bool | str]
    players: list[str]
    seed: int
    games: int
    games_asked: int  # or the budget
    ended_by: Ending
    confidence: float
    margin: float
    fine_within: Figure
    findings: list[Finding]
    sides: int
    are_sides_alike: bool  # in their decks and players, so that a seat can be flagged
    even_share: Figure
    shared_deck: SharedDeck | None
    decks: list[DeckResult]
    matchups: list[Matchup]
    seats: list[SeatResult]
    first_turn: Score
    drawn_games: Estimate | None
    length: Length
    cards: list[CardResult]
    never_fired: list[IdleAbility]
    untested: list[Untested]
    problems: list[Problem]
    comparison: Comparison | None
