"""The verbs that move and show cards, with the events that can stop or answer them."""

from __future__ import annotations

from itertools import islice

from ..kernel import events, replacements, zones
from ..kernel.events import ARRIVES, ENTERS, LEAVES
from ..kernel.state import Lasting, State
from ..kernel.table import NOTHING
from ..kernel.zones import Place
from ..model.abilities import Effect
from ..model.marks import ADVANCING, ARRIVING, GUISE, HIDING, ON_ITS_WAY, PAID, PLAYING, RIGHTFUL, ROW, TOKEN, WAS
from ..model.rulebook import Said
from . import faces, lasting, places, room
from .lasting import KEPT


def move(g: State, source: int, you: int, card: int, place: Place, bottom: bool = False, heard: bool = False) -> bool:
    if card in g.became:
        card = g.current(card)
    old_zone, table = g.zone[card], g.table
    zone, player = place
    if player < 0:
        player = places.receiver(g, card, place)
    if not old_zone or not player:
        return False
    if zone == old_zone and (player == g.controller[card] or zone not in table.hands):
        move_within(g, card, player, bottom)
    elif table.arriving_matters and not heard:
        event = (ARRIVES, source, you, card, (zone, player))
        if not replacements.forbidden(g, event):
            return (
                g.pause(_move_as_heard, bottom) if replacements.replace_event(g, event) else _move_as_heard(g, bottom)
            )
    elif zone in table.play_zones:
        if table.kindred and _stays_itself(g, old_zone, zone):
            move_within(g, card, player, bottom, zone)
            return False
        if not may_enter(g, source, you, card, zone, player):
            return False
        if old_zone in table.play_zones and table.leaving_matters:
            return _try_to_leave(g, (LEAVES, source, you, card), zone, player, False)
        return enter(g, source, you, card, zone, player)
    elif zone in table.limited_zones and not room.finds_room(g, card, zone, player):
        pass
    elif old_zone in table.play_zones and table.leaving_matters and _may_be_heard_leaving(g, card):
        return _try_to_leave(g, (LEAVES, source, you, card), zone, player, bottom)
    else:
        zones.renew(g, card, zone, player, bottom)
    return False


def _stays_itself(g: State, old_zone: str, zone: str) -> bool:
    return old_zone in g.table.play_zones and zone in g.table.kindred.get(old_zone, ())


def _move_as_heard(g: State, bottom: bool) -> bool:
    event = g.answer
    if not event:
        return False
    _, source, you, card, place = event
    events.begin_moment(g)
    return g.pause(_tell_of_move, event) if move(g, source, you, card, place, bottom, True) else _tell_of_move(g, event)


def _tell_of_move(g: State, event: Said) -> bool:
    _, _, _, card, (zone, _) = event
    if g.zone[g.became[card][0]] in (zone, "") if card in g.became else g.zone[card] == zone in g.table.kindred:
        events.announce(g, event)
    events.end_moment(g)
    return False


def can_move(g: State, source: int, you: int, card: int, place: Place, minds_room: bool = True) -> bool:
    """Whether no rule, and no lack of room, would stop `move`."""
    card = g.current(card)
    zone, player = place[0], places.receiver(g, card, place)
    if not g.zone[card] or not player:
        return False
    if (zone, player) == (g.zone[card], g.controller[card]):
        return True
    if (zone != g.zone[card] or zone in g.table.hands) and (
        replacements.forbidden(g, (ARRIVES, source, you, card, (zone, player)))
        or must_stay(g, source, you, card, place)
        or (
            zone in g.table.play_zones
            and not _stays_itself(g, g.zone[card], zone)
            and replacements.forbidden(g, (ENTERS, source, you, card))
        )
    ):
        return False
    return not minds_room or room.has_room(g, card, zone, player)


def can_cede(g: State, source: int, you: int, card: int, taker: int, minds_room: bool = True) -> bool:
    return can_move(g, source, you, card, (g.zone[g.current(card)], taker), minds_room)


def must_stay(g: State, source: int, you: int, card: int, place: Place) -> bool:
    zone = g.zone[card]
    leaves = zone in g.table.play_zones and place[0] != zone and not _stays_itself(g, zone, place[0])
    return leaves and replacements.forbidden(g, (LEAVES, source, you, card))


