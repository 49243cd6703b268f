"""Draws a player's view on a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from ..runtime.costs import in_words
from ..runtime.definitions import Zone
from ..runtime.view import CardView, PlayerView, View
from .terminal import harmless


def text(words: str, style: str = "") -> Text:
    """Rich reads no markup in a Text."""
    return Text(harmless(words), style)


def numbers(stats: Mapping[str, object], *, brief: bool = True) -> str:
    """ "HTH 2/4" for a pool that is partly used up. Brief, it leaves out pools that hold nothing."""
    shown = []
    for label, value in stats.items():
        most = stats.get(f"max {label}", value)
        if label.startswith("max ") and label[4:] in stats or (brief and f"max {label}" in stats and not most):
            continue
        if isinstance(value, int):
            shown.append(f"{label} {in_words(value)}" + (f"/{most}" if most != value else ""))
    return "  ".join(shown)


def _kind(card: CardView) -> str:
    words = [
        ", ".join(value) if isinstance(value, tuple) else value
        for value in card.stats.values()
        if isinstance(value, str | tuple)
    ]
    return " · ".join([card.type or "", *words]).strip(" ·")


def _table() -> Table:
    table = Table(box=None, show_header=False, padding=(0, 1), pad_edge=True)
    table.add_column(overflow="fold", max_width=34)
    table.add_column(overflow="fold", max_width=36)
    table.add_column(overflow="fold")
    return table


def _row(table: Table, card: CardView, names: Mapping[int | None, str], count: int = 1, *, in_play: bool) -> None:
    name = text(card.name or "face-down card", "bold")
    name.append(f" ×{count}" if count > 1 else f" #{card.id}" if in_play else "", "dim not bold")
    notes = [
        *card.statuses,
        *(keyword for keyword in card.keywords if not any(line.startswith(keyword) for line in card.text)),
    ]
    notes += [f"on {names.get(card.attached_to, 'a player')}"] if card.attached_to else []
    stats = text(numbers(card.stats), "cyan")
    stats.append(text(f"\n{_kind(card)}" if stats else _kind(card), "dim"))
    rules = text("\n".join(card.text))
    if notes:
        rules = Text.assemble(text(", ".join(notes) + ("\n" if card.text else ""), "yellow"), rules)
    table.add_row(name, stats, rules)


def cards_table(cards: Sequence[CardView], names: Mapping[int | None, str], *, in_play: bool = False) -> Table:
    table = _table()
    # Cards that differ only in their number share a row.
    keys = [
        repr((card.name, card.stats, card.statuses, card.keywords, card.attached_to, card.id in names))
        for card in cards
    ]
    counts = Counter(keys)
    for card, key in zip(cards, keys, strict=True):
        if in_play and (card.id in names or counts[key] < 4):
            _row(table, card, names, in_play=True)
        elif count := counts.pop(key, 0):
            _row(table, card, names, count, in_play=False)
    return table


def _heading(view: View, player: PlayerView, zones: Mapping[str, Zone]) -> Text:
    is_ally = player.team == view.players[view.seat].team
    role = "you" if player.seat == view.seat else "teammate" if is_ally else "opponent"
    line = text(f"{player.name} ({role})", "bold green" if is_ally else "bold red")
    line.append(text(f"  {'  '.join([numbers(player.stats), *player.statuses]).strip()}", "cyan not bold"))
    counts = [
        f"{name} {len(cards)}"
        for name, cards in player.zones.items()
        if not zones[name].in_play and (cards or zones[name].seen_by != "all")
    ]
    return line.append(text(f"  {' · '.join(counts)}", "dim not bold default"))


def board(view: View, zones: Mapping[str, Zone]) -> Iterable[RenderableType]:
    everything = [card for player in view.players for cards in player.zones.values() for card in cards]
    hosts = {card.attached_to for card in everything}
    names: dict[int | None, str] = {
        c.id: f"{c.name or 'a face-down card'} #{c.id}" for c in everything if c.id and c.id in hosts
    }
    yield Rule(text(f"Turn {view.turn} · {view.players[view.active].name} · {view.phase or 'before the game'}", "bold"))
    for player in sorted(view.players, key=lambda player: player.seat == view.seat):
        yield _heading(view, player, zones)
        in_play = [card for name, cards in player.zones.items() if zones[name].in_play for card in cards]
        yield cards_table(in_play, names, in_play=True) if in_play else text(" nothing in play", "dim")
    for name, cards in view.players[view.seat].zones.items():
        if cards and zones[name].seen_by == "owner" and not zones[name].starts_with:
            yield text(f"Your {name}", "bold")
            yield cards_table(cards, names)
    if view.stack:
        yield text("The stack, top first", "bold")
        yield from (text(f" {item}") for item in reversed(view.stack))


def other_zones(view: View, zones: Mapping[str, Zone]) -> Iterable[RenderableType]:
    """The cards outside play that the player knows."""
    for player in view.players:
        for name, cards in player.zones.items():
            known = [card for card in cards if card.name]
            if known and not zones[name].in_play:
                yield text(f"{player.name}'s {name} ({len(known)} of {len(cards)} known)", "bold")
                yield cards_table(known, {})


def draw(console: Console, parts: Iterable[RenderableType]) -> None:
    for part in parts:
        console.print(part)
