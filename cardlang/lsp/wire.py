"""Our records as the protocol's, for one editor: in its units, and with only what it says that it can show."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls import uris
from pygls.workspace import PositionCodec

from ..dsl.diagnostics import Diagnostic
from ..dsl.fixes import Fix
from ..dsl.source import Span
from ..services.language import hover
from ..services.language.completion import Suggestion
from ..services.language.symbols import Entry
from ..services.workspace.documents import Document
from ..services.workspace.snapshots import as_shipped

_SPECIAL_IN_A_SNIPPET = re.compile(r"[$}\\]")
_COMPLETION_KINDS = {
    "field": lsp.CompletionItemKind.Field,
    "keyword": lsp.CompletionItemKind.Property,
    "phrase": lsp.CompletionItemKind.Function,
    "card": lsp.CompletionItemKind.Class,
    "name": lsp.CompletionItemKind.Variable,
    "value": lsp.CompletionItemKind.Value,
    "word": lsp.CompletionItemKind.Keyword,
}
_SYMBOL_KINDS = {
    "": lsp.SymbolKind.Method,
    **dict.fromkeys(("set", "game", "rules", "prelude"), lsp.SymbolKind.Module),
    **dict.fromkeys(("keyword", "counter"), lsp.SymbolKind.Property),
    **dict.fromkeys(("verb", "procedure", "move", "event", "phase", "check", "setup"), lsp.SymbolKind.Function),
    **dict.fromkeys(("type", "noun"), lsp.SymbolKind.Interface),
    **dict.fromkeys(("zone", "setting", "mode", "policies", "resources"), lsp.SymbolKind.Variable),
    "list": lsp.SymbolKind.Enum,
    "deck": lsp.SymbolKind.Array,
    "scenario": lsp.SymbolKind.Boolean,
}


def path_of(uri: str) -> str:
    """A buffer that is no file goes by its address."""
    path = uris.to_fs_path(uri)
    return as_shipped(path) or str(Path(path)) if path else uri


class Wire:
    def __init__(self, codec: PositionCodec, capabilities: lsp.ClientCapabilities) -> None:
        self.uris: dict[str, str] = {}  # as the editor spelt them, by path
        self.codec = codec
        self.capabilities = capabilities

    def uri_of(self, path: str) -> str:
        return self.uris.get(path) or uris.from_fs_path(path) or path

    def can(self, path: str) -> Any:
        found: Any = self.capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    def place(self, document: Document, position: lsp.Position) -> tuple[int, int]:
        """The line and column in the source. A position past the end is at the end."""
        line = min(position.line + 1, len(document.rows), len(document.source.lines))
        row, units, characters = document.rows[line - 1], 0, 0
        while characters < len(row) and (units < position.character or line <= position.line):
            units += self.codec.client_num_units(row[characters])
            characters += 1
        return line, document.column_after(line, characters)

    def position(self, document: Document, line: int, column: int) -> lsp.Position:
        if line > len(document.rows):
            return lsp.Position(len(document.rows) - 1, self.codec.client_num_units(document.rows[-1]))
        typed = document.typed_before(line, column)
        return lsp.Position(line - 1, len(typed) if typed.isascii() else self.codec.client_num_units(typed))

    def range(self, document: Document, span: Span) -> lsp.Range:
        return lsp.Range(self.position(document, span.line, span.column), self.position(document, span.line, span.end))

    def location(self, document: Document, span: Span) -> lsp.Location:
        return lsp.Location(self.uri_of(document.path), self.range(document, span))

    def diagnostic(self, document: Document, found: Diagnostic) -> lsp.Diagnostic:
        return lsp.Diagnostic(
            self.range(document, found.span),
            f"{found.message}\n{found.help}" if found.help else found.message,
            lsp.DiagnosticSeverity.Error if found.severity == "error" else lsp.DiagnosticSeverity.Warning,
            code=found.code,
            source="cardlang",
        )

    def text_edit(self, document: Document, fix: Fix) -> lsp.TextEdit:
        stretch = lsp.Range(self.position(document, *fix.start), self.position(document, *fix.end))
        return lsp.TextEdit(stretch, fix.text.replace("\n", document.source.newline))

    def workspace_edit(self, changes: Mapping[Document, Sequence[Fix]]) -> lsp.WorkspaceEdit:
        """With versions where it can be, so that an editor refuses a change to text that has since been edited."""
        edits = {document: [self.text_edit(document, fix) for fix in fixes] for document, fixes in changes.items()}
        uri_of = self.uri_of
        if not self.can("workspace.workspace_edit.document_changes"):
            return lsp.WorkspaceEdit(changes={uri_of(document.path): made for document, made in edits.items()})
        return lsp.WorkspaceEdit(
            document_changes=[
                lsp.TextDocumentEdit(lsp.OptionalVersionedTextDocumentIdentifier(uri_of(d.path), d.version), made)
                for d, made in edits.items()
            ]
        )

    def markup(self, markdown: str, capability: str) -> lsp.MarkupContent:
        if lsp.MarkupKind.Markdown in (self.can(capability) or ()):
            return lsp.MarkupContent(lsp.MarkupKind.Markdown, markdown)
        return lsp.MarkupContent(lsp.MarkupKind.PlainText, hover.as_plain_text(markdown))

    def _documentation(self, markdown: str) -> lsp.MarkupContent | str:
        content = self.markup(markdown, "text_document.completion.completion_item.documentation_format")
        return content if content.kind == lsp.MarkupKind.Markdown else content.value

    def completions(
        self, document: Document, line: int, column: int, suggestions: Sequence[Suggestion]
    ) -> Iterator[lsp.CompletionItem]:
        takes_snippets = self.can("text_document.completion.completion_item.snippet_support")
        cursor = self.position(document, line, column)
        for rank, one in enumerate(suggestions):
            is_snippet = bool(one.gaps and takes_snippets)
            stretch = lsp.Range(self.position(document, line, one.column), cursor)
            label = one.text + "".join(name.upper() + words for name, words in one.gaps)
            yield lsp.CompletionItem(
                label.strip() if one.kind != "card" or one.text[0] == '"' else label.removesuffix('"'),
                kind=_COMPLETION_KINDS[one.kind],
                detail=one.detail or None,
                documentation=self._documentation(one.about) if one.about else None,
                sort_text=f"{rank:05}",
                filter_text=one.text.strip() if one.gaps or one.text[0] != '"' else one.text.strip('"'),
                insert_text_format=lsp.InsertTextFormat.Snippet if is_snippet else None,
                text_edit=lsp.TextEdit(stretch, _snippet(one) if is_snippet else one.text),
            )

    def symbols(
        self, document: Document, entries: Sequence[Entry]
    ) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
        found = [self._symbol(document, entry) for entry in entries]
        if self.can("text_document.document_symbol.hierarchical_document_symbol_support"):
            return found
        uri = self.uri_of(document.path)
        return [lsp.SymbolInformation(location=lsp.Location(uri, s.range), name=s.name, kind=s.kind) for s in found]

    def _symbol(self, document: Document, entry: Entry) -> lsp.DocumentSymbol:
        start = lsp.Position(entry.first - 1, 0)
        ends = [self.position(document, n, len(document.source.lines[n - 1]) + 1) for n in (entry.last, entry.first)]
        return lsp.DocumentSymbol(
            entry.name,
            _SYMBOL_KINDS.get(entry.kind, lsp.SymbolKind.Class),
            lsp.Range(start, ends[0]),
            lsp.Range(start, ends[1]),
            detail=entry.kind or None,
            children=[self._symbol(document, inner) for inner in entry.inner] or None,
        )


def _snippet(suggestion: Suggestion) -> str:
    def escaped(text: str) -> str:
        return _SPECIAL_IN_A_SNIPPET.sub(r"\\\g<0>", text)

    gaps = enumerate(suggestion.gaps, start=1)
    return escaped(suggestion.text) + "".join(f"${{{n}:{escaped(name)}}}{escaped(words)}" for n, (name, words) in gaps)
