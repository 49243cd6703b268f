"""What compiled modules build cards from. None of it changes during a game, so copies share it.

Every function of an ability takes `(g, self, you, *arguments)` first: the state, the card that has the
ability, its controller, and the arguments of the keyword or lasting effect that it came with.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Handler = Callable[..., Any]
Arguments = tuple[Any, ...]

# Hooks that belong to no event or stat of a game.
ACTIONS, TERMS, REMOVALS, CONTROL = "actions", "terms", "removals", "stat controller"
INDIRECT_ACTIONS = "indirect actions"  # some are granted or borrowed, so their index alone does not list them
# As `works_in`: whichever zones the game says are in play, and lying face down in one. No zone can have these names.
IN_PLAY, FACE_DOWN = "(in play)", "(face down)"


@dataclass(frozen=True, eq=False, slots=True)
class Targets:
    """Cards or players chosen on the way to the stack. `mode` is (index of a `Modes`, one of its modes)."""

    candidates: Handler
    prompt: str
    least: int = 1
    most: int = 1
    mode: tuple[int, int] | None = None
    counts: Handler | None = None  # the least and the most, where they are worked out


@dataclass(frozen=True, eq=False, slots=True)
class Shares:
    """A number shared out among the targets of the aim `among`. `amounts` gives it, and the least share."""

    among: int
    amounts: Handler
    mode: tuple[int, int] | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Modes:
    labels: tuple[str, ...]
    least: int = 1
    most: int = 1
    mode: tuple[int, int] | None = None


Aim = Targets | Shares | Modes


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Ability:
    hook: str = ""  # the index that it is found under
    text: str = ""
    line: int = 0  # in its file: a saved game names a chosen ability by it
    own: bool = False  # it concerns only its own card, so it is found through that card, in any zone
    works_in: str = IN_PLAY
    is_plain: bool = False  # a modifier that reads no stat which effects can change, and counts each time it is held
    applies: Handler | None = None  # to an event, or to a card
    heading: int = 0  # shared by the abilities that one line gives for several events
    link: str = ""  # it can apply only to what this link of its card points to


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Effect(Ability):
    """Something that runs: a spell's effect, a trigger, a replacement or an activated ability."""

    run: Handler
    aims: tuple[Aim, ...] = ()
    still_holds: Handler | None = None  # the `if` of a trigger, checked again as it resolves
    limit: tuple[int, str] | None = None  # so many a "turn", "round" or "game", or "" for as long as it is there
    single_use: bool = False
    is_of_a_batch: bool = False  # it triggers once for all that happens before it goes on the stack
    is_deadline: bool = False  # its event ends a duration, and nothing goes on the stack
    has_x: bool = False  # its last argument is a number that the player chooses
    at_once: bool = False  # an action or a trigger that nobody can respond to
    users: Literal["", "any player", "opponents"] = ""  # of an action, if not only its controller
    costs_overlap: bool = False  # one cost may use up what another needs
    pay: Handler | None = None
    name: str = ""
    gaps: int = 0  # how many of its arguments `text` shows, as a format string
    one_target: Targets | None = field(init=False)  # its only aim, if that is for exactly one target

    def __post_init__(self) -> None:
        aim = self.aims[0] if len(self.aims) == 1 else None
        is_one = isinstance(aim, Targets) and aim.least == aim.most == 1 and not aim.counts
        object.__setattr__(self, "one_target", aim if is_one else None)

    def label(self, arguments: Arguments) -> str:
        return self.text.format(*arguments[: self.gaps]) if self.gaps else self.text


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Modifier(Ability):
    """Changes a stat: sets its base, adds to it, or swaps it with another, whose base is then the `amount`."""

    amount: Handler
    sets_base: bool = False
    swaps_with: str = ""
    overrides: bool = False  # the bonuses that began before it, as well as the base


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Term(Ability):
    """A cost of playing a card, besides its price or in place of it. `price` and `pay` also take X."""

    kind: Literal["extra cost", "optional cost", "alternative cost"]
    name: str = ""
    price: Handler | None = None
    pay: Handler | None = None
    has_x: bool = False
    mask: str | None = None  # it is played face down: as the card with this key, or as none


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Removal(Ability):
    """Takes away one keyword, or every ability."""

    only: Bundle | None = None


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Exemption(Ability):
    """Lifts the restrictions on an event: those of one keyword, or all."""

    only: Bundle | None = None


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Reach(Ability):
    """Opens up other `cards`: to a player's move, or to a card that borrows their actions."""

    cards: Handler
    guise: str = ""  # the key of the card that they are then played as


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Grant(Ability):
    """Gives a bundle to every card that it applies to."""

    bundle: Bundle
    arguments: Handler | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Bundle:
    """Abilities that come together: a card's own, a keyword's, or those of one lasting effect."""

    abilities: tuple[Ability, ...]
    counts_once: bool = False
    things: tuple[int, ...] = ()  # which of its arguments hold cards
    cells: tuple[int, ...] = ()  # and which hold the place of a value that it changes
    is_effect: bool = False  # a bonus or a counter, which stays when a card loses its abilities
    on_end: Handler | None = None
    by_hook: dict[str, list[tuple[Ability, bool]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for ability in self.abilities:
            for hook, own in _hooks_of(ability):
                self.by_hook.setdefault(hook, []).append((ability, own))


def _hooks_of(ability: Ability) -> Iterator[tuple[str, bool]]:
    """A grant is indexed under every hook of what it gives, and is expanded only when one is consulted."""
    if isinstance(ability, Grant):
        if ACTIONS in ability.bundle.by_hook and INDIRECT_ACTIONS not in ability.bundle.by_hook:
            yield INDIRECT_ACTIONS, False
        for hook, given in ability.bundle.by_hook.items():
            yield hook, ability.own and all(own for _, own in given)
    elif ability.hook:
        yield ability.hook, ability.own
        if isinstance(ability, Reach) and ability.hook == ACTIONS:
            yield INDIRECT_ACTIONS, False


Printed = tuple[Ability, Bundle, Arguments]


class Face:
    """What is printed on a card."""

    def __init__(
        self,
        name: str,
        *,
        short_name: str = "",
        key: str = "",
        sorted_as: str = "",
        type: str = "",
        fields: Mapping[str, Any],
        text: Sequence[str] = (),
        labels: Mapping[Ability, str] | None = None,
        token: bool = False,
        unfinished: bool = False,
        minds_order: bool = False,
        keywords: Sequence[str] = (),
        bundles: Sequence[tuple[Bundle, Arguments]] = (),
        features: Mapping[str, int] | None = None,
    ) -> None:
        self.name = name
        self.short_name = short_name or name
        self.key = key or name  # differs from the name only where two sets use that name
        self.sorted_as = sorted_as or self.key  # a family keeps its own order in a deck
        self.type = type
        self.fields = dict(fields)
        self.text = tuple(text)
        self.labels = labels or {}  # its type's abilities, in words that use this card's numbers
        self.token = token
        self.unfinished = unfinished  # it prints text that does nothing, so it is never dealt
        self.minds_order = minds_order  # with it in a game, like cards in play differ by where they stand
        self.keywords = frozenset(keywords)
        self.bundles = tuple(bundles)
        self.features = features or {}  # what it does, as amounts that a bot can weigh
        self.variants: dict[object, Face] = {}  # kept, so that cards which are changed alike are still alike
        self.own: dict[str, list[Printed]] = {}
        self.listens: dict[str, list[tuple[str, Printed]]] = {}
        self.effects: list[tuple[Effect, Arguments]] = []
        for bundle, arguments in bundles:
            self.effects += [(a, arguments) for a in bundle.abilities if isinstance(a, Effect) and not a.hook]
            for hook, abilities in bundle.by_hook.items():
                for ability, own in abilities:
                    printed = (ability, bundle, arguments)
                    if own and ability.works_in == IN_PLAY:
                        self.own.setdefault(hook, []).append(printed)
                    else:
                        self.listens.setdefault(ability.works_in, []).append((hook, printed))

    def __repr__(self) -> str:
        return f"Face({self.key!r})"
