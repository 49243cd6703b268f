"""All that is in a folder at one moment: its mistakes, and if it has no errors, its cards, decks and scenarios."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ... import files, project
from ...compiler.ir.declarations import Card, Deck
from ...compiler.text.reference import reference
from ...dsl.diagnostics import Diagnostic
from ...dsl.source import Span
from ...errors import CardError
from ...export.card_content import fields_of
from ...export.printings import Printing
from ...project import Build
from ...runtime.errors import GameError
from ..workspace.documents import Document
from .editor import problem
from .faces import Faces, Remarks
from .folder import Folder

Data = dict[str, Any]


class Overview:
    def __init__(self, folder: Folder, faces: Faces) -> None:
        self._folder, self._faces = folder, faces
        self.stamp, self.versions = folder.stamp(), folder.versions()
        self.is_empty = not any(name.lower().endswith(files.SUFFIX) for name in self.versions)
        self.shape = 0.0  # a card's width over its height
        self.build: Build | None = None
        self.face_keys: dict[str, str] = {}
        self._diagnostics: list[Diagnostic] = []
        self._remarks = Remarks()
        game = None
        try:
            game = None if self.is_empty else self._check()
        except CardError as error:
            self._diagnostics += error.diagnostics
        except GameError as error:
            self._remarks.note(str(error))
        documents = {path: self._document(path) for path in {found.file for found in self._diagnostics}}
        self.data: Data = {
            "stamp": self.stamp,
            "folder": str(folder.top),
            "isEmpty": self.is_empty,
            "files": self.versions,
            "problems": [problem(found, documents[found.file]) for found in self._diagnostics],
            "remarks": [said.replace(f"{folder.top}/", "") for said in self._remarks.said],
            "game": game,
        }

    def playable(self) -> Build:
        if self.build is None:
            raise GameError("the files have errors: mend them first")
        return self.build

    def words(self) -> str:
        """What a card of this game can say, in Markdown."""
        build = self.playable()
        return reference(build.program, [one for one in build.program.sets if one.span.source in build.given])

    def _document(self, path: str) -> Document | None:
        name = self._folder.name_of(path)
        return Document.of_file(path, name) if name in self.versions else None

    def _check(self) -> Data | None:
        checked = project.check_paths([str(self._folder.top)], with_scenarios=True, with_lists=True)
        self._diagnostics += checked.diagnostics
        if len(checked.games) > 1:
            self._remarks.note(f"These files are for several games. Only {checked.games[0]} is shown and played.")
        self.build = build = next((one for one in checked.builds if one.program.game.name == checked.games[0]), None)
        if build is None:
            return None
        cards = [card for declared in build.program.declarations for card in declared.cards]
        printed, design = self._faces.of(build, cards, self._remarks)
        self.face_keys = {card.name: key for card, (key, _) in zip(cards, printed, strict=True)}
        sets, self.shape = build.program.sets, design.size[0] / design.size[1]
        return {
            "title": build.program.game.title,
            "shape": self.shape,
            "cards": [self._card(card, *one) for card, one in zip(cards, printed, strict=True)],
            "types": [*dict.fromkeys(card.type.name for card in cards if not card.is_token)],
            "decks": [self._deck(deck) for card_set in sets for deck in card_set.decks],
            "scenarios": [
                {"name": one.name, **self._where(one.span)}
                for card_set in sets
                for one in card_set.scenarios
                if one.span.source in build.given
            ],
        }

    def _where(self, span: Span) -> Data:
        return {"file": self._folder.name_of(span.source.path), "line": span.line}

    def _card(self, card: Card, key: str, printing: Printing) -> Data:
        face = printing.face
        return self._where(card.span) | {
            "name": card.name,
            "type": card.type.name,
            "set": face.set,
            "face": key,
            "cost": printing.cost,
            "isToken": card.is_token,
            "isFixed": bool(card.family or card.is_implied),  # no line holds its fields alone
            "traits": printing.traits,
            "fields": dict(_fields(card)),
            "text": " ".join(" ".join(filter(None, line)) for line in face.rules),
        }

    def _deck(self, deck: Deck) -> Data:
        counts: Counter[str] = Counter()
        for card, count, _ in deck.entries:
            counts[card.name] += count
        own = (found for found in self._diagnostics if found.within == deck.name and found.code == "illegal-deck")
        faults = [found.message for found in own if found.span.source is deck.span.source]
        return self._where(deck.span) | {"name": deck.name, "modes": deck.modes, "cards": counts, "faults": faults}


def _fields(card: Card) -> Iterator[tuple[str, Data]]:
    held = {field.key: "yes" if field.value is True else field.words for field in fields_of(card)}
    for key, spec in card.type.all_fields.items():
        if spec.property.type.kind != "description":
            yield key, {"label": spec.property.words, "text": held.get(key, "")}
