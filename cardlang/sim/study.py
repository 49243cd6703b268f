"""A simulation from end to end. `Study(question).run()` takes and returns data, and touches no terminal."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from .. import bots, files, project
from ..bots.seat import Seat, check_players
from ..messages import counted
from ..progress import QUIET, Cancelled, Progress
from ..runtime import names
from ..runtime.errors import GameError
from . import findings, problems, stages
from .analysis import cards, comparison, standings, statistics
from .analysis.verdicts import Standard
from .decks import lists, plan, twins, versions, ways
from .decks.builder import Deck
from .decks.plan import Plan
from .decks.seating import Seating
from .fitting import coach
from .job import Job, Limits, Version
from .results import Ending, Finding, Length, Results, SharedDeck
from .tally import Incident, Totals
from .workers.batches import Batches
from .workers.pools import Pool

MARGIN = 0.05
_TOLD_AT_ONCE = ("failed", "stalled", "too strong", "too weak")
_GAMES_FOR_A_FULL_FIT = 100  # a shorter run is only a look, and should not wait for one


@dataclass(frozen=True)
class Question:
    """With no `games`, it plays until the cards are settled or `budget` games have been played."""

    game: str
    paths: Sequence[str] = ()
    compare: Sequence[str] = ()
    mode: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)
    decks: Sequence[str] = ()
    round_robin: bool = False
    players: Sequence[str] = ()
    seed: int = 1
    games: int | None = None
    margin: float = MARGIN
    kept: int = 20
    bot_seconds: float = 30
    seats: int | None = None
    shared_deck: str | None = None
    budget: int = stages.BUDGET
    refit: bool = False
    most_decisions: int | None = None
    most_tokens: int = Limits().tokens


@dataclass(frozen=True)
class Run:
    results: Results  # of the games that had finished, if it was cancelled
    totals: Totals
    job: Job  # the last
    shown: Sequence[Incident | None]  # the game of each finding

    @property
    def was_cancelled(self) -> bool:
        return self.results.ended_by == "cancelled"

    def saved_game(self, finding: Finding) -> str | None:
        """The game that shows a finding, as the text of a saved game."""
        game = self.shown[self.results.findings.index(finding)]
        return problems.record_of(self.job, 0, game) if game else None


class Study:
    """Making one compiles the cards and builds the decks, and raises if either cannot be done."""

    def __init__(self, question: Question, build: project.Build | None = None, focus: Sequence[str] = ()) -> None:
        """A `build` takes the place of what the question's files hold. With a `focus`, only those cards matter."""
        self.question = question
        self.build = build = build or project.load_game(question.game, question.paths)
        lists.refuse_unplayed(
            [question.game, *question.paths], [*question.decks, *filter(None, [question.shared_deck])]
        )
        self.seating = _seating(build, question.mode, question.settings, question.seats)
        self.decks, shared_choice = _decks_asked(question, self.seating)
        shared = self._usual_shared = self.seating.shared_deck(shared_choice)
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
        if shared and shared_choice is None:
            new = self.given or self._in_no_deck()
            shared = self.seating.with_more(shared, [key for key in new if self.seating.may_be_shared(key)])
        self.plan = self._plan(before, shared, focus)
        self.plan.shared = shared
        rehearsed = ways.rehearse(self.seating, self.plan)
        self.plan.is_bought, self.plan.is_drafted = bool(rehearsed.ways.bought), bool(rehearsed.ways.drafted)
        # A designer's bot, or a match between bots, is there to be measured as it plays.
        steers = len(set(players)) == 1 and bots.is_built_in(players[0])
        self.standard = Standard(question.margin, question.games is None and not before, steers)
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
            games=question.games or (question.budget // 2 if before else question.budget),
            kept=question.kept,
            bot_seconds=question.bot_seconds,
            sides=len(self.seating.sides),
            takes_turns=not self.seating.table.shares_turns,
            built_around=frozenset(card.key for deck in self.plan.decks for card in deck.around),
            ways=rehearsed.ways,
            limits=Limits(question.most_decisions or rehearsed.limits.decisions, question.most_tokens),
        )

    def _plan(self, before: Seating | None, shared: Deck | None, focus: Sequence[str]) -> Plan:
        if self.decks:
            return plan.with_decks(self.seating, self.decks, self.question.round_robin)
        if focus and all(any(key in deck.cards for deck in self.seating.starters(0)) for key in focus):
            return plan.with_starters(self.seating, with_mirrors=True)
        keys = self._worth_comparing(before) if before else self.given
        if keys := [key for key in keys if not self.seating.may_be_shared(key)]:
            return plan.around_cards(self.seating, keys, shared, with_mirrors=not before)
        if keys := [key for key in self._in_no_deck() if not (before or self.seating.may_be_shared(key))]:
            return plan.with_starters_and(self.seating, keys, shared)
        return plan.with_starters(self.seating)

    def _in_no_deck(self) -> list[str]:
        """Of a designer's own game, if it declares any."""
        decks = self.seating.declared.values()
        return [key for key in self.written if decks and not any(key in deck.cards for deck in decks)]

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

    @property
    def own(self) -> Sequence[str]:
        return self.given or self.written

    def teach_the_bots(self, pool: Pool, progress: Progress = QUIET) -> None:
        """Finds or fits the weights, if a seat needs them and they are not there yet."""
        if bots.FITTED in self.job.players and not self.job.weights:
            asked = self.question
            effort = coach.FULL if self.job.games >= _GAMES_FOR_A_FULL_FIT else coach.QUICK
            weights = coach.weights_for(
                self.build, self.seating, asked.settings, pool, progress,
                shared=self._usual_shared, effort=effort, afresh=asked.refit,
            )  # fmt: skip
            self.job = replace(self.job, weights=weights.to_json())

    def run(
        self, pool: Pool, progress: Progress = QUIET, only: Collection[str] = (), twinned: Collection[str] = ()
    ) -> Run:
        """With `only`, its games are for those cards alone, of which the `twinned` are known to need twins.

        A `KeyboardInterrupt` cancels it as `progress` can.
        """

        def on_progress(games: int) -> None:
            with suppress(Cancelled):
                progress.step(games, self.job.games)

        batches, told = Batches(self.job, on_progress, lambda: progress.is_cancelled), set[tuple[str, str]]()
        try:
            self.teach_the_bots(pool, progress)
            may_twin = self.standard.steers and (self.standard.looks_again or twinned)
            twin_games = twins.twin_games(self.seating, self.plan) if may_twin else {}
            course = stages.Stages(self.job, self.plan, self.standard, only or self.own, twin_games, bool(only))
            step: Job | Ending = course.first(twinned)
            on_progress(0)
            while isinstance(step, Job):
                batches.go_on_with(step)
                pool(batches)
                totals = batches.totals()
                if progress.is_cancelled or totals.games < step.games:
                    step = "cancelled" if progress.is_cancelled else "fault"
                    break
                so_far = self.finished(totals, step).results
                step = course.after(step, totals, so_far, minds_seats=not (only or self.given))
                for finding in so_far.findings if isinstance(step, Job) else ():
                    if finding.kind in _TOLD_AT_ONCE and (finding.kind, finding.subject) not in told:
                        told.add((finding.kind, finding.subject))
                        progress.note(f"After {counted(totals.games, 'game')}: {finding.text.partition('. ')[0]}")
        except (KeyboardInterrupt, Cancelled):
            step = "cancelled"
        finally:
            if batches.workers_lost:
                progress.note(f"Lost {counted(batches.workers_lost, 'worker')}, whose games were played again")
        if batches.has_stalled and step != "cancelled":
            progress.note("A bot gave no answer, so no more games were begun.")
        return self.finished(batches.totals(), batches.job, step)

    def save_games(self, run: Run, folder: Path) -> None:
        """Writes the games that failed, looped or show a finding, and adds their paths to the results."""
        problems.save_games(run.job, run.totals, run.results.problems, folder)
        saved = {seed: path for one in run.results.problems for seed, path in zip(one.seeds, one.records, strict=False)}
        for finding in run.results.findings[: run.job.kept]:
            if finding.game and finding.game.seed not in saved and (record := run.saved_game(finding)):
                saved[finding.game.seed] = problems.save(record, f"game-{finding.game.seed}", folder)
            if finding.game:
                finding.game.record = saved.get(finding.game.seed)

    def finished(self, totals: Totals, job: Job | None = None, ending: Ending = "games") -> Run:
        job, results = job or self.job, self._results(totals, ending)
        found = findings.findings_of(results, totals.versions[0], self.plan, job, self.seating.sides)
        results.findings = [one.finding for one in found]
        return Run(results, totals, job, [one.game for one in found])

    def _results(self, totals: Totals, ending: Ending) -> Results:
        tally, seating, job = totals.versions[0], self.seating, self.job
        are_alike = len(set(job.players)) == 1 and standings.are_alike(self.plan, seating.sides)
        seats, first_turn = standings.seats(tally, seating.sides, self.standard.margin if are_alike else None)
        decks, matchups = standings.decks_and_matchups(tally, self.plan, seating.sides)
        finished = tally.outcomes.total()
        draws = sum(
            games for (_, outcome), games in tally.outcomes.items() if standings.is_a_draw(outcome, seating.sides)
        )
        own, shared = self.own, self.plan.shared
        return Results(
            game=seating.rules.name,
            title=seating.rules.title,
            mode=job.mode,
            settings=seating.table.settings,
            players=list(job.players),
            seed=job.seed,
            games=totals.games,
            games_asked=job.games,
            ended_by=ending,
            confidence=statistics.CONFIDENCE,
            margin=self.question.margin,
            fine_within=self.standard.fine_within,
            findings=[],
            sides=len(seating.sides),
            are_sides_alike=are_alike,
            even_share=standings.even_share(tally, seating.sides),
            shared_deck=SharedDeck(name=shared.name, cards=dict(shared.cards)) if shared else None,
            decks=decks,
            matchups=matchups,
            seats=seats,
            first_turn=first_turn,
            drawn_games=statistics.rate(draws / max(1, finished), finished),
            length=Length(
                mean=statistics.mean(tally.lengths),
                median=statistics.quantile(tally.lengths, 0.5),
                ninth_decile=statistics.quantile(tally.lengths, 0.9),
                games_by_turns=dict(sorted(tally.lengths.items())),
            ),
            cards=cards.card_results(tally, self.plan, seating, self.standard, set(own)),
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
        raise GameError("sim seats only bots: fitted, random, greedy, search or module:Class")
    for name in named:
        if name not in bots.NAMES and not all(name.partition(":")):
            raise names.unknown("player", name, [*bots.NAMES, "module:Class"])
        if name not in bots.NAMES:
            Seat(name, 0, 0, seconds)
    return (*named, *[named[-1] if named else bots.FITTED] * (seats - len(named)))


def _cards_in(build: project.Build, paths: Sequence[str]) -> list[str]:
    given = {os.path.realpath(source.path) for source in files.gather(paths)}
    ours = {source for source in build.program.sources if os.path.realpath(source.path) in given}
    declared = [card for declarations in build.program.declarations for card in declarations.cards]
    return [card.key for card in declared if card.span.source in ours and not (card.is_token or card.not_yet)]
