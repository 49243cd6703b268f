"""Tuning from end to end: a simulation finds what is out of range, and each thing gets a search and then a check."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ... import project
from ...compiler.ir.declarations import Card
from ...messages import counted
from ...progress import Cancelled, Progress
from ...runtime.errors import GameError
from ..analysis import impact
from ..results import Estimate
from ..study import Question, Run, Study
from ..workers.pools import Pool
from . import knobs, trials
from .decks import Keeper
from .draft import Change, Draft
from .knobs import Knob
from .pins import Pins
from .proposals import Left, Tuned
from .search import Search, Values
from .trials import Reading, Trials

_HOPES = (0.8, 0.6, 0.4, 0.2)  # for the first trials, which look for small changes. The rest look for sure ones.
_FIRST_GAMES, _LEAST_GAMES = 48, 24
_ERROR_OF_A_TRIAL = 0.06
_SURE_ENOUGH = 0.7  # to spend a check on
_MOST_REFUSALS = 12
_FOR_THE_SEARCH, _FOR_A_CHECK = 0.35, 0.3  # shares of the budget
_SMALLER_CHANGES = 2  # that are checked, once one holds
_ROUNDS = 3  # in which a card may be tuned


class _Aim(NamedTuple):
    """One thing to bring into range. `measure` takes a study, the games, and whether this is the check."""

    subject: str
    card: Card | None
    knobs: Sequence[Knob]
    before: Reading
    measure: Callable[[Study, int, bool], Reading | None]
    missed: tuple[Values, Reading] | None = None  # a change that held until other cards were mended


class Tuner:
    """Making one compiles the files and checks the names, and raises if either cannot be done."""

    def __init__(self, question: Question, cards: Sequence[str] = (), pins: Sequence[str] = ()) -> None:
        sources = project.sources_of(question.game, question.paths)
        if not sources:
            raise GameError(f"tune changes only your own files: name them, as in: tune {question.game} my_set.cards")
        build = project.load_sources(question.game, question.paths, sources)
        self._program, self._sources = build.program, sources
        self._pins = Pins(build, pins)
        self._asked = list(dict.fromkeys(self._pins.card_named(name) for name in cards))
        self._study = Study(question, build, self._asked)

    def run(self, pool: Pool, progress: Progress) -> Tuned:
        """If it is cancelled, it has the proposals that had been checked."""
        asked = self._study.question
        tuned = Tuned(title=self._study.seating.rules.title, seed=asked.seed, margin=asked.margin)
        self._trials, self._draft = Trials(self._study, pool, progress), Draft(self._sources, self._program)
        keeper = Keeper(self._trials, self._draft, self._pins, self._asked)
        try:
            survey = self._trials.survey(self._asked)
            aims = self._aims(survey, tuned.left)
            self._trials.expected = self._trials.games + asked.budget * len(aims)
            self._tune_cards([aim for aim in aims if aim.card], tuned, progress)
            tuned.decks = keeper.run(survey.results, progress)
            self._tune_each([aim for aim in aims if not aim.card], tuned, progress)
        except (KeyboardInterrupt, Cancelled):
            tuned.was_cancelled = True
            keeper.hold_back_the_unplayed()
        tuned.proposals, tuned.games = self._draft.proposals(), self._trials.games
        proposed = {proposal.subject for proposal in tuned.proposals}
        undone = [one.subject for one in self._draft.changes if one.kind == "card" and one.subject not in proposed]
        tuned.left += [Left(subject=key, reason="the changes to its deck bring it into range") for key in undone]
        return tuned

    def _tune_cards(self, aims: Sequence[_Aim], tuned: Tuned, progress: Progress) -> None:
        """A card is measured against the rest, so mending one can put out another that was tuned beside it."""
        aim_of = {aim.subject: aim for aim in aims}
        for round_number in range(1, _ROUNDS + 1):
            self._tune_each(aims, tuned, progress)
            astray = self._checked_together([aim.subject for aim in aims], progress)
            if not astray or round_number == _ROUNDS:
                return
            aims = []
            for change, reading in astray:
                self._draft.changes.remove(change)
                aims.append(aim_of[change.subject]._replace(missed=(tuple(change.values.values()), reading)))
            self._trials.expected += self._trials.budget * len(aims)

    def _checked_together(self, just_tuned: Sequence[str], progress: Progress) -> list[tuple[Change, Reading]]:
        """Measures the changes that hold with the later ones in place. Returns those that then no longer hold."""
        earlier = {change.subject: change for change in self._draft.changes if change.holds}
        if earlier and list(earlier)[-1] in just_tuned:
            earlier.popitem()  # its own check had the rest in place
        if not earlier:
            return []
        progress.note("Checking the changes together")
        games = max(1, int(min(1, _FOR_A_CHECK * len(earlier)) * self._trials.budget))
        self._trials.expected += games
        readings = self._trials.of_each(self._draft.turned({}), list(earlier), games) or {}
        for key, reading in readings.items():
            earlier[key].measured(reading, is_near=abs(reading.effect.value) <= self._trials.too_far(reading))
        return [(earlier[key], reading) for key, reading in readings.items() if not earlier[key].holds]

    def _tune_each(self, aims: Sequence[_Aim], tuned: Tuned, progress: Progress) -> None:
        for aim in aims:
            progress.note(f"Tuning {aim.subject if aim.card else 'the rules'}: {counted(len(aim.knobs), 'number')}")
            began, outcome = self._trials.games, self._tune(aim)
            self._trials.expected -= self._trials.budget - (self._trials.games - began)
            if isinstance(outcome, Change):
                self._draft.changes.append(outcome)
            else:
                tuned.left.append(Left(subject=aim.subject, reason=outcome))

    def _aims(self, run: Run, left: list[Left]) -> list[_Aim]:
        """The strong cards come first, as each makes the rest of its deck look weak, and then the furthest out."""
        found: dict[str, _Aim | str] = {}
        flagged = [card for card in run.results.cards if card.flag]
        flagged.sort(key=lambda card: (card.flag != "strong", -abs(card.impact or 0)))
        for key in self._asked or [card.name for card in flagged]:
            found[key] = self._aim_at_card(key, run)
        seats = [score for score in trials.seats_of(run.results) if score.flag and not self._asked]
        if seats:
            name = min(seats, key=lambda score: score.flag != "strong").name
            found[name] = self._aim_at_seat(name, run)
        left += [Left(subject=subject, reason=aim) for subject, aim in found.items() if isinstance(aim, str)]
        return [aim for aim in found.values() if isinstance(aim, _Aim)]

    def _aim_at_card(self, key: str, run: Run) -> _Aim | str:
        card, before = self._pins.cards.get(key), trials.card_in(run, self._study, key)
        if card is None:
            return "it is not in one of your files"
        if before is None:
            return "it cannot be measured: cardlang sim says why"
        if before.is_in_range:
            return "it is in range as it is"
        if card.family:
            return f'its numbers are those of the whole family "{card.family}"'
        if not (free := self._pins.free_of_card(key)):
            return "it has no number that is free to change"

        def measure(study: Study, games: int, is_check: bool) -> Reading | None:
            return self._trials.of_card(study, key, games, until_settled=is_check)

        return _Aim(key, card, free, before, measure)

    def _aim_at_seat(self, name: str, run: Run) -> _Aim | str:
        source, before = self._program.game.span.source, trials.seat_in(run.results, self._study, name)
        if source not in self._sources or before is None:
            return "the rules are not among your files"
        mode = next(mode for mode in self._program.game.modes if mode.name == run.results.mode)
        fixed = [*self._study.question.settings, *mode.settings]
        if not (numbers := knobs.of_rules(self._program, source, fixed)):
            return "the settings, the setup and the phases have no number that is free to change"
        if not (free := self._pins.free(numbers)):
            return "the rules' numbers are pinned"
        return _Aim(name, None, free, before, lambda study, games, _: self._trials.of_seat(study, name, games))

    def _with(self, free: Sequence[Knob], values: Values) -> knobs.Texts:
        return self._draft.turned(dict(zip(free, values, strict=True)))

    def _without_twins(self, free: Sequence[Knob], is_weak: bool) -> list[Knob]:
        """Of two ways to write a cost, the first that the game accepts, or for a weak card, the one that can fall."""
        kept: list[Knob] = []
        for knob in (knob for knob in free if not (is_weak and knob.form == "term" and knob.start == knob.end)):
            is_twin = any((other.line, other.start) == (knob.line, knob.start) for other in kept)
            is_new = knob.start == knob.end and knob.form == "term"
            if not is_twin and (not is_new or self._trials.study_of(self._with([knob], (1,)))):
                kept.append(knob)
        return kept

    def _tune(self, aim: _Aim) -> Change | str:
        margin = self._trials.margin
        aim = aim._replace(knobs=self._without_twins(aim.knobs, is_weak=_as_measured(aim.before, margin) < 0))
        search = Search(aim.knobs, _as_measured(aim.before, margin), aim.before.effect.error, margin)
        if aim.missed:
            values, reading = aim.missed
            search.learn(values, _as_measured(reading, margin), reading.effect.error)
        began = self._trials.games
        checks = self._checks(aim, search, margin)
        if not checks:
            return "no change to its numbers could be played and measured"
        values, after = min(checks, key=lambda check: (not check[1].is_in_range, abs(_as_measured(check[1], margin))))
        if values == search.unchanged and after.is_in_range:
            return "on fresh seeds, and with the changes before it, it is in range as it is"
        if values == search.unchanged or not (after.is_in_range or _is_better(aim.before, after)):
            return f"in {counted(self._trials.games - began, 'game')}, no change to its numbers was found to help"
        if after.is_in_range:
            values, after = self._smallest(aim, search, values, after, until=began + self._trials.budget)
        return Change(
            kind="card" if aim.card else "rule",
            subject=aim.subject,
            cards=[aim.card] if aim.card else [],
            values=dict(zip(aim.knobs, values, strict=True)),
            before=_shown(aim.before, aim.card),
            after=_shown(after, aim.card),
            games=after.games,
            is_in_range=after.is_in_range,
            # A cost of 1 may be too little and 2 too much, and the nearer is still better than the card as it is.
            is_near=abs(after.effect.value) <= self._study.standard.fine_within and after.effect.error <= margin,
        )

    def _study_with(self, aim: _Aim, values: Values) -> Study | None:
        return self._trials.study_of(self._with(aim.knobs, values), [aim.subject] if aim.card else [])

    def _smallest(
        self, aim: _Aim, search: Search, values: Values, after: Reading, until: int
    ) -> tuple[Values, Reading]:
        """Short trials are noisy, so the first change that holds has often gone further than it need."""
        margin, games = self._trials.margin, max(1, int(_FOR_A_CHECK * self._trials.budget))
        for _ in range(_SMALLER_CHANGES):
            if self._trials.games + games > until or not (smaller := search.short_of(values)):
                break
            study = self._study_with(aim, smaller)
            if reading := aim.measure(study, games, True) if study else None:
                search.learn(smaller, _as_measured(reading, margin), reading.effect.error)
                if reading.is_in_range and search.chance(smaller) >= _SURE_ENOUGH:
                    return smaller, reading
            search.rule_out(smaller)
        return values, after

    def _checks(self, aim: _Aim, search: Search, margin: float) -> list[tuple[Values, Reading]]:
        """Short trials, and a check whenever the best looks likely to hold, until one does or the budget is spent."""
        budget, began = self._study.question.budget, self._trials.games
        for_a_check = max(1, int(_FOR_A_CHECK * budget))
        studies: dict[Values, Study | None] = {}
        checks: list[tuple[Values, Reading]] = []
        readings: defaultdict[Values, list[Reading]] = defaultdict(list)
        hopes, games, refusals, tried = list(_HOPES), min(_FIRST_GAMES, budget), 0, 0
        while refusals < _MOST_REFUSALS and (values := search.to_try(hopes[0]) if hopes else search.best()):
            left = budget - (self._trials.games - began)
            is_last = left < for_a_check + games
            if is_last and hopes:
                hopes = []
                continue
            is_due = tried >= _FOR_THE_SEARCH * budget / (1 + 2 * len(checks))
            is_check = not hopes and (is_last or is_due or search.chance(values) >= _SURE_ENOUGH)
            if values not in studies:
                studies[values] = self._study_with(aim, values)
            study = studies[values]
            reading = aim.measure(study, for_a_check if is_check else games, is_check) if study else None
            if reading is None:
                search.rule_out(values, and_beyond=study is None)
                refusals += 1
                continue
            search.learn(values, _as_measured(reading, margin), reading.effect.error)
            readings[values].append(reading)
            if is_check:
                reading = trials.unless_belied(readings[values], margin)
                checks.append((values, reading))
                if reading.is_in_range or budget - (self._trials.games - began) < for_a_check:
                    break
                if abs(reading.effect.value) - reading.effect.error > margin:
                    search.rule_out(values)
                tried = 0
            else:
                hopes, tried = hopes[1:], tried + reading.games
                wanted = int(games * (reading.effect.error / _ERROR_OF_A_TRIAL) ** 2)
                games = max(_LEAST_GAMES, min(wanted, 2 * games, budget // 16))
        return checks


def _as_measured(reading: Reading, margin: float) -> float:
    """A card that is not worth playing does no harm, and is not in range for all that."""
    value = reading.effect.value
    return min(value, -2 * margin) if reading.is_unplayed and value < 2 * margin else value


def _is_better(before: Reading, after: Reading) -> bool:
    return not after.is_unplayed and abs(after.effect.value) < abs(before.effect.value) - after.effect.error


def _shown(reading: Reading, card: Card | None) -> Estimate:
    return impact.moderated(reading.effect) if card else reading.effect.estimate()
