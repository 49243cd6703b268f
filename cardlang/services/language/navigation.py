"""Where things are declared, and where they are used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from ...compiler.ir.declarations import Card, CardType, Event, Form, Game, Keyword, Move, Noun, Property, Verb, Zone
from ...compiler.phrases.line_shapes import field_name
from ...compiler.phrases.spoken_names import OWN_NAME
from ...compiler.phrases.vocabulary import Vocabulary
from ...dsl.diagnostics import Diagnostic
from ...dsl.source import Span
from ...runtime.names import fold
from ..workspace import deck_lists, excerpts
from ..workspace.blocks import header_blocks, words_on
from ..workspace.documents import Document
from ..workspace.snapshots import Snapshot
from .tracer import Tracer

Thing = Card | Keyword | Verb | Event | Move | Property | Noun | CardType | Zone
Location = tuple[Document, Span]


class Mention(NamedTuple):
    span: Span
    thing: Thing
    declares: bool = False
    leads: bool = True  # false for the later words of a phrase


class Reading:
    """What one check of a game found. Its spans are matched to documents by their paths."""

    def __init__(
        self, project: Snapshot, game: str, tracer: Tracer, diagnostics: list[Diagnostic], lists: Sequence[Document]
    ) -> None:
        self.documents = {d.path: d for d in (project.prelude(), *project.files_of(game), *lists)}
        self.tracer = tracer
        self.errors = [found for found in diagnostics if found.severity == "error"]
        self.lists = lists
        self.cards = [card for words in tracer.vocabularies for card in words.declared.cards]

    @property
    def game(self) -> Game:
        return self.tracer.vocabularies[0].game

    @cached_property
    def mentions(self) -> list[Mention]:
        vocabularies = self.tracer.vocabularies
        owners = owners_of(vocabularies)
        found = [Mention(span, thing, True) for thing in _declared(vocabularies) if (span := name_span(thing))]
        for marks in self.tracer.read.values():
            for span, mark in marks:
                meaning = self.card_on(span.source.path, span.line) if mark.meaning is OWN_NAME else mark.meaning
                if thing := thing_for(meaning, owners, self.game):
                    found.append(Mention(span, thing, leads=mark.leads))
        for card in self.cards:
            specs = card.type.all_fields
            found += [
                Mention(line.span, spec.property) for line in card.lines if (spec := specs.get(field_name(line) or ""))
            ]
        found += [Mention(span, card) for deck in self.lists for span, card in deck_lists.cards_in(deck, self.cards)]
        return [mention for mention in found if mention.span.source.path in self.documents]

    def card_on(self, path: str, line: int) -> Card | None:
        """The one whose declaration holds the line."""
        start = self.documents[path].block_at(line).start if path in self.documents else 0
        return self._cards_by_place.get((path, start))

    @cached_property
    def _cards_by_place(self) -> dict[tuple[str, int], Card]:
        declared = (card for card in reversed(self.cards) if not card.is_implied)
        return {(card.span.source.path, card.span.line): card for card in declared}

    def at(self, document: Document, line: int, column: int) -> Mention | None:
        """The narrowest under the cursor, or else one that ends at it."""
        here = [m for m in self.mentions if m.span.line == line and m.span.source.path == document.path]
        touching = [m for m in here if m.span.column <= column <= m.span.end]
        return min(touching, key=lambda m: (m.span.end == column, m.span.end - m.span.column), default=None)

    def family_at(self, mention: Mention) -> list[Card]:
        """The cards of a family, if the mention is of the whole of it."""
        card, span = mention.thing, mention.span
        if isinstance(card, Card) and card.family and (mention.declares or fold(card.family) in fold(span.text)):
            return [other for other in self.cards if other.span == card.span]
        return []

    def of(self, thing: Thing) -> list[Mention]:
        """A verb and the event that it is heard as are one declaration, and so are the cards of a family."""
        found = [
            m for m in self.mentions if m.leads and (m.thing is thing or (thing.span and m.thing.span == thing.span))
        ]
        once = {m.span: m for m in found}
        return sorted(once.values(), key=lambda m: (m.span.source.path, m.span.line, m.span.column))


def game_of(project: Snapshot, document: Document) -> str:
    return deck_lists.game_of(project, document) if document.is_list else project.game_of(document)


def read_around(project: Snapshot, document: Document, line: int) -> Reading:
    """Enough to know what each word on a line means."""
    game = game_of(project, document)
    tracer = Tracer(lambda span: span.line == line and span.source.path == document.path)
    if document.is_list:
        found = excerpts.check_excerpt(project, game, document, [], tracer, deck_lists.names_on(document, line))
    else:
        found = excerpts.check_excerpt(project, game, document, [document.block_at(line)], tracer)
    return Reading(project, game, tracer, found, [document] if document.is_list else [])


@lru_cache(maxsize=2)
def read_whole(project: Snapshot, game: str) -> Reading:
    tracer = Tracer(lambda span: True)
    lists = [document for document in project.lists if deck_lists.game_of(project, document) == game]
    return Reading(project, game, tracer, excerpts.check_whole(project, game, tracer), lists)


def definition_at(project: Snapshot, document: Document, line: int, column: int) -> Location | None:
    if header := _set_named_at(project, document, line, column):
        return header
    reading = read_around(project, document, line)
    mention = reading.at(document, line, column)
    span = name_span(mention.thing) if mention else None
    # What is built into the language is in no document.
    return (reading.documents[span.source.path], span) if span and span.source.path in reading.documents else None


def references_at(project: Snapshot, document: Document, line: int, column: int, *, with_own: bool) -> list[Location]:
    """`with_own` adds the declaration."""
    reading = read_whole(project, game_of(project, document))
    mention = reading.at(document, line, column)
    found = reading.of(mention.thing) if mention else []
    if mention and isinstance(mention.thing, Card) and not reading.family_at(mention):
        found = [one for one in found if one.thing is mention.thing or reading.family_at(one)]
    return [(reading.documents[one.span.source.path], one.span) for one in found if with_own or not one.declares]


def _set_named_at(project: Snapshot, document: Document, line: int, column: int) -> Location | None:
    """The first line of the set that a "uses" line names here, or of the game that a header does."""
    words = [] if document.is_list or document.block_at(line).start != line else words_on(document.source, line)
    word = next((word for word in words[1:] if word.span.column <= column <= word.span.end), None)
    if word is None:
        return None
    game, block = project.game_of(document), document.block_at(line)
    if block.kind == "uses":
        sets = [
            d for d in project.files_of(game) if d.header.kind == "set" and fold(d.header.title) == fold(word.value)
        ]
        found = sets if word.kind == "TEXT" else [project.prelude()] if word.kind == "WORD" else []
    elif block in header_blocks(document.blocks) and word.kind == "WORD" and word.value.casefold() == game:
        found = [other for other in project.files_of(game) if other.header.kind == "game"]
    else:
        return None
    return (found[0], Span(found[0].source, header_blocks(found[0].blocks)[-1].start, 1, 1)) if found else None


def owners_of(vocabularies: Sequence[Vocabulary]) -> dict[Form, Thing]:
    owners: dict[Form, Thing] = {}
    for words in vocabularies:
        owners.update([*words.verb_forms.all, *words.event_forms.all, *((m.form, m) for m in words.game.moves)])
    return owners


def thing_for(meaning: object, owners: dict[Form, Thing], game: Game) -> Thing | None:
    """What the checker looked up, as the thing that is declared."""
    if isinstance(meaning, Form):
        return owners.get(meaning)
    if isinstance(meaning, Noun) and meaning.span is None:
        return game.types.get(meaning.name.casefold())
    meaning = meaning[0] if isinstance(meaning, tuple) else meaning
    return meaning if isinstance(meaning, Thing) else None


def _declared(vocabularies: Sequence[Vocabulary]) -> Iterator[Thing]:
    for words in vocabularies[:1]:
        yield from words.game.types.values()
        yield from words.game.zones
        yield from words.game.moves
    for declared in (words.declared for words in vocabularies):
        for things in (declared.cards, declared.keywords, declared.counters, declared.verbs, declared.nouns):
            yield from things
        yield from (event for event in declared.events if all(verb.event is not event for verb in declared.verbs))
        yield from (stat for stat in declared.properties if stat.storage != "keyword" and not stat.counts)


def name_span(thing: Thing) -> Span | None:
    """Where its declaration has its name."""
    if thing.span is None or (isinstance(thing, Card) and thing.is_implied):
        return thing.span
    words = [word for word in words_on(thing.span.source, thing.span.line) if word.span.end <= thing.span.end][1:]
    if isinstance(thing, Card) or (isinstance(thing, Keyword) and thing.property.counts):
        return next(word.span for word in words if word.kind == "TEXT")
    if not isinstance(thing, Verb | Event | Move):
        words = list(takewhile(lambda word: word.kind == "WORD", words))
    return words[0].span.to(words[-1].span) if words else thing.span