def _may_be_heard_leaving(g: State, card: int) -> bool:
    for hook in g.table.leaving_hooks:
        if hook in g.hooks or hook in g.face[card].own:
            return True
    return "leaves" in g.book.remembered


def _try_to_leave(g: State, event: Said, zone: str, player: int, bottom: bool) -> bool:
    if "cannot leaves" in g.book.heard and replacements.forbidden(g, event):
        return False
    g.answer = event
    if "before leaves" in g.book.heard and replacements.replace_event(g, event):
        return g.pause(_leave, zone, player, bottom)
    return _leave(g, zone, player, bottom)


def move_to_bottom(g: State, source: int, you: int, card: int, place: Place) -> bool:
    return move(g, source, you, card, place, True)


def advance(g: State, source: int, you: int, card: int, place: Place) -> bool:
    """A move on the way to being played. The card keeps how it was paid for, and what is kept when played."""
    return _move_marked(g, source, you, g.current(card), place, ADVANCING)


def begin_playing(g: State, card: int) -> None:
    """The card's next move advances it, and so does one from there into play."""
    card = g.current(card)
    g.mark(card, PLAYING, g.marks[card].get(PLAYING, 0) + 1)


def end_playing(g: State, card: int) -> None:
    card = g.current(card)
    g.mark(card, PLAYING, max(0, g.marks[card].get(PLAYING, 0) - 1))


def move_face_down(g: State, source: int, you: int, card: int, place: Place) -> bool:
    card = g.current(card)
    if g.zone[card] == place[0]:
        faces.turn_face_down(g, source, you, card)
    return _move_marked(g, source, you, card, place, HIDING)


def _move_marked(g: State, source: int, you: int, card: int, place: Place, how: str) -> bool:
    g.mark(card, how, True)
    if move(g, source, you, card, place):
        return g.pause(State.mark, card, how, False)
    g.mark(card, how, False)
    return False


def cede(g: State, source: int, you: int, card: int, taker: int) -> None:
    card = g.current(card)
    if g.zone[card] in g.table.play_zones and taker:
        move_within(g, card, taker, False)


def move_within(g: State, card: int, player: int, bottom: bool, zone: str = "") -> None:
    """A change of place, of controller, or to a zone of the same kind, which leaves the card the same object."""
    old_zone, holder = g.zone[card], g.controller[card]
    zone = zone or old_zone
    if (zone, player) == (old_zone, holder) or room.finds_room(g, card, zone, player):
        if g.watcher:
            g.watcher.leaving(card)
        g.piles[old_zone][holder] = zones.without(g.piles[old_zone][holder], card)
        g.touch(old_zone)
        g.touch(zone)
        piles = g.piles[zone]
        piles[player] = (card, *piles[player]) if bottom else (*piles[player], card)
        if g.table.itself and (holder == g.table.itself or zone not in g.table.play_zones):
            g.owner[card] = zones.next_owner(g, card, zone, player)
        g.zone[card], g.controller[card] = zone, player
        g.touch("controller")
        if zone in g.table.play_zones:
            g.index_types()
        g.mark(card, RIGHTFUL, 0)
        if card not in g.true_face:
            g.known[card] |= g.table.watchers[zone][player]


def may_enter(g: State, source: int, you: int, card: int, zone: str, player: int) -> bool:
    if "cannot enters" in g.book.heard and replacements.forbidden(g, (ENTERS, source, you, card)):
        return False
    return room.finds_room(g, card, zone, player)


def _leave(g: State, zone: str, player: int, bottom: bool) -> bool:
    event = g.answer
    if event and event[3] not in g.became:
        events.begin_moment(g)
        _, source, you, card = event
        if ARRIVING not in g.marks[card]:
            events.announce(g, event)
        new = zones.renew(g, card, zone, player, bottom)
        events.end_moment(g)
        if zone in g.table.play_zones:
            return _be_heard_entering(g, (ENTERS, source, you, new), (g.zone[card], g.controller[card]))
    return False


def enter(g: State, source: int, you: int, card: int, zone: str, player: int) -> bool:
    origin = (g.zone[card], g.controller[card])
    return _be_heard_entering(g, (ENTERS, source, you, zones.renew(g, card, zone, player, False)), origin)


