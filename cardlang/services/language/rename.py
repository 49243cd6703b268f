"""Renames a card, keyword or counter wherever it is meant. The result is checked before it is offered."""

from __future__ import annotations

import html
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...compiler import english
from ...compiler.check.declarations.cards import LONGEST_NAME
from ...compiler.ir.declarations import Card, Keyword
from ...dsl import fixes, lexer
from ...dsl.deck_lists.xml_formats import is_xml
from ...dsl.fixes import Fix
from ...dsl.source import UTF_8, Span, quoted
from ...files import shipped_games
from ...runtime.names import fold
from ..workspace.blocks import header_blocks, stem, words_on
from ..workspace.documents import Document
from ..workspace.snapshots import Snapshot, as_shipped
from . import navigation
from .navigation import Mention, Reading


class Refusal(Exception):
    """Why nothing is changed, for the designer."""


def name_at(project: Snapshot, document: Document, line: int, column: int) -> tuple[Span, str]:
    """The name that would be changed, and where it is written here."""
    span, thing = _renamable(navigation.read_around(project, document, line), document, line, column)
    return span, short_name(thing)


def _renamable(reading: Reading, document: Document, line: int, column: int) -> tuple[Span, Card | Keyword]:
    mention = reading.at(document, line, column)
    if mention is None or not isinstance(mention.thing, Card | Keyword):
        if any(error.file == document.path and error.line == line for error in reading.errors):
            raise Refusal("Mend the mistake on this line first.")
        raise Refusal("Only the name of a card, a keyword or a counter can be renamed.")
    thing = mention.thing
    if as_shipped(thing.span.source.path):
        raise Refusal(f'"{thing.name}" comes with {reading.game.title}, so it cannot be renamed.')
    if isinstance(thing, Card) and thing.family:
        where = _place(thing.span)
        raise Refusal(f'The family "{thing.family}" makes its cards\' names from their fields. Edit it in {where}.')
    if isinstance(thing, Card) and thing.is_implied:
        raise Refusal(f'"{thing.name}" is described only by sentences, as in {_place(thing.span)}. Edit those.')
    return mention.span, thing


def short_name(thing: Card | Keyword) -> str:
    return thing.short_name if isinstance(thing, Card) else thing.name


def rename(project: Snapshot, document: Document, line: int, column: int, typed: str) -> dict[Document, list[Fix]]:
    game = navigation.game_of(project, document)
    reading = navigation.read_whole(project, game)
    _, thing = _renamable(reading, document, line, column)
    name = _valid(thing, typed)
    _refuse_a_clash(reading, thing, name)
    _refuse_unread_uses(reading, thing)
    _refuse_uses_in_strays(project, thing)
    changes: dict[Document, list[Fix]] = {}
    for mention in reading.of(thing):
        changed = reading.documents[mention.span.source.path]
        if as_shipped(changed.path):
            raise Refusal(f'"{thing.name}" is used in {_place(mention.span)}, which comes with {reading.game.title}.')
        if changed.source.encoding != UTF_8:
            advice = "Save it in UTF-8 first, so that none of its letters is lost"
            raise Refusal(f'{changed.source.name} names "{thing.name}", and is in {changed.source.encoding}. {advice}.')
        edit = _in_a_list if changed.is_list else _in_cards
        changes.setdefault(changed, []).append(edit(mention.span, thing, name))
    after = [Document(replace(d.source, text=fixes.apply(d.source, made)[0]), d.rows) for d, made in changes.items()]
    _refuse_a_new_meaning(reading, navigation.read_whole(project.with_changed(after), game), name)
    return changes


def _is_quoted(thing: Card | Keyword) -> bool:
    return isinstance(thing, Card) or thing.property.counts is not None


def _kind(thing: Card | Keyword) -> str:
    return "card" if isinstance(thing, Card) else "counter" if thing.property.counts else "keyword"


def _place(span: Span) -> str:
    return f"{span.source.name}, line {span.line}"


