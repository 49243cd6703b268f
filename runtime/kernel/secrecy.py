"""Choices that players make at once and in secret.

Each player in turn plays their part on a game of their own, which starts as the real one stood. Only their answers
are kept. When all have finished, the parts are played again on the real game, with those answers. Until then there is
nothing in the real game that could give a choice away.
"""

from __future__ import annotations

from collections.abc import Sequence

from .. import rng
from ..model.abilities import Arguments, Handler
from ..model.rulebook import Said
from .state import Part, Reply, Secrecy, State


def secretly(g: State, players: Sequence[int], run: Handler, *arguments: object) -> bool:
    """`run` takes the arguments and then a player. The answer joins the answers that it leaves."""
    if g.secrecy:
        return _play_openly(g, tuple(players), run, arguments)
    return g.pause(_begin, tuple(players), run, arguments)  # so that all that comes after it is on the agenda


def _begin(g: State, players: tuple[int, ...], run: Handler, arguments: Arguments) -> None:
    g.secrecy = Secrecy(g.copy(), players, run, arguments, {})
    g.muted, g.watcher = g.watcher, None
    _next_part(g)


def _seed(before: State, player: int) -> int:
    """Chance goes the same way both times that a part is played, whatever the others have done."""
    return rng.draw(before.random ^ player << 56)[1]


def _next_part(g: State) -> None:
    secrecy = g.secrecy
    assert secrecy is not None
    waiting = [player for player in secrecy.players if player not in secrecy.parts]
    g.become(secrecy.before)
    if waiting:
        begin_part(g, secrecy, waiting[0], None)
    else:
        g.secrecy, g.watcher, g.muted = secrecy._replace(player=0), g.muted, None
        g.agenda.append((_reveal, (0, ())))


def begin_part(g: State, secrecy: Secrecy, player: int, so_far: Part | None) -> None:
    replies = _renumbered(so_far, len(g.face)) if so_far else ()
    g.secrecy = secrecy._replace(player=player, given=(), replies=replies, first_new=len(g.face))
    g.random = so_far.seed if so_far else _seed(secrecy.before, player)
    g.secrecy = g.secrecy._replace(seed=g.random)
    g.agenda[:] = [(end_part, ()), (secrecy.run, (*secrecy.arguments, player))]


def part_so_far(g: State) -> Part:
    assert g.secrecy is not None
    seen = (g.secrecy.before if has_seen_too_much(g) else g).copy()
    seen.secrecy = seen.question = None
    return Part(g.secrecy.given, g.secrecy.first_new, g.secrecy.seed, seen)


def end_part(g: State) -> None:
    assert g.secrecy is not None
    g.secrecy = g.secrecy._replace(parts={**g.secrecy.parts, g.secrecy.player: part_so_far(g)})
    _next_part(g)


def has_seen_too_much(g: State) -> bool:
    """Whether a player has come to know a card that is not theirs, which another may yet take first."""
    assert g.secrecy is not None
    before, player = g.secrecy.before, g.secrecy.player
    if g.known[: len(before.known)] == before.known:  # as nearly always, and this is far quicker to tell
        return False
    learnt = (card for card, known in enumerate(before.known) if (g.known[card] & ~known) >> player & 1)
    return any(before.controller[card] != player for card in learnt)


def must_end_part(g: State) -> bool:
    """What is left of it is then played in the open, when the choices are revealed."""
    if g.secrecy is None or not g.secrecy.player or g.question is None:
        return False
    return g.question[1] != g.secrecy.player or has_seen_too_much(g)


def _reveal(g: State, at: int, answers: tuple[object, ...]) -> bool:
    secrecy = g.secrecy
    assert secrecy is not None
    answers += tuple(g.answer) if at else ()
    if at == len(secrecy.players):
        g.secrecy, g.random, g.answer = None, _seed(secrecy.before, 0), answers
        return False
    player = secrecy.players[at]
    part = secrecy.parts[player]
    g.secrecy, g.random = secrecy._replace(replies=_renumbered(part, len(g.face))), part.seed
    g.agenda += [(_reveal, (at + 1, answers)), (secrecy.run, (*secrecy.arguments, player))]
    return False


def _play_openly(
    g: State, players: tuple[int, ...], run: Handler, arguments: Arguments, answers: tuple[object, ...] | None = None
) -> bool:
    """Inside another secret, which hides this one too."""
    answers = () if answers is None else answers + tuple(g.answer)
    for at, player in enumerate(players, start=1):
        if run(g, *arguments, player):
            return g.pause(_play_openly, players[at:], run, arguments, answers)
        answers += tuple(g.answer)
    g.answer = answers
    return False


def _renumbered(part: Part, first_new: int) -> tuple[Reply, ...]:
    """A card that has moved during a part has another number when the part is played again."""

    def now(card: int) -> int:
        return card if card < part.first_new else card - part.first_new + first_new

    def translated(option: Said) -> Said:
        kinds = zip(option[0].kinds, option[1:], strict=False)
        values = [now(v) if kind == "thing" else tuple(map(now, v)) if kind == "things" else v for kind, v in kinds]
        return (option[0], *values, *option[1 + len(values) :])

    return tuple((prompt, translated(option)) for prompt, option in part.given)


def has_replied(g: State, options: Sequence[Said], prompt: str) -> bool:
    """Gives the answer that was given before. If that is no longer possible, the player must choose again."""
    secrecy = g.secrecy
    assert secrecy is not None
    (asked, option), *later = secrecy.replies
    if asked != prompt or option not in options:
        g.secrecy = secrecy._replace(replies=())
        return False
    g.answer = options[options.index(option)]
    g.secrecy = secrecy._replace(replies=tuple(later), given=(*secrecy.given, (prompt, g.answer)))
    return True


def as_seen_by(g: State, viewer: int) -> State:
    """A copy of the game in which nobody else has begun their secret part."""
    secrecy = g.secrecy
    if secrecy is None or not secrecy.player:
        return g.copy()
    if viewer in (secrecy.player, g.decider):
        seen = g.copy()
        seen.secrecy = secrecy._replace(parts={})
        return seen
    own = {viewer: secrecy.parts[viewer]} if viewer in secrecy.parts else {}
    seen = (own[viewer].seen if own else secrecy.before).copy()
    seen.secrecy = Secrecy(secrecy.before, secrecy.players, secrecy.run, secrecy.arguments, own, player=-1)
    return seen


def in_the_open(g: State) -> State:
    """The real game."""
    return g.secrecy.before if g.secrecy and g.secrecy.player else g


def resume_from(g: State, seen: State) -> None:
    """Goes on in `g`, a guess at the real game, as far as the one who has `seen` this has come."""
    secrecy = seen.secrecy
    assert secrecy is not None
    parts = {secrecy.player: part_so_far(seen)} if secrecy.player > 0 else secrecy.parts
    for player, part in parts.items():
        if part.seen.random == part.seed:  # the true seed would tell what chance still has in store
            parts = {player: part._replace(seed=_seed(g, player))}
    guessed = Secrecy(g.copy(), secrecy.players, secrecy.run, secrecy.arguments, {} if secrecy.player > 0 else parts)
    if secrecy.player > 0:
        begin_part(g, guessed, secrecy.player, parts[secrecy.player])
    else:
        g.secrecy = guessed
        g.agenda.append((_next_part, ()))
