"""The list of warnings, and running them."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Diagnostic

from .families import once_for_a_family
from .rule import Review
from .rules import (
    duplicate_card,
    endless_repeat,
    free_action,
    keyword_needs_field,
    keyword_twice,
    never_matches,
    never_runs,
    never_triggers,
    no_bearer,
    no_effect,
    strictly_better,
    stuck_in_play,
    trigger_loop,
    unpayable_cost,
    unused,
)

RULES = (
    never_triggers.RULE,
    never_matches.RULE,
    never_runs.RULE,
    unpayable_cost.RULE,
    no_effect.RULE,
    stuck_in_play.RULE,
    no_bearer.RULE,
    free_action.RULE,
    trigger_loop.RULE,
    endless_repeat.RULE,
    keyword_twice.RULE,
    keyword_needs_field.RULE,
    unused.RULE,
    duplicate_card.RULE,
    strictly_better.RULE,
)
# These are reported as the text is read, so they come even beside errors.
FROM_READING = ("two-targets", "stale-text", "not-yet", "no-expectation", "bad-ignore", "old-encoding")
_OF_DECK_LISTS = ("not-played", "maybe-sideboard")
WARNINGS = (*(rule.name for rule in RULES), *FROM_READING, *_OF_DECK_LISTS)


def warnings_of(review: Review) -> list[Diagnostic]:
    """The warnings about what is declared in the files that were given."""
    return [
        Diagnostic(rule.name, message, span or spot.span, hint, "warning", within)
        for rule in RULES
        for (spot, message, hint, span), within in once_for_a_family(rule.check(review), review)
    ]
