"""A simulation from end to end. `Study(question).run()` takes and returns data, and touches no terminal."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import files, project
from ..bots.seat import Seat, check_players
from ..messages import counted
from ..runtime import names
from ..runtime.errors import GameError
from . import problems
from .analysis import cards, comparison, standings, statistics
from .decks import lists, plan, versions
from .decks.builder import Deck
from .decks.plan import Plan
from .decks.seating import Seating
from .job import Job, Version
from .results import Length, Results, SharedDeck
from .tally import WIN, Totals
from .workers import processes
from .workers.batches import Batches, Progress

DEFAULT_PLAYER = "greedy"
_BOTS = ("random", "greedy", "search")


@dataclass(frozen=True)
class Question:
    game: str
    paths: Sequence[str]
    compare: Sequence[str]
    mode: str | None
    settings: Mapping[str, str]
    decks: Sequence[str]
    round_robin: bool
    players: Sequence[str]
    seed: int
    games: int
    margin: float
    kept: int
    bot_seconds: float
    seats: int | None = None
    shared_deck: str | None = None


@dataclass(frozen=True)
class Run:
    results: Results  # of the games that had finished, if it was cancelled
    was_cancelled: bool
    totals: Totals


class Study:
    """Making one compiles the cards and builds the decks, and raises if either cannot be done."""

    def __init__(self, question: Question) -> None:
        self.question = question
        build = project.load_game(question.game, question.paths)
        lists.refuse_unplayed(
            [question.game, *question.paths], [*question.decks, *filter(None, [question.shared_deck])]
        )
        self.seating = _seating(build, question.mode, question.settings, question.seats)
        self.decks, shared_choice = _decks_asked(question, self.seating)
        shared = self.seating.shared_deck(shared_choice)
        mode = self.seating.table.mode
        check_players(len(question.players), self.seating.seats, build.rules.seats)
        players = _players(question.players, self.seating.seats, question.bot_seconds)
        self.left_out = build.left_out
        self.given = _cards_in(build, question.paths)
        is_own_game = question.game not in files.shipped_games()
        self.written = _cards_in(build, [question.game, *question.paths]) if is_own_game else self.given
        old_lists = lists.among(question.compare)
        old_sets = [path for path in question.compare if path not in old_lists]
        earlier = versions.load_earlier(question.game, old_sets) if old_sets else build if old_lists else None
        if earlier and earlier.rules.name != build.rules.name:
            raise GameError(f"these files are for several games: {build.rules.name}, {earlier.rules.name}")
        before = _seating(earlier, mode.name, question.settings, question.seats) if earlier else None
        if before and before.table.mode.teams != mode.teams:
            raise GameError(f"{mode.name} has other seats in the version that it is compared with")
        self.edits = versions.edits_between(build.program, before.program) if before else None
        self.plan = self._plan(before, shared)
        self.plan.shared = shared
        self.replaced = lists.paired(old_lists, [*self.plan.given, *([shared] if shared and shared_choice else [])])
        seated = tuple(deck.cards for deck in self.plan.decks)
        played = [Version(build.output.modules, seated, shared.cards if shared else None)]
        if earlier and before:
            old_shared = versions.earlier_shared_list(shared, before, self.replaced.get(shared) if shared else None)
            played.append(
                Version(earlier.output.modules, versions.earlier_lists(self.plan, before, self.replaced), old_shared)
            )
        self.job = Job(
            versions=tuple(played),
            mode=mode.name,
            settings=question.settings,
            players=players,
            schedule=tuple(self.plan.schedule),
            seed=question.seed,
            games=question.games,
            kept=question.kept,
            bot_seconds=question.bot_seconds,
            sides=len(self.seating.sides),
            takes_turns=not self.seating.table.shares_turns,
        )

    def _plan(self, before: Seating | None, shared: Deck | None) -> Plan:
        if self.decks:
            return plan.with_decks(self.seating, self.decks, self.question.round_robin)
        keys = self._worth_comparing(before) if before else self.given
        if keys := [key for key in keys if not self.seating.may_be_shared(key)]:
            return plan.around_cards(self.seating, keys, shared, with_mirrors=not before)
        return plan.with_starters(self.seating)

    def _worth_comparing(self, before: Seating) -> list[str]:
        """The cards to build decks around. There are none if the starter decks already hold all that changed."""
        assert self.edits is not None
        seating = self.seating
        starters = [deck for side in seating.sides for deck in seating.starters(side[0])]
        changed = [key for key in [*self.edits.edited, *self.edits.added] if key in seating.profiles]
        if changed:
            return [] if all(any(key in deck.cards for deck in starters) for key in changed) else changed
        old_lists = [deck.cards for deck in before.declared.values()]
        return [] if any(deck.is_declared and deck.cards not in old_lists for deck in starters) else self.given

    def run(
        self,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        on_progress: Callable[[Progress], object] = lambda progress: None,
        on_note: Callable[[str], object] = lambda note: None,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> Run:
        """Plays on a Dask cluster, or in so many processes (by default one a core), or with one job in this thread.

        `is_cancelled` is asked between batches of games. A `KeyboardInterrupt` cancels the run too.
        """
        batches, was_interrupted = Batches(self.job, on_progress, is_cancelled), False
        try:
            if scheduler:
                from .workers.cluster import play_on_cluster  # slow to import

                play_on_cluster(batches, scheduler, on_note)
            elif (count := min(jobs or processes.cores(), self.job.games)) > 1:
                processes.play_in_processes(batches, count)
            else:
                processes.play_here(batches)
        except KeyboardInterrupt:
            was_interrupted = True
        finally:
            if batches.workers_lost:
                on_note(f"Lost {counted(batches.workers_lost, 'worker')}, whose games were played again")
        if batches.has_stalled and not was_interrupted:
            on_note("A bot gave no answer, so no more games were begun.")
        totals = batches.totals()
        return Run(self.results(totals), was_interrupted or is_cancelled(), totals)

    def save_games(self, run: Run, folder: Path) -> None:
        """Writes the games that failed or looped, and adds their paths to the run's problems."""
        problems.save_games(self.job, run.totals, run.results.problems, folder)

    def results(self, totals: Totals) -> Results:
        tally, seating, job = totals.versions[0], self.seating, self.job
        decks, matchups = standings.decks_and_matchups(tally, self.plan, seating.sides)
        finished = tally.outcomes.total()
        draws = sum(games for (_, outcome), games in tally.outcomes.items() if WIN not in outcome)
        own, shared = self.given or self.written, self.plan.shared
        return Results(
            game=seating.rules.name,
            title=seating.rules.title,
            mode=job.mode,
            settings=seating.table.settings,
            players=list(job.players),
            seed=job.seed,
            games=totals.games,
            games_asked=job.games,
            confidence=statistics.CONFIDENCE,
            margin=self.question.margin,
            sides=len(seating.sides),
            even_share=standings.even_share(tally, seating.sides),
            shared_deck=SharedDeck(name=shared.name, cards=dict(shared.cards)) if shared else None,
            decks=decks,
            matchups=matchups,
            seats=standings.seats(tally, seating.sides),
            first_turn=standings.score("First turn", tally.first_turn, seating.sides),
            drawn_games=statistics.rate(draws / max(1, finished), finished),
            length=Length(
                mean=statistics.mean(tally.lengths),
                median=statistics.quantile(tally.lengths, 0.5),
                ninth_decile=statistics.quantile(tally.lengths, 0.9),
                games_by_turns=dict(sorted(tally.lengths.items())),
            ),
            cards=cards.card_results(tally, self.plan, seating, self.question.margin, set(own)),
            never_fired=cards.never_fired(tally, seating, self.written),
            untested=cards.untested(tally, self.plan, seating, own),
            problems=problems.problems_of(job, totals),
            comparison=comparison.compare(totals, self.plan, seating.sides, self.edits, self.replaced)
            if self.edits
            else None,
        )


