"""`tune` on a terminal."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

import click
from rich.text import Text

from ..messages import counted, harmless
from ..services import tuning
from ..services.tuning import Question, Tuned, Tuning
from ..sim.report.wording import percent
from . import sim_summary
from .options import INTERRUPTED
from .sim import Bar

_COLOURS = {"+": "green", "-": "red", "@": "dim"}


def run(
    output_format: str, margin: float, applies: bool, cards: Sequence[str], pins: Sequence[str], **asked: Any
) -> int:
    """Returns the exit status."""
    where = {name: asked.pop(name) for name in ("jobs", "scheduler")}
    shown = Bar()
    with redirect_stdout(sys.stderr):  # what a designer's bot prints is no part of the results
        work = Tuning(Question(**asked, margin=margin / 100), cards=cards, pins=pins, **where)
        try:
            tuned = work.run(shown)
        finally:
            shown.bar.stop()
    if output_format == "json":
        click.echo(json.dumps(tuned.model_dump(), indent=1))
    else:
        _print(tuned)
    holding = [proposal for proposal in tuned.proposals if proposal.holds]
    if holding and applies and not tuned.was_cancelled:
        tuning.apply(*holding)
        changed = ", ".join(dict.fromkeys(proposal.file for proposal in holding))
        shown.note(f'Changed {changed}. If a scenario counts on the old numbers, "cardlang test" will say so.')
    elif holding:
        which = "these changes" if holding == tuned.proposals else "the changes that hold, and skips the rest"
        shown.note("No file was changed." + f" --apply writes {which}." * (not (applies or tuned.was_cancelled)))
    return INTERRUPTED if tuned.was_cancelled else 0


def _print(tuned: Tuned) -> None:
    out = sim_summary.console()

    def say(words: str = "", style: str = "") -> None:
        out.print(Text(harmless(words), style), soft_wrap=True)

    games = counted(tuned.games, "game")
    say(f"{tuned.title}: {'stopped after ' * tuned.was_cancelled}{games}, seed {tuned.seed}", "bold")
    for proposal in tuned.proposals:
        say()
        say(proposal.summary + " --apply skips it." * (not proposal.holds), "bold")
        for line in proposal.diff.removesuffix("\n").split("\n"):
            say(line, _COLOURS.get(line[:1], ""))
        if proposal.note:
            say(proposal.note)
    if tuned.decks:
        say()
        rates = "; ".join(f"{deck.name} {percent(deck.win_rate)}" for deck in tuned.decks)
        say(f"With the changes to cards that --apply writes, the decks win: {rates}.")
    if tuned.left:
        say()
    for left in tuned.left:
        say(f"{left.subject} is left alone: {left.reason}.")
    if not (tuned.proposals or tuned.left or tuned.was_cancelled):
        say("No card and no seat was flagged, so there is nothing to tune. --card tunes a card that is only suspect.")
