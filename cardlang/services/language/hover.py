"""What a thing is, in Markdown. All that a designer wrote is escaped."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...compiler.ir.declarations import Card, CardType, Declarations, Game, Keyword, Noun, Verb
from ...compiler.text import markdown, reference_phrases, reference_things
from ...compiler.text.prose import Prose
from ...dsl.source import Span
from ...export.card_content import fields_in_words
from ..workspace.blocks import words_on
from ..workspace.documents import Document
from ..workspace.snapshots import Snapshot
from .navigation import Reading, Thing, read_around

_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+.)=|])")
_ESCAPE_OR_MARKUP = re.compile(r"\\(.)|\*\*|`")


def hover_at(project: Snapshot, document: Document, line: int, column: int) -> tuple[str, Span] | None:
    """The text, and the words that it is about."""
    reading = read_around(project, document, line)
    mention = reading.at(document, line, column)
    text = _describe(mention.thing, reading) if mention else ""
    if mention and (family := reading.family_at(mention))[1:]:
        about = f'A family of {len(family)} cards, from "{family[0].name}" to "{family[-1].name}". The first is:'
        text = f"{_line(about)}\n\n{text}"
    if understood := _understood(reading, document, line):
        words = words_on(document.source, line)
        span = mention.span if mention and text else words[0].span.to(words[-1].span)
        return "\n\n".join(filter(None, [text, understood])), span
    return (text, mention.span) if mention and text else None


def _understood(reading: Reading, document: Document, line: int) -> str:
    """How a line of printed English was read."""
    card, block = reading.card_on(document.path, line), document.block_at(line)
    is_faulty = any(error.file == document.path and block.first <= error.line < block.end for error in reading.errors)
    if card is None or line not in card.wording or is_faulty:
        return ""
    return "\n\n".join(["**Understood as**", *map(_line, Prose().understood(card, line))])


def _describe(thing: Thing, reading: Reading) -> str:
    if not isinstance(thing, Card | Keyword | Verb):
        return summary(thing, reading.game)
    document = reading.documents.get(thing.span.source.path) if thing.span else None
    block = document.block_at(thing.span.line) if document and thing.span else None
    faults = [e for e in reading.errors if document and block and e.file == document.path]
    if block and (line := next((e.line for e in faults if block.first <= e.line < block.end), None)):
        note = f"Its text waits until the mistake on line {line} is mended."
        return "\n\n".join([*_facts(thing), note] if isinstance(thing, Card) else [note])
    return summary(thing, reading.game)


def summary(thing: Thing, game: Game) -> str:
    try:
        return "\n\n".join(filter(None, _paragraphs(thing, game)))
    except RecursionError:
        return ""  # a keyword that gives itself, which is reported


def as_plain_text(text: str) -> str:
    return _ESCAPE_OR_MARKUP.sub(lambda match: match[1] or "", text)


def _paragraphs(thing: Thing, game: Game) -> Iterator[str]:
    if isinstance(thing, Card):
        yield from _facts(thing)
        yield from map(_line, Prose().card(thing) if thing.bundle else ())
        yield from map(_line, fields_in_words(thing)[1])
    elif isinstance(thing, Keyword):
        gaps = [part if isinstance(part, str) else part.variable.name.upper() for part in thing.form.parts]
        prose = Prose()
        prose.spoken.update({gap.variable: gap.variable.name.upper() for gap in thing.form.gaps})
        yield _title(" ".join([thing.name, *gaps]), "counter" if thing.property.counts else "keyword")
        yield _line(prose.reminder(thing, thing.bundle.parameters))
    elif isinstance(thing, Verb) and not thing.for_rules_only:
        yield reference_phrases.verbs(game, Declarations(verbs=[thing]))
    elif isinstance(thing, Noun) and thing.definition:
        yield reference_things.nouns(Declarations(nouns=[thing]))
    elif isinstance(thing, CardType):
        fields = [spec.property.name.lower() for spec in thing.all_fields.values()]
        yield _title(thing.name, "type")
        yield f"Fields: {markdown.codes(fields)}" if fields else ""
    elif thing.span and thing.span.source.path != "(built in)":
        yield markdown.code(thing.span.source.lines[thing.span.line - 1].rstrip(": "))


def _title(name: str, kind: str) -> str:
    return f"**{markdown.text(name)}** — {markdown.text(kind)}"


def _line(words: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\\2", markdown.text(words))


def _facts(card: Card) -> list[str]:
    title = _title(card.name, ("token " if card.is_token else "") + card.type.name)
    return list(filter(None, [title, _line(" · ".join(fields_in_words(card)[0]))]))
