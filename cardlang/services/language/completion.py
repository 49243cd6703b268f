"""What could be written at the cursor."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ... import files
from ...compiler import english
from ...compiler.check.declarer import FOR_GAMES, FOR_SETS
from ...compiler.ir import types
from ...compiler.ir.declarations import Card, CardType, Form, Gap, Keyword, Property, Value
from ...compiler.lint.registry import WARNINGS
from ...compiler.phrases.line_shapes import field_name
from ...compiler.phrases.vocabulary import Vocabulary
from ...dsl import lexer
from ...dsl.layout import margin_of
from ...dsl.source import quoted
from ...runtime.for_tools import POOL
from ...runtime.names import fold
from ..workspace import deck_lists, excerpts
from ..workspace.blocks import has_gaps, header_blocks, stem
from ..workspace.documents import Document
from ..workspace.snapshots import Snapshot
from . import hover, navigation
from .probe import Probe
from .tracer import Namespaces

Kind = Literal["field", "keyword", "phrase", "card", "name", "value", "word"]
_IN_A_DIRECTIVE = re.compile(r"#\s*lint\s*:\s*ignore\s(?:[^#]*[\s,])?([\w-]*)$", re.IGNORECASE)
_BEFORE_A_LISTED_NAME = re.compile(r"\s*(?:[-•*]\s+)?(?:\d+\s*[x×]?\s+)?")
_BEFORE_A_VOWEL = re.compile(r"^a (?=[aeio])")
_TAKES_A_PLAIN_VERB = ("you", "can", "cannot", "must", "may")
_KEYWORD_NOTES = ("reminder: ", "is an advantage", "only on: ", "goes with: ")


class Suggestion(NamedTuple):
    """It takes the place of what is between `column` and the cursor. `gaps` follow `text`, each with its words."""

    text: str
    kind: Kind
    column: int
    detail: str = ""
    about: str = ""
    gaps: tuple[tuple[str, str], ...] = ()


def suggestions(project: Snapshot, document: Document, line: int, column: int) -> list[Suggestion]:
    """The likeliest kinds come first."""
    if document.source.unreadable:
        return []
    text = document.source.lines[line - 1]
    before, after = text[: column - 1], text[column - 1 :]
    found = (
        _in_a_list(project, document, before) if document.is_list else _in_cards(project, document, line, before, after)
    )
    once: dict[object, Suggestion] = {}
    for suggestion in found:
        once.setdefault((suggestion.text.casefold(), suggestion.gaps), suggestion)
    order = ("field", "keyword", "phrase", "card", "name", "word", "value")
    return sorted(once.values(), key=lambda suggestion: order.index(suggestion.kind))


def _in_a_list(project: Snapshot, document: Document, before: str) -> Iterator[Suggestion]:
    opening = _BEFORE_A_LISTED_NAME.match(before)
    if opening and (game := deck_lists.game_of(project, document)) and not before.lstrip().startswith(("#", "//")):
        for name in _card_names(project, game, project.files_of(game)):
            yield Suggestion(name, "card", opening.end() + 1)


def _in_cards(project: Snapshot, document: Document, line: int, before: str, after: str) -> Iterator[Suggestion]:
    tokens, stray = lexer.lex(before, line)
    last = tokens[-1] if tokens else None
    if stray:
        if before[stray - 1] in lexer.QUOTES:
            yield from _in_quotes(project, document, line, stray, after)
        return
    if "#" in before[(last.end_column or 1) - 1 if last else 0 :]:
        if directive := _IN_A_DIRECTIVE.search(before):
            yield from (Suggestion(name, "value", directive.start(1) + 1) for name in WARNINGS)
        return
    start = len(before) + 1
    if last and last.end_column == start and last.type in ("WORD", "NUMBER"):
        if last.type == "NUMBER":
            return
        start = tokens.pop().column or 1
    keys = [token.casefold() for token in tokens]
    if line <= header_blocks(document.blocks)[-1].start or not any(map(str.strip, document.source.lines[: line - 1])):
        yield from _in_a_header(project, keys, start)
        return
    probe = Probe(project, document, line, start)
    if (words := probe.words.get(document.path)) is None:
        return
    if start == 1:
        yield from _declarations(document, words)
        return
    yield from _of_the_declaration(document, probe, words, line, keys)
    yield from _wanted(probe, words, keys)
    for name, detail in _quotable(project, document, probe, line, anywhere=False):
        yield Suggestion(quoted(name), "card", start, detail)


def _in_a_header(project: Snapshot, keys: Sequence[str], start: int) -> Iterator[Suggestion]:
    if not keys:
        yield Suggestion('set "', "phrase", start, gaps=(("Name", '" for '), ("game", "")))
        yield Suggestion("rules for ", "phrase", start, gaps=(("game", ""),))
        yield Suggestion("game ", "phrase", start, gaps=(("name", ' "'), ("Title", '"')))
    elif keys[-1] == "for":
        own = [document.header.game for document in project.documents if document.header.kind == "game"]
        yield from (Suggestion(game, "name", start, "game") for game in (*own, *files.shipped_games()))


def _declarations(document: Document, words: Vocabulary) -> Iterator[Suggestion]:
    for key in (key for key in words.game.types if key not in ("card", types.PLAYER)):
        yield Suggestion(f'{key} "', "phrase", 1, "card type", gaps=(("Name", '":'),))
    for_games = [*FOR_GAMES, *(word for word in FOR_SETS if word not in ("deck", "scenario")), "deck rules"]
    yield from (
        Suggestion(word, "word", 1) for word in ("token", *(FOR_SETS if document.header.kind == "set" else for_games))
    )


def _of_the_declaration(
    document: Document, probe: Probe, words: Vocabulary, line: int, keys: Sequence[str]
) -> Iterator[Suggestion]:
    """What the checker tells by a line's shape, and so never asks a cursor for."""
    start, block = probe.column, document.block_at(line)
    above = [text for text in document.source.lines[block.start : line - 1] if text.strip()[:1] not in ("", "#")]
    margin = len(margin_of(document.source.lines[line - 1][: start - 1]))
    is_outermost = not above or margin <= len(margin_of(above[0]))
    sibling = next((text for text in reversed(above) if len(margin_of(text)) <= margin), "")
    if not keys and len(margin_of(sibling)) == margin and sibling.casefold().split()[:1] in (["if"], ["else"]):
        yield from (Suggestion(text, "word", start) for text in ("else:", "else if"))
    if not keys and is_outermost and block.kind == "keyword":
        yield from (Suggestion(note, "field", start) for note in _KEYWORD_NOTES)
    cards = (card for card in words.declared.cards if card.span.source.path == document.path)
    card = next((card for card in cards if card.span.line == block.start), None)
    if card and is_outermost:
        yield from _field_values(card, words, keys, start) if keys else _fields(card, start)