def _seating(build: project.Build, mode: str | None, settings: Mapping[str, str], seats: int | None) -> Seating:
    return Seating(build.program, build.rules, build.rules.catalog.table(mode, settings, seats))


def _decks_asked(question: Question, seating: Seating) -> tuple[Sequence[str], str | None]:
    """The players' and the table's. Where there is only the table's, --deck can mean no other."""
    if seating.table.has_seat_decks or not question.decks:
        return question.decks, question.shared_deck
    if question.decks[1:] or question.shared_deck is not None or question.round_robin:
        raise GameError(f"in {seating.rules.title} all players share one deck, so give only one")
    return (), question.decks[0]


def _players(named: Sequence[str], seats: int, seconds: float) -> tuple[str, ...]:
    """The last one named takes the seats that are left."""
    if "human" in named:
        raise GameError("sim seats only bots: random, greedy, search or module:Class")
    for name in named:
        if name not in _BOTS and not all(name.partition(":")):
            raise names.unknown("player", name, [*_BOTS, "module:Class"])
        Seat(name, 0, 0, seconds)
    return (*named, *[named[-1] if named else DEFAULT_PLAYER] * (seats - len(named)))


def _cards_in(build: project.Build, paths: Sequence[str]) -> list[str]:
    given = {os.path.realpath(source.path) for source in files.gather(paths)}
    ours = {source for source in build.program.sources if os.path.realpath(source.path) in given}
    declared = [card for declarations in build.program.declarations for card in declarations.cards]
    return [card.key for card in declared if card.span.source in ours and not (card.is_token or card.not_yet)]
