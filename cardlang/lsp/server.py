"""Answers an editor's messages."""

from __future__ import annotations

import gc
import io
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any, BinaryIO, cast

from lsprotocol import types as lsp
from pygls import uris
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from .. import files, settings
from ..dsl import fixes
from ..files import DECK_LIST_SUFFIXES
from ..memory import collecting_rarely
from ..services.language import completion, hover, navigation, quick_fixes, rename, symbols
from ..services.workspace.documents import Document
from ..services.workspace.folders import Workspace
from ..services.workspace.snapshots import Snapshot
from .publisher import Publisher
from .wire import Wire, path_of
from .worker import GARBAGE

_FIX_ALL = "source.fixAll.cardlang"
_REQUEST_FAILED = lsp.LSPErrorCodes.RequestFailed.value


class _Server(LanguageServer):
    @cached_property
    def files(self) -> Workspace:
        return Workspace()

    @cached_property
    def wire(self) -> Wire:
        return Wire(self.workspace.position_codec, self.client_capabilities)

    @cached_property
    def publisher(self) -> Publisher:
        return Publisher(self, self.wire, self.files)

    def place(self, params: Any, *, every_list: bool = False) -> tuple[Snapshot, Document, int, int]:
        """Where a request is about. With `every_list`, the project has even the deck lists that are not open."""
        if every_list:
            self.files.look_again()
        document = self.document(params)
        return (
            self.files.project_of(document, every_list=every_list),
            document,
            *self.wire.place(document, params.position),
        )

    def document(self, params: Any) -> Document:
        return self.files.document(path_of(params.text_document.uri))

    def put(self, uri: str, text: str, version: int | None) -> Document:
        self.wire.uris[path_of(uri)] = uri
        return self.files.put(path_of(uri), text, version)

    def set_folders(self, folder_uris: Sequence[str]) -> None:
        self.files.set_folders([Path(path) for uri in folder_uris if (path := uris.to_fs_path(uri))])

    def files_changed(self) -> None:
        self.files.look_again()
        self.publisher.changed()


class _Output(io.RawIOBase):
    """Drops what is written after the editor has left. pygls would report each failure by writing again."""

    def write(self, data: Any) -> int:
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return len(data)

    def close(self) -> None:
        """pygls asks for this while timers can still fire."""


# Whole texts are sent, because pygls applies a partial change at the wrong line if the text holds a form feed.
_server = _Server("cardlang", metadata.version("cardlang"), lsp.TextDocumentSyncKind.Full)


@collecting_rarely(GARBAGE)
def serve() -> None:
    gc.freeze()
    logging.getLogger("pygls").setLevel(logging.ERROR)  # it warns of each request that is cancelled too late
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
    _server.start_io(stdout=cast(BinaryIO, _Output()))


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """pygls would log each with a traceback."""
    return not (record.exc_info and getattr(record.exc_info[1], "code", None) == _REQUEST_FAILED)


@_server.feature(lsp.INITIALIZE)
def _initialize(ls: _Server, params: lsp.InitializeParams) -> None:
    ls.protocol.trace = params.trace or lsp.TraceValue.Off
    ls.set_folders([folder.uri for folder in params.workspace_folders or ()] or [ls.workspace.root_uri or ""])


@_server.feature(lsp.INITIALIZED)
def _initialized(ls: _Server, params: lsp.InitializedParams) -> None:
    if ls.wire.can("workspace.did_change_watched_files.dynamic_registration"):
        names = [settings.FILE_NAME, *(f"*{suffix}" for suffix in (files.SUFFIX, *DECK_LIST_SUFFIXES))]
        watchers = [lsp.FileSystemWatcher(f"**/{name}") for name in names]
        # A folder that is moved or deleted is reported alone, without its files.
        watchers.append(lsp.FileSystemWatcher("**/*", lsp.WatchKind.Create | lsp.WatchKind.Delete))
        options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
        registration = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(lsp.RegistrationParams([registration]))
    ls.files_changed()


@_server.feature(lsp.SHUTDOWN)
@_server.feature(lsp.EXIT)
def _leave(ls: _Server, params: None) -> None:
    ls.publisher.stop()


@_server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _folders_changed(ls: _Server, params: lsp.DidChangeWorkspaceFoldersParams) -> None:
    ls.set_folders([folder.uri for folder in ls.workspace.folders.values()])
    ls.files_changed()


