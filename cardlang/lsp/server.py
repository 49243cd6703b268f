"""Answers an editor's messages."""

from __future__ import annotations

import io
import logging
import os
import sys
from functools import cached_property
from importlib import metadata
from typing import Any, BinaryIO, cast

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from .. import files, settings
from ..dsl import fixes
from ..project import DECK_LIST_SUFFIXES
from ..services.language import completion, hover, navigation, quick_fixes, rename, symbols
from ..services.workspace.documents import Document
from ..services.workspace.folders import Workspace
from .publisher import Publisher
from .wire import Wire
from .worker import collect_less_often

_FIX_ALL = "source.fixAll.cardlang"
_REQUEST_FAILED = lsp.LSPErrorCodes.RequestFailed.value


class _Server(LanguageServer):
    @cached_property
    def files(self) -> Workspace:
        return Workspace()

    @cached_property
    def wire(self) -> Wire:
        return Wire(self.files, self.workspace.position_codec, self.client_capabilities)

    @cached_property
    def publisher(self) -> Publisher:
        return Publisher(self, self.wire)

    def place(self, document: lsp.TextDocumentIdentifier, position: lsp.Position) -> tuple[Document, int, int]:
        found = self.files.document(document.uri)
        return found, *self.wire.place(found, position)

    def read_around(self, document: Document, line: int) -> navigation.Reading:
        return navigation.read_around(self.files.project_of(document), document, line)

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


def serve() -> None:
    collect_less_often()
    logging.getLogger("pygls").setLevel(logging.ERROR)  # it warns of each request that is cancelled too late
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
    _server.start_io(stdout=cast(BinaryIO, _Output()))


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """pygls would log each with a traceback."""
    return not (record.exc_info and getattr(record.exc_info[1], "code", None) == _REQUEST_FAILED)


@_server.feature(lsp.INITIALIZE)
def _initialize(ls: _Server, params: lsp.InitializeParams) -> None:
    ls.protocol.trace = params.trace or lsp.TraceValue.Off
    ls.files.set_folders([folder.uri for folder in params.workspace_folders or ()] or [ls.workspace.root_uri or ""])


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
    ls.files.set_folders([folder.uri for folder in ls.workspace.folders.values()])
    ls.files_changed()


@_server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _disk_changed(ls: _Server, params: lsp.DidChangeWatchedFilesParams) -> None:
    ls.files_changed()


@_server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(ls: _Server, params: lsp.DidOpenTextDocumentParams) -> None:
    ls.files.put(params.text_document.uri, params.text_document.text, params.text_document.version)
    ls.files_changed()


@_server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _edited(ls: _Server, params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.publisher.changed(ls.files.put(uri, ls.workspace.get_text_document(uri).source, params.text_document.version))


@_server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _saved(ls: _Server, params: lsp.DidSaveTextDocumentParams) -> None:
    ls.files_changed()


@_server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(ls: _Server, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.files.close(params.text_document.uri)
    ls.files_changed()


@_server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=['"', "."]))
def _complete(ls: _Server, params: lsp.CompletionParams) -> lsp.CompletionList:
    document, line, column = ls.place(params.text_document, params.position)
    found = completion.suggestions(ls.files.project_of(document), document, line, column)
    return lsp.CompletionList(is_incomplete=False, items=list(ls.wire.completions(document, line, column, found)))


@_server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(ls: _Server, params: lsp.HoverParams) -> lsp.Hover | None:
    document, line, column = ls.place(params.text_document, params.position)
    reading = ls.read_around(document, line)
    mention = reading.at(document, line, column)
    if mention is None or not (text := hover.describe(mention.thing, reading)):
        return None
    return lsp.Hover(ls.wire.markup(text, "text_document.hover.content_format"), ls.wire.range(document, mention.span))


@_server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(ls: _Server, params: lsp.DefinitionParams) -> lsp.Location | None:
    document, line, column = ls.place(params.text_document, params.position)
    if header := navigation.set_named_at(ls.files.project_of(document), document, line, column):
        return ls.wire.location(*header)
    reading = ls.read_around(document, line)
    mention = reading.at(document, line, column)
    span = reading.definition(mention.thing) if mention else None
    return ls.wire.location(reading.documents[span.source.path], span) if span else None


@_server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(ls: _Server, params: lsp.ReferenceParams) -> list[lsp.Location]:
    document, line, column = ls.place(params.text_document, params.position)
    ls.files.look_again()
    project = ls.files.project_of(document, every_list=True)
    reading = navigation.read_whole(project, navigation.game_of(project, document))
    mention = reading.at(document, line, column)
    return [
        ls.wire.location(reading.documents[found.span.source.path], found.span)
        for found in (reading.of(mention.thing) if mention else ())
        if params.context.include_declaration or not found.declares
    ]


def _refused(refusal: rename.Refusal) -> JsonRpcException:
    return JsonRpcException(str(refusal), _REQUEST_FAILED)


@_server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(ls: _Server, params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder:
    document, line, column = ls.place(params.text_document, params.position)
    try:
        span, thing = rename.renamable(ls.read_around(document, line), document, line, column)
    except rename.Refusal as refusal:
        raise _refused(refusal) from None
    return lsp.PrepareRenamePlaceholder(ls.wire.range(document, span), rename.short_name(thing))


@_server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(ls: _Server, params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    document, line, column = ls.place(params.text_document, params.position)
    ls.files.look_again()
    project = ls.files.project_of(document, every_list=True)
    try:
        return ls.wire.workspace_edit(rename.rename(project, document, line, column, params.new_name))
    except rename.Refusal as refusal:
        raise _refused(refusal) from None


@_server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(ls: _Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    document = ls.files.document(params.text_document.uri)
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
    document = ls.files.document(params.text_document.uri)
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
    document = ls.files.document(params.text_document.uri)
    return ls.wire.symbols(document, list(symbols.outline(document)))