def _fields(card: Card, start: int) -> Iterator[Suggestion]:
    written = set(map(field_name, card.lines))
    for key, spec in sorted(card.type.all_fields.items(), key=lambda item: item[1].optional):
        if key not in written:
            yield Suggestion(f"{key}: ", "field", start, "optional" if spec.optional else "needed")
    yield Suggestion("rules text: ", "word", start)


def _field_values(card: Card, words: Vocabulary, keys: Sequence[str], start: int) -> Iterator[Suggestion]:
    spec = card.type.all_fields.get("_".join(keys[: keys.index(":")])) if ":" in keys else None
    if spec is None:
        return
    holds = spec.property.type
    if holds == types.TRUTH and keys[-1] == ":":
        yield from (Suggestion(answer, "value", start) for answer in ("yes", "no"))
    elif holds.kind == "value":
        # The value may be of several words, some of which are typed.
        typed = keys[max(at for at, key in enumerate(keys) if key in (":", ",")) + 1 :]
        for value in (value for value in words.values.values() if value.lists & holds.names):
            parts = value.name.split()
            if len(parts) > len(typed) and [part.casefold() for part in parts[: len(typed)]] == typed:
                yield Suggestion(" ".join(parts[len(typed) :]), "value", start, ", ".join(sorted(value.lists)))


