"""Cards that show another face than their own: those that lie face down, and copies."""

from __future__ import annotations

from collections.abc import Sequence

from ..kernel import hooks
from ..kernel.log import RENAMED
from ..kernel.state import Lasting, State
from ..model.abilities import FACE_DOWN, Arguments, Bundle, Face
from ..model.marks import GUISE, WAS
from . import lasting

# A keyword that a copy has as well: its key, its rules text, its bundle and its arguments.
Addition = tuple[str, str, Bundle, Arguments]


def mask(g: State, key: str = "") -> Face:
    """What a face-down card counts as: the card with this key but for its name, or else a card of no type."""
    like = g.book.cards.get(key, g.table.blank)
    if FACE_DOWN not in like.variants:
        like.variants[FACE_DOWN] = nameless = _variant(like, "a face-down card", "a face-down card", ())
        nameless.listens.setdefault(FACE_DOWN, [])  # the card under it may listen
    return like.variants[FACE_DOWN]


def _variant(face: Face, name: str, key: str, additions: Sequence[Addition]) -> Face:
    return Face(
        name,
        key=key,
        type=face.type,
        fields=face.fields,
        text=[*face.text, *(text for _, text, _, _ in additions)],
        labels=face.labels,
        features=face.features,
        keywords=[*face.keywords, *(keyword for keyword, _, _, _ in additions)],
        bundles=[*face.bundles, *((bundle, arguments) for _, _, bundle, arguments in additions)],
    )


def turn_face_down(g: State, source: int, you: int, card: int, key: str = "") -> None:
    card = g.current(card)
    if g.zone[card]:
        _change(g, card, mask(g, key), g.printed(card))


def turn_face_up(g: State, source: int, you: int, card: int) -> None:
    card = g.current(card)
    if card in g.true_face:
        _change(g, card, g.true_face[card], None)
        g.show(card, g.table.watchers[g.zone[card]][g.controller[card]])


def _change(g: State, card: int, face: Face, under: Face | None) -> None:
    hooks.unregister(g, card)
    g.face[card] = face
    if under:
        g.true_face[card] = under
    else:
        g.true_face.pop(card, None)
    hooks.register(g, card)
    if g.zone[card] in g.table.play_zones:
        g.index_types()
    g.touch(g.zone[card])


def become_copy(g: State, you: int, card: int, original: Face, additions: tuple[Addition, ...], until: str) -> None:
    card = g.current(card)
    if not g.zone[card] or original is g.table.blank or original.type == "player":
        return
    g.order_matters |= original.minds_order
    if additions := tuple([addition for addition in additions if addition[2:] not in original.bundles]):
        if additions not in original.variants:
            original.variants[additions] = _variant(original, original.name, original.key, additions)
        original = original.variants[additions]
    g.mark(card, WAS, g.marks[card].get(WAS) or g.printed(card))
    lasting.give(g, you, card, _COPYING, (original,), until)
    _show_newest_copy(g, card)


def wear_guise(g: State, card: int, face: Face) -> None:
    g.mark(card, WAS, g.marks[card].get(WAS) or g.printed(card))
    g.mark(card, GUISE, face)
    g.log = ((RENAMED, card, "", g.printed(card)), g.log)
    _change(g, card, face, None)


def drop_guise(g: State, card: int) -> None:
    if GUISE in g.marks[card] and card not in g.became:
        face = g.marks[card][WAS]
        g.mark(card, GUISE, 0)
        g.mark(card, WAS, 0)
        g.log = ((RENAMED, card, "", g.printed(card)), g.log)
        _change(g, card, *((g.face[card], face) if card in g.true_face else (face, None)))


def _show_newest_copy(g: State, card: int) -> None:
    copied = [effect.arguments[0] for effect in lasting.on(g, card) if effect.bundle is _COPYING]
    face = copied[-1] if copied else g.marks[card].get(GUISE) or g.marks[card][WAS]
    if face.name != g.printed(card).name:
        is_public = card not in g.true_face and g.known[card] == g.table.everyone
        g.log = ((RENAMED, card, face.name if is_public else "", g.printed(card)), g.log)
    if card in g.true_face:
        _change(g, card, g.face[card], face)
    else:
        _change(g, card, face, None)


def _stop_copying(g: State, effect: Lasting) -> None:
    if effect.card not in g.became:
        _show_newest_copy(g, effect.card)


_COPYING = Bundle((), is_effect=True, on_end=_stop_copying)
