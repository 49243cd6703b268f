"""Reads the deck lists that are XML: MTGO's .dek and Cockatrice's .cod."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping
from typing import NamedTuple
from xml.parsers import expat

from ..diagnostics import Mistake
from ..source import Source, Span
from .sections import DECK, SIDEBOARD, Section, section_named

_START = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE|cockatrice_deck|Deck)", re.IGNORECASE)
_ROOTS = ("deck", "cockatrice_deck")
_NAME = re.compile(r"""\sname\s*=\s*(["'])(.*?)\1""", re.IGNORECASE)
_SAVE_AGAIN = "save it again from the program that made it"
_IS_IN_SIDEBOARD = {"true": True, "1": True, "false": False, "0": False}


class XmlCard(NamedTuple):
    copies: int
    name: str
    span: Span
    section: Section


def is_xml(source: Source) -> bool:
    return bool(_START.match(source.text))


def cards_in_xml(source: Source) -> list[XmlCard]:
    return _Reader(source).read()


class _Reader:
    """With expat, as ElementTree does not say where an element stands."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text.lstrip()
        self.lines_above = source.text.count("\n", 0, len(source.text) - len(self.text))
        self.cards: list[XmlCard] = []
        self.sections: list[Section] = []  # of each open element
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = lambda _: self.sections.pop()
        self.parser.EntityDeclHandler = self._refuse_entity

    def read(self) -> list[XmlCard]:
        try:
            self.parser.Parse(self.text, True)
        except expat.ExpatError as error:
            message = f"this deck list is damaged: {expat.ErrorString(error.code)}"
            raise Mistake("syntax", message, self._here(), _SAVE_AGAIN) from None
        return self.cards

    def _here(self) -> Span:
        line = min(self.parser.CurrentLineNumber + self.lines_above, len(self.source.lines))
        column = self.parser.CurrentColumnNumber + 1
        return Span(self.source, line, column, self.source.lines[line - 1].find(">", column) + 2 or column)

    def _refuse_entity(self, *_: object) -> None:
        raise Mistake("syntax", "a deck list cannot declare XML entities", self._here(), _SAVE_AGAIN)

    def _start(self, element: str, written: Mapping[str, str]) -> None:
        element, attributes = element.casefold(), {name.casefold(): value.strip() for name, value in written.items()}
        if not self.sections and element not in _ROOTS:
            message = "this is XML, but not a deck list of MTGO or Cockatrice"
            raise Mistake("syntax", message, self._here(), "export the deck as text")
        section = self.sections[-1] if self.sections else DECK
        if element == "zone" and len(self.sections) == 1:  # a zone within a zone only groups its cards
            name = attributes.get("name", "main")
            section = section_named(name) or Section(f'zone "{name}"')
        elif element in ("card", "cards") and attributes:
            self.cards.append(self._card(attributes, section))
        self.sections.append(section)

    def _card(self, attributes: Mapping[str, str], section: Section) -> XmlCard:
        span, name = self._here(), attributes.get("name")
        count = attributes.get("quantity", attributes.get("number", ""))
        is_in_sideboard = _IS_IN_SIDEBOARD.get(attributes.get("sideboard", "false").casefold())
        if not name or not re.fullmatch(r"\d{1,9}", count) or is_in_sideboard is None:
            lacking = "a name" if not name else '"true" or "false" as its Sideboard' if count.isdigit() else "a count"
            raise Mistake("syntax", f"this card needs {lacking}", span, _SAVE_AGAIN)
        found = _NAME.search(self.source.lines[span.line - 1], span.column)
        if found and html.unescape(found[2]) == name:
            span = span._replace(column=found.start(2) + 1, end=found.end(2) + 1)
        return XmlCard(int(count), name, span, SIDEBOARD if is_in_sideboard else section)