@_server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _disk_changed(ls: _Server, params: lsp.DidChangeWatchedFilesParams) -> None:
    ls.files_changed()


@_server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(ls: _Server, params: lsp.DidOpenTextDocumentParams) -> None:
    ls.put(params.text_document.uri, params.text_document.text, params.text_document.version)
    ls.files_changed()


@_server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _edited(ls: _Server, params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.publisher.changed(ls.put(uri, ls.workspace.get_text_document(uri).source, params.text_document.version))


@_server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _saved(ls: _Server, params: lsp.DidSaveTextDocumentParams) -> None:
    ls.files_changed()


@_server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(ls: _Server, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.files.close(path_of(params.text_document.uri))
    ls.files_changed()


@_server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=['"', "."]))
def _complete(ls: _Server, params: lsp.CompletionParams) -> lsp.CompletionList:
    project, document, line, column = ls.place(params)
    items = ls.wire.completions(document, line, column, completion.suggestions(project, document, line, column))
    return lsp.CompletionList(is_incomplete=False, items=list(items))


@_server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(ls: _Server, params: lsp.HoverParams) -> lsp.Hover | None:
    if not (found := hover.hover_at(*ls.place(params))):
        return None
    text, span = found
    return lsp.Hover(
        ls.wire.markup(text, "text_document.hover.content_format"), ls.wire.range(ls.document(params), span)
    )


@_server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(ls: _Server, params: lsp.DefinitionParams) -> lsp.Location | None:
    found = navigation.definition_at(*ls.place(params))
    return ls.wire.location(*found) if found else None


@_server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(ls: _Server, params: lsp.ReferenceParams) -> list[lsp.Location]:
    found = navigation.references_at(*ls.place(params, every_list=True), with_own=params.context.include_declaration)
    return [ls.wire.location(*one) for one in found]


@contextmanager
def _passing_on_refusals() -> Iterator[None]:
    try:
        yield
    except rename.Refusal as refusal:
        raise JsonRpcException(str(refusal), _REQUEST_FAILED) from None


@_server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(ls: _Server, params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder:
    with _passing_on_refusals():
        span, name = rename.name_at(*ls.place(params))
    return lsp.PrepareRenamePlaceholder(ls.wire.range(ls.document(params), span), name)


@_server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(ls: _Server, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    with _passing_on_refusals():
        return ls.wire.workspace_edit(rename.rename(*ls.place(params, every_list=True), params.new_name))


@_server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(ls: _Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    document = ls.document(params)
    changes, mistakes = ([], []) if document.is_list else quick_fixes.formatting(document)
    for mistake in mistakes[:1]:
        message = f"{document.source.name} is left as it is until line {mistake.line} is mended: {mistake.message}."
        ls.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, message))
    return [ls.wire.text_edit(document, change) for change in changes]


@_server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix, _FIX_ALL]))
def _actions(ls: _Server, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    def is_wanted(kind: str) -> bool:
        return any(f"{kind}.".startswith(f"{asked}.") for asked in (getattr(k, "value", k) for k in only))

    only = params.context.only or ["quickfix"]
    document = ls.document(params)
    diagnostics, lines = ls.publisher.diagnostics_of(document), (params.range.start.line, params.range.end.line)
    actions = [
        lsp.CodeAction(
            remedy.title,
            lsp.CodeActionKind.QuickFix,
            diagnostics=[ls.wire.diagnostic(document, found)],
            is_preferred=remedy.fix.safe,
            edit=ls.wire.workspace_edit({document: [remedy.fix]}),
        )
        for found in diagnostics
        if is_wanted("quickfix") and lines[0] <= found.line - 1 <= lines[1]
        for remedy in quick_fixes.remedies(document, found)
    ]
    safe = [found.fix for found in diagnostics if found.fix and found.fix.safe]
    if safe and is_wanted(_FIX_ALL):
        edit = ls.wire.workspace_edit({document: fixes.apply(document.source, safe)[1]})
        actions.append(lsp.CodeAction("Mend all that can be meant in only one way", _FIX_ALL, edit=edit))
    return actions


@_server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(ls: _Server, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    document = ls.document(params)
    return ls.wire.symbols(document, list(symbols.outline(document)))