def _be_heard_entering(g: State, event: Said, origin: Place) -> bool:
    """Replacements see the card already in place, so that what they do to it stays. Cancelled, it goes back."""
    card = event[3]
    if "before enters" not in g.book.heard:
        if "when enters" in g.hooks or "when enters" in g.face[card].own or "enters" in g.book.remembered:
            events.announce(g, event)
        return False
    g.mark(card, ARRIVING, True)
    return g.pause(_arrive, card, origin) if replacements.replace_event(g, event) else _arrive(g, card, origin)


def _arrive(g: State, card: int, origin: Place) -> bool:
    g.mark(card, ARRIVING, False)
    if card not in g.became:
        if g.answer:
            events.announce(g, g.answer)
        else:
            zones.renew(g, card, *origin, False)
    return False


def inherit(g: State, card: int, new: int) -> bool:
    """Passes on the little that survives a move. Says whether the card arrives face down."""
    marks = g.marks[card]
    g.face[new] = marks.get(WAS, g.face[new])
    kept = {name: value for name, value in marks.items() if name == TOKEN}
    mask = faces.mask(g) if HIDING in marks else None
    is_in_play = g.zone[new] in g.table.play_zones
    advances = ADVANCING in marks or PLAYING in marks or (ON_ITS_WAY in marks and is_in_play)
    if PLAYING in marks and not is_in_play:
        kept[ON_ITS_WAY] = True
    if advances and "origins" in g.book.features:
        kept |= {PAID + "from": g.zone[card]} | {name: value for name, value in marks.items() if name.startswith(PAID)}
        mask = marks.get(PAID + "mask", mask)
    if advances and GUISE in marks:
        kept[WAS], kept[GUISE], g.face[new] = g.face[new], marks[GUISE], marks[GUISE]
    g.marks[new] = kept
    for effect in lasting.on(g, card) if advances else ():
        if effect.is_kept:
            lasting.pass_on(g, effect, new)
        elif effect.until == KEPT or _listens_for_its_playing(g, effect, new):
            lasting.give(g, effect.player, new, effect.bundle, effect.arguments, effect.until)
    if mask:
        g.true_face[new], g.face[new] = g.face[new], mask
    return mask is not None


def _listens_for_its_playing(g: State, gift: Lasting, new: int) -> bool:
    """Such a gift would do nothing if it ended as its card was played."""
    if g.table.forgets_cards or g.zone[gift.card] in g.table.play_zones:
        return False
    hooks = [ability.hook for ability in gift.bundle.abilities if ability.own and isinstance(ability, Effect)]
    return any(hook.endswith(" enters") or g.zone[new] not in g.table.play_zones for hook in hooks)


def moved_since(g: State, count: int) -> list[int]:
    """The cards that the running effect has moved or made, since there had been so many moves."""
    moves = dict(islice(g.became.items(), count, None))
    later = {new for new, _ in moves.values()}
    ours = [old for old, (_, mover) in moves.items() if mover == g.following[0] and old not in later]
    return [g.arrived(card) if g.zone[card] else g.latest(card) for card in ours]


def with_the_last(g: State, cards: list[int]) -> list[int]:
    """Those that went to the same zone as the one that moved last."""
    return [card for card in cards if g.zone[card] == g.zone[max(cards)]]


def show(g: State, source: int, you: int, card: int, viewer: int) -> None:
    g.show(g.current(card), 1 << viewer)


def conceal(g: State, source: int, you: int, card: int) -> None:
    """Turns a card face down as a new object, which only its controller knows."""
    card = g.current(card)
    if g.zone[card]:
        card = zones.renew(g, card, g.zone[card], g.controller[card], False)
        faces.turn_face_down(g, source, you, card)
        g.known[card] = 1 << g.controller[card]


def attach(g: State, source: int, you: int, card: int, host: int) -> None:
    g.link(g.current(card), "host", g.current(host))


def linked(g: State, card: int, link: str) -> int:
    """What a card's link points to, until that has left. A card that has itself left remembers it."""
    other: int = g.marks[card].get(link, NOTHING)
    return NOTHING if other in g.became and other not in g.departed and card not in g.became else other


def are_neighbours(g: State, one: int, other: int) -> bool:
    """Whether two cards lie side by side, or did when one of them left play."""
    row = g.marks[other].get(ROW) or g.marks[one].get(ROW) or zones.row_of(g, one)
    return one in row and other in row and abs(row.index(one) - row.index(other)) == 1