def _valid(thing: Card | Keyword, typed: str) -> str:
    name = " ".join(typed.split())
    if not fold(name) or len(name) > LONGEST_NAME:
        raise Refusal(f"A name has from 1 to {LONGEST_NAME} letters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refusal("A name cannot hold a control character.")
    name = unicodedata.normalize("NFC", name)
    tokens, stray = lexer.lex(name, 1)
    if _is_quoted(thing):
        is_in_quotes = not stray and [(token.type, token.end_column) for token in tokens] == [("TEXT", len(name) + 1)]
        return _valid(thing, lexer.unquoted(tokens[0])) if is_in_quotes else name
    if stray or "#" in name or any(token.type != "WORD" for token in tokens):
        raise Refusal("A keyword's name is one or more words, with no quotes, signs or numbers.")
    return name


def _refuse_a_clash(reading: Reading, thing: Card | Keyword, name: str) -> None:
    whole = fold(name + thing.name[len(short_name(thing)) :])
    for mention in reading.mentions:
        other = mention.thing
        is_rival = isinstance(other, Card | Keyword) and other is not thing and _kind(other) == _kind(thing)
        if is_rival and isinstance(other, Card | Keyword) and fold(other.name) == whole:
            raise Refusal(f'There is already a {_kind(other)} "{other.name}", in {_place(other.span)}.')


def _refuse_unread_uses(reading: Reading, thing: Card | Keyword) -> None:
    """A mistake keeps the checker from some lines, and one of those may hold the name."""
    if not reading.errors:
        return
    read: dict[tuple[str, int], list[Span]] = {}
    for span in reading.tracer.read:
        read.setdefault((span.source.path, span.line), []).append(span)
    for document in (document for document in reading.documents.values() if not document.is_list):
        for span in _lookalikes(document, thing):
            sentences = read.get((document.path, span.line), ())
            if not any(sentence.column <= span.column < sentence.end for sentence in sentences):
                before = [error for error in reading.errors if error.file == document.path and error.line <= span.line]
                error = max(before, key=lambda error: error.line, default=reading.errors[0])
                raise Refusal(
                    f'{_place(span)} may use "{thing.name}", but cannot be read. '
                    f"Mend {_place(error.span)} first: {error.message}."
                )


def _refuse_uses_in_strays(project: Snapshot, thing: Card | Keyword) -> None:
    """A file with a mistake in its first line is part of no game, but may be meant for this one."""
    games = {*shipped_games(), *(d.header.game for d in project.documents if d.header.kind == "game")}
    for document in project.documents:
        if document.header.game not in games and document.header.kind != "prelude":
            for span in _lookalikes(document, thing):
                header = span._replace(line=header_blocks(document.blocks)[-1].start)
                raise Refusal(
                    f'{_place(span)} may use "{thing.name}", but cannot be read. '
                    f"Mend {_place(header)} first: it does not say which game the file is for."
                )


def _lookalikes(document: Document, thing: Card | Keyword) -> Iterator[Span]:
    wanted, source = stem(thing.name), document.source
    for number, text in enumerate(source.lines, start=1):
        if wanted.split('"')[0].split("\\")[0] not in fold(text):
            continue
        words = words_on(source, number)
        for at, word in enumerate(words):
            run = words[at : at + len(wanted.split())]
            is_spoken = all(w.kind == "WORD" for w in run) and fold(" ".join(w.value for w in run)) == wanted
            if is_spoken or (_is_quoted(thing) and word.kind == "TEXT" and stem(word.value) == wanted):
                yield word.span
        if (stray := lexer.lex(text, number).stray) and wanted in fold(text[stray - 1 :]):
            yield Span(source, number, stray, stray + 1)


def _in_cards(span: Span, thing: Card | Keyword, name: str) -> Fix:
    if not _is_quoted(thing):
        return Fix.of_span(span, name, safe=False)
    if span.text[0] not in lexer.QUOTES:
        is_plural = fold(span.text) == fold(english.plural(short_name(thing))) != fold(short_name(thing))
        is_whole = is_plural or fold(span.text) != fold(thing.name) or fold(thing.name) == fold(short_name(thing))
        rest = "" if is_whole else thing.name[len(short_name(thing)) :]
        return Fix.of_span(span, english.plural(name) if is_plural else name + rest, safe=False)
    written = next(word.value for word in words_on(span.source, span.line) if word.span.column == span.column)
    if fold(written) != fold(short_name(thing)):
        name += thing.name[len(short_name(thing)) :]
    keeps_its_quotes = set(name).isdisjoint(lexer.QUOTES + "\\")
    return Fix.of_span(span, span.text[0] + name + span.text[-1] if keeps_its_quotes else quoted(name), safe=False)


def _in_a_list(span: Span, thing: Card | Keyword, name: str) -> Fix:
    """The span may hold quotes, a nickname or a count as well."""
    old, text = fold(short_name(thing)), span.source.lines[span.line - 1]
    starts = (
        at for at in range(span.column - 1, span.end) if fold(text[at : at + 1]) and fold(text[at:]).startswith(old)
    )
    for start in starts:
        for end in range(start + 1, span.end):
            if fold(text[start:end]) == old:
                name = html.escape(name) if is_xml(span.source) else name
                return Fix.of_span(span._replace(column=start + 1, end=end + 1), name, safe=False)
    raise Refusal(f"Write the name plainly in {_place(span)} first.")


def _refuse_a_new_meaning(before: Reading, after: Reading, name: str) -> None:
    known = Counter((error.file, error.line, error.code) for error in before.errors)
    for error in after.errors:
        if not known[error.file, error.line, error.code]:
            raise Refusal(f'"{name}" would make a mistake in {_place(error.span)}: {error.message}.')
    old, new = Counter(map(_link, before.mentions)), Counter(map(_link, after.mentions))
    for (_, file_name, line), _ in sorted((old - new) + (new - old)):
        raise Refusal(f'"{name}" would change the meaning of {file_name}, line {line}.')


def _link(mention: Mention) -> tuple[tuple[str, str, int], tuple[str, int]]:
    """A use and its declaration, by their lines, which a new name leaves as they are."""
    source, declared = mention.span.source, mention.thing.span
    return (source.path, source.name, mention.span.line), (declared.source.path, declared.line) if declared else ("", 0)