def _wanted(probe: Probe, words: Vocabulary, keys: Sequence[str]) -> Iterator[Suggestion]:
    game, start, owners = words.game, probe.column, navigation.owners_of(words.layers)
    for name, kind, meaning, column in probe.wanted.named.values():
        thing = navigation.thing_for(meaning, owners, game)
        if isinstance(thing, Keyword):
            text, gaps = _with_gaps((name, *thing.form.parts))
            yield Suggestion(text, "keyword", column, kind, hover.summary(thing, game), gaps)
        elif isinstance(meaning, Value):
            yield Suggestion(name, "value", column, ", ".join(sorted(meaning.lists)))
        elif kind in ("status", "setting"):
            yield Suggestion(name, "value", column, kind)
        else:
            yield Suggestion(
                name.lower() if isinstance(thing, CardType | Property) and not thing.key.startswith(POOL) else name,
                "name",
                column,
                kind,
            )
    for form, index in probe.wanted.phrases:
        text, gaps = _with_gaps(_agreeing(form, index, keys))
        owner = owners.get(form)
        about = hover.summary(owner, game) if owner else ""
        yield Suggestion(text, "phrase", start, type(owner).__name__.lower() if owner else "", about, gaps)
    if "the name of a mode" in probe.wanted.described:
        yield from (Suggestion(mode.name, "name", start, "mode") for mode in game.modes)
    asked = [text[1:].partition('"')[0] for text in sorted(probe.wanted.described) if text.startswith('"')]
    for text in (*probe.wanted.words, *asked):
        if text[0].isalpha():
            yield Suggestion(_joined(_BEFORE_A_VOWEL.sub("an ", "X" if text == "x" else text)), "word", start)


def _agreeing(form: Form, index: int, keys: Sequence[str]) -> tuple[str | Gap, ...]:
    first, *rest = form.parts[index:]
    if isinstance(first, str) and index == 1 and keys[-1:] and keys[-1] in _TAKES_A_PLAIN_VERB:
        first = "are" if (first, keys[-1]) == ("is", "you") else english.drop_s(first)
    return first, *rest


def _joined(words: str) -> str:
    return words.replace(" 's", "'s").replace(" ,", ",").replace(" (", "(")


def _with_gaps(parts: Sequence[str | Gap]) -> tuple[str, tuple[tuple[str, str], ...]]:
    first, *others = _joined(" ".join(part if isinstance(part, str) else "\0" for part in parts)).split("\0")
    names = [part.variable.name for part in parts if isinstance(part, Gap)]
    return first, tuple(zip(names, others, strict=True))


def _in_quotes(project: Snapshot, document: Document, line: int, quote: int, after: str) -> Iterator[Suggestion]:
    if line <= header_blocks(document.blocks)[-1].start:
        return
    is_closed = sum(character in lexer.QUOTES for character in after.partition("#")[0]) % 2
    for name, detail in _quotable(project, document, Probe(project, document, line, quote), line, anywhere=True):
        yield Suggestion(quoted(name)[1 : -1 if is_closed else None], "card", quote + 1, detail)


def _quotable(
    project: Snapshot, document: Document, probe: Probe, line: int, *, anywhere: bool
) -> Iterator[tuple[str, str]]:
    """A name can stand for any noun or value, but there it is offered only once its quote is typed."""
    wanted, words, game = probe.wanted, probe.words.get(document.path), project.game_of(document)
    if words is None:
        return
    described, documents = " ".join(wanted.described), project.files_of(game)
    if "set's name" in described:
        titles = (other.header.title for other in documents if other.header.kind == "set")
        yield from ((title, "set") for title in titles if fold(title) != fold(document.header.title))
    if "counter's name" in described:
        yield from ((counter.name, "counter") for layer in words.layers for counter in layer.counters.values())
    is_a_noun = any(kind == "card type" for kind, _ in wanted.named) and line != document.block_at(line).start
    if "card's name" in described or (anywhere and (is_a_noun or "nothing" in wanted.words)):
        if document.block_at(line).kind != "deck":
            documents = [other for other in documents if probe.words.get(other.path) in words.layers]
        yield from ((name, "card") for name in _card_names(project, game, documents))


def _card_names(project: Snapshot, game: str, documents: Sequence[Document]) -> list[str]:
    """Only families are read, and the cards that share a name, for what tells them apart."""
    names = list(deck_lists.card_names(documents))
    firsts = {stem(name): at for at, name in reversed(list(enumerate(names)))}
    shared = {stem(name) for at, name in enumerate(names) if firsts[stem(name)] != at or has_gaps(name)}
    if not shared:
        return names
    found, paths = Namespaces(), {document.path for document in documents}
    excerpts.check_excerpt(project, game, documents[0], [], found, shared)
    cards = [card for words in found.vocabularies for card in words.declared.cards if card.span.source.path in paths]
    read = [card.name for card in cards if stem(card.family or card.name) in shared]
    return [name for name in names if stem(name) not in shared] + read
