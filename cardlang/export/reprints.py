"""What must be printed again since an earlier export."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pikepdf
import pydantic

from .. import files
from ..errors import PathError
from .json_record import FORMAT, VERSION, Card, Record

ATTACHMENT = "cardlang-cards.json"
REPRINT = "/CardlangReprint"  # in the metadata of a PDF that leaves out unchanged cards
_NOT_AN_EXPORT = "this is not a PDF or JSON file as cardlang export wrote it"


class Changes(NamedTuple):
    copies: list[int]  # to print, for each card of the new export in turn
    notes: list[str]


def since(path: Path, now: Record) -> Changes:
    earlier = _read(path)
    if not {game.name for game in earlier.games} & {game.name for game in now.games}:
        titles = ", ".join(game.title for game in earlier.games)
        raise PathError(str(path), f"this is an export of another game: {titles}")
    held: Counter[tuple[str, str]] = Counter()
    for game in earlier.games:
        for card in game.cards:
            held[game.name, card.fingerprint] += card.copies
    old = {(game.name, card.name): card for game in earlier.games for card in game.cards}
    new_names = {(game.name, card.name) for game in now.games for card in game.cards}
    copies, notes, lost_art = [], [], False
    for game in now.games:
        for card in game.cards:
            had = held[game.name, card.fingerprint]
            # An export of sets says what each card was, and nothing of how many were printed.
            more = card.copies - had if not had or (earlier.decks and now.decks) else 0
            copies.append(max(0, more))
            if not had and (before := old.get((game.name, card.name))):
                notes.append(f"changed: {card.name} ({', '.join(_differences(before, card))})")
                lost_art |= bool(before.art and not card.art)
            elif not had:
                notes.append(f"new: {card.name}")
            elif more:
                notes.append(f"{abs(more)} {'more' if more > 0 else 'fewer'}: {card.name}")
    if bool(earlier.decks) == bool(now.decks):
        notes += [f"gone: {name}" for _, name in sorted(old.keys() - new_names)]
    if lost_art:
        notes.append("Some cards had art and now have none. If it is in another folder, name that with --art.")
    return Changes(copies, notes)


def _differences(old: Card, new: Card) -> list[str]:
    found = ["set"] * (old.set != new.set) + ["type"] * ((old.type, old.token) != (new.type, new.token))
    found += [key for key in new.fields | old.fields if old.fields.get(key) != new.fields.get(key)]
    found += ["rules text"] * (old.rules_text != new.rules_text)
    if bool(old.art) != bool(new.art):
        return [*found, "art added" if new.art else "art removed"]
    # An export need not have the fingerprint of its art, but nothing else is left to differ.
    is_other_art = not found or old.art_fingerprint not in (None, new.art_fingerprint)
    return found + ["art"] * is_other_art


def is_a_whole_print(path: Path) -> bool:
    if not _is_pdf(path):
        return False
    try:
        with pikepdf.open(path) as pdf:
            return ATTACHMENT in pdf.attachments and REPRINT not in pdf.docinfo
    except Exception:  # damaged, so it is not as it was exported, and saving keeps it
        return False


def _read(path: Path) -> Record:
    try:
        written = json.loads(_attachment(path) if _is_pdf(path) else files.read_bytes(path))
    except (ValueError, RecursionError):
        raise PathError(str(path), _NOT_AN_EXPORT) from None
    if not isinstance(written, dict) or written.get("format") != FORMAT:
        raise PathError(str(path), _NOT_AN_EXPORT)
    if written.get("version") != VERSION:
        raise PathError(str(path), f"this cardlang reads version {VERSION} of exports, and this file is of another")
    try:
        return Record.model_validate(written)
    except pydantic.ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise PathError(str(path), f"this export is damaged at {place}: {first['msg']}") from None


def _is_pdf(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return stream.read(5) == b"%PDF-"
    except OSError:
        return False  # reading it as JSON says why


def _attachment(path: Path) -> bytes:
    try:
        with pikepdf.open(path) as pdf:
            return pdf.attachments[ATTACHMENT].get_file().read_bytes()
    except Exception:  # a damaged PDF raises errors of every kind
        raise PathError(str(path), _NOT_AN_EXPORT) from None
